"""Build a team: its name, its marker, a caster, and perhaps a warjack or beast."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Label, Static

from pike_tui.common.errors import PikeError
from pike_tui.common.names import clashes
from pike_tui.common.text import clean_name, quoted
from pike_tui.games.arena.cards.card import LEADS, Card
from pike_tui.games.arena.cards.library import followers
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.setup import Force
from pike_tui.services.suggestions import Suggestions
from pike_tui.ui.games.arena.base import ArenaPage
from pike_tui.ui.games.arena.card_list import Choices
from pike_tui.ui.games.arena.card_reader import CardReader
from pike_tui.ui.games.arena.drawing import CardFace, over_cap
from pike_tui.ui.games.arena.library import CardLibrary
from pike_tui.ui.games.arena.suggestions import free_markers
from pike_tui.ui.text import spread
from pike_tui.ui.widgets.form import Cycler, FormInput
from pike_tui.ui.widgets.key_bar import KeyBar


class ForceBuilder(ArenaPage[Force]):
    ABOUT = """
    A team is a warcaster with at most one warjack, or a warlock with at most one warbeast, of one faction.
    It keeps its own copy of each card, so a later edit in the library does not change it.
    """
    AUTO_FOCUS = "FormInput"
    KEYS = "arena_team"
    BINDINGS = [
        Binding("enter", "next", "Next", priority=True, tooltip="Move on, and from the last list accept the team"),
        Binding("ctrl+s", "accept", "Accept", tooltip="Take the team as it stands"),
        Binding("f2", "read", "Read card", tooltip="Show the whole card, with its texts"),
        Binding("ctrl+l", "library", "Library", tooltip="Import or type in more cards"),
        Binding("escape", "back", "Back", tooltip="Clear the search, or leave without this team"),
    ]

    def __init__(self, rules: Rules, force: Force | None, rivals: Sequence[Force]) -> None:
        super().__init__()
        self.rules, self._rivals = rules, rivals
        self._first = force or Force(Suggestions().team_name(rival.name for rival in rivals), ())
        markers = free_markers(rivals, self._first.marker)
        self._team_name = FormInput(self._first.name, compact=True)
        self._marker = Cycler({marker: marker for marker in markers}, markers[0])
        self._casters, self._followers = Choices("casters"), Choices("followers")
        self._cards: list[Card] = []
        self._signed: list[Card] = []
        self._leader: Card | None = None

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        with Horizontal(id="columns"):
            with Vertical(id="form"):
                yield Label("Team and marker", classes="head")
                yield Horizontal(self._team_name, self._marker, classes="line")
                yield Label(id="casters-head", classes="head gap")
                yield self._casters
                yield Label(id="followers-head", classes="head gap")
                yield self._followers
            with VerticalScroll(id="aside", can_focus=False):
                yield CardFace()
        yield Static(id="warning")
        yield KeyBar()

    def on_mount(self) -> None:
        self.show_title("Team builder", self.rules.title)
        self._load(self._first.cards)
        self._first = self._typed()

    def more_keys(self) -> list[tuple[str, str]]:
        return [
            ("a-z", "Search a list, by name, title or faction"),
            ("↑ ↓", "Choose a card"),
            ("tab", "Move between the fields"),
            ("← →", "Marker"),
        ]

    def _typed(self) -> Force:
        cards = tuple(filter(None, (self._casters.card, self._followers.card)))
        return Force(self._team_name.value, cards, self._marker.value)

    @property
    def unsaved(self) -> bool:
        return self._typed() != self._first

    def _load(self, chosen: Sequence[Card]) -> None:
        library = self.library_cards()
        self._signed = [card for card in chosen if card not in library]
        self._cards = [*self._signed, *library]
        self._casters.offer([card for card in self._cards if card.caster], next(iter(chosen), None), self._signed)
        self._lead(chosen[1] if len(chosen) > 1 else None, alone=len(chosen) == 1)
        self._show()

    def _lead(self, wanted: Card | None, *, alone: bool = False) -> None:
        if caster := self._casters.card:
            self._leader, cards = caster, [*followers(caster, self._cards), None]
            self._followers.offer(cards, wanted if wanted or alone else cards[0], self._signed)

    def _follow_caster(self) -> None:
        if self._casters.card != self._leader:
            self._lead(self._followers.card)

    @property
    def _active(self) -> Choices:
        return self._followers if self.focused is self._followers else self._casters

    def _show(self) -> None:
        shown = self._active
        otherwise = "The caster fights alone." if shown.listed else "No card fits the search."
        self.query_one(CardFace).show(shown.card if shown.listed else None, otherwise)
        self.warn(over_cap(self.rules, self._typed().cards))
        self._show_lists()

    def _show_lists(self) -> None:
        led = LEADS[self._leader.kind].title() if self._leader else ""
        for choices, title in ((self._casters, "Caster"), (self._followers, led)):
            choices.set_class(choices is self._active, "active")
            # A short list leaves the rest of its room to the other.
            choices.styles.max_height = len(choices.offered) if choices is self._active else None
            head = Content(title)
            count = total = str(sum(card is not None for card in choices.offered))
            if choices.search.text:
                head += Content(" ") + choices.search.drawn(12, 20)
                count = f"{sum(card is not None for card in choices.listed)} of {total}"
            elif choices is self.focused:
                head += Content.styled("  type to search", "not bold $quiet")
            label = self.query_one(f"#{choices.id}-head", Label)
            label.update(spread(head, Content.styled(count, "not bold $quiet"), self.query_one("#form").size.width))

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_lists)

    def on_choices_searched(self) -> None:
        self._follow_caster()
        self._show()

    def _nothing_fits(self) -> bool:
        if not self._active.listed:
            self.warn(f"No card fits {quoted(self._active.search.text)}. Esc clears the search")
        return not self._active.listed

    def action_back(self) -> None:
        if self._active.search.text:
            self._active.clear_search()
        else:
            self.action_leave()

    def on_option_list_option_highlighted(self) -> None:
        self._follow_caster()
        self._show()

    def on_descendant_focus(self) -> None:
        if self.focused is not self._team_name:
            self._show()
        else:
            self._show_lists()

    def action_next(self) -> None:
        if not self._nothing_fits():
            self._follow_caster()
            self.set_focus(self._followers if self.focused is self._casters else self._casters)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next" or self.focused is not self._followers

    def action_accept(self) -> None:
        if self._nothing_fits():
            return
        self._follow_caster()
        force = self._typed()
        try:
            name = clean_name(force.name, "The team's name")
            if any(clashes(name, rival.name, kept=name == self._first.name) for rival in self._rivals):
                raise PikeError(f"Another team is already called {quoted(name)}")
        except PikeError as error:
            self.set_focus(self._team_name)
            self.warn(str(error))
        else:
            self.dismiss(Force(name, force.cards, force.marker))

    def action_read(self) -> None:
        if card := self._active.card:
            self.app.push_screen(CardReader([card]))

    def action_library(self) -> None:
        self.app.push_screen(CardLibrary(self.rules), lambda _: self._load(self._typed().cards))
