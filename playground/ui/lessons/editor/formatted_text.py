"""A box in which page text is edited as it will look."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from PySide6.QtCore import QMimeData, QSignalBlocker, Qt, QUrl
from PySide6.QtGui import QFont, QKeyEvent, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextEdit

from playground.files.lessons.markup import TAG, escaped, to_plain
from playground.ui.base import theme
from playground.ui.base.controls import described
from playground.ui.base.shortcuts import modifiers_besides

Tags = tuple[str, ...]  # Those of the markup that apply to a piece of text, outermost first.

_Alignment = QTextCharFormat.VerticalAlignment
_ALIGNMENTS = {"sub": _Alignment.AlignSubScript, "sup": _Alignment.AlignSuperScript}
_KEYS: dict[int, str] = {
    Qt.Key.Key_B: "b",
    Qt.Key.Key_Comma: "sub",
    Qt.Key.Key_Period: "sup",
    Qt.Key.Key_Equal: "sub",  # This one and the next are Word's.
    Qt.Key.Key_Plus: "sup",
}
_STAND_INS = str.maketrans({"\N{LINE SEPARATOR}": "\n", "\N{OBJECT REPLACEMENT CHARACTER}": ""})


class FormattedText(QTextEdit):
    """It holds text, bold, subscripts and superscripts, and never anything else."""

    def __init__(self, name: str, tip: str) -> None:
        super().__init__(tabChangesFocus=True, placeholderText=tip)
        described(self, name, tip)
        self.setStyleSheet(f"QTextEdit {{ placeholder-text-color: {theme.current().muted}; }}")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(self.fontMetrics().height() * 2 + 14)

    @property
    def marked(self) -> str:
        """The text as markup."""
        return _markup_of(self.document())

    @property
    def tags(self) -> Tags:
        """Of the selection, or of what is typed next."""
        return _tags_of(self.currentCharFormat())

    def show_marked(self, marked: str) -> None:
        with QSignalBlocker(self):
            self.clear()
            self.setCurrentCharFormat(_format_for(()))
            _insert(self.textCursor(), marked)
            self.document().clearUndoRedoStacks()
        self.currentCharFormatChanged.emit(self.currentCharFormat())

    def toggle(self, tag: str) -> None:
        change, on = QTextCharFormat(), tag not in self.tags
        if tag == "b":
            change.setFontWeight(QFont.Weight.DemiBold if on else QFont.Weight.Normal)
        else:
            change.setVerticalAlignment(_ALIGNMENTS[tag] if on else _Alignment.AlignNormal)
        self.mergeCurrentCharFormat(change)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        modifiers = modifiers_besides(event, Qt.KeyboardModifier.ShiftModifier)
        if modifiers == Qt.KeyboardModifier.ControlModifier and event.key() in _KEYS:
            self.toggle(_KEYS[event.key()])
        else:
            super().keyPressEvent(event)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasHtml()

    def insertFromMimeData(self, source: QMimeData) -> None:
        pasted = _DocumentThatLoadsNothing()
        pasted.setHtml(source.html())
        marked = _markup_of(pasted)
        if pasted.rootFrame().childFrames():  # Qt puts an empty line on each side of a table.
            marked = marked.strip("\n")
        if marked:
            _insert(self.textCursor(), marked)
        else:
            self.insertPlainText(source.text().translate(_STAND_INS))
        self.ensureCursorVisible()


class _DocumentThatLoadsNothing(QTextDocument):
    """Qt would read the style sheets and the images that HTML names."""

    def loadResource(self, kind: int, name: QUrl | str) -> str:
        return ""


def _tags_of(style: QTextCharFormat) -> Tags:
    bold = ("b",) if style.fontWeight() >= QFont.Weight.DemiBold else ()
    return (*bold, *(tag for tag, at in _ALIGNMENTS.items() if at == style.verticalAlignment()))


def _format_for(tags: Tags) -> QTextCharFormat:
    style = QTextCharFormat()
    for tag in tags:
        if tag == "b":
            style.setFontWeight(QFont.Weight.DemiBold)
        else:
            style.setVerticalAlignment(_ALIGNMENTS[tag])
    return style


def _pieces(document: QTextDocument) -> Iterator[tuple[Tags, str]]:
    block = document.begin()
    while block.isValid():
        place = block.begin()
        while not place.atEnd():
            fragment = place.fragment()
            if text := fragment.text().translate(_STAND_INS):
                yield _tags_of(fragment.charFormat()), text
            place += 1
        block = block.next()
        if block.isValid():
            yield (), "\n"


def _markup_of(document: QTextDocument) -> str:
    parts = []
    for tags, pieces in groupby(_pieces(document), itemgetter(0)):
        part = escaped("".join(text for _, text in pieces))
        for tag in reversed(tags):
            part = f"<{tag}>{part}</{tag}>"
        parts.append(part)
    return "".join(parts)


def _insert(cursor: QTextCursor, marked: str) -> None:
    """In place of the selection, as one step for Undo."""
    tags: list[str] = []
    cursor.beginEditBlock()
    for k, part in enumerate(TAG.split(marked)):
        if k % 2 == 0:
            if part:
                cursor.insertText(to_plain(part), _format_for(tuple(tags)))
        elif not part.startswith("</"):
            tags.append(part[1:-1])
        elif part[2:-1] in tags:
            tags.remove(part[2:-1])
    cursor.endEditBlock()
