"""Exported pictures with their key, and with parts left out."""

from dataclasses import replace

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.decision import Thresholds
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import Scene, View
from playground.core.task import finish
from playground.files.builtin import BUILT_IN
from playground.session.frame import fresh_frame
from playground.ui.export import export_picture, writing
from tests.command_line import refusal_of, text_of
from tests.ui.file_work import name_file, refocus, shown
from tests.ui.scenes import CIRCLES, CROSSES, scene
from tests.ui.test_export import frames, pixels, texts

pytestmark = pytest.mark.usefixtures("qapp")
STRAY = CROSSES, [*CIRCLES, (-2, 0)]
MARKED = View(proof=True, best_line=True, shading=True, normal=True, probe=(0.0, 0.0))
# Words of each part, for the SVM on STRAY, where only the stray point is wrong.
WORDS = {
    "model": ["Linear SVM", "1 of 13 wrong", "f(x) =", "The boundary", "Classified wrong", "step "],
    "verdict": ["Not separable", "Hull", "proof", "fewest", "both hulls"],
    "captions": ["Linear SVM", "1 of 13 wrong", "f(x) =", "Test", "The diamond", "step "],
    "key": ["The boundary", "Classified wrong", "Hull:", "deepen", ">A<"],
}


def source(tmp_path, shown_scene, *without):
    export_picture(shown_scene, tmp_path / "a.svg", without=set(without))
    return (tmp_path / "a.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("part", WORDS)
def test_a_part_that_is_left_out_is_nowhere_in_the_file(tmp_path, part):
    whole = source(tmp_path, scene(STRAY, "svm", MARKED))
    assert [words for words in WORDS[part] if words not in whole] == []
    rest = source(tmp_path, scene(STRAY, "svm", MARKED), part)
    assert [words for words in WORDS[part] if words in rest] == []
    assert ("Not separable" in rest) == (part != "verdict")
    assert (">A<" in rest) == (part != "key")


@pytest.mark.parametrize("picture", ["2d", "3d", "score"])
def test_without_the_model_every_model_gives_the_same_file(tmp_path, picture):
    plain = scene(STRAY, view=View(picture))
    other = replace(
        plain.experiment,
        models=(Model().switched_to("svm"), Model().switched_to("lda")),
        line=(1.0, 2.0, 3.0),
        thresholds=Thresholds(score=1.5),
    )
    view = replace(MARKED, picture=picture, proof=False, layout="side-by-side")
    assert source(tmp_path, Scene(other, view, 2), "model") == source(tmp_path, plain, "model")


def test_without_everything_only_the_axes_have_words(tmp_path):
    path = tmp_path / "a.svg"
    without = "--without model,verdict --without captions,key"
    text_of(f"export iris --features 3,4 {without} -o '{path}'")
    words = [text for text in texts(path) if not text.lstrip("−").replace(".", "").isdigit()]
    assert words == ["x₁  petal length (cm)", "x₂  petal width (cm)"]
    assert "Iris" not in path.read_text(encoding="utf-8")


def test_a_figure_of_two_of_four_features_says_so_and_speaks_of_no_mistakes(tmp_path):
    iris = Experiment(BUILT_IN["iris"].load(), Features((0, 1, 2, 3)))
    found = source(tmp_path, Scene(iris, View("score")), "model")
    assert "The axes show 2 of the 4 features" in found and "istake" not in found


def test_long_names_of_classes_stay_whole_in_the_key(tmp_path):
    names = "treatment_group_number_one", "treatment_group_number_two"
    dataset = Dataset.of("t", ("a", "b"), names, [[0, 0], [1, 1]], [0, 1])
    source(tmp_path, Scene(Experiment(dataset)), "model", "verdict")
    assert all(name in "".join(texts(tmp_path / "a.svg")) for name in names)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("iris --without colors -o {}.png", '"colors" is none of model, verdict'),
        ("iris --without key -o {}.csv", "--without does not apply to a .csv"),
        ("iris --without model -o {}.gif", "Nothing moves"),
        ("iris --without model --view score -o {}.png", "cannot leave the model out"),
        ("houses --without model --view fit -o {}.png", "cannot leave the model out"),
        ("digits --algorithm lda --without model -o {}.png", "cannot leave the model out"),
    ],
)
def test_what_cannot_be_left_out_is_refused(tmp_path, options, cause):
    assert cause in refusal_of("export " + options.format(tmp_path / "a"))
    assert not list(tmp_path.iterdir())


def test_a_hidden_verdict_stays_hidden_in_an_export(tmp_path):
    marked = scene(STRAY, "svm", MARKED)
    finish(writing.write(tmp_path / "a.svg", marked, finish(fresh_frame(marked)).without_verdict()))
    found = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert "1 of 13 wrong" in found and not [w for w in WORDS["verdict"] if w in found]


def test_an_animation_has_the_key_unless_it_is_left_out(tmp_path):
    for without in (set(), {"key"}):
        export_picture(scene(algorithm="lda"), tmp_path / "a.gif", without=without)
        beside = frames(tmp_path / "a.gif")[-1][0][400, 900]  # Below the key's last entry.
        assert (beside == 255).all() == (not without)


def test_the_dialog_previews_and_saves_what_is_chosen(user, tmp_path):
    user.key("Ctrl+Shift+E")
    dialog = user.settle().window.exports.exam_dialog
    before = dialog.preview.pixmap().toImage()
    dialog.switches["verdict"].click()
    assert user.settle() and dialog.preview.pixmap().toImage() != before
    user.click(dialog.save)
    name_file(user, tmp_path / "a.svg")
    found = texts(tmp_path / "a.svg")
    assert "Separable" in found and user.headline not in found


def test_the_dialog_copies_its_figure_and_copy_image_stays_whole(user, tmp_path):
    exports, clipboard = user.window.exports, QGuiApplication.clipboard()
    user.key("Ctrl+Shift+E")
    user.settle().click(exports.exam_dialog.copy)
    for without in ({"model", "verdict"}, set()):
        refocus(user)
        clipboard.image().save(str(tmp_path / "copied.bmp"))
        exports.write(tmp_path / "a.png", without)
        user.settle().key("Ctrl+C")
        assert (pixels(tmp_path / "copied.bmp") == pixels(tmp_path / "a.png")).all()
    user.settle()
    clipboard.clear()


def test_the_dialog_says_why_a_picture_needs_its_model(launch):
    diabetes = BUILT_IN["diabetes"].load()
    models = (Model("least-squares", "none"),)
    user = launch(Scene(Experiment(diabetes, Features((0, 2, 3, 4)), models), View("fit")))
    user.key("Ctrl+Shift+E")
    dialog = user.settle().window.exports.exam_dialog
    assert "cannot leave the model out" in dialog.preview.text() and not dialog.save.isEnabled()
    dialog.switches["model"].click()
    assert user.settle() and dialog.save.isEnabled() and not shown(user, QFileDialog)
    dialog.reject()


def test_a_slow_preview_ends_with_its_dialog_and_holds_up_no_export(user, tmp_path, monkeypatch):
    def endless(*_):
        while True:
            yield None

    monkeypatch.setattr(writing, "image_of", endless)
    exports = user.window.exports
    exports.for_exam()
    exports.write(tmp_path / "points.csv")
    user.until((tmp_path / "points.csv").exists, seconds=20)
    exports.exam_dialog.reject()
    assert refocus(user).message.startswith("Exported points.csv.")
