"""Set up a bout: the two teams, the dice and the rules."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from pathlib import Path

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from pike_tui.common.errors import PikeError
from pike_tui.common.names import name_key
from pike_tui.games.arena.cards.card import Card
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.setup import SIDES, Force, starting_state
from pike_tui.games.catalogue import load_rules
from pike_tui.services.rulesets import ListedRuleset, RulesetFolder
from pike_tui.services.suggestions import Suggestions
from pike_tui.ui.dialogs.files import ChooseFile
from pike_tui.ui.dialogs.questions import Pick
from pike_tui.ui.games.arena.base import ArenaPage
from pike_tui.ui.games.arena.card_reader import CardReader
from pike_tui.ui.games.arena.drawing import CardFace, over_cap
from pike_tui.ui.games.arena.suggestions import free_markers, sample_force
from pike_tui.ui.games.arena.team_builder import ForceBuilder
from pike_tui.ui.games.front_end import Ready
from pike_tui.ui.text import lines
from pike_tui.ui.theme import side_colour
from pike_tui.ui.widgets.form import Setting, SettingList
from pike_tui.ui.widgets.key_bar import KeyBar


class BoutSetup(ArenaPage[Ready]):
    ABOUT = """
    Choose two teams. Each line has its key, and Enter acts on the highlighted one.
    The rolls for hazards and initiative come next, as the bout's first questions.
    """
    AUTO_FOCUS = "SettingList"
    KEYS = "arena_setup"
    BINDINGS = [
        Binding("enter", "choose", "Choose", priority=True, tooltip="Act on the highlighted line"),
        Binding("ctrl+s", "start", "Start", show=False, tooltip="Start the bout, from any line"),
        Binding("1", "side(0)", "Side A", show=False, tooltip="Build or change its team"),
        Binding("2", "side(1)", "Side B", show=False, tooltip="Build or change its team"),
        Binding("n", "generate", "Sample teams", tooltip="Give each side a team of sample models"),
        Binding("d", "dice", "Dice", show=False, tooltip="Real dice, or the app's"),
        Binding("h", "ruleset", "Ruleset", show=False, tooltip="The built-in rules, or a house file"),
        Binding("f2", "read", "Cards", tooltip="Show the teams' whole cards"),
        Binding("b", "app.reference", "Rules reference"),
        Binding("escape", "leave", "Back"),
    ]

    def __init__(self, rules: Rules, given: Sequence[Force] = (), *, generate: bool = False) -> None:
        """Teams that are `given` cannot be changed here, and nor can their rules."""
        super().__init__()
        self.rules, self._locked = rules, bool(given)
        self._forces: dict[int, Force] = {}
        for place, force in enumerate(given):
            self._forces[place] = replace(force, marker=free_markers(self._rivals(place), force.marker)[0])
        if generate:
            self._generate()

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        with Horizontal(id="columns"):
            yield SettingList()
            with VerticalScroll(id="aside"):
                yield Static(id="briefing")
                yield from (CardFace(), CardFace())
        yield self.absences_note()
        yield Static(id="warning")
        yield KeyBar()

    def on_mount(self) -> None:
        self._show()

    def _rivals(self, place: int) -> list[Force]:
        return [force for other, force in self._forces.items() if other != place]

    def _generate(self) -> None:
        for place in range(len(SIDES)):
            self._forces[place] = sample_force(self._rivals(place))

    def _side_row(self, place: int) -> Setting:
        row = Setting(str(place + 1), f"Side {SIDES[place]}", "" if self._locked else f"side({place})", "No team yet")
        if not (force := self._forces.get(place)):
            return row
        name = Content.styled(f"{force.marker} {force.name}", side_colour(SIDES[place]))
        return row._replace(value=name, note=", ".join(card.name for card in force.cards))

    def _show(self) -> None:
        self.show_title("Set up a bout", self.rules.title)
        empty = [letter for place, letter in enumerate(SIDES) if place not in self._forces]
        dice = "the app's" if self.pike.preferences.app_dice else "real, typed in"
        self.query_one(SettingList).show(
            [
                [Setting("»", f"Build side {empty[0]}'s team" if empty else "Start the bout", "start")],
                [self._side_row(place) for place in range(len(SIDES))],
                [
                    Setting("d", "Dice", "dice", dice),
                    Setting("h", "Ruleset", "" if self._locked else "ruleset", self.rules.title),
                ],
            ]
        )
        briefing = self.query_one("#briefing", Static)
        briefing.border_title = "The bout"
        parts = {
            "To win": f"Destroy the enemy caster. After {self.rules.bout.turns} turns each, the caster who has taken "
            "less damage wins.",
            "Deploy": "Models start touching their own back wall. No feats, and no advance deployment.",
            "Next": "Roll for hazards and initiative, and place the Spiky Walls and cover.",
        }
        briefing.update(
            Content("\n\n").join(lines([Content.styled(head, "bold"), Content(text)]) for head, text in parts.items())
        )
        costs = ((force.name, over_cap(self.rules, force.cards)) for force in self._forces.values())
        self.warn(". ".join(f"{name}: {cost}" for name, cost in costs if cost))
        self._show_cards()
        self.refresh_bindings()

    @property
    def _highlighted_cards(self) -> Sequence[Card]:
        """The sides' rows come after the first."""
        force = self._forces.get((self.query_one(SettingList).highlighted or 0) - 1)
        return force.cards if force else ()

    def _show_cards(self) -> None:
        cards = self._highlighted_cards
        self.query_one("#briefing").display = not cards
        for face, card in zip_longest(self.query(CardFace), cards):
            face.display = card is not None
            face.show(card)

    def on_option_list_option_highlighted(self) -> None:
        self._show_cards()

    def action_read(self) -> None:
        every = [card for _, force in sorted(self._forces.items()) for card in force.cards]
        self.app.push_screen(CardReader(self._highlighted_cards or every))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "read":
            return bool(self._forces)
        return not (self._locked and action in ("side", "generate", "ruleset"))

    def action_choose(self) -> None:
        self.query_one(SettingList).action_select()

    def action_start(self) -> None:
        places = range(len(SIDES))
        if empty := [place for place in places if place not in self._forces]:
            self.action_side(empty[0])
            return
        try:
            start = starting_state(self.rules, [self._forces[place] for place in places])
        except PikeError as error:
            self.warn(str(error))
        else:
            sides = dict(zip(SIDES, places, strict=True)) if self._locked else {}
            self.dismiss(Ready(self.rules, start, self.pike.preferences.app_dice, sides))

    def action_side(self, place: int) -> None:
        playing, own = {name_key(force.name) for force in self._forces.values()}, self._forces.get(place)
        kept = [force for force in self.pike.preferences.teams[self.rules.game] if name_key(force.name) not in playing]
        if not kept:
            self._build(place, own)
            return
        forget = Pick("Forget a team", [(_label(force), force.name) for force in kept])
        steps: list[tuple[str | Content, Callable[[], None]]] = [
            ("Build a new team", partial(self._build, place, None)),
            *((_label(force), partial(self._seat, place, force)) for force in kept),
            ("Forget a team…", partial(self.ask, forget, self._forget)),
        ]
        if own:
            steps.insert(0, (f"Edit {own.name}", partial(self._build, place, own)))
        self.ask(Pick(f"Side {SIDES[place]}", steps), lambda step: step())

    def _build(self, place: int, force: Force | None) -> None:
        def built(force: Force) -> None:
            self._seat(place, force)
            self.pike.remember(lambda preferences: preferences.keep_team(self.rules.game, force))

        # A suggested name must not take the place of a remembered team.
        taken = [other.name for other in (*self._forces.values(), *self.pike.preferences.teams[self.rules.game])]
        self.ask(
            ForceBuilder(self.rules, force or Force(Suggestions().team_name(taken), ()), self._rivals(place)), built
        )

    def _forget(self, name: str) -> None:
        self.pike.remember(lambda preferences: preferences.forget_team(self.rules.game, name))

    def _seat(self, place: int, force: Force) -> None:
        self._forces[place] = replace(force, marker=free_markers(self._rivals(place), force.marker)[0])
        self._show()

    def action_generate(self) -> None:
        self._generate()
        self._show()

    def action_dice(self) -> None:
        self.switch_dice()
        self._show()

    def action_ruleset(self) -> None:
        def chosen(path: Path | str) -> None:
            if isinstance(path, Path):
                self._use(_arena_rules(path))
            else:
                self.ask(ChooseFile("House rules", "Choose a ruleset.", _arena_rules, (".toml",)), self._use)

        rulesets = RulesetFolder(self.pike.user_data.folder).rulesets()
        options: list[tuple[str, Path | str]] = [
            (_ruleset_label(own), own.path) for own in rulesets if own.fault or isinstance(own.rules, Rules)
        ]
        self.ask(Pick("Ruleset", [*options, ("Another file…", "")]), chosen)

    def _use(self, rules: Rules) -> None:
        self.rules = rules
        self._show()


def _label(force: Force) -> Content:
    cards = ", ".join(card.name for card in force.cards)
    return Content.assemble(f"{force.marker} {force.name}", (f"  {cards}", "not bold $quiet"))


def _ruleset_label(ruleset: ListedRuleset) -> str:
    if ruleset.built_in:
        return "The built-in rules"
    return f"{ruleset.name} (cannot be read)" if ruleset.fault else ruleset.name


def _arena_rules(path: Path) -> Rules:
    rules = load_rules(str(path))
    if not isinstance(rules, Rules):
        raise PikeError(f"{path} is a ruleset for {rules.game}, not for arena")
    return rules
