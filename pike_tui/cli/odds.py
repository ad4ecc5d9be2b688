"""`pike odds`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from pike_tui.common.shells import typed_path
from pike_tui.ui.command_line.listings import ListingFile, listing
from pike_tui.ui.command_line.options import DataDir, Encoding, TextOrJson, warn


def odds(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A match in notation, ending in an attack.")],
    form: Annotated[
        TextOrJson,
        typer.Option("--format", case_sensitive=False, help="With a histogram, or as exact fractions."),
    ] = TextOrJson.TEXT,
    output: ListingFile = None,
    encoding: Encoding = None,
    data_dir: DataDir = None,
) -> None:
    """Give the exact odds of a script's last line: an attack without dice."""
    from pike_tui.reports.match.odds import odds_data, odds_text
    from pike_tui.services.play.odds import weigh_file

    out, file = listing(context, form, output, "odds"), typed_path(file)
    weighed = weigh_file(file)
    for warning in weighed.warnings:
        warn(f"{file}: {warning}")
    if out.form == TextOrJson.JSON:
        out.write_lines([json.dumps(odds_data(weighed.odds))])
        return
    match, assuming = weighed.match, ", ".join(weighed.odds.assuming)
    names = {unit: name if name == unit else f"{name} ({unit})" for unit, name in match.state.names().items()}
    out.write(odds_text(weighed.odds, names[weighed.attacker], names[weighed.target], match.spell(assuming)))
