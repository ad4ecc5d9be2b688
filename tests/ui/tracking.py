"""Opening the tracker on a script, and reading its screen."""

from contextlib import asynccontextmanager
from dataclasses import dataclass

from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp

TEAMS = """
side A "Iron Wolves" chan woo woo sigourney arnie
side B "Neon Saints" arnie arnie woo chan sigourney
set A1 max-hits=30 hits=30 critical=12 targeting=3 prowess=10 focus=8 bravado=8
set A2 max-hits=38 hits=38 critical=15 targeting=4 prowess=8 focus=7 bravado=9
set A5 max-hits=50 hits=50 critical=18 targeting=3 prowess=6 focus=6 bravado=10
set B1 max-hits=50 hits=50 critical=18 targeting=3 prowess=6 focus=6 bravado=10
set B3 max-hits=38 hits=38 critical=15 targeting=4 prowess=8 focus=7 bravado=9
"""
SKIRMISH = "ruleset pike\nscenario skirmish" + TEAMS
SIDES = "".join(line + "\n" for line in TEAMS.splitlines() if line.startswith("side"))
GENERATED = f"ruleset pike\nscenario skirmish\n{SIDES}board seed=3\n"
COMBAT = SKIRMISH + "turn : 7 3\nphase combat\n"
FACE_TO_FACE = SKIRMISH + "board 100x60\nset A1 at=25,25 facing=e\nset B1 at=30,25 facing=w\n"


@dataclass
class Seat:
    app: PikeApp
    pilot: object
    session: object

    async def keys(self, keys):
        """Press keys that are given with spaces between."""
        await self.pilot.press(*keys.split())

    async def type(self, text):
        await self.pilot.press(*text)

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def state(self):
        return self.session.match.state

    def hits(self, unit):
        return self.state.units[unit].hits

    async def click(self, text, last=True):
        found = [(row.index(text), y) for y, row in enumerate(self.rows) if text in row]
        await self.pilot.click(offset=found[-1 if last else 0])
        await self.pilot.pause()


@asynccontextmanager
async def seated(user_data, session, size=(80, 24)):
    app = PikeApp(user_data, session)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield Seat(app, pilot, session)


def tracker(folder, script, size=(80, 24)):
    user_data = UserData(folder)
    return seated(user_data, user_data.adopt(play_script(script).match), size)


def reopened(folder):
    user_data = UserData(folder)
    return seated(user_data, user_data.open_match(user_data.matches.ids()[0]))
