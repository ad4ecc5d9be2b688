import json
from pathlib import Path

from pike_tui.cli.main import run

WHAC = str(Path(__file__).parents[1] / "examples/invented.whac")


def test_import_prints_json_with_skips_apart_and_list_shows_the_cards(tmp_path, capsys):
    assert run(["--data-dir", str(tmp_path), "cards", "import", WHAC, "--format", "json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)[-1] == {"name": "Newt", "kind": "warbeast", "boxes": 22, "spells": []}
    assert json.loads(out)[0]["spells"] == ["Trip Wire", "Lucky Shove", "Polish"]
    assert 'Skipped "Tadpoles"' in err
    assert run(["cards", "import", WHAC, "--data-dir", str(tmp_path)]) == 0
    assert (
        "Added 0 cards. The library already had 5.\n3 spells: 2 that pike applies, 1 as text."
        in capsys.readouterr().out
    )
    assert run(["cards", "--data-dir", str(tmp_path), "list"]) == 0
    assert "Newt warbeast 22 boxes Pond" in " ".join(capsys.readouterr().out.split())


def test_a_missing_file_is_named(tmp_path, capsys):
    assert run(["cards", "import", str(tmp_path / "lost.whac"), "--data-dir", str(tmp_path)]) == 1
    assert "lost.whac" in capsys.readouterr().err
