"""A copy of a league whose results have other ids, as an import needs when a journal's id is taken."""

from msgspec.structs import replace

from pike_tui.league.honours import fingerprint
from pike_tui.league.merging.records import table_of
from pike_tui.league.model import League, Lineage


def with_result_ids(league: League, ids: dict[str, str]) -> League:
    """`ids` maps each old id to its new one. Whatever refers to a result follows it."""

    def new(old: str) -> str:
        return ids.get(old, old)

    def moved(key: str) -> str:
        return "/".join(map(new, key.split("/"))) if table_of(key) == "results" else key

    lineage = Lineage(
        {moved(key): versions for key, versions in league.lineage.edits.items()},
        {moved(key): place for key, place in league.lineage.order.items()},
        {old: new(kept) for old, kept in league.lineage.aliases.items()},
    )
    results = [replace(result, id=new(result.id), follows=list(map(new, result.follows))) for result in league.results]
    copy = replace(league, results=results, lineage=lineage, seasons=[replace(season) for season in league.seasons])
    for season in copy.seasons:
        # Otherwise the new ids would look like a correction, and a finished season would be worked out again.
        if season.final and season.final.results == fingerprint(league, season):
            season.final = replace(season.final, results=fingerprint(copy, season))
    return copy
