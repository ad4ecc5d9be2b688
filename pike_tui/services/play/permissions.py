"""What a side may do from its own phone. The keyboard may do anything, for anyone."""

from copy import copy
from functools import partial

from msgspec.structs import replace

from pike_tui.common.errors import PikeError, Refused
from pike_tui.common.text import printable
from pike_tui.engine.actions import Action, Answers, Asked, Progress, owner_of
from pike_tui.engine.events import mention
from pike_tui.engine.match import Match, Revision
from pike_tui.engine.state import AnyState
from pike_tui.engine.steps import TABLE, Choice, Confirm, Roll
from pike_tui.services.play import commands as ask
from pike_tui.services.play.answers import answered, opposite, without
from pike_tui.services.play.seats import is_one_action
from pike_tui.services.play.session import MatchSession

_AT_THE_LAPTOP = "That is done at the laptop"
_WHO = ("unit", "side")
"""The questions that say who acts."""


def why_not(session: MatchSession, side: str, command: ask.Command) -> str:
    """Why `side` may not send this command now, or nothing if it may. The rules may still refuse it.

    A page shows a button only if this is empty, and `submit_for` asks the same. The text may hold `{A}`.
    """
    try:
        _Side(session, side).check(command)
    except PikeError as error:
        return str(error)
    return ""


def submit_for(session: MatchSession, side: str, command: ask.Command) -> None:
    """Carry out a side's command, or raise `PikeError` and change nothing."""
    if isinstance(command, ask.Answer) and isinstance(command.value, str):
        command = replace(command, value=printable(command.value))
    _Side(session, side).check(command)
    session.submit(command, session.view().revision, from_phone=True)


def _whose(match: Match, action: Action, state: AnyState) -> str:
    """The side whose action it is, or `TABLE` if it is everyone's or does not say yet. Empty if it names nobody."""
    verb = match.game.verbs[action.verb]
    if who := next((action.words.get(key, "") for key in _WHO if key in verb.places), verb.unit).upper():
        if who in state.units:
            return str(state.units[who].side)
        return who if who in state.sides else ""
    return (verb.moves_play_on and match.game.whose_go(match.rules, state)) or TABLE


def _given(progress: Progress) -> list[Asked]:
    return [asked for asked in progress.trail if asked.given and asked.key not in _WHO]


def _require(allowed: object, otherwise: str) -> None:
    if not allowed:
        raise PikeError(otherwise)


class _Side:
    """Each check raises `PikeError` if the side may not."""

    def __init__(self, session: MatchSession, side: str) -> None:
        self.session, self.side = session, side
        self.match, self.state, self.view = session.match, session.match.state, session.view()

    def check(self, command: ask.Command) -> None:
        _require(self.side in self.state.sides, "This link only watches")
        _require(self.side not in self.view.bots, f"A bot plays {mention(self.side)}")
        _require(not self.view.amending, "An action is being amended at the laptop")
        if isinstance(command, ask.Start):
            self._start(command.action)
        elif isinstance(command, ask.Undo):
            self._undo()
        elif isinstance(command, ask.Reply):
            self._reply(command)
        else:
            raise PikeError(_AT_THE_LAPTOP)

    # Beginning an action

    def _start(self, action: Action) -> None:
        game, rules = self.match.game, self.match.rules
        _require(not self.state.result, "The match is over")
        _require(action.verb in game.verbs, "There is no such action")
        _require(not (action.verb == "set" or action.force or action.rolls), _AT_THE_LAPTOP)
        _require(not self.view.busy, "Finish or cancel what is under way first")
        whose, due = _whose(self.match, action, self.state), game.due(rules, self.state)
        _require(whose in (self.side, TABLE), self._not_yours(whose))
        if action == due:
            _require(not self.view.under_way, "That is being asked already")
            return
        _require(whose != TABLE or "unit" not in game.verbs[action.verb].places, "Choose a unit first")
        if action.verb != "concede":
            _require(not due or _whose(self.match, due, self.state) == self.side, "Something else must come first")
            if reason := game.why_out_of_turn(rules, self.state, self.side, action):
                raise PikeError(reason)
        self._own_words(action)

    def _not_yours(self, whose: str) -> str:
        return f"That is for {mention(whose)} to do" if whose in self.state.sides else "That is not yours to do"

    def _own_words(self, action: Action) -> None:
        """No word may lie in wait for a question that another side is asked later, such as a transfer."""
        verb = self.match.game.verbs[action.verb]
        plain = all(printable(word) == word for word in action.words.values())
        _require(plain, "That has a character that cannot be shown")
        of_a_unit = bool(verb.unit) or "unit" in verb.places
        units = [unit for unit, side in self.view.side_of.items() if side == self.side]
        unit = named if (named := action.words.get("unit", "").upper()) in units else units[0]
        offers = [each.offer for each in self.session.offers(unit) if each.offer.verb == action.verb]
        _require(of_a_unit or offers, _AT_THE_LAPTOP)
        rest = {
            key
            for key, word in action.words.items()
            if not (key in verb.places and (of_a_unit or key in _WHO))
            and not any(offer.words.get(key) == word for offer in offers)
        }
        if rest:
            given = _given(self.match.attempt(action, Answers()))
            own = {asked.key for asked in given if owner_of(asked, action, self.state) == self.side}
            _require(rest <= own, "Give those answers as they are asked for")

    # An action under way

    def _reply(self, command: ask.Reply) -> None:
        progress, draft = self.session.progress, self.session.info.draft
        if not (progress and progress.waiting and draft):
            raise PikeError("Nothing is being asked")
        action, waiting = draft.action, progress.waiting
        match command:
            case ask.Answer(value, force):
                _require(not force, _AT_THE_LAPTOP)
                self._answer(action, waiting)
                if isinstance(value, str) and waiting.key in _WHO:
                    self._own_action(replace(action, words=action.words | {waiting.key: value}))
            case ask.RollForMe():
                self._answer(action, waiting)
            case ask.AnswerTogether(words, force):
                _require(not force, _AT_THE_LAPTOP)
                self._answer(action, waiting)
                self._own_action(action)
                self._own_action(replace(action, words=words))
                self._own_answers(action, _given(progress))
                self._own_words(Action(action.verb, words))
                self._still_in_turn(action, replace(action, words=words))
            case ask.AskAgain(key):
                self._ask_again(action, next((asked for asked in progress.trail if asked.key == key), None))
            case ask.Back():
                _require(_given(progress) or draft.asking_again, "There is no answer to take back")
                self._take_back(action, last := _given(progress)[-1:])
                if last and not draft.asking_again:
                    self._still_in_turn(action, without(action, last[0].key))
            case ask.Cancel() if isinstance(waiting.question, Confirm):
                # It is how a confirmation is answered with no.
                self._answer(action, waiting)
            case ask.Cancel():
                self._take_back(action, _given(progress))
                _require(self.view.busy or _whose(self.match, action, self.state) != TABLE, "That must come next")

    def _answer(self, action: Action, asked: Asked) -> None:
        """What a bot leaves to people, such as its dice, is for any of them."""
        owner, bots = owner_of(asked, action, self.state), self.view.bots
        _require(self.view.to_play not in bots, f"That is for {mention(self.view.to_play)} to answer")
        left_to_people = owner in bots and not self.view.to_play
        _require(owner in (self.side, TABLE) or left_to_people, f"That is for {mention(owner)} to answer")

    def _ask_again(self, action: Action, asked: Asked | None) -> None:
        if not asked or asked.key in _WHO:
            raise PikeError("There is no such answer to change")
        owner = owner_of(asked, action, self.state)
        # An answer of the table's that the app took, and offers no key for, may speak for the other side.
        of_the_table = owner == TABLE and (asked.given or (isinstance(asked.question, Choice) and asked.question.key))
        _require(owner == self.side or of_the_table, "That answer is not yours to change")
        if owner == TABLE or isinstance(asked.question, Roll):
            self._take_back(action, [asked])
        other = opposite(asked)
        self._still_in_turn(action, answered(action, asked.key, other) if other else without(action, asked.key))

    def _take_back(self, action: Action, answers: list[Asked]) -> None:
        """A side may take back anything in its own action. In the table's, it must leave other sides' answers."""
        _require(not self.view.bots_action, "That action is a bot's")
        if _whose(self.match, action, self.state) == TABLE:
            self._own_answers(action, answers)
        else:
            self._own_action(action)

    def _still_in_turn(self, action: Action, changed: Action) -> None:
        """A free strike may be made in the other side's turn, and must not be changed into a shot or a charge."""
        why_out_of_turn = partial(self.match.game.why_out_of_turn, self.match.rules, self.state, self.side)
        reason = why_out_of_turn(changed)
        _require(not reason or why_out_of_turn(action), reason)

    def _own_action(self, action: Action) -> None:
        whose = _whose(self.match, action, self.state)
        _require(whose == self.side, self._not_yours(whose))

    def _own_answers(self, action: Action, answers: list[Asked]) -> None:
        owners = {owner_of(asked, action, self.state) for asked in answers}
        _require(owners <= {self.side, TABLE, *self.view.bots}, "That would take back another side's answer")

    # Undo

    def _undo(self) -> None:
        _require(not self.view.busy or self.view.bots_action, "Finish or cancel what is under way first")
        _require(not (self.state.result and self.session.info.league), "A league's result is reopened at the laptop")
        for revision in self._would_undo():
            is_play = is_one_action(revision) and revision.entries[0].action.verb != "set"
            _require(is_play, "An edit or an amendment is undone at the laptop")
            _require(self._finished_by(revision) in (self.side, TABLE, *self.view.bots), "The last action is not yours")

    def _would_undo(self) -> list[Revision]:
        """Latest first. With bots, undo goes back through their actions to a person's last decision."""
        match, seats = self.match, self.session.seats
        if not match.to_undo:
            raise PikeError("There is nothing to undo")
        if not seats:
            return [match.to_undo]
        trial = copy(seats)
        trial.match = match.scratch_copy()
        in_a_bots_action = trial.undo(self.session.progress)
        _require(not in_a_bots_action or len(seats.bots) == len(self.state.sides) - 1, _AT_THE_LAPTOP)
        return match.revisions[::-1][match.undone : trial.match.undone]

    def _finished_by(self, revision: Revision) -> str:
        """An action of the whole table, such as initiative, is with the side that answered last."""
        action, before = revision.entries[0].action, self.match.states[revision.keep]
        if (whose := _whose(self.match, action, before)) != TABLE:
            return whose
        try:
            given = _given(self.match.attempt(action, Answers(assume=True), before))
        except Refused:
            return ""
        return owner_of(given[-1], action, before) if given else TABLE
