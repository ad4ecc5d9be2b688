"""A forgotten action: where it belonged, and the questions that find out what it was."""

from pike_tui.common.errors import Refused
from pike_tui.engine.actions import Action, Answers, Asked, Progress
from pike_tui.engine.amend import where_it_belonged
from pike_tui.engine.draft import Amendment, Draft
from pike_tui.engine.events import Note, mention
from pike_tui.engine.match import Match
from pike_tui.engine.steps import TABLE, Choice, Option
from pike_tui.engine.views import Offer


def put_in(match: Match, draft: Draft) -> Amendment | None:
    """For an action that is not in the journal yet. None if it is not late."""
    place = where_it_belonged(match, draft.action, len(match.entries))
    return None if place is None else Amendment(place, forgotten=Draft(draft.action, assumes=draft.assumes))


def move_back(match: Match, entry: int) -> Amendment | None:
    """For an action that is in the journal. None if it was not late."""
    action = match.entries[entry].action
    place = where_it_belonged(match, action, entry)
    return None if place is None else Amendment(place, {entry: None}, forgotten=Draft(action, assumes=True))


def offers_at(match: Match, place: int, unit: str) -> dict[str, Offer]:
    """What a unit might have done before the entry at `place`, by key."""
    offers = match.game.offers(match.rules, match.states[place], unit)
    return {offer.key: offer for offer in offers if not match.game.verbs[offer.verb].moves_play_on}


def ask_what(match: Match, place: int, unit: str) -> Progress:
    """Who acted or, once `unit` is known, what it did."""
    if unit:
        options = [_option(match, place, offer) for offer in offers_at(match, place, unit).values()]
        choice = Choice("action", f"What did {mention(unit)} do?", tuple(options), owner=TABLE)
    else:
        sides = match.game.overview(match.rules, match.states[place]).sides
        rows = [(side.id, row) for side in sides for row in side.units if not row.out]
        options = [Option(row.id, mention(row.id), row.key, group=side) for side, row in rows]
        choice = Choice("who", "Whose action was forgotten?", tuple(options), owner=TABLE)
    entry = match.entries[place]
    title = Note(f"Put in before “{entry.title}”", "title")
    return Progress(Action(entry.action.verb), [title], waiting=Asked(choice.name, choice))


def _option(match: Match, place: int, offer: Offer) -> Option:
    try:
        match.attempt(Action(offer.verb, offer.words), Answers(), match.states[place])
    except Refused as refusal:
        return Option(offer.key, offer.label, offer.key, str(refusal), hidden=refusal.firm)
    return Option(offer.key, offer.label, offer.key)
