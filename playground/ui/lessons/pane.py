"""Shows one page: its text, its exercise, its answer, and the buttons that lead on."""

from typing import Protocol

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QFrame, QMenu, QScrollArea, QSizePolicy, QToolButton, QWidget

from playground.session.exercises.checking import instruction
from playground.ui.base import theme
from playground.ui.base.controls import Button, Line, column, described, holder, row
from playground.ui.lessons.answer_fields import NumberField, WordsBox
from playground.ui.lessons.open_lesson import ShownPage
from playground.ui.lessons.page_player import PageAction
from playground.ui.lessons.paragraph import Paragraph
from playground.ui.lessons.status_box import StatusBox

_WIDTH, _PRESENTING_WIDTH = 290, 296.5
_FORWARD_WIDTH, _SKIP_WIDTH, _BUTTON_GAP = 64, 45, 4
_SCROLL_BAR_GAP = 6
_FORWARD = {
    PageAction.PLAY: "Play",
    PageAction.FINISH: "Finish",
    PageAction.STEP: "Step",
    PageAction.WAIT: "Step",
    PageAction.REVEAL: "Answer",
    PageAction.TURN: "Next",
}


class PaneCommands(Protocol):
    def advance(self) -> None: ...
    def next_page(self) -> None: ...
    def go_back(self) -> None: ...
    def reset_page(self) -> None: ...
    def return_to_work(self) -> None: ...
    def hand_in(self) -> None: ...
    def start_over(self) -> None: ...
    def close_lesson(self) -> None: ...


class LessonPane(QFrame):
    def __init__(self, commands: PaneCommands) -> None:
        super().__init__()
        self.setObjectName("card")
        self._shown: ShownPage | None = None
        self.title, self.student = Line(), Line("muted")
        self.heading, self.text, self.question, self.written, self.answer = (
            Paragraph() for _ in range(5)
        )
        self.number, self.words = NumberField(), WordsBox()
        self._make_buttons(commands)

        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setFrameShape(QFrame.Shape.NoFrame)
        described(self.scroller, "Lesson text", "").setToolTip("")
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.status = StatusBox(self.scroller, body := QWidget(), self.question)
        task = self.question, self.number, self.status.slot, self.back_to_work
        self._paragraphs = column(
            self.heading, self.text, *task, self.written, self.words, self.answer, None, spacing=10
        )
        self._paragraphs.setStretchFactor(self.words, 100)
        body.setLayout(self._paragraphs)
        self.scroller.setWidget(body)
        self.scroller.verticalScrollBar().rangeChanged.connect(self._clear_the_scroll_bar)
        for see_through in (body, self.scroller.viewport()):
            see_through.setAutoFillBackground(False)
        # The layout needs a turn of the event loop before the answer's place is known.
        self._to_answer = QTimer(self, singleShot=True, interval=20)
        self._to_answer.timeout.connect(self._scroll_to_answer)

        top = row(self.title, self.reset, self.close_button, spacing=0)
        top.setStretchFactor(self.title, 1)
        # Once only the turn is left, one button takes the place of both, under the pointer.
        self._onward = holder(row(self.forward, self.skip, spacing=_BUTTON_GAP))
        buttons = row(self.position, None, self.back, self._onward, spacing=_BUTTON_GAP)
        owner = row(self.student, self.start_over)
        owner.setStretchFactor(self.student, 1)
        layout = column(top, owner, self.scroller, self.hand_in, buttons)
        layout.setContentsMargins(14, 6, 10, 10)
        self.setLayout(layout)
        self._fit_theme()

    def _make_buttons(self, commands: PaneCommands) -> None:
        tip = "Play, then answer, then turn the page (Page Down)"
        self.forward = Button("Next", tip, commands.advance)
        self.forward.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.skip = Button("Next", "Turn the page without showing its answer", commands.next_page)
        self.back = Button("Back", "Go back one press (Page Up)", commands.go_back)
        tip = "Put this page’s plot back as it was (R)"
        self.reset = Button("Reset", tip, commands.reset_page, picture="reset")
        tip = "Close the lesson, and return to your work"
        self.close_button = Button("Close the lesson", tip, commands.close_lesson, picture="close")
        tip = "Show this page’s plot again, as you left it"
        self.back_to_work = Button("Back to this page’s plot", tip, commands.return_to_work, "link")
        self.back_to_work.hide()
        self.hand_in = Button("Hand In…", "Save all your work as one file", commands.hand_in)
        self.hand_in.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        tip = "Clear this student’s work, after asking"
        self.start_over = Button("Start Over…", tip, commands.start_over, "link")
        self.position = described(QToolButton(), "Pages", "Go to any page", "tools")
        self.position.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.pages = QMenu(self.position)
        self.position.setMenu(self.pages)

    def show_page(self, shown: ShownPage) -> None:
        opened, page, index = shown.progress.opened, shown.page, shown.index or 0
        lesson, was_hidden = opened.lesson, self.answer.isHidden()
        self.title.setText("Unsaved: " * bool(opened.draft) + " ".join(lesson.title.split()))
        self.position.setText(f"{index + 1} of {len(lesson.pages)}")
        self.position.setAccessibleName(f"Page {index + 1} of {len(lesson.pages)}")
        self.student.setText(f"Work of {shown.progress.student}")
        for part in (self.student, self.start_over):
            part.setVisible(bool(shown.progress.student) and shown.progress.is_coursework)
        is_homework = not opened.built_in and any(each.is_handed_in for each in lesson.pages)
        self.hand_in.setVisible(is_homework and page is lesson.pages[-1])
        texts = {
            self.text: page.text,
            self.question: page.question.strip() or (instruction(page) if page.check else ""),
            self.written: page.exercise.written if page.exercise else "",
            self.answer: page.answer if shown.page_player.revealed else "",
        }
        self.heading.show_text(page.title)
        for paragraph, text in texts.items():
            paragraph.show_text(text, page.markup)
        spoken = page.title, *map(page.plain, texts.values())
        self.scroller.setAccessibleDescription(" ".join(filter(None, spoken)))
        self._show_exercise(shown)
        if was_hidden != self.answer.isHidden():
            self.scroller.verticalScrollBar().setValue(0)
            self._to_answer.start()

    def show_next_action(self, action: PageAction) -> None:
        if self.forward.text() != _FORWARD[action]:
            self.forward.show_text(_FORWARD[action])
        self.skip.setVisible(action is not PageAction.TURN)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._fit_theme()
        super().changeEvent(event)

    def _show_exercise(self, shown: ShownPage) -> None:
        exercise, turned = shown.page.exercise, shown is not self._shown
        self._shown = shown
        if turned:
            if self.number.hasFocus() or self.words.hasFocus():
                self.window().setFocus()
            self.number.setText(shown.number)
            self.words.begin(shown.words)
            self.scroller.verticalScrollBar().setValue(0)
        if turned or self.status.isHidden() == bool(shown.page.check):
            self.status.begin(shown=bool(shown.page.check))
        self.number.show_value(shown.number)
        self.words.show_value(shown.words)
        self.number.setVisible(bool(exercise and exercise.asks_number))
        self.words.setVisible(bool(exercise and exercise.written))

    def _clear_the_scroll_bar(self, least: int, most: int) -> None:
        self._paragraphs.setContentsMargins(0, 0, _SCROLL_BAR_GAP * (most > least), 0)

    def _scroll_to_answer(self) -> None:
        if not self.answer.isHidden():
            covered = 0 if self.status.isHidden() else self.status.height() + 6
            self.scroller.verticalScrollBar().setValue(self.answer.y() - covered)

    def _fit_theme(self) -> None:
        colors = theme.current()
        presenting = colors.presenting
        self.setFixedWidth(colors.px(_PRESENTING_WIDTH if presenting else _WIDTH))
        size = f"font-size: {colors.px(theme.BODY if presenting else theme.SENTENCE)}px;"
        bold = f"{size} font-weight: 600;"
        bar = (
            f"border: none; border-left: 3px solid {colors.accent}; padding-left: {colors.px(7)}px;"
        )
        for strong in (self.title, self.question, self.written):
            strong.setStyleSheet(bold)
        self.heading.setStyleSheet(f"{bold} color: {colors.muted};")
        self.text.setStyleSheet(size)
        self.answer.setStyleSheet(f"QLabel {{ {size} {bar} }}")
        self.status.fit_theme()
        small = f"font-size: {colors.px(theme.SMALL)}px; padding: 4px 5px;"
        for button in (self.back, self.forward, self.skip):
            button.setStyleSheet(f"QToolButton {{ {small} }}")
        self.position.setStyleSheet(f"QToolButton {{ {small} padding-right: 16px; }}")
        # The buttons hold still under the pointer while their words change.
        self.skip.setFixedWidth(colors.px(_SKIP_WIDTH))
        self._onward.setFixedWidth(colors.px(_FORWARD_WIDTH + _SKIP_WIDTH) + _BUTTON_GAP)
