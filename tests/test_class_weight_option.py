import json

import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import RidgeClassifier

import playground
from playground.cli import main
from playground.core.limits import BadInput

X, Y = (part[50:] for part in load_iris(return_X_y=True))
EXPECTED = RidgeClassifier(class_weight={2: 5}).fit(X, Y).coef_.ravel()
IRIS = ["iris", "--classes", "versicolor,virginica", "--algorithm", "least-squares"]


def test_the_command_line_finds_the_class_and_a_saved_file_keeps_its_weight(capsys, tmp_path):
    saved = str(tmp_path / "a.playground")
    every = ["--features", "1,2,3,4"]
    assert main(["export", *IRIS, *every, "--class-weight", "Virginica=5", "-o", saved]) == 0
    capsys.readouterr()
    assert main(["fit", saved, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["coef"][0] == pytest.approx(EXPECTED)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("rose=2", "no class"), ("virginica", "neither"), ("virginica=0", "positive")],
)
def test_a_bad_class_weight_is_refused(capsys, text, cause):
    assert main(["fit", *IRIS, "--class-weight", text]) == 2
    assert cause in capsys.readouterr().err


def test_python_takes_a_dict():
    result = playground.fit(X, Y, algorithm="least-squares", class_weight={2: 5})
    assert result.coef[0] == pytest.approx(EXPECTED)
    with pytest.raises(BadInput, match="no class"):
        playground.fit(X, Y, class_weight={7: 5})
