"""The rules reference: a card's spells, animi and abilities."""

from pike_tui.engine.rulesets.reference_parts import core, ruling, valued
from pike_tui.engine.views import Topic
from pike_tui.games.arena.ruleset import Rules


def spells(rules: Rules) -> Topic:
    parts = (
        core("From memory of Mk II: a spell costs its COST. An offensive one rolls to hit with FOCUS or FURY."),
        core("From memory: a model casts nothing if it runs, or while it is knocked down or stationary."),
        # A ruleset from before the key was added has no origin for it, so that of the usual cost stands in.
        valued(
            rules,
            f"From memory: an upkeep spell costs {rules.spells.upkeep} in each Control of its caster, or ends.",
            "spells.upkeep",
            "core.cost",
        ),
        core("From memory: an upkeep spell is in play once. Casting it again ends it, even if the new casting misses."),
        core("From memory: a model bears one friendly and one enemy upkeep spell. The newer replaces the older."),
        core(
            "From memory: a beast is forced for its animus's COST, once an activation, and its warlock may cast it as "
            "a spell. A model bears one friendly animus."
        ),
        ruling("A spell for a whole side reaches both of its models, and counts as being on its caster."),
        ruling("Spells or abilities of one name do not add up."),
        ruling("What an ability gives when its model is damaged, or in Control, lasts for that turn and the next."),
    )
    return Topic("Spells, animi and abilities", parts)
