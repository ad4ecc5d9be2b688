"""The manual's key counts. Its keys are pressed one at a time, and counted until the app has done what it says."""

import re
from pathlib import Path

from tests.bouts import JACKS, effects
from tests.ui.tracking import COMBAT, SKIRMISH, tracker

ROOT = Path(__file__).parents[3]
MANUAL = (ROOT / "docs" / "guide" / "tracker.md").read_text(encoding="utf-8")
KEY_COUNTS = {
    action: (re.findall(r"`(.+?)`", keys), int(count))
    for action, keys, count in re.findall(r"(?m)^\| ([^|]+) \| (`[^|]+`) \| (\d+) \|$", MANUAL)
}


async def keys_needed(seat, keys, done):
    """How many of `keys` it takes until `done()` and the action is complete. Each must do something on screen."""
    assert not done()
    actions = len(seat.session.match.entries)
    for count, key in enumerate(keys.split(), 1):
        before = seat.text
        await seat.keys(key)
        assert seat.text != before, f"Key {count} of `{keys}` does nothing"
        if done() and len(seat.session.match.entries) != actions:
            return count
    raise AssertionError(f"`{keys}` is not enough:\n{seat.text}")


async def check(seat, action, done, *, budget, which=0):
    """The app needs just as many keys as the manual's row for `action` says, and that is within the budget."""
    keys, published = KEY_COUNTS[action]
    assert await keys_needed(seat, keys[which], done) == published == len(keys[which].split())
    assert published <= budget


def ammo(seat, unit):
    return [gun.ammo for gun in seat.state.units[unit].guns]


async def test_a_hit_with_real_dice(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("2")
        await check(seat, "A hit with real dice", lambda: seat.hits("B1") == 50 - 7, budget=6)


async def test_a_plain_miss(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("2")
        await check(seat, "A miss", lambda: ammo(seat, "A2") == [1, 1], budget=4)
        assert seat.hits("B1") == 50


def test_the_readme_gives_the_same_count_for_a_hit():
    _, count = KEY_COUNTS["A hit with real dice"]
    assert f"real dice takes [{count} keys]" in (ROOT / "README.md").read_text(encoding="utf-8")


async def test_a_hit_with_a_choice_of_gun_and_three_dice(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        action = "A hit by another unit, with a choice of gun and three dice"
        await check(seat, action, lambda: seat.hits("B1") == 50 - 12, budget=9)


async def test_a_miss(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await check(seat, "A miss, at its longest", lambda: ammo(seat, "A5") == [1, 2, 2], budget=7)
        assert seat.hits("B3") == 38


async def test_a_shot_with_the_apps_dice(tmp_path):
    async with tracker(tmp_path, COMBAT + "set A5 targeting=20") as seat:
        await seat.keys("D")
        seat.session.random.seed(1)
        await check(seat, "A shot with the app's dice", lambda: seat.hits("B1") < 50, budget=6)
        assert {"hit.a5", "damage.a5", "critical.b1"} <= seat.session.match.entries[-1].action.rolls.keys()


async def test_a_second_gun_at_the_same_target(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("5 f 1 1 s 2")
        await check(seat, "A second gun at the same target", lambda: seat.hits("B1") == 50 - 10, budget=6)


async def test_a_slugging_match(tmp_path):
    async with tracker(tmp_path, SKIRMISH + "turn : 7 3\nengage A1 B1 : 8\nphase combat") as seat:
        # The count includes choosing the unit, so start from another.
        await seat.keys("2")
        hits = (50 - 12, 30 - 9 // 2)
        await check(seat, "A slugging match", lambda: (seat.hits("B1"), seat.hits("A1")) == hits, budget=14)


async def test_each_empty_phase(tmp_path):
    async with tracker(tmp_path, SKIRMISH + "turn : 7 3") as seat:
        for phase in ("movement", "combat", None):
            await check(seat, "An empty phase, or undo", lambda phase=phase: seat.state.phase == phase, budget=1)
        assert "Initiative for Iron Wolves" in seat.text


async def test_undo(tmp_path):
    async with tracker(tmp_path, COMBAT + "fire A2 B3 autopistol short : 5 6 4") as seat:
        assert "undo: A2 fires" in seat.rows[-1]
        await check(seat, "An empty phase, or undo", lambda: seat.hits("B3") == 38, budget=1, which=1)
        assert "Undid: A2 fires 2 x autopistol at B3" in seat.text


async def test_a_slam_into_spikes_with_a_crushed_model(tmp_path):
    published, keys = re.search(r"crushed model takes (\d+) keys with\s+real dice: `(.+?)`", MANUAL).groups()
    hits = (32 - 3 - 10, 17 - 7)
    async with tracker(tmp_path, JACKS + "first A\nturn\nallocate A2 3") as seat:
        await seat.keys("1")
        needed = await keys_needed(seat, keys, lambda: (seat.hits("B2"), seat.hits("B1")) == hits)
        assert needed == int(published) == len(keys.split())
        assert needed <= 25
        assert effects(seat.state.units["B1"]) == ["wounded"]
