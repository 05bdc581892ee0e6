"""From a scene to a file of any kind that can be exported. These tasks run on any thread."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtGui import QImage

from playground.core.arrays import Ints
from playground.core.limits import BadInput
from playground.core.scene import Scene, settled
from playground.core.task import Task, silently
from playground.files.atomic import write_bytes
from playground.files.suffixes import EXPORTS, STILLS
from playground.session.background.analyses import analyze, missing
from playground.session.frame import Frame, fresh_frame
from playground.session.picture_parts import WHOLE, Without, frame_without
from playground.session.row_order import sorted_rows
from playground.session.row_results import Key, Results
from playground.ui.export import formats
from playground.ui.export.slide import paint_slide


def write(
    path: Path,
    scene: Scene,
    shown: Frame | None = None,
    speed: float = 1.0,
    without: Without = WHOLE,
) -> Task[None]:
    """The suffix decides what is written. `shown` may save training the scene again."""
    suffix = path.suffix.lower()
    if suffix in STILLS:
        frame = yield from _whole_frame(scene, shown, without)
        drawing = partial(paint_slide, frame, without=without)
        yield from write_bytes(path, formats.encoded(suffix, drawing, title_of(scene, without)))
    elif suffix == ".gif":
        from playground.ui.export.animation import write_animation

        if "model" in without:
            raise BadInput("Nothing moves without the model: export a .png, .svg or .pdf.")
        frame = yield from _whole_frame(scene, shown, without)
        yield from write_animation(path, frame, speed, without)
    elif suffix == ".csv":
        from playground.files.csv_export import write_csv

        yield from write_csv(scene.experiment.dataset, path)
    elif suffix == ".py":
        from playground.files.scripts.script import write_script

        yield from write_script(scene, path, bool(shown and shown.verdict_hidden))
    else:
        raise BadInput(f"Cannot export to {path.name}: end it in {', '.join(EXPORTS)}.")


def write_predictions(
    path: Path, scene: Scene, shown: Frame | None, key: Key | None, descending: bool
) -> Task[None]:
    """The table of points, sorted by the column `key`."""
    from playground.files.csv_export import write_with_results

    results = Results((yield from _trained_frame(scene, shown)))
    dataset = results.dataset
    order: Ints = np.arange(len(dataset))
    if key is not None:
        order = yield from silently(sorted_rows(dataset, results, key, descending))
    yield from write_with_results(
        dataset.table, order, lambda rows: list(results.of(rows).columns.values()), path
    )


def image_of(scene: Scene, shown: Frame | None, without: Without = WHOLE) -> Task[QImage]:
    frame = yield from _whole_frame(scene, shown, without)
    return formats.image(partial(paint_slide, frame, without=without))


def title_of(scene: Scene, without: Without) -> str:
    """For a file's metadata. The name of the data is a caption."""
    return "Figure" if "captions" in without else scene.experiment.dataset.name


def _trained_frame(scene: Scene, shown: Frame | None) -> Task[Frame]:
    if shown is None or shown.experiment != scene.experiment or shown.training or shown.hurried:
        frame = yield from fresh_frame(scene, analyzed=False)
    else:
        frame = replace(shown, view=settled(scene.view, scene.experiment), position=scene.step)
    if refused := [run.refusal for run in frame.runs if run.refusal]:
        raise BadInput(refused[0])
    return frame


def _whole_frame(scene: Scene, shown: Frame | None, without: Without) -> Task[Frame]:
    """A frame with nothing still under way: a slide must not say "Checking separability…"."""
    if shown and shown.verdict_hidden:
        without = {*without, "verdict"}
    frame = frame_without((yield from _trained_frame(scene, shown)), without)
    unknown = missing(frame.analyses, frame.problem, frame.view, frame.experiment)
    drawn = [each for each in unknown if each.name != "best_lines" or frame.view.best_line]
    if frame.verdict_hidden:
        drawn = [each for each in drawn if each.name == "hulls"]
    analyses = yield from silently(analyze(frame.problem, drawn, frame.analyses))
    return replace(frame, analyses=analyses)
