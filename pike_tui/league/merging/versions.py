"""Which of two values is the later, without a clock.

Each change to a value adds a stamp to its list of versions. A copy whose list holds the other's latest stamp has seen
the other's value and changed it. A stamp is a hash, so the same change made on two machines gets the same one.
"""

from collections import Counter

from pike_tui.league.merging.records import KnownResults, Record, Records, as_records, digest, table_of
from pike_tui.league.model import League, Lineage

Versions = list[str]
EXISTS = "exists"
"""The field whose versions say when a record was removed, or made again."""


def versions_of(lineage: Lineage, key: str, value: object) -> Versions:
    """A value that was never changed has just one, which is not stored."""
    return lineage.edits.get(key) or [digest(value)]


def has_replaced(later: Versions, earlier: Versions) -> bool:
    return earlier[-1] in later and later[-1] not in earlier


def joined(first: Versions, second: Versions, latest: str) -> Versions:
    return [*sorted({*first, *second} - {latest}), latest]


def joined_edits(first: Lineage, second: Lineage) -> dict[str, Versions]:
    """Every version that either copy knows of. Where neither has replaced the other, the latest is either."""
    edits = first.edits | second.edits
    for key in first.edits.keys() & second.edits.keys():
        one, other = sorted((first.edits[key], second.edits[key]), key=lambda versions: versions[-1])
        edits[key] = joined(one, other, one[-1] if has_replaced(one, other) else other[-1])
    return edits


def note_edit(lineage: Lineage, key: str, old: object, new: object) -> None:
    versions = versions_of(lineage, key, old)
    lineage.edits[key] = [*versions, digest(sorted(versions), new)]


def give_places(lineage: Lineage, records: Records) -> None:
    """Put each record that has no place yet after all the others of its table."""
    last = Counter[str]()
    for key, place in lineage.order.items():
        last[table_of(key)] = max(last[table_of(key)], place)
    for key in records:
        if key not in lineage.order:
            last[table_of(key)] += 1
            lineage.order[key] = last[table_of(key)]


def note_edits(league: League, before: Records, known: KnownResults | None = None) -> None:
    """Stamp whatever has changed since the league was `before`."""
    lineage, after = league.lineage, as_records(league, known)
    give_places(lineage, before | after)
    for key in before | after:
        old, new = _with_existence(before.get(key)), _with_existence(after.get(key))
        if old == new or (not old and f"{key}/{EXISTS}" not in lineage.edits):
            continue
        # A pilot is kept for as long as any result names them, which each merge sees for itself.
        if new or table_of(key) != "pilots":
            for field in old | new:
                if old.get(field) != new.get(field):
                    note_edit(lineage, f"{key}/{field}", old.get(field), new.get(field))


def _with_existence(record: Record | None) -> Record:
    return {} if record is None else record | {EXISTS: True}
