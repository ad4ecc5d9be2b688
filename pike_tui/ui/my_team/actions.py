"""What Home's keys do for the player's own team. Each reads the league afresh."""

from functools import partial
from typing import Any

from textual.content import Content
from textual.events import ScreenResume

from pike_tui.common.errors import PikeError
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.league.competition.opponents import NextMatch, match_against, next_match, picks_opponents
from pike_tui.league.competition.rivals import round_due
from pike_tui.league.model import League, Team
from pike_tui.league.pilots.after_match import waiting
from pike_tui.services.league.fielding import bring_up_to_date
from pike_tui.services.league.my_team import open_my_team, start_my_team
from pike_tui.services.league.season_alone import season_of, start_next_season, start_season_alone
from pike_tui.ui.dialogs.questions import Pick, when_unlocked
from pike_tui.ui.games.front_end import Roster, screens_of
from pike_tui.ui.league.kick_off import check_steps_waiting, open_after_match, set_up_match
from pike_tui.ui.league.menus import roster_of
from pike_tui.ui.my_team.opponents import Opponents
from pike_tui.ui.page import Page


class MyTeamActions:
    def __init__(self, page: Page[Any]) -> None:
        self._page = page
        self._leagues = page.pike.user_data.leagues

    def _open(self) -> tuple[League, Team]:
        if mine := self._page.pike.preferences.my_team:
            return open_my_team(self._leagues, mine)
        raise PikeError("You have no team yet")

    def start(self, rulesets: list[BaseRules]) -> None:
        games = [(Content(rules.title), rules) for rules in rulesets]
        self._page.ask(Pick("Which game does your team play?", games), self._build)

    def _build(self, rules: BaseRules, roster: Roster | None = None) -> None:
        def keep(built: Roster) -> None:
            mine = start_my_team(self._leagues, rules, built.name, built.marker, built.recruits)
            self._page.pike.remember(lambda preferences: setattr(preferences, "my_team", mine))

        def accepted(built: Roster) -> None:
            # A refusal leads back to the builder, so that nothing typed is lost.
            when_unlocked(self._page.app, partial(keep, built), otherwise=partial(self._build, rules, built))

        self._page.ask(screens_of(rules.game).team_builder(rules, roster, []), accepted)

    def play(self) -> None:
        league, team = self._open()
        if match := next_match(league, team.id):
            self._play(league, match)
        elif league.personal and picks_opponents(league, team.id):
            self._page.ask(Opponents(league, team.id), self._play_against)
        else:
            self._page.pike.open_league(league)

    def opponents(self) -> None:
        league, team = self._open()
        self._page.ask(Opponents(league, team.id), self._play_against)

    def league(self) -> None:
        league, _ = self._open()
        self._page.pike.open_league(league)

    def team_page(self) -> None:
        from pike_tui.ui.league.team.screen import TeamPage

        league, team = self._open()
        self._page.app.push_screen(TeamPage(league, team.id))

    def after_match(self) -> None:
        league, team = self._open()
        if behind := waiting(league, team.id):
            open_after_match(self._page, league, behind[0])

    def alone(self) -> None:
        """Start a season alone, or go back to the one that the team has."""
        home, team = self._open()

        def start() -> None:
            known = season_of(self._leagues, team)
            mine = known or start_season_alone(self._leagues, home, team)
            self._page.pike.remember(lambda preferences: setattr(preferences, "my_team", mine))
            name = self._leagues.read(mine.league).name
            said = f"{team.name} are back in {name}." if known else f"{team.name} join {name}, against bots."
            if len(home.teams) > 1:
                said += f" Their other matches are under Leagues, in {home.name}."
            self._page.notify(said, markup=False, timeout=8)
            self._page.post_message(ScreenResume())

        when_unlocked(self._page.app, start)

    def rest_of_round(self) -> None:
        from pike_tui.ui.league.home.round_report import play_round

        league, _ = self._open()
        if number := round_due(league):
            play_round(self._page, league.id, number)

    def last_round(self) -> None:
        from pike_tui.ui.league.home.round_report import show_latest_round

        show_latest_round(self._page, self._open()[0])

    def next_season(self) -> None:
        league, team = self._open()

        def start() -> None:
            start_next_season(self._leagues, league.id)
            self._page.post_message(ScreenResume())

        check_steps_waiting(self._page, league, [team.id], start)

    def _play_against(self, other: str) -> None:
        league, team = self._open()
        if other not in league.teams:
            raise PikeError(f"{league.name} no longer has that team")
        self._play(league, match_against(league, team.id, other))

    def _play(self, league: League, match: NextMatch) -> None:
        """A match between these teams that is under way is resumed, and not started twice."""
        page = self._page
        for saved in page.pike.user_data.under_way(league.id):
            if saved.league and set(saved.league.teams.values()) == set(match.teams):
                page.open_match(saved.id)
                return
        wanted, scenario = (match.fixture.id, match.fixture.scenario) if match.fixture else ("", "")

        def get_ready() -> None:
            with self._leagues.change(league.id) as ready:
                _, league_state = bring_up_to_date(self._leagues, ready, match.teams, friendly=False, wanted=wanted)
            rosters = [roster_of(league_state, team) for team in match.teams]
            set_up_match(page, ready, match.teams, rosters, scenario, wanted=wanted)

        check_steps_waiting(page, league, match.teams, get_ready)
