"""The rules reference."""

from pike_tui.engine.views import Topic
from pike_tui.games.pike.rules import Rules


def reference(rules: Rules) -> list[Topic]:
    return []
