import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import RidgeClassifier

from playground.cli import main
from tests.datasets import names_of
from tests.oracle import logistic_regression

MAIN = str(Path(__file__).parents[1] / "main.py")
TABLE = (
    "id,Width (cm),mass,z,kind\n1,1,5,0,äpfel\n2,2,3,1,äpfel\n3,4,4,1,梨\n4,5,9,0,梨\n5,,1,0,梨\n"
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text(TABLE, encoding="utf-8")


@pytest.fixture
def run(capsys):
    def run(line, *more):
        assert main([*line.split(), *more]) == 0
        out, err = capsys.readouterr()
        assert err == ""
        return json.loads(out, parse_constant=pytest.fail) if "--json" in line else out

    return run


@pytest.fixture
def window(monkeypatch):
    """What the command line hands to the window, which has tests of its own."""
    calls = []

    def run(scene=None, path=None, lesson=None, table=None, waiting=(), unread=None, notes=()):
        calls.append(
            SimpleNamespace(scene=scene, path=path, lesson=lesson, table=table, waiting=waiting)
        )
        return 0

    app = SimpleNamespace(run=run)
    monkeypatch.setitem(sys.modules, "playground.ui.app", app)
    return calls


def test_fit_prints_scikit_learns_weights_in_its_shapes(run):
    X, y = load_iris(return_X_y=True)
    ours = run("fit iris --algorithm least-squares --alpha 2 --json")
    theirs = RidgeClassifier(alpha=2).fit(X, y)
    assert np.allclose(ours["coef"], theirs.coef_, atol=1e-4)
    assert np.allclose(ours["intercept"], theirs.intercept_, atol=1e-4)
    assert ours["errors"] == np.count_nonzero(theirs.predict(X) != y)
    assert (ours["rows"], ours["ending"], ours["test"]) == (150, "converged", None)
    assert [entry["separable"] for entry in ours["separability"]] == [True, False, False]


def test_features_and_classes_are_found_by_loose_names_or_numbers(run):
    ours = run("fit Iris --json --features Petal.Width,1 --classes VIRGINICA,versicolor")
    assert ours["features"] == ["petal width (cm)", "sepal length (cm)"]
    assert (ours["classes"], ours["rows"]) == (["versicolor", "virginica"], 100)
    assert run("fit t.csv --json --features width,3")["features"] == ["Width (cm)", "mass"]


def test_a_table_trains_on_every_column_but_its_id(run):
    ours = run("fit t.csv --json")
    assert (ours["features"], ours["dropped_rows"]) == (["Width (cm)", "mass", "z"], 1)
    assert run("fit t.csv --json --label z")["classes"] == ["0", "1"]


def test_the_verdict_gives_the_gap_or_the_fewest_errors(run):
    assert run("fit t.csv --features width --json")["separability"][0]["width"] == pytest.approx(2)
    Path("xor.csv").write_text("0,0,a\n1,1,a\n0,1,b\n1,0,b\n")
    ours = run("fit xor.csv --algorithm max-margin --json")
    assert (ours["ending"], ours["coef"], ours["intercept"]) == ("not-separable", None, None)
    assert ours["separability"][0]["fewest_errors"] == 1


def test_negative_numbers_need_no_equals_sign(run):
    Path("n.csv").write_text("x,y,label\n-1,0,-1\n1,0,1\n9,9,2\n")
    ours = run("fit n.csv --algorithm perceptron --classes -1,1 --start 2,-1,0 --json")
    assert (ours["coef"], ours["steps"]) == ([[2, -1]], 0)
    assert run("fit n.csv --algorithm perceptron --classes -1,1 --start -1,1,0 --json")["steps"]


def test_sweep_prints_each_value_in_order(run):
    X, y = load_iris(return_X_y=True)
    ours = run("sweep iris --classes versicolor,virginica --values 10,0.1 --json")
    for entry, C in zip(ours["sweep"], (10, 0.1), strict=True):
        theirs = logistic_regression(C=C, solver="newton-cholesky", tol=1e-10).fit(X[50:], y[50:])
        assert entry["value"] == C
        assert np.allclose(entry["coef"], theirs.coef_, rtol=1e-3)
    assert ours["best"] in (10, 0.1)
    assert "5-fold" in run("sweep iris --values 1")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("iris --test-share 0.3", "Held out:"),
        ("xor --algorithm perceptron --shuffle --max-steps 5", "limit of 5 steps"),
        ("xor --algorithm max-margin", "overlap"),
        ("two-clouds --penalty none", "No optimum"),
        ("iris --algorithm least-squares --solver gd --rate 10", "Diverged"),
        ("t.csv", "Left out 1 row"),
    ],
)
def test_every_ending_is_told_in_words_and_exits_0(run, options, words):
    assert words in run(f"fit {options}")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fit", "DATA"),
        ("fot iris", "a command"),
        ("fit irs", "iris"),
        ("--lesson absent", "no lesson absent"),
        ("iris --lesson absent", "alone"),
        ("fit absent.csv", "does not exist"),
        ("fit .", "folder"),
        ("fit iris --colour red", "--colour"),
        ("fit iris --algorithm forest", "forest"),
        ("fit iris --C x", "not a number"),
        ("fit iris --C -1e-3", "positive"),
        ("fit iris --C nan", "positive"),
        ("fit iris --alpha 1", "--alpha does not apply"),
        ("fit iris --penalty none --C 1", "--penalty none"),
        ("fit iris --rate 1", "--solver auto"),
        ("fit iris --shuffle", "--shuffle"),
        ("fit iris --algorithm svm --penalty l1", "l1"),
        ("fit iris --algorithm lda --max-steps 5", "--max-steps"),
        ("fit iris --algorithm lda --multiclass ovr", "--multiclass"),
        ("fit iris --start 1,2", "5 numbers"),
        ("fit iris --features height", "height"),
        ("fit iris --features 0", "from 1 to 5"),
        ("fit iris --features 1,1", "twice"),
        ("fit iris --features 1,,2", "missing"),
        ("fit iris --classes setosa", "two classes"),
        ("fit iris --classes rose", "rose"),
        ("fit iris --label height", "species"),
        ("fit iris --sheet 1", "--sheet"),
        ("fit iris --lift product", "two features"),
        ("fit iris --test-share 1", "share"),
        ("fit iris --seed -1", "seed"),
        ("fit t.csv --features kind", "label"),
        ("fit t.csv --encoding ascii", "--encoding"),
        ("sweep iris --algorithm lda", "no C or alpha"),
        ("sweep iris --C 1", "--values"),
        ("sweep iris --solver gd", "--solver"),
        ("sweep iris --values 1,0", "positive"),
        ("export iris -o a.bmp", ".png"),
        ("export iris -o absent/a.csv", "folder"),
        ("export t.csv -o ./t.csv", "input"),
        ("absent.lesson", "does not exist"),
        ("a.lesson --C 3", "alone"),
        ("export iris --view 3d -o a.csv", "--view"),
        ("export iris --features 1 --view 3d -o a.png", "choose from 2d, score"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(capsys, line, cause):
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err
    assert Path("t.csv").read_text(encoding="utf-8") == TABLE


def test_a_saved_file_gives_the_same_run_and_options_override_it(run):
    options = "--features 2,4 --classes setosa,virginica --solver sgd --seed 3 --max-steps 40"
    run(f"export iris {options} --test-share 0.2 -o a.playground --keep sepallength,petallength")
    direct = run(f"fit iris {options} --test-share 0.2 --json")
    assert run("fit a.playground --json") | {"seconds": 0} == direct | {"seconds": 0}
    changed = run("fit a.playground --algorithm lda --features 1,2,3 --json")
    assert (changed["algorithm"], len(changed["features"])) == ("lda", 3)


def test_exported_points_keep_every_column_and_the_chosen_classes(run):
    run("export iris --classes setosa,virginica -o a.csv")
    ours, direct = run("fit a.csv --json"), run("fit iris --classes setosa,virginica --json")
    assert (ours["coef"], ours["features"]) == (direct["coef"], direct["features"])


def test_the_window_opens_on_two_features_and_keeps_the_other_columns(run, window):
    for line in ("", "penguins", "t.csv", "iris --features 1,2,3", "--algorithm svm"):
        run(line)
    plain, penguins, table, cube, clouds = (call.scene for call in window)
    assert plain is None
    assert penguins.experiment.models[0].standardize
    # The F ratios are 18, 0.05 and 0.09.
    assert (table.experiment.features.columns, len(names_of(table.experiment.dataset))) == (
        (1, 3),
        4,
    )
    assert (table.view.picture, cube.view.picture) == ("2d", "3d")
    assert clouds.experiment.models[0].algorithm == "svm"
    run("export iris -o a.playground")
    run("a.playground")
    assert [call.path for call in window] == [None] * 5 + [Path("a.playground")]


def test_a_listed_lesson_opens_the_window(run, window):
    lesson, title = run("lessons").splitlines()[0].split(maxsplit=1)
    run("--lesson", lesson)
    assert [(call.scene, call.path, call.lesson) for call in window] == [(None, None, lesson)]
    assert title[0].isupper()


def test_a_lesson_file_opens_the_window_and_no_other_command(run, window, capsys):
    shutil.copy(Path(__file__).parent / "files" / "version-1-draft.lesson", "Week.LESSON")
    run("Week.LESSON")
    run("--lesson Week.LESSON")
    assert [(call.path.name, call.lesson.title) for call in window] == [
        ("Week.LESSON", "Week 1")
    ] * 2
    assert main(["fit", "Week.LESSON"]) == 2 and "is a lesson" in capsys.readouterr().err


def test_the_window_learns_of_a_files_other_scenes_and_of_a_tables_file(run, window):
    run("", str(Path(__file__).parent / "files" / "version-1-autosave.playground"))
    run("t.csv")
    assert len(window[0].waiting) == 2 and window[1].table.path == Path("t.csv").absolute()


def test_commands_without_a_picture_never_import_qt():
    program = f"""
import sys
sys.path.insert(0, {str(Path(MAIN).parent)!r})
from playground.cli import main
for line in ("lessons", "fit t.csv", "sweep iris --values 1", "export iris -o a.csv",
             "export iris -o a.playground", "export iris -o a.py"):
    assert main(line.split()) == 0
assert not [name for name in sys.modules if name.startswith(("PySide6", "pyqtgraph"))]
"""
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)


def test_output_survives_an_ascii_console():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [sys.executable, MAIN, "fit", "t.csv"], capture_output=True, env=environment
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"\xe4pfel" in done.stdout


def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = subprocess.run(
            [sys.executable, MAIN, "fit", "xor"], stdout=pipe, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (0, b"")
