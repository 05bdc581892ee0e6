"""Sentences as counts of their words."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

import numpy as np

from playground.core.limits import check_sparse_size
from playground.core.matrix import Sparse, sparse

_WORD = re.compile(r"\w+(?:'\w+)*")


def words_of(text: str) -> list[str]:
    """In lower case, and in their order. A typographic apostrophe counts as a plain one."""
    return _WORD.findall(text.lower().replace("’", "'"))


@dataclass(frozen=True, eq=False)
class WordCounts:
    words: tuple[str, ...]  # Sorted.
    counts: Sparse  # (texts, words)

    @classmethod
    def of(cls, texts: Iterable[str]) -> "WordCounts":
        places = defaultdict[str, int](count().__next__)
        found, ends = array("i"), array("q", [0])
        for text in texts:
            found.extend(map(places.__getitem__, words_of(text)))
            ends.append(len(found))
        words = sorted(places)
        order = np.empty(len(words), dtype=np.int32)
        order[[places[word] for word in words]] = np.arange(len(words))
        indices, starts = order[np.frombuffer(found, np.int32)], np.array(ends, dtype=np.int32)
        counts = sparse(np.ones(len(indices)), indices, starts, shape=(len(ends) - 1, len(words)))
        counts.sum_duplicates()
        check_sparse_size(values=counts.nnz)
        return cls(tuple(words), counts)
