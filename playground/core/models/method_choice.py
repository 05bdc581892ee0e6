"""Which method solves a model on a given problem: it goes by the size."""

from playground.core.data.problem import Problem
from playground.core.limits import MAX_FEATURES, BadInput
from playground.core.models.algorithms import Method
from playground.core.models.model import Model

# With more weights than one row of a dense table can have, a Hessian is never formed.
MOST_WEIGHTS = MAX_FEATURES + 1
# Otherwise it is unless the weights, and the products that it takes, both reach these.
LARGE = (250, 1e9)
LARGE_IF_SMOOTH = (40, 2e7)  # For a smooth loss under L2, where conjugate gradients do best.
# A sparse X is written out for a method that needs it so, up to this many values.
MOST_WRITTEN_OUT = 10_000_000


def method_for(problem: Problem | None, model: Model) -> Method:
    """The one in effect. While there is no problem yet, that of a small one."""
    return model.method if model.descent or not problem else automatic_method(problem, model)


def automatic_method(problem: Problem | None, model: Model) -> Method:
    """What the automatic solver stands for."""
    spec = model.spec
    return spec.large_method if problem and _is_large(problem, model) else spec.method


def check_size_for(problem: Problem, model: Model) -> None:
    """Refuse sparse data that a method would have to write out, unless it is small."""
    if not (problem.features.is_sparse and method_for(problem, model).needs_array):
        return
    n, d = len(problem.train), problem.dimension
    advice = "Use logistic regression or the linear SVM."
    if d > MAX_FEATURES and not model.custom:
        raise BadInput(
            f"{model.spec.name} works on a matrix of all pairs of features, and {d:,} features are "
            f"too many for that: the limit is {MAX_FEATURES:,}. {advice}"
        )
    if n * d > MOST_WRITTEN_OUT:
        raise BadInput(
            f"{model.spec.name} needs X with every zero written out, and {n:,} × {d:,} values are "
            f"too many for that: the limit is {MOST_WRITTEN_OUT:,}. {advice}"
        )


def _is_large(problem: Problem, model: Model) -> bool:
    loss, classes = model.spec.loss, len(problem.classes)
    if not loss:
        return False
    weights = (problem.dimension + 1) * (classes if model.is_softmax(classes) else 1)
    if weights > MOST_WEIGHTS:
        return True
    if problem.features.is_sparse:
        return weights >= LARGE[0] or len(problem.train) * weights > MOST_WRITTEN_OUT / 10
    # The powers of a lift nearly repeat each other, and no penalty makes up for any that do.
    if problem.features.terms or model.penalty == "none":
        return False
    smooth = model.penalty == "l2" and not (loss.has_kink or loss.is_quadratic)
    least_weights, least_products = LARGE_IF_SMOOTH if smooth else LARGE
    products = len(problem.train) * weights**2
    # Each class against the rest has a Hessian of its own. The lasso's are formed only once.
    if not (smooth or model.is_softmax(classes) or (loss.is_quadratic and model.penalty == "l1")):
        products *= len(problem.positives)
    return weights >= least_weights and products >= least_products
