"""Every released command, argument and flag."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

EVERYWHERE = ["--data-dir FOLDER", "-h, --help"]
PRINTING = ["-o, --output FILE", "--paper a4|letter"]
TEXT_OR_JSON = "--format text|json = text"
LISTING = ["--format text|csv|json = text", "--season N"]

# Each command's arguments, then its options as: spellings, a value or the choices if it takes one, = its default.
COMMANDS = {
    "": ("", ["--version", "--install-completion", "--show-completion"]),
    "demo": ("", []),
    "play": ("FILE", [TEXT_OR_JSON, "--league NAME", "--guest NAME", "--friendly", "--log", *PRINTING]),
    "share": ("", ["--host ADDRESS", "--port N"]),
    "odds": ("FILE", [TEXT_OR_JSON]),
    "map": ("SCENARIO", ["--seed K", "--table SIZE", "--sides N", "--route CM", "--ruleset R = pike", *PRINTING]),
    "fixtures": ("LEAGUE", LISTING),
    "standings": ("LEAGUE", LISTING),
    "pilots": ("LEAGUE", [*LISTING, "--careers"]),
    "result": (
        "LEAGUE TEAM TEAM",
        ["--winner TEAM", "--draw", "--forfeit TEAM", "--replace", "--guest NAME", "--date DAY"],
    ),
    "report": (
        "LEAGUE",
        [
            *("--match ID", "--log", "--list", "--season N", "--sheet TEAM", "--damage TEAM", "--blank", "--cards"),
            *("--reference", *PRINTING),
        ],
    ),
    "simulate": (
        "",
        [
            *("--scenario NAME = skirmish", "--a STYLES", "--b STYLES", "-n, --matches N = 1000", "--seed K = 0"),
            *("--swap", "--cores N", "--ruleset R = pike", "--against R", TEXT_OR_JSON),
        ],
    ),
    "doctor": ("[LEAGUE]", ["--restore"]),
    "keys": ("", []),
    "league": ("", []),
    "league new": ("NAME", ["--ruleset R = pike"]),
    "league list": ("", []),
    "league schedule": ("LEAGUE", ["--legs N = 1"]),
    "league export": ("LEAGUE", ["-o, --output FILE = .", "--force"]),
    "league import": ("FILE", ["--as NAME", "--replace"]),
    "team": ("", []),
    "team import": ("LEAGUE FILE", ["--dry-run"]),
    "team export": ("LEAGUE", ["--format csv|json = csv"]),
    "cards": ("", []),
    "cards import": ("FILE", [TEXT_OR_JSON]),
    "cards list": ("", [TEXT_OR_JSON]),
    "rules": ("", []),
    "rules list": ("", []),
    "rules show": ("[RULESET]", PRINTING),
    "rules check": ("[RULESET]", []),
    "rules new": ("[NAME]", ["--extends RULESET = pike"]),
}


def options_in(help_text):
    """For each spelling of an option: all its spellings, its value's placeholder, and its description."""
    section = help_text.partition("\nOptions:")[2].partition("\nCommands:")[0]
    found = {}
    for entry in re.split(r"\n  (?=-)", section)[1:]:
        spellings, value, rest = re.match(r"((?:-[\w-]+(?:, | / )?)+)(?: (\S+))?(.*)", entry, re.DOTALL).groups("")
        names = set(re.findall(r"-[\w-]+", spellings))
        found |= dict.fromkeys(names, (names, value, " ".join(rest.split())))
    return found


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_keeps_its_arguments_and_options(pike, command):
    arguments, options = COMMANDS[command]
    help_text = pike(*command.split(), "--help")

    usage = help_text.partition("[OPTIONS]")[2].partition("\n\n")[0]
    shown = usage.replace("[[", "[").replace("]]", "]").replace("{", "").replace("}", "").split()
    released = arguments.split()
    assert shown[: len(released)] == released
    assert all(added.startswith("[") or added == "COMMAND" for added in shown[len(released) :])

    found = options_in(help_text)
    for option in (*options, *EVERYWHERE):
        spellings, value, default = re.fullmatch(r"((?:-\w, )?--[\w-]+)(?: (\S+))?(?: = (\S+))?", option).groups("")
        names = spellings.split(", ")
        assert names[-1] in found
        found_names, found_value, description = found[names[-1]]
        assert set(names) <= found_names
        assert bool(found_value) == bool(value), option
        assert "required]" not in description, option
        if "|" in value:
            assert set(value.split("|")) <= set(found_value.strip("<>[]").split("|")), option
        if default:
            assert re.search(rf"\[default: {re.escape(default)}[];]", description), option


def test_the_entry_point_and_the_module_run_the_command():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert (project["name"], project["scripts"]["pike"]) == ("pike-tui", "pike_tui.cli.main:main")
    done = subprocess.run([sys.executable, "-m", "pike_tui", "--version"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0
    assert re.fullmatch(r"pike \d+\.\d+\S*\n", done.stdout)


@pytest.mark.parametrize("words", [[], ["demo"], ["--data-dir", "elsewhere"]])
def test_the_ways_into_the_app_get_as_far_as_wanting_a_terminal(pike, words):
    assert "needs a terminal" in pike(*words, status=1)


def test_bad_input_exits_with_1_and_bad_usage_with_2(pike):
    assert "Nowhere" in pike("standings", "Nowhere", status=1)
    assert "--nonsense" in pike("standings", "Nowhere", "--nonsense", status=2)


@pytest.mark.parametrize(
    "line", ["--data-dir other league list", "league --data-dir other list", "league list --data-dir other"]
)
def test_the_data_folder_is_the_option_anywhere_or_else_the_variable(pike, line):
    pike("league", "new", "Usual")
    pike("league", "new", "Apart", "--data-dir", "other")
    assert pike(*line.split()).split()[0] == "Apart"
    assert pike("league", "list", "--data-dir", "data").split()[0] == "Usual"


def test_league_and_rules_alone_give_their_lists(pike, club):
    assert pike("league").split()[0] == "Club"
    assert {"arena", "pike"} <= {line.split()[0] for line in pike("rules").splitlines()}


def test_the_rules_commands_default_to_pike_and_to_the_name_house(pike):
    assert "PIKE: City Arena" in pike("rules", "check")
    assert "PIKE: City Arena" in pike("rules", "show")
    pike("rules", "new")
    assert "PIKE: City Arena" in pike("rules", "check", "house")


def test_a_format_is_read_in_any_letter_case(pike, club):
    assert len(json.loads(pike("standings", "Club", "--format", "JSON"))) == 3


def test_forfeit_can_be_given_twice(pike, club, assert_holds):
    pike("result", "Club", "Ants", "Bees", "--forfeit", "Ants", "--forfeit", "Bees")
    assert_holds(json.loads(pike("fixtures", "Club", "--format", "json")), [{"result": "Both forfeited"}])


@pytest.mark.parametrize(
    ("name", "start"), [("a.pdf", b"%pdf"), ("a.html", b"<!doctype html"), ("a.md", b"# "), ("a.txt", b"ants")]
)
def test_the_extension_picks_a_reports_form(pike, club, name, start):
    pike("result", "Club", "Ants", "Bees", "--winner", "Ants")
    pike("report", "Club", "--match", "last", "-o", name)
    assert Path(name).read_bytes().lower().startswith(start)
