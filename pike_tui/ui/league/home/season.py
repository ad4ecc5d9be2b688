"""The organiser's jobs: teams, the draw, extra matches, the play-offs and the next season."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.common.text import counted, listed, whole_number
from pike_tui.league import seasons
from pike_tui.league.competition import play_offs
from pike_tui.league.competition.schedule import MOST_LEGS, draw, open_fixtures
from pike_tui.league.model import Team
from pike_tui.league.pilots.after_match import waiting
from pike_tui.league.pilots.teams import guest_team
from pike_tui.services.league.rival_teams import MOST_RIVALS, add_rivals
from pike_tui.ui.dialogs.questions import Ask, Pick, Sure
from pike_tui.ui.games.front_end import Roster, screens_of
from pike_tui.ui.league.home.arranging import PLAY_OFF_SIZES, ask_play_off_plan
from pike_tui.ui.league.home.matches import MatchesPage
from pike_tui.ui.league.home.meetings import Meeting
from pike_tui.ui.league.menus import all_rosters, menu
from pike_tui.ui.page import Command

_MOST_NAMED = 4


class OrganiserPage(MatchesPage):
    """The part of a league's home screen that runs the season."""

    def _pick_team(self, title: str, teams: Sequence[str], then: Callable[[str], object]) -> None:
        self.ask(Pick(title, [(self.league.teams[team].name, team) for team in teams]), then)

    # Teams

    def team_commands(self) -> list[Command]:
        season = self.league.season
        commands = [
            Command("Add a team", "In the team builder", self.action_build_team),
            Command("Generate a team", "With made-up names", self.action_generate_team),
        ]
        active = [team.id for team in self.league.teams.values() if team.shelf == "active" and not team.guest]
        shelved = [team for team in self.league.teams.values() if team.shelf != "active"]
        if season.playing:
            withdraw = partial(self._pick_team, "Who withdraws?", season.playing, self._withdraw)
            commands.append(Command("Withdraw a team", "Its unplayed fixtures become forfeits", withdraw))
        if away := [team for team in active if team not in season.playing]:
            rejoin = partial(self._pick_team, "Who rejoins?", away, self._join)
            commands.append(Command("Rejoin a team", "Its withdrawal's forfeits are undone", rejoin))
        if shelved:
            commands.append(Command("Restore a team", "Archived or deleted", partial(self._restore, shelved)))
        return commands

    def action_build_team(self) -> None:
        self.ask(
            screens_of(self.league.game).team_builder(self.league.rules, None, all_rosters(self.league_state)),
            self._add,
        )

    def action_generate_team(self) -> None:
        self._add(screens_of(self.league.game).generate_team(self.league.rules, all_rosters(self.league_state)))

    def action_add_rivals(self) -> None:
        def accept(text: str) -> bool:
            count = whole_number(text, "The number of rivals", 1, MOST_RIVALS)
            self.save(lambda league: add_rivals(league, count))
            if why := seasons.why_teams_wait(self.league):
                self.notify(f"{why}, so the rivals join next season.", markup=False)
            return True

        self.app.push_screen(Ask("Add rivals", "How many generated teams are the bots to run?", accept, "1"))

    def _add(self, team: Roster) -> None:
        def added() -> None:
            if why := seasons.why_teams_wait(self.league):
                self.notify(f"{why}, so {team.name} join next season.", markup=False)

        self.change(lambda league: seasons.add_team(league, team.name, team.recruits, team.marker), added)

    def _withdraw(self, team: str) -> None:
        left = counted(len(open_fixtures(self.league, team)), "unplayed fixture")
        question = f"{self.league.teams[team].name} forfeit {left}. Their results stand, and they can rejoin."
        if play_offs.is_over(self.league, self.league.season):
            question = f"The season is finished, so {self.league.teams[team].name} keep their place in it."
        sure = Sure("Withdraw from this season?", question, "Withdraw")
        self.ask(sure, lambda _: self.change(lambda league: seasons.withdraw(league, team)))

    def _join(self, team: str) -> None:
        self.correct(lambda league: seasons.join(league, team))

    def _restore(self, shelved: Sequence[Team]) -> None:
        def restore(team: str) -> None:
            self.change(lambda league: seasons.shelve_team(league, team, "active"))

        menu(self, "Restore a team", [Command(t.name, t.shelf, partial(restore, t.id)) for t in shelved])

    # The season

    @property
    def can_draw(self) -> bool:
        season, decided = self.league.season, self.league.decided()
        return len(season.playing) > 1 and not any(f.away and f.id in decided for f in season.fixtures)

    def season_commands(self) -> list[Command]:
        season, commands = self.league.season, []
        if self.can_draw:
            commands.append(Command("Draw the fixtures", "A round robin", self.action_draw))
        if season.playing and not season.legs:
            commands.append(Command("Extra match", "Against a league team or a guest", self.action_extra_match))
        if season.playing:
            commands.append(Command("Friendly", "It changes nothing", partial(self.action_extra_match, friendly=True)))
        if season.seeds:
            cancel = partial(self.change, play_offs.cancel_play_offs)
            commands.append(Command("Cancel the play-offs", "The table decides the champion", cancel))
        elif open_fixtures(self.league):
            planned = play_offs.planned_play_offs(self.league)
            plan = f"The top {planned}, after the last round" if planned else "None are planned"
            commands.append(Command("Play-offs", plan, self.action_play_offs))
        elif len(season.playing) > 1:
            commands.append(Command("Start the play-offs", "For the top 2 or 4", self.action_play_offs))
        return commands

    def action_draw(self) -> None:
        def accept(text: str) -> bool:
            legs = whole_number(text, "The number of legs", 1, MOST_LEGS)
            self.save(lambda league: draw(league, legs))
            return True

        def drawn(_: bool) -> None:
            # Two teams' fixtures are already a final.
            if teams > 2:
                ask_play_off_plan(self)

        teams = len(self.league.season.playing)
        matches = counted(teams * (teams - 1) // 2, "match", "matches")
        prompt = f"How many legs? In each, every team meets every other once: {matches}."
        self.ask(Ask("Draw the fixtures", prompt, accept, str(self.league.season.legs or 1)), drawn)

    def action_extra_match(self, *, friendly: bool = False) -> None:
        playing = self.league.season.playing

        def how(first: str, other: Team) -> None:
            teams, new = (first, other.id), None if other.id in self.league.teams else other
            play, type_in = (partial(go, teams, friendly=friendly, new_guest=new) for go in (self.play, self.type_in))
            commands = [
                Command("Play it", "In the tracker", play),
                Command("Type its result in", "From paper", type_in),
            ]
            menu(self, f"{self.league.teams[first].name} v {other.name}", commands)

        def guest(first: str, name: str) -> Team:
            """Find or make the guest in a copy of the league, so that a new one is saved only with its match."""
            team = guest_team(replace(self.league, teams=dict(self.league.teams)), name)
            if team.id == first:
                raise PikeError(f"{team.name} cannot play themselves")
            return team

        def against(first: str) -> None:
            teams = self.league.teams.values()
            others = [t for t in teams if t.id != first and (t.id in playing or (t.guest and t.shelf == "active"))]
            name = Ask("A guest", "What is their team called? No roster is kept for a guest.", partial(guest, first))
            new_guest = partial(self.ask, name, partial(how, first))
            commands = [Command(team.name, "guest" if team.guest else "", partial(how, first, team)) for team in others]
            if commands:
                menu(self, "Against whom?", [*commands, Command("A new guest…", "", new_guest)])
            else:
                new_guest()

        if len(playing) == 1:
            against(playing[0])
        else:
            self._pick_team("Who plays?", playing, against)

    def action_play_offs(self) -> None:
        def start(teams: int) -> None:
            self.change(lambda league: play_offs.start_play_offs(league, teams))

        if open_fixtures(self.league):
            ask_play_off_plan(self)
            return
        playing = len(self.league.season.playing)
        commands = [
            Command(f"The top {n}", about, partial(start, n)) for n, about in PLAY_OFF_SIZES.items() if n <= playing
        ]
        menu(self, "Play-offs", commands)

    def roll_over(self, found: Sequence[Meeting]) -> None:
        league, leagues = self.league, self.leagues

        def named(what: str, titles: list[str]) -> list[str]:
            if len(titles) > _MOST_NAMED:
                titles = [*titles[:_MOST_NAMED], f"{len(titles) - _MOST_NAMED} more"]
            return [f"! {what}: {listed(titles)}."] if titles else []

        unplayed = [m for m in found if len(m.teams) == 2 and not m.result and not m.in_play]
        text = [
            "Rosters and careers go on. Everything else starts afresh.",
            *named("These stay unplayed", [meeting.title(league) for meeting in unplayed]),
            *named("Under way, and will count for the old season", [m.title(league) for m in found if m.in_play]),
            *named("After-match steps take their defaults", [league.title(result) for result in waiting(league)]),
        ]
        sure = Sure(f"End season {league.season.number}?", "\n\n".join(text), "Start the next season")
        roll = partial(seasons.next_season, random=leagues.random, namer=leagues.namer)
        self.ask(sure, lambda _: self.change(roll))
