"""Targets for the board: scripts, layouts, scenarios with maps, and a saved match against a bot."""

import json
import re
import tomllib
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec
import tomli_w

from pike_tui.common.errors import PikeError
from pike_tui.engine.actions import Action
from pike_tui.engine.match import Match
from pike_tui.games.bots import play_action
from pike_tui.games.catalogue import game_called, load_rules
from pike_tui.games.pike.board.generate import lay_out
from pike_tui.games.pike.board.notation import write_layout
from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam, Setup, starting_state
from pike_tui.reports.render.text import as_text
from pike_tui.services.play.bot_client import BotClient
from pike_tui.services.play.scripts import play_file, play_script
from pike_tui.services.printing import printouts
from pike_tui.services.user_data import UserData
from pike_tui.storage.matches import MatchInfo
from pike_tui.ui.games.pike.kit.printouts import match_kits
from pike_tui.ui.games.pike.maps.ordered import MapOrder, ordered_map
from pike_tui.ui.games.pike.reports.map import arena_map
from pike_tui.web.phone_view import phone_view
from tests.fuzz import uses
from tests.fuzz.samples import EXAMPLES, as_toml, must_work, rules_of, written
from tests.fuzz.spoil import spoil_measures, spoil_tree
from tests.home_made import PAGE
from tests.web.phones import SKIRMISH

CONVOY = SKIRMISH.replace("skirmish", "convoy route=20") + (
    "board 60x40\npiece roof 10,5 15x10\npiece ramp 25,5\npiece wall 30,20 10x5\npiece rubble 45,10\n"
    "piece route 0,35\npiece route 5,35\npiece route 10,35\npiece route 15,35\npiece route 20,35\n"
    "piece station 55,0\npiece station 0,0\npiece start 0,25 20x10 side=A\n"
    "place A1 5,25 face=w\nplace B1 55,5\ndeploy\nturn : 7 3\nmove A1 5,20\n"
)


def _let_bots_play(match, random, actions=25):
    """With no client between, so that a bot's own faults are seen."""
    game, rules = match.game, match.rules
    bots = {side: game.bots()[random.choice(["rookie"] * 3 + ["veteran"])](side) for side in match.state.sides}
    for _ in range(actions):
        if match.state.result:
            return
        side = game.whose_go(rules, match.state)
        action = game.due(rules, match.state) or (bots[side].next_action(match)[0] if side else Action("turn"))
        play_action(match, action, bots, random)


def _look_at_board(session):
    if board := session.board():
        for unit in board.view.units:
            board.prospect(unit.id, board.view.units[0].at)
    for seat in ("A", "watch"):
        msgspec.json.encode(phone_view(session, seat))


def _use_board(match, random, folder, ruleset="pike"):
    # A board may have no room for its units, and is then refused as they are placed.
    if match.state.on_board and not match.state.turn:
        uses.finish(match, Action("turn"), random)
    with must_work():
        if match.state.on_board:
            _let_bots_play(match, random)
        uses.play_on(match, random, tries=10)
        with closing(UserData(folder).adopt(match)) as session:
            _look_at_board(session)
        uses.read_all([printouts.match_summary(match, log=True)])
        uses.save_and_replay(match, ruleset, folder)


def board_script(random, folder):
    samples = [path.read_text("utf-8") for path in sorted(EXAMPLES.glob("board/*.pike"))]
    samples += [CONVOY, CONVOY, *(f"{SKIRMISH}{verb} 60x60 seed=7\nturn : 7 3" for verb in ("board", "map"))]
    text = spoil_measures(random.choice(samples), random)
    _use_board(play_file(written(folder / "match.pike", text, random)).match, random, folder)


def _use_layout(rules, key, order, random, folder, ruleset="pike"):
    scenario, (layout, _) = rules.scenarios[key], ordered_map(rules, key, order, folder)
    with must_work():
        assert as_text(arena_map(scenario, layout, numbered=True))
    sizes = [role.size(rules.team.pilots) for role in scenario.roles.values()][: scenario.usual_sides]
    styles = list(rules.styles)
    teams = [FieldedTeam("Team", tuple(FieldedPilot("", s) for s in random.choices(styles, k=n))) for n in sizes]
    start = starting_state(rules, Setup(key, tuple(teams), layout=layout, on_board=True))
    if random.random() < 0.1:
        with suppress(PikeError):
            match_kits(rules, start)[0].build()
    _use_board(Match(game_called("pike"), rules, start), random, folder, ruleset)


def layout_file(random, folder):
    rules = rules_of("pike")
    sound = lay_out(rules, random.choice(list(rules.scenarios)), random.randrange(50), (70, 60))
    path = written(folder / "own.pike", spoil_measures("\n".join(write_layout(sound, on_board=True)), random), random)
    _use_layout(rules, random.choice(list(rules.scenarios)), MapOrder(own=str(path)), random, folder)


@cache
def _scenario_samples():
    """The manual's examples: a whole scenario, that scenario on a terrain of its own, and a fixed layout."""
    whole, terrain, fixed = map(tomllib.loads, re.findall(r"```toml\n(.*?)```", PAGE.read_text("utf-8"), re.S))
    docks = {"scenarios": {"docks": whole["scenarios"]["power-cut"] | {"terrain": "docks"}}}
    return [whole, whole | terrain | docks, {"extends": "pike"} | fixed]


def scenario_file(random, folder):
    tree = as_toml(spoil_tree(random.choice(_scenario_samples()), random))
    rules = load_rules(str(written(folder / "house.toml", tomli_w.dumps(tree), random)))
    if rules.game == "pike":
        key = list(rules.scenarios)[-1]
        order = MapOrder(seed=None if rules.scenarios[key].pieces else str(random.randrange(1000)))
        _use_layout(rules, key, order, random, folder, "house.toml")


@cache
def _saved_board_match():
    with TemporaryDirectory() as scratch:
        match = play_script(CONVOY).match
        _let_bots_play(match, Random(1), 12)
        session = UserData(Path(scratch)).adopt(match, MatchInfo(id="board", app_dice=True, bots={"B": "rookie"}))
        session.close()
        return json.loads(session.file.path.read_bytes())


def board_match_file(random, folder):
    user_data = UserData(folder)
    user_data.matches.folder.mkdir()
    written(user_data.matches.file("board").path, json.dumps(spoil_tree(_saved_board_match(), random)), random)
    with closing(user_data.open_match("board")) as session:
        session.random.seed(random.random())
        _look_at_board(session)
        uses.read_all(printouts.for_session(user_data, session)[:2])
        if session.seats:
            bots = BotClient(session)
            for _ in range(5):
                bots.step()
        uses.use_match(session.match, random)
        session.save()
    with must_work():
        user_data.read_match("board")
