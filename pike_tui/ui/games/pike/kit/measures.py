"""Range rulers and the turning template."""

from math import ceil, radians

from pike_tui.games.pike.ruleset.shape import Rules, titled
from pike_tui.reports.art.shapes import Drawing, Label, Stroke, polar, rectangle
from pike_tui.ui.games.pike.kit.sheets import DEEP
from pike_tui.ui.games.pike.kit.standees import BASE

_WIDE = 11
_TAB = 10
_LONGEST = (DEEP - _TAB) // 10
"""A strip's length, in cm."""
_TEMPLATE = 96


def draw_ruler(rules: Rules, key: str) -> list[Drawing]:
    """As long as the gun's maximum range. Each strip but the last ends in a tab, which the next one covers."""
    gun, strips = rules.guns[key], []
    count = ceil(gun.maximum / _LONGEST)
    for number in range(count):
        start, end = gun.maximum * number // count, gun.maximum * (number + 1) // count
        length, last = (end - start) * 10, number == count - 1
        strip = Drawing(length if last else length + _TAB, _WIDE)
        strip.lines.append(Stroke(rectangle(0, 0, strip.width, _WIDE), 0.3))
        for cm in range(start + 1, end):
            x = (cm - start) * 10
            strip.lines.append(Stroke([(x, 0), (x, 1.4 if cm % 5 else 2.2)], 0.2 if cm % 5 else 0.45))
            strip.labels.append(Label(x, 3.7, str(cm), 2.2 if cm % 5 else 2.9, bold=not cm % 5))
        if (short := (min(gun.short, end) - start) * 10) > 0:
            strip.lines.append(Stroke(rectangle(0, _WIDE - 2, short, 1.1), 0, fill="black"))
            if gun.short <= end:
                strip.lines.append(Stroke([(short, 5.5), (short, _WIDE)], 0.6))
                strip.labels.append(Label(short - 1.5, 7.2, "short", 2.8, "end", bold=True, room=12))
        if last:
            strip.labels.append(Label(length - 1.5, 7.2, f"max {gun.maximum}", 2.8, "end", bold=True, room=14))
        else:
            strip.lines.append(Stroke([(length, 0), (length, _WIDE)], 0.2, (0.6, 0.6)))
            strip.labels.append(Label(length + _TAB / 2, _WIDE / 2, f"tab {number + 1}", 2.4, turn=90))
        name = f"{titled(key)} {gun.short}/{gun.maximum} cm"
        if count > 1:
            name += f" · strip {number + 1} of {count}"
        # The name goes on whichever side of the short range's mark has more room.
        left, right = max((0, min(short, length) - 16), (max(short, 0), length - 16), key=lambda gap: gap[1] - gap[0])
        strip.labels.append(Label(left + 2, 7.2, name, 3, "start", room=max(right - left, 8)))
        strip.labels.append(Label(0.8, 3.7, str(start), 2.2, "start"))
        strips.append(strip)
    return strips


def draw_turning_template(rules: Rules) -> Drawing:
    """A standee stands in the middle. Each ring has one size's cost in cm for turning that far."""
    middle = _TEMPLATE / 2
    centre, rim, base = (middle, middle), middle - 2, BASE / 2
    template = Drawing(_TEMPLATE, _TEMPLATE, [Stroke(rectangle(0, 0, _TEMPLATE, _TEMPLATE), 0.3)])
    paying = {key: size for key, size in rules.sizes.items() if size.turn_step}
    ring = (rim - base) / (len(paying) + 1)
    for radius in (base + ring * at for at in range(len(paying) + 2)):
        template.lines.append(Stroke([polar(centre, radius, radians(a)) for a in range(0, 361, 5)], 0.2))
    for angle in range(-135, 181, 45):
        costs = [f"{size.turning_cost(abs(angle))} cm" if angle else titled(key) for key, size in paying.items()]
        for at, text in enumerate([*costs, f"{abs(angle)}°" if angle else "Ahead"]):
            inner = base + ring * at
            x, y = polar(centre, inner + ring / 2, radians(angle))
            template.labels.append(Label(x, y, text, min(3.4, ring / 2), bold=at == len(costs), room=16, turn=angle))
            for tick in (inner, inner + ring * 0.8):
                ends = [polar(centre, radius, radians(angle)) for radius in (tick, tick + ring * 0.2)]
                template.lines.append(Stroke(ends, 0.5))
    template.lines.append(
        Stroke([(middle, middle - 17), (middle + 4, middle - 11), (middle - 4, middle - 11)], fill="black")
    )
    free = [key for key in rules.sizes if key not in paying]
    template.labels += [
        Label(middle, middle - 4, "Turning", 5.5, bold=True),
        Label(middle, middle + 2, "Stand here, facing the arrow", 2.6, room=34),
        Label(middle, middle + 6, f"Free for {', '.join(free)}" if free else "", 2.6, room=32),
    ]
    return template
