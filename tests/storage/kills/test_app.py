"""The app in a terminal, killed at random moments."""

import re
import time
from random import Random

from msgspec.structs import replace

from pike_tui.engine.match import Match
from pike_tui.engine.notation.script import play_lines, read_script, write_script
from pike_tui.games.campaign import Recruit
from pike_tui.services.play.bot_client import BotClient
from pike_tui.services.play.scripts import play_script
from pike_tui.storage.matches import MatchInfo
from tests.leagues import RULES, new_league, play
from tests.sessions import play_line, record
from tests.storage.club import club, kick_off, winners
from tests.storage.kills.killing import assert_sound, seeds
from tests.terminal import Terminal
from tests.web.phones import SKIRMISH


def watch(terminal, seconds):
    until = time.monotonic() + seconds
    while (left := until - time.monotonic()) > 0:
        terminal.read(left)
    terminal.process.kill()


def lines_of_a_match():
    """Each shot is followed by an edit whose line in the log, "→ 701" and so on, tells how far the screen has got."""
    lines = []
    for turn in range(3):
        lines.append("turn : 7 3")
        for target in range(1, 4):
            lines.append(f"fire A2 B{target} autopistol short count=1 force : 9 {target}")
            lines.append(f"set A1 max-hits={700 + len(lines) + 1}")
        lines.append(f"set A2 ammo.autopistol=2,2 hits={30 - turn}")
    return [*lines, "concede B"]


@seeds(0.05)
def test_every_action_that_was_shown_is_saved(user_data, seed, record_property):
    random, lines = Random(seed), lines_of_a_match()
    club(user_data)
    session = kick_off(user_data)
    whole = Match(session.match.game, session.match.rules, session.match.start)
    play_lines(whole, read_script("\n".join(lines)))
    # Every other run starts at the last line, so that kills land between the match's save and the league's.
    begun = len(lines) - 1 if seed % 2 else random.randrange(1, len(lines) - 6)
    for line in lines[:begun]:
        play_line(session, line)
    session.close()
    with Terminal(user_data.folder) as terminal:
        terminal.wait_for("Ants v Bees")
        terminal.send("r")
        terminal.wait_for("? help")
        unchanged = session.file.path.stat().st_mtime_ns
        terminal.send("".join(f":{line}\r" for line in lines[begun:]))
        terminal.wait_until(lambda: session.file.path.stat().st_mtime_ns != unchanged)
        watch(terminal, random.uniform(0, 0.04 if seed % 2 else 2))
    shown = max(map(int, re.findall(r"→ 7(\d\d)", terminal.text)), default=0)
    assert_sound(user_data)
    recorded = winners(user_data)
    assert recorded == ["Ants"] or (recorded == [] and "after the match" not in terminal.text)
    assert recorded or len(list(user_data.saved_matches(unfinished=True))) == 1
    record(reopened := user_data.open_match(session.info.id))
    saved = reopened.match
    assert len(saved.entries) >= max(shown, begun + 1)
    assert saved.states == whole.states[: len(saved.states)]
    assert winners(user_data) == ["Ants"] * bool(saved.state.result)
    over = "recorded" if recorded else "finished, not yet recorded"
    record_property("killed", f"play: {over if saved.state.result else 'under way'}")


@seeds(0.03)
def test_the_after_match_flow_keeps_every_step_that_was_shown(user_data, seed, record_property):
    random, league = Random(seed), new_league("Ants", "Bees")
    wreck = replace(league.campaign.unworn(RULES, Recruit("", "chan")), hits=0)
    seats = {"Ants 1": {"fate": "out", "wear": wreck, "knock_outs": 2, "dealt": 40}, "Bees 2": {"fate": "killed"}}
    play(league, "Ants", "Bees", "Ants", seats=seats)
    path = user_data.leagues.store.path(user_data.leagues.add(league).id)
    steps = {"4": "misses 1 match", "1": "Prowess 9→10", "\r": "Sign ", "\r ": "replaced by"}
    with Terminal(user_data.folder) as terminal:
        for seen, key in (("Leagues", "l"), ("Tuesday Club", "\r"), ("After-match steps", "a")):
            terminal.wait_for(seen)
            terminal.send(key)
        terminal.wait_for("roll d6")
        done = random.randrange(len(steps))
        for key, seen in list(steps.items())[:done]:
            terminal.send(key[0])
            terminal.wait_for(seen)
        key, seen = list(steps.items())[done]
        unchanged = path.parent.stat().st_mtime_ns
        terminal.send(key[0])
        terminal.wait_until(lambda: path.parent.stat().st_mtime_ns != unchanged)
        watch(terminal, random.choice([0, 0.003, 0.2]) * random.random())
    assert_sound(user_data)
    league = user_data.leagues.read("tuesday")
    ours, theirs = league.results[0].parts
    saved = [bool(step) for step in (ours.injuries, ours.advances, ours.repairs, theirs.rookies)]
    assert saved == sorted(saved, reverse=True)
    assert done + (seen in terminal.text) <= sum(saved) <= done + 1
    assert len(league.teams[theirs.team].pilots) == 5 + bool(theirs.rookies)
    record_property("killed", f"after the match: {'step saved' if sum(saved) > done else 'step not yet saved'}")


@seeds(0.02, usually=1)
def test_every_move_of_a_bot_that_was_shown_is_saved(user_data, seed, record_property):
    random, match = Random(seed), play_script(SKIRMISH + f"board seed={seed}\ndeploy\nturn : 3 7\nphase movement").match
    session = user_data.adopt(match, MatchInfo(app_dice=True, bots={"B": "rookie"}))
    session.close()
    with Terminal(user_data.folder) as terminal:
        terminal.wait_for("Ants v Bees")
        terminal.send("r")
        terminal.wait_for("hurr")
        terminal.send(" ")
        terminal.wait_until(lambda: re.search(r"B\d moves", terminal.text))
        watch(terminal, random.uniform(0, 0.3) * random.random())
    assert_sound(user_data)
    reopened = user_data.open_match(session.info.id)
    moved = [entry.action.words["unit"] for entry in reopened.match.entries if entry.action.verb == "move"]
    shown = set(re.findall(r"(B\d) moves", terminal.text))
    assert shown <= set(moved)
    BotClient(reopened).play_on()
    assert (reopened.match.state.phase, reopened.match.state.go) == ("movement", "A")
    # The rules would refuse a second move by one unit.
    assert play_script(write_script(reopened.match, "pike")).match.state.units == reopened.match.state.units
    record_property("killed", f"a bot's go on screen: {len(shown)} moves shown")
