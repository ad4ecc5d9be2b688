"""A fighting style as a playing card, 63 by 88 mm, which fits a common sleeve."""

from collections.abc import Mapping

from pike_tui.engine.views import Build, RuleTable, Statement, Topic
from pike_tui.reports.art.figures import draw_figures
from pike_tui.reports.art.shapes import Drawing, Label, Stroke, rectangle
from pike_tui.reports.art.silhouettes import draw_silhouette
from pike_tui.reports.render.layout import wrap

WIDTH, HEIGHT = 63.0, 88.0
_LEFT, _RIGHT = 3.5, 59.5
_ROW = 4.8
_COLUMNS = (33.0, 45.5, 55.5)


def _banner(card: Drawing, title: str) -> None:
    card.lines.append(Stroke([(_LEFT, 3.5), (47, 3.5), (44, 12), (_LEFT, 12)], 0, fill="black"))
    for x in (48.5, 52.7, 56.9):
        card.lines.append(Stroke([(x, 3.5), (x + 2.4, 3.5), (x - 0.6, 12), (x - 3, 12)], 0, fill="black"))
    card.labels.append(Label(_LEFT + 2, 7.75, title.upper(), 6.2, "start", bold=True, ink="white", room=37))


def _weapons(weapons: RuleTable, marks: Mapping[str, str]) -> Drawing:
    drawing = Drawing(WIDTH, _ROW * (len(weapons.rows) + 1))
    for at, (name, *cells, origin) in enumerate([weapons.headers, *weapons.rows]):
        y, size = _ROW * (at + 0.5), 3.3 if at else 2.2
        name = name[:1].upper() + name[1:] + marks.get(origin, "")
        drawing.labels.append(Label(_LEFT, y, name, size, "start", bold=True, room=23))
        drawing.labels += [
            Label(x, y, cell, size, bold=not at, room=11) for x, cell in zip(_COLUMNS, cells, strict=True)
        ]
        drawing.lines.append(
            Stroke([(_LEFT, y + _ROW / 2), (_RIGHT, y + _ROW / 2)], 0.15 if at else 0.3, faint=bool(at))
        )
    return drawing


def draw_card(topic: Topic, build: Build, marks: Mapping[str, str]) -> Drawing:
    """`topic` has a table of figures, a table of weapons and some statements. `marks` is by origin."""
    card = Drawing(WIDTH, HEIGHT, [Stroke(rectangle(0, 0, WIDTH, HEIGHT), 0.2, (1.2, 0.8))])
    table, weapons = (part for part in topic.parts if isinstance(part, RuleTable))
    *values, origin = table.rows[0]
    figures = [(name, value + marks.get(origin, "")) for name, value in zip(table.headers, values, strict=False)]
    _banner(card, topic.title)
    card.place(draw_silhouette(build.size, build.ranges, build.blade), _LEFT + 0.5, 14, 1.08)
    card.lines.append(Stroke([(_LEFT, 46.6), (27, 46.6)], 0.5))
    for at, row in enumerate((figures[:2], figures[2:4], figures[4:])):
        card.place(draw_figures(row, 31, 10.4), _RIGHT - 31, 14 + 11.2 * at)
    lower = _weapons(weapons, marks)
    lower.height += 1.2
    for part in topic.parts:
        for line in wrap(part.text + marks.get(part.origin, ""), 35) if isinstance(part, Statement) else ():
            lower.labels.append(Label(_LEFT, lower.height + 1.8, line, 3.2, "start", room=_RIGHT - _LEFT))
            lower.height += 4.1
    zoom = min(1, 33 / lower.height)
    card.place(lower, _LEFT * (1 - zoom), 48.4, zoom)
    card.labels.append(Label(_LEFT, 84.4, "* House value, not official. Move is in cm.", 2.1, "start", room=56))
    return card
