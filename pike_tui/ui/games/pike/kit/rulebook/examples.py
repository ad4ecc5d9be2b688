"""Worked examples. Their units and sums come from the ruleset, by the code that referees a match."""

from collections import Counter

from pike_tui.engine.dice import Dice, Rolled, dice
from pike_tui.engine.modifiers import Modifiers
from pike_tui.games.pike.reference.wording import times
from pike_tui.games.pike.rules.melee import combat_modifiers, doubles
from pike_tui.games.pike.rules.movement import movement_cost
from pike_tui.games.pike.rules.shooting import hit_modifiers
from pike_tui.games.pike.ruleset.shape import Rules, spoken
from pike_tui.games.pike.setup import FieldedPilot, new_fenrir
from pike_tui.games.pike.state import Unit
from pike_tui.reports.document import Frame, Item, ItemList, Picture
from pike_tui.ui.games.pike.kit.rulebook import pictures


def _unit(rules: Rules, style: str) -> Unit:
    return new_fenrir(rules, "A1", FieldedPilot("", style))


def _rolled(roll: Dice, share: float) -> Rolled:
    """Every die shows this share of its highest face."""
    return roll.showing([max(1, round(roll.sides * share))] * roll.count)


def _sum(rolled: Rolled, modifiers: Modifiers) -> str:
    return f"rolls {rolled.total} on {rolled.dice}{modifiers} = {rolled.total + modifiers.total}"


def _example(rules: Rules, steps: dict[str, str], *paths: str) -> Frame:
    note = "with house values" if rules.origin(*paths) == "house" else ""
    return Frame("Example", note, (ItemList(tuple(Item(text, label) for label, text in steps.items())),))


def a_move(rules: Rules) -> Picture:
    clear, turn, rubble = 6, 90, 3
    size = max(rules.sizes, key=lambda name: rules.sizes[name].turning_cost(turn))
    cost = movement_cost(rules, size, clear, rubble, [turn], 0)
    paid = dict(cost.terms)
    sums = f"{clear} + {paid['turning']} + {paid['rubble']} = {cost.total} cm"
    caption = (
        f"Example: a {size} FENRIR walks {clear} cm, turns {turn} degrees and crosses {rubble} cm of rubble. "
        f"That costs {sums}."
    )
    legs = (f"{clear} cm", f"{turn}° turn: {paid['turning']} cm", f"{rubble} cm costs {paid['rubble']}")
    return Picture(pictures.path(*legs), caption)


def a_shot(rules: Rules) -> Frame | None:
    """The largest bundle fires at the last style. There is none if no style has a gun."""
    bundles = [(key, *bundle) for key, style in rules.styles.items() for bundle in Counter(style.guns).items()]
    if not bundles:
        return None
    key, kind, count = max(bundles, key=lambda bundle: bundle[2])
    shooter, target, gun = _unit(rules, key), _unit(rules, list(rules.styles)[-1]), rules.guns[kind]
    who, whom, shots = rules.styles[key].title, rules.styles[target.style].title, rules.shooting
    modifiers, rolled = hit_modifiers(rules, shooter, target, kind, short=True), _rolled(dice(shots.die), 0.6)
    score = rolled.total + modifiers.total
    hit = score >= shots.hits_on
    steps = {
        "Aim": f"The {who} fires {times(count, spoken(kind))} at the {whom}, {gun.short} cm away: short range.",
        "Roll": f"It {_sum(rolled, modifiers)}. It needs {shots.hits_on}, so it {'hits' if hit else 'misses'}.",
    }
    if hit:
        damage = _rolled(dice(gun.damage).times(count), 0.5)
        left = max(0, target.hits - damage.total)
        steps["Damage"] = (
            f"It rolls {damage.total} on {damage.dice}, and the {whom}'s {target.hits} Hits become {left}."
        )
        if not left:
            steps["Damage"] += " It is out."
        elif score >= shots.critical_on:
            steps["Critical"] = f"Yes: the hit score is {shots.critical_on} or more."
        elif damage.total > target.critical:
            steps["Critical"] = f"Yes: {damage.total} is over its Critical of {target.critical}."
        else:
            cut = damage.total // shots.wall_divisor
            steps["Critical"] = f"No: {damage.total} is not over {target.critical}. Behind a wall it would take {cut}."
    steps["Ammo"] = f"Each gun that fired has {shots.ammunition - 1} of {shots.ammunition} left."
    return _example(rules, steps, f"styles.{key}", f"styles.{target.style}", f"guns.{kind}", "shooting", "sizes")


def an_exchange(rules: Rules) -> Frame:
    keys = list(rules.styles)
    first, second = _unit(rules, keys[0]), _unit(rules, keys[-1])
    fighters = []
    steps = {}
    for label, unit, share in (("Attacker", first, 0.5), ("Defender", second, 0.4)):
        style, modifiers = rules.styles[unit.style], combat_modifiers(rules, unit)
        rolled = _rolled(dice(rules.melee.die), share)
        score = rolled.total + modifiers.total
        steps[label] = f"The {style.title} {_sum(rolled, modifiers)}{', which counts as 1' if score < 1 else ''}."
        fighters.append((style, max(1, score)))
    blows = []
    for (style, score), (_, other) in zip(fighters, fighters[::-1], strict=True):
        if score > other:
            blows.append(f"The {style.title} scores higher, and deals {style.melee_damage}.")
        elif doubles(rules, other, score):
            blows.append(f"The {style.title} is doubled, and deals nothing.")
        else:
            why = "ties" if score == other else "is not doubled"
            blows.append(f"The {style.title} {why}, and deals half of {style.melee_damage}.")
    steps["Blows"] = " ".join(blows)
    return _example(rules, steps, f"styles.{first.style}", f"styles.{second.style}", "melee", "sizes")
