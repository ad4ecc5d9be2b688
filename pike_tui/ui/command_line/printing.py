"""The options of every command that prints, and where its output goes."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pike_tui.ui.command_line.options import warn
from pike_tui.ui.command_line.output_files import output_path, say_written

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


def check_output(output: str | None, *, only_pdf: bool = False) -> None:
    """Refuse a file that cannot be made, before anything is recorded or drawn."""
    if output is not None:
        _file(output, "report", only_pdf)


def _file(output: str, stem: str, only_pdf: bool) -> tuple[Path, str]:
    """The path, and the extension of its format. A stream with no extension gets text, if there is such a format."""
    from pike_tui.services.printing.output import check_format

    path = output_path(output, stem, ".pdf")
    suffix = path.suffix.lower() or (".pdf" if only_pdf else ".txt")
    check_format(path, suffix, only_pdf=only_pdf)
    return path, suffix


def put_out(
    printout: "Printout",
    output: str | None,
    size: PaperChoice | None,
    user_data: "UserData",
    *,
    only_pdf: bool = False,
) -> None:
    """Write a printout to the file that `output` names, or else as text to standard output."""
    from pike_tui.services.printing.output import text_of, usual_paper, write_printout

    if output is None:
        print(text_of(printout), end="")
        return
    path, suffix = _file(output, printout.stem, only_pdf)
    page = usual_paper(user_data.preferences)
    if size:
        page = "letter" if size is PaperChoice.LETTER else "a4"
    if warning := write_printout(printout, path, page, suffix):
        warn(warning)
    say_written(path)
