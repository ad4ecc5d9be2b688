"""`pike play`."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pike_tui.cli.options import DataDir


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def play(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A match in notation.")],
    form: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="The summary, or the final state.")
    ] = Format.TEXT,
    data_dir: DataDir = None,
) -> None:
    """Play a match script, and print its summary."""
    from pike_tui.reports.summary import summary
    from pike_tui.reports.text import as_text
    from pike_tui.services.scripts import play_file

    played = play_file(file)
    match = played.match
    for warning in played.warnings:
        print(f"pike: warning: {file}: {warning}", file=sys.stderr)
    if form is Format.JSON:
        print(json.dumps(match.game.as_json(match.rules, match.state)))
    else:
        print(as_text(summary(match)), end="")
