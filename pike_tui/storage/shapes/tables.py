"""A league's file: its one document taken apart into tables, and put together again."""

from collections.abc import Iterator
from typing import Any

from pike_tui.common.errors import PikeError
from pike_tui.league.model import League
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.storage.files import Documents
from pike_tui.storage.shapes.league import league_fields

_NEEDED = ("rulebooks", "seasons", "teams", "pilots", "fixtures", "adjustments", "results", "lineage")


def league_tables(league: League) -> Documents:
    fields = league_fields(league)
    teams, seasons = list(fields.pop("teams").values()), fields.pop("seasons")
    return {
        "league": [fields],
        "rulebooks": [{"number": number, "rules": rules} for number, rules in enumerate(fields.pop("rulebooks"))],
        "seasons": seasons,
        "teams": teams,
        "pilots": [pilot | {"team": team["id"]} for team in teams for pilot in team.pop("pilots").values()],
        "fixtures": _taken_from(seasons, "fixtures"),
        "adjustments": _taken_from(seasons, "adjustments"),
        "results": fields.pop("results"),
        "machines": list(_machines(league)),
        "lineage": [fields.pop("lineage")],
    }


def _taken_from(seasons: list[dict[str, Any]], key: str) -> list[dict[str, Any]]:
    return [record | {"season": season["number"]} for season in seasons for record in season.pop(key)]


def _machines(league: League) -> Iterator[dict[str, Any]]:
    """For other programs to query. pike never reads them back, because they follow from the results."""
    state = LeagueState(league)
    kinds = league.campaign.kinds(league.rules)
    for team, pilots in state.seats.items():
        for seat, pilot in enumerate(pilots):
            # The rules in force have no figures for a kind that they have dropped.
            if league.teams[team].pilots[pilot].kind not in kinds:
                continue
            recruit = state.recruit(team, seat)
            assert recruit.wear
            yield {
                "id": f"{team}-{seat}",
                "team": team,
                "seat": seat,
                "pilot": pilot,
                "kind": recruit.kind,
                "structure": recruit.wear.hits,
                "max_structure": recruit.wear.max_hits,
                "guns": [
                    {"kind": gun.kind, "ammunition": gun.ammo, "max_ammunition": gun.full, "lost": gun.lost}
                    for gun in recruit.wear.guns
                ],
                "criticals": list(recruit.wear.criticals),
            }


def from_tables(tables: Documents) -> dict[str, Any]:
    """The one document that `league_from` takes."""
    for name in _NEEDED:
        if name not in tables:
            raise PikeError(f"it has no table of {name}")
    if len(tables["lineage"]) != 1:
        raise PikeError("the table of lineage must have one document")
    teams = _by("id", tables["teams"], "teams")
    seasons = _by("number", tables["seasons"], "seasons")
    pilots = _grouped(tables, "pilots", "team", teams)
    fixtures = _grouped(tables, "fixtures", "season", seasons)
    adjustments = _grouped(tables, "adjustments", "season", seasons)
    rulebooks = _by("number", tables["rulebooks"], "rulebooks")
    if list(rulebooks) != list(range(len(rulebooks))):
        raise PikeError("its rulebooks are not numbered from 0")
    return tables["league"][0] | {
        "rulebooks": [rulebook.get("rules") for rulebook in rulebooks.values()],
        "seasons": [
            season | {"fixtures": fixtures[number], "adjustments": adjustments[number]}
            for number, season in seasons.items()
        ],
        "teams": {key: team | {"pilots": _by("id", pilots[key], "pilots")} for key, team in teams.items()},
        "results": tables["results"],
        "lineage": tables["lineage"][0],
    }


def _by(key: str, documents: list[dict[str, Any]], table: str) -> dict[Any, dict[str, Any]]:
    found = {document[key]: document for document in documents if isinstance(document.get(key), str | int)}
    if len(found) != len(documents):
        raise PikeError(f"one of its {table} is in it twice, or has no {key}")
    return found


def _grouped(tables: Documents, table: str, key: str, owners: dict[Any, Any]) -> dict[Any, list[dict[str, Any]]]:
    groups: dict[Any, list[dict[str, Any]]] = {owner: [] for owner in owners}
    for document in tables[table]:
        owner = document.get(key)
        if not isinstance(owner, str | int) or owner not in groups:
            raise PikeError(f"one of its {table} belongs to no {key}")
        groups[owner].append(document)
    return groups
