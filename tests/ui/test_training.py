import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from playground.core.data.problem import prepare
from playground.core.experiment import Experiment
from playground.core.models.algorithms import ALGORITHMS
from playground.core.models.model import Model
from playground.core.scene import Scene, View
from playground.core.training.driver import fit, train
from playground.files.samples import generate
from playground.session import edits
from playground.session.background import training_job
from playground.ui.playback.timeline import _normalized
from tests.ui.driver import RIGHT
from tests.ui.scenes import CIRCLES, CROSSES, XOR, scene

OVERLAPPING = CROSSES, [*CIRCLES, (-2, 0)]
FAR = [[(x + 100, y) for x, y in group] for group in (CROSSES, CIRCLES)]


@pytest.fixture
def user(launch):
    return launch(scene())


def test_keys_and_the_timeline_move_the_playhead(user):
    last, timeline = user.frame.last, user.window.playback_bar.timeline
    for keys, step in ((["Home"], 0), (["Right", "Right"], 2), (["Left"], 1), (["End"], last)):
        user.key(*keys)
        assert user.frame.playhead == step
    user.drag(timeline, QPoint(20, 20), timeline.rect().center())
    assert user.frame.playhead == pytest.approx(last / 2, abs=1)
    user.key("]", "]", "Space")
    assert user.session.playback.speed == 4
    user.until(lambda: not user.session.playback.playing)
    assert user.window.playback_bar.position.text() == f"Step {last} of {last}"
    user.click(user.window.playback_bar.buttons["play"])
    assert user.session.playback.step == 0


def test_playback_keys_survive_clicks_but_a_field_or_a_tabbed_control_keeps_its_own(user):
    settings, last = user.window.sidebar.settings, user.frame.last
    user.click(settings.strength.field)
    user.key("Home")
    assert user.frame.playhead == last
    user.click(settings.strength.slider)
    user.key("Home")
    assert user.frame.playhead == 0
    settings.strength.slider.setFocus()
    strength = user.session.model.C
    user.key("Right")
    assert strength < user.session.model.C
    assert user.frame.playhead == 0
    user.key("Esc", "Right")
    assert user.frame.playhead == 1


def test_an_edit_keeps_the_end_but_rewinds_a_pause(user):
    user.click(user.canvas, user.pixel(0, -1))
    assert user.frame.playhead == user.frame.last
    user.key("Left")
    user.click(user.canvas, user.pixel(0, 1))
    assert (user.frame.playhead, user.session.playback.playing) == (0, False)


def test_during_playback_a_slider_shows_the_finished_fit_and_restarts_on_release(user):
    slider = user.window.sidebar.settings.strength.slider
    user.key("Space")
    user.press(slider, QPoint(slider.width() - 1, 8))
    assert user.frame.selected.outcome
    assert user.frame.selected.model.C == 1e4
    user.release(slider, QPoint(slider.width() - 1, 8))
    assert (user.session.playback.step, user.session.playback.playing) == (0, True)


def test_a_typed_value_is_used_and_a_bad_one_changes_nothing(user):
    field = user.window.sidebar.settings.strength.field
    user.type(field, "1e6")
    for bad, cause in (("-1", "positive"), ("abc", "not a number")):
        user.type(field, bad)
        assert cause in user.message
        assert (user.session.model.C, field.text()) == (1e6, "1000000")
    user.type(field, "2")
    assert not user.message


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_only_the_controls_of_the_chosen_algorithm_show(user, algorithm):
    settings, spec = user.window.sidebar.settings, ALGORITHMS[algorithm]
    user.choose(settings.algorithm, algorithm)
    assert user.session.playback.playing
    assert settings.strength.isVisible() == bool(spec.strength)
    assert settings.penalty.isVisible() == (len(spec.penalties) > 1)
    for penalty in spec.penalties[1:]:
        user.click(settings.penalty.buttons[penalty])
        assert settings.formula.text() == Model(algorithm, penalty).formula(2)
    user.key("End")
    assert user.headline == "0 of 12 wrong"


def test_a_perceptron_step_rings_its_mistake_and_shows_the_arithmetic(launch):
    user = launch(scene(algorithm="perceptron", step=1))
    assert user.sentence == (
        "The ringed point has y = +1 but scores −1, so old w (3, −1) + its arrow (1, 3) "
        "= new w (4, 2), and b = −1 + 1 = 0."
    )
    assert user.frame.problem.train.X[list(user.frame.selected.detail.points)].tolist() == [[1, 3]]
    user.key("Right")
    assert "after 2 updates" in user.sentence


def test_a_standardized_perceptron_adds_the_standardized_point(launch):
    user = launch(scene(([(10, 0)], [(30, 4)]), "perceptron", step=0, standardize=True))
    assert user.sentence.endswith(
        "standardized, old w (0, 0) + its arrow (1, 1) = new w (1, 1), and b = 0 − 1 = −1."
    )


@pytest.mark.parametrize(
    ("troubled", "words"),
    [
        (scene(OVERLAPPING, "perceptron", max_steps=50), "never settles"),
        (scene(OVERLAPPING, "max-margin"), "Not separable"),
        (scene(penalty="none"), "No optimum"),
        (scene(algorithm="least-squares", solver="gd", rate=0.3), "Diverged"),
        (scene(FAR, solver="gd", rate=1e-5), "One rate does not suit"),
        (scene(solver="sgd", max_steps=20), "limit of 20 steps"),
        (scene(solver="gd", max_steps=5, standardize=True), "limit of 5 steps"),
    ],
)
def test_each_ending_says_why_and_its_remedy_converges(launch, troubled, words):
    user = launch(troubled)
    assert words in user.sentence
    user.click(user.window.captions.remedy)
    user.key("End")
    assert user.sentence.startswith("Converged")


def test_on_xor_there_is_no_line_and_the_sentence_says_so(launch):
    user = launch(scene(XOR))
    assert "w = 0" in user.sentence
    assert user.headline == "2 of 4 wrong"


def test_rapid_edits_end_in_the_result_of_a_fresh_run(user):
    places = [user.pixel(x, y) for x, y in np.random.default_rng(0).uniform(-2, 2, (40, 2))]
    for k, at in enumerate(places):
        user.click(user.canvas, at, RIGHT)
        user.drag(user.canvas, at, at + QPoint(25, 0))
        if k % 7 == 0:
            user.key("Ctrl+Z")
    experiment = user.session.experiment
    fresh = fit(prepare(experiment.selection), experiment.models[0], experiment.seed)
    shown = user.frame.runs[0].steps
    assert np.array_equal([s.weights for s in shown], [s.weights for s in fresh.steps])


def test_a_long_run_shows_its_end_first_and_then_becomes_the_run_of_a_fresh_start(launch):
    user = launch(Scene(Experiment(generate(30_000, 2, 1.0, 0, 0))))
    frames = []
    user.session.framed.connect(frames.append)
    user.click(user.canvas, user.pixel(3, 3))
    fresh = fit(prepare(user.session.experiment.selection), user.session.model)
    shown = user.frame.runs[0].steps
    assert np.array_equal([s.weights for s in shown], [s.weights for s in fresh.steps])
    first = next(frame for frame in frames if not frame.training)
    assert first.last < 10 < len(shown)
    np.testing.assert_allclose(first.selected.weights, shown[-1].weights, atol=1e-4)
    assert not any(frame.training for frame in frames[frames.index(first) :])


def test_a_lift_past_the_limit_is_still_explained_after_the_next_edit(launch):
    user = launch(scene(([(1e12, 0)], [(-1e12, 1)])))
    edits.choose_lift(user.session, "poly6")
    assert "too large" in user.sentence
    user.choose(user.window.sidebar.settings.algorithm, "svm")
    assert "too large" in user.sentence


def test_an_error_in_training_reaches_the_user_and_the_next_edit_works(user, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(training_job, "train", lambda *_: 1 / 0)
        user.click(user.canvas, user.pixel(0, -1))
        assert "ZeroDivisionError" in user.message
        assert user.frame.selected.weights is None
    user.failures.clear()
    user.key("Ctrl+Z")
    assert user.headline == "0 of 12 wrong"


def test_closing_in_mid_training_exits_0(tmp_path, monkeypatch):
    program = """
import sys
from PySide6.QtCore import QSettings, QTimer
from playground.ui import app
from tests.ui.scenes import XOR, scene

qt = app.start_qt()
settings = QSettings(sys.argv[1], QSettings.Format.IniFormat)
window = app.open_window(settings, scene(XOR, solver="sgd", max_steps=100_000))
window.session.framed.connect(lambda frame: frame.training and QTimer.singleShot(0, window.close))
sys.exit(qt.exec())
"""
    done = subprocess.run(
        [sys.executable, "-c", program, tmp_path / "settings.ini"],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr


def test_training_that_began_on_the_press_goes_on_after_the_release(user, monkeypatch):
    released, begun = threading.Event(), []

    def held(problem, model, seed):
        begun.append((len(problem.train), model.full_steps))
        while not released.is_set():
            yield None
        return (yield from train(problem, model, seed))

    monkeypatch.setattr(training_job, "train", held)
    at, rows = user.pixel(0, 2), len(user.dataset) + 1
    user.press(user.canvas, at)
    user.until(lambda: begun).release(user.canvas, at)
    released.set()
    assert user.headline.endswith(f"of {rows} wrong")
    assert begun == [(rows, True), (rows, False)]


def test_nothing_plays_unseen_behind_your_own_line(user):
    user.key("Space", "L")
    assert not user.session.playback.playing
    user.settle().key("Space")
    assert user.session.playback.playing and not user.frame.selected.is_own_line


@pytest.mark.parametrize("picture", ["2d", "3d", "score"])
def test_lda_speaks_of_an_ellipse_only_where_one_is_drawn(launch, picture):
    user = launch(replace(scene(algorithm="lda"), view=View(picture), step=2))
    assert "covariance" in user.sentence and ("ellipse" in user.sentence) == (picture == "2d")


def test_the_timeline_does_not_stretch_rounding_noise_into_a_curve():
    heights, _ = _normalized(30 + np.array([3e-11, 0, 4e-11]))
    assert heights.max() < 0.01
    assert _normalized(np.array([30.01, 30]))[0].tolist() == [1, 0]
