"""Long names, cut so that what tells them apart stays in sight."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

_WORDS = re.compile(r"[^\W_]+[\W_]*|[\W_]+")
_LAG = 5  # In letters.
_LONGEST = 80  # No list has room for more letters of one name.


@lru_cache(maxsize=1024)
def shortened(
    name: str, among: tuple[str, ...], room: float, width: Callable[[str], float] = len
) -> str:
    """In a narrow list, "stalk_surface_above_ring = k" becomes "stalk_sur…abo…k"."""
    name = _one_line(name)
    if len(name) <= _LONGEST and width(name) <= room:
        return name
    places = _by_importance(name, _forks(among))

    def text(count: int) -> str:
        kept = set(places[:count])
        letters = (letter if at in kept else "…" for at, letter in enumerate(name))
        return re.sub(" ?…[… ]*", "…", "".join(letters))

    counts = range(1, min(len(name), _LONGEST))
    return text(bisect_right(counts, room, key=lambda count: width(text(count))))


def distinct_names(names: Sequence[str], length: int) -> list[str]:
    """In so many letters each. Any that still look alike get their place in the list."""
    among = tuple(names)
    shown = [shortened(name, among, length) for name in among]
    counts = Counter(shown)
    return [text if counts[text] == 1 else f"{text} ({k + 1})" for k, text in enumerate(shown)]


def _one_line(name: str) -> str:
    return " ".join(name.split())


@lru_cache(maxsize=32)
def _forks(names: tuple[str, ...]) -> frozenset[str]:
    """The beginnings after which names go different ways."""
    following = defaultdict(set)
    for name in map(_one_line, names):
        for at in range(len(name) + 1):
            following[name[:at]].add(name[at : at + 1])
    return frozenset(start for start, letters in following.items() if len(letters) > 1)


def _by_importance(name: str, forks: frozenset[str]) -> list[int]:
    """Its places: where it parts from another name, then the words with those, and then the rest.

    The first word, and the value after an equals sign, follow close behind those words. A word
    loses its end before its beginning.
    """
    parting = [at for at in range(len(name)) if name[:at] in forks]
    ranks: list[tuple[bool, int]] = []
    for word in _WORDS.finditer(name):
        start, end = word.span()
        anchors = [at for at in parting if start <= at < end]
        matters = bool(anchors) or start == 0 or name[:start].endswith(" = ")
        lag = 1 if anchors else _LAG
        for at in range(start, end):
            distances = [at - start + lag, *(at - fork for fork in anchors if fork <= at)]
            ranks.append((not matters, min(distances) if matters else at))
    return sorted(range(len(name)), key=ranks.__getitem__)
