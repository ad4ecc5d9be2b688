"""How often the pit crew must leave something unmended, in veteran play: python -m benchmarks.pit_crew RULESET LEGS"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from pike_tui.games.catalogue import load_rules
from pike_tui.league.competition.schedule import draw
from pike_tui.league.model import Repair
from pike_tui.league.pilots.after_match import AfterMatch
from pike_tui.league.pilots.wear import cost, needed
from pike_tui.services.league.bot_play import play_bots
from pike_tui.services.league.leagues import Leagues
from pike_tui.services.league.rival_teams import add_rivals

TEAMS, SEED = 6, 7


def bill(flow):
    """The points that mending everything would take."""
    plan = {}
    for seat, wear in enumerate(flow.machines):
        guns = tuple(range(len(wear.guns)))
        plan[seat] = needed(wear, Repair(wear.max_hits, guns, guns, wear.criticals))
    return cost(plan, flow.rules.repairs)


def main(ruleset="pike-club", legs="4"):
    rules = load_rules(ruleset)
    with TemporaryDirectory() as folder:
        leagues = Leagues(Path(folder))
        league_id = leagues.create("Pit crew", rules).id
        with leagues.change(league_id) as league:
            add_rivals(league, TEAMS, SEED)
            for team in league.teams.values():
                team.bot = "veteran"
            draw(league, int(legs))
        list(play_bots(leagues, league_id, SEED))
        league = leagues.read(league_id)
    bills = [bill(AfterMatch(league, result, team)) for result in league.results for team in result.teams]
    points = rules.season.repairs.points
    short = sum(each > points for each in bills)
    print(f"{ruleset}: {short} of {len(bills)} bills are over the crew's {points} points. Median: {median(bills)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
