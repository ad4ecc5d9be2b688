"""Who is in a kit's match, where the players have not said."""

from collections.abc import Mapping
from itertools import islice

from pike_tui.games.pike.board.layout import Layout
from pike_tui.games.pike.lab.experiment import line_up
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam, Setup, starting_state
from pike_tui.games.pike.state import State
from pike_tui.ui.games.pike.suggestions import TeamSuggestions, free_marker, pilot_names


def named_start(
    rules: Rules, key: str, layout: Layout, route: int, sides: int, teams: Mapping[str, FieldedTeam]
) -> State:
    """A side with none of the `teams` gets a made-up one, which is the same for the same seed."""
    suggest, fielded = TeamSuggestions(layout.seed or 0), dict(teams)
    roles = dict(islice(rules.scenarios[key].roles.items(), sides))
    for letter, role in roles.items():
        if letter not in fielded:
            rivals = list(fielded.values())
            pilots = suggest.pilots(line_up(rules, role, letter, None), pilot_names(rivals))
            name = role.role if role.forces and role.role else suggest.team_name(rival.name for rival in rivals)
            fielded[letter] = FieldedTeam(name, pilots, free_marker(rivals))
    in_order = tuple(fielded[letter] for letter in roles)
    return starting_state(rules, Setup(key, in_order, route=route or None, layout=layout))


def nameless_start(rules: Rules, key: str) -> State:
    """The usual sides, with pilots who are known only by their numbers."""
    teams = tuple(
        FieldedTeam(f"Side {letter}", tuple(FieldedPilot("", style) for style in line_up(rules, role, letter, None)))
        for letter, role in rules.scenarios[key].roles.items()
    )
    return starting_state(rules, Setup(key, teams[: rules.scenarios[key].usual_sides]))
