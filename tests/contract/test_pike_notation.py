"""Every released verb, word and `set` key of PIKE's notation, with the dice that it takes."""

from pathlib import Path

import pytest

from pike_tui import api

SIDES = 'side A "Ants" chan woo woo sigourney arnie\nside B "Bees" arnie arnie woo chan sigourney\n'
SKIRMISH = f"ruleset pike\nscenario skirmish turns=3 gangways=2\n{SIDES}turn : 7 3\n"
CASTLE = f"ruleset pike\nscenario king-of-the-castle\n{SIDES}turn : 7 3\n"
CONVOY = f"ruleset pike\nscenario convoy route=10\n{SIDES}turn : 7 3\n"
HOUSE = """\
extends = "pike"
holograms.rolled-before = true
[scenarios.errand]
title = "Errand"
objects.crate = { title = "Crate", hits = 20 }
sides.a = { forces = ["sigourney"], task = "The crate is searched", wins = ["declared"] }
sides.b = { forces = ["woo"], wins = ["eliminate"] }
sides.c = { forces = ["woo"], wins = ["eliminate"] }
"""
# The two holograms, Scary and Deceptive, are rolled before initiative.
ERRAND = 'ruleset "house.toml"\nscenario errand\nside A "Ants"\nside B "Bees"\nside C "Cats"\nturn : 4 1  7 3 2\n'
HEADING = f"ruleset pike\nscenario skirmish\n{SIDES}"
PIECES = """\
piece roof 10,5 10x15
piece ramp 5,10
piece gangway 20,10 10x5
piece roof 30,5 10x15
piece building 50,0 5x10
piece wall 60,25
piece rubble 45,25
piece station 0,0
piece station 95,0
piece start 0,45 25x5 side=A
piece start 75,45 25x5 side=B
"""
EMPTY_BOARD = f"{HEADING}board 100x50\n{PIECES}"
BOARD = EMPTY_BOARD + "set A2 at=0,10 facing=e\nset A3 at=50,25 facing=e\nset B3 at=65,25 facing=w\nturn : 7 3\n"
ENGAGED = "set A2 engaged=B3; "
ON_THE_ROOF = "set A2 roof=yes; set B3 roof=yes; " + ENGAGED
A_WINS = {"result": {"winner": "A"}}


def units(**states):
    return {"units": states}


def hits(**left):
    return {"units": {unit: {"hits": number} for unit, number in left.items()}}


# A semicolon parts two lines. A2, A3 and B3 are Woos with 35 Hits, who hit on 5 at short range and 7 at long.
IN_A_SKIRMISH = [
    ("turn : 2 9", {"turn": 2, "order": ["B", "A"]}),
    ("end; turn : 7 3; end; turn : 7 3; end", {"turn": 3, "result": {"winner": None}}),
    ("phase movement; pass; phase combat; pass A", {"turn": 1}),
    ("concede B", A_WINS),
    ("hologram A4 viewers=B3,B4 : 4  12 2  1", units(B3={"effects": ["shaken"]}, B4={"effects": []})),
    ("hologram A4 viewers=none : 4", units(B3={"effects": []})),
    ("hologram B5 : 6; fire A2 B5 autopistol short redirect=A3 : 9  6 4", hits(A3=25, B5=38)),
    ("option A2 advance; fire A2 B3 autopistol short : 5  6 4", hits(B3=25)),
    ("option A2 hold; fire A2 B3 autopistol short : 4  6 4", hits(B3=25)),
    ("option A2 sprint; fire A2 B3 autopistol short : 6", hits(B3=35)),
    ("climb A1", units(A1={"roof": True})),
    ("set A1 roof=yes; descend A1", units(A1={"roof": False})),
    ("set A1 ammo.smg=0; station A1 reload", units(A1={"ammo": {"smg": [2]}})),
    ("set A1 hits=5; station A1 repair", hits(A1=15)),
    ("engage A2 B3 : 1; melee A2 B3 : 6 5  4 3  4 4", hits(A2=31, B3=28)),
    ("engage A2 B3 evade : 1  1 12; climb A3; climb B3", units(B3={"roof": True})),
    (ENGAGED + "disengage A2 : 1 12; climb A2", units(A2={"roof": True})),
    ("fire A2 B3 autopistol short : 5  6 4", hits(B3=25)),
    ("fire A2 B3 autopistol long : 6", hits(B3=35)),
    ("fire A2 B3 autopistol short wall : 9  6 4", hits(B3=30)),
    ("fire A2 B3 autopistol short count=1 : 9  6", units(A2={"ammo": {"autopistol": [1, 2]}}, B3={"hits": 29})),
    ("set B3 prone=yes; fire A2 B3 autopistol short guarded force : 9  6 4", hits(B3=25)),
    ("set B3 engaged=A1,A3; fire A2 B3 autopistol short adversary=A3 : 9  1  6 4", hits(A3=25, B3=35)),
    (
        "set G2 hits=5; set B3 roof=yes; fire A2 G2 autopistol short riders=B3 : 9  6 4  12  2 2 2",
        units(G2={"out": True}, B3={"hits": 29, "roof": False}),
    ),
    ("fire A2 B1 autopistol short lose=rocket-pod : 12  1 1  5  1", units(B1={"ammo": {"rocket-pod": [0, 2]}})),
    ("fire A2 B1 autopistol short lose.B1=rocket-pod : 12  1 1  5  1", units(B1={"ammo": {"rocket-pod": [0, 2]}})),
    (ENGAGED + "melee A2 B3 lose=autopistol : 6 5  4 3  4 4", hits(A2=31, B3=28)),
    # 17 less 2 for the edge does not double 8, so both go over.
    (ON_THE_ROOF + "melee A2 B3 push=A2 edge=10 : 12 3  12 2 2 2  12 3 3 3", hits(A2=29, B3=26)),
    ("set A2 roof=yes; jump A2 B3 lose=autopistol : 1 1  2 2 2  2 2 2", hits(A2=32, B3=29)),
    ("check A1 bravery : 12 4", units(A1={"effects": ["falls-back"]})),
    ("check A1 focus : 12 4", units(A1={"effects": ["confused"]})),
    ("check A1 piloting : 12", units(A1={"effects": []})),
    ("FIRE a2 b3 Autopistol SHORT : 9 =10  # a total, in any letter case", hits(B3=25)),
    # A word that has a place in its line can also be given by name.
    ("fire unit=A2 target=B3 gun=autopistol range=short : 9  6 4", hits(B3=25)),
    ("option A1 option=hold; phase phase=movement; pass side=A; check A1 test=piloting : 1", {"turn": 1}),
    ("set A1 hits=5; station A1 service=repair", hits(A1=15)),
    ('set A1 name="The \\"Fang\\"" hits=30', units(A1={"name": 'The "Fang"', "hits": 30})),
    ("fire A2 B3 autopistol missed", units(A2={"ammo": {"autopistol": [1, 1]}}, B3={"hits": 35})),
    ("fire A2 B3 autopistol takes=7", hits(B3=28)),
    ("fire A2 B3 autopistol hit takes=7", hits(B3=28)),
    ("fire A2 B3 autopistol takes=7 critical : 10", units(B3={"out": True})),
    ("set B3 engaged=A3; fire A2 B3 autopistol takes=7 strayed", hits(A3=28, B3=35)),
    ("set A1 max-hits=20", hits(A1=20)),
    ("set A2 targeting=9; fire A2 B3 autopistol short : 1  6 4", hits(B3=25)),
    ("set B3 critical=9; fire A2 B3 autopistol short : 9  6 4  10", units(B3={"out": True})),
    ("set A1 bravado=12 focus=12; check A1 bravery : 11; check A1 focus : 11", units(A1={"effects": []})),
    ("set A1 move=10 prowess=5 arrives=2 station=yes attacked=yes; set A4 holograms=1", {"turn": 1}),
    ("set A2 ammo.autopistol=1,x", units(A2={"ammo": {"autopistol": [1, 0]}})),
    ("set A2 criticals=leg,sensors,arm; fire A2 B3 autopistol short : 6", hits(B3=35)),
    ("set A2 option=hold; fire A2 B3 autopistol short : 4  6 4", hits(B3=25)),
    (
        "set A1 effects=shaken,falls-back,frozen,distracted,confused,bewildered",
        units(A1={"effects": ["bewildered", "confused", "distracted", "falls-back", "frozen", "shaken"]}),
    ),
    ("set A1 roof=yes prone=yes", units(A1={"roof": True, "prone": True})),
    ("set A1 killed=yes; set A2 destroyed=yes", units(A1={"killed": True}, A2={"killed": False, "out": True})),
    ('set G1 name="Catwalk" max-hits=15', units(G1={"name": "Catwalk", "hits": 15})),
    ('set A name="Wasps" marker=W station=1', {"stations": {"A": 1}}),
    ("set match turn=4 turns=9 phase=combat order=B,A", {"turn": 4, "order": ["B", "A"]}),
    ("set match phase=none; set match phase=activation; set match phase=movement", {"turn": 1}),
    ("set match winner=A", A_WINS),
    ("concede B; set match winner=none", {"result": None}),
]
ELSEWHERE = [
    (CASTLE, "end roofs=A1,A2", A_WINS),
    (CASTLE, "turn roofs=A1,B1 : 7 3", units(A1={"roof": True}, B1={"roof": True})),
    (CONVOY, "drive 10; end", A_WINS),
    (CONVOY, "set match route=5; drive distance=5; end", A_WINS),
    (CONVOY, 'set V name="Van" max-hits=60 hits=50 driven=10; end', A_WINS | units(V={"name": "Van", "hits": 50})),
    (CONVOY, "fire B3 V autopistol short shield=A2 : 9  1  6 4", hits(A2=25, V=80)),
    (CONVOY, "engage B3 V; melee B3 V shield=A2 : 1  4 3", hits(A2=28, V=80)),
    (CONVOY, "set B3 roof=yes; jump B3 V shield=A2 : 1 1  1  2 2 2  2 2 2", hits(A2=29, V=80)),
    (ERRAND, "hologram A1 kind=scary viewers=B1 : 12 6", units(B1={"effects": ["frozen"]})),
    (ERRAND, "end declare=A", A_WINS),
    (ERRAND, "turn declare=A", A_WINS),
    (ERRAND, 'set O1 name="Box" max-hits=15 hits=12', units(O1={"name": "Box", "hits": 12})),
    (ERRAND, "set C1 destroyed=yes; turn survivors : 3 7", {"turn": 2}),
    (ERRAND, "set C1 withdrawn=yes", units(C1={"out": True})),
]
ON_A_BOARD = [
    (EMPTY_BOARD, "place A1 12,49 face=nw", units(A1={"at": [10, 45], "facing": "nw"})),
    (
        EMPTY_BOARD,
        "place unit=A1 to=10,45 face=se; deploy side=A; deploy B",
        units(A1={"at": [10, 45], "facing": "se"}),
    ),
    (EMPTY_BOARD.replace("skirmish", "king-of-the-castle"), "place A1 20,10 roof force", units(A1={"roof": True})),
    (BOARD, "move A2 0,20", units(A2={"at": [0, 20], "facing": "s"})),
    (BOARD, "move A2 10,10 face=ne", units(A2={"at": [10, 10], "roof": True, "facing": "ne"})),
    (BOARD, "set A2 at=15,10; move A2 25,10 roof", units(A2={"at": [25, 10], "roof": True})),
    (BOARD, "move A2 0,15; set A2 moved=no; move A2 0,20", units(A2={"at": [0, 20]})),
    (BOARD, "set A2 at=25,10 roof=yes facing=sw", units(A2={"at": [25, 10], "roof": True, "facing": "sw"})),
    # The board knows that the range is short, and that a wall halves the damage.
    (BOARD, "fire A3 B3 autopistol : 5  6 4", hits(B3=30)),
    (
        BOARD,
        "set B3 at=15,5; set A2 at=10,5 engaged=B3; melee A2 B3 pushes.a2=no pushes.b3=no : 6 5  4 3  4 4",
        hits(A2=31, B3=28),
    ),
    (HEADING, "board seed=7; deploy", units(A1={"at": list})),
    (HEADING, "board 90x60 seed=7; turn : 7 3", units(A1={"facing": str})),
    (HEADING, f"map 100x50; {PIECES}turn : 7 3; fire A2 G1 autopistol long : 1", units(G1={"out": False})),
    (
        HEADING.replace("skirmish", "convoy route=10"),
        "board 60x40; piece route 0,20; piece route 5,20; piece route 10,20; turn : 7 3; drive 10",
        units(V={"at": [10, 20]}),
    ),
    (ERRAND.partition("turn")[0], "board 60x40; piece object 30,20", units(O1={"at": [30, 20]})),
]
CASES = [(SKIRMISH, *case) for case in IN_A_SKIRMISH] + ELSEWHERE + ON_A_BOARD


@pytest.mark.parametrize(("opening", "lines", "state"), CASES, ids=[lines for _, lines, _ in CASES])
def test_a_released_line_keeps_playing(assert_holds, opening, lines, state):
    Path("house.toml").write_text(HOUSE)
    assert_holds(api.play(opening + lines.replace("; ", "\n")), state)


@pytest.mark.parametrize("line", ["nonsense A1", "climb A1 nonsense", "climb A1 nonsense=1", "set A1 nonsense=1"])
def test_an_unknown_word_is_refused_so_a_line_that_plays_was_understood(line):
    with pytest.raises(api.PikeError, match=r"line 6: .*nonsense"):
        api.play(SKIRMISH + line)
