"""Playing from the buttons of a page's view."""

import msgspec

from pike_tui.services.play import commands
from pike_tui.web.phone_view import phone_detail, phone_view
from tests.bouts import SPELLBOOK
from tests.ui.tracking import SIDES


def options(view):
    return [button for group in view.answering.groups for button in group.options]


def detail(session, seat, **query):
    return phone_detail(session, seat, {name: str(value) for name, value in query.items()})


def something_to_send(session, side, random):
    view = phone_view(session, side)
    msgspec.json.encode(view)
    if answering := view.answering:
        if answering.pad:
            return answering.pad.roll_for_me
        if answering.typed:
            return commands.Answer(answering.typed.default or "12")
        if answering.reach:
            return view.ways_out[-1].command
        return random.choice([button.command for button in options(view) if button.command])
    if not (view.menu and view.your_go):
        return None
    buttons = list(view.menu.actions)
    if view.menu.reach and view.menu.reach.squares:
        x, y = random.choice(view.menu.reach.squares)
        buttons = [detail(session, side, what="square", unit=view.menu.unit, x=x, y=y).button]
    buttons = [button for button in buttons if button and button.command]
    return random.choice(buttons if buttons and random.random() < 0.8 else view.menu.going_on).command


MATCHES = {
    "skirmish": (f"ruleset pike\nscenario skirmish\n{SIDES}set match turns=2\n", {}),
    "castle": (f"ruleset pike\nscenario king-of-the-castle\n{SIDES}set match turns=2\n", {}),
    "board": (f"ruleset pike\nscenario skirmish\n{SIDES}board 100x60\nset match turns=2\n", {}),
    "against a bot": (f"ruleset pike\nscenario skirmish\n{SIDES}board 100x60\nset match turns=2\n", {"B": "rookie"}),
    "bout": (SPELLBOOK + "set match turns=6\n", {}),
}
