"""A page's task, its written question, its locks and its tool."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QLabel, QLineEdit

from playground.core.data.target import TargetKind
from playground.core.limits import BadInput
from playground.core.scene import TOOLS
from playground.files.lessons.exercise import CHECK_KINDS
from playground.files.lessons.lesson import Page
from playground.session.frame import Frame
from playground.ui.base import theme
from playground.ui.base.controls import Choice, Switch, column, described, label, row
from playground.ui.lessons.editor.formatted_text import FormattedText
from playground.ui.lessons.editor.plot_tab import has_tool
from playground.ui.lessons.editor.tab import PageEditor, Tab
from playground.ui.lessons.editor.task_entry import (
    TaskEntry,
    advice,
    locks_for,
    unfit,
    wording_note,
)
from playground.ui.lessons.editor.wording import exercise_of, marked_texts, with_text

_LOCKS = {
    "points": ("The points", "Students cannot add, move, remove or relabel a point"),
    "positions": ("All but their labels", "Students can change only the points’ labels"),
    "model": ("The model and features", "Students can still move a threshold or their own line"),
    "verdict": ("The verdict and the best line’s count", "They come back with the answer"),
}
_TOOL_NAMES = {
    "pointer": "Place and move",
    "spray": "Spray",
    "eraser": "Erase",
    "relabel": "Flip a label",
    "ask": "Place points to predict",
    "line": "Your own line",
}
_NO_HELD_OUT = "For a task on held-out points, the page must hold some out."


class ExerciseTab(Tab):
    def __init__(self, editor: PageEditor, frame: Callable[[], Frame | None]) -> None:
        super().__init__(editor)
        self._frame = frame
        self._entries: dict[str, TaskEntry] = {}  # By page id. A page has only what is valid.
        self._had_exercise: set[str] = set()
        self.kind = Choice("Task", "What the program checks as a student works", self._choose_kind)
        self.kind.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.kind.setMaxVisibleItems(len(CHECK_KINDS) + 1)
        self._from_list = False  # Arrows on the closed box choose too, and must keep the focus.
        for watched in (self.kind, self.kind.view()):
            watched.installEventFilter(self)
        self.value = self._number("value", "Limit", "The task’s limit, or the right number")
        self.tolerance = self._number("tolerance", "Tolerance", "How far off an answer may be")
        self._plus_minus = label("±")
        self.note, self.advice = label(look="muted", wrap=True), label(look="muted", wrap=True)
        self.note.setMinimumWidth(1)  # It may quote a long word, which must not widen the editor.
        self.written = FormattedText("Written question", "A question to answer in words, if any")
        self.written.textChanged.connect(self._type_question)
        self.practice = Switch(
            "Practice: students may see the answer",
            "Otherwise the page is handed in, and the students’ copy has no answer to it",
            lambda on: self._enter(practice=on),
        )
        self.locks = {
            name: Switch(text, tip, partial(self._lock, name))
            for name, (text, tip) in _LOCKS.items()
        }
        self.tool = Choice("Tool", "The tool that is in hand when the page opens", self._take_tool)
        self.tool.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._lay_out()

    def entry_of(self, page: Page) -> TaskEntry:
        return self._entries.get(page.id) or TaskEntry.of(page)

    def fill(self) -> None:
        entry = self.entry_of(self.page)
        self.value.setText(entry.value)
        self.tolerance.setText(entry.tolerance)
        self.written.show_marked(marked_texts(self.page)["written"])
        if self.page.exercise:
            self._had_exercise.add(self.page.id)

    def refresh(self) -> None:
        page, entry, experiment = self.page, self.entry_of(self.page), self.page.scene.experiment
        kinds = {
            kind: spec.name
            for kind, spec in CHECK_KINDS.items()
            if kind == entry.kind or not unfit(kind, experiment)
        }
        self.kind.show_value(entry.kind, {"": "No task"} | kinds)
        typed = bool(entry.spec and entry.spec.typed)
        self.value.setVisible(bool(entry.kind))
        self.value.setPlaceholderText("Right number" if typed else "Limit")
        self.value.setAccessibleName(self.value.placeholderText())
        for part in (self._plus_minus, self.tolerance):
            part.setVisible(typed)
        self.practice.setChecked(entry.practice)
        self.practice.setEnabled(bool(entry.kind or page.exercise))
        has_classes = experiment.dataset.target.kind is TargetKind.CLASSES
        for name, switch in self.locks.items():
            switch.setChecked(getattr(page.locks, name))
        self.locks["positions"].setVisible(has_classes or page.locks.positions)
        self._form.setRowVisible(self.locks["verdict"], has_classes or page.locks.verdict)
        tools = (tool for tool in TOOLS if tool == page.tool or has_tool(page.scene, tool))
        self.tool.show_value(page.tool or "pointer", {tool: _TOOL_NAMES[tool] for tool in tools})
        self.show_notes()

    def show_notes(self) -> None:
        page, experiment = self.page, self.page.scene.experiment
        entry = self.entry_of(page)
        if fault := entry.fault(experiment):
            _show(self.note, fault, warns=bool(entry.value))
            _show(self.advice, "")
        elif page.check:
            _show(self.note, wording_note(page))
            _show(self.advice, *advice(page, self._frame()))
        else:
            _show(self.note, "" if experiment.selection.held_out else _NO_HELD_OUT)
            _show(self.advice, "")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.KeyPress, QEvent.Type.Wheel):
            self._from_list = watched is not self.kind
        return False

    def _lay_out(self) -> None:
        form, locks = self._form, self.locks
        task = row(self.kind, self.value, self._plus_minus, self.tolerance, None)
        form.addRow("Task", task)
        form.addRow("", column(self.note, self.advice, spacing=2))
        form.addRow("In words", self.written)
        form.addRow("", self.practice)
        held = (locks[name] for name in ("points", "positions", "model"))
        form.addRow("Lock", row(*held, None, spacing=18))
        form.addRow("Hide", locks["verdict"])
        form.addRow("Tool", row(self.tool, None))

    def _number(self, part: str, name: str, tip: str) -> QLineEdit:
        field = described(QLineEdit(placeholderText=name), name, tip)
        field.setFixedWidth(self.fontMetrics().horizontalAdvance("Right number") + 28)
        field.textEdited.connect(lambda text: self._enter(**{part: text}))
        return field

    def _choose_kind(self, kind: str) -> None:
        before = self.entry_of(self.page).kind
        if kind != before:
            self._set(locks=locks_for(kind, before, self.page.locks))
            self._enter(kind=kind)
        if kind and self._from_list:
            self.value.setFocus()
            self.value.selectAll()

    def _enter(self, **changes: Any) -> None:
        page = self.page
        entry = self._entries[page.id] = replace(self.entry_of(page), **changes)
        experiment, written = page.scene.experiment, page.exercise.written if page.exercise else ""
        check = page.check if entry.fault(experiment) else entry.check(experiment)
        self._change(replace(page, exercise=exercise_of(check, written, entry.practice)))

    def _type_question(self) -> None:
        entry = self._entries[self.page.id] = self.entry_of(self.page)
        try:
            self._change(with_text(self.page, "written", self.written.marked, entry.practice))
        except BadInput as error:
            self.written.show_marked(marked_texts(self.page)["written"])
            self._editor.say(str(error), refused=True)

    def _change(self, page: Page) -> None:
        """A new exercise that is handed in hides the verdict, once: the teacher may think again."""
        entry = self.entry_of(page)
        if (entry.kind or page.exercise) and page.id not in self._had_exercise:
            self._had_exercise.add(page.id)
            if (
                not entry.practice
                and page.scene.experiment.dataset.target.kind is TargetKind.CLASSES
            ):
                page = replace(page, locks=replace(page.locks, verdict=True))
        self._editor.change(page)

    def _lock(self, name: str, on: bool) -> None:
        rivals = {"points": False, "positions": False} if name in ("points", "positions") else {}
        self._set(locks=replace(self.page.locks, **(rivals | {name: on})))

    def _take_tool(self, tool: str) -> None:
        self._set(tool="" if tool == "pointer" else tool)


def _show(note: QLabel, text: str, warns: bool = False) -> None:
    if text != note.text():
        note.setText(text)
        colors = theme.current()
        note.setStyleSheet(f"color: {colors.bad if warns else colors.muted};")
    note.setVisible(bool(text))
