import pytest
from rich.cells import cell_len

from pike_tui.engine.notation.lines import quote
from pike_tui.engine.notation.script import play_lines, read_script
from pike_tui.reports.document import Chart, Document, Grid, Paragraph, within
from pike_tui.reports.match.luck import percentiles, verdict
from pike_tui.reports.match.moments import key_moments
from pike_tui.reports.match.summary import summary
from pike_tui.reports.render.layout import wrap
from pike_tui.reports.render.text import as_text
from pike_tui.services.play.scripts import play_script
from tests.home_made import opened

OPENING = """ruleset pike
scenario king-of-the-castle
side A "Wolves" chan woo woo sigourney arnie
side B "Saints" arnie arnie woo chan sigourney
"""


def played(*lines):
    return play_script(OPENING + "\n".join(lines)).match


def prose(match):
    return " ".join(as_text(summary(match)).split())


def test_figures_count_the_hits_really_lost():
    match = played(
        "set B1 hits=5", "turn : 7 3", "fire A2 B1 autopistol short count=1 : 9 8", "fire A2 B2 autopistol long : 1"
    )
    wolves, saints = (block for block in summary(match).blocks if isinstance(block, Grid))
    assert wolves.rows[1] == ("A2", "Woo", "35/35", "5", "0", "1", "50% of 2", "0", "still in")
    assert saints.rows[0] == ("B1", "Arnie", "0/45", "0", "5", "0", "-", "0", "knocked out")
    assert "MVP" not in prose(match)
    assert "First blood: A2 hits B1 with the autopistol for 8. B1, with only 5 Hits left, is knocked out." in prose(
        match
    )
    assert "Unfinished: play stands in the Combat phase of turn 1." in prose(match)
    play_lines(match, read_script("concede B"))
    assert "MVP A2 (Wolves), with 5 damage and 1 knock-out." in prose(match)


def test_a_push_is_told_for_both_and_wins_the_match():
    roofs = [f"set {unit} roof=yes" for unit in ("A1", "A2", "B1")]
    push = "melee A1 B1 push=A1 edge=12 : 9 4  1 3 3 3  12 10 5 4  4  1"
    match = played(*roofs, "turn : 7 3", "engage A1 B1 : 1", push, "end")
    assert [moment.text for moment in key_moments(match)] == [
        "A2 starts on the roofs, and stays there to win it.",
        "A1 goes over the edge, and the fall costs 4 Hits.",
        "First blood: A1 sends B1 over the edge, and the fall costs 19 Hits, a critical (sensors). "
        "B1 is the last opponent to leave the roofs.",
    ]
    assert "Victory for Wolves: alone on the roofs." in prose(match)


def test_a_moment_refers_back_only_to_one_that_is_told():
    roofs = [f"set {unit} roof=yes" for unit in ("A1", "B1")]
    push = "melee A1 B1 push=A1 edge=12 : 9 4  1 3 3 3  12 10 5 4  4  1"
    match = played(*roofs, "set A1 hits=4", "turn : 7 3", "engage A1 B1 : 1", push)
    assert key_moments(match)[-1].text.startswith("First blood: In the same clash, A1 sends B1 over the edge")
    assert key_moments(match, 1)[0].text.startswith("First blood: A1 sends B1 over the edge")


def test_no_one_is_the_last_to_leave_the_roofs_while_a_team_mate_is_up():
    roofs = [f"set {unit} roof=yes" for unit in ("A1", "A2", "B1", "B2")]
    lines = [*roofs, "set match turns=1", "turn : 7 3", "descend B1", "end"]
    match = play_script(OPENING.replace("pike", "pike-club") + "\n".join(lines)).match
    assert key_moments(match)[-1].text == "B1 never gets back onto the roofs."


def test_the_heaviest_attack_names_its_pilot():
    match = played('set A2 name="Ada"', "turn : 7 3", "fire A2 B1 autopistol short count=1 : 10 2")
    assert "2, by Ada" in as_text(summary(match))


def test_an_overruled_rule_is_on_the_record_and_harming_a_friend_earns_nothing():
    text = prose(played("turn : 7 3", "fire A2 A3 autopistol short force : 9 2 2", "concede A"))
    assert "Rules overruled --------------- Turn 1 A2 fires 2 x autopistol at A3. Overruled: A3 is on the same" in text
    assert "Wolves concede." in text
    assert "MVP" not in text


def test_the_small_print_gives_credit_and_owns_up_to_house_values():
    text = prose(played())
    assert all(words in text for words in ("has not started", "Psigh Dimitrios", "house values"))


@pytest.mark.parametrize(
    "name", ['Åsa & "Bo" <b>', "[/red]", "鉄人", "=1+1", "{B1}", "鉄" * 60, "Long name " * 5 + "x"]
)
def test_any_name_stays_text_and_the_columns_line_up(name):
    named = [f"set {who} name={quote(name)}" for who in ("A", "A2")]
    match = played(*named, "turn : 7 3", "fire A2 B1 autopistol short : 9 2 2")
    lines = as_text(summary(match)).splitlines()
    assert key_moments(match)[0].text == f"First blood: {name} hits B1 with the autopistol for 4."
    assert max(map(cell_len, lines)) <= 80
    assert len({cell_len(line.partition("35/35")[0]) for line in lines if "35/35" in line}) == 1


def test_each_roll_is_ranked_as_its_roller_would():
    # A d12 showing n beats n - 1 faces and ties one. A test, a fall and a critical want the other end.
    roofs = [f"set {unit} roof=yes" for unit in ("A1", "B1")]
    push = "melee A1 B1 push=A1 edge=12 : 9 4  1 1 1 1  12 10 10 10  4  1"
    rolls = percentiles(played("set B1 hits=50", *roofs, "turn : 7 3", "engage A1 B1 : 1", push))
    assert rolls["A"][1:] == [96, 71, 96, 100]
    assert rolls["B"][1:] == [29, 4, 0, 65, 96]
    assert rolls["A"][0] > rolls["B"][0]


@pytest.mark.parametrize(
    ("rolls", "said"),
    [([99] * 4, "too few to judge"), ([55] * 9, "about par"), ([60] * 9, "lucky"), ([40] * 36, "very unlucky")],
)
def test_luck_is_judged_by_the_number_of_rolls(rolls, said):
    assert verdict(rolls) == said


def test_the_chart_has_each_sides_hits_at_the_end_of_each_turn():
    match = played("turn : 7 3", "fire A2 B1 autopistol short : 9 2 2", "turn : 7 3")
    chart = next(block for block in within(summary(match).blocks) if isinstance(block, Chart))
    assert chart.labels == ("Start", "1", "2")
    assert [series.values for series in chart.series] == [(178, 178, 178), (188, 184, 184)]


def test_only_the_best_moments_are_told():
    shots = [f"fire A{unit} B{unit} autopistol short : 9 2 2" for unit in (2, 3)]
    match = played("set B3 hits=1", "turn : 7 3", *shots, "concede B")
    assert len(key_moments(match)) == 3
    assert [moment.text[:11] for moment in key_moments(match, 2)] == ["First blood", "Saints conc"]


def test_a_criticals_own_damage_is_told_apart_from_the_blow():
    match = played("turn : 7 3", "fire A2 B1 autopistol short : 9 10 10  8 6  1")
    assert key_moments(match)[0].text.endswith("for 20, a critical (internal blast) that costs 6 more.")


def test_text_carries_no_code_that_a_terminal_would_obey():
    assert "\x1b" not in as_text(Document("Edited \x1b[2J by hand", "", (Paragraph("\x1b]0;title\x07"),)))


def test_reinforcements_are_not_in_until_they_arrive(tmp_path):
    def guards():
        blocks = list(within(summary(scene.match).blocks))
        (chart,) = (block for block in blocks if isinstance(block, Chart))
        grid = [block for block in blocks if isinstance(block, Grid)][1]
        return [row[-1] for row in grid.rows], chart.series[1].values[-1]

    scene = opened(tmp_path).next_turn()
    # The Guards' Arnie and Woo have 50 and 38 Hits, and two Chans come in turn 3.
    assert guards() == (["still in"] * 2 + ["yet to arrive"] * 2, 50 + 38)
    assert "Guards: 2 of 4 still in" in prose(scene.match)
    scene.play("concede A", "concede C")
    assert guards()[0][2:] == ["never arrived"] * 2


def test_a_long_name_breaks_at_its_hyphen():
    assert wrap("Gus McAllister-Jones", 14) == ["Gus", "McAllister-", "Jones"]


def test_a_fall_is_told_at_its_full_damage_and_a_gangway_is_only_hit():
    board = ["board 60x40", "piece gangway 20,10", "set B3 at=20,10 roof=yes hits=8"]
    board += ["set A2 at=20,30 facing=n", "set A3 at=25,25 facing=n"]
    first_blood = "fire A2 B3 autopistol count=1 : 9 1"
    match = played(*board, "turn : 7 3", first_blood, "fire A3 G1 autopistol : 9 10 10  12 6 6 5")
    assert [moment.text for moment in key_moments(match)][1:] == [
        "A3 hits Gangway 1 with the autopistol for 20. Gangway 1 collapses.",
        "A3 sends B3 over the edge, and the fall deals 17. No enemy was hit harder. "
        "B3, with only 7 Hits left, is knocked out.",
    ]
