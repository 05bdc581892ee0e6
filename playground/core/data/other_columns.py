"""Fitted features for sentences and vectors that were not in the table at training."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground.core.data.columns import Column, SparseColumn, TextColumn
from playground.core.data.encodings import Encoding, VectorEncoding, WordEncoding
from playground.core.data.features import FittedFeatures
from playground.core.data.word_counts import WordCounts


def for_columns(features: FittedFeatures, columns: Sequence[Column]) -> FittedFeatures:
    """The same features, to apply to the values of these columns, one for each of its own."""
    pairs = zip(features.encodings, columns, strict=True)
    return replace(features, encodings=tuple(_for_column(*pair) for pair in pairs))


def _for_column(encoding: Encoding, column: Column) -> Encoding:
    if isinstance(encoding, VectorEncoding) and isinstance(column, SparseColumn):
        return replace(encoding, vectors=column.vectors)
    if isinstance(encoding, WordEncoding) and isinstance(column, TextColumn):
        counted = WordCounts.of(column.texts.tolist()).only(encoding.names)
        return replace(encoding, counted=counted, seen=np.arange(encoding.width))
    return encoding
