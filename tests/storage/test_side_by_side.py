"""Several real processes on one data folder."""

import subprocess
import sys
import threading
from itertools import combinations

from pike_tui.storage.files import lock
from tests.sessions import play_line
from tests.storage.club import TEAMS, club, kick_off, winners
from tests.terminal import Terminal


def together(user_data, commands):
    start = [sys.executable, "-m", "pike_tui", "--data-dir", str(user_data.folder)]
    running = [subprocess.Popen([*start, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE) for words in commands]
    return [(process.communicate()[1].decode(), process.returncode) for process in running]


def test_results_given_side_by_side_are_all_kept(user_data):
    club(user_data)
    pairs = list(combinations(TEAMS, 2))
    done = together(user_data, [["result", "Tuesday Club", *pair, "--winner", pair[0]] for pair in pairs])
    assert [status for _, status in done] == [0] * 6, done
    assert winners(user_data) == [first for first, _ in pairs]


def test_only_one_of_several_leagues_gets_a_name(user_data):
    done = together(user_data, [["league", "new", "Club"]] * 3)
    assert sorted(status for _, status in done) == [0, 1, 1]
    assert len(user_data.leagues.listed()) == 1


def under_way(user_data, *teams):
    session = kick_off(user_data, *teams)
    play_line(session, "turn : 7 3")
    session.close()


def test_two_copies_play_two_fixtures_and_are_kept_out_of_each_others(user_data):
    club(user_data)
    under_way(user_data, "Ants", "Bees")
    with Terminal(user_data.folder) as one:
        one.wait_for("Ants v Bees")
        one.send("r")
        one.wait_for("u undo")
        with Terminal(user_data.folder) as two:
            two.wait_for("Ants v Bees")
            two.send("r")
            two.wait_for("open in another copy")
        under_way(user_data, "Cats", "Dogs")
        with Terminal(user_data.folder) as two:
            two.wait_for("Cats v Dogs")
            two.send("r")
            two.wait_for("u undo")
            for terminal in (one, two):
                terminal.send(":concede B\r")
            for terminal in (one, two):
                terminal.wait_for("after the match")
                # A result can be sent only once the league has it.
                terminal.send("s")
                terminal.wait_for("One small file")
    assert winners(user_data) == ["Ants", "Cats"]


def test_a_result_waits_for_another_copy_to_finish_saving(user_data):
    club(user_data)
    session = kick_off(user_data)
    threading.Timer(0.3, lock(user_data.leagues.store.path("tuesday"), "").release).start()
    play_line(session, "concede B")
    assert (session.view().unrecorded, winners(user_data)) == ("", ["Ants"])
