"""What every command shares."""

import sys
from collections.abc import Callable
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from pike_tui.common.text import listed, printable

if TYPE_CHECKING:
    from pike_tui.services.league.leagues import Leagues
    from pike_tui.services.user_data import UserData

DEFAULT_RULESET = "pike"


class TextOrJson(StrEnum):
    TEXT = "text"
    JSON = "json"


class GameCommand(NamedTuple):
    """One of the `COMMANDS` in a game's `commands.py`: a function, or a group of commands."""

    name: str
    run: Callable[..., None]
    after: str
    """The shared command that it follows in `pike --help`."""


Form = Annotated[TextOrJson, typer.Option("--format", case_sensitive=False)]
RulesetName = Annotated[
    str, typer.Option("--ruleset", metavar="R", help="A name from pike rules list, or a .toml file.")
]
LeagueName = Annotated[str, typer.Argument(metavar="LEAGUE", help="A name from pike league list.")]
DataDir = Annotated[
    Path | None,
    typer.Option(
        "--data-dir", metavar="FOLDER", help="Where leagues, matches and rulesets are kept. PIKE_DATA_DIR sets it too."
    ),
]


def _read_files_as(context: typer.Context, encoding: str | None) -> str | None:
    from pike_tui.common.encodings import NotUnicode, reading_as

    @cache
    def warn_once(text: str) -> None:
        warn(printable(text))

    def tell(read: NotUnicode) -> None:
        if encoding is None:
            warn_once(f"{read} If that looks wrong, name the encoding, as in --encoding cp1250")

    # The outermost context is closed even if a later argument is refused.
    context.find_root().with_resource(reading_as(encoding, tell))
    return encoding


Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        callback=_read_files_as,
        help="How to read a file that is not Unicode, such as cp1250. By default, Windows-1252.",
    ),
]
"""A command only has to declare this option. The encoding then applies to every file that the command reads."""


def group(about: str) -> typer.Typer:
    return typer.Typer(
        help=about,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def chosen_folder(context: typer.Context, given: Path | None) -> Path | None:
    """The last `--data-dir` on the command line so far. A group of commands calls this to pass its own on to them."""
    if given:
        context.meta["data-dir"] = given
    folder: Path | None = context.meta.get("data-dir")
    return folder


def open_user_data(context: typer.Context, given: Path | None) -> "UserData":
    from pike_tui.services.user_data import UserData

    return UserData(chosen_folder(context, given))


def open_leagues(context: typer.Context, given: Path | None) -> "Leagues":
    return open_user_data(context, given).leagues


def warn(text: str) -> None:
    print(f"pike: warning: {text}", file=sys.stderr)


def say_waiting(teams: list[str]) -> None:
    if teams:
        later = "It takes its defaults if they play again first"
        print(f"pike: the after-match steps are waiting in the app for {listed(teams)}. {later}", file=sys.stderr)
