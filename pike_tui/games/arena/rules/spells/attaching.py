"""Asking the players what a spell or an ability does, where its card has only the text."""

from pike_tui.engine.events import literal
from pike_tui.engine.steps import NONE, Choice, Fact, Option, Steps
from pike_tui.games.arena.cards.effects import Effect, Effects, read_effects

LATER, TYPED = "later", "other"
_USUAL = {"arm": ("ARM", "a"), "def": ("DEF", "d"), "str": ("STR", "s")}
_USUAL |= {"attack": ("Attack rolls", "h"), "damage": ("Damage rolls", "g")}
_MOST = 5


def ask_effects(name: str, *, harmful: bool = False, quiet: bool = False) -> Steps[Effects]:
    """None if they leave it for later. One figure takes two keys, and anything else is typed."""
    options = (
        Option(LATER, "Not now", "l"),
        *(Option(what, label, key) for what, (label, key) in _USUAL.items()),
        Option(TYPED, "Several, or something else", "o"),
        Option(NONE, "Nothing to track; stop asking", "n"),
    )
    prompt = "Effect" if quiet else f"What does {literal(name)} change?"
    what = yield from Choice("does", prompt, options, LATER, quiet=quiet, key="t" if quiet else "", noun="effect")
    if what == LATER:
        return None
    if what == NONE:
        return ()
    if what == TYPED:
        return read_effects((yield from Fact("effect", "Such as def+2, melee-damage+2, boost-attack", read_effects)))
    sign = -1 if harmful else 1
    amounts = (
        *(Option(f"{sign * n:+}", f"{sign * n:+} {_USUAL[what][0]}", str(n)) for n in range(1, _MOST + 1)),
        Option(TYPED, "Something else", "o"),
    )
    amount = yield from Choice("by", "By how much?", amounts, noun="amount")
    if amount == TYPED:
        return read_effects((yield from Fact("effect", f"Such as {what}{-sign * 2:+}", read_effects)))
    return (Effect(what, int(amount)),)
