"""Everything that `pike_tui.api` offers."""

import inspect
import json
from pathlib import Path

import pytest

from pike_tui import api

LISTING = ["league", "*season=None", "*data_dir=None"]
# A star marks a parameter that is given by keyword only.
SIGNATURES = {"play": ["script"], "standings": LISTING, "fixtures": LISTING, "pilots": LISTING}
MARKS = {inspect.Parameter.POSITIONAL_OR_KEYWORD: "", inspect.Parameter.KEYWORD_ONLY: "*"}
SCRIPT = """\
ruleset pike
scenario skirmish
side A "Ants" chan woo woo sigourney arnie
side B "Bees" arnie arnie woo chan sigourney
turn : 7 3
"""


def written(parameter):
    default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
    return MARKS[parameter.kind] + parameter.name + default


def test_the_names():
    assert {"PikeError", "fixtures", "pilots", "play", "standings"} <= set(api.__all__)


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_function_keeps_its_parameters_and_any_new_one_is_optional(name):
    found = [written(parameter) for parameter in inspect.signature(getattr(api, name)).parameters.values()]
    released = SIGNATURES[name]
    assert found[0] == released[0]
    assert set(released) <= set(found)
    assert all("=" in parameter for parameter in found[1:])


def test_play_gives_what_the_command_prints(pike):
    Path("a.pike").write_text(SCRIPT)
    assert api.play(script=SCRIPT) == json.loads(pike("play", "a.pike", "--format", "json"))


@pytest.mark.parametrize("name", ["standings", "fixtures", "pilots"])
def test_a_listing_gives_what_the_command_prints(pike, pit, monkeypatch, name):
    listing = getattr(api, name)
    printed = json.loads(pike(name, "Pit", "--format", "json"))
    assert printed
    assert listing("Pit") == printed
    monkeypatch.setenv("PIKE_DATA_DIR", "elsewhere")
    assert listing(league="Pit", season=1, data_dir="data") == printed
    assert listing("Pit", data_dir=Path("data")) == printed
    with pytest.raises(api.PikeError, match="season"):
        listing("Pit", season=2, data_dir="data")


def test_bad_input_raises_the_message_that_the_command_prints(pike):
    with pytest.raises(api.PikeError, match="Nowhere") as raised:
        api.standings("Nowhere")
    assert isinstance(raised.value, Exception)
    assert pike("standings", "Nowhere", status=1) == f"pike: {raised.value}\n"
