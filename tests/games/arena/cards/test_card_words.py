import pytest

from pike_tui.common.errors import PikeError
from pike_tui.engine.notation.lines import read_line
from pike_tui.games.arena.cards.card import Weapon
from pike_tui.games.arena.cards.effects import Effect
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.games.arena.cards.words import read_card, write_card
from pike_tui.games.arena.setup import model_line

AWKWARD = 'Åsa & "Bo" <b> [/red] 鉄人 =1+1; it\'s #1 : \\ AC/DC'


def caster(words):
    return read_card("warcaster", "Solder", {"boxes": "5"} | words)


ODD = caster(
    {
        "weapon.1": f"{AWKWARD}; ranged pow=0 rof=2 thrown",
        "spell.1": f"{AWKWARD}; lasts=instant for=enemies effect=arm-1",
        "spell.1.text": AWKWARD,
        "ability.1": "Tough; effect=none",
        "ability.1.weapon": AWKWARD,
    }
)


@pytest.mark.parametrize("card", [*SAMPLES, ODD], ids=lambda card: card.name)
def test_a_card_comes_back_from_its_line(card):
    assert read_card(card.kind, card.name, read_line(model_line("A1", card), 1).options) == card


def test_no_effect_yet_is_not_the_same_as_none():
    card = caster({"spell.1": "Hum", "spell.2": "Hush; effect=none", "spell.3": "Ring; effect=def-1, melee-damage-die"})
    assert [spell.effects for spell in card.spells] == [None, (), (Effect("def", -1), Effect("damage-die", 0, "melee"))]


def test_attack_spells_are_numbered_after_magic_weapons():
    card = caster({"spell.1": "Hum", "spell.2": "Bang; offensive pow=9 aoe=3 effect=fire", "weapon.1": "Gust; magic"})
    assert card.attacks == (Weapon("Gust", "magic"), Weapon("Bang", "magic", 9, effect="fire", aoe=3))


@pytest.mark.parametrize(("more", "vector"), [({}, True), ({"mat": "5"}, False), ({"vector": "no"}, False)])
def test_a_warjack_with_no_mat_or_rat_and_an_i_system_is_a_vector(more, vector):
    card = read_card("warjack", "Wheel", {"grid": "." * 34 + "II"} | more)
    assert (card.vector, read_card("warjack", "Wheel", write_card(card))) == (vector, card)


@pytest.mark.parametrize(
    ("key", "text", "why"),
    [
        ("spell.1", "Hum; effect=arm", "by how much arm changes"),
        ("spell.1", "Hum; effect=armour+3", 'The spell "Hum".*no effect "armour"'),
        ("spell.1", "Hum; effect=melee-def+1", "Only a roll"),
        ("spell.1", "Hum; effect=fire+1", "takes no number"),
        ("spell.1", "Hum; upkeep lasts=turn", "cannot have lasts=turn"),
        ("spell.1", "Hum cost=2", "semicolon"),
        ("spell.1", "Hum; cost", "cost needs a value"),
        ("spell.2.text", "It hums.", "no spell.2="),
        ("ability.1", "Hum; on=tuesday", 'no trigger "tuesday"'),
        ("weapon.1", "Gun; ranged rof=many", "ROF must be a whole number"),
    ],
)
def test_a_mistake_is_named(key, text, why):
    with pytest.raises(PikeError, match=why):
        caster({key: text})
