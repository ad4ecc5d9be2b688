"""The top of a summary: a headline that the match bears out, and the score."""

from collections.abc import Mapping

from pike_tui.engine.match import Match
from pike_tui.engine.views import Overview, SideRows
from pike_tui.games.recap import Recap
from pike_tui.reports.art.crest import Crest
from pike_tui.reports.document import Score, Scoreline


def _still_in(side: SideRows) -> int:
    return sum(row.crewed and not row.fate for row in side.units)


def _lost(side: SideRows) -> int:
    return sum(row.crewed and row.out for row in side.units)


def _came_back(match: Match, winner: str) -> bool:
    """Whether, of two sides, the winners ended some turn having lost more of their team."""
    for state in {state.turn: state for state in match.states}.values():
        lost = {side.id: _lost(side) for side in match.game.overview(match.rules, state).sides}
        if state.turn < match.state.turn and 2 * lost[winner] > sum(lost.values()):
            return True
    return False


def headline(match: Match, overview: Overview, recap: Recap) -> str:
    result, names = match.state.result, [side.name for side in overview.sides]
    if not result:
        return " v ".join(names)
    if not result.winner:
        return f"{names[0]} and {names[1]} draw" if len(names) == 2 else "No one takes the arena"
    winner = next(side for side in overview.sides if side.id == result.winner)
    loser, *others = (side for side in overview.sides if side is not winner)
    if recap.feat:
        feat = recap.feat
    elif others:
        feat = f"see off {len(others) + 1} rivals"
    elif match.state.sides[loser.id].conceded:
        feat = f"win as {loser.name} concede"
    elif _came_back(match, winner.id):
        feat = f"come back to beat {loser.name}"
    elif not _still_in(loser):
        feat = f"wipe out {loser.name}"
    else:
        feat = f"{'edge past' if _still_in(winner) - _still_in(loser) == 1 else 'beat'} {loser.name}"
    return f"{winner.name} {feat}"


def scoreline(match: Match, overview: Overview, recap: Recap, crests: Mapping[str, Crest]) -> Scoreline:
    """What decided the match, or else knock-outs as a league's table counts them, which takes two sides."""
    sides, state = overview.sides, match.state
    counts, scores = recap.counts, recap.scores
    if not scores and len(sides) == 2:
        counts = "knock-outs"
        scores = {
            side.id: sum(row.crewed and (row.out or state.sides[enemy.id].conceded) for row in enemy.units)
            for side, enemy in zip(sides, reversed(sides), strict=True)
        }
    elif not scores:
        counts, scores = "still in", {side.id: _still_in(side) for side in sides}

    winner = state.result.winner if state.result else None
    # A convoy can get through while its escort is beaten, and the larger figure would then mislead.
    misleads = winner and any(figure >= scores[winner] for side, figure in scores.items() if side != winner)

    def score(side: SideRows) -> Score:
        won, figure = side.id == winner, str(scores[side.id])
        if misleads:
            return Score(side.name, "W" if won else "L", f"{counts}: {figure}", crests[side.id], won)
        note = "winners" if won else "conceded" if state.sides[side.id].conceded else ""
        return Score(side.name, figure, note, crests[side.id], won)

    return Scoreline(tuple(map(score, sides)), "" if misleads else counts)
