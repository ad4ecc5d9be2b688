"""A bot's refused action raises, so a match that ends was played within the rules."""

import pytest
from msgspec.structs import replace

from pike_tui.games.catalogue import load_rules
from pike_tui.games.pike.lab.experiment import MIXED, line_up, roles_in
from pike_tui.games.pike.lab.simulate import LONGEST, Trial, play_match
from pike_tui.services.play.scripts import export_script, play_file
from tests.scripts import CARDS, set_up

STEADY = "".join(
    f"[styles.{style}]\n" + "".join(f"{figure}\n" for figure in card.split() if not figure.startswith("max-"))
    for style, card in CARDS.items()
)
"""The tests' own style figures, as a house ruleset."""


def house(text):
    return set_up(house=text).match.rules


def played(rules, scenario, matches):
    teams = [line_up(rules, role, letter, None) for letter, role in roles_in(rules, scenario).items()]
    trial = Trial(rules, scenario, teams[0], teams[-1])
    return [play_match(trial, number) for number in range(matches)]


def assert_replays(match, folder):
    """An export lists the map's pieces and leaves out its seed."""
    export_script(match, folder / "bots.pike")
    replayed = play_file(folder / "bots.pike").match.state
    assert replace(replayed, layout=None) == replace(match.state, layout=None)


def actions(matches):
    return [entry.action for match in matches for entry in match.entries]


@pytest.mark.parametrize("scenario", load_rules("pike").scenarios)
def test_bots_finish_a_built_in_scenario_and_its_notation_replays(scenario, tmp_path):
    for match in played(load_rules("pike"), scenario, 2):
        assert match.state.result
        assert_replays(match, tmp_path)


def test_no_two_units_ever_share_a_square():
    (match,) = played(load_rules("pike"), "skirmish", 1)
    for state in match.states:
        squares = [(unit.at, unit.roof) for unit in state.units.values() if unit.on_board]
        assert len(squares) == len(set(squares))
    assert {action.verb for action in actions([match])} >= {"deploy", "move", "fire"}


def test_bots_play_renamed_movement_options():
    rules = house(STEADY)
    rules = replace(rules, options=dict(zip(("walk", "stand", "run"), rules.options.values(), strict=True)))
    taken = {action.words["option"] for action in actions(played(rules, "skirmish", 2)) if action.verb == "option"}
    assert "run" in taken


def every_style(line):
    return "".join(f"[styles.{style}]\n{line}\n" for style in set(MIXED))


def own(*lines, turns=5):
    return "\n".join(["[scenarios.own]", 'title = "Own"', f"turns = {turns}", *lines])


KILL = 'sides.a = { wins = ["eliminate"] }', 'sides.b = { wins = ["eliminate"] }'
HOUSE_RULES = {
    "holograms rolled before": ("skirmish", "[holograms]\nrolled-before = true"),
    "extra options": ("skirmish", "[options]\ndash = { moves = 3, shots = -1 }\ndig-in = { moves = 0, shots = 3 }"),
    "standing by default": ("skirmish", "[options]\nadvance.moves = 0\nhold.moves = 1"),
    "sprinting by default": ("skirmish", "[options]\nadvance = { moves = 2, no-shooting = true }\nsprint.moves = 1"),
    "no option that moves": ("king-of-the-castle", "[options]\nadvance.moves = 0\nsprint.moves = 0"),
    "no guns": ("skirmish", every_style("guns = []")),
    "mixed guns": ("skirmish", every_style('guns = ["smg", "autopistol", "smg"]')),
    "mixed guns at the vehicle": ("convoy", every_style('guns = ["smg", "autopistol"]')),
    "move 0": ("king-of-the-castle", every_style("move = 0")),
    "a vehicle that is fought over": ("convoy", every_style("guns = []") + "[vehicle]\nhits = 20"),
    "no roofs to hold": ("king-of-the-castle", "[terrain.rooftops]\nroofs = 0"),
    "reinforcements": (
        "own",
        own(
            "roof-start = true",
            'sides.a = { wins = ["hold-roofs"], starts = "anywhere", reinforcements.late = { turn = 2, pilots = 5 } }',
            'sides.b = { wins = ["eliminate"], pilots = 2, reinforcements.aid = { turn = 3, forces = ["sigourney"] } }',
        ),
    ),
    "objects": (
        "own",
        own(
            'objects.mast = { title = "Mast", hits = 25, count = 3 }',
            'sides.a = { wins = ["destroy mast"] }',
            'sides.b = { wins = ["survive 5 and eliminate"], starts = "centre" }',
        ),
    ),
    "a quarry that shoots back": ("own", own(KILL[0], 'sides.b = { wins = ["survive"], forces = ["woo", "chan"] }')),
    "a chase with no option that moves": ("im-invincible", "[options]\nadvance.moves = 0\nsprint.moves = 0"),
    "restricted weapons": ("own", own('sides.a = { wins = ["eliminate"], weapons = ["smg"] }', KILL[1])),
    "no turn limit": ("own", own(*KILL, turns=0)),
    "a convoy with no turn limit": (
        "own",
        own("route = 20", 'sides.a = { wins = ["escort and eliminate"], vehicle = true }', KILL[1], turns=0),
    ),
    "wrecking its own vehicle": (
        "own",
        own("route = 20", 'sides.a = { wins = ["destroy vehicle"], vehicle = true }', 'sides.b.wins = ["escort"]'),
    ),
    "one side": ("own", own('objects.mast = { title = "Mast", hits = 25 }', 'sides.a = { wins = ["destroy mast"] }')),
    "one side and no enemy": ("own", own('sides.a = { wins = ["hold-roofs"] }')),
}


@pytest.mark.parametrize("scenario, text", HOUSE_RULES.values(), ids=HOUSE_RULES)
def test_bots_play_house_rules(scenario, text, tmp_path):
    matches = played(house(text), scenario, 2)
    for match in matches:
        assert match.state.result or (not match.state.turns and match.state.turn == LONGEST)
    assert_replays(matches[0], tmp_path)
