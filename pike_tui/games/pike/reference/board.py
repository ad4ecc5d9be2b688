"""The rules reference: play on the app's board."""

from pike_tui.engine.rulesets.reference_parts import book, house, ruling, using
from pike_tui.engine.views import Topic
from pike_tui.games.pike.board.layout import CELL
from pike_tui.games.pike.ruleset.shape import Rules


def squares(rules: Rules) -> Topic:
    parts = (
        house(f"The book measures freely. The app's board has squares of {CELL} cm, and answers for the table."),
        house("A point such as 20,10 is in cm from the left and the top, and names its square. North is the top."),
        house("A unit faces one of eight ways: N, NE, E, SE, S, SW, W or NW."),
        house("Upstairs is the roofs and the gangways. The ground is every square without a building or a roof."),
        house("A square holds one unit on each storey. A unit that is out leaves the board, as does a fallen gangway."),
        house("Where a rule wants the nearest square or unit, ties go to the topmost, and then the leftmost."),
        house("Units start where the scenario says. Reinforcements come on in their side's starting area."),
    )
    return Topic("The board: squares", parts)


def moving(rules: Rules) -> Topic:
    board, movement = rules.board, rules.movement
    parts = (
        house("A unit moves once a turn. Its allowance is its Move, after criticals, times its movement option."),
        house(
            f"Its cheapest path, with the last turn, may cost the allowance plus {board.slack} cm. An allowance of 0 "
            "gets nothing extra."
        ),
        house(f"A step costs {CELL} cm, or {board.diagonal} on a diagonal."),
        using(rules, book(f"A step into rubble costs {movement.rubble} times as much."), "movement.rubble"),
        using(rules, book(f"Going between a ramp and its roof costs {movement.ramp} cm more."), "movement.ramp"),
        house("A ramp leads to a roof square that shares a side with it. A wall can be stood on."),
        house(
            "A unit turns to face each step before taking it, and may turn once more at the end. Each turn is paid "
            "by itself, at its size's cost. Turning on the spot is a move."
        ),
        house("A diagonal step needs floor, on that storey, in both squares beside it. Units there do not matter."),
        house("A unit may pass through friends but not enemies, and ends on a free square."),
        house(
            "An engaged unit must break away first. One that falls back must end further from the nearest enemy, "
            "if it can."
        ),
        house("A unit enters a station from its square or one around it, and comes out on the nearest free square."),
        house("The vehicle keeps to its route. A unit in its way is put on the nearest free square."),
    )
    return Topic("The board: moving", parts)


def sight(rules: Rules) -> Topic:
    parts = (
        house("Range is the line between the two squares' centres, whatever the storeys. A limit is within range."),
        book("A unit shoots within the 180 degrees to its front, and buildings block sight."),
        house("A target exactly to one side is within that arc."),
        house("Sight is blocked by a square that the line passes through, or by two whose corners it passes between."),
        house(
            "A roof blocks too, unless both units are upstairs or one stands on that same roof. Units, walls, rubble "
            "and gangways never block, so sight is always mutual."
        ),
        ruling("The same roof is one piece. Two roofs that touch are still two."),
        house(
            "A wall protects a target if both units are on the ground, and the line passes through a wall in one of "
            "the eight squares around the target, other than the shooter's own."
        ),
        house("A hologram is seen by all who have sight of her, whichever way they face."),
        house("A gangway is shot at its nearest square in sight."),
        house(f"An escort within {rules.board.escort} cm of the vehicle may shield it."),
    )
    return Topic("The board: range and sight", parts)


def contact(rules: Rules) -> Topic:
    parts = (
        house("Base contact is a square one step away on the same storey. Contact alone engages no one."),
        ruling("A unit tries to engage once a turn."),
        house("Engaged units face each other, at no cost."),
        house(
            f"The distance to an edge is {CELL} cm for each upstairs square between the pusher and the nearest drop, "
            "along a row or a column."
        ),
        house("A unit that falls lands on the nearest free ground square."),
        house(
            f"A jump needs a target on the ground, in sight and within {rules.board.jump} cm, with a free ground "
            "square beside it. The jumper lands on the nearest."
        ),
    )
    return Topic("The board: close combat", parts)
