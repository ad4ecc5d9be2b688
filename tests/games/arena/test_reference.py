import pytest

from pike_tui.games.catalogue import load_rules
from pike_tui.reports.rules.reference import legend, search, topics

RULES = load_rules("arena")


def found(query, rules=RULES):
    return [part for topic in search(topics(rules), query) for part in topic.parts]


@pytest.mark.parametrize(
    ("query", "origin"),
    [
        ("outlast 6 turns", "book"),
        ("d6+2 inches", "book"),
        ("POW = 2 x STR with 1 die", "book"),
        ("warjack up to 3", "core"),
        ("its DEF is 5", "core"),
        ("goes back to the warlock", "core"),
        ("cannot reach the nearest", "ruling"),
        ("before wall rolls", "ruling"),
        ("gets a warning", "ruling"),
        ("stand above its limit", "ruling"),
    ],
)
def test_a_rule_has_its_origin(query, origin):
    assert [part.origin for part in found(query)] == [origin]


def test_the_walls_are_the_books():
    assert found("walls crushed moved STR+")[0].rows == (
        ("Plain wall", "STR+2, 2d6", "STR+2, 3d6", "book"),
        ("Spiky Wall", "STR+4, 3d6, Wounded", "STR+4, 4d6, Wounded", "book"),
    )


def test_a_changed_number_is_quoted_as_house(tmp_path):
    (tmp_path / "own.toml").write_text('extends = "arena"\n[stomp]\nstr-times = 3\n')
    assert [part.origin for part in found("POW = 3 x STR", load_rules(str(tmp_path / "own.toml")))] == ["house"]


def test_only_a_game_with_core_rules_explains_them():
    assert "core" in legend(RULES)
    assert "core" not in legend(load_rules("pike"))
