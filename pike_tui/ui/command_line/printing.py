"""The options of every command that prints, and where its output goes."""

import sys
from collections.abc import Collection
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pike_tui.common.errors import PikeError
from pike_tui.common.text import listed
from pike_tui.ui.command_line.options import warn

if TYPE_CHECKING:
    from pike_tui.services.printing.printouts import Printout
    from pike_tui.services.user_data import UserData


class PaperChoice(StrEnum):
    A4 = "a4"
    LETTER = "letter"


Output = Annotated[
    str | None,
    typer.Option("--output", "-o", metavar="FILE", help="A .pdf, .html, .md or .txt file, or a folder for a PDF."),
]
PaperOption = Annotated[PaperChoice | None, typer.Option("--paper", case_sensitive=False, help="The size of the page.")]
Log = Annotated[bool, typer.Option("--log", help="Add the full log to a match's summary.")]


def check_output(output: str | None) -> None:
    """Refuse a bad name before anything is recorded."""
    if output is not None:
        _path(output, "report")


def _path(output: str, stem: str, suffixes: Collection[str] = ()) -> Path:
    from pike_tui.services.exchange.exports import destination, unused_file_name
    from pike_tui.services.printing.output import FORMATS

    path = destination(output, Path(), f"{stem}.pdf")
    if path.suffix.lower() not in (allowed := suffixes or FORMATS):
        raise PikeError(f"Cannot write {path}: the name must end in {listed(allowed, 'or')}")
    # A name that the user did not choose never replaces a file.
    chosen = path.name != f"{stem}.pdf" or Path(output).name == path.name
    return path if chosen else path.with_name(unused_file_name(stem, ".pdf", path.parent))


def put_out(
    printout: "Printout",
    output: str | None,
    size: PaperChoice | None,
    user_data: "UserData",
    suffixes: Collection[str] = (),
) -> None:
    """As text on standard output, or to the file named. `suffixes` are its formats, if it does not come in all."""
    from pike_tui.services.printing.output import text_of, usual_paper, write_printout

    if output is None:
        print(text_of(printout), end="")
        return
    path, page = _path(output, printout.stem, suffixes), usual_paper(user_data.preferences)
    if size:
        page = "letter" if size is PaperChoice.LETTER else "a4"
    if warning := write_printout(printout, path, page):
        warn(warning)
    print(f"pike: wrote {path}", file=sys.stderr)
