"""A model's card."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Literal, get_args

from msgspec import Struct

from pike_tui.common.errors import PikeError
from pike_tui.games.arena.cards.effects import ON_HIT, Effects

ModelKind = Literal["warcaster", "warlock", "warjack", "warbeast"]
Reach = Literal["melee", "ranged", "magic"]
Duration = Literal["instant", "turn", "round", "upkeep"]
Target = Literal["self", "friend", "enemy", "friends", "enemies"]
Trigger = Literal["always", "attack", "hit", "critical", "charge", "damaged", "control", "feat", "other"]
KINDS: tuple[ModelKind, ...] = get_args(ModelKind)
REACHES: tuple[Reach, ...] = get_args(Reach)
DURATIONS: tuple[Duration, ...] = get_args(Duration)
TARGETS: tuple[Target, ...] = get_args(Target)
TRIGGERS: tuple[Trigger, ...] = get_args(Trigger)
LEADS = {"warcaster": "warjack", "warlock": "warbeast"}
ASPECTS = ("Mind", "Body", "Spirit")
COLUMNS = 6
UNLESS_IMMUNE = r"(?i) (?:unless (?:it has|they have)|without) immunity: ?(\w+)"


class Weapon(Struct, frozen=True, omit_defaults=True):
    """The `pow` of a melee or thrown weapon includes the card's STR, and None deals no damage.

    `effect` follows any hit and `critical` a critical one: each is one of `ON_HIT`, or empty.
    `range` is as printed, such as 10 or SP6. A `rof` of 0 is not known. `shield` is the ARM that it adds.
    """

    name: str
    reach: Reach
    pow: int | None = None
    arm: str = ""
    cost: int = 0
    effect: str = ""
    range: str = ""
    rof: int = 0
    aoe: int = 0
    thrown: bool = False
    weapon_master: bool = False
    shield: int = 0
    critical: str = ""

    @property
    def follows_strength(self) -> bool:
        return self.reach == "melee" or self.thrown


class Spell(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A spell or an animus. `range` and `aoe` are as printed, such as 8, SELF or CTRL.

    An attack spell is an `offensive` Spell, and is not in `Card.weapons` too: `Card.attacks` offers it as a weapon.
    A card may still hold a bare `magic` weapon, which is an attack with a cost and has no Spell.

    `target` is who bears the `effects`: whoever casts it, one friend (or itself), the enemy hit, or all of a side.
    They last for `duration`, which is "upkeep" for an upkeep spell. Those in `ON_HIT` happen once, as it lands.
    """

    name: str
    cost: int = 0
    range: str = ""
    aoe: str = ""
    pow: int | None = None
    offensive: bool = False
    animus: bool = False
    duration: Duration = "instant"
    target: Target = "friend"
    effects: Effects = None
    critical: str = ""
    text: str = ""

    @property
    def upkeep(self) -> bool:
        return self.duration == "upkeep"

    @property
    def immunity(self) -> str:
        """The ability that its text says spares a model its effects, such as Immunity: Cold. Empty if there is none."""
        found = re.search(UNLESS_IMMUNE, self.text)
        return f"Immunity: {found[1].title()}" if found else ""

    @property
    def weapon(self) -> Weapon:
        """The attack that an offensive spell makes. Its `effect` is the first of the spell's that is in `ON_HIT`."""
        on_hit = next((effect.what for effect in self.effects or () if effect.what in ON_HIT), "")
        aoe = int(self.aoe) if self.aoe.isdecimal() else 0
        return Weapon(self.name, "magic", self.pow, "", self.cost, on_hit, self.range, aoe=aoe, critical=self.critical)


class Ability(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A rule of the model's own, or of the `weapon` so named. Tough is the effect `tough`, with the trigger "always".

    Its `effects` are the model's own, but those in `ON_HIT` befall the model that it hits.
    The trigger "feat" is once a bout, and "other" is a moment that pike does not know.
    """

    name: str
    trigger: Trigger = "always"
    weapon: str = ""
    effects: Effects = None
    text: str = ""


class Card(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """`focus` is FOCUS or FURY. Damage is marked on a `grid`, a `spiral` or a row of `boxes`."""

    name: str
    kind: ModelKind
    title: str = ""
    """Its name in full, where that says more."""
    faction: str = ""
    points: int = 0
    spd: int = 0
    strength: int = 0
    mat: int = 0
    rat: int = 0
    defence: int = 0
    arm: int = 0
    focus: int = 0
    thr: int = 0
    base: int = 30
    boxes: int = 0
    grid: str = ""
    spiral: str = ""
    fists: tuple[str, ...] = ()
    """Where each Open Fist is. One with no place on a grid is a dash."""
    serpentine: bool = False
    vector: bool = False
    """It uses its caster's MAT and RAT."""
    weapons: tuple[Weapon, ...] = ()
    spells: tuple[Spell, ...] = ()
    abilities: tuple[Ability, ...] = ()

    @property
    def attacks(self) -> tuple[Weapon, ...]:
        """Its weapons and then its attack spells, in the order that they are numbered."""
        return self.weapons + tuple(spell.weapon for spell in self.spells if spell.offensive)

    @property
    def cortex(self) -> str:
        """The letter of its cortex on the grid."""
        return "I" if self.vector else "C"

    @property
    def caster(self) -> bool:
        return self.kind in LEADS

    @property
    def pool_name(self) -> str:
        return "focus" if self.kind in ("warcaster", "warjack") else "fury"

    @property
    def force_field(self) -> int:
        return int(self.grid.rpartition("-")[0] or 0)

    @property
    def columns(self) -> tuple[str, ...]:
        """The boxes of each column or branch, in the order that they are marked."""
        return _columns(self.boxes, self.grid, self.spiral)

    @property
    def systems(self) -> set[str]:
        """The letters on its grid."""
        return set("".join(self.columns)) - {"."}

    @property
    def total_boxes(self) -> int:
        return self.force_field + sum(map(len, self.columns))


@cache
def _columns(boxes: int, grid: str, spiral: str) -> tuple[str, ...]:
    if grid:
        return tuple(grid.rpartition("-")[2][column::COLUMNS].replace("x", "") for column in range(COLUMNS))
    if spiral:
        return tuple("." * share for size in map(int, spiral.split("-")) for share in (size - size // 2, size // 2))
    return ("." * boxes,)


def check_force(cards: Sequence[Card]) -> None:
    """A caster, and at most one warjack or beast of the same faction."""
    if not cards or not cards[0].caster or len(cards) > 2:
        raise PikeError("A side is a warcaster or a warlock first, and then at most one warjack or warbeast")
    caster, *others = cards
    for other in others:
        if other.kind != LEADS[caster.kind]:
            raise PikeError(f"A {caster.kind} leads a {LEADS[caster.kind]}, and {other.name} is a {other.kind}")
        if caster.faction and other.faction and caster.faction.casefold() != other.faction.casefold():
            raise PikeError(
                f"{caster.name} is {caster.faction} and {other.name} is {other.faction}: a side has one faction"
            )
