"""Words and sparse features in the window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from scipy.sparse import csr_array, random_array

from playground.core.data.columns import CategoryColumn, NumberColumn, SparseColumn
from playground.core.data.dataset import Dataset
from playground.core.data.encodings import VectorEncoding
from playground.core.data.features import Features
from playground.core.data.table import Table
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import Scene, View
from playground.core.task import finish
from playground.files.builtin import BUILT_IN
from playground.files.saved import save_scene
from playground.session import edits
from playground.ui.export import writing
from playground.ui.panels.strongest import both_ends
from tests.datasets import dataset_of
from tests.scenes import load_scene
from tests.ui.driver import name_of

REVIEWS = Experiment(BUILT_IN["reviews"].load(), Features((0,)))
NOTES = dataset_of(
    "y",
    text=("note",),
    stars=[5, 1, 2, 4],
    note=["Good, good case", "bad case", "not good", "good"],
    y=[*"pnnp"],
)


def wide(classes):
    random = np.random.default_rng(0)
    vectors = csr_array(random_array((90, 3_000), density=0.01, rng=random))
    label = NumberColumn("y", random.normal(size=90))
    if classes:
        label = CategoryColumn("y", np.arange(90) % classes, tuple("abc"[:classes]))
    return Dataset.labeled("wide", Table((SparseColumn("x", np.arange(90), vectors), label)), 1)


def commands(user):
    return {name_of(action) for action in user.window.menu_bar.commands if action.isVisible()}


def test_words_start_from_zero_unless_a_random_start_is_chosen(launch):
    user = launch(Scene(Experiment(NOTES, Features((1,))), step=0))
    assert not user.frame.selected.weights.any()
    user.session.commit_model(replace(user.session.model, start="random"))
    assert user.frame.selected.run.steps[0].weights.any()


def test_keys_in_the_field_are_text_until_enter_and_also_in_a_presentation(launch):
    user = launch(Scene(REVIEWS))
    user.key("F11")
    field = user.settle().window.plot.sentence
    user.click(field)
    user.key(*"I", "Space", *"LIKE", "?", "Home", "Del")
    assert user.frame.view.sentence.lower() == " like?"
    assert user.session.experiment is REVIEWS and not user.session.playback.playing
    user.key("Return", "Home")
    assert user.frame.playhead == 0 and user.window.appearance.presenting


def test_a_typed_sentence_is_spoken_and_exported_and_a_scene_brings_its_own(launch):
    user = launch(Scene(REVIEWS))
    bare = finish(writing.image_of(user.session.scene, user.frame))
    user.type(user.window.plot.sentence, "Great sound, but the battery is terrible")
    assert "terrible −1.22, with b: 1.25" in user.settle().canvas.accessibleDescription()
    assert finish(writing.image_of(user.session.scene, user.frame)) != bare
    user.session.load(Scene(REVIEWS, View("score", sentence="poor")))
    assert user.window.plot.sentence.text() == "poor"


def test_a_saved_scene_keeps_its_sentence(tmp_path):
    path, view = tmp_path / "a.playground", View("score", sentence='Not "bad" <b>é</b>')
    finish(save_scene(Scene(Experiment(NOTES, Features((1,))), view), path))
    assert finish(load_scene(path)).view == view


def test_choosing_text_brings_the_field_and_puts_away_what_needs_axes(launch):
    experiment = Experiment(NOTES, Features((0,), "poly2"), line=(1.0, 0.0, -3.0))
    user = launch(Scene(experiment, View(panel="landscape")))
    window, needing_axes = user.window, {"Your Own Line", "Spray", "2D", "Confidence Shading"}
    assert window.plot.sentence.isHidden() and needing_axes <= commands(user)
    edits.choose_features(user.session, (1,))
    assert user.frame.problem.features.names == ("bad", "case", "good", "not")
    assert window.plot.sentence.isVisible() and not needing_axes & commands(user)
    assert window.panels.tabs["landscape"].isHidden() and window.panels.tabs["weights"].isChecked()
    assert "its words" in window.sidebar.sentence.columns.accessibleName()
    user.click(user.canvas, QPoint(100, 200))
    assert user.dataset is NOTES and not user.failures
    user.key("Ctrl+Z")
    assert user.settle().window.plot.sentence.isHidden()
    assert window.panels.tabs["landscape"].isVisible()


def test_the_form_keeps_a_typed_sentence_as_a_row(launch):
    user = launch(Scene(Experiment(NOTES, Features((0, 1))), View(sentence="not bad")))
    user.key("Ctrl+P")
    user.click(user.settle().window.points.form.keep_button)
    assert [column.text(4) for column in user.dataset.table.columns] == ["3", "not bad", ""]
    assert user.frame.problem.unlabeled.X.toarray().tolist() == [[3, 1, 0, 0, 1]]


def test_the_weights_tab_lists_both_ends_and_counts_what_l1_leaves(launch):
    assert both_ends(np.array([1, -3, 0, 2, 5, -1.0]), 3) == [4, 3, 1]
    assert both_ends(np.array([1, -3, 0, -2, -5, -1.0]), 4) == [0, 3, 1, 4]
    user = launch(Scene(replace(REVIEWS, models=(Model(penalty="l1", C=0.2),))))
    used = np.count_nonzero(user.frame.selected.weights[0, :-1])
    content = user.window.panels.shown.content
    assert used < 50 and content.caption == f"{used} of 1,863 weights are not zero."
    names = [entry.name for entry in content.drawing.entries]
    assert (names[0], names[-1]) == ("great", "not")


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_no_part_of_the_window_spells_out_a_sparse_matrix(launch, monkeypatch, tmp_path, classes):
    def one_row(matrix, *args, **kwargs):
        assert matrix.shape[0] == 1
        return toarray(matrix, *args, **kwargs)

    toarray = csr_array.toarray
    monkeypatch.setattr(csr_array, "toarray", one_row)
    monkeypatch.setattr(VectorEncoding, "names", property(lambda _: pytest.fail("every name")))
    models = (Model(), Model("perceptron", "none")) if classes else (Model("least-squares"),)
    experiment = Experiment(wide(classes), Features((0,)), models, test_share=0.2)
    user = launch(Scene(experiment))
    assert user.window.plot.sentence.isHidden() and "Predict a Point" not in commands(user)
    user.key("Ctrl+T")
    user.move(user.canvas, user.pixel_of_row(0))
    for panel in ("weights", "loss", "errors", *["choose"] * (classes == 2)):
        user.session.look(panel=panel, enlarged=panel == "choose")
        user.settle().window.grab()
        assert not user.window.panels.shown.content.sentence
    finish(writing.write(tmp_path / "a.svg", user.session.scene, user.frame))
    assert (
        "3,000 features · 99% of the values are zero" in user.window.sidebar.result.sparsity.text()
    )
    assert not user.failures


def test_the_table_of_points_has_the_sentence_beside_its_prediction(launch):
    user = launch(Scene(Experiment(NOTES, Features((0, 1)))))
    user.key("Ctrl+T")
    model = user.settle().window.points.table.model
    assert [model.index(0, k).data() for k in range(3)] == ["p", "p", "Good, good case"]
