"""The lines above a league's table: what waits for the organiser, and what to do next."""

from textual.content import Content

from pike_tui.common.text import counted
from pike_tui.league.competition.play_offs import champion
from pike_tui.league.competition.rivals import bot_fixtures, lone_player
from pike_tui.league.competition.schedule import open_fixtures
from pike_tui.league.model import League
from pike_tui.league.pilots.after_match import waiting
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.seasons import problems
from pike_tui.services.league.rival_teams import bot_levels
from pike_tui.ui.league.home.standings import champions_line
from pike_tui.ui.text import fit
from pike_tui.ui.widgets.clickable import button, flow, wrap


def draw_waiting(league_state: LeagueState, width: int, *, strays: int, unrecorded: int) -> list[Content]:
    """A line for each thing to attend to. `strays` counts copies of the league's file, and `unrecorded` matches."""
    league, rows = league_state.league, []
    if strays:
        copies = (f"{counted(strays, 'copy', 'copies')} to merge", "$warning")
        rows.append(fit(button("C", Content.assemble(copies, ": left beside this league's file")), width))
    if behind := waiting(league):
        more = f" and {len(behind) - 1} more" if len(behind) > 1 else ""
        text = Content.assemble(("After-match steps wait", "$warning"), f": {league.title(behind[0])}{more}")
        rows.append(fit(button("a", text), width))
    if unrecorded:
        lacking = counted(unrecorded, "finished match is", "finished matches are")
        rows.append(fit(button("D", Content.assemble((f"{lacking} not in the table", "$warning"))), width))
    if doubts := [text for text in problems(league, league_state) if text not in league.accepted]:
        text = Content.assemble((counted(len(doubts), "warning"), "$warning"), f": {doubts[0]}")
        rows.append(fit(button("w", text), width))
    # In a season alone the rivals play as each round ends, with no need to ask.
    player = lone_player(league)
    if (waiting_for_bots := bot_fixtures(league)) and not (player and open_fixtures(league, player)):
        text = Content(f"Play the rivals' fixtures: {len(waiting_for_bots)} to go")
        rows.append(fit(button("b", text), width))
    return rows


def draw_advice(league: League, width: int, *, has_matches: bool, can_draw: bool, can_play_off: bool) -> list[Content]:
    """What to do next, when that is not a fixture."""
    text, keys = _advice(league, has_matches, can_draw, can_play_off)
    return wrap(text, width, hang=0) + flow([button(*key) for key in keys.items()], width, indent=0) if keys else []


def _advice(league: League, has_matches: bool, can_draw: bool, can_play_off: bool) -> tuple[Content, dict[str, str]]:
    """With the label of each key that it offers."""
    season = league.season
    add = {"n": "Add a team", "g": "Generate one", "i": "Import"}
    if bot_levels(league):
        add["v"] = "Add rivals"
    if winner := champion(league, season):
        text = champions_line(league.teams[winner].name, season)
        keys = {"o": "Hold play-offs instead", "h": "Awards", "e": "Next season"}
        return text, {key: label for key, label in keys.items() if key != "o" or can_play_off}
    if not season.playing and not season.legs and not has_matches:
        return Content("Start with the teams: a whole club's, or only your own."), add
    if season.legs or season.seeds or not season.playing:
        return Content(), {}
    draw = {"d": "Draw the fixtures"} if can_draw else {}
    if has_matches:
        return Content("An open season: record matches as they come."), {"x": "New match"} | draw
    first = "With the teams in, draw a round robin" if draw else "Add the other teams"
    text = Content(f"{first}, or record matches as they come{'' if draw else ', against guests'}.")
    return text, add | draw | {"x": "Record a match"}
