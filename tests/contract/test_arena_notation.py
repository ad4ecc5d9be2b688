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
]
CASES = [(MODELS, *case) for case in BEFORE_PLAY] + [(TURN_1, *case) for case in IN_TURN_1]


@pytest.mark.parametrize(("opening", "lines", "state"), CASES, ids=[lines for _, lines, _ in CASES])
def test_a_released_line_keeps_playing(assert_holds, opening, lines, state):
    assert_holds(api.play(opening + lines.replace("; ", "\n")), state)


@pytest.mark.parametrize("line", ["nonsense A2", "run A2 nonsense", "run A2 nonsense=1", "set A2 nonsense=1"])
def test_an_unknown_word_is_refused_so_a_line_that_plays_was_understood(line):
    with pytest.raises(api.PikeError, match=r"line 11: .*nonsense"):
        api.play(TURN_1 + line)
