"""A game's rules reference as a document, whole or searched."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace

from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.engine.views import Origin, RuleTable, Statement, Topic
from pike_tui.games.catalogue import game_called
from pike_tui.reports.document import Block, Column, Document, Grid, Heading, Item, ItemList, Paragraph
from pike_tui.reports.rules.season_rules import seasons_topic

LEGEND: dict[Origin, str] = {
    "book": "as published",
    "core": "the parent game's rule, second-hand",
    "ruling": "our reading",
    "house": "our own, not official",
}

_NOTATION = (
    "Write one action a line, in a script or at the tracker's : prompt. Units are A1, B3 and so on, and names go "
    "in double quotes. A # starts a comment.",
    "Dice follow a colon, one number a die, in the order that they are rolled. =13 gives a whole roll's total.",
    "Add the word force to a line to overrule a rule, on the record.",
)


def legend(rules: BaseRules) -> dict[Origin, str]:
    """What each origin means. `core` is left out unless the game is a variant of another."""
    return {origin: about for origin, about in LEGEND.items() if origin != "core" or origin in rules.origins.values()}


def topics(rules: BaseRules) -> list[Topic]:
    """The game's own topics, then seasons and its notation."""
    game = game_called(rules.game)
    usage = RuleTable(("Action", "Write", "Origin"), tuple((v.name, v.usage, "house") for v in game.verbs.values()))
    notation = Topic("Match notation", (*(Statement("house", t) for t in _NOTATION), usage))
    return [*game.reference(rules), seasons_topic(rules), notation]


def search(among: Iterable[Topic], query: str) -> list[Topic]:
    """The statements and rows that have every word, counting their topic's title and their origin.

    Topics whose titles match come first.
    """
    words = query.casefold().split()

    def has(*texts: str) -> bool:
        text = " ".join(texts).casefold()
        return all(word in text or word.replace("-", " ") in text for word in words)

    found = []
    for topic in among:
        parts: list[Statement | RuleTable] = []
        for part in topic.parts:
            if isinstance(part, Statement):
                if has(topic.title, part.origin, part.text):
                    parts.append(part)
            elif rows := tuple(row for row in part.rows if has(topic.title, *part.headers, *row)):
                parts.append(replace(part, rows=rows))
        if parts:
            found.append(Topic(topic.title, tuple(parts)))
    return sorted(found, key=lambda topic: not has(topic.title))


def topic_blocks(topic: Topic) -> Iterator[Block]:
    yield Heading(topic.title)
    for _, run in groupby(topic.parts, type):
        parts = list(run)
        if items := tuple(Item(part.text, part.origin) for part in parts if isinstance(part, Statement)):
            yield ItemList(items)
        yield from (rule_grid(part) for part in parts if isinstance(part, RuleTable))


def rule_grid(table: RuleTable) -> Grid:
    def column(title: str, at: int) -> Column:
        numbers = at > 0 and all(re.fullmatch(r"[+-]?\d+", row[at]) for row in table.rows)
        return Column(title, "right" if numbers else "left")

    return Grid(tuple(column(title, at) for at, title in enumerate(table.headers)), table.rows)


def credit(rules: BaseRules) -> Paragraph:
    named = "" if rules.title in rules.credit else f"Played under {rules.title}."
    played_by = [origin for path, origin in rules.origins.items() if not path.startswith("season.")]
    house = "The tables in use include house values, which are not official." if "house" in played_by else ""
    return Paragraph(" ".join(filter(None, [named, rules.credit, house])), "aside")


def rules_reference(rules: BaseRules) -> Document:
    key = ItemList(tuple(Item(meaning, origin) for origin, meaning in legend(rules).items()))
    blocks = (block for topic in topics(rules) for block in topic_blocks(topic))
    return Document(rules.title, rules.credit, (Paragraph("Each rule is labelled with its origin:"), key, *blocks))
