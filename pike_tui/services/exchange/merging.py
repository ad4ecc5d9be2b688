"""Merging other copies of a league, and results that were sent by themselves, into the league that is here."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, get_args

from msgspec.structs import replace

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.names import same_name
from pike_tui.common.text import clean_name, counted, listed, quoted
from pike_tui.league.merging.merge import Disagreement, Merge, Whose, merge, same_league
from pike_tui.league.model import League, Stage
from pike_tui.services.exchange.merged_journals import JournalPlan, under_own_ids
from pike_tui.services.exchange.transfer import ImportedLeague, contents, import_bundle
from pike_tui.services.league.leagues import Leagues
from pike_tui.storage.backups import set_aside
from pike_tui.storage.bundle_file import is_stored_league, read_bundle, read_stored_league
from pike_tui.storage.bundles import Bundle, gather
from pike_tui.storage.leagues import stored_id

DisputeKey = tuple[Path, str]
"""A file, and the key of one of its disagreements."""


@dataclass(frozen=True)
class OfferedFile:
    """A file to merge, read and checked."""

    path: Path
    bundle: Bundle
    stray_of: str = ""
    """The id of the league beside whose file this one was left."""


class Dispute(NamedTuple):
    path: Path
    disagreement: Disagreement

    @property
    def question(self) -> DisputeKey:
        return self.path, self.disagreement.key


@dataclass
class Preview:
    league: League
    journals: JournalPlan
    added: list[str] = field(default_factory=list)
    disputes: list[Dispute] = field(default_factory=list)

    @property
    def unanswered(self) -> list[Dispute]:
        return [dispute for dispute in self.disputes if not dispute.disagreement.chosen]


class Unsettled(PikeError):
    def __init__(self, disputes: Sequence[Dispute]) -> None:
        about = listed([dispute.disagreement.about for dispute in disputes])
        super().__init__(f"The copies disagree about {about}. Nothing was changed")
        self.disputes = disputes


def read_offers(leagues: Leagues, paths: Sequence[Path]) -> list[OfferedFile]:
    """A folder stands for the JSON files in it."""
    offers = []
    for path in dict.fromkeys(_files(paths)):
        if original := _original_of(leagues, path):
            offers.append(OfferedFile(path, _stray_bundle(leagues, path), original))
        elif is_stored_league(path):
            offers.append(OfferedFile(path, read_stored_league(path)))
        else:
            offers.append(OfferedFile(path, read_bundle(path)))
    return offers


def _original_of(leagues: Leagues, path: Path) -> str:
    with suppress(OSError, ValueError):
        if path.parent.samefile(leagues.store.folder):
            return leagues.store.stray_copies().get(path.stem, "")
    return ""


def is_stray(leagues: Leagues, path: Path) -> bool:
    return bool(_original_of(leagues, path))


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        try:
            inside = sorted(path.iterdir())
        except (OSError, ValueError):
            yield path
            continue
        files = [file for file in inside if file.suffix.lower() == ".json" and not file.name.startswith(".")]
        if not files:
            raise PikeError(f"There are no .json files in {path}")
        yield from files


def _stray_bundle(leagues: Leagues, path: Path) -> Bundle:
    league = leagues.read(path.stem)
    # A copy that was once used as a league of its own may have matches that are linked to it.
    return gather(league, leagues.matches)[0] if stored_id(path) == path.stem else Bundle(league, {}, frozenset())


def strays_of(leagues: Leagues, league_id: str) -> list[Path]:
    """The copies that were left beside a league's file."""
    return [leagues.store.path(stem) for stem, of in leagues.store.stray_copies().items() if of == league_id]


def keep_stray(leagues: Leagues, path: Path, name: str) -> ImportedLeague:
    """Make a copy that was left beside a league's file a league of its own, with its own copy of each match."""
    imported = import_bundle(leagues, gather(leagues.read(path.stem), leagues.matches)[0], leagues.free_name(name))
    set_aside(path, with_backups=True)
    return imported


def _playing_order(offer: OfferedFile) -> tuple[object, ...]:
    """Whole copies come first. A play-off tie exists only once the results that lead to it are in."""
    league = offer.bundle.league
    if not (result := league.result(offer.bundle.only)):
        return ()
    stage = next((f.stage for season in league.seasons for f in season.fixtures if f.id == result.fixture), "league")
    return result.season, get_args(Stage).index(stage), result.played


def _home_of(offer: OfferedFile, present: Sequence[League], name: str | None) -> League | None:
    """The league here that a file is a copy of."""
    theirs = offer.bundle.league
    namesake = next((league for league in present if same_name(league.name, name or theirs.name)), None)
    related = [league for league in present if league.id == offer.stray_of or same_league(league, theirs)]
    if namesake and not related:
        raise PikeError(f"{offer.path} is from another league: it has no team in common with {namesake.name} here")
    if name:
        return namesake
    for league in [*(league for league in related if league.id == (offer.stray_of or theirs.id)), namesake]:
        if league in related:
            return league
    if len(related) > 1:
        names = listed([league.name for league in related])
        raise PikeError(f"{offer.path} fits {names}. Open the one that is meant and merge there, or add --as NAME")
    return next(iter(related), None)


class Merging:
    """Files on their way into one league. `name` says which, where several here are copies of one another."""

    def __init__(self, leagues: Leagues, offers: Sequence[OfferedFile], name: str | None = None) -> None:
        self._leagues, self.offers = leagues, sorted(offers, key=_playing_order)
        first, present = self.offers[0], leagues.readable()
        home = _home_of(first, present, name)
        if not home and first.bundle.only:
            league = quoted(first.bundle.league.name)
            raise PikeError(f"{first.path} is one result from {league}, which is not here. Import that league first")
        self.is_new = not home
        """The league is not here yet, so the first file is imported, and the rest are merged into it."""
        self.league = home or replace(first.bundle.league, name=clean_name(name or first.bundle.league.name))
        self._name = name
        for offer in self.offers:
            theirs = offer.bundle.league
            if offer.stray_of != self.league.id and not same_league(self.league, theirs):
                whose = f"{quoted(theirs.name)}, and cannot be merged into {self.league.name}"
                raise PikeError(f"{offer.path} is from another league, {whose}")

    @property
    def strays(self) -> list[Path]:
        return [offer.path for offer in self.offers if offer.stray_of]

    def preview(
        self, choices: Mapping[DisputeKey, Whose], prefer: Whose | None = None, journals: JournalPlan | None = None
    ) -> Preview:
        """What merging would do. It changes nothing. `prefer` settles whatever `choices` does not.

        Comparing journals is the slow part, so a second look can show the `journals` of the first.
        """
        preview = Preview(self.league, journals or JournalPlan(self._leagues.matches))
        if self.is_new:
            preview.added.append(f"The league itself: {contents(self.offers[0].bundle)}")
        for given in self.offers[1:] if self.is_new else self.offers:
            offer = OfferedFile(given.path, under_own_ids(given.bundle, preview.league), given.stray_of)
            own = {key: whose for (path, key), whose in choices.items() if path == offer.path}
            merged = _merged(preview.league, offer, own, prefer)
            preview.league = merged.league
            preview.added += merged.added
            preview.disputes += [Dispute(offer.path, disagreement) for disagreement in merged.disagreements]
            if not journals:
                preview.journals.take(offer.bundle, merged, stray=bool(offer.stray_of))
        preview.added += preview.journals.lines
        return preview

    def apply(self, choices: Mapping[DisputeKey, Whose], prefer: Whose | None = None) -> tuple[Preview, str]:
        """Merge all of the files, or none. Returns what was done, and a sentence that says so."""
        if self.is_new:
            return self._import(choices, prefer)
        store = self._leagues.store
        with store.locked(self.league.id):
            self.league = store.read(self.league.id)
            preview = self._settled(choices, prefer)
            self._keep_name_free(preview.league)
            with preview.journals.written(preview.league):
                if preview.league != self.league:
                    store.save(preview.league)
        name = preview.league.name
        said = f"Merged {counted(len(self.offers), 'file')} into {name}."
        if not preview.added and not preview.disputes:
            said = f"{name} already has all of it. Nothing was added."
        for path in self.strays:
            said += f" The copy is set aside as {set_aside(path, with_backups=True)}."
        return preview, said

    def _settled(self, choices: Mapping[DisputeKey, Whose], prefer: Whose | None) -> Preview:
        preview = self.preview(choices, prefer)
        if preview.unanswered:
            raise Unsettled(preview.unanswered)
        return preview

    def _keep_name_free(self, merged: League) -> None:
        """The other copy may have been given a name that some other league has here."""
        if merged.name != self.league.name:
            try:
                self._leagues.free_name(merged.name, merged.id)
            except PikeError:
                merged.name = self.league.name

    def _import(self, choices: Mapping[DisputeKey, Whose], prefer: Whose | None) -> tuple[Preview, str]:
        preview = self._settled(choices, prefer)
        imported = import_bundle(self._leagues, self.offers[0].bundle, self._name)
        preview.league, said = imported.league, imported.said
        if rest := self.offers[1:]:
            merged, more = Merging(self._leagues, rest, imported.league.name).apply(choices, prefer)
            preview.league, said = merged.league, f"{said} {more}"
        return preview, said


def _merged(mine: League, offer: OfferedFile, choices: dict[str, Whose], prefer: Whose | None) -> Merge:
    theirs = replace(offer.bundle.league, id=mine.id) if offer.stray_of else offer.bundle.league
    with errors_at(f"Cannot merge {offer.path}"):
        return merge(mine, theirs, choices, prefer, offer.bundle.only)
