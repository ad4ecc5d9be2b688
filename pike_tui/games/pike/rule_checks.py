"""Whether the parts of a PIKE ruleset fit together."""

from collections.abc import Iterable

from pike_tui.engine.dice import dice, outcomes
from pike_tui.engine.errors import PikeError
from pike_tui.engine.rulesets import as_table, values
from pike_tui.engine.sections import check_chart
from pike_tui.engine.text import listed, unknown
from pike_tui.games.pike.campaign import ATTRIBUTES
from pike_tui.games.pike.rules import Rules, Scenario

SIDES = "ABCD"
_DICE_KEYS = ("die", "damage", "melee-damage", "impact", "initiative", "into-melee")


def check_rules(rules: Rules) -> None:
    for path, value in values(as_table(rules)):
        if path.rpartition(".")[2] in _DICE_KEYS and value is not None and not path.startswith("origins."):
            try:
                dice(value)
            except PikeError as error:
                raise PikeError(f"{path}: {error}") from error
    if len({rolled.total for rolled, _ in outcomes(dice(rules.turn.initiative))}) < 2:
        raise PikeError("turn.initiative: this roll would always be a tie")
    for name, style in rules.styles.items():
        _known(f"styles.{name}.size", "size", [style.size], rules.sizes)
        _known(f"styles.{name}.guns", "gun", style.guns, rules.guns)
    for name, gun in rules.guns.items():
        if gun.short > gun.maximum:
            raise PikeError(f"guns.{name}: its short range of {gun.short} is over its maximum of {gun.maximum}")
    _known("gangway.size", "size", [rules.gangway.size], rules.sizes)
    _known("vehicle.size", "size", [rules.vehicle.size], rules.sizes)
    check_chart("criticals", rules.criticals)
    check_chart("holograms", rules.holograms)
    check_chart("charts.bravery", rules.charts.bravery)
    check_chart("charts.focus", rules.charts.focus)
    if shared := rules.charts.bravery.rows.keys() & rules.charts.focus.rows.keys():
        raise PikeError(f"charts: {listed(sorted(shared))} cannot be on both charts")
    _known("season.advances", "attribute", rules.season.advances, ATTRIBUTES)
    if injuries := rules.season.injuries:
        check_chart("season.injuries", injuries)
        _known("season.injuries.attributes", "attribute", injuries.attributes, ATTRIBUTES)
    for name, scenario in rules.scenarios.items():
        _check_scenario(rules, f"scenarios.{name}", scenario)


def _known(path: str, what: str, names: Iterable[str], known: Iterable[str]) -> None:
    for name in names:
        if name not in known:
            raise PikeError(f"{path}: {unknown(what, name, known)}")


def _check_scenario(rules: Rules, path: str, scenario: Scenario) -> None:
    roles = scenario.roles
    if "".join(roles) not in (SIDES[:2], SIDES[:3], SIDES):
        raise PikeError(f"{path}.sides: a scenario has sides a and b, and may add c and d")
    optional = [role.optional for role in roles.values()]
    if any(optional[:2]) or optional != sorted(optional):
        raise PikeError(f"{path}.sides: only the last sides, c and d, can be optional")
    letters = [letter for letter, role in roles.items() if not role.optional]
    _known(f"{path}.at-limit", "ending", [scenario.at_limit], ["draw", "most-units", "most-on-roofs", *letters])
    vehicles = [role for role in roles.values() if role.vehicle]
    if len(vehicles) > 1 or any(role.optional for role in vehicles):
        raise PikeError(f"{path}.sides: only one side can have the vehicle, and not an optional one")
    if vehicles and not scenario.route:
        raise PikeError(f"{path}.route: the vehicle needs a route, in cm")
    for letter, role in scenario.sides.items():
        _known(f"{path}.sides.{letter}.forces", "style", role.forces, rules.styles)
        if role.goal in ("escort", "destroy") and not vehicles:
            raise PikeError(f"{path}.sides.{letter}.goal: {role.goal} needs a side with vehicle = true")
