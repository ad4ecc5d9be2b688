"""Drawing an action under way: what has happened so far, and the question that it has reached."""

from textual.content import Content

from pike_tui.engine.events import Note, mention
from pike_tui.engine.steps import Option, with_answer
from pike_tui.services.play.view import MatchView, QuestionView
from pike_tui.ui.text import fit
from pike_tui.ui.tracker.answering import Answering
from pike_tui.ui.tracker.choosing_units import letter_key
from pike_tui.ui.tracker.drawing.dice_pad import draw_boxes, draw_dice_pad, draw_number_pad
from pike_tui.ui.tracker.drawing.modifiers import draw_modifiers
from pike_tui.ui.tracker.drawing.notes import log_line, named
from pike_tui.ui.tracker.drawing.odds import OddsTable, before_roll
from pike_tui.ui.tracker.drawing.sheet_drawing import draw_picture
from pike_tui.ui.widgets.clickable import button, clickable, flow, key_line, rule, window, wrap

_COLUMN = 38
_MARGIN = len(" > 1 ")


def draw_action(
    answering: Answering, view: MatchView, lead: str, width: int, room: int, least: int = 0
) -> list[Content]:
    """From `least` to `room` rows: the title, the action's log so far, the choices made and the question."""
    notes = answering.under_way.lines
    heads = [note for note in notes if note.tone in ("title", "heading")]
    who = answering.action.words.get("unit")
    verb = answering.under_way.doing
    title = f"{mention(who)}: {verb}" if who else verb.capitalize()
    if heads:
        title = heads[-1].text
    settled = _settled(answering, view, width)
    # A line that ends in a colon is waiting for the very answer that is being asked for.
    told = [note for note in notes if not heads or note is not heads[-1]]
    story = [row for note in told if not note.text.endswith(": ") for row in wrap(_line(note, view), width)]
    # A long list scrolls rather than push an amendment's preview out of sight.
    preview = min(len(story), room // 3) if view.amending else 0
    question = _question(answering, view, width, room - 1 - len(settled) - preview)
    spare = max(0, room - 1 - len(settled) - len(question))
    top = rule(named(lead + title, view, "bold"), width, "$accent")
    story = story[-spare:] if spare else []
    gap = [Content()] * (least - 1 - len(story) - len(settled) - len(question))
    return [top, *story, *gap, *settled, *question]


def _answer_button(key: str, label: str | Content) -> Content:
    """An answer's key is shown as it is, because keys.toml changes only the keys of commands and actions."""
    return button(key, label, key)


def _line(note: Note, view: MatchView) -> Content:
    return log_line(Note(note.text, "plain" if note.tone == "title" else note.tone), view)


def _settled(answering: Answering, view: MatchView, width: int) -> list[Content]:
    """The choices made, each of which a key or a click reopens."""
    items: dict[str, Content] = {}
    for asked in answering.under_way.answers:
        choice = asked.question
        if choice.kind == "roll":
            continue
        answer = named(asked.shown, view, "bold")
        if choice.shortcuts and not asked.given:
            continue
        if choice.hotkey:
            # A key that comes up twice, such as a boost, belongs to the later question.
            items.pop(choice.hotkey, None)
            items[choice.hotkey] = _answer_button(choice.hotkey, named(f"{choice.prompt}: ", view, "$quiet") + answer)
        elif asked.given and choice.kind == "choice" and "{" not in choice.prompt and not choice.options[-1].group:
            # Answers that name the subject, such as "Both push", need no label.
            plain = any(choice.name in option.label.split() for option in choice.options)
            label = Content() if plain else named(with_answer(choice.prompt, ""), view, "$quiet")
            items[choice.key] = clickable(label + answer, f"again:{choice.key}")
    offered = {} if answering.app_rolls else answering.shortcuts
    shortcuts = [_answer_button(key, option.label) for key, (_, option) in offered.items()]
    return flow([*items.values(), *shortcuts], width, indent=2)


def _question(answering: Answering, view: MatchView, width: int, room: int) -> list[Content]:
    question = answering.question
    prompt = Content.styled(" ▸ ", "bold $accent") + named(question.prompt, view, "bold")
    if question.kind == "roll":
        return _roll(answering, question, prompt, view, width)
    if question.kind == "choice":
        odds = OddsTable(answering, question)
        head = odds.after_prompt(prompt, view, width)
        folded = flow([_folded(*group) for group in answering.folded.items()], width, indent=3)
        options = [*_options(answering, question, odds, view, width, room - len(head) - len(folded)), *folded]
        fits = len(question.picture) + len(head) + len(options) <= room
        return [*(draw_picture(question.picture, width) if fits else []), *head, *options]
    if question.kind == "text":
        usual = [Content.styled(f"enter alone: {question.default}", "$quiet")] if question.default else []
        pad = draw_number_pad(width) if (question.default or "0").isdecimal() else []
        return [*pad, *_hanging([prompt, answering.typing.drawn(7, width // 2), *usual], width)]
    return [*wrap(prompt, width), *flow([_answer_button("y", "Yes"), _answer_button("n", "No")], width, indent=3)]


def _hanging(items: list[Content], width: int) -> list[Content]:
    """A prompt and its field. What does not fit goes under the prompt's first word."""
    first, *rest = flow([items[0][3:], *items[1:]], width, gap=2, indent=3)
    return [items[0][:3] + first[3:], *rest]


def _roll(answering: Answering, roll: QuestionView, prompt: Content, view: MatchView, width: int) -> list[Content]:
    die, pad = Content.styled(str(roll.dice), "bold $accent"), []
    if not answering.waits_for_app:
        die += " " + draw_boxes(answering.boxes)
        pad = draw_dice_pad(answering.boxes, width)
    need = [named(roll.need, view, "bold")] if roll.need else []
    return [
        *before_roll(answering, view, width),
        *draw_modifiers(answering.question, view, width),
        *pad,
        *_hanging([prompt, die, *need], width),
    ]


def _options(
    answering: Answering, choice: QuestionView, odds: OddsTable, view: MatchView, width: int, room: int
) -> list[Content]:
    groups = answering.groups
    listed = [option for options in groups.values() for option in options]
    labels = max((named(option.label, view).cell_length for option in listed), default=0)
    details = max((named(option.detail, view).cell_length + 2 for option in listed if option.detail), default=0)
    # A column is as wide as its labels and odds need, so that no answer or figure is cut off.
    across = max(1, width // max(_COLUMN, _MARGIN + labels + (details + odds.width + 1 if odds.width else 3)))
    if list(groups) == [""] and len(listed) <= room and _MARGIN + labels + details > width // across:
        # Columns would cut the details off, and there are rows enough without them.
        across = 1
    columns: list[tuple[str | None, list[Option]]]
    if list(groups) == [""] or (len(groups) == 1 and len(listed) > room):
        # A long plain list, or one side that is too tall, is split into columns, which read top to bottom.
        options = listed
        tall = -(-len(options) // max(1, min(across, -(-len(options) // 5))))
        columns = [(None, options[at : at + tall]) for at in range(0, len(options), tall)]
    else:
        columns = [(name if len(groups) > 1 else None, options) for name, options in groups.items()]
    if not columns:
        return []
    current = next(at for at, (_, options) in enumerate(columns) if answering.highlighted in options)
    shown = [columns[at] for at in window(len(columns), current, across)]
    wide = width // len(shown)
    drawn = []
    for name, options in shown:
        heading = [] if name is None else [_heading(name, name == answering.group, len(columns) > len(shown), view)]
        at = options.index(answering.highlighted) if answering.highlighted in options else 0
        pad = min(
            wide - _MARGIN - (odds.width + 1 if odds.width else 3),
            max(named(option.label, view).cell_length for option in options),
        )
        odds_at = min(_MARGIN + labels + details, wide - 1 - odds.width)
        if odds.width:
            heading.append(Content(" " * odds_at) + odds.titles)
        rows = window(len(options), at, room - len(heading))
        lines = (_option(answering, choice, options[row], view, pad, wide, odds_at, odds) for row in rows)
        drawn.append([*heading, *lines])
    return [
        Content().join(fit(column[row] if row < len(column) else Content(), wide) for column in drawn)
        for row in range(max(map(len, drawn)))
    ]


def _folded(group: str, options: list[Option]) -> Content:
    return button(letter_key(options[0].value[0]), f"{group} ({len(options)})…")


def _heading(group: str, current: bool, more: bool, view: MatchView) -> Content:
    name = named(mention(group), view) if group in view.names else Content(group)
    hint = "  tab" if group in view.names else "  →"
    if current:
        hint = "  tab: more sides" if more else ""
    return Content("   ") + name.stylize("bold underline" if current else "") + Content.styled(hint, "$quiet")


def _option(
    answering: Answering,
    choice: QuestionView,
    option: Option,
    view: MatchView,
    pad: int,
    width: int,
    odds_at: int,
    odds: OddsTable,
) -> Content:
    here = option is answering.highlighted
    live = option.group == answering.group
    box = ""
    if choice.many:
        box = "[x] " if option.value in answering.ticked else "[ ] "
    label = fit(named(option.label, view), pad)
    if option.why_not:
        label = fit(Content.styled(named(option.label, view).plain, "strike $quiet"), pad)
        detail = named(option.why_not.removeprefix(f"{option.label} "), view, "$quiet")
    else:
        detail = named(option.detail, view, "$quiet")
    key = Content.styled(f"{answering.number(option):>2}", "bold $accent" if live and not option.why_not else "$quiet")
    row = Content.assemble((" >" if here else "  ", "$accent"), key, " ", box, label)
    row += Content("  ") + detail if detail else Content()
    if figures := odds.row(option):
        row = fit(row, odds_at) + figures
    row = fit(row, width - 1)
    return clickable(row.stylize_before("on $panel") if here else row, f"option:{option.value}")


def answer_keys(answering: Answering, width: int) -> Content:
    """The key bar while a question waits."""
    question = answering.question
    keys = []
    if answering.waits_for_app:
        keys.append(button("roll", "roll", "enter or space"))
    elif question.kind == "roll":
        keys.append(button("roll", "app rolls", "space"))
        if question.dice.count > 1 and not question.faces_matter:
            keys.append(_answer_button("=", "total"))
    elif question.many:
        keys += [
            button("enter", "done"),
            _answer_button(answering.tick_all_key, "whole side" if len(answering.groups) > 1 else "all"),
        ]
    elif question.kind != "confirm":
        keys.append(button("enter", "accept"))
    keys += [button("backspace", "back", "bksp"), button("escape", "cancel", "esc")]
    return key_line(keys, width)
