"""Any label, categories, missing values, test rows, a number and the threshold, by options."""

from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import LinearRegression
from sklearn.metrics import confusion_matrix, roc_auc_score

from tests.command_line import json_of, refusal_of, text_of, window_scene

# Up to 2020, price = 10 + 2 size, and 5 more in the north. The later ones miss by 1 and −3.
FLATS = """size,side,year,price
1,east,2020,12
2,north,2020,19
3,east,2019,16
5,north,2019,25
7,east,2020,24
4,east,2021,19
6,north,2021,24
"""
VERSICOLOR = "iris --classes versicolor,virginica --features 1,2"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("flats.csv").write_text(FLATS)
    head, *rows = FLATS.splitlines(keepends=True)
    Path("old.csv").write_text("".join([head, *rows[:5]]))
    Path("new.csv").write_text("price,side,size\n19,east,4\n24,north,6\n")


@pytest.mark.parametrize(
    "data", ["flats.csv --test-where year=2021", "old.csv --features 1,2 --test new.csv"]
)
def test_test_rows_come_from_a_value_or_a_file_and_survive_saving(data):
    text_of(f"export {data} --label price -o a.playground")
    for ours in (json_of(f"fit {data} --label price"), json_of("fit a.playground")):
        assert (ours["label"], ours["task"], ours["rows"]) == ("price", "regression", 5)
        assert ours["features"] == ["size", "side = north"]
        assert [*ours["coef"][0], *ours["intercept"]] == pytest.approx([2, 5, 10])
        assert (ours["classes"], ours["separability"], ours["errors"]) == ([], [], None)
        assert [ours["test"][key] for key in ("rows", "mse", "r2")] == pytest.approx([2, 5, 0.2])


def test_the_text_for_a_number_has_the_equation_and_both_errors():
    text = text_of("fit flats.csv --label price --test-where year=2021")
    assert "predicts price (a number)" in text
    assert "price = 10 + 2 size + 5 (side = north)\nRMS error 0, R² 1.\n" in text
    assert "Held out: RMS error 2.23607, R² 0.2, on 2 rows." in text and "separable" not in text


def test_the_marking_column_is_a_feature_only_if_chosen(monkeypatch):
    line = "flats.csv --label price --test-where year=2021"
    assert json_of(f"fit {line} --features 1,3")["features"] == ["size", "year"]
    assert window_scene(line, monkeypatch).experiment.features.columns == (0,)
    text_of("export flats.csv --label price -o a.playground")
    assert "year" not in json_of("fit a.playground --test-where year=2021")["features"]


def test_the_marking_column_is_not_taken_for_the_label():
    rows = [f"{k * 1.5},{'ab'[k % 2]},{k % 3}\n" for k in range(12)]
    Path("folds.csv").write_text("".join(["x,kind,part\n", *rows]))
    ours = json_of("fit folds.csv --test-where part=2.0")
    assert (ours["label"], ours["features"], ours["test"]["rows"]) == ("kind", ["x"], 4)


def test_another_way_of_holding_out_never_trains_on_a_saved_test_file():
    text_of("export old.csv --label price --features 1,2 --test new.csv -o a.playground")
    ours = json_of("fit a.playground --test-share 0")
    assert (ours["rows"], ours["test"]) == (5, None)
    assert "earlier test rows" in text_of("export a.playground --test-share 0 -o a.playground")


@pytest.mark.parametrize("data", ["iris", "a.playground"])
def test_any_column_of_built_in_or_saved_data_can_be_the_label(data):
    text_of("export iris --algorithm svm --class-weight setosa=2 -o a.playground")
    X, species = load_iris(return_X_y=True)
    features = np.column_stack([X[:, :3], species == 1, species == 2])
    theirs = LinearRegression().fit(features, X[:, 3])
    ours = json_of(f"fit {data} --label petal_width")
    assert ours["features"][3:] == ["species = versicolor", "species = virginica"]
    assert ours["coef"][0] == pytest.approx(theirs.coef_)
    assert ours["r2"] == pytest.approx(theirs.score(features, X[:, 3]))


def test_the_task_overrides_the_guess():
    assert json_of("fit flats.csv --label year")["classes"] == ["2019", "2020", "2021"]
    assert json_of("fit flats.csv --label year --task regression")["task"] == "regression"


def test_rows_that_are_left_out_are_told_with_their_column():
    more = ",east,2020,17.2\n2,east,2020,\n3,west,2021,1\n"
    Path("flats.csv").write_text(FLATS + more)
    line = "fit flats.csv --label price --test-where year=2021"
    text = text_of(line)
    assert "Left out 1 row for a missing value in size (1)." in text
    assert "Left out 1 row without a label in price." in text
    assert "never saw, such as side = west." in text
    # The mean size of the training rows is 3.6, where the line is at 17.2.
    filled = json_of(f"{line} --fill")
    assert (filled["rows"], filled["mse"]) == (6, pytest.approx(0, abs=1e-20))
    assert "Filled in the missing values of size (1)." in text_of(f"{line} --fill")


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("1,2.5\n", "One point settles no slope"),
        ("1,2.5\n1,3.5\n1,9\n", "x is the same in every row"),
        ("1,2.5\n2,2.5\n4,2.5\n", "y is the same in every row"),
    ],
)
def test_points_that_settle_no_slope_get_a_sentence(rows, words):
    Path("few.csv").write_text(f"x,y\n{rows}")
    line = "few.csv --label y --task regression"
    assert words in text_of(f"fit {line}") and words in text_of(f"sweep {line}")
    assert json_of(f"fit {line}")["coef"] == [[0]]


def test_a_constant_label_that_was_taken_for_a_class_points_to_the_task():
    Path("few.csv").write_text("x,y\n1,2.5\n2,2.5\n4,2.5\n")
    assert "--task regression" in refusal_of("fit few.csv")


def test_classes_make_a_label_of_numbers_classes():
    assert json_of("fit flats.csv --label price --classes 19,24")["rows"] == 4


def test_a_sweep_of_a_number_is_ridge_and_reports_squared_error():
    ours = json_of("sweep diabetes --values 50,1e6")
    assert ours["sweep"][0]["coef"][0] == pytest.approx(
        json_of("fit diabetes --alpha 50")["coef"][0]
    )
    assert ours["best"] == 50 and "cv_accuracy" not in ours["sweep"][0]
    assert ours["sweep"][0]["mse"] < ours["sweep"][0]["cv_mse"] < ours["sweep"][1]["cv_mse"]


@pytest.mark.parametrize(
    ("options", "cut"),
    [("--threshold 0.2", np.log(0.25)), ("--algorithm svm --threshold -0.5", -0.5)],
)
def test_counts_follow_the_threshold_and_weights_do_not(options, cut):
    X, y = (part[50:] for part in load_iris(return_X_y=True))
    text_of(f"export {VERSICOLOR} {options} -o a.playground")
    plain = json_of(f"fit {VERSICOLOR} {options.partition('--threshold')[0]}")
    for ours in (json_of(f"fit {VERSICOLOR} {options}"), json_of("fit a.playground")):
        score = X[:, :2] @ ours["coef"][0] + ours["intercept"][0]
        counts = confusion_matrix(y == 2, score > cut)
        assert ours["coef"] == plain["coef"] and ours["confusion"] == counts.tolist()
        assert ours["errors"] == 100 - counts.trace() != plain["errors"]
        assert ours["auc"] == pytest.approx(roc_auc_score(y, score), abs=1e-3)
    assert "usual threshold" in refusal_of("sweep a.playground")


def test_the_text_has_the_confusion_matrix():
    # The table of Fisher's iris data under LDA, as textbooks print it.
    rows = [line.split() for line in text_of("fit iris --algorithm lda").splitlines()]
    assert ["versicolor", "0", "48", "2"] in rows and ["virginica", "0", "1", "49"] in rows


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fit iris --test new.csv --test-share 0.2", "--test and --test-share"),
        ("fit iris --test-where 1=5 --test-share 0.2", "--test-where and --test-share"),
        ("fit iris --test-where species", "COLUMN=VALUE"),
        ("fit iris --test-where species=setosa", "is the label"),
        ("fit iris --test-where 1=99", 'No row has "99"'),
        ("fit iris --test-where 1=tall", "needs a number"),
        ("fit flats.csv --label price --test-where side=west", '"east", "north"'),
        ("fit iris --test absent.csv", "does not exist"),
        ("fit iris --test new.csv", "new.csv: The table has no column"),
        ("fit iris --task regression", "text"),
        ("fit iris --threshold 0.3", "two classes"),
        (f"fit {VERSICOLOR} --threshold 1", "between 0 and 1"),
        (f"sweep {VERSICOLOR} --threshold 0.3", "usual threshold"),
        ("fit houses --threshold 0.3", "two classes"),
        ("fit houses --task regression --classes a,b", "--classes"),
        ("fit houses --class-weight a=2", "--class-weight"),
        ("fit houses --algorithm svm", "regression"),
        ("fit diabetes --task classification", "too many"),
        ("export old.csv --label price --features 1 --test new.csv -o new.csv", "input"),
    ],
)
def test_options_that_conflict_are_refused_by_name(line, cause):
    assert cause in refusal_of(line)
