"""Arena in a league. Models heal fully between bouts, and achievements add up."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.common.text import listed
from pike_tui.common.validate import convert
from pike_tui.engine.notation.lines import Line, read_line
from pike_tui.games.arena.cards.card import KINDS, Card, check_force
from pike_tui.games.arena.cards.words import read_card, write_card
from pike_tui.games.arena.overview import points_of
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.setup import model_line, new_model
from pike_tui.games.arena.state import Model, State
from pike_tui.games.campaign import Fate, Recruit, Rival, ScenarioInfo, Terms, Wear

_BOUT = ScenarioInfo("bout", "Arena Combat")
_SYSTEMS = {"L": "left arm", "R": "right arm", "H": "head", "C": "cortex", "M": "movement"}


def recruit_of(card: Card) -> Recruit:
    return Recruit(card.name, card.kind, dict(write_card(card)))


def card_of(recruit: Recruit) -> Card:
    if not recruit.card:
        raise PikeError(f"{recruit.name} has no card. Type one in or import it first")
    return read_card(recruit.kind, recruit.name, convert(recruit.card, dict[str, str], "card"))


def _crippling(details: Sequence[str]) -> str:
    names = (detail.removesuffix(" crippled") for detail in details)
    systems = (_SYSTEMS.get(name, f"{name} system") if len(name) == 1 else name for name in names)
    return f"crippling its {listed(systems)}"


class ArenaCampaign:
    member = "model"
    terms = Terms(
        hit="box",
        hits="boxes",
        kind="kind",
        shots="attacks made",
        out="destroyed",
        criticals="Systems crippled",
        crits="Cripples",
        tell_criticals=_crippling,
        honour_points="Brutal Gladiator Points",
        member_key="model",
        kind_key="kind",
        honour_points_key="brutal_gladiator_points",
        falls=False,
        deaths=False,
        cards=True,
        unused_rules=("season.between-matches", "season.repairs", "season.experience.advances-at"),
    )

    def check_roster(self, rules: Rules, recruits: Sequence[Recruit]) -> list[Recruit]:
        cards = sorted(map(card_of, recruits), key=lambda card: not card.caster)
        check_force(cards)
        return [recruit_of(card) for card in cards]

    def kinds(self, rules: Rules) -> dict[str, str]:
        return {kind: kind.title() for kind in KINDS}

    def attributes(self, rules: Rules, recruit: Recruit) -> dict[str, int]:
        card = card_of(recruit)
        return {"STR": card.strength, "MAT": card.mat, "RAT": card.rat, "DEF": card.defence, "ARM": card.arm}

    def unworn(self, rules: Rules, recruit: Recruit) -> Wear:
        boxes = card_of(recruit).total_boxes
        return Wear(boxes, boxes)

    def lasting_criticals(self, rules: Rules) -> list[str]:
        return []

    def scenarios(self, rules: Rules) -> list[ScenarioInfo]:
        return [_BOUT]

    def scenario_of(self, state: State) -> str:
        return _BOUT.key

    def enlist(self, rules: Rules, opening: Sequence[Line], side: Line, recruits: Sequence[Recruit]) -> list[Line]:
        letter = side.words[0].upper()
        if any(line.verb == "model" and "".join(line.words[:1]).upper().startswith(letter) for line in opening):
            raise PikeError("The league has this team's models. Leave its model lines out")
        texts = (model_line(f"{letter}{n}", card_of(recruit)) for n, recruit in enumerate(recruits, 1))
        return [side, *(line for text in texts if (line := read_line(text, side.number)))]

    def carry_over(self, rules: Rules, start: State, side: str, recruits: Sequence[Recruit]) -> State:
        models = (new_model(model.id, card_of(r)) for model, r in zip(start.cast.of(side), recruits, strict=True))
        return replace(start, units=start.units | {model.id: model for model in models})

    def outcome(self, rules: Rules, unit: Model) -> tuple[str, Fate, Wear]:
        return unit.card.kind, "out" if unit.out else "in", Wear(unit.hits, unit.card.total_boxes)

    def honours(self, rules: Rules, state: State, side: str) -> dict[str, int]:
        return points_of(rules, state, side)

    def possible_honours(self, rules: Rules) -> dict[str, int]:
        return {achievement.title: achievement.points for achievement in rules.achievements.values()}

    def rivals(self, rules: Rules, random: Random) -> Iterator[Rival]:
        return iter(())

    def on_board(self, rules: Rules, scenario: str, teams: Sequence[Rival], seed: int, longest: int) -> State:
        raise PikeError("An Arena bout is played at a real table: the app has no board for it")
