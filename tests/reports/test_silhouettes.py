from itertools import product

from pike_tui.games.catalogue import load_rules
from pike_tui.reports.art.silhouettes import draw_silhouette


def test_each_style_looks_different():
    rules = load_rules("pike")
    drawn = [
        draw_silhouette(style.size, [rules.guns[gun].maximum for gun in style.guns], style.blade)
        for style in rules.styles.values()
    ]
    assert len(set(map(repr, drawn))) == 4


def test_any_house_style_stays_inside_its_drawing():
    armouries = [[], [30], [80], [50, 50], [80, 90], [60, 90, 90], [20] * 9]
    for size, ranges, blade in product(["small", "medium", "heavy", "titan"], armouries, [False, True]):
        points = [point for line in draw_silhouette(size, ranges, blade).lines for point in line.points]
        assert all(0 <= x <= 20 and 0 <= y <= 30 for x, y in points), (size, ranges, blade)
