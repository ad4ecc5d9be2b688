"""PIKE as shared code sees it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from pike_tui.engine.board_views import BoardViews
from pike_tui.engine.playable import Verb
from pike_tui.engine.steps import Steps
from pike_tui.games.bots import Bot, BotMaker, Goes
from pike_tui.games.campaign import Campaign
from pike_tui.games.game import CardFormat, TeamStorage
from pike_tui.games.pike import damage_sheet, overview, referee, setup
from pike_tui.games.pike.board.fixed import check_fixed_layouts
from pike_tui.games.pike.board_views.answers import PikeBoardViews
from pike_tui.games.pike.bots.goes import PikeGoes, why_out_of_turn
from pike_tui.games.pike.campaign import PikeCampaign
from pike_tui.games.pike.integrity import check_start, check_state
from pike_tui.games.pike.legend import legend
from pike_tui.games.pike.printouts import PikePrintouts
from pike_tui.games.pike.reference.topics import reference
from pike_tui.games.pike.rules import engaging, movement, sequence, turns
from pike_tui.games.pike.rules.convoy import drive
from pike_tui.games.pike.rules.falling import jump
from pike_tui.games.pike.rules.holograms import hologram
from pike_tui.games.pike.rules.melee import melee
from pike_tui.games.pike.rules.on_board import moving, placing
from pike_tui.games.pike.rules.psychology import check
from pike_tui.games.pike.rules.shooting import fire
from pike_tui.games.pike.rules.victory import concede
from pike_tui.games.pike.ruleset.checks import check_rules
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.spare_words import check_spare
from pike_tui.games.pike.state import VEHICLE, State
from pike_tui.games.printouts import Printouts

_UNIT = ("unit",)
_PAIR = ("unit", "target")
_SQUARE = ("unit", "to")
_UPSTAIRS = {"roof": ("storey", "roof")}
_attack = partial(Verb, attack=True, check_spare=check_spare)

_VERBS = (
    Verb(
        "turn",
        turns.start_turn,
        "turn [roofs=UNITS] [declare=SIDES] [survivors]",
        flags={"survivors": ("survivors", "yes")},
        spoken="new turn",
        moves_play_on=True,
    ),
    Verb("phase", sequence.next_phase, "phase movement|combat", ("phase",), moves_play_on=True),
    Verb("pass", sequence.pass_go, "pass [SIDE]", ("side",), moves_play_on=True),
    Verb("hologram", hologram, "hologram UNIT [viewers=UNITS] [kind=KIND]", _UNIT, spare=("viewers",)),
    Verb(
        "option", movement.take_option, "option UNIT advance|hold|sprint", ("unit", "option"), spoken="movement option"
    ),
    Verb("place", placing.place, "place UNIT X,Y [roof] [face=FACING]", _SQUARE, _UPSTAIRS),
    Verb("deploy", placing.deploy, "deploy [SIDE]", ("side",)),
    Verb("move", moving.move, "move UNIT X,Y [roof] [face=FACING]", _SQUARE, _UPSTAIRS),
    Verb("climb", movement.climb, "climb UNIT", _UNIT),
    Verb("descend", movement.descend, "descend UNIT", _UNIT),
    Verb("station", movement.enter_station, "station UNIT reload|repair", ("unit", "service")),
    Verb("drive", drive, "drive CM", ("distance",), unit=VEHICLE),
    Verb("engage", engaging.engage, "engage UNIT TARGET [evade]", _PAIR, {"evade": ("evade", "yes")}, ("evade",)),
    Verb("disengage", engaging.disengage, "disengage UNIT", _UNIT, spoken="break away"),
    _attack(
        "fire",
        fire,
        "fire UNIT TARGET GUN short|long|missed|takes=N [critical] [wall] [count=N] [shield=UNIT] [redirect=UNIT] "
        "[strayed] [adversary=UNIT] [riders=UNITS] [lose=GUN] [guarded]",
        (*_PAIR, "gun"),
        {
            "short": ("range", "short"),
            "long": ("range", "long"),
            "wall": ("wall", "yes"),
            "guarded": ("guarded", "yes"),
            "missed": ("result", "missed"),
            "hit": ("result", "hit"),
            "critical": ("result", "critical"),
            "strayed": ("strayed", "yes"),
        },
        ("range", "wall", "redirect", "adversary", "riders", "lose"),
        implies={"takes": ("result", "hit")},
    ),
    _attack("melee", melee, "melee UNIT TARGET [push=UNITS] [edge=CM] [shield=UNIT]", _PAIR, spare=("edge", "lose")),
    _attack("jump", jump, "jump UNIT TARGET [shield=UNIT]", _PAIR, spare=("lose",)),
    Verb("check", check, "check UNIT bravery|focus|piloting", ("unit", "test"), spoken="test"),
    Verb("end", turns.end_turn, "end [roofs=UNITS] [declare=SIDES]", spoken="end of turn", moves_play_on=True),
    Verb("concede", concede, "concede SIDE", ("side",)),
    Verb("set", referee.edit, "set UNIT|SIDE|match KEY=VALUE ...", _UNIT, after_the_end=True),
)


def _check_rules(rules: Rules) -> None:
    check_rules(rules)
    check_fixed_layouts(rules)


def _settle(rules: Rules, state: State) -> Steps[None]:
    state = yield from placing.find_squares(rules, state)
    yield from engaging.settle(rules, state)


def _rookie(side: str) -> Bot:
    from pike_tui.games.pike.bots.rookie import Rookie

    return Rookie(side)


def _veteran(side: str) -> Bot:
    from pike_tui.games.pike.bots.veteran import Veteran

    return Veteran(side)


class Pike:
    name = "pike"
    rules_type = Rules
    state_type = State
    verbs: Mapping[str, Verb] = {verb.name: verb for verb in _VERBS}
    setup_verbs: tuple[str, ...] = ("scenario", "side", "board", "map", "piece")
    board_views: BoardViews | None = PikeBoardViews()
    campaign: Campaign = PikeCampaign()
    printouts: Printouts = PikePrintouts()
    team_storage = TeamStorage(setup.FieldedTeam)
    card_format: CardFormat[Any] | None = None

    def uncorrected(self, rules: Rules, lines: object) -> None:
        return None

    def card_changes(self, start: State, now: State) -> None:
        return None

    def bots(self) -> Mapping[str, BotMaker]:
        return {"rookie": _rookie, "veteran": _veteran}

    def goes(self, start: State) -> Goes | None:
        return PikeGoes() if start.on_board else None

    check_rules = staticmethod(_check_rules)
    check_start = staticmethod(check_start)
    check_state = staticmethod(check_state)
    reference = staticmethod(reference)
    read_setup = staticmethod(setup.read_setup)
    write_setup = staticmethod(setup.write_setup)
    settle = staticmethod(_settle)
    offers = staticmethod(overview.offers)
    whose_go = staticmethod(overview.side_to_act)
    why_out_of_turn = staticmethod(why_out_of_turn)
    due = staticmethod(overview.due)
    is_late = staticmethod(sequence.is_late)
    overview = staticmethod(overview.overview)
    legend = staticmethod(legend)
    sheet = staticmethod(damage_sheet.sheet)
    as_json = staticmethod(damage_sheet.as_json)
