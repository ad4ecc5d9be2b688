"""Broken scripts and rulesets get a plain message that names the cause and the place."""

import re
from random import Random

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.engine.notation.lines import read_line
from pike_tui.games.catalogue import load_rules
from pike_tui.services.play.scripts import play_file, play_script
from tests.scripts import SIDES, turn_one
from tests.ui.tracking import COMBAT

OPENING = ["ruleset pike", "scenario convoy", *SIDES[:2], "turn : 7 3"]
LEAK = re.compile(r"\{[A-Z][0-9]*\}|\{\{|`|\$\.|\b(None|True|False|str|int|dict|tuple|Object|regex)\b|\['")


def plain(error):
    message = str(error)
    assert not LEAK.search(message)
    assert "\n" not in message
    return message


@pytest.mark.parametrize(
    ("number", "line", "cause"),
    [
        (1, "scenario convoy", "starts with a line such as"),
        (1, "ruleset pyke", "pyke"),
        (2, "scenario convoi", "Did you mean convoy?"),
        (2, "scenario convoy turns=-1", "from 0 to 999"),
        (2, "scenario skirmish route=9", "no route"),
        (2, "{scenario", '"{scenario"'),
        (3, "ruleset pike", "one ruleset line"),
        (3, 'side A "Wolves" chan woo', "5 pilots"),
        (3, 'side A "Wolves chan woo', "not closed"),
        (3, 'side A "' + "\\" * 80, "not closed"),
        (4, SIDES[0], "already set"),
        (6, SIDES[0], "top of a script"),
        (6, "frie A2 B1", "Did you mean fire?"),
        (6, "fire A2 B9 autopistol long : 1", '"B9"'),
        (6, "fire A2 B1 autopistol : 1", "range (short or long) is missing"),
        (6, "fire A2 B1 autopistol long short : 1", "given twice"),
        (6, "fire A2 B1 autopistol long : 13", "To hit (d12): A d12 has no 13"),
        (6, "fire A2 B1 autopistol long : 9 1", "Damage (2d12): Too few dice"),
        (6, "fire A2 B1 autopistol long : 1 1", "Too many dice"),
        (6, "fire A2 B1 autopistol long shield=A1 : 1", "shield does not apply"),
        (6, "check A1 bravery", "A1's bravery check (d12)"),
        (6, "drive far", '"far"'),
        (6, "set A1 hitz=3", "Did you mean hits?"),
        (6, "set A1 hits=-1", "from 0 to 999"),
        (6, 'set A1 name=""', "cannot be empty"),
        (6, "set A2 ammo.autopistol=3", "from 0 to 2"),
        (6, "set match order=A,A", "once each"),
        (6, ": 3", "starts with an action"),
    ],
)
def test_a_broken_line(number, line, cause):
    with pytest.raises(PikeError) as caught:
        play_script("\n".join([*OPENING[: number - 1], line]))
    assert plain(caught.value).startswith(f"line {number}: ")
    assert cause in str(caught.value)


def test_scrambled_lines_are_played_or_plainly_refused():
    random, scene = Random(1), turn_one(scenario="convoy gangways=1")
    words = [
        "A1",
        "A4",
        "B1",
        "V",
        "G1",
        "B",
        "match",
        "smg",
        "short",
        "wall",
        "force",
        "none",
        ":",
        ":",
        "1",
        "7",
        "=9",
        "-1",
        '"',
        ",",
        "é",
        "push=A1",
        "lose=",
        "viewers=V",
        "count=0",
    ]
    for _ in range(600):
        verb = random.choice([verb for verb in scene.match.game.verbs if verb not in ("concede", "end", "turn")])
        try:
            scene.play(" ".join([verb, *random.choices(words, k=random.randint(0, 5))]))
        except PikeError as error:
            assert plain(error).startswith("line 1: ")


def test_quoted_words():
    assert read_line(r'side A "a \"b\" # \\" “c d” # e').words == ["A", 'a "b" # \\', "c d"]
    assert read_line('ruleset "C:\\rules\\"').words == ["C:\\rules\\"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_saved_on_windows(tmp_path, encoding):
    path = tmp_path / "match.pike"
    path.write_bytes("\r\n".join([*OPENING, "SET a1 Name=“Åsa”"]).encode(encoding))
    assert play_file(path).match.state.units["A1"].name == "Åsa"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[styles", "line 2"),
        ('styles.chan.hits = "many"', "styles.chan.hits: it must be a whole number"),
        ("styles.chan.hits = 0", "styles.chan.hits: it must be a whole number of at least 1"),
        ("styles.chan.hits = true", "not true"),
        ('styles.chan.hits = ["a"]', "styles.chan.hits"),
        ("styles.chan.hitz = 3", "Did you mean hits?"),
        ('styles.chan.guns = ["smgg"]', "styles.chan.guns"),
        ('styles.ninja.title = "Ninja"', "styles.ninja: size is missing"),
        ("styles = 3", "styles: it must be a table"),
        ('guns.smg.damage = "2x6"', "guns.smg.damage"),
        ("guns.smg.short = 99", "guns.smg"),
        ('guns.smg.origin = "mine"', "book, core, ruling or house"),
        ("criticals.rows.leg.on = [4]", "a roll of 3 is on no row"),
        ('criticals.rows.leg.test = "luck"', "bravery or focus"),
        ('scenarios.convoy.sides.a.wins = ["win"]', "hold-roofs, escort, destroy or declared"),
        ('remove = ["guns.smg"]', "styles.chan.guns"),
        ('remove = ["guns.bow"]', "guns.bow"),
        ('game = "chess"', "chess"),
        ("game = 3", "game"),
        ('title = ""', "title: it must be text with a length of at least 1"),
    ],
)
def test_a_broken_ruleset(tmp_path, text, cause):
    (tmp_path / "house.toml").write_text(f'extends = "pike"\n{text}\n', encoding="utf-8")
    with pytest.raises(PikeError) as caught:
        load_rules("house.toml", tmp_path)
    assert "house.toml" in plain(caught.value)
    assert cause in str(caught.value)


def test_a_house_value_is_never_passed_off_as_the_books():
    rules = turn_one(house="stations.repair = 15\nshooting.hits-on = { book = 11 }").match.rules
    assert [rules.origin(path) for path in ("stations.repair", "shooting.hits-on", "gangway")] == [
        "house",
        "book",
        "ruling",
    ]


@pytest.mark.parametrize(("word", "said"), [("lose=chaingum", "Did you mean chaingun"), ("adversary=Z9", "no unit")])
def test_a_slip_in_a_word_that_a_miss_leaves_unasked_is_still_an_error(word, said):
    with pytest.raises(PikeError, match=said):
        play_script(f"{COMBAT}fire A2 B1 autopistol long {word} : 1")
