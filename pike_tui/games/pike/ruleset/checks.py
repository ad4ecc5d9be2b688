"""Whether the parts of a PIKE ruleset fit together."""

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.text import listed
from pike_tui.engine.dice import dice, outcomes
from pike_tui.engine.rulesets.ruleset import as_table, check_size, values
from pike_tui.engine.rulesets.sections import check_chart
from pike_tui.games.pike.ruleset.scenario_checks import check_known, check_scenario
from pike_tui.games.pike.ruleset.shape import ATTRIBUTES, Rules

_DICE_KEYS = ("die", "damage", "melee-damage", "impact", "initiative", "into-melee")


def check_rules(rules: Rules) -> None:
    check_size(table := as_table(rules))
    for path, value in values(table):
        if path.rpartition(".")[2] in _DICE_KEYS and value is not None and not path.startswith("origins."):
            with errors_at(path):
                dice(value)
    # A total below 0 counts as 0, and ties are rolled again.
    initiative = outcomes(dice(rules.turn.initiative))
    if sum(ways for rolled, ways in initiative if not rolled.total) * 10 > sum(ways for _, ways in initiative) * 9:
        raise PikeError("turn.initiative: this roll would nearly always be a tie")
    for name, style in rules.styles.items():
        check_known(f"styles.{name}.size", "size", [style.size], rules.sizes)
        check_known(f"styles.{name}.guns", "gun", style.guns, rules.guns)
    for name, gun in rules.guns.items():
        if gun.short > gun.maximum:
            raise PikeError(f"guns.{name}: its short range of {gun.short} is over its maximum of {gun.maximum}")
    check_known("gangway.size", "size", [rules.gangway.size], rules.sizes)
    check_known("vehicle.size", "size", [rules.vehicle.size], rules.sizes)
    check_chart("criticals", rules.criticals)
    check_chart("holograms", rules.holograms)
    check_chart("charts.bravery", rules.charts.bravery)
    check_chart("charts.focus", rules.charts.focus)
    if shared := rules.charts.bravery.rows.keys() & rules.charts.focus.rows.keys():
        raise PikeError(f"charts: {listed(sorted(shared))} cannot be on both charts")
    check_known("season.advances", "attribute", rules.season.advances, ATTRIBUTES)
    if injuries := rules.season.injuries:
        check_chart("season.injuries", injuries)
        check_known("season.injuries.attributes", "attribute", injuries.attributes, ATTRIBUTES)
    for name, scenario in rules.scenarios.items():
        check_scenario(rules, f"scenarios.{name}", scenario)
