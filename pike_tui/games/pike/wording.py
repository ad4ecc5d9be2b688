"""A ruleset's entries in words, for the sheets, the tracker and the reference alike."""

from collections import Counter
from collections.abc import Iterable

from pike_tui.games.pike.rules import Critical, Effect, Goal, Hologram, MoveOption, Rules, Scenario, Style, spoken
from pike_tui.games.pike.tests import ATTRIBUTES, TITLES

_GOALS: dict[Goal, str] = {
    "eliminate": "every enemy is out",
    "hold-roofs": "it is alone on the roofs and gangways",
    "escort": "the vehicle has driven its route and is intact",
    "destroy": "the vehicle is destroyed",
}


def _those(*parts: tuple[object, str]) -> list[str]:
    return [text for applies, text in parts if applies]


def tally(names: Iterable[str]) -> str:
    """`chaingun, 2 x rocket pod`."""
    return ", ".join(f"{count} x " * (count > 1) + spoken(name) for name, count in Counter(names).items())


def technique(style: Style) -> str:
    parts = _those(
        (style.close_combat, f"{style.close_combat:+} close combat"),
        (style.sprint_shots is not None, f"may shoot while sprinting, at {style.sprint_shots or 0:+}"),
        (style.holograms, f"{style.holograms} hologram{'s' * (style.holograms != 1)}"),
    )
    return ", ".join(parts) or "none"


def option_effects(option: MoveOption, style: Style | None = None) -> list[str]:
    on_the_run = style.sprint_shots if style and option.no_shooting else None
    shots = option.shots + (on_the_run or 0)
    return _those(
        (shots, f"{shots:+} to its shots"),
        (option.no_shooting and on_the_run is None, "cannot shoot"),
        (option.target, f"{option.target:+} to shots at it"),
    )


def effect_text(effect: Effect) -> str:
    parts = _those(
        (effect.shots, f"{effect.shots:+} to shots"),
        (effect.close_combat, f"{effect.close_combat:+} close combat"),
        (effect.retreats, "must move away"),
        (effect.no_move, "cannot move"),
        (effect.no_shooting, "cannot shoot"),
        (effect.no_attack, "starts no attack"),
    )
    return ", ".join(parts) or "no effect"


def critical_text(critical: Critical) -> str:
    parts = _those(
        (critical.damage, f"{critical.damage} more damage, with no further critical"),
        (critical.kills, "a failed piloting test kills the pilot"),
        (critical.destroys, "the FENRIR is destroyed, and the pilot ejects"),
        (critical.move_divisor == 2, "Move halved"),
        (critical.move_divisor > 2, f"Move divided by {critical.move_divisor}"),
        (critical.targeting, f"{critical.targeting:+} Targeting"),
        (critical.close_combat, f"{critical.close_combat:+} close combat"),
        (critical.loses_gun, "one working gun is destroyed, at the attacker's choice"),
        (critical.empties_guns, "all ammunition is lost"),
        (critical.prone, "prone"),
        (critical.test, f"take a {TITLES[critical.test or 'focus']}"),
    )
    return ", ".join(parts) or "no effect"


def hologram_text(hologram: Hologram) -> str:
    attribute = ATTRIBUTES[hologram.test or "focus"].title()
    parts = _those(
        (hologram.test, f"viewers test {attribute}{f' {hologram.modifier:+}' if hologram.modifier else ''}"),
        (hologram.hides, "enemies may not shoot at her this turn"),
        (hologram.redirects, "this turn, shots at her go to the nearest of her enemies"),
        (hologram.repeats, "works again on the same enemy"),
    )
    return ", ".join(parts) or "no effect"


def side_title(scenario: Scenario, letter: str) -> str:
    return scenario.roles[letter].role or f"Side {letter}"


def forces_text(rules: Rules, scenario: Scenario) -> str:
    roles = scenario.roles
    if not any(role.forces or role.vehicle or role.no_guns for role in roles.values()):
        least = sum(not role.optional for role in roles.values())
        return f"{least}{f' to {len(roles)}' * (len(roles) > least)} teams of {rules.team.pilots}."
    return " ".join(
        f"{side_title(scenario, letter)}: {tally(rules.styles[style].title for style in role.forces) or 'a team'}"
        f"{', with no guns' * role.no_guns}{' and the vehicle' * role.vehicle}."
        for letter, role in roles.items()
    )


def goals_text(scenario: Scenario) -> str:
    goals = {letter: role.goal for letter, role in scenario.roles.items() if role.goal}
    if len(goals) == len(scenario.sides) and len(set(goals.values())) == 1:
        return f"A side wins when {_GOALS[goals['A']]}."
    return " ".join(f"{side_title(scenario, letter)}: win when {_GOALS[goal]}." for letter, goal in goals.items())


def limit_text(scenario: Scenario) -> str:
    """What happens when the turns run out."""
    endings = {
        "draw": "it is a draw",
        "most-units": "the side with the most units in wins",
        "most-on-roofs": "the side with the most units on the roofs wins",
    }
    return endings.get(scenario.at_limit) or f"the win goes to the {side_title(scenario, scenario.at_limit)}"


def victory_text(scenario: Scenario, turns: int) -> str:
    return f"{goals_text(scenario)} After turn {turns}, {limit_text(scenario)}.".lstrip()
