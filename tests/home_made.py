"""The complete example in docs/guide/scenarios.md."""

import re
from pathlib import Path

from pike_tui.games.catalogue import load_rules
from pike_tui.services.play.scripts import play_script
from tests.scripts import CARDS, Scene

PAGE = Path(__file__).parents[1] / "docs/guide/scenarios.md"
EXAMPLE = re.findall(r"```toml\n(.*?)```", PAGE.read_text("utf-8"), re.S)[0]
SIDES = ('side A "Raiders"' + " woo" * 12, 'side B "Guards"', 'side C "Looters" chan woo arnie', 'side D "Press"')


def home_made(folder, toml=EXAMPLE):
    (folder / "house.toml").write_text(toml, encoding="utf-8")
    return load_rules("house.toml", folder)


def opened(folder, scenario="power-cut", sides=SIDES[:3], toml=EXAMPLE):
    home_made(folder, toml)
    scene = Scene(play_script("\n".join(['ruleset "house.toml"', f"scenario {scenario}", *sides]), folder).match)
    return scene.play(*(f"set {u.id} {CARDS[u.style]}" for u in scene.state.units.values() if u.piloted))
