"""What a moved model runs into: walls, cover and other models."""

from pike_tui.engine.events import Note
from pike_tui.engine.steps import NONE, Choice, Option, Steps, call, picked
from pike_tui.games.arena.rules.conditions import inflict
from pike_tui.games.arena.rules.hazards import placed
from pike_tui.games.arena.rules.rolls import Blow, bystander_damage, damage_roll
from pike_tui.games.arena.ruleset import Rules, Wall
from pike_tui.games.arena.state import Cast, State

COVER = "cover"


def ask_obstacle(rules: Rules, state: State, prompt: str) -> Steps[str]:
    def missing(what: str, title: str) -> str:
        return f"The arena has no {title}" if state.hazards is not None and not placed(state, what) else ""

    options = [Option(NONE, "Nothing", "n")]
    for name, wall in rules.walls.items():
        options.append(Option(name, wall.label, name[0], missing("wall", wall.title) if wall.spiky else ""))
    options.append(Option(COVER, "Cover", "c", missing(COVER, "cover")))
    return (yield from Choice("into", prompt, tuple(options), NONE, noun="obstacle", assumed="nothing is in the way"))


def ask_others(cast: Cast, name: str, prompt: str, by: str, *not_these: str, quiet: bool = False) -> Steps[list[str]]:
    """Ask which of the other models are meant. There are two at most, so each combination is one option."""
    others = [model for model in cast.models if model.id not in (by, *not_these) and not model.out]
    enemies_first = sorted(others, key=lambda model: model.side == cast[by].side)
    options = [Option(NONE, "No one", "n"), *(Option(m.id, str(m), str(n)) for n, m in enumerate(enemies_first, 1))]
    if len(others) > 1:
        options.append(Option(",".join(model.id for model in others), "Both", "3"))
    key = "o" if quiet and others else ""
    answer = yield from Choice(
        name, prompt, tuple(options), NONE, quiet=quiet, key=key, noun="unit", assumed="nobody else is hit"
    )
    return picked(answer)


def collateral(rules: Rules, cast: Cast, by: str, moved: str, others: list[str]) -> Steps[Cast]:
    for other in others:
        if cast[other].card.base > cast[moved].card.base:
            yield Note(f"{cast[other]} has the larger base, and is unharmed")
            continue
        blow = Blow("collateral", "collateral damage", by, other, cast[by].strength, rules.core.damage_dice)
        cast = yield from bystander_damage(rules, cast, blow)
        cast = yield from inflict(cast, other, "knock-down", by)
    return cast


def hit_wall(rules: Rules, cast: Cast, wall: Wall, by: str, moved: str, crushed: list[str]) -> Steps[Cast]:
    """None of these rolls can be boosted. A model already destroyed takes no roll, but still crushes."""
    pow = cast[by].strength + wall.pow
    feat = "impaler" if wall.spiky else ""
    blows = [Blow("wall", f"the {wall.title}", by, moved, pow, wall.moved_dice, feat=feat)]
    for other in crushed:
        blows.append(Blow("crush", f"a crush on the {wall.title}", by, other, pow, wall.crushed_dice, feat=feat))
    for blow in blows:
        if blow.to == moved:
            cast = yield from call(damage_roll, rules, cast, blow)
        else:
            cast = yield from bystander_damage(rules, cast, blow)
            cast = yield from inflict(cast, blow.to, "knock-down", by)
        if wall.spiky:
            cast = yield from inflict(cast, blow.to, "wounded", by)
    return cast
