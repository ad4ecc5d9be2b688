"""Two clients of one match, with no screen."""

import msgspec
import pytest

from pike_tui.common.errors import PikeError
from pike_tui.engine.actions import Action
from pike_tui.engine.dice import Dice, Rolled
from pike_tui.services.play.commands import Amend, Answer, Back, PlayLine, RollForMe, Start, Undo
from pike_tui.services.play.scripts import play_script
from pike_tui.services.play.session import OutOfDate
from pike_tui.services.play.view import MatchView
from pike_tui.services.user_data import UserData
from tests.ui.tracking import COMBAT, SKIRMISH


class Client:
    """It knows only the views that it is sent, and each reaches it as JSON."""

    def __init__(self, session, side):
        self.session, self.side = session, side
        self.see(session.view())
        session.subscribe(self.see)

    def see(self, view):
        self.view = msgspec.json.decode(msgspec.json.encode(view), type=MatchView)

    def send(self, command):
        self.session.submit(command, self.view.revision, self.side)

    @property
    def question(self):
        return self.view.under_way and self.view.under_way.question

    def hits(self, unit):
        return next(row.hits for row in self.view.overview.rows if row.id == unit)

    def answer(self):
        question = self.question
        if question.kind == "roll":
            self.send(RollForMe())
        elif question.kind == "confirm":
            self.send(Answer("yes"))
        elif question.name == "target":
            self.send(Answer(next(option.value for option in question.open if option.group != self.side)))
        else:
            self.send(Answer(question.default or question.open[0].value))

    def act(self):
        """Shoot with the next unit that can, or else move play on."""
        overview = self.view.overview
        waiting = [row.id for row in overview.rows if row.waiting and row.id[0] == self.side]
        offers = [each for unit in waiting for each in self.session.offers(unit) if each.offer.timely]
        shots = [each.offer for each in offers if each.offer.verb == "fire" and not each.why_not]
        offer = next(iter(shots), None) or next(e.offer for e in self.session.offers("A1") if e.offer.key == "n")
        self.send(Start(Action(offer.verb, offer.words)))


def seats(folder, script):
    session = UserData(folder).adopt(play_script(script).match)
    session.random.seed(1)
    return session, Client(session, "A"), Client(session, "B")


def test_two_clients_play_a_whole_match(tmp_path):
    session, *clients = seats(tmp_path, SKIRMISH.replace("skirmish", "skirmish turns=3"))
    by_side, answered = {client.side: client for client in clients}, set()
    for _ in range(2000):
        view = clients[0].view
        assert view == clients[1].view
        if view.result:
            break
        if question := clients[0].question:
            answered.add((question.owner, question.kind))
            by_side.get(question.owner, clients[0]).answer()
        else:
            by_side.get(view.overview.go, clients[0]).act()
    assert view.result
    assert {("A", "roll"), ("B", "roll"), ("A", "choice"), ("B", "choice")} <= answered
    session.close()
    assert UserData(tmp_path).open_match(session.info.id).view().log == view.log


def test_a_command_for_an_old_view_is_refused(tmp_path):
    session, first, second = seats(tmp_path, COMBAT)
    seen = second.view.revision
    first.send(PlayLine("set A1 hits=7"))
    with pytest.raises(OutOfDate):
        session.submit(Undo(), seen, "B")
    assert second.hits("A1") == 7


def test_the_side_that_is_charged_decides_whether_to_evade(tmp_path):
    _, attacker, defender = seats(tmp_path, SKIRMISH + "turn : 7 3\nphase movement\n")
    attacker.send(Start(Action("engage", {"unit": "A1", "target": "B4"})))
    assert (attacker.question.name, attacker.question.owner) == ("bravery", "A")
    attacker.send(Answer(Dice(1, 12).showing([1])))
    assert (attacker.question.name, attacker.question.owner) == ("evade", "B")
    with pytest.raises(PikeError, match="to answer"):
        attacker.send(Answer("no"))
    defender.send(Answer("no"))
    assert not attacker.question


@pytest.mark.parametrize(
    "command",
    [Answer("short"), Answer(Dice(1, 6).showing([3])), Answer(Rolled(Dice(1, 12), 13)), Amend(0), PlayLine("end")],
)
def test_a_command_that_does_not_fit_changes_nothing(tmp_path, command):
    session, client, _ = seats(tmp_path, COMBAT)
    client.send(PlayLine("fire A2 B1 autopistol short"))
    view, saved = session.view(), session.file.path.read_bytes()
    with pytest.raises(PikeError):
        client.send(command)
    assert (session.view(), session.file.path.read_bytes()) == (view, saved)


def test_reading_changes_nothing(tmp_path):
    session, client, _ = seats(tmp_path, SKIRMISH)
    client.send(Back())
    saved = session.file.path.read_bytes()
    session.view(), session.offers("A1"), session.sheet("A1"), session.forecast()
    assert (session.view().under_way, session.file.path.read_bytes()) == (None, saved)


def test_an_amendment_begun_by_one_client_is_kept_by_another(tmp_path):
    session, first, second = seats(tmp_path, COMBAT + "fire A2 B1 autopistol short : 9 3 4\n")
    assert second.hits("B1") == 50 - 7
    first.send(Amend(len(first.view.log) - 1))
    first.send(Answer("(remove)"))
    second.send(Answer("(keep)"))
    assert (first.hits("B1"), session.view().amending) == (50, False)
