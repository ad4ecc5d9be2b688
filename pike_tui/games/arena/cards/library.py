"""Arena's part in the card library."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.common.names import plain_key
from pike_tui.common.text import counted
from pike_tui.games.arena.cards.card import Ability, Card, Spell, check_force
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.games.arena.cards.words import read_card, write_card
from pike_tui.games.game import CardFormat, FoundCard


def _read_file(path: Path) -> tuple[Sequence[FoundCard[Card]], list[str]]:
    from pike_tui.games.arena.cards.whac.file import read_whac  # The XML parser would slow the launch.

    return read_whac(path)


def _tally(cards: Sequence[Card]) -> list[str]:
    spells = [spell for card in cards for spell in card.spells]
    abilities = [ability for card in cards for ability in card.abilities]
    kinds: dict[tuple[str, str], Sequence[Spell | Ability]] = {
        ("spell", "spells"): [spell for spell in spells if not spell.animus],
        ("animus", "animi"): [spell for spell in spells if spell.animus],
        ("ability", "abilities"): [ability for ability in abilities if ability.trigger != "feat"],
        ("feat", "feats"): [ability for ability in abilities if ability.trigger == "feat"],
    }
    lines = []
    for nouns, rules in kinds.items():
        if rules:
            as_text = sum(rule.effects is None for rule in rules)
            lines.append(f"{counted(len(rules), *nouns)}: {len(rules) - as_text} that pike applies, {as_text} as text.")
    return lines


CARDS = CardFormat[Card](
    file_name="cards.json",
    samples=SAMPLES,
    read=read_card,
    write=write_card,
    renamed=lambda card, name: replace(card, name=name),
    sort_key=lambda card: (plain_key(card.faction), not card.caster, plain_key(card.name)),
    read_file=_read_file,
    tally=_tally,
)


def followers(caster: Card, cards: Iterable[Card]) -> list[Card]:
    """The warjacks or beasts that this caster may lead."""

    def allowed(card: Card) -> bool:
        try:
            check_force([caster, card])
        except PikeError:
            return False
        return True

    return list(filter(allowed, cards))
