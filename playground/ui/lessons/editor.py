"""The dialog in which a teacher writes, orders and removes pages."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from playground.core.limits import MAX_STEPS, BadInput
from playground.core.scene import Scene
from playground.core.words import counted
from playground.files.handout import rows_handed_out, unused_names
from playground.files.lessons.lesson import MAX_TITLE, PLAYS, Lesson, Page, view_changes
from playground.session.text.formatting import model_title, short
from playground.ui.base import theme
from playground.ui.base.controls import Button, Choice, Line, Switch, column, described, label, row


class LessonEditor(QDialog):
    changed = Signal()  # After every keystroke, so that a crash costs nothing.

    def __init__(self, lesson: Lesson, index: int, on_screen: Scene, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Edit the Lesson")
        self.lesson, self.index, self._on_screen = lesson, index, on_screen
        self.lesson_title = self._line("Lesson title", "The name of the whole lesson")
        self.lesson_title.setText(lesson.title)
        self.lesson_title.textEdited.connect(self._rename)
        self.pages = described(QListWidget(), "Pages", "The pages in order: choose one to edit it")
        self.pages.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.pages.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pages.currentRowChanged.connect(self._select)
        self.up = Button("Up", "Move this page earlier", partial(self._move, -1))
        self.down = Button("Down", "Move this page later", partial(self._move, 1))
        self.remove = Button("Remove", "Take this page out of the lesson", self._remove)

        self.title = self._line("Page title", "A heading for this page, if it needs one")
        self.title.textEdited.connect(lambda text: self._edit(title=text))
        self.texts = {
            name: self._box(name, tip)
            for name, tip in (
                ("text", "Two or three short sentences"),
                ("question", "What to ask before the run is played"),
                ("answer", "Stays hidden until Page Down reveals it"),
            )
        }
        self.play = Choice(
            "Plays", "What Page Down plays before the answer", lambda play: self._edit(play=play)
        )
        self.until = QSpinBox(maximum=MAX_STEPS, prefix="up to step ")
        self.until.setSpecialValueText("to the end")
        self.until.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        described(self.until, "Last single step", "Where single steps stop; 0 is the run’s end")
        self.until.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.until.valueChanged.connect(lambda step: self._edit(until=step or None))
        self.scene = Line("muted")
        self.use_screen = Button(
            "Use what is on screen",
            "Give this page the points, settings, view and playhead that are on screen",
            self._use_screen,
        )
        self.reveal = Switch(
            "The answer changes the view",
            "With the answer, switch to the view that is on screen, such as the proof or 3D. "
            "Change the view before you open this dialog",
            lambda on: self._edit(reveal=self._view_on_screen() if on else {}),
        )
        self.keep = described(
            QListWidget(), "Also include", "Columns and classes that students get as well"
        )
        self.keep.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.keep.setFixedHeight(self.fontMetrics().height() * 4 + 8)
        self.keep.itemChanged.connect(self._keep_checked)
        self._form = QFormLayout()
        self._keep_rule = label("Students get only what is shown, trained on or checked.", "muted")
        self.refusal = label(wrap=True)
        self._lay_out()
        self._show_all()
        self.texts["text"].setFocus()

    @property
    def page(self) -> Page:
        return self.lesson.pages[self.index]

    def _lay_out(self) -> None:
        listing = column(self.pages, row(self.up, self.down, self.remove, None))
        self.pages.setFixedWidth(self.fontMetrics().averageCharWidth() * 26)
        form = self._form
        form.addRow("Page title", self.title)
        for name, box in self.texts.items():
            form.addRow(name.capitalize(), box)
        form.addRow("Plays", row(self.play, self.until, None))
        shown = row(self.scene, self.use_screen)
        shown.setStretchFactor(self.scene, 1)
        form.addRow("Shows", shown)
        form.addRow("", self.reveal)
        form.addRow("Also include", self.keep)
        form.addRow("", self._keep_rule)
        buttons = QDialogButtonBox()
        buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        buttons.addButton("Done", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(lambda: self.done(QDialog.DialogCode.Rejected))
        middle = row(listing, form, spacing=16)
        middle.setStretchFactor(form, 1)
        top = row(label("Lesson title"), self.lesson_title, spacing=10)
        layout = column(top, middle, row(self.refusal, buttons), spacing=10)
        layout.setContentsMargins(14, 14, 14, 14)
        self.setLayout(layout)
        self.resize(860, 560)

    def reject(self) -> None:
        """Esc and the close button keep the writing. Only Cancel throws it away."""
        self.accept()

    def _line(self, name: str, tip: str) -> QLineEdit:
        return described(QLineEdit(maxLength=MAX_TITLE), name, tip)

    def _box(self, name: str, tip: str) -> QPlainTextEdit:
        box = described(QPlainTextEdit(tabChangesFocus=True), name.capitalize(), tip)
        box.setPlaceholderText(tip)
        box.setStyleSheet(f"QPlainTextEdit {{ placeholder-text-color: {theme.current().muted}; }}")
        box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        box.textChanged.connect(lambda: self._edit(**{name: box.toPlainText()}))
        return box

    def _rename(self, title: str) -> None:
        self.lesson = replace(self.lesson, title=title)
        self.changed.emit()

    def _edit(self, **changes: Any) -> None:
        try:
            self.lesson = self.lesson.with_page(self.index, replace(self.page, **changes))
        except BadInput as error:
            self._show_page()
            self.refusal.setText(str(error))
            return
        self.pages.item(self.index).setText(_name(self.page, self.index))
        self._show_settings()
        self.changed.emit()

    def _use_screen(self) -> None:
        self._edit(scene=self._on_screen, reveal={}, keep=self.page.keep_for(self._on_screen))
        self._show_keep()

    def _keep_checked(self) -> None:
        names = enumerate(unused_names(self.page.scene.experiment))
        checked = Qt.CheckState.Checked
        self._edit(keep=tuple(n for k, n in names if self.keep.item(k).checkState() == checked))

    def _select(self, index: int) -> None:
        self.index = max(index, 0)
        self._show_page()

    def _move(self, by: int) -> None:
        self.lesson = self.lesson.moved(self.index, self.index + by)
        self.index += by
        self._show_all()
        self.changed.emit()

    def _remove(self) -> None:
        self.lesson = self.lesson.without(self.index)
        self.index = min(self.index, len(self.lesson.pages) - 1)
        self._show_all()
        self.changed.emit()

    def _view_on_screen(self) -> dict[str, Any]:
        """How it differs from the page's, provided that it is a view of the same points."""
        old, new = self.page.scene.experiment, self._on_screen.experiment
        same = old.dataset.table is new.dataset.table and old.dataset.label == new.dataset.label
        same = same and old.features.columns == new.features.columns
        return view_changes(self.page.scene, self._on_screen) if same else {}

    def _show_all(self) -> None:
        with QSignalBlocker(self.pages):
            self.pages.clear()
            self.pages.addItems([_name(page, k) for k, page in enumerate(self.lesson.pages)])
            self.pages.setCurrentRow(self.index)
        self._show_page()

    def _show_page(self) -> None:
        self.title.setText(self.page.title)
        for name, box in self.texts.items():
            with QSignalBlocker(box):
                box.setPlainText(getattr(self.page, name))
        with QSignalBlocker(self.until):
            self.until.setValue(self.page.until or 0)
        self.up.setEnabled(self.index > 0)
        self.down.setEnabled(self.index < len(self.lesson.pages) - 1)
        self.remove.setEnabled(len(self.lesson.pages) > 1)
        self._show_settings()
        self._show_keep()

    def _show_keep(self) -> None:
        names, states = unused_names(self.page.scene.experiment), Qt.CheckState
        self.keep.clear()
        for name in names:
            item = QListWidgetItem(short(name, 40))
            item.setCheckState(states.Checked if name in self.page.keep else states.Unchecked)
            self.keep.addItem(item)
        for part in (self.keep, self._keep_rule):
            self._form.setRowVisible(part, bool(names))

    def _show_settings(self) -> None:
        page, experiment = self.page, self.page.scene.experiment
        self.refusal.clear()
        self.play.show_value(page.play, PLAYS)
        self.until.setVisible(page.play == "steps")
        points = counted(int(rows_handed_out(experiment).sum()), "point")
        models = "; ".join(map(model_title, experiment.models))
        self.scene.setText(f"{short(experiment.dataset.name)}, {points}; {models}")
        self.use_screen.setEnabled(page.scene is not self._on_screen)
        self.reveal.setChecked(bool(page.reveal))
        self.reveal.setEnabled(bool(page.reveal or self._view_on_screen()))


def _name(page: Page, index: int) -> str:
    words = (page.title or page.question or page.text or "No text yet")[:80]
    return f"{index + 1}. {' '.join(words.split())}"
