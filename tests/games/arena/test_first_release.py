"""A script that the first release played keeps playing, though a corrected rule would stop it."""

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.services.play.scripts import export_script, play_file, play_script
from tests.bouts import BEASTS

OPENING = BEASTS.replace('"Anvil"', '"Anvil" weapon="Maul; melee pow=15"') + "first A\nturn\n"
# 12 + 22 - ARM 15 = 19. The beast has one box, and the other 18 would destroy the warlock.
OVERFLOW = OPENING + "set B2 hits=1\nattack A2 B1 melee pow=22 transfer : 4 5  6 6  1\n"
# 3 + 15 - ARM 18 is no damage, so there is no die for the branch. With 2 more STR there would be.
NO_BRANCH = OPENING + "{}\nattack A2 B2 melee weapon=1 : 4 5  1 2\n"


def test_the_corrected_rule_holds_where_the_script_fits_it():
    assert play_script(OVERFLOW).match.state.result.winner == "A"


@pytest.mark.parametrize(
    ("script", "unit", "boxes"),
    [
        (OVERFLOW + "turn", "B1", 17),
        (NO_BRANCH.format("spell A1 A2 Might changes=str+2"), "B2", 25),
        (NO_BRANCH.format("set A2 str=14"), "B2", 25),
    ],
)
def test_otherwise_it_plays_as_released_with_a_warning_and_so_does_its_export(script, unit, boxes, tmp_path):
    played = play_script(script)
    assert played.match.state.units[unit].hits == boxes
    assert "first release's rules" in played.warnings[0]
    export_script(played.match, tmp_path / "bout.pike")
    assert play_file(tmp_path / "bout.pike").match.state == played.match.state


def test_a_script_with_a_later_action_has_only_the_corrected_rules():
    with pytest.raises(PikeError, match="The match is over"):
        play_script(OVERFLOW + "turn\nset B1 hits=9\nheal B1 B1 1")
