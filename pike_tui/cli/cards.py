"""`pike cards`."""

import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pike_tui.cli.options import DataDir, chosen_folder, group, print_data

if TYPE_CHECKING:
    from pike_tui.games.arena.cards.card import Card

app = group("The library of Arena cards.")


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


Form = Annotated[Format, typer.Option("--format", case_sensitive=False)]


@app.callback()
def cards(context: typer.Context, data_dir: DataDir = None) -> None:
    chosen_folder(context, data_dir)


@app.command("import")
def import_cards(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A WHAC file (.whac).")],
    form: Form = Format.TEXT,
    data_dir: DataDir = None,
) -> None:
    """Add a file's casters, warjacks and warbeasts. No card is added twice, or written over."""
    from pike_tui.services.user_data import UserData

    done = UserData(chosen_folder(context, data_dir)).cards.import_file(file)
    for note in done.notes:
        print(f"pike: {note}", file=sys.stderr)
    _print(done.cards, form)
    if form == Format.TEXT:
        print(done.summary)


@app.command("list")
def list_cards(context: typer.Context, form: Form = Format.TEXT, data_dir: DataDir = None) -> None:
    """Print your own cards, and then the samples."""
    from pike_tui.services.user_data import UserData

    _print(UserData(chosen_folder(context, data_dir)).cards.cards(), form)


def _print(cards: Sequence["Card"], form: Format) -> None:
    from rich.cells import cell_len, set_cell_size

    from pike_tui.games.arena.cards.samples import SAMPLES
    from pike_tui.reports.data import Data

    if form == Format.JSON:
        print_data(Data(("name", "kind", "boxes"), [(card.name, card.kind, card.total_boxes) for card in cards]), form)
        return
    width = max((cell_len(card.name) for card in cards), default=0)
    for card in cards:
        faction = card.faction + " (sample)" * (card in SAMPLES)
        print(f"{set_cell_size(card.name, width)}  {card.kind:<9}  {card.total_boxes:>3} boxes  {faction}".rstrip())
