"""The rules reference: the charts for criticals, psychology and holograms."""

from pike_tui.common.text import counted, listed
from pike_tui.engine.rulesets.reference_parts import book, faces, house, keys_of, ruling, table, valued
from pike_tui.engine.rulesets.sections import DiceChart
from pike_tui.engine.views import RuleTable, Statement, Topic
from pike_tui.games.pike.reference.wording import critical_text, effect_text, hologram_text
from pike_tui.games.pike.ruleset.shape import Effect, Rules, titled


def criticals(rules: Rules) -> Topic:
    chart = rules.criticals
    rows = [
        (faces(row), titled(name), critical_text(row), rules.origin(f"criticals.rows.{name}"))
        for name, row in chart.rows.items()
    ]
    lasting = listed(titled(name) for name, row in chart.rows.items() if row.lasts or row.loses_gun)
    parts: tuple[Statement | RuleTable, ...] = (
        book(
            "Damage comes off Hits, down to 0. A FENRIR is out when it has none left, its pilot is killed, or a "
            "critical destroys it."
        ),
        ruling("The pilot survives the loss of all Hits."),
        book("An attack that deals more than the unit's Critical score is a critical."),
        valued(
            rules, f"So is a shot with a hit score of {rules.shooting.critical_on} or more.", "shooting.critical-on"
        ),
        ruling("One attack causes one critical at most. A unit with no Hits left rolls no critical and takes no test."),
        valued(
            rules,
            f"Roll {chart.die} for the critical. A unit that is still in then takes a bravery check.",
            "criticals.die",
        ),
        table((chart.die, "Critical", "Effect"), rows),
        *([house(f"These add up, and stay until they are mended between matches: {lasting}.")] if lasting else []),
        house("A critical that kills the pilot or destroys the FENRIR does not change its Hits."),
    )
    return Topic("Damage and criticals", parts)


def psychology(rules: Rules) -> Topic:
    def failed(key: str, title: str, chart: DiceChart[Effect]) -> RuleTable:
        rows = [
            (faces(row), titled(name), effect_text(row), rules.origin(f"charts.{key}.rows.{name}"))
            for name, row in chart.rows.items()
        ]
        return table((chart.die, title, "Effect"), rows)

    parts = (
        book(
            "A bravery check tests Bravado. Close combat, criticals and holograms call for one, and so may the "
            "players when something is frightening enough."
        ),
        book("A unit that fails a bravery check or a Focus test rolls on a chart."),
        failed("bravery", "Failed bravery", rules.charts.bravery),
        failed("focus", "Failed Focus", rules.charts.focus),
        house(
            "An effect from Activation lasts for that turn. One from a later phase lasts to the end of the next turn."
        ),
        house("Gaining the same effect twice renews it, and does not make it worse."),
    )
    return Topic("Bravery and Focus", parts)


def holograms(rules: Rules) -> Topic:
    chart = rules.holograms
    carried = []
    for name, style in rules.styles.items():
        if style.holograms:
            text = f"A {style.title} carries {counted(style.holograms, 'hologram')}, at random."
            carried.append(valued(rules, text, f"styles.{name}.holograms"))
    when = "before the match, and she picks which to show" if chart.rolled_before else "when it is shown"
    numbering = ", ".join(f"{faces(row)} {titled(name)}" for name, row in chart.rows.items())
    rows = []
    for name, row in chart.rows.items():
        paths = keys_of(f"holograms.rows.{name}", "test modifier hides redirects repeats")
        rows.append((titled(name), hologram_text(row), rules.origin(*paths)))
    parts: tuple[Statement | RuleTable, ...] = (
        *carried,
        valued(rules, f"Each is rolled on {chart.die} {when}.", *keys_of("holograms", "die rolled-before")),
        valued(rules, f"The roll: {numbering}.", *(f"holograms.rows.{name}.on" for name in chart.rows)),
        table(("Hologram", "Effect"), rows),
        ruling(
            "The players name the viewers, friends included, who test one after another in that order. A hologram "
            "with no test has no viewers: it binds every enemy, and counts as shown to them."
        ),
        book("A hologram works once on each opponent, unless its entry says otherwise."),
        ruling(
            "An enemy who has seen that kind from that pilot ignores it, and it is used up anyway. Only enemies "
            "become immune."
        ),
        ruling(
            "A redirected shot is rolled against her as usual. The players say whom it hits, who may be the shooter, "
            "and there is no roll for firing into melee."
        ),
    )
    return Topic("Holograms", parts)
