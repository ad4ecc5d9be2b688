"""From two of a league's teams to the tracker, by way of the setup screen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pike_tui.common.text import listed
from pike_tui.league.model import League, Result
from pike_tui.league.pilots.after_match import waiting
from pike_tui.services.league.fielding import start_match
from pike_tui.ui.dialogs.questions import when_unlocked
from pike_tui.ui.games.front_end import Ready, Roster, screens_of
from pike_tui.ui.league.menus import menu
from pike_tui.ui.page import Command, Page


def open_after_match(page: Page[Any], league: League, result: Result) -> None:
    from pike_tui.ui.league.after_match.screen import AfterMatchScreen

    page.app.push_screen(AfterMatchScreen(league, result.id))


def check_steps_waiting(page: Page[Any], league: League, teams: Sequence[str], then: Callable[[], object]) -> None:
    """Run `then`. If these teams have after-match steps waiting, ask first, as going on takes their defaults."""
    behind = {league.teams[team].name: found[0] for team in teams if (found := waiting(league, team))}
    go_on = partial(when_unlocked, page.app, then)
    if behind:
        finish = Command("Finish that first", "", partial(open_after_match, page, league, next(iter(behind.values()))))
        defaults = Command("Take the defaults", "The app rolls for any injuries", go_on)
        menu(page, f"After-match steps wait for {listed(behind)}", [defaults, finish])
    else:
        go_on()


def set_up_match(
    page: Page[Any],
    league: League,
    teams: Sequence[str],
    rosters: Sequence[Roster],
    scenario: str,
    *,
    friendly: bool = False,
    wanted: str = "",
    before_start: Callable[[], object] = lambda: None,
) -> None:
    """Open the setup screen, and then the tracker. `wanted` is the id of the fixture to play, if there is one."""

    def start(ready: Ready) -> None:
        before_start()
        sides = {side: teams[place] for side, place in ready.sides.items()}
        leagues = page.pike.user_data.leagues
        page.pike.open_tracker(
            start_match(
                leagues,
                league.id,
                sides,
                ready.start,
                friendly=friendly,
                app_dice=ready.app_dice,
                bots=ready.bots,
                wanted=wanted,
            )
        )

    setup = screens_of(league.game).match_setup(league.rules, rosters, scenario)
    page.ask(setup, lambda ready: when_unlocked(page.app, partial(start, ready)))
