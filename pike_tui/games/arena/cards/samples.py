"""Models of our own invention, so that a bout can be played before any card is typed in."""

from pike_tui.games.arena.cards.card import Card
from pike_tui.games.arena.cards.words import read_card


def _card(faction: str, kind: str, name: str, figures: str, *weapons: str, **rules: dict[str, str]) -> Card:
    """`rules` are `spell` and `ability`, with each one's words and its text."""
    words = dict(word.split("=") for word in figures.split())
    words |= {f"weapon.{number}": weapon for number, weapon in enumerate(weapons, 1)}
    for part, texts in rules.items():
        for number, (line, text) in enumerate(texts.items(), 1):
            words |= {f"{part}.{number}": line, f"{part}.{number}.text": text}
    return read_card(kind, name, words | {"faction": faction})


SAMPLES = (
    _card(
        "Bellfounders",
        "warcaster",
        "Dame Carillon",
        "points=68 spd=6 str=6 mat=6 rat=5 def=15 arm=15 focus=6 boxes=16",
        "Tuning Fork; melee pow=12",
        "Rivet Pistol; ranged pow=11 range=10 rof=2",
        spell={
            "Great Peal; cost=3 range=8 pow=10 offensive effect=knock-down": "The note bowls its target over.",
            "Molten Note; cost=2 range=8 pow=11 offensive effect=fire": "Hot bronze sets its target alight.",
            "Bronze Skin; cost=2 range=6 upkeep effect=arm+3": "A friend is cast in bell metal.",
            "Ring the Changes; cost=2 range=6 effect=none": "She and her warjack trade places.",
        },
    ),
    _card(
        "Bellfounders",
        "warjack",
        "Old Clapper",
        "points=112 spd=4 str=12 mat=6 rat=3 def=10 arm=19 fists=L,R grid=xx..xx............L....RLM..MRLMCCMR",
        "Left Tongs; melee pow=15 arm=L",
        "Right Tongs; melee pow=16 arm=R critical=knock-down",
        ability={"Full Swing; on=charge effect=melee-damage+2": "A run-up puts its whole weight in the blow."},
    ),
    _card(
        "Lockkeepers",
        "warcaster",
        "Warden Weir",
        "points=72 spd=5 str=7 mat=7 rat=6 def=14 arm=16 focus=6 boxes=18",
        "Boathook; melee pow=13 range=2 weapon-master",
        spell={
            "Undertow; cost=2 range=8 pow=9 offensive effect=knock-down": "A current takes its target's legs.",
            "Bilge Rot; cost=3 range=10 pow=12 offensive effect=corrosion": "Foul water eats at its target.",
            "Head of Water; cost=2 range=6 upkeep effect=str+2": "A friend has a full lock behind each blow.",
            "Waterlog; cost=2 range=8 offensive upkeep effect=def-2": "A sodden enemy is slow to dodge.",
        },
    ),
    _card(
        "Lockkeepers",
        "warjack",
        "Mudlark",
        "points=104 spd=5 str=11 mat=6 rat=5 def=12 arm=18 fists=L grid=x.xx.x............L.HH.RL.CC.RxMMMMx",
        "Dredge Claw; melee pow=14 arm=L shield=2",
        "Pile Driver; melee pow=17 arm=R",
        "Sluice Jet; ranged pow=11 arm=H range=8 rof=2",
    ),
    _card(
        "Peat Choir",
        "warlock",
        "Aunt Sedge",
        "points=64 spd=6 str=5 mat=5 rat=5 def=15 arm=14 fury=7 boxes=15",
        "Turf Spade; melee pow=11",
        "Wet Sod; ranged pow=9 range=6 rof=1 thrown",
        spell={
            "Sinking Song; cost=3 range=8 pow=10 offensive effect=knock-down": "The ground gives under its target.",
            "Marsh Light; cost=2 range=10 aoe=3 pow=12 offensive effect=none": "A bubble of bog gas goes up.",
            "Descant; cost=2 range=6 upkeep effect=melee-attack+2": "A friend strikes on the beat.",
            "Low Mist; cost=1 range=6 lasts=round": "For a round, a friend who keeps still has +2 DEF.",
        },
        ability={"Tough": "The bog keeps things."},
    ),
    _card(
        "Peat Choir",
        "warbeast",
        "Tussock",
        "points=110 spd=5 str=12 mat=6 rat=3 def=11 arm=18 fury=4 thr=9 fists=2 spiral=9-11-8",
        "Left Paw; melee pow=15",
        "Right Paw; melee pow=15",
        spell={"Swell Up; cost=2 range=6 animus lasts=round effect=str+3": "A friend soaks up the marsh."},
    ),
    _card(
        "Peat Choir",
        "warbeast",
        "Long Elver",
        "points=96 spd=6 str=10 mat=7 rat=5 def=13 arm=17 fury=4 thr=8 serpentine=yes spiral=7-10-7",
        "Needle Teeth; melee pow=16 critical=corrosion",
        "Brine Spit; ranged pow=10 effect=corrosion range=8 rof=1",
        spell={"Slither; cost=1 range=SELF animus lasts=round effect=def+2": "Its caster is hard to get hold of."},
    ),
)
