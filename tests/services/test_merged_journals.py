from unittest.mock import patch

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.services.exchange.merging import Merging, read_offers
from pike_tui.services.exchange.transfer import export_league, import_league
from pike_tui.services.user_data import UserData
from tests.sessions import play_line
from tests.storage.club import club, kick_off, winners

SHOT, OTHER_SHOT = "fire A2 B1 autopistol long : 1", "fire A3 B2 autopistol long : 1"


def sent(user_data):
    export_league(user_data.leagues, user_data.leagues.listed()[0].id, path := user_data.folder / "sent.json")
    return path


def take(mine, theirs, prefer=None):
    return Merging(mine.leagues, read_offers(mine.leagues, [sent(theirs)])).apply({}, prefer)[0].added


def go_on(user_data, match_id, *lines):
    session = user_data.open_match(match_id)
    for line in lines:
        play_line(session, line)
    session.close()


def lengths(user_data):
    return {key: len(user_data.matches.file(key).load()[0].entries) for key in user_data.matches.ids()}


def contents(user_data):
    return {path.name: path.read_bytes() for kind in ("json", "open") for path in user_data.folder.glob(f"*/*.{kind}")}


@pytest.fixture
def begun(tmp_path):
    """Two folders that have the same match in progress, and its id."""
    mine, theirs = UserData(tmp_path / "mine"), UserData(tmp_path / "theirs")
    club(mine)
    session = kick_off(mine)
    play_line(session, "turn : 7 3")
    session.close()
    import_league(theirs.leagues, sent(mine))
    return mine, theirs, session.info.id


def test_the_journal_that_goes_further_wins_in_either_direction(begun):
    mine, theirs, match = begun
    go_on(theirs, match, SHOT, "concede B")
    further = lengths(theirs)
    assert take(theirs, mine) == []
    take(mine, theirs)
    assert lengths(mine) == lengths(theirs) == further
    assert (winners(mine), mine.under_way("tuesday")) == (["Ants"], [])


def test_journals_that_part_are_both_kept_once(begun):
    mine, theirs, match = begun
    go_on(mine, match, SHOT)
    go_on(theirs, match, OTHER_SHOT)
    assert any("two ways" in line for line in take(mine, theirs))
    take(theirs, mine)
    assert take(mine, theirs) == take(theirs, mine) == []
    assert len(lengths(mine)) == len(lengths(theirs)) == 2
    go_on(theirs, match, SHOT)
    take(mine, theirs)
    assert sorted(lengths(mine).values()) == sorted(lengths(theirs).values())


@pytest.mark.parametrize(("prefer", "winner", "side"), [("mine", "Ants", "A"), ("theirs", "Bees", "B")])
def test_the_chosen_result_keeps_its_own_journal(begun, prefer, winner, side):
    mine, theirs, match = begun
    go_on(mine, match, "concede B")
    go_on(theirs, match, "concede A")
    take(mine, theirs, prefer)
    assert winners(mine) == [winner]
    assert mine.matches.file(match).load()[0].state.result.winner == side
    (other,) = set(lengths(mine)) - {match}
    assert mine.matches.file(other).load()[1].league is None
    assert take(mine, theirs, prefer) == []


def test_a_match_that_is_open_is_never_written_over(begun):
    mine, theirs, match = begun
    go_on(theirs, match, "concede B")
    session, before = mine.open_match(match), contents(mine)
    with pytest.raises(PikeError, match="Ants v Bees is open"):
        take(mine, theirs)
    assert contents(mine) == before
    session.close()


def test_journals_are_taken_back_if_the_league_cannot_be_saved(begun):
    mine, theirs, match = begun
    go_on(theirs, match, "concede B")
    session = kick_off(theirs, "Cats", "Dogs")
    play_line(session, "turn : 7 3")
    session.close()
    before = contents(mine)
    with (
        patch.object(mine.leagues.store, "save", side_effect=PikeError("full")),
        pytest.raises(PikeError, match="full"),
    ):
        take(mine, theirs)
    assert contents(mine) == before


def test_a_damaged_journal_is_set_aside_for_a_sound_one(begun):
    mine, theirs, match = begun
    mine.matches.file(match).path.write_text("{")
    take(mine, theirs)
    assert lengths(mine) == lengths(theirs)
    assert [path.read_text() for path in mine.matches.folder.glob("set-aside/*.json")] == ["{"]


def test_a_copy_that_was_imported_under_other_ids_brings_back_no_second_journal(begun):
    mine, theirs, match = begun
    go_on(mine, match, "concede B")
    session = kick_off(mine, "Cats", "Dogs")
    play_line(session, "turn : 7 3")
    session.close()
    import_league(theirs.leagues, sent(mine), replace=True)
    before = lengths(mine)
    take(mine, theirs)
    assert (lengths(mine), winners(mine)) == (before, ["Ants"])
    assert [result.id for result in mine.leagues.read("tuesday").results] == [match]
