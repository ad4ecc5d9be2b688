import pytest
from rich.color import Color, ColorSystem

from pike_tui.ui.theme import DARK, LIGHT


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=["dark", "light"])
def test_squares_in_reach_stand_out_in_256_colours(theme):
    def shown(colour):
        return Color.parse(colour).downgrade(ColorSystem.EIGHT_BIT).get_truecolor()

    reach = shown(theme.variables["reach"])
    assert reach.green > max(reach.red, reach.blue)
    assert reach not in map(shown, (theme.variables["roof"], theme.panel, theme.background))
