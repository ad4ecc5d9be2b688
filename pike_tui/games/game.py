"""All that shared code knows of a game. Its screens and commands are in the folder of its name under `ui/games/`."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from pike_tui.engine.notation.lines import Line
from pike_tui.engine.playable import Playable, R, S
from pike_tui.games.bots import BotMaker, Goes
from pike_tui.games.campaign import Campaign
from pike_tui.games.printouts import Printouts


class TeamStorage(NamedTuple):
    """How the teams built for one-off matches are kept in the preferences. Each team has a `name`."""

    team_type: type
    check: Callable[[Any], None] | None = None
    """Raises `PikeError` for a team that has the right shape and still cannot be used."""


class AnyCard(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def kind(self) -> str: ...


C = TypeVar("C", bound=AnyCard)


class FoundCard(Struct, Generic[C], frozen=True):
    """A card in a file that is being imported."""

    card: C
    names: Sequence[str]
    """What the library may call it, best first."""
    source: str
    """A fingerprint, by which the library knows that it has the card already."""
    fill_in: Callable[[C], C]
    """Adds what format 1 left out to a card that it imported, and keeps that card's edits."""


class CardFormat(Struct, Generic[C], frozen=True):
    """What the card library needs to know of a game's cards. `read` takes a kind, a name and what `write` gave."""

    file_name: str
    samples: Sequence[C]
    read: Callable[[str, str, Mapping[str, str]], C]
    write: Callable[[C], dict[str, str]]
    renamed: Callable[[C, str], C]
    sort_key: Callable[[C], Any]
    read_file: Callable[[Path], tuple[Sequence[FoundCard[C]], list[str]]]
    """Gives the file's cards, and a note on each entry that was skipped."""
    tally: Callable[[Sequence[C]], list[str]]
    """Lines that count what is on these cards."""


class CardChanges(Protocol):
    """What the players wrote on cards during a match. Each method gives its argument with that written in."""

    def on_card(self, card: Any) -> Any: ...

    def on_team(self, team: Any) -> Any: ...


class Game(Playable[R, S], Protocol[R, S]):
    campaign: Campaign
    printouts: Printouts
    team_storage: TeamStorage
    card_format: CardFormat[Any] | None

    def bots(self) -> Mapping[str, BotMaker]:
        """By level, weakest first. A bot's code is imported only when one is made."""

    def card_changes(self, start: S, now: S) -> CardChanges | None:
        """None if no card has gained anything since the start."""

    def uncorrected(self, rules: R, lines: Sequence[Line]) -> tuple[R, str] | None:
        """These rules as the first release played them, and how that differs. None if these lines have no such past."""

    def goes(self, start: S) -> Goes | None:
        """None if bots cannot play a match that starts like this."""

    def read_setup(self, rules: R, lines: Sequence[Line]) -> S:
        """The starting state that a script's opening lines describe."""


AnyGame = Game[Any, Any]
