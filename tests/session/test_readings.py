"""The verdict and the figures beside the plot, against states worked out by hand."""

import numpy as np
import pytest

from playground.core.models.model import Model
from playground.core.scene import OWN_LINE
from playground.session.text import figures, headline, probe, verdicts
from tests.session.frames import BAND, CORNERS, PAIR, ROW, XOR, frame

# XOR in the first two columns. The third gives the class away.
HIDDEN_ANSWER = ([[0, 0, 0], [1, 1, 0], [0, 1, 5], [1, 0, 5]], "aabb")
OWN = {"selected": OWN_LINE}


@pytest.mark.parametrize(
    ("points", "settings", "text"),
    [
        (BAND, {}, "Separable  widest gap 4"),
        (XOR, {}, "Not separable"),
        (XOR, {"lift": "product"}, "Separable  widest gap 0.408 with the lifted features"),
        (HIDDEN_ANSWER, {}, "Separable  widest gap 5 in 3 features"),
        (HIDDEN_ANSWER, {"features": (0, 1)}, "Not separable in these 2 of 3 features"),
        (HIDDEN_ANSWER, {"features": (0,)}, "Not separable in this 1 of 3 features"),
        (
            HIDDEN_ANSWER,
            {"features": (0, 1), "lift": "radius"},
            "Not separable in these 2 of 3 features, lifted",
        ),
        (CORNERS, {}, "Each class separates from the rest"),
        (ROW, {}, "a and c separate from the rest; b does not"),
        (ROW, {"view": {"pairs": True}}, "Every pair of classes is separable"),
        (([0, 2, 1, 3, 9], "aabbc"), {}, "c separates from the rest; the other two do not"),
        (
            ([0, 2, 1, 3, 9], "aabbc"),
            {"view": {"pairs": True}},
            "Every pair is separable except a–b",
        ),
        (([0, 0, 0], "abc"), {}, "No class separates from the rest"),
        (([0, 0, 0], "abc"), {"view": {"pairs": True}}, "No pair of classes is separable"),
    ],
)
def test_the_verdict_speaks_of_the_features_in_use(points, settings, text):
    assert "".join(phrase.text for phrase in verdicts.verdict(frame(points, **settings))) == text


@pytest.mark.parametrize(
    ("points", "text"),
    [
        (XOR, "The diamond lies in both hulls, between the boxed points."),
        (BAND, "Every line that separates the hulls runs in the gray."),
        (([5, 0, 5], "aab"), "Two points of different classes coincide (rows 1 and 3)."),
        (ROW, "b against the rest. The diamond lies in both hulls, between the boxed points."),
    ],
)
def test_the_proof_is_explained(points, text):
    shown = frame(points, view={"proof": True})
    assert verdicts.explanation(shown, verdicts.proof(shown)) == text


def test_the_figures_of_a_line_of_your_own():
    # The scores are −1, 1, −1, 1 for the labels −1, −1, 1, 1, so two points miss by 2.
    shown = frame(BAND, Model("least-squares", "none"), line=(0, 1, -1), view=OWN)
    assert headline.headline(shown, shown.selected) == "2 of 4 wrong"
    assert headline.details(shown) == ["objective 8", "margin −1"]
    assert figures.equations(shown, 4) == ["0 x₁ + 1 x₂ − 1"]


def test_the_figures_of_the_widest_band():
    assert headline.details(frame(BAND, Model("max-margin"))) == [
        "4 support vectors",
        "margin width 4",
        "objective 0.125",
    ]


def test_held_out_points_are_counted_apart():
    shown = frame(([-1] * 4 + [1] * 4, "aaaabbbb"), line=(0, 1), view=OWN, test_share=0.5)
    assert headline.headline(shown, shown.selected) == "2 of 4 wrong"
    assert headline.held_out(shown) == "held out: 2 of 4 wrong"


def test_the_best_line_is_mentioned_only_where_it_errs():
    assert headline.best_possible(frame(XOR)) == "no line does better than 1"
    assert headline.best_possible(frame(BAND)) == ""
    tested = frame((XOR[0] * 6, XOR[1] * 6), test_share=0.1)
    assert len(tested.problem.test) and headline.best_possible(tested).endswith(" in training")


@pytest.mark.parametrize(
    ("x", "total", "conclusion"),
    [
        ((3, 1), "0.1 × 3 + 0.2 × 1 − 0.3 = 0.2", "positive, so b"),
        ((-1, 1), "0.1 × (−1) + 0.2 × 1 − 0.3 = −0.2", "negative, so a"),
        ((1, 1), "0.1 × 1 + 0.2 × 1 − 0.3 = 0", "not positive, so a"),
    ],
)
def test_the_probe_adds_up(x, total, conclusion):
    shown = frame(BAND, line=(0.1, 0.2, -0.3), view=OWN)
    reading = probe.at_place(shown.selected, np.array(x, float))
    assert (reading.total, reading.conclusion) == (total, conclusion)


def test_the_probes_probability_is_that_of_the_class_that_it_names():
    shown = frame(PAIR, Model(start=(np.log(3), 0)), step=0)
    conclusions = [probe.at_place(shown.selected, np.array([x])).conclusion for x in (1.0, -2.0)]
    assert conclusions == ["positive, so b · P(b) = 0.75", "negative, so a · P(b) = 0.1"]
