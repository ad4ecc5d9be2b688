"""The card library: search it, import into it, and make, copy, edit or delete a card."""

from collections import Counter
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from pike_tui.common.text import counted, listed
from pike_tui.games.arena.cards.card import KINDS, Card
from pike_tui.games.arena.cards.library import CARDS
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.setup import fill_in_forces
from pike_tui.services.card_changes import fill_in_leagues
from pike_tui.services.cards import ImportedCards
from pike_tui.ui.dialogs.files import ChooseFile
from pike_tui.ui.dialogs.questions import Dialog, Sure
from pike_tui.ui.games.arena.base import ArenaPage
from pike_tui.ui.games.arena.card_list import CardList
from pike_tui.ui.games.arena.card_reader import CardReader
from pike_tui.ui.games.arena.drawing import CardFace
from pike_tui.ui.games.arena.editor import CardEditor
from pike_tui.ui.games.arena.search import found
from pike_tui.ui.keys.showing import key_now
from pike_tui.ui.widgets.form import FormInput
from pike_tui.ui.widgets.key_bar import KeyBar


class ImportNotes(Dialog[None]):
    DEFAULT_CSS = "ImportNotes VerticalScroll { height: auto; max-height: 70vh; }"
    BINDINGS = [Binding("enter", "dismiss", "Close")]

    def __init__(self, done: ImportedCards[Card]) -> None:
        super().__init__(done.summary)
        kinds = Counter(card.kind for card in done.cards)
        models = [f"{listed(counted(kinds[kind], kind) for kind in KINDS if kinds[kind])}."] if kinds else []
        self._lines = [*models, *done.tally, *(f"! {note}" for note in done.notes)]

    def compose(self) -> ComposeResult:
        with self.frame("enter closes"), VerticalScroll():
            yield Static(Content("\n".join(self._lines)))


class CardLibrary(ArenaPage[None]):
    ABOUT = """
    The cards that teams are built from. Type in your own, or import a WHAC file.
    The samples are our own invention and cannot be changed: editing one makes a copy.
    """
    AUTO_FOCUS = "OptionList"
    KEYS = "cards"
    BINDINGS = [
        Binding("slash", "search", "Search", key_display="/", priority=True, tooltip="By name, title, kind or faction"),
        Binding("i", "import", "Import", tooltip="Add the cards of a WHAC file"),
        Binding("n", "new", "New", tooltip="Type in a card"),
        Binding("e", "edit", "Edit", tooltip="Change this card"),
        Binding("c", "copy", "Copy", tooltip="Make a new card from this one"),
        Binding("d,delete", "delete", "Delete", key_display="d", tooltip="Take this card out of the library"),
        Binding("f2", "read", "Read", tooltip="Show the whole card, with its texts"),
        Binding("escape", "back", "Back", tooltip="Clear the search, or leave"),
        Binding("enter,down", "results", show=False, priority=True),
    ]

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.rules = rules
        self._search = FormInput(placeholder=f"{key_now('/', 'cards')} name, title, kind or faction", compact=True)
        self._list = CardList()
        self._cards: list[Card] = []

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        with Horizontal(id="columns"):
            yield Vertical(self._search, self._list, id="form")
            with VerticalScroll(id="aside"):
                yield CardFace()
        yield KeyBar()

    def on_mount(self) -> None:
        self._load()

    @property
    def _card(self) -> Card | None:
        return self._list.card

    def _load(self, chosen: Card | None = None) -> None:
        self._cards = self.library_cards()
        if chosen:
            with self._search.prevent(FormInput.Changed):
                self._search.value = ""
        self._filter(chosen, self._list.highlighted or 0)

    def _filter(self, chosen: Card | None, otherwise: int = 0) -> None:
        typed = self._search.value.strip()
        cards = found(typed, self._cards)
        self._list.show(cards, cards.index(chosen) if chosen in cards else otherwise)
        total = counted(len(self._cards), "card")
        self.show_title("Card library", f"{len(cards)} of {total}" if typed else total)
        self._show()

    def _show(self) -> None:
        self.query_one(CardFace).show(self._card, "No card fits the search.")
        self.refresh_bindings()

    def on_input_changed(self) -> None:
        self._filter(None)

    def on_option_list_option_highlighted(self) -> None:
        self._show()

    def on_option_list_option_selected(self) -> None:
        self.action_edit()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("search", "results"):
            return (action == "results") == (self.focused is self._search)
        barred = self._card is None or (action == "delete" and self._card in SAMPLES)
        return None if barred and action in ("edit", "copy", "delete", "read") else True

    def action_search(self) -> None:
        self.set_focus(self._search)

    def action_results(self) -> None:
        self.set_focus(self._list)

    def action_back(self) -> None:
        if self._search.value or self.focused is self._search:
            self._load(self._card or self._cards[0])
            self.action_results()
        else:
            self.dismiss(None)

    def action_import(self) -> None:
        prompt = "Choose a WHAC file. Its casters, warjacks and warbeasts are added."
        self.ask(ChooseFile("Import cards", prompt, self._import, (".whac", ".xml")), self._imported)

    def _import(self, path: Path) -> ImportedCards[Card]:
        with self.telling_of_encodings():
            return self.library.import_file(path)

    def _imported(self, done: ImportedCards[Card]) -> None:
        self._load(next(iter(done.cards), None))
        if done.filled:
            self.pike.remember(lambda preferences: fill_in_forces(preferences.teams["arena"], done.filled))
            done.notes += fill_in_leagues(self.pike.user_data, CARDS, done.filled)
        self.app.push_screen(ImportNotes(done))

    def action_read(self) -> None:
        if card := self._card:
            self.app.push_screen(CardReader([card]))

    def action_new(self) -> None:
        self.ask(CardEditor(None), self._load)

    def action_edit(self) -> None:
        if self._card in SAMPLES:
            self.action_copy()
        elif card := self._card:
            self.ask(CardEditor(card, in_place_of=card.name), self._load)

    def action_copy(self) -> None:
        if card := self._card:
            with self.showing_errors():
                self.ask(CardEditor(self.library.copy_of(card)), self._load)

    def action_delete(self) -> None:
        if card := self._card:
            question = f"{card.name} leaves the library. Teams and bouts that have it keep their own copy."
            self.ask(Sure("Delete this card?", question, "Delete"), partial(self._delete, card))

    def _delete(self, card: Card, _: bool) -> None:
        self.library.delete(card.name)
        self._load()
