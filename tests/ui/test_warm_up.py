import subprocess
import sys
from pathlib import Path

_WATCHED = """
import sys, threading
from pathlib import Path

elsewhere = []
sys.addaudithook(
    lambda event, about: event == "import"
    and threading.current_thread() is not threading.main_thread()
    and elsewhere.append(about[0])
)

from PySide6.QtCore import QSettings
from playground.ui import app
from tests.ui.driver import Driver

app.start_qt()
folder = Path(sys.argv[1])
user = Driver(app.open_window(QSettings(str(folder / "s.ini"), QSettings.Format.IniFormat)))
user.session.seek(None)
user.until(lambda: "pyqtgraph" in sys.modules)
for suffix in ("svg", "pdf", "gif", "csv"):
    user.window.exports.write(folder / f"a.{suffix}")
user.settle().window.documents.opener.open_file(folder / "a.csv")
user.settle().window.shut_down()
print(*elsewhere)
"""


def test_no_worker_imports_qt_since_a_class_made_there_can_crash_the_window(tmp_path):
    command, root = [sys.executable, "-c", _WATCHED, tmp_path], Path(__file__).parents[2]
    imported = subprocess.run(command, cwd=root, capture_output=True, text=True, check=True).stdout
    assert "chardet" in imported.split()
    assert not [name for name in imported.split() if name.startswith(("PySide6", "pyqtgraph"))]
