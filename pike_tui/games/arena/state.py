"""An Arena bout at one moment."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from pike_tui.common.bounds import Hits, Tally, Whole
from pike_tui.engine.state import BaseSide, BaseState, BaseUnit
from pike_tui.engine.steps import Steps, alter
from pike_tui.games.arena.cards.card import ASPECTS, Ability, Card
from pike_tui.games.arena.cards.effects import Effect

CONTINUOUS = ("wounded", "corrosion", "fire")


class Continuous(Struct, frozen=True, array_like=True):
    name: str
    by: str
    rounds: Tally = 0
    """How many times it has done its damage."""


Changes = tuple[tuple[str, Whole], ...]
"""Effects as a model bears them, such as `("arm", 3)`, `("melee-damage", 2)` or `("tough", 0)`."""


def as_changes(effects: Iterable[Effect]) -> Changes:
    return tuple((f"{own.only}-{own.what}" if own.only else own.what, own.amount) for own in effects)


class InPlay(Struct, frozen=True, array_like=True):
    """A spell, an animus or an ability on a model. `until` is its last turn, or 0 if it lasts until it is ended."""

    name: str
    changes: Changes
    until: Tally
    by: str = ""
    """Who cast it. Empty for a modifier that the players named."""
    upkeep: bool = False
    animus: bool = False
    area: bool = False
    """It is on its caster, and only reaches this model."""
    unpaid: bool = False
    """Its upkeep is due. It does nothing until that is paid, and ends with Control if it is not."""


class Attack(Struct, frozen=True):
    """What decides which of a model's effects bear on one attack. `weapon` is a name."""

    reach: str = ""
    weapon: str = ""
    charge: bool = False
    critical: bool = False

    def sets_off(self, ability: Ability) -> bool:
        if ability.weapon and ability.weapon != self.weapon:
            return False
        if ability.trigger in ("attack", "hit"):
            return bool(self.reach)
        return {"always": True, "charge": self.charge, "critical": self.critical}.get(ability.trigger, False)


NO_ATTACK = Attack()
UNARMED = Attack("melee")
"""A power attack is a melee attack with no weapon."""


class Lock(Struct, frozen=True, array_like=True):
    """`place` is the letter of an arm or the head, or the number on the card of a weapon that has no such place."""

    place: str
    by: str


class Model(BaseUnit, frozen=True, kw_only=True, cache_hash=True):
    card: Card
    hits: Hits
    marks: tuple[int, ...]
    """How many boxes of each column are marked. Any other lost Hits are the force field's."""
    gaps: tuple[tuple[Tally, Tally], ...] = ()
    """The column and row of each box that was healed above a marked one."""
    pool: Tally = 0
    prone: bool = False
    stationary: bool = False
    stationary_round: Literal["", "ending", "over"] = ""
    """Its round of being stationary is "ending" with this turn, or is "over" because it ran out with no shake."""
    effects: tuple[Continuous, ...] = ()
    spells: tuple[InPlay, ...] = ()
    feats: tuple[str, ...] = ()
    """What it has done towards its side's achievements."""
    last_hurt_by_leaching: bool = False
    to_reave: Tally = 0
    """The fury that its warlock may take from it, in the turn that it is destroyed."""
    locks: tuple[Lock, ...] = ()
    """Those that it is held in."""

    # The rest is forgotten when its side's turn starts.
    done: tuple[str, ...] = ()
    allocated: Tally = 0
    leached: Tally = 0
    bonus: Tally = 0
    frenzied: bool = False

    @property
    def out(self) -> bool:
        return self.hits == 0

    @property
    def down(self) -> bool:
        return self.prone or self.stationary

    @property
    def field_left(self) -> int:
        return self.hits - (self.card.total_boxes - self.card.force_field - sum(self.marks))

    def marked_rows(self, column: int) -> list[int]:
        """Which of a column's boxes are marked, counting from 0 at the top."""
        rows = range(len(self.card.columns[column]))
        return [row for row in rows if (column, row) not in self.gaps][: self.marks[column]]

    @property
    def crippled(self) -> list[str]:
        """A grid's letters, or a spiral's aspects."""
        columns = self.card.columns
        if self.card.spiral:
            sound = [len(column) - marked for column, marked in zip(columns, self.marks, strict=True)]
            return [aspect for at, aspect in enumerate(ASPECTS) if not sound[2 * at] + sound[2 * at + 1]]
        gapped = [at for at, _ in self.gaps]
        below = (column[self.marks[at] + gapped.count(at) :] for at, column in enumerate(columns))
        working = {*"".join(below), *(columns[at][row] for at, row in self.gaps)}
        return sorted(self.card.systems - working)

    @property
    def cortex_crippled(self) -> bool:
        return self.card.cortex in self.crippled

    @property
    def locked(self) -> list[str]:
        return [lock.place for lock in self.locks]

    @property
    def open_fists(self) -> int:
        return sum(1 for fist in self.card.fists if fist not in (*self.crippled, *self.locked))

    def changes_to(self, what: str, attack: Attack = NO_ATTACK) -> list[tuple[str, int]]:
        """Each spell on it and each ability of its own that has this one of `EFFECTS`, by name, with its amount."""
        wanted = (what, f"{attack.reach}-{what}")
        sources = [(spell.name, spell.changes) for spell in self.spells if not spell.unpaid]
        sources += [
            (own.name, as_changes(own.effects)) for own in self.card.abilities if own.effects and attack.sets_off(own)
        ]
        # Rules of one name do not add up.
        return [(source, by) for source, changes in dict.fromkeys(sources) for name, by in changes if name in wanted]

    def has(self, what: str, attack: Attack = NO_ATTACK) -> bool:
        """For an effect with no amount, such as `tough` or `boost-attack`."""
        return bool(self.changes_to(what, attack))

    @property
    def speed(self) -> int:
        return max(0, self.card.spd + sum(by for _, by in self.changes_to("spd")))

    @property
    def strength(self) -> int:
        return max(0, self.card.strength + sum(by for _, by in self.changes_to("str")))


class Cast(Struct, frozen=True):
    """All of a bout's models (a cast as in a play, not a spell). Unlike the state it is hashable, as `call` needs."""

    models: tuple[Model, ...]

    def __getitem__(self, model: str) -> Model:
        return next(own for own in self.models if own.id == model)

    def of(self, side: str) -> list[Model]:
        return [model for model in self.models if model.side == side]

    def alter(self, model: str, **values: object) -> Steps["Cast"]:
        changed = yield from alter(self[model], **values)
        return Cast(tuple(changed if own.id == model else own for own in self.models))

    def did(self, model: str, *actions: str) -> Steps["Cast"]:
        done = self[model].done
        return self.alter(model, done=(*done, *(action for action in actions if action not in done)))


class Side(BaseSide, frozen=True, kw_only=True):
    allowance: Tally = 0
    """Hazards that it may still place."""
    achievements: tuple[str, ...] = ()
    denied: tuple[str, ...] = ()
    """Achievements that the referee took away from a win, which would otherwise earn them again."""
    points_due: Tally = 0
    """Brutal Gladiator Points that its caster gains next turn."""


class State(BaseState[Model, Side], frozen=True, kw_only=True):
    turns: Tally
    first: str = ""
    phase: Literal["control", "activation"] | None = None
    hazards: tuple[tuple[str, str], ...] | None = None
    """Each place that has one, with who put it there. None if the app was not told of the layout."""
    rolled_for_hazards: bool = False

    @property
    def cast(self) -> Cast:
        return Cast(tuple(self.units.values()))

    @property
    def order(self) -> list[str]:
        return sorted(self.sides, key=lambda side: side != self.first)

    @property
    def active(self) -> str:
        return self.order[(self.turn - 1) % 2] if self.turn else ""

    def caster(self, side: str) -> Model:
        return self.cast.of(side)[0]

    def follower(self, side: str) -> Model | None:
        """The side's warjack or beast, if it has one that is not destroyed."""
        return next((model for model in self.cast.of(side)[1:] if not model.out), None)
