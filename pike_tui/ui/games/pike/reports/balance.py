"""What came of many matches of bot play."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pike_tui.common.text import counted
from pike_tui.reports.document import Block, Column, Document, Grid, Heading, Item, ItemList, Paragraph

LIMITS = "This is bot play: it shows how the rules treat these bots, and people play differently."


class Share(NamedTuple):
    """From 0 to 1, with its 95% interval. A change in a share may be negative."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class TeamFigures:
    """`out` and `killed` are means for a match."""

    letter: str
    wins: int
    of_all: Share
    of_decided: Share | None
    out: float
    killed: float


@dataclass(frozen=True)
class RunFigures:
    ruleset: str
    matches: int
    teams: tuple[TeamFigures, ...]
    draws: int
    drawn: Share
    turns: float


@dataclass(frozen=True)
class Findings:
    """One ruleset's figures, or two. `changes` go from the first to the second, by a team's letter or `draws`."""

    runs: tuple[RunFigures, ...]
    changes: dict[str, Share]

    @property
    def played(self) -> int:
        return sum(run.matches for run in self.runs)


def _percent(share: Share | None) -> str:
    return f"{share.value:.1%} ({share.low * 100:.1f}-{share.high * 100:.1f})" if share else "none decided"


def _grid(run: RunFigures) -> Grid:
    titles = ("Matches", "Of all (95%)", "Of decided (95%)", "Out", "Killed")
    rows = [
        (f"{t.letter} wins", str(t.wins), _percent(t.of_all), _percent(t.of_decided), f"{t.out:.2f}", f"{t.killed:.2f}")
        for t in run.teams
    ]
    rows.append(("Draws", str(run.draws), _percent(run.drawn), "", "", ""))
    return Grid((Column("Result"), *(Column(title, "right") for title in titles)), tuple(rows))


def _change_grid(changes: dict[str, Share]) -> Grid:
    rows = tuple(
        (
            "Draws" if key == "draws" else f"{key} wins",
            f"{change.value * 100:+.1f}",
            f"{change.low * 100:+.1f} to {change.high * 100:+.1f}",
            "more" if change.low > 0 else "fewer" if change.high < 0 else "could be chance",
        )
        for key, change in changes.items()
    )
    return Grid((Column("Result"), Column("Points", "right"), Column("95%", "right"), Column("Reading")), rows)


def findings_blocks(findings: Findings) -> list[Block]:
    blocks: list[Block] = []
    for run in findings.runs:
        length = f"{counted(run.matches, 'match', 'matches')} of {run.turns:.1f} turns on average"
        blocks += [Heading(f"{run.ruleset}: {length}"), _grid(run)]
    if findings.changes:
        blocks += [Heading("From the first to the second, on the same seeds"), _change_grid(findings.changes)]
    legend = "Brackets hold 95% confidence intervals. Out is a team's FENRIR lost in a match, and Killed its pilots."
    return [*blocks, Paragraph(f"{legend} {LIMITS}", "aside")]


def balance_report(
    scenario: str, how: str, teams: dict[str, str], cautions: Sequence[str], findings: Findings
) -> Document:
    line_ups = ItemList(tuple(Item(text, letter) for letter, text in teams.items()))
    warnings = (Paragraph(f"! {caution}") for caution in cautions)
    return Document(f"Bot play: {scenario}", how, (line_ups, *warnings, *findings_blocks(findings)))
