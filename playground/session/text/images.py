"""What the window says of templates, of a drawing and of the images that it shows."""

import math

import numpy as np

from playground.core.data.pixels import are_pixels
from playground.core.data.problem import Points, Problem
from playground.core.words import counted
from playground.session.drawn_image import DrawnImage, Examples
from playground.session.frame import Fit, Frame
from playground.session.text.formatting import (
    amount,
    chance,
    number,
    short,
    short_class,
    without_unit,
)
from playground.session.text.probe import like_targets


def speaks_of_pixels(frame: Frame) -> bool:
    grid = frame.problem.pixels
    return are_pixels(grid) or (grid is not None and frame.view.picture == "images")


def on_the_pad(frame: Frame) -> DrawnImage | None:
    """The drawing, while it is in sight."""
    view = frame.view
    in_sight = view.picture == "images" and not (view.enlarged and view.panel != "none")
    return DrawnImage.of(frame.selected, view.drawing) if in_sight else None


def equation(frame: Frame, head: str) -> str:
    """One line for all the classes. `head` is what a lone score is called."""
    problem, drawn = frame.problem, on_the_pad(frame)
    if len(problem.positives) > 1:
        name = short_class(problem, drawn.row, 14) if drawn else ""
        head = f"score of {name}" if drawn else "each class’s score"
    if not drawn:
        return f"{head} = Σ weight × pixel + b, over {problem.dimension:,} pixels"
    b, score = float(drawn.weights[drawn.row, -1]), float(drawn.scores[drawn.row])
    # The sum is written as the difference of the other two, so that the line adds up.
    digits = _decimals(max(abs(b), abs(score)), 2)
    b, score = round(b, digits), round(score, digits)
    total, last, result = (number(round(v, digits), digits) for v in (score - b, abs(b), score))
    return f"{head} = Σ weight × pixel + b = {total} {'−' if b < 0 else '+'} {last} = {result}"


def score_figures(drawn: DrawnImage) -> list[str]:
    """All to the same decimal place, so that they are easily compared."""
    digits = _decimals(float(np.abs(drawn.scores).max()), 1)
    return [number(round(score, digits), digits) for score in drawn.scores.tolist()]


def _decimals(size: float, least: int) -> int:
    """Enough for two significant digits."""
    return max(least, 1 - math.floor(math.log10(size or 1)))


def template_name(problem: Problem, row: int) -> str:
    if not problem.classes:
        return short(without_unit(problem.label))
    return short_class(problem, problem.positives[row])


def directions(problem: Problem) -> tuple[str, str]:
    """What a negative and a positive weight speak for."""
    if not problem.classes:
        return "lowers", "raises"
    if len(problem.classes) > 2:
        return "against", "for"
    first, second = (f"for {short_class(problem, k, 10)}" for k in range(2))
    return first, second


def answer(drawn: DrawnImage) -> tuple[str, str]:
    """What the model says of a drawing, and how sure it is."""
    problem, winner, found = drawn.fit.problem, drawn.winner, drawn.prediction
    if winner is None:
        return f"says {like_targets(problem, float(drawn.scores[0]))}", ""
    name = short_class(problem, winner, 18)
    if found.probabilities is None:
        return f"says {name}", f"score {amount(float(drawn.scores[drawn.row]))}"
    return f"says {name}", chance(name, float(found.probabilities[winner, 0]))


def spoken(drawn: DrawnImage) -> str:
    return "Of the drawing, the model " + ", ".join(filter(None, answer(drawn)))


def example_caption(problem: Problem, true: float, predicted: float) -> tuple[str, str]:
    """The two halves of "is 8, says 1"."""
    if not problem.classes:
        return f"is {like_targets(problem, true)},", f"says {like_targets(problem, predicted)}"
    first, second = (short_class(problem, int(k), 12) for k in (true, predicted))
    return f"is {first},", f"says {second}"


def point_name(fit: Fit, point: Points, name: str) -> str:
    """The heading of the probe: what the table calls an image, and "is 8, says 1"."""
    found, true = fit.predict(point.X), float(point.y[0])
    labeled = true >= 0 if fit.problem.classes else not np.isnan(true)
    if not (found and labeled):
        return name
    caption = " ".join(example_caption(fit.problem, true, float(found.predicted[0])))
    return f"{name}: {caption}" if name else caption


def examples_heading(fit: Fit, found: Examples, shown: int, cell: tuple[int, int] | None) -> str:
    problem, part = fit.problem, "held-out" if found.held_out else "training"
    if not problem.classes:
        points = problem.test if found.held_out else problem.train
        among = f" among {len(points.sample):,} images" * (len(points.sample) < len(points))
        return f"The largest {part} misses{among}"
    if cell:
        true, predicted = (short_class(problem, k, 14) for k in cell)
        start = f"{part.capitalize()} images" if shown else "Found no image"
        return f"{start} of {true} predicted as {predicted}"
    if not found.are_mistakes:
        flawless = not (fit.errors or fit.test_errors)
        return "No mistakes. " * flawless + "Some of the training images"
    count = (fit.test_errors if found.held_out else fit.errors) or 0
    mistakes = counted(count, f"{part} mistake")
    return f"{shown} of the {mistakes}" if shown < count else f"The {mistakes.removeprefix('1 ')}"


def pixel_reading(fit: Fit, row: int, feature: int, drawn: DrawnImage | None) -> str:
    """One weight of a template, and what it adds for the drawing."""
    assert fit.weights is not None
    name, w = short(fit.problem.features.names[feature]), float(fit.weights[row, feature])
    if not drawn:
        return f"{name}: weight {amount(w)}"
    value = float(drawn.x[feature])
    return f"{name}: weight {amount(w)} × {amount(value)} adds {amount(w * value)}"
