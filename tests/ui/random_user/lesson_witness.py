"""Checks a lesson: its locks hold, its status is true, and a student's work is safe."""

from collections import Counter
from weakref import WeakKeyDictionary

import numpy as np

from playground.core.scene import Scene
from playground.core.task import finish
from playground.files.lessons.copies import teacher_copy
from playground.files.lessons.hand_in import Work, read_hand_in
from playground.session.exercises.checking import Status, check_frame, check_number, needs_verdict
from playground.session.exercises.grading_work import PageGrader
from playground.session.frame import fresh_frame
from playground.ui.lessons.status_box import DONE_MARK


class LessonWitness:
    def __init__(self, user):
        self.session, self.lessons = user.session, user.window.lessons
        self.player, self.pane = self.lessons.player, self.lessons.pane
        self.checks = Counter()
        self.teacher_copies = {}  # By the path of the students' copy.
        self.hand_ins = {}  # The newest path, by the id of the lesson.
        self._given = {}  # By the id of a page that has random locks.
        self._kept = {}  # What was typed in coursework, by the id of the lesson.
        self._unkept = WeakKeyDictionary()  # In a lesson that is being written, by its progress.
        words, number = self.pane.words, self.pane.number
        words.textChanged.connect(lambda: self._note("words", words.toPlainText()))
        number.textEdited.connect(lambda text: self._note("number", text))

    def watch_locks(self, pages):
        self._given |= {page.id: page for page in pages}

    def locked_page(self):
        if self.lessons.is_unlocked:  # Edits that are made now outlast the locks' return.
            for page in self.player.opened.lesson.pages:
                self._given.pop(page.id, None)
        player = self.player.page_player
        return player.page if player and self._given.get(player.page.id) is player.page else None

    def check_locks(self):
        """Against the page's own scene, by plain comparisons and not by those of `Locks`."""
        if not (page := self.locked_page()):
            return
        self.checks["locks"] += 1
        locks, given, found = page.locks, page.scene.experiment, self.session.experiment
        assert self.session.locks == locks
        if locks.points or locks.positions:
            (places, labels), (now, labels_now) = _labeled(given), _labeled(found)
            assert np.array_equal(places, now, equal_nan=True)
            assert not locks.points or labels == labels_now
            assert given.selection.held_out == found.selection.held_out
        if locks.model:
            assert (given.models, given.features) == (found.models, found.features)
            assert given.seed == found.seed
        assert self.session.frame.verdict_hidden or not locks.verdict

    def check_answers(self):
        """A page has what was last typed on it, however it was left and reached again."""
        if not (shown := self.player.shown):
            return
        fields = {"words": self.pane.words.toPlainText(), "number": self.pane.number.text()}
        for name, text in fields.items():
            assert text == getattr(shown, name)
            if typed := self._typed(shown.progress).get((shown.page.id, name)):
                self.checks["typed answers"] += 1
                assert text == typed, f"{typed!r} was typed, and now it is {text!r}"

    def forget_answers(self):
        """The student has agreed to have them replaced."""
        if shown := self.player.shown:
            self._typed(shown.progress).clear()

    def check_status(self, fresh):
        if not ((shown := self.player.shown) and (check := shown.page.check)):
            return
        said = self.pane.status.text().removeprefix(f"{DONE_MARK} ")
        if check.spec.typed:
            result = check_number(check, self.pane.number.text())
            may_wait = self.pane.number.hasFocus() or result.status is Status.UNANSWERED
            if may_wait and "press Enter" in said:
                return
        elif not shown.owns(self.session.document):
            assert "not checked" in said
            return
        elif shown.page_player.hides_own_work:
            own = shown.scene or shown.page.scene
            frame = finish(fresh_frame(Scene(own.experiment, own.view), needs_verdict(check)))
            result = check_frame(shown.page, frame)
            assert said.startswith("Done") == (result.status is Status.DONE), said
            return
        else:
            result = check_frame(shown.page, fresh)
        self.checks[f"status: {result.status}"] += 1
        assert said == result.sentence, f"the pane says {said!r}, not {result.sentence!r}"

    def seen_by_student(self):
        """The lesson as the teacher has it, and each exercise's answers and status."""
        progress, seen = self.player.shown.progress, {}
        for shown in progress.pages():
            status = shown.page.check and self.lessons.results.of(shown).status
            seen[shown.page.id] = shown.number, shown.words, status
        lesson = progress.opened.lesson
        teachers = self.teacher_copies.get(progress.opened.path)
        if teachers and teachers.id == lesson.id:
            return teachers, seen
        return finish(teacher_copy(lesson)) if progress.edited else lesson, seen

    def check_hand_in(self, path, lesson, seen):
        self.hand_ins = {key: each for key, each in self.hand_ins.items() if each != path}
        self.hand_ins[lesson.id] = path
        work = finish(read_hand_in(path, lesson)).work
        for page in (page for page in lesson.pages if page.exercise):
            cell = finish(PageGrader(page).grade(work.get(page.id, Work())))
            number, words, status = seen[page.id]
            assert (cell.work.number, cell.work.words) == (number, words)
            assert not cell.work.outdated and "failed" not in cell.finding, cell.finding
            # A note says that locked parts were put back, after the pages had been unlocked.
            judged = cell.status != Status.UNCHECKED and not cell.note
            if judged and status in (Status.DONE, Status.NOT_DONE):
                self.checks[f"grade: {status}"] += 1
                assert cell.is_done == (status is Status.DONE), f"{status}, but {cell.finding}"

    def _typed(self, progress):
        if progress.is_coursework:
            self._unkept.pop(progress, None)
            return self._kept.setdefault(progress.opened.lesson.id, {})
        return self._unkept.setdefault(progress, {})

    def _note(self, name, text):
        if shown := self.player.shown:
            self._kept.get(shown.progress.opened.lesson.id, {}).pop((shown.page.id, name), None)
            self._typed(shown.progress)[shown.page.id, name] = text


def _labeled(experiment):
    """The cells of the points that are shown and have a label, and those labels."""
    dataset = experiment.dataset
    rows = np.flatnonzero(dataset.target.known & ~dataset.target.hidden)
    others = [each for j, each in enumerate(dataset.table.columns) if j != dataset.label]
    labels = [dataset.table[dataset.label].text(row) for row in rows.tolist()]
    return np.array([each.cells[rows] for each in others]), labels
