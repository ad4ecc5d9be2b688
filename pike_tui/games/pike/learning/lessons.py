"""The rules as the coach tells them. Each fits two lines of 80 columns, and takes its numbers from the ruleset."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pike_tui.engine.events import Deed, Event
from pike_tui.engine.views import Origin
from pike_tui.games.coaching import Advice, Lesson
from pike_tui.games.pike.board.layout import CELL
from pike_tui.games.pike.learning.advice import is_empty, targets_of
from pike_tui.games.pike.learning.first_game import PUPIL
from pike_tui.games.pike.positions import Positions
from pike_tui.games.pike.reference.wording import option_effects
from pike_tui.games.pike.rules.movement import speed
from pike_tui.games.pike.rules.restrictions import longest_range
from pike_tui.games.pike.ruleset.shape import Rules, spoken
from pike_tui.games.pike.state import State, Unit


class Moment(NamedTuple):
    """A point at which the pupil has something to decide."""

    positions: Positions
    advice: Advice | None
    events: Sequence[Event]
    """All that has happened so far."""

    @property
    def rules(self) -> Rules:
        return self.positions.rules

    @property
    def own(self) -> list[Unit]:
        return [unit for unit in self.positions.state.fenrir(PUPIL) if unit.on_board]

    def advised(self, verb: str) -> Unit | None:
        """The unit that is advised to do this."""
        if self.advice and self.advice.action.verb == verb:
            return self.positions.state.units[self.advice.unit]
        return None

    def deed(self, kind: str) -> Deed | None:
        return next((event for event in self.events if isinstance(event, Deed) and event.kind == kind), None)


def _with_a_ruling(origin: Origin) -> Origin:
    return "house" if origin == "house" else "ruling"


def welcome(state: State) -> Lesson:
    text = (
        "You lead the three FENRIR, or mechs, on the left. Knock out the two on the right, "
        f"or have more left after turn {state.turns}. The number beside a name is its Hits."
    )
    return Lesson("Welcome to PIKE", text, "house")


def _initiative(moment: Moment) -> Lesson | None:
    state = moment.positions.state
    if state.phase != "activation":
        return None
    text = (
        f"A turn is Activation, Movement, Combat. Each side rolls a {moment.rules.turn.initiative}, "
        f"and the higher acts first in all three. This turn that is the {state.sides[state.order[0]]}."
    )
    return Lesson("Initiative", text, moment.rules.origin("turn"))


def options(rules: Rules) -> Lesson:
    def about(name: str) -> str:
        option = rules.options[name]
        distance = {0: "stay put", 1: "its Move"}.get(option.moves, f"{option.moves} x Move")
        return f"{spoken(name).capitalize()}: {', '.join([distance, *option_effects(option)])}."

    text = f"{' '.join(map(about, rules.options))} Left alone, a unit will {spoken(rules.default_option)}."
    return Lesson("Movement options", text, rules.origin("options"))


def _moving(moment: Moment) -> Lesson | None:
    if not (unit := moment.advised("move")):
        return None
    rules = moment.rules
    text = (
        f"{unit} has Move {speed(rules, unit)} cm, with {rules.board.slack} to spare, and can reach any dot (•). "
        f"A square costs {CELL} cm, a diagonal {rules.board.diagonal}, "
        f"and rubble (::) {rules.movement.rubble} x as much."
    )
    return Lesson("Moving", text, rules.origin("board", "movement.rubble"))


def _facing(moment: Moment) -> Lesson | None:
    if not moment.advised("move"):
        return None
    steps = [f"{name} 1 cm per {size.turn_step}°" for name, size in moment.rules.sizes.items() if size.turn_step]
    text = (
        "A unit shoots only into the half circle ahead of its arrow. It ends facing an enemy; "
        f"`[` `]` turn it. Turning costs: {', '.join(steps)}."
    )
    return Lesson(
        "Facing and turning", text, moment.rules.origin(*(f"sizes.{s}.turn-step" for s in moment.rules.sizes))
    )


def _roofs(moment: Moment) -> Lesson | None:
    climbing = moment.advised("move") and moment.advice and moment.advice.square and moment.advice.square.upstairs
    if not (climbing or any(unit.roof for unit in moment.positions.state.fenrir())):
        return None
    text = (
        f"A roof (▒▒) is reached by its ramp (/\\), for {moment.rules.movement.ramp} cm more. "
        "From up there your shots ignore walls, and you can jump on an enemy just below."
    )
    return Lesson("Roofs", text, moment.rules.origin("movement.ramp"))


def _range(moment: Moment) -> Lesson | None:
    if not (unit := moment.advised("fire")):
        return None
    rules, kind = moment.rules, unit.guns[0].kind
    gun = rules.guns[kind]
    text = (
        f"{unit}'s {spoken(kind)} reaches {gun.maximum} cm. Within {gun.short} it is at short range, "
        f"for {rules.shooting.short_range:+} to hit. Can shoot, on the right, gives your chance at each enemy."
    )
    return Lesson("Range", text, rules.origin(f"guns.{kind}", "shooting.short-range"))


def hit_roll(rules: Rules) -> Lesson:
    shooting = rules.shooting
    text = (
        f"Roll a {shooting.die} and add Targeting, the gun's Acc, and a little for range, size and options. "
        f"{shooting.hits_on} or more hits, and the damage comes off the target's Hits."
    )
    return Lesson("The hit roll", text, rules.origin("shooting.die", "shooting.hits-on"))


def _sight(moment: Moment) -> Lesson | None:
    positions = moment.positions
    for unit in moment.own if positions.state.phase != "activation" else ():
        for enemy in positions.enemies_of(unit):
            if positions.why_unseen(unit, enemy):
                text = (
                    f"{unit} and {enemy} cannot see each other, so neither can shoot the other. "
                    "Buildings (██) and roofs block sight. Walls, rubble and units do not."
                )
                return Lesson("Sight", text, "house")
    return None


def _walls(moment: Moment) -> Lesson | None:
    positions, divisor = moment.positions, moment.rules.shooting.wall_divisor
    for unit in moment.own:
        for enemy in positions.enemies_of(unit):
            for target, shooter in ((enemy, unit), (unit, enemy)):
                in_range = positions.cm_between(unit, enemy) <= longest_range(moment.rules, shooter)
                if in_range and positions.behind_wall(target, shooter):
                    cut = "halves the damage" if divisor == 2 else f"divides the damage by {divisor}"
                    text = (
                        f"{target} is just behind a wall (##), which {cut} of shots across it. "
                        "It is no help against a critical, or against a shot from a roof."
                    )
                    return Lesson("Walls", text, moment.rules.origin("shooting.wall-divisor"))
    return None


def _ammunition(moment: Moment) -> Lesson | None:
    full = moment.rules.shooting.ammunition
    if not any(gun.ammo < full for unit in moment.own for gun in unit.guns):
        return None
    text = (
        f"A gun holds only {full} turns of fire (● full, ○ spent), and a miss spends one too. "
        "Make them count: after that it takes a trip to a station (⌂)."
    )
    return Lesson("Ammunition", text, _with_a_ruling(moment.rules.origin("shooting.ammunition")))


def _stations(moment: Moment) -> Lesson | None:
    if not any(map(is_empty, moment.own)):
        return None
    text = (
        f"In the station (⌂) marked {PUPIL}, a unit reloads or repairs {moment.rules.stations.repair} Hits "
        "in place of attacking, safe from harm. Your marker moves to the next station every turn."
    )
    return Lesson("Stations", text, _with_a_ruling(moment.rules.origin("stations")))


def _criticals(moment: Moment) -> Lesson | None:
    rules, state = moment.rules, moment.positions.state
    if deed := moment.deed("critical"):
        unit = state.units[deed.to]
        opening = f"{unit} took a critical: {deed.detail}."
    elif state.turn >= state.turns - 1 and moment.own:
        unit = moment.own[0]
        opening = f"{unit} has escaped a critical so far."
    else:
        return None
    text = (
        f"{opening} Damage over its Critical score ({unit.critical}), or a hit score of "
        f"{rules.shooting.critical_on} or more, rolls a {rules.criticals.die} on a table of mishaps."
    )
    return Lesson("Criticals", text, rules.origin("criticals", "shooting.critical-on"))


def _bravery(moment: Moment) -> Lesson | None:
    if not (moment.deed("critical") or any(unit.closed_in for unit in moment.positions.state.fenrir())):
        return None
    text = (
        "A critical, or engaging an enemy of your size or more, takes a bravery check: Bravado or under "
        f"on a {moment.rules.tests.die}. Fail, and a pilot is shaken, falls back or freezes."
    )
    return Lesson("Bravery", text, moment.rules.origin("tests", "charts.bravery"))


def _engaging(moment: Moment) -> Lesson | None:
    if not moment.advised("engage"):
        return None
    text = (
        "Next to an enemy, a unit may engage it, even after a sprint. Then neither can shoot, "
        "and neither can leave without winning a piloting test."
    )
    return Lesson("Engaging", text, "house")


def _close_combat(moment: Moment) -> Lesson | None:
    if not (moment.advised("melee") or any(unit.struck for unit in moment.own)):
        return None
    text = (
        f"Both roll a {moment.rules.melee.die}, plus bonuses for Prowess, size and style. The higher deals full "
        "melee damage. The lower deals half, or none if its score is doubled."
    )
    return Lesson("Close combat", text, moment.rules.origin("melee"))


def _into_melee(moment: Moment) -> Lesson | None:
    state = moment.positions.state
    targets = (target for unit in moment.own for target in targets_of(moment.positions, unit))
    if state.phase != "combat" or not (fighting := next(filter(state.adversaries, targets), None)):
        return None
    text = (
        f"Do not shoot at {fighting}: a hit on an enemy in close combat rolls a {moment.rules.shooting.into_melee}, "
        "and on an odd number it strikes your own pilot instead."
    )
    return Lesson("Shooting into a fight", text, moment.rules.origin("shooting.into-melee"))


def _prone(moment: Moment) -> Lesson | None:
    if not (unit := next((unit for unit in moment.positions.state.fenrir() if unit.prone), None)):
        return None
    text = (
        f"{unit} is down, and cannot move or attack until turn {unit.stands_on}. It cannot be shot "
        f"while a friend of its own stands within {moment.rules.shooting.prone_guard} cm."
    )
    return Lesson("Prone", text, "ruling")


def _holograms(moment: Moment) -> Lesson | None:
    unit = next((unit for unit in moment.own if unit.holograms), None)
    if not unit or moment.positions.state.phase != "activation" or moment.positions.state.turn < 2:
        return None
    text = (
        f"Feeling lucky? `{unit.id[1:]}` `h` has {unit} show a random hologram. It may hide her, "
        "or rattle everyone who sees it, her friends included."
    )
    return Lesson("Holograms", text, moment.rules.origin("holograms.rows"))


def _victory(moment: Moment) -> Lesson | None:
    state = moment.positions.state
    if not (state.last_turn or moment.deed("out")):
        return None
    own, theirs = len(state.left(PUPIL)), sum(len(state.left(side)) for side in state.sides if side != PUPIL)
    text = (
        f"At 0 Hits a unit is out. You have {own} left to their {theirs}. Victory is judged as each turn ends, "
        f"and after turn {state.turns} the side with more units wins."
    )
    return Lesson("Victory", text, "house")


LESSONS: tuple[Callable[[Moment], Lesson | None], ...] = (
    lambda moment: welcome(moment.positions.state),
    _engaging,
    _close_combat,
    _into_melee,
    _initiative,
    _moving,
    _roofs,
    _facing,
    _range,
    _criticals,
    _bravery,
    _stations,
    _prone,
    _holograms,
    _walls,
    _ammunition,
    _sight,
    _victory,
)
"""Each gives None until its rule comes up. One is told at a time, so those that cannot wait come first."""
