"""Shows one page: its text, its question, its answer, and a button for each key."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QSizePolicy

from playground.ui.base import theme
from playground.ui.base.controls import Button, Line, column, described, holder, label, row
from playground.ui.lessons.open_lesson import OpenLesson
from playground.ui.lessons.page_player import PageAction

_WIDTH, _PRESENTING_WIDTH = 290, 430
_FORWARD = {
    PageAction.PLAY: "Play",
    PageAction.FINISH: "Finish",
    PageAction.STEP: "Step",
    PageAction.WAIT: "Step",
    PageAction.REVEAL: "Answer",
    PageAction.TURN: "Next",
}
_FORMULA_SPACE = re.compile(r"\([^()\n]{1,16}\)| = |(?<=[₁₂²]) \+ |(?<=\d) (?=mm\b)")
_LONG_WORD = re.compile(r"\S{24}(?=\S)")


class LessonPane(QFrame):
    def __init__(
        self,
        advance: Callable[[], object],
        go_back: Callable[[], object],
        reset: Callable[[], object],
        close: Callable[[], object],
    ) -> None:
        super().__init__()
        self.setObjectName("card")
        self.title = Line()
        self.position = label(look="muted")
        self.heading, self.text, self.question, self.answer = (_paragraph() for _ in range(4))
        self.forward = Button("Next", "Play, then answer, then turn the page (Page Down)", advance)
        self.back = Button("Back", "Go back one press (Page Up)", go_back)
        self.reset = Button("Reset", "Put this page back as it was (R)", reset)
        self.close_button = Button(
            "Close the lesson", "Close the lesson, and return to your work", close, picture="close"
        )

        self._paragraphs = column(self.heading, self.text, self.question, self.answer, None)
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setFrameShape(QFrame.Shape.NoFrame)
        described(self.scroller, "Lesson text", "").setToolTip("")
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setWidget(body := holder(self._paragraphs))
        for see_through in (body, self.scroller.viewport()):
            see_through.setAutoFillBackground(False)
        # The layout needs a turn of the event loop before the answer's place is known.
        self._to_answer = QTimer(self, singleShot=True, interval=20)
        self._to_answer.timeout.connect(self._scroll_to_answer)

        top = row(self.title, self.close_button, spacing=0)
        top.setStretchFactor(self.title, 1)
        buttons = row(self.position, None, self.reset, self.back, self.forward, spacing=4)
        layout = column(top, self.scroller, buttons)
        layout.setContentsMargins(14, 6, 10, 10)
        self.setLayout(layout)
        self._fit_theme()

    def show_page(self, opened: OpenLesson, index: int, revealed: bool) -> None:
        lesson = opened.lesson
        page, was_hidden = lesson.pages[index], self.answer.isHidden()
        self.title.setText("Unsaved: " * bool(opened.draft) + " ".join(lesson.title.split()))
        self.position.setText(f"{index + 1} of {len(lesson.pages)}")
        self.position.setAccessibleName(f"Page {index + 1} of {len(lesson.pages)}")
        texts = page.title, page.text, page.question, page.answer if revealed else ""
        for paragraph, text in zip(
            (self.heading, self.text, self.question, self.answer), texts, strict=True
        ):
            paragraph.setText(_for_wrapping(text.strip()))
            paragraph.setVisible(bool(text.strip()))
        self.scroller.setAccessibleDescription(" ".join(filter(None, texts)))
        if self.answer.isHidden():
            self.scroller.verticalScrollBar().setValue(0)
        elif was_hidden:
            self._to_answer.start()

    def show_next_action(self, action: PageAction) -> None:
        if self.forward.text() != _FORWARD[action]:
            self.forward.show_text(_FORWARD[action])

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._fit_theme()
        super().changeEvent(event)

    def _scroll_to_answer(self) -> None:
        if not self.answer.isHidden():
            self.scroller.verticalScrollBar().setValue(self.answer.y())

    def _fit_theme(self) -> None:
        colors = theme.current()
        presenting = colors.presenting
        self.setFixedWidth(_PRESENTING_WIDTH if presenting else _WIDTH)
        size = f"font-size: {colors.px(theme.BODY if presenting else theme.SENTENCE)}px;"
        bold = f"{size} font-weight: 600;"
        bar = (
            f"border: none; border-left: 3px solid {colors.accent}; padding-left: {colors.px(7)}px;"
        )
        self.title.setStyleSheet(bold)
        self.heading.setStyleSheet(f"{bold} color: {colors.muted};")
        self.text.setStyleSheet(size)
        self.question.setStyleSheet(bold)
        self.answer.setStyleSheet(f"QLabel {{ {size} {bar} }}")
        self._paragraphs.setSpacing(12)
        small = f"font-size: {colors.px(theme.SMALL)}px; padding: 4px 5px;"
        for button in (self.reset, self.back, self.forward):
            button.setStyleSheet(f"QToolButton {{ {small} }}")
        # The button holds still under the pointer while its word changes.
        self.forward.setFixedWidth(colors.px(72))


def _paragraph() -> QLabel:
    paragraph = label(wrap=True)
    paragraph.setIndent(0)
    policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    policy.setHeightForWidth(True)
    paragraph.setSizePolicy(policy)
    return paragraph


def _for_wrapping(text: str) -> str:
    """Keep “w = (4, 2)” on one line, and let an address that is wider than the pane break."""
    text = _FORMULA_SPACE.sub(lambda found: found[0].replace(" ", "\N{NO-BREAK SPACE}"), text)
    return _LONG_WORD.sub("\\g<0>\N{ZERO WIDTH SPACE}", text)
