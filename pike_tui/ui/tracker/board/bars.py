"""Drawing the line under the board, and its key bar."""

from textual.content import Content

from pike_tui.services.play.view import MatchView, OfferView
from pike_tui.ui.keys.showing import with_keys_now
from pike_tui.ui.text import spread
from pike_tui.ui.tracker.board_cursor import STOREY_KEY, BoardCursor
from pike_tui.ui.tracker.drawing.notes import named
from pike_tui.ui.widgets.clickable import button, rule

BOARD_KEYS = [
    ("← ↑ ↓ →", "Move the cursor; with shift, five squares. The mouse moves it too"),
    ("enter", "Place, move, engage or attack at the cursor. A click does the same"),
    ("esc", "Bring the cursor back to the chosen unit, or in Combat to its first target"),
    ("[ ]", "Turn before moving. In Combat, the next target"),
    (STOREY_KEY, "The gangway, or the ground under it. A right click takes the other one"),
    ("1-9 space", "Choose a unit, or the next that has yet to act"),
]


def draw_prospect(view: MatchView, cursor: BoardCursor, width: int, *, brief: bool) -> Content:
    """What the cursor is on, with the hint of what to do next if there is room. With `brief`, only the hint."""
    prospect = cursor.prospect
    hint, text = named(with_keys_now(view.overview.hint), view, "bold"), named(prospect.text, view)
    if prospect.why_not and not prospect.facing:
        text = named(with_keys_now(prospect.why_not), view, "$warning")
    if view.result or brief:
        return rule(hint, width)
    both = hint + Content.styled(" ─ ", "$faint") + text
    if both.cell_length + 4 <= width:
        return rule(both, width)
    return rule(text if cursor.moved or (prospect.action and not prospect.why_not) else hint, width)


def board_keys(view: MatchView, cursor: BoardCursor, offers: list[OfferView], width: int) -> Content:
    """The key bar, with only what can be done now."""
    prospect, keys, on_enter = cursor.prospect, [], ""
    if view.busy:
        keys += [button("enter", "this square"), button("escape", "cancel", "esc")]
    elif view.result:
        keys += [button("enter", "summary"), button("q", "leave")]
    elif prospect.chooses or (prospect.action and not prospect.why_not):
        on_enter = "choose" if prospect.chooses else prospect.label
        keys.append(button("enter", on_enter))
    elif cursor.square != cursor.reach.start:
        keys.append(button("escape", "cursor back", "esc"))
    if len(cursor.reach.targets) > 1:
        keys.append(button("]", "target"))
    elif cursor.facing or (prospect.facing and not prospect.why_not):
        keys.append(button("[", "") + button("]", "turn"))
    if cursor.on_gangway:
        keys.append(button(STOREY_KEY, "under" if cursor.square.upstairs else "on top"))
    if view.busy:
        return spread(" " + Content("  ").join(keys), named(prospect.text, view) + " ", width)
    timely = (each.offer for each in offers if each.offer.timely and not each.why_not)
    keys += [button(offer.key, offer.label) for offer in timely if offer.label != on_enter]
    right = button("?", "help ")
    # The first key acts and the last finishes the go, so those between are dropped first.
    while len(keys) > 2 and sum(key.cell_length + 2 for key in keys) + right.cell_length > width:
        del keys[-2]
    left = " " + Content("  ").join(keys)
    extras = [button("u", "undo"), button("a", "amend"), button("e", "edit")]
    extras += [button("d", "sheet"), button("/", "rules")]
    if not view.result:
        extras.insert(1, button(" ", "next unit", "space"))
        extras.append(button("q", "leave"))
        extras.append(button("@", "phones"))
    if view.to_redo:
        extras.insert(1, button("r", "redo"))
    while extras and left.cell_length + sum(key.cell_length + 2 for key in (*extras, right)) > width:
        extras.pop()
    return spread(left, Content("  ").join([*extras, right]), width)
