"""The window's export commands."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from playground.core.limits import BadInput
from playground.core.task import Task
from playground.files.atomic import write_bytes, write_failure
from playground.files.disk import same_file
from playground.files.file_names import file_named
from playground.files.handout import unused_names
from playground.files.suffixes import STILLS
from playground.session.picture_parts import WHOLE, Without, frame_without
from playground.session.row_results import Key
from playground.session.session import Session
from playground.session.text.not_ready import obstacle
from playground.ui.base import theme
from playground.ui.base.recent_files import RecentFiles
from playground.ui.dialogs.progress_queue import ProgressQueue
from playground.ui.drawing.renderer import Renderer

if TYPE_CHECKING:
    from playground.ui.canvas.plot_area import PlotArea
    from playground.ui.export.exam_dialog import ExamDialog

_CSV = {".csv": "Comma-separated values"}
_GIF = {".gif": "Animated GIF"}
_PREVIEW = "exam_preview"  # It may train for minutes, so it stays out of the queue of exports.


class Exports:
    def __init__(
        self, window: QWidget, session: Session, plot: "PlotArea", recent: RecentFiles
    ) -> None:
        self._window, self._session, self._plot = window, session, plot
        self._recent = recent
        self._folder: Path | None = None  # That of the last export.
        self.queue = ProgressQueue(window, session.jobs, "export")

    def picture(self) -> None:
        # The step that was on screen must still be there once the file has a name.
        if self._session.playback.playing:
            self._session.toggle_play()
        self._ask("Export Picture", STILLS)

    @cached_property
    def exam_dialog(self) -> "ExamDialog":
        from playground.ui.export.exam_dialog import ExamDialog

        dialog = ExamDialog(self._window, self._preview, self.copy_image, self._ask_without)
        dialog.finished.connect(lambda: self._session.jobs.cancel(_PREVIEW))
        return dialog

    def for_exam(self) -> None:
        if self._session.playback.playing:
            self._session.toggle_play()
        frame = self._session.frame
        self.exam_dialog.present(bool(frame and frame.problem.classes and not frame.verdict_hidden))

    def animation(self) -> None:
        self._check_trainable("There is no training to animate")
        self._ask("Export Animation", _GIF)

    def points(self) -> None:
        self._ask("Export Points", _CSV)

    def predictions(self, key: Key | None, descending: bool) -> None:
        """The table of points, sorted by this column."""
        if self._session.playback.playing:
            self._session.toggle_play()
        write = partial(self.write_predictions, key, descending)
        self._ask("Export Predictions", _CSV, write, " predictions")

    def script(self) -> None:
        self._check_trainable("There is no model to write a script for")
        self._ask("Export Script", {".py": "Python script"})

    def copy_image(self, without: Without = WHOLE) -> None:
        image = self._image(without)
        if isinstance(image, QImage):
            self._copy(image)
        else:
            self.queue.add(image, self._copy, self._session.report, "Drawing the picture…")

    def write(self, path: Path, without: Without = WHOLE) -> None:
        """Export whatever the suffix stands for, replacing any file but a source of the data."""
        from playground.ui.export import formats, writing

        session, suffix, remark = self._session, path.suffix.lower(), ""
        if suffix == ".csv" and unused_names(session.experiment):
            remark = " It has every column and class, also those that are not shown."
        if suffix in STILLS and (drawing := self._panel_drawing(without)):
            with _light_theme():
                data = formats.encoded(suffix, drawing, writing.title_of(session.scene, without))
            task = write_bytes(path, data)
        else:
            task = writing.write(
                path, session.scene, session.frame, session.playback.speed, without
            )
        self._start(path, task, remark)

    def write_predictions(self, key: Key | None, descending: bool, path: Path) -> None:
        from playground.ui.export import writing

        scene, shown = self._session.scene, self._session.frame
        self._start(path, writing.write_predictions(path, scene, shown, key, descending))

    def _image(self, without: Without) -> QImage | Task[QImage]:
        from playground.ui.export import formats, writing

        if drawing := self._panel_drawing(without):
            with _light_theme():
                return formats.image(drawing)
        return writing.image_of(self._session.scene, self._session.frame, without)

    def _preview(self, without: Without) -> None:
        dialog, jobs = self.exam_dialog, self._session.jobs

        def failed(error: Exception) -> None:
            if isinstance(error, BadInput):
                dialog.show_refusal(error)
            else:
                self._session.report(error)

        image = self._image(without)
        if isinstance(image, QImage):
            jobs.cancel(_PREVIEW)
            dialog.show_picture(image)
        else:
            jobs.start(_PREVIEW, image, dialog.show_picture, failed=failed)

    def _ask_without(self, without: Without) -> None:
        kinds = STILLS if "model" in without else {**STILLS, **_GIF}
        self._ask("Export for an Exam", kinds, partial(self.write, without=without))

    def _start(self, path: Path, task: Task[None], remark: str = "") -> None:
        session, self._folder = self._session, path.parent
        if any(same_file(path, source) for source in self._sources()):
            refusal = f"{path.name} is where your data came from: export to another file."
            session.report(BadInput(refusal))
            return
        self.queue.add(
            task,
            lambda _: self._plot.notice.say(f"Exported {path.name}.{remark}"),
            lambda error: session.report(write_failure(path, error)),
            f"Exporting {path.name}…",
        )

    def _sources(self) -> Iterator[Path]:
        for each in self._session.open_scenes:
            if each.document.table:
                yield each.document.table.path
            if each.document.path:
                yield each.document.path

    def _ask(
        self,
        title: str,
        kinds: Mapping[str, str],
        write: Callable[[Path], object] | None = None,
        name_ending: str = "",
    ) -> None:
        from playground.ui.dialogs.file_dialogs import ask_to_write

        name, folder = self._session.experiment.dataset.name, self._folder or self._recent.folder()
        suggestion = file_named(name + name_ending, next(iter(kinds)), folder)
        ask_to_write(self._window, title, kinds, suggestion, write or self.write)

    def _check_trainable(self, complaint: str) -> None:
        frame = self._session.frame
        if frame and frame.experiment == self._session.experiment and not frame.problem.ready:
            raise BadInput(frame.refusal or f"{complaint}. {obstacle(frame).cause}")

    def _panel_drawing(self, without: Without) -> Callable[[Renderer], None] | None:
        """A panel is a widget, so it is drawn on the GUI thread. It is all about the model."""
        from playground.ui.export.slide import paint_panel_slide

        paint, frame = getattr(self._plot.enlarged, "paint_into", None), self._session.frame
        if not (paint and frame) or "model" in without:
            return None
        return partial(paint_panel_slide, frame_without(frame, without), paint, without)

    def _copy(self, image: QImage) -> None:
        QGuiApplication.clipboard().setImage(image)
        self._plot.notice.say("Copied the picture.")


@contextmanager
def _light_theme() -> Iterator[None]:
    before = theme.current()
    theme.use(theme.LIGHT)
    try:
        yield
    finally:
        theme.use(before)
