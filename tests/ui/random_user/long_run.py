"""One seed's run in a window of its own, which goes on after a fault."""

import faulthandler
import json
import os
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path

from PySide6.QtCore import QSettings, qInstallMessageHandler

from playground.ui import app
from tests.ui.driver import Driver
from tests.ui.random_user.gesture import WEIGHTS, plain
from tests.ui.random_user.memory import memory_line
from tests.ui.random_user.walker import RandomUser, restart_rapidly

REPORT_EVERY = 500
STUCK_SECONDS = 300
SCREENS = [(1280, 720), (1024, 768), (1366, 768)]  # What a presentation fills.


def long_run(options, seed):
    """Gives counts by name, under their titles."""
    faulthandler.enable()
    warnings.simplefilter("error")
    faults = []
    sys.excepthook = lambda *error: faults.append("".join(traceback.format_exception(*error)))
    qInstallMessageHandler(
        lambda kind, context, text: text.startswith("This plugin does not") or faults.append(text)
    )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _start_qt(folder, *SCREENS[seed % len(SCREENS)])
        settings = QSettings(f"{folder}/settings/settings.ini", QSettings.Format.IniFormat)
        user = Driver(app.open_window(settings)).settle()
        walker = RandomUser(user, seed, folder, options.locked)
        cpu, start = time.process_time(), time.monotonic()
        failed = _walk(walker, options, faults, f"Seed {seed}")
        walker.seconds.update(CPU=time.process_time() - cpu, all=time.monotonic() - start)
        tally = _tally(walker)
        try:
            user.window.lessons.close_lesson()
            restart_rapidly(user, options.restarts)
        except Exception:
            faults.append(traceback.format_exc())
        user.window.shut_down()
    faulthandler.cancel_dump_traceback_later()
    for fault in faults:
        print(f"Seed {seed}, at the end: {fault}", flush=True)
    return tally | {"Totals": {"actions": walker.actions, "faults": failed + len(faults)}}


def _start_qt(folder, width, height):
    screen = {"name": "screen", "x": 0, "y": 0, "width": width, "height": height}
    (folder / "screens.json").write_text(json.dumps({"screens": [screen]}))
    os.environ.setdefault("QT_QPA_PLATFORM", f"offscreen:configfile={folder}/screens.json")
    os.environ["XDG_CONFIG_HOME"] = str(folder / "settings")  # Qt's file dialog keeps its state.
    app.start_qt()


def _walk(walker, options, faults, name):
    failed = 0
    while walker.actions < options.actions and time.time() < options.end:
        reports, start = walker.actions // REPORT_EVERY, time.monotonic()
        faulthandler.dump_traceback_later(STUCK_SECONDS, exit=True)
        try:
            walker.turn()
        except Exception:
            faults.append(traceback.format_exc())
            walker.user.failures.clear()
            walker.actions += 1  # So that a fault that stays cannot make the run endless.
        where = f"{name}, action {walker.actions:,}"
        if faults:
            data, recent = walker.user.dataset.name[:20], " ".join(walker.recent)
            print(f"{where}, on {data}, after {recent}: {faults[0]}", flush=True)
            print(walker.session.experiment.models, walker.session.view, flush=True)
            failed += 1
            faults.clear()
        if (seconds := time.monotonic() - start) > 10:
            print(f"{where}, {walker.recent[-1]}: the turn took {seconds:.0f} s", flush=True)
        if walker.actions // REPORT_EVERY > reports:
            print(f"{where}: {memory_line(walker.session)}", flush=True)
    return failed


def _tally(walker):
    witness, commands = walker.witness, walker.window.menu_bar.commands.values()
    checks = {"the window": witness.checks, "of those, in mid-run": witness.unfinished}
    return {
        "Gestures": {each.__name__: walker.gestures[each.__name__] for each in WEIGHTS},
        "Steps within them": dict(walker.steps),
        "Commands": {plain(each.text): walker.commands[plain(each.text)] for each in commands},
        "Checks": checks | walker.lesson_witness.checks,
        "Seconds": dict(walker.seconds),
    }
