"""Catchers and Rats on an open table of 24 x 12 squares. An Arnie's charge is its 20 cm sprint and base contact."""

from random import Random

from msgspec.structs import replace

from pike_tui.games.pike.board.layout import Area, Layout, Piece
from pike_tui.games.pike.lab.battlefield import Battlefield
from pike_tui.games.pike.lab.bot import Bot
from pike_tui.games.pike.lab.ground import CONTACT, Ground
from pike_tui.games.pike.lab.simulate import Trial
from tests.games.pike.lab.test_bots import STEADY, house

CHARGE = 20 + CONTACT


def chase(cells, first, turn=2, pieces=()):
    """Only the units in `cells` are left, and side `first` has won the initiative."""
    rules = house(STEADY)
    ground = Ground(Layout(24, 12, 0, pieces, ((0, 0), (23, 11)), {}), rules)
    start = Trial(rules, "im-invincible", ("arnie",) * 9, ("chan",) * 3).start()
    units = {name: replace(unit, withdrawn=name not in cells) for name, unit in start.units.items()}
    order = tuple(sorted("AB", key=lambda side: side != first))
    field = Battlefield(rules, start, ground, Random(0))
    state = replace(start, units=units, turn=turn, phase="activation", order=order)
    field.begin(state, {name: ground.spot(cell) for name, cell in cells.items()})
    return field


def option(field):
    Bot(field, "A").activation()
    return field.state.units["A1"].option


def move(field, side):
    Bot(field, side).activation()
    Bot(field, side).movement()


def test_a_catcher_that_must_move_first_holds_and_otherwise_sprints():
    cells = {"A1": (2, 5), "B1": (12, 5)}
    assert option(chase(cells, first="A")) == "hold"
    assert option(chase(cells, first="B")) == "sprint"
    assert option(chase(cells, first="A", turn=1)) == "sprint"


def test_catchers_fan_out_from_one_spot():
    field = chase({"A1": (2, 5), "A2": (2, 5), "A3": (2, 5), "B1": (12, 5)}, first="B")
    move(field, "A")
    rows = [field.ground.cell[field.at[name]][1] for name in ("A1", "A2", "A3")]
    assert max(rows) - min(rows) >= 4


def test_a_catcher_engages_a_rat_within_its_charge():
    field = chase({"A1": (2, 5), "B1": (7, 5)}, first="B")
    move(field, "A")
    assert field.state.engagements == (("A1", "B1"),)


def test_a_rat_that_moves_first_does_not_hide_within_a_charge():
    cells = {"A1": (3, 5), "A2": (3, 5), "A3": (3, 5), "B1": (5, 5)}
    field = chase(cells, first="B", pieces=(Piece("building", Area(2, 5)),))
    move(field, "B")
    assert field.ground.walk(field.at["A1"])[field.at["B1"]] > CHARGE
