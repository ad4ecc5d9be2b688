"""Match notation: a line as an action, a script as a match, and back again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import takewhile

from pike_tui.common.errors import PikeError, Refused
from pike_tui.common.text import listed, quoted, unknown
from pike_tui.engine.actions import Action, Answers, Progress
from pike_tui.engine.board_views import WHERE
from pike_tui.engine.dice import Rolled, take_roll
from pike_tui.engine.events import Note, literal, spell
from pike_tui.engine.match import Match
from pike_tui.engine.notation.lines import Line, on_line, read_line, word
from pike_tui.engine.playable import AnyPlayable, Verb
from pike_tui.engine.state import AnyState, fold
from pike_tui.engine.steps import Choice, Fact, Roll, picked

MOST_LINES = 10_000


def read_script(text: str) -> list[Line]:
    if text.removesuffix("\n").count("\n") >= MOST_LINES:
        raise PikeError(f"a script can have at most {MOST_LINES:,} lines")
    lines = []
    for number, raw in enumerate(text.split("\n"), 1):
        with on_line(number):
            if line := read_line(raw, number):
                lines.append(line)
    return lines


def why_no_action(game: AnyPlayable, verb: str) -> str:
    if verb == "ruleset":
        return "A script has one ruleset line, and it comes first"
    if verb in game.setup_verbs:
        return f"A {verb} line belongs at the top of a script, before play starts"
    return unknown("action", verb, [*game.verbs, *game.setup_verbs])


def split_script(game: AnyPlayable, lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """The lines that set a match up, and its actions. A `set` line among the setup lines counts as an action."""
    early = list(takewhile(lambda line: line.verb not in game.verbs or game.verbs[line.verb].after_the_end, lines))
    for line in early:
        if line.verb not in (*game.setup_verbs, *game.verbs):
            with on_line(line.number):
                raise PikeError(why_no_action(game, line.verb))
    opening = [line for line in early if line.verb in game.setup_verbs]
    return opening, [*(line for line in early if line.verb not in game.setup_verbs), *lines[len(early) :]]


def read_action(game: AnyPlayable, line: Line) -> Action:
    if line.verb not in game.verbs:
        raise PikeError(literal(why_no_action(game, line.verb)))
    verb = game.verbs[line.verb]
    words = dict(line.options)
    places = [place for place in verb.places if place not in line.options]
    for text in line.words:
        if text.lower() in verb.flags:
            key, value = verb.flags[text.lower()]
        elif places:
            key, value = places.pop(0), text
        else:
            raise PikeError(f"{literal(quoted(text))} has no place in this line. Write: {verb.usage}")
        if key in words:
            raise PikeError(f"The {key} is given twice")
        words[key] = value
    for name, allowed in verb.lists.items():
        for item in picked(words.pop(name, "").lower()):
            if item not in allowed:
                takes = f"takes {listed(allowed, 'or')}" if allowed else "does not apply"
                raise PikeError(f"In {verb.name}, {name}= {takes}, not {literal(quoted(item))}")
            words[f"{name}.{item}"] = "yes"
    for name, (key, value) in verb.implies.items():
        if name in words:
            words.setdefault(key, value)
    return Action(verb.name, words, force=line.force)


def attempt_line(match: Match, line: Line, *, may_wait: bool = False) -> Progress:
    """Play a line on a scratch state. With `may_wait`, one with no dice may stop at a question."""
    if line.dice:
        # An older script gives dice that the rules now skip. If the line can be read that way, that reading wins.
        with suppress(PikeError):
            return _attempt(match, line, may_wait=may_wait, spare_dice=True)
    try:
        return _attempt(match, line, may_wait=may_wait, spare_dice=False)
    except PikeError:
        verb = match.game.verbs.get(line.verb)
        if not may_wait and verb and verb.as_first_released and (state := verb.as_first_released(match.state)):
            with suppress(PikeError):
                progress = _attempt(match, line, may_wait=False, spare_dice=True, state=state)
                progress.events.append(Note("This line fits only the rules of the first release", "warning"))
                return progress
        raise


def _attempt(match: Match, line: Line, *, may_wait: bool, spare_dice: bool, state: AnyState | None = None) -> Progress:
    action, dice = read_action(match.game, line), list(line.dice)
    verb = match.game.verbs[action.verb]

    def roller(roll: Roll) -> Rolled | None:
        if may_wait and not line.dice:
            return None
        try:
            return take_roll(dice, roll.dice, faces_matter=roll.faces_matter)
        except PikeError as error:
            raise PikeError(f"{roll.prompt} ({roll.dice}): {literal(str(error))}") from error

    progress = match.attempt(action, Answers(assume=True, roller=roller, spare_dice=spare_dice), state)
    if verb.check_spare:
        unused = {key: word for key, word in action.words.items() if key not in progress.action.words}
        try:
            verb.check_spare(match.rules, match.state, unused)
        except PikeError as error:
            raise PikeError(literal(str(error))) from error
    if waiting := progress.waiting:
        if may_wait and not line.dice:
            progress.action.words.update(action.words | progress.action.words)
            return progress
        question = waiting.question
        values = [option.value for option in question.open] if isinstance(question, Choice) else []
        name = "square" if waiting.key == WHERE else waiting.key
        needed = f"{name} ({listed(values, 'or')})" if values else name
        raise PikeError(f"The {needed} is missing. Write: {verb.usage}")
    _check_all_used(verb, action, progress)
    if dice:
        last = [asked.question.prompt for asked in progress.trail if isinstance(asked.question, Roll)][-1:]
        after = f"the last roll was: {last[0]}" if last else "this action rolled none"
        if not last and fold(match.state, progress.events).result:
            after = "the match ends before they are rolled"
        raise PikeError(f"Too many dice: {literal(quoted(' '.join(dice)))} left over, and {after}")
    return progress


def _check_all_used(verb: Verb, action: Action, progress: Progress) -> None:
    asked = [step.key for step in progress.trail if isinstance(step.question, Choice | Fact)]
    for key in action.words:
        if key not in progress.action.words and key.partition(".")[0] not in verb.spare:
            if f"{key}=" in verb.usage or key in verb.flags:
                raise PikeError(f"{key} does not apply here")
            raise PikeError(literal(unknown("key", key, [k for k in (*asked, *verb.spare) if k not in verb.places])))


@contextmanager
def playing(line: Line) -> Iterator[None]:
    """An error names the line, and says if it can be overruled."""
    with on_line(line.number):
        try:
            yield
        except PikeError as error:
            hint = ". Add the word force to overrule that" if isinstance(error, Refused) and not error.firm else ""
            raise PikeError(spell(str(error), {}) + hint) from error


def play_lines(match: Match, lines: Sequence[Line]) -> list[str]:
    """Play each line into the match, and return the warnings."""
    warnings = []
    for line in lines:
        with playing(line):
            progress = attempt_line(match, line)
        match.commit(progress)
        warnings += [
            f"line {line.number}: {spell(event.text, {})}"
            for event in progress.events
            if isinstance(event, Note) and event.tone == "warning"
        ]
    return warnings


def write_action(game: AnyPlayable, action: Action) -> str:
    verb, words = game.verbs[action.verb], dict(action.words)
    parts = [verb.name]
    for place in verb.places:
        if place not in words or words[place].lower() in verb.flags:
            break
        parts.append(word(words.pop(place)))
    for name, allowed in verb.lists.items():
        if items := [item for item in allowed if words.pop(f"{name}.{item}", "no") == "yes"]:
            words[name] = ",".join(items)
    flags = {meaning: flag for flag, meaning in verb.flags.items()}
    for key, value in words.items():
        if not (value == "no" and (key, "yes") in flags):
            parts.append(flags.get((key, value)) or f"{key}={word(value)}")
    if action.force:
        parts.append("force")
    if action.rolls:
        parts += [":", "  ".join(rolled.notation for rolled in action.rolls.values())]
    return " ".join(parts)


def write_script(match: Match, ruleset: str) -> str:
    """The whole match. `ruleset` is what its first line names."""
    lines = [f"ruleset {ruleset}", *match.game.write_setup(match.rules, match.start)]
    for entry, before, after in zip(match.entries, match.states, match.states[1:], strict=False):
        if after.turn != before.turn:
            lines.append("")
        lines.append(write_action(match.game, entry.action))
    return "\n".join(lines) + "\n"
