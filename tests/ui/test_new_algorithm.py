"""One loss and one row are all that a new algorithm takes. This is the example of the docs."""

import json
import runpy
from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize

import playground
from playground.cli import main
from playground.core.models.algorithms import ALGORITHMS, Algorithm
from playground.core.objective.losses import Loss
from playground.core.scene import PANELS
from tests.core.problems import HARD_IRIS, IRIS
from tests.ui.scenes import scene


class Exponential(Loss):
    name = "exponential loss"
    formula = "exp(−y f(x))"
    may_lack_optimum = True

    def value(self, y, f):
        return np.exp(-y * f)

    def slope(self, y, f):
        return -y * np.exp(-y * f)

    def curvature(self, y, f):
        return np.exp(-y * f)


@pytest.fixture(autouse=True)
def row(monkeypatch):
    added = Algorithm("exponential", "Exponential loss", "AdaBoost's loss.", loss=Exponential())
    monkeypatch.setitem(ALGORITHMS, added.id, added)


@pytest.mark.parametrize(
    "options",
    [{}, {"start": (900, -900, 0, 0, 0)}, {"solver": "gd"}, {"solver": "sag", "max_steps": 50_000}],
)
def test_it_reaches_the_optimum(options):
    X, y = HARD_IRIS
    A = np.c_[X - X.mean(axis=0), np.ones(len(y))] * (2 * y - 1)[:, None]
    best = minimize(lambda v: v[:-1] @ v[:-1] / 2 + np.exp(-A @ v).sum(), np.zeros(5)).fun
    result = playground.fit(X, y, algorithm="exponential", **options)
    assert (result.ending, result.objective) == ("converged", pytest.approx(best, rel=1e-6))


@pytest.mark.parametrize("solver", ["auto", "gd", "sgd", "sag"])
def test_it_says_where_there_is_no_optimum(capsys, solver):
    words = f"fit two-clouds --algorithm exponential --penalty none --solver {solver} --json"
    assert main([*words.split(), "--max-steps", "200"]) == 0
    assert json.loads(capsys.readouterr().out)["ending"] == "no-optimum"


@pytest.mark.parametrize(
    "options", ["iris", "iris --penalty l1 --standardize", "moons --lift poly2"]
)
def test_its_script_agrees(tmp_path, capsys, options):
    path = tmp_path / "script.py"
    assert main(["export", *options.split(), "--algorithm", "exponential", "-o", str(path)]) == 0
    runpy.run_path(str(path), run_name="__main__")
    table = capsys.readouterr().out.rpartition("Linear Playground\n")[2]
    theirs, ours = np.array([line.split()[:2] for line in table.splitlines()], float).T
    assert len(ours) > 5 and theirs == pytest.approx(ours, abs=1e-3)


class PseudoHuber(Loss):
    """It curves most at f = y, and not at the boundary."""

    name, formula, may_lack_optimum = "pseudo-Huber loss", "√(1 + (y − f(x))²)", False

    def value(self, y, f):
        return np.hypot(1, f - y)

    def slope(self, y, f):
        return (f - y) / np.hypot(1, f - y)

    def curvature(self, y, f):
        return np.hypot(1, f - y) ** -3


def test_the_automatic_rate_is_safe_wherever_a_loss_curves_most(monkeypatch):
    monkeypatch.setitem(ALGORITHMS, "huber", Algorithm("huber", "Huber", "", loss=PseudoHuber()))
    X, y = IRIS[0][:100], IRIS[1][:100]
    assert playground.fit(X, y, algorithm="huber", solver="gd").ending == "converged"


def test_the_window_shows_it_in_every_panel(launch):
    user = launch(scene(algorithm="exponential"))
    assert user.window.sidebar.settings.formula.text() == "minimize ½‖w‖² + C Σ exp(−y f(x))"
    assert user.sentence == "Converged. No other line has a lower objective."
    for line, selected in ((None, 0), ((-1e6, 0, 0), -1)):
        user.session.commit(replace(user.session.experiment, line=line), selected=selected)
        for panel in PANELS[1:]:
            user.session.look(panel=panel)
            user.settle().window.grab()
            assert user.window.panels.shown.content.text
