"""Who plays each side of a match that is being set up: a person, or a bot of some level."""

from pike_tui.games.catalogue import game_called
from pike_tui.ui.games.pike.plan import Plan

PERSON = "a person"


def levels(plan: Plan) -> list[str]:
    """Weakest first."""
    return list(game_called(plan.rules.game).bots())


def player_of(plan: Plan, letter: str) -> str:
    return f"the {plan.bots[letter]}" if letter in plan.seated_bots else PERSON


def players_text(plan: Plan) -> str:
    if not plan.seated_bots:
        return "people"
    return " v ".join(plan.bots.get(letter, "person") for letter in plan.letters)


def against(plan: Plan, level: str) -> dict[str, str]:
    """Bots on every side but one person's, and on any side that is added later."""
    own = next((letter for letter in plan.letters if letter not in plan.bots), "A")
    return {letter: level for letter in "ABCD" if letter != own}


def usual_line_ups(plan: Plan) -> list[tuple[str, dict[str, str]]]:
    strongest = levels(plan)[-1]
    return [
        *((f"You against the {level}", against(plan, level)) for level in levels(plan)),
        ("People on every side", {}),
        ("Bots on every side, to watch", dict.fromkeys("ABCD", strongest)),
    ]
