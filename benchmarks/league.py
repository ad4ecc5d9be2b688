"""A league of 1,000 tracked matches beside one of 10: python -m benchmarks.league"""

from datetime import timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from benchmarks.common import side_by_side, timed
from benchmarks.terminal import Terminal, launch
from pike_tui.cli.main import collect_garbage_seldom
from pike_tui.league.competition.standings import standings
from pike_tui.services.demo import demo
from pike_tui.services.play.commands import PlayLine, Undo
from pike_tui.services.user_data import UserData

SIZES = (10, 250, 500, 1000)


def grown(folder, matches):
    """The sample league's results, played over and over with nobody hurt, and its match in progress."""
    user_data = UserData(folder)
    with demo() as (sample, league):
        played, league.results = league.results, []
        user_data.matches.folder.mkdir(parents=True)
        for number in range(matches):
            result, match_id = played[number % len(played)], f"match-{number}"
            parts = [
                replace(
                    part, line_up=[replace(s, fate="in") for s in part.line_up], injuries={}, rookies={}, advances={}
                )
                for part in result.parts
            ]
            day, fixture = played[0].played + timedelta(days=number), result.fixture * (number < len(played))
            league.results.append(replace(result, id=match_id, parts=parts, played=day, fixture=fixture))
            journal = sample.matches.file(result.id).path.read_bytes()
            user_data.matches.file(match_id).path.write_bytes(journal.replace(result.id.encode(), match_id.encode()))
        user_data.leagues.add(league)
        user_data.adopt(*sample.matches.file(sample.matches.ids(unfinished=True)[0]).load()).close()
    return user_data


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


def main():
    collect_garbage_seldom()
    with TemporaryDirectory() as folder:
        desks = {size: grown(Path(folder, str(size)), size) for size in SIZES}
        for title, work, sizes in (
            ("Launch", start, (10, 1000)),
            ("Saving one action", save_an_action, (10, 1000)),
            ("Standings, read from the file", table_from_the_file, SIZES),
            ("Home to the league's screen", open_the_league, (10, 1000)),
        ):
            times = side_by_side({size: partial(work, desks[size]) for size in sizes})
            each = (f"{size}: {seconds * 1000:.1f} ms, {seconds / times[10]:.2f}x" for size, seconds in times.items())
            print(f"{title}, by matches in the league. {'; '.join(each)}")


if __name__ == "__main__":
    main()
