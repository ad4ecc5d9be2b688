"""Records and their values in players' words, for a merge's preview."""

from typing import Any

from pike_tui.common.text import counted, listed
from pike_tui.league.merging.records import AFTER, Record, Records, id_of, in_table, table_of

_FIELDS = {
    "match": "result",
    "played": "date",
    "due": "date",
    "chosen_mvp": "most valuable",
    "shelf": "standing",
    "founders": "first line-up",
    "sides": "home and away",
    "kind": "style",
}
_NOT_WORTH_A_LINE = ("id", "final", "former_names", "accepted", "fixture", "seeds", "follows")


class Wording:
    def __init__(self, records: Records) -> None:
        """`records` has those of both copies, to look names up in."""
        self._records = records

    def _name(self, id_: str) -> str:
        found = self._records.get(f"teams/{id_}") or self._records.get(f"pilots/{id_}") or {"name": id_}
        return str(found["name"])

    def subject(self, key: str) -> str:
        record, table = self._records[key], table_of(key)
        if table in ("results", "fixtures"):
            fixture = self._records.get(record.get("fixture", key), {})
            when = f"round {fixture['round']}" if "round" in fixture else record["played"]
            return f"{' v '.join(map(self._name, (record | fixture)['sides']))}, {when}"
        if table == "entries":
            return f"{self._name(id_of(key))} in season {key.split('/')[1]}"
        if table == "adjustments":
            return f"{record['points']:+} points for {self._name(record['team'])}"
        if table == "seasons":
            return f"Season {id_of(key)}"
        return "The league" if table == "league" else self._name(id_of(key))

    def field(self, field: str) -> str:
        if field.startswith(AFTER):
            return f"after-match choices of {self._name(id_of(field))}"
        return _FIELDS.get(field, field.replace("_", " "))

    def value(self, field: str, record: Record) -> str:
        if field == "match":
            return self.result(record)
        if field.startswith(AFTER):
            return self._decisions(record.get(field, {}))
        if field == "rules":
            return f"house rules {id_of(record[field])[:4]}"
        return self._plain(record.get(field))

    def _plain(self, value: Any) -> str:
        if isinstance(value, dict):
            return ", ".join(f"{key} {self._plain(inner)}" for key, inner in value.items())
        if isinstance(value, list):
            return ", ".join(map(self._plain, value))
        if value is True:
            return "yes"
        return self._name(str(value)) if value else "none"

    def result(self, record: Record) -> str:
        match = record["match"]
        parts = [match["parts"][team] for team in record["sides"]]
        if match.get("kind") == "forfeit":
            teams = [team for team, part in match["parts"].items() if "forfeited" in part]
            said = [f"{listed(map(self._name, teams))} forfeited"]
        else:
            said = [f"{self._name(match['winner'])} won" if "winner" in match else "drawn"]
        for figure, title in (("knock_outs", "knock-outs"), ("dealt", "damage")):
            totals = [sum(s.get("figures", {}).get(figure, 0) for s in part.get("line_up", ())) for part in parts]
            if any(totals):
                said.append(f"{title} {'-'.join(map(str, totals))}")
        said += [word for word in ("friendly", "void") if word in match or word in record]
        if "bot_play" in match:
            said.append("bot play")
        return ", ".join([*said, f"{'tracked' if 'tracked' in match else 'typed'} {record['played']}"])

    def _decisions(self, after: Record) -> str:
        said = [f"{self._name(pilot)} rolled {hurt['roll']}" for pilot, hurt in after.get("injuries", {}).items()]
        said += [f"{self._name(pilot)} took {listed(names)}" for pilot, names in after.get("advances", {}).items()]
        said += [f"signed {self._name(pilot)}" for pilot in after.get("rookies", {}).values()]
        for seat, work in after.get("repairs", {}).items():
            said.append(f"seat {int(seat) + 1} had {_repairs(work)}")
        return "; ".join(said) or "none"

    def changes(self, before: Records, after: Records) -> list[str]:
        """A line for each thing that is new or different."""
        lines = []
        for key, record in after.items():
            if key not in before:
                lines += self._new(key, record)
            elif table_of(key) != "fixtures":
                lines += self._changed(key, before[key], record)
        fixtures = in_table(before, "fixtures") | in_table(after, "fixtures")
        if changed := [key for key in fixtures if _but_id(before.get(key)) != _but_id(after.get(key))]:
            lines.append(f"{counted(len(changed), 'fixture')} drawn or changed")
        gone = in_table(before, "adjustments").keys() - after.keys()
        return lines + [f"{self.subject(key)}: taken back" for key in sorted(gone)]

    def _new(self, key: str, record: Record) -> list[str]:
        match table_of(key):
            case "results" if len(record["sides"]) == 2:
                return [f"{self.subject(key)}: {self.result(record)}"]
            case "results":
                return [f"{self.subject(key)}: {record['match']['kind']}"]
            case "teams":
                return [f"New {'team' if 'founders' in record else 'guest'}: {record['name']}"]
            case "adjustments":
                return [f"{self.subject(key)}: {record['reason']}"]
            case "seasons":
                return [f"{self.subject(key)} begins"]
        return []

    def _change(self, field: str, old: Record, new: Record) -> str:
        if field == "void":
            return f"made void ({self.result(old)})" if "void" in new else f"restored ({self.result(new)})"
        if field.startswith(AFTER):
            return f"{self.field(field)}: {self.value(field, new)}"
        return f"{self.field(field)} now {self.value(field, new)}"

    def _changed(self, key: str, old: Record, new: Record) -> list[str]:
        return [
            f"{self.subject(key)}: {self._change(field, old, new)}"
            for field in old | new
            if old.get(field) != new.get(field) and field not in _NOT_WORTH_A_LINE
        ]


def _repairs(work: Record) -> str:
    done = [f"{counted(work['hits'], 'Hit')} repaired"] if "hits" in work else []
    for field, what, how in (
        ("refills", "gun", "refilled"),
        ("guns", "gun", "mended"),
        ("criticals", "critical", "mended"),
    ):
        if field in work:
            done.append(f"{counted(len(work[field]), what)} {how}")
    return listed(done or ["no repairs"])


def _but_id(record: Record | None) -> Record | None:
    return record | {"id": ""} if record else None
