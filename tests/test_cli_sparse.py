"""The commands and `playground.fit` on sentences and on sparse rows."""

import csv
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from sklearn.datasets import dump_svmlight_file
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Ridge

import playground
from tests.command_line import call, json_of, refusal_of, text_of
from tests.oracle import logistic_regression
from tests.sparse_samples import opinions, sparse_rows

TEXTS, LABELS = opinions(40)
NEW = ["Great, it's GREAT; works", "Awful, and unheard of", "zzz"]
COUNTER = CountVectorizer(token_pattern=r"\w+(?:'\w+)*").fit(TEXTS)
X, Y = sparse_rows()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Path("notes.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("note", "mood"), *zip(TEXTS, LABELS, strict=True)])
    dump_svmlight_file(X.toarray(), Y, "wide.svm", zero_based=True)


@pytest.fixture(scope="module")
def on_words():
    return logistic_regression(1, solver="newton-cg", tol=1e-10).fit(
        COUNTER.transform(TEXTS).toarray(), LABELS
    )


def scores_of(line):
    return [row["scores"][0] for row in json_of(line)["predictions"]]


def test_json_has_every_word_and_text_has_the_strongest(on_words):
    ours = json_of("fit notes.csv")
    assert ours["features"] == COUNTER.get_feature_names_out().tolist()
    assert ours["coef"][0] == pytest.approx(on_words.coef_[0], abs=1e-5)
    assert ours["sparse"] == [{"column": "note", "words": True, "start": 0, "stop": 18}]
    lines = text_of("fit notes.csv").splitlines()
    top = lines[lines.index("The strongest words of note, for good (+) against bad (-):") + 1]
    ends = on_words.coef_.argmax(), on_words.coef_.argmin()
    assert top.split()[::2] == [ours["features"][j] for j in ends]


def test_the_text_of_a_wide_fit_is_short_and_counts_the_weights():
    for options in ("", "--task regression --alpha 1"):
        text = text_of(f"fit wide.svm {options}")
        assert f"{len(set(X.indices))} of 1,500 weights are not zero." in text
        assert len(text) < 1_500


def test_typed_sentences_and_those_of_a_file_get_scikit_learns_scores(on_words):
    expected = on_words.decision_function(COUNTER.transform(NEW))
    Path("new.txt").write_text("\n".join(NEW))
    typed = " ".join(f'--at "{text}"' for text in NEW)
    for asked in (typed, "--rows new.txt"):
        assert scores_of(f"predict notes.csv {asked}") == pytest.approx(expected, abs=1e-4)
        _, out, err = call(f"predict notes.csv {asked}")
        assert [row[0] for row in csv.reader(out.splitlines())] == ["note", *NEW]
        assert "In row 3 of" in err and "note has no word that training saw" in err


def test_a_sentence_beside_a_number_stands_in_quotes():
    Path("t.csv").write_text("n,text,y\n1,it is good,3.5\n2,it is bad,1\n4,so good,7\n3,so bad,2\n")
    line = "predict t.csv --features n,text --alpha 1"
    counts = [[1, 0, 1, 1, 1, 0], [2, 1, 0, 1, 1, 0], [4, 0, 1, 0, 0, 1], [3, 1, 0, 0, 0, 1]]
    expected = Ridge().fit(counts, [3.5, 1, 7, 2]).predict([[5, 0, 2, 0, 0, 0]])
    assert scores_of(f"""{line} --at '5,"good, good"'""") == pytest.approx(expected)
    assert "double quotes" in refusal_of(f"{line} --at '5,good, good'")


def test_pairs_line_up_with_a_file_from_zero_after_it_is_handed_out_too():
    weights = logistic_regression(1, solver="newton-cg", tol=1e-10).fit(X.toarray(), Y)
    expected = [2 * weights.coef_[0, 1] + weights.intercept_[0]]
    Path("new.svm").write_text("1 1:2\n")
    text_of("export wide.svm -o wide.playground")
    for data in ("wide.svm", "wide.playground"):
        for asked in ("--at 1:2", "--rows new.svm"):
            assert scores_of(f"predict {data} {asked}") == pytest.approx(expected, abs=1e-4)
        assert json_of(f"fit {data} --test new.svm")["test"]["confusion"] == [[0, 0], [0, 1]]
    assert "from 0 to 1499" in refusal_of("predict wide.svm --at 1500:1")


def test_a_sweep_of_words_has_the_weights_of_fit(on_words):
    entry = json_of("sweep notes.csv --values 0.1,1")["sweep"][1]
    assert entry["coef"][0] == pytest.approx(on_words.coef_[0], abs=1e-5)


def test_python_fits_and_predicts_sentences(on_words):
    result = playground.fit(TEXTS, LABELS)
    assert result.coef == pytest.approx(on_words.coef_, abs=1e-5)
    expected = on_words.predict_proba(COUNTER.transform(NEW))
    assert result.predict_proba(NEW) == pytest.approx(expected, abs=1e-5)
    assert result.predict(NEW[0]).tolist() == ["good"]
    assert playground.fit(["so good", "so bad"], [1, 0]).predict(["bad one"]).tolist() == [0]
    mixed = playground.fit([[k / 9, text] for k, text in enumerate(TEXTS)], LABELS)
    assert mixed.features == ["x₁", *result.features]
    assert mixed.predict([1.5, NEW[1]]).tolist() == ["bad"]


@pytest.mark.parametrize("kind", [sparse.csr_array, sparse.csc_matrix, sparse.coo_array])
def test_python_fits_and_predicts_a_sparse_matrix(kind):
    result, theirs = (
        playground.fit(kind(X), Y),
        logistic_regression(1, solver="newton-cg", tol=1e-10).fit(X.toarray(), Y),
    )
    assert result.coef == pytest.approx(theirs.coef_, abs=1e-5)
    expected = theirs.decision_function(X[:3] * 2)
    for rows in (kind(X[:3] * 2), X[:3].toarray() * 2):
        assert result.decision_function(rows) == pytest.approx(expected, abs=1e-4)
    with pytest.raises(ValueError, match="needs 1,500 values, not 7"):
        result.predict(kind(X[:, :7]))


def test_python_names_the_row_of_a_missing_sparse_value():
    with pytest.raises(ValueError, match=r"X\[2\] has a value that is missing"):
        playground.fit(sparse.csr_array([[1, 0], [0, 0], [0, np.nan]]), [0, 1, 0])


def test_dense_data_and_the_window_do_not_import_scipy():
    Path("small.svm").write_text("1 1:1 3:2\n0 2:1\n")
    program = f"""
import os, sys
os.environ["QT_QPA_PLATFORM"] = "offscreen"
sys.path.insert(0, {str(Path(playground.__file__).parents[1])!r})
import playground
from playground.cli import main
playground.fit([0, 1], [0, 1]).predict([2])
for line in ("fit iris", "predict small.svm --at 1,2,3", "export iris -o a.py"):
    assert main(line.split()) == 0
from PySide6.QtCore import QSettings
from playground.ui import app
from tests.ui.driver import Driver
app.start_qt()
user = Driver(app.open_window(QSettings(os.path.abspath("s.ini"), QSettings.Format.IniFormat)))
user.session.seek(None)
user.settle().window.shut_down()
print([name for name in sys.modules if name.startswith("scipy")])
"""
    done = subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)
    assert done.stdout.splitlines()[-1] == b"[]"
