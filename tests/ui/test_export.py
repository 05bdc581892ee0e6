import csv
import os
import shutil
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.held_out import HeldOutWhere
from playground.core.data.target import TargetKind
from playground.core.decision import Thresholds
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.model import Model
from playground.core.scene import Scene, View
from playground.core.task import finish
from playground.files.builtin import BUILT_IN
from playground.ui.base import theme
from playground.ui.drawing.key_column import KEY_WIDTH
from playground.ui.export import animation, export_picture, writing
from tests.datasets import dataset_of, values_of
from tests.ui.file_work import (
    ODD_NAMES,
    answer,
    fill_the_disk,
    name_file,
    odd_scene,
    refocus,
    shown,
)

IRIS, CLOUDS = BUILT_IN["iris"].load(), BUILT_IN["overlapping-clouds"].load()
LDA = Model().switched_to("lda")
PAIR = (Model(), LDA)
SCENES = {
    "number line": Scene(Experiment(CLOUDS, Features((0,)))),
    "regions": Scene(Experiment(IRIS, Features((2, 3))), View(proof=True)),
    "lifted": Scene(
        Experiment(BUILT_IN["moons"].load(), Features(lift="poly3")), View(shading=True)
    ),
    "cube": Scene(Experiment(IRIS, Features((0, 2, 3))), View("3d")),
    "score plane": Scene(Experiment(CLOUDS), View("3d")),
    "score": Scene(Experiment(IRIS, Features((0, 1, 2, 3))), View("score")),
    "overlay": Scene(Experiment(CLOUDS, models=PAIR)),
    "side by side": Scene(Experiment(CLOUDS, models=PAIR), View(layout="side-by-side")),
    "no points": Scene(),
}
RENDERERS = {
    "svg": "rsvg-convert -w 1920 -o again.png a.svg",
    "pdf": "pdftoppm -r 144 -png -singlefile a.pdf again",
}


def texts(path):
    root = ElementTree.parse(path).getroot()
    return ["".join(node.itertext()) for node in root.iter("{http://www.w3.org/2000/svg}text")]


def pixels(path, size=(240, 135)):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB").resize(size, Image.Resampling.BOX), dtype=float)


def frames(path):
    with Image.open(path) as gif:
        return [
            (np.asarray(frame.convert("RGB"), dtype=np.int16), frame.info["duration"])
            for frame in ImageSequence.Iterator(gif)
        ]


@pytest.mark.parametrize("kind", SCENES)
def test_vector_files_hold_no_pixels(qapp, tmp_path, kind):
    for suffix in ("svg", "pdf"):
        export_picture(SCENES[kind], tmp_path / f"a.{suffix}")
    assert b"<image" not in (tmp_path / "a.svg").read_bytes()
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert pdf.startswith(b"%PDF") and b"/Subtype /Image" not in pdf and b"/FontFile" in pdf


@pytest.mark.parametrize("kind", ["regions", "lifted", "cube"])
@pytest.mark.parametrize("suffix", RENDERERS)
def test_another_renderer_draws_a_vector_file_like_the_png(qapp, tmp_path, kind, suffix):
    command = RENDERERS[suffix].split()
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    for name in ("a.png", f"a.{suffix}"):
        export_picture(SCENES[kind], tmp_path / name)
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    # Coarsely, because the renderer may lack the typeface.
    theirs, ours = (pixels(tmp_path / name, (48, 27)) for name in ("again.png", "a.png"))
    assert np.abs(theirs - ours).mean() < 1.5


def test_a_slide_names_the_model_the_verdict_the_equation_and_the_errors(qapp, tmp_path):
    # The widest band between (−1, 0) and (1, 0) has w = (1, 0) and b = 0.
    dataset = Dataset.of("Two", ("a", "b"), ("left", "right"), [[-1, 0], [1, 0]], [0, 1])
    model = Model().switched_to("max-margin")
    export_picture(Scene(Experiment(dataset, models=(model,))), tmp_path / "a.svg")
    found = texts(tmp_path / "a.svg")
    assert {model.spec.name, "Separable", "0 of 2 wrong", "left", "right"} <= set(found)
    assert any(text.startswith("f(x) = 1 ") for text in found)
    assert any("widest gap 2" in text for text in found)


def test_names_stay_plain_text_in_an_svg(qapp, tmp_path):
    scene = odd_scene()
    dataset = replace(scene.experiment.dataset, name="bell\x07 <i>")
    export_picture(Scene(Experiment(dataset)), tmp_path / "a.svg")
    assert set(ODD_NAMES) <= set(texts(tmp_path / "a.svg"))


def test_the_command_line_draws_where_there_is_no_display(tmp_path):
    environment = os.environ | {"QT_QPA_PLATFORM": "xcb", "QT_QPA_PLATFORMTHEME": "gtk3"}
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        environment.pop(name, None)
    main, target = Path(__file__).parents[2] / "main.py", tmp_path / "a.png"
    command = [sys.executable, main, "export", "iris", "-o", target]
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    with Image.open(target) as image:
        assert image.size == (1920, 1080)


def test_what_cannot_be_drawn_is_refused_and_leaves_no_file(qapp, tmp_path):
    with pytest.raises(BadInput, match=r"a\.jpg"):
        export_picture(SCENES["regions"], tmp_path / "a.jpg")
    with pytest.raises(BadInput, match="No points yet"):
        export_picture(Scene(), tmp_path / "a.gif")
    with pytest.raises(OSError, match=r"a\.png"):
        export_picture(Scene(), tmp_path / "absent" / "a.png")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("last", [0, 1, 4, 33, 1000, 100_000])
@pytest.mark.parametrize("speed", [0.25, 1, 4])
def test_an_animation_runs_from_the_first_step_to_the_last_in_the_time_of_playback(last, speed):
    *moving, held = plan = animation.schedule(last, speed)
    steps = [step for step, _ in plan]
    assert steps == sorted(set(steps)) and steps[0] == 0 and len(steps) <= 200
    assert held == (last, 2000)
    if last:
        assert 2.95 <= sum(time for _, time in moving) * speed / 1000 <= 10.1
    if last >= 33:
        early = sum(time for step, time in moving if step < last / 2)
        assert early > sum(time for _, time in moving) * 0.6


@pytest.mark.parametrize("picture", ["2d", "3d"])
def test_a_gif_shows_each_step_and_holds_the_last(qapp, tmp_path, picture):
    scene = Scene(Experiment(CLOUDS, models=(LDA,)), View(picture))
    export_picture(scene, tmp_path / "a.gif")
    found = frames(tmp_path / "a.gif")
    assert len(found) >= 4 and found[-1][1] == 2000
    for step in (0, 2, len(found) - 1):
        export_picture(replace(scene, step=step), tmp_path / "a.png")
        small = Image.fromarray(found[step][0].astype(np.uint8)).reduce(4)
        difference = np.asarray(small) - pixels(tmp_path / "a.png")
        # After the first step, an animation's key keeps its entries in the rows that they came in.
        alike = difference[:, : (936 - KEY_WIDTH) // 4] if step else difference
        assert np.abs(alike).mean() < 1.5
    assert found[-1][0][0, 0].tolist() == [255, 255, 255]
    every = np.concatenate([frame.reshape(-1, 3) for frame, _ in found]) @ [65536, 256, 1]
    assert len(np.unique(every)) <= 256


def test_the_picture_is_of_the_step_on_screen_and_light_in_a_dark_window(user, tmp_path):
    user.window.appearance.choose("dark")
    user.key("Home", "Right", "Ctrl+E")
    name_file(user, tmp_path / "a.svg")
    found = texts(tmp_path / "a.svg")
    assert user.headline in found and f"step 1 of {user.frame.last}" in found
    assert theme.DARK.paper not in (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert user.message == "Exported a.svg."


def test_a_picture_asked_for_during_training_shows_its_end(user, tmp_path):
    user.session.load(SCENES["regions"])
    user.window.exports.write(tmp_path / "a.svg")
    assert user.headline in texts(tmp_path / "a.svg")
    assert "setosa" in texts(tmp_path / "a.svg")


@pytest.mark.parametrize("panel", ["weights", "loss", "errors"])
def test_an_enlarged_panel_is_exported_in_the_plots_place(user, tmp_path, panel):
    user.window.appearance.choose("dark")
    user.session.look(panel=panel, enlarged=True)
    user.settle().window.exports.write(tmp_path / "a.svg")
    assert user.headline in texts(tmp_path / "a.svg")
    source = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert "Separable" not in source and "<image" not in source and theme.DARK.ink not in source
    assert theme.current() == theme.DARK


def test_copy_image_puts_the_picture_on_the_clipboard(user, tmp_path):
    user.key("Ctrl+C")
    user.settle().window.exports.write(tmp_path / "a.png")
    user.settle()
    QGuiApplication.clipboard().image().save(str(tmp_path / "copied.bmp"))
    QGuiApplication.clipboard().clear()
    assert (pixels(tmp_path / "copied.bmp") == pixels(tmp_path / "a.png")).all()


def test_exports_in_quick_succession_are_all_written(user, tmp_path):
    names = ["a.pdf", "a.csv", "a.py"]
    for name in names:
        user.window.exports.write(tmp_path / name)
    user.settle()
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    _, *rows = csv.reader((tmp_path / "a.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [[float(x), float(y)] for x, y, _ in rows] == values_of(user.dataset).tolist()
    assert "LogisticRegression" in (tmp_path / "a.py").read_text(encoding="utf-8")


def test_a_name_without_a_suffix_gets_the_chosen_one_and_asks_before_replacing(user, tmp_path):
    target = tmp_path / "run 1.5.svg"
    target.write_text("old")
    for button, replaced in (("Cancel", False), ("Replace", True)):
        user.key("Ctrl+E")
        name_file(user, tmp_path / "run 1.5", "SVG")
        answer(user, button)
        assert (target.read_bytes() != b"old") == replaced
    assert not (tmp_path / "run 1.5").exists()


@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.csv", "a.py"])
def test_a_full_disk_names_the_file_and_keeps_the_old_one(launch, tmp_path, monkeypatch, name):
    user = launch(Scene(Experiment(CLOUDS, models=(LDA,))))
    target = tmp_path / "out" / name
    target.parent.mkdir()
    target.write_text("old")
    fill_the_disk(monkeypatch)
    user.window.exports.write(target)
    assert name in user.message and "no space left" in user.message
    assert target.read_text() == "old" and list(target.parent.iterdir()) == [target]


def test_an_animation_is_drawn_on_another_thread_and_can_be_canceled(user, tmp_path, monkeypatch):
    threads, go_on, paint = [], threading.Event(), animation.paint_slide

    def paint_when_allowed(frame, renderer, **options):
        threads.append(threading.current_thread())
        assert len(threads) < 9 or go_on.wait(30)
        paint(frame, renderer, **options)

    monkeypatch.setattr(animation, "paint_slide", paint_when_allowed)
    folder, queue = tmp_path / "out", user.window.exports.queue
    folder.mkdir()
    user.window.exports.write(folder / "a.gif")
    user.until(lambda: queue.dialog and len(threads) == 9 and queue.dialog.bar.value() > 0)
    user.click(queue.dialog.cancel)
    go_on.set()
    refocus(user).until(lambda: not list(folder.iterdir()))
    assert len(threads) == 9 and threading.main_thread() not in threads
    assert queue.dialog is None and user.message == ""


def test_without_two_classes_no_name_is_asked_for_an_animation(launch):
    user = launch(Scene())
    user.session.guarded(user.window.exports.animation)()
    assert "No points yet" in user.message and not shown(user, QFileDialog)


def test_an_export_never_takes_the_full_steps_that_stand_in_for_a_run(user, tmp_path):
    whole = user.frame.last
    user.session.preview_model(replace(user.session.model, C=1.001))
    hurried = user.frame
    assert hurried.last < whole / 2
    finish(writing.write(tmp_path / "a.svg", Scene(hurried.experiment), hurried))
    assert f"step {whole} of {whole}" in texts(tmp_path / "a.svg")


def test_an_export_starts_in_the_folder_of_the_last(user, tmp_path):
    (folder := tmp_path / "slides").mkdir()
    user.window.exports.write(folder / "a.svg")
    user.settle().key("Ctrl+E")
    dialog = shown(user, QFileDialog)
    assert Path(dialog.selectedFiles()[0]) == folder / "My points.png"
    dialog.reject()


def test_a_slide_of_a_number_has_its_error_and_no_verdict(qapp, tmp_path):
    # The line is 0.5 + 1.5 x, and the residuals are −0.5, 1 and −0.5.
    dataset = dataset_of("price", TargetKind.NUMBER, x=[0, 1, 2], price=[0, 3, 3])
    model = replace(Model().switched_to("least-squares"), penalty="none")
    scene = Scene(Experiment(dataset, Features((0,)), (model,)))
    for name in ("a.svg", "a.gif"):
        export_picture(scene, tmp_path / name)
    said = " ".join(texts(tmp_path / "a.svg"))
    assert "RMS error 0.707" in said and "0.75" in said and "predicting price" in said
    assert "eparab" not in said and "wrong" not in said
    assert frames(tmp_path / "a.gif")[-1][1] == animation.HOLD_MS


def test_a_slide_counts_at_the_threshold_and_names_it(qapp, tmp_path):
    dataset = Dataset.of("Two", ("a", "b"), ("left", "right"), [[-1, 0], [1, 0]], [0, 1])
    model = Model().switched_to("max-margin")
    experiment = Experiment(dataset, models=(model,), thresholds=Thresholds(score=1.5))
    export_picture(Scene(experiment), tmp_path / "a.svg")
    found = texts(tmp_path / "a.svg")
    assert "1 of 2 wrong" in found and any(text.startswith("threshold 1.5 ·") for text in found)


def test_a_slide_gives_the_held_out_error_its_own_r_squared(qapp, tmp_path):
    # The line is 0.5 + 1.5 x. It misses the held-out 4 and 8 by 1 and 1.5, so R² is 1 − 3.25 / 8.
    columns = {"x": [0, 1, 2, 3, 4], "part": list("aaabb"), "price": [0, 3, 3, 4, 8]}
    dataset = dataset_of("price", TargetKind.NUMBER, **columns)
    model, where = Model("least-squares", "none"), HeldOutWhere(1, "b")
    scene = Scene(Experiment(dataset, Features((0,)), (model,), test_where=where))
    export_picture(scene, tmp_path / "a.svg")
    expected = {"R² 0.75 · 3 points", "held out: RMS error 1.27", "R² 0.59 · 2 points"}
    assert expected <= set(texts(tmp_path / "a.svg"))


def test_an_exported_panel_says_how_a_rare_class_fares(launch, tmp_path):
    experiment = Experiment(BUILT_IN["loans"].load(), Features((0,)), (Model(penalty="none"),))
    user = launch(Scene(experiment, View(panel="loss", enlarged=True)))
    user.settle().window.exports.write(tmp_path / "a.svg")
    user.settle()
    assert "finds 6 of 12 defaulted · 2 false alarms" in texts(tmp_path / "a.svg")
