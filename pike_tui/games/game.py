"""All that shared code knows of a game."""

from typing import Any, Protocol

from pike_tui.engine.playable import Playable, R, S
from pike_tui.games.campaign import Campaign
from pike_tui.games.printouts import Printouts


class Game(Playable[R, S], Protocol[R, S]):
    campaign: Campaign
    printouts: Printouts


AnyGame = Game[Any, Any]
