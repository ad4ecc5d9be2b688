"""The Seasons topic of any game's rules reference."""

from collections.abc import Iterator

from pike_tui.common.text import counted, listed
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.engine.views import RuleTable, Statement, Topic


def seasons_topic(rules: BaseRules) -> Topic:
    season = rules.season
    points = f"In a league, a win earns {counted(season.win, 'point')} and a draw {season.draw}."
    table = (
        "Teams level on points are split by their matches with each other, then by the difference in knock-outs, "
        "then in damage, then by name.",
        "A drawn play-off goes to the team with more knock-outs, then more damage, then the higher seed.",
        "A forfeit is a loss with no figures. A bye is not a match played, and a friendly changes nothing.",
    )
    opening = [Statement(rules.origin("season.win", "season.draw"), points), *(Statement("house", t) for t in table)]
    return Topic("Seasons", (*opening, *_experience(rules), *_repairs(rules), *_injuries(rules), *_perks(rules)))


def _perks(rules: BaseRules) -> Iterator[RuleTable]:
    perks = sorted(rules.season.perks.items(), key=lambda pair: pair[1].at)
    if rows := tuple((p.title, str(p.at), p.text, rules.origin(f"season.perks.{key}")) for key, p in perks):
        yield RuleTable(("Perk", "Points", "Effect", "Origin"), rows)


def _experience(rules: BaseRules) -> Iterator[Statement]:
    gives = rules.season.experience
    deeds = {
        "an appearance": gives.appearance,
        "a win": gives.win,
        "a knock-out": gives.knock_out,
        "being the most valuable of a match": gives.most_valuable,
    }
    if earned := [f"{points} for {deed}" for deed, points in deeds.items() if points]:
        yield Statement(rules.origin("season.experience"), f"Experience: {listed(earned)}.")
    choices = []
    for name, limit in rules.season.advances.items():
        up_to = f" (up to {limit.up_to})" if limit.up_to < 999 else ""
        times = f" (at most {counted(limit.times, 'time')})" if limit.times < 999 else ""
        choices.append(name.capitalize() + up_to + times)
    if gives.advances_at and choices:
        text = f"An advance comes at {listed(map(str, gives.advances_at))} experience: +1 {listed(choices, 'or')}."
        yield Statement(rules.origin("season.experience.advances-at", "season.advances"), text)


def _repairs(rules: BaseRules) -> Iterator[Statement]:
    origin, prices = rules.origin("season.between-matches"), rules.season.repairs
    if rules.season.between_matches == "fresh":
        yield Statement(origin, "All damage is made good between matches.")
        return
    yield Statement(origin, "Damage, spent ammunition and lasting criticals carry over until the season ends.")
    yield Statement(
        rules.origin("season.repairs"),
        f"After a match, every machine is brought up to {prices.floor_percent}% of its Hits. The pit crew then has "
        f"{counted(prices.points, 'point')} for repairs: {prices.hit} a Hit, {prices.refill} to refill a gun and "
        f"{prices.mend} to mend a critical. A bye or a forfeit brings the points too, and none can be saved.",
    )


def _injuries(rules: BaseRules) -> Iterator[Statement | RuleTable]:
    if not (chart := rules.season.injuries):
        return
    text = "Whoever went out rolls for injury. A stand-in covers an absence, which only a match played can serve."
    yield Statement("house", text)
    rows = []
    for name, row in chart.rows.items():
        effects = [f"misses {counted(row.misses, 'match', 'matches')}"] if row.misses else []
        if row.loses:
            lost = listed(map(str.capitalize, chart.attributes), "or")
            effects.append(f"loses {row.loses} from {lost}, by a d{len(chart.attributes)}")
        origin = rules.origin(f"season.injuries.rows.{name}")
        rows.append((", ".join(map(str, row.on)), name.replace("-", " "), listed(effects) or "none", origin))
    yield RuleTable((chart.die, "Injury", "Effect", "Origin"), tuple(rows))
