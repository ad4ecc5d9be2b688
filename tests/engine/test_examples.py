"""The worked examples of every game: `#=` says what the JSON holds, and `#!` is a line to refuse."""

import json
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.services.play.scripts import play_script

EXAMPLES = sorted(path for path in (Path(__file__).parents[1] / "examples").glob("*/*") if path.suffix != ".toml")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_worked_example(example):
    lines = example.read_text(encoding="utf-8").splitlines()
    checks = [(at, line) for at, line in enumerate(lines) if line.startswith(("#=", "#!"))]
    assert checks
    match, last = None, None
    for at, line in checks:
        if last != at - 1:
            match = play_script("\n".join(lines[:at]), example.parent).match
        last = at
        if line.startswith("#!"):
            with pytest.raises(PikeError, match=f"^line {at + 1}: "):
                play_script("\n".join([*lines[:at], line[2:]]), example.parent)
        else:
            path, wanted = line[2:].split(maxsplit=1)
            state = json.loads(json.dumps(match.game.as_json(match.rules, match.state)))
            assert reduce(getitem, path.split("."), state) == json.loads(wanted), f"line {at + 1}"
