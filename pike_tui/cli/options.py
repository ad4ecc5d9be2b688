"""What every command shares."""

from pathlib import Path
from typing import Annotated

import typer

DataDir = Annotated[
    Path | None,
    typer.Option(
        "--data-dir", metavar="FOLDER", help="Where matches and rulesets are kept. PIKE_DATA_DIR sets it too."
    ),
]


def group(about: str) -> typer.Typer:
    return typer.Typer(
        help=about,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def chosen_folder(context: typer.Context, given: Path | None) -> Path | None:
    """The last `--data-dir` so far. A group calls this too, to hand its own on to its commands."""
    if given:
        context.meta["data-dir"] = given
    folder: Path | None = context.meta.get("data-dir")
    return folder
