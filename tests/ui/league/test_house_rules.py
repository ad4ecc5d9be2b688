from contextlib import asynccontextmanager

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.engine.rulesets.ruleset import as_table
from pike_tui.games.catalogue import load_rules
from pike_tui.services.league.house_rules import RulesDraft
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.dialogs.questions import Sure
from pike_tui.ui.league.house_rules.screen import HouseRules
from tests.leagues import RULES, new_league, play


def at(draft, path):
    return next(setting for setting in draft.settings() if setting.path == path)


def test_every_value_is_listed_and_reads_back_as_it_is_shown():
    draft = RulesDraft(RULES)
    assert {setting.path for setting in draft.settings()} > {*RULES.origins, "styles.chan.sprint-shots"}
    for setting in draft.settings():
        draft.enter(setting, setting.text)
    assert not draft.changed


def test_a_scenario_is_edited_like_any_other_table():
    draft = RulesDraft(RULES)
    typed = {"table": "120 x 60", "sides.a.weapons": "none", "sides.b.wins": "Hold roofs, destroy vehicle"}
    for key, text in typed.items():
        draft.enter(at(draft, f"scenarios.convoy.{key}"), text)
    draft.enter(at(draft, "scenarios.im-invincible.sides.b.weapons"), "not set")
    scenarios = draft.checked().scenarios
    convoy = scenarios["convoy"]
    assert (convoy.table, list(convoy.sides["a"].weapons)) == ((120, 60), [])
    assert list(convoy.sides["b"].wins) == ["hold-roofs", "destroy vehicle"]
    assert scenarios["im-invincible"].sides["b"].weapons is None


def test_a_search_for_points_finds_the_tables_points():
    assert {setting.path for setting in RulesDraft(RULES).settings("points")} >= {"season.win", "season.draw"}


def test_an_edit_is_house_until_it_is_put_back():
    draft = RulesDraft(RULES)
    draft.enter(at(draft, "shooting.critical-on"), "18")
    assert draft.checked().origin("shooting.critical-on") == "house"
    draft.put_back(at(draft, "shooting.critical-on"))
    assert not draft.changed


def test_entries_and_optional_values_survive_a_file(tmp_path):
    draft = RulesDraft(RULES)
    draft.copy_entry("styles.sigourney", "Van Damme")
    draft.rename_entry("guns.smg", "Uzi")
    draft.rename_entry("sizes.small", "tiny")
    draft.enter(at(draft, "styles.woo.sprint-shots"), "none")
    draft.enter(at(draft, "styles.chan.sprint-shots"), "-1", from_book=True)
    draft.remove_entry("charts.focus.rows.confused")
    with pytest.raises(PikeError, match=r"charts\.focus\.rows: a roll of 4"):
        draft.checked()
    draft.enter(at(draft, "charts.focus.rows.distracted.on"), "1-5")
    draft.write(tmp_path / "ours.toml")
    rules = load_rules("ours.toml", tmp_path)
    assert as_table(rules) == as_table(draft.checked())
    assert (rules.styles["chan"].guns, rules.styles["chan"].size, rules.rank("tiny")) == (("uzi",), "tiny", 0)
    assert (rules.styles["woo"].sprint_shots, rules.origin("styles.van-damme.holograms")) == (None, "house")
    draft.load("pike", tmp_path)
    assert not draft.changed


@pytest.mark.parametrize("name", ["", "鉄人", "[/red]", "a.b", "SMG", "book"])
def test_a_name_that_a_ruleset_cannot_hold_is_refused(name):
    draft = RulesDraft(RULES)
    with pytest.raises(PikeError):
        draft.copy_entry("guns.chaingun", name)
    assert not draft.changed


@asynccontextmanager
async def opened(folder):
    league, user_data = new_league("Ants", "Bees", name="Club [/red] 鉄人"), UserData(folder)
    play(league, "Ants", "Bees", "Ants")
    app = PikeApp(user_data)
    async with app.run_test() as user:
        await app.push_screen(HouseRules(user_data.leagues.add(league)))
        yield user, lambda: user_data.leagues.read(league.id)


async def test_a_card_is_typed_in_value_after_value(tmp_path):
    async with opened(tmp_path) as (user, saved):
        await user.press("slash", *"smg", "enter", "down", "b", *"12", "enter", "x", "enter")
        assert "Maximum must be a whole number" in user.app.screen.query_one("#status").content.plain
        await user.press("backspace", "enter", "2", "enter", "escape", "s")
        league = saved()
        gun, origins = league.rules.guns["smg"], league.rules.origins
        assert (gun.short, gun.maximum, gun.acc) == (12, 30, 2)
        assert [origins[f"guns.smg.{key}"] for key in ("short", "maximum", "acc")] == ["book", "house", "book"]
        assert league.rulebooks[league.results[0].rules].guns["smg"].short == 10


async def test_a_faulty_draft_is_neither_saved_nor_lost(tmp_path):
    async with opened(tmp_path) as (user, saved):
        page = user.app.screen
        await user.press("slash", *"unhurt", "enter", "1", "enter", "escape", "s")
        assert "season.injuries.rows: a roll of 2" in page.query_one("#status").content.plain
        assert len(saved().rulebooks) == 1
        await user.press("escape")
        assert isinstance(user.app.screen, Sure)
        await user.press("y")
        assert page not in user.app.screen_stack
