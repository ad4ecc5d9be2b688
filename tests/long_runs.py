"""Cases that only `pytest --long` runs."""

import pytest


def long(*values):
    return pytest.param(*values, marks=pytest.mark.long)


def seeds(usually, in_a_long_run):
    return [*range(usually), *map(long, range(usually, in_a_long_run))]
