"""What a lesson page locks, in one line."""

from playground.core.locks import Locks


def summary(locks: Locks) -> str:
    """Such as: Points and model locked · verdict hidden. Empty where nothing is."""
    points = "points" if locks.points else "positions" * locks.positions
    locked = " and ".join(filter(None, (points, "model" * locks.model)))
    parts = locked and f"{locked} locked", "verdict hidden" * locks.verdict
    return " · ".join(filter(None, parts)).capitalize()
