"""Where a listing goes: to standard output, or with `-o` to a file like the one that the app would write."""

import io
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from pike_tui.common.errors import PikeError
from pike_tui.common.text import listed
from pike_tui.ui.command_line.output_files import output_path, say_written

if TYPE_CHECKING:
    from pike_tui.reports.data import Data

_SUFFIXES = {"text": ".txt", "csv": ".csv", "json": ".json"}


class TextCsvOrJson(StrEnum):
    TEXT = "text"
    CSV = "csv"
    JSON = "json"


ListingForm = Annotated[TextCsvOrJson, typer.Option("--format", case_sensitive=False)]
ListingFile = Annotated[
    str | None, typer.Option("--output", "-o", metavar="FILE", help="Write it to this file, or into this folder.")
]


class Listing(NamedTuple):
    form: str
    path: Path | None = None
    """None for standard output."""

    def write(self, text: str) -> None:
        if self.path:
            from pike_tui.reports.data import file_bytes
            from pike_tui.storage.outputs import write_output

            write_output(self.path, file_bytes(text, self.form))
            say_written(self.path)
            return
        # CSV and JSON are in UTF-8 whatever the system's own encoding, so that no name loses a letter.
        if self.form != "text" and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        print(text, end="")

    def write_lines(self, lines: list[str]) -> None:
        self.write("".join(f"{line}\n" for line in lines))

    def write_data(self, data: "Data") -> None:
        from pike_tui.reports.data import as_csv, as_json

        self.write(as_csv(data) if self.form == "csv" else as_json(data))


def listing(context: typer.Context, form: StrEnum, output: str | None, stem: str) -> Listing:
    """If `--format` was not typed, the file's extension decides. The command's parameter must be called `form`."""
    source = context.get_parameter_source("form")
    typed = source is not None and source.name != "DEFAULT"
    return _listing([form] if typed else [*type(form)], output, stem)


def text_listing(output: str | None, stem: str) -> Listing:
    return _listing(["text"], output, stem)


def _listing(forms: list[str], output: str | None, stem: str) -> Listing:
    """A stream gets the first of `forms`. A file that is given no extension is CSV, if that is one of them."""
    if output is None:
        return Listing(forms[0])
    path = output_path(output, stem, _SUFFIXES["csv" if "csv" in forms else forms[0]])
    by_suffix = {_SUFFIXES[form]: form for form in forms}
    if form := by_suffix.get(path.suffix.lower()) if path.suffix else forms[0]:
        return Listing(form, path)
    raise PikeError(f"Cannot write {path}: for {listed(forms, 'or')}, the name must end in {listed(by_suffix, 'or')}")
