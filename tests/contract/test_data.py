"""Every released JSON key and CSV column. Each row below has its keys in the order of the columns."""

import csv
import json
from pathlib import Path

import pytest

PIKE = """\
ruleset pike
scenario skirmish
side A "Ants" chan woo woo sigourney arnie
side B "Bees" arnie arnie woo chan sigourney
set A2 name="Ricochet" roof=yes effects=shaken,distracted
turn : 3 7
"""
ARENA = """\
ruleset arena
side A "Ants"
side B "Bees"
model A1 warcaster "Ysolde" str=6 mat=6 def=15 arm=15 focus=6 boxes=16
model A2 warjack "Anvil" str=12 mat=6 def=10 arm=20 grid=x....x.............L..R.LLMCRRxMMCCx
model B1 warlock "Morra" str=6 mat=6 def=14 arm=15 fury=7 boxes=17
model B2 warbeast "Gnash" str=11 mat=6 def=12 arm=18 fury=4 thr=9 spiral=8-10-8
first A
turn
"""
WHAC = """\
<ruleset xmlns="http://www.whac.com"><armies><army name="Tinkers">
  <warcaster name="Solder" focus="6"><basestats str="5" mat="6" def="15" arm="14" hitpoints="17"/>
    <spell name="Flux" cost="2" rng="6" aoe="-" pow="-" up="YES" off="NO">Target gains +3 ARM.</spell>
  </warcaster>
</army></armies></ruleset>
"""
RUN_BY_NOBODY = {"player": None, "adjustment": 0, "adjustment_reasons": None, "bot": None}
SHARE = {"value": float, "low": float, "high": float}
BOT_RUN = {
    "matches": 2,
    "wins": {"A": int, "B": int},
    "draws": int,
    "ruleset": "pike",
    "of_all": {"A": SHARE, "B": SHARE, "draws": SHARE},
    "of_decided": {"A": SHARE, "B": SHARE},
    "turns": float,
    "out": {"A": float, "B": float},
    "killed": {"A": float, "B": float},
}


@pytest.fixture
def as_json(pike):
    return lambda *words: json.loads(pike(*words, "--format", "json"))


@pytest.fixture
def assert_lists(pike, as_json, assert_holds):
    """Check one row of a listing, as JSON and as CSV, where new columns may only follow the released ones."""

    def check(command, place, row):
        assert_holds(as_json(*command.split())[place], row)
        header, *lines = csv.reader(pike(*command.split(), "--format", "csv").splitlines())
        assert header[: len(row)] == list(row)
        for cell, value in zip(lines[place], row.values(), strict=False):
            if not isinstance(value, type):
                assert cell == ("" if value is None else str(value))

    return check


def test_play_in_pike(as_json, assert_holds):
    Path("a.pike").write_text(PIKE + "fire A2 B3 autopistol short : 11  6 4")
    ricochet = {
        "name": "Ricochet",
        "hits": 35,
        "out": False,
        "prone": False,
        "roof": True,
        "killed": False,
        "ammo": {"autopistol": [1, 1]},
        "effects": ["distracted", "shaken"],
    }
    assert_holds(
        as_json("play", "a.pike"),
        {
            "turn": 1,
            "result": None,
            "order": ["B", "A"],
            "stations": {"A": 2, "B": 1},
            "units": {"A2": ricochet, "B3": {"hits": 25}},
        },
    )


def test_play_in_arena(as_json, assert_holds):
    Path("a.pike").write_text(ARENA + "attack A2 B1 melee pow=15 effect=fire : 5 4  4 3\nset B2 marks=4,4,0,0,0,0")
    morra = {
        "name": "Morra",
        "hits": 10,
        "out": False,
        "prone": False,
        "stationary": False,
        "effects": ["fire"],
        "pool": 7,
        "crippled": [],
        "spells": [],
    }
    assert_holds(
        as_json("play", "a.pike"),
        {
            "turn": 1,
            "result": None,
            "achievements": {"A": ["first-blood"], "B": []},
            "units": {"B1": morra, "B2": {"crippled": ["Mind"]}},
        },
    )


@pytest.mark.parametrize("script", [PIKE, ARENA], ids=["pike", "arena"])
@pytest.mark.parametrize(("line", "winner"), [("concede B", "A"), ("set match winner=draw", None)])
def test_the_result_of_a_finished_match(as_json, assert_holds, script, line, winner):
    Path("a.pike").write_text(script + line)
    assert_holds(as_json("play", "a.pike"), {"result": {"winner": winner}})


def test_odds_in_pike(as_json, assert_holds):
    # One d12 of damage, which hits on 5 or more of a d12. Only a 12 to hit is a critical.
    Path("a.pike").write_text(PIKE + "fire A3 B3 autopistol short count=1")
    assert_holds(
        as_json("odds", "a.pike"),
        {
            "hit": "2/3",
            "critical": "1/12",
            "mean_damage": "13/3",
            # The reactor is 1 in 10 of criticals, and so is the cockpit, where Prowess 8 fails 1 in 3.
            "out": "1/90",
            "falls": "0",
            "moved": "0",
            "distribution": {"0": "1/3", "1": "1/18", "12": "1/18"},
            "attacker": {"mean_damage": "0", "out": "0", "falls": "0"},
        },
    )


def test_odds_in_arena(as_json, assert_holds):
    # 8 or more on 2d6 hits, and 3 of those 15 rolls are doubles. POW equals ARM, so the damage is 2d6.
    Path("a.pike").write_text(ARENA + "attack A2 B1 melee pow=15")
    assert_holds(
        as_json("odds", "a.pike"),
        {
            "hit": "5/12",
            "critical": "1/12",
            "mean_damage": "35/12",
            "out": "0",
            "falls": "0",
            "moved": "0",
            "distribution": {"0": "7/12", "7": "5/72"},
            "attacker": {"mean_damage": "0", "out": "0", "falls": "0"},
        },
    )


def test_simulate(as_json, assert_holds):
    found = as_json("simulate", "-n", "2", "--cores", "1", "--b", "chan,chan,chan,chan,chan", "--against", "pike")
    asked = {
        "play": "bots",
        "scenario": "skirmish",
        "seed": 0,
        "swap": False,
        "teams": {"A": ["chan", "woo", "woo", "sigourney", "arnie"], "B": ["chan"] * 5},
        "cautions": list,
    }
    compared = {"against": BOT_RUN, "difference": {"A": SHARE, "B": SHARE, "draws": SHARE}}
    assert_holds(found, BOT_RUN | asked | compared | {"levels": {"A": "rookie", "B": "rookie"}})


def test_the_levels_of_the_bots(as_json, assert_holds):
    Path("duel.toml").write_text('extends = "pike"\nteam.pilots = 1\nscenarios.skirmish.turns = 1')
    found = as_json("simulate", "-n", "1", "--cores", "1", "--ruleset", "duel.toml", "--levels", "veteran,rookie")
    assert_holds(found, {"levels": {"A": "veteran", "B": "rookie"}})


def test_cards(pike, as_json, assert_holds):
    Path("a.whac").write_text(WHAC)
    solder = {"name": "Solder", "kind": "warcaster", "boxes": 17, "spells": ["Flux"]}
    assert_holds(as_json("cards", "import", "a.whac"), [solder])
    assert_holds(as_json("cards", "list")[0], solder)
    header, first, *_ = csv.reader(pike("cards", "list", "--format", "csv").splitlines())
    assert (header[:4], first[:4]) == (list(solder), ["Solder", "warcaster", "17", "Flux"])


def test_the_listings_of_a_pike_league(pike, club, assert_lists):
    pike("play", "match.pike", "--league", "Club")
    standing = {
        "team": "Ants",
        "played": 1,
        "won": 1,
        "drawn": 0,
        "lost": 0,
        "points": 3,
        "knock_outs_for": 5,  # a side that concedes loses all of its units
        "knock_outs_against": 0,
        "damage_for": 10,
        "damage_against": 0,
        "withdrawn": False,
        "form": "W",
        "tie_break": None,
        **RUN_BY_NOBODY,
    }
    pilot = {
        "team": "Ants",
        "pilot": "Ants 2",
        "style": "woo",
        "status": "fit",
        "played": 1,
        "won": 1,
        "most_valuable": 1,
        "experience": 6,
        "dealt": 10,
        "taken": 0,
        "knock_outs": 1,
        "criticals": 0,
        "shots": 1,
        "hits": 1,
        "falls": 0,
        "falls_survived": 0,
    }
    assert_lists("standings Club", 0, standing)
    assert_lists("pilots Club", 1, pilot)
    assert_lists("pilots Club --careers", 1, pilot)
    assert_lists("team export Club", 1, {"team": "Ants", "pilot": "Ants 2", "style": "woo", "player": None})


def test_the_listings_of_an_arena_league(pit, assert_lists):
    standing = {
        "team": "Ants",
        "played": 1,
        "won": 1,
        "drawn": 0,
        "lost": 0,
        "points": 3,
        "knock_outs_for": 2,
        "knock_outs_against": 0,
        "damage_for": 7,
        "damage_against": 0,
        "withdrawn": False,
        "form": "W",
        "tie_break": None,
        "brutal_gladiator_points": 1,
        "achievements": "First Blood",
        **RUN_BY_NOBODY,
    }
    model = {
        "team": "Ants",
        "model": "Anvil",
        "kind": "warjack",
        "status": "fit",
        "played": 1,
        "won": 1,
        "most_valuable": 1,
        "experience": 0,
        "dealt": 7,
        "taken": 0,
        "knock_outs": 0,
        "criticals": 0,
        "shots": 1,
        "hits": 1,
        "falls": 0,
        "falls_survived": 0,
    }
    card = "str=6 mat=6 def=15 arm=15 focus=6 base=30 boxes=16"
    assert_lists("standings Pit", 0, standing)
    assert_lists("pilots Pit", 1, model)
    assert_lists("pilots Pit --careers", 1, model)
    member = {"team": "Ants", "model": "Ysolde", "kind": "warcaster", "card": card, "player": None}
    assert_lists("team export Pit", 0, member)


def test_fixtures_that_are_played_open_or_a_bye(pike, club, as_json, assert_lists):
    pike("league", "schedule", "Club")
    drawn = as_json("fixtures", "Club")
    bye = next(place for place, fixture in enumerate(drawn) if fixture["away"] is None)
    match = next(place for place, fixture in enumerate(drawn) if fixture["away"])
    home, away = drawn[match]["home"], drawn[match]["away"]
    still_open = {
        "round": 1,
        "home": home,
        "away": away,
        "stage": "league",
        "scenario": "king-of-the-castle",
        "result": None,
        "winner": None,
        "date": None,
        "due": None,
        "postponed": False,
        "note": None,
        "bot_play": False,
    }
    assert {home, away, drawn[bye]["home"]} == {"Ants", "Bees", "Cats"}
    assert_lists("fixtures Club", match, still_open)
    assert_lists("fixtures Club", bye, still_open | {"home": str, "away": None, "scenario": None})
    pike("result", "Club", home, away, "--winner", away, "--date", "2025-03-31", "--note", "In the rain")
    played = {"result": f"{away} won", "winner": away, "date": "2025-03-31", "note": "In the rain"}
    assert_lists("fixtures Club", match, still_open | played)


def test_a_match_that_had_no_fixture(pit, assert_lists):
    extra = {
        "round": None,
        "home": "Ants",
        "away": "Bees",
        "stage": "extra",
        "scenario": "bout",
        "result": "Ants won",
        "winner": "Ants",
        "date": str,
    }
    assert_lists("fixtures Pit", 0, extra)


def test_a_whole_league_as_a_file(pike, pit, assert_holds):
    pike("league", "export", "Pit", "-o", "pit.json")
    league = {
        "id": str,
        "name": "Pit",
        "game": "arena",
        "rulebooks": list,
        "seasons": list,
        "teams": dict,
        "results": list,
        "archived": False,
        "accepted": list,
    }
    assert_holds(
        json.loads(Path("pit.json").read_bytes()),
        {"pike-league": int, "saves": int, "key-order": str, "league": league, "matches": dict},
    )


def test_a_result_as_a_file(pike, club, as_json, assert_holds):
    pike("league", "export", "Club", "-o", "club.json")
    pike("league", "import", "club.json", "--data-dir", "organiser")
    pike("play", "match.pike", "--league", "Club")
    pike("league", "export", "Club", "--match", "last", "-o", "result.json")
    sent = json.loads(Path("result.json").read_bytes())
    assert_holds(sent, {"pike-league": int, "saves": int, "key-order": str, "result": str, "league": {"name": "Club"}})
    assert list(sent["matches"]) == [sent["result"]]
    pike("league", "import", "result.json", "--merge", "--data-dir", "organiser")
    assert_holds(as_json("standings", "Club", "--data-dir", "organiser")[0], {"team": "Ants", "damage_for": 10})


def test_a_rosters_player_column(pike, as_json, assert_holds):
    Path("teams.csv").write_text("team,player,pilot,style\n" + "".join(f"Ants,Queen,Ant {n},woo\n" for n in range(5)))
    pike("league", "new", "Club")
    pike("team", "import", "Club", "teams.csv")
    assert_holds(as_json("standings", "Club"), [{"player": "Queen"}])
    assert_holds(as_json("team", "export", "Club"), [{"player": "Queen"}] * 5)


def test_rivals_and_their_matches_are_marked_as_bot_play(pike, as_json):
    Path("duel.toml").write_text('extends = "pike"\nteam.pilots = 1')
    pike("league", "new", "Club", "--ruleset", "duel.toml")
    pike("team", "rivals", "Club", "2", "--seed", "1")
    pike("league", "schedule", "Club")
    pike("league", "play-bots", "Club", "--seed", "1")
    (fixture,) = as_json("fixtures", "Club")
    assert fixture["bot_play"] is True and fixture["result"].endswith("(bot play)")
    assert [row["bot"] in ("rookie", "veteran") for row in as_json("standings", "Club")] == [True, True]
