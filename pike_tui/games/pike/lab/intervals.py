"""How far a share of some matches may be from the truth, 19 times in 20."""

from math import sqrt

_Z = 1.959964


def interval(hits: int, tries: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    if not tries:
        return 0.0, 1.0
    z, share = _Z, hits / tries
    middle, scale = share + z * z / (2 * tries), 1 + z * z / tries
    spread = z * sqrt(share * (1 - share) / tries + z * z / (4 * tries * tries))
    return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)


def paired_interval(gained: int, lost: int, pairs: int) -> tuple[float, float]:
    """Agresti and Min's 95% interval for a change in a share, from the pairs in which only one was a hit."""
    change, size = gained - lost, pairs + 2
    spread = _Z * sqrt(gained + lost + 1 - change * change / size)
    return max(-1.0, (change - spread) / size), min(1.0, (change + spread) / size)
