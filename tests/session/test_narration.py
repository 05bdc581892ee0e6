"""Each sentence under the plot, against a state worked out by hand."""

from dataclasses import replace

import numpy as np
import pytest

from playground.core.decision import Thresholds
from playground.core.models.model import Model
from playground.core.run import Ending, Outcome, Run
from playground.core.scene import OWN_LINE
from playground.core.training import driver
from playground.session.text import figures, headline, verdicts
from playground.session.text.narration import narrate
from playground.session.text.progress import curve_name
from playground.session.text.remedies import diagnosis
from tests.session.frames import BAND, CORNERS, PAIR, ROW, XOR, frame

PERCEPTRON, LDA = Model("perceptron", "none"), Model("lda", "none")
# On PAIR the objective is 2(1 − w)² + 2b², and a step multiplies 1 − w and b by 1 − 2·rate.
DESCENT = Model("least-squares", "none", solver="gd")


def said(*args, **settings):
    return narrate(frame(*args, **settings)).text.replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize(
    ("start", "rate", "change"),
    [
        ((-1, 0), 0.375, "fell from 8 to 0.5; 2 more points are on the right side"),
        ((0, 1), 0.375, "fell from 4 to 0.25; 1 more point is on the right side"),
        ((3, 0), 1.5, "rose from 8 to 32; 2 more points are on the wrong side"),
        ((3, 0), 1.0, "stayed near 8; 2 more points are on the wrong side"),
        ((3, 0), 0.25, "fell from 8 to 2"),
        ((-1, 0), 1.5, "rose from 8 to 32; 2 more points are on the right side"),
    ],
)
def test_a_step_says_what_became_of_the_objective_and_the_errors(start, rate, change):
    model = replace(DESCENT, start=start, rate=rate, max_steps=3)
    assert said(PAIR, model, step=1) == f"The objective {change}."


@pytest.mark.parametrize(
    ("model", "text"),
    [
        (Model(start="zero", full_steps=True), "Training starts from w = 0."),
        (Model(start=(1, 0), solver="gd", rate=1), "Training starts from the given weights."),
        (
            Model(),
            "The start is aimed wrong on purpose. "
            "The solver is Newton’s method, slowed down for watching.",
        ),
        (
            Model("svm", start="zero"),
            "Training starts from w = 0. "
            "The solver is the interior-point method, slowed down for watching.",
        ),
        (
            Model(start="zero", solver="sgd", max_steps=3),
            "Training starts from w = 0. The rate is scaled for each feature. "
            "The next step uses the ringed point.",
        ),
        (LDA, "This method needs no starting guess. It begins with the class means."),
    ],
)
def test_the_start_says_where_it_is_and_how_the_run_goes(model, text):
    assert said(PAIR, model, step=0) == text


@pytest.mark.parametrize("seed", range(5))
def test_the_start_that_is_called_wrong_points_away_from_the_later_class(seed):
    assert frame(BAND, step=0, seed=seed).selected.weights[0, 0] < 0


def test_the_perceptron_shows_its_sums():
    points = ([[1, 2], [3, 1]], "ab")
    assert said(points, PERCEPTRON, step=0) == (
        "The ringed point has y = −1 but scores 0, so "
        "old w (0, 0) + its arrow (−1, −2) = new w (−1, −2), and b = 0 − 1 = −1."
    )
    assert said(points, replace(PERCEPTRON, rate=0.5), step=1) == (
        "The ringed point has y = +1 but scores −3, so "
        "old w (−0.5, −1) + its arrow (1.5, 0.5) = new w (1, −0.5), and b = −0.5 + 0.5 = 0."
    )
    assert said(points, PERCEPTRON) == "Converged after 5 updates: a whole pass had no mistake."
    assert said(points, replace(PERCEPTRON, standardize=True), step=0) == (
        "The ringed point has y = −1 but scores 0, so, standardized, "
        "old w (0, 0) + its arrow (1, −1) = new w (1, −1), and b = 0 − 1 = −1."
    )
    assert said(ROW, replace(PERCEPTRON, max_steps=3), step=0) == (
        "For a, its ringed point has y = +1 but scores 0, so "
        "old w (0, 0) + its arrow (−4, 0) = new w (−4, 0), and b = 0 + 1 = 1."
    )


def test_lda_names_its_stages_in_order():
    assert [said(BAND, LDA, step=step) for step in (1, 2, 3, 4)] == [
        "First, the mean of each class.",
        "Next, one covariance for all classes: the same ellipse around every mean.",
        "The direction w joins the means, corrected for the shape of that ellipse.",
        "Done. The boundary lies where the two classes are equally probable.",
    ]
    assert "same spread" in said(BAND, LDA, step=2, view={"picture": "score"})


def test_the_maximum_margin_starts_as_far_apart_as_the_means():
    assert said(([-3, -1, 1, 5], "aabb"), Model("max-margin"), step=1) == (
        "One point in each hull, 5 apart. The boundary bisects them as they close in."
    )


@pytest.mark.parametrize(
    ("points", "line", "text"),
    [
        (BAND, (2, 4, -12), "Your line has the slope −w₁/w₂ = −0.5 and the intercept −b/w₂ = 3."),
        (BAND, (2, 0, -3), "Your line is vertical, at x₁ = −b/w₁ = 1.5: it has no slope."),
        (BAND, (0, 0, 1), "With w = 0 there is no line: every point gets the same score."),
        (BAND, (-1, 5e-324, 1), "Your line has the slope −w₁/w₂ = ∞ and the intercept −b/w₂ = −∞."),
        (PAIR, (4, 1), "Your cut point is at −b/w₁ = −0.25. Drag it to move it."),
    ],
)
def test_your_own_line_is_put_in_school_terms(points, line, text):
    assert said(points, line=line, view={"selected": OWN_LINE}) == text


def test_its_weights_follow_their_features_to_any_axis():
    text = said(BAND, features=(1, 0), line=(2, 4, -12), view={"selected": OWN_LINE})
    assert text == "Your line has the slope −w₂/w₁ = −0.5 and the intercept −b/w₁ = 3."


def test_without_two_classes_the_sentence_says_what_is_lacking():
    assert said(([], "")).startswith("No points yet.")
    assert said(([1, 2], "aa")).startswith("There is only one class, a. Right-click")
    assert said(PAIR, hide=[0]).startswith("There is only one class, b. Show a hidden class")
    assert said(PAIR, hide=[0, 1]).startswith("Every point is hidden.")
    assert said(([np.nan, np.nan], "ab")).startswith("Every row lacks")


@pytest.mark.parametrize(
    ("points", "model", "text"),
    [
        (BAND, Model(), "Converged. No other line has a lower objective."),
        (PAIR, Model(), "Converged. No other cut point has a lower objective."),
        (BAND, Model("svm"), "Converged. 4 support vectors hold the line in place."),
        (([-5, -1, 1, 4], "aabb"), Model("svm"), "2 support vectors hold the cut point in place."),
        (BAND, Model("max-margin"), "The boundary lies midway between the hulls’ nearest points."),
        (XOR, Model(), "w = 0. No tilt helps, so there is no line and every point is called a."),
        (
            ([0, 1, 2], "abb"),
            Model(penalty="l1", C=0.01),
            "The penalty outweighs every feature, so there is no cut point and every point is "
            "called b.",
        ),
        (CORNERS, Model(), "Converged. A dashed line sets one class against the rest;"),
        (CORNERS, Model(multiclass="softmax"), "Converged. The classes were fitted together;"),
        (CORNERS, LDA, "Done. The classes share one covariance;"),
        # b lies in the hull of the rest, which outnumber it.
        (ROW, Model("svm"), "Converged. For b against the rest w = 0, which gives no line;"),
    ],
)
def test_a_converged_run_says_what_it_found(points, model, text):
    assert text in said(points, model)


def test_no_dashed_line_is_promised_where_none_is_drawn():
    assert "dashed" not in said(CORNERS, view={"picture": "score"})


def test_beside_gradient_descent_newtons_method_owns_up_to_its_short_steps():
    sentence = narrate(frame(BAND, Model(), Model(solver="gd")))
    assert sentence.text == "Converged. These steps of Newton’s method were shortened for watching."
    titles = [
        figures.title(fit, brief=True) for fit in frame(BAND, Model(), Model(solver="gd")).fits
    ]
    assert titles == ["logistic C=1 slowed", "logistic C=1 GD"]
    newton, descent = frame(BAND, sentence.model, Model(solver="gd")).runs
    assert len(newton.steps) < 8 < len(descent.steps)


FAR = ([[100, 0], [101, 0]], "ab")


@pytest.mark.parametrize(
    ("points", "model", "text", "remedy"),
    [
        (PAIR, replace(DESCENT, rate=2), "Diverged: the rate is too large", {"rate": None}),
        (PAIR, Model(penalty="none"), "No optimum: a boundary leaves no point", {"penalty": "l2"}),
        (ROW, Model(penalty="none"), "No optimum for a and c:", {"penalty": "l2"}),
        (XOR, Model("max-margin"), "Not separable: the classes overlap", {"algorithm": "svm"}),
        (ROW, Model("max-margin"), "Not separable for b:", {"algorithm": "svm"}),
        (
            XOR,
            replace(PERCEPTRON, max_steps=9),
            "Stopped at the limit of 9 steps: no line separates the points",
            {"algorithm": "logistic", "penalty": "l2"},
        ),
        (
            ([0, 2, 1, 3, 100], "aabbc"),
            replace(PERCEPTRON, max_steps=2),
            "Stopped at the limit of 2 steps: no cut point separates a and b from the rest,",
            {"algorithm": "logistic", "penalty": "l2"},
        ),
        (
            FAR,
            replace(PERCEPTRON, max_steps=9),
            "Stopped at the limit of 9 steps; the points are separable",
            {"standardize": True},
        ),
        (
            FAR,
            Model(solver="sgd", rate=1e-6, max_steps=9),
            "Stopped at the limit of 9 steps, short of the optimum. One rate does not suit",
            {"rate": None},
        ),
        (
            FAR,
            Model(solver="sgd", max_steps=9),
            "Stopped at the limit of 9 steps, short of the optimum. This method only ever circles",
            {"solver": "auto", "max_steps": 5000},
        ),
        (
            PAIR,
            Model(max_steps=1),
            "Stopped at the limit of 1 step, short of the optimum.",
            {"max_steps": 10},
        ),
    ],
)
def test_another_ending_gives_its_reason_and_a_remedy(points, model, text, remedy):
    sentence = narrate(frame(points, model))
    assert sentence.text.startswith(text)
    assert sentence.model == replace(model, **remedy)


def test_a_limit_that_nobody_set_is_not_named(monkeypatch):
    shown = frame(FAR)
    stalled = Run(shown.runs[0].steps[:4], Outcome(Ending.STALLED))
    sentence = diagnosis(shown.problem, Model(), stalled, None)
    assert sentence.text.startswith("Stopped after 3 steps: rounding keeps the solver from")
    assert sentence.model.standardize
    monkeypatch.setattr(driver, "MAX_RUN_VALUES", 30)
    # The automatic solver takes longer steps instead, and so gets to the end.
    assert said(BAND) == "Converged. No other line has a lower objective."
    monkeypatch.setattr(driver, "ENOUGH_ITERATES", 10)
    assert (
        said(BAND) == "Stopped after 10 steps, the most that fit in memory, short of the optimum."
    )


def test_a_comparison_that_would_fill_the_memory_is_refused_before_any_work():
    points = (np.zeros((700_000, 2)), "ab" * 350_000)
    shown = frame(points, *[Model()] * 4, lift="poly5")
    assert narrate(shown).text.startswith("4 models on 14,000,000 values each are too many")
    assert not len(shown.problem.train)
    assert headline.headline(shown, shown.selected) == "Not trained"
    assert verdicts.verdict(shown)[0].text == "Separable? Not checked"


def test_so_is_one_with_many_classes():
    points = (np.zeros(1_024_000), [f"c{k}" for k in range(32)] * 32_000)
    shown = frame(points, *[Model("max-margin")] * 2)
    assert narrate(shown).text.startswith("2 models of 32 classes on 1,024,000 rows are too many")


def test_class_weights_are_owned_up_to():
    weighted = replace(PERCEPTRON, class_weight=(("a", 3.0),))
    assert said(([[1, 2], [3, 1]], "ab"), weighted, step=0) == (
        "The ringed point has y = −1 and weight 3 but scores 0, so "
        "old w (0, 0) + its arrow (−3, −6) = new w (−3, −6), and b = 0 − 3 = −3."
    )
    assert "as weighted" in said(BAND, replace(LDA, class_weight=(("a", 3.0),)))
    assert "as weighted" not in said(BAND, replace(LDA, class_weight="balanced"))


MOVED = Thresholds(probability=0.01, score=-50)


@pytest.mark.parametrize(
    ("model", "rule"),
    [
        (Model(), "P(b) is above 0.01"),
        (LDA, "P(b) is above 0.01"),
        (PERCEPTRON, "the score is above −50"),
        (Model("svm"), "the score is above −50"),
        (Model("max-margin"), "the score is above −50"),
    ],
)
def test_no_ending_vouches_for_a_boundary_that_the_threshold_has_moved(model, rule):
    assert said(([-2, -1, 1, 2], "aabb"), model, thresholds=MOVED) == (
        f"The model now says b where {rule}. Its weights stay as they were trained."
    )


def test_counts_at_zero_do_not_pass_for_counts_at_the_threshold():
    model = replace(DESCENT, start=(-1, 0), rate=0.375, max_steps=3)
    assert said(PAIR, model, step=1, thresholds=MOVED) == "The objective fell from 8 to 0.5."
    assert said(PAIR, Model(penalty="none"), thresholds=MOVED).endswith("has moved it.")
    names = [curve_name(frame(BAND, m, thresholds=MOVED).selected) for m in (PERCEPTRON, LDA)]
    assert names == ["errors at threshold 0", "errors at threshold 0.5"]
    assert curve_name(frame(BAND, PERCEPTRON).selected) == "errors"
