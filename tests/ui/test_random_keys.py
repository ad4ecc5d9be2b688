"""Whatever is pressed, the tracker draws, and what it shows is what is saved."""

from random import Random

import pytest

from pike_tui.services.desk import Desk
from pike_tui.services.scripts import play_script
from pike_tui.ui.tracker.bars import draw_log
from pike_tui.ui.tracker.controls import Controls
from pike_tui.ui.tracker.question import draw_action
from pike_tui.ui.tracker.roster import draw_roster
from tests.ui.tracking import TEAMS

KEYS = [*"1234567890" * 2, *"fffmmmgggjccsbohtnnp.vlyyywa!!=", *[" "] * 14, *["enter"] * 10, "tab", "down", "backspace"]
SCRIPTS = {
    "castle": "scenario king-of-the-castle gangways=2" + TEAMS,
    "convoy": "scenario convoy turns=9 route=80" + TEAMS,
    "rats": 'scenario im-invincible\nside A "C"\nside B "R"',
    "three": 'scenario skirmish\nside C "鉄人" woo woo woo woo woo' + TEAMS,
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_random_keys(tmp_path, name):
    random, desk = Random(name), Desk(tmp_path)
    table = desk.adopt(play_script("ruleset pike\n" + SCRIPTS[name]).match)
    table.random, match, controls = random, table.match, Controls(table)
    for _ in range(500):
        luck = random.random()
        if luck < 0.02 or match.state.result:
            controls.undo()
        elif luck < 0.03:
            controls.redo()
        elif luck < 0.045 and match.entries and not controls.busy:
            controls.amend(len(match.entries) - random.randint(1, min(4, len(match.entries))))
        else:
            controls.press("escape" if luck < 0.06 else random.choice(KEYS))
        controls.follow()
        width, room = random.randint(40, 200), random.randint(4, 30)
        rows = draw_roster(controls.board, controls.cursor, width, room) + draw_log(match, width, 4, 0)[0]
        if controls.answering:
            rows += draw_action(controls.answering, match.state, "", width, room)
        assert max(row.cell_length for row in rows) <= width
    table.close()
    again = desk.open_match(table.info.id)
    assert match.revisions
    assert (again.match.state, again.info) == (match.state, table.info)
