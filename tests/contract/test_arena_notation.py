"""Every released verb, word and `set` key of Arena's notation, with the dice that it takes."""

import pytest

from pike_tui import api

# Ysolde has 16 boxes, Anvil 32, Morra 17 and Gnash 26.
MODELS = """\
ruleset arena
side A "Ants"
side B "Bees"
model A1 warcaster "Ysolde" spd=6 str=6 mat=6 rat=5 def=15 arm=15 focus=6 base=30 boxes=16 points=60 faction=Forge \
weapon.1="Pistol; ranged pow=12" weapon.2="Spark; magic pow=13 cost=2 effect=fire"
model A2 warjack "Anvil" str=12 mat=6 def=10 arm=20 fists=L,R grid=x....x.............L..R.LLMCRRxMMCCx \
weapon="Maul; melee pow=18 arm=R"
model B1 warlock "Morra" str=6 mat=6 def=14 arm=15 fury=7 boxes=17
model B2 warbeast "Gnash" str=11 mat=6 def=12 arm=18 fury=4 thr=9 fists=2 spiral=8-10-8 serpentine=no
"""
TURN_1 = MODELS + "first A\nturn\nset A2 pool=3\n"
ALL_ACHIEVEMENTS = [
    *("first-blood", "brutal-damage", "brutal-slayer", "impaler", "curb-stomper", "long-distance-thrower"),
    *("number-of-the-beast", "sacrificial-lamb", "sudden-death"),
]


def units(**states):
    return {"units": states}


def with_card(unit, words):
    return CARDS.format_map(dict.fromkeys(("A1", "A2", "B1", "B2"), "") | {unit: words})


def hits(**left):
    return {"units": {unit: {"hits": number} for unit, number in left.items()}}


def pools(**held):
    return {"units": {unit: {"pool": number} for unit, number in held.items()}}


# A semicolon parts two lines. Ysolde has focus after the first turn line only if A plays first.
BEFORE_PLAY = [
    ("first A; turn", pools(A1=6)),
    ("first side=B; turn", pools(A1=0)),
    ("hazards first : 4 1  6 2; place A wall-2; place A cover-a; place B none; turn", pools(A1=6)),
    ("hazards second : 4 1  6 2; place B place=wall-8; place A cover-d; turn", pools(A1=0)),
    ("hazards choice=second : 1 1  6 2; turn", pools(A1=0)),
    ("first A; set match first=B; turn", pools(A1=0)),
    ("first A; set A points-due=2; turn", pools(A1=8)),
    ("first A; turn; allocate A2 2", pools(A1=4, A2=2)),
    ("first A; turn; allocate unit=A2 focus=2", pools(A1=4, A2=2)),
]
LOW_FURY = "turn; set B1 pool=0; set B2 pool=2; "
# Anvil hits Morra on 8 and Gnash on 6. Damage to either of them is POW less 15 or 18, plus the dice.
IN_TURN_1 = [
    ("phase activation; end; turn", {"turn": 2}),
    ("concede B", {"result": {"winner": "A"}}),
    (LOW_FURY + "leach B1", pools(B1=5, B2=0)),
    (LOW_FURY + "leach B1 3", pools(B1=3, B2=0)),
    (LOW_FURY + "leach B1 fury=3", pools(B1=3, B2=0)),
    (LOW_FURY + "leach B1 beast=1 self=2", pools(B1=3, B2=1)),
    (LOW_FURY + "leach B1 from-beast=1 from-self=2", pools(B1=3, B2=1)),
    (LOW_FURY + "threshold B2 : 3 3", pools(B2=2)),
    ("set A2 prone=yes; stand A2", units(A2={"prone": False})),
    ("set A2 prone=yes; stand A2 movement", units(A2={"prone": False})),
    ("set A2 prone=yes; stand A2 action; run A2", units(A2={"prone": False, "pool": 2})),
    ("set A2 prone=yes; stand A2 forfeit=action", units(A2={"prone": False})),
    ("attack A2 B1 melee pow=15 arm=L : 5 3  4 3", hits(B1=10)),
    ("attack unit=A2 target=B1 reach=melee pow=15 : 5 3  =7", hits(B1=10)),
    ("attack A2 B2 melee weapon=1 : 5 3  4 3  1", hits(B2=19)),
    ("attack A1 B1 ranged weapon=1 : 5 4  4 3", hits(B1=13)),
    ("attack A1 B1 ranged pow=12 cover : 5 4", hits(B1=17)),
    ("attack A1 B1 magic weapon=1 : 5 3  4 3", units(A1={"pool": 4}, B1={"hits": 12, "effects": ["fire"]})),
    ("attack A1 B1 magic pow=none cost=3 effect=knock-down : 5 3", units(A1={"pool": 3}, B1={"prone": True})),
    ("attack A2 B1 melee pow=none effect=stationary : 5 3", units(B1={"stationary": True})),
    ("attack A2 B1 melee pow=none effect=corrosion : 5 3; turn : 6", hits(B1=16)),
    ("attack A2 B1 melee pow=15 charge : 5 3  4 3 2", units(A2={"pool": 2}, B1={"hits": 8})),
    ("attack A2 B1 melee pow=15 extra : 5 3  4 3", units(A2={"pool": 2}, B1={"hits": 10})),
    ("attack A2 B1 melee pow=15 mod=2 dice=1 : 4 2  4 3 2", hits(B1=8)),
    ("attack A2 B1 melee pow=15 boost=attack,damage : 1 3 4  4 3 2", units(A2={"pool": 1}, B1={"hits": 8})),
    ("attack A2 B1 melee pow=15 boost.damage=yes transfer.damage=yes : 5 3  4 3 2  1", hits(B1=17, B2=17)),
    ("attack A2 B1 melee pow=15 transfer : 5 3  4 3  1", hits(B1=17, B2=19)),
    (
        "set B1 arm=30; attack A2 B1 melee pow=1 dice=2 sixes=yes : 5 3  =20",
        {"achievements": {"A": ["number-of-the-beast"]}},
    ),
    ("slam A2 B1 mod=2 boost=attack,damage : 1 2 3  3  2 2 2", units(B1={"hits": 14, "prone": True})),
    ("slam A2 B1 transfer : 5 3  3  4 3  1", hits(B1=17, B2=22)),
    ("slam A2 B2 into=wall crush=B1 : 5 3  3  1 2  1 2  2 2 2", hits(B1=12, B2=26)),
    ("slam A2 B1 into=spikes : 5 3  3  1 2  1 1 2", units(B1={"hits": 12, "effects": ["wounded"]})),
    ("slam A2 B1 into=cover : 5 3  3  2 2 2", hits(B1=14)),
    ("slam A2 B2 over=B1 : 5 3  3  1 2  4 3", units(B1={"hits": 13, "prone": True})),
    ("throw A2 B1 double mod=2 boost=attack,damage : 1 2 3  1 1  6  2 2 2", units(B1={"hits": 14, "prone": True})),
    ("throw A2 B1 transfer : 5 3  3 3  4 3  1", hits(B1=17, B2=22)),
    ("throw A2 B2 into=wall over=B1 : 5 3  3 3  1 2  4 3  1 2", hits(B1=13, B2=26)),
    ("throw A2 B1 crush=B2 : 5 3  3 3  1 2", {"achievements": {"A": ["long-distance-thrower"]}}),
    ("throw A2 B1 crush=B2 far=no : 5 3  3 3  1 2", {"achievements": {"A": []}}),
    ("push A2 B2 into=wall crush=B1 : 3 3  1 2  2 2 2", hits(B1=12, B2=26)),
    ("push A2 B1 into=spikes transfer : 3 3  1 1 2  1", hits(B1=17, B2=21)),
    ("head-butt A2 B1 mod=2 boost=attack,damage : 1 2 3  2 2 2", units(B1={"hits": 14, "prone": True})),
    ("head-butt A2 B1 transfer : 5 3  4 3  1", hits(B1=17, B2=22)),
    ("body-slam A2 B2 moved crush=B1 boost=crush : 4 2  1 2  2 2 2 2", hits(B1=12, B2=26)),
    ("body-slam A2 B1 mod=2 boost=attack,damage transfer : 1 3 4  2 2 2  1", hits(B1=17, B2=23)),
    ("set B1 prone=yes; stomp A2 B1 : 1 1 2", hits(B1=4)),
    ("set B1 prone=yes; stomp A2 B1 boost=damage transfer : 1 1 1 2  1", hits(B1=17, B2=12)),
    ("set A2 pool=0; head-butt A2 B1 force : 5 3  4 3", hits(B1=13)),
    (
        'spell A1 B1 "Rust" changes=def-2,arm-1 cost=2 lasts=turn; attack A2 B1 melee pow=15 : 4 2  4 3',
        units(A1={"pool": 4}, B1={"hits": 9}),
    ),
    ('spell A1 A2 "Rage" changes=str+1,attack+2,damage+3 lasts=round; head-butt A2 B1 : 4 2  4 3', hits(B1=9)),
    ('spell A1 B1 name="Ward" changes=arm+5 lasts=bout; set B1 spells=none; head-butt A2 B1 : 5 3  4 3', hits(B1=13)),
    ('set A1 name="Isolt" hits=9 pool=2', units(A1={"name": "Isolt", "hits": 9, "pool": 2})),
    ("set A1 boxes=9", hits(A1=9)),
    ("set A2 marks=4,6,0,0,0,0", units(A2={"hits": 22, "crippled": ["L"]})),
    ("set B2 marks=4,4,5,5,0,0", units(B2={"crippled": ["Mind", "Body"]})),
    ("set B2 marks=0,0,0,0,4,4", units(B2={"crippled": ["Spirit"]})),
    ("set A1 effects=wounded,fire,corrosion", units(A1={"effects": ["corrosion", "fire", "wounded"]})),
    ("set A1 prone=yes stationary=yes acted=yes", units(A1={"prone": True, "stationary": True})),
    ("set A2 str=14 mat=7; set B1 def=13 arm=14; head-butt A2 B1 : 4 2  4 3", hits(B1=10)),
    ("set A1 rat=7 focus=5 base=40; set B2 fury=3 thr=8 fists=1; turn; turn", pools(A1=5)),
    ("set B2 serpentine=yes; head-butt A2 B2 : 5 3  1 2", units(B2={"prone": False})),
    (
        f'set A name="Wasps" marker=W achievements={",".join(ALL_ACHIEVEMENTS)}',
        {"achievements": {"A": ALL_ACHIEVEMENTS}},
    ),
    ("set match turn=3 turns=3 phase=activation hazards=wall-2,cover-a; end", {"turn": 3, "result": {"winner": None}}),
    ("set match phase=none; set match phase=control", {"turn": 1}),
    ("set match winner=B", {"result": {"winner": "B"}}),
    ("set A2 prone=yes; shake A2", units(A2={"prone": False, "pool": 2})),
    ("set A2 prone=yes stationary=yes; shake A2 knocked-down", units(A2={"prone": False, "stationary": True})),
    ("set A2 prone=yes stationary=yes; shake A2 off=stationary", units(A2={"prone": True, "stationary": False})),
    ("set A2 prone=yes stationary=yes; shake A2 both", units(A2={"prone": False, "pool": 1})),
    ("set A2 prone=yes; shake A2 none", units(A2={"prone": True, "pool": 3})),
    ("set A1 hits=10; heal A1 A1 2", units(A1={"hits": 12, "pool": 4})),
    ("set B2 marks=2,2,0,0,0,0; turn; heal B1 B2 boxes=2 from=1 from.2=2", units(B1={"pool": 5}, B2={"hits": 24})),
    (
        "set B1 pool=0; set B2 pool=3 marks=4,4,5,5,4,3; attack A2 B2 melee pow=18 : 5 3  4 3  1; reave B1 2",
        pools(B1=2),
    ),
    (
        LOW_FURY + "threshold B2 : 6 6; frenzy B2 A2 pow=20 remove=1 mod=1 behind : 3 3 3  2 2 2  3",
        units(A2={"hits": 26}, B2={"pool": 1}),
    ),
    (LOW_FURY + "threshold B2 : 6 6; frenzy B2 none", pools(B2=0)),
    ("set B2 frenzied=yes", {"turn": 1}),
    ("trample A2 B1 boost=attack,damage : 1 3 4  2 2 2", units(A2={"pool": 0}, B1={"hits": 14})),
    ("set B2 base=30; trample A2 B1 over=B2 boost.attack.2=yes : 5 3  4 3  1 2 3  4 3  1", hits(B1=13, B2=25)),
    ("lock A2 B2 H : 5 3; release A2", pools(A2=2)),
    ("lock A2 B2 place=H mod=2 boost=attack : 1 1 2; turn; break B2 : 6 1", pools(A2=1)),
    # Half of POW 24 is 12, against Gnash's ARM 18.
    ("attack A1 B1 ranged pow=24 aoe=3 blast=B2 boost=blast : 5 4  1 1  3 3 3  1", hits(B1=6, B2=23)),
]

CARDS = """\
ruleset arena
side A "Ants"
side B "Bees"
model A1 warcaster "Ysolde" str=6 mat=6 rat=5 def=15 arm=15 focus=6 boxes=16 {A1}
model A2 warjack "Anvil" str=12 mat=6 def=10 arm=20 fists=L,R grid=x....x.............L..R.LLMCRRxMMCCx {A2}
model B1 warlock "Morra" str=6 mat=6 def=14 arm=15 fury=7 boxes=17 {B1}
model B2 warbeast "Gnash" str=11 mat=6 def=12 arm=18 fury=4 thr=9 spiral=8-10-8 {B2}
first A
turn
set A2 pool=3
"""
SKIN = 'spell.1="Skin; cost=2 range=6 upkeep for=friend effect=arm+3" spell.1.text="Cast in bell metal."'
MAUL = 'weapon.1="Maul; melee pow=15 arm=R'
SWING = "attack A2 B1 melee weapon=1"
# Whose card has what words, the lines, and the state. As before, 8 hits Morra, and POW 15 equals her ARM.
WITH_A_CARD = [
    ("A1", SKIN, 'cast A1 "Skin" A2', units(A1={"pool": 4}, A2={"spells": ["Skin"]})),
    ("A1", SKIN, 'cast A1 spell="Skin" on=A2; turn; turn; upkeep A1', units(A1={"pool": 5}, A2={"spells": ["Skin"]})),
    ("A1", SKIN, 'cast A1 "Skin" A2; turn; turn; upkeep A1 keep=no', units(A1={"pool": 6}, A2={"spells": []})),
    ("A1", SKIN, 'cast A1 "Skin" A2; turn; turn; upkeep A1 keep.1=no', units(A2={"spells": []})),
    ("A1", SKIN, 'cast A1 "Skin" A2; set A2 spells=1', units(A2={"spells": ["Skin"]})),
    (
        "A1",
        'spell.1="Bolt; cost=2 range=10 aoe=3 pow=15 offensive lasts=instant effect=fire critical=knock-down"',
        'cast A1 "Bolt" B1 blast=none : 4 4  4 3',
        units(B1={"hits": 10, "effects": ["fire"], "prone": True}),
    ),
    (
        "A1",
        'spell.1="Dome; cost=2 range=SELF aoe=CTRL lasts=round for=friends effect=def+1"',
        'cast A1 "Dome"',
        units(A1={"spells": ["Dome"]}),
    ),
    (
        "A1",
        'spell.1="Rage; range=6" spell.1.text="COST *"',
        'cast A1 "Rage" A2 cost=3 effect=str+2 lasts=turn; head-butt A2 B1 : 5 3  4 3',
        hits(B1=11),
    ),
    (
        "A1",
        'spell.1="Rage; cost=1 range=6"',
        'cast A1 "Rage" A2 does=str by=+2 lasts=turn; head-butt A2 B1 : 5 3  4 3',
        hits(B1=11),
    ),
    (
        "B2",
        'spell.1="Hide; cost=2 animus for=self effect=def+2"',
        'turn; cast B2 "Hide"',
        units(B2={"pool": 2, "spells": ["Hide"]}),
    ),
    ("A2", f'{MAUL} weapon-master"', f"{SWING} : 5 3  4 3 2", hits(B1=8)),
    ("A2", f'{MAUL} critical=knock-down"', f"{SWING} : 4 4  4 3", units(B1={"prone": True})),
    (
        "A1",
        'weapon.1="Axe; ranged pow=15 range=8 rof=2 thrown"',
        "attack A1 B1 ranged weapon=1 : 5 4  4 3",
        hits(B1=10),
    ),
    ("B1", 'weapon.1="Targe; melee pow=8 shield=2"', "attack A2 B1 melee pow=15 : 5 3  4 3", hits(B1=12)),
    ("B1", 'weapon.1="Targe; melee pow=8 shield=2"', "attack A2 B1 melee pow=15 behind : 5 3  4 3", hits(B1=10)),
    ("B1", "ability.1=Tough", "attack A2 B1 melee pow=30 : 5 3  4 3  5", units(B1={"hits": 1, "prone": True})),
    ("B1", "ability.1=Steady", "head-butt A2 B1 : 5 3  4 3", units(B1={"prone": False})),
    ("A2", "vector=yes", "set A1 mat=8; head-butt A2 B1 : 4 2  4 3", hits(B1=13)),
    (
        "A2",
        f'{MAUL}" ability.1="Swing; on=charge effect=melee-damage+2" ability.1.weapon=Maul ability.1.text="Hard."',
        f"{SWING} charge : 5 3  4 3 2",
        hits(B1=6),
    ),
    ("A2", 'ability.1="Roar; on=other effect=str+2"', 'ability A2 "Roar"; head-butt A2 B1 : 5 3  4 3', hits(B1=11)),
    (
        "A2",
        'ability.1="Roar; on=other"',
        'ability A2 "Roar" effect=str+2 lasts=turn; head-butt A2 B1 : 5 3  4 3',
        hits(B1=11),
    ),
]
EFFECTS = {
    "str+2": ("5 3  4 3", 8),
    "mat+2": ("4 2  4 3", 10),
    "attack+2,damage-1": ("4 2  4 3", 11),
    "melee-attack-die,damage-die": ("1 3 4  4 3 2", 8),
    "attack-spare,damage-spare": ("1 5 3  4 3 1", 10),
    "boost-attack,boost-damage": ("1 3 4  4 3 2", 8),
    "ranged-damage+2,magic-attack+2,rat+2,spd+2,def+1,arm+1,tough,steady": ("5 3  4 3", 10),
    "none": ("5 3  4 3", 10),
}
WITH_A_CARD += [
    ("A2", f'{MAUL}" ability.1="Knack; on=always effect={effect}"', f"{SWING} : {dice}", hits(B1=left))
    for effect, (dice, left) in EFFECTS.items()
]
CASES = [
    *((MODELS, *case) for case in BEFORE_PLAY),
    *((TURN_1, *case) for case in IN_TURN_1),
    *((with_card(unit, words), lines, state) for unit, words, lines, state in WITH_A_CARD),
]


@pytest.mark.parametrize(("opening", "lines", "state"), CASES, ids=[lines for _, lines, _ in CASES])
def test_a_released_line_keeps_playing(assert_holds, opening, lines, state):
    assert_holds(api.play(opening + lines.replace("; ", "\n")), state)


@pytest.mark.parametrize(
    "words",
    [
        *(
            f'ability.1="Knack; on={when} effect=damage+1"'
            for when in ("attack", "hit", "critical", "damaged", "control", "feat")
        ),
        *(f'spell.1="Hex; cost=1 for={whom} lasts=turn effect=def-1"' for whom in ("enemy", "enemies")),
        'spell.1="Hex; cost=1 offensive effect=knock-down,stationary,corrosion"',
    ],
)
def test_the_other_words_of_a_card_are_understood(words):
    assert api.play(with_card("A1", words))["turn"] == 1
    with pytest.raises(api.PikeError):
        api.play(with_card("A1", words.replace("effect=", "effect=nonsense,")))


@pytest.mark.parametrize("line", ["nonsense A2", "run A2 nonsense", "run A2 nonsense=1", "set A2 nonsense=1"])
def test_an_unknown_word_is_refused_so_a_line_that_plays_was_understood(line):
    with pytest.raises(api.PikeError, match=r"line 11: .*nonsense"):
        api.play(TURN_1 + line)
