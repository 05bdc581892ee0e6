"""The longest the window stands still during file work on a large table.

python -m tests.benchmarks.documents [ROWS]
"""

import os
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer

from playground.core.task import finish
from playground.files.csv_export import write_csv
from playground.files.samples import generate
from playground.ui.app import open_window, start_qt


def measure(name, action, ended):
    """Time the gaps between the beats of a timer, from the action until `ended` holds."""
    loop, timer = QEventLoop(), QTimer(interval=2)
    beats = [time.perf_counter()]

    def beat():
        beats.append(time.perf_counter())
        if len(beats) > 20 and ended():
            loop.quit()

    timer.timeout.connect(beat)
    timer.start()
    action()
    loop.exec()
    timer.stop()
    stall = max(later - earlier for earlier, later in pairwise(beats))
    print(f"{name:28}{beats[-1] - beats[0]:7.2f} s   longest stall {1000 * stall:5.0f} ms")


def main(folder, rows):
    finish(write_csv(generate(rows, 2, 1.0, 2, 0), folder / "large.csv"))
    app = start_qt()
    window = open_window(QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat))
    window.resize(1280, 680)
    session, documents, exports = window.session, window.documents, window.exports

    def rested():
        return session.idle and not documents.autosaver.pending

    def uncheck():
        documents.opener.preview.choices.features.item(3).setCheckState(Qt.CheckState.Unchecked)

    def accept():
        documents.opener.preview.accept()
        session.seek(None)

    session.seek(None)
    measure("Start", lambda: None, rested)
    measure("Read the table", lambda: documents.opener.open_file(folder / "large.csv"), rested)
    measure("Uncheck a feature", uncheck, rested)
    measure("Import and train", accept, rested)
    measure("Show the table of points", window.points.show_table, rested)
    table = window.points.table
    measure("Scroll to its end", table.cells.scrollToBottom, rested)
    measure("Select every row", table.cells.selectAll, rested)
    measure("Sort by score", lambda: table.sort_by(table.model.keys.index("score")), rested)
    cell = table.model.index(rows - 1, table.model.keys.index(0))
    measure("Type, train, autosave", lambda: table.model.setData(cell, "0.5"), rested)
    table.cells.setCurrentIndex(cell)
    measure("Delete, train, autosave", table.delete, rested)
    table.close()
    saved = folder / "large.playground"
    measure("Save", lambda: documents.save_to(saved), rested)
    measure("Open and train", lambda: documents.opener.open_file(saved), rested)
    for suffix in (".png", ".svg", ".pdf", ".gif", ".csv"):
        path = (folder / "out").with_suffix(suffix)
        measure(f"Export {suffix}", lambda path=path: exports.write(path), rested)
    window.shut_down()
    app.quit()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
