"""Each sentence about a number, against a state worked out by hand."""

import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from playground.core.data.target import TargetKind
from playground.core.models.model import Model
from playground.core.scene import OWN_LINE
from playground.session.text import code
from playground.session.text.narration import narrate
from tests.datasets import dataset_of
from tests.session.frames import table_frame

PLAIN = Model("least-squares", "none")
RIDGE, LASSO = replace(PLAIN, penalty="l2"), replace(PLAIN, penalty="l1")
# The best line is y = 2x + 5, and it misses each point by 1.
FOUR = {"x": [-1, -1, 1, 1], "y": [2, 4, 6, 8]}
WAVE = {"x": [0, 1, 2, 3, 4], "y": [0, 3, 1, 4, 0]}
# z is uncorrelated with x, and its own slope is 1/2.
TWO = {"x": [-1, -1, 1, 1], "z": [-1, 1, -1, 1], "y": [3, 3, 6, 8]}


def shown(columns, model=PLAIN, **settings):
    return table_frame(dataset_of("y", TargetKind.NUMBER, **columns), model, **settings)


def said(*args, **settings):
    return narrate(shown(*args, **settings)).text


@pytest.mark.parametrize(
    ("columns", "model", "lift", "text"),
    [
        (FOUR, PLAIN, "none", "No line has a smaller sum of squared residuals."),
        (FOUR, replace(PLAIN, solver="gd"), "none", "No line has a smaller sum"),
        (FOUR, replace(PLAIN, solver="sag"), "none", "No line has a smaller sum"),
        (WAVE, PLAIN, "poly2", "No curve of this form has a smaller sum"),
        (TWO, PLAIN, "none", "No plane has a smaller sum"),
        ({"c": [*"uvwuvw"], "y": [1, 2, 3, 4, 5, 7]}, PLAIN, "none", "No other weights give"),
        (FOUR, RIDGE, "none", "Ridge accepts larger residuals in return for smaller weights."),
        (FOUR, LASSO, "none", "The lasso accepts larger residuals"),
        (TWO, LASSO, "none", "The lasso holds 1 of 2 weights at exactly 0."),
        (WAVE, PLAIN, "poly4", "The curve passes through every point"),
        (WAVE, PLAIN, "poly6", "With b there are 7 weights for 5 points, so many curves pass"),
        (
            FOUR,
            PLAIN,
            "poly5",
            "With b there are 6 weights for 4 points, so many curves do equally",
        ),
    ],
)
def test_a_converged_run_claims_only_what_holds(columns, model, lift, text):
    assert said(columns, model, lift=lift).startswith(f"Converged. {text}")


def test_too_many_weights_call_for_a_penalty():
    cure = narrate(shown(WAVE, lift="poly6")).model
    assert cure == RIDGE
    assert said(WAVE, cure, lift="poly6").endswith("With b there are 7 weights for 5 points.")


@pytest.mark.parametrize("model", [PLAIN, RIDGE, LASSO, replace(PLAIN, solver="gd")])
@pytest.mark.parametrize(
    ("columns", "text"),
    [
        ({"x": [2], "y": [3]}, "One point decides no slope: every line through it is exact."),
        (
            {"x": [0.1] * 3, "y": [1, 2, 6]},
            "Every point has the same x, so the points decide no slope. "
            "The best prediction there is their mean, 3.",
        ),
        ({"x": [1, 2, 4], "y": [7] * 3}, "Every point has y = 7, so there is nothing to explain"),
    ],
)
def test_points_that_leave_nothing_to_fit_get_a_sentence(columns, model, text):
    assert said(columns, model).startswith(text)


def test_a_flat_line_is_the_mean():
    assert said(FOUR, replace(LASSO, alpha=3)) == (
        "Converged at w = 0. The penalty outweighs every feature, "
        "so every prediction is the mean, 5."
    )
    assert "No tilt helps" in said({"x": [-1, 0, 1], "y": [1, 4, 1]})


def test_a_step_speaks_of_what_is_being_lowered():
    # From 0 the squared error is 30. This rate halves what is missing of w = 2 and b = 5.
    descent = replace(PLAIN, solver="gd", start="zero", rate=0.25)
    assert said(FOUR, descent, step=1) == "The RMS error fell from 5.48 to 2.87."
    assert said(FOUR, replace(descent, penalty="l2"), step=1) == (
        "The objective fell from 120 to 34."
    )


@pytest.mark.parametrize(
    ("model", "text", "remedy"),
    [
        (replace(PLAIN, solver="gd", rate=5), "Diverged: the rate is too large", {"rate": None}),
        (
            replace(PLAIN, solver="sgd", max_steps=9),
            "Stopped at the limit of 9 steps, short of the optimum. This method only ever circles",
            {"solver": "auto", "max_steps": 5000},
        ),
        (replace(PLAIN, solver="sag", max_steps=2), "Stopped at the limit of 2", {"max_steps": 20}),
    ],
)
def test_another_ending_has_a_remedy(model, text, remedy):
    sentence = narrate(shown(FOUR, model))
    assert sentence.text.startswith(text)
    assert sentence.model == replace(model, **remedy)


@pytest.mark.parametrize(
    ("model", "line", "text"),
    [
        (
            PLAIN,
            (2, 6),
            "slope 2 and the intercept 6. Its RMS error is 1.41, against the model’s 1.",
        ),
        (PLAIN, (2, 5), "Its RMS error equals the model’s, 1."),
        (LASSO, (2, 5), "Its RMS error of 1 beats the model’s 1.41."),
    ],
)
def test_your_own_line_is_measured_against_the_model(model, line, text):
    assert said(FOUR, model, line=line, view={"selected": OWN_LINE}).endswith(text)


@pytest.mark.parametrize("solver", ["auto", "gd", "sgd", "sag"])
def test_nothing_speaks_of_classes(solver):
    model = replace(RIDGE, solver=solver, max_steps=40)
    frame = shown(TWO, model)
    texts = [narrate(frame.at(step)).text for step in range(frame.last + 1)]
    texts += [code.remark(model, 0, TargetKind.NUMBER), code.source(model, TargetKind.NUMBER)]
    assert not re.search(r"class|\bsides?\b|boundar|±1|logistic", " ".join(texts), re.IGNORECASE)


def test_the_code_that_is_shown_is_ridge_regression():
    names = {}
    exec(code.source(RIDGE, TargetKind.NUMBER), names)
    X, y = np.array([TWO["x"], TWO["z"]], float).T, np.array(TWO["y"], float)
    *_, (w, b) = names["newton"](X, y, C=1 / (2 * 3))
    oracle = Ridge(alpha=3).fit(X, y)
    assert [*w, b] == pytest.approx([*oracle.coef_, oracle.intercept_])
