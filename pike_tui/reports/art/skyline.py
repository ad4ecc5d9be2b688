"""The ruined city along the top of every document."""

from pike_tui.reports.art.shapes import Drawing, Stroke, outline, rectangle

_FAR = outline(
    "0,18 4,16.6 6,17 6,14 9,14 9,15.5 13,15.5 13,11 15,10 16,12 17.5,11.4 17.5,15 24,15 24,7 25.5,7 25.5,5.5 27,7.6 "
    "28,7 29,9.5 29,13 36,13 36,4 38,3 38.6,5 40,4.4 41,7 41,11 49,11 49,6 52,6 52,8 55,9 55,12 60,12 60,18"
)
_NEAR = outline(
    "6,18 9,17 10,17.4 12,16 14,16.8 16,16.4 16,13.4 18,13.4 18.6,14.6 19.6,14 20.6,16 22,16 21,10.4 23.4,9.8 "
    "24,11.4 25.2,11 26.4,15.6 28,16.2 30,15 30,6 32.2,6 32.6,7.8 33.6,7.2 34.2,9.6 35.4,10.2 35.4,15 37,15 37,13 "
    "40,13 40.6,14.4 42.6,14 42.6,3.4 43.4,3.4 43.4,0 43.7,0 43.7,3.4 45,3.4 45.4,5.4 46.6,4.6 47,7 48.2,7.8 "
    "47,9.4 48.2,10.6 48.2,15 50,15.6 52,14.4 53.6,14.4 53.6,9.6 55,10.6 55.8,9.2 57,11.4 58,11 58,15 60,15.6 60,18"
)
_TOWERS = ((30.8, 8.4, 3, 4), (43.4, 6.2, 3, 6), (54.4, 12.2, 2, 2), (22.6, 12.2, 2, 2))
"""Each one's first window, and how many it has across and down."""


def draw_skyline() -> Drawing:
    """60 mm wide and 18 high, standing on its lower edge."""
    beams = [Stroke(outline(beam), 0, fill="#fdeeb3") for beam in ("39,14 17,0 25,0", "50,15 53,0 59,0")]
    windows = [
        Stroke(rectangle(x + 1.2 * across, y + 1.5 * down, 0.6, 0.8), 0, fill="white")
        for x, y, wide, high in _TOWERS
        for across in range(wide)
        for down in range(high)
        if (across + 2 * down) % 5 != 2
    ]
    return Drawing(60, 18, [*beams, Stroke(_FAR, 0, fill="#c9cbd0"), Stroke(_NEAR, 0, fill="#17181c"), *windows])
