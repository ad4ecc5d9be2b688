"""`pike cards`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pike_tui.common.shells import typed_path
from pike_tui.ui.command_line.listings import Listing, ListingFile, ListingForm, TextCsvOrJson, listing
from pike_tui.ui.command_line.options import (
    DataDir,
    Encoding,
    Form,
    GameCommand,
    TextOrJson,
    chosen_folder,
    group,
    open_user_data,
)

if TYPE_CHECKING:
    from pike_tui.games.arena.cards.card import Card
    from pike_tui.services.cards import Library

app = group("The library of Arena cards.")
COMMANDS = (GameCommand("cards", app, after="team"),)


@app.callback()
def cards(context: typer.Context, data_dir: DataDir = None) -> None:
    chosen_folder(context, data_dir)


@app.command("import")
def import_cards(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A WHAC file (.whac).")],
    form: Form = TextOrJson.TEXT,
    encoding: Encoding = None,
    data_dir: DataDir = None,
) -> None:
    """Add a file's casters, warjacks and warbeasts. Importing again fills cards in, and keeps your edits."""
    from pike_tui.games.arena.cards.library import CARDS
    from pike_tui.games.arena.setup import fill_in_forces
    from pike_tui.services.card_changes import fill_in_leagues

    done = _library(context, data_dir).import_file(typed_path(file))
    if done.filled:
        user_data = open_user_data(context, data_dir)
        user_data.preferences.update(lambda kept: fill_in_forces(kept.teams["arena"], done.filled))
        done.notes += fill_in_leagues(user_data, CARDS, done.filled)
    for note in done.notes:
        print(f"pike: {note}", file=sys.stderr)
    _print(done.cards, Listing(form))
    if form == TextOrJson.TEXT:
        print(done.summary, *done.tally, sep="\n")


@app.command("list")
def list_cards(
    context: typer.Context, form: ListingForm = TextCsvOrJson.TEXT, output: ListingFile = None, data_dir: DataDir = None
) -> None:
    """Print your own cards, and then the samples."""
    _print(_library(context, data_dir).cards(), listing(context, form, output, "cards"))


def _library(context: typer.Context, data_dir: Path | None) -> "Library[Card]":
    from pike_tui.games.arena.cards.library import CARDS
    from pike_tui.services.cards import Library
    from pike_tui.storage.files import data_folder

    return Library(data_folder(chosen_folder(context, data_dir)), CARDS)


def _spells(card: "Card") -> list[str]:
    return [weapon.name for weapon in card.weapons if weapon.reach == "magic"] + [spell.name for spell in card.spells]


def _print(cards: Sequence["Card"], out: Listing) -> None:
    from rich.cells import cell_len, set_cell_size

    from pike_tui.games.arena.cards.samples import SAMPLES
    from pike_tui.reports.data import Data, Value

    if out.form != TextCsvOrJson.TEXT:
        rows: list[tuple[Value, ...]] = [(card.name, card.kind, card.total_boxes, _spells(card)) for card in cards]
        out.write_data(Data(("name", "kind", "boxes", "spells"), rows))
        return
    width = max((cell_len(card.name) for card in cards), default=0)
    lines = []
    for card in cards:
        faction = f"{card.faction} (sample)" if card in SAMPLES else card.faction
        lines.append(
            f"{set_cell_size(card.name, width)}  {card.kind:<9}  {card.total_boxes:>3} boxes  {faction}".rstrip()
        )
    out.write_lines(lines)
