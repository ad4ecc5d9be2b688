"""Giving, taking back and showing an action's answers."""

from msgspec.structs import replace

from pike_tui.engine.actions import CONFIRMED, Action, Asked, Progress, find_options
from pike_tui.engine.dice import Rolled
from pike_tui.engine.events import literal
from pike_tui.engine.steps import Choice


def answered(action: Action, key: str, answer: str | Rolled) -> Action:
    if isinstance(answer, Rolled):
        return replace(action, rolls=action.rolls | {key: answer})
    # Whatever was confirmed before may have changed with this answer.
    return replace(action, words=without(action, CONFIRMED).words | {key: answer})


def without(action: Action, key: str) -> Action:
    words = {name: word for name, word in action.words.items() if name != key}
    return replace(action, words=words, rolls={name: rolled for name, rolled in action.rolls.items() if name != key})


def forced(action: Action, force: bool) -> Action:
    """Once a rule is overruled, it stays so for the rest of the action."""
    return replace(action, force=action.force or force)


def answers_to_take_back(progress: Progress) -> list[Asked]:
    """Who acts was chosen before the action began, so it is not among them."""
    return [asked for asked in progress.trail if asked.given and asked.key != "unit"]


def opposite(asked: Asked) -> str | None:
    """The other answer, where a question has just two."""
    if not isinstance(asked.question, Choice) or asked.question.many or len(asked.question.options) != 2:
        return None
    return next((option.value for option in asked.question.open if option.value != asked.answer), None)


def shown_answer(asked: Asked) -> str:
    """An answer as its question showed it."""
    if isinstance(asked.question, Choice):
        return ", ".join(option.label for option in find_options(asked.question, asked.answer)) or "no one"
    return literal(asked.answer)
