"""What clients are shown of the finished actions. It is worked out once for each change to the journal."""

from pike_tui.common.errors import Refused
from pike_tui.engine.actions import Action, Answers
from pike_tui.engine.events import Deed
from pike_tui.engine.match import Entry, Match
from pike_tui.engine.views import Offer
from pike_tui.services.play.board import Board, board_after
from pike_tui.services.play.view import OfferView, PastAction, SheetView, past_actions


class Settled:
    def __init__(self, match: Match, earlier: "Settled | None" = None) -> None:
        """The log is taken from `earlier` as far as their journals are the same."""
        self._match, self.entries = match, match.entries
        self.overview = match.game.overview(match.rules, match.state)
        same = _shared(earlier.entries, match.entries) if earlier else 0
        self.log: list[PastAction] = earlier.log[:same] if earlier else []
        self.log += past_actions(match, same)
        self._deeds: list[list[Deed]] = earlier._deeds[:same] if earlier else []
        self._deeds += [[event for event in entry.events if isinstance(event, Deed)] for entry in match.entries[same:]]
        self._offers: dict[str, list[OfferView]] = {}
        self._sheets: dict[str, SheetView] = {}
        self._boards: dict[int, Board | None] = {}

    def board(self, played: int) -> Board | None:
        if played not in self._boards:
            self._boards[played] = board_after(self._match, played)
        return self._boards[played]

    def offers(self, unit: str) -> list[OfferView]:
        match = self._match
        if unit not in self._offers:
            offers = [] if match.state.result else match.game.offers(match.rules, match.state, unit)
            self._offers[unit] = [OfferView(offer, self.why_not(offer) if offer.timely else "") for offer in offers]
        return self._offers[unit]

    def sheet(self, subject: str) -> SheetView:
        match = self._match
        if subject not in self._sheets:
            entries = zip(self.log, self._deeds, strict=True)
            history = [(past.turn, deed) for past, deeds in entries for deed in deeds if deed.to == subject]
            self._sheets[subject] = SheetView(match.game.sheet(match.rules, match.state, subject), history)
        return self._sheets[subject]

    def why_not(self, offer: Offer) -> str:
        try:
            self._match.attempt(Action(offer.verb, offer.words), Answers())
        except Refused as refusal:
            return str(refusal)
        return ""


def _shared(old: list[Entry], new: list[Entry]) -> int:
    """How many entries two journals begin with in common."""
    for at, (one, other) in enumerate(zip(old, new, strict=False)):
        if one is not other:
            return at
    return min(len(old), len(new))
