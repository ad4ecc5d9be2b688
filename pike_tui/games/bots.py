"""A bot is a seat like any other: it sends one action at a time, and answers only its own side's questions."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any, NamedTuple, Protocol

from msgspec.structs import replace

from pike_tui.engine.actions import Action, Answers, Asked, Progress, is_secret, owner_of
from pike_tui.engine.match import Match
from pike_tui.engine.steps import Choice, Confirm, Question


class BotAction(NamedTuple):
    action: Action
    why: str = ""
    """A few words for the player, in which `{A1}` stands for a name."""


class Bot(Protocol):
    """It changes nothing and remembers nothing of the match, so undo and a restart cannot confuse it."""

    def next_action(self, match: Match) -> BotAction:
        """What its side does next, while the go is its own. When it has finished, that is to move play on."""

    def answer(self, match: Match, action: Action, asked: Asked) -> str:
        """A choice that is its side's to make, in its own action or in an enemy's."""


BotMaker = Callable[[str], Bot]
"""Takes the side."""


class Goes(Protocol):
    """A game's order of play, which is kept strictly while a bot has a side."""

    def finish(self, rules: Any, state: Any) -> Action:
        """What ends the present go, and no other. It is always legal."""

    def might_do(self, rules: Any, state: Any) -> Iterable[Action]:
        """The beginning of all else that the side with the go could try. If all are refused, the go is empty."""

    def in_turn(self, rules: Any, state: Any, action: Action, bots: frozenset[str]) -> Action:
        """A person's action, cut short so that it skips no go. Raises `PikeError` if it is not theirs to take now."""


def plain_answer(question: Question) -> str:
    """The answer that takes no thought: yes, the default, or else the first open option."""
    if isinstance(question, Confirm):
        return "yes"
    default = getattr(question, "default", None)
    if default is None and isinstance(question, Choice) and question.open:
        return question.open[0].value
    return default or ""


def as_told(action: Action, progress: Progress) -> Action:
    """The action as a bot is shown it, which is without the choices that were made in secret."""
    secrets = {asked.key for asked in progress.trail if is_secret(asked)}
    return replace(action, words={key: word for key, word in action.words.items() if key not in secrets})


def play_action(match: Match, action: Action, bots: Mapping[str, Bot], random: Random) -> Progress:
    """Play an action in which every side is a bot, with the app's dice. A refusal is a bot's fault, and is raised."""
    answers = Answers(roller=lambda roll: roll.dice.roll(random), unwatched=True)
    while (progress := match.attempt(action, answers)).waiting:
        asked = progress.waiting
        bot = bots.get(owner_of(asked, action, match.state)) or next(iter(bots.values()))
        words = action.words | {asked.key: bot.answer(match, as_told(action, progress), asked)}
        action = replace(action, words=words, rolls=progress.action.rolls)
    match.commit(progress)
    return progress


def play_out(match: Match, bots: Mapping[str, Bot], random: Random, last_turn: int = 30) -> None:
    """Play to the end or, where there is no turn limit, to the end of `last_turn`."""
    game, rules = match.game, match.rules
    while not match.state.result:
        if action := game.due(rules, match.state):
            if match.state.turn >= last_turn:
                return
        else:
            action = bots[game.whose_go(rules, match.state)].next_action(match).action
        play_action(match, action, bots, random)
