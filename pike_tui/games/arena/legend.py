"""What the marks in an Arena roster mean, and the columns of its odds."""

from pike_tui.engine.views import Legend
from pike_tui.games.arena.ruleset import Rules


def legend(rules: Rules) -> Legend:
    return Legend(
        marks=(
            ("BGP", "Brutal Gladiator Points"),
            ("1 focus due", "what new BGP give the caster next turn"),
            ("no L", "system L is crippled"),
        ),
        words=(
            ("focus 3", "The focus on the model now"),
            ("fury 2/4", "The fury on a warbeast now, and its FURY"),
            ("L R H", "Crippled: left arm, right arm, head"),
            ("M C", "Crippled on a warjack: movement, cortex"),
            ("M B S", "Crippled on a warbeast: Mind, Body, Spirit"),
            ("down dow", "Knocked down"),
            ("sta fre", "Stationary; in a frenzy"),
            ("fir cor", "On fire; corroding. A spell's name is cut to three letters too"),
            ("Name (A1)", "An upkeep spell, and the model that pays for it"),
            ("out", "Destroyed"),
        ),
        odds={
            "hit": "The chance to hit the target",
            "critical": "The chance of a critical: a hit with doubles",
            "out": "The chance of a knock-out: the target is destroyed",
            "mean": "The average damage to the target, counting misses as 0",
            "moved": "The chance that the target is pushed, slammed or thrown",
            "takes": "The average damage that the attacker suffers",
        },
    )
