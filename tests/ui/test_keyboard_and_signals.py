"""The real process under the kitty keyboard protocol, and what it leaves behind when it ends."""

import os
import signal
import termios

import pytest

from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from tests.terminal import Terminal, both_keyboards
from tests.ui.tracking import COMBAT


def saved_match(folder):
    session = UserData(folder).adopt(play_script(COMBAT).match)
    session.close()
    return session.info.id


def resume(terminal):
    terminal.wait_for("Iron Wolves")
    terminal.send("\r")
    terminal.wait_for("f fire")


@both_keyboards
def test_shifted_keys_overrule_and_type_capitals(tmp_path, kitty):
    match = saved_match(tmp_path)
    with Terminal(tmp_path, kitty=kitty) as terminal:
        resume(terminal)
        terminal.send("2f3m2f!")
        terminal.wait_for("Overruled")
        terminal.send("\x1b[27uB3d" + "\x1b[B" * 14 + "\r" + "\x7f" * 2 + "McCoy\r\x1b[27u")
        terminal.wait_for("undo: Referee")
    assert UserData(tmp_path).open_match(match).match.state.units["B3"].name == "McCoy"


def test_modifiers_locks_and_releases_are_not_keys_and_the_keypad_types(tmp_path):
    match = saved_match(tmp_path)
    silent = "".join(f"\x1b[{code}u\x1b[{code};2u" for code in (*range(57358, 57364), *range(57428, 57455)))
    keypad_2, release_of_2, repeat_of_1, keypad_enter = (
        "\x1b[57401;129u",
        "\x1b[50;1:3u",
        "\x1b[49;1:2;49u",
        "\x1b[57414u",
    )
    with Terminal(tmp_path) as terminal:
        resume(terminal)
        terminal.send(f"e{keypad_2}{release_of_2}{silent}{repeat_of_1}{keypad_enter}")
        terminal.wait_for("undo: Referee")
    assert UserData(tmp_path).open_match(match).match.state.units["A1"].hits == 21


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_restores_the_terminal_and_leaves_the_match_saved_and_free(tmp_path, number):
    match = saved_match(tmp_path)
    with Terminal(tmp_path) as terminal:
        resume(terminal)
        terminal.send("2f3t7\r1f")
        terminal.wait_for("A1: fire")
        terminal.process.send_signal(number)
        assert terminal.wait_for_exit() == 128 + number
        for restored in (b"\x1b[?1049l", b"\x1b[?1000l", b"\x1b[?1003l", b"\x1b[?25h", b"\x1b[<u"):
            assert restored in terminal.written
        assert termios.tcgetattr(terminal.master)[3] & termios.ECHO
    session = UserData(tmp_path).open_match(match)
    assert (session.match.state.units["B3"].hits, session.view().under_way.question.name) == (31, "target")


def test_closing_the_terminal_ends_the_app(tmp_path):
    saved_match(tmp_path)
    with Terminal(tmp_path) as terminal:
        resume(terminal)
        os.close(terminal.master)
        terminal.master = os.open(os.devnull, os.O_RDONLY)
        terminal.process.send_signal(signal.SIGHUP)
        assert terminal.process.wait(30) == 128 + signal.SIGHUP


@both_keyboards
def test_quitting_from_a_form_leaves_no_warning(tmp_path, kitty):
    with Terminal(tmp_path, kitty=kitty) as terminal:
        terminal.wait_for("Quick match")
        terminal.send("n")
        terminal.wait_for("Scenario")
        # The warning came only from a key that found the app at rest.
        for _ in range(10):
            terminal.read(0.1)
        terminal.send("\x11")
        assert terminal.wait_for_exit() == 0
        assert "Warning" not in terminal.text
