from pike_tui.services.desk import Desk
from pike_tui.services.scripts import play_script
from tests.terminal import Terminal
from tests.ui.tracking import COMBAT


def test_after_a_kill_the_app_resumes_at_the_same_question(tmp_path):
    desk = Desk(tmp_path)
    table = desk.adopt(play_script(COMBAT).match)
    table.close()
    with Terminal(tmp_path) as terminal:
        terminal.wait_for("Iron Wolves")
        terminal.send("\r")
        terminal.wait_for("f fire")
        terminal.send("2f3s588\r")
        terminal.wait_for("Critical on B3")
    with Terminal(tmp_path) as terminal:
        terminal.wait_for("Iron Wolves")
        terminal.send("\r")
        terminal.wait_for("Critical on B3")
        terminal.wait_for("2d12 8+8 = 16")
        terminal.send("32")
        terminal.wait_for("undo: A2 fires")
    victim = desk.open_match(table.info.id).match.state.units["B3"]
    assert (victim.hits, victim.criticals) == (38 - 16, ("leg",))
