import re
from pathlib import Path

import pytest

from pike_tui.games.arena.campaign import recruit_of
from pike_tui.games.arena.cards.words import read_card
from pike_tui.games.arena.damage_sheet import sheet
from pike_tui.games.arena.setup import Force, starting_state
from pike_tui.games.catalogue import load_rules
from pike_tui.league.competition.schedule import draw
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.seasons import add_team
from pike_tui.reports.document import Boxes, Grid, within
from pike_tui.reports.league.chat import chat_message
from pike_tui.reports.league.match_sheet import match_sheet
from pike_tui.reports.league.poster import poster
from pike_tui.reports.league.season_report import season_report
from pike_tui.reports.match.damage_sheets import match_sheets, team_sheets
from pike_tui.reports.match.summary import summary
from pike_tui.reports.render.text import as_text
from pike_tui.reports.rules.cards import quick_reference
from pike_tui.services.play.scripts import play_script
from tests.games.arena.test_season import bout, empty_pit, pit


@pytest.fixture(scope="module")
def spiked():
    return play_script((Path(__file__).parents[2] / "examples" / "arena" / "spiky-wall.pike").read_text("utf-8")).match


def boxes(document):
    return [block for block in within(document.blocks) if isinstance(block, Boxes)]


def test_a_summary_is_in_arenas_words(spiked):
    text = " ".join(as_text(summary(spiked)).split())
    assert "Anvil slams Bastion, who loses 10 boxes to the Spiky Wall, crippling its left arm." in text
    assert "BGP Red Forge earn 1, for First Blood." in text
    assert "MVP" not in text


def test_a_printed_grid_shows_its_crippled_system(spiked):
    *_, grid, systems, effects, _ = boxes(match_sheets(spiked))
    assert (grid.rows[0], grid.rows[5]) == ("123456", "llMCRR")
    assert [label for label, mark in systems.labelled() if mark == "#"] == ["L crippled"]
    assert effects.labels == ("Wounded", "Corrosion", "Fire")


def test_a_spirals_odd_branch_has_the_extra_box():
    league, _, bees = pit()
    (spiral,) = (block for block in boxes(team_sheets(LeagueState(league), bees)) if block.shape == "spiral")
    assert list(map(len, spiral.rows)) == [5, 4, 6, 5, 4, 4]


def test_no_paper_speaks_of_pike(spiked):
    league, ants, _ = pit()
    draw(league, 2)
    bout(league, "First Blood")
    sheet = match_sheet(LeagueState(league), league.season.fixtures[1])
    assert boxes(sheet)[0].walls == 8
    printouts = sheet, summary(spiked), season_report(league, league.season), quick_reference(league.rules)
    message = chat_message(league, league.season)
    assert "Brutal Gladiator Points: Ants, 1" in " ".join(as_text(message).split())
    for document in (*printouts, message, poster(league, league.season), team_sheets(LeagueState(league), ants)):
        assert not re.findall(r"\b(?:[Pp]ilots?|Hits|FENRIR|[Ss]tyle|Falls|killed|XP)\b", as_text(document))


def test_the_trackers_sheet_lists_a_cards_spells_and_their_texts():
    card = read_card("warcaster", "Witch", {"boxes": "15", "spell.1": "Bark; cost=2", "spell.1.text": "It grows."})
    rules = load_rules("arena")
    shown = sheet(rules, starting_state(rules, [Force("Ants", (card,), "◆"), Force("Bees", (card,), "▲")]), "A1")
    assert (shown.lines[-1], shown.texts) == (("Bark", "COST 2"), (("Bark", "It grows."),))


def test_sheets_list_a_cards_weapons_and_spells():
    words = {"boxes": "15", "weapon.1": "Gun; ranged pow=12 range=10 rof=2 critical=fire"}
    words |= {"weapon.2": words["weapon.1"], "spell.1": "Bark; cost=2 range=6 upkeep effect=arm+3"}
    witch = recruit_of(read_card("warcaster", "Witch", words | {"spell.1.text": "It grows."}))
    league = empty_pit()
    add_team(league, "Ants", [witch])
    add_team(league, "Bees", [witch])
    draw(league, 1)
    state = LeagueState(league)
    for document in (team_sheets(state, next(iter(league.teams))), match_sheet(state, league.season.fixtures[0])):
        rows = [row for block in within(document.blocks) if isinstance(block, Grid) for row in block.rows]
        assert ("Gun (x2)", "ranged", "10", "2", "12", "critical Fire") in rows
        assert ("Bark", "2", "6", "Upkeep, +3 ARM. It grows.") in rows
