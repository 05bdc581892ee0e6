"""Words and sparse columns become a sparse X."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer

from playground.core import matrix
from playground.core.data.columns import CategoryColumn, SparseColumn
from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.held_out import HeldOutWhere
from playground.core.data.problem import prepare
from playground.core.data.table import Table
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.scene import pictures_for
from playground.core.scoring import scores
from tests.datasets import dataset_of

TEXTS = ["It doesn't work. It's bad, BAD!", "Great: works", None, "Très bon", "never seen, great"]
NOTES = dataset_of("y", text=("note",), note=TEXTS, stars=[1, 5, 3, 4, 2], y=[*"abaab"])


def test_words_are_counted_as_scikit_learn_counts_them_and_only_in_training_rows():
    experiment = Experiment(NOTES, Features((0,)), test_where=HeldOutWhere(1, 2.0))
    problem, counter = prepare(experiment.selection), CountVectorizer(token_pattern=r"\w+(?:'\w+)*")
    expected = counter.fit_transform([TEXTS[k] for k in (0, 1, 3)])
    assert problem.features.names == tuple(counter.get_feature_names_out())
    assert (expected != problem.train.X).nnz == 0
    assert (counter.transform(TEXTS[4:]) != problem.test.X).nnz == 0
    assert (
        problem.features.encodings[0].encode_text(TEXTS[4]).tolist()
        == problem.test.X.toarray()[0].tolist()
    )
    assert pictures_for(experiment) == ("score",)


def test_words_stand_beside_numbers_and_a_filled_in_text_has_none():
    X = prepare(Experiment(NOTES, Features((1, 0), fill=True)).selection).train.X.toarray()
    assert (X[:, 0].tolist(), X[:, 1:].sum(axis=1).tolist()) == ([1, 5, 3, 4, 2], [6, 2, 0, 2, 3])


def test_text_is_the_default_only_where_there_is_no_other_feature():
    assert NOTES.usual_features == (1,)
    assert dataset_of("y", text=("note",), note=TEXTS, y=[*"abaab"]).usual_features == (0,)
    with pytest.raises(BadInput, match="cannot be lifted"):
        Experiment(NOTES, Features((0,), "poly2"))


def test_a_sparse_column_past_the_dense_limit_gives_its_vectors_after_an_edit():
    dense = np.zeros((3, 5_000))
    dense[[0, 1, 2], [7, 4_999, 7]] = 2, 3, -1
    label = CategoryColumn("y", np.array([0, 1, 1]), ("a", "b"))
    table = Table((SparseColumn("x", np.arange(3), matrix.sparse(dense)), label))
    problem = prepare(
        Experiment(Dataset.labeled("t", table, 1).remove([1]), Features((0,))).selection
    )
    assert np.array_equal(problem.train.X.toarray(), dense[[0, 2]])


def test_sparse_and_dense_matrices_give_the_same_statistics_and_scores():
    random = np.random.default_rng(0)
    X = random.normal(size=(30, 6)) * (random.random((30, 6)) < 0.4)
    X[:, 0], X[:, 1], X[:, 2] = 0.1, 0, 5 + random.random(30)
    S, weights = matrix.sparse(X), random.normal(size=(3, 7))
    for measure in (matrix.column_means, matrix.column_spreads, matrix.column_ranges):
        np.testing.assert_allclose(measure(S), measure(X), atol=1e-15)
    np.testing.assert_allclose(scores(weights, S), scores(weights, X))
    assert matrix.dense_row(S, 4).tolist() == X[4].tolist()
