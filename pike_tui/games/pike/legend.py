"""What the marks in a PIKE roster mean, and the columns of its odds."""

from pike_tui.engine.views import Legend
from pike_tui.games.pike.overview import pips
from pike_tui.games.pike.ruleset.shape import Rules, spoken
from pike_tui.games.pike.state import Gun


def legend(rules: Rules) -> Legend:
    def cut(names: list[str]) -> str:
        return "; ".join(f"{name[:3]} = {spoken(name)}" if len(name) > 3 else name for name in names)

    lasting = [name for name, critical in rules.criticals.rows.items() if critical.lasts]
    options = [name for name in rules.options if name != rules.default_option]
    return Legend(
        marks=(
            (pips(rules, Gun("", 1)), "a gun with one turn of ammunition"),
            (pips(rules, Gun("", 0)), "an empty gun"),
            (pips(rules, Gun("", 0, lost=True)), "a destroyed gun"),
            ("◊", "a hologram left to show"),
        ),
        words=(
            ("init", "The side's initiative roll this turn"),
            ("station 2", "Beside a side: the station that it may use"),
            ("stn", "In a station"),
            ("rf", "On a roof"),
            ("vs B1", "In close combat with B1"),
            ("pro", "Prone"),
            ("T3", "A reinforcement that arrives in turn 3"),
            ("out", "Out of the match: knocked out, killed, ejected or withdrawn"),
            ("G1 20", "Gangway 1, with 20 Hits left"),
            ("Options", cut(options)),
            ("Holograms", cut(list(rules.holograms.rows))),
            ("Effects", cut(list(rules.effects))),
            ("Criticals", cut(lasting)),
        ),
        odds={
            "hit": "The chance to hit the target. In close combat, to deal it any damage",
            "critical": "The chance of a critical",
            "out": "The chance of a knock-out: the target leaves the match",
            "mean": "The average damage to the target, counting misses as 0",
            "falls": "The chance that the target falls off the roof",
            "takes": "The average damage that the attacker suffers",
        },
    )
