"""A match in play. The tracker is one client of it, and any other can do the same things in the same way."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from pike_tui.common.errors import PikeError, Refused
from pike_tui.engine.actions import Action, Answers, Progress
from pike_tui.engine.dice import Rolled
from pike_tui.engine.draft import Amendment, Draft
from pike_tui.engine.events import Event, mention
from pike_tui.engine.integrity import check_action
from pike_tui.engine.match import Match
from pike_tui.engine.match_caches import clear_match_caches
from pike_tui.engine.steps import TABLE
from pike_tui.engine.views import Legend, Offer
from pike_tui.services.play import commands as ask
from pike_tui.services.play.acting import Acting
from pike_tui.services.play.amending import Amending
from pike_tui.services.play.board import Board
from pike_tui.services.play.forecasts import Forecast, Forecasts
from pike_tui.services.play.forgotten import move_back, put_in
from pike_tui.services.play.saving import FinishedMatch, Saving
from pike_tui.services.play.seats import seats_of
from pike_tui.services.play.settled import Settled
from pike_tui.services.play.so_far import overview_so_far, sheet_so_far
from pike_tui.services.play.view import MatchView, OfferView, SheetView, action_view, undo_step
from pike_tui.storage.matches import MatchFile, MatchInfo, MatchStore
from pike_tui.storage.sharing import SharingFile

Subscriber = Callable[[MatchView], object]


class OutOfDate(PikeError):
    def __init__(self) -> None:
        super().__init__("The match has moved on since then. Look again")


class MatchSession:
    """Clients read `view` and change the match with `submit`, which saves it and then tells every subscriber."""

    def __init__(self, match: Match, info: MatchInfo, file: MatchFile) -> None:
        self.match, self.info = match, info
        self.random = Random()
        self._saving = Saving(match, info, file)
        self._closed = False
        self._revision = 0
        self.from_phone = False
        """Whether the last command was a phone's, which whoever is at the keyboard may not have seen."""
        self._subscribers: list[Subscriber] = []
        self._view: MatchView | None = None
        self._known = Settled(match)
        self._sheets: dict[str, SheetView] = {}
        self.forecasts = Forecasts(match)
        """Those asked for since the last command. Any that are unfinished then are dropped."""
        self.seats = seats_of(match, info)
        """None unless a bot plays."""
        self._held = bool(self.seats and match.undone)
        """See `MatchView.held`."""
        self._acting = Acting(match, info, self.random, self.seats)
        self._amending: Amending | None = None
        if amendment := info.amendment:
            info.amendment = None
            with suppress(PikeError, IndexError):
                self._amending = Amending(match, info, amendment)
        self._prompt_what_is_due()

    # Reading, which changes nothing

    def view(self) -> MatchView:
        if not self._view:
            match, progress = self.match, (self._amending or self._acting).progress
            self._view = MatchView(
                revision=self._revision,
                overview=overview_so_far(match, self._settled.overview, self._events_so_far),
                names=match.state.names(),
                side_of={unit.id: unit.side for unit in match.state.units.values()},
                result=match.state.result,
                log=self._settled.log,
                under_way=action_view(progress, match) if progress else None,
                amending=bool(self._amending),
                belongs_before=match.entries[late.start].title if (late := self._late) else "",
                busy=self._busy,
                to_undo=undo_step(match.to_undo),
                to_redo=undo_step(match.to_redo),
                app_dice=self.info.app_dice,
                unsaved=self.unsaved,
                unrecorded=self._saving.unrecorded,
                file_news=self._saving.news,
                bots=dict(self.seats.bots) if self.seats else {},
                to_play=self.seats.to_play(progress) if self.seats and not self._amending else "",
                bots_action=bool(self.info.draft and self.info.draft.bot),
                held=self._held,
            )
        return self._view

    @property
    def progress(self) -> Progress | None:
        """The action under way, as the rules have it. A bot is asked in these terms."""
        return self._acting.progress

    def offers(self, unit: str) -> list[OfferView]:
        """The actions to put on keys while `unit` is chosen. Each timely one has the rules' objection, if any."""
        offers = self._settled.offers(unit)
        return [self.seats.for_a_person(each) for each in offers] if self.seats else offers

    def objection_to(self, offer: Offer) -> str:
        """Why the rules would refuse it, if they would."""
        return self._settled.why_not(offer)

    def is_late(self, action: Action) -> bool:
        """Whether there is an earlier place for `PutIn` to put it, and the rules allow it there."""
        if amendment := put_in(self.match, Draft(action)):
            with suppress(Refused):
                return bool(self.match.attempt(action, Answers(), self.match.states[amendment.start]))
        return False

    def sheet(self, subject: str) -> SheetView:
        """The damage sheet of a unit, a side or the match."""
        if subject not in self._sheets:
            before = self._settled.sheet(subject)
            self._sheets[subject] = sheet_so_far(self.match, subject, before, self._events_so_far)
        return self._sheets[subject]

    def forecast(self, words: dict[str, str] | None = None) -> Forecast:
        """The odds of the action under way, if it had these answers too."""
        if not self._acting.progress or self._amending:
            return Forecast()
        action = self._acting.progress.action
        return self.forecasts.of(replace(action, words=action.words | (words or {})))

    def board(self) -> Board | None:
        """The board, if the match is on one. An amendment is shown the board as it was before its action."""
        amendment = self.info.amendment
        return self._settled.board(amendment.start if amendment else len(self.match.entries))

    def legend(self) -> Legend:
        return self.match.game.legend(self.match.rules)

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """Have each new view sent to `subscriber`. Returns the function that stops it."""
        self._subscribers.append(subscriber)
        return lambda: self._subscribers.remove(subscriber)

    @property
    def _settled(self) -> Settled:
        if self._known.entries is not self.match.entries:
            self._known = Settled(self.match, self._known)
        return self._known

    @property
    def _events_so_far(self) -> list[Event]:
        """An amendment has its own preview, and shows on no sheet until it is kept."""
        progress = self._acting.progress
        return progress.events if progress and not self._amending else []

    @property
    def _due(self) -> Action | None:
        return self.match.game.due(self.match.rules, self.match.state)

    @property
    def _late(self) -> Amendment | None:
        """What would put the action under way, or else the last one, where it belonged."""
        if self._amending or not self.match.entries:
            return None
        if self._busy and self.info.draft:
            return put_in(self.match, self.info.draft)
        return move_back(self.match, len(self.match.entries) - 1)

    @property
    def _busy(self) -> bool:
        return bool(self._amending or (self.info.draft and self.info.draft.action != self._due))

    # Playing

    def submit(self, command: ask.Command, revision: int, side: str = TABLE, *, from_phone: bool = False) -> None:
        """Carry out a command, or raise `PikeError` and change nothing.

        `revision` is that of the view which the sender saw. A `side` cannot answer another side's question.
        """
        if revision != self._revision:
            raise OutOfDate
        before, bots_action = self.match.state, self.view().bots_action if self.seats else False
        if isinstance(command, ask.Reply):
            self._reply(command, side)
        else:
            self._carry_out(command, side)
        if self.seats and not isinstance(command, ask.UseAppDice):
            dropped = isinstance(command, ask.Cancel) and side == TABLE and (bots_action or self._held)
            self._held = dropped or (isinstance(command, ask.Undo | ask.Redo | ask.Amend) and bool(self.match.undone))
        if self._amending and not self._amending.progress:
            self._amending = None
        if self.match.state is not before or isinstance(command, ask.Undo | ask.Redo):
            self._prompt_what_is_due()
        self._revision += 1
        self.from_phone = from_phone
        self.forecasts = Forecasts(self.match)
        if self.match.state.turn != before.turn:
            self._saving.news = ""
        self.save()
        if self.match.state.turn != before.turn and not self.unsaved:
            self.file.back_up(self.match, self.info)

    def _carry_out(self, command: ask.Command, side: str) -> None:
        # An edit keeps the action under way. Undo and redo drop it, but whoever sends them means to.
        interrupts = isinstance(command, ask.Start | ask.PlayLine | ask.Amend)
        interrupts = interrupts or (isinstance(command, ask.PutIn) and command != ask.PutIn())
        if (self._busy and interrupts) or (self._amending and not isinstance(command, ask.UseAppDice)):
            raise PikeError("Finish or cancel what is under way first")
        match command:
            case ask.Start(action, why):
                check_action(self.match, action)
                self._acting.start(self._draft(action, why, side))
            case ask.Reopen(action):
                check_action(self.match, action)
                self._reopen(action)
            case ask.PlayLine(text):
                self._acting.play_line(text)
            case ask.Edit(subject, key, value):
                self._acting.edit(subject, key, value)
            case ask.Undo() if self.seats:
                self._take_up(self.seats.undo(self._acting.progress))
            case ask.Redo() if self.seats:
                if self.match.to_redo:
                    self._take_up(self.seats.redo())
            case ask.Undo():
                self.match.undo()
                self._acting.cancel()
            case ask.Redo():
                self.match.redo()
                self._acting.cancel()
            case ask.Amend(entry):
                if entry not in range(len(self.match.entries)):
                    raise PikeError("There is no such action to amend")
                self._amending = Amending(self.match, self.info, Amendment(entry))
                self._acting.cancel()
            case ask.PutIn(action, before):
                self._amending = Amending(self.match, self.info, self._putting_in(action, before))
                self._acting.cancel()
            case ask.UseAppDice(on):
                self.info.app_dice = on

    def _draft(self, action: Action, why: str, side: str) -> Draft:
        if not self.seats:
            return Draft(action)
        if side not in self.seats.bots:
            return Draft(self.seats.in_turn(action))
        if side != self.seats.bot_with_the_go:
            raise PikeError(f"The go is not with {mention(side)}")
        return Draft(action, bot=side, why=why)

    def _reopen(self, action: Action) -> None:
        self.match.undo()
        try:
            self._acting.start(Draft(action, bot=self.seats.bot_with_the_go if self.seats else ""))
        except PikeError:
            self.match.redo()
            raise

    def _take_up(self, draft: Draft | None) -> None:
        self._acting.cancel()
        if draft:
            self._acting.start(draft)

    def _putting_in(self, action: Action | None, before: int | None) -> Amendment:
        if action:
            check_action(self.match, action)
        if before is not None:
            if before not in range(len(self.match.entries)):
                raise PikeError("There is no such action to put one before")
            return Amendment(before, forgotten=Draft(action)) if action else Amendment(before, forgotten_by="")
        if amendment := put_in(self.match, Draft(action)) if action else self._late:
            return amendment
        raise PikeError("No action is late. Amend can put one in anywhere")

    def _reply(self, command: ask.Reply, side: str) -> None:
        asking, under_way = self._amending or self._acting, self.view().under_way
        if not (under_way and asking.progress):
            raise PikeError("Nothing is being asked")
        question = under_way.question
        if TABLE not in (side, question.owner) and side != question.owner:
            raise PikeError(f"That is for {mention(question.owner)} to answer")
        if self.seats and isinstance(command, ask.Answer | ask.AnswerTogether) and not self._amending:
            self._check_seat(question.kind, side)
        earlier = {asked.key: asked for asked in asking.progress.trail}
        match command:
            case ask.Answer(Rolled() as rolled, force) if question.kind == "roll" and rolled.dice == question.dice:
                check_action(self.match, Action(under_way.action.verb, rolls={question.key: rolled}))
                asking.answer(rolled, force=force)
            case ask.Answer(str() as word, force) if question.kind != "roll":
                asking.answer(word, force=force)
            case ask.AnswerTogether(words, force) if question.kind != "roll" and question.key in words:
                if words.get("unit", "").upper() != under_way.action.words.get("unit", "").upper():
                    raise PikeError("Those answers are for another unit")
                check_action(self.match, Action(under_way.action.verb, words))
                asking.answer_together(words, force=force)
            case ask.RollForMe() if question.kind == "roll":
                asking.roll_for_me(question.dice.roll(self.random))
            case ask.AskAgain(key) if key in earlier:
                asking.ask_again(earlier[key])
            case ask.Back():
                asking.back()
            case ask.Cancel():
                asking.cancel()
            case _:
                raise PikeError(f"That does not answer the question: {question.prompt}")

    def _check_seat(self, kind: str, side: str) -> None:
        """A bot's choices are its own, and it makes no others. People may type anyone's dice."""
        view = self.view()
        bot = "" if kind == "roll" else view.to_play
        if bot != (side if side in view.bots else ""):
            raise PikeError(f"That is for {mention(bot) if bot else 'a person'} to answer")

    def _prompt_what_is_due(self) -> None:
        # A due action that asks nothing is left to the players, or it would play itself again after every undo.
        if not self._amending and not self._acting.progress and (action := self._due):
            with suppress(Refused):
                self._acting.start_if_it_asks(action)

    # Saving

    @property
    def file(self) -> MatchFile:
        return self._saving.file

    @property
    def sharing_file(self) -> SharingFile:
        """`sharing_file.read().on` says whether phones were following the match when it was last open."""
        return SharingFile(self.file.path)

    @property
    def unsaved(self) -> str:
        """Why the last save failed. Play goes on, and each later save tries again."""
        return self._saving.fault

    def save(self) -> None:
        self._saving.save()
        self._view, self._sheets = None, {}
        for subscriber in list(self._subscribers):
            subscriber(self.view())

    def close(self) -> None:
        if self._closed:
            return
        if self.unsaved or (self._revision and self.file.lacks(self.match)):
            self.save()
        self.file.back_up(self.match, self.info)
        self.file.release()
        self._closed = True
        clear_match_caches()

    def to_record(self) -> FinishedMatch | None:
        """The match, if it is finished and saved, and its league does not have it yet."""
        return self._saving.to_record()

    def note_recording(self, finished: FinishedMatch, fault: str = "") -> None:
        """Note that the league has the result, or why it has not."""
        self._saving.note_recording(finished, fault)
        if not self._closed:
            self.save()


def begin(store: MatchStore, match: Match, info: MatchInfo) -> MatchSession:
    """Give a match a file. If that cannot be written, the session says so and play can still start."""
    session = MatchSession(match, info, store.file(info.id))
    session.save()
    return session
