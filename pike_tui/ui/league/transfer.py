"""Importing, merging and exporting leagues, sending results, and exporting a league's figures."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pike_tui.league.model import League
from pike_tui.reports.data import Data
from pike_tui.reports.league.pilot_figures import pilots_data
from pike_tui.reports.league.season import fixtures_data, standings_data
from pike_tui.services.exchange import sending, transfer
from pike_tui.services.exchange.exports import usual_folder
from pike_tui.services.exchange.merging import Merging, OfferedFile, read_offers, strays_of
from pike_tui.services.exchange.rosters import rosters_data
from pike_tui.ui.dialogs.files import save_file
from pike_tui.ui.dialogs.many_files import ChooseFiles
from pike_tui.ui.dialogs.questions import Ask, Sure
from pike_tui.ui.dialogs.working import with_progress
from pike_tui.ui.league.menus import menu
from pike_tui.ui.league.merge_preview import MergePreview, name_for_copy
from pike_tui.ui.page import Command, Page


def export_menu(page: Page[Any], league: League) -> None:
    def figures(what: str, data: Callable[[], Data]) -> None:
        def write(path: Path) -> str:
            transfer.save_data(data(), path)
            return ""

        name = transfer.export_file_name(league, what, ".csv", usual_folder())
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
    name = transfer.export_file_name(league, "backup", ".json", usual_folder())
    prompt = "One file with every match, which pike opens on any machine."
    save = partial(save_file, page, "Export the whole league", prompt, name, (".json",), whole)
    menu(page, "Export", [*commands, Command("Whole league", "To back up, or hand to another organiser", save)])


def send_result(page: Page[Any], league: League, result_id: str) -> None:
    def write(path: Path) -> str:
        contents, warnings = sending.send_result(page.pike.user_data.leagues, league.id, result_id, path)
        return "\n".join([contents, *warnings])

    name = sending.result_file_name(league, sending.sent_result(league, result_id), usual_folder())
    save_file(page, "Send this result", "One small file, for the organiser to merge.", name, (".json",), write)


def _read(page: Page[Any], paths: list[Path]) -> list[OfferedFile]:
    with page.telling_of_encodings():
        return read_offers(page.pike.user_data.leagues, paths)


def _previewed(
    page: Page[Any], offers: list[OfferedFile], then: Callable[[League], object], name: str | None = None
) -> Callable[[], None]:
    """Work the merge out, which may take long. Returns a function that shows the preview, for the screen's thread."""
    merging = Merging(page.pike.user_data.leagues, offers, name)
    preview = merging.preview({})
    return lambda: page.ask(MergePreview(merging, preview), then)


def merge_files(page: Page[Any], league: League) -> None:
    """Ask for other copies of this league, or results from it, and merge them."""

    def attempt(paths: list[Path]) -> Callable[[], None]:
        return _previewed(page, _read(page, paths), lambda _: None, league.name)

    prompt = "Results that players sent, or other copies of this league."
    page.ask(ChooseFiles("Merge", prompt, attempt, (".json",)), lambda show: show())


def merge_strays(page: Page[Any], league_id: str) -> None:
    """Offer the copies that a sync tool left one at a time, because each may be merged or kept apart."""
    if strays := strays_of(page.pike.user_data.leagues, league_id):
        merge_stray(page, strays[0], lambda _: merge_strays(page, league_id))


def merge_stray(page: Page[Any], path: Path, then: Callable[[League], object]) -> None:
    def attempt() -> Callable[[], None]:
        return _previewed(page, _read(page, [path]), then)

    with_progress(page.app, "Merge", attempt, lambda show: show(), may_stop=True)


def import_league(page: Page[Any], then: Callable[[str], object]) -> None:
    """`then` is given the league's id."""
    leagues = page.pike.user_data.leagues

    def attempt(paths: list[Path]) -> Callable[[], None]:
        offers = _read(page, paths)
        first = offers[0]
        if len(offers) > 1 or first.bundle.only or first.stray_of:
            return previewed(offers)
        try:
            return partial(done, transfer.import_bundle(leagues, first.bundle))
        except transfer.AlreadyHere as clash:
            return partial(ways_forward, first, clash)

    def previewed(offers: list[OfferedFile]) -> Callable[[], None]:
        return _previewed(page, offers, lambda league: then(league.id))

    def done(imported: transfer.ImportedLeague) -> None:
        page.notify(imported.said, markup=False, timeout=10)
        then(imported.league.id)

    def ways_forward(offer: OfferedFile, clash: transfer.AlreadyHere) -> None:
        def again(name: str | None = None, *, replace: bool = False) -> None:
            job = partial(transfer.import_bundle, leagues, offer.bundle, name, replace=replace)
            with_progress(page.app, "Import a league", job, done, may_stop=True)

        def replace(_: bool) -> None:
            again(replace=True)

        def merge() -> None:
            with_progress(page.app, "Merge", partial(previewed, [offer]), lambda show: show(), may_stop=True)

        both = f"Here:    {clash.here}\nIn file: {clash.offered}"
        question = f"{both}\n\nWhat is the file's copy called?"
        beside = Ask("Keep both", question, leagues.free_name, name_for_copy(clash.name))
        sure = Sure(f"Replace {clash.name}?", f"{both}\n\nThe one here is kept among the deleted leagues.", "Replace")
        commands = [
            Command("Merge", "Add what only the file has. Shows it first", merge),
            Command("Keep both", "Import it under another name", lambda: page.ask(beside, again)),
            Command("Replace", "The one here is kept among the deleted", lambda: page.ask(sure, replace)),
        ]
        menu(page, f"A different {clash.name} is already here", commands)

    prompt = "A whole league, or any number of results that players sent."
    page.ask(ChooseFiles("Import or merge", prompt, attempt, (".json",)), lambda go_on: go_on())
