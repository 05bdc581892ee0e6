"""`playground.fit` and `playground.show`, as a student calls them."""

import os
import subprocess
import sys
from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from sklearn.svm import SVC

import playground
from playground.core.solvers.perceptron import perceptron
from playground.core.training import custom_solver
from tests.core.problems import HARD_IRIS, IRIS

NAND = [[0, 0], [0, 1], [1, 0], [1, 1]]


def test_the_result_is_scikit_learns():
    X, y = HARD_IRIS
    ours, theirs = playground.fit(X, y, algorithm="svm", C=10), SVC(kernel="linear", C=10, tol=1e-8)
    theirs.fit(X, y)
    assert ours.coef == pytest.approx(theirs.coef_, abs=1e-2)
    assert ours.intercept == pytest.approx(theirs.intercept_, abs=1e-2)
    assert ours.predict(X).tolist() == theirs.predict(X).tolist()
    assert (ours.errors, ours.ending) == (np.count_nonzero(theirs.predict(X) != y), "converged")


@pytest.mark.parametrize(
    ("low", "high"), [(-1, 1), (-2, -1), (False, True), ("no", "yes"), (0.5, 1e9), (1, "a")]
)
@pytest.mark.parametrize("kind", [list, partial(np.array, dtype=object), np.array])
def test_labels_of_any_kind_come_back_as_they_were(low, high, kind):
    y = kind([high, high, high, low])
    result = playground.fit(NAND, y, algorithm="perceptron")
    assert (result.coef.tolist(), result.intercept.tolist(), result.steps) == ([[-3, -2]], [4], 18)
    assert result.predict(NAND).tolist() == list(y)


@pytest.mark.parametrize("y", [["a", "a", None, "b", "b"], [1, 1, np.nan, 2, 2.0]])
def test_rows_that_lack_a_value_are_left_out(y):
    result = playground.fit([0, np.nan, 50, 2, 4], y, algorithm="max-margin")
    assert (result.coef.item(), result.intercept.item()) == pytest.approx((1, -1))
    assert result.predict([0.9, 1.1]).tolist() == [y[0], y[-1]]


def test_a_class_whose_rows_are_all_left_out_takes_no_ones_label():
    assert playground.fit([np.nan, 0, 1], list("abc")).predict([1]).tolist() == ["c"]


def test_predict_lifts_and_takes_a_single_row():
    result = playground.fit(NAND, [[0], [1], [1], [0]], lift="product", C=np.int64(1000))
    assert result.predict(NAND).tolist() == [0, 1, 1, 0]
    assert result.predict([0, 1]).tolist() == [1]


def test_several_classes_and_held_out_rows():
    result = playground.fit(*IRIS, multiclass="softmax", test_share=0.3, max_steps=1e3)
    assert result.coef.shape == (3, 4)
    assert result.errors + result.test_errors == np.count_nonzero(
        result.predict(IRIS[0]) != IRIS[1]
    )


def test_without_a_boundary_there_are_no_weights_and_no_predictions():
    result = playground.fit(NAND, [0, 1, 1, 0], algorithm="max-margin")
    assert (result.ending, result.coef) == ("not-separable", None)
    with pytest.raises(ValueError, match="not separable"):
        result.predict(NAND)


@pytest.mark.parametrize(
    ("X", "y", "options", "words"),
    [
        (NAND, [0, 1], {}, "one label for each of the 4 rows"),
        ([[0, 1], [2]], [0, 1], {}, "all of one length"),
        ([[1], ["b"]], [0, 1], {}, "real numbers only, but has 'b'"),
        ([0, np.inf], [0, 1], {}, "too large"),
        ([0, 1], [1, 1], {}, "two classes"),
        ([], [], {}, "two classes"),
        (range(300), range(300), {"task": "classification"}, "300 classes are too many"),
        ([0, 1], [0, 1], {"C": "big"}, "C must be a number"),
        ([0, 1], [0, 1], {"C": -1}, "positive"),
        ([0, 1], [0, 1], {"algorithm": "forest"}, "choose from perceptron"),
        ([0, 1], [0, 1], {"alpha": 1}, "alpha does not apply to algorithm logistic, which has C"),
        ([0, 1], [0, 1], {"algorithm": perceptron}, "as solver"),
    ],
)
def test_bad_input_names_its_cause(X, y, options, words):
    with pytest.raises(ValueError, match=words):
        playground.fit(X, y, **options)


def test_penalty_none_may_be_spelled_as_in_scikit_learn():
    assert playground.fit(NAND, [1, 1, 1, 0], penalty=None).ending == "no-optimum"


class Frame:
    """As much of a data frame as is used."""

    def __init__(self, **columns):
        self.columns, self.rows = list(columns), list(zip(*columns.values(), strict=True))

    def __array__(self, dtype=None, copy=None):
        return np.array(self.rows, dtype=object)


def test_the_columns_of_a_data_frame_are_matched_by_name():
    result = playground.fit(Frame(h=[1, 2, None, 8, 9], w=[50, 50, 50, 50, 50]), [0, 0, 0, 1, 1])
    assert result.predict(Frame(name=["a", "b"], w=[50, 50], h=[1, 9])).tolist() == [0, 1]
    with pytest.raises(ValueError, match="lacks the column 'h'"):
        result.predict(Frame(height=[1], w=[50]))
    with pytest.raises(ValueError, match="Column 'name' of X"):
        playground.fit(Frame(h=[1, 2, 3], name=["a", "b", "c"]), [0, 1, 1])


def test_an_unknown_option_lists_the_known_ones():
    with pytest.raises(TypeError, match="no option c: choose from algorithm, penalty, C"):
        playground.fit([0, 1], [0, 1], c=1)


def mine(X, y):
    w, b = np.zeros(X.shape[1]), 0
    for _ in range(100):
        for x, label in zip(X, y, strict=True):
            if label * (w @ x + b) <= 0:
                w += label * x
                b += label
                yield w, b


@pytest.mark.parametrize("solver", [mine, perceptron, partial(perceptron, rate=1)])
def test_a_students_perceptron_matches_ours(solver):
    result = playground.fit(NAND, [1, 1, 1, -1], solver=solver)
    assert (result.coef.tolist(), result.steps, result.ending) == ([[-3, -2]], 18, "returned")


def test_it_is_run_for_each_class_against_the_rest_and_stopped_at_the_limit():
    X = IRIS[0] * 10
    ours = playground.fit(X.round(), IRIS[1], algorithm="perceptron", max_steps=40)
    theirs = playground.fit(X.round(), IRIS[1], solver=mine, max_steps=40)
    assert (theirs.coef.tolist(), theirs.ending) == (ours.coef.tolist(), "step-limit")


def test_it_may_spoil_its_data_and_yield_any_kind_of_number():
    def rough(X, y):
        X[:], y[:] = 0, 0
        yield [[Fraction(-1)], [-1]], np.array([1.5])

    assert playground.fit(NAND, [1, 1, 1, 0], solver=rough).errors == 0


def raises(X, y):
    yield X[0], 0
    yield X[99], 0


def too_long(X, y):
    yield np.zeros(3), 0


def not_a_number(X, y):
    yield [np.nan, 0], 0


def no_pair(X, y):
    yield np.zeros(2)


def three(X, y):
    yield np.zeros(2), 0, 1


def no_b(X, y):
    yield np.zeros(2), None


def returns(X, y):
    return np.zeros(2), 0


def exits(X, y):
    sys.exit()
    yield


def spins(X, y):
    while True:
        pass
    yield


def one_argument(X):
    yield


@pytest.mark.parametrize(
    ("solver", "lines", "words"),
    [
        (raises, [2], "raised IndexError: index 99 is out of bounds"),
        (too_long, [1], "yielded a w of shape (3,), where one number for each feature is needed"),
        (not_a_number, [1], "yielded NaN."),
        (no_pair, [1], "yielded ndarray, where a pair (w, b) is needed."),
        (three, [1], "yielded 3 values, where a pair (w, b) is needed."),
        (no_b, [1], "yielded a w or a b that is not made of real numbers."),
        (returns, [1], "has no yield."),
        (exits, [1], "raised SystemExit."),
        (spins, [1, 2], "has run for 0 seconds without a yield."),
        (one_argument, [0], "raised TypeError: one_argument() takes 1 positional argument"),
    ],
)
def test_a_fault_gets_a_sentence_with_its_line(monkeypatch, solver, lines, words):
    if solver is spins:
        monkeypatch.setattr(custom_solver, "PATIENCE_SECONDS", 0.2)
    with pytest.raises(ValueError) as failure:
        playground.fit(NAND, [1, 1, 1, 0], solver=solver)
    places = [solver.__code__.co_firstlineno + line for line in lines]
    assert str(failure.value).startswith(
        tuple(f"At line {n}, {solver.__name__} {words}" for n in places)
    )


def python(code, tmp_path):
    (script := tmp_path / "homework.py").write_text(code)
    root = Path(playground.__file__).parents[1]
    # Without the limits on threads that this process has set for itself.
    inherited = {name: value for name, value in os.environ.items() if "_THREADS" not in name}
    environment = inherited | {"PYTHONPATH": str(root)}
    done = subprocess.run(
        [sys.executable, script], env=environment, capture_output=True, text=True, timeout=100
    )
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done.stdout


def test_importing_and_fitting_load_no_qt_and_leave_the_environment_alone(tmp_path):
    code = """
import os, sys
before = dict(os.environ)
import playground
playground.fit([0, 1], [0, 1]), playground.show
print(dict(os.environ) == before, [m for m in sys.modules if m.startswith(("PySide", "pyqtgraph"))])
"""
    assert python(code, tmp_path) == "True []\n"


SHOWING = """
import gc, signal, sys, time
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication
import playground

# Beside this script, and not among the user's own: on Windows no variable moves them.
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.path[0])

def close_when_shown():
    windows = [w for w in app.topLevelWidgets() if hasattr(w, "session") and w.isVisible()]
    if windows and (frame := windows[0].session.frame) and frame.runs[0].steps:
        print(len(frame.problem.train), frame.selected.model.spec.name)
        windows[0].close()

app = QApplication([])
timer = QTimer(interval=300)
timer.timeout.connect(close_when_shown)
timer.start()
"""


def test_the_window_opens_again_and_leaves_the_interpreter_as_it_was(tmp_path):
    code = """
state = lambda: (gc.isenabled(), sys.getswitchinterval(), sys.excepthook, signal.getsignal(2))
before = state()
playground.show([[0, 0], [1, 1], [2, 0]], [-1, 1, 1], algorithm="svm")
playground.show()
print(state() == before, app.topLevelWidgets())
"""
    assert python(SHOWING + code, tmp_path) == "3 Linear SVM\n28 Logistic regression\nTrue []\n"


def test_ctrl_c_closes_the_window_and_stops_the_script(tmp_path):
    code = """
timer.stop()
QTimer.singleShot(0, lambda: signal.raise_signal(signal.SIGINT))
try:
    playground.show()
except KeyboardInterrupt:
    print(app.topLevelWidgets())
"""
    assert python(SHOWING + code, tmp_path) == "[]\n"


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "time.sleep(1000)",
        "while True:\n        try:\n            while True: pass\n        except: pass",
    ],
)
def test_the_window_answers_and_quits_under_a_solver_that_never_yields(tmp_path, loop):
    code = f"def stuck(X, y):\n    {loop}\n    yield\nplayground.show(solver=stuck)\n"
    code += "used = time.process_time(); time.sleep(0.5); print(time.process_time() - used < 0.2)"
    assert python(SHOWING + code, tmp_path) == "28 stuck()\nTrue\n"
