"""The veteran weighs every square and every attack by the exact odds, and by what the scenario asks of it."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from pike_tui.engine.actions import Action, Asked
from pike_tui.engine.match import Match
from pike_tui.engine.steps import Choice
from pike_tui.games.bots import BotAction, plain_answer
from pike_tui.games.pike.board.squares import Spot, degrees_between, facing_towards, facings_nearest, in_arc
from pike_tui.games.pike.bots.actions import drive_on, shielder, square_action, to_place
from pike_tui.games.pike.bots.attacks import best_attack
from pike_tui.games.pike.bots.chances import loses_nerve, mean_of
from pike_tui.games.pike.bots.outlook import Outlook
from pike_tui.games.pike.bots.plans import Intent, Plans
from pike_tui.games.pike.bots.walking import spots_touching, within
from pike_tui.games.pike.bots.worth import Ideas, is_armed
from pike_tui.games.pike.positions import spot_of
from pike_tui.games.pike.rules.movement import why_cannot_enter
from pike_tui.games.pike.rules.on_board.moving import allowance, destinations, reach_of, the_board, why_cannot_walk
from pike_tui.games.pike.rules.on_board.placing import starting_facing
from pike_tui.games.pike.rules.restrictions import effects_on, why_cannot_move, why_held
from pike_tui.games.pike.rules.sequence import finish_go
from pike_tui.games.pike.state import Unit

_ALL_IDEAS = Ideas()
_RESTLESS = 0.05
"""How much better a square must be to be worth the walk."""
_WORTH_A_HOLOGRAM = 0.35


class Veteran:
    def __init__(self, side: str, ideas: Ideas = _ALL_IDEAS) -> None:
        self.side, self.ideas = side, ideas

    def _outlook(self, match: Match) -> Outlook:
        return Outlook(the_board(match.rules, match.state), self.side, self.ideas)  # type: ignore[arg-type]

    def next_action(self, match: Match) -> BotAction:
        outlook = self._outlook(match)
        phase = outlook.state.phase
        if phase is None:
            return _deploy(outlook)
        if phase == "activation":
            chosen = next(_activation(outlook, match.entries[-1].action if match.entries else None), None)
        elif phase == "movement":
            chosen = drive_on(outlook.state, self.side) or next(_movement(outlook), None)
        else:
            chosen = best_attack(outlook)
        return chosen or BotAction(finish_go(outlook.rules, outlook.state), "nothing more to do")

    def answer(self, match: Match, action: Action, asked: Asked) -> str:
        question = asked.question
        if not isinstance(question, Choice):
            return plain_answer(question)
        outlook = self._outlook(match)
        if question.name == "shield":
            return shielder(outlook.state, question)
        if question.name == "lose":
            return max(question.open, key=lambda gun: mean_of(outlook.rules.guns[gun.value].damage)).value
        if question.name in ("evade", "pushes"):
            pair = [outlook.state.units[action.words[key].upper()] for key in ("unit", "target")]
            own, rival = pair if pair[0].side == self.side else pair[::-1]
            if question.name == "evade":
                return "yes" if _evades(outlook, own, rival) and len(question.open) > 1 else "no"
            return "yes" if outlook.pushing(own, rival, spot_of(own)) > outlook.slugging(own, rival) else "no"
        return plain_answer(question)


def _from_the_last(units: list[Unit], acted: Callable[[Unit], bool]) -> list[Unit]:
    """Units act in order, so those before the last that acted have been weighed already, and chose to do nothing."""
    return units[max((place for place, unit in enumerate(units) if acted(unit)), default=0) :]


def _deploy(outlook: Outlook) -> BotAction:
    unit, spots = to_place(outlook.positions, outlook.side)
    if not (unit and spots):
        return BotAction(Action("deploy", {"side": outlook.side}), "wherever there is room")
    plans = Plans(outlook, unit, spots)
    spot = spots[place := plans.scores.index(max(plans.scores))]
    enemy = outlook.positions.nearest_enemy(unit, spot)
    facing = facing_towards(spot, spot_of(enemy)) if enemy else starting_facing(outlook.positions, spot)
    why = "the roofs decide this match" if spot.upstairs and outlook.aims.roofs else plans.heading(place)
    return BotAction(square_action("place", unit, spot, facing), why)


def _activation(outlook: Outlook, last: Action | None) -> Iterator[BotAction]:
    for unit in _from_the_last(outlook.friends, lambda unit: bool(unit.option)):
        if unit.option:
            continue
        just_shown = last is not None and last.verb == "hologram" and last.words.get("unit") == unit.id
        if unit.holograms and not just_shown and _wants_hologram(outlook, unit):
            yield BotAction(Action("hologram", {"unit": unit.id}), "enemies can see her")
        option, why = _option(outlook, unit)
        # Naming even the usual option after a hologram shows that she has had her go.
        if option != outlook.rules.default_option or just_shown:
            yield BotAction(Action("option", {"unit": unit.id, "option": option}), why)


def _wants_hologram(outlook: Outlook, her: Unit) -> bool:
    """It counts the units that a hologram would put off, enemies less friends."""
    rules, sees = outlook.rules, outlook.positions.sight.sees
    others = (unit for unit in outlook.positions.holders.values() if unit.piloted and unit.id != her.id)
    viewers = [unit for unit in others if sees(spot_of(her), spot_of(unit))]
    watching = [unit for unit in viewers if unit.opposes(her)]
    if not (watching and outlook.ideas.holograms):
        return False
    worth = 0.0
    for kind, row in rules.holograms.rows.items():
        fresh = [unit for unit in viewers if row.repeats or (kind, unit.id) not in her.shown]
        if row.test:
            for unit in fresh:
                score = unit.bravado if row.test == "bravery" else unit.focus
                fails = len(row.on) * loses_nerve(rules, score, row.test, row.modifier)
                worth += fails if unit.opposes(her) else -fails
        else:
            worth += len(row.on) * sum(1 for unit in fresh if unit.opposes(her) and is_armed(unit)) / 2
    worth /= sum(len(row.on) for row in rules.holograms.rows.values())
    return worth > (0 if outlook.turns_left <= her.holograms else _WORTH_A_HOLOGRAM)


def _option(outlook: Outlook, unit: Unit) -> tuple[str, str]:
    rules, positions = outlook.rules, outlook.positions
    usual = rules.default_option
    held = bool(why_held(rules, unit, "no_move"))
    if not is_armed(unit) or outlook.state.adversaries(unit):
        fastest = max(rules.options, key=lambda name: rules.options[name].moves)
        why = "harder to hit while it fights" if is_armed(unit) else "it has nothing to fire"
        return (usual if held else fastest), why
    # Whoever moves after an enemy would lose the chance to answer its move.
    answers = any(not enemy.settled and outlook.moves_earlier(enemy.unit) for enemy in outlook.enemies)
    retreats = any(effect.retreats for _, effect in effects_on(rules, unit))
    here, weighed = spot_of(unit), []
    for name, option in rules.options.items():
        if name != usual and ((held and option.moves) or (not option.moves and (retreats or unit.moved))):
            continue
        trial = replace(unit, option="" if name == usual else name)
        if held or not option.moves:
            if name != usual and not held and (answers or not outlook.ideas.holding):
                continue
            plans = Plans(outlook, trial, [here], unit.facing)
        else:
            near = within(positions.floor, here, allowance(rules, trial))
            plans = Plans(outlook, trial, [spot for spot in near if spot == here or spot not in positions.holders])
        best = max(plans.scores)
        weighed.append((best + (_RESTLESS if name == usual else 0), name, plans, plans.scores.index(best)))
    _, name, plans, place = max(weighed, key=lambda each: each[0])
    if not rules.options[name].moves:
        return name, "for a steadier aim"
    return name, _purpose(plans.intent(place)) or plans.heading(place)


def _purpose(intent: Intent) -> str:
    if intent.target:
        return f"{'for a shot at' if intent.verb == 'fire' else 'to charge'} {intent.target.unit}"
    return f"to {intent.verb} at the station" if intent.verb else ""


def _movement(outlook: Outlook) -> Iterator[BotAction]:
    rules, state = outlook.rules, outlook.state
    for unit in _from_the_last(outlook.own, lambda unit: unit.moved):
        if not unit.on_board:
            continue
        if state.adversaries(unit) and not (unit.moved or why_held(rules, unit, "no_move")) and _breaks(outlook, unit):
            yield BotAction(Action("disengage", {"unit": unit.id}), "it does better out of this fight")
        if why_cannot_move(rules, unit):
            continue
        if not (unit.closed_in or why_cannot_walk(rules, state, unit)) and (move := _move(outlook, unit)):
            yield move
        intent = Plans(outlook, unit, [spot_of(unit)], unit.facing).intent(0) if _has_business(outlook, unit) else None
        if intent and intent.verb == "engage" and intent.target and _may_add(outlook, unit, intent.target.unit):
            target = intent.target.unit
            why = "it must be destroyed" if not target.piloted else "close combat is its best attack"
            why = f"ganging up on {target}" if target.piloted and intent.target.engaged else why
            yield BotAction(Action("engage", {"unit": unit.id, "target": target.id}), why)
        if intent and intent.verb in ("reload", "repair") and not why_cannot_enter(rules, state, unit):
            yield BotAction(Action("station", {"unit": unit.id, "service": intent.verb}), "no one can attack it there")


def _has_business(outlook: Outlook, unit: Unit) -> bool:
    """Whether an enemy or its station is right beside it."""
    around = spots_touching(outlook.positions.floor, spot_of(unit))
    enemy_beside = any(enemy.spot in around for enemy in outlook.enemies)
    return enemy_beside or not why_cannot_enter(outlook.rules, outlook.state, unit)


def _may_add(outlook: Outlook, unit: Unit, target: Unit) -> bool:
    """A unit that is fighting already takes on nothing more, but for its objective."""
    return not (target.piloted and outlook.state.adversaries(unit))


def _breaks(outlook: Outlook, unit: Unit) -> bool:
    rivals = outlook.state.adversaries(unit)
    if why_cannot_move(outlook.rules, unit) or any(not rival.piloted for rival in rivals):
        return False
    if any(not target.piloted for target in outlook.targets):
        return not any(not t.piloted and outlook.positions.in_contact(unit, t) for t in outlook.targets)
    return max((outlook.fight(unit, enemy) for enemy in outlook.enemies if enemy.unit in rivals), default=0) < 0


def _evades(outlook: Outlook, unit: Unit, rival: Unit) -> bool:
    """Standing costs a unit its move and its guns, so only a fight that it likes is worth it."""
    enemy = next((enemy for enemy in outlook.enemies if enemy.unit.id == rival.id), None)
    if outlook.aims.hunts or not enemy:
        return False
    has_better = is_armed(unit) and not outlook.rules.styles[unit.style].close_combat
    return has_better or bool(outlook.aims.destroys) or outlook.fight(unit, enemy) < 0


def _move(outlook: Outlook, unit: Unit) -> BotAction | None:
    here, spots = spot_of(unit), destinations(outlook.positions, unit)
    plans = Plans(outlook, unit, spots)
    scores = list(plans.scores)
    own = spots.index(here) if here in spots else None
    if own is not None:
        scores[own] += _RESTLESS
    lost_shots: set[int] = set()
    while True:
        place = scores.index(max(scores))
        end, intent = spots[place], Intent() if place in lost_shots else plans.intent(place)
        facing = _facing(outlook, unit, end, intent)
        if intent.verb != "fire" or not intent.target or in_arc(end, facing, intent.target.spot):
            break
        # It could get there, but not turn to fire.
        scores[place] -= intent.worth
        lost_shots.add(place)
    if end == here and (facing == unit.facing or intent.verb in ("engage", "reload", "repair")):
        return None
    why = _purpose(intent)
    safer = own is not None and plans.risks[own] > 0 and not plans.risks[place]
    if why:
        why += ", out of their line of fire" if safer and intent.verb == "fire" else ""
    elif end == here:
        why = "to face the enemy"
    else:
        why = _reason_to_walk(plans, own, place)
    return BotAction(square_action("move", unit, end, facing), why)


def _reason_to_walk(plans: Plans, own: int | None, place: int) -> str:
    if own is None:
        return "it must fall back"
    if plans.pulls[place] > plans.pulls[own]:
        return plans.heading(place)
    return "somewhere safer"


def _facing(outlook: Outlook, unit: Unit, end: Spot, intent: Intent) -> str:
    """At its target, or else at the nearest enemy, as nearly as it can afford to turn."""
    enemy = intent.target.unit if intent.target else outlook.positions.nearest_enemy(unit, end)
    wanted = facing_towards(end, spot_of(enemy)) if enemy else unit.facing
    # Turning on the spot is a move to watch, so it is not made for a few degrees.
    if end == spot_of(unit) and degrees_between(unit.facing, wanted) <= 45:
        return unit.facing
    reach = reach_of(outlook.positions, unit)
    return next(facing for facing in facings_nearest(wanted) if reach.way_to(end, facing))
