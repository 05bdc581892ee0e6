"""Long names, cut short so that they can still be told apart."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import zip_longest


def distinct_names(names: Sequence[str], length: int) -> list[str]:
    """Each keeps its two ends or, where another has the same ends, the part that differs."""
    whole = [" ".join(name.split()) for name in names]
    shown = [_ends(name, length) for name in whole]
    groups = defaultdict(list)
    for k, text in enumerate(shown):
        groups[text].append(k)
    for group in groups.values():
        if len({whole[k] for k in group}) > 1:
            letters = zip_longest(*(whole[k] for k in group))
            differ_at = next(place for place, found in enumerate(letters) if len(set(found)) > 1)
            for k in group:
                shown[k] = _around(whole[k], differ_at, length)
    counts = Counter(shown)
    return [text if counts[text] == 1 else f"{text} ({k + 1})" for k, text in enumerate(shown)]


def _ends(name: str, length: int) -> str:
    tail = (length - 1) // 2
    return name if len(name) <= length else f"{name[: length - 1 - tail]}…{name[-tail:]}"


def _around(name: str, place: int, length: int) -> str:
    if len(name) <= length:
        return name
    head = length // 4
    room = length - head - 2
    start = max(place - room // 3, head)
    return f"{name[:head]}…{name[start : start + room]}{'…' * (start + room < len(name))}"
