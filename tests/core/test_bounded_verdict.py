"""The verdict within its fixed amount of work, past it, and on sparse data."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_digits

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.problem import prepare
from playground.core.experiment import Experiment
from playground.core.matrix import sparse
from playground.core.separability import questions, sparse_search
from playground.core.separability.questions import against_rest, further_against_rest, in_pairs
from playground.core.separability.verdicts import separate
from playground.core.task import finish
from tests.core.test_separability import check_proof, linear_program_separates
from tests.datasets import dataset_of


def problem_of(X, y):
    names = [f"x{j}" for j in range(X.shape[1])]
    dataset = Dataset.of("t", names, [f"c{k}" for k in range(y.max() + 1)], X, 1 * y)
    return prepare(Experiment(dataset, Features(tuple(range(X.shape[1])))).selection)


def sentences(*texts, y):
    dataset = dataset_of("y", text=("note",), note=list(texts), y=[*y])
    return prepare(Experiment(dataset, Features((0,))).selection)


def rows_of(verdict):
    return [rows.tolist() for rows in verdict.rows]


def test_breast_cancer_and_digits_keep_their_proofs():
    cancer, digits = load_breast_cancer(), load_digits()
    [verdict] = finish(against_rest(problem_of(cancer.data, cancer.target)))
    assert verdict.separable and verdict.width and not verdict.cut_short
    problem = problem_of(digits.data, digits.target)
    assert [v.separable for v in finish(against_rest(problem))] == [True] * 8 + [False] * 2
    assert all(verdict.width for verdict in finish(in_pairs(problem)).values())


def test_less_work_leaves_more_undecided_and_going_on_gives_the_same_answers(monkeypatch):
    digits = load_digits()
    problem = problem_of(digits.data[:500], digits.target[:500] % 3)
    whole, undecided = finish(against_rest(problem)), []
    for work in (10**3, 10**7, 10**8, 10**10):
        monkeypatch.setattr(questions, "WORK", work)
        assert max(against_rest(problem), default=0) <= 1
        verdicts = finish(against_rest(problem))
        undecided.append(sum(v.separable is None for v in verdicts))
        assert all(v.separable in (None, w.separable) for v, w in zip(verdicts, whole, strict=True))
        while any(v.cut_short for v in verdicts):
            verdicts = finish(further_against_rest(problem, verdicts))
        assert [(v.separable, v.width) for v in verdicts] == [(v.separable, v.width) for v in whole]
    assert undecided == sorted(undecided, reverse=True) and undecided[::3] == [3, 0]


def test_a_hard_class_gets_the_work_that_the_easy_ones_spare(monkeypatch):
    random = np.random.default_rng(0)
    y = np.append(np.arange(300) % 2, np.arange(2, 12))
    X = np.column_stack([random.normal(size=(310, 40)), 1e3 * np.eye(12)[y][:, 2:]])
    costs = [sum(separate(X, y == k)) for k in range(12)]
    monkeypatch.setattr(questions, "WORK", 3 * sum(costs) // 2)
    assert costs[0] > questions.WORK / 12
    assert not any(v.cut_short for v in finish(against_rest(problem_of(X, y))))


def test_wide_data_is_decided_without_the_width_where_that_is_cheap(monkeypatch):
    monkeypatch.setattr(questions, "WORK", 20_000_000)
    y = np.arange(600) % 2
    X = np.random.default_rng(0).normal(size=(600, 300)) + 0.5 * y[:, None]
    [verdict] = finish(against_rest(problem_of(X, y)))
    assert (verdict.separable, verdict.width, verdict.cut_short) == (True, None, True)
    X[599] = X[2]
    [verdict] = finish(against_rest(problem_of(X, y)))
    assert (verdict.separable, rows_of(verdict)) == (False, [[2], [599]])


def test_sentences_with_the_same_words_are_not_separable():
    [verdict] = finish(against_rest(sentences("good", "not bad, good", "good? not! Bad", y="ppn")))
    assert (verdict.separable, rows_of(verdict)) == (False, [[2], [1]])


def test_negation_is_xor():
    problem = sentences("dull", "good", "not bad", "bad", "not good", "great", y="nppnnp")
    [verdict] = finish(against_rest(problem))
    assert (verdict.separable, rows_of(verdict)) == (False, [[3, 4], [1, 2]])


def test_pairs_of_sentences_have_their_widths_and_rows():
    pairs = finish(in_pairs(sentences("x", "y y", "z", y="abc")))
    widths = {pair: verdict.width for pair, verdict in pairs.items()}
    assert widths == pytest.approx({(0, 1): 5**0.5, (0, 2): 2**0.5, (1, 2): 5**0.5})
    assert rows_of(pairs[1, 2]) == [[1], [2]]


@pytest.mark.parametrize("values", [(1,), (1, 2, 3), (-0.3, 0.1, 0.2, 0.7)])
def test_sparse_verdicts_agree_with_a_linear_program_and_widths_with_the_dense_search(values):
    random, answers = np.random.default_rng(len(values)), set()
    for _ in range(15):
        n, d = random.integers(4, 45), random.integers(3, 25)
        X = random.choice(values, (n, d)) * (random.random((n, d)) < 3 / d)
        X[np.arange(n), random.integers(0, d, n)] = values[0]
        positive = np.arange(n) % 2 == 1
        verdict = finish(sparse_search.decide(sparse(X), positive))
        assert verdict.separable == linear_program_separates(X, positive)
        answers.add(verdict.separable)
        if verdict.separable:
            width = finish(sparse_search.measure(sparse(X), positive)).width
            assert width == pytest.approx(finish(separate(1.0 * X, positive)).width, rel=2e-7)
        else:
            common = verdict.shares[0] @ X[verdict.rows[0]]
            check_proof(1.0 * X, positive, replace(verdict, nearest=np.array([common] * 2)))
    assert answers == {True, False}


def word_counts(n, d, words):
    random = np.random.default_rng(0)
    indices = (d ** random.random(n * words)).astype(int) - 1
    X = sparse(np.ones(n * words), indices, words * np.arange(n + 1), shape=(n, d))
    X.sum_duplicates()
    return X, X @ random.normal(size=d) > 0


def test_four_rows_that_contradict_each_other_are_found_among_many():
    X, positive = word_counts(1_500, 400, 12)
    X = X.toarray()
    X[[7, 70, 700, 1_400]] = X[0] + X[1], X[2] + X[3], X[0] + X[2], X[1] + X[3]
    positive[[7, 70, 700, 1_400]] = False, False, True, True
    verdict = finish(sparse_search.decide(sparse(X), positive))
    assert (verdict.separable, rows_of(verdict)) == (False, [[7, 70], [700, 1_400]])


def test_an_overlap_that_only_floats_suggest_stays_undecided():
    X, _ = word_counts(1_500, 300, 30)
    verdict = finish(sparse_search.decide(X, np.arange(1_500) % 2 == 1))
    assert (verdict.separable, verdict.cut_short) == (None, False)


def test_a_sparse_matrix_is_neither_changed_nor_made_dense():
    X, positive = word_counts(3_000, 200_000, 20)
    X = sparse(-X.data[::-1], X.indices[::-1].copy(), X.nnz - X.indptr[::-1], shape=X.shape)
    before = X.indices.copy(), X.data.copy()
    tracemalloc.start()
    verdict = finish(sparse_search.decide(X, positive[::-1]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert verdict.separable and peak < 20 * 2**20
    assert np.array_equal(before, (X.indices, X.data))
