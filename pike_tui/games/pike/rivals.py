"""Made-up teams for the bots to run, each built round one way of fighting."""

from collections.abc import Iterator
from random import Random

from pike_tui.games.campaign import Recruit, Rival
from pike_tui.games.pike.ruleset.shape import Rules

_TEAMS = {
    "Paper Cuts": "Nick:chan Snip:chan Sliver:chan Razor:chan Crease:chan",
    "Demolition Guild": "Wrecker:arnie Rubble:arnie Sledge:arnie Girder:arnie Permit:sigourney",
    "Dove Street Duellists": "Deuce:woo Encore:woo Matinee:woo Trench:woo Stunt:chan",
    "Night Shift": "Vigil:sigourney Owl:sigourney Lantern:sigourney Hush:sigourney Porter:arnie",
    "Hammer and Tongs": "Tongs:chan Pincer:chan Mallet:arnie Bellows:arnie Forge:arnie",
    "Rush Hour": "Courier:chan Shortcut:chan Amber:chan Taxi:woo Meter:woo",
    "Smoke and Mirrors": "Sleight:chan Palm:chan Mirage:sigourney Decoy:sigourney Veil:sigourney",
    "Loud Neighbours": "Treble:woo Snare:woo Cymbal:woo Bass:arnie Tuba:arnie",
    "Crossfire Club": "Port:woo Starboard:woo Bearing:sigourney Sextant:sigourney Plumb:sigourney",
    "Odd Jobs": "Tack:chan Spanner:woo Level:sigourney Ladder:sigourney Skip:arnie",
}


def rivals(rules: Rules, random: Random) -> Iterator[Rival]:
    """The named teams that these rules allow, in any order, and then nameless ones without end."""
    for name in random.sample(list(_TEAMS), len(_TEAMS)):
        pairs = (pilot.split(":") for pilot in _TEAMS[name].split())
        recruits = [Recruit(pilot, style) for pilot, style in pairs]
        if len(recruits) == rules.team.pilots and all(recruit.kind in rules.styles for recruit in recruits):
            yield Rival(name, recruits)
    styles = list(rules.styles)
    while True:
        chosen = sorted(random.choices(styles, k=rules.team.pilots), key=styles.index)
        yield Rival("", [Recruit("", style) for style in chosen])
