"""The after-match steps of both teams, on one screen."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from msgspec.structs import replace
from textual.binding import Binding
from textual.content import Content

from pike_tui.common.errors import PikeError
from pike_tui.common.text import listed
from pike_tui.engine.notation.typed_dice import is_complete
from pike_tui.games.campaign import Recruit
from pike_tui.league.model import League, Result
from pike_tui.league.pilots.after_match import AfterMatch, review
from pike_tui.league.pilots.careers import most_valuable
from pike_tui.ui.dialogs.questions import Ask, Pick, when_unlocked
from pike_tui.ui.league.after_match.drawing import draw_result, draw_tabs, draw_team
from pike_tui.ui.league.after_match.steps import Decision, Stop, TeamSteps, first_stop
from pike_tui.ui.league.form_page import FormPage
from pike_tui.ui.text import fit
from pike_tui.ui.widgets.clickable import button, flow, window, wrap

_SIDE_BY_SIDE = 124
_SHOWN = {" ": "space", "backspace": "bksp"}


class AfterMatchScreen(FormPage):
    ABOUT = (
        "What follows a result. Enter accepts what is suggested and goes on, but never rolls a die. "
        "Each answer is saved as it is given, so you can leave, and come back to finish or change it."
    )
    KEYS = "after_match"
    BINDINGS = [
        Binding("enter", "go_on", "Accept this and go on"),
        Binding("a", "accept_all", "Accept every default, with the app's dice"),
        Binding("c", "correct", "Correct the result"),
        Binding("m", "most_valuable", "Choose the most valuable"),
        Binding("x", "send", "Send this result, as a file for the organiser"),
        Binding("down", "move(1)", "Next line"),
        Binding("up", "move(-1)", "Previous line"),
        Binding("right", "along(1)", "Next item"),
        Binding("left", "along(-1)", "Previous item"),
        Binding("tab,shift+tab", "other_team", "The other team"),
        Binding("n", "name_rookie", "Name a replacement"),
        Binding("s", "style_rookie", "Choose a replacement's style"),
        Binding("escape", "dismiss", "Leave, to finish later"),
    ]

    def __init__(self, league: League, result_id: str) -> None:
        super().__init__(league)
        self.result_id = result_id
        self.team = min(self.result.teams, key=lambda team: bool(league.teams[team].bot))
        self.at = self.typed = self.error = ""
        """`at` is the id of the stop with the cursor."""
        self._rookies: dict[tuple[str, int], Recruit] = {}
        self._steps: dict[str, TeamSteps] = {}

    @property
    def result(self) -> Result:
        return self._result_in(self.league)

    def _result_in(self, league: League) -> Result:
        if result := league.result(self.result_id):
            return result
        raise PikeError(f"{league.name} no longer has this result")

    @property
    def _stops(self) -> list[Stop]:
        return [stop for steps in self._steps.values() for line in steps.lines for stop in line]

    @property
    def stop(self) -> Stop | None:
        return next((stop for stop in self._stops if stop.id == self.at), None)

    def on_mount(self) -> None:
        self.show()

    def more_keys(self) -> list[tuple[str, str]]:
        return [
            ("0-9", "A real die, an advance, or the Hits to repair"),
            ("space", "The app's die; a refill or a mend, on or off"),
            ("+ -", "Repair one Hit more or less"),
            ("r", "Spend the pit crew's points sensibly"),
            ("backspace", "Take this answer back"),
        ]

    def can_show(self, league: League) -> bool:
        return bool(league.result(self.result_id))

    def show(self) -> None:
        for team in self.result.teams:
            after = AfterMatch(self.league, self.result, team)
            names = max((Content(pilot.name).cell_length for pilot in after.team.pilots.values()), default=0)
            self._steps[team] = TeamSteps(after, min(14, names), self.leagues.random, partial(self._suggest, after))
        if not self.stop:
            # A rival has taken its own steps, so the cursor does not start among them.
            self._go_to(
                first_stop(stop for stop in self._stops if stop.pending or not self.league.teams[stop.team].bot)
            )
        self.redraw()

    def _suggest(self, after: AfterMatch, seat: int) -> Recruit:
        if (key := (after.team.id, seat)) not in self._rookies:
            fallen = after.team.pilots[after.league_state.seats[after.team.id][seat]]
            name = self.rookie_name(fallen.id, (rookie.name for rookie in self._rookies.values()))
            self._rookies[key] = replace(fallen.recruit, name=name)
        return self._rookies[key]

    # Answers

    def _decide(self, team: str, decision: Decision) -> Callable[[League], None]:
        """The change that `decision` makes to a league."""

        def change(league: League) -> None:
            decision(AfterMatch(league, self._result_in(league), team))
            review(league, self._result_in(league))

        return change

    def _give(self, stop: Stop, decision: Decision) -> None:
        """Save a decision, and go to the next stop that is pending. In the repairs, which take several, stay put."""

        def job() -> None:
            try:
                self.save(self._decide(stop.team, decision))
            except PikeError as error:
                self.error = str(error)
            if not self.error and stop.pending and ":repair:" not in stop.id:
                self._go_to_pending()
            self.redraw()

        when_unlocked(self.app, job)

    def press(self, key: str) -> bool:
        self.error = ""
        stop = self.stop
        if stop and stop.number and (self.typed or key.isdecimal()):
            if key in ("backspace", "escape"):
                self.typed = self.typed[:-1] if key == "backspace" else ""
                return True
            self.typed = (self.typed + key)[:4] if key.isdecimal() else self.typed
            if key.isdecimal() and not (stop.die and is_complete(self.typed, stop.die)):
                return True
            text, number, self.typed = self.typed, stop.number, ""
            self._give(stop, lambda after: number(after, text))
            if key.isdecimal() or key in ("enter", " ") or self.error or not self.is_active:
                return True
            stop = self.stop
        if key.startswith("stop:"):
            again = self.at == key[5:]
            self._go_to(next((stop for stop in self._stops if stop.id == key[5:]), None))
            if again and stop and not stop.die and " " in stop.keys:
                self._give(stop, stop.keys[" "][1])
        elif stop and key in stop.keys and key != "enter":
            self._give(stop, stop.keys[key][1])
        else:
            return False
        return True

    def action_go_on(self) -> None:
        def go_on() -> None:
            self._go_to_pending()
            self.redraw()

        stop = self.stop
        if stop and stop.die:
            self.error = stop.hint
        elif stop and "enter" in stop.keys:
            self.change(self._decide(stop.team, stop.keys["enter"][1]), go_on)
        elif any(stop.pending for stop in self._stops):
            self._go_to_pending()
        else:
            self.change(lambda league: review(league, self._result_in(league)), self.dismiss)

    def action_accept_all(self) -> None:
        def finish(league: League) -> None:
            result = self._result_in(league)
            for team in result.teams:
                after = AfterMatch(league, result, team)
                for seat in after.empty_seats:
                    if seat not in after.part.rookies:
                        after.sign_rookie(seat, self._suggest(after, seat))
                after.finish(self.leagues.random, self.leagues.namer)

        def finished() -> None:
            self.at = ""
            self.redraw()

        self.change(finish, finished)

    def action_correct(self) -> None:
        if self.result.contested:
            self.at = ""
            self.pike.open_result_form(self.league, self.result)

    def action_send(self) -> None:
        from pike_tui.ui.league.transfer import send_result

        if self.result.contested:
            send = partial(send_result, self, self.league, self.result_id)
            # Saves that the steps are finished, as leaving with Enter would.
            self.change(lambda league: review(league, self._result_in(league)), send)

    def action_most_valuable(self) -> None:
        def choose(pilot: str | None, league: League) -> None:
            self._result_in(league).chosen_mvp = pilot
            review(league, self._result_in(league))

        best = most_valuable(self.league, replace(self.result, chosen_mvp=None))
        # Each answer is in a list, because a bare None would mean that the dialog was cancelled.
        options: list[tuple[str | Content, list[str | None]]] = [
            (Content(f"Most damage: {best.name if best else 'no one'}"), [None])
        ]
        for part in self.result.parts:
            for seat in (seat for seat in part.line_up if seat.pilot):
                name, team = self.league.pilot(seat.pilot).name, self.league.teams[part.team].name
                options.append(
                    (Content.assemble(name, (f"  {team}, {seat.figures.dealt} dealt", "$quiet")), [seat.pilot])
                )
        if len(options) > 1 and self.result.counts:
            title = f"Most valuable {self.league.campaign.member}"
            options.append(("No one", [""]))
            self.ask(Pick(title, options), lambda answer: self.change(partial(choose, answer[0])))

    def action_name_rookie(self) -> None:
        if (stop := self.stop) and stop.rookie:
            seat, recruit = stop.rookie

            def sign(name: str) -> None:
                self.save(self._decide(stop.team, lambda after: after.sign_rookie(seat, replace(recruit, name=name))))

            self.app.push_screen(Ask("Replacement", "The rookie's name", sign, recruit.name))

    def action_style_rookie(self) -> None:
        if (stop := self.stop) and stop.rookie:
            seat, recruit = stop.rookie

            def sign(kind: str) -> None:
                self.change(self._decide(stop.team, lambda after: after.sign_rookie(seat, replace(recruit, kind=kind))))

            kinds = self.league.campaign.kinds(self._steps[stop.team].after.league_state.rules)
            start = list(kinds).index(recruit.kind) if recruit.kind in kinds else 0
            self.ask(Pick("Style", [(Content(title), key) for key, title in kinds.items()], start), sign)

    # The cursor

    def _go_to(self, stop: Stop | None) -> None:
        if stop:
            self.at, self.team = stop.id, stop.team

    def _go_to_pending(self) -> None:
        stops = self._stops
        at = next((at for at, stop in enumerate(stops) if stop.id == self.at), 0)
        self._go_to(next((stop for stop in stops[at:] + stops[:at] if stop.pending), None))

    def _step(self, groups: list[list[Stop]], step: int) -> None:
        if groups:
            at = next((at for at, stops in enumerate(groups) if any(stop.id == self.at for stop in stops)), -step)
            self._go_to(groups[(at + step) % len(groups)][0])

    def action_move(self, step: int) -> None:
        self._step([line for steps in self._steps.values() for line in steps.lines], step)

    def action_along(self, step: int) -> None:
        self._step([[stop] for stop in self._stops], step)

    def action_other_team(self) -> None:
        teams = self.result.teams
        self.team, self.at = teams[(teams.index(self.team) + 1) % len(teams)], ""
        self._go_to(first_stop(stop for stop in self._stops if stop.team == self.team))

    # Drawing

    def _outcome(self) -> str:
        """The injured are named, because the app may have rolled for the team that is out of sight."""
        injuries = [entry for part in self.result.parts for entry in part.injuries.items()]
        hurt = [self.league.pilot(pilot).name for pilot, injury in injuries if injury.misses or injury.loses]
        done = "Everything is decided, and saved."
        if not injuries:
            return done
        return f"{done} Injured: {listed(hurt)}." if hurt else f"{done} No one is injured."

    def redraw(self) -> None:
        if not self.is_mounted or not self._steps:
            return
        (width, height), stop = self.app.size, self.stop
        pending = any(stop.pending for stop in self._stops)
        hint = stop.hint if stop else ""
        if not hint and not pending:
            hint = self._outcome()
        notice = Content.styled(self.error, "bold $error") if self.error else Content.styled(hint, "$quiet")
        offers = [button(k, label, _SHOWN.get(k, "")) for k, (label, _) in (stop.keys if stop else {}).items() if label]
        if stop and stop.rookie:
            offers += [button("n", "name"), button("s", "style")]
        notices = wrap(" " + notice, width, 1)[:2] + (flow(offers, width) or [Content()])
        both = width >= _SIDE_BY_SIDE and len(self._steps) > 1
        head = draw_result(self.league, self.result, width)
        if height > 30:
            head.append(Content())
        head += draw_tabs(self._steps, self.team, width, both=both)
        room, across = height - 2 - len(head) - len(notices), width // 2 if both else min(width, 100)
        panes = []
        for team in self._steps if both else [self.team]:
            rows, at = draw_team(self._steps[team], across - 1, self.at, self.typed, room)
            shown = window(len(rows), at, room)
            panes.append([rows[row] for row in shown])
            if shown.stop < len(rows) and at != shown.stop - 1:
                panes[-1][-1] = Content.styled(" ↓ more", "$accent")
        body = [Content().join(fit(row, across) for row in rows) for rows in zip_longest(*panes, fillvalue=Content())]
        keys = [] if stop and stop.die else [button("enter", "accept, next" if pending else "done")]
        if pending:
            keys.append(button("a", "all defaults"))
        elif self.result.contested:
            keys.append(button("x", "send this result"))
        if len(self._steps) > 1:
            keys.append(button("tab", "other team"))
        keys += [button("escape", "finish later" if pending else "back", "esc")]
        title = Content.assemble((" After the match" if self.result.contested else " Between matches", "bold"), "   ")
        title += Content.styled(f"{self.league.name}, {self.result.played}", "$quiet")
        self.draw_form(title, head + body, notices, keys)
