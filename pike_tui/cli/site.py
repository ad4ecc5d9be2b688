"""`pike site`."""

from typing import Annotated

import typer

from pike_tui.common.errors import PikeError
from pike_tui.common.shells import typed_path
from pike_tui.ui.command_line.options import DataDir, LeagueName, open_user_data, warn


def site(
    context: typer.Context,
    name: LeagueName,
    output: Annotated[str, typer.Option("--output", "-o", metavar="FOLDER", help="It is made if it is not there.")],
    data_dir: DataDir = None,
) -> None:
    """Write the league as linked web pages, or bring them up to date."""
    from pike_tui.services.printing.site import write_site
    from pike_tui.ui.command_line.progress import showing_progress

    if not output.strip():
        raise PikeError("-o needs the name of a folder")
    user_data = open_user_data(context, data_dir)
    league = user_data.leagues.find(name)
    folder = typed_path(output)
    with showing_progress():
        written = write_site(user_data, league, folder)
    for warning in written.warnings:
        warn(warning)
    print(f"{written.said}. Open {written.home}")
