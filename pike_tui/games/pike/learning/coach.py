"""Which lesson is due. That follows from the journal alone, so undoing and resuming need no care."""

from collections.abc import Callable
from typing import NamedTuple

from pike_tui.engine.actions import Action
from pike_tui.engine.match import Match
from pike_tui.games.coaching import Advice, Lesson
from pike_tui.games.pike.learning.advice import advise
from pike_tui.games.pike.learning.first_game import PUPIL
from pike_tui.games.pike.learning.lessons import LESSONS, Moment, hit_roll, options, welcome
from pike_tui.games.pike.overview import side_to_act
from pike_tui.games.pike.rules.on_board.moving import the_board
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import State

_WHILE_DOING: dict[str, Callable[[Rules], Lesson]] = {"option": options, "fire": hit_roll}
_FINISHING = {
    "activation": "Press `n` to finish Activation.",
    "movement": "No one else needs to move. Press `n` to finish Movement.",
    "combat": "Press `n` to finish your attacks.",
}


class _Step(NamedTuple):
    state: State
    lesson: Lesson | None
    told: frozenset[int]
    """The places in `LESSONS` of those told so far, this step's included."""


class Coach:
    pupil = PUPIL
    what_next = (
        "On Home, `home m` is a quick match, five a side, "
        "and `home p` starts a team of your own, for a season against rivals. "
        "In any match, `/` searches the rules."
    )

    def __init__(self, match: Match) -> None:
        assert isinstance(match.rules, Rules)
        self._match, self._rules = match, match.rules
        self._steps: list[_Step] = []
        self.answers = {"evade": "Press `y` to try to slip away, by a piloting test, or `n` to stand and fight."}

    def advice(self, chosen: str) -> Advice | None:
        return advise(the_board(self._rules, self._match.state), chosen)

    def finishing(self) -> str:
        return _FINISHING.get(self._match.state.phase, "Press `n` to go on.")

    def lesson(self, doing: Action | None = None) -> Lesson | None:
        """While the rookie plays, the last lesson stays to be read."""
        if doing and doing.verb in _WHILE_DOING:
            return _WHILE_DOING[doing.verb](self._rules)
        self._catch_up()
        return self._steps[-1].lesson

    def _catch_up(self) -> None:
        states, steps = self._match.states, self._steps
        while steps and not (len(steps) <= len(states) and steps[-1].state is states[len(steps) - 1]):
            steps.pop()
        while len(steps) < len(states):
            steps.append(self._step(len(steps)))

    def _step(self, played: int) -> _Step:
        state = self._match.states[played]
        last = self._steps[-1] if played else _Step(state, welcome(state), frozenset())
        if not state.phase or side_to_act(self._rules, state) != PUPIL:
            return last._replace(state=state)
        positions = the_board(self._rules, state)
        advice = advise(positions)
        if not advice and _may_pass_by_itself(state):
            return last._replace(state=state)
        events = [event for entry in self._match.entries[:played] for event in entry.events]
        for place, teach in enumerate(LESSONS):
            if place not in last.told and (lesson := teach(Moment(positions, advice, events))):
                return _Step(state, lesson, last.told | {place})
        return _Step(state, None, last.told)


def _may_pass_by_itself(state: State) -> bool:
    """The app ends a go in which nothing is left to do, and a lesson given then would only flash by."""
    if state.phase == "movement":
        return all(unit.walked or unit.prone or unit.in_station for unit in state.fenrir(PUPIL))
    return state.phase == "combat"
