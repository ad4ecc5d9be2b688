"""The lines of the setup form."""

from textual.content import Content

from pike_tui.games.pike.reference.wording import side_title
from pike_tui.ui.games.pike.drawing import styles_text, team_title
from pike_tui.ui.games.pike.plan import Plan
from pike_tui.ui.games.pike.players import players_text
from pike_tui.ui.widgets.form import Setting


def setup_rows(plan: Plan, *, app_dice: bool, locked: bool) -> list[list[Setting]]:
    scenario, sides = plan.scenario, plan.sides()
    empty = next((letter for letter in plan.letters if letter not in sides), None)
    start = f"Choose a team for {side_title(scenario, empty)}" if empty else "Start the match"
    usual = f"  usually {scenario.turns or 'no limit'}" if plan.turns != scenario.turns else ""
    arena = [
        Setting("t", "Turns", "turns", Content.assemble(str(plan.turns or "no limit"), (usual, "$quiet"))),
        Setting("m", "Map", "map", str(plan.map) if plan.map else Content.styled("suggest an arena", "$quiet")),
        Setting("g", "Gangways", "gangways", str(plan.gangways or "none")),
    ]
    if scenario.route:
        arena.append(Setting("v", "Route", "route", f"{plan.route} cm"))
    if scenario.roof_start and sides:
        names = [sides[unit[0]].pilots[int(unit[1:]) - 1].name for unit in plan.roofs if unit[0] in sides]
        arena.append(Setting("r", "On roofs", "roofs", f"{len(names)}: {', '.join(names)}" if names else "no one"))
    return [
        [
            Setting("»", start, "start"),
            Setting("a", "Play on", "arena", _where(plan)),
            Setting("p", "Players", "players", players_text(plan)),
        ],
        [Setting("s", "Scenario", "scenario", scenario.title), *_side_rows(plan, locked)],
        arena,
        [
            Setting("d", "Dice", "dice", "the app's" if app_dice else "real, typed in"),
            Setting("h", "Ruleset", "" if locked else "ruleset", plan.rules.title),
        ],
    ]


def _where(plan: Plan) -> Content:
    if plan.on_board:
        return Content.assemble("the board", ("  or a table", "not bold $quiet"))
    return Content.assemble("a real table", ("  or the board", "not bold $quiet"))


def _side_rows(plan: Plan, locked: bool) -> list[Setting]:
    rows = []
    for number, letter in enumerate(plan.scenario.roles, 1):
        row = Setting(str(number), side_title(plan.scenario, letter), "" if locked else f"side({letter!r})")
        if letter in plan.letters and (team := plan.side(letter)):
            rows.append(row._replace(value=team_title(letter, team), note=styles_text(plan.rules, team)))
        elif letter in plan.letters:
            rows.append(row._replace(value=Content.styled("no team yet", "$warning")))
        elif letter == plan.spare_letter and not locked:
            rows.append(row._replace(value=Content.styled("add a team", "$quiet")))
    return rows
