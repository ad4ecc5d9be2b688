"""Drawing the lists of the house rules screen."""

from collections.abc import Callable, Sequence

from textual.content import Content

from pike_tui.services.league.rule_values import RuleValue
from pike_tui.ui.text import fit, spread
from pike_tui.ui.widgets.clickable import clickable, rule, window
from pike_tui.ui.widgets.document import ORIGIN_STYLES
from pike_tui.ui.widgets.typing import Typing

_CURSOR = "$block-cursor-foreground on $block-cursor-background"
_KEY_WIDTH = 19


def path_title(path: str) -> str:
    return " › ".join(part.replace("-", " ") for part in path.split(".") if part != "rows").capitalize()


def section_lines(settings: Sequence[RuleValue], at: int, width: int, room: int) -> list[Content]:
    """A click on a line sends `@` and the index of that section's first setting."""
    firsts: dict[str, int] = {}
    for number, setting in enumerate(settings):
        firsts.setdefault(setting.section, number)
    names, here = list(firsts), settings[at].section if settings else ""
    lines = []
    for number in window(len(names), names.index(here), room) if names else ():
        chosen = names[number] == here
        line = fit(Content(f"{'›' if chosen else ' '} {path_title(names[number])}"), width)
        lines.append(clickable(line.stylize("bold $accent" if chosen else "$quiet"), f"@{firsts[names[number]]}"))
    return lines


def value_lines(
    settings: Sequence[RuleValue],
    at: int,
    typing: Typing | None,
    changed: Callable[[RuleValue], bool],
    size: tuple[int, int],
) -> list[Content]:
    """Each group of values under its heading, scrolled to the chosen one."""
    width, room = size
    rows: list[int | str] = []
    for number, setting in enumerate(settings):
        if number == 0 or setting.group != settings[number - 1].group:
            rows.append(setting.group)
        rows.append(number)
    lines = []
    for row in (rows[number] for number in window(len(rows), rows.index(at), room)):
        if isinstance(row, str):
            lines.append(rule(Content.styled(path_title(row), "bold $accent"), width))
        else:
            line = _line(settings[row], row == at, typing, changed(settings[row]), width)
            lines.append(clickable(line, f"@{row}"))
    return lines


def _line(setting: RuleValue, chosen: bool, typing: Typing | None, changed: bool, width: int) -> Content:
    usual_style = "" if setting.origin else "$quiet"
    value = Content.styled(setting.text, "bold" if changed else usual_style)
    if chosen and typing:
        value = Content.assemble(typing.drawn(8, width - _KEY_WIDTH - 20), " now ", value)
    key = fit(Content(setting.label), _KEY_WIDTH)
    origin = (f"{setting.origin or 'unset':<7}", ORIGIN_STYLES.get(setting.origin or "", "$quiet"))
    left = Content.assemble("› " if chosen else "  ", key, value)
    right = Content.assemble("changed " if changed else "", origin)
    return spread(left, right, width).stylize_before(_CURSOR if chosen else "")
