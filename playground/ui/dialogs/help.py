"""The list of shortcuts, and About."""

import html
import sys
from collections.abc import Iterable
from importlib import metadata

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QVBoxLayout, QWidget

from playground.files.builtin import BUILT_IN
from playground.files.launch import is_packaged
from playground.ui.base.screen_fit import resize_within_screen

_GESTURES = (
    ("Click; right-click", "Place a point of the current class; of the next class"),
    ("Drag", "Move a point. On empty space: pan, or turn the cube"),
    ("Wheel; pinch", "Zoom. Two fingers also pan"),
    ("Rest a finger", "Show the probe, as pointing with the mouse does"),
    ("Tab", "Go to the next control, which then keeps its own keys until Esc"),
)
_CLICKER = (
    ("F5 or Shift+F5; Esc", "Start the presentation; leave it"),
    ("B or .", "Blank the screen, until any key or tap"),
    ("Right or Down; Left or Up", "In a presented lesson: as PgDown; as PgUp"),
    ("Shift+Right; Shift+Left", "One step forward; back"),
)
_CURSOR = (
    ("Arrows; with Shift", "Move the cursor; by a little"),
    ("Enter", "Place a point, or pick up and put down a point or a handle"),
    ("Shift+Enter", "Place a point of the next class"),
    ("N; Shift+N", "Go to the next point; the previous one"),
)


def show_shortcuts(parent: QWidget, actions: Iterable[tuple[str, QAction]]) -> QDialog:
    """`actions` pairs the name of a menu with an action in it."""
    groups: dict[str, list[tuple[str, str]]] = {"In the plot": [*_GESTURES]}
    for menu, action in actions:
        keys = [key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts()]
        if keys:
            name = action.iconText().removesuffix("…")
            groups.setdefault(menu, []).append((" or ".join(keys), name))
    groups["With a clicker"] = [*_CLICKER]
    groups["With the keyboard cursor"] = [*_CURSOR]
    rows = "".join(
        f'<tr><td colspan="2"><h3>{html.escape(title)}</h3></td></tr>'
        + "".join(
            f"<tr><td>{html.escape(k)}</td><td>{html.escape(t)}</td></tr>" for k, t in entries
        )
        for title, entries in groups.items()
    )
    return _show(parent, "Shortcuts", f'<table cellpadding="3">{rows}</table>', 560)


def show_about(parent: QWidget) -> QDialog:
    credits_ = "".join(
        f"<p><b>{html.escape(built_in.title)}.</b> {html.escape(built_in.credit)}</p>"
        for built_in in BUILT_IN.values()
        if built_in.credit
    )
    text = (
        f"<h2>Linear Playground {metadata.version('linear-playground')}</h2>"
        "<p>Place points, choose a linear classifier and watch it train.</p>"
        f"<p>It is free software under the MIT License. {html.escape(_other_licenses())}</p>"
        f"<h3>Data</h3>{credits_}"
        "<h3>Built with</h3><p>Qt through PySide6 (LGPL), pyqtgraph, NumPy, SciPy, Pillow, "
        "python-calamine and chardet, all in Python. "
        "The typeface is Inter, by the Inter Project Authors (SIL Open Font License).</p>"
    )
    return _show(parent, "About Linear Playground", text, 480)


def _other_licenses() -> str:
    if not is_packaged():
        return "Its libraries, data and typeface come with their own licenses."
    on_a_mac = "under Show Package Contents, in Contents/Resources"
    place = on_a_mac if sys.platform == "darwin" else "beside the program"
    return f"The licenses of all that it contains are in NOTICES.txt, {place}."


def _show(parent: QWidget, title: str, markup: str, height: int) -> QDialog:
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    text = QTextBrowser()
    text.setHtml(markup)
    text.setAccessibleName(title)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close, dialog)
    buttons.rejected.connect(dialog.reject)
    layout = QVBoxLayout(dialog)
    layout.addWidget(text)
    layout.addWidget(buttons)
    resize_within_screen(dialog, 680, height)
    dialog.open()
    return dialog
