"""One team's side of the after-match screen, as lines of things that can be answered."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from msgspec.structs import replace
from textual.content import Content

from pike_tui.common.text import counted, whole_number
from pike_tui.engine.dice import Dice
from pike_tui.games.campaign import Recruit, Wear
from pike_tui.league.model import Repair
from pike_tui.league.pilots.after_match import AfterMatch
from pike_tui.league.pilots.wear import cost, repaired
from pike_tui.ui.text import fit

T = TypeVar("T")
Decision = Callable[[AfterMatch], object]


@dataclass
class Stop:
    """Somewhere the cursor can be. `keys` gives each key's label, and the decision that it makes."""

    id: str
    text: Content
    hint: str = ""
    keys: dict[str, tuple[str, Decision]] = field(default_factory=dict)
    pending: bool = False
    """It has yet to be decided."""
    number: Callable[[AfterMatch, str], object] | None = None
    """Takes a typed number."""
    die: Dice | None = None
    rookie: tuple[int, Recruit] | None = None
    """The seat to fill, and who is signed or suggested for it."""
    team: str = ""
    may_start: bool = True
    """Whether the cursor may start here."""


def first_stop(stops: Iterable[Stop]) -> Stop | None:
    """Where the cursor starts: on the first that is pending, if any is."""
    return min(stops, key=lambda stop: (not stop.pending, not stop.may_start), default=None)


@dataclass
class StepGroup:
    title: str
    lines: list[tuple[Content, list[Stop]]]
    note: str = ""


class TeamSteps:
    def __init__(self, after: AfterMatch, names: int, random: Random, suggest: Callable[[int], Recruit]) -> None:
        """`names` is the width for a name, and `suggest` gives a rookie for a seat."""
        self.after, self._names, self._random, self._suggest = after, names, random, suggest
        self._machines, self._plan = after.machines, after.repairs
        self._holders = after.league_state.seats[after.team.id]
        ended = {at: seat.wear.hits for at, seat in enumerate(after.part.line_up) if seat.wear}
        self._ended_with = {
            at: ended[at] for at, wear in enumerate(self._machines) if ended.get(at, wear.hits) < wear.hits
        }
        """The Hits that a machine ended the match with, by seat, where free repairs have since raised them."""
        sections = [self._injuries(), self._experience(), self._repairs(), self._replacements()]
        self.sections = [section for section in sections if section.lines]
        self.lines = [stops for section in self.sections for _, stops in section.lines if stops]
        for stop in (stop for stops in self.lines for stop in stops):
            stop.team, stop.id = after.team.id, f"{after.team.id}:{stop.id}"

    def _name(self, pilot: str) -> Content:
        return fit(Content(self.after.team.pilots[pilot].name), self._names)

    def _injuries(self) -> StepGroup:
        pilots = dict.fromkeys([*self.after.casualties, *self.after.part.injuries])
        return StepGroup("Injuries", [(self._name(pilot), [self._injury(pilot)]) for pilot in pilots])

    def _injury(self, pilot: str) -> Stop:
        after, injury = self.after, self.after.part.injuries.get(pilot)
        die = after.die_for(pilot) if pilot in after.casualties else None
        stop = Stop(f"injury:{pilot}", Content(), die=die, pending=bool(die))
        if injury:
            effects = [f"misses {counted(injury.misses, 'match', 'matches')}"] if injury.misses else []
            if injury.loses:
                effects.append(f"loses {injury.loses} {injury.attribute.title() or 'point'}")
            said = (", ".join(effects) or "unhurt", "$warning" if effects else "$success")
            stop.text = Content.assemble(f"rolled {injury.roll}: ", said, ": " if die else "")
            stop.keys["backspace"] = ("clear", lambda after: after.clear_injury(pilot))
        if die:
            stop.text += Content.styled(f"roll {die}", "bold $accent")
            stop.number = lambda after, text: after.roll_injury(pilot, die.totalling(text).total)
            stop.keys[" "] = ("app's die", lambda after: after.roll_injury(pilot, die.roll(self._random).total))
            chart = after.rules.injuries
            faces = ", ".join(f"{face} {name.title()}" for face, name in enumerate(chart.attributes, 1))
            stop.hint = f"Type the {die}, or press Space for the app's."
            if injury:
                stop.hint += f" {faces}."
        return stop

    def _experience(self) -> StepGroup:
        after, gives, lines = self.after, self.after.rules.experience, list[tuple[Content, list[Stop]]]()
        due = after.advances_due
        for seat in after.part.line_up if after.result.counts and gives != type(gives)() else ():
            if not seat.pilot:
                continue
            career = after.league_state.careers[seat.pilot]
            outing = career.outings[-1]
            terms = {
                "played": gives.appearance,
                "won": gives.win if outing.won else 0,
                f"for {seat.figures.knock_outs} KO": gives.knock_out * seat.figures.knock_outs,
                "MVP": gives.most_valuable if outing.most_valuable else 0,
            }
            sums = " + ".join(f"{points} {why}" for why, points in terms.items() if points)
            total = Content.assemble(f" {career.experience - outing.experience:2} + ", (sums or "0", "$quiet"), " = ")
            stops, taken = [], after.part.advances.get(seat.pilot, [])
            if taken or (seat.pilot in due and after.suggested_advances(seat.pilot)):
                names = after.suggested_advances(seat.pilot)
                stops = [self._advance(seat.pilot, names, at) for at in range(len(names))]
            lines.append((self._name(seat.pilot) + total + Content.styled(str(career.experience), "bold"), stops))
        at = ", ".join(map(str, gives.advances_at))
        return StepGroup("Experience", lines, f"advances at {at}" if at else "")

    def _advance(self, pilot: str, names: list[str], at: int) -> Stop:
        after, name, before = self.after, names[at], names[:at]
        pending, value = at >= len(after.part.advances.get(pilot, ())), after.attributes(pilot, before)[name]
        text = Content.styled(f"{name.title()} {value}→{value + 1}{'?' if pending else ''}", _tone(pending))
        stop = Stop(f"advance:{pilot}:{at}", text, pending=pending)
        choices = [choice for choice in after.rules.advances if choice in after.open_advances(pilot, before)]
        values = after.attributes(pilot, before)

        def take(*chosen: str) -> Decision:
            return lambda after: after.take_advances(pilot, [*before, *chosen])

        stop.hint = f"An advance for {after.team.pilots[pilot].name}: add 1 to one of these."
        stop.keys = {
            str(n): (f"{choice.title()} {values[choice]}", take(choice)) for n, choice in enumerate(choices, 1)
        }
        stop.keys |= {"enter": ("", take(name))} if pending else {"backspace": ("clear", take())}
        return stop

    def _repairs(self) -> StepGroup:
        prices, lines, damaged = self.after.rules.repairs, list[tuple[Content, list[Stop]]](), []
        for seat, wear in enumerate(self._machines):
            if stops := self._machine(seat, wear):
                lines.append((self._name(self._holders[seat]), stops))
                if wear.hits < wear.max_hits:
                    damaged.append(stops[0])
        # The cursor starts on the first Hits to repair. If no machine lacks any, it starts on the first other job.
        start = next(iter(damaged or [stops[1] for _, stops in lines]), None)
        suggested = self.after.part.repairs is None and bool(self._plan)
        for stop in (stop for _, stops in lines for stop in stops):
            stop.keys["r"] = ("spend sensibly", lambda after: after.set_repairs(None))
            stop.may_start = stop is start
            if suggested:
                stop.keys["enter"] = ("", lambda after: after.set_repairs(None))
                stop.pending = stop is start
        spent = cost(self._plan, prices)
        title = "Pit crew, suggested" if suggested else "Pit crew"
        return StepGroup(title, lines, f"{spent} of {prices.points} spent, {prices.points - spent} left")

    def _machine(self, seat: int, wear: Wear) -> list[Stop]:
        """A stop for the machine's Hits, then one for each refill or mend. Empty if it needs nothing."""
        prices, work = self.after.rules.repairs, self._plan.get(seat, Repair())

        def plan(changed: Repair) -> Decision:
            return lambda after: after.set_repairs(after.repairs | {seat: changed})

        def job(key: str, label: str, done: bool, hint: str, toggled: Repair) -> Stop:
            text = Content.styled(f"[{'x' if done else ' '}] {label}", "$success" if done else "$warning")
            return Stop(f"repair:{seat}:{key}", text, hint, {" ": ("leave it" if done else "do it", plan(toggled))})

        def type_hits(after: AfterMatch, text: str) -> object:
            return plan(replace(work, hits=whole_number(text, "Hits to repair", 0, missing)))(after)

        missing, stops = wear.max_hits - wear.hits, []
        for at, gun in enumerate(wear.guns):
            kind = gun.kind.replace("-", " ")
            others = replace(work, refills=_without(work.refills, at), guns=_without(work.guns, at))
            done = at in (work.guns if gun.lost else work.refills)
            fixed = replace(others, refills=(*others.refills, at))
            price = prices.refill if gun.ammo < gun.full else 0
            if gun.lost:
                fixed = replace(fixed, guns=(*others.guns, at))
                hint = f"Mending the {kind} takes {counted(prices.mend + price, 'point')}."
            else:
                hint = f"Refilling the {kind} takes {counted(price, 'point')}. It has {gun.ammo} of {gun.full}."
            if gun.lost or gun.ammo < gun.full:
                label = f"mend {kind}" if gun.lost else f"refill {kind}"
                stops.append(job(f"gun{at}", label, done, hint, others if done else fixed))
        for at, name in enumerate(wear.criticals):
            done = wear.criticals[:at].count(name) < work.criticals.count(name)
            toggled = replace(work, criticals=_without(work.criticals, name) if done else (*work.criticals, name))
            hint = f"Mending it takes {counted(prices.mend, 'point')}."
            stops.append(job(f"critical{at}", f"mend {name}", done, hint, toggled))
        if not missing and not stops:
            return []
        total, mended = repaired(wear, work).hits, (f"{work.hits:2}", "bold $success")
        indent = " " * 5 if self._ended_with else ""
        ended = f"{self._ended_with[seat]:2} → " if seat in self._ended_with else indent
        hits = Stop(
            f"repair:{seat}",
            Content.assemble((ended, "$quiet"), f"{wear.hits:2} + ", mended, f" = {total}/{wear.max_hits}"),
            f"Type the Hits to repair, at {counted(prices.hit, 'point')} each. Up to {prices.floor_percent}% is free.",
            {
                "+": ("more", plan(replace(work, hits=work.hits + 1))),
                "-": ("less", plan(replace(work, hits=work.hits - 1))),
            },
            number=type_hits,
        )
        return [hits, *stops]

    def _replacements(self) -> StepGroup:
        seats = sorted({*self.after.empty_seats, *self.after.part.rookies})
        return StepGroup("Replacements", [(self._name(self._holders[seat]), [self._rookie(seat)]) for seat in seats])

    def _rookie(self, seat: int) -> Stop:
        after, signed = self.after, self.after.part.rookies.get(seat)
        recruit = after.team.pilots[signed].recruit if signed else self._suggest(seat)
        kind = after.league.campaign.kinds(after.league_state.rules).get(recruit.kind, recruit.kind)
        words = f"replaced by {recruit.name}, {kind}" if signed else f"killed. Sign {recruit.name}, {kind}?"
        stop = Stop(f"rookie:{seat}", Content.styled(words, _tone(not signed)), pending=not signed)
        stop.rookie, stop.hint = (seat, recruit), "A rookie takes the seat, and the same share of damage."
        if signed:
            stop.keys["backspace"] = ("take back", lambda after: after.drop_rookie(seat))
        else:
            stop.keys["enter"] = ("", lambda after: after.sign_rookie(seat, recruit))
        return stop


def _tone(pending: bool) -> str:
    return "bold $accent" if pending else "$success"


def _without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """With one fewer of `item`."""
    at = items.index(item) if item in items else len(items)
    return items[:at] + items[at + 1 :]
