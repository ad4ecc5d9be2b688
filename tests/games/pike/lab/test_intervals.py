import pytest

from pike_tui.games.pike.lab.intervals import interval, paired_interval


@pytest.mark.parametrize(
    "hits, tries, published",
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_wilson_intervals_are_those_of_newcombe_1998(hits, tries, published):
    assert interval(hits, tries) == pytest.approx(published, abs=0.00005)


def test_a_paired_interval_is_walds_with_a_half_added_to_each_cell():
    gained, lost = 12.5 / 100, 2.5 / 100
    spread = 1.96 * ((gained + lost - (gained - lost) ** 2) / 100) ** 0.5
    assert paired_interval(12, 2, 98) == pytest.approx((0.1 - spread, 0.1 + spread), abs=0.00005)
