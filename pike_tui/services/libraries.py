"""The card library of each game that has one, as recruits for a league."""

from collections.abc import Callable
from pathlib import Path

from pike_tui.games.arena.campaign import recruit_of
from pike_tui.games.campaign import Recruit
from pike_tui.services.cards import Library

LIBRARIES: dict[str, Callable[[Path], list[Recruit]]] = {
    "arena": lambda folder: [recruit_of(card) for card in Library(folder).cards()],
}
"""Each takes the data folder."""
