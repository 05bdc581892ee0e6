"""The points that the window makes up."""

from dataclasses import replace

import pytest
from PySide6.QtTest import QTest

from playground.core.models.model import Model
from playground.session.edits import first_scene
from playground.ui.dialogs.generator import GeneratorDialog
from playground.ui.dialogs.opening import Opening


def test_the_first_scene_gives_the_perceptron_six_updates_or_more(launch):
    experiment = first_scene().experiment.with_model(0, Model("perceptron", "none"))
    frame = launch(replace(first_scene(), experiment=experiment, step=None)).session.frame
    assert frame.last >= 6 and frame.fits[0].errors == 0


@pytest.mark.parametrize("ratio", ["9", "9:1", "90 : 10", "4,5:0,5"])
def test_generate_takes_a_class_ratio(user, ratio):
    dialog = GeneratorDialog(user.session, user.window.findChild(Opening), user.window)
    dialog.ratio.selectAll()
    QTest.keyClicks(dialog.ratio, ratio)
    dialog.accept()
    user.until(lambda: user.session.experiment.dataset.name == "Generated clouds")
    assert user.session.experiment.dataset.target.counts == (180, 20)


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("ratio", "9:0", "above 0"),
        ("ratio", "1:9", "between 1 and"),
        ("points", "1e3", "not a whole number"),
        ("classes", "300", "one point for each"),
    ],
)
def test_generate_says_what_it_cannot_take(user, field, text, cause):
    dialog = user.window.generator
    getattr(dialog, field).setText(text)
    dialog.accept()
    assert cause in dialog.refusal.text() and user.frame.experiment.dataset.name == "My points"
