import io
from pathlib import Path

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from pike_tui.engine.notation.script import play_lines, read_script
from pike_tui.games.campaign import Recruit
from pike_tui.games.catalogue import load_rules
from pike_tui.league.model import Injury
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.seasons import add_team
from pike_tui.reports.document import Picture, within
from pike_tui.reports.league.result import result_summary
from pike_tui.reports.match.damage_sheets import match_sheets, team_sheets
from pike_tui.reports.match.moments import key_moments
from pike_tui.reports.match.summary import summary
from pike_tui.reports.render.pdf import as_pdf
from pike_tui.reports.render.text import as_text
from pike_tui.reports.rules.cards import style_cards
from pike_tui.services.play.scripts import play_script
from tests.bot_play import GAME, MIXED, new_match, watch
from tests.leagues import RULES, new_league, pilot, play
from tests.long_runs import long

PAPERS = ("a4", "letter")
LONG = "The Honourable Company of Scrap Merchants"[:38]


def page_counts(document):
    return [len(PdfReader(io.BytesIO(as_pdf(document, paper))).pages) for paper in PAPERS]


def prose(document):
    return " ".join(as_text(document).split())


def played(scenario, *lines):
    sides = [f"side {side} chan woo woo sigourney arnie" for side in ('A "Wolves"', 'B "Saints"')]
    return play_script("\n".join(["ruleset pike", f"scenario {scenario}", *sides, *lines])).match


def on_the_board(scenario, teams):
    match = new_match(RULES, scenario, teams, 0)
    names = (f'set {who} name="{who} {LONG[:34]}"' for who in (*match.state.sides, *match.state.units))
    play_lines(match, read_script("\n".join(names)))
    watch(match, {side: GAME.bots()["rookie"](side) for side in match.state.sides}, 1)
    return match


@pytest.mark.parametrize(
    ("scenario", "teams"),
    [long("skirmish", [MIXED] * 2), ("skirmish", [MIXED] * 4), ("im-invincible", [("woo",) * 9, ("chan",) * 3])],
)
def test_a_crowded_summary_is_one_page_with_its_board(scenario, teams):
    match, league = on_the_board(scenario, teams), new_league("Ants", "Bees")
    result = play(league, "Ants", "Bees", "Ants")
    result.note = "The lights failed twice. " * 20
    document = summary(match, league, result) if len(teams) == 2 else summary(match)
    assert page_counts(document) == [1, 1]
    (board,) = (block for block in within(document.blocks) if isinstance(block, Picture))
    standing = {unit.id for unit in match.state.units.values() if unit.piloted and unit.on_board}
    assert {label.text for label in board.drawing.labels} & set(match.state.units) >= standing


def test_the_winning_climb_outranks_first_blood():
    match = played("king-of-the-castle", "turn : 7 3", "climb A1", "fire A2 B1 autopistol short : 9 2 2", "end")
    assert [moment.text for moment in key_moments(match, 1)] == ["A1 climbs onto the roofs, and stays there to win it."]
    document = summary(match)
    assert (document.title, document.blocks[0].in_words()) == (
        "Wolves take the roofs",
        "Wolves 1, Saints 0 (on the roofs)",
    )


def test_a_convoy_that_wins_with_no_knock_outs_is_not_shown_as_level():
    match = played("convoy", "set V driven=500", "turn : 7 3", "end")
    document = summary(match)
    assert (document.title, document.blocks[0].in_words()) == ("Wolves get the convoy through", "Wolves W, Saints L")
    assert "Vehicle completes its" in key_moments(match, 1)[0].text


def test_a_typed_result_has_what_was_recorded_and_no_more():
    league = new_league("Ants", "Bees")
    bare = prose(result_summary(league, play(league, "Ants", "Bees", "Bees")))
    assert bare.startswith("Bees beat Ants")
    assert "Ants L, Bees W" in bare
    assert not any(word in bare for word in ("knock-outs", "Dealt", "Injuries", "Advances"))
    result = play(league, "Ants", "Bees", "Ants", seats={"Ants 1": {"knock_outs": 1}, "Bees 2": {"fate": "out"}})
    result.parts[1].injuries = {pilot(league, "Bees 2"): Injury(1, 2, 1, "focus")}
    result.parts[0].advances = {pilot(league, "Ants 1"): ["prowess"]}
    text, gives = prose(result_summary(league, result)), RULES.season.experience
    assert "Ants 1, Bees 0 (knock-outs)" in text
    assert f"Experience +{gives.appearance + gives.win + gives.knock_out} Ants 1." in text
    assert "Injuries Bees 2 misses 2 matches and loses 1 Focus. Advances Ants 1 takes +1 Prowess." in text


@pytest.mark.parametrize("ruleset", ["pike", "pike-club"])
def test_five_damage_sheets_fit_one_page_unshrunk(ruleset):
    league = new_league(rules=load_rules(ruleset))
    add_team(
        league,
        LONG,
        [Recruit(f"{LONG[:30]} {n}", style) for n, style in enumerate(["arnie"] * 2 + [*MIXED[:4:3], "woo"])],
    )
    sheets = team_sheets(LeagueState(league), next(iter(league.teams)))
    assert page_counts(replace(sheets, one_page=False)) == [1, 1]


@pytest.mark.parametrize("scenario", ["convoy", "skirmish"])
def test_a_matchs_sheets_take_a_page_a_side_with_its_vehicle_and_gangways(scenario):
    match = new_match(RULES, scenario, [MIXED, MIXED], 3)
    assert len(match.state.units) > 10
    assert page_counts(match_sheets(match)) == [2, 2]


def test_style_cards_are_card_sized_and_own_up_to_house_values():
    document = style_cards(RULES)
    cards = [block.drawing for block in within(document.blocks) if isinstance(block, Picture)]
    assert [(card.width, card.height) for card in cards] == [(63, 88)] * 4
    assert {"CHAN", "25*", "Sword*"} <= {label.text for label in cards[0].labels}
    assert "Technique: +2 close combat.*" in prose(document)


def test_a_typed_result_with_only_damage_has_no_fates():
    league = new_league("Ants", "Bees")
    text = prose(result_summary(league, play(league, "Ants", "Bees", "Ants", seats={"Ants 1": {"dealt": 30}})))
    assert "Dealt" in text
    assert "still in" not in text


def test_a_bout_that_goes_the_distance_is_told_by_the_harm_to_the_caster():
    # In the book's second example the crush costs Corvin 7 boxes, and he bleeds for 3 more.
    script = (Path(__file__).parents[1] / "examples" / "arena" / "spiky-wall.pike").read_text("utf-8")
    match = play_script(script + "\nset match turns=4\nend").match
    assert summary(match).blocks[0].in_words() == "Red Forge 10, Blue Guard 0 (damage on the enemy caster)"
    assert key_moments(match, 1)[0].text.startswith("Corvin loses 7 boxes to a crush")
