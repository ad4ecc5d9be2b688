"""Quoting the rules reference, so that no rule is worded twice."""

from collections.abc import Iterator

from pike_tui.engine.views import RuleTable, Statement, Topic
from pike_tui.games.pike.reference.topics import reference
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.reports.document import Block, Heading
from pike_tui.reports.rules.cards import marked_blocks

Rule = Statement | RuleTable


def opens_with(rule: Rule, *openings: str) -> bool:
    """A statement is known by its first words, and a table by its first header."""
    return (rule.text if isinstance(rule, Statement) else rule.headers[0]).startswith(openings)


class Reference:
    def __init__(self, rules: Rules) -> None:
        self._topics = {topic.title: topic.parts for topic in reference(rules)}

    def whole(self, title: str, but: tuple[str, ...] = ()) -> list[Rule]:
        return [rule for rule in self._topics[title] if not opens_with(rule, *but)]

    def some(self, title: str, *openings: str) -> list[Rule]:
        """In the order of the `openings`."""
        quoted = []
        for opening in openings:
            if not (found := [rule for rule in self._topics[title] if opens_with(rule, opening)]):
                raise LookupError(f"No rule in {title!r} opens with {opening!r}")
            quoted += found
        return quoted


def section(title: str, *parts: Rule | Block) -> Iterator[Block]:
    """A heading, then rules with the marks of their origins, and any pictures and examples between them."""
    yield Heading(title)
    run: list[Rule] = []
    for part in parts:
        if isinstance(part, Rule):
            run.append(part)
        else:
            yield from marked_blocks(Topic(title, tuple(run)))
            yield part
            run = []
    yield from marked_blocks(Topic(title, tuple(run)))
