import pytest

from pike_tui.engine.notation.lines import quote
from pike_tui.services.play import commands
from pike_tui.storage import files
from tests.sessions import send
from tests.ui.tracking import COMBAT, SKIRMISH, TEAMS, reopened, tracker

CATCHERS = 'ruleset pike\nscenario im-invincible\nside A "Catchers"\nside B "Rats"\nturn : 7 3\nphase combat\n'


async def test_a_roll_is_prompted_with_its_die_its_number_and_the_odds(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("2 f 3 s")
        # Targeting 4, Acc 1 and short 2 need a 5. A critical is a 12, or else over 15 on 2d12: 17/64.
        assert "d12" in seat.rows[-2] and "needs 5+" in seat.rows[-2]
        assert "hit 67%  critical 27%" in seat.text
        await seat.keys("5")
        assert "d12 5 + Targeting 4 + Acc 1 + short 2 = 12, a hit" in seat.text


async def test_a_wrong_die_refuses_only_that_field(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("2 f 3 s 1 3")
        assert "A d12 has no 13" in seat.text
        await seat.keys("5 2 3 enter")
        assert "If 23 was the total, press !" in seat.text
        await seat.keys("backspace = 9 enter")
        assert seat.hits("B3") == 38 - 9


async def test_dice_may_be_typed_with_an_enter_after_each(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("2 f 3 s 5 enter 1 2 enter")
        assert seat.hits("B3") == 38
        await seat.keys("1 enter")
        assert seat.hits("B3") == 38 - 13


async def test_a_doubled_enter_rolls_no_die_and_ends_no_match(tmp_path):
    async with tracker(tmp_path, COMBAT + "set match turns=1") as seat:
        send(seat.session, commands.UseAppDice(True))
        await seat.keys("2 f enter enter enter enter")
        assert seat.session.view().under_way.action.rolls == {}
        await seat.keys("escape n enter enter")
        assert seat.state.result is None
        await seat.keys("y")
        assert seat.state.result.winner is None
        assert type(seat.app.screen).__name__ == "Summary"


async def test_it_says_why_not_and_lets_the_players_overrule(tmp_path):
    async with tracker(tmp_path, SKIRMISH + "turn : 7 3\noption A1 sprint\nphase combat") as seat:
        await seat.keys("1")
        assert "f fire" not in seat.text and "fire: chose to sprint" in seat.text
        await seat.keys("f")
        assert "Press ! to overrule" in seat.text
        await seat.keys("! 3 s 2")
        assert "Overruled: A1 chose to sprint" in seat.text
        assert seat.session.match.entries[-1].action.force


async def test_a_barred_target_can_be_overruled(tmp_path):
    async with tracker(tmp_path, SKIRMISH + "turn : 7 3\nstation B3 reload\nphase combat") as seat:
        await seat.keys("2 f 3")
        assert "B3 is in a station. Press ! to overrule" in seat.text
        await seat.keys("! s 5 1 space 1 enter")
        assert seat.hits("B3") == 36


async def test_backspace_takes_back_one_answer_and_a_wall_is_one_key(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("2 f 3 s 9 backspace")
        assert "To hit" in seat.rows[-2]
        await seat.keys("5 w 5 4 enter")
        assert seat.hits("B3") == 38 - 9 // 2


async def test_damage_by_panel_then_by_shortcut_then_undo_undoes_only_the_second(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("2 f 3 s 5 6 4 enter tab 3 e 2 0 enter")
        assert seat.hits("B3") == 20
        await seat.keys("u")
        assert seat.hits("B3") == 28


async def test_undo_crosses_the_end_of_a_turn_and_survives_a_restart(tmp_path):
    script = SKIRMISH + "turn : 7 3\ncheck A1 bravery : 12 1\nphase combat"
    async with tracker(tmp_path, script) as seat:
        before = seat.state
        await seat.keys("n 2 0")
        after = seat.state
        assert (after.turn, after.order, after.units["A1"].effects) == (2, ("B", "A"), ())
        await seat.keys("u u")
        assert seat.state == before
    async with reopened(tmp_path) as seat:
        await seat.keys("r r")
        assert seat.state == after


async def test_nine_arnies_resume_in_the_middle_of_an_attack(tmp_path):
    async with tracker(tmp_path, CATCHERS + "set A7 targeting=3\nset B2 hits=17") as seat:
        await seat.keys("7 f 2 1 s 9")
        shown = seat.text
        assert "Damage" in seat.rows[-2]
    async with reopened(tmp_path) as seat:
        assert seat.text == shown
        await seat.keys("1 2 3 enter")
        assert seat.hits("B2") == 17 - 6


async def test_twelve_units_stay_in_view_with_every_target_listed(tmp_path):
    effects = "".join(f"set A{n} hits={40 + n} effects=shaken,confused prone=yes roof=yes\n" for n in range(1, 10))
    async with tracker(tmp_path, CATCHERS + effects + "set B1 roof=yes") as seat:
        await seat.keys("g")
        for n in range(1, 10):
            assert any(f"A{n}" in row and f"{40 + n} ●● ●● ●● sha" in row.replace("con ", "") for row in seat.rows[:12])
            assert any(f"{n} A{n}" in row for row in seat.rows[12:])


async def test_a_holograms_nine_tests_go_on_one_panel(tmp_path):
    async with tracker(tmp_path, SKIRMISH + "turn : 7 3") as seat:
        await seat.keys("4 h 4 tab a tab a enter")
        for _ in range(8):
            await seat.keys("1 2 1")
        assert seat.text.count("SHAKEN") == 8 and "B5's bravery check" in seat.rows[-2]


async def test_amending_a_wall_keeps_the_later_dice_and_is_one_step(tmp_path):
    script = COMBAT + "fire A2 B3 autopistol short : 6 5 4\nfire A5 B3 chaingun short : 9 1 2 3"
    async with tracker(tmp_path, script) as seat:
        await seat.keys("a 2 w")
        assert "Hits 23 → 28" in seat.text
        assert seat.hits("B3") == 38 - 9 - 6
    async with reopened(tmp_path) as seat:
        await seat.keys("y")
        assert seat.hits("B3") == 38 - 4 - 6
        await seat.keys("u")
        assert seat.hits("B3") == 38 - 9 - 6


SURVIVOR = COMBAT + (
    "set B3 hits=25\nfire A2 B3 autopistol short : 6 5 4\nfire A5 B3 chaingun short : 9 6 6 5\n"
    "fire B1 A1 chaingun short : 9 1 1 1"
)


async def test_an_amendment_asks_for_a_roll_that_a_later_action_now_needs(tmp_path):
    async with tracker(tmp_path, SURVIVOR) as seat:
        await seat.keys("a 3 w")
        assert "Critical on B3" in seat.text
        await seat.keys("3 2 y")
        assert (seat.hits("B3"), seat.state.units["B3"].criticals, seat.hits("A1")) == (25 - 4 - 17, ("leg",), 27)


async def test_an_amendment_stops_at_the_first_misfit(tmp_path):
    async with tracker(tmp_path, SURVIVOR.replace("hits=25", "hits=12")) as seat:
        await seat.keys("a 3 5 6 space 6 enter")
        assert "B3 is out" in seat.text and "2 actions" in seat.text
        await seat.keys("y")
        assert (seat.hits("B3"), seat.hits("A1")) == (0, 30)
        await seat.keys("u")
        assert seat.hits("A1") == 27


async def test_an_action_can_be_removed(tmp_path):
    async with tracker(tmp_path, COMBAT + "fire A2 B3 autopistol short : 6 5 4\nset A1 hits=3") as seat:
        await seat.keys("a 2 x y")
        assert (seat.hits("B3"), seat.hits("A1")) == (38, 3)


async def test_the_prompt_takes_notation_and_keeps_a_bad_line(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.type(":fire a2 b3 autopistol short : 5 6 14")
        await seat.keys("enter")
        assert "A d12 has no 14" in seat.text
        await seat.keys("backspace backspace 4 enter")
        assert seat.hits("B3") == 28
        await seat.type(":fire a5 b3 chaingun long")
        await seat.keys("enter 9 1 1 1 enter")
        assert seat.hits("B3") == 25


async def test_the_roofs_are_confirmed_before_victory(tmp_path):
    script = "ruleset pike\nscenario king-of-the-castle" + TEAMS + "set B1 roof=yes\nturn : 7 3\nphase combat"
    async with tracker(tmp_path, script) as seat:
        await seat.keys("n 1 tab 2 enter")
        assert "Victory for Iron Wolves" in seat.text
        await seat.keys("y")
        assert seat.state.result.winner == "A"


async def test_conceding(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("X b y")
        assert seat.state.result.winner == "A"


async def test_the_mouse_can_play_a_shot(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        for text in ("2•A2", "f fire", "3 B3", "Short"):
            await seat.click(text)
        for face in (" 5   6 ", " 6   7 ", " 4   5 "):
            await seat.click(face)
        assert seat.hits("B3") == 28
        await seat.click("undo")
        assert seat.hits("B3") == 38


async def test_the_sheet_shows_what_hit_it_and_is_edited_in_place(tmp_path):
    async with tracker(tmp_path, COMBAT + "fire A2 B3 autopistol short : 5 6 4") as seat:
        await seat.keys("tab 3 d")
        assert "T1 -10  A2, autopistol" in seat.text and seat.text.count("×") == 10
        await seat.keys("minus down 9 enter")
        assert "from 0 to 2" in seat.text
        await seat.keys("backspace 1 space x enter")
        assert seat.hits("B3") == 27
        assert [(gun.ammo, gun.lost) for gun in seat.state.units["B3"].guns] == [(1, False), (0, True)]


@pytest.mark.parametrize("name", ['Åsa & "Bo" <b>', "[/red]", "鉄人", "=1+1", "{B1}"])
async def test_names_stay_text(tmp_path, name):
    script = COMBAT + f"set A2 name={quote(name)}\nfire A2 B3 autopistol short : 5 6 4"
    async with tracker(tmp_path, script, (170, 30)) as seat:
        await seat.keys("2")
        assert f"{name} fires 2 x autopistol at B3" in seat.text
        assert f"Name A2 → {name}" in seat.text
        assert name in seat.rows[1]


async def test_a_failed_save_is_said_at_once_and_made_good(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    async with tracker(tmp_path, COMBAT) as seat:
        with monkeypatch.context() as patch:
            patch.setattr(files.os, "fsync", full)
            await seat.keys("2 f 3 s 5 6 4 enter")
            assert "NOT SAVED" in seat.rows[0] and "No space left" in " ".join(seat.text.split())
        await seat.keys("n")
        assert "NOT SAVED" not in seat.text
    async with reopened(tmp_path) as seat:
        assert seat.hits("B3") == 28


async def test_space_puts_no_blanks_into_a_question_of_distance(tmp_path):
    async with tracker(tmp_path, "ruleset pike\nscenario convoy" + TEAMS + "turn : 7 3\nphase movement\n") as seat:
        await seat.keys("v space space space backspace")
        assert seat.session.view().under_way is None
        await seat.keys("v")
        assert "─ Drive ─" in seat.text
        assert seat.rows[-2].startswith(" ▸ How many cm")


async def test_nothing_is_cut_off_at_80_columns_with_a_long_name_and_five_gangways(tmp_path):
    script = SKIRMISH.replace("Iron Wolves", "Royal Tunbridge Wrecking Crew").replace("skirmish", "skirmish gangways=5")
    async with tracker(tmp_path, script + "turn : 7 3") as seat:
        assert "Gangway G1 20   G2 20   G3 20   G4 20   G5 20" in seat.text
        assert "options other than advance" in seat.text
        await seat.keys("n")
        assert "ramps, stations, engaging" in seat.text
        await seat.keys("e")
        assert "was 30" in seat.text


async def test_the_choice_to_slug_is_not_labelled_a_push(tmp_path):
    script = SKIRMISH + "set A1 roof=yes\nset B1 roof=yes\nturn : 7 3\nengage A1 B1 : 1\nphase combat"
    async with tracker(tmp_path, script) as seat:
        await seat.keys("1 m s")
        assert "Both slug" in [row.strip() for row in seat.rows]


async def test_enter_keeps_an_amendment_once_something_has_changed(tmp_path):
    async with tracker(tmp_path, COMBAT + "fire A2 B3 autopistol short : 9 6 4") as seat:
        await seat.keys("a enter w enter")
        assert seat.hits("B3") == 38 - 10 // 2


async def test_a_station_suggests_a_repair_when_the_guns_are_full(tmp_path):
    async with tracker(tmp_path, SKIRMISH + "set A2 hits=1\nturn : 7 3\nphase movement") as seat:
        await seat.keys("2 s enter")
        assert seat.hits("A2") > 1
