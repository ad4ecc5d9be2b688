"""What came of many matches of bot play."""

from collections.abc import Sequence
from itertools import groupby

from pike_tui.common.text import counted
from pike_tui.games.pike.lab.experiment import Experiment, roles_in
from pike_tui.games.pike.lab.figures import Findings, RunFigures, Share
from pike_tui.reports.document import Block, Column, Document, Grid, Heading, Item, ItemList, Paragraph

LIMITS = "This is bot play: it shows how the rules treat these bots, and people play differently."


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


def line_up_text(styles: Sequence[str]) -> str:
    runs = [(style, len(list(run))) for style, run in groupby(styles)]
    return ", ".join(f"{count} x {style}" if count > 1 else style for style, count in runs)


def balance_report(experiment: Experiment, findings: Findings) -> Document:
    trial = experiment.trials[0]
    teams = []
    roles = roles_in(trial.rules, trial.scenario)
    for (letter, role), styles, level in zip(roles.items(), (trial.a, trial.b), trial.levels, strict=False):
        text = f"{line_up_text(styles)}, played by the {level}"
        teams.append(Item(f"{role.role}: {text}" if role.role and not trial.swap else text, letter))
    how = f"Seed {trial.seed}."
    if trial.swap:
        how += " The teams swap sides every other match."
    warnings = (Paragraph(f"! {caution}") for caution in experiment.cautions)
    title = f"Bot play: {trial.rules.scenarios[trial.scenario].title}"
    return Document(title, how, (ItemList(tuple(teams)), *warnings, *findings_blocks(findings)))


def balance_json(experiment: Experiment, findings: Findings) -> dict[str, object]:
    trial = experiment.trials[0]
    found = _run_json(findings.runs[0])
    found |= {"play": "bots", "scenario": trial.scenario, "seed": trial.seed, "swap": trial.swap}
    found |= {"teams": {"A": trial.a, "B": trial.b}, "cautions": experiment.cautions}
    found["levels"] = dict(zip("AB", trial.levels, strict=True))
    if len(findings.runs) > 1:
        found["against"] = _run_json(findings.runs[1])
        found["difference"] = {key: _share_json(change) for key, change in findings.changes.items()}
    return found


def _share_json(share: Share | None) -> dict[str, float] | None:
    if share is None:
        return None
    return {"value": round(share.value, 4), "low": round(share.low, 4), "high": round(share.high, 4)}


def _run_json(run: RunFigures) -> dict[str, object]:
    return {
        "matches": run.matches,
        "wins": {"A": 0, "B": 0} | {team.letter: team.wins for team in run.teams},
        "draws": run.draws,
        "ruleset": run.ruleset,
        "of_all": {team.letter: _share_json(team.of_all) for team in run.teams} | {"draws": _share_json(run.drawn)},
        "of_decided": {team.letter: _share_json(team.of_decided) for team in run.teams},
        "turns": round(run.turns, 4),
        "out": {team.letter: round(team.out, 4) for team in run.teams},
        "killed": {team.letter: round(team.killed, 4) for team in run.teams},
    }
