"""How well scores and decisions agree with the true classes."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Ints, Mask, Targets


def confusion(true: Targets, predicted: Targets, classes: int) -> Ints:
    """Counts, with a row for each true class and a column for each predicted one."""
    if classes == 2:  # Several times faster, which playback needs.
        actual, said = true == 1, predicted == 1
        found = np.count_nonzero(actual & said)
        missed, alarms = np.count_nonzero(actual) - found, np.count_nonzero(said) - found
        return np.array([[len(true) - found - missed - alarms, alarms], [missed, found]])
    cells = true.astype(np.intp) * classes + predicted
    return np.bincount(cells, minlength=classes * classes).reshape(classes, classes)


@dataclass(frozen=True, eq=False)
class RocCurve:
    """What is found, and at what cost, as the threshold falls past each distinct score.

    Points that tie in score are passed together, so the curve crosses them on a slant.
    """

    scores: Floats  # Descending from infinity. Entry k says "positive" from this score up.
    found: Ints  # The true positives…
    false_alarms: Ints  # …and the false ones.

    @classmethod
    def of(cls, score: Floats, positive: Mask) -> "RocCurve | None":
        """None unless there are points of both classes."""
        if positive.all() or not positive.any():
            return None
        # Sorting the values is several times faster than finding their order.
        every, positives = np.sort(score), np.sort(score[positive])
        firsts = np.flatnonzero(np.append(True, every[1:] > every[:-1]))
        below = np.searchsorted(positives, every[firsts])
        found = np.append(0, len(positives) - below[::-1])
        said = np.append(0, len(every) - firsts[::-1])
        return cls(np.append(np.inf, every[firsts][::-1]), found, said - found)

    @property
    def recall(self) -> Floats:
        recall: Floats = self.found / self.found[-1]
        return recall

    @property
    def false_alarm_rate(self) -> Floats:
        rate: Floats = self.false_alarms / self.false_alarms[-1]
        return rate

    @property
    def precision(self) -> Floats:
        """It starts at 1, where nothing is said to be positive yet."""
        return np.append(1.0, self.found[1:] / (self.found[1:] + self.false_alarms[1:]))

    @property
    def auc(self) -> float:
        return float(np.trapezoid(self.recall, self.false_alarm_rate))
