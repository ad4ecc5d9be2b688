"""Arena Combat as shared code sees it."""

from collections.abc import Callable, Mapping
from typing import Any

from pike_tui.engine.board_views import BoardViews
from pike_tui.engine.ending import concede
from pike_tui.engine.playable import Verb
from pike_tui.engine.steps import Steps
from pike_tui.games.arena import damage_sheet, overview, referee, setup
from pike_tui.games.arena.attached import attached_since
from pike_tui.games.arena.campaign import ArenaCampaign
from pike_tui.games.arena.cards.card import REACHES
from pike_tui.games.arena.cards.library import CARDS
from pike_tui.games.arena.first_release import uncorrected
from pike_tui.games.arena.integrity import check_saved_force, check_start, check_state
from pike_tui.games.arena.legend import legend
from pike_tui.games.arena.printouts import ArenaPrintouts
from pike_tui.games.arena.reference.topics import reference
from pike_tui.games.arena.rules import conditions, control, hazards, turns
from pike_tui.games.arena.rules.fighting import attacks, locks, power_attacks
from pike_tui.games.arena.rules.fury import frenzy, reaving
from pike_tui.games.arena.rules.recovery import healing, shaking
from pike_tui.games.arena.rules.sequence import is_late, next_phase, why_out_of_turn
from pike_tui.games.arena.rules.spells import abilities, attaching, casting, upkeep
from pike_tui.games.arena.ruleset import Rules, check_rules
from pike_tui.games.arena.spare_words import check_spare
from pike_tui.games.arena.state import State
from pike_tui.games.bots import BotMaker, Goes
from pike_tui.games.campaign import Campaign
from pike_tui.games.game import CardFormat, TeamStorage
from pike_tui.games.printouts import Printouts

_UNIT = ("unit",)
_TYPED_EFFECT = {"effect": ("does", attaching.TYPED)}
_FLIGHT = "[into=wall|spikes|cover] [crush=UNITS] [over=UNITS]"
# These questions may never come up, as after a miss or against a target that is down.
_SPARE = ("boost", "transfer", "sixes", "into", "crush", "over", "blast", "far", "dice", "mod")


def _attack(
    name: str,
    rule: Callable[[Rules, State], Steps[None]],
    usage: str,
    boosts: tuple[str, ...] = ("attack", "damage"),
    flags: tuple[str, ...] = (),
    spare: tuple[str, ...] = (),
) -> Verb:
    meanings = {flag: ("reach", flag) if flag in REACHES else (flag, "yes") for flag in (*flags, "transfer", "behind")}
    boosting = f" [boost={','.join(boosts)}]" if boosts else ""
    usage = f"{name} UNIT TARGET {usage}".strip() + f"{boosting} [behind] [transfer]"
    spare = (*(key for key in _SPARE if f"{key}=" in usage or key in ("transfer", "sixes", "far")), "behind", *spare)
    lists = {"boost": boosts}
    return Verb(
        name,
        rule,
        usage,
        ("unit", "target"),
        meanings,
        spare,
        attack=True,
        lists=lists,
        check_spare=check_spare,
        as_first_released=shaking.still_stationary,
    )


_VERBS = (
    Verb("hazards", hazards.roll_hazards, "hazards [first|second]", ("choice",)),
    Verb("first", hazards.set_first, "first SIDE", ("side",)),
    Verb("place", hazards.place, "place SIDE wall-N|cover-a|none", ("side", "place"), spoken="place a hazard"),
    Verb("turn", turns.start_turn, "turn", spoken="new turn", moves_play_on=True),
    Verb("allocate", control.allocate, "allocate WARJACK N", ("unit", "focus"), spoken="allocate focus"),
    Verb("leach", control.leach, "leach WARLOCK [N] [beast=N] [self=N]", ("unit", "fury")),
    Verb("threshold", control.threshold, "threshold BEAST", _UNIT, spoken="threshold check"),
    _attack("frenzy", frenzy.frenzy, "[pow=N] [remove=N] [mod=N]", (), spare=("remove",)),
    Verb("shake", shaking.shake, "shake UNIT [knocked-down|stationary|both|none]", ("unit", "off")),
    Verb("reave", reaving.reave, "reave WARLOCK [N]", ("unit", "fury")),
    Verb("heal", healing.heal, "heal CASTER TARGET [N] [from=COLUMN] [from.2=COLUMN]", ("unit", "target", "boxes")),
    Verb("phase", next_phase, "phase activation", ("phase",), moves_play_on=True),
    Verb(
        "stand",
        shaking.stand,
        "stand UNIT [movement|action]",
        ("unit", "forfeit"),
        spoken="stand up",
        as_first_released=shaking.still_stationary,
    ),
    Verb("run", attacks.run, "run UNIT", _UNIT),
    _attack(
        "attack",
        attacks.attack,
        "melee|ranged|magic pow=N|weapon=N [arm=L] [charge] [extra] [cover] [mod=N] [dice=N] [cost=N] [effect=E]"
        " [aoe=N] [blast=UNITS]",
        ("attack", "damage", "blast"),
        flags=(*REACHES, "charge", "extra", "cover"),
        spare=("cover",),
    ),
    _attack("slam", power_attacks.slam, f"{_FLIGHT} [mod=N]"),
    _attack("throw", power_attacks.throw, f"[double] {_FLIGHT} [mod=N]", flags=("double",)),
    _attack("push", power_attacks.push, "[into=wall|spikes] [crush=UNITS]", ()),
    _attack("head-butt", power_attacks.head_butt, "[mod=N]"),
    _attack(
        "body-slam", power_attacks.body_slam, "[moved] [crush=UNITS] [mod=N]", ("attack", "damage", "crush"), ("moved",)
    ),
    _attack("stomp", power_attacks.stomp, ""),
    _attack("trample", power_attacks.trample, "[over=UNITS] [mod=N]"),
    Verb(
        "lock",
        locks.lock,
        "lock UNIT TARGET L|R|H|N [mod=N] [boost=attack]",
        ("unit", "target", "place"),
        spare=("boost", "sixes", "mod"),
        attack=True,
        lists={"boost": ("attack",)},
        check_spare=check_spare,
    ),
    Verb("break", locks.break_free, "break UNIT", _UNIT, spoken="break free"),
    Verb("release", locks.release, "release UNIT", _UNIT, spoken="release a lock"),
    Verb(
        "cast",
        casting.cast_spell,
        'cast UNIT "SPELL" [TARGET] [cost=N] [effect=arm+3] [lasts=turn|round] [cover] [mod=N] [dice=N] '
        "[blast=UNITS] [boost=attack,damage,blast] [behind] [transfer]",
        ("unit", "spell", "target"),
        {flag: (flag, "yes") for flag in ("cover", "behind", "transfer")},
        ("boost", "transfer", "sixes", "dice", "behind", "blast"),
        attack=True,
        lists={"boost": ("attack", "damage", "blast")},
        implies=_TYPED_EFFECT,
        check_spare=check_spare,
    ),
    Verb("upkeep", upkeep.upkeep, "upkeep UNIT [keep=no] [keep.N=no]", _UNIT),
    Verb(
        "ability",
        abilities.use_ability,
        'ability UNIT "NAME" [effect=arm+3] [lasts=turn|round|always]',
        ("unit", "ability"),
        implies=_TYPED_EFFECT,
    ),
    Verb(
        "spell",
        conditions.name_a_spell,
        'spell UNIT TARGET "NAME" [changes=def+2,arm-1] [cost=N] [lasts=turn|round|bout]',
        ("unit", "target", "name"),
    ),
    Verb("end", turns.end_turn, "end", spoken="end of turn", moves_play_on=True),
    Verb("concede", lambda rules, state: concede(state), "concede SIDE", ("side",)),
    Verb("set", referee.edit, "set UNIT|SIDE|match KEY=VALUE ...", _UNIT, after_the_end=True),
)


class Arena:
    name = "arena"
    rules_type = Rules
    state_type = State
    verbs: Mapping[str, Verb] = {verb.name: verb for verb in _VERBS}
    setup_verbs: tuple[str, ...] = ("side", "model")
    campaign: Campaign = ArenaCampaign()
    printouts: Printouts = ArenaPrintouts()
    team_storage = TeamStorage(setup.Force, check_saved_force)
    card_format: CardFormat[Any] | None = CARDS

    def goes(self, start: State) -> Goes | None:
        return None

    def bots(self) -> Mapping[str, BotMaker]:
        return {}

    def whose_go(self, rules: Rules, state: State) -> str:
        return overview.overview(rules, state).go

    board_views: BoardViews | None = None

    check_rules = staticmethod(check_rules)
    check_start = staticmethod(check_start)
    check_state = staticmethod(check_state)
    read_setup = staticmethod(setup.read_setup)
    write_setup = staticmethod(setup.write_setup)
    settle = staticmethod(turns.settle)
    offers = staticmethod(overview.offers)
    why_out_of_turn = staticmethod(why_out_of_turn)
    due = staticmethod(overview.due)
    is_late = staticmethod(is_late)
    overview = staticmethod(overview.overview)
    uncorrected = staticmethod(uncorrected)
    card_changes = staticmethod(attached_since)
    legend = staticmethod(legend)
    sheet = staticmethod(damage_sheet.sheet)
    as_json = staticmethod(damage_sheet.as_json)
    reference = staticmethod(reference)
