"""A league as a flat set of records, each with a key that is the same on every machine.

A record is a dict of plain values, and a value at its default is left out. The keys are:

    league                  rules/FINGERPRINT      teams/ID        pilots/ID       results/ID
    seasons/N               entries/N/TEAM         adjustments/ID  fixtures/N/STAGE/TEAM+TEAM/MEETING

A fixture goes by its teams and not by its id, so that two machines which each make the draw make the same fixtures.
A bye has its round in place of the number of the meeting.
`Lineage` stores these keys, and a value's key is its record's and then its field's: `teams/ID/name`.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec

from pike_tui.league.model import Fixture, League, Lineage, Result, Season

Record = dict[str, Any]
Records = dict[str, Record]
KnownResults = dict[bytes, Record]
"""The records of results that have been taken apart already, by the JSON that each was made from."""

_OF_THE_MATCH = ("kind", "winner", "how", "tracked", "bot_play", "friendly", "scenario")
_OF_THE_SIDE = ("line_up", "forfeited", "conceded", "honours")
AFTER = "after/"
"""With a team's id, the field of a result that holds what the team decided afterwards."""


def digest(*values: object) -> str:
    return hashlib.sha256(msgspec.json.encode(values, order="sorted")).hexdigest()[:12]


def plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def table_of(key: str) -> str:
    return key.partition("/")[0]


def id_of(key: str) -> str:
    return key.rpartition("/")[2]


def in_table(records: Records, table: str) -> Records:
    return {key: record for key, record in records.items() if table_of(key) == table}


def rules_key(rules: object) -> str:
    return f"rules/{digest(rules)}"


def meeting_key(season: int, stage: str, teams: "tuple[str, ...] | list[str]") -> str:
    """A fixture's key, less the number of the meeting."""
    return f"fixtures/{season}/{stage}/{'+'.join(sorted(teams))}"


def _fixtures(season: Season) -> Iterator[tuple[str, Fixture]]:
    seen = Counter[str]()
    for fixture in season.fixtures:
        seen[key := meeting_key(season.number, fixture.stage, fixture.teams)] += 1
        yield f"{key}/{seen[key] if fixture.away else fixture.round}", fixture


def _take(record: Record, *fields: str) -> Record:
    """Move these fields out of a record."""
    return {field: record.pop(field) for field in fields if field in record}


def _without(value: object, *fields: str) -> Record:
    record: Record = plain(value)
    _take(record, *fields)
    return record


def as_records(league: League, known: KnownResults | None = None) -> Records:
    """Calls that are given the same `known` share the record of each result that has not changed between them."""
    known = {} if known is None else known
    rules = list(map(rules_key, league.rulebooks))
    about = {
        "name": league.name,
        "archived": league.archived,
        "personal": league.personal,
        "accepted": list(league.accepted),
    }
    records: Records = {"league": {field: value for field, value in about.items() if value}}
    records |= {key: {} for key in rules}
    for team in league.teams.values():
        records[f"teams/{team.id}"] = _without(team, "id", "pilots")
        for pilot in team.pilots.values():
            records[f"pilots/{pilot.id}"] = _without(pilot, "id") | {"team": team.id}
    fixture_keys = {}
    for season in league.seasons:
        own = _without(season, "number", "teams", "withdrawn", "fixtures", "adjustments")
        records[f"seasons/{season.number}"] = own | {"rules": rules[season.rules]}
        for team_id in season.teams:
            records[f"entries/{season.number}/{team_id}"] = {"withdrawn": True} if team_id in season.withdrawn else {}
        for adjustment in season.adjustments:
            records[f"adjustments/{adjustment.id}"] = _without(adjustment, "id") | {"season": season.number}
        for key, fixture in _fixtures(season):
            records[key] = _without(fixture, "home", "away", "stage") | {"sides": list(fixture.teams)}
            fixture_keys[fixture.id] = key
    for result in league.results:
        made_of = result, rules[result.rules], fixture_keys.get(result.fixture)
        if (encoded := msgspec.json.encode(made_of)) not in known:
            known[encoded] = _result_record(*made_of)
        records[f"results/{result.id}"] = known[encoded]
    return records


def _result_record(result: Result, rules: str, fixture: str | None) -> Record:
    """What happened at the table is one value, `match`, so that a merge never mixes two accounts of it."""
    record: Record = _without(result, "id", "fixture") | {"rules": rules, "sides": list(result.teams)}
    record["match"] = _take(record, *_OF_THE_MATCH) | {"parts": {}}
    for part in record.pop("parts"):
        team = part.pop("team")
        record["match"]["parts"][team] = _take(part, *_OF_THE_SIDE)
        if part:
            record[AFTER + team] = part
    if fixture:
        record["fixture"] = fixture
    return record


def as_league(records: Records, like: League, rules: dict[str, Any], lineage: Lineage) -> League:
    """The league that these records make, with the id of `like`. `rules` has every rulebook that they name."""
    records = {key: records[key] for key in sorted(records, key=lambda key: (lineage.order[key], key))}
    numbers = sorted(int(id_of(key)) for key in in_table(records, "seasons"))
    # A league's last rulebook is the one in force.
    in_force = records[f"seasons/{numbers[-1]}"]["rules"]
    rule_keys = sorted(in_table(records, "rules"), key=lambda key: key == in_force)
    teams: Records = {
        id_of(key): team | {"id": id_of(key), "pilots": {}} for key, team in in_table(records, "teams").items()
    }
    for key, pilot in in_table(records, "pilots").items():
        teams[pilot["team"]]["pilots"][id_of(key)] = pilot | {"id": id_of(key)}
    fields = records["league"] | {
        "id": like.id,
        "game": like.game,
        "rulebooks": [rules[key] for key in rule_keys],
        "teams": teams,
        "seasons": [_season(records, number, rule_keys) for number in numbers],
        "results": [_result(records, key, rule_keys) for key in in_table(records, "results")],
    }
    league = msgspec.convert(fields, League, str_keys=True)
    league.lineage = lineage
    return league


def _season(records: Records, number: int, rule_keys: list[str]) -> Record:
    season = records[f"seasons/{number}"]
    entries = {id_of(key): entry for key, entry in records.items() if key.startswith(f"entries/{number}/")}
    fixtures = [
        fixture
        | {"stage": key.split("/")[2], "away": None}
        | dict(zip(("home", "away"), fixture["sides"], strict=False))
        for key, fixture in records.items()
        if key.startswith(f"fixtures/{number}/")
    ]
    adjustments = in_table(records, "adjustments").items()
    return season | {
        "number": number,
        "rules": rule_keys.index(season["rules"]),
        "teams": list(entries),
        "withdrawn": [team for team, entry in entries.items() if entry],
        "fixtures": sorted(fixtures, key=lambda fixture: (fixture["round"], not fixture["away"])),
        "adjustments": [each | {"id": id_of(key)} for key, each in adjustments if each["season"] == number],
    }


def _result(records: Records, key: str, rule_keys: list[str]) -> Record:
    record = records[key]
    match: Record = record["match"]
    return {
        **record,
        **match,
        "id": id_of(key),
        "rules": rule_keys.index(record["rules"]),
        "fixture": records.get(record.get("fixture", ""), {}).get("id", ""),
        "parts": [{"team": team, **match["parts"][team], **record.get(AFTER + team, {})} for team in record["sides"]],
    }
