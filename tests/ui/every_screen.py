"""A data folder with something for every screen to show, and the keys that lead to each."""

import shutil
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

from pike_tui.league.competition.schedule import draw
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.storage.bundle_file import write_bundle
from pike_tui.storage.bundles import Bundle
from pike_tui.storage.files import lock
from pike_tui.storage.matches import MatchInfo
from pike_tui.storage.preferences import MyTeam
from pike_tui.ui.app import PikeApp
from tests.bouts import JACKS, SPELLBOOK
from tests.games.arena.test_season import bout, pit
from tests.home_made import opened
from tests.leagues import STYLES, new_league, play, team
from tests.ui.tracking import COMBAT, GENERATED

ODD = "[/red] 鉄人"
_SPELLS = SPELLBOOK + "first A\nturn\nallocate A2 0\n"
_SCRIPTS = {"spells": _SPELLS, "upkeep": _SPELLS + "cast A1 Skin A2\ncast A1 Edge A1\nturn\nturn"}


class Route(NamedTuple):
    """The class that `keys` lead to, from Home or from the league or the match called `start`."""

    screen: str
    start: str
    keys: str


ROUTES = {
    "home": Route("Home", "", ""),
    "my team": Route("Home", "mine", ""),
    "opponents": Route("Opponents", "mine", "o"),
    "starting my team": Route("LeagueTeamBuilder", "", "p 1"),
    "season alone": Route("Home", "alone", ""),
    "round report": Route("RoundReport", "alone", "v"),
    "help": Route("Help", "", "?"),
    "palette": Route("CommandPalette", "tuesday", "ctrl+p"),
    "doctor": Route("Doctor", "", "d"),
    "saved matches": Route("SavedMatches", "", "s"),
    "reference": Route("Reference", "", "b 1"),
    "arena reference": Route("Reference", "", "b 2"),
    "movement cost": Route("MovementCost", "", "b 1 f2"),
    "lab": Route("Lab", "", "x"),
    "setup": Route("MatchSetup", "", "m"),
    "team builder": Route("TeamBuilder", "", "m 1 1"),
    "map": Route("MapScreen", "", "m m"),
    "map editor": Route("LayoutEditor", "", "m m e"),
    "map editor with a piece in hand": Route("LayoutEditor", "", "m m e 2"),
    "turn limit": Route("Ask", "", "m t"),
    "players": Route("Pick", "", "m p"),
    "who starts on a roof": Route("PickMany", "", "m r"),
    "tracker": Route("Tracker", "skirmish", ""),
    "home-made tracker": Route("Tracker", "power-cut", ""),
    "board": Route("Tracker", "board", "down down right"),
    "shot on the board": Route("Tracker", "board", "n n 4 enter"),
    "the match's map": Route("MatchMap", "board", "T"),
    "kit": Route("Print", "board", "T p"),
    "against a bot": Route("Tracker", "bot", ""),
    "scoreboard": Route("Tracker", "skirmish", "z"),
    "home-made scoreboard": Route("Tracker", "power-cut", "z"),
    "arena scoreboard": Route("Tracker", "bout", "z"),
    "phones": Route("PhonesScreen", "skirmish", "@"),
    "address for phones": Route("Pick", "bout", "@ a"),
    "damage sheet": Route("SheetScreen", "skirmish", "d"),
    "summary": Route("Summary", "skirmish", "S"),
    "learn to play": Route("CoachedTracker", "", "g"),
    "replay": Route("ReplayScreen", "skirmish", "S r end"),
    "arena replay": Route("ReplayScreen", "bout", "S r end"),
    "print": Route("Print", "skirmish", "S p"),
    "printed": Route("Printed", "skirmish", "S p f f enter"),
    "arena setup": Route("BoutSetup", "", "a"),
    "arena builder": Route("ForceBuilder", "", "w 1"),
    "card library": Route("CardLibrary", "", "c"),
    "card import": Route("ImportNotes", "", "c i i enter"),
    "card editor": Route("CardEditor", "", "c c"),
    "weapon": Route("WeaponForm", "", "c c shift+tab enter"),
    "spell": Route("SpellForm", "", "c c shift+tab end up up up enter"),
    "ability": Route("AbilityForm", "", "c c shift+tab end enter"),
    "whole card": Route("CardReader", "", "c f2"),
    "arena tracker": Route("Tracker", "bout", ""),
    "casting a spell": Route("Tracker", "spells", "1 w"),
    "upkeep": Route("Tracker", "upkeep", "2"),
    "arena damage sheet": Route("SheetScreen", "bout", "2 d"),
    "arena summary": Route("Summary", "bout", "S"),
    "leagues": Route("LeagueList", "", "l"),
    "waiting for a lock": Route("Waiting", "locked", "r"),
    "empty league": Route("LeagueHome", "empty", ""),
    "league": Route("LeagueHome", "tuesday", ""),
    "fixtures": Route("FixtureList", "tuesday", "f"),
    "team": Route("TeamPage", "tuesday", "t 1"),
    "pilot": Route("PilotPage", "tuesday", "t 1 enter"),
    "roster builder": Route("LeagueTeamBuilder", "empty", "n"),
    "honours": Route("Honours", "tuesday", "h"),
    "house rules": Route("HouseRules", "empty", "s 1"),
    "result": Route("ResultForm", "tuesday", "r 1"),
    "after match": Route("AfterMatchScreen", "tuesday", "a"),
    "warnings": Route("Problems", "undermined", "w"),
    "end the season": Route("Sure", "tuesday", "e"),
    "import": Route("ChooseFile", "tuesday", "i"),
    "import preview": Route("RosterPreview", "tuesday", "i r enter"),
    "encoding": Route("PickEncoding", "tuesday", "i w enter e"),
    "merge": Route("ChooseFiles", "tuesday", "M"),
    "merge preview": Route("MergePreview", "tuesday", "M s enter"),
    "web site": Route("Ask", "tuesday", "W"),
    "export menu": Route("Menu", "tuesday", "X"),
    "export": Route("ChooseFile", "tuesday", "X 1"),
    "arena league": Route("LeagueHome", "pit", ""),
    "arena team": Route("TeamPage", "pit", "t 1"),
    "arena model": Route("PilotPage", "pit", "t 1 enter"),
    "arena roster builder": Route("LeagueForceBuilder", "pit", "n"),
    "arena honours": Route("Honours", "pit", "h"),
    "arena house rules": Route("HouseRules", "pit", "s 3"),
    "arena result": Route("ResultForm", "pit", "r 1"),
}


def stock(folder):
    """Fill `folder`, and return the id of each match by its name."""
    user_data, work, rulesets = UserData(folder / "data"), folder / "work", folder / "data/rulesets"
    for made in (work, rulesets):
        made.mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).parents[1] / "examples/invented.whac", work)
    rows = (f"Moths,Moth {number},{style}\n" for number, style in enumerate(STYLES, 1))
    (work / "rosters.csv").write_text("team,pilot,style\n" + "".join(rows))
    (work / "windows.csv").write_text((work / "rosters.csv").read_text().replace("Moths", "Mötte"), encoding="cp1252")
    (user_data.folder / "leagues").mkdir()
    (user_data.folder / "leagues/torn.json").touch()

    league = new_league(ODD, "Bees", "Crows", "The Long-Winded Wanderers XI")
    draw(league, 2)
    hurt = {f"{ODD} 1": {"fate": "out", "knock_outs": 2, "dealt": 40}, "Bees 2": {"fate": "killed"}}
    play(league, ODD, "Bees", ODD, seats=hurt)
    theirs = deepcopy(league)
    theirs.results[-1].winner = team(league, "Bees")
    play(theirs, "Crows", "The Long-Winded Wanderers XI", "Crows")
    write_bundle(Bundle(theirs, {}, frozenset()), work / "sent.json")
    undermined = new_league("Ants", "Bees", name="Undermined")
    first = play(undermined, "Ants", "Bees", "Ants")
    play(undermined, "Ants", "Bees", "Bees")
    first.parts[0].line_up[0].fate = "killed"
    arena, *_ = pit()
    arena.id = "pit"
    draw(arena, 2)
    bout(arena, "First Blood")
    for one in (league, undermined, arena, new_league(name="Empty")):
        user_data.leagues.store.write(one)

    matches = {
        "skirmish": play_script(COMBAT + "fire A2 B1 autopistol short : 9 2 2").match,
        "power-cut": opened(rulesets).play("turn : 9 5 3").match,
        "board": play_script(GENERATED + "deploy\nset A4 at=80,15\nturn : 7 3\nphase movement").match,
        "bout": play_script(JACKS + "first A\nturn\nallocate A2 3").match,
    }
    sessions = {name: user_data.adopt(match) for name, match in matches.items()}
    for session in sessions.values():
        session.close()
    return {name: session.info.id for name, session in sessions.items()}


def app_at(start, folder, matches):
    user_data = UserData(folder / "data")
    if start == "locked":
        app = PikeApp(user_data, league=user_data.leagues.read("pit"))
        app.held_by_another_copy = lock(user_data.leagues.store.path("pit"), "busy")
        return app
    if start == "mine":
        mine = MyTeam("tuesday", team(user_data.leagues.read("tuesday"), ODD))
        user_data.preferences.update(lambda preferences: setattr(preferences, "my_team", mine))
        user_data.fresh_digest(mine)
        return PikeApp(user_data)
    if start == "alone":
        league = new_league("Ants", ODD, name="Alone")
        league.id, league.teams[team(league, ODD)].bot = "alone", "rookie"
        draw(league, 2)
        play(league, "Ants", ODD, "Ants", seats={f"{ODD} 1": {"fate": "killed"}, "Ants 2": {"dealt": 30}})
        user_data.leagues.store.write(league)
        mine = MyTeam(league.id, team(league, "Ants"))
        user_data.preferences.update(lambda preferences: setattr(preferences, "my_team", mine))
        user_data.fresh_digest(mine)
        return PikeApp(user_data)
    if start == "bot":
        match = play_script(GENERATED + "deploy\nturn : 7 3").match
        return PikeApp(user_data, user_data.adopt(match, MatchInfo(app_dice=True, bots={"B": "rookie"})))
    if start in _SCRIPTS:
        return app_playing(_SCRIPTS[start], folder)
    if start in matches:
        return PikeApp(user_data, user_data.open_match(matches[start]))
    return PikeApp(user_data, league=user_data.leagues.read(start) if start else None)


def app_playing(script, folder):
    user_data = UserData(folder / "data")
    return PikeApp(user_data, user_data.adopt(play_script(script).match))
