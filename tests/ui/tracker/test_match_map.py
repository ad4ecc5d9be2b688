"""The map that a match keeps."""

from tests.ui.tracking import SKIRMISH, reopened, tracker

MAPPED = SKIRMISH + "map 60x60\npiece gangway 10,10 15x5\npiece station 0,0\npiece station 55,55\nturn : 7 3\n"


async def test_a_saved_table_match_shows_its_map_and_who_has_each_station(tmp_path):
    async with tracker(tmp_path, MAPPED):
        pass
    async with reopened(tmp_path) as seat:
        assert "T map" in seat.rows[-1]
        await seat.keys("T")
        # The markers move one place as turn 1 starts.
        assert all(part in seat.text for part in ("==G1==", "S1: Neon Saints", "S2: Iron Wolves"))
        await seat.keys("escape S p")
        assert "Arena map" in seat.text


async def test_a_match_without_a_map_says_so(tmp_path):
    async with tracker(tmp_path, SKIRMISH + "turn : 7 3") as seat:
        assert "T map" not in seat.text
        await seat.keys("T")
        assert "set up without a map" in seat.text
