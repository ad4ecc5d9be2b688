"""A ruleset's entries in words, for the sheets, the tracker and the reference alike."""

from collections import Counter
from collections.abc import Iterable

from pike_tui.common.text import counted, listed
from pike_tui.games.pike.ruleset.scenarios import Goal, Role, Scenario, read_goals
from pike_tui.games.pike.ruleset.shape import (
    TESTED_ATTRIBUTE,
    TITLES,
    Critical,
    Effect,
    Hologram,
    MoveOption,
    Rules,
    Style,
    spoken,
)


def _those(*parts: tuple[object, str]) -> list[str]:
    return [text for applies, text in parts if applies]


def times(count: int, name: str) -> str:
    return f"{count} x {name}" if count > 1 else name


def with_counts(names: Iterable[str]) -> str:
    """`chaingun, 2 x rocket pod`."""
    return ", ".join(times(count, spoken(name)) for name, count in Counter(names).items())


def technique(style: Style) -> str:
    parts = _those(
        (style.close_combat, f"{style.close_combat:+} close combat"),
        (style.sprint_shots is not None, f"may shoot while sprinting, at {style.sprint_shots or 0:+}"),
        (style.holograms, counted(style.holograms, "hologram")),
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
    attribute = TESTED_ATTRIBUTE[hologram.test or "focus"].title()
    parts = _those(
        (hologram.test, f"viewers test {attribute}{f' {hologram.modifier:+}' if hologram.modifier else ''}"),
        (hologram.hides, "enemies may not shoot at her this turn"),
        (hologram.redirects, "this turn, shots at her go to the nearest of her enemies"),
        (hologram.repeats, "works again on the same enemy"),
    )
    return ", ".join(parts) or "no effect"


def side_title(scenario: Scenario, letter: str) -> str:
    return scenario.roles[letter].role or f"Side {letter}"


def _force_text(rules: Rules, role: Role) -> str:
    def styles(keys: Iterable[str]) -> str:
        return with_counts(rules.styles[key].title for key in keys)

    text = styles(role.forces) or (f"{counted(role.pilots, 'pilot')} of any style" if role.pilots else "a team")
    if role.weapons is not None:
        text += f", with no guns but {listed(map(spoken, role.weapons))}" if role.weapons else ", with no guns"
    if role.vehicle:
        text += " and the vehicle"
    waves = sorted(role.reinforcements.values(), key=lambda wave: wave.turn)
    arrived = role.size(rules.team.pilots) - sum(wave.pilots for wave in waves)
    for wave in waves:
        first, arrived = arrived + 1, arrived + wave.pilots
        pilots = f"pilot {first}" if first == arrived else f"pilots {first} to {arrived}"
        late = _those((wave.pilots, pilots), (wave.forces, styles(wave.forces)))
        text += f"; turn {wave.turn} brings {listed(late)}"
    return text


def forces_text(rules: Rules, scenario: Scenario) -> str:
    forces = [(side_title(scenario, letter), _force_text(rules, role)) for letter, role in scenario.roles.items()]
    least, most = scenario.least_sides, len(scenario.sides)
    if {force for _, force in forces} == {"a team"}:
        fewest = f"{least} to " if most > least else ""
        parts = [f"{fewest}{counted(most, 'team')} of {rules.team.pilots}."]
    else:
        notes = [" (optional)" if role.optional else "" for role in scenario.roles.values()]
        parts = [f"{title}{note}: {force}." for (title, force), note in zip(forces, notes, strict=True)]
    if things := [f"{times(thing.count, thing.title)} ({thing.hits} Hits)" for thing in scenario.objects.values()]:
        parts.append(f"Objects: {listed(things)}.")
    return " ".join(parts)


def _goal_text(scenario: Scenario, role: Role, goal: Goal) -> str:
    if goal.kind == "destroy":
        thing = scenario.objects.get(goal.of)
        return f"{'every' if thing and thing.count > 1 else 'the'} {thing.title if thing else 'vehicle'} is destroyed"
    if goal.kind == "eliminate":
        return f"{side_title(scenario, goal.of.upper())} have no one left" if goal.of else "every enemy is out"
    return {
        "survive": f"any of its units is left after {f'turn {goal.of}' if goal.of else 'the last turn'}",
        "hold-roofs": "it is alone on the roofs and gangways",
        "escort": "the vehicle has driven its route and is intact",
        "declared": f"the players declare its task done ({role.task})",
    }[goal.kind]


def goals_text(scenario: Scenario) -> str:
    roles = scenario.roles
    wins = {
        letter: ", or when ".join(listed(_goal_text(scenario, role, g) for g in read_goals(way)) for way in role.wins)
        for letter, role in roles.items()
        if role.wins
    }
    if len(wins) == len(roles) and len(set(wins.values())) == 1:
        return f"A side wins when {wins['A']}."
    who = {letter: f"The {role.role} side" if role.role else f"Side {letter}" for letter, role in roles.items()}
    return " ".join(f"{who[letter]} wins when {text}." for letter, text in wins.items())


def limit_text(scenario: Scenario) -> str:
    """What happens when the turns run out."""
    endings = {
        "draw": "it is a draw",
        "most-units": "the side with the most units in wins",
        "most-on-roofs": "the side with the most units on the roofs wins",
    }
    if scenario.at_limit in endings:
        return endings[scenario.at_limit]
    role = scenario.roles[scenario.at_limit.upper()].role
    return f"the win goes to {f'the {role}' if role else f'side {scenario.at_limit.upper()}'}"


def victory_text(scenario: Scenario, turns: int) -> str:
    limit = f"Otherwise, after turn {turns}, {limit_text(scenario)}." if turns else "There is no turn limit."
    return f"{goals_text(scenario)} {limit}".lstrip()
