"""The questions for a shot that the players have worked out themselves, in place of its dice."""

from pike_tui.common.text import whole_number
from pike_tui.engine.dice import Dice
from pike_tui.engine.steps import Choice, Fact, Forbid, Option, Steps
from pike_tui.games.pike.state import Unit

RESULT = Choice(
    "result",
    "Result",
    (
        Option("dice", "by the dice", "d"),
        Option("missed", "it missed", "m"),
        Option("hit", "it takes…", "t"),
        Option("critical", "critical hit, it takes…", "k"),
    ),
    default="dice",
    quiet=True,
    key="o",
    shortcuts=True,
)


def ask_damage(target: Unit, damage: Dice) -> Steps[int]:
    prompt = f"How much damage does {target} take, after any wall?"
    amount = int((yield from Fact("takes", prompt, lambda text: whole_number(text, "The damage"))))
    most = damage.count * damage.sides + damage.plus
    if amount > most:
        yield from Forbid(f"{damage} deals at most {most}")
    return amount
