from pike_tui.services.play.scripts import play_script


def test_an_edit_may_stand_among_the_opening_lines():
    lines = ["ruleset pike", "scenario im-invincible", 'side A "Catchers"', "set A9 hits=7", 'side B "Rats"']
    assert play_script("\n".join(lines)).match.state.units["A9"].hits == 7
