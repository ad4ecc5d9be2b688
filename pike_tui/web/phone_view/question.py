"""The question that is waiting. Every page is shown it, and only those that may answer get its buttons."""

from msgspec import Struct, json

from pike_tui.engine.board_views import WHERE
from pike_tui.engine.dice import Dice
from pike_tui.engine.events import mention
from pike_tui.engine.steps import NONE, Option, picked, with_answer
from pike_tui.services.play import commands
from pike_tui.services.play.session import MatchSession
from pike_tui.services.play.view import ActionView, MatchView
from pike_tui.web.phone_view import odds
from pike_tui.web.phone_view.board import Reach, reach_of
from pike_tui.web.phone_view.buttons import Button, allowed, only_allowed, plain
from pike_tui.web.phone_view.text import Text, advice, named


class Group(Struct, frozen=True):
    """A `folded` group is seldom wanted, and is one row until it is asked for."""

    name: Text
    options: list[Button]
    folded: bool = False


class Pad(Struct, frozen=True):
    dice: Dice
    total: bool
    """The sum will do, in place of each die."""
    roll_for_me: commands.RollForMe
    app_dice: bool


class Typed(Struct, frozen=True):
    default: str
    number: bool
    """The answer is most likely a number, so the page shows a pad of digits."""


class Ticking(Struct, frozen=True):
    """The answer is those of the options that are ticked, with commas, or else `none`."""

    ticked: list[str]
    none: str


class Question(Struct, frozen=True):
    id: str
    """When this changes, the page drops any dice or ticks entered so far."""
    prompt: Text
    need: Text
    sum: Text
    """Such as "2d6 + MAT 6 against DEF 12 + cover 4"."""
    odds: list[odds.OddsLine]
    assuming: Text
    picture: tuple[str, ...]


class Answering(Struct, frozen=True):
    """The ways to answer. For dice, text and ticks the page fills in the `value` of `blank`."""

    groups: list[Group]
    earlier: list[Button]
    """Each changes an earlier answer, or one that the app took for granted."""
    blank: commands.Answer
    pad: Pad | None
    typed: Typed | None
    ticking: Ticking | None
    reach: Reach | None
    """Where the unit can go, if a square answers."""
    unit: str
    """The one that is acting, if any."""


def question(session: MatchSession, under_way: ActionView) -> Question:
    view, asked, action = session.view(), under_way.question, under_way.action
    rolls = asked.kind == "roll"
    before_roll = odds.before_roll(session, under_way) if rolls else []
    weighed = [session.forecast()] if before_roll else list(odds.by_option(session, under_way).values())
    about = [action.words.get(word) for word in ("unit", "target")]
    return Question(
        id=json.encode((view.overview.turn, action.verb, about, action.rolls, asked.key, asked.dice)).decode(),
        prompt=named(asked.prompt, view),
        need=named(asked.need, view),
        sum=named(asked.sum, view) if rolls else [],
        odds=before_roll,
        assuming=named(odds.assuming(weighed), view),
        picture=asked.picture,
    )


def answering(session: MatchSession, under_way: ActionView, side: str) -> Answering:
    view, asked = session.view(), under_way.question
    unit, board = under_way.action.words.get("unit", "").upper(), session.board()
    reach = reach_of(board, unit) if board and unit and asked.name == WHERE else None
    groups, pad, typed = [], None, None
    if asked.kind == "roll":
        pad = Pad(asked.dice, asked.dice.count > 1 and not asked.faces_matter, commands.RollForMe(), view.app_dice)
    elif asked.kind == "choice":
        groups = _groups(session, under_way, side)
    elif asked.kind == "confirm":
        noes = only_allowed(session, side, [plain("No", commands.Cancel()), plain("No", commands.Back())])
        groups = [Group([], [plain("Yes", commands.Answer("yes")), *noes[:1]])]
    elif not reach:
        typed = Typed(asked.default or "", (asked.default or "0").isdecimal())
    return Answering(
        groups=groups,
        earlier=only_allowed(session, side, _earlier(view, under_way)),
        blank=commands.Answer(""),
        pad=pad,
        typed=typed,
        ticking=Ticking(picked(asked.default or ""), NONE) if asked.many else None,
        reach=reach,
        unit=unit,
    )


def ways_out(session: MatchSession, under_way: ActionView, side: str) -> list[Button]:
    """Back and Cancel. A side has them in its own action, even while the question is another side's."""
    if under_way.question.kind == "confirm":
        return []
    buttons = [plain("Back", commands.Back())]
    # An action that the rules started, and nobody has answered yet, cannot be cancelled.
    if session.view().busy:
        buttons.append(plain("Cancel", commands.Cancel()))
    return only_allowed(session, side, buttons)


def _groups(session: MatchSession, under_way: ActionView, side: str) -> list[Group]:
    view, choice, found = session.view(), under_way.question, odds.by_option(session, under_way)
    rows = {row.id: row for row in view.overview.rows}
    usual = choice.suggested or (None if choice.guess or choice.many else choice.default)

    def button(option: Option) -> Button:
        label = named(option.label, view)
        if option.why_not:
            return Button(label, why_not=advice(option.why_not.removeprefix(f"{option.label} "), view))
        row = rows.get(option.value)
        detail = option.detail or (f"{row.hits} of {row.max_hits}" if row else "")
        figures = odds.figures(found[option.value]) if option.value in found else []
        answer = Button(label, commands.Answer(option.value), [], named(detail, view), figures, option.value == usual)
        return allowed(session, side, answer)

    listed: dict[tuple[str, bool], list[Option]] = {}
    for option in choice.options:
        if not option.hidden:
            listed.setdefault((option.group, option.folded), []).append(option)
    groups: list[Group] = []
    # What can be chosen comes first, and the other side before one's own.
    for name, folded in sorted(listed, key=lambda key: (key[1], all(o.why_not for o in listed[key]), key[0] == side)):
        options = sorted(listed[name, folded], key=lambda option: bool(option.why_not) and option.value in rows)
        title = named(mention(name) if name in view.names else name, view) if len(listed) > 1 else []
        groups.append(Group(title, [button(option) for option in options], folded and bool(groups)))
    return groups


def _earlier(view: MatchView, under_way: ActionView) -> list[Button]:
    buttons: dict[str, Button] = {}
    for answer in under_way.answers:
        asked = answer.question
        if asked.shortcuts and not answer.given:
            label = "" if under_way.action.rolls else "We worked it out…"
        else:
            label = with_answer(asked.prompt, answer.shown) if asked.hotkey else ""
        if label:
            # A key that comes up twice, such as a boost, belongs to the later question.
            buttons.pop(asked.hotkey, None)
            buttons[asked.hotkey or asked.key] = Button(named(label, view), commands.AskAgain(asked.key))
    return list(reversed(buttons.values()))
