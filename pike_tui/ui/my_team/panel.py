"""Draws the player's own team, for Home."""

from textual.content import Content

from pike_tui.games.campaign import Wear
from pike_tui.storage.digest import Digest, Member
from pike_tui.ui.text import fit
from pike_tui.ui.theme import FORM
from pike_tui.ui.widgets.clickable import clickable, rule

_BAR, _NAME, _LEAST_NAME = 10, 22, 10
_FRAMED_FROM = 60


def form_marks(form: str) -> Content:
    return Content(" ").join(Content.styled(mark, f"bold {FORM[mark]}") for mark in form)


def team_panel(digest: Digest, width: int, *, stale: bool) -> list[Content]:
    """A click on the panel opens the team's page."""
    name = Content.styled(f"{digest.marker} {digest.name}".strip(), "bold $primary")
    form = form_marks(digest.form) if digest.form else None
    if stale:
        form = Content.styled("updating", "$quiet")
    if width < _FRAMED_FROM:
        rows = [rule(name, width, right=form), *(" " + row for row in _members(digest, width - 1))]
    else:
        side, standing = Content.styled("│", "$faint"), Content.styled(digest.standing, "$quiet")
        foot = rule(Content(), width - 2, right=standing.truncate(width - 8, ellipsis=True))
        rows = [
            Content.assemble(("╭", "$faint"), rule(name, width - 2, right=form), ("╮", "$faint")),
            *(Content.assemble(side, " ", row, " ", side) for row in _members(digest, width - 4)),
            Content.assemble(("╰", "$faint"), foot, ("╯", "$faint")),
        ]
    return [clickable(row, "t") for row in rows]


def _members(digest: Digest, width: int) -> list[Content]:
    """To fit `width`, drop the style's column, then the bar's, and then cut the names short."""
    members = digest.members
    columns = {
        "name": [Content(member.name).truncate(_NAME, ellipsis=True) for member in members],
        "kind": [Content.styled(member.kind, "$quiet") for member in members],
        "bar": [_bar(member.wear) for member in members],
        "hits": [_hits(member.wear) for member in members],
        "ammunition": [_ammunition(member.wear) for member in members],
        "trouble": [_trouble(member, brief=width < _FRAMED_FROM - 4) for member in members],
    }
    widths = {title: max((cell.cell_length for cell in cells), default=0) for title, cells in columns.items()}
    widths = {title: room for title, room in widths.items() if room}

    def excess(gap: int) -> int:
        return sum(widths.values()) + gap * (len(widths) - 1) - width

    for spare in ("kind", "bar"):
        if excess(1) > 0:
            widths.pop(spare, None)
    if excess(1) > 0 and widths.get("name", 0) > _LEAST_NAME:
        widths["name"] = max(_LEAST_NAME, widths["name"] - excess(1))
    gap = Content(" " * next((gap for gap in (4, 3, 2) if excess(gap) <= 0), 1))
    return [
        fit(gap.join(fit(columns[title][at], room) for title, room in widths.items()), width)
        for at in range(len(members))
    ]


def _bar(wear: Wear | None) -> Content:
    if not wear:
        return Content()
    full = max(1, wear.hits * _BAR // wear.max_hits)
    colour = "$success" if wear.hits * 2 > wear.max_hits else "$warning"
    return Content.assemble(("■" * full, colour), ("·" * (_BAR - full), "$faint"))


def _hits(wear: Wear | None) -> Content:
    return Content.assemble(f"{wear.hits:>2}", (f"/{wear.max_hits}", "$quiet")) if wear else Content()


def _ammunition(wear: Wear | None) -> Content:
    guns = []
    for gun in wear.guns if wear else ():
        if gun.lost:
            guns.append(Content.styled("lost", "$error"))
        else:
            guns.append(Content.assemble(("●" * gun.ammo, "$accent"), ("○" * (gun.full - gun.ammo), "$quiet")))
    return Content(" ").join(guns)


def _trouble(member: Member, *, brief: bool) -> Content:
    if member.absence:
        return Content.styled(member.absence.split(",")[0] if brief else member.absence, "bold $error")
    criticals = member.wear.criticals if member.wear else ()
    if len(criticals) > 1:
        return Content.styled(f"{len(criticals)} criticals", "$warning")
    return Content.styled("".join(criticals).replace("-", " "), "$warning")
