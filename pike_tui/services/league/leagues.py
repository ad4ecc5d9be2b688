"""A user's leagues: finding, making, changing and deleting them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from random import Random

from pike_tui.common.errors import PikeError
from pike_tui.common.names import find_named, name_key
from pike_tui.common.text import unknown
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.league.finishing import keep_finals
from pike_tui.league.merging.records import KnownResults, as_records
from pike_tui.league.merging.versions import note_edits
from pike_tui.league.model import League, Season
from pike_tui.league.pilots.teams import unused_name
from pike_tui.league.seasons import tidy
from pike_tui.services.league.rival_teams import settle_rivals
from pike_tui.services.suggestions import Suggestions
from pike_tui.storage.files import new_id
from pike_tui.storage.leagues import LeagueStore
from pike_tui.storage.matches import MatchStore

NAMES_LOCK = "names"
"""The lock that keeps two leagues from taking one name."""


@dataclass(frozen=True)
class Listed:
    """A line in a list of leagues. One that cannot be read has a `fault`."""

    id: str
    league: League | None = None
    fault: str = ""


def new_league(name: str, rules: BaseRules, *, personal: bool = False) -> League:
    """With no teams, and not yet saved."""
    seasons = [Season(number=1, rules=0)]
    return League(id=new_id(), name=name, game=rules.game, rulebooks=[rules], seasons=seasons, personal=personal)


class Leagues:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.store = LeagueStore(folder / "leagues")
        self.matches = MatchStore(folder)
        self.random = Random()
        self.namer = Suggestions().pilot_name

    def listed(self, *, deleted: bool = False) -> list[Listed]:
        store, found = self.store.deleted if deleted else self.store, []
        copies = {} if deleted else store.stray_copies()
        for league_id in (stem for stem in store.ids() if stem not in copies):
            try:
                found.append(Listed(league_id, store.read(league_id)))
            except PikeError as error:
                found.append(Listed(league_id, fault=str(error)))
        return found

    def readable(self) -> list[League]:
        return [entry.league for entry in self.listed() if entry.league]

    def find(self, name: str) -> League:
        listed = self.listed()
        leagues = [entry.league for entry in listed if entry.league]
        with_id = next((league for league in leagues if league.id == name), None)
        if found := with_id or find_named(name, leagues, lambda league: league.name):
            return found
        faults = [entry.fault for entry in listed if entry.fault]
        what = "readable league" if faults else "league"
        raise PikeError(" ".join([unknown(what, name, [league.name for league in leagues]), *faults[:1]]))

    def read(self, league_id: str) -> League:
        return self.store.read(league_id)

    @contextmanager
    def change(self, league_id: str) -> Iterator[League]:
        """How all but a merge changes a league: all of the block is saved, or if it raises, none."""
        with self.store.locked(league_id):
            league = self.store.read(league_id)
            known: KnownResults = {}
            before = as_records(league, known)
            # A format 1 league has no finals, and must get them before anything changes.
            keep_finals(league)
            yield league
            tidy(league)
            settle_rivals(league)
            note_edits(league, before, known)
            self.store.save(league)

    def free_name(self, name: str, own: str = "") -> str:
        return unused_name(name, "league", [league.name for league in self.readable() if league.id != own])

    def numbered_name(self, title: str) -> str:
        """The title, with a number after it if a league has it already."""
        taken = {name_key(league.name) for league in self.readable()}
        titles = chain([title], (f"{title} {number}" for number in count(2)))
        return next(title for title in titles if name_key(title) not in taken)

    def create(self, name: str, rules: BaseRules) -> League:
        return self.add(new_league(name, rules))

    def add(self, league: League) -> League:
        with self.store.locked(NAMES_LOCK):
            league.name = self.free_name(league.name)
            self.store.save(league)
        return league

    def rename(self, league_id: str, name: str) -> None:
        with self.store.locked(NAMES_LOCK), self.change(league_id) as league:
            league.name = self.free_name(name, league_id)

    def delete(self, league_id: str) -> None:
        """It is only moved aside, and `restore` brings it back."""
        with self.store.locked(league_id):
            self.store.move(league_id, self.store.deleted)

    def restore(self, league_id: str) -> None:
        with self.store.locked(NAMES_LOCK):
            self.free_name(self.store.deleted.read(league_id).name)
            self.store.deleted.move(league_id, self.store)
