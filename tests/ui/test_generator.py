"""The points that the window makes up."""

from dataclasses import replace

from playground.core.models.model import Model
from playground.session.edits import first_scene
from playground.ui.dialogs.generator import GeneratorDialog
from playground.ui.dialogs.opening import Opening


def test_the_first_scene_gives_the_perceptron_six_updates_or_more(launch):
    experiment = first_scene().experiment.with_model(0, Model("perceptron", "none"))
    frame = launch(replace(first_scene(), experiment=experiment, step=None)).session.frame
    assert frame.last >= 6 and frame.fits[0].errors == 0


def test_generate_takes_a_class_ratio(user):
    dialog = GeneratorDialog(user.session, user.window.findChild(Opening), user.window)
    dialog.ratio.setValue(9)
    dialog.accept()
    user.until(lambda: user.session.experiment.dataset.name == "Generated clouds")
    assert user.session.experiment.dataset.target.counts == (180, 20)
