"""Small sets of sentences and of sparse rows."""

import numpy as np
from scipy import sparse

from playground.core.data.columns import CategoryColumn, SparseColumn
from playground.core.data.dataset import Dataset
from playground.core.data.table import Table

_NEUTRAL = ["the", "phone", "case", "sound", "is", "very", "really", "battery", "it's", "so"]
_TELLING = {"bad": ["poor", "broke", "awful", "slow"], "good": ["great", "works", "love", "fine"]}


def opinions(count):
    """Sentences, and their labels."""
    random, labels = np.random.default_rng(0), (["bad", "good"] * count)[:count]
    texts = []
    for label in labels:
        words = [*random.choice(_NEUTRAL, random.integers(3, 8))]
        words += [*random.choice(_TELLING[label], random.integers(1, 4))]
        texts.append(f"{words[0].title()}{',' * random.integers(2)} {' '.join(words[1:])}.")
    return texts, labels


def sparse_rows(rows=40, width=1_500):
    """X, of which the first three features and the last are often there, and 0/1 labels."""
    random, y = np.random.default_rng(0), np.arange(rows) % 2
    X = np.zeros((rows, width))
    for row, label in zip(X, y, strict=True):
        row[random.choice(width, 6)] = random.uniform(0.1, 1, 6).round(3)
        row[[label, 2, -1]] = random.uniform(0.5, 2, 3).round(3)
    return sparse.csr_array(X), y


def sparse_dataset(rows=40, width=1_500):
    X, y = sparse_rows(rows, width)
    columns = SparseColumn("features", np.arange(rows), X), CategoryColumn("label", y, ("a", "b"))
    return Dataset.labeled("wide", Table(columns), 1)
