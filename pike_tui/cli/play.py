"""`pike play`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from pike_tui.common.errors import PikeError
from pike_tui.common.shells import typed_path
from pike_tui.ui.command_line.options import DataDir, Encoding, TextOrJson, open_user_data, say_waiting, warn
from pike_tui.ui.command_line.printing import Log, Output, PaperOption, check_output, put_out


def play(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A match in notation.")],
    form: Annotated[
        TextOrJson, typer.Option("--format", case_sensitive=False, help="The summary, or the final state.")
    ] = TextOrJson.TEXT,
    league: Annotated[
        str | None, typer.Option("--league", metavar="NAME", help="Record the finished match there.")
    ] = None,
    guest: Annotated[
        str, typer.Option("--guest", metavar="NAME", help="A side that the league keeps no roster for.")
    ] = "",
    friendly: Annotated[bool, typer.Option("--friendly", help="Record it, but change no table or career.")] = False,
    log: Log = False,
    output: Output = None,
    size: PaperOption = None,
    encoding: Encoding = None,
    data_dir: DataDir = None,
) -> None:
    """Play a match script, and print its summary."""
    from pike_tui.services.play.scripts import Played, play_file
    from pike_tui.services.printing import printouts

    check_output(output)
    file = typed_path(file)
    user_data = open_user_data(context, data_dir)
    leagues = user_data.leagues
    if league is not None:
        from pike_tui.services.league.scripts import play_into_league

        league_id = leagues.find(league).id
        recorded = play_into_league(leagues, league_id, file, guest=guest, friendly=friendly)
        say_waiting(recorded.waiting)
        played: Played = recorded
        after = leagues.read(league_id)
        summary = printouts.recorded_summary(user_data, after, printouts.find_result(after, recorded.id), log=log)
    elif guest or friendly:
        raise PikeError("--guest and --friendly need --league")
    else:
        played = play_file(file)
        summary = printouts.match_summary(played.match, log=log)
    match = played.match
    for warning in played.warnings:
        warn(f"{file}: {warning}")
    if form is TextOrJson.JSON:
        print(json.dumps(match.game.as_json(match.rules, match.state)), flush=True)
    if form is TextOrJson.TEXT or output is not None:
        try:
            put_out(summary, output, size, user_data)
        except PikeError as error:
            if league is None:
                raise
            raise PikeError(f"The match is recorded, so do not play it in again. {error}") from error
