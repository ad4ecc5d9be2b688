import json
from random import Random

import msgspec
import pytest

from pike_tui.common.errors import PikeError
from pike_tui.engine.amend import rerun
from pike_tui.engine.draft import Amendment
from pike_tui.services.play.scripts import play_script
from pike_tui.storage.files import Unreadable
from pike_tui.storage.matches import MatchFile, MatchInfo
from tests.games.pike.test_random_matches import random_match
from tests.ui.tracking import COMBAT


def save(match, path):
    file = MatchFile(path)
    file.save(match, MatchInfo(id="match"))
    file.release()
    return path.stat().st_size


def long_match():
    """One shot, and then a hundred actions that do not depend on it."""
    shot = "fire A2 B1 autopistol short : 9 3 4\n"
    match = play_script(COMBAT + shot + "".join(f"set A1 hits={1 + n % 30}\n" for n in range(100))).match
    return match, len(match.entries) - 101


def test_taking_back_an_early_action_adds_a_few_bytes_however_much_followed(tmp_path):
    match, shot = long_match()
    before = save(match, tmp_path / "match.json")
    match.revise(rerun(match, Amendment(shot, {shot: None})).revision("Amend"))
    assert len(match.entries) == shot + 100
    assert save(match, tmp_path / "match.json") - before < 100


@pytest.mark.parametrize("seed", range(4))
def test_amendments_undo_and_redo_alike_after_any_number_of_saves(seed, tmp_path):
    random, path = Random(seed), tmp_path / "match.json"
    match = random_match("skirmish", 2, "", random)
    for step in range(12):
        at = random.randrange(len(match.entries))
        try:
            amended = rerun(match, Amendment(at, {at: None}))
        except PikeError:
            continue
        match.revise(amended.revision(f"Amend {step}"))
        save(match, path)
        # An amendment that drops much is undone, so the next takes its place among the revisions.
        if amended.misfit or amended.stuck or random.random() < 0.3:
            match.undo()
        save(match, path)
        loaded, _ = MatchFile(path).load()
        assert msgspec.json.encode(loaded.revisions) == msgspec.json.encode(match.revisions)
        if step % 2:
            match, loaded = loaded, match
    loaded, _ = MatchFile(path).load()
    while match.undo():
        loaded.undo()
        assert loaded.state == match.state
    while match.redo():
        loaded.redo()
        assert loaded.state == match.state


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ([[0, 999]], "an action that is missing"),
        ([[0, 5], [0, 5]], "an action that is missing"),
        ([{"was": 999, "events": []}], "an action that is missing"),
        ([{"was": 0, "events": [999]}], "an event that is missing"),
        ([{"events": []}], "has no action"),
    ],
)
def test_an_amendment_that_refers_to_nothing_is_damage(entries, cause, tmp_path):
    match, shot = long_match()
    save(match, path := tmp_path / "match.json")
    top = json.loads(path.read_bytes())
    top["match"]["1"]["revisions"].append({"label": "Amend", "keep": shot, "entries": entries})
    path.write_text(json.dumps(top))
    with pytest.raises(Unreadable, match=cause):
        MatchFile(path).load()
