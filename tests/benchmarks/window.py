"""How quickly the real window answers. Each measurement has a process of its own.

It uses the display if there is one, and otherwise Qt's offscreen platform. Memory needs Linux.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QPoint, QSettings, Qt, QTimer

from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import PANELS, Scene, View
from playground.core.task import finish
from playground.files.csv_export import write_csv
from playground.files.samples import generate
from playground.session.edits import first_scene, toggle_compare
from playground.ui import app
from playground.ui.window import Window
from tests.datasets import values_of
from tests.ui.driver import Driver

ROOT = Path(__file__).parents[2]
LAUNCH = """
import os
from playground.cli import main
from playground.ui.window import Window

def event(self, event, handle=Window.event):
    handled = handle(self, event)
    if event.type() == event.Type.UpdateRequest and self.session.frame:
        print("painted", flush=True)
        os._exit(0)
    return handled

Window.event = event
main([])
"""


class WatchedWindow(Window):
    """Notes when each repaint of the whole window ends, and which Frame it showed."""

    paints = ()

    def event(self, event):
        handled = super().event(event)
        if event.type() == QEvent.Type.UpdateRequest and self.session.frame is not self.painted:
            self.painted = self.session.frame
            self.paints.append(time.perf_counter())
        return handled


def open_on(scene, folder):
    qt = app.start_qt()
    WatchedWindow.paints, WatchedWindow.painted, app.Window = [], None, WatchedWindow
    settings = QSettings(f"{folder}/{os.getpid()}/settings.ini", QSettings.Format.IniFormat)
    user = Driver(app.open_window(settings, scene))
    user.window.resize(1280, 680)

    def wait(condition):
        while not condition():
            qt.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    wait(lambda: user.window.paints)
    return user, wait


def clouds(rows, extra=0, model=None, **view):
    dataset = generate(rows, 2, 1.0, extra, 0)
    return Scene(
        Experiment(dataset, Features(tuple(range(2 + extra))), models=(model or Model(),)),
        View(**view),
    )


def shows_final_fit(user):
    frame = user.window.painted
    current = frame.experiment == user.session.experiment
    return current and not frame.training and frame.analyses.verdicts


def pause(user, seconds):
    end = time.perf_counter() + seconds
    user.until(lambda: time.perf_counter() >= end)


def click(folder, rows, held):
    """From the release of the button, which places the point, after `held` seconds down.

    A tap is timed from the move of the pointer, which comes with its press and its release.
    """
    user, wait = open_on(clouds(rows), folder)
    user.key("End")
    times = []
    for k in range(40):
        at = user.pixel(-2 + k / 10, 1.5)
        pause(user, 0.1)
        start = time.perf_counter()
        user.move(user.canvas, at)
        user.press(user.canvas, at)
        if held:
            pause(user, held)
            start = time.perf_counter()
        user.release(user.canvas, at)
        wait(lambda: shows_final_fit(user))
        times.append(user.window.paints[-1] - start)
    assert len(user.dataset) == rows + 40
    return 1000 * np.median(times)


def baseline_click(folder, rows):
    from tests.benchmarks import baseline

    dataset, axes, times = generate(rows, 2, 1.0, 0, 0), baseline.new_axes(), []
    for _ in range(20):
        time.sleep(0.1)  # The same rest as between our clicks: a rested processor starts slower.
        start = time.perf_counter()
        baseline.fit_and_draw(axes, values_of(dataset), dataset.target.y)
        times.append(time.perf_counter() - start)
    return 1000 * np.median(times)


def frame_intervals(user, wait, seconds=4):
    """The median and the 99th percentile, in ms, once the panel and the imports have settled."""
    start = time.perf_counter() + 2
    wait(lambda: time.perf_counter() > start + seconds)
    intervals = np.diff([moment for moment in user.window.paints if moment > start])
    return (1000 * np.percentile(intervals, [50, 99])).tolist()


def playback(folder, rows, panel, compared=False):
    """A run so long that the worker is busy throughout, and every frame has a new step."""
    user, wait = open_on(
        clouds(rows, model=Model(solver="sgd", max_steps=100_000), panel=panel), folder
    )
    if compared:
        toggle_compare(user.session)
    user.session.seek(200)
    wait(lambda: user.session.frame.last > 400)
    user.session.toggle_play()
    intervals = frame_intervals(user, wait, seconds=3)
    assert user.session.frame.training
    return intervals


def turning(folder, rows):
    model = Model(solver="sgd", max_steps=100_000)
    user, wait = open_on(clouds(rows, 1, model, picture="3d"), folder)
    user.session.seek(20)
    user.press(user.canvas, QPoint(30, 200))
    # A mouse reports 125 times a second.
    mouse = QTimer(interval=8, timerType=Qt.TimerType.PreciseTimer)
    mouse.timeout.connect(
        lambda: user.move(user.canvas, QPoint(50 + int(time.perf_counter() * 200) % 700, 200))
    )
    mouse.start()
    return frame_intervals(user, wait, seconds=3)


def frame(folder, rows):
    """From moving the playhead to the end of the repaint."""
    user, wait = open_on(clouds(rows), folder)
    user.key("End")
    times = []
    for step in [*range(1, user.frame.last)] * 3:
        start = time.perf_counter()
        user.session.seek(step)
        wait(lambda step=step: user.window.painted.playhead == step)
        times.append(user.window.paints[-1] - start)
    return 1000 * np.median(times)


def peak_megabytes():
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def load(folder, rows, edits):
    """Open a CSV file, train and judge it; then edit it."""
    user, wait = open_on(replace(first_scene(), step=None), folder)
    user.key("End")
    documents, resting, beats = user.settle().window.documents, peak_megabytes(), []
    heart = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(lambda: beats.append(time.perf_counter()))
    heart.start()
    start = time.perf_counter()
    beats.append(start)
    documents.opener.open_file(Path(folder, f"{rows}.csv"))
    wait(
        lambda: (
            documents.opener.preview and documents.opener.preview.isVisible() and user.session.idle
        )
    )
    QTimer.singleShot(0, documents.opener.preview.accept)
    wait(lambda: len(user.dataset) == rows and shows_final_fit(user))
    seconds, stall = time.perf_counter() - start, 1000 * np.diff(beats).max()
    grown = peak_megabytes() - resting
    user.session.seek(None)
    for k in range(edits):
        user.click(user.canvas, user.canvas.rect().center() + QPoint(200 + k, 0))
        wait(lambda: user.window.painted.experiment == user.session.experiment)
        if k % 10 == 9:
            user.settle()
    assert len(user.dataset) == rows + edits
    return seconds, stall, grown, peak_megabytes()


def launch(*command):
    """The first run is not counted: it writes the bytecode that an installed program has."""
    times = []
    for _ in range(8):
        start = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, *command], stdout=subprocess.PIPE, cwd=ROOT
        ) as child:
            assert child.stdout.readline().strip() == b"painted"
            times.append(time.perf_counter() - start)
    return 1000 * np.median(times[1:])


def apart(job, *arguments):
    command = [sys.executable, "-m", "tests.benchmarks.window", job.__name__, json.dumps(arguments)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, cwd=ROOT, check=True).stdout)


def rows_of_table(folder):
    for rows, goal in ((100, 3), (10_000, 8)):
        theirs = apart(baseline_click, folder, rows)
        for held, what in ((0.06, "Click"), (0, "Tap")):
            ours = apart(click, folder, rows, held)
            measured = f"{ours:.1f} ms against {theirs:.0f} ms: {theirs / ours:.1f}×"
            yield f"{what} to painted fit, {rows:,} points", f"{goal}× faster", measured
    ours, theirs = launch("-c", LAUNCH), launch("-m", "tests.benchmarks.baseline")
    measured = f"{ours:.0f} ms against {theirs:.0f} ms: {theirs / ours:.1f}×"
    yield "Launch to first painted frame", "2× faster", measured
    moving = [(f"Playback, 100,000 points, {p} panel", playback, 100_000, p) for p in PANELS[1:]]
    moving = [("Playback, 1,000 points, weights panel", playback, 1000, "weights"), *moving]
    moving.append(("Playback, 100,000 points, two models", playback, 100_000, "weights", True))
    for what, job, *arguments in [*moving, ("Turning the cube, 10,000 points", turning, 10_000)]:
        median, slow = apart(job, folder, *arguments)
        yield what, "60 a second", f"{1000 / median:.0f} a second; 99th percentile {slow:.0f} ms"
    small, large = (apart(frame, folder, rows) for rows in (100, 1_000_000))
    measured = f"{large:.1f} ms against {small:.1f} ms: {large / small:.2f}×"
    yield "A frame at 1,000,000 points, against 100", "at most 2×", measured
    for rows in (100_000, 1_000_000):
        finish(write_csv(generate(rows, 2, 1.0, 0, 0), Path(folder, f"{rows}.csv")))
    small, large = apart(load, folder, 100_000, 0), apart(load, folder, 1_000_000, 100)
    yield "Longest stall: load, train, judge 1,000,000 rows", "under 100 ms", f"{large[1]:.0f} ms"
    yield "Peak memory after 100 edits of them", "under 600 MB", f"{large[3]:.0f} MB"
    for what, k, unit in (("Time", 0, "s"), ("Added memory", 2, "MB")):
        measured = f"{small[k]:.3g} {unit} to {large[k]:.3g} {unit}: {large[k] / small[k]:.1f}×"
        yield f"{what} from 100,000 to 1,000,000 rows", "at most 12×", measured


def main():
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["QT_LOGGING_RULES"] = "default.warning=false"
    print("| What | Goal | Measured |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CONFIG_HOME=folder, PYTHONPYCACHEPREFIX=folder)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        for cells in rows_of_table(folder):
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))), flush=True)
        os._exit(0)
    main()
