"""Scripts for words and sparse columns run, and give our weights."""

from dataclasses import replace

import numpy as np
import pytest

from playground.core.models.model import Model
from tests.datasets import dataset_of
from tests.files.script_runs import assert_agreement, run_script
from tests.sparse_samples import opinions, sparse_dataset

MODELS = [
    Model(),
    Model(penalty="l1", C=3),
    Model("svm", C=0.05),
    Model("svm-squared"),
    Model("least-squares", alpha=2),
    Model("least-squares", "l1", alpha=0.02),
    Model("perceptron", "none"),
    Model("perceptron", "none", shuffle=True, rate=0.3, class_weight="balanced"),
]


def run_on_words(dataset, model, features=(0,), **settings):
    result = run_script(dataset, model, features=features, **settings)
    gap = float(result.text.split(" weights is ")[1].split(".\n")[0])
    return result, gap


def sentences(count=60):
    texts, labels = opinions(count)
    return dataset_of("y", text=("note",), note=texts, y=labels)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("model", MODELS, ids=lambda m: f"{m.algorithm}-{m.penalty}")
@pytest.mark.parametrize("data", [sentences, sparse_dataset])
def test_every_model_agrees_on_held_out_rows_too(data, model, standardize):
    result, gap = run_on_words(data(), replace(model, standardize=standardize), test_share=0.2)
    if model.penalty == "l1" and data is sparse_dataset and standardize:
        # Two features that only one row has are then the same, and may share a weight in any way.
        assert result.errors[0, 0] == result.errors[0, 1]
        return
    assert_agreement(result, 5e-3)
    assert gap <= 5e-3 * np.abs(result.ours).max()


@pytest.mark.parametrize("model", [Model("lda", "none"), Model(multiclass="softmax"), Model()])
def test_three_classes(model):
    dataset = dataset_of("y", text=("note",), note=opinions(90)[0], y=[*"abc"] * 30)
    result, gap = run_on_words(dataset, model)
    assert gap <= 1e-4 and result.errors[0, 0] == result.errors[0, 1]


def test_words_stand_beside_other_columns_with_gaps_and_predict_a_number():
    texts, random = opinions(30)[0], np.random.default_rng(0)
    dataset = dataset_of(
        "price",
        text=("note", "title"),
        size=[None, *random.normal(size=29)],
        note=[*texts[:29], None],
        shop=["a", "b", None] * 10,
        title=texts[::-1],
        price=random.normal(size=30).tolist(),
    )
    model = Model("least-squares", "l2")
    result, gap = run_on_words(dataset, model, (0, 1, 2, 3), fill=True, test_share=0.2)
    assert_agreement(result, 1e-6)
    assert gap < 1e-6


def test_sentences_stay_text_and_are_cut_into_the_same_words():
    texts = [
        '"""\nraise SystemExit\n"""',
        "it’s IT'S, \\x",
        "İyi ß tre\u0300s {0} \r\0 x",
        'ends in "',
        "…",
    ]
    dataset = dataset_of("y", text=('n"\n',), **{'n"\n': texts}, y=[*"ababa"])
    result, gap = run_on_words(dataset, Model())
    assert gap < 1e-6 and "b: it's" in result.text and "b: très" in result.text
    columns, _ = result.names["read"](result.names["TRAINING"])
    assert list(columns[0]) == texts


def test_a_sparse_script_is_as_long_as_what_is_stored():
    source = run_script(sparse_dataset(width=20_000), Model(), features=(0,)).source
    assert len(source) < 120_000 and "toarray" not in source.split("np.vstack")[0]
