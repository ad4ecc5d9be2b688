"""The `pike` command. Screens are imported only by the commands that open them."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pike_tui.engine.errors import PikeError
from pike_tui.services.scripts import play_file

app = typer.Typer(pretty_exceptions_enable=False, rich_markup_mode=None)


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


@app.callback()
def home() -> None:
    """A table companion for tabletop mech arena games."""


@app.command()
def play(file: Path, form: Annotated[Format, typer.Option("--format")] = Format.TEXT) -> None:
    match = play_file(file).match
    print(json.dumps(match.game.as_json(match.rules, match.state)))


def main() -> None:
    try:
        app(prog_name="pike")
    except PikeError as error:
        print(f"pike: {error}", file=sys.stderr)
        sys.exit(1)
