"""Seeded point patterns: small ones to teach with, and clouds of any size.

A lesson's file may name one with a seed, so to change its points takes a migration.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from playground.core.arrays import Floats, Ints
from playground.core.data.dataset import Dataset
from playground.core.data.lifts import symbol
from playground.core.data.table import Table
from playground.core.data.target import TargetKind, class_letter
from playground.core.limits import BadInput, check_seed, check_size
from playground.core.solvers.perceptron import perceptron

MAX_NOISE = 100.0
MAX_RATIO = 10_000
_LEAST_UPDATES = 6


def clouds(
    rng: np.random.Generator, count: int, centers: Iterable[ArrayLike], radii: ArrayLike
) -> Dataset:
    """A class of `count` points in an ellipse around each center."""
    return _classes(_blob(rng, count, center, radii) for center in centers)


def two_clouds(rng: np.random.Generator) -> Dataset:
    # The ellipses are apart, so every seed is separable. The gap misses the origin, where the
    # perceptron's line starts, or else its first update would be its last.
    return _worth_watching(lambda: clouds(rng, 14, ((-3.2, -0.7), (0.3, 0.6)), (1.5, 2.0)))


def overlapping_clouds(rng: np.random.Generator) -> Dataset:
    return clouds(rng, 30, ((-1.4, -0.5), (1.4, 0.5)), (3.2, 2.3))


def three_classes(rng: np.random.Generator) -> Dataset:
    centers = ((-2.9, -1.3), (2.9, -1.3), (0.0, 1.6))
    return _worth_watching(lambda: clouds(rng, 15, centers, (1.7, 1.3)))


def five_classes(rng: np.random.Generator) -> Dataset:
    centers = _around(np.pi / 2 + np.arange(5) * 2 * np.pi / 5) * (3.6, 2.1) - (0, 0.2)
    return clouds(rng, 12, centers, (1.2, 0.9))


def xor(rng: np.random.Generator) -> Dataset:
    return _classes(
        np.vstack([_blob(rng, 10, (side * 2.2, side * up * 1.6), (1.5, 1.2)) for side in (-1, 1)])
        for up in (-1, 1)
    )


def rings(rng: np.random.Generator) -> Dataset:
    return _classes(
        _around(2 * np.pi * _spread(rng, count)) * rng.uniform(*radii, (count, 1))
        for count, radii in ((20, (0.5, 1.3)), (36, (2.2, 2.9)))
    )


def moons(rng: np.random.Generator) -> Dataset:
    return _classes(
        side * (_around(np.pi * _spread(rng, 30)) * rng.uniform(2.4, 3.0, (30, 1)) - (1.35, 0.7))
        for side in (1, -1)
    )


def loans(rng: np.random.Generator) -> Dataset:
    """One loan in ten defaults. The balances overlap, so every threshold has its price."""
    repaid, defaulted = 850 + 400 * _bell(rng, 108), 1_650 + 330 * _bell(rng, 12)
    order = rng.permutation(120)
    balances = np.abs(np.concatenate([repaid, defaulted])).round()[order]
    return Dataset.of("", ["balance"], ["repaid", "defaulted"], balances, order >= 108, "outcome")


def houses(rng: np.random.Generator) -> Dataset:
    areas = (40 + 155 * _spread(rng, 20)).round()
    prices = (65 + 2.1 * areas + 40 * rng.permutation(_bell(rng, 20))).round()
    rows = rng.permutation(np.column_stack([areas, prices]))
    table = Table.of_numbers(["area (m²)", "price (thousands)"], rows)
    return Dataset.labeled("", table, 1, TargetKind.NUMBER)


def generate(
    points: int,
    classes: int = 2,
    noise: float = 1.0,
    extra_features: int = 0,
    seed: int = 0,
    ratio: float = 1.0,
) -> Dataset:
    """Round clouds in x₁ and x₂, and further features that say nothing about the class.

    At noise 1, neighboring centers are four standard deviations apart. Each other class has
    `ratio` times as many points as the last.
    """
    check_generated(points, classes, noise, extra_features, seed, ratio)
    radius = 2 / np.sin(np.pi / classes)
    centers = radius * _around(np.radians(205) + np.arange(classes) * 2 * np.pi / classes)
    labels = _labels(points, classes, ratio)
    # Drawn feature by feature, so that more extra features leave the earlier ones as they were.
    values = np.random.default_rng(seed).standard_normal((2 + extra_features, points))
    for axis in range(2):
        values[axis] *= noise
        values[axis] += centers[labels, axis]
    return _named("Generated clouds", classes, values.round(4, out=values).T, labels)


def check_generated(
    points: int, classes: int, noise: float, extra_features: int, seed: int, ratio: float
) -> None:
    if classes < 2 or points < classes:
        raise BadInput("Generate at least two classes, and at least one point for each.")
    if extra_features < 0:
        raise BadInput("The number of extra features cannot be negative.")
    if not 0 <= noise <= MAX_NOISE:
        raise BadInput(f"The noise must be between 0 and {MAX_NOISE:g}.")
    if not 1 <= ratio <= MAX_RATIO:
        raise BadInput(f"The class ratio must be between 1 and {MAX_RATIO:,}.")
    check_seed(seed)
    check_size(points, 2 + extra_features, classes)


def _labels(points: int, classes: int, ratio: float) -> Ints:
    """Classes take turns. If the last is rare, its points are spread evenly among the others."""
    if ratio == 1:
        return (np.arange(points) % classes).astype(np.int8)
    rare = max(round(points / (ratio * (classes - 1) + 1)), 1)
    is_common = np.ones(points, dtype=bool)
    is_common[np.arange(1, rare + 1) * points // rare - 1] = False
    labels = np.full(points, classes - 1, dtype=np.int8)
    labels[is_common] = np.arange(points - rare) % (classes - 1)
    return labels


def _worth_watching(draw: Callable[[], Dataset]) -> Dataset:
    """The first draw on which the perceptron takes enough updates, for some class."""
    while True:
        dataset = draw()
        X, y = dataset.table.values((0, 1)), dataset.target.y
        for label in range(len(dataset.styles)):
            updates = perceptron(X, np.where(y == label, 1.0, -1.0))
            if next(islice(updates, _LEAST_UPDATES - 1, None), None):
                return dataset


def _classes(points: Iterable[Floats]) -> Dataset:
    """From the points of each class."""
    groups = list(points)
    labels = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    return _named("", len(groups), np.vstack(groups).round(2), labels)


def _named(name: str, classes: int, values: Floats, labels: ArrayLike) -> Dataset:
    values += 0.0  # Rounding leaves −0.0 behind.
    columns = [symbol(j) for j in range(values.shape[1])]
    names = [class_letter(k) for k in range(classes)]
    return Dataset.of(name, columns, names, values, labels)


def _around(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _spread(rng: np.random.Generator, count: int) -> Floats:
    """One random number from each of `count` equal parts of [0, 1]: no clumps and no holes."""
    return (np.arange(count) + rng.uniform(0.15, 0.85, count)) / count


def _bell(rng: np.random.Generator, count: int) -> Floats:
    """Standard normal numbers, in ascending order and as evenly spread."""
    return np.array([NormalDist().inv_cdf(share) for share in _spread(rng, count)])


def _blob(rng: np.random.Generator, count: int, center: ArrayLike, radii: ArrayLike) -> Floats:
    """A shaken sunflower inside an ellipse, so that markers seldom cover each other."""
    turns = rng.random() + np.arange(count) * (3 - np.sqrt(5)) / 2 + rng.normal(0, 0.04, count)
    disc = _around(2 * np.pi * turns) * _spread(rng, count)[:, None] ** 0.6
    points: Floats = np.asarray(center) + rng.permutation(disc) * np.asarray(radii)
    return points
