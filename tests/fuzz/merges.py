"""Targets for merging: a result that was sent by itself, and another copy of the whole league."""

import json
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from pike_tui.common.errors import PikeError
from pike_tui.league.pilots.after_match import settle
from pike_tui.league.results import blank_result, record
from pike_tui.league.seasons import add_team
from pike_tui.services.doctor import check_up
from pike_tui.services.exchange.merging import Merging, read_offers
from pike_tui.services.exchange.sending import send_result
from pike_tui.services.exchange.transfer import export_league
from pike_tui.services.play.commands import Cancel
from tests.fuzz import uses
from tests.fuzz.samples import GAMES, folder_with, must_work, seeded_ids, written
from tests.fuzz.spoil import spoil_tree
from tests.sessions import play_line, send


@cache
def _from_another_laptop(game):
    """It has finished the match that is under way here, and has a new team and a typed result."""
    with TemporaryDirectory() as scratch, seeded_ids(f"another {game}"):
        random, other = Random(2), folder_with(Path(scratch), game)
        with closing(other.open_match("going-on")) as session:
            send(session, Cancel())
            play_line(session, "set match winner=B")
        with other.leagues.change("club") as league:
            settle(league, league.teams, random, uses.namer)
        send_result(other.leagues, "club", "going-on", other.folder / "result")
        with other.leagues.change("club") as league:
            first, second = list(league.teams)[:2]
            record(league, blank_result(league, first, second, random, uses.namer))
            league.teams[first].name = "Renamed"
            add_team(league, "Dogs", uses.recruits(league.rules, random))
        export_league(other.leagues, "club", other.folder / "copy")
        return {name: (other.folder / name).read_bytes() for name in ("result", "copy", "leagues/club.json")}


def _files(user_data):
    return {path: path.read_bytes() for kind in ("json", "open") for path in user_data.folder.glob(f"*/*.{kind}")}


def _merge(name, random, folder):
    """A refusal changes nothing. A merge drops no result, leaves sound files, and adds nothing a second time."""
    game = random.choice(GAMES)
    (folder / "data").mkdir()
    user_data, tree = folder_with(folder / "data", game), json.loads(_from_another_laptop(game)[name])
    tree.pop("key-order", None)
    path = written(folder / "offer.json", json.dumps(spoil_tree(tree, random)), random)
    leagues, files, prefer = user_data.leagues, _files(user_data), random.choice([None, "mine", "theirs"])
    results = {result.id for result in leagues.read("club").results}
    try:
        Merging(leagues, read_offers(leagues, [path])).apply({}, prefer)
    except PikeError:
        assert _files(user_data) == files
        raise
    with must_work():
        league, files = leagues.read("club"), _files(user_data)
        assert results <= {*(result.id for result in league.results), *league.lineage.aliases}
        assert not [finding.fault for finding in check_up(user_data) if finding.fault]
        Merging(leagues, read_offers(leagues, [path])).apply({}, prefer or "mine")
        assert _files(user_data) == files
        export_league(leagues, "club", folder / "again")
        uses.use_league(user_data, league, random)


def result_file(random, folder):
    _merge("result", random, folder)


def other_copy(random, folder):
    _merge(random.choice(["copy", "leagues/club.json"]), random, folder)
