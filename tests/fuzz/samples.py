"""Sound saved files to spoil, and what every target shares."""

import json
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.games.arena.cards.library import CARDS
from pike_tui.games.catalogue import load_rules
from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam
from pike_tui.league.competition.play_offs import start_play_offs
from pike_tui.league.competition.schedule import draw
from pike_tui.league.pilots.teams import guest_team
from pike_tui.league.results import blank_result, record
from pike_tui.league.seasons import next_season, retire
from pike_tui.services.cards import Library
from pike_tui.services.exchange import transfer
from pike_tui.services.play import commands
from pike_tui.services.user_data import UserData
from pike_tui.storage.matches import MatchInfo
from tests.fuzz import uses
from tests.fuzz.spoil import spoil_bytes, spoil_tree
from tests.leagues import STYLES
from tests.sessions import play_line, send

EXAMPLES = Path(__file__).parents[1] / "examples"
GAMES = ("pike", "arena")
rules_of = cache(load_rules)


@contextmanager
def must_work():
    """Once pike has accepted or written a file, even a plain refusal is a fault."""
    try:
        yield
    except PikeError as error:
        raise AssertionError(f"Accepted, and then: {error}") from error


def seeded_ids(seed):
    random = Random(seed)
    return patch("secrets.token_hex", lambda size: f"{random.randrange(10)}{random.randbytes(size).hex()[1:]}")


@cache
def saved(game):
    """The files of a small league with a match under way, by their paths in the data folder, and its export."""
    random = Random(1)
    with TemporaryDirectory() as scratch, seeded_ids(game):
        user_data, league = UserData(Path(scratch)), uses.new_league(rules_of(game), random)
        draw(league, 1)
        teams = list(league.teams)
        for pair in (teams[:2], teams[1:]):
            uses.play_out(league, pair, random)
        rookie = replace(league.pilot(league.teams[teams[0]].founders[0]).recruit, name="Rookie")
        retire(league, league.teams[teams[0]].founders[0], rookie, random, uses.namer)
        record(league, blank_result(league, teams[0], teams[2], random, uses.namer))
        start_play_offs(league, 2)
        record(league, blank_result(league, *league.season.seeds, random, uses.namer))
        next_season(league, random, uses.namer)
        record(league, blank_result(league, teams[1], guest_team(league, "Visitors").id, random, uses.namer))
        draw(league, 1)
        user_data.leagues.add(league)
        match, link = uses.league_match(league, teams[::2], random)
        session = user_data.adopt(match, MatchInfo(id="going-on", league=link))
        send(session, commands.Undo())
        play_line(session, "set A1 hits=9 prone=yes")
        play_line(session, "set B1 name=Bo")
        send(session, commands.Undo())
        with suppress(PikeError):
            play_line(session, "check A1 bravery" if game == "pike" else "attack A1 B1 melee pow=9 force")
        session.close()
        Library(user_data.folder, CARDS).import_file(EXAMPLES / "invented.whac")
        user_data.preferences.update(
            lambda kept: kept.keep_team("pike", FieldedTeam("Ants", tuple(FieldedPilot("Al", s) for s in STYLES), "#"))
        )
        transfer.export_league(user_data.leagues, league.id, user_data.folder / "export")
        paths = [*user_data.folder.glob("*.json"), *user_data.folder.glob("*/*.json"), user_data.folder / "export"]
        return {path.relative_to(scratch).as_posix(): path.read_bytes() for path in paths}


def folder_with(folder, game, name="", data=b""):
    for path, content in (saved(game) | ({name: data} if name else {})).items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_bytes(content)
    (folder / "matches/going-on.open").touch()
    return UserData(folder)


def edited(folder, name, random):
    """A data folder in which one file has been edited by hand."""
    game = random.choice(GAMES)
    tree = spoil_tree(json.loads(saved(game)[name]), random)
    return folder_with(folder, game, name, spoil_bytes(json.dumps(tree).encode(), random))


def written(path, text, random):
    path.write_bytes(spoil_bytes(text.encode(), random))
    return path


def as_toml(value):
    """TOML has no null."""
    if isinstance(value, dict):
        return {key: as_toml(inner) for key, inner in value.items() if inner is not None}
    return [as_toml(inner) for inner in value if inner is not None] if isinstance(value, list) else value
