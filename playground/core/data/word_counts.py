"""Sentences as counts of their words."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from unicodedata import normalize

import numpy as np

from playground.core.limits import check_sparse_size
from playground.core.matrix import Sparse, sparse

WORD = re.compile(r"\w+(?:'\w+)*")


def words_of(text: str) -> list[str]:
    """In lower case, and in their order. A typographic apostrophe counts as a plain one."""
    return WORD.findall(normalize("NFC", text).lower().replace("’", "'"))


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

    def only(self, words: tuple[str, ...]) -> "WordCounts":
        """The counts of these sorted words, which the texts need not have."""
        wanted = {word: k for k, word in enumerate(words)}
        places = np.array([wanted.get(word, -1) for word in self.words], dtype=np.int32)
        kept = self.counts[:, np.flatnonzero(places >= 0)]
        indices, shape = places[places >= 0][kept.indices], (kept.shape[0], len(words))
        return WordCounts(words, sparse(kept.data, indices, kept.indptr, shape=shape))
