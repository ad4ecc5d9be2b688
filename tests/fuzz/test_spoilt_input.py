"""Spoilt input is refused in plain words, or else it works."""

from collections import Counter

import pytest

from tests.fuzz.targets import TARGETS, accepted


@pytest.mark.parametrize("name", TARGETS)
def test_spoilt_input_is_refused_or_usable(name):
    """Until a few cases have gone each way, so that the samples are spoilt neither too much nor too little."""
    taken = Counter()
    for seed in range(200):
        taken[accepted(name, seed)] += 1
        if min(taken[True], taken[False]) == 3:
            return
    pytest.fail(f"{taken[True]} of 200 were accepted")
