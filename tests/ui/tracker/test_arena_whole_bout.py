"""A warcaster against a warlock with the sample cards, from the hazards to the last box, key by key."""

from pike_tui.engine.notation.script import write_script
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.games.arena.setup import model_line
from pike_tui.services.play.scripts import play_script
from tests.ui.tracking import tracker

CARDS = {card.name: card for card in SAMPLES}
MODELS = {"A1": "Warden Weir", "A2": "Mudlark", "B1": "Aunt Sedge", "B2": "Tussock"}
OPENING = 'ruleset arena\nside A "Locks"\nside B "Bog"\n' + "".join(
    f"{model_line(unit, CARDS[name])}\n" for unit, name in MODELS.items()
)
# The keys, and then the boxes left on A2, B1 and B2.
PLAY = [
    ("5 2 6 1 f 3 n n", (30, 15, 28)),
    # Two upkeep spells, and a slam into spikes at STR 13: 6 + 13 - 18, and then 6 + 17 - 18.
    ("n 2 1 w 3 2 w 4 2 4 4  2 s 2 3 4 3 s n 3 3 2 2 2 2 4", (30, 15, 22)),
    # A wound, a shake, an animus of +3 STR, a charge past a shield (9 + 18 - 20), and the warlock's upkeep spell.
    ("n 5 3 y w 2 c 2 4 4 3 3 3 1  1 w 3 2", (23, 15, 21)),
    # Both upkeeps are paid. The beast is full, so the warlock takes 6 + 19 - 14.
    ("n 2 y y  2 m 1 5 5 3 3", (23, 4, 21)),
    # A frenzy (12 + 15 - 18, as the shield's arm is crippled), and three boxes healed.
    ("n 1 0 0 y 6 6 2 3 3 3 4 4 4 2 3  + 2 3 4 4 4", (14, 4, 24)),
    # A quiet round, and then 11 damage is transferred.
    ("n 3 y n  n 1 3 n  n 3 y  2 m 1 5 5 3 3 y 1", (14, 4, 13)),
    # The warlock takes the last blow itself, and fails its Tough roll.
    ("1 m 1 5 5 6 6 6 n 2", (14, 0, 13)),
]


async def test_a_whole_bout_needs_no_edit_and_no_overrule_and_its_export_replays(tmp_path):
    async with tracker(tmp_path, OPENING) as seat:
        for keys, boxes in PLAY:
            await seat.keys(keys)
            assert tuple(map(seat.hits, ("A2", "B1", "B2"))) == boxes, keys
        match = seat.session.match
    assert match.state.result.winner == "A"
    assert not any(entry.action.force or entry.action.verb == "set" for entry in match.entries)
    replayed = play_script(write_script(match, "arena"))
    assert (replayed.match.state, replayed.warnings) == (match.state, [])
