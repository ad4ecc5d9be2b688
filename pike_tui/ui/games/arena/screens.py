"""Arena's screens, in the terms that Home and the leagues use for every game."""

from collections.abc import Sequence
from typing import Any

from textual.await_complete import AwaitComplete
from textual.screen import Screen

from pike_tui.games.arena.campaign import card_of, recruit_of
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.setup import Force
from pike_tui.ui.games.arena.library import CardLibrary
from pike_tui.ui.games.arena.setup import BoutSetup
from pike_tui.ui.games.arena.suggestions import sample_force
from pike_tui.ui.games.arena.team_builder import ForceBuilder
from pike_tui.ui.games.front_end import GameScreens, Roster


def _force(roster: Roster) -> Force:
    cards = (card_of(recruit) for recruit in roster.recruits if recruit.card)
    return Force(roster.name, tuple(sorted(cards, key=lambda card: not card.caster)), roster.marker)


def _roster(force: Force) -> Roster:
    return Roster(force.name, force.marker, list(map(recruit_of, force.cards)))


class LeagueForceBuilder(ForceBuilder):
    def dismiss(self, result: Any = None) -> AwaitComplete:
        if result:
            result = _roster(result)
        return super().dismiss(result)


def _one_off_setup(rules: Rules, generate: bool) -> Screen[Any]:
    return BoutSetup(rules, generate=generate)


def _match_setup(rules: Rules, rosters: Sequence[Roster], scenario: str) -> Screen[Any]:
    setup = BoutSetup(rules, list(map(_force, rosters)))
    setup.absences = [roster.absences for roster in rosters if roster.absences]
    return setup


def _team_builder(rules: Rules, roster: Roster | None, rivals: Sequence[Roster]) -> Screen[Any]:
    return LeagueForceBuilder(rules, _force(roster) if roster else None, list(map(_force, rivals)))


def _generate_team(rules: Rules, rivals: Sequence[Roster]) -> Roster:
    return _roster(sample_force(list(map(_force, rivals))))


SCREENS = GameScreens(_one_off_setup, _match_setup, _team_builder, _generate_team, card_library=CardLibrary)
