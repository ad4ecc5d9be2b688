"""What a client sees of a match in play. It is all plain data, and can be sent as JSON."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pike_tui.engine.actions import Action, Asked, Progress, is_secret, owner_of
from pike_tui.engine.dice import Dice
from pike_tui.engine.events import Deed, Note, log_lines, mention, spell
from pike_tui.engine.match import Match, Revision
from pike_tui.engine.modifiers import Modifiers, Terms
from pike_tui.engine.state import AnyState, Verdict
from pike_tui.engine.steps import Choice, Confirm, Fact, Option, Roll
from pike_tui.engine.views import Offer, Overview, Sheet
from pike_tui.games.bots import as_told
from pike_tui.services.play.answers import opposite, shown_answer


class QuestionView(Struct, frozen=True):
    """One of an action's questions. The fields after `prompt` are those of its `Roll`, `Choice` or `Fact`."""

    key: str
    kind: Literal["roll", "choice", "text", "confirm"]
    owner: str
    """The side that answers it, or `TABLE` if anyone may."""
    prompt: str
    name: str = ""
    dice: Dice = Dice(0, 0)
    need: str = ""
    faces_matter: bool = False
    options: tuple[Option, ...] = ()
    default: str | None = None
    hotkey: str = ""
    many: bool = False
    picture: tuple[str, ...] = ()
    compare: bool = False
    guess: bool = False
    suggested: str = ""
    shortcuts: bool = False
    adds: Terms = ()
    against: Terms = ()

    @property
    def open(self) -> list[Option]:
        return [option for option in self.options if not option.why_not]

    @property
    def sum(self) -> str:
        """A roll's, such as "2d6 + MAT 6 against DEF 12 + cover 4". Terms worth nothing are left out."""
        text = f"{self.dice}{Modifiers(self.adds)}"
        if self.against:
            (name, base), *others = self.against
            text += f" against {name} {base}{Modifiers(tuple(others))}"
        return text


class AnswerView(Struct, frozen=True):
    question: QuestionView
    shown: str
    given: bool
    """Someone gave it. Otherwise the app knew it, or took the default."""
    opposite: str | None
    """The other answer, where there are just two."""


class ActionView(Struct, frozen=True):
    """The action or the amendment under way."""

    action: Action
    lines: list[Note]
    answers: list[AnswerView]
    question: QuestionView
    doing: str
    """The action's verb, as players say it."""


class PastAction(Struct, frozen=True):
    turn: int
    title: str
    unit: str
    lines: list[Note]
    target: str
    routine: bool
    """It only passes the go or begins a phase."""


class UndoStep(Struct, frozen=True):
    label: str
    unit: str


class OfferView(Struct, frozen=True):
    offer: Offer
    why_not: str


class SheetView(Struct, frozen=True):
    sheet: Sheet
    history: list[tuple[int, Deed]]
    """What was done to a unit, each with its turn."""

    def told(self) -> Iterator[tuple[int, str]]:
        """What hit it and in which turn, newest first."""
        for turn, deed in reversed(self.history):
            by = "" if deed.by == deed.to else f"{mention(deed.by)}, "
            texts = {
                "wound": f"-{deed.amount}  {by}{deed.detail}",
                "repair": f"+{deed.amount}  {deed.detail}",
                "critical": self.sheet.before_critical + deed.detail,
                "out": f"{mention(deed.to)} {deed.detail}",
            }
            if text := texts.get(deed.kind):
                yield turn, text


class MatchView(Struct, frozen=True):
    revision: int
    """A command must carry this, to show that its sender has seen the match as it now is."""
    overview: Overview
    names: dict[str, str]
    """What to write for each `{A1}` in a text."""
    side_of: dict[str, str]
    """Each unit's side. Scenery has an empty one."""
    result: Verdict | None
    log: list[PastAction]
    under_way: ActionView | None
    amending: bool
    belongs_before: str
    """If the action under way, or else the last one, is late: the title of the one that it should have come before."""
    busy: bool
    """The players have begun something that another action would throw away."""
    to_undo: UndoStep | None
    to_redo: UndoStep | None
    app_dice: bool
    unsaved: str
    """Why the last save failed."""
    unrecorded: str
    """Why the league does not have the result yet."""
    file_news: str
    """What became of the match's file behind the players' backs, and what was done about it."""
    bots: dict[str, str] = {}
    """The level of the bot that plays each side."""
    to_play: str = ""
    """The bot that play waits for, or `TABLE` for a chore that the app can do. Empty while it waits for people."""
    bots_action: bool = False
    """The action under way is a bot's."""
    held: bool = False
    """A person has just taken something back, so nothing should be played over it unasked."""

    def spell(self, text: str) -> str:
        return spell(text, self.names)


def past_actions(match: Match, start: int) -> list[PastAction]:
    """The log, from entry `start` on."""
    log = []
    for entry, after in zip(match.entries[start:], match.states[start + 1 :], strict=True):
        unit, target = entry.action.words.get("unit", ""), entry.action.words.get("target", "")
        lines = log_lines(entry.events)
        routine = match.game.verbs[entry.action.verb].moves_play_on and [line.tone for line in lines] == ["title"]
        log.append(PastAction(after.turn, entry.title, unit, lines, target, routine))
    return log


def undo_step(revision: Revision | None) -> UndoStep | None:
    if not revision:
        return None
    return UndoStep(revision.label, revision.entries[0].action.words.get("unit", "") if revision.entries else "")


def action_view(progress: Progress, match: Match) -> ActionView:
    assert progress.waiting
    action, state = progress.action, match.state
    doing = match.game.verbs[action.verb].spoken or action.verb
    answers = [
        AnswerView(_question(asked, action, state), shown_answer(asked), asked.given, opposite(asked))
        for asked in progress.trail
        if not (is_secret(asked) and is_secret(progress.waiting))
    ]
    if is_secret(progress.waiting):
        action = as_told(action, progress)
    return ActionView(action, log_lines(progress.events), answers, _question(progress.waiting, action, state), doing)


def _question(asked: Asked, action: Action, state: AnyState) -> QuestionView:
    owner = owner_of(asked, action, state)
    match asked.question:
        case Confirm(prompt):
            return QuestionView(asked.key, "confirm", owner, prompt)
        case Roll() as roll:
            return QuestionView(
                asked.key,
                "roll",
                owner,
                roll.prompt,
                roll.name,
                roll.dice,
                roll.need,
                roll.faces_matter,
                adds=roll.adds,
                against=roll.against,
            )
        case Fact() as fact:
            return QuestionView(asked.key, "text", owner, fact.prompt, fact.name, default=fact.default, hotkey=fact.key)
        case Choice() as choice:
            return QuestionView(
                asked.key,
                "choice",
                owner,
                choice.prompt,
                choice.name,
                options=tuple(replace(option, why_not=str(option.why_not)) for option in choice.options),
                default=choice.default,
                hotkey=choice.key,
                many=choice.many,
                picture=choice.picture,
                compare=choice.compare,
                guess=choice.guess,
                suggested=choice.suggested,
                shortcuts=choice.shortcuts,
            )
