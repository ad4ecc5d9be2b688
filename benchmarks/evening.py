"""Memory through a long evening in one process: python -m benchmarks.evening [MATCHES]

The app plays seasons alone, with no terminal. Each match is on the board, against a bot, and shared with a page. The
rookie makes the person's moves. At the end it prints the last match's summary and the season's report.
"""

import asyncio
import os
import resource
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from benchmarks.terminal import peak_megabytes
from pike_tui.cli.main import collect_garbage_seldom
from pike_tui.engine.steps import Roll
from pike_tui.games.catalogue import first_rules
from pike_tui.services.league.my_team import start_my_team
from pike_tui.services.play import commands
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.games.front_end import screens_of
from pike_tui.ui.tracker import pace


def report(title, who=resource.RUSAGE_SELF):
    print(f"{title}: {peak_megabytes(resource.getrusage(who)):.0f} MB", file=sys.__stdout__)


async def press_until(pilot, screen, keys):
    """`keys` has the keys to press on each screen that may come first."""
    while (shown := type(pilot.app.screen).__name__) != screen:
        await pilot.press(*(keys | {"Working": ""})[shown].split())
        await asyncio.sleep(0.5)


def watch(link, side):
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    with suppress(OSError), browser.open(link), browser.open(urljoin(link, f"/{side}/events")) as events:
        for _ in events:
            pass


def persons_command(session, rookie):
    match, progress = session.match, session.progress
    if not progress:
        return commands.Start(match.game.due(match.rules, match.state) or rookie.next_action(match).action)
    if isinstance(progress.waiting.question, Roll):
        return commands.RollForMe()
    return commands.Answer(rookie.answer(match, progress.action, progress.waiting))


async def play(pilot):
    on_the_way = {"Home": "p", "RoundReport": "enter", "LeagueHome": "escape", "MatchSetup": "ctrl+s"}
    await press_until(pilot, "Tracker", on_the_way)
    session, phones = pilot.app.screen.session, pilot.app.screen.phones
    side = next(side for side in session.match.state.sides if side not in session.info.bots)
    rookie = session.match.game.bots()["rookie"](side)
    await phones.start()
    Thread(target=watch, args=[phones.sharing.links[side], side], daemon=True).start()
    while not (view := session.view()).result:
        if not view.to_play:
            session.submit(persons_command(session, rookie), view.revision)
        await asyncio.sleep(0.01)
    assert phones.sharing.connected[side], "the page has gone astray"
    await press_until(
        pilot, "Home", {"Tracker": "", "Summary": "enter", "AfterMatchScreen": "a enter", "RoundReport": "enter"}
    )


def print_pages(user_data, mine):
    from pike_tui.services.printing import output, printouts

    league = user_data.leagues.read(mine.league)
    for title, printout in {
        "a match's summary": printouts.recorded_summary(user_data, league, league.results[-1]),
        "the season's report": printouts.whole_season(league, league.seasons[0]),
    }.items():
        output.write_printout(printout, user_data.folder / "printed.pdf", apart=True)
        report(f"After a PDF of {title}")
        report("  The process that made it", resource.RUSAGE_CHILDREN)


async def evening(folder, matches):
    user_data, rules = UserData(folder), first_rules("pike")
    team = screens_of("pike").generate_team(rules, [])
    mine = start_my_team(user_data.leagues, rules, team.name, team.marker, team.recruits)
    user_data.preferences.update(lambda preferences: setattr(preferences, "my_team", mine))
    app = PikeApp(user_data)
    async with app.run_test(size=(160, 48)) as pilot:
        await asyncio.sleep(2)
        report("The peak at Home")
        await pilot.press("v")
        await asyncio.sleep(2)
        for number in range(1, matches + 1):
            await play(pilot)
            report(f"After match {number}, with {len(user_data.matches.ids())} played in all")
        print_pages(user_data, app.preferences.my_team)


def main():
    os.environ["PIKE_SHARE_HOST"] = "127.0.0.1"
    collect_garbage_seldom()
    pace.LONGEST = pace.SECONDS_A_LINE = 0
    with TemporaryDirectory() as folder:
        asyncio.run(evening(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 14))


if __name__ == "__main__":
    main()
