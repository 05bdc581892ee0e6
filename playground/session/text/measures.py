"""Accuracy, recall, precision and the AUC of two classes, as figures and in words."""

from typing import NamedTuple

from playground.core.arrays import Ints
from playground.core.words import counted
from playground.session.text.formatting import short


class Measure(NamedTuple):
    name: str
    figure: str
    words: str
    brief: str  # The words, for a narrow place.


def percent(part: int, whole: int) -> str:
    """Never rounded to all or to none."""
    if not whole:
        return "–"
    return f"{_short_of_the_ends(100 * part / whole, 100, 1)}".removesuffix(".0") + "%"


def measures(counts: Ints, auc: float | None, positive: str) -> list[Measure]:
    """From a confusion matrix whose later class is the positive one."""
    name, total, right = short(positive, 18), int(counts.sum()), int(counts.trace())
    found, present, said = int(counts[1, 1]), int(counts[1].sum()), int(counts[:, 1].sum())
    recall, precision = f"finds {found:,} of {present:,}", f"{found:,} of {said:,} alarms true"
    return [
        Measure(
            "accuracy",
            percent(right, total),
            f"is right about {right:,} of {counted(total, 'point')}",
            f"{right:,} of {total:,} right",
        ),
        Measure(
            "recall",
            percent(found, present),
            f"finds {found:,} of the {present:,} in class {name}"
            if present
            else f"none of these points is in class {name}",
            recall if present else "none to find",
        ),
        Measure(
            "precision",
            percent(found, said),
            f"is right about {found:,} of the {said:,} that it calls {name}"
            if said
            else f"calls no point {name}",
            precision if said else "no alarms",
        ),
        Measure(
            "AUC",
            "–" if auc is None else _short_of_the_ends(auc, 1, 3),
            "needs points of both classes"
            if auc is None
            else "the area under the ROC curve; guessing gives 0.5",
            "needs both classes" if auc is None else "guessing gives 0.5",
        ),
    ]


def _short_of_the_ends(value: float, top: float, decimals: int) -> str:
    if value in (0, top):
        return f"{value:g}"
    digits = next((n for n in range(decimals, 9) if 0 < round(value, n) < top), 9)
    return f"{value:.{digits}f}"
