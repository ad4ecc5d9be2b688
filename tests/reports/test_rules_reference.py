import pytest

from pike_tui.engine.rulesets.ruleset import ORIGINS
from pike_tui.engine.views import Statement
from pike_tui.games.catalogue import game_called, load_rules
from pike_tui.reports.rules.reference import search, topics


def found(rules, query=""):
    """Each statement and row as its origin and its text."""
    return [
        line
        for topic in search(topics(rules), query)
        for part in topic.parts
        for line in (
            [(part.origin, part.text)]
            if isinstance(part, Statement)
            else [(row[-1], " ".join(row[:-1])) for row in part.rows]
        )
    ]


def test_every_line_has_an_origin_and_every_action_is_listed():
    lines = found(load_rules("pike"))
    assert {origin for origin, _ in lines} == set(ORIGINS) - {"core"}
    assert all(("house", f"{verb.name} {verb.usage}") in lines for verb in game_called("pike").verbs.values())


@pytest.mark.parametrize(
    ("words", "origin"),
    [
        ("12 or more hits", "house"),
        ("19 or more is a critical", "book"),
        ("fullest guns", "ruling"),
        ("Scary viewers test Bravado", "book"),
        ("1 Deceptive", "ruling"),
        ("heavy 1 cm for each 45", "book"),
        ("Reactor", "house"),
        ("The Rats side wins", "ruling"),
    ],
)
def test_origins_are_those_of_the_rules(words, origin):
    assert [label for label, text in found(load_rules("pike")) if words in text] == [origin]


@pytest.mark.parametrize(
    "key",
    [
        *("shooting.critical-on", "shooting.prone-guard", "shooting.wall-divisor", "melee.edge-step", "gangway.hits"),
        *("movement.ramp", "movement.rubble", "vehicle.hits", "styles.woo.hits", "guns.smg.maximum"),
        *("sizes.heavy.turn-step", "scenarios.convoy.route", "scenarios.convoy.turns"),
    ],
)
def test_a_house_value_is_shown_and_never_as_official(tmp_path, key):
    (tmp_path / "own.toml").write_text(f'extends = "pike"\n{key} = 77\n')
    assert {origin for origin, text in found(load_rules("own.toml", tmp_path)) if "77" in text} == {"house"}


def test_a_search_needs_every_word_and_puts_matching_titles_first():
    rules = load_rules("pike")
    assert search(topics(rules), "WALL")[0].title == "Walls and gangways"
    assert found(rules, "ruling jump holds") == [("ruling", "A unit that holds or is engaged cannot jump.")]
