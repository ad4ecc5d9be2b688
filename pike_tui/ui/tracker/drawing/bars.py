"""Drawing the tracker's frame: the title bar, the log, the actions on offer and the key bar."""

import re

from textual.content import Content
from textual.style import Style

from pike_tui.engine.events import mention
from pike_tui.engine.views import Offer, Overview
from pike_tui.services.play.view import MatchView, OfferView
from pike_tui.ui.keys.showing import key_now, with_keys_now
from pike_tui.ui.text import spread
from pike_tui.ui.tracker.choosing_units import side_keys
from pike_tui.ui.tracker.drawing.notes import log_line, named
from pike_tui.ui.widgets.clickable import button, clickable, flow, rule, wrap


def draw_title(overview: Overview, shared: Content, *, saved: bool, app_dice: bool, width: int) -> Content:
    phases = Content.styled(" › ", "$quiet").join(
        Content.styled(f"[{phase}]", "bold $accent") if phase == overview.phase else Content.styled(phase, "$quiet")
        for phase in overview.phases
    )
    status = Content.styled("saved ", "$success") if saved else Content.styled(" NOT SAVED ", "bold reverse $error")
    status = shared + status
    dice = clickable(Content.styled("app's dice  " if app_dice else "real dice  ", "$quiet"), "D")
    title, turn = Content.styled(f" {overview.title}", "bold"), Content.styled(f"  {overview.turn}  ", "bold")
    only_now = Content.styled(overview.phase, "bold $accent")
    for left, right in (
        (title + turn + phases, dice + status),
        (title + turn + phases, status),
        (title + turn + only_now, status),
    ):
        if left.cell_length + right.cell_length < width:
            return spread(left, right, width)
    return spread(turn[1:] + only_now, status, width)


def draw_log(view: MatchView, width: int, room: int, back: int, *, brief: bool = False) -> tuple[list[Content], int]:
    """The last rows of the log, scrolled `back` rows; and how far it really could go back.

    A `brief` log leaves out what the bars already say: the phase, and whose go it is.
    """
    rows: list[Content] = []
    for past in reversed(view.log):
        if len(rows) >= room + back:
            break
        if brief and past.routine:
            continue
        rows[:0] = [row for note in past.lines for row in wrap(" " + log_line(note, view), width)]
    back = max(0, min(back, len(rows) - room))
    shown = rows[: len(rows) - back][-room:] if room > 0 else []
    if back and shown:
        shown[-1] = Content.styled(f" ↓ {back + 1} more lines: page down", "$accent")
    return [Content()] * (room - len(shown)) + shown, back


def draw_offers(view: MatchView, cursor: str, offers: list[OfferView], width: int) -> list[Content]:
    """What the chosen unit can do in this phase, and why it cannot do the rest."""
    timely = [(each.offer, each.why_not) for each in offers if each.offer.timely]
    head = rule(named(with_keys_now(view.overview.hint), view, "bold"), width)
    if view.result:
        return [head, *flow([button("enter", "summary"), button("u", "undo"), button("q", "leave")], width, indent=2)]
    legal = [button(offer.key, offer.label) for offer, refusal in timely if not refusal]
    who = named(mention(cursor), view, "bold")
    refused: dict[str, list[Offer]] = {}
    for offer, refusal in timely:
        if refusal:
            refused.setdefault(view.spell(_briefly(refusal, cursor)), []).append(offer)
    barred = [_barred(sharing, reason, width - 2) for reason, sharing in refused.items()]
    return [head, *flow([who, *legal], width, indent=2), *(flow(barred, width, indent=2) or [Content()])]


def _barred(offers: list[Offer], reason: str, width: int) -> Content:
    """One line for the actions that share a reason for being barred: as many as fit, and then the reason."""
    labels = [clickable(Content(offer.label), offer.key) for offer in offers]
    for shown in range(len(labels), 0, -1):
        more = f" and {len(labels) - shown} more" if shown < len(labels) else ""
        line = Content(", ").join(labels[:shown]) + clickable(Content(f"{more}: {reason}"), offers[0].key)
        if line.cell_length <= width:
            break
    return line.stylize("$quiet")


def draw_notice(notice: str, view: MatchView, width: int, *, alarm: bool) -> list[Content]:
    """Words such as "Press ! to overrule" can be clicked."""
    text = " " + named(notice, view, "bold $error" if alarm else "$accent")
    for key in "!i":
        for offer in re.finditer(rf"[Pp]ress {re.escape(key_now(key))}(?: to [^.]*|$)", text.plain):
            text = text.stylize(Style.from_meta({"press": key}), *offer.span())
    return wrap(text, width)


def _briefly(reason: str, unit: str) -> str:
    return reason.removeprefix(f"{mention(unit)} is ").removeprefix(f"{mention(unit)} ")


def idle_keys(view: MatchView, width: int) -> Content:
    sides = Content(" ").join(
        clickable(Content.styled(shown, "bold $accent"), key) for key, shown in side_keys(view.overview)
    )
    keys = [sides + " side", button("a", "amend"), button("e", "edit"), button("d", "sheet"), button("z", "score")]
    if view.overview.has_map:
        keys.append(button("T", "map"))
    if width >= 110:
        keys += [button(":", "notation"), button("/", "rules"), button("S", "summary"), button("q", "leave")]
    if view.to_redo:
        keys.insert(0, button("r", "redo"))
    last = Content.styled(f": {view.spell(view.to_undo.label)}", "$quiet") if view.to_undo else Content()
    right = Content("  ").join([*keys, button("?", "help ")] if width >= 60 else [button("?", "help ")])
    left, phones = " " + button("u", Content("undo") + last), button("@", "phones") + "  "
    if left.cell_length + phones.cell_length + right.cell_length + 2 <= width:
        right = phones + right
    return spread(left, " " + right, width)
