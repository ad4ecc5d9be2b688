"""Model lines, hazards and initiative."""

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.services.play.scripts import play_script
from tests.bouts import BEASTS, GRID, set_up


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("A1 warcaster", "A1 wizard", "line 3: .*wizard"),
        ("A1 warcaster", "A3 warcaster", "line 3: Write: model"),
        ('"Ysolde" ', "", "line 3: Write: model"),
        ("boxes=16", "boxes=lots", "line 3: .*lots"),
        ("boxes=16", "", "line 3: .*boxes="),
        ("focus=6", "fcous=6", "line 3: .*fcous"),
        (GRID, GRID[1:], "line 4: A grid is 36"),
        (GRID, "x" * 36, "line 4: .*grid="),
        ("fists=L,R", "fists=left", "line 4: Open Fists"),
        ("fists=L,R", 'weapon="Maul"', "line 4: A weapon is written"),
        ("7-10-8", "7-10", "line 7: A spiral"),
        ("7-10-8", "7-0-8", "line 7: A spiral"),
        ("B1 warlock", "B1 warcaster", "line 7: A warcaster leads a warjack"),
        ("model B2", "model A2", "line 7: A2 is already set"),
        ("base=", "faction=", "line 4: .*one faction"),
        ('side B "Wild Hunt"', "", "Side B needs"),
    ],
)
def test_a_broken_line_is_named(old, new, error):
    with pytest.raises(PikeError, match=error):
        play_script(BEASTS.replace(old, new))


def test_a_warlock_starts_with_its_fury_and_an_odd_box_goes_to_the_odd_branch():
    scene = set_up(BEASTS)
    assert [model.pool for model in scene.state.units.values()] == [0, 0, 7, 0]
    assert [len(branch) for branch in scene.B2.card.columns] == [4, 3, 5, 5, 4, 4]


def test_the_d2_and_initiative_rolled_again_on_a_tie():
    scene = set_up().play("hazards : 3 4  2 2  1 5")
    assert ([side.allowance for side in scene.state.sides.values()], scene.state.first) == ([1, 2], "B")
    assert set_up().play("hazards second : 3 4  1 5", "turn").state.active == "A"


@pytest.mark.parametrize(
    ("before", "line", "why"),
    [
        ([], "place A wall-1", "back wall"),
        ([], "place A wall-5", "back wall"),
        (["place A wall-2"], "place A wall-2 force", "taken"),
        (["place A cover-a"], "place A cover-b", "only 1 cover"),
        (["place A cover-a", "place A cover-b force"], "place B cover-c", "holds 2 pieces"),
        (["place A wall-2", "place A wall-3", "place B wall-4"], "place B wall-6", "holds 3 Spiky Walls"),
        (["place A wall-2", "place A wall-3"], "place A wall-4", "no hazard left"),
        (["turn"], "place A wall-2", "has begun"),
    ],
)
@pytest.mark.parametrize("opening", ["hazards : 6 6  5 1", "first A"])
def test_the_limits_on_hazards(opening, before, line, why):
    assert why in set_up().play(opening, *before).refusal(line)


def test_only_hazards_that_were_placed_can_be_hit():
    scene = set_up().play("hazards : 1 1  5 1", "place A cover-a")
    assert "no hazard left" in scene.refusal("place A wall-2")
    assert "no Spiky Wall" in scene.play("turn", "allocate A2 1").refusal("push A2 B2 into=spikes : 6 1")
