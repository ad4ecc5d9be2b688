from collections import Counter

import pytest

from pike_tui.engine.views import Statement
from pike_tui.games.catalogue import load_rules
from pike_tui.games.pike.reference.topics import reference
from pike_tui.reports.document import Frame, Grid, ItemList, Picture, within
from pike_tui.reports.render.text import as_text
from pike_tui.ui.games.pike.kit.rulebook import rulebook, rulebook_alone
from pike_tui.ui.games.pike.screens import SCREENS
from tests.home_made import home_made

PIKE = load_rules("pike")


@pytest.fixture
def house(tmp_path):
    return lambda changes: home_made(tmp_path, f'extends = "pike"\n{changes}')


def blocks(rules, kind):
    return [block for block in within(rulebook(rules)) if isinstance(block, kind)]


def sentences(rules):
    return [item.text for block in blocks(rules, ItemList) for item in block.items if not item.label]


def examples(rules):
    return [{item.label: item.text for item in frame.blocks[0].items} for frame in blocks(rules, Frame)]


def words(rules):
    return " ".join(as_text(rulebook_alone(rules)).split())


def test_every_rule_of_the_table_game_is_taught_once():
    taught = Counter(sentence.rstrip("*†") for sentence in sentences(PIKE))
    topics = [topic for topic in reference(PIKE) if not topic.title.startswith(("The board", "Scenario"))]
    parts = [part for topic in topics for part in topic.parts]
    rules = [part.text for part in parts if isinstance(part, Statement)]
    said_another_way = ("As published", "Buildings block sight", "The players judge", "The shooter's Targeting")
    assert [rule for rule in rules if taught[rule] != 1 and not rule.startswith(said_another_way)] == []
    tables = [part.headers[:-1] for part in parts if not isinstance(part, Statement)]
    assert sorted(grid.titles for grid in blocks(PIKE, Grid)) == sorted(tables)


def test_it_needs_no_app_and_credits_the_authors():
    text = words(PIKE)
    assert [word for word in (" app", "ruleset", "square") if word in text] == []
    assert "Psigh Dimitrios and E. Robert Dobson" in text
    assert "d6, d8, d10 and d12" in text


def test_origins_are_marked():
    assert {
        "A hit score of 19 or more is a critical too.",
        "A hit score of 12 or more hits.*",
        "Whenever a number is halved, round down.†",
        "Inside, it either reloads or repairs 10 Hits.",
        "The target must be in sight and within 10 cm. The jumper lands beside it.*",
        "Its route is 35 cm.†",
    } <= set(sentences(PIKE))
    assert [frame.note for frame in blocks(PIKE, Frame)] == ["with house values"] * 2


def test_a_changed_value_shows_and_is_no_longer_the_books(house):
    rules = house('stations.repair = 7\nshooting.critical-on = 17\nboard.jump = 15\ntests.die = "d20"')
    assert {
        "Inside, it either reloads or repairs 7 Hits.*",
        "A hit score of 17 or more is a critical too.*",
        "The target must be in sight and within 15 cm. The jumper lands beside it.*",
    } <= set(sentences(rules))
    assert "d10, d12 and d20" in words(rules)
    assert "up to 15 cm" in [label.text for picture in blocks(rules, Picture) for label in picture.drawing.labels]


def test_the_examples_add_up():
    shot, exchange = examples(PIKE)
    assert shot["Roll"] == "It rolls 7 on d12 + Targeting 4 + Acc 1 + short 2 + heavy 1 = 15. It needs 12, so it hits."
    assert shot["Damage"] == "It rolls 12 on 2d12, and the Arnie's 45 Hits become 33."
    assert shot["Critical"] == "No: 12 is not over 15. Behind a wall it would take 6."
    assert exchange["Attacker"].endswith("6 on d12 + half Prowess 4 + technique 2 = 12.")
    assert exchange["Defender"].endswith("5 on d12 + half Prowess 2 + heavy 2 = 9.")
    assert exchange["Blows"].endswith("deals 3d8. The Arnie is not doubled, and deals half of 2d8.")
    assert "6 + 2 + 6 = 14 cm" in words(PIKE)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ("shooting.hits-on = 16", "= 15. It needs 16, so it misses."),
        ("shooting.critical-on = 15", "Yes: the hit score is 15 or more."),
        ("styles.arnie.critical = 11", "Yes: 12 is over its Critical of 11."),
        ("styles.arnie.critical = 12", "No: 12 is not over 12."),
        ("styles.arnie.hits = 9", "9 Hits become 0. It is out."),
        ("styles.chan.close-combat = 8", "The Arnie is doubled, and deals nothing."),
        ("styles.chan.close-combat = -1", "The Chan ties, and deals half of 3d8."),
        ("movement.rubble = 3\nsizes.heavy.turn-step = 30", "6 + 3 + 9 = 18 cm"),
        ("scenarios.convoy.keep-away = 25", "start at least 25 cm from the vehicle.*"),
    ],
)
def test_a_house_ruleset_changes_the_outcome(house, changes, expected):
    assert expected in words(house(changes))


def test_a_game_without_guns_or_holograms_leaves_them_out(house):
    unarmed = "".join(f"styles.{style}.guns = []\n" for style in PIKE.styles)
    rules = house(f"{unarmed}styles.sigourney.holograms = 0")
    assert [list(example) for example in examples(rules)] == [["Attacker", "Defender", "Blows"]]
    assert "Deceptive" not in words(rules)


def test_a_home_made_scenario_is_taught_with_its_objects(tmp_path):
    text = words(home_made(tmp_path))
    assert "Power Cut" in text
    assert "An object takes no criticals, and melee always hits it.*" in text


def test_it_is_offered_alone_with_the_rules(house):
    offered = {printout.stem: printout for printout in SCREENS.kits(house("stations.repair = 7"), (), "")}
    assert "repairs 7 Hits" in " ".join(as_text(offered["how-to-play"].build()).split())
