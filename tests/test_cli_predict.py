"""`predict`: the rows that it is asked about, and what it prints."""

import csv
from pathlib import Path

import pytest
from sklearn.datasets import load_iris

from tests.command_line import call, json_of, refusal_of
from tests.oracle import logistic_regression

# price = 10 + 2 size, and 5 more in the north. The mean size of those with a price is 3.
FLATS = """name,size,side,price
Ash,1,east,12
Birch,2,north,19
Cedar,3,east,16
Elm,6,north,27
Oak,,east,
=Fir(),4,north,
"""
PREDICT = "predict flats.csv --label price"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("flats.csv").write_text(FLATS)


def table_of(line):
    status, out, err = call(line)
    assert status == 0
    return list(csv.reader(out.splitlines())), err


def predictions_of(line):
    return [row["prediction"] for row in json_of(line)["predictions"]]


def test_rows_without_a_label_are_predicted_and_one_that_lacks_a_value_keeps_its_place():
    (head, oak, fir), notes = table_of(PREDICT)
    assert head == ["name", "size", "side", "prediction"]
    assert fir[:3] == ["'=Fir()", "4", "north"] and float(fir[3]) == pytest.approx(23)
    assert oak == ["Oak", "", "east", ""] and "row 5 of flats: size is missing" in notes
    ours = json_of(PREDICT)
    assert ours["predictions"][0] == {"prediction": None, "scores": None, "probabilities": None}
    assert any("size is missing" in note for note in ours["notes"])
    assert predictions_of(f"{PREDICT} --fill") == pytest.approx([16, 23])


def test_typed_rows_follow_the_order_of_the_features():
    assert predictions_of(f"{PREDICT} --at -1,east --at '0, NORTH'") == pytest.approx([8, 15])
    assert predictions_of(f"{PREDICT} --features side,size --at north,1") == pytest.approx([17])
    assert predictions_of(f"{PREDICT} --fill --at ,north") == pytest.approx([21])


@pytest.mark.parametrize("rows", ["side,size\nnorth,10\neast,0\n", "10,north\n0,east\n"])
def test_a_files_rows_match_by_name_or_place_and_teach_nothing(rows):
    Path("ask.csv").write_text(rows)
    ours = json_of(f"{PREDICT} --rows ask.csv")
    assert [row["prediction"] for row in ours["predictions"]] == pytest.approx([35, 10])
    assert ours["dropped_rows"] == 2


@pytest.mark.parametrize("fill", ["", "--fill"])
def test_a_value_that_training_never_saw_is_refused_with_its_row_and_the_known_values(fill):
    Path("flats.csv").write_text(FLATS + "Pine,2,,14\nYew,1,up,\n")
    Path("ask.csv").write_text("size,side\n1,east\n2,west\n")
    for options, row, value in [
        ("--rows ask.csv", "Row 2 of ask.csv", "west"),
        ("--at 1,west", "Row 1 of --at", "west"),
        ("--at 1,up", "Row 1 of --at", "up"),
        ("", "Row 8 of flats", "up"),
    ]:
        message = refusal_of(f"{PREDICT} {fill} {options}")
        assert f'{row} has "{value}" in the column "side"' in message
        assert 'values are "east", "north"' in message


def test_a_missing_category_that_training_never_lacked_gets_no_prediction():
    assert predictions_of(f"{PREDICT} --fill --at 1,") == [None]


def test_probabilities_name_their_class_and_the_prediction_follows_the_threshold():
    X, y = (part[50:] for part in load_iris(return_X_y=True))
    theirs = logistic_regression(C=1, solver="newton-cholesky", tol=1e-10).fit(X[:, :2], y)
    chances = theirs.predict_proba([[6, 3]])[0]
    line = "predict iris --classes versicolor,virginica --features 1,2 --at 6,3"
    (head, row), _ = table_of(line)
    assert head[2:] == ["prediction", "score", "P(virginica)"]
    assert (row[2], float(row[4])) == ("versicolor", pytest.approx(chances[1]))
    [moved] = json_of(f"{line} --threshold 0.2")["predictions"]
    assert (moved["prediction"], moved["probabilities"]) == ("virginica", pytest.approx(chances))


def test_several_classes_each_have_a_score_and_an_svm_has_no_probability():
    line = "predict iris --algorithm svm --at 5,3.5,1.4,0.2"
    [ours] = json_of(line)["predictions"]
    assert (ours["prediction"], len(ours["scores"]), ours["probabilities"]) == ("setosa", 3, None)
    assert table_of(line)[0][0][-1] == "score(virginica)"


def test_a_run_that_did_not_converge_is_told_beside_the_csv():
    rows, notes = table_of("predict xor --algorithm perceptron --max-steps 5 --at 0,0")
    assert len(rows) == 2 and "limit of 5 steps" in notes


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("predict iris", "give --at or --rows"),
        (f"{PREDICT} --at 1", 'needs 2 values, not 1: "size", "side"'),
        (f"{PREDICT} --at east,1", "needs a number"),
        (f"{PREDICT} --at 1e99,east", "too large"),
        (f"{PREDICT} --at 1,east --rows flats.csv", "not allowed with"),
        (f"{PREDICT} --lift poly3 --at 1e40,east", "too large"),
        ("predict iris --rows flats.csv", "no column"),
        ("predict xor --algorithm max-margin --at 0,0", "not separable"),
    ],
)
def test_bad_input_names_its_cause(line, cause):
    assert cause in refusal_of(line)
