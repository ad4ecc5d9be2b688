"""The rules reference, searched as you type."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from pike_tui.common.text import quoted
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.reports.document import Block, Paragraph
from pike_tui.reports.rules.reference import legend, search, topic_blocks, topics
from pike_tui.ui.dialogs.questions import Pick
from pike_tui.ui.games.front_end import screens_of
from pike_tui.ui.keys.keymap import help_binding
from pike_tui.ui.page import Page
from pike_tui.ui.widgets.document import ORIGIN_STYLES, DocumentView
from pike_tui.ui.widgets.key_bar import KeyBar


class _Search(Input):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Leave `?` to the help."""
        return character != "?" and super().check_consume_key(key, character)


class Reference(Page[None]):
    ABOUT = (
        "The rules, with the numbers of the ruleset in use. Type to search them: only the lines with all of your "
        "words stay. Search for house to see every value that is not official."
    )
    CSS_PATH = "reference.tcss"
    AUTO_FOCUS = "Input"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (112, "-wide")]
    KEYS = "rules"
    BINDINGS = [
        Binding("down", "scroll(1)", "Scroll down", show=False),
        Binding("up", "scroll(-1)", "Scroll up", show=False),
        Binding("pagedown", "page(1)", "Page down", show=False),
        Binding("pageup", "page(-1)", "Page up", show=False),
        Binding("enter", "contents", "Contents", priority=True, tooltip="Go to a topic"),
        Binding("tab", "topic(1)", "Next topic"),
        Binding("shift+tab", "topic(-1)", "Previous topic", show=False),
        Binding("f2", "movement_cost", "Movement cost", tooltip="Add up a move's turns, rubble and ramps"),
        Binding("f7,f3", "print", "Print", tooltip="The quick reference, the cards or all of the rules"),
        Binding("escape", "dismiss", "Back"),
        help_binding(priority=True),
    ]

    def __init__(self, rules: BaseRules) -> None:
        super().__init__()
        self.rules = rules
        self._topics = self._found = topics(rules)
        self._calculator = screens_of(rules.game).movement_cost

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        yield _Search(placeholder="Type to search: wall, damage, ruling, house", compact=True)
        with Horizontal():
            contents = OptionList(compact=True)
            contents.can_focus = False
            yield contents
            with VerticalScroll(can_focus=False):
                yield DocumentView()
        key = [
            Content.assemble((origin, ORIGIN_STYLES.get(origin, "bold")), (f": {about}", "$quiet"))
            for origin, about in legend(self.rules).items()
        ]
        yield Static(Content("   ").join(key), id="legend")
        yield KeyBar()

    def action_print(self) -> None:
        from pike_tui.services.printing.printouts import for_rules
        from pike_tui.ui.dialogs.printing import print_documents

        print_documents(self, [*for_rules(self.rules), *screens_of(self.rules.game).kits(self.rules, (), "")])

    def on_mount(self) -> None:
        self.show_title("Rules", self.rules.title)
        self._search("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._search(event.value)

    def _search(self, query: str) -> None:
        self._found = search(self._topics, query)
        blocks: list[Block] = [block for topic in self._found for block in topic_blocks(topic)]
        self.query_one(DocumentView).show(blocks or [Paragraph(f"No rule mentions {quoted(query)}. Try fewer words.")])
        self.query_one(OptionList).set_options([Content(topic.title) for topic in self._found])
        self._scroll.scroll_home(animate=False)

    @property
    def _scroll(self) -> VerticalScroll:
        return self.query_one(VerticalScroll)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "movement_cost" or self._calculator is not None

    def action_scroll(self, lines: int) -> None:
        self._scroll.scroll_relative(y=lines, animate=False, immediate=True)

    def action_page(self, way: int) -> None:
        self.action_scroll(way * (self._scroll.size.height - 1))

    def action_topic(self, way: int) -> None:
        top = self._scroll.scroll_y
        ahead = [line for line in self.query_one(DocumentView).headings()[::way] if (line - top) * way > 0]
        if ahead:
            self._scroll.scroll_to(y=ahead[0], animate=False, immediate=True)

    def action_contents(self) -> None:
        if self._found:
            options = [(Content(topic.title), place) for place, topic in enumerate(self._found)]
            self.ask(Pick("Contents", options), self._go_to)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._go_to(event.option_index)
        event.option_list.highlighted = None

    def _go_to(self, place: int) -> None:
        self._scroll.scroll_to(y=self.query_one(DocumentView).headings()[place], animate=False)

    def action_movement_cost(self) -> None:
        if self._calculator:
            self.app.push_screen(self._calculator(self.rules))
