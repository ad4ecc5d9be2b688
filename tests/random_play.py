"""A player of any game who answers every question at random, and knows no rules."""

from contextlib import suppress

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.engine.actions import CONFIRMED, Action, Answers
from pike_tui.engine.events import MATCH
from pike_tui.engine.steps import NONE, Choice, Confirm, Impossible

AWKWARD_NAMES = ('Åsa & "Bo" <b>', "[/red]", "鉄人", "=1+1", "{A1}", "force", "a # b : c", "back\\", "“none”")


def _answer(question, force, random):
    if isinstance(question, Confirm):
        return "yes"
    if not isinstance(question, Choice):
        return str(random.randint(0, 12))
    possible = [option for option in question.options if not isinstance(option.why_not, Impossible)]
    values = [option.value for option in (possible if force else question.open)]
    if question.many:
        return ",".join(random.sample(values, random.randint(0, min(3, len(values))))) or NONE
    return random.choice(values)


def finish(match, action, random):
    """Answer whatever `action` asks, and commit it. Raises `PikeError` if the rules refuse."""
    answers = Answers(roller=lambda roll: roll.dice.roll(random))
    while True:
        progress = match.attempt(action, answers)
        action = replace(action, rolls=progress.action.rolls)
        asked = progress.waiting
        if not asked:
            # Now and then change an answer that is only shown, such as a wall.
            quiet = [a for a in progress.trail if isinstance(a.question, Choice) and a.question.key and not a.given]
            if not quiet or random.random() < 0.7:
                return match.commit(progress)
            asked = random.choice(quiet)
        key = CONFIRMED if isinstance(asked.question, Confirm) else asked.key
        action = replace(action, words={**action.words, key: _answer(asked.question, action.force, random)})


def random_edit(match, random):
    """A referee's edit of one field, to a value that may or may not fit."""
    state = match.state
    subject = random.choice([MATCH, *state.sides, *state.units])
    field = random.choice(match.game.sheet(match.rules, state, subject).fields)
    hinted = field.hint.replace(",", " ").replace(";", " ").split()
    values = field.choices or [str(random.randint(0, 12)), random.choice([*hinted, *state.units])]
    value = random.choice(AWKWARD_NAMES if field.key == "name" else values)
    return Action("set", {"unit": subject, field.key: value})


def play_randomly(match, random, weights, *, tries=150, forced=0.0, edits=0.0):
    """Try actions until the match ends. `weights` makes some verbs more or less common than the usual 1."""
    verbs = [verb for verb in match.game.verbs if verb != "set"]
    for _ in range(tries):
        if match.state.result:
            return
        if random.random() < edits:
            action = random_edit(match, random)
        else:
            (verb,) = random.choices(verbs, [weights.get(verb, 1) for verb in verbs])
            due = match.game.due(match.rules, match.state)
            action = due or Action(verb, force=random.random() < forced)
        with suppress(PikeError):
            finish(match, action, random)
