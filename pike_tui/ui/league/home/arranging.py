"""The organiser's questions: dates, postponements, points adjustments, notes and the plan for play-offs."""

from datetime import date
from functools import partial

from pike_tui.common.text import read_date, whole_number
from pike_tui.league import organising
from pike_tui.league.competition import calendar
from pike_tui.league.model import Adjustment, Fixture, League, Result
from pike_tui.reports.league.arrangements import adjustment_text, day_text
from pike_tui.ui.dialogs.questions import Ask, Pick, Sure
from pike_tui.ui.league.home.meetings import round_name
from pike_tui.ui.league.menus import menu
from pike_tui.ui.league.page import LeaguePage
from pike_tui.ui.page import Command

_WEEK = 7
PLAY_OFF_SIZES = {4: "Semi-finals and a final", 2: "A final"}


def _date_or_none(text: str) -> date | None:
    return read_date(text) if text.strip() else None


def ask_round_dates(page: LeaguePage[None]) -> None:
    season = page.league.season
    commands = [Command("Every round", "From a first date, at an interval", partial(_ask_every_round, page))]
    rounds = {fixture.round: fixture for fixture in season.fixtures}
    for number, fixture in sorted(rounds.items()):
        day = day_text(season.round_dates.get(number)) or "No date"
        commands.append(Command(round_name(fixture), day, partial(ask_round_date, page, fixture)))
    if season.round_dates:
        clear = partial(page.change, lambda league: league.season.round_dates.clear())
        sure = Sure("Clear every round's date?", "Results and postponed fixtures keep their own dates.", "Clear")
        commands.append(Command("Clear them all", "", partial(page.ask, sure, lambda _: clear())))
    menu(page, "Round dates", commands)


def _ask_every_round(page: LeaguePage[None]) -> None:
    def ask_interval(first: date) -> None:
        def accept(text: str) -> None:
            days = whole_number(text, "The number of days", 0, calendar.LONGEST_INTERVAL)
            page.save(lambda league: calendar.date_rounds(league.season, first, days))

        prompt = f"The first round is on {day_text(first)}. How many days from one round to the next?"
        page.app.push_screen(Ask("Round dates", prompt, accept, str(_WEEK)))

    known = page.league.season.round_dates.get(1, date.today())
    page.ask(Ask("Round dates", "When is the first round? Type year-month-day.", read_date, str(known)), ask_interval)


def ask_round_date(page: LeaguePage[None], fixture: Fixture) -> None:
    def accept(text: str) -> None:
        page.save(lambda league: calendar.date_round(league.season, fixture.round, _date_or_none(text)))

    known = page.league.season.round_dates.get(fixture.round, "")
    page.app.push_screen(Ask(round_name(fixture), "Type its date as year-month-day, or nothing.", accept, str(known)))


def ask_postponement(page: LeaguePage[None], fixture: Fixture) -> None:
    def accept(text: str) -> None:
        page.save(lambda league: calendar.postpone(league, fixture.id, _date_or_none(text)))

    teams = " v ".join(page.league.teams[team].name for team in fixture.teams)
    prompt = f"When will {teams} be played? Type year-month-day, or nothing if that is still to be agreed."
    page.app.push_screen(Ask("Postpone", prompt, accept, str(fixture.due or "")))


def ask_note(page: LeaguePage[None], result: Result) -> None:
    def accept(text: str) -> None:
        page.save(lambda league: organising.set_note(league, result.id, text))

    page.app.push_screen(Ask("Note", f"A line to keep with {page.league.title(result)}.", accept, result.note))


def ask_adjustments(page: LeaguePage[None]) -> None:
    league = page.league
    with page.showing_errors():
        organising.check_adjustable(league)
        teams = [(league.teams[team].name, team) for team in league.season.teams]
        add = partial(page.ask, Pick("Adjust whose points?", teams), partial(_ask_points, page))
        removals = [
            Command(f"Remove {adjustment_text(league, adjustment)}", "", partial(_ask_to_remove, page, adjustment))
            for adjustment in league.season.adjustments
        ]
        if removals:
            menu(page, "Adjust points", [Command("Add an adjustment", "", add), *removals])
        else:
            add()


def _ask_points(page: LeaguePage[None], team: str) -> None:
    name = page.league.teams[team].name

    def read_points(text: str) -> int:
        points = whole_number(text, "An adjustment", -organising.LARGEST_ADJUSTMENT, organising.LARGEST_ADJUSTMENT)
        organising.check_points(points)
        return points

    def ask_reason(points: int) -> None:
        def accept(reason: str) -> None:
            page.save(lambda league: organising.adjust_points(league, team, points, reason))

        prompt = f"Why {points:+} for {name}? The reason is shown under the table."
        page.app.push_screen(Ask("Adjust points", prompt, accept))

    prompt = f"How many points for {name}? 2 gives two, and -3 takes three away."
    page.ask(Ask("Adjust points", prompt, read_points), ask_reason)


def _ask_to_remove(page: LeaguePage[None], adjustment: Adjustment) -> None:
    sure = Sure("Remove this adjustment?", adjustment_text(page.league, adjustment), "Remove")
    page.ask(sure, lambda _: page.change(lambda league: organising.remove_adjustment(league, adjustment.id)))


def ask_play_off_plan(page: LeaguePage[None]) -> None:
    def plan(teams: int) -> None:
        def change(league: League) -> None:
            organising.plan_play_offs(league, teams)

        page.change(change)

    season = page.league.season
    labels = {n: f"The top {n}: {about.lower()}" for n, about in PLAY_OFF_SIZES.items() if n <= len(season.playing)}
    labels[0] = "No: the top of the table are champions"
    start = list(labels).index(season.play_offs if season.play_offs in labels else 0)
    page.ask(Pick("Play-offs after the last round?", [(label, n) for n, label in labels.items()], start), plan)
