"""Before the first turn: the hazard rolls, who goes first, and where the hazards go."""

from pike_tui.common.errors import Refused
from pike_tui.common.text import counted, listed
from pike_tui.engine.ending import side_options
from pike_tui.engine.events import MATCH, Note
from pike_tui.engine.steps import NONE, Choice, Forbid, Impossible, Option, Roll, Steps, change, high
from pike_tui.games.arena.rules.rolls import d6
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import State

WALLS = tuple(f"wall-{number}" for number in range(1, 9))
"""Clockwise from side B's back wall. Side A's is the fifth."""
BACK_WALLS = ("wall-1", "wall-5")
SPOTS = tuple(f"cover-{letter}" for letter in "abcd")

# A digit in the outline is part of that wall, and a letter is a cover spot.
_OUTLINE = """\
       11111111111
     88           22
   88   a       b   22
  7                   3
  7                   3
   66   d       c   44
     66           44
       55555555555"""
_LABELS = {(0, 19): "1 B's back wall", (1, 22): "2", (3, 25): "3", (6, 22): "4", (7, 19): "5 A's back wall"}
_LABELS |= {(6, 2): "6", (3, 0): "7", (1, 2): "8"}


def placed(state: State, what: str, by: str = "") -> list[str]:
    return [place for place, side in state.hazards or () if place.startswith(what) and by in ("", side)]


def octagon(state: State) -> tuple[str, ...]:
    """The arena from above. Spikes are X, and cover is a block."""
    rows = [list(row.ljust(36)) for row in _OUTLINE.splitlines()]
    for row in rows:
        for x, mark in enumerate(row):
            if mark.isdecimal():
                row[x] = "X" if f"wall-{mark}" in placed(state, "wall") else "═╲│╱═╲│╱"[int(mark) - 1]
            elif f"cover-{mark}" in placed(state, "cover"):
                row[x] = "█"
    for (y, x), label in _LABELS.items():
        rows[y][x : x + len(label)] = label
    return tuple("".join(row).rstrip() for row in rows)


def roll_hazards(rules: Rules, state: State) -> Steps[None]:
    if state.turn or state.rolled_for_hazards:
        raise Refused("The bout has begun" if state.turn else "The hazards have been rolled for")
    yield Note("Hazards and initiative", "heading")
    for side in state.sides.values():
        rolled = yield from Roll(
            "hazards", d6(1), side.id, f"Hazards for {side}", f"two on {rules.hazards.two_on}+", worth=high
        )
        allowance = 2 if rolled.total >= rules.hazards.two_on else 1
        yield Note(f"{side}: {rolled}, so {counted(allowance, 'hazard')}")
        state = yield from change(state, side.id, allowance=allowance)
    totals = dict.fromkeys(state.sides, 0)
    while len(set(totals.values())) == 1:
        for side in state.sides.values():
            rolled = yield from Roll(
                "initiative", d6(1), side.id, f"Initiative for {side}", "highest chooses", worth=high
            )
            totals[side.id] = rolled.total
        yield Note(f"Initiative: {listed(f'{state.sides[side]} {total}' for side, total in totals.items())}")
    winner, loser = sorted(totals, key=lambda side: -totals[side])
    options = (
        Option("first", "First", "f", detail="places hazards, deploys and plays first"),
        Option("second", "Second", "s"),
    )
    choice = yield from Choice("choice", f"{state.sides[winner]} choose", options, "first", owner=winner)
    first = winner if choice == "first" else loser
    yield Note(f"{state.sides[first]} go first")
    yield from change(state, MATCH, first=first, hazards=state.hazards or (), rolled_for_hazards=True)


def set_first(rules: Rules, state: State) -> Steps[None]:
    if state.turn:
        raise Refused("The bout has begun")
    side = yield from Choice("side", "Who plays first?", side_options(state))
    yield Note(f"{state.sides[side]} go first", "title")
    yield from change(state, MATCH, first=side)


def next_to_place(state: State) -> str:
    return next((side for side in state.order if state.sides[side].allowance), "")


def _why_not(rules: Rules, state: State, side: str, place: str) -> str:
    limits = rules.hazards
    if place in placed(state, ""):
        return Impossible("It is taken")
    if place in BACK_WALLS:
        return "A back wall cannot be spiky"
    if place in WALLS:
        full = len(placed(state, "wall")) >= limits.spiky_walls
        return f"The arena holds {counted(limits.spiky_walls, 'Spiky Wall')}" if full else ""
    if len(placed(state, "cover")) >= limits.cover:
        return f"The arena holds {limits.cover} pieces of cover"
    if len(placed(state, "cover", side)) >= limits.cover_each:
        return f"A player places only {limits.cover_each} cover"
    return ""


def place(rules: Rules, state: State) -> Steps[None]:
    yield from Forbid("The bout has begun" if state.turn else "")
    side = state.sides[(yield from Choice("side", "Who places?", side_options(state)))]
    # A script may leave out the rolls, and then a side places the most that they could allow: two.
    left = side.allowance if state.rolled_for_hazards else max(0, 2 - len(placed(state, "", side.id)))
    yield from Forbid("" if left else f"{side} have no hazard left to place")
    if next_to_place(state) not in ("", side.id):
        yield Note(f"Out of order: {state.sides[next_to_place(state)]} place first", "warning")
    options = []
    for name in (*WALLS, *SPOTS):
        label = f"{'Spikes on wall' if name in WALLS else 'Cover on'} {name[-1]}"
        options.append(Option(name, label, name[-1], _why_not(rules, state, side.id, name), hidden=name in BACK_WALLS))
    prompt = f"{side} place a hazard, with {left} to go"
    name = yield from Choice("place", prompt, (*options, Option(NONE, "No more", "n")), picture=octagon(state))
    if name == NONE:
        yield Note(f"{side} place no more", "title")
    else:
        yield Note(f"{side} put {'spikes on wall' if name in WALLS else 'cover on spot'} {name[-1]}", "title")
        state = yield from change(state, MATCH, hazards=(*(state.hazards or ()), (name, side.id)))
    yield from change(state, side.id, allowance=0 if name == NONE else max(0, side.allowance - 1))
