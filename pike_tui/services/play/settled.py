"""What clients are shown of the finished actions. It is worked out once for each change to the journal."""

from pike_tui.common.errors import Refused
from pike_tui.engine.actions import Action, Answers
from pike_tui.engine.match import Match
from pike_tui.engine.views import Offer
from pike_tui.services.play.view import OfferView, PastAction, past_actions


class Settled:
    def __init__(self, match: Match, earlier: "Settled | None" = None) -> None:
        """The log is taken from `earlier` as far as their journals are the same."""
        self._match, self.entries = match, match.entries
        self.overview = match.game.overview(match.rules, match.state)
        kept = earlier._log_shared_with(match) if earlier else []
        self.log: list[PastAction] = [*kept, *past_actions(match, len(kept))]
        self._offers: dict[str, list[OfferView]] = {}

    def offers(self, unit: str) -> list[OfferView]:
        match = self._match
        if unit not in self._offers:
            offers = [] if match.state.result else match.game.offers(match.rules, match.state, unit)
            self._offers[unit] = [OfferView(offer, self._why_not(offer) if offer.timely else "") for offer in offers]
        return self._offers[unit]

    def _log_shared_with(self, match: Match) -> list[PastAction]:
        for at, (old, new) in enumerate(zip(self.entries, match.entries, strict=False)):
            if old is not new:
                return self.log[:at]
        return self.log[: len(match.entries)]

    def _why_not(self, offer: Offer) -> str:
        try:
            self._match.attempt(Action(offer.verb, offer.words), Answers())
        except Refused as refusal:
            return str(refusal)
        return ""
