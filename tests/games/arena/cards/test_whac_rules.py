import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from pike_tui.cli.main import run
from pike_tui.games.arena.campaign import card_of, recruit_of
from pike_tui.games.arena.cards.card import Weapon
from pike_tui.games.arena.cards.effects import Effect
from pike_tui.games.arena.cards.library import CARDS
from pike_tui.games.arena.setup import Force
from pike_tui.games.campaign import Recruit
from pike_tui.games.catalogue import load_rules
from pike_tui.league.seasons import add_team
from pike_tui.services.cards import Library
from pike_tui.services.league.leagues import Leagues
from pike_tui.storage.preferences import PreferenceFile

EXAMPLES = Path(__file__).parents[3] / "examples"
WHAC = EXAMPLES / "invented-rules.whac"


@pytest.fixture
def fresh(tmp_path):
    return Library(tmp_path / "fresh", CARDS).import_file(WHAC)


@pytest.fixture
def old_library(tmp_path):
    """As the first release left it, after importing the same file."""
    shutil.copy(EXAMPLES / "invented-rules-format-1.json", tmp_path / "cards.json")
    return Library(tmp_path, CARDS)


def called(library, name):
    return next(card for card in library.cards() if card.name == name)


def test_weapons_keep_their_qualities(fresh):
    foot = Weapon("Foot", "melee", 11, weapon_master=True, critical="knock-down")
    pebble = Weapon("Pebble", "ranged", 4 + 8, range="8", rof=2, aoe=3, thrown=True)
    assert fresh.cards[0].weapons == (pebble, foot, foot, Weapon("Wing", "melee", 9, shield=1, critical="fire"))


def test_every_spell_and_animus_is_kept(fresh):
    spells = [spell for card in fresh.cards for spell in card.spells]
    assert [(s.name, s.cost, s.range, s.pow, s.duration, s.target, s.effects) for s in spells] == [
        ("Preen", 2, "6", None, "upkeep", "friend", (Effect("arm", 3),)),
        ("Splash", 3, "10", 12, "instant", "enemy", (Effect("knock-down"),)),
        ("Stare", 0, "SP8", None, "instant", "enemy", None),
        ("Wade", 1, "SELF", None, "turn", "self", (Effect("spd", 2),)),
        ("Soak", 2, "6", None, "round", "friend", (Effect("str", 3),)),
    ]
    assert spells[2].text == 'COST *. It says "no"; #1 & \\ [/red]'
    assert fresh.tally[:2] == ["4 spells: 3 that pike applies, 1 as text.", "1 animus: 1 that pike applies, 0 as text."]


def test_what_the_player_must_choose_is_never_applied(fresh):
    assert [(own.trigger, own.weapon, own.effects) for own in fresh.cards[0].abilities] == [
        ("always", "", (Effect("tough"),)),
        ("feat", "", None),
        ("other", "", None),
        ("charge", "Foot", (Effect("damage", 1),)),
        ("charge", "Wing", (Effect("damage", 1),)),
    ]


def test_versions_vectors_and_colossals(fresh):
    assert {card.name: card.vector for card in fresh.cards} == {
        "Heron1": False,
        "Heron2": False,
        "Log": False,
        "Wheel": True,
    }
    assert fresh.notes == ['Skipped "Dam": It is a colossal, and pike has no card for one']


def test_the_first_releases_cards_are_filled_in_and_only_a_numbered_one_is_renamed(old_library, fresh):
    done = old_library.import_file(WHAC)
    names = ["Heron", "Heron2", "Log", "Wheel"]
    assert done.cards == [replace(card, name=name) for card, name in zip(fresh.cards, names, strict=True)]
    assert done.summary == "Added 0 cards. Filled in 4."
    assert old_library.import_file(WHAC).summary == "Added 0 cards. The library already had 4."


def test_filling_in_keeps_edits(old_library):
    old = called(old_library, "Heron")
    pebble, feet, _wing, splash, _stare = old.weapons
    stick = Weapon("Stick", "melee", 7)
    weapons = (replace(pebble, pow=13), replace(feet, name="Talon"), stick, replace(splash, cost=1, effect="fire"))
    old_library.save(replace(old, name="Egret", arm=19, weapons=weapons), "Heron")
    card = old_library.import_file(WHAC).cards[0]
    assert (card.name, card.arm, card.weapons[0].thrown) == ("Egret", 19, True)
    assert [(own.name, own.pow) for own in card.weapons] == [("Pebble", 13), ("Talon", 11), ("Talon", 11), ("Stick", 7)]
    assert [(own.name, own.cost) for own in card.spells] == [("Preen", 2), ("Splash", 1)]
    assert card.spells[1].effects == (Effect("fire"),)
    assert [own.weapon for own in card.abilities if own.weapon] == ["Talon"]


def test_an_attached_effect_and_a_deleted_spell_outlast_another_import(old_library):
    card = old_library.import_file(WHAC).cards[0]
    mine = replace(card, spells=(replace(card.spells[2], effects=(Effect("stationary"),)),))
    old_library.save(mine, card.name)
    assert old_library.import_file(WHAC).cards[0] == mine


def test_a_remembered_team_is_filled_in_too(old_library, tmp_path):
    preferences = PreferenceFile(tmp_path)
    team = Force("Waders", (called(old_library, "Heron (2)"), called(old_library, "Log")))
    preferences.update(lambda kept: kept.keep_team("arena", team))
    assert run(["cards", "import", str(WHAC), "--data-dir", str(tmp_path)]) == 0
    assert [card.spells[0].name for card in preferences.read().teams["arena"][0].cards] == ["Wade", "Soak"]


def test_a_leagues_team_is_filled_in_too_but_not_a_card_that_differs(old_library, tmp_path, capsys):
    leagues = Leagues(tmp_path)
    pit = leagues.create("Pit", load_rules("arena"))
    cards = (called(old_library, "Heron (2)"), replace(called(old_library, "Log"), arm=3))
    with leagues.change(pit.id) as league:
        add_team(league, "Waders", list(map(recruit_of, cards)))
    assert run(["cards", "import", str(WHAC), "--data-dir", str(tmp_path)]) == 0
    (team,) = leagues.read(pit.id).teams.values()
    now = [card_of(Recruit(own.name, own.kind, own.card)) for own in team.pilots.values()]
    assert [[spell.name for spell in card.spells] for card in now] == [["Wade"], []]
    assert 'Filled in 1 card in "Pit"' in capsys.readouterr().err


def test_accented_names_sort_among_their_letters(tmp_path, fresh):
    library = Library(tmp_path, CARDS)
    for name in ("Zed", "Łuk", "Émile", "Mab"):
        library.save(replace(fresh.cards[0], name=name))
    assert [card.name for card in library.cards()[:4]] == ["Émile", "Łuk", "Mab", "Zed"]
