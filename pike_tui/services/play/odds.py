"""The odds of the attack that ends a script."""

from dataclasses import dataclass
from pathlib import Path

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.reading import read_text
from pike_tui.common.text import listed
from pike_tui.engine.match import Match
from pike_tui.engine.notation.lines import Line, on_line
from pike_tui.engine.notation.script import attempt_line, playing
from pike_tui.engine.odds.forecast import Odds, odds_of_line
from pike_tui.engine.steps import Roll
from pike_tui.games.catalogue import game_called
from pike_tui.services.play.scripts import open_script, play_under


@dataclass(frozen=True)
class Weighed:
    match: Match
    attacker: str
    target: str
    odds: Odds
    warnings: list[str]


def weigh_file(path: Path) -> Weighed:
    text = read_text(path)
    with errors_at(path):
        return weigh_script(text, path.parent)


def weigh_script(text: str, folder: Path = Path()) -> Weighed:
    rules, lines = open_script(text, folder)
    game = game_called(rules.game)
    attacks = [name for name, verb in game.verbs.items() if verb.attack]
    wanted = f"The last line must be an attack without dice: {listed(attacks, 'or')}"
    if not lines:
        raise PikeError(wanted)
    *lines, last = lines
    with on_line(last.number):
        if last.verb not in attacks:
            raise PikeError(wanted)
        if last.dice:
            raise PikeError("This attack has its dice already. For its odds, leave out the colon and the dice")
    played = play_under(rules, lines)
    with playing(last):
        return _weigh(played.match, last, played.warnings)


def _weigh(match: Match, line: Line, warnings: list[str]) -> Weighed:
    progress = attempt_line(match, line, may_wait=True)
    action, waiting = progress.action, progress.waiting
    if waiting and not isinstance(waiting.question, Roll):
        raise PikeError(f"The {waiting.key} is missing. Write: {match.game.verbs[action.verb].usage}")
    attacker, target = action.words["unit"].upper(), action.words["target"].upper()
    return Weighed(match, attacker, target, odds_of_line(match, action), warnings)
