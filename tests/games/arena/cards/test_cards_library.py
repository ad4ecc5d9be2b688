from pathlib import Path

import pytest
from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.games.arena.cards.card import Weapon
from pike_tui.games.arena.cards.library import CARDS, followers
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.games.arena.cards.whac.file import read_whac
from pike_tui.services.cards import Library

WHAC = Path(__file__).parents[3] / "examples/invented.whac"


def test_every_sample_caster_can_knock_down_and_has_a_follower():
    casters = [card for card in SAMPLES if card.caster]
    assert {card.kind for card in casters} == {"warcaster", "warlock"}
    for caster in casters:
        assert ("magic", "knock-down") in [(weapon.reach, weapon.effect) for weapon in caster.attacks]
        assert {card.faction for card in followers(caster, SAMPLES)} == {caster.faction}


def test_a_file_gives_its_figures_weapons_and_boxes():
    found, skips = read_whac(WHAC)
    caster, machine, jack, warlock, beast = (own.card for own in found)
    assert [own.card.total_boxes for own in found] == [17, 30, 4 + 24, 15, 22]
    assert [own.card.base for own in found] == [30, 50, 40, 30, 50]
    assert (caster.faction, caster.rat, caster.focus, warlock.faction, warlock.focus) == ("Tinkers", 0, 6, "Pond", 7)
    assert caster.attacks == (
        Weapon("Iron", "melee", 11),
        Weapon("Trip Wire", "magic", 10, cost=2, effect="knock-down"),
        Weapon("Lucky Shove", "magic", critical="knock-down"),
    )
    assert machine.columns[1] == "...LB"
    assert jack.weapons == (
        Weapon("Pincer", "melee", 9 + 3, "L"),
        Weapon("Blowlamp", "ranged", 11, "R", effect="fire", range="SP6"),
    )
    assert (jack.force_field, jack.fists, jack.points) == (4, ("L",), 5)
    assert (len(beast.fists), beast.serpentine, beast.thr, beast.weapons) == (
        2,
        True,
        9,
        (Weapon("Pad", "melee", 13),) * 2,
    )
    assert len(skips) == 2
    assert '"Stub": A grid is 36 characters' in skips[0]
    assert '"Tadpoles": It is a pack of beasts, with no damage spiral' in skips[1]


def test_importing_again_adds_nothing_and_keeps_edits(tmp_path):
    library = Library(tmp_path, CARDS)
    first = library.import_file(WHAC)
    assert [card.name for card in first.cards[:2]] == ["Solder", "Solder in the Kettle"]
    mine = replace(first.cards[0], name="Flux", arm=19)
    library.save(mine, "Solder")
    again = library.import_file(WHAC)
    assert (first.added, again.added, again.cards[0]) == (5, 0, mine)
    assert any('Kept your edits to "Flux"' in note for note in again.notes)
    assert len(Library(tmp_path, CARDS).cards()) == 5 + len(SAMPLES)
    assert (tmp_path / "backups/cards.1.json").exists()
    library.delete("Flux")
    assert library.import_file(WHAC).cards[0] == first.cards[0]


def test_a_changed_card_stands_beside_the_old_one(tmp_path):
    (tmp_path / "new.whac").write_text(WHAC.read_text("utf-8").replace("6-9-7", "6-9-8"), "utf-16")
    library = Library(tmp_path, CARDS)
    library.import_file(WHAC)
    library.import_file(tmp_path / "new.whac")
    assert {c.name: c.total_boxes for c in library.cards() if "Newt" in c.name} == {"Newt": 22, "Newt (2)": 23}
    with pytest.raises(PikeError, match="already called"):
        library.save(replace(SAMPLES[0], name="NEWT"))


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "not a WHAC card file"),
        (b"\x89PNG\0\1\2\3\4\5", "not a text file"),
        (b"<html/>", "XML of another kind"),
        (WHAC.read_bytes()[:900], "line "),
        (b'<ruleset xmlns="http://www.whac.com"/>', "has no warcaster"),
        (b'<!DOCTYPE ruleset [<!ENTITY a "b">]><ruleset>&a;</ruleset>', "entities"),
    ],
    ids=range(6),
)
def test_what_is_no_card_file_changes_nothing(tmp_path, data, why):
    (tmp_path / "bad.whac").write_bytes(data)
    with pytest.raises(PikeError, match=why):
        Library(tmp_path / "data", CARDS).import_file(tmp_path / "bad.whac")
    assert not (tmp_path / "data").exists()


def test_a_damaged_library_is_never_written_over(tmp_path):
    (tmp_path / "cards.json").write_text('{"about')
    with pytest.raises(PikeError, match="left as it is"):
        Library(tmp_path, CARDS).import_file(WHAC)
    assert (tmp_path / "cards.json").read_text() == '{"about'
