"""Models of our own invention, so that a bout can be played before any card is typed in."""

from pike_tui.games.arena.cards.card import Card
from pike_tui.games.arena.cards.words import read_card


def _card(faction: str, kind: str, name: str, figures: str, *weapons: str) -> Card:
    words = dict(word.split("=") for word in figures.split())
    words |= {f"weapon.{number}": weapon for number, weapon in enumerate(weapons, 1)}
    return read_card(kind, name, words | {"faction": faction})


SAMPLES = (
    _card(
        "Bellfounders",
        "warcaster",
        "Dame Carillon",
        "points=68 spd=6 str=6 mat=6 rat=5 def=15 arm=15 focus=6 boxes=16",
        "Tuning Fork; melee pow=12",
        "Rivet Pistol; ranged pow=11",
        "Great Peal; magic pow=10 cost=3 effect=knock-down",
        "Molten Note; magic pow=11 cost=2 effect=fire",
    ),
    _card(
        "Bellfounders",
        "warjack",
        "Old Clapper",
        "points=112 spd=4 str=12 mat=6 rat=3 def=10 arm=19 fists=L,R grid=xx..xx............L....RLM..MRLMCCMR",
        "Left Tongs; melee pow=15 arm=L",
        "Right Tongs; melee pow=16 arm=R",
    ),
    _card(
        "Lockkeepers",
        "warcaster",
        "Warden Weir",
        "points=72 spd=5 str=7 mat=7 rat=6 def=14 arm=16 focus=6 boxes=18",
        "Boathook; melee pow=13",
        "Undertow; magic pow=9 cost=2 effect=knock-down",
        "Bilge Rot; magic pow=12 cost=3 effect=corrosion",
    ),
    _card(
        "Lockkeepers",
        "warjack",
        "Mudlark",
        "points=104 spd=5 str=11 mat=6 rat=5 def=12 arm=18 fists=L grid=x.xx.x............L.HH.RL.CC.RxMMMMx",
        "Dredge Claw; melee pow=14 arm=L",
        "Pile Driver; melee pow=17 arm=R",
        "Sluice Jet; ranged pow=11 arm=H",
    ),
    _card(
        "Peat Choir",
        "warlock",
        "Aunt Sedge",
        "points=64 spd=6 str=5 mat=5 rat=5 def=15 arm=14 fury=7 boxes=15",
        "Turf Spade; melee pow=11",
        "Sinking Song; magic pow=10 cost=3 effect=knock-down",
        "Marsh Light; magic pow=12 cost=2",
    ),
    _card(
        "Peat Choir",
        "warbeast",
        "Tussock",
        "points=110 spd=5 str=12 mat=6 rat=3 def=11 arm=18 fury=4 thr=9 fists=2 spiral=9-11-8",
        "Left Paw; melee pow=15",
        "Right Paw; melee pow=15",
    ),
    _card(
        "Peat Choir",
        "warbeast",
        "Long Elver",
        "points=96 spd=6 str=10 mat=7 rat=5 def=13 arm=17 fury=4 thr=8 serpentine=yes spiral=7-10-7",
        "Needle Teeth; melee pow=16",
        "Brine Spit; ranged pow=10 effect=corrosion",
    ),
)
