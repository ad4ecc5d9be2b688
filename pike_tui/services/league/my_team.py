"""The team that Home opens on: starting one, finding it in its league, and summing it up."""

from collections.abc import Sequence

from pike_tui.common.errors import PikeError
from pike_tui.common.text import counted, joined
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.games.campaign import Recruit
from pike_tui.league.competition.opponents import form_in, next_match, picks_opponents, results_of
from pike_tui.league.competition.play_offs import champion
from pike_tui.league.competition.rivals import lone_player, round_due
from pike_tui.league.competition.standings import has_table, standings
from pike_tui.league.model import League, Team
from pike_tui.league.pilots.after_match import waiting
from pike_tui.league.pilots.careers import Career, LeagueState
from pike_tui.league.seasons import add_team
from pike_tui.reports.league.arrangements import due_text
from pike_tui.reports.league.pilot import kind_title, status
from pike_tui.reports.league.result import ordinal, stage_of
from pike_tui.reports.league.team import record_text
from pike_tui.services.league.leagues import Leagues, new_league
from pike_tui.services.league.rival_teams import bot_levels
from pike_tui.storage.digest import Digest, DigestFile, Member, Source
from pike_tui.storage.files import TooNew, Unreadable, stamp
from pike_tui.storage.preferences import MyTeam

FORM_LENGTH = 5


def start_my_team(leagues: Leagues, rules: BaseRules, name: str, marker: str, recruits: Sequence[Recruit]) -> MyTeam:
    """Keep a new team in a personal league of its own."""
    league = new_league(leagues.numbered_name("My team"), rules, personal=True)
    team = add_team(league, name, recruits, marker)
    leagues.add(league)
    return MyTeam(league.id, team.id)


def my_team_in(league: League, mine: MyTeam | None) -> Team | None:
    """A merge may have given the team another id."""
    if not mine or mine.league != league.id:
        return None
    return league.teams.get(mine.team) or league.teams.get(league.lineage.aliases.get(mine.team, ""))


def open_my_team(leagues: Leagues, mine: MyTeam) -> tuple[League, Team]:
    """Raises `PikeError` with what has become of the team, and how to get it back."""
    if not stamp(leagues.store.path(mine.league)):
        if mine.league in leagues.store.deleted.ids():
            raise PikeError("Your team's league is deleted. To restore it, show all in Leagues")
        raise PikeError(f"Your team's league is missing from {leagues.store.folder}")
    try:
        league = leagues.read(mine.league)
    except TooNew as error:
        raise PikeError("Your team was saved by a newer version of pike") from error
    except Unreadable as error:
        raise PikeError("Your team's file cannot be read. The doctor has its backups") from error
    team = my_team_in(league, mine)
    if not team or team.guest:
        raise PikeError(f"Your team is no longer in the league {league.name}. Choose it again on a team's page")
    if team.shelf == "deleted":
        raise PikeError(f"{team.name} are deleted. To restore them, open the league {league.name} and go to its teams")
    return league, team


def fresh_digest(leagues: Leagues, mine: MyTeam) -> Digest:
    """Read the league, and keep the digest for the next launch. It is safe to call from any thread."""
    file = DigestFile(leagues.folder)
    # Taken before the reading, so that a change during it leaves the digest out of date.
    source = file.source(mine)
    try:
        digest = _digest(source, *open_my_team(leagues, mine))
    except PikeError as error:
        # A fault may pass with no change to the file, so it is never kept.
        return Digest(source=source, fault=str(error))
    file.write(digest)
    return digest


def _digest(source: Source, league: League, team: Team) -> Digest:
    league_state, members = LeagueState(league), []
    for seat, pilot in enumerate(league_state.seats[team.id]):
        recruit, absence = league_state.recruit(team.id, seat), _absence(league_state.careers[pilot])
        members.append(Member(recruit.name, kind_title(league, recruit.kind), recruit.wear, absence))
    form = form_in(results_of(league, team.id), team.id)
    opponent, occasion = _coming(league, team.id)
    behind, alone = waiting(league, team.id), lone_player(league) == team.id
    return Digest(
        source=source,
        name=team.name,
        marker=team.marker,
        members=tuple(members),
        form=form[-FORM_LENGTH:],
        standing=_standing(league, team.id, form),
        opponent=opponent,
        occasion=occasion,
        can_play=bool(opponent) or (league.personal and picks_opponents(league, team.id)),
        unfinished_steps=league.title(behind[0]) if behind else "",
        no_bots=not bot_levels(league),
        alone=alone,
        round_due=round_due(league) if alone else None,
        season_over=alone and bool(champion(league, league.season)),
    )


def _absence(career: Career) -> str:
    return "" if career.status == "fit" else status(career)


def _standing(league: League, team: str, form: str) -> str:
    if has_table(league, league.season):
        table = standings(league)
        for place, row in enumerate(table, 1):
            if row.team == team and row.played:
                return f"{ordinal(place)} of {len(table)} in {league.name}, {counted(row.points, 'point')}"
    if lone_player(league) == team and league.season.legs:
        return f"one of {len(league.season.playing)} in {league.name}, no matches yet this season"
    record = record_text(form) if form else "no matches yet"
    return record if league.personal else f"{league.name}: {record}"


def _coming(league: League, team: str) -> tuple[str, str]:
    """The next opponent's name, if there is one, and a few words about that."""
    if match := next_match(league, team):
        other = league.teams[next(other for other in match.teams if other != team)]
        if match.fixture:
            return other.name, joined(stage_of(match.fixture), due_text(league.season, match.fixture))
        form = form_in([result for result in results_of(league, team) if other.id in result.teams], team)
        return other.name, record_text(form) if form else "a first meeting"
    if team not in league.season.playing:
        return "", "Your team is not playing this season"
    if winner := champion(league, league.season):
        return "", f"{league.teams[winner].name} are the champions"
    if league.personal and picks_opponents(league, team):
        return "", "Name your first opponent"
    return "", "No fixture to play"
