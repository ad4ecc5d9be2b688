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
_WEIGHTS = {"critical": 12, "fall": 30, "out": 50, "honour": 40, "heaviest": 60, "out by a critical": 40}
_DECISIVE = 1000
_SAME_CLASH = "In the same clash, "
_BLOWS = (
    "{by} hits {victim}{using} for {lost}",
    "{by} tears {hits} off {victim}{using}",
    "{victim} reels as {by} lands {lost}{using}",
    "{by} catches {victim}{using} for {lost}",
)
_LAST_BLOWS = (
    "{by} finishes the job on {victim}, dealing {lost}{using}",
    "{victim} has no answer as {by} lands {lost}{using}",
    "{by} brings {victim} down{using}, for {lost}",
    "{by} finds {victim}{using} for {lost}",
)


@dataclass(frozen=True)
class Moment:
    turn: int
    text: str
    weight: int = 0


def _force(entry: Entry, victim: str) -> int:
    """The damage that one action dealt to a unit, before it was cut to the Hits left, and without any critical's."""
    done = [event for event in entry.events if isinstance(event, Deed) and event.to == victim]
    criticals = {deed.detail for deed in done if deed.kind == "critical"}
    return sum(
        max(deed.amount, before.amount if before and before.kind == "blow" else 0)
        for before, deed in zip([None, *done], done, strict=False)
        if deed.kind == "wound" and deed.detail not in criticals
    )


def heaviest_blow(match: Match) -> tuple[Deed, int] | None:
    """The first wound of the attack that dealt most damage to an enemy, and that damage."""
    wounds = (
        (event, _force(entry, event.to))
        for entry in match.entries
        for event in entry.events
        if isinstance(event, Deed) and event.kind == "wound" and against_enemy(match, event)
    )
    return max(wounds, key=lambda wound: wound[1], default=None)


def key_moments(match: Match, most: int = 8) -> list[Moment]:
    """What decided the match, and the best of first blood, the heaviest blow, criticals, falls and losses, in order."""
    wounds = (deed for _, deed in deeds(match) if deed.kind == "wound" and against_enemy(match, deed))
    first, (heaviest, _) = next(wounds, None), heaviest_blow(match) or (None, 0)
    points = game_called(match.rules.game).printouts.recap(match.rules, match.states).turning_points
    moments: list[Moment] = []
    for at, (entry, before, after) in enumerate(zip(match.entries, match.states, match.states[1:], strict=False)):
        deciding = [point for point in points if point.at == at]
        stories = _stories(match, entry, first, heaviest, len(moments), {point.unit for point in deciding})
        told = {victim: Moment(after.turn, story, weight) for victim, story, weight in stories}
        for point in deciding:
            story = told.get(point.unit, Moment(after.turn, ""))
            if text := f"{story.text} {point.text}".strip():
                told[point.unit] = Moment(after.turn, text, story.weight + 2 * _DECISIVE)
        new = list(told.values())
        if earned := " ".join(_honours(entry, " ".join(moment.text for moment in new))):
            last = new.pop() if new else Moment(after.turn, "")
            new.append(Moment(after.turn, f"{last.text} {earned}".strip(), last.weight + _WEIGHTS["honour"]))
        if news := " ".join(_side_news(match, entry, before, after)):
            last = new.pop() if new else Moment(after.turn, "")
            new.append(Moment(after.turn, f"{last.text} {news}".strip(), last.weight + _DECISIVE))
        moments += new
    best = sorted(range(len(moments)), key=lambda at: (moments[at].weight, at))[-most:]
    # A story can only refer back to one that is told.
    texts = {at: moments[at].text if at - 1 in best else moments[at].text.replace(_SAME_CLASH, "", 1) for at in best}
    return [replace(moments[at], text=match.spell(texts[at])) for at in sorted(best)]


def _honours(entry: Entry, story: str) -> Iterator[str]:
    """A sentence for the achievements of each earner, leaving out any that `story` names, such as first blood."""
    earned = [event for event in entry.events if isinstance(event, Deed) and event.kind == "honour"]
    earned = [deed for deed in earned if f"{deed.detail.casefold()}:" not in story.casefold()]
    for by in dict.fromkeys(deed.by for deed in earned):
        yield f"{mention(by)} earns {listed(literal(deed.detail) for deed in earned if deed.by == by)}."


def _stories(
    match: Match, entry: Entry, first: Deed | None, heaviest: Deed | None, so_far: int, deciding: set[str]
) -> Iterator[tuple[str, str, int]]:
    """Each unit that something notable happened to in this entry, with its story and how much that matters.

    `first` and `heaviest` are the match's first and heaviest wounds. `so_far` counts earlier stories.
    Any harm to the `deciding` units is notable.
    """
    done = [event for event in entry.events if isinstance(event, Deed) and event.kind in _NOTABLE]
    title = next((event.text for event in entry.events if isinstance(event, Note) and event.tone == "title"), "")
    for victim in dict.fromkeys(deed.to for deed in done):
        own = [deed for deed in done if deed.to == victim]
        # By identity: two blows can be alike in every field.
        is_first, is_heaviest = (any(deed is wanted for deed in own) for wanted in (first, heaviest))
        if is_first or is_heaviest or victim in deciding or any(deed.kind != "wound" for deed in own):
            remark = " No enemy was hit harder." if is_heaviest and not is_first else ""
            story, title = _story(match, entry, own, remark, so_far, title), ""
            weight = sum(deed.amount if deed.kind == "wound" else _WEIGHTS[deed.kind] for deed in own)
            striker = own[0].by
            if striker != victim and any(d.kind == "out" and d.to == striker for d in done[: done.index(own[0])]):
                # The reader has just been told that the striker is out.
                story = _SAME_CLASH + story
            if is_first:
                story, weight = f"First blood: {story}", weight + _DECISIVE
            if is_heaviest:
                weight += _WEIGHTS["heaviest"]
            if {"out", "critical"} <= {deed.kind for deed in own}:
                weight += _WEIGHTS["out by a critical"]
            yield victim, story, weight
            so_far += 1


def _story(match: Match, entry: Entry, own: list[Deed], remark: str, variety: int, title: str) -> str:
    """What happened to one unit. `variety` picks the wording. `title` names the action, and may be empty."""
    victim, by = mention(own[0].to), mention(own[0].by)
    wounds = [deed for deed in own if deed.kind == "wound"]
    criticals = [deed.detail for deed in own if deed.kind == "critical"]
    further = sum(deed.amount for deed in wounds if deed.detail in criticals)
    lost = sum(deed.amount for deed in wounds) - further
    cause = wounds[0].detail if wounds else ""
    units, terms = match.state.units, game_called(match.rules.game).campaign.terms
    done = [event for event in entry.events if isinstance(event, Deed)]
    # A continuous effect is credited to whoever caused it, even turns ago, so no blow goes with it.
    lingering = not any(deed.kind in ("shot", "hit", "blow") for deed in done)
    shares: Counter[str] = Counter()
    for deed in wounds:
        if deed.detail and deed.detail not in criticals:
            shares[deed.detail] += deed.amount
    struck = any(deed.kind == "blow" and deed.to == own[0].to and deed.amount for deed in done)
    friendly_fire = own[0].by in units and units[own[0].by].side == units[own[0].to].side
    target = f"team-mate {victim}" if friendly_fire else victim
    force = _force(entry, own[0].to)
    only, had = f", with only {terms.lost(lost)} left," if force > lost else "", ""
    if any(deed.kind == "fall" for deed in own):
        blow = f"{victim} goes over the edge" if by == victim else f"{by} sends {target} over the edge"
        blow += f", and the fall deals {force}" if only else f", and the fall costs {terms.lost(lost)}"
        had = only
    elif lingering and len(shares) > 1:
        blow = f"{victim} loses {terms.lost(lost)}{_shared(shares, str)}"
    elif by == victim or own[0].by not in units:
        blow = f"{victim} loses {terms.lost(lost)}" + (f" to {_the(cause)}" if cause else "")
    elif lingering and cause:
        blow = f"{victim} loses {terms.lost(lost)} to {cause}"
    elif len(shares) > 1 or (shares and not struck):
        # No one is hit "with" a wall or a transfer.
        loser = f"{title}, and {victim}" if title else victim
        if title.endswith(victim):
            loser = f"{title}, who"
        blow = f"{loser} loses {terms.lost(lost)}{_shared(shares, _the)}"
    else:
        ways = _LAST_BLOWS if any(deed.kind == "out" for deed in own) else _BLOWS
        plain = friendly_fire or not units[own[0].to].side
        way = ways[variety % len(ways)] if cause and variety and not plain else _BLOWS[0]
        using = f" with {_the(cause)}" if cause else ""
        blow = way.format(by=by, victim=target, using=using, lost=force, hits=terms.lost(lost))
        had = only
        if any(deed.kind == "doubles" and deed.to == own[0].to for deed in done):
            blow += " on a critical hit"
    if criticals:
        blow += f", {terms.tell_criticals(criticals)}"
        if further:
            blow += f" that costs {further} more"
    if force > lost and not had:
        remark = ""
    ending = "".join(f" {victim}{had} {deed.detail}." for deed in own if deed.kind == "out")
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
