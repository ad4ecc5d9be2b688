"""Menus for the screens that run a league."""

from collections.abc import Mapping, Sequence
from typing import Any

from textual.binding import Binding
from textual.content import Content

from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.pilots.teams import undeleted_teams
from pike_tui.services.league.fielding import absences, roster
from pike_tui.ui.dialogs.questions import Pick
from pike_tui.ui.games.front_end import Roster
from pike_tui.ui.page import Command, Page


class Menu(Pick[Command]):
    """Letters follow the digits. They end before m, s and t, which open menus, so a doubled key picks nothing."""

    OPTION_KEYS = Pick.OPTION_KEYS + "abcdefghijkl"
    BINDINGS = [Binding(key, f"take({at})", show=False) for at, key in enumerate(OPTION_KEYS)]


def menu(page: Page[Any], title: str, commands: Sequence[Command]) -> None:
    width = max((Content(command.title).cell_length for command in commands if command.help), default=0)

    def label(command: Command) -> Content:
        gap = " " * (width + 2 - Content(command.title).cell_length)
        return Content.assemble(command.title, (gap + command.help, "not bold $quiet")).truncate(63, ellipsis=True)

    page.ask(Menu(title, [(label(command), command) for command in commands]), lambda command: command.run())


def action_menu(page: Page[Any], title: str, labels: Mapping[str, str]) -> None:
    """Offer those of the page's actions that work now. `labels` is keyed by action."""
    options = [(label, action) for action, label in labels.items() if page.check_action(action, ())]
    page.ask(Pick(title, options), lambda action: page.call_next(page.run_action, action))


def roster_of(league_state: LeagueState, team: str) -> Roster:
    """The team as it would start its next match."""
    record = league_state.league.teams[team]
    return Roster(record.name, record.marker, roster(league_state, team), absences(league_state, team), bot=record.bot)


def all_rosters(league_state: LeagueState) -> list[Roster]:
    return [roster_of(league_state, team.id) for team in undeleted_teams(league_state.league)]
