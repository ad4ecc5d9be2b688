"""The two themes. Each side has a colour, as `$side-a` and so on.

A terminal with 256 colours has no dark or pale tints, and rounds them all to one or two. So the panel and the board's
roofs are near enough to grey to stay grey there, and the squares in reach are green enough to stay coloured.
"""

from textual.theme import Theme

DARK = Theme(
    name="pike-dark",
    dark=True,
    primary="#5fb4e8",
    secondary="#8f9bb3",
    accent="#ffc857",
    success="#7bd389",
    warning="#f4a259",
    error="#ff7b7b",
    foreground="#e3e7ee",
    background="#12161d",
    surface="#1a202a",
    panel="#2b303a",
    variables={
        "side-a": "#6cc4ff",
        "side-b": "#ff9d76",
        "side-c": "#9be08a",
        "side-d": "#d9a6ff",
        "quiet": "#97a1b3",
        "faint": "#465266",
        "roof": "#30343c",
        "reach": "#21402c",
        "block-cursor-background": "#2f4f6f",
        "block-cursor-foreground": "#ffffff",
        "block-cursor-blurred-background": "#2b303a",
    },
)

LIGHT = Theme(
    name="pike-light",
    dark=False,
    primary="#15618f",
    secondary="#55607a",
    accent="#8a5200",
    success="#1d7334",
    warning="#a14e00",
    error="#b3202c",
    foreground="#1b2029",
    background="#faf8f3",
    surface="#efece3",
    panel="#dedacd",
    variables={
        "side-a": "#0b5fa0",
        "side-b": "#ad3d0e",
        "side-c": "#2a7020",
        "side-d": "#7434a8",
        "quiet": "#5a6272",
        "faint": "#b5b3aa",
        "roof": "#dadad8",
        "reach": "#bfe3bf",
        "block-cursor-background": "#c5dcec",
        "block-cursor-foreground": "#1b2029",
        "block-cursor-blurred-background": "#dedacd",
    },
)

FORM = {"W": "$success", "D": "$quiet", "L": "$error"}
"""The colour of a win, a draw and a loss."""


def side_colour(subject: str) -> str:
    """The colour of a side, from its letter."""
    return f"$side-{subject.lower()}" if subject in ("A", "B", "C", "D") else "$quiet"
