"""Everything in a PIKE match that the referee can set."""

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.common.text import counted, listed, one_of, whole_number
from pike_tui.engine.events import MATCH, Changed, spell
from pike_tui.engine.referee import (
    Setting,
    commas,
    marker_setting,
    name_setting,
    number,
    phase_setting,
    referee_edit,
    several,
    switch,
    turn_setting,
    winner_setting,
)
from pike_tui.engine.steps import NONE, Steps, picked
from pike_tui.games.pike.board.squares import FACINGS, Spot, point, read_point
from pike_tui.games.pike.positions import positions_in
from pike_tui.games.pike.rules.engaging import why_cannot_meet
from pike_tui.games.pike.rules.psychology import with_effect
from pike_tui.games.pike.rules.wounds import standing_turn
from pike_tui.games.pike.ruleset.shape import Rules, titled
from pike_tui.games.pike.state import PHASES, Side, State, Unit


def edit(rules: Rules, state: State) -> Steps[None]:
    return referee_edit(state, lambda now, subject: settings(rules, now, subject))


def settings(rules: Rules, state: State, subject: str) -> list[Setting]:
    """In the order that one `set` line applies them."""
    if subject == MATCH:
        return _match(state)
    if subject in state.sides:
        return _side(state, state.sides[subject])
    unit = state.units[subject]
    if not unit.piloted:
        driven = [number(unit.id, "driven", "Driven, cm", unit.driven, "Damage", to="driven")]
        return [*_hits(unit), *(driven if unit.kind == "vehicle" else []), name_setting(unit.id, unit.name, "Card")]
    return [
        *_hits(unit),
        *_damage(rules, state, unit),
        *_condition(rules, state, unit),
        *_this_turn(rules, unit),
        name_setting(unit.id, unit.name, "Card"),
        number(unit.id, "move", "Move", unit.move, "Card", to="move"),
        number(unit.id, "critical", "Critical", unit.critical, "Card", to="critical"),
        number(unit.id, "targeting", "Targeting", unit.targeting, "Card", -99, to="targeting"),
        number(unit.id, "prowess", "Prowess", unit.prowess, "Card", to="prowess"),
        number(unit.id, "focus", "Focus", unit.focus, "Card", to="focus"),
        number(unit.id, "bravado", "Bravado", unit.bravado, "Card", to="bravado"),
    ]


def _hits(unit: Unit) -> list[Setting]:
    def maximum(text: str) -> list[Changed]:
        most = whole_number(text, "Most Hits", 1)
        return [Changed(unit.id, {"max_hits": most, "hits": min(most, unit.hits)})]

    def hits(text: str) -> list[Changed]:
        left = whole_number(text, "Hits")
        return [Changed(unit.id, {"hits": left, "max_hits": max(left, unit.max_hits)})]

    return [
        Setting("max-hits", "Most Hits", str(unit.max_hits), "Card", edit=maximum),
        Setting("hits", "Hits", str(unit.hits), "Damage", edit=hits),
    ]


def _ammunition(rules: Rules, unit: Unit, kind: str) -> Setting:
    places = [at for at, gun in enumerate(unit.guns) if gun.kind == kind]
    label = titled(kind)
    full = rules.shooting.ammunition

    def edit(text: str) -> list[Changed]:
        words = text.lower().replace(",", " ").split()
        if len(words) not in (1, len(places)):
            raise PikeError(f"{label} takes {counted(len(places), 'value')}: 0 to {full}, or x for a destroyed gun")
        guns = list(unit.guns)
        for at, word in zip(places, words * len(places), strict=False):
            ammo = 0 if word == "x" else whole_number(word, label, 0, full)
            guns[at] = replace(guns[at], lost=word == "x", ammo=ammo)
        return [Changed(unit.id, {"guns": tuple(guns)})]

    value = commas("x" if unit.guns[at].lost else unit.guns[at].ammo for at in places)
    hint = f"0 to {full} for each gun, x if destroyed"
    return Setting(f"ammo.{kind}", f"{label} ammo", value, "Damage", hint=hint, edit=edit)


def _damage(rules: Rules, state: State, unit: Unit) -> list[Setting]:
    lasting = [name for name, critical in rules.criticals.rows.items() if critical.lasts]

    def criticals(text: str) -> list[Changed]:
        return [Changed(unit.id, {"criticals": tuple(several(text, "lasting critical", lasting))})]

    def holograms(text: str) -> list[Changed]:
        left = whole_number(text, "Holograms", 0, 9)
        return [Changed(unit.id, {"holograms": left, "loaded": unit.loaded[:left]})]

    carries = rules.styles[unit.style].holograms
    withdrawn = switch(unit.id, "withdrawn", "Withdrawn", unit.withdrawn, "Damage", to="withdrawn")
    return [
        *(_ammunition(rules, unit, kind) for kind in dict.fromkeys(gun.kind for gun in unit.guns)),
        *([Setting("holograms", "Holograms", str(unit.holograms), "Damage", edit=holograms)] if carries else []),
        Setting("criticals", "Criticals", commas(unit.criticals), "Damage", hint=_any_of(lasting), edit=criticals),
        switch(unit.id, "killed", "Pilot killed", unit.killed, "Damage", to="killed"),
        switch(unit.id, "destroyed", "Destroyed", unit.destroyed, "Damage", to="destroyed"),
        *([withdrawn] if len(state.sides) > 2 else []),
    ]


def _any_of(names: list[str]) -> str:
    return f"{', '.join(names)}; or none"


def _condition(rules: Rules, state: State, unit: Unit) -> list[Setting]:
    def effects(text: str) -> list[Changed]:
        names = several(text, "effect", rules.effects)
        kept = replace(unit, effects=tuple(effect for effect in unit.effects if effect[0] in names))
        for name in set(names) - dict(unit.effects).keys():
            kept = replace(kept, effects=with_effect(kept, name, state.clock))
        return [Changed(unit.id, {"effects": kept.effects})]

    def prone(down: bool) -> dict[str, int]:
        return {"stands_on": (unit.stands_on or standing_turn(rules, state.clock)) if down else 0}

    def engaged(text: str) -> list[Changed]:
        enemies = [other.id for other in state.units.values() if other.opposes(unit)]
        wanted = dict.fromkeys(one_of(word, "enemy", enemies) for word in picked(text))
        for other in (state.units[name] for name in wanted):
            if why_cannot_meet(unit, other) or any(u.out or u.in_station for u in (unit, other)):
                raise PikeError(f"{unit.id} and {other.id} must both be in play, and on the same storey")
        kept = [pair for pair in state.engagements if unit.id not in pair or set(pair) & set(wanted)]
        new = [(unit.id, other) for other in wanted if state.units[other] not in state.adversaries(unit)]
        return [Changed(MATCH, {"engagements": (*kept, *new)})]

    held = commas(name for name, _ in unit.effects)
    rivals = commas(other.id for other in state.adversaries(unit))
    return [
        Setting("effects", "Effects", held, "Condition", hint=_any_of(list(rules.effects)), edit=effects),
        switch(unit.id, "prone", "Prone", unit.prone, "Condition", to=prone),
        _arrival(unit),
        *_whereabouts(rules, state, unit),
        Setting("engaged", "Engaged with", rivals, "Condition", hint="units such as B1,B2; or none", edit=engaged),
    ]


def _arrival(unit: Unit) -> Setting:
    def edit(text: str) -> list[Changed]:
        typed = text.strip().lower()
        turn = 0 if typed == "no" else whole_number(typed.removeprefix("turn").strip(), "The turn of arrival")
        return [] if turn == unit.arrives else [Changed(unit.id, {"arrives": turn})]

    value = f"turn {unit.arrives}" if unit.arrives else "no"
    return Setting("arrives", "Arrives late", value, "Condition", hint="the turn that brings it; or no", edit=edit)


def _whereabouts(rules: Rules, state: State, unit: Unit) -> list[Setting]:
    if not (positions := positions_in(rules, state)):
        return [switch(unit.id, "roof", "On a roof", unit.roof, "Condition", to="roof")]

    def stand(spot: Spot, *, or_above: bool = False) -> dict[str, object]:
        above = spot._replace(upstairs=True)
        # Someone under a gangway must not keep a unit from being put on it.
        if or_above and spot in positions.holders and not positions.why_no_room(unit, above):
            spot = above
        if reason := positions.why_no_room(unit, spot):
            raise PikeError(spell(reason, {}))
        return {"at": spot.cell, "roof": spot.upstairs}

    def square(text: str) -> list[Changed]:
        cell = read_point(text)
        return [Changed(unit.id, stand(Spot(*cell, positions.layout.ground.get(cell) == "roof"), or_above=True))]

    def storey(up: bool) -> dict[str, object]:
        return stand(Spot(*unit.at, up)) if unit.at else {"roof": up}

    def facing(text: str) -> list[Changed]:
        return [Changed(unit.id, {"facing": one_of(text, "facing", FACINGS)})]

    at = point(unit.at) if unit.at else NONE
    return [
        Setting("at", "Square", at, "Condition", hint="cm from the left and the top, as in 20,10", edit=square),
        switch(unit.id, "roof", "On a roof", unit.roof, "Condition", to=storey),
        Setting("facing", "Facing", unit.facing, "Condition", FACINGS, edit=facing),
        switch(unit.id, "moved", "Has moved", unit.walked, "This turn", to=lambda on: {"walked": on, "moved": on}),
    ]


def _this_turn(rules: Rules, unit: Unit) -> list[Setting]:
    def option(text: str) -> list[Changed]:
        return [Changed(unit.id, {"option": one_of(text, "movement option", rules.options)})]

    def attacked(done: bool) -> dict[str, object]:
        """Yes spends its strike and every gun. No gives them all back, but not the ammunition."""
        guns = tuple(replace(gun, fired=done) for gun in unit.guns)
        return {"struck": done, "shot_at": unit.shot_at if done else "", "guns": guns}

    taken = unit.option or rules.default_option
    return [
        Setting("option", "Option", taken, "This turn", tuple(rules.options), edit=option),
        switch(unit.id, "station", "In a station", unit.in_station, "This turn", to="in_station"),
        switch(unit.id, "attacked", "Has attacked", unit.struck or bool(unit.shot_at), "This turn", to=attacked),
    ]


def _side(state: State, side: Side) -> list[Setting]:
    return [
        name_setting(side.id, side.name, "Team"),
        marker_setting(side, "Team"),
        number(side.id, "station", "Station", side.station, "Team", 1, len(state.sides), to="station"),
    ]


def _match(state: State) -> list[Setting]:
    def order(text: str) -> list[Changed]:
        sides = tuple(one_of(word, "side", state.sides) for word in picked(text))
        if sorted(sides) != sorted(state.sides):
            raise PikeError(f"The order names {listed(state.sides)} once each")
        return [Changed(MATCH, {"order": sides, "go": "", "passed": ()})]

    def limit(text: str) -> list[Changed]:
        turns = 0 if text.strip().lower() == NONE else whole_number(text, "Turn limit")
        return [] if turns == state.turns else [Changed(MATCH, {"turns": turns})]

    return [
        turn_setting(state, state.phase, "Match"),
        Setting("turns", "Turn limit", str(state.turns or NONE), "Match", hint="the last turn; or none", edit=limit),
        phase_setting(state, state.phase, PHASES, "Match", go="", passed=()),
        Setting("order", "Initiative", commas(state.order), "Match", hint="the sides, first to last", edit=order),
        *([number(MATCH, "route", "Route, cm", state.route, "Match", 1, to="route")] if state.route else []),
        winner_setting(state, "Match"),
    ]
