"""A league of 1,400 tracked matches beside one of 140: python -m benchmarks.league [SMALL BIG]"""

import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from benchmarks.common import side_by_side, timed
from benchmarks.terminal import Terminal, launch, peak_megabytes
from pike_tui.cli.main import collect_garbage_seldom
from pike_tui.league.competition.standings import standings
from pike_tui.services.demo import demo
from pike_tui.services.play.commands import PlayLine, Undo
from pike_tui.services.user_data import UserData

SIZES = (140, 1400)
TEAMS = (16, 32, 64)
END = "\x1b[F"
STYLES = ("chan", "woo", "woo", "sigourney", "arnie")


def grow(folder, matches):
    """The sample league's results, played over and over with nobody hurt, and its match in progress."""
    user_data = UserData(folder)
    with demo() as (sample, league):
        played, league.results = league.results, []
        user_data.matches.folder.mkdir(parents=True)
        for number in range(matches):
            result, match_id = played[number % len(played)], f"20250101-120000-{number:06}"
            parts = [
                replace(
                    part, line_up=[replace(s, fate="in") for s in part.line_up], injuries={}, rookies={}, advances={}
                )
                for part in result.parts
            ]
            day, fixture = played[0].played + timedelta(days=number), result.fixture if number < len(played) else ""
            league.results.append(replace(result, id=match_id, parts=parts, played=day, fixture=fixture))
            journal = sample.matches.file(result.id).path.read_bytes()
            user_data.matches.file(match_id).path.write_bytes(journal.replace(result.id.encode(), match_id.encode()))
        user_data.leagues.add(league)
        user_data.adopt(*sample.matches.file(sample.matches.ids(unfinished=True)[0]).load()).close()


def save_an_action(user_data):
    session = user_data.open_match(user_data.matches.ids(unfinished=True)[0])
    seconds = timed(partial(session.submit, PlayLine("set A2 hits=9"), session.view().revision))
    session.submit(Undo(), session.view().revision)
    session.close()
    return seconds


def table_from_the_file(user_data):
    return timed(lambda: standings(user_data.leagues.read("sample")))


def open_the_league(user_data):
    terminal = Terminal("-m", "pike_tui", "--data-dir", user_data.folder)
    terminal.until("Leagues")
    terminal.send("l\r")
    seconds = terminal.until("Pts")
    terminal.close()
    return seconds


def start(user_data):
    return launch("Iron Wolves", "-m", "pike_tui", "--data-dir", user_data.folder)


def open_saved_matches(user_data):
    """Until the list is drawn, and then until its other end is."""
    terminal = Terminal("-m", "pike_tui", "--data-dir", user_data.folder)
    terminal.until("Leagues")
    terminal.send("s")
    seconds = terminal.until("finished")
    terminal.settle()
    terminal.send(END)
    seconds += terminal.until("finished")
    terminal.close()
    return seconds


def command(folder, *words):
    """The processor's seconds and the peak MB of one pike command."""
    line = [sys.executable, "-m", "pike_tui", "--data-dir", *map(str, (folder, *words))]
    # An installed program is compiled already.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    process = subprocess.Popen(line, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    errors = process.stderr.read()
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode or errors:
        raise SystemExit(f"{words} failed: {errors.decode()}")
    return usage.ru_utime + usage.ru_stime, peak_megabytes(usage)


def show_commands(title, unit, costs):
    first_seconds, first_peak = next(iter(costs.values()))
    each = (
        f"{size}: {seconds:.2f} s, {seconds / first_seconds:.2f}x, {peak:.0f} MB, {peak / first_peak:.2f}x"
        for size, (seconds, peak) in costs.items()
    )
    print(f"{title}, by {unit}. {'; '.join(each)}", flush=True)


def schedule(folder, teams):
    rows = (f"Team {team},Pilot {team}-{n},{style}\n" for team in range(teams) for n, style in enumerate(STYLES))
    (rosters := folder.with_suffix(".csv")).write_text("team,pilot,style\n" + "".join(rows))
    command(folder, "league", "new", "Big")
    command(folder, "team", "import", "Big", rosters)
    return command(folder, "league", "schedule", "Big")


def whole_league(folder):
    """What each command that reads every match costs."""
    file, elsewhere = folder.with_suffix(".json"), folder.with_suffix(".imported")
    costs = {
        "Export": command(folder, "league", "export", "Undercity League", "-o", file),
        "Import": command(elsewhere, "league", "import", file),
        "Import again": command(elsewhere, "league", "import", file),
        "Doctor": command(folder, "doctor"),
    }
    print(f"The export of {folder.name} matches is {file.stat().st_size / 1e6:.0f} MB", flush=True)
    return costs


def main():
    collect_garbage_seldom()
    sizes = tuple(map(int, sys.argv[1:])) or SIZES
    with TemporaryDirectory() as scratch:
        folders = {size: Path(scratch, str(size)) for size in sizes}
        # A command's peak memory is at least its parent's, so this process stays small until they are done.
        with ProcessPoolExecutor(1) as other_process:
            list(other_process.map(grow, folders.values(), sizes))
        show_commands("Drawing", "teams", {n: schedule(Path(scratch, f"teams-{n}"), n) for n in TEAMS})
        costs = {size: whole_league(folder) for size, folder in folders.items()}
        for title in costs[sizes[0]]:
            show_commands(title, "matches", {size: costs[size][title] for size in sizes})
        for title, work in (
            ("Launch", start),
            ("Saving one action", save_an_action),
            ("Standings, read from the file", table_from_the_file),
            ("Home to the league's screen", open_the_league),
            ("Home to Saved matches, and to its end", open_saved_matches),
        ):
            times = side_by_side({size: partial(work, UserData(folder)) for size, folder in folders.items()}, runs=5)
            each = (f"{size}: {took * 1000:.1f} ms, {took / times[sizes[0]]:.2f}x" for size, took in times.items())
            print(f"{title}, by matches. {'; '.join(each)}", flush=True)


if __name__ == "__main__":
    main()
