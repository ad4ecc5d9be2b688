"""Several data folders, each driven by pike's commands."""

import json
import shlex
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO

from pike_tui.cli.main import run
from pike_tui.services.user_data import UserData
from tests.leagues import STYLES

TEAMS = ("Ants", "Bees", "Cats", "Dogs", "Eels", "Foxes")


class Laptop:
    """File names in commands are relative to the current folder."""

    def __init__(self, folder):
        self.folder, self.user_data = folder, UserData(folder)

    def __call__(self, line, fails=False):
        out = StringIO()
        with redirect_stdout(out), redirect_stderr(out):
            status = run([*shlex.split(line), "--data-dir", str(self.folder)])
        assert bool(status) == fails, out.getvalue()
        return out.getvalue()

    @property
    def league(self):
        return self.user_data.leagues.find("Club")

    @property
    def league_file(self):
        return self.user_data.leagues.store.path(self.league.id)

    def json(self, line):
        return json.loads(self(f"{line} --format json"))

    def points(self):
        return {row["team"]: row["points"] for row in self.json("standings Club") if row["points"]}

    def files(self):
        return {path: path.read_bytes() for kind in ("json", "open") for path in self.folder.glob(f"*/*.{kind}")}

    def track(self, winner, loser):
        script = self.folder / "match.pike"
        sides = f'side A "{winner}"\nside B "{loser}"'
        play = "turn : 7 3\nfire A2 B1 autopistol long : 1\nconcede B"
        script.write_text(f"ruleset pike\nscenario skirmish\n{sides}\n{play}")
        self(f"play {shlex.quote(str(script))} --league Club")

    def send(self, name):
        self(f"league export Club --match last -o {name} --force")

    def take_copy(self, other):
        other("league export Club -o whole.json --force")
        return self("league import whole.json --merge")


def club(folder, players=1):
    """The organiser's laptop, then each player's, all with the same six teams and their fixtures."""
    rows = [f"{team},{team} {n},{style}" for team in TEAMS for n, style in enumerate(STYLES)]
    (folder / "teams.csv").write_text("\n".join(["team,pilot,style", *rows]))
    organiser, *others = laptops = [Laptop(folder / f"laptop-{n}") for n in range(players + 1)]
    for line in ("league new Club", "team import Club teams.csv", "league schedule Club"):
        organiser(line)
    for laptop in others:
        laptop.take_copy(organiser)
    return laptops
