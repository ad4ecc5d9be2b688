import re

import pytest
from msgspec.structs import replace

from pike_tui.games.campaign import Recruit, Supply, Wear
from pike_tui.games.catalogue import game_called, load_rules
from pike_tui.games.pike.printouts import QUICK
from pike_tui.league.competition.schedule import open_fixtures
from pike_tui.reports.render.pdf import as_pdf
from pike_tui.reports.render.text import as_text
from pike_tui.services.demo import demo
from pike_tui.services.printing import printouts
from tests.bouts import set_up
from tests.long_runs import long

RULES = load_rules("pike")
PIKE = game_called("pike").printouts


@pytest.fixture
def sample():
    with demo() as opened:
        yield opened


def pages(printout, size):
    return len(re.findall(rb"/Type\s*/Page\b", as_pdf(printout.build(), size)))


def prose(printout):
    return " ".join(as_text(printout.build()).split())


@pytest.mark.parametrize("size", [long("a4"), "letter"])
def test_page_counts(sample, size):
    user_data, league = sample
    single = [printouts.recorded_summary(user_data, league, result) for result in league.results[-1:]]
    single += [printouts.fixture_sheet(league, fixture) for fixture in open_fixtures(league)[:1]]
    single += [printouts.quick_rules(league.rules), printouts.rule_cards(league.rules)]
    assert [pages(printout, size) for printout in single] == [1] * 4
    assert pages(printouts.damage_sheets(league, next(iter(league.teams))), size) == 1


def test_a_damage_sheet_marks_what_is_carried_over():
    guns = Supply("autopistol", 1, 2), Supply("autopistol", 0, 2, lost=True)
    worn = PIKE.recruit_sheet(RULES, Recruit("Jo", "woo", wear=Wear(28, 35, guns, ("leg",))))
    assert "".join(worn.boxes).replace(" ", "") == "." * 28 + "#" * 7
    assert worn.ticks[0] == (("Autopistol", ".#"), ("Autopistol (lost)", "##"))
    assert ("Leg", ".#") in worn.ticks[1]
    blank = PIKE.recruit_sheet(RULES, Recruit("Jo", "woo"))
    assert "#" not in repr((blank.boxes, blank.ticks))


def test_the_quick_reference_finds_all_that_it_quotes_and_marks_house_values():
    for topic in PIKE.quick_reference(RULES):
        texts = [text for part in topic.parts for text in getattr(part, "headers", None) or [part.text]]
        assert [words for words in QUICK[topic.title] if not any(t.startswith(words) for t in texts)] == []
    text = prose(printouts.quick_rules(RULES))
    assert "12 or more hits.*" in text
    assert "19 or more is a critical too. " in text


def test_a_summary_falls_back_on_the_league_when_the_journal_is_gone(sample):
    user_data, league = sample
    printout = printouts.recorded_summary(user_data, league, league.results[0])
    assert "Key moments" in prose(printout)
    user_data.matches.file(league.results[0].id).path.unlink()
    assert "Its log is missing" in prose(printout)


def test_a_past_season_shows_its_own_results(sample):
    _, league = sample
    before = printouts.whole_season(league, league.season).build()
    first = league.season
    league.seasons.append(type(first)(number=2, rules=0, teams=first.teams))
    after = printouts.whole_season(league, first).build()
    assert replace(after, blocks=after.blocks[-10:]) == replace(before, blocks=before.blocks[-10:])
    assert "No matches yet" in prose(printouts.whole_season(league, league.season))
    assert "W v" not in prose(printouts.whole_season(league, league.season))


def test_arenas_cards_and_quick_reference_are_a_page_each():
    rules = set_up().match.rules
    assert [pages(printout(rules), "letter") for printout in (printouts.rule_cards, printouts.quick_rules)] == [1, 1]
