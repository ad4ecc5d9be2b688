"""What can be done with a fixture or a result."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from functools import partial

from textual.binding import Binding

from pike_tui.league import results, seasons
from pike_tui.league.competition.calendar import undo_postponement
from pike_tui.league.competition.schedule import find_fixture, league_scenarios
from pike_tui.league.model import Fixture, League, Result, Team
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.services.league.fielding import bring_up_to_date
from pike_tui.services.league.recording import record_forfeit
from pike_tui.ui.dialogs.questions import Pick
from pike_tui.ui.games.front_end import Roster, screens_of
from pike_tui.ui.league.home.arranging import ask_note, ask_postponement, ask_round_date
from pike_tui.ui.league.home.meetings import Meeting
from pike_tui.ui.league.kick_off import check_steps_waiting, open_after_match, set_up_match
from pike_tui.ui.league.menus import menu, roster_of
from pike_tui.ui.league.page import LeaguePage
from pike_tui.ui.league.problems import sure_to_upset
from pike_tui.ui.page import Command


class MatchesPage(LeaguePage[None]):
    """A screen with a list of meetings, one of them highlighted."""

    KEYS = "league"
    BINDINGS = [
        Binding("p", "play", "Play", tooltip="Set this fixture up and track it"),
        Binding("p", "resume", "Resume", tooltip="Go back to this match"),
        Binding("r", "type_in", "Result", tooltip="Type in a result from paper"),
        Binding("c,r", "correct", "Correct", tooltip="Change this result. Everything is worked out again"),
        Binding("m", "more", "More", tooltip="Forfeit, postpone, note, void and the rest"),
    ]

    @property
    def meeting(self) -> Meeting | None:
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        meeting = self.meeting
        in_play = bool(meeting and meeting.in_play)
        return {
            "play": bool(self._open_fixture) and not in_play,
            "resume": in_play,
            "type_in": bool(self._open_fixture),
            "correct": bool(meeting and meeting.result and meeting.result.contested),
            "more": action == "more" and bool(self._match_commands()),
        }.get(action, True)

    @property
    def _open_fixture(self) -> Fixture | None:
        meeting = self.meeting
        fixture = meeting.fixture if meeting and not meeting.result else None
        return fixture if fixture and fixture.away and fixture in self.league.season.fixtures else None

    def choose(self) -> None:
        """Do the likeliest thing with the highlighted line."""
        for name, action in (("resume", self.action_resume), ("play", self.action_play), ("more", self.action_more)):
            if self.check_action(name, ()):
                action()
                return

    def more_commands(self) -> list[Command]:
        return self._match_commands()

    def action_more(self) -> None:
        if self.meeting:
            menu(self, self.meeting.title(self.league), self._match_commands())

    def _match_commands(self) -> list[Command]:
        if fixture := self._open_fixture:
            commands = [
                Command(f"Forfeit by {self.league.teams[team].name}", "", partial(self._forfeit, fixture, [team]))
                for team in fixture.teams
            ]
            commands.append(Command("Forfeit by both", "", partial(self._forfeit, fixture, fixture.teams)))
            if self.meeting and not self.meeting.in_play:
                swap = partial(self.change, lambda league: seasons.swap_sides(find_fixture(league, fixture.id)))
                commands += [Command("Swap sides", "", swap)]
                if len(league_scenarios(self.league)) > 1:
                    commands += [Command("Change the scenario", "", partial(self._choose_scenario, fixture))]
                commands += self._date_commands(fixture)
            return commands
        if not self.meeting or not (result := self.meeting.result):
            return []
        commands = [Command("Correct the result", "", self.action_correct)] if result.contested else []
        if result.tracked:
            commands.append(Command("View the match", "As it was tracked", partial(self.open_match, result.id)))
        if result.counts:
            steps = "Injuries, advances, repairs" if self.league.terms.deaths else "Most valuable, and the points"
            commands.append(Command("After the match", steps, partial(self.open_after_match, result)))
        if result.void:
            commands.append(Command("Restore the result", "", partial(self._set_void, result, False)))
        elif result.contested:
            void = partial(self._set_void, result, True)
            commands.append(Command("Void the result", "It is kept, and can be restored", void))
        if result.contested:
            title = "Change the note" if result.note else "Add a note"
            commands.append(Command(title, "", partial(ask_note, self, result)))
            commands.append(Command("Send this result", "A file for the organiser", partial(self._send, result)))
        if result.tracked:
            commands.append(Command("Replay the match", "Step through it", partial(self.replay_match, result.id)))
        return commands

    def _send(self, result: Result) -> None:
        from pike_tui.ui.league.transfer import send_result

        send_result(self, self.league, result.id)

    def _date_commands(self, fixture: Fixture) -> list[Command]:
        postpone = partial(ask_postponement, self, fixture)
        if fixture.postponed:
            undo = partial(self.change, lambda league: undo_postponement(league, fixture.id))
            return [Command("Change its date", "", postpone), Command("Undo the postponement", "", undo)]
        date_round = partial(ask_round_date, self, fixture)
        return [Command("Postpone", "", postpone), Command("Set the round's date", "", date_round)]

    # Playing

    def action_resume(self) -> None:
        if self.meeting and self.meeting.in_play:
            self.open_match(self.meeting.in_play.id)

    def action_play(self) -> None:
        if fixture := self._open_fixture:
            self.play(fixture.teams, fixture.scenario, wanted=fixture.id)

    @contextmanager
    def _preparing(self, new_guest: Team | None) -> Iterator[League]:
        """Change the league for a match that may yet be cancelled. `new_guest` is added to it, but is not saved."""
        guests = {new_guest.id: new_guest} if new_guest else {}
        with self.leagues.change(self.league.id) as league:
            league.teams.update(guests)
            yield league
            for guest in guests:
                del league.teams[guest]
        self.league = deepcopy(league) if guests else league
        league.teams.update(guests)
        self.show()

    def play(
        self,
        teams: Sequence[str],
        scenario: str = "",
        *,
        friendly: bool = False,
        wanted: str = "",
        new_guest: Team | None = None,
    ) -> None:
        def keep_guest() -> None:
            if new_guest:
                self.save(lambda league: league.teams.setdefault(new_guest.id, new_guest))

        def set_up(rosters: list[Roster]) -> None:
            if guest := next((roster for roster in rosters if not roster.recruits), None):
                self._lend(guest, rosters, set_up)
            else:
                set_up_match(
                    self,
                    self.league,
                    teams,
                    rosters,
                    scenario,
                    friendly=friendly,
                    wanted=wanted,
                    before_start=keep_guest,
                )

        def get_ready() -> None:
            with self._preparing(new_guest) as league:
                _, league_state = bring_up_to_date(self.leagues, league, teams, friendly=friendly, wanted=wanted)
            set_up([roster_of(league_state, team) for team in teams])

        check_steps_waiting(self, self.league, () if friendly else teams, get_ready)

    def _lend(self, guest: Roster, rosters: list[Roster], then: Callable[[list[Roster]], None]) -> None:
        """The league keeps no roster for a guest, so ask for one to use in this match."""
        screens, rivals = screens_of(self.league.game), [roster for roster in rosters if roster is not guest]
        made_up = screens.generate_team(self.rules, rivals)._replace(name=guest.name)

        def take(lent: Roster) -> None:
            then([lent._replace(name=guest.name) if roster is guest else roster for roster in rosters])

        def build() -> None:
            self.ask(screens.team_builder(self.rules, made_up, rivals), take)

        commands = [Command("Build their team", "", build), Command("Generate one", "", partial(take, made_up))]
        menu(self, f"{guest.name}, for this match only", commands)

    # Results

    def action_type_in(self) -> None:
        if fixture := self._open_fixture:
            self.type_in(fixture.teams, wanted=fixture.id)

    def type_in(
        self, teams: Sequence[str], *, friendly: bool = False, wanted: str = "", new_guest: Team | None = None
    ) -> None:
        def open_form() -> None:
            with self._preparing(new_guest) as league:
                if friendly:
                    result = results.new_result(league, teams)
                    result.friendly = True
                    for part in result.parts:
                        part.line_up = results.line_up(LeagueState(league), part.team)
                else:
                    random, namer = self.leagues.random, self.leagues.namer
                    result = results.blank_result(league, teams[0], teams[1], random, namer, wanted)
            self.pike.open_result_form(league, result)

        check_steps_waiting(self, self.league, () if friendly else teams, open_form)

    def action_correct(self) -> None:
        if self.meeting and self.meeting.result:
            self.pike.open_result_form(self.league, self.meeting.result)

    def open_after_match(self, result: Result) -> None:
        open_after_match(self, self.league, result)

    def _forfeit(self, fixture: Fixture, teams: Sequence[str]) -> None:
        def forfeit(league: League) -> None:
            record_forfeit(self.leagues, league, fixture.id, teams)

        check_steps_waiting(self, self.league, fixture.teams, partial(self.save, forfeit))

    def _set_void(self, result: Result, void: bool) -> None:
        def change(league: League) -> None:
            if found := league.result(result.id):
                results.set_void(league, found, void)

        self.correct(change)

    def correct(self, change: Callable[[League], object]) -> None:
        """Make a change to the results, after asking if it would alter a season that is finished."""
        with self.showing_errors():
            if upsets := seasons.would_upset(self.leagues.read(self.league.id), change):
                self.ask(sure_to_upset(upsets), lambda _: self.change(change))
            else:
                self.change(change)

    def _choose_scenario(self, fixture: Fixture) -> None:
        def chosen(key: str) -> None:
            self.change(lambda league: seasons.set_scenario(league, find_fixture(league, fixture.id), key))

        options = [(scenario.title, scenario.key) for scenario in league_scenarios(self.league)]
        start = next((at for at, (_, key) in enumerate(options) if key == fixture.scenario), 0)
        self.ask(Pick("Scenario", options, start), chosen)
