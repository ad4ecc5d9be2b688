"""The moments that players will talk about afterwards, picked out of the journal."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from pike_tui.common.text import listed
from pike_tui.engine.events import Deed, Note, literal, mention
from pike_tui.engine.figures import against_enemy, deeds
from pike_tui.engine.match import Entry, Match
from pike_tui.engine.state import AnyState
from pike_tui.games.catalogue import game_called

_NOTABLE = ("wound", "critical", "fall", "out")
_WEIGHTS = {"critical": 12, "fall": 30, "out": 50, "honour": 40}
_DECISIVE = 1000
_BLOWS = (
    "{by} hits {victim}{using} for {lost}",
    "{by} tears {hits} off {victim}{using}",
    "{victim} reels as {by} lands {lost}{using}",
    "{by} catches {victim}{using} for {lost}",
)
_LAST_BLOWS = (
    "{by} finishes the job on {victim}, dealing {lost}{using}",
    "{by} strips {hits} from {victim}{using}",
    "{victim} has no answer as {by} lands {lost}{using}",
    "{by} brings {victim} down{using}, for {lost}",
    "{by} finds {victim}{using} for {lost}",
)


@dataclass(frozen=True)
class Moment:
    turn: int
    text: str
    weight: int = 0


def key_moments(match: Match, most: int = 8) -> list[Moment]:
    """The best of first blood, the heaviest blow, and every critical, fall, loss and concession, in order."""
    wounds = [deed for _, deed in deeds(match) if deed.kind == "wound" and against_enemy(match, deed)]
    first, heaviest = next(iter(wounds), None), max(wounds, key=lambda deed: deed.amount, default=None)
    moments: list[Moment] = []
    for entry, before, after in zip(match.entries, match.states, match.states[1:], strict=False):
        told = [Moment(after.turn, *told) for told in _told(match, entry, first, heaviest, len(moments))]
        if earned := " ".join(_honours(entry, " ".join(moment.text for moment in told))):
            last = told.pop() if told else Moment(after.turn, "")
            told.append(Moment(after.turn, f"{last.text} {earned}".strip(), last.weight + _WEIGHTS["honour"]))
        moments += told
        moments += [Moment(after.turn, text, _DECISIVE) for text in _side_news(match, entry, before, after)]
    best = sorted(range(len(moments)), key=lambda at: (moments[at].weight, at))[-most:]
    return [replace(moments[at], text=match.spell(moments[at].text)) for at in sorted(best)]


def _honours(entry: Entry, told: str) -> Iterator[str]:
    """Those that the telling has not already named, as it does first blood."""
    earned = [event for event in entry.events if isinstance(event, Deed) and event.kind == "honour"]
    earned = [deed for deed in earned if f"{deed.detail.casefold()}:" not in told.casefold()]
    for by in dict.fromkeys(deed.by for deed in earned):
        yield f"{mention(by)} earns {listed(literal(deed.detail) for deed in earned if deed.by == by)}."


def _told(
    match: Match, entry: Entry, first: Deed | None, heaviest: Deed | None, so_far: int
) -> Iterator[tuple[str, int]]:
    """One telling for each unit that something notable happened to, and its weight."""
    done = [event for event in entry.events if isinstance(event, Deed) and event.kind in _NOTABLE]
    title = next((event.text for event in entry.events if isinstance(event, Note) and event.tone == "title"), "")
    for victim in dict.fromkeys(deed.to for deed in done):
        own = [deed for deed in done if deed.to == victim]
        # By identity: two blows can be alike in every field.
        is_first, is_heaviest = (any(deed is wanted for deed in own) for wanted in (first, heaviest))
        if is_first or is_heaviest or any(deed.kind != "wound" for deed in own):
            remark = " No blow was heavier." * (is_heaviest and not is_first)
            told, title = _telling(match, entry, own, remark, so_far, title), ""
            weight = sum(deed.amount if deed.kind == "wound" else _WEIGHTS[deed.kind] for deed in own)
            # A knock-out that leaves Hits behind was no ordinary one.
            sudden = any(deed.kind == "out" for deed in own) and any(deed.kind == "critical" for deed in own)
            weight += _DECISIVE * is_first + 60 * is_heaviest + 40 * sudden
            # A blow can land after its striker has been told of as out.
            late = own[0].by != victim and any(
                d.kind == "out" and d.to == own[0].by for d in done[: done.index(own[0])]
            )
            yield " ".join(filter(None, ["First blood:" * is_first, "In the same clash," * late, told])), weight
            so_far += 1


def _telling(match: Match, entry: Entry, own: list[Deed], remark: str, variety: int, title: str) -> str:
    """`title` says what was done, unless an earlier telling has."""
    victim, by = mention(own[0].to), mention(own[0].by)
    wounds = [deed for deed in own if deed.kind == "wound"]
    criticals = [deed.detail for deed in own if deed.kind == "critical"]
    further = sum(deed.amount for deed in wounds if deed.detail in criticals)
    lost = sum(deed.amount for deed in wounds) - further
    cause = wounds[0].detail if wounds else ""
    units, terms = match.state.units, game_called(match.rules.game).campaign.terms
    done = [event for event in entry.events if isinstance(event, Deed)]
    # A continuous effect is credited to whoever caused it, turns ago.
    lingering = not any(deed.kind in ("shot", "hit", "blow") for deed in done)
    shares: Counter[str] = Counter()
    for deed in wounds:
        if deed.detail and deed.detail not in criticals:
            shares[deed.detail] += deed.amount
    struck = any(deed.kind == "blow" and deed.to == own[0].to and deed.amount for deed in done)
    if any(deed.kind == "fall" for deed in own):
        blow = f"{victim} goes over the edge" if by == victim else f"{by} sends {victim} over the edge"
        blow += f", and the fall costs {terms.lost(lost)}"
    elif lingering and len(shares) > 1:
        blow = f"{victim} loses {terms.lost(lost)}{_shared(shares, str)}"
    elif by == victim or own[0].by not in units:
        blow = f"{victim} loses {terms.lost(lost)}" + f" to {_the(cause)}" * bool(cause)
    elif lingering and cause:
        blow = f"{victim} loses {terms.lost(lost)} to {cause}"
    elif len(shares) > 1 or (shares and not struck):
        # No one is hit "with" a wall or a transfer.
        loser = f"{title}, who" if title.endswith(victim) else f"{title}, and {victim}" if title else victim
        blow = f"{loser} loses {terms.lost(lost)}{_shared(shares, _the)}"
    else:
        friend = "team-mate " * (units[own[0].by].side == units[own[0].to].side)
        out = any(deed.kind == "out" for deed in own)
        ways = _BLOWS[:1] if friend or not cause or not variety else _LAST_BLOWS if out else _BLOWS
        words = {"by": by, "victim": friend + victim, "lost": lost, "hits": terms.lost(lost)}
        blow = ways[variety % len(ways)].format(using=f" with {_the(cause)}" * bool(cause), **words)
        blow += " on a critical hit" * any(deed.kind == "doubles" and deed.to == own[0].to for deed in done)
    if criticals:
        blow += f", {terms.tell_criticals(criticals)}"
        blow += f" that costs {further} more" * bool(further)
    ending = "".join(f" {victim} {deed.detail}." for deed in own if deed.kind == "out")
    return f"{blow}.{remark}{ending}"


def _shared(shares: Counter[str], named: Callable[[str], str]) -> str:
    """What the loss is put down to, with each cause's share if there are several."""
    if len(shares) == 1:
        return f" to {named(next(iter(shares)))}"
    return f" ({listed(f'{amount} to {named(cause)}' for cause, amount in shares.items())})"


def _the(cause: str) -> str:
    return cause if cause.startswith(("a ", "an ", "the ")) or cause.endswith(" damage") else f"the {cause}"


def _side_news(match: Match, entry: Entry, before: AnyState, after: AnyState) -> Iterator[str]:
    """A side that concedes, or that loses its last pilot."""
    for side in after.sides.values():
        if side.conceded and not before.sides[side.id].conceded:
            yield f"{side} concede."
    fallen = {event.to for event in entry.events if isinstance(event, Deed) and event.kind == "out"}
    for rows in match.game.overview(match.rules, after).sides if fallen else ():
        pilots = [row for row in rows.units if row.crewed]
        if any(row.id in fallen for row in pilots) and all(row.out for row in pilots):
            yield f"{mention(rows.id)} have no one left."
