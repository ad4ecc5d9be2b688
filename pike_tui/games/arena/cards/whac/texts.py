"""Working out an effect from a card's English.

A wrong effect is worse than none, so every word of a text must be understood. One condition, or one clause that pike
cannot apply, leaves the whole text to the players.
"""

import re
from typing import NamedTuple

from pike_tui.games.arena.cards.card import UNLESS_IMMUNE, Duration, Target, Trigger
from pike_tui.games.arena.cards.effects import GRANTS, ON_HIT, Effect, Effects

_STAT = r"(?:str|def|arm|spd|mat|rat)"
_AND = r"(?:,? and |,? but |, )"
_REACH = r"(?:melee|ranged|magic)"
_ROLL = rf"(?:{_REACH} )?(?:attack damage|attack|damage)"
_ROLLS = rf"(?:its |their )?({_ROLL}(?: rolls)?(?: and {_ROLL})?) rolls?"
_VERB = r"(?:(?:gains?|suffers?) )?"
_ON_THE_TABLE = r"(?:pathfinder|fearless|terror|reach|flight)|cannot be targeted by free strikes"
"""These bear on no roll, so they do not spoil the rest of a text."""
_NAMED = {
    "(?:is|are) knocked down": "knock-down",
    "becomes? stationary": "stationary",
    "the fire continuous effect": "fire",
    "the corrosion continuous effect": "corrosion",
    "cannot be knocked down|steady": "steady",
    "tough": "tough",
}
_TARGET = (
    r"(?:the )?target(?: (?:friendly|enemy|faction|living|warrior|model/unit|model|warjack|warbeast))*"
    r"(?: in this model's battlegroup)?"
)
_WHOLE_SIDE = (
    r"while in this model's control area, (?:(?:friendly(?: faction)?|enemy) models(?:/units)?"
    r"|(?:models|this model and (?:warjacks|warbeasts)) in (?:its|this model's) battlegroup)"
)
_DISCARD = r"an additional die( on [^.]+)\. ?discard the low(?:est)? die (?:in|of|from) each roll"
_HIT = r"(?:(?:a|the|an enemy|enemy|all|target) )?models? hit(?: by (?:it|this attack|this spell|this weapon))?"
_WHEN_HIT = r"when (?:a|an enemy) model is hit by (?:it|this attack|this weapon|an attack with this weapon), it"
_NO_EFFECT = r"it (lasts? for one (turn|round)|causes \w+ damage)"
_TO_ITS_END = r"(?:this|until the end of (?:the|this|your)) (turn|round)$"
_CRITICAL = r"on a critical hit,? "
_RULES_WORDS = (
    r"[0-9]|\b(gain|suffer|can|hit|damag|becom|when|while|if|unless|aoe|push|remov|ignor|expire|knock|los|place|mov"
    r"|roll|round|turn|slam|throw|stationary|continuous|must|may|heal|focus|fury|caus|immediately|advanc)"
)
_MOMENTS: dict[Trigger, str] = {
    "critical": r"on an? critical hit",
    "control": r"(during|at the (start|beginning) of) (each of )?your control phase",
    "damaged": r"(when|if) this model (is damaged|suffers [\w ]*damage)",
    "hit": r"on a (direct )?hit|(when|if) [\w -]+ (hit|damaged) (by|with) (an attack with )?this (weapon|attack)"
    r"|(when|if) this (weapon|attack) (directly )?(hits|damages)|[\w -]+ hit (by this \w+ )?(suffers?|loses?|is|are) ",
    "charge": r"as part of a charge|when this model charges"
    r"|this model gains [^.]*(charge attack|activations it charges)",
}


class SpellReading(NamedTuple):
    effects: Effects = None
    critical: str = ""


def read_spell_text(
    text: str, name: str, caster: str, *, offensive: bool, power: str, reach: str, whole_side: bool = False
) -> SpellReading:
    """`caster` is the name of the card, which some texts use for "this model"."""
    sentences = _sentences(text, name)
    # Play spares an immune model all of a spell's effects, so the exception must bear on all of them.
    if offensive and sum(not re.fullmatch(_NO_EFFECT, sentence) for sentence in sentences) == 1:
        sentences = [re.sub(UNLESS_IMMUNE, "", sentence) for sentence in sentences]
    if offensive and power and not re.search(_RULES_WORDS, " ".join(sentences)):
        return SpellReading(())
    itself = "|".join(["this model", *map(re.escape, re.findall(r"[^\W\d]{4,}", caster.lower()))])
    subject = f"{_TARGET}|{_HIT}|{_WHEN_HIT}" if offensive else itself if reach == "SELF" else _TARGET
    if whole_side:
        subject = _WHOLE_SIDE
    own_damage = rf"suffers? a pow {power or 'none'} (?:(?:fire|cold|electrical|magic) )?damage roll"
    effects: list[Effect] = []
    critical = ""
    if _is_mixed(sentences):
        return SpellReading()
    for sentence in sentences:
        if re.fullmatch(_NO_EFFECT, sentence):
            continue
        found = re.fullmatch(rf"({_CRITICAL})?(?:{subject}) (.+)", sentence)
        more = _clauses(_timeless(found[2]), own_damage) if found else None
        if not found or more is None or (not offensive and any(effect.what in ON_HIT for effect in more)):
            return SpellReading()
        if not found[1]:
            effects += more
        elif len(more) == 1 and more[0].what in ON_HIT and not critical:
            critical = more[0].what
        else:
            return SpellReading()
    return SpellReading(tuple(effects), critical) if effects or (offensive and power) or critical else SpellReading()


def _is_mixed(sentences: list[str]) -> bool:
    """A spell has one side that bears it and one duration, so it cannot hold a text that gives two."""
    sides = {_side(sentence) for sentence in sentences} - {""}
    return len(sides) > 1 or len(set(re.findall(r"\b(?:turn|round)\b", " ".join(sentences)))) > 1


def _side(said: str) -> str:
    """ "friend" or "enemy", whichever the text names first. Empty if it names neither."""
    found = re.search("friendly|battlegroup|enemy", said)
    return "" if not found else "enemy" if found[0] == "enemy" else "friend"


def spell_duration(text: str, *, offensive: bool) -> Duration | None:
    """None if the text does not say. What an attack leaves on the ground is not borne by its target."""
    sentences = [said for said in _sentences(text) if not (offensive and "remains in play" in said)]
    for pattern in (r"lasts? (?:for )?\w+ (turn|round)", r"for one (turn|round)", _TO_ITS_END):
        for sentence in sentences:
            if found := re.search(pattern, sentence):
                return "turn" if found[1] == "turn" else "round"
    return None


def spell_target(text: str, *, offensive: bool, reach: str, aoe: str) -> Target:
    said = " ".join(_sentences(text))
    if offensive:
        return "enemy"
    if aoe == "CTRL" and (side := _side(said)):
        return "enemies" if side == "enemy" else "friends"
    if reach == "SELF" or (reach == "CTRL" and "target" not in said):
        return "self"
    return "enemy" if re.match(r"(the )?target enemy\b", said) else "friend"


def read_ability_text(text: str, *, on_weapon: bool) -> tuple[Trigger, Effects]:
    said = ". ".join(_sentences(text))
    if on_weapon:
        said = said.removesuffix(" with this weapon")
        if found := re.fullmatch(rf"({_CRITICAL})?(?:{_HIT}|{_WHEN_HIT}) (.+)", said):
            effects = _clauses(_timeless(found[2]))
            if effects and all(effect.what in ON_HIT for effect in effects):
                return "critical" if found[1] else "hit", effects
        one_more = r"gain an additional (damage )?dic?e on this weapon's damage roll against the model directly hit"
        if re.fullmatch(_CRITICAL + one_more, said):
            return "critical", (Effect("damage-die"),)
    if found := re.fullmatch("this model (.+)", said):
        clauses, charges = re.subn(r"\bcharge (?=attack)", "", found[1])
        effects = _clauses(clauses)
        # A weapon's ability holds only while that weapon attacks.
        idle = (*ON_HIT, *GRANTS, "def", "arm", "spd") if on_weapon else ON_HIT
        if effects and not any(effect.what in idle for effect in effects) and (not charges or len(effects) == 1):
            return "charge" if charges else "attack" if on_weapon else "always", effects
    moment = next((trigger for trigger, opening in _MOMENTS.items() if re.match(opening, said)), None)
    return moment or ("attack" if on_weapon else "other"), None


def _sentences(text: str, name: str = "") -> list[str]:
    """In small letters, with "it" for the spell's name, and without the brackets that explain a named ability."""
    text = re.sub("[–—\N{MINUS SIGN}]", "-", text.lower().replace("’", "'"))
    text = re.sub(r"(?<=\.) ?\([^()]*\b(models?|weapons?) (with|affected by) [^()]*\)", "", text)
    text = re.sub(_DISCARD, r"a spare die\1", text)
    if name:
        text = re.sub(rf"(^|(?<=\.) ?|(?<=by )){re.escape(name.lower())}\b", "it", text)
    return [sentence.strip() for sentence in text.split(".") if sentence.strip()]


def _timeless(clauses: str) -> str:
    return re.sub(rf" (for one (turn|round)$|{_TO_ITS_END})", "", clauses)


def _clauses(text: str, harmless: str = _ON_THE_TABLE) -> Effects:
    """From "gains +2 STR and ARM but suffers -1 DEF". None unless all of it is understood."""
    effects: list[Effect] = []
    while text:
        read = _clause(text, harmless)
        if read is None:
            return None
        effects += read[0]
        text = read[1]
    return tuple(effects)


def _clause(text: str, harmless: str) -> tuple[list[Effect], str] | None:
    """The effects of the first clause, and the text after it."""

    def opening(pattern: str) -> re.Match[str] | None:
        return re.match(rf"{_VERB}(?:{pattern})(?:{_AND}|$)", text)

    if found := opening(rf"([+-][1-9]) ?({_STAT}(?:{_AND}{_STAT})*)"):
        effects = [Effect(stat, int(found[1])) for stat in re.findall(_STAT, found[2])]
    elif found := opening(rf"([+-][1-9]) (?:to|on) {_ROLLS}"):
        effects = [Effect(roll, int(found[1]), only) for only, roll in _rolls(found[2])]
    elif found := opening(rf"an additional die on {_ROLLS}"):
        effects = [Effect(f"{roll}-die", 0, only) for only, roll in _rolls(found[1])]
    elif found := opening(rf"a spare die on {_ROLLS}"):
        effects = [Effect(f"{roll}-spare", 0, only) for only, roll in _rolls(found[1])]
    elif found := opening(rf"boosted {_ROLLS}"):
        effects = [Effect(f"boost-{roll}", 0, only) for only, roll in _rolls(found[1])]
    elif found := opening(f"{_ON_THE_TABLE}|{harmless}"):
        effects = []
    else:
        named = ((found, what) for words, what in _NAMED.items() if (found := opening(words)))
        return next((([Effect(what)], text[found.end() :]) for found, what in named), None)
    return effects, text[found.end() :]


def _rolls(text: str) -> list[tuple[str, str]]:
    """Each kind of attack and its roll. In "melee attack and damage", both rolls are melee."""
    rolls, only = [], ""
    for reach, roll in re.findall(rf"(?:({_REACH}) )?(attack damage|attack|damage)", text):
        only = reach or only
        rolls.append((only, roll.split()[-1]))
    return rolls
