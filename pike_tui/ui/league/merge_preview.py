"""What a merge will add and where the copies disagree, before anything is changed."""

from functools import partial
from itertools import zip_longest

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from pike_tui.common.errors import PikeError
from pike_tui.common.text import NAME_LIMIT, counted, printable
from pike_tui.league.merging.merge import Whose
from pike_tui.league.model import League
from pike_tui.services.exchange.merging import Dispute, DisputeKey, Merging, Preview, Unsettled, keep_stray
from pike_tui.ui.dialogs.questions import Ask
from pike_tui.ui.dialogs.working import with_progress
from pike_tui.ui.page import Page, show_error
from pike_tui.ui.text import fit, lines, spread
from pike_tui.ui.widgets.clickable import rule, wrap
from pike_tui.ui.widgets.fitted_list import FittedList, ListLine
from pike_tui.ui.widgets.key_bar import KeyBar


def name_for_copy(league_name: str) -> str:
    suffix = " copy"
    return league_name[: NAME_LIMIT - len(suffix)] + suffix


class MergePreview(Page[League | None]):
    """Answers with the league, once it has been merged."""

    ABOUT = """
    Nothing changes until you press y. Whatever only the other copy has is added, and a result that both have counts
    once. Where they disagree, choose mine or theirs. A result that is not chosen is kept as void, and can be restored.
    """
    DEFAULT_CSS = """
    MergePreview #disputes { height: auto; max-height: 60vh; margin: 0 1; }
    MergePreview #disputes > .option-list--option-highlighted { background: $panel; color: $foreground; }
    MergePreview #disputes > .option-list--option-highlighted { text-style: none; }
    MergePreview .heading { margin: 1 1 0 1; height: 1; }
    MergePreview VerticalScroll { height: 1fr; margin: 0 1; }
    MergePreview #note { margin: 0 1; color: $quiet; }
    """
    KEYS = "merge"
    BINDINGS = [
        Binding("y", "merge", "Merge", tooltip="Make these changes"),
        Binding("m,left", "choose('mine')", "Mine", tooltip="Keep the version that is here"),
        Binding("t,right", "choose('theirs')", "Theirs", tooltip="Take the file's version"),
        Binding("M", "choose_all('mine')", "All mine", tooltip="For every disagreement"),
        Binding("T", "choose_all('theirs')", "All theirs", tooltip="For every disagreement"),
        Binding("k", "keep_apart", "Keep apart", tooltip="Make the copy a league of its own, under another name"),
        Binding("escape", "dismiss", "Cancel", tooltip="Change nothing"),
    ]

    def __init__(self, merging: Merging, preview: Preview) -> None:
        super().__init__()
        self._merging = merging
        self._choices: dict[DisputeKey, Whose] = {}
        self.preview = preview
        self._at: DisputeKey | None = None
        self._list = FittedList[Dispute]("disputes")

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        yield Static(id="disagree", classes="heading")
        yield self._list
        yield Static(id="adds", classes="heading")
        yield VerticalScroll(Static(id="added"))
        yield Static(id="note")
        yield KeyBar()

    def on_mount(self) -> None:
        self._show()
        self.set_focus(self._list if self.preview.disputes else self.query_one(VerticalScroll))

    def on_resize(self) -> None:
        self._show()

    def more_keys(self) -> list[tuple[str, str]]:
        return [("↑ ↓", "Move between the disagreements, or scroll"), ("tab", "Between them and what is added")]

    def _show(self, start: str = "") -> None:
        preview, offers, width = self.preview, self._merging.offers, self.app.size.width - 2
        source = printable(offers[0].path.name) if len(offers) == 1 else counted(len(offers), "file")
        self.show_title(f"Merge into {self._merging.league.name}", source)
        left = len(preview.unanswered)
        state = Content.styled(f"{left} to choose", "bold $warning") if left else Content.styled("all chosen", "$quiet")
        heading = self.query_one("#disagree", Static)
        heading.update(rule(_bold(counted(len(preview.disputes), "disagreement")), width, right=state))
        heading.display = self._list.display = bool(preview.disputes)
        listed = [ListLine(partial(self._draw, one), str(one.question), one) for one in preview.disputes]
        self._list.show(listed, start)
        self.query_one("#adds", Static).update(rule(_bold("What will be added or changed"), width))
        changes = [Content.assemble(("+ ", "$success"), printable(text)) for text in preview.added]
        added = [row for change in changes for row in wrap(change, width - 2, hang=2)]
        self.query_one("#added", Static).update(lines(added or [Content.styled("Nothing", "$quiet")]))
        self.query_one("#note", Static).update(self._note())
        self.refresh_bindings()

    def _note(self) -> str:
        if self.preview.unanswered:
            return "Choose mine or theirs. A result that is not chosen is kept as void."
        if self._merging.strays:
            return "Nothing changes until you merge. The copy is then set aside, not deleted."
        return "Nothing changes until you merge."

    def _draw(self, dispute: Dispute, width: int) -> Content:
        disagreement, half = dispute.disagreement, (width - 4) // 2

        def version(whose: Whose, title: str, text: str) -> list[Content]:
            chosen = disagreement.chosen == whose
            style = "$quiet" if disagreement.chosen and not chosen else ""
            head = Content.styled(f"({'•' if chosen else ' '}) {title}", "bold $accent" if chosen else style)
            return [head, *("    " + row for row in wrap(Content.styled(text, style), half - 4, hang=0))]

        theirs = "Theirs" if len(self._merging.offers) == 1 else f"Theirs, {printable(dispute.path.name)}"
        sides = version("mine", "Mine", disagreement.mine), version("theirs", theirs, disagreement.theirs)
        rows = ["  " + fit(a, half) + "  " + fit(b, half) for a, b in zip_longest(*sides, fillvalue=Content())]
        place = Content.styled(f"{self.preview.disputes.index(dispute) + 1} of {len(self.preview.disputes)}", "$quiet")
        cursor = "› " if dispute.question == self._at else "  "
        return lines([spread(_bold(cursor + disagreement.about), place, width), *rows])

    def on_option_list_option_highlighted(self) -> None:
        if (dispute := self._list.chosen) and dispute.question != self._at:
            self._at = dispute.question
            self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {
            "merge": not self.preview.unanswered,
            "choose": bool(self.preview.disputes),
            "choose_all": len(self.preview.disputes) > 1,
            "keep_apart": len(self._merging.strays) == len(self._merging.offers) == 1,
        }.get(action, True)

    def _look_again(self, choices: dict[DisputeKey, Whose], prefer: Whose | None = None) -> None:
        with self.showing_errors():
            self.preview = self._merging.preview(choices, prefer, self.preview.journals)
            answered = {one.question: one.disagreement.chosen for one in self.preview.disputes}
            self._choices = {question: whose for question, whose in answered.items() if whose}
        self._show(next((str(one.question) for one in self.preview.unanswered), ""))

    def action_choose(self, whose: Whose) -> None:
        if dispute := self._list.chosen:
            self._look_again(self._choices | {dispute.question: whose})

    def action_choose_all(self, whose: Whose) -> None:
        self._look_again({}, whose)

    def _finish(self, league: League, said: str) -> None:
        self.notify(said, markup=False, timeout=10)
        self.dismiss(league)

    def action_merge(self) -> None:
        def failed(error: PikeError) -> None:
            if isinstance(error, Unsettled):
                self.notify("The league has changed meanwhile, and there is more to choose.", severity="warning")
                self._look_again(self._choices)
            else:
                show_error(self.app, error)

        job = partial(self._merging.apply, self._choices)
        with_progress(self.app, "Merge", job, lambda done: self._finish(done[0].league, done[1]), failed)

    def action_keep_apart(self) -> None:
        leagues = self.pike.user_data.leagues

        def keep(name: str) -> None:
            job = partial(keep_stray, leagues, self._merging.strays[0], name)
            with_progress(self.app, "Keep apart", job, lambda kept: self._finish(kept.league, kept.said))

        usual = name_for_copy(self._merging.league.name)
        self.ask(Ask("A league of its own", "What is the copy called?", leagues.free_name, usual), keep)


def _bold(text: str) -> Content:
    return Content.styled(text, "bold")
