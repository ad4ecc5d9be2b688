"""Playing on the board. Most of these drive the tracker's controls, and need no screen."""

import pytest

from pike_tui.engine.board_views import Square, Trace
from pike_tui.engine.notation.script import write_script
from pike_tui.reports.render.map_drawing import KINDS
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.ui.tracker.board.bars import board_keys
from pike_tui.ui.tracker.board.sidebar import draw_sidebar
from pike_tui.ui.tracker.board.viewport import Viewport
from pike_tui.ui.tracker.controls import Controls
from pike_tui.ui.widgets.board import HUGE, LARGE, MEDIUM, SMALL, Marks, draw_board
from tests.ui.tracking import GENERATED, SIDES, tracker

OPENING = f"ruleset pike\nscenario skirmish\n{SIDES}"
PLACED = f"""{OPENING}board 100x60
piece building 40,0 5x15
piece wall 30,30
piece roof 60,40 10x10
piece roof 85,40 10x10
piece gangway 70,40 15x5
piece ramp 55,40
piece station 0,55
piece station 95,0
set A1 at=10,30 facing=e targeting=3 move=20
set A2 at=30,5 facing=e
set A3 at=65,40 facing=e move=20
set A4 at=5,45 facing=e
set A5 at=0,0 facing=e
set B1 at=35,30 facing=w
set B2 at=50,5 facing=w
set B3 at=95,10
set B4 at=95,15
set B5 at=95,20
turn : 7 3
"""
MOVEMENT, COMBAT = PLACED + "phase movement\n", PLACED + "phase combat\n"


@pytest.fixture
def playing(tmp_path):
    def play(script, keys=""):
        controls = Controls(UserData(tmp_path).adopt(play_script(script).match))
        return press(controls, keys)

    return play


def press(controls, keys):
    for key in keys.split():
        assert controls.press(" " if key == "space" else key), key
    return controls


def unit(controls, name):
    return controls.session.match.state.units[name]


def test_the_sides_place_in_turn_and_one_key_places_the_rest(playing):
    controls = playing(GENERATED, "left enter")
    assert (unit(controls, "A1").at, controls.cursor) == ((14, 1), "B1")
    press(controls, "n")
    assert unit(controls, "B5").at and not unit(controls, "A2").at
    assert playing(GENERATED, "N").answering.question.prompt.startswith("Initiative")


def test_where_the_roofs_decide_the_rest_are_placed_on_them(playing):
    controls = playing(GENERATED.replace("skirmish", "king-of-the-castle"), "n")
    assert all(unit(controls, f"A{number}").roof for number in range(1, 6))


def test_a_move_ends_facing_the_nearest_enemy_unless_a_key_turns_it(playing):
    assert unit(playing(MOVEMENT, "up enter"), "A1").facing == "e"
    controls = playing(MOVEMENT, "up ] ] enter")
    assert (unit(controls, "A1").at, unit(controls, "A1").facing, controls.cursor) == ((2, 5), "s", "A2")
    assert controls.session.board().view.last.cells == ((2, 6), (2, 5))


def test_every_square_that_is_offered_can_be_moved_to(playing):
    controls = playing(MOVEMENT)
    board = controls.session.board()
    for name in ("A1", "A3", "A5"):
        prospects = [board.prospect(name, square) for square in board.reach(name).squares]
        assert prospects and all(each.action and not each.why_not for each in prospects)


def test_a_move_too_far_is_refused_and_can_be_overruled(playing):
    controls = playing(MOVEMENT, "square:2,0")
    assert "costs 30 cm" in controls.notice and unit(controls, "A1").at == (2, 6)
    assert unit(press(controls, "!"), "A1").at == (2, 0)


@pytest.mark.parametrize("key", ["escape", "1", "unit:A1"])
def test_a_cursor_that_has_strayed_comes_back_to_its_unit(playing, key):
    assert unit(playing(MOVEMENT, f"shift+up ] {key} up enter"), "A1").at == (2, 5)


def key_bar(controls, width=80):
    return board_keys(controls.view, controls.board_cursor, controls.session.offers(controls.cursor), width).plain


def test_the_key_bar_says_what_can_be_done_where_the_unit_cannot_go(playing):
    assert key_bar(playing(MOVEMENT, "shift+up")).startswith(" esc cursor back")
    assert key_bar(playing(MOVEMENT, "left down down down")).startswith(" enter choose")
    assert "esc" not in key_bar(playing(MOVEMENT, "up"))


def test_the_key_bar_names_an_action_once(playing):
    assert key_bar(playing(COMBAT)).count("fire") == 1


async def test_a_key_that_drops_the_offer_to_overrule_takes_it_off_the_screen(tmp_path):
    async with tracker(tmp_path, MOVEMENT) as seat:
        await seat.keys("shift+up enter")
        assert "Press !" in seat.text
        await seat.keys("y")
        assert "Press !" not in seat.text


async def test_five_targets_leave_room_for_the_chosen_units_ammunition(tmp_path):
    places = "".join(f"set A{n} at=10,{n * 5} facing=e\nset B{n} at=30,{n * 5} facing=w\n" for n in range(1, 6))
    async with tracker(tmp_path, f"{OPENING}board 150x90\n{places}turn : 7 3\nphase combat\n") as seat:
        fourth, own = (row.partition("│")[2].split() for row in seat.rows[17:19])
        assert fourth[2] == "…" and own == ["Chan", "●●"]


def test_a_side_that_may_start_anywhere_gathers_round_the_unit_that_it_placed(playing):
    controls = playing(f"ruleset pike\nscenario convoy\n{SIDES}board 150x90\nplace B1 100,20\ndeploy B\n")
    assert {unit(controls, f"B{n}").at for n in range(2, 6)} == {(20, 3), (19, 4), (21, 4), (20, 5)}


def test_the_choice_to_evade_says_what_each_answer_does(playing):
    controls = playing(MOVEMENT + "set A5 at=35,35\n", "5 square:7,6")
    while controls.answering.question.kind == "roll":
        press(controls, "1 enter")
    stand, evade = controls.answering.question.options
    assert stand.detail == "stands and fights" and "wins a piloting test" in evade.detail


def test_a_click_cannot_skip_another_sides_go(playing):
    controls = playing(MOVEMENT, "square:7,6 square:8,6")
    assert controls.cursor == "B1" and "The go is with" in controls.notice
    assert "waits for Movement" in playing(PLACED, "square:7,6 square:8,6").notice


def test_a_square_chosen_in_activation_finishes_it_and_is_kept_for_movement(playing):
    controls = playing(PLACED, "2 down enter")
    assert (controls.view.overview.phase, controls.view.overview.go) == ("Activation", "B")
    assert unit(press(controls, "n enter"), "A2").at == (6, 2)


def test_undo_forgets_a_square_chosen_in_activation(playing):
    controls = playing(PLACED, "2 down enter")
    controls.undo()
    assert press(controls, "n n").cursor == "A1"


async def test_the_apps_dice_leave_out_what_is_for_real_ones_and_enter_rolls(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("enter")
        assert "it missed" in seat.text
        await seat.keys("D")
        assert "it missed" not in seat.text and "enter or space roll" in seat.text
        seat.session.random.seed(1)
        await seat.keys("enter")
        assert seat.session.match.entries[-1].action.verb == "fire"


def test_n_finishes_one_sides_go(playing):
    controls = playing(MOVEMENT, "n")
    assert (controls.view.overview.phase, controls.view.overview.go) == ("Movement", "B")
    assert press(controls, "n").view.overview.phase == "Combat"


def test_the_cursor_takes_the_storey_that_can_be_reached_and_c_the_other(playing):
    assert unit(playing(MOVEMENT, "3 right right enter"), "A3").roof
    script = MOVEMENT + "set A1 at=75,30\n"
    assert not unit(playing(script, "square:15,8"), "A1").roof
    assert playing(script, "down down c").board_cursor.square == Square(15, 8, True)


def test_a_unit_that_moves_next_to_an_enemy_engages_with_one_key(playing):
    controls = playing(MOVEMENT, "square:6,6")
    assert controls.cursor == "A1"
    assert press(controls, "g").answering.action.words == {"unit": "A1", "target": "B1"}


def test_the_vehicle_drives_to_the_cursor(playing):
    controls = playing(GENERATED.replace("skirmish", "convoy") + "turn : 7 3\nphase movement\n", "V left enter")
    assert unit(controls, "V").driven == 5


def test_the_odds_from_a_square_are_the_rules(playing):
    board = playing(MOVEMENT).session.board()
    # Targeting 3, a heavy target +1 and the smg's Acc against 12 on a d12. Within 10 cm is short range.
    rules = play_script(MOVEMENT).match.rules
    for square, short in ((Square(2, 6), 0), (Square(5, 6), rules.shooting.short_range)):
        faces = 1 + 3 + 1 + rules.guns["smg"].acc + short
        shot = board.prospect("A1", square).shots[0]
        assert (shot.other, shot.chance, shot.cover) == ("B1", f"{faces / 12:.0%}", True)
    turned_away = board.prospect("A1", Square(2, 6), "w")
    assert not turned_away.shots and "B1" in [threat.other for threat in turned_away.threats]


def test_the_odds_of_a_shot_into_a_melee_leave_out_the_hits_that_stray(playing):
    def chance(script):
        return playing(script).session.board().prospect("A1", Square(2, 6)).shots[0].chance

    # Targeting 3, a heavy target +1 and the smg's Acc, against 12 on a d12. Half of the hits stray.
    faces = 1 + 3 + 1 + play_script(MOVEMENT).match.rules.guns["smg"].acc
    beside = MOVEMENT + "set A4 at=35,35 bravado=12\n"
    assert chance(beside) == f"{faces / 12:.0%}"
    assert chance(beside + "engage A4 B1 : 1\n") == f"{faces / 24:.0%}"


def test_a_target_whose_hologram_turns_shots_aside_comes_last_with_no_chance(playing):
    script = PLACED + "set B5 at=20,30 facing=w\nturn : 3 7\nhologram B5 : 6\nphase movement\n"
    shots = playing(script).session.board().prospect("A1", Square(2, 6)).shots
    assert shots[0].other == "B1"
    assert (shots[-1].other, shots[-1].chance, shots[-1].about) == ("B5", "0%", "a hologram turns it aside")


def test_a_unit_does_not_hide_the_station_under_it(playing):
    board = playing(MOVEMENT + "set A4 at=0,55 hits=30\n").board_cursor.board.view
    assert draw_board(board, LARGE)[-1].plain.startswith("⌂30")


def test_a_blocked_shot_says_and_shows_what_blocks_it(playing):
    controls = playing(COMBAT, "2 square:10,1")
    assert "behind the building at 40,5" in controls.notice
    assert controls.board_cursor.prospect.trace.blocked_at == (8, 1)


def test_an_action_key_with_a_gangway_chosen_is_refused(playing):
    assert playing(MOVEMENT, "up enter G b").alarm


def test_with_no_enemy_in_sight_f_does_not_fire_at_a_gangway(playing):
    controls = playing(COMBAT + "set A1 at=80,50 facing=w\n", "1 f")
    assert not controls.answering and "is behind" in controls.notice


def test_enter_wastes_no_ammunition_on_a_shot_that_cannot_hit(playing):
    controls = playing(COMBAT + "set A1 targeting=-3\n", "1 enter")
    assert not controls.answering and "cannot hit" in controls.notice
    assert press(controls, "f").answering


def test_a_unit_whose_only_target_is_hidden_is_told_so(playing):
    script = PLACED + "set B1 at=95,25\nset B5 at=20,30 facing=w\nturn : 7 3\n"
    controls = playing(script + "hologram B5 : 1\nphase combat\n", "1")
    assert "hidden by a hologram" in controls.board_cursor.prospect.why_not


def test_a_crowded_key_bar_keeps_its_first_and_last_keys_whole(playing):
    bar = key_bar(playing(COMBAT, "1"), 50)
    assert bar.startswith(" enter fire") and "yet to act)" in bar and "…" not in bar


def test_a_click_picks_the_target(playing):
    assert playing(COMBAT, "square:7,6").answering.action.words["target"] == "B1"
    script = COMBAT + "set B2 at=20,20\n"
    assert playing(script, "f square:4,4").answering.action.words["target"] == "B2"


def test_the_cursor_passes_over_a_nearer_target_that_cannot_be_hit(playing):
    near = COMBAT + "set A1 targeting=0\nset B4 at=30,35\n"
    assert playing(near).board_cursor.square.cell == (6, 7)
    cursor = playing(near + "set B4 option=sprint\n").board_cursor
    assert [square.cell for square in cursor.reach.targets] == [(7, 6), (6, 7)]
    assert cursor.square.cell == (7, 6)


def test_the_cursor_passes_over_a_nearer_target_that_is_fighting_a_friend(playing):
    script = MOVEMENT + "set B4 at=20,30\nset A4 at=20,35\nengage A4 B4\nphase combat\n"
    cursor = playing(script, "1").board_cursor
    assert [square.cell for square in cursor.reach.targets] == [(7, 6), (4, 6)]
    assert cursor.square.cell == (7, 6)


@pytest.mark.parametrize(("x", "gun"), [(20, "chaingun"), (35, "rocket pod")])
def test_the_choice_of_guns_starts_on_the_one_whose_odds_were_shown(playing, x, gun):
    # At 25 cm only the rocket pods are at short range.
    controls = playing(COMBAT + f"set A5 at=10,25 facing=e\nset B1 at={x},25\n", "5")
    assert gun in controls.board_cursor.prospect.text
    assert press(controls, "enter").answering.highlighted.label == gun


def test_a_move_is_amended_with_the_cursor(playing):
    controls = playing(MOVEMENT, "3 right right enter 1 up enter")
    controls.amend(len(controls.view.log) - 2)
    press(controls, "option:to")
    assert controls.board_cursor.square == Square(13, 8, True)
    press(controls, "square:11,8 y")
    assert (unit(controls, "A3").at, unit(controls, "A3").roof, unit(controls, "A1").at) == ((11, 8), False, (2, 5))
    match = controls.session.match
    assert play_script(write_script(match, "pike")).match.state == match.state


@pytest.mark.parametrize("scale", [SMALL, MEDIUM, LARGE, HUGE])
def test_every_square_has_its_cells_whatever_is_marked(playing, scale):
    cursor = playing(MOVEMENT + "set A4 at=75,40\nset B3 at=75,40 roof=yes\n", "right right").board_cursor
    marks = Marks("A1", cursor.reach.squares, cursor.prospect.trace, cursor.square, "e")
    rows = draw_board(cursor.board.view, scale, marks)
    assert [row.cell_length for row in rows] == [20 * scale.across] * (12 * scale.down)


def test_the_board_marks_scenery_as_the_printed_map_does(playing):
    board = playing(PLACED).board_cursor.board.view
    rows = [row.plain for row in draw_board(board, SMALL)]
    for kind, x, y in (("building", 8, 0), ("wall", 6, 6), ("roof", 12, 8), ("ramp", 11, 8)):
        assert rows[y][2 * x : 2 * x + 2] == KINDS[kind][0]


async def test_a_unit_that_may_start_anywhere_is_told_so_and_the_table_is_not_dotted(tmp_path):
    async with tracker(tmp_path, f"{OPENING}board 100x60\npiece start 0,0 50x5 side=B\n", (160, 48)) as seat:
        assert "It may start anywhere" in seat.text
        assert not any("•" in row.partition("│")[0] for row in seat.rows)
        await seat.keys("enter")
        assert "It may start anywhere" not in seat.text
        assert any("•" in row.partition("│")[0] for row in seat.rows)


async def test_a_wide_sidebar_spells_out_the_states_that_the_roster_cuts_short(tmp_path):
    script = PLACED + "set A3 prone=yes\nturn : 7 3\n"
    async with tracker(tmp_path, script, (160, 48)) as seat:
        assert any(" A3 " in row and "prone" in row and "roof" in row for row in seat.rows)


async def test_a_small_table_is_drawn_larger_and_the_mouse_still_finds_its_squares(tmp_path):
    async with tracker(tmp_path, MOVEMENT, (160, 48)) as seat:
        await seat.pilot.hover(offset=(4 * 6 + 5, 1 + 6 * 3 + 2))
        assert "to 20,30, facing E: 10 of 22 cm" in seat.text and " A1→    ●  [ A1→  ]" in seat.text


async def test_the_mouse_shows_the_path_and_moves_the_unit(tmp_path):
    async with tracker(tmp_path, MOVEMENT, (120, 40)) as seat:
        await seat.pilot.hover(offset=(4 * 4, 1 + 6 * 2))
        assert "to 20,30, facing E: 10 of 22 cm" in seat.text and "A1→  ● [A1→ ]" in seat.text
        await seat.pilot.click(offset=(4 * 4, 1 + 6 * 2))
        assert seat.state.units["A1"].at == (4, 6)


async def test_four_sides_hits_stay_in_view_beside_the_dice(tmp_path):
    more = 'side C "Three" chan woo woo sigourney arnie\nside D "Four" chan woo woo sigourney arnie\n'
    script = f"{OPENING}{more}board seed=3\ndeploy\nset A1 at=0,0 facing=e\nset B1 at=5,0\nturn : 7 3 2 1\nphase combat"
    async with tracker(tmp_path, script) as seat:
        await seat.keys("enter")
        assert "To hit" in seat.text
        sidebar = "".join(row[61:] for row in seat.rows).replace("•", " ").replace(">", " ")
        assert all(f"{name} {each.hits}" in sidebar for name, each in seat.state.units.items() if each.piloted)


async def test_a_large_table_scrolls_to_the_cursor(tmp_path):
    async with tracker(tmp_path, f"{OPENING}board 300x300\npiece building 295,295\n") as seat:
        assert "██" not in seat.text
        await seat.keys("shift+right " * 7 + "shift+down " * 12 + "up")
        assert "██" in seat.text


def drawn(script, playing, marks):
    return [row.plain for row in draw_board(playing(script).board_cursor.board.view, SMALL, marks)]


def test_the_cursor_on_a_unit_is_bracketed(playing):
    assert "[1→]" in drawn(MOVEMENT, playing, Marks("A2", cursor=Square(2, 6, False)))[6]


@pytest.mark.parametrize(("upstairs", "shown"), [(True, "[3▶]"), (False, "[4↓]")])
def test_the_cursor_shows_each_of_two_units_in_a_square_with_its_facing(playing, upstairs, shown):
    script = MOVEMENT + "set A4 at=75,40 facing=s\nset B3 at=75,40 roof=yes facing=e\n"
    assert "34" in drawn(script, playing, Marks())[8]
    assert shown in drawn(script, playing, Marks(cursor=Square(15, 8, upstairs)))[8]


@pytest.mark.parametrize(("other_roof", "mark"), [("10,20", "║║"), ("20,10", "══")])
def test_a_gangway_of_one_square_runs_between_its_roofs(playing, other_roof, mark):
    script = f"{OPENING}board 100x60\npiece roof 10,10\npiece roof {other_roof}\n"
    script += "piece gangway 10,15\n" if mark == "║║" else "piece gangway 15,10\n"
    assert mark in "".join(drawn(script, playing, Marks()))


def test_both_ends_of_a_shot_are_in_view_whenever_they_fit(playing):
    viewport = Viewport()
    viewport.draw(playing(MOVEMENT).board_cursor.board.view, SMALL, Marks(), [(2, 1), (2, 8)], 40, 8)
    assert (viewport.cell_at(4, 0), viewport.cell_at(4, 7)) == ((2, 1), (2, 8))


@pytest.mark.parametrize(("shooter", "target"), [(0, 17), (17, 0), (2, 14)])
def test_a_shot_too_long_for_the_screen_keeps_both_ends_in_view(playing, shooter, target):
    script = f"{OPENING}board 150x90\nset A1 at=10,{shooter * 5} facing=s\nset B1 at=10,{target * 5} facing=n\n"
    board, viewport = playing(script).board_cursor.board.view, Viewport()
    ends = ((2, shooter), (2, target))
    lines = [line.plain for line in viewport.draw(board, SMALL, Marks(), ends, 60, 12, Trace("shot", ends))]
    assert len(lines) == 12
    clicks = {line[4:6]: viewport.cell_at(4, y) for y, line in enumerate(lines)}
    assert (clicks["1↓"], clicks["1▲"], clicks["┄┄"]) == (*ends, None)


def test_a_long_name_keeps_its_last_word_in_the_sidebar(playing):
    controls = playing(MOVEMENT + 'set A1 name="Sub for Nightingale"\n')
    board = controls.board_cursor.board.view
    rows = draw_sidebar(controls.view, board, SMALL, "A2", None, 22, 18)
    assert rows[1].plain.endswith("Sub…Nightingale 25")


def test_the_sidebar_spells_out_what_is_wrong_with_a_unit(playing):
    controls = playing(MOVEMENT + "set A1 name=Bo prone=yes\nset A2 name=Nightingale prone=yes\n")
    rows = draw_sidebar(controls.view, controls.board_cursor.board.view, SMALL, "A2", None, 22, 18)
    assert rows[1].plain.endswith(" prone 25")
    assert "Nightingale pro " in rows[2].plain
    assert any(row.plain.startswith("prone ") for row in rows)


async def test_the_short_log_under_a_board_has_what_happened_and_pages_back_through_every_line(tmp_path):
    edits = "".join(f"set B3 hits={hits}\n" for hits in range(1, 21))
    script = PLACED.replace("100x60", "150x90") + edits + "phase movement\nphase combat\n"
    async with tracker(tmp_path, script) as seat:
        assert "Combat phase" not in seat.text and "→ 18" in seat.text
        seen = ""
        for _ in range(3):
            await seat.keys("pageup")
            seen += seat.text
        assert "Combat phase" in seen
        assert [hits for hits in range(1, 21) if f"→ {hits} " not in seen.replace("\n", " ")] == []
        await seat.keys("down")
        assert "→ 17" not in seat.text


CASTLE = OPENING.replace("skirmish", "king-of-the-castle") + "board 100x60\npiece roof 40,20 20x20\n"


def test_where_the_roofs_win_units_are_placed_on_them_unless_the_player_chooses_otherwise(playing):
    controls = playing(CASTLE, "enter N")
    assert all(each.roof for each in controls.session.match.state.fenrir())


def test_a_side_that_is_alone_on_the_roofs_is_pointed_out_while_there_is_time_to_climb(playing):
    on_the_ground = "".join(f"place A{n} {n * 5},0\n" for n in range(1, 6))
    controls = playing(CASTLE + on_the_ground + "deploy\nturn : 7 3\n")
    assert "win if they end the turn alone on the roofs" in controls.view.overview.hint


def test_a_vehicle_that_has_arrived_is_not_offered_a_drive(playing):
    script = OPENING.replace("skirmish", "convoy route=10") + "board seed=1\nturn : 7 3\nphase movement\n"
    offered = [
        any(offer.key == "v" and offer.timely for offer in playing(script + more).offers()) for more in ("", "drive 10")
    ]
    assert offered == [True, False]


def test_a_unit_that_cannot_shoot_says_why(playing):
    controls = playing(PLACED + "option A1 sprint\nphase combat\n", "1")
    assert controls.board_cursor.prospect.text.endswith("chose to sprint, and cannot shoot")


def test_an_engaged_unit_is_not_counted_as_yet_to_move(playing):
    controls = playing(MOVEMENT + "set A1 at=35,25\nengage A1 B1 : 1\npass A\n")
    assert next(offer.label for offer in controls.offers() if offer.key == "n").endswith("(4 yet to act)")
