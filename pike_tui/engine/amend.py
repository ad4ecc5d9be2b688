"""Changing an earlier action, and playing the later ones again with the dice that they had."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import zip_longest

from pike_tui.common.errors import PikeError
from pike_tui.engine.actions import Action, Answers, Progress
from pike_tui.engine.events import MATCH, literal, mention
from pike_tui.engine.match import Entry, Match, Revision, finished
from pike_tui.engine.state import AnyState, fold


@dataclass
class Replay:
    """How far the journal fits after a change at entry `start`."""

    start: int
    at: int
    state: AnyState
    entries: list[Entry] = field(default_factory=list)
    stuck: Progress | None = None
    """Entry `at`, if it asks something that was never answered."""
    misfit: str = ""
    """Why entry `at` can no longer be played."""

    def revision(self, label: str) -> Revision:
        return Revision(label, self.start, tuple(self.entries))


def replay(match: Match, start: int, changed: Mapping[int, Action | None], ask_again: str = "") -> Replay:
    """Play the entries from `start` on, with some actions replaced, or removed where None."""
    result = Replay(start, start, match.states[start])
    for entry in match.entries[start:]:
        if action := changed.get(result.at, entry.action):
            answers = Answers(assume=True, ask_again=ask_again if result.at == start else "")
            try:
                progress = match.attempt(action, answers, result.state)
            except PikeError as error:
                if result.at == start:
                    raise
                result.misfit = str(error)
                break
            if progress.waiting:
                result.stuck = progress
                break
            result.entries.append(finished(progress))
            result.state = fold(result.state, progress.events)
        result.at += 1
    return result


def differences(match: Match, after: AnyState) -> list[str]:
    """What would read differently on the sheets, a line for each unit, side or the match."""
    lines = []
    for subject in (MATCH, *after.sides, *after.units):
        old, new = (match.game.sheet(match.rules, state, subject).fields for state in (match.state, after))
        changes = [
            f"{was.label} {literal(was.value)} → {literal(now.value)}"
            for was, now in zip_longest(old, new)
            if was and now and was.value != now.value
        ]
        if changes:
            lines.append(f"{'Match' if subject == MATCH else mention(subject)}: {', '.join(changes)}")
    return lines
