"""Saves that are sound JSON of the right shape, but would fail later, are refused when they are opened."""

import json

import pytest
from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.engine.notation.script import write_script
from pike_tui.games.arena.rules.fighting.collisions import ask_obstacle
from pike_tui.league.integrity import check_league
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.services.exchange.transfer import import_league
from pike_tui.storage.files import Unreadable
from pike_tui.storage.links import check_link, current_link
from tests.fuzz.samples import folder_with, saved

MATCH, LEAGUE = "matches/going-on.json", "leagues/club.json"


def edited(folder, game, name, path, value):
    """`path` has dots. A number in it is a place, in a list or a table."""
    top = json.loads(saved(game)[name])
    holder = top["match"]["1"] if name == MATCH else top
    for step in (steps := path.split(".")):
        parent, key = holder, step
        if step.lstrip("-").isdigit():
            key = list(holder)[int(step)] if isinstance(holder, dict) else int(step)
        holder = holder[key] if step is not steps[-1] else None
    parent[key] = value
    top.pop("key-order", None)
    return folder_with(folder, game, name, json.dumps(top).encode())


def undone(*event):
    """The sample's last action is undone, so only a redo would meet this."""
    return "revisions.-1.entries.0.events", [event]


CONCESSIONS = [["set", side, {"conceded": True}] for side in "AB"]
DRAW = {"winner": None, "how": "no one is left"}
MATCHES = {
    "an action after a gap": ("pike", "revisions.-1.keep", 999, "follows one that is missing"),
    "a place before the first": ("pike", "revisions.-1.keep", -9, "keep"),
    "an unknown action": ("pike", "revisions.0.entries.0.action.verb", "dance", "dance"),
    "an impossible roll": ("pike", "info.draft.action.rolls", {"test.a1": [[1, 12], 13, [13]]}, "its dice cannot"),
    "a change to no one": ("pike", *undone("set", "Z9", {"hits": 1}), "Z9"),
    "a change to nothing": ("pike", *undone("set", "A1", {"colour": 1}), "colour"),
    "a change of sides": ("pike", *undone("set", "A1", {"side": "B"}), "side"),
    "an unknown critical": ("pike", *undone("set", "A1", {"criticals": ["rust"]}), "rust"),
    "an unknown gun": ("pike", *undone("set", "A1", {"guns": [["bow", 1]]}), "bow"),
    "an unknown effect": ("pike", *undone("set", "A1", {"effects": [["bored", 1]]}), "bored"),
    "an unknown rival": ("pike", *undone("set", "match", {"engagements": [["A1", "Z9"]]}), "Z9"),
    "a side left out of the order": ("pike", *undone("set", "match", {"order": ["A"]}), "each side once"),
    "an unknown winner": ("pike", *undone("set", "match", {"result": {"winner": "Z", "how": ""}}), "winner"),
    "a wound to no one": ("pike", *undone("deed", "wound", "A1", "Z9", 1), "Z9"),
    "endless luck": ("pike", *undone("luck", "A1", 10**400), "100"),
    "endless Hits": ("pike", "start.units.A1.max_hits", 10**12, "max_hits"),
    "a side with no name": ("pike", "start.sides.A.name", " ", "no name"),
    "a rule with no key": ("arena", "rules.walls.", {"title": "", "pow": 1, "moved-dice": 1, "crushed-dice": 1}, "key"),
    "no side left": ("pike", "revisions.-1.entries.0.events", CONCESSIONS, "every side has conceded"),
    "no units": ("pike", "start.units", {}, "unit"),
    "an unknown continuous effect": ("arena", *undone("set", "A1", {"effects": [["rust", "B1"]]}), "rust"),
    "marks for no column": ("arena", *undone("set", "A2", {"marks": [0]}), "does not fit its card"),
    "a broken grid": ("arena", "start.units.A2.card.grid", "x-y", "grid"),
    "a link with one team": ("arena", "info.league.teams", {"A": "ants"}, "two teams"),
    "a link to no season": ("arena", "info.league.season", 0, "season"),
}
LEAGUES = {
    "an unknown style": ("pike", "pilots.0.kind", "ninja", "ninja"),
    "a card that cannot be read": ("arena", "pilots.0.card.fists", "many", "Open Fists"),
    "a card with no text": ("pike", "pilots.0.card", {"str": True}, "not text"),
    "two results with one id": ("pike", "results.-1.id", "match-0", "twice"),
    "endless damage": ("pike", "results.0.parts.0.line_up.0.figures", {"dealt": 10**400}, "dealt"),
    "a machine with no Hits": ("pike", "results.0.parts.0.line_up.0.wear", [0, 0], "wear"),
    "a team with no pilots in a season": ("pike", "teams.0.founders", [], "team with pilots"),
    "a fixture with no id": ("pike", "fixtures.0.id", "", "fixture"),
    "an endless round": ("pike", "fixtures.0.round", 10**30, "season 1"),
}


@pytest.mark.parametrize("fault", MATCHES)
def test_a_match_with(fault, tmp_path):
    game, path, value, cause = MATCHES[fault]
    with pytest.raises(Unreadable) as caught:
        edited(tmp_path, game, MATCH, path, value).open_match("going-on")
    assert cause in str(caught.value.__cause__)


@pytest.mark.parametrize("fault", LEAGUES)
def test_a_league_with(fault, tmp_path):
    game, path, value, cause = LEAGUES[fault]
    with pytest.raises(Unreadable) as caught:
        edited(tmp_path, game, LEAGUE, path, value).leagues.read("club")
    assert cause in str(caught.value.__cause__)


def test_a_bye_in_the_place_of_a_match(tmp_path):
    league = folder_with(tmp_path, "pike").leagues.read("club")
    next(result for result in league.results if result.kind == "bye").fixture = league.results[0].fixture
    with pytest.raises(PikeError, match="wrong number of teams"):
        check_league(league)


@pytest.mark.parametrize(
    ("game", "path", "value"),
    [
        ("arena", "rules.walls.wall.title", ""),
        ("pike", "start.units.A1.guns", [["smg", 1], ["chaingun", 1]]),
        ("pike", "revisions.-2.entries.0.events", [*CONCESSIONS, ["set", "match", {"result": DRAW}]]),
    ],
    ids=["a wall with no title", "guns of another style", "every side conceding"],
)
def test_an_odd_match_that_can_still_be_played(game, path, value, tmp_path):
    match, _ = edited(tmp_path, game, MATCH, path, value).matches.file("going-on").load()
    assert match.game.offers(match.rules, match.state, "A1")
    assert write_script(match, game).startswith(f"ruleset {game}")
    if game == "arena":
        assert next(ask_obstacle(match.rules, match.state, match.state.units["A1"])).options[1].value == "wall"


def test_an_amendment_of_nothing_is_dropped(tmp_path):
    user_data = edited(tmp_path, "pike", MATCH, "info.amendment", {"start": 999})
    assert user_data.matches.file("going-on").load()[1].amendment is None


def test_a_match_under_rules_that_its_league_has_lost(tmp_path):
    user_data = edited(tmp_path, "pike", MATCH, "info.league.rules", 1)
    match, info = user_data.matches.file("going-on").load()
    league = user_data.leagues.read("club")
    league.rulebooks = [replace(league.rules, title="Other rules")]
    with pytest.raises(PikeError, match="Club does not have the teams or the rules"):
        check_link(league, match, info.id, info.league)


def test_a_match_finds_its_rules_in_another_place(tmp_path):
    user_data = edited(tmp_path, "pike", MATCH, "info.league.rules", 1)
    match, info = user_data.matches.file("going-on").load()
    assert current_link(user_data.leagues.read("club"), match, info.league).rules == 0


def test_a_pilot_whose_style_the_rules_have_dropped(tmp_path):
    league = folder_with(tmp_path, "pike").leagues.read("club")
    team = next(iter(league.teams.values()))
    for pilot in team.pilots.values():
        pilot.kind = "ninja"
    with pytest.raises(PikeError, match="ninja"):
        LeagueState(league).line_up(team.id)


def test_an_export_that_would_clear_the_screen(tmp_path):
    user_data = edited(tmp_path, "pike", "export", "league.results.0.how", "\x1b[2J")
    with pytest.raises(PikeError, match="control code"):
        import_league(user_data.leagues, tmp_path / "export", "Copy")
