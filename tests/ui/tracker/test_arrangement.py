"""Where the tracker's parts go, and that they stay there."""

import pytest
from textual.content import Content

from pike_tui.services.play import commands
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.ui.tracker.arrangement import Arrangement
from pike_tui.ui.tracker.controls import Controls
from pike_tui.ui.tracker.drawing.large_figures import large
from pike_tui.ui.tracker.drawing.question import draw_action
from tests.bouts import JACKS
from tests.home_made import SIDES, opened
from tests.ui.tracking import COMBAT, SKIRMISH, tracker

BOUT = JACKS + "first A\nturn\nallocate A2 3\n"


class Table:
    """The tracker without a screen."""

    def __init__(self, folder, match):
        self.controls = Controls(UserData(folder).adopt(match))
        self.arrangement = Arrangement(self.controls, self._panel)

    def _panel(self, width, kept, room):
        if self.controls.answering:
            return draw_action(self.controls.answering, self.controls.view, "", width, room, kept)[-room:]
        return [Content("panel")]

    def play(self, line):
        self.controls.send(commands.PlayLine(line))

    def keys(self, keys):
        for key in keys.split():
            self.controls.press(key)

    def rows(self, width=80, height=24):
        return [row.plain for row in self.arrangement.rows(width, height - 2)]


def table(folder, script):
    return Table(folder, play_script(script).match)


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        ("", "moves 15 cm"),
        ("option A2 sprint", "moves 30 cm"),
        ("option A2 hold", "no move: hold"),
        ("set A2 criticals=leg", "moves 7 cm"),
        ("set A2 criticals=leg\noption A2 sprint", "moves 14 cm"),
        ("set A2 prone=yes", "no move: prone"),
    ],
)
def test_the_line_under_the_roster_gives_the_move_and_the_ranges(tmp_path, lines, shown):
    seat = table(tmp_path, f"{SKIRMISH}turn : 7 3\n{lines}")
    seat.controls.press("unit:A2")
    assert shown in seat.rows()[6]
    assert "autopistol 20/50 cm" in seat.rows()[6]


def test_a_long_name_leaves_room_for_every_range(tmp_path):
    seat = table(tmp_path, COMBAT + 'set A5 name="Bartholomew Featherstonehaugh"')
    seat.controls.press("unit:A5")
    assert "moves 15 cm  chaingun 20/60 cm, rocket pod 30/90 cm" in seat.rows()[6]


def test_an_arena_model_shows_its_speed_if_its_card_has_one(tmp_path):
    seat = table(tmp_path, BOUT.replace('"Bastion"', '"Bastion" spd=5'))
    assert "SPD" not in seat.rows()[3]
    seat.controls.press("unit:B2")
    assert 'SPD 5"' in seat.rows()[3]


@pytest.mark.parametrize("size", [(80, 24), (60, 30), (130, 30), (160, 48)])
def test_effects_move_no_row_and_no_figure(tmp_path, size):
    seat = table(tmp_path, COMBAT)

    def places():
        rows = seat.rows(*size)
        return [(y, row.find("━"), row.find("●")) for y, row in enumerate(rows) if "━" in row or "panel" in row]

    before = places()
    seat.play("set A2 prone=yes roof=yes criticals=leg effects=shaken,confused")
    assert places() == before


def test_effects_that_do_not_fit_are_counted(tmp_path):
    seat = table(tmp_path, COMBAT + "set A2 prone=yes roof=yes criticals=leg effects=shaken,confused")
    assert seat.rows()[2][:40].rstrip().endswith("con sha pro +2")


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
def test_nothing_moves_as_the_panel_grows(tmp_path, size):
    seat = table(tmp_path, COMBAT)
    places = set()
    for keys in ("2 f 3 s", "9", "1 0 1 0"):
        seat.keys(keys)
        rows = seat.rows(*size)
        marks = ("Neon Saints  ", "Combat phase", "A2 fires", "▸")
        places.add(tuple(next(y for y, row in enumerate(rows) if mark in row) for mark in marks))
    assert "Critical on B3" in rows[-1]
    assert len(places) == 1


def test_a_large_terminal_has_attacker_and_target_side_by_side(tmp_path):
    seat = table(tmp_path, COMBAT)
    seat.keys("2 f 3 s 9 1 0 1 0")
    left, right = (" ".join(row[half] for row in seat.rows(160, 48)) for half in (slice(80), slice(80, None)))
    assert all(text in left for text in ("Attacker", "A2 Woo", "38 of 38"))
    assert all(text in right for text in ("Target", "B3 Woo", "18 of 38", "-20"))
    seat.controls.press("escape")
    assert "18 of 38" not in " ".join(seat.rows(160, 48))


def test_large_figures():
    assert large(47, 1) == ("█ █ ▀▀█", "▀▀█   █", "  ▀   ▀")
    assert large(1, 2) == ("  ██  ", "████  ", "  ██  ", "  ██  ", "██████")


@pytest.mark.parametrize("size", [(30, 8), (60, 20), (80, 24), (100, 60), (160, 48), (300, 90)])
def test_the_scoreboard_fits_two_to_four_sides_in_any_terminal(tmp_path, size):
    matches = [play_script(COMBAT).match, play_script(BOUT).match]
    matches += [opened(tmp_path, sides=SIDES[:sides]).match for sides in (3, 4)]
    for match in matches:
        seat = Table(tmp_path, match)
        seat.arrangement.scoreboard = True
        rows = seat.rows(*size)
        assert len(rows) == size[1] - 2
        assert max(map(len, rows)) <= size[0]
        if size[0] >= 80:
            assert any("█" in row for row in rows)
            units = [unit for side in seat.controls.view.overview.sides for unit in side.units[:9]]
            assert all(any(unit.name[:8] in row for row in rows) for unit in units)


async def test_play_goes_on_under_the_scoreboard(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("z")
        # Side B has 50 + 45 + 38 + 25 + 38 Hits.
        assert all(row in seat.text for row in large(196, 2))
        await seat.keys("2 f 3 s 9 1 0 1 0")
        assert all(row in seat.text for row in large(176, 2))
        await seat.keys("z")
        assert "█" not in seat.text
