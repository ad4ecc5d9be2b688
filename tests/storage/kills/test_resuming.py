from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from tests.terminal import Terminal, both_keyboards
from tests.ui.tracking import COMBAT


@both_keyboards
def test_after_a_kill_the_app_resumes_at_the_same_question(tmp_path, kitty):
    user_data = UserData(tmp_path)
    session = user_data.adopt(play_script(COMBAT).match)
    session.close()
    with Terminal(tmp_path, kitty=kitty) as terminal:
        terminal.wait_for("Iron Wolves")
        terminal.send("\r")
        terminal.wait_for("f fire")
        terminal.send("2f3s588\r")
        terminal.wait_for("Critical on B3")
    with Terminal(tmp_path, kitty=kitty) as terminal:
        terminal.wait_for("Iron Wolves")
        terminal.send("\r")
        terminal.wait_for("Critical on B3")
        terminal.wait_for("2d12 8+8 = 16")
        terminal.send("32")
        terminal.wait_for("undo: A2 fires")
    victim = user_data.open_match(session.info.id).match.state.units["B3"]
    assert (victim.hits, victim.criticals) == (38 - 16, ("leg",))
