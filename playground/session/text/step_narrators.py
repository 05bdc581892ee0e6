"""What is said of a method's steps: one narrator for each type of step detail."""

import numpy as np

from playground.core import step_details
from playground.core.arrays import Floats
from playground.core.geometry.support_vectors import are_support_vectors
from playground.core.models.class_weights import weights_of_classes
from playground.core.run import Step
from playground.core.scoring import scores
from playground.core.words import counted
from playground.session.frame import Fit, Frame
from playground.session.text import probe, sparse_sums, threshold
from playground.session.text.formatting import (
    amount,
    apart,
    boundary_noun,
    number,
    short,
    short_class,
    vector,
)
from playground.session.text.progress import ERRORS, progress


class Narrator:
    """For steps that show nothing but their weights and their objective."""

    def __init__(self, frame: Frame, fit: Fit, step: Step) -> None:
        self.frame, self.fit, self.step = frame, fit, step

    def start(self) -> str:
        model = self.fit.model
        if not self.step.weights.any():
            text = "Training starts from w = 0."
        elif isinstance(model.first_guess, tuple):
            text = "Training starts from the given weights."
        else:
            text = "The start is aimed wrong on purpose."
        if model.slowed:
            return f"{text} The solver is {self.fit.method.name}, slowed down for watching."
        return f"{text} The rate is scaled for each feature." if model.scales_rate else text

    def during(self) -> str:
        before, step = self.fit.run.steps[self.fit.at - 1], self.step
        (name, was), (_, now) = progress(self.fit, before), progress(self.fit, step)
        if name == ERRORS:
            return f"Step {self.fit.at:,}{self._sides()}."
        old, new = apart(was, now)
        verb = "fell" if now < was else "rose"
        change = f"stayed near {new}" if old == new else f"{verb} from {old} to {new}"
        return f"The {name} {change}{self._sides()}."

    def converged(self) -> str:
        """For two classes, at the usual threshold."""
        problem, noun = self.frame.problem, boundary_noun(self.frame.problem)
        if not self.fit.model.spec.has_margins:
            return f"Converged. No other {noun} has a lower objective."
        vectors = are_support_vectors(self.step.weights, problem.train.X, problem.train.y)
        count = int(np.count_nonzero(vectors))
        hold = f"{counted(count, 'support vector')} hold{'s' * (count == 1)}"
        return f"Converged. {hold} the {'boundary' if problem.features.terms else noun} in place."

    def converged_together(self) -> str:
        """For one model of several classes."""
        return "Converged. The classes were fitted together; the highest score wins."

    def _point(self, index: int) -> str:
        """What to call a training point."""
        problem = self.frame.problem
        text = probe.row_text(problem, int(problem.train.rows[index]))
        return f"sentence “{short(text, 40)}”" if text else "point"

    def _sides(self) -> str:
        if threshold.is_moved(self.fit):
            return ""  # Steps count their errors at zero.
        gained = self.fit.run.steps[self.fit.at - 1].errors - self.step.errors
        count = f"{abs(gained):,} more point{' is' if abs(gained) == 1 else 's are'}"
        return f"; {count} on the {'right' if gained > 0 else 'wrong'} side" if gained else ""


class _Stochastic(Narrator):
    def start(self) -> str:
        return super().start() + self._ring()

    def during(self) -> str:
        return super().during() + self._ring()

    def _ring(self) -> str:
        if not isinstance(update := self.fit.detail, step_details.Update):
            return ""
        used = set(update.points) - {-1}
        return (
            f" The next step uses the ringed {self._point(*used) if len(used) == 1 else 'point'}."
        )


class _Perceptron(Narrator):
    def start(self) -> str:
        return self.during()

    def during(self) -> str:
        problem, step, model = self.frame.problem, self.step, self.fit.model
        update, following = self.fit.detail, self.fit.next_step
        if not (isinstance(update, step_details.Update) and following):
            return "Looking for the next mistake…"
        k, row = next((k, row) for k, row in enumerate(update.points) if row >= 0)
        train, positive = problem.train, problem.positives[k]
        old, new = step.weights[k], following.weights[k]
        score = number(scores(old[None], train.X[row : row + 1]).item())
        y = 1 if train.y[row] == positive else -1
        which = f"The ringed {self._point(row)}"
        if len(step.weights) > 1:
            which = f"For {short_class(problem, positive)}, its ringed {self._point(row)}"
        traits = f"y = {'+' if y > 0 else '−'}1"
        if (weighs := weights_of_classes(model.weighting, problem)) is not None:
            traits += f" and weight {amount(float(weighs[train.y[row]]))}"
        return f"{which} has {traits} but scores {score}, so{self._update(old, new, y)}."

    def _update(self, old: Floats, new: Floats, y: int) -> str:
        problem, model, train = self.frame.problem, self.fit.model, self.frame.problem.train
        if problem.features.is_sparse:
            return f" {sparse_sums.changes(problem.features, old, new)}"
        if model.standardize:
            old, new = (
                np.append(v[:-1] * train.spread, v[-1] + v[:-1] @ train.mean).round(9)
                for v in (old, new)
            )
        change, sign = y * (new - old), "+" if y > 0 else "−"
        units = ", standardized," if model.standardize else ""
        sums = (
            f"old w {vector(old[:-1])}",
            f"+ its arrow {vector(new[:-1] - old[:-1])}",
            f"= new w {vector(new[:-1])}",
            f"b = {number(old[-1])} {sign} {_bracketed(change[-1])} = {number(new[-1])}",
        )
        # No line may break inside a term.
        *w, b = (text.replace(" ", "\N{NO-BREAK SPACE}") for text in sums)
        return f"{units} {' '.join(w)}, and {b}"

    def converged(self) -> str:
        updates = counted(self.fit.at, "update")
        return f"Converged after {updates}: a whole pass had no mistake."


class _FromTheMeans(Narrator):
    def start(self) -> str:
        return "This method needs no starting guess. It begins with the class means."


class _HullPoints(_FromTheMeans):
    def during(self) -> str:
        detail = self.step.detail
        assert isinstance(detail, step_details.HullPoints)
        if len(detail.pairs) > 1:
            return "For each class, a point in its hull and one in the hull of the rest close in."
        gap = amount(detail.distance)
        middle = "Score 0" if threshold.is_moved(self.fit) else "The boundary"
        return f"One point in each hull, {gap} apart. {middle} bisects them as they close in."

    def converged(self) -> str:
        return "Converged. The boundary lies midway between the hulls’ nearest points."


class _Gaussians(_FromTheMeans):
    def during(self) -> str:
        assert isinstance(self.step.detail, step_details.Gaussians)
        drawn = self.frame.view.picture == "2d" and self.frame.problem.features.base_dimension > 1
        shape = "ellipse" if drawn else "spread"
        return {
            "means": "First, the mean of each class.",
            "covariance": f"Next, one covariance for all classes: the same {shape} around "
            "every mean.",
            "direction": "The direction w joins the means, corrected for the shape of that "
            f"{shape}.",
            "threshold": "Last, b makes each score the log of the odds.",
        }[self.step.detail.stage]

    def converged(self) -> str:
        weighted = weights_of_classes(self.fit.model.weighting, self.frame.problem) is not None
        classes = "classes, as weighted," if weighted else "classes"
        return f"Done. The boundary lies where the two {classes} are equally probable."

    def converged_together(self) -> str:
        return "Done. The classes share one covariance; the highest score wins."


class _Custom(Narrator):
    def start(self) -> str:
        return f"Each (w, b) that {self.fit.model.method.name} yields is one step."

    def during(self) -> str:
        assert isinstance(self.step.detail, step_details.CustomStep)
        # Before the first step there was no boundary to compare with.
        sides = self._sides() if self.fit.at > 1 else ""
        name, line = self.fit.model.method.name, self.step.detail.line
        return f"At line {line}, {name} yielded these weights{sides}."


def _bracketed(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


_NARRATORS: dict[type[step_details.StepDetail], type[Narrator]] = {
    step_details.StepDetail: Narrator,
    step_details.StochasticUpdate: _Stochastic,
    step_details.PerceptronUpdate: _Perceptron,
    step_details.HullPoints: _HullPoints,
    step_details.Gaussians: _Gaussians,
    step_details.CustomStep: _Custom,
}


def narrator_for(frame: Frame, fit: Fit, step: Step) -> Narrator:
    return _NARRATORS[fit.model.method.detail](frame, fit, step)
