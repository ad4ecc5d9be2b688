"""Two values that were set apart, and that players would not call a disagreement."""

from typing import Any

from pike_tui.league.merging.records import AFTER, Record, digest

_EITHER_WILL_DO = {
    "fixtures": ("id",),
    "seasons": ("final", "seeds"),
    "results": ("rules", "sides", "fixture", "follows"),
}
"""By table. No player chose these, or they are worked out again after the merge."""


class Differ(Exception):
    """Only a player can say which is right."""


def reconcile(table: str, field: str, first: Any, second: Any) -> Any:
    """The one value that both come to, whichever is given first. Raises `Differ`."""
    if field in _EITHER_WILL_DO.get(table, ()):
        return max(filter(None, (first, second)), key=digest)
    if field in ("accepted", "former_names"):
        return sorted({*(first or ()), *(second or ())})
    if field == "match":
        return _fuller_account(first, second)
    if field.startswith(AFTER):
        return _decisions(first or {}, second or {})
    if field == "round_dates":
        return _filled(first or {}, second or {})
    raise Differ


def accounts_agree(first: Record, second: Record) -> bool:
    try:
        _fuller_account(first, second)
    except Differ:
        return False
    return True


def _filled(first: Any, second: Any) -> Any:
    """Each with its gaps filled from the other."""
    if first == second:
        return first
    if isinstance(first, dict) and isinstance(second, dict):
        return first | second | {key: _filled(first[key], second[key]) for key in first if key in second}
    if isinstance(first, list) and isinstance(second, list) and len(first) == len(second):
        return list(map(_filled, first, second))
    raise Differ


def _outcome(match: Record) -> object:
    forfeits = {team: part.get("forfeited") for team, part in match["parts"].items()}
    return match.get("kind"), match.get("winner"), match.get("friendly"), forfeits


def _seats(match: Record) -> list[Record]:
    return [seat for part in match["parts"].values() for seat in part.get("line_up", ())]


def _has_detail(match: Record) -> bool:
    noted = any(seat.get("figures") or "fate" in seat or "wear" in seat for seat in _seats(match))
    return noted or "tracked" in match or any({"honours", "conceded"} & set(part) for part in match["parts"].values())


def _fuller_account(first: Record, second: Record) -> Record:
    if _outcome(first) != _outcome(second):
        raise Differ
    if not (_has_detail(first) and _has_detail(second)):
        # With no detail, the line-up is the app's guess. The copy that knows of more injuries fields more stand-ins.
        return max(
            first, second, key=lambda m: (_has_detail(m), sum("pilot" not in s for s in _seats(m)), len(m), digest(m))
        )
    both: Record = _filled(first, second)
    # A journal leaves nothing out, so a figure that it lacks contradicts it.
    if any("tracked" in match and match != both for match in (first, second)):
        raise Differ
    return both


def _decided(after: Record) -> Record:
    return {field: value for field, value in after.items() if field not in ("settled", "defaulted")}


def _decisions(first: Record, second: Record) -> Record:
    """A player's own choices replace the app's defaults."""
    if not (_decided(first) and _decided(second)) or ("defaulted" in first and "defaulted" in second):
        return max(first, second, key=lambda after: (bool(_decided(after)), len(after), digest(after)))
    own, default = sorted((first, second), key=lambda after: "defaulted" in after)
    if "defaulted" in default:
        if "settled" in own:
            return own
        by_pilot = {field: default.get(field, {}) | own[field] for field in own if field != "repairs"}
        return default | own | by_pilot
    # Two plans for the pit crew, put together, would cost more than it has.
    if "repairs" in first and "repairs" in second and first["repairs"] != second["repairs"]:
        raise Differ
    both: Record = _filled(first, second)
    return both
