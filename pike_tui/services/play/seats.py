"""Who plays each side of a match with bots, and so who has to act, to answer, and to be gone back to."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from pike_tui.common.errors import PikeError, Refused
from pike_tui.engine.actions import Action, Answers, Asked, Progress, owner_of
from pike_tui.engine.draft import Draft
from pike_tui.engine.match import Match, Revision
from pike_tui.engine.steps import TABLE, Confirm, Roll
from pike_tui.games.bots import Goes
from pike_tui.games.catalogue import game_called
from pike_tui.services.play.answers import without
from pike_tui.services.play.view import OfferView
from pike_tui.storage.matches import MatchInfo


class Seats:
    def __init__(self, match: Match, info: MatchInfo, bots: Mapping[str, str], goes: Goes) -> None:
        self.match, self.info, self.bots, self.goes = match, info, bots, goes
        self.only_bots = len(bots) == len(match.state.sides)

    @property
    def bot_with_the_go(self) -> str:
        side = self.match.game.whose_go(self.match.rules, self.match.state)
        return side if side in self.bots else ""

    @property
    def finish(self) -> Action:
        return self.goes.finish(self.match.rules, self.match.state)

    def to_play(self, progress: Progress | None) -> str:
        """The bot that play waits for, `TABLE` for a chore that the app can do, or nothing if it waits for people."""
        match, draft = self.match, self.info.draft
        if match.state.result:
            return ""
        due = match.game.due(match.rules, match.state)
        if not (progress and progress.waiting and draft):
            return TABLE if due else self.bot_with_the_go or (TABLE if self._nothing_to_do() else "")
        if not isinstance(progress.waiting.question, Roll):
            return self.bot_asked(progress.waiting, draft)
        # A person's own first roll waits for a key, because until then the action can be weighed and dropped.
        theirs = draft.bot or due or owner_of(progress.waiting, draft.action, match.state) in self.bots
        return TABLE if theirs and self.info.app_dice else ""

    def bot_asked(self, asked: Asked, draft: Draft) -> str:
        """The bot whose choice this is, if any. Dice are nobody's choice."""
        if isinstance(asked.question, Roll):
            return ""
        owner = owner_of(asked, draft.action, self.match.state)
        if isinstance(asked.question, Confirm) or (owner == TABLE and self._moves_play_on(draft.action)):
            return next(iter(self.bots)) if self.only_bots else ""
        if owner == TABLE:
            return draft.bot
        return owner if owner in self.bots else ""

    def is_a_persons(self, asked: Asked, draft: Draft) -> bool:
        """Whether a person gave this answer, and so can take it back."""
        if isinstance(asked.question, Roll):
            return not self.info.app_dice
        return not self.bot_asked(asked, draft)

    def in_turn(self, action: Action) -> Action:
        """A person's action, cut short so that it skips no bot's go. Raises `PikeError` if it is not theirs to take."""
        return self.goes.in_turn(self.match.rules, self.match.state, action, frozenset(self.bots))

    def for_a_person(self, each: OfferView) -> OfferView:
        """One that would do a bot's part as well is not put forward."""
        action = Action(each.offer.verb, each.offer.words)
        try:
            if self.in_turn(action) == action:
                return each
        except PikeError as error:
            return OfferView(each.offer, str(error))
        return OfferView(replace(each.offer, timely=False), "")

    def _moves_play_on(self, action: Action) -> bool:
        return self.match.game.verbs[action.verb].moves_play_on

    def _nothing_to_do(self) -> bool:
        for action in self.goes.might_do(self.match.rules, self.match.state):
            with suppress(Refused):
                self.match.attempt(action, Answers())
                return False
        return True

    # Undo and redo go from one of a person's decisions to the next

    def undo(self, progress: Progress | None) -> Draft | None:
        """Returns a bot's action to take up again, if the last decision was an answer in the middle of one."""
        match, draft = self.match, self.info.draft
        if draft and draft.bot and progress and (again := self._before_last_choice(draft, progress)):
            return again
        undone = match.undone
        while revision := match.undo():
            if self.only_bots or self._began_with_a_person(revision):
                return None
            if again := self._with_a_choice(revision):
                return again
        while match.undone > undone:
            match.redo()
        raise PikeError("You have decided nothing yet, so there is nothing to undo")

    def redo(self) -> Draft | None:
        """Returns a bot's action that waits for the person's next decision, if there is one."""
        match = self.match
        match.redo()
        while (revision := match.to_redo) and not (self.only_bots or self._began_with_a_person(revision)):
            if again := self._with_a_choice(revision):
                return again
            match.redo()
        return None

    def _began_with_a_person(self, revision: Revision) -> bool:
        """The match stands just before `revision`."""
        if not is_one_action(revision):
            return True
        action = revision.entries[0].action
        if self._moves_play_on(action):
            due = self.match.game.due(self.match.rules, self.match.state)
            return not (due or self.bot_with_the_go or self._nothing_to_do())
        try:
            self.in_turn(action)
        except PikeError:
            return False
        return True

    def _with_a_choice(self, revision: Revision) -> Draft | None:
        action = revision.entries[0].action
        with suppress(Refused):
            progress = self.match.attempt(action, Answers(assume=True))
            return self._before_last_choice(Draft(action, bot=self.bot_with_the_go), progress)
        return None

    def _before_last_choice(self, draft: Draft, progress: Progress) -> Draft | None:
        action = draft.action
        for asked in reversed(progress.trail):
            action = without(action, asked.key)
            chosen = asked.given and not isinstance(asked.question, Roll)
            if chosen and not self._moves_play_on(action) and self.is_a_persons(asked, draft):
                return replace(draft, action=action, app_rolls=False)
        return None


def is_one_action(revision: Revision) -> bool:
    """Otherwise it is an amendment."""
    return len(revision.entries) == 1 and revision.label == revision.entries[0].title


def seats_of(match: Match, info: MatchInfo) -> Seats | None:
    """None unless a bot plays."""
    bots = {side: level for side, level in info.bots.items() if side in match.state.sides}
    goes = game_called(match.rules.game).goes(match.start) if bots else None
    return Seats(match, info, bots, goes) if goes else None
