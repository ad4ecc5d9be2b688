"""Changing an earlier action or putting one in, and playing the later ones again with the dice that they had."""

from dataclasses import dataclass, field
from itertools import zip_longest

from pike_tui.common.errors import PikeError
from pike_tui.engine.actions import Action, Answers, Progress
from pike_tui.engine.draft import Amendment
from pike_tui.engine.events import MATCH, give_reason, literal, mention, reason_in
from pike_tui.engine.match import Entry, Match, Revision, finished
from pike_tui.engine.state import AnyState, fold


@dataclass
class Rerun:
    """How far the journal fits after a change at entry `start`."""

    start: int
    at: int
    state: AnyState
    entries: list[Entry] = field(default_factory=list)
    stuck: Progress | None = None
    """Entry `at`, if it asks something that was never answered."""
    forgotten: Progress | None = None
    """The action that is put in. While it waits for an answer, nothing later is played."""
    misfit: str = ""
    """Why entry `at` can no longer be played."""

    def add(self, progress: Progress) -> None:
        self.entries.append(finished(progress))
        self.state = fold(self.state, progress.events)

    def revision(self, label: str) -> Revision:
        return Revision(label, self.start, tuple(self.entries))


def rerun(match: Match, amendment: Amendment) -> Rerun:
    """Play the entries from the amendment's start on. Raises `PikeError` if the rules refuse the change itself."""
    start, forgotten = amendment.start, amendment.forgotten
    result = Rerun(start, start, match.states[start])
    if forgotten:
        answers = Answers(assume=forgotten.assumes, ask_again=amendment.asking_again)
        result.forgotten = match.attempt(forgotten.action, answers, result.state)
        if result.forgotten.waiting:
            return result
        result.add(result.forgotten)
    for entry in match.entries[start:]:
        if action := amendment.actions.get(result.at, entry.action):
            amended = result.at == start and not forgotten
            answers = Answers(assume=True, ask_again=amendment.asking_again if amended else "")
            try:
                progress = match.attempt(action, answers, result.state)
            except PikeError as error:
                if amended:
                    raise
                # An action that only moves play on, to where it has already got, is left out.
                if result.state.result or not match.game.verbs[action.verb].moves_play_on:
                    result.misfit = str(error)
                    break
            else:
                if progress.waiting:
                    result.stuck = progress
                    break
                # A bot's reason stays with its action, unless a person has changed what it chose.
                if (why := reason_in(entry.events)) and not (amended and action.words != entry.action.words):
                    give_reason(progress.events, why)
                result.add(progress)
        result.at += 1
    return result


def where_it_belonged(match: Match, action: Action, declared: int) -> int | None:
    """The entry that took play past the time for an action. None if it was in time before entry `declared`."""
    for at in range(declared, -1, -1):
        if not match.game.is_late(match.states[at], action):
            return at if at < declared else None
    return None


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
