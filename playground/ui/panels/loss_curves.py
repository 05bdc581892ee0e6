"""The losses of the models on screen, as curves over label × score."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.models.class_weights import weights_of_classes
from playground.core.objective.losses import Loss
from playground.session.frame import Frame
from playground.session.text.formatting import amount, short
from playground.ui.base.theme import Theme
from playground.ui.panels.chart import LegendEntry
from playground.ui.pictures.picture_state import model_stroke

_MOST_NAMED_CLASSES = 3


@dataclass(frozen=True, eq=False)
class LossCurve:
    """With class weights, it is one line for each class."""

    name: str
    loss: Loss
    factors: Floats | None
    colors: tuple[str, ...]  # One for each line.
    dashes: tuple[float, ...]
    legend: tuple[LegendEntry, ...]

    def cost(self, margins: Floats, kinds: Ints | int) -> Floats:
        costs = self.loss.finite_value(np.ones_like(margins), margins)
        return costs if self.factors is None else costs * self.factors[kinds]

    def lines(self, margins: Floats) -> list[tuple[Floats, str]]:
        return [
            (np.column_stack([margins, self.cost(margins, kind)]), color)
            for kind, color in enumerate(self.colors)
        ]


def loss_curves(frame: Frame, theme: Theme, softmax: bool) -> list[LossCurve]:
    """The selected model's comes first. Softmax has another axis, and is not mixed with others."""
    problem, curves = frame.problem, dict[str, LossCurve]()
    trained = [fit for fit in frame.fits if not fit.is_own_line]
    for fit in (frame.selected, *trained):
        model, loss = fit.model, fit.model.spec.drawn_loss
        if not loss or model.is_softmax(len(problem.classes)) != softmax:
            continue
        factors = weights_of_classes(model.weighting, problem)
        name = f"{'weighted ' * (factors is not None)}{'softmax loss' if softmax else loss.name}"
        color, dashes = model_stroke(theme, frame, fit) if len(trained) > 1 else (theme.ink, ())
        colors = (color,) * (1 if factors is None else len(factors))
        legend: tuple[LegendEntry, ...] = ((name, color, dashes),)
        if factors is not None and len(trained) == 1:
            colors = tuple(theme.class_color(each.style) for each in problem.classes)
            if len(factors) <= _MOST_NAMED_CLASSES:
                legend = tuple(
                    (f"{short(each.name, 12)}: {amount(factor)} × loss", own, ())
                    for each, factor, own in zip(problem.classes, factors, colors, strict=True)
                )
        curves.setdefault(
            f"{name} {factors}", LossCurve(name, loss, factors, colors, dashes, legend)
        )
    return list(curves.values())
