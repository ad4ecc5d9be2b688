"""What the benchmarks share. Each one times its baseline in the same run."""

import time
from collections.abc import Callable
from statistics import median, quantiles
from typing import TypeVar

K = TypeVar("K")


def best(work: Callable[[], object], runs: int = 15) -> float:
    """Seconds. The quickest run is the one least disturbed by whatever else the machine was doing."""
    return min(timed(work) for _ in range(runs))


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(works: dict[K, Callable[[], float]], runs: int = 11) -> dict[K, float]:
    """The median of the seconds that each reports. They take turns, so that a busy moment slows them alike."""
    rounds = [{key: work() for key, work in works.items()} for _ in range(runs)]
    return {key: median(times[key] for times in rounds) for key in works}


def spread(seconds: list[float]) -> str:
    return f"median {median(seconds) * 1000:.1f} ms, 95th percentile {p95(seconds) * 1000:.1f} ms"


def p95(seconds: list[float]) -> float:
    return quantiles(seconds, n=20)[-1]


def plain_python() -> float:
    """The baseline for work that has no natural one: summing a million squares."""
    return best(lambda: sum(n * n for n in range(1_000_000)), 5)
