from math import exp, log

import numpy as np
import pytest

from playground.core.decision import AT_ZERO
from playground.core.models.model import Model
from playground.core.models.model_objective import objective_value
from tests.core.problems import problem_of

# With w = −2 and b = 3 the margins are −3, 1 and −5. The points' variance is 8/3.
PROBLEM = problem_of([0, 2, 4], [0, 0, 1])
LOGISTIC = log(1 + exp(3)) + log(1 + exp(-1)) + log(1 + exp(5))


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        (Model(C=10), 2 + 10 * LOGISTIC),
        (Model(penalty="l1", C=10), 2 + 10 * LOGISTIC),
        (Model(penalty="none", C=10), LOGISTIC),
        (Model("svm", C=10), 2 + 10 * (4 + 0 + 6)),
        (Model("svm", C=10, standardize=True), 2 * 8 / 3 + 100),
        (Model("svm-squared", C=10), 2 + 10 * (16 + 36)),
        (Model("least-squares", alpha=10), 52 + 10 * 4),
        (Model("least-squares", "l1", alpha=10), 52 / 6 + 10 * 2),
        (Model("max-margin"), 2),
        (Model("perceptron", "none"), None),
        (Model("lda", "none"), None),
    ],
)
def test_the_objective_is_the_one_worked_out_by_hand(model, expected):
    assert objective_value(PROBLEM, model, np.array([[-2.0, 3]])) == pytest.approx(expected)


def test_softmax_costs_log_k_for_a_guess_and_keeps_the_digits_of_a_tiny_loss():
    problem, model = problem_of([-1, 0, 1], [0, 1, 2]), Model(penalty="none", multiclass="softmax")
    assert objective_value(problem, model, np.zeros((3, 2))) == pytest.approx(3 * log(3))
    sure = np.array([[-100.0, -50], [0, 0], [100, -50]])
    assert objective_value(problem, model, sure) / exp(-50) == pytest.approx(4)


def margin_loss(model, margins):
    loss = model.spec.drawn_loss
    return loss and loss.finite_value(np.ones_like(margins), margins)


def test_the_loss_of_one_point_never_overflows():
    margins = np.array([-1e6, 0, 1e6])
    assert margin_loss(Model(), margins) == pytest.approx([1e6, log(2), 0])
    assert margin_loss(Model("perceptron", "none"), margins).tolist() == [1e6, 0, 0]
    assert margin_loss(Model("lda", "none"), margins) is None
    assert margin_loss(Model("max-margin"), margins) is None


def test_a_tie_goes_to_the_earlier_class():
    X = np.array([[-1.0], [0], [1]])
    assert AT_ZERO.predict(np.array([[1.0, 0]]), X).tolist() == [0, 0, 1]
    assert AT_ZERO.predict(np.array([[0.0, -1], [-1, 0], [1, 0]]), X).tolist() == [1, 1, 2]


@pytest.mark.parametrize(
    ("model", "formula"),
    [
        (Model("least-squares"), "Σ (y − f(x))² + α‖w‖²"),
        (Model("least-squares", "l1"), "Σ (y − f(x))² / 2n + α‖w‖₁"),
        (Model("least-squares", "none"), "Σ (y − f(x))²"),
        (Model(penalty="l1"), "‖w‖₁ + C Σ log(1 + exp(−y f(x)))"),
        (Model(penalty="none", multiclass="softmax"), "Σ −log softmax(f(x))[y]"),
        (Model("svm"), "½‖w‖² + C Σ max(0, 1 − y f(x))"),
        (Model("svm-squared", "l1"), "‖w‖₁ + C Σ max(0, 1 − y f(x))²"),
    ],
)
def test_the_formula_on_screen_is_that_objective(model, formula):
    assert model.formula(classes=3) == f"minimize {formula}"
