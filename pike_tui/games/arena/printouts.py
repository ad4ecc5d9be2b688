"""Arena on paper: damage sheets, power attack cards, the briefing and the quick reference."""

from collections.abc import Sequence

from msgspec.structs import replace

from pike_tui.common.text import joined
from pike_tui.engine.views import Build, Sheet, Ticks, Topic, marked_boxes
from pike_tui.games.arena.campaign import card_of
from pike_tui.games.arena.card_text import entries, tables
from pike_tui.games.arena.cards.card import ASPECTS
from pike_tui.games.arena.damage_sheet import model_lines, sheet
from pike_tui.games.arena.recap import recap
from pike_tui.games.arena.reference.combat import each_power_attack, walls
from pike_tui.games.arena.reference.topics import bout, hazards, reference
from pike_tui.games.arena.rules.fighting.weapons import card_as_it_stands
from pike_tui.games.arena.rules.hazards import BACK_WALLS, SPOTS, WALLS
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.setup import SIDES, new_model
from pike_tui.games.arena.state import CONTINUOUS, Model, Side, State
from pike_tui.games.campaign import Recruit
from pike_tui.games.printouts import Briefing
from pike_tui.games.recap import Recap


def _ticks(marked: dict[str, bool]) -> Ticks:
    return tuple((label, "#" if so else ".") for label, so in marked.items())


def _to_tick(model: Model) -> tuple[Ticks, ...]:
    card = model.card
    suffering = {effect.name for effect in model.effects}
    systems = ASPECTS if card.spiral else sorted(card.systems)
    lost = card.total_boxes - model.hits - sum(model.marks)
    field = (("Force field", marked_boxes(lost, card.force_field)),) if card.force_field else ()
    groups = (
        _ticks({f"{system} crippled": system in model.crippled for system in systems}),
        _ticks({name.title(): name in suffering for name in CONTINUOUS}),
        _ticks({"Knocked down": model.prone, "Stationary": model.stationary}) + field,
    )
    return tuple(filter(None, groups))


class ArenaPrintouts:
    cards_title = "Power attack cards"

    def recruit_sheet(self, rules: Rules, recruit: Recruit) -> Sheet:
        model = new_model("A1", card_of(recruit))
        alone = State(sides={"A": Side(id="A", name="", marker="")}, units={model.id: model}, turns=1)
        return replace(self.unit_sheet(rules, alone, model.id), title=model.name)

    def unit_sheet(self, rules: Rules, state: State, unit: str) -> Sheet:
        shown, model = sheet(rules, state, unit), state.units[unit]
        about = shown.subtitle.removeprefix(f"{unit} ")
        # The screen shows DEF and ARM with their present modifiers. A printed sheet shows the card's.
        card = model.card
        printed = {"SPD": card.spd or "", "STR": model.strength, "MAT": card.mat, "RAT": card.rat}
        printed |= {"DEF": card.defence, "ARM": card.arm, "Boxes": f"{model.hits} of {card.total_boxes}"}
        figures = tuple((label, str(value)) for label, value in printed.items() if value != "")
        lines = tuple(line for line in model_lines(rules, model) if line[0] not in ("Boxes", "Attack", "Defence"))
        if abilities := entries(card)["Abilities"]:
            named = (
                f"{one.name} ({does})" if (does := joined(one.figures, one.effect)) else one.name for one in abilities
            )
            lines += (("Abilities", joined(*named)),)
        # A screen needs gaps between a grid's columns, and paper does not.
        boxes = tuple(row[::2] for row in shown.boxes) if shown.shape == "grid" else shown.boxes
        title = f"{unit} {model.name}"
        return replace(
            shown,
            title=title,
            subtitle=about,
            boxes=boxes,
            fields=(),
            lines=lines,
            figures=figures,
            tables=tables(card_as_it_stands(rules, model)),
            ticks=_to_tick(model),
        )

    def cards(self, rules: Rules) -> list[Topic]:
        return [*each_power_attack(rules), walls(rules)]

    def builds(self, rules: Rules) -> list[Build]:
        return []

    def recap(self, rules: Rules, states: Sequence[State]) -> Recap:
        return recap(states)

    def quick_reference(self, rules: Rules) -> list[Topic]:
        """One page holds what is not on the match sheet or the power attack cards."""
        elsewhere = (bout(rules), hazards(rules), *self.cards(rules))
        return [topic for topic in reference(rules) if topic not in elsewhere]

    def briefing(self, rules: Rules, scenario: str) -> Briefing:
        topic = Topic("Arena Combat", (*bout(rules).parts[3:5], *hazards(rules).parts))
        backs = dict(zip(BACK_WALLS, reversed(SIDES), strict=True))
        edges = tuple(
            (f"{wall[-1]} {backs[wall]}'s back wall", "") if wall in backs else (f"{wall[-1]} spikes", ".")
            for wall in WALLS
        )
        spots = tuple((f"cover {spot[-1]}", ".") for spot in SPOTS)
        return Briefing(topic, rules.bout.turns, edges, spots, "Played by")
