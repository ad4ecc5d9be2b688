"""The real process, killed at random moments. PIKE_KILLS=200 makes it a long run."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from pike_tui.cli.main import run
from pike_tui.engine.match import Match
from pike_tui.engine.notation.script import play_lines, read_script
from pike_tui.games.arena.cards.library import CARDS
from pike_tui.games.campaign import Recruit
from pike_tui.services.demo import demo
from pike_tui.services.doctor import check_up
from pike_tui.services.exchange.transfer import export_league
from pike_tui.storage.cards import CardFile
from tests.leagues import RULES, STYLES, new_league, play
from tests.sessions import play_line, record
from tests.storage.club import club, kick_off, winners
from tests.terminal import Terminal

KILLS = int(os.environ.get("PIKE_KILLS", 12))


def seeds(share):
    return pytest.mark.parametrize("seed", range(round(KILLS * share)))


def watch(terminal, seconds):
    until = time.monotonic() + seconds
    while (left := until - time.monotonic()) > 0:
        terminal.read(left)
    terminal.process.kill()


def assert_sound(user_data):
    assert [(finding.path.name, finding.fault) for finding in check_up(user_data) if finding.fault] == []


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


@seeds(0.4)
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


@seeds(0.25)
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


def roster_import(user_data, folder):
    club(user_data, drawn=False)
    rows = [f"Team {team},Pilot {team}.{n},{style}" for team in range(8) for n, style in enumerate(STYLES)]
    (folder / "teams.csv").write_text("\n".join(["team,pilot,style", *rows]))
    return (
        ["team", "import", "tuesday", folder / "teams.csv"],
        lambda: len(user_data.leagues.read("tuesday").teams),
        4,
        12,
    )


def league_import(user_data, folder):
    def held():
        leagues = [entry.league for entry in user_data.leagues.listed()]
        journals = [user_data.matches.file(result.id).load() for league in leagues for result in league.results]
        return len(leagues), len(journals), len(list(user_data.saved_matches(unfinished=True)))

    with demo() as (sample, league):
        export_league(sample.leagues, league.id, folder / "league.json")
    return ["league", "import", folder / "league.json"], held, (0, 0, 0), (1, 9, 1)


def card_import(user_data, folder):
    cards = Path(__file__).parents[1] / "examples" / "invented.whac"
    return ["cards", "import", cards], lambda: len(CardFile(user_data.folder / "cards.json", CARDS).read()), 0, 5


def script_import(user_data, folder):
    club(user_data)
    (folder / "match.pike").write_text('ruleset pike\nscenario skirmish\nside A "Ants"\nside B "Bees"\nconcede B')
    return ["play", folder / "match.pike", "--league", "tuesday"], lambda: winners(user_data), [], ["Ants"]


@seeds(0.35)
def test_an_import_is_all_or_nothing_and_can_be_repeated(user_data, seed, tmp_path_factory, record_property):
    random, kind = Random(seed), (league_import, roster_import, script_import, card_import)[seed % 4]
    words, held, nothing, everything = kind(user_data, tmp_path_factory.mktemp("files"))
    words = ["--data-dir", str(user_data.folder), *map(str, words)]

    def stamps():
        return {
            folder: Path(folder).stat().st_mtime_ns
            for folder, _, _ in os.walk(user_data.folder)
            if "locks" not in folder
        }

    unchanged = stamps()
    process = subprocess.Popen([sys.executable, "-m", "pike_tui", *words], stdout=subprocess.DEVNULL)
    # Most of a command's life is Python starting, so the clock starts when it first touches the folder.
    while stamps() == unchanged and process.poll() is None:
        time.sleep(0.0005)
    time.sleep(random.uniform(0, 0.3 if kind is league_import else 0.01) * random.random())
    process.kill()
    process.wait()
    assert_sound(user_data)
    found = held()
    assert found in (nothing, everything)
    assert found == everything or (run(words), held()) == (0, everything)
    record_property("killed", f"import: {'all' if found == everything else 'nothing'}")
