"""PIKE's board as shared code asks about it."""

from pike_tui.games.pike.board_views import picture, prospects


class PikeBoardViews:
    board = staticmethod(picture.board)
    trace = staticmethod(picture.trace)
    aim = staticmethod(picture.aim)
    reach = staticmethod(prospects.reach)
    prospect = staticmethod(prospects.prospect)
