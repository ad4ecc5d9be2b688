"""Every released section and name of keys.toml, with the keys that it had."""

import tomllib
from pathlib import Path

from pike_tui.cli.main import run

RELEASED = (Path(__file__).parent / "released" / "keys.toml").read_text("utf-8")


def listed(text):
    tables = tomllib.loads(text).items()
    return {(section, name, key) for section, names in tables for name, keys in names.items() for key in keys.split()}


def test_every_name_keeps_its_keys(tmp_path, capsys):
    assert run(["keys", "--data-dir", str(tmp_path)]) == 0
    assert listed(RELEASED) - listed(capsys.readouterr().out) == set()


def test_a_file_with_every_name_is_read_from_the_data_folder(tmp_path, capsys):
    (tmp_path / "keys.toml").write_text(RELEASED.replace('amend = "a"', 'amend = "& f12 ctrl+g"'), "utf-8")
    assert run(["keys", "--data-dir", str(tmp_path)]) == 0
    assert {("tracker", "amend", key) for key in ("&", "f12", "ctrl+g")} <= listed(capsys.readouterr().out)
