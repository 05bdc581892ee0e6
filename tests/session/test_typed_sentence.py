"""Sums over words, against weights that are set by hand."""

from dataclasses import replace

import numpy as np
import pytest

from playground.core.decision import Thresholds
from playground.core.models.model import Model
from playground.core.run import Run
from playground.session.text import figures, probe, sentence_sum, sparse_sums
from playground.session.text.narration import narrate
from playground.session.text.sentence_sum import SentenceSum
from playground.session.text.typed_point import Answer, typed_values
from playground.session.typed_sentence import TypedSentence
from tests.datasets import dataset_of
from tests.session.frames import table_frame

TEXTS = ["Good, good case", "bad case", "not good", "good"]  # The words: bad, case, good, not.
WEIGHTS = [-2, 0, 1.5, -1, 0.25]


def frame_with(weights, y="pnnp", model=None, more=None, **settings):
    dataset = dataset_of("y", text=("note",), **(more or {}), note=TEXTS, y=[*y])
    models = [model] if model else []
    frame = table_frame(dataset, *models, features=tuple(range(dataset.label)), **settings)
    run = frame.runs[0]
    last = replace(run.steps[-1], weights=np.atleast_2d(np.array(weights, dtype=float)))
    return replace(frame, runs=(Run([run.steps[0], last], run.outcome),))


def typed(text, weights=WEIGHTS, **settings):
    return TypedSentence.of(frame_with(weights, **settings).selected, text)


def plain(text):
    return text.replace("\N{NO-BREAK SPACE}", " ")


def test_each_word_adds_its_weight_a_repeated_one_twice_and_an_unseen_one_nothing():
    sentence = typed("GOOD case, not very good!")
    written = SentenceSum(sentence)
    assert [term[:3] for term in next(written.choices())] == [
        ("good", "+1.50", 1),
        ("case", "0", None),
        ("not", "−1.00", 0),
        ("very", "never seen", None),
        ("good", "+1.50", 1),
    ]
    assert (written.total, written.intercept) == ("with b: 2.25", "b = 0.25")
    assert sentence_sum.results(sentence) == ["P(p) = σ(2.25) = 0.90"]
    assert typed(" ?! ") is None


def test_a_long_sentence_merges_its_weakest_words_and_still_adds_up():
    choices = list(SentenceSum(typed("not bad " + "good case " * 50 + "new")).choices())
    for terms in choices:
        values = [float(t.value.replace("−", "-")) for t in terms if t.counts]
        assert sum(values) == -3 + 75
    assert [term[:2] for term in choices[-3]] == [
        ("bad", "−2.00"),
        ("new", "never seen"),
        ("101 other words", "+74.00"),
    ]
    assert choices[-1][0].name == "103 words"


@pytest.mark.parametrize(
    ("settings", "text", "expected"),
    [
        ({"model": Model("svm")}, "bad", "f(x) = −1.75, so n"),
        ({}, "good " * 9, "P(p) = σ(13.75) > 0.999"),
        (
            {"thresholds": Thresholds(probability=0.9)},
            "good",
            "P(p) = σ(1.75) = 0.85, not above the threshold 0.9, so n",
        ),
        ({"y": [5.5, 1.5, 2.25, 4.0]}, "good good", "predicted y: 3.25"),
    ],
)
def test_the_result_follows_the_model_the_threshold_and_the_target(settings, text, expected):
    assert sentence_sum.results(typed(text, **settings)) == [expected]


def test_with_three_classes_the_sum_is_the_winners_and_a_word_pulls_toward_its_highest():
    weights = [[0, 0, 2, -1, 0], [1, 0, 0, 0, 0], [0, 0, -1, 1.5, 0]]
    sentence = typed("not good case", weights, y="abca", model=Model(multiclass="softmax"))
    written = SentenceSum(sentence)
    terms = [term[:3] for term in next(written.choices())]
    assert terms == [("not", "−1.00", 2), ("good", "+2.00", 0), ("case", "0", None)]
    assert written.total == "with b: 1 for a"
    # e, 1 and √e, over their sum of 5.367.
    results = ["1 → P(a) = 0.51", "0 → P(b) = 0.19", "0.5 → P(c) = 0.31"]
    assert sentence_sum.results(sentence) == results
    assert sentence_sum.mark_caption(sentence) == "a leads by 0.5"


def test_another_column_stands_at_its_mean_and_the_form_takes_its_value():
    frame = frame_with([0.5, *WEIGHTS], more={"stars": [5, 1, 2, 4]})
    written = SentenceSum(TypedSentence.of(frame.selected, "bad"))
    assert [t[:2] for t in next(written.choices())] == [("bad", "−2.00"), ("mean stars", "+1.50")]
    assert written.total == "with b: −0.25"
    values = typed_values(frame.problem.features, ["1", "bad bad"])
    answer = Answer(frame.selected, values, ["bad bad"])
    assert [answer.line(k)[:3] for k in range(len(answer))] == [
        ("stars", "0.5 × 1", "0.5"),
        ("“bad”", "−2 × 2", "−4"),
        ("intercept", "", "0.25"),
        ("score", "", "−3.25"),
    ]
    assert sparse_sums.sparsity(frame.problem) == "5 features · 45% of the values are zero"


def test_the_equation_and_a_marks_sum_name_the_largest_terms():
    frame = frame_with(WEIGHTS)
    assert figures.equations(frame, 2) == ["−2 “bad” + 1.5 “good” + … + 0.25"]
    assert figures.equations(frame, 6) == ["−2 “bad” + 1.5 “good” − 1 “not” + 0.25"]
    reading = probe.at_place(frame.selected, np.array([0, 1, 2, 1.0]))
    assert plain(reading.total) == "3 (good × 2) − 1 (not) + 0.25 (b) = 2.25"
    assert probe.row_name(frame.problem, 0) == "Good, good case"
    assert sparse_sums.sparsity(frame.problem) == "4 words · 56.2% of the counts are zero"
    assert "over 4 words" in figures.description(frame)


def test_the_largest_values_skip_zeros_and_take_ties_in_order():
    values = np.array([1, 0, 3, 1, -4, 1.0])
    found = [sparse_sums.largest(values, count).tolist() for count in (0, 3, 9)]
    assert found == [[], [2, 0, 3], [2, 0, 3, 5]]
    many = np.random.default_rng(0).integers(-500, 500, 5_000).astype(float)
    assert sparse_sums.largest(many, 12).tolist() == np.argsort(-many, kind="stable")[:12].tolist()


def test_the_perceptron_names_the_sentence_and_the_words_that_it_moves():
    dataset = dataset_of("y", text=("note",), note=TEXTS, y=[*"pnnp"])
    frame = table_frame(dataset, Model("perceptron", "none"), step=1)
    assert plain(narrate(frame).text) == (
        "The ringed sentence “bad case” has y = −1 but scores 2, so 2 weights change "
        "(“bad” 0 → −1, “case” 1 → 0), and b goes 1 → 0."
    )


def test_sgd_names_the_sentence_that_it_uses_next():
    dataset = dataset_of("y", text=("note",), note=TEXTS, y=[*"pnnp"])
    frame = table_frame(dataset, Model(solver="sgd", max_steps=5), step=1)
    sentence = TEXTS[frame.selected.detail.points[0]]
    assert narrate(frame).text.endswith(f"The next step uses the ringed sentence “{sentence}”.")
