"""The table of algorithms. Controls, the command line, saved files and tests all read it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from playground.core import losses
from playground.core.arrays import Floats

SOLVERS = {
    "auto": "Automatic",
    "gd": "Gradient descent",
    "sgd": "Stochastic (SGD)",
    "sag": "Averaged (SAG)",
}


@dataclass(frozen=True)
class Algorithm:
    id: str
    name: str
    description: str
    # What it does, as a formula, for each penalty that it offers. The first is the default.
    formulas: Mapping[str, str]
    strength: str | None = None  # "C" or "alpha"
    solvers: tuple[str, ...] = ("auto",)
    # The fields of Model that it reads, beside those that the columns above imply.
    knobs: tuple[str, ...] = ()
    softmax_formulas: Mapping[str, str] | None = None
    has_objective: bool = True
    has_margins: bool = False
    has_probability: bool = False
    one_vs_rest: bool = True
    # What "auto" runs: a file in solvers/, and the function of the same name in it.
    solver: str = field(kw_only=True)
    method: str = "Newton’s method"  # What the user is told that "auto" is.
    loss: losses.Loss | None = None
    implied_loss: Callable[[Floats], Floats] | None = None  # To draw, where none is minimized.
    # Its answer does not depend on the solver's coordinates, so they may be well-scaled ones.
    rescales: bool = True
    keeps_best: bool = False

    @property
    def penalties(self) -> tuple[str, ...]:
        return tuple(self.formulas)

    @property
    def strength_symbol(self) -> str:
        return "C" if self.strength == "C" else "α"


def _with_c(loss: str, *penalties: str) -> dict[str, str]:
    terms = {"l2": "½‖w‖² + C ", "l1": "‖w‖₁ + C ", "none": ""}
    return {penalty: f"minimize {terms[penalty]}Σ {loss}" for penalty in penalties}


_ITERATIVE = ("max_steps", "start", "full_steps")

ALGORITHMS = {
    algorithm.id: algorithm
    for algorithm in (
        Algorithm(
            "perceptron",
            "Perceptron",
            "Nudges the line toward each point that it gets wrong.",
            {"none": "if y f(x) ≤ 0:  w += rate y x,  b += rate y"},
            knobs=("rate", "shuffle", "max_steps", "start"),
            has_objective=False,
            solver="perceptron",
            implied_loss=losses.perceptron_loss,
            rescales=False,
            keeps_best=True,
        ),
        Algorithm(
            "least-squares",
            "Least squares",
            "Fits the score to the labels −1 and +1.",
            {
                "l2": "minimize Σ (y − f(x))² + α‖w‖²",
                "l1": "minimize Σ (y − f(x))² / 2n + α‖w‖₁",
                "none": "minimize Σ (y − f(x))²",
            },
            strength="alpha",
            solvers=tuple(SOLVERS),
            knobs=_ITERATIVE,
            solver="newton",
            loss=losses.SQUARED,
        ),
        Algorithm(
            "logistic",
            "Logistic regression",
            "Makes the true labels as probable as it can.",
            _with_c("log(1 + exp(−y f(x)))", "l2", "l1", "none"),
            strength="C",
            solvers=tuple(SOLVERS),
            knobs=_ITERATIVE,
            softmax_formulas=_with_c("−log softmax(f(x))[y]", "l2", "l1", "none"),
            has_probability=True,
            solver="newton",
            loss=losses.LOGISTIC,
        ),
        Algorithm(
            "svm",
            "Linear SVM",
            "Keeps the margin wide, and pays C times the slack: how far each point intrudes.",
            _with_c("max(0, 1 − y f(x))", "l2"),
            strength="C",
            solvers=("auto", "gd", "sgd"),
            knobs=_ITERATIVE,
            has_margins=True,
            solver="svm",
            method="the interior-point method",
            loss=losses.HINGE,
        ),
        Algorithm(
            "svm-squared",
            "Squared-hinge SVM",
            "An SVM that pays C times the square of each point’s slack.",
            _with_c("max(0, 1 − y f(x))²", "l2", "l1"),
            strength="C",
            solvers=tuple(SOLVERS),
            knobs=_ITERATIVE,
            has_margins=True,
            solver="squared_hinge",
            loss=losses.SQUARED_HINGE,
        ),
        Algorithm(
            "max-margin",
            "Maximum margin",
            "Finds the widest empty band between the classes.",
            {"l2": "minimize ½‖w‖²  with every y f(x) ≥ 1"},
            knobs=("max_steps",),
            has_margins=True,
            solver="max_margin",
            rescales=False,
        ),
        Algorithm(
            "lda",
            "LDA",
            "Linear discriminant analysis: each class is a bell curve, all of one shape.",
            {"none": "between two classes:  w = Σ⁻¹(μ₊ − μ₋)"},
            has_objective=False,
            has_probability=True,
            one_vs_rest=False,
            solver="lda",
        ),
    )
}
