"""Playing Arena notation in tests."""

import re
from functools import cache

from pike_tui.engine.match import Match
from pike_tui.services.play.scripts import play_script
from tests.scripts import Scene

# Columns: ...L  ...LLM  ....MM  ....CC  ...RRC  ...R
GRID = "x....x.............L..R.LLMCRRxMMCCx"
SIDE_A = f"""
side A "Red Forge"
model A1 warcaster "Ysolde" str=6 mat=6 rat=5 def=15 arm=15 focus=6 boxes=16 base=30
model A2 warjack "Anvil" str=12 mat=6 rat=4 def=10 arm=20 fists=L,R base=50 grid={GRID}
"""
JACKS = f"""ruleset arena{SIDE_A}side B "Blue Guard"
model B1 warcaster "Corvin" str=6 mat=6 rat=6 def=16 arm=15 focus=6 boxes=17 base=30
model B2 warjack "Bastion" str=11 mat=7 def=12 arm=18 fists=L,R base=50 grid={GRID}
"""
BEASTS = f"""ruleset arena{SIDE_A}side B "Wild Hunt"
model B1 warlock "Morra" str=6 mat=6 rat=5 def=14 arm=15 fury=7 boxes=17 base=30
model B2 warbeast "Gnash" str=11 mat=6 def=12 arm=18 fury=4 thr=9 fists=2 base=50 spiral=7-10-8
"""
_SPELLS = {
    "Ysolde": 'spell.1="Skin; cost=2 range=6 upkeep effect=arm+3" spell.2="Edge; cost=2 upkeep effect=melee-damage+2" '
    'spell.3="Bolt; cost=2 range=10 pow=12 offensive effect=fire" '
    'spell.4="Dome; cost=2 upkeep for=friends effect=def+1" '
    'spell.5="Riddle; cost=1 upkeep" spell.5.text="Ask the {smith}."',
    "Morra": 'spell.1="Rot; cost=2 offensive upkeep effect=arm-2" spell.2="Fang; cost=1 animus effect=str+2"',
    "Gnash": 'spell.1="Hide; cost=2 animus effect=def+2"',
}
SPELLBOOK = re.sub('"(Ysolde|Morra|Gnash)"', lambda name: f"{name[0]} {_SPELLS[name[1]]}", BEASTS)


@cache
def _opened(script):
    return play_script(script).match


def set_up(script=JACKS):
    opened = _opened(script)
    return Scene(Match(opened.game, opened.rules, opened.state))


def jack_turn(*lines, script=JACKS):
    """A's first turn, with 3 focus on Anvil and 6 on Ysolde, after `lines`."""
    return set_up(script).play("first A", "turn", "set A2 pool=3", *lines)


def beast_turn(*lines):
    """The warlock's first turn, after `lines`."""
    return set_up(BEASTS).play("first B", "turn", *lines)


def effects(model):
    return [effect.name for effect in model.effects]
