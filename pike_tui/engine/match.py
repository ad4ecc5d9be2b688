"""A match is its starting state and a journal. Everything else is worked out from those."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pike_tui.common.bounds import Tally
from pike_tui.common.errors import Refused
from pike_tui.engine.actions import Action, Answers, Progress, perform
from pike_tui.engine.events import Changed, Event, Note, spell
from pike_tui.engine.playable import AnyPlayable
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.engine.state import AnyState, fold


class Entry(Struct, frozen=True):
    """A finished action, its answers, and the events that they gave."""

    action: Action
    events: tuple[Event, ...]

    @property
    def title(self) -> str:
        titles = [e.text for e in self.events if isinstance(e, Note) and e.tone in ("title", "heading")]
        return titles[-1] if titles else self.action.verb


class Revision(Struct, frozen=True):
    """One undoable step: keep the first `keep` entries, and put these after them."""

    label: str
    keep: Tally
    entries: tuple[Entry, ...]


class Match:
    def __init__(
        self, game: AnyPlayable, rules: BaseRules, start: AnyState, revisions: Sequence[Revision] = (), undone: int = 0
    ) -> None:
        self.game = game
        self.rules = rules
        self.revisions = list(revisions)
        self.undone = undone
        self.entries: list[Entry] = []
        self.states: list[Any] = [start]
        """The state before each entry, and after the last."""
        self._last_fold: tuple[Any, list[Changed], Any] = (None, [], None)
        self._rebuild()

    @property
    def start(self) -> Any:
        return self.states[0]

    @property
    def state(self) -> Any:
        return self.states[-1]

    def scratch_copy(self) -> "Match":
        """Changing either leaves the other as it is."""
        other = copy(self)
        other.states, other.revisions = list(self.states), list(self.revisions)
        return other

    def spell(self, text: str) -> str:
        return spell(text, self.state.names())

    def events(self) -> Iterator[tuple[int, Event]]:
        """Every event, with the turn that it belongs to."""
        for entry, after in zip(self.entries, self.states[1:], strict=True):
            for event in entry.events:
                yield after.turn, event

    def attempt(self, action: Action, answers: Answers, state: AnyState | None = None) -> Progress:
        """Play an action on a scratch state, as far as its answers go. Raises `Refused`."""
        state = state or self.state
        verb = self.game.verbs[action.verb]
        if state.result and not verb.after_the_end:
            raise Refused("The match is over")
        progress = perform(verb.rule(self.rules, state), action, answers)
        if not progress.waiting:
            after = self.game.settle(self.rules, self._after(state, progress.events))
            progress.events += perform(after, Action(action.verb), answers).events
        return progress

    def commit(self, progress: Progress) -> None:
        entry = finished(progress)
        self.revise(Revision(entry.title, len(self.entries), (entry,)))

    def revise(self, revision: Revision) -> None:
        """The one way to change a match."""
        self.revisions[len(self.revisions) - self.undone :] = [revision]
        self.undone = 0
        self._follow([*self.entries[: revision.keep], *revision.entries], revision.keep, from_file=False)

    @property
    def to_undo(self) -> Revision | None:
        return self.revisions[-self.undone - 1] if self.undone < len(self.revisions) else None

    @property
    def to_redo(self) -> Revision | None:
        return self.revisions[-self.undone] if self.undone else None

    def undo(self) -> Revision | None:
        if revision := self.to_undo:
            self.undone += 1
            self._rebuild(revision.keep)
        return revision

    def redo(self) -> Revision | None:
        if revision := self.to_redo:
            self.undone -= 1
            self._rebuild(revision.keep)
        return revision

    def _rebuild(self, unchanged: int = 0) -> None:
        entries: list[Entry] = []
        for revision in self.revisions[: len(self.revisions) - self.undone]:
            entries[revision.keep :] = revision.entries
        self._follow(entries, unchanged)

    def _follow(self, entries: list[Entry], unchanged: int, *, from_file: bool = True) -> None:
        self.entries = entries
        del self.states[unchanged + 1 :]
        for entry in entries[unchanged:]:
            self.states.append(fold(self.state, entry.events) if from_file else self._after(self.state, entry.events))

    def _after(self, state: AnyState, events: Sequence[Event]) -> Any:
        """An action is attempted and then committed. Both get one state, so what is known about it is kept."""
        changes = [event for event in events if isinstance(event, Changed)]
        last_state, last_changes, after = self._last_fold
        if state is not last_state or changes != last_changes:
            after = fold(state, changes, from_file=False)
            self._last_fold = state, changes, after
        return after


def finished(progress: Progress) -> Entry:
    """The entry for a completed action. It keeps `force` only if a rule was overruled."""
    assert progress.waiting is None
    overruled = any(isinstance(event, Note) and event.tone == "overruled" for event in progress.events)
    return Entry(replace(progress.action, force=overruled), tuple(progress.events))
