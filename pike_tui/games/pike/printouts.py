"""PIKE on paper: damage sheets, style cards, briefings and the quick reference."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pike_tui.common.text import joined
from pike_tui.engine.rulesets.reference_parts import keys_of, signed, table, valued
from pike_tui.engine.views import Build, RuleTable, Sheet, Statement, Ticks, Topic, in_fives, marked_boxes
from pike_tui.games.campaign import Recruit
from pike_tui.games.pike.campaign import PikeCampaign
from pike_tui.games.pike.overview import fate
from pike_tui.games.pike.recap import recap
from pike_tui.games.pike.reference.topics import reference, scenario_topic
from pike_tui.games.pike.reference.wording import technique, with_counts
from pike_tui.games.pike.ruleset.shape import Rules, titled
from pike_tui.games.pike.setup import FieldedPilot, new_fenrir
from pike_tui.games.pike.state import State, Unit
from pike_tui.games.printouts import Briefing
from pike_tui.games.recap import Recap

_FIGURES = ("move", "hits", "critical", "targeting", "prowess", "focus", "bravado")
_OPEN_TRACK = 20
"""The turns on a match sheet, where there is no limit."""

QUICK = {
    "The turn": ("A turn has", "Activation", "Step"),
    "Tests": ("To pass", "Piloting", "In a contested"),
    "Movement": ("Option", "Rubble", "A ramp"),
    "Reload stations": ("Inside",),
    "Shooting": ("Guns of one", "Hit score", "A hit score", "Firing into"),
    "Guns and sizes": ("Gun", "Size"),
    "Walls and gangways": ("Damage to", "A wall is"),
    "Engaging and breaking away": ("Taking on", "An enemy of", "A target that", "It may stand", "An engaged unit"),
    "Close combat": ("In an exchange", "Close combat score", "Slugging", "A unit fights"),
    "Pushes, falls and jumps": ("A push", "If one score", "A unit that falls", "A jump", "Jump"),
    "Prone units": ("A critical from Impact", "Standing", "A prone"),
    "Damage and criticals": ("An attack that", "Roll", "Critical"),
    "Bravery and Focus": ("Failed", "An effect"),
    "Holograms": ("The roll", "Hologram", "A hologram works"),
}
"""The parts of the full reference that are quoted: statements by their opening words, and tables by a header."""


def _quoted(part: Statement | RuleTable, openings: tuple[str, ...]) -> bool:
    texts = [part.text] if isinstance(part, Statement) else part.headers[:2]
    return any(text.startswith(openings) for text in texts)


def _tick(label: str, so: bool) -> tuple[str, str]:
    return label, "#" if so else "."


def _weapons(rules: Rules, unit: Unit) -> Iterator[tuple[str, str]]:
    style = rules.styles[unit.style]
    for kind in dict.fromkeys(gun.kind for gun in unit.guns):
        gun = rules.guns[kind]
        yield titled(kind), f"{gun.damage}, {gun.short}/{gun.maximum} cm, Acc {signed(gun.acc)}"
    yield titled(style.melee), style.melee_damage
    if technique(style) != "none":
        yield "Technique", technique(style)


def _ticks(rules: Rules, unit: Unit) -> Iterator[Ticks]:
    style = rules.styles[unit.style]
    full = rules.shooting.ammunition
    stores = []
    for gun in unit.guns:
        label = f"{titled(gun.kind)} (lost)" if gun.lost else titled(gun.kind)
        stores.append((label, marked_boxes(max(0, full - gun.ammo), full)))
    if style.holograms:
        stores.append(("Holograms", marked_boxes(max(0, style.holograms - unit.holograms), style.holograms)))
    yield tuple(stores)
    counts = {name: unit.criticals.count(name) for name, row in rules.criticals.rows.items() if row.lasts}
    yield (*((titled(name), marked_boxes(n, max(2, n))) for name, n in counts.items()), _tick("Out", unit.out))
    for chart, label, so in ((rules.charts.bravery, "Prone", unit.prone), (rules.charts.focus, "On a roof", unit.roof)):
        yield (*(_tick(titled(name), name in dict(unit.effects)) for name in chart.rows), _tick(label, so))


def _build(rules: Rules, key: str) -> Build:
    style = rules.styles[key]
    return Build(style.size, tuple(rules.guns[gun].maximum for gun in style.guns), style.blade)


def _sheet(rules: Rules, unit: Unit) -> Sheet:
    boxes = in_fives(unit.hits, unit.max_hits)
    hits = ("Hits", f"{unit.hits} of {unit.max_hits}")
    if not unit.piloted:
        return Sheet(unit.name, unit.kind, boxes, figures=(hits,))
    figures = [(name.title(), str(getattr(unit, name))) for name in _FIGURES if name not in ("move", "hits")]
    about = joined(rules.styles[unit.style].title, f"{unit.size} FENRIR", fate(unit))
    return Sheet(
        unit.name,
        about,
        boxes,
        tuple(_weapons(rules, unit)),
        ticks=tuple(filter(None, _ticks(rules, unit))),
        figures=(hits, ("Move", f"{unit.move} cm"), *figures),
        build=_build(rules, unit.style),
    )


def _card(rules: Rules, key: str) -> Topic:
    style, at = rules.styles[key], f"styles.{key}"
    row = [*(getattr(style, name) for name in _FIGURES), rules.origin(*keys_of(at, " ".join(_FIGURES)))]
    weapons = []
    for kind in dict.fromkeys(style.guns):
        gun = rules.guns[kind]
        name = with_counts(same for same in style.guns if same == kind)
        weapons.append((name, gun.damage, f"{gun.short}/{gun.maximum}", signed(gun.acc), rules.origin(f"guns.{kind}")))
    weapons.append((style.melee, style.melee_damage, "melee", "", rules.origin(*keys_of(at, "melee melee-damage"))))
    size = f"A {style.size} FENRIR, with {rules.sizes[style.size].impact} Impact."
    parts = (
        table([name.title() for name in _FIGURES], [row]),
        table(("Weapon", "Damage", "Range (cm)", "Acc"), weapons),
        valued(rules, size, f"{at}.size", f"sizes.{style.size}.impact"),
        valued(rules, f"Technique: {technique(style)}.", *keys_of(at, "close-combat sprint-shots holograms")),
    )
    return Topic(style.title, parts)


class PikePrintouts:
    cards_title = "Style cards"

    def recruit_sheet(self, rules: Rules, recruit: Recruit) -> Sheet:
        unit = new_fenrir(rules, "A1", FieldedPilot("", recruit.kind))
        return _sheet(rules, PikeCampaign().fielded(rules, unit, recruit))

    def unit_sheet(self, rules: Rules, state: State, unit: str) -> Sheet:
        name = state.units[unit].name
        return _sheet(rules, replace(state.units[unit], name=name if name == unit else f"{unit} {name}"))

    def cards(self, rules: Rules) -> list[Topic]:
        return [_card(rules, key) for key in rules.styles]

    def builds(self, rules: Rules) -> list[Build]:
        return [_build(rules, key) for key in rules.styles]

    def recap(self, rules: Rules, states: Sequence[State]) -> Recap:
        return recap(rules, states)

    def quick_reference(self, rules: Rules) -> list[Topic]:
        parts = {topic.title: topic.parts for topic in reference(rules)}
        return [Topic(title, tuple(p for p in parts[title] if _quoted(p, wanted))) for title, wanted in QUICK.items()]

    def briefing(self, rules: Rules, scenario: str) -> Briefing:
        return Briefing(scenario_topic(rules, scenario, brief=True), rules.scenarios[scenario].turns or _OPEN_TRACK)
