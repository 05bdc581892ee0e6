"""Chooses gestures, and has the window checked after them."""

import random
import time
import traceback
from collections import Counter, deque
from dataclasses import replace

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from playground.session import edits
from tests.ui.random_user import controls, data, dialogs, lessons, plot  # noqa: F401
from tests.ui.random_user.gesture import WEIGHTS, Unavailable
from tests.ui.random_user.lesson_witness import LessonWitness
from tests.ui.witness import Witness

HASTE = 1 / 3  # How often the next action comes at once, in mid-training.
# A few scenes would take most of a run. The more CPU a turn takes past the first figure, the
# likelier it is that small data comes next, which is certain at the second.
HEAVY_SECONDS = 0.25, 1.5


class RandomUser:
    def __init__(self, driver, seed, folder, locked=False):
        self.user, self.window, self.session = driver, driver.window, driver.session
        driver.stays_inside = True
        self.random, self.folder = random.Random(seed), folder.resolve()
        self.witness, self.lesson_witness = Witness(driver), LessonWitness(driver)
        self.locked, self.actions, self.locked_actions = locked, 0, 0
        self.gestures, self.commands, self.steps = Counter(), Counter(), Counter()
        self.seconds = Counter()
        self._moves_on = False
        self.recent = deque(maxlen=12)
        self.next_files = []  # What the gesture wants the next file dialog to be told.
        (self.folder / "hand-ins").mkdir(exist_ok=True)
        dialogs.dismiss_when_waiting(self.window)

    def chance(self, share):
        return self.random.random() < share

    def files(self, *suffixes):
        found = [*self.folder.glob("*"), *self.folder.glob("hand-ins/*")]
        return sorted(path for path in found if path.suffix in suffixes)

    def turn(self):
        """An action and its check. Some turns open with actions that nothing waits for."""
        cpu = time.process_time()
        self.act()
        while self.chance(HASTE):
            self.act()
        start = time.monotonic()
        self.witness.wait()
        while self.leave_dialogs():
            self.witness.wait()
        waited = time.monotonic()
        if fresh := self.witness.check():
            self.lesson_witness.check_status(fresh)
        self._clear_up()
        self.seconds.update(waiting=waited - start, checking=time.monotonic() - waited)
        least, most = HEAVY_SECONDS
        self._moves_on = self.chance((time.process_time() - cpu - least) / (most - least))

    def act(self):
        """One gesture that the window offers."""
        start, on_locked_page = time.monotonic(), bool(self.lesson_witness.locked_page())
        while not self._try(chosen := self._choose()):
            pass
        self.actions += 1
        self.locked_actions += on_locked_page
        self.gestures[chosen.__name__] += 1
        self.seconds["acting"] += time.monotonic() - start

    def leave_dialogs(self, keep_grades=False):
        return dialogs.leave_dialogs(self, keep_grades)

    def _choose(self):
        if self._moves_on:
            self._moves_on = False
            return data.small_data
        if self.locked and not self.lesson_witness.locked_page() and self.chance(0.5):
            return lessons.locked_lesson
        return self.random.choices(list(WEIGHTS), list(WEIGHTS.values()))[0]

    def _try(self, chosen):
        self.recent.append(chosen.__name__)
        self.next_files, done = [], True
        try:
            chosen(self)
        except Unavailable:
            self.recent[-1], done = f"({chosen.__name__})", False
        else:
            QApplication.processEvents()
        self.leave_dialogs()
        self._clear_up()
        return done

    def _clear_up(self):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        assert not self.user.crashes, "".join(traceback.format_exception(self.user.crashes[0]))
        self.user.failures.clear()
        self.lesson_witness.check_locks()
        self.lesson_witness.check_answers()


def restart_rapidly(user, times):
    """Restart a long run again and again, and leave it running."""
    edits.show_built_in(user.session, "overlapping-clouds")
    slow = replace(user.session.model.switched_to("logistic"), solver="sgd", max_steps=100_000)
    for k in range(times):
        user.session.commit_model(replace(slow, C=1.0 + k))
        QApplication.processEvents()
    newest = user.session.experiment
    user.until(lambda: user.session.frame.experiment == newest)
    assert user.session.frame.training
