"""Choosing a side's team at setup: build, edit or generate one, or take one that was used before."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual.content import Content
from textual.screen import Screen

from pike_tui.common.names import name_key
from pike_tui.games.pike.reference.wording import side_title
from pike_tui.games.pike.setup import FieldedTeam
from pike_tui.ui.dialogs.questions import Pick
from pike_tui.ui.games.pike import drawing
from pike_tui.ui.games.pike.plan import Plan, fits
from pike_tui.ui.games.pike.team_builder import TeamBuilder
from pike_tui.ui.page import PageHost

_Step = Callable[[], object]
_Asker = Callable[[Screen[Any], Callable[[Any], object]], None]


class SideMenu:
    def __init__(self, plan: Plan, pike: PageHost, ask: _Asker) -> None:
        """`ask` shows a screen, and passes on its answer if there is one."""
        self._plan, self._pike, self._ask = plan, pike, ask

    def open(self, letter: str) -> None:
        plan, role = self._plan, self._plan.scenario.roles[letter]
        team, rivals = plan.side(letter), plan.rivals(letter)
        if role.forces:
            builder = TeamBuilder(
                self._plan.rules, team, rivals=rivals, fixed_styles=True, weapons=role.weapons, suggest=plan.suggest
            )
            edit = partial(self._ask, builder, partial(plan.name_forces, letter))
            if role.optional and letter in plan.letters:
                remove = ("Remove this side", partial(plan.remove, letter))
                self._menu(side_title(plan.scenario, letter), [("Edit the names", edit), remove])
            else:
                edit()
            return
        playing = {name_key(other.name) for other in plan.teams.values()}
        kept = [
            t
            for t in self._pike.preferences.teams[self._plan.rules.game]
            if fits(self._plan.rules, t) and name_key(t.name) not in playing
        ]
        steps: list[tuple[str | Content, _Step]] = []
        if team:
            steps.append((f"Edit {team.name}", partial(self._build, letter, team)))
        steps.append(("Build a new team", partial(self._build, letter, None)))
        steps.append(("Generate a team", partial(plan.generate, letter)))
        if team and role.optional:
            steps.append(("Remove this side", partial(plan.remove, letter)))
        steps += [(self._kept_label(other), partial(plan.seat, letter, other)) for other in kept]
        if kept:
            forget = Pick("Forget a team", [(self._kept_label(other), other.name) for other in kept])
            steps.append(("Forget a team…", partial(self._ask, forget, self._forget)))
        self._menu(side_title(plan.scenario, letter), steps)

    def _kept_label(self, team: FieldedTeam) -> Content:
        styles = drawing.styles_text(self._plan.rules, team)
        return Content.assemble(f"{team.marker} {team.name}", (f"  {styles}", "not bold $quiet"))

    def _forget(self, name: str) -> None:
        self._pike.remember(lambda preferences: preferences.forget_team(self._plan.rules.game, name))

    def _build(self, letter: str, team: FieldedTeam | None) -> None:
        def built(team: FieldedTeam) -> None:
            self._plan.seat(letter, team)
            if fits(self._plan.rules, team):
                self._pike.remember(lambda preferences: preferences.keep_team(self._plan.rules.game, team))

        rivals, suggest = self._plan.rivals(letter), self._plan.suggest
        # A suggested name must not take the place of a remembered team.
        names = [FieldedTeam(kept.name) for kept in self._pike.preferences.teams[self._plan.rules.game]]
        role = self._plan.scenario.roles[letter]
        size = role.size(self._plan.rules.team.pilots)
        team = team or suggest.team(self._plan.rules, rivals + names, size)
        self._ask(TeamBuilder(self._plan.rules, team, rivals=rivals, weapons=role.weapons, suggest=suggest), built)

    def _menu(self, title: str, steps: Sequence[tuple[str | Content, _Step]]) -> None:
        self._ask(Pick(title, steps), lambda step: step())
