"""The order of play as it is kept with a bot or a phone at the table, where nobody can be asked to wait or catch up."""

from collections.abc import Iterator

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.engine.actions import Action
from pike_tui.games.pike.overview import overview, side_to_act
from pike_tui.games.pike.rules.on_board.placing import EVERYONE, whose_placing
from pike_tui.games.pike.rules.sequence import VERBS_OF, finish_go
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import PHASES, VEHICLE, State

_AT_ANY_TIME = ("set", "check", "concede")
_PART_OF_A_MOVE = ("climb", "descend")


class PikeGoes:
    def finish(self, rules: Rules, state: State) -> Action:
        if side := whose_placing(state):
            return Action("deploy", {"side": side})
        return finish_go(rules, state) if state.phase else Action("turn")

    def might_do(self, rules: Rules, state: State) -> Iterator[Action]:
        side = side_to_act(rules, state)
        if not (state.phase and side):
            yield self.finish(rules, state)
            return
        # A unit that has taken its option may still show a hologram.
        rows = next(own.units for own in overview(rules, state).sides if own.id == side)
        for unit in (row.id for row in rows if row.waiting or state.phase == "activation"):
            for verb in VERBS_OF[state.phase]:
                if verb not in _PART_OF_A_MOVE and (verb != "drive" or unit == VEHICLE):
                    yield Action(verb, {"unit": unit})

    def in_turn(self, rules: Rules, state: State, action: Action, bots: frozenset[str]) -> Action:
        if action.verb in _AT_ANY_TIME or state.result:
            return action
        go = side_to_act(rules, state)
        unit = state.units.get(VEHICLE if action.verb == "drive" else action.words.get("unit", "").upper())
        side = unit.side if unit else action.words.get("side", "").upper()
        if side in bots:
            raise PikeError(f"A bot plays {state.sides[side]}")
        if go in bots or (state.phase and side in state.sides and side != go):
            raise PikeError(f"The go is with {state.sides[go]}")
        if unit and "push" in action.words and any(other.side in bots for other in state.adversaries(unit)):
            raise PikeError("Each side chooses for itself whether to push. Leave push= out")
        if action.verb == "deploy" and go and side in ("", EVERYONE.upper()):
            return replace(action, words={"side": go})
        if action.verb in ("turn", "phase", "pass", "end"):
            finish = self.finish(rules, state)
            agrees = all(action.words.get(key, word).lower() == word.lower() for key, word in finish.words.items())
            return action if action.verb == finish.verb and agrees else finish
        if state.phase and (later := _later_phase(state, action)):
            raise PikeError(f"That is for {later.title()}. Press n to finish {state.phase.title()} first")
        return action


def why_out_of_turn(rules: Rules, state: State, side: str, action: Action) -> str:
    if action.verb in _AT_ANY_TIME:
        return ""
    if (go := side_to_act(rules, state)) not in ("", side):
        return f"The go is with {state.sides[go]}"
    if later := _later_phase(state, action):
        return f"That is for {later.title()}"
    skips = PikeGoes().in_turn(rules, state, action, bots=frozenset()) != action
    return "That would skip another side's go" if skips else ""


def _later_phase(state: State, action: Action) -> str:
    """The action's phase, if that is still to come in this turn."""
    to_come = PHASES[PHASES.index(state.phase) + 1 :] if state.phase else ()
    return next((phase for phase in to_come if action.verb in VERBS_OF[phase]), "")
