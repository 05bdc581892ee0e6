"""Starting without a console, and printing into pipes."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from playground.cli import main
from playground.cli.threads import VARIABLES
from playground.files import launch

ROOT = Path(__file__).parents[1]
MAIN = [sys.executable, str(ROOT / "main.py")]
# Closes whatever opens, after noting what it says.
WATCHED = """
import sys
from pathlib import Path
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
from playground.cli import main

def look():
    for widget in app.topLevelWidgets():
        if widget.isVisible():
            shown = widget if isinstance(widget, QMessageBox) else widget.plot.notice.message
            Path("seen").write_text(shown.text() * shown.isVisible(), "utf-8")
            widget.close()

QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(Path.cwd()))
app, timer = QApplication([]), QTimer(interval=50)
timer.timeout.connect(look)
timer.start()
sys.stdin = sys.stdout = sys.stderr = sys.__stdin__ = sys.__stdout__ = sys.__stderr__ = None
{}
sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(ROOT), *sys.path]))
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)


def without_console(*words, before=""):
    done = subprocess.run([sys.executable, "-c", WATCHED.format(before), *words], timeout=120)
    return done.returncode, Path("seen").read_text("utf-8") if Path("seen").exists() else None


@pytest.mark.parametrize("name", ["bad.playground", "bad.lesson", "gone.csv"])
def test_without_a_console_the_window_says_why_a_file_did_not_open(name):
    for damaged in ("bad.playground", "bad.lesson"):
        Path(damaged).write_text("{")
    code, seen = without_console(name)
    assert code == 2
    assert name in seen


def test_without_a_console_the_window_shows_the_notes():
    Path("t.csv").write_text("id,a,b,kind\n1,1,2,x\n2,2,7,x\n3,3,1,o\n4,9,5,o\n5,5,5,o\n")
    code, seen = without_console("t.csv", "--label", "kind")
    assert code == 0
    assert '"id"' in seen


def test_without_a_console_a_crash_is_shown():
    code, seen = without_console(before="sys.modules['numpy'] = None")
    assert code == 1
    assert "could not start" in seen
    assert "numpy" in seen


@pytest.mark.parametrize(("line", "code"), [("lessons", 0), ("fit xor", 0), ("fit gone.csv", 2)])
def test_commands_need_no_streams_and_open_no_window(line, code):
    assert without_console(*line.split()) == (code, None)


def test_a_script_gets_the_message_and_no_window():
    done = subprocess.run([*MAIN, "gone.playground"], capture_output=True, timeout=120)
    assert done.returncode == 2
    assert done.stderr.startswith(b"linear-playground: ")


@pytest.mark.skipif(os.name != "posix", reason="Windows gives a windowed program no streams")
def test_the_null_device_and_the_desktops_log_are_no_console(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(sys, "__stdin__", None)
    for name, is_read in ((os.devnull, False), (".xsession-errors", False), ("mine.log", True)):
        with Path(name).open("w") as stream, monkeypatch.context() as patch:
            patch.setattr(sys, "__stdout__", stream)
            patch.setattr(sys, "__stderr__", stream)
            assert launch.has_console() == is_read


def test_piped_output_is_utf_8_with_plain_line_ends(monkeypatch):
    Path("new.csv").write_text("x1,x2\n1,1\n")
    windows = io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n")
    monkeypatch.setattr(sys, "stdout", windows)
    assert main(["predict", "xor", "--rows", "new.csv"]) == 0
    assert "x₁" in windows.buffer.getvalue().decode()
    assert b"\r" not in windows.buffer.getvalue()


class Invalid(io.TextIOWrapper):
    def write(self, text):
        raise OSError(errno.EINVAL, "Invalid argument")


def test_only_from_a_pipe_does_an_invalid_argument_end_quietly(monkeypatch, capsys):
    reading, writing = os.pipe()
    for target, code in ((writing, 0), ("out.txt", 2)):
        with Invalid(io.FileIO(target, "w")) as stream, monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", stream)
            assert main(["lessons"]) == code
        assert ("Invalid argument" in capsys.readouterr().err) == bool(code)
    os.close(reading)


def test_a_really_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = subprocess.run([*MAIN, "lessons"], stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


def test_every_library_is_limited_before_numpy_loads():
    program = (
        "import os, sys; from playground.cli import main; assert 'numpy' not in sys.modules;"
        "main(['lessons']); assert os.environ['VECLIB_MAXIMUM_THREADS'] == '1'"
    )
    clean = {name: value for name, value in os.environ.items() if name not in VARIABLES}
    assert subprocess.run([sys.executable, "-c", program], env=clean).returncode == 0


def test_only_a_folder_that_the_user_went_to_is_chosen(monkeypatch, tmp_path):
    monkeypatch.setattr(launch, "has_console", lambda: True)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "program" / "main.exe"))
    monkeypatch.setenv("SYSTEMROOT", str(tmp_path / "Windows"))
    for other in (tmp_path / "program", tmp_path / "Windows/System32", Path(tmp_path.anchor), ROOT):
        other.mkdir(parents=True, exist_ok=True)
        monkeypatch.chdir(other)
        assert launch.chosen_folder() is None
    monkeypatch.chdir(tmp_path)
    assert launch.chosen_folder() == tmp_path.resolve()
    monkeypatch.setattr(launch, "has_console", lambda: False)
    assert launch.chosen_folder() is None
