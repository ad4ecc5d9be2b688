"""Playing the rivals' matches, and the screen that tells how a round went."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from pike_tui.common.errors import PikeError
from pike_tui.league.competition.play_offs import champion
from pike_tui.league.competition.rivals import latest_round
from pike_tui.league.model import League
from pike_tui.reports.match.account import Account
from pike_tui.services.league.bot_play import play_bots
from pike_tui.services.league.leagues import Leagues
from pike_tui.services.league.season_alone import round_accounts
from pike_tui.ui.dialogs.working import with_progress
from pike_tui.ui.keys.showing import key_now
from pike_tui.ui.league.home.meetings import Meeting, meeting_lines, round_name
from pike_tui.ui.league.home.standings import bracket_lines, champions_line, table_lines
from pike_tui.ui.league.page import LeaguePage
from pike_tui.ui.page import Page
from pike_tui.ui.widgets.clickable import ClickableLines, button, wrap
from pike_tui.ui.widgets.key_bar import KeyBar

_KEYED, _WIDEST, _INDENT = 9, 110, "   "


def play_round(page: Page[Any], league_id: str, last_round: int | None = None) -> None:
    """Play the rivals' fixtures up to that round, or all of them, and report on the last that was played."""
    # Its own `Leagues`, because a store is not to be shared between threads.
    leagues = Leagues(page.pike.user_data.folder)

    def play() -> tuple[League, int | None, list[Account]]:
        rounds = [fixture.round for _, fixture in play_bots(leagues, league_id, last_round=last_round)]
        league = leagues.read(league_id)
        number = max(rounds, default=last_round or latest_round(league))
        return league, number, round_accounts(leagues, league, number) if number else []

    def report(news: tuple[League, int | None, list[Account]]) -> None:
        league, number, accounts = news
        if not number or not accounts:
            raise PikeError("The rivals' fixtures are under way in the tracker. Finish them there")
        page.app.push_screen(RoundReport(league, number, accounts))

    if last_round:
        with_progress(page.app, "The rest of the round", play, report)
    else:
        with_progress(
            page.app, "Every round", play, report, may_stop=True, after_stop="The matches played so far count."
        )


def show_latest_round(page: Page[Any], league: League) -> None:
    """Before the season's first result there is no round to report, so the league's own screen opens."""
    if number := latest_round(league):
        accounts = round_accounts(page.pike.user_data.leagues, league, number)
        page.app.push_screen(RoundReport(league, number, accounts))
    else:
        page.pike.open_league(league)


def _paragraph(text: str, width: int, style: str = "") -> list[Content]:
    return [_INDENT + row for row in wrap(Content.styled(text, style), width - len(_INDENT), hang=0)]


class RoundReport(LeaguePage[None]):
    ABOUT = """
    How each match of the round went, and the table as it now stands. Bots played those marked as bot play, by the
    same rules and on a generated board. KO is the knock-outs that each side made.
    """
    DEFAULT_CSS = "RoundReport VerticalScroll { height: 1fr; padding: 0 0 0 1; scrollbar-size-vertical: 1; }"
    KEYS = "round_report"
    BINDINGS = [
        Binding("enter,escape", "dismiss", "Go on", key_display="enter"),
        Binding("1", "watch(0)", "Open a match", key_display="1-9", tooltip="Its log, its board and its summary"),
        *(Binding(str(at + 1), f"watch({at})", show=False) for at in range(1, _KEYED)),
        Binding("l", "league", "The league", tooltip="Fixtures, teams and honours"),
    ]

    def __init__(self, league: League, number: int, accounts: Sequence[Account]) -> None:
        super().__init__(league)
        self._season, self._accounts = league.season.number, accounts
        self._title = round_name(next(fixture for fixture in league.season.fixtures if fixture.round == number))

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        yield VerticalScroll(ClickableLines())
        yield KeyBar()

    def can_show(self, league: League) -> bool:
        teams = {team for account in self._accounts for team in account.result.teams}
        return len(league.seasons) >= self._season and teams <= league.teams.keys()

    def on_resize(self) -> None:
        self.show()

    def show(self) -> None:
        """Each match is told in as much detail as fits with the table still in view."""
        self.show_title(self._title, f"{self.league.name}, season {self._season}")
        width = min(_WIDEST, max(20, self.size.width - 2))
        table = self._standings(width)
        told = [self._headline(at, account, width) for at, account in enumerate(self._accounts)]
        room = self.size.height - 2 - len(table) - sum(map(len, told))
        details: list[dict[str, list[Content]]] = [{} for _ in told]
        # Each match gets its last moment first, then its best pilot, and then earlier moments, while they fit.
        wanted = [[*account.moments[-1:], account.star, *account.moments[-2::-1]] for account in self._accounts]
        for texts in zip_longest(*wanted):
            for chosen, text in zip(details, texts, strict=True):
                if text and len(lines := _paragraph(text, width, "$quiet")) <= room:
                    chosen[text], room = lines, room - len(lines)
        for rows, account, chosen in zip(told, self._accounts, details, strict=True):
            for text in (*account.moments, account.star):
                rows += chosen.get(text, [])
        self.query_one(ClickableLines).draw([*chain(*told), *table])

    def _standings(self, width: int) -> list[Content]:
        league, season = self.league, self.league.seasons[self._season - 1]
        rows = [Content(), *(bracket_lines(league, season, width) if self._is_play_off else [])]
        if not self._is_play_off:
            rows += [line.draw(width) for line in table_lines(league, season)]
        if winner := champion(league, season):
            rows.append(" " + champions_line(league.teams[winner].name, season))
        elif season.seeds and not self._is_play_off:
            rows.append(Content.styled(f" The top {len(season.seeds)} go into the play-offs.", "$accent"))
        return rows

    @property
    def _is_play_off(self) -> bool:
        fixtures = self.league.seasons[self._season - 1].fixtures
        return any(f.id == self._accounts[0].result.fixture and f.stage != "league" for f in fixtures)

    def _headline(self, at: int, account: Account, width: int) -> list[Content]:
        result = account.result
        line = meeting_lines(self.league, [Meeting(result.teams, result=result)])[0].draw(width - 2)
        head = Content("  ") + line
        if result.tracked and at < _KEYED:
            head = button(str(at + 1), line)
        return [Content(), head, *_paragraph(account.verdict, width)]

    def on_clickable_lines_pressed(self, event: ClickableLines.Pressed) -> None:
        self.app.simulate_key(key_now(event.target))

    def action_watch(self, at: int) -> None:
        if at < len(self._accounts) and self._accounts[at].result.tracked:
            self.open_match(self._accounts[at].result.id)

    def action_league(self) -> None:
        below = self.app.screen_stack[-2]
        self.dismiss()
        if not isinstance(below, LeaguePage):
            self.pike.open_league(self.league)
