"""Every released command, argument and flag."""

import json
import re
import subprocess
import sys
import tomllib
from hashlib import sha256
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

EVERYWHERE = ["--data-dir FOLDER", "-h, --help"]
PRINTING = ["-o, --output FILE", "--paper a4|letter"]
TEXT_OR_JSON = "--format text|json = text"
TO_A_FILE, ENCODING = "-o, --output FILE", "--encoding NAME"
LISTING = ["--format text|csv|json = text", "--season N", TO_A_FILE]
MAP = [
    *("--seed K", "--table SIZE", "--sides N", "--route CM", "--gangways N", "--layout NAME", "--ruleset R = pike"),
    *(*PRINTING, ENCODING),
]

# Each command's arguments, then its options as: spellings, a value or the choices if it takes one, = its default.
COMMANDS = {
    "": ("", ["--version", "--install-completion", "--show-completion"]),
    "demo": ("", []),
    "play": ("FILE", [TEXT_OR_JSON, "--league NAME", "--guest NAME", "--friendly", "--log", *PRINTING, ENCODING]),
    "share": ("", ["--host ADDRESS", "--port N"]),
    "odds": ("FILE", [TEXT_OR_JSON, TO_A_FILE, ENCODING]),
    "map": ("SCENARIO", MAP),
    "kit": ("[SCENARIO]", MAP),
    "site": ("LEAGUE", ["-o, --output FOLDER (required)"]),
    "keys": ("", []),
    "fixtures": ("LEAGUE", LISTING),
    "standings": ("LEAGUE", LISTING),
    "pilots": ("LEAGUE", [*LISTING, "--careers"]),
    "result": (
        "LEAGUE TEAM TEAM",
        ["--winner TEAM", "--draw", "--forfeit TEAM", "--replace", "--guest NAME", "--date DAY", "--note TEXT"],
    ),
    "report": (
        "LEAGUE",
        [
            *("--match ID", "--log", "--list", "--season N", "--sheet TEAM", "--damage TEAM", "--blank", "--cards"),
            *("--reference", "--poster", *PRINTING),
        ],
    ),
    "simulate": (
        "",
        [
            *("--scenario NAME = skirmish", "--a STYLES", "--b STYLES", "-n, --matches N = 1000", "--seed K = 0"),
            *("--swap", "--cores N", "--ruleset R = pike", "--against R", TEXT_OR_JSON),
            *("--levels A,B", TO_A_FILE, ENCODING),
        ],
    ),
    "doctor": ("[LEAGUE]", ["--restore", "--mend"]),
    "league": ("", []),
    "league new": ("NAME", ["--ruleset R = pike", ENCODING]),
    "league list": ("", [TO_A_FILE]),
    "league schedule": ("LEAGUE", ["--legs N = 1", "--play-offs N"]),
    "league play-bots": ("LEAGUE", ["--seed K"]),
    "league export": ("LEAGUE", ["-o, --output FILE = .", "--force", "--match ID"]),
    "league import": (
        "FILE [MORE]...",
        ["--as NAME", "--replace", "--merge", "--dry-run", "--prefer mine|theirs", ENCODING],
    ),
    "team": ("", []),
    "team import": ("LEAGUE FILE", ["--dry-run", "--as-new", ENCODING]),
    "team rivals": ("LEAGUE N", ["--seed K"]),
    "team export": ("LEAGUE", ["--format csv|json = csv", TO_A_FILE]),
    "cards": ("", []),
    "cards import": ("FILE", [TEXT_OR_JSON, ENCODING]),
    "cards list": ("", ["--format text|csv|json = text", TO_A_FILE]),
    "rules": ("", []),
    "rules list": ("", [TO_A_FILE, ENCODING]),
    "rules show": ("[RULESET]", [*PRINTING, ENCODING]),
    "rules check": ("[RULESET]", [ENCODING]),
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
    for listed in (*options, *EVERYWHERE):
        option = listed.removesuffix(" (required)")
        spellings, value, default = re.fullmatch(r"((?:-\w, )?--[\w-]+)(?: (\S+))?(?: = (\S+))?", option).groups("")
        names = spellings.split(", ")
        assert names[-1] in found
        found_names, found_value, description = found[names[-1]]
        assert set(names) <= found_names
        assert bool(found_value) == bool(value), option
        assert "required]" not in description or option != listed, option
        if "|" in value:
            assert set(value.split("|")) <= set(found_value.strip("<>[]").split("|")), option
        if default:
            assert re.search(rf"\[default: {re.escape(default)}[];]", description), option


@pytest.mark.parametrize("command", COMMANDS)
def test_nothing_is_offered_that_is_not_listed_here(pike, command):
    """So that a new command or option is a promise made on purpose."""
    help_text = pike(*command.split(), "--help")
    listed = {name for option in (*COMMANDS[command][1], *EVERYWHERE) for name in re.findall(r"(?<!\S)-[\w-]+", option)}
    assert set(options_in(help_text)) <= listed
    for name in re.findall(r"^  (\S+)", help_text.partition("\nCommands:")[2], re.MULTILINE):
        assert f"{command} {name}".strip() in COMMANDS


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
    assert {"arena", "pike", "pike-club"} <= {line.split()[0] for line in pike("rules").splitlines()}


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


@pytest.mark.parametrize(("name", "start"), [("a.csv", b"\xef\xbb\xbfteam,"), ("a.json", b"[")])
def test_the_extension_picks_a_listings_form(pike, club, name, start):
    pike("standings", "Club", "-o", name)
    assert Path(name).read_bytes().startswith(start)


def test_a_site_keeps_its_pages_addresses(pike):
    pike("league", "import", str(ROOT / "saves" / "format-1" / "exported-league.json"))
    pike("site", "Tuesday Club", "-o", "site")
    league = json.loads((ROOT / "saves" / "format-1" / "exported-league.json").read_bytes())["league"]
    team = next(iter(league["teams"].values()))
    ids = {"team": team["id"], "pilot": team["founders"][0], "match": league["results"][0]["id"]}
    pages = [f"{kind}-{sha256(key.encode()).hexdigest()[:12]}" for kind, key in ids.items()]
    for page in ("index", "fixtures", "teams", "pilots", "honours", *pages):
        assert Path(f"site/{page}.html").is_file()
