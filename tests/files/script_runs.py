"""Runs an exported script, and holds what it prints for Linear Playground against our own run."""

import contextlib
import io
from dataclasses import dataclass

import numpy as np
import pytest

from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import Scene
from playground.core.task import finish
from playground.files.scripts.script import sklearn_script
from playground.session.frame import fresh_frame


@dataclass
class Result:
    source: str
    text: str
    about: str
    names: dict
    theirs: np.ndarray
    ours: np.ndarray
    errors: np.ndarray  # A row for each measure: theirs, then ours.


def run_script(dataset, model, selected=0, features=(0, 1), lift="none", fill=False, **settings):
    models = (Model(),) * selected + (model,)
    experiment = Experiment(dataset, Features(features, lift, fill), models, **settings)
    source, names = finish(sklearn_script(experiment, selected)), {"__name__": "__main__"}
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(source.encode(), names)
    text = output.getvalue()
    about, _, table = text.rpartition("   Linear Playground\n")
    lines = [line.split()[:2] for line in table.splitlines() if line.startswith("  ")]
    numbers = np.array(lines, dtype=float)

    fit = finish(fresh_frame(Scene(experiment))).fits[selected]
    weights = fit.step.weights
    if fit.problem.features.is_sparse:
        assert np.array(names["PLAYGROUND_WEIGHTS"]) == pytest.approx(weights, rel=1e-7)
        order = np.argsort(-weights[:, :-1], kind="stable")
        shown = [[*dict.fromkeys([*row[:10], *row[-10:]]), -1] for row in order]
        weights = np.take_along_axis(weights, np.array(shown), axis=1)
    theirs, ours = numbers[: weights.size].T.reshape(2, *weights.shape)
    errors = numbers[weights.size :]
    assert ours == pytest.approx(weights, rel=1e-7)
    if fit.problem.classes and fit.weights is not None:
        assert errors[:, 1].tolist() == [fit.errors, fit.test_errors][: len(errors)]
    return Result(source, text, " ".join(about.split()), names, theirs, ours, errors)


def assert_agreement(result, tolerance=1e-3):
    assert "should agree" in result.about and "remarks" not in result.about
    assert result.theirs == pytest.approx(result.ours, abs=tolerance * np.abs(result.ours).max())
    assert result.errors[:, 0] == pytest.approx(result.errors[:, 1], rel=1e-6, abs=1e-9)
