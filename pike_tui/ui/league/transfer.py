"""Rosters and whole leagues in, and a league's figures out."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pike_tui.league.model import League
from pike_tui.league.pilots.teams import unused_name
from pike_tui.reports.data import Data
from pike_tui.reports.league.pilot_figures import pilots_data
from pike_tui.reports.league.season import fixtures_data, standings_data
from pike_tui.services.exchange import transfer
from pike_tui.services.exchange.exports import usual_folder
from pike_tui.services.exchange.rosters import rosters_data
from pike_tui.ui.dialogs.files import ChooseFile, save_file
from pike_tui.ui.dialogs.questions import Ask, Sure
from pike_tui.ui.dialogs.working import with_progress
from pike_tui.ui.league.menus import menu
from pike_tui.ui.page import Command, Page


def export_menu(page: Page[Any], league: League) -> None:
    def figures(what: str, data: Callable[[], Data]) -> None:
        def write(path: Path) -> str:
            transfer.save_data(data(), path)
            return ""

        name = transfer.free_name(league, what, ".csv", usual_folder())
        save_file(page, f"Export the {what}", "End the name with .csv or .json.", name, (".csv", ".json"), write)

    def whole(path: Path) -> str:
        contents, warnings = transfer.export_league(page.pike.user_data.leagues, league.id, path)
        for warning in warnings:
            page.notify(warning, severity="warning", markup=False, timeout=20)
        return contents

    season, now, member = league.season, f"Season {league.season.number}", league.campaign.member
    tables: dict[str, tuple[str, Callable[[], Data]]] = {
        "rosters": (f"Teams, {member}s and {league.terms.kind}s", partial(rosters_data, league)),
        "standings": (f"{now}'s table", partial(standings_data, league, season)),
        "fixtures": (f"{now}, with results", partial(fixtures_data, league, season)),
        f"{member}s": (f"{now}'s figures", partial(pilots_data, league, season)),
        "careers": (f"{member.capitalize()}s' figures for all seasons", partial(pilots_data, league)),
    }
    commands = [
        Command(what.title(), f"{about}, CSV or JSON", partial(figures, what, data))
        for what, (about, data) in tables.items()
    ]
    name = transfer.free_name(league, "backup", ".json", usual_folder())
    prompt = "One file with every match, which pike opens on any machine."
    save = partial(save_file, page, "Export the whole league", prompt, name, (".json",), whole)
    menu(page, "Export", [*commands, Command("Whole league", "To back up, or hand to another organiser", save)])


def import_league(page: Page[Any], then: Callable[[str], object]) -> None:
    """`then` is given the league's id."""
    leagues = page.pike.user_data.leagues

    def attempt(path: Path) -> Callable[[], None]:
        try:
            return partial(done, transfer.import_league(leagues, path))
        except transfer.AlreadyHere as clash:
            return partial(ways_forward, path, clash)

    def done(imported: transfer.ImportedLeague) -> None:
        page.notify(imported.said, markup=False, timeout=10)
        then(imported.league.id)

    def ways_forward(path: Path, clash: transfer.AlreadyHere) -> None:
        def named(name: str) -> str:
            return unused_name(name, "league", [entry.league.name for entry in leagues.listed() if entry.league])

        def again(name: str | None = None, *, replace: bool = False) -> None:
            job = partial(transfer.import_league, leagues, path, name, replace=replace)
            with_progress(page.app, "Import a league", job, done, may_stop=True)

        both = f"Here:    {clash.here}\nIn file: {clash.offered}"
        beside = Ask("Keep both", f"{both}\n\nWhat is the file's copy called?", named, f"{clash.name[:55]} copy")
        sure = Sure(f"Replace {clash.name}?", f"{both}\n\nThe one here is kept among the deleted leagues.", "Replace")
        commands = [
            Command("Keep both", "Import it under another name", lambda: page.ask(beside, again)),
            Command(
                "Replace",
                "The one here is kept among the deleted",
                lambda: page.ask(sure, lambda _: again(replace=True)),
            ),
        ]
        menu(page, f"A different {clash.name} is already here", commands)

    prompt = "A file that was made by exporting a whole league."
    page.ask(ChooseFile("Import a league", prompt, attempt, (".json",), long=True), lambda go_on: go_on())
