"""Drawing an action under way: what has happened so far, and the question that it has reached."""

from textual.content import Content

from pike_tui.engine.events import Note, log_lines, mention
from pike_tui.engine.state import AnyState
from pike_tui.engine.steps import Choice, Confirm, Fact, Option, Roll
from pike_tui.services.play.session import shown_answer
from pike_tui.ui.text import fit, log_line, named, spread
from pike_tui.ui.tracker.answering import Answering
from pike_tui.ui.tracker.odds import OddsTable, before_roll
from pike_tui.ui.widgets.clickable import button, clickable, flow, rule, window, wrap
from pike_tui.ui.widgets.sheet import draw_picture

_COLUMN = 38
_MARGIN = len(" > 1 ")


def draw_action(answering: Answering, state: AnyState, lead: str, width: int, room: int) -> list[Content]:
    progress = answering.progress
    notes = log_lines(progress.events)
    heads = [note for note in notes if note.tone in ("title", "heading")]
    who = progress.action.words.get("unit")
    verb = progress.action.verb
    title = heads[-1].text if heads else f"{mention(who)}: {verb}" if who else verb.capitalize()
    settled = _settled(answering, state, width)
    question = _question(answering, state, width, room - 1 - len(settled))
    # A line that ends in a colon is waiting for the very answer that is being asked for.
    told = [note for note in notes if not heads or note is not heads[-1]]
    story = [row for note in told if not note.text.endswith(": ") for row in wrap(_line(note, state), width)]
    spare = max(0, room - 1 - len(settled) - len(question))
    top = rule(named(lead + title, state, "bold"), width, "$accent")
    return [top, *(story[-spare:] if spare else []), *settled, *question]


def _line(note: Note, state: AnyState) -> Content:
    return log_line(Note(note.text, "plain" if note.tone == "title" else note.tone), state)


def _settled(answering: Answering, state: AnyState, width: int) -> list[Content]:
    """The choices made, each of which a key or a click reopens."""
    items: dict[str, Content] = {}
    for asked in answering.progress.trail:
        choice = asked.question
        if not isinstance(choice, Choice | Fact):
            continue
        answer = named(shown_answer(asked), state, "bold")
        if choice.key:
            # A key that comes up twice, such as a boost, belongs to the later question.
            items.pop(choice.key, None)
            items[choice.key] = button(choice.key, named(f"{choice.prompt}: ", state, "$quiet") + answer)
        elif asked.given and isinstance(choice, Choice) and "{" not in choice.prompt and not choice.options[-1].group:
            # Answers that name the subject, such as "Both push", need no label.
            plain = any(choice.name in option.label.split() for option in choice.options)
            label = Content.styled(f"{choice.name.capitalize()}: " * (not plain), "$quiet")
            items[asked.key] = clickable(label + answer, f"again:{asked.key}")
    return flow(list(items.values()), width, indent=2)


def _question(answering: Answering, state: AnyState, width: int, room: int) -> list[Content]:
    question = answering.question
    prompt = Content.styled(" ▸ ", "bold $accent") + named(question.prompt, state, "bold")
    if isinstance(question, Roll):
        return _roll(answering, question, prompt, state, width)
    if isinstance(question, Choice):
        odds = OddsTable(answering, question)
        head = wrap(prompt + named(odds.assuming, state, "$quiet"), width)
        options = _options(answering, question, odds, state, width, room - len(head))
        fits = len(question.picture) + len(head) + len(options) <= room
        return [*(draw_picture(question.picture, width) if fits else []), *head, *options]
    if isinstance(question, Fact):
        usual = [Content.styled(f"enter alone: {question.default}", "$quiet")] if question.default else []
        return _hanging([prompt, answering.typing.drawn(7, width // 2), *usual], width)
    assert isinstance(question, Confirm)
    return [*wrap(prompt, width), *flow([button("y", "Yes"), button("n", "No")], width, indent=3)]


def _hanging(items: list[Content], width: int) -> list[Content]:
    """A prompt and its field. What does not fit goes under the prompt's first word."""
    first, *rest = flow([items[0][3:], *items[1:]], width, gap=2, indent=3)
    return [items[0][:3] + first[3:], *rest]


def _roll(answering: Answering, roll: Roll, prompt: Content, state: AnyState, width: int) -> list[Content]:
    field = answering.typing.drawn(2 + 3 * min(roll.dice.count, 6), width // 2)
    die = Content.styled(str(roll.dice), "bold $accent") + " " + field
    need = [named(roll.need, state, "bold")] if roll.need else []
    return [*before_roll(answering, state, width), *_hanging([prompt, die, *need], width)]


def _options(
    answering: Answering, choice: Choice, odds: OddsTable, state: AnyState, width: int, room: int
) -> list[Content]:
    groups = answering.groups
    listed = [option for options in groups.values() for option in options]
    labels = max((named(option.label, state).cell_length for option in listed), default=0)
    details = max((named(option.detail, state).cell_length + 2 for option in listed if option.detail), default=0)
    # With odds, a column is as wide as they need, so that no figure is cut off.
    across = max(1, width // max(_COLUMN, _MARGIN + labels + details + odds.width + 1 if odds.width else 0))
    columns: list[tuple[str | None, list[Option]]]
    if list(groups) == [""]:
        # A long plain list is split into columns, which read top to bottom.
        options = groups[""]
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
        heading = [] if name is None else [_heading(name, name == answering.group, len(columns) > len(shown), state)]
        at = options.index(answering.highlighted) if answering.highlighted in options else 0
        pad = min(
            wide - _MARGIN - (odds.width + 1 if odds.width else 3),
            max(named(option.label, state).cell_length for option in options),
        )
        odds_at = min(_MARGIN + labels + details, wide - 1 - odds.width)
        if odds.width:
            heading.append(Content(" " * odds_at) + odds.titles)
        rows = window(len(options), at, room - len(heading))
        lines = (_option(answering, choice, options[row], state, pad, wide, odds_at, odds) for row in rows)
        drawn.append([*heading, *lines])
    return [
        Content().join(fit(column[row] if row < len(column) else Content(), wide) for column in drawn)
        for row in range(max(map(len, drawn)))
    ]


def _heading(group: str, current: bool, more: bool, state: AnyState) -> Content:
    name = named(mention(group), state) if group in state.sides else Content(group)
    hint = "  tab: more sides" if current and more else "" if current else "  tab"
    return Content("   ") + name.stylize("bold underline" if current else "") + Content.styled(hint, "$quiet")


def _option(
    answering: Answering,
    choice: Choice,
    option: Option,
    state: AnyState,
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
    label = fit(named(option.label, state), pad)
    if option.why_not:
        label = fit(Content.styled(named(option.label, state).plain, "strike $quiet"), pad)
        detail = named(option.why_not.removeprefix(f"{option.label} "), state, "$quiet")
    else:
        detail = named(option.detail, state, "$quiet")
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
    if isinstance(question, Roll):
        keys.append(button("roll", "app rolls", "space"))
        if question.dice.count > 1:
            keys += [button("enter", "after the dice"), *([] if question.faces_matter else [button("=", "total")])]
    elif isinstance(question, Choice) and question.many:
        keys += [button("enter", "done"), button("a", "whole side" if len(answering.groups) > 1 else "all")]
    elif not isinstance(question, Confirm):
        keys.append(button("enter", "accept"))
    keys += [button("backspace", "back", "bksp"), button("escape", "cancel", "esc")]
    return spread(Content(" ") + Content("  ").join(keys), button("?", "help "), width)
