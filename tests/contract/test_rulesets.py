"""Every released ruleset key, and the figures of the built-in rulesets."""

import json
import tomllib
from pathlib import Path

import pytest

RELEASED = Path(__file__).parent / "released"


@pytest.fixture
def rules_of(pike):
    """A ruleset as it has been understood, which a league's file holds in full."""

    def read(ruleset):
        pike("league", "new", "Club", "--ruleset", str(ruleset))
        pike("league", "export", "Club", "-o", "club.json")
        return json.loads(Path("club.json").read_bytes())["league"]["rulebooks"][0]

    return read


def table_in(name):
    return tomllib.loads((RELEASED / name).read_text(encoding="utf-8"))


@pytest.mark.parametrize("game", ["pike", "arena"])
def test_a_built_in_ruleset_keeps_its_figures(rules_of, assert_holds, game):
    assert_holds(rules_of(game), table_in(f"{game}.toml"))


@pytest.mark.parametrize("game", ["pike", "arena"])
def test_it_keeps_the_figures_that_the_second_release_added(rules_of, assert_holds, game):
    assert_holds(rules_of(game), table_in("added-in-0.2.toml")[game])


def overlaid(table, changes):
    return table | {
        key: overlaid(table[key], value) if isinstance(value, dict) else value for key, value in changes.items()
    }


def test_the_club_rules_are_pike_with_these_changes(rules_of, assert_holds):
    pike = table_in("pike.toml") | table_in("added-in-0.2.toml")["pike"]
    assert_holds(rules_of("pike-club"), overlaid(pike, table_in("pike-club.toml")))


def test_a_fixed_layout_and_a_layout_file(pike, assert_holds):
    Path("yard.toml").write_text(
        'extends = "pike"\n'
        "[scenarios.yard]\n"
        'title = "The Yard"\n'
        "table = [90, 60]\n"
        'pieces = ["wall 40,45 15x5", "start 85,55 side=A"]\n'
        'sides.a = { forces = ["woo"], wins = ["survive 1"] }\n'
    )
    Path("a.pike").write_text('ruleset "yard.toml"\nscenario yard\nside A "Ants"\nboard seed=1\ndeploy')
    assert_holds(json.loads(pike("play", "a.pike", "--format", "json")), {"units": {"A1": {"at": [85, 55]}}})
    Path("data/layouts").mkdir(parents=True)
    Path("data/layouts/kitchen.pike").write_text("board 95x65\npiece wall 40,45 15x5\n")
    for layout in ("kitchen", "data/layouts/kitchen.pike"):
        assert "95 x 65" in pike("map", "skirmish", "--layout", layout)


@pytest.mark.parametrize("name", ["pike.toml", "arena.toml"])
def test_a_file_with_only_the_released_keys_is_a_whole_ruleset(rules_of, assert_holds, name):
    assert_holds(rules_of(RELEASED / name), table_in(name))


@pytest.mark.parametrize("name", ["pike-house.toml", "arena-house.toml"])
def test_the_keys_that_no_built_in_ruleset_uses(rules_of, assert_holds, name):
    stated = table_in(name)
    del stated["extends"]
    assert_holds(rules_of(RELEASED / name), stated)


def test_what_a_scenario_may_leave_out(rules_of, assert_holds):
    Path("bare.toml").write_text(
        'extends = "pike"\n'
        "[terrain.bare]\n"
        "[scenarios.bare]\n"
        'title = "Bare"\n'
        'objects.crate = { title = "Crate", hits = 5 }\n'
        'sides.a = { wins = ["destroy crate"] }\n'
    )
    side = {"role": "", "task": "", "forces": [], "pilots": 0, "weapons": None, "vehicle": False, "optional": False}
    scenario = {
        "turns": 0,
        "at-limit": "draw",
        "terrain": "ruins",
        "table": [150, 90],
        "roof-start": False,
        "route": 0,
        "keep-away": 0,
        "objects": {"crate": {"size": "heavy", "count": 1}},
        "sides": {"a": side | {"starts": "station"}},
    }
    terrain = {"buildings": 0, "roofs": 0, "gangways": 0, "walls": 0, "rubble": 0, "maze": False, "loops-percent": 30}
    assert_holds(rules_of("bare.toml"), {"scenarios": {"bare": scenario}, "terrain": {"bare": terrain}})


def test_extends_remove_and_the_ways_to_give_an_origin(rules_of, assert_holds):
    Path("house.toml").write_text(
        'extends = "pike"\n'
        'remove = ["scenarios.skirmish"]\n'
        "[styles.chan]\n"
        "hits = 34\n"
        "move = { book = 18 }\n"
        "focus = { core = 7 }\n"
        "[styles.woo]\n"
        'origin = "ruling"\n'
        "hits = 36\n"
        "move = { house = 16 }\n"
    )
    rules = rules_of("house.toml")
    origins = {
        "styles.chan.hits": "house",
        "styles.chan.move": "book",
        "styles.chan.focus": "core",
        "styles.woo.hits": "ruling",
        "styles.woo.move": "house",
    }
    styles = {"chan": {"hits": 34, "move": 18, "focus": 7, "prowess": 9}, "woo": {"hits": 36, "move": 16}}
    assert_holds(rules, {"styles": styles, "origins": origins})
    assert "skirmish" not in rules["scenarios"]


def test_an_unknown_key_is_refused(pike):
    Path("house.toml").write_text('extends = "pike"\n[shooting]\nnonsense = 1\n')
    assert "nonsense" in pike("rules", "check", "house.toml", status=1)
