"""The teams that the player's own can meet, each with its roster and the record against it."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from pike_tui.league.competition.opponents import Opponent, form_in, opponents, picks_opponents
from pike_tui.league.model import League
from pike_tui.league.pilots.teams import find_team
from pike_tui.league.results import fixture_for
from pike_tui.league.seasons import add_team
from pike_tui.reports.league.pilot import kind_title
from pike_tui.reports.league.team import record_text
from pike_tui.services.league.my_team import FORM_LENGTH
from pike_tui.ui.dialogs.questions import when_unlocked
from pike_tui.ui.games.front_end import Roster, screens_of
from pike_tui.ui.league.menus import all_rosters
from pike_tui.ui.league.page import LeaguePage
from pike_tui.ui.league.team.screen import TeamPage
from pike_tui.ui.my_team.panel import form_marks
from pike_tui.ui.text import key_hint, lines, spread
from pike_tui.ui.widgets.clickable import button, flow, wrap
from pike_tui.ui.widgets.fitted_list import FittedList, ListLine
from pike_tui.ui.widgets.key_bar import KeyBar

_KEYED = 9
_WIDEST, _RECORD_BESIDE = 100, 70


class Opponents(LeaguePage[str | None]):
    """Answers with the id of the team to play."""

    ABOUT = """
    The team that you met last comes first, and the record is yours against them. An opponent keeps its roster,
    its injuries and its damage from match to match, as your team does. To rename, edit or delete one, open its page.
    """
    DEFAULT_CSS = "Opponents FittedList { height: 1fr; margin: 1 0 0 1; }"
    KEYS = "opponents"
    BINDINGS = [
        Binding("enter", "play", "Play", priority=True, tooltip="Set up a match against this team"),
        Binding("n", "build", "New opponent", tooltip="Type in their team, and play it"),
        Binding("g", "generate", "Generate one", tooltip="Play a team with made-up names"),
        Binding("t", "team_page", "Their page", tooltip="Their machines and results. Rename, edit or delete them"),
        Binding("escape", "dismiss", "Back"),
        *(Binding(str(number), f"take({number - 1})", show=False) for number in range(1, _KEYED + 1)),
    ]

    def __init__(self, league: League, team_id: str) -> None:
        super().__init__(league)
        self.team_id = team_id
        self._list = FittedList[Opponent]("opponents")
        self._opponents: list[Opponent] = []

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        yield self._list
        yield KeyBar()

    def can_show(self, league: League) -> bool:
        return self.team_id in league.teams

    def show(self) -> None:
        self.show_title("Opponents", f"Who do {self.league.teams[self.team_id].name} play?")
        self._opponents = opponents(self.league, self.team_id)
        listed: list[ListLine[Opponent]] = []
        for number, opponent in enumerate(self._opponents, 1):
            listed.append(ListLine(partial(self._label, number, opponent), opponent.team.id, opponent))
            listed.append(ListLine(lambda _: Content()))
        self._list.show(listed or [ListLine(self._invitation)])
        self.refresh_bindings()

    def _label(self, number: int, opponent: Opponent, width: int) -> Content:
        team, form, width = opponent.team, form_in(opponent.results, self.team_id), min(width, _WIDEST)
        name = Content.assemble((team.marker or " ", "$primary"), " ", (team.name, "bold"))
        head = " " + key_hint(str(number) if number <= _KEYED else " ", name)
        record = Content.styled(f"you {record_text(form)}" if form else "not met yet", "not bold $quiet")
        marks = form_marks(form[-FORM_LENGTH:])
        if width >= _RECORD_BESIDE:
            rows = [spread(head, Content.assemble(marks, "   ", record, " "), width)]
        else:
            rows = [spread(head, marks, width), "     " + record]
        pilots = (team.pilots[pilot] for pilot in self.league_state.seats[team.id])
        roster = [Content.assemble(p.name, (f" {kind_title(self.league, p.kind)}", "$quiet")) for p in pilots]
        return lines(rows + [row.stylize("not bold") for row in flow(roster, width, indent=5)])

    def _invitation(self, width: int) -> Content:
        if not self._can_add:
            return Content("There are no other teams in this season.")
        text = Content("Name a team once, and it is remembered, with its roster and your record against it.")
        keys = [button("n", "Type in their team"), button("g", "Generate one")]
        return lines([*wrap(text, width, hang=0), Content(), *keys])

    @property
    def _can_add(self) -> bool:
        """A club's teams are for its organiser to add."""
        return self.league.personal and picks_opponents(self.league, self.team_id)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("build", "generate"):
            return self._can_add
        return action not in ("play", "team_page") or bool(self._opponents)

    def more_keys(self) -> list[tuple[str, str]]:
        return [("1-9", "Play that team")]

    def on_option_list_option_selected(self) -> None:
        self.action_play()

    def action_play(self) -> None:
        if opponent := self._list.chosen:
            self._play(opponent)

    def action_take(self, at: int) -> None:
        if at < len(self._opponents):
            self._play(self._opponents[at])

    def _play(self, opponent: Opponent) -> None:
        with self.showing_errors():
            fixture_for(self.league, self.team_id, opponent.team.id)  # Refuses two teams with no fixture left.
            self.dismiss(opponent.team.id)

    def action_team_page(self) -> None:
        if opponent := self._list.chosen:
            self.app.push_screen(TeamPage(self.league, opponent.team.id))

    def action_build(self, roster: Roster | None = None) -> None:
        self.ask(
            screens_of(self.league.game).team_builder(self.rules, roster, all_rosters(self.league_state)), self._add
        )

    def action_generate(self) -> None:
        self._add(screens_of(self.league.game).generate_team(self.rules, all_rosters(self.league_state)))

    def _add(self, roster: Roster) -> None:
        def add() -> None:
            self.save(lambda league: add_team(league, roster.name, roster.recruits, roster.marker))
            self.call_later(self._leave_with, find_team(self.league, roster.name).id)

        # A refusal leads back to the builder, so that nothing typed is lost.
        when_unlocked(self.app, add, otherwise=partial(self.action_build, roster))

    def _leave_with(self, team: str) -> None:
        if self.is_active:
            self.dismiss(team)
