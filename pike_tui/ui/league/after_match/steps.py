"""One team's side of the after-match flow, as lines of things that can be answered."""

from collections.abc import Callable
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
    """Somewhere the cursor can be. `keys` gives each key's label and its answer."""

    id: str
    text: Content
    hint: str = ""
    keys: dict[str, tuple[str, Decision]] = field(default_factory=dict)
    pending: bool = False
    number: Callable[[AfterMatch, str], object] | None = None
    """Takes a typed number."""
    die: Dice | None = None
    rookie: tuple[int, Recruit] | None = None
    team: str = ""


@dataclass
class StepGroup:
    title: str
    lines: list[tuple[Content, list[Stop]]]
    note: str = ""


class Steps:
    def __init__(self, flow: AfterMatch, names: int, random: Random, suggest: Callable[[int], Recruit]) -> None:
        """`names` is the width for a name, and `suggest` gives a rookie for a seat."""
        self.flow, self._names, self._random, self._suggest = flow, names, random, suggest
        self._machines, self._plan = flow.machines, flow.repairs
        self._holders = flow.league_state.seats[flow.team.id]
        ended = {at: seat.wear.hits for at, seat in enumerate(flow.part.line_up) if seat.wear}
        self._towed = {at: ended[at] for at, wear in enumerate(self._machines) if ended.get(at, wear.hits) < wear.hits}
        sections = [self._injuries(), self._experience(), self._repairs(), self._replacements()]
        self.sections = [section for section in sections if section.lines]
        self.lines = [stops for section in self.sections for _, stops in section.lines if stops]
        for stop in (stop for stops in self.lines for stop in stops):
            stop.team, stop.id = flow.team.id, f"{flow.team.id}:{stop.id}"

    def _name(self, pilot: str) -> Content:
        return fit(Content(self.flow.team.pilots[pilot].name), self._names)

    def _injuries(self) -> StepGroup:
        pilots = dict.fromkeys([*self.flow.casualties, *self.flow.part.injuries])
        return StepGroup("Injuries", [(self._name(pilot), [self._injury(pilot)]) for pilot in pilots])

    def _injury(self, pilot: str) -> Stop:
        flow, injury = self.flow, self.flow.part.injuries.get(pilot)
        die = flow.die_for(pilot) if pilot in flow.casualties else None
        stop = Stop(f"injury:{pilot}", Content(), die=die, pending=bool(die))
        if injury:
            effects = [f"misses {counted(injury.misses, 'match', 'matches')}"] * bool(injury.misses)
            effects += [f"loses {injury.loses} {injury.attribute.title() or 'point'}"] * bool(injury.loses)
            said = (", ".join(effects) or "unhurt", "$warning" if effects else "$success")
            stop.text = Content.assemble(f"rolled {injury.roll}: ", said, ": " * bool(die))
            stop.keys["backspace"] = ("clear", lambda flow: flow.clear_injury(pilot))
        if die:
            stop.text += Content.styled(f"roll {die}", "bold $accent")
            stop.number = lambda flow, text: flow.roll_injury(pilot, die.totalling(text).total)
            stop.keys[" "] = ("app's die", lambda flow: flow.roll_injury(pilot, die.roll(self._random).total))
            chart = flow.rules.injuries
            faces = ", ".join(f"{face} {name.title()}" for face, name in enumerate(chart.attributes, 1))
            stop.hint = f"Type the {die}, or press Space for the app's." + f" {faces}." * bool(injury)
        return stop

    def _experience(self) -> StepGroup:
        flow, gives, lines = self.flow, self.flow.rules.experience, list[tuple[Content, list[Stop]]]()
        due = flow.advances_due
        for seat in flow.part.line_up if flow.result.counts and gives != type(gives)() else ():
            if not seat.pilot:
                continue
            career = flow.league_state.careers[seat.pilot]
            outing = career.outings[-1]
            terms = {
                "played": gives.appearance,
                "won": gives.win * outing.won,
                f"for {seat.figures.knock_outs} KO": gives.knock_out * seat.figures.knock_outs,
                "MVP": gives.most_valuable * outing.most_valuable,
            }
            sums = " + ".join(f"{points} {why}" for why, points in terms.items() if points)
            total = Content.assemble(f" {career.experience - outing.experience:2} + ", (sums or "0", "$quiet"), " = ")
            stops, taken = [], flow.part.advances.get(seat.pilot, [])
            if taken or (seat.pilot in due and flow.suggested_advances(seat.pilot)):
                names = flow.suggested_advances(seat.pilot)
                stops = [self._advance(seat.pilot, names, at) for at in range(len(names))]
            lines.append((self._name(seat.pilot) + total + Content.styled(str(career.experience), "bold"), stops))
        at = ", ".join(map(str, gives.advances_at))
        return StepGroup("Experience", lines, f"advances at {at}" * bool(at))

    def _advance(self, pilot: str, names: list[str], at: int) -> Stop:
        flow, name, before = self.flow, names[at], names[:at]
        pending, value = at >= len(flow.part.advances.get(pilot, ())), flow.attributes(pilot, before)[name]
        text = Content.styled(f"{name.title()} {value}→{value + 1}{'?' * pending}", _tone(pending))
        stop = Stop(f"advance:{pilot}:{at}", text, pending=pending)
        choices = [choice for choice in flow.rules.advances if choice in flow.open_advances(pilot, before)]
        values = flow.attributes(pilot, before)

        def take(*chosen: str) -> Decision:
            return lambda flow: flow.take_advances(pilot, [*before, *chosen])

        stop.hint = f"An advance for {flow.team.pilots[pilot].name}: add 1 to one of these."
        stop.keys = {
            str(n): (f"{choice.title()} {values[choice]}", take(choice)) for n, choice in enumerate(choices, 1)
        }
        stop.keys |= {"enter": ("", take(name))} if pending else {"backspace": ("clear", take())}
        return stop

    def _repairs(self) -> StepGroup:
        prices, lines = self.flow.rules.repairs, list[tuple[Content, list[Stop]]]()
        for seat, wear in enumerate(self._machines):
            if stops := self._machine(seat, wear):
                lines.append((self._name(self._holders[seat]), stops))
        suggested = self.flow.part.repairs is None and bool(self._plan)
        for stop in (stop for _, stops in lines for stop in stops):
            stop.keys["r"] = ("spend sensibly", lambda flow: flow.set_repairs(None))
            if suggested:
                stop.keys["enter"] = ("", lambda flow: flow.set_repairs(None))
        if suggested:
            lines[0][1][0].pending = True
        spent = cost(self._plan, prices)
        title = "Pit crew, suggested" if suggested else "Pit crew"
        return StepGroup(title, lines, f"{spent} of {prices.points} spent, {prices.points - spent} left")

    def _machine(self, seat: int, wear: Wear) -> list[Stop]:
        prices, work = self.flow.rules.repairs, self._plan.get(seat, Repair())

        def plan(changed: Repair) -> Decision:
            return lambda flow: flow.set_repairs(flow.repairs | {seat: changed})

        def job(key: str, label: str, done: bool, hint: str, toggled: Repair) -> Stop:
            text = Content.styled(f"[{'x' if done else ' '}] {label}", "$success" if done else "$warning")
            return Stop(f"repair:{seat}:{key}", text, hint, {" ": ("leave it" if done else "do it", plan(toggled))})

        missing, stops = wear.max_hits - wear.hits, []
        for at, gun in enumerate(wear.guns):
            kind = gun.kind.replace("-", " ")
            others = replace(work, refills=_without(work.refills, at), guns=_without(work.guns, at))
            done = at in (work.guns if gun.lost else work.refills)
            fixed = replace(others, refills=(*others.refills, at), guns=others.guns + (at,) * gun.lost)
            price = prices.mend * gun.lost + prices.refill * (gun.ammo < gun.full)
            hint = f"{'Mending' if gun.lost else 'Refilling'} the {kind} takes {counted(price, 'point')}."
            hint += f" It has {gun.ammo} of {gun.full}." * (not gun.lost)
            if gun.lost or gun.ammo < gun.full:
                label = f"mend {kind}" if gun.lost else f"refill {kind}"
                stops.append(job(f"gun{at}", label, done, hint, others if done else fixed))
        for at, name in enumerate(wear.criticals):
            done = wear.criticals[:at].count(name) < work.criticals.count(name)
            toggled = replace(work, criticals=_without(work.criticals, name) if done else (*work.criticals, name))
            stops.append(
                job(
                    f"critical{at}", f"mend {name}", done, f"Mending it takes {counted(prices.mend, 'point')}.", toggled
                )
            )
        if not missing and not stops:
            return []
        after, mended = repaired(wear, work).hits, (f"{work.hits:2}", "bold $success")
        towed = f"{self._towed[seat]:2} → " if seat in self._towed else " " * 5 * bool(self._towed)
        hits = Stop(
            f"repair:{seat}",
            Content.assemble((towed, "$quiet"), f"{wear.hits:2} + ", mended, f" = {after}/{wear.max_hits}"),
            f"Type the Hits to repair, at {counted(prices.hit, 'point')} each. Up to {prices.floor_percent}% is free.",
            {
                "+": ("more", plan(replace(work, hits=work.hits + 1))),
                "-": ("less", plan(replace(work, hits=work.hits - 1))),
            },
            number=lambda flow, text: plan(replace(work, hits=whole_number(text, "Hits to repair", 0, missing)))(flow),
        )
        return [hits, *stops]

    def _replacements(self) -> StepGroup:
        seats = sorted({*self.flow.empty_seats, *self.flow.part.rookies})
        return StepGroup("Replacements", [(self._name(self._holders[seat]), [self._rookie(seat)]) for seat in seats])

    def _rookie(self, seat: int) -> Stop:
        flow, signed = self.flow, self.flow.part.rookies.get(seat)
        recruit = flow.team.pilots[signed].recruit if signed else self._suggest(seat)
        kind = flow.league.campaign.kinds(flow.league_state.rules).get(recruit.kind, recruit.kind)
        words = f"replaced by {recruit.name}, {kind}" if signed else f"killed. Sign {recruit.name}, {kind}?"
        stop = Stop(f"rookie:{seat}", Content.styled(words, _tone(not signed)), pending=not signed)
        stop.rookie, stop.hint = (seat, recruit), "A rookie takes the seat, and the same share of damage."
        if signed:
            stop.keys["backspace"] = ("take back", lambda flow: flow.drop_rookie(seat))
        else:
            stop.keys["enter"] = ("", lambda flow: flow.sign_rookie(seat, recruit))
        return stop


def _tone(pending: bool) -> str:
    return "bold $accent" if pending else "$success"


def _without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """With one fewer of `item`."""
    at = items.index(item) if item in items else len(items)
    return items[:at] + items[at + 1 :]
