"""The table of algorithms. Controls, the command line, saved files and tests all read it.

No other code asks for an algorithm by name: what it needs to know is a column here.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from playground.core import step_details
from playground.core.data.target import TargetKind
from playground.core.objective import losses
from playground.core.separability.wolfe import wolfe
from playground.core.solvers.exact import descent
from playground.core.solvers.exact.interface import Solver
from playground.core.solvers.exact.large.multipliers import guarded_multipliers
from playground.core.solvers.exact.large.newton_cg import guarded_newton_cg
from playground.core.solvers.exact.lda import exact_lda
from playground.core.solvers.exact.max_margin import max_margin
from playground.core.solvers.exact.newton import exact_newton
from playground.core.solvers.exact.perceptron import exact_perceptron
from playground.core.solvers.exact.squared_hinge import squared_hinge
from playground.core.solvers.exact.svm import exact_svm
from playground.core.solvers.gradient_descent import gradient_descent
from playground.core.solvers.lda import lda
from playground.core.solvers.multipliers import multipliers
from playground.core.solvers.newton import newton
from playground.core.solvers.newton_cg import newton_cg
from playground.core.solvers.perceptron import perceptron
from playground.core.solvers.sag import sag
from playground.core.solvers.sgd import sgd
from playground.core.solvers.svm import svm


@dataclass(frozen=True)
class Method:
    """A way of finding the weights."""

    name: str  # As it stands in a sentence.
    solve: Solver  # What runs.
    code: Callable[..., object]  # What Show the code displays.
    detail: type[step_details.StepDetail] = step_details.StepDetail  # What its steps show.
    # Its answer does not depend on the solver's coordinates, so they may be well-scaled ones.
    rescales: bool = True
    runs_its_code: bool = False  # Otherwise `code` is the textbook form of what runs.
    source: str = ""  # The text of `code`, where its file may change.
    needs_array: bool = True  # It works on every value written out, so X cannot stay sparse.


@dataclass(frozen=True)
class Descent:
    """A method that steps down the gradient at a rate, for any algorithm with a loss."""

    label: str  # In the menu.
    short_label: str
    method: Method
    allows_kink: bool = True
    settles: bool = True  # On a smooth loss it reaches the optimum, and does not only circle it.


NEWTON = Method("Newton’s method", exact_newton, newton)
NEWTON_CG = Method("Newton-CG", guarded_newton_cg, newton_cg, needs_array=False)

AUTOMATIC = "auto"  # The solver that stands for the algorithm's own method.
DESCENTS = {
    "gd": Descent(
        "Gradient descent",
        "GD",
        Method(
            "gradient descent", descent.exact_gradient_descent, gradient_descent, needs_array=False
        ),
    ),
    "sgd": Descent(
        "Stochastic (SGD)",
        "SGD",
        Method("SGD", descent.exact_sgd, sgd, step_details.StochasticUpdate, needs_array=False),
        settles=False,
    ),
    "sag": Descent(
        "Averaged (SAG)",
        "SAG",
        Method("SAG", descent.exact_sag, sag, step_details.StochasticUpdate, needs_array=False),
        allows_kink=False,
    ),
}
SOLVERS = (AUTOMATIC, *DESCENTS)


@dataclass(frozen=True)
class Algorithm:
    id: str
    name: str
    description: str
    _: KW_ONLY
    targets: tuple[TargetKind, ...] = (TargetKind.CLASSES,)  # What it can predict.
    number_description: str = ""  # In place of `description`, when it predicts a number.
    method: Method = NEWTON
    large_method: Method = NEWTON_CG  # In its place for a loss, where a Hessian costs too much.
    loss: losses.Loss | None = None
    penalties: tuple[str, ...] = ("l2", "l1", "none")  # The first is the default.
    strength: str | None = "C"  # The setting that weighs loss against penalty: "C" or "alpha".
    # The fields of Model that it reads, beside those that the other columns imply.
    settings: tuple[str, ...] = ("max_steps", "start", "full_steps", "class_weight")
    formula: str = ""  # What it does, where it has no loss to say so.
    weighted_formula: str = ""  # The same with class weights s, if they change it.
    implied_loss: losses.Loss | None = None  # To draw, where none is minimized.
    estimator: str = ""  # Its counterpart in scikit-learn. Without one, a script uses SciPy.
    has_softmax: bool = False
    has_margins: bool = False
    has_probability: bool = False
    one_vs_rest: bool = True
    keeps_best: bool = False  # It remembers its step with the fewest errors.
    # Where it works only on separable points: the algorithm to offer for others, and in what words.
    if_not_separable: tuple[str, str] | None = None

    def description_for(self, kind: TargetKind) -> str:
        return self.number_description if kind is TargetKind.NUMBER else self.description

    @property
    def has_objective(self) -> bool:
        return self.loss is not None or self.penalties != ("none",)

    @property
    def drawn_loss(self) -> losses.Loss | None:
        return self.loss or self.implied_loss

    @property
    def solvers(self) -> tuple[str, ...]:
        if not self.loss:
            return (AUTOMATIC,)
        kink = self.loss.has_kink
        return (AUTOMATIC, *(id for id, row in DESCENTS.items() if row.allows_kink or not kink))

    @property
    def strength_symbol(self) -> str:
        return "C" if self.strength == "C" else "α"


ALGORITHMS = {
    algorithm.id: algorithm
    for algorithm in (
        Algorithm(
            "perceptron",
            "Perceptron",
            "Nudges the line toward each point that it gets wrong.",
            method=Method(
                "the perceptron",
                exact_perceptron,
                perceptron,
                step_details.PerceptronUpdate,
                needs_array=False,
                rescales=False,
            ),
            penalties=("none",),
            strength=None,
            settings=("rate", "shuffle", "max_steps", "start", "class_weight"),
            formula="if y f(x) ≤ 0:  w += rate y x,  b += rate y",
            weighted_formula="if y f(x) ≤ 0:  w += rate s y x,  b += rate s y",
            implied_loss=losses.PerceptronLoss(),
            estimator="Perceptron",
            keeps_best=True,
            if_not_separable=("logistic", "Use logistic regression"),
        ),
        Algorithm(
            "least-squares",
            "Least squares",
            "Fits the score to the labels −1 and +1.",
            targets=(TargetKind.CLASSES, TargetKind.NUMBER),
            number_description="Makes the sum of the squared residuals as small as it can.",
            loss=losses.Squared(),
            strength="alpha",
            estimator="Ridge",
        ),
        Algorithm(
            "logistic",
            "Logistic regression",
            "Makes the true labels as probable as it can.",
            loss=losses.Logistic(),
            estimator="LogisticRegression",
            has_softmax=True,
            has_probability=True,
        ),
        Algorithm(
            "svm",
            "Linear SVM",
            "Keeps the margin wide, and pays C times the slack: how far each point intrudes.",
            method=Method("the interior-point method", exact_svm, svm),
            large_method=Method(
                "the method of multipliers", guarded_multipliers, multipliers, needs_array=False
            ),
            loss=losses.Hinge(),
            penalties=("l2",),
            estimator="SVC",
            has_margins=True,
        ),
        Algorithm(
            "svm-squared",
            "Squared-hinge SVM",
            "An SVM that pays C times the square of each point’s slack.",
            method=Method(NEWTON.name, squared_hinge, newton),
            loss=losses.SquaredHinge(),
            penalties=("l2", "l1"),
            estimator="LinearSVC",
            has_margins=True,
        ),
        Algorithm(
            "max-margin",
            "Maximum margin",
            "Finds the widest empty band between the classes.",
            method=Method(
                "Wolfe’s algorithm",
                max_margin,
                wolfe,
                step_details.HullPoints,
                rescales=False,
                runs_its_code=True,
            ),
            penalties=("l2",),
            strength=None,
            settings=("max_steps",),
            formula="minimize ½‖w‖²  with every y f(x) ≥ 1",
            estimator="SVC",
            has_margins=True,
            if_not_separable=("svm", "Use the linear SVM"),
        ),
        Algorithm(
            "lda",
            "LDA",
            "Linear discriminant analysis: each class is a bell curve, all of one shape.",
            method=Method("LDA", exact_lda, lda, step_details.Gaussians),
            penalties=("none",),
            strength=None,
            settings=("class_weight",),
            formula="between two classes:  w = Σ⁻¹(μ₊ − μ₋)",
            estimator="LinearDiscriminantAnalysis",
            has_probability=True,
            one_vs_rest=False,
        ),
    )
}
DEFAULT = "logistic"
# The algorithm and the penalty that each kind of target starts with.
DEFAULTS = {TargetKind.CLASSES: (DEFAULT, "l2"), TargetKind.NUMBER: ("least-squares", "none")}
FIRST_TO_COMPARE = (DEFAULT, "svm")
