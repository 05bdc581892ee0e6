"""The last word of a program that could not start. It needs nothing but Qt."""

import traceback

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox


def show_crash(error: BaseException) -> None:
    if not QApplication.instance():
        QApplication([])
    text = f"Linear Playground could not start ({error!r}). Your files are unchanged."
    box = QMessageBox(QMessageBox.Icon.Critical, "Linear Playground", text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDetailedText("".join(traceback.format_exception(error)))
    box.exec()
