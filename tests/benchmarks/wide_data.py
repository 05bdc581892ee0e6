"""Made-up data of the kinds that are wide: sentences, documents and pictures."""

import numpy as np
from scipy.ndimage import gaussian_filter
from scipy.sparse import csr_array


def word_counts(rows, words, length, noise=1.0):
    """Texts of about `length` words whose frequencies follow Zipf's law, and a label for each.

    A tenth of the words lean to one class. Without noise, the classes have an empty band.
    """
    random = np.random.default_rng(0)
    chances = 1 / (np.arange(words) + 2.7)
    ends = np.append(0, np.cumsum(1 + random.poisson(length - 1, rows))).astype(np.int32)
    found = random.choice(words, ends[-1], p=chances / chances.sum()).astype(np.int32)
    if len(found) > 4 * words:  # A vocabulary has no word that is never used.
        unused = np.setdiff1d(np.arange(words), found)
        found[random.choice(len(found), len(unused), replace=False)] = unused
    X = csr_array((np.ones(len(found)), found, ends), shape=(rows, words))
    X.sum_duplicates()
    lean = X @ (random.normal(size=words) * (random.random(words) < 0.1))
    lean = (lean - np.median(lean)) / lean.std()
    return X, (4 * lean + noise * random.logistic(size=rows) > 0).astype(np.int8)


def pictures(rows, side=28, classes=10):
    """Blurred blots with a dark rim: pixels from 0 to 1, of which neighbors are alike."""
    random = np.random.default_rng(0)
    y = random.permutation(np.arange(rows) % classes)

    def blots(count):
        field = gaussian_filter(random.normal(size=(count, side, side)), (0, 1.5, 1.5))
        return field / field.std()

    from_middle = np.hypot(*(np.indices((side, side)) - (side - 1) / 2)) / (side / 2)
    ink = 0.35 * blots(classes)[y] + blots(rows) - 3 * from_middle**3
    return np.clip(ink, 0, 1).reshape(rows, -1), y
