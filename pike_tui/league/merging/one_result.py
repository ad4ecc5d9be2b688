"""One result, travelling by itself."""

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.league.merging.records import as_records, id_of, in_table
from pike_tui.league.merging.twins import Copy
from pike_tui.league.model import League, Lineage, Season


def one_result(league: League, result_id: str) -> League:
    """A league of just that result, its teams, their fixtures against each other, and its rules."""
    result = next(result for result in league.results if result.id == result_id)
    teams, season = set(result.teams), league.seasons[result.season - 1]
    own_season = Season(
        number=season.number,
        rules=0,
        teams=[team for team in season.teams if team in teams],
        legs=season.legs,
        fixtures=[fixture for fixture in season.fixtures if set(fixture.teams) == teams],
    )
    small = League(
        id=league.id,
        name=league.name,
        game=league.game,
        rulebooks=[league.rulebooks[result.rules]],
        seasons=[*(Season(number=number, rules=0) for number in range(1, season.number)), own_season],
        teams={team: league.teams[team] for team in result.teams},
        results=[replace(result, rules=0)],
    )
    # The places of these teams' other results show that this one is another match, and not one of those typed again.
    known = {*as_records(small), *(f"results/{other.id}" for other in league.results if set(other.teams) == teams)}
    lineage = Copy.of(league).lineage
    small.lineage = Lineage(
        {key: versions for key, versions in lineage.edits.items() if "/".join(key.split("/")[:2]) in known},
        {key: place for key, place in lineage.order.items() if key in known},
        lineage.aliases,
    )
    return small


def keep_only_result(sent: Copy, mine: Copy, key: str) -> None:
    """Cut a `one_result` league down to the result, and any guest or rookie that comes with it.

    Raises `PikeError` if my copy has no place for it.
    """
    if key not in sent.records:
        raise PikeError("It is damaged (it does not hold the result that it names)")
    result, whole = sent.records[key], "Merge a copy of the whole league first"
    if result["rules"] not in mine.records:
        raise PikeError(f"That match was played under rules that your copy of the league has never had. {whole}")
    season = mine.records.get(f"seasons/{result['season']}")
    if season is None:
        raise PikeError(f"That match is from season {result['season']}, which your copy has not begun. {whole}")
    for team in result["sides"]:
        record = sent.records[f"teams/{team}"]
        if "founders" in record and f"entries/{result['season']}/{team}" not in mine.records:
            raise PikeError(f"{record['name']} are not in your copy's season {result['season']}. {whole}")
    if result.get("fixture", key) not in mine.records | {key: result}:
        if "legs" in season or "/league/" not in result["fixture"]:
            raise PikeError(f"Your copy does not have that match's fixture. {whole}")
        del result["fixture"]
    rookies = {
        pilot for team in result["sides"] for pilot in result.get(f"after/{team}", {}).get("rookies", {}).values()
    }
    kept = {key, *(other for other in in_table(sent.records, "teams") if other not in mine.records)}
    kept |= {
        other for other in in_table(sent.records, "pilots") if other not in mine.records or id_of(other) in rookies
    }
    sent.records = {other: record for other, record in sent.records.items() if other in kept}
    edits = sent.lineage.edits.items()
    sent.lineage.edits = {other: each for other, each in edits if "/".join(other.split("/")[:2]) in kept}
    sent.lineage.order = {o: place for o, place in sent.lineage.order.items() if o in kept or o in mine.lineage.order}
