"""One of a page's texts, wrapped so that a formula stays on its line."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from playground.files.lessons.markup import TAG, escaped, to_html, to_plain

_NO_BREAK = "\N{NO-BREAK SPACE}"
_FORMULA_SPACE = re.compile(r"\([^()\n]{1,16}\)| = |(?<=[₁₂²]) \+ |(?<=\d) (?=mm\b)")
_SUM_OF_TERMS = re.compile(r"(</su[bp]>) \+ ")
_LONG_WORD = re.compile(r"\S{24}(?=\S)")


class Paragraph(QLabel):
    """It is hidden while it is empty, and never widens the pane."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True, indent=0)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.hide()

    def show_text(self, text: str, markup: bool = False) -> None:
        text = text.strip()
        formatted = markup and bool(TAG.search(text))
        plain = to_plain(text, markup)
        self.setTextFormat(Qt.TextFormat.RichText if formatted else Qt.TextFormat.PlainText)
        self.setText(_html(text) if formatted else _breakable(_held_together(plain)))
        self.setAccessibleName(plain if formatted else "")
        self.setVisible(bool(text))


def _html(text: str) -> str:
    """A formula is found in the text as it reads, across its tags."""
    parts = TAG.split(_SUM_OF_TERMS.sub(f"\\1{_NO_BREAK}+{_NO_BREAK}", text))
    pieces = [to_plain(part) for part in parts[::2]]
    whole, start = _held_together("".join(pieces)), 0
    for k, piece in enumerate(pieces):
        parts[2 * k] = escaped(_breakable(whole[start : start + len(piece)]))
        start += len(piece)
    return to_html("".join(parts))


def _held_together(text: str) -> str:
    """Keep “w = (4, 2)” on one line."""
    return _FORMULA_SPACE.sub(lambda found: found[0].replace(" ", _NO_BREAK), text)


def _breakable(text: str) -> str:
    """Let an address that is wider than the pane break."""
    return _LONG_WORD.sub("\\g<0>\N{ZERO WIDTH SPACE}", text)
