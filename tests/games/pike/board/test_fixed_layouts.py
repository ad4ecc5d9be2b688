"""Layouts that a scenario or a player supplies, and changing them."""

import re

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.engine.rulesets.ruleset import as_table
from pike_tui.games.catalogue import load_rules, rules_from
from pike_tui.games.pike.board.editing import on_table, replaced, without
from pike_tui.games.pike.board.fixed import fitted, layout_in, shortcomings, typed_piece
from pike_tui.games.pike.board.generate import lay_out
from pike_tui.games.pike.board.notation import write_layout
from pike_tui.games.pike.board.pieces import pieces_of
from pike_tui.services.league.house_rules import RulesDraft
from tests.home_made import home_made

RULES = load_rules("pike")
YARD = ["roof 10,10 15x10", "ramp 25,10", "station 0,0", "station 55,55", "start 0,50 25x10 side=A"]


def with_yard(folder, pieces):
    return home_made(folder, f'extends = "pike"\n[scenarios.skirmish]\ntable = [60, 60]\npieces = {pieces}\n')


def board(*pieces):
    return layout_in("\n".join(["board 60x60", *(f"piece {piece}" for piece in pieces)]))


def words(layout):
    return [str(piece) for piece in pieces_of(layout)]


def test_a_fixed_layout_is_the_map_for_every_seed(tmp_path):
    rules = with_yard(tmp_path, [*YARD, "station 55,0", "start 30,0 25x10 side=C"])
    assert sorted(words(lay_out(rules, "skirmish", 1))) == sorted(YARD)
    assert len(words(lay_out(rules, "skirmish", 2, sides=3))) == len(YARD) + 2


@pytest.mark.parametrize(
    ("piece", "reason"),
    [
        ("wall 15,15", "The wall at 15,15 overlaps the roof at 10,10"),
        ("roof 50,50 15x15", "The roof at 50,50 runs off the board"),
        ("tower 0,0", "tower"),
        ("wall 5,5 7x5", "multiple of 5"),
        ("start 0,0", "names its side"),
        ("", "Write: piece"),
    ],
)
def test_a_bad_piece_is_named_by_its_place(tmp_path, piece, reason):
    with pytest.raises(PikeError, match=rf"scenarios\.skirmish\.pieces: piece 6, .*{re.escape(reason)}"):
        with_yard(tmp_path, [*YARD, piece])


def test_house_rules_can_retype_the_pieces(tmp_path):
    draft = RulesDraft(with_yard(tmp_path, YARD))
    (setting,) = draft.settings("skirmish pieces")
    draft.enter(setting, f"{setting.text}, wall 40,40")
    assert draft.checked().scenarios["skirmish"].pieces == (*(piece.lower() for piece in YARD), "wall 40,40")


def test_house_rules_can_change_the_board_of_rules_saved_without_one(tmp_path):
    table = as_table(RULES)
    del table["board"]
    table["origins"] = {path: origin for path, origin in table["origins"].items() if not path.startswith("board.")}
    draft = RulesDraft(rules_from(table))
    (diagonal,) = draft.settings("board diagonal")
    assert diagonal.value == 7
    draft.enter(diagonal, "8")
    draft.write(tmp_path / "old.toml")
    board_rules = load_rules(str(tmp_path / "old.toml")).board
    assert (board_rules.diagonal, board_rules.slack) == (8, 2)


def test_a_layout_is_read_out_of_a_whole_script():
    layout = lay_out(RULES, "convoy", 3)
    script = ["scenario convoy", *write_layout(layout, on_board=False), "turn : 7 3"]
    assert words(layout_in("\r\n".join(script))) == words(layout)


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "no layout"), ("\npiece wall 0,0", "line 2: A piece comes after"), ("board seed=3", "line 1: .*no seed")],
)
def test_what_is_not_a_layout(text, message):
    with pytest.raises(PikeError, match=message):
        layout_in(text)


def test_a_layout_gains_and_loses_a_route_with_its_scenario():
    convoy = fitted(board(*YARD), RULES.scenarios["convoy"], 2)
    assert len(convoy.route) == 35 // 5 + 1
    assert fitted(convoy, RULES.scenarios["skirmish"], 2) == board(*YARD)


def test_what_a_layout_lacks():
    skirmish = RULES.scenarios["skirmish"]
    assert not list(shortcomings(board(*YARD, "gangway 15,20 5x10", "roof 10,30 10x10"), skirmish, 2, 5))
    assert list(shortcomings(board("roof 10,10", "ramp 15,15", "station 0,0", "start 0,5 side=B"), skirmish, 2, 5)) == [
        "There is no station S2: each of 2 sides needs one.",
        "No ramp leads to the roof at 10,10.",
        "The ramp at 15,15 is beside no roof.",
        "Side B has 1 square to start on, for 5 units.",
    ]


def test_a_moved_gangway_keeps_its_number():
    moved = replaced(board("gangway 0,0", "gangway 10,0"), typed_piece("gangway 0,0"), typed_piece("gangway 30,0"))
    assert words(moved) == ["gangway 30,0", "gangway 10,0"]


def test_a_route_moves_whole_and_is_cut_short():
    layout, middle = board("route 0,0", "route 5,0", "route 10,0"), typed_piece("route 5,0")
    assert replaced(layout, middle, typed_piece("route 5,10")).route == ((0, 2), (1, 2), (2, 2))
    assert without(layout, middle).route == ((0, 0),)
    with pytest.raises(PikeError, match="runs off the board"):
        replaced(layout, middle, typed_piece("route 0,0"))


def test_a_table_cannot_shrink_from_under_a_piece():
    with pytest.raises(PikeError, match="The station at 55,55 runs off"):
        on_table(board(*YARD), 11, 12)
