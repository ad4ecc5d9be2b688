"""`pike rules`."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from pike_tui.common.shells import shell_word
from pike_tui.common.text import listed
from pike_tui.ui.command_line.listings import ListingFile, text_listing
from pike_tui.ui.command_line.options import DEFAULT_RULESET, DataDir, Encoding, chosen_folder, group
from pike_tui.ui.command_line.printing import Output, PaperOption, put_out

if TYPE_CHECKING:
    from pathlib import Path

    from pike_tui.services.rulesets import RulesetFolder

app = group("List, print, check and start rulesets.")

Ruleset = Annotated[str, typer.Argument(metavar="RULESET", help="A name from pike rules list, or a .toml file.")]


def _ruleset_folder(context: typer.Context, data_dir: "Path | None") -> "RulesetFolder":
    from pike_tui.services.rulesets import RulesetFolder

    return RulesetFolder(chosen_folder(context, data_dir))


@app.callback(invoke_without_command=True)
def rules(context: typer.Context, data_dir: DataDir = None) -> None:
    chosen_folder(context, data_dir)
    if not context.invoked_subcommand:
        list_rulesets(context)


@app.command("list")
def list_rulesets(
    context: typer.Context, output: ListingFile = None, encoding: Encoding = None, data_dir: DataDir = None
) -> None:
    """List the built-in rulesets and your own."""
    from rich.cells import cell_len, set_cell_size

    out = text_listing(output, "rulesets")
    found, lines = _ruleset_folder(context, data_dir).rulesets(), []
    width = max(cell_len(ruleset.name) for ruleset in found)
    for ruleset in found:
        where = "built in" if ruleset.built_in else f"in {ruleset.path}"
        about = f"{ruleset.rules.title}, {where}" if ruleset.rules else f"cannot be used: {ruleset.fault}"
        lines.append(f"{set_cell_size(ruleset.name, width)}  {about}")
    out.write_lines(lines)


@app.command("show")
def show(
    context: typer.Context,
    ruleset: Ruleset = DEFAULT_RULESET,
    output: Output = None,
    size: PaperOption = None,
    encoding: Encoding = None,
    data_dir: DataDir = None,
) -> None:
    """Print a ruleset, with the origin of each rule."""
    from pike_tui.services.printing.printouts import full_rules
    from pike_tui.services.user_data import UserData

    whole = full_rules(_ruleset_folder(context, data_dir).load(ruleset))
    put_out(whole, output, size, UserData(chosen_folder(context, data_dir)))


@app.command("check")
def check(
    context: typer.Context, ruleset: Ruleset = DEFAULT_RULESET, encoding: Encoding = None, data_dir: DataDir = None
) -> None:
    """Say whether a ruleset can be played, or where its fault is."""
    from pike_tui.engine.rulesets.ruleset import ORIGINS

    loaded = _ruleset_folder(context, data_dir).load(ruleset)
    counts = Counter(loaded.origins.values())
    print(f"{ruleset} is sound: {loaded.title}. Its values: {listed(f'{counts[o]} {o}' for o in ORIGINS)}.")


@app.command("new")
def new(
    context: typer.Context,
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="A name to keep in the data folder, or the path of a .toml file.")
    ] = "house",
    extends: Annotated[
        str, typer.Option("--extends", metavar="RULESET", help="The built-in ruleset to start from.")
    ] = DEFAULT_RULESET,
    data_dir: DataDir = None,
) -> None:
    """Start a house ruleset, which states only what differs."""
    path = _ruleset_folder(context, data_dir).start(name, extends)
    print(f"Started {path}\nEdit it, then run: pike rules check {shell_word(path)}")
