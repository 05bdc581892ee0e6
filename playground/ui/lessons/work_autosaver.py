"""Keeps a student's work on disk soon after each change, and brings it back."""

from dataclasses import dataclass, replace
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import QLockFile, Signal

from playground.core.limits import BadInput, CannotWrite
from playground.core.task import Task
from playground.files.atomic import cause
from playground.files.autosave import AutosaveFolder
from playground.files.lessons.hand_in import HandIn
from playground.files.lessons.kept_work import KeptFile
from playground.session.autosaver import Autosaver
from playground.session.session import Session
from playground.ui.lessons.lesson_player import LessonPlayer
from playground.ui.lessons.open_lesson import LessonProgress

_DELAY_MS = 300
_TAKEN = QLockFile.LockError.LockFailedError


@dataclass
class _Kept:
    file: KeptFile
    work: HandIn | None = None  # What the file should hold. None until there is any to keep.


class WorkAutosaver(Autosaver):
    restored = Signal(object)  # The HandIn that a lesson has opened with.
    unreadable = Signal(str)

    def __init__(self, session: Session, player: LessonPlayer, folder: AutosaveFolder) -> None:
        super().__init__(session, folder, "work", _DELAY_MS)
        self._player = player
        self._kept: WeakKeyDictionary[LessonProgress, _Kept] = WeakKeyDictionary()
        # A lesson that is opened again takes its file over, until Undo goes back past that.
        self._writers: dict[Path, LessonProgress] = {}
        player.entering.connect(self._enter)
        player.changed.connect(self.follow)
        session.changed.connect(self.follow)

    def states(self) -> dict[Path, object]:
        kept = (self._kept[progress] for progress in self._writers.values())
        return {k.file.path: (k.work, k.file.retries) for k in kept if k.work}

    def write(self, path: Path) -> Task[None]:
        kept = self._kept[progress := self._writers[path]]
        try:
            self._merge(progress)
        except OSError as error:
            return _failing(error)
        assert kept.work
        return _in_turn(QLockFile(str(path.with_suffix(".lock"))), kept.file.write(kept.work))

    def explained(self, error: Exception) -> Exception:
        reason = cause(error) if isinstance(error, OSError) else str(error).rstrip(".")
        return CannotWrite(
            f"Your work on the lesson cannot be kept ({reason}). "
            "Save it to a file with Lessons > Hand In."
        )

    def follow(self) -> None:
        """Take note of the work as it is now."""
        if not (shown := self._player.shown) or not (kept := self._kept.get(shown.progress)):
            return
        progress, session = shown.progress, self._session
        if progress.is_coursework and self._writers[kept.file.path] is not progress:
            self._take_over(progress)
            self._take_news(progress)
        self._note(progress)
        if kept.work and progress.is_coursework and shown.needs_no_file(session.document):
            session.document.unchanged_at(session.scene.experiment)
        self.notice_change()

    def catch_up(self) -> None:
        """With what another window has done on the open lesson."""
        shown = self._player.shown
        if shown and shown.progress in self._kept and not self._queue.busy:
            self._take_news(shown.progress)

    def flush(self) -> bool:
        """A write that has made way for another window's is made again."""
        safe = super().flush()
        while safe and self._outdated():
            safe = super().flush()
        return safe

    def _enter(self, progress: LessonProgress) -> None:
        if not progress.is_coursework:
            return
        is_new = progress not in self._kept
        if is_new:
            self._kept[progress] = _Kept(KeptFile(self.folder, progress.opened.lesson))
        self._take_over(progress)
        found = self._take_news(progress)
        if found and is_new and (found.name or found.work):
            self.restored.emit(found)

    def _take_over(self, progress: LessonProgress) -> None:
        path = self._kept[progress].file.path
        before, unwritten = self._writers.get(path, progress), None
        if before is not progress and not self.flush() and not self.is_on_disk(path):
            unwritten = self._kept[before].work
        self._writers[path] = progress
        if unwritten:
            self._player.take_work(progress, unwritten)

    def _take_news(self, progress: LessonProgress) -> HandIn | None:
        try:
            return self._merge(progress)
        except OSError as error:
            self._session.report(self.explained(error))
            return None

    def _merge(self, progress: LessonProgress) -> HandIn | None:
        """An OSError says that the file could not be set aside, so it must not be replaced."""
        kept = self._kept[progress]
        if not kept.file.has_news:
            return None
        try:
            merged = kept.file.merged_with(kept.work or progress.hand_in)
        except BadInput as error:
            self.unreadable.emit(str(error))
            return None
        if not (kept.work or _is_worth_keeping(progress, merged)):
            return None
        kept.work = merged
        if progress.is_coursework:
            self._player.take_work(progress, merged)
        return merged

    def _note(self, progress: LessonProgress) -> None:
        kept, now = self._kept[progress], progress.hand_in
        if progress.is_coursework:
            begins = not kept.work and _is_worth_keeping(progress, now)
            if begins or kept.work:
                kept.work = now
            if begins:
                progress.declare_kept()
                self._session.look()  # For the autosave of scenes, which has less to hold.
        elif kept.work:
            # A plot that the teacher has made into a page is no longer work on the page before.
            plots = {page for page, work in now.work.items() if work.scene}
            left = {
                page: work if page in plots else replace(work, scene=None)
                for page, work in kept.work.work.items()
            }
            kept.work = replace(kept.work, work={p: w for p, w in left.items() if not w.is_empty})


def _in_turn(lock: QLockFile, write: Task[None]) -> Task[None]:
    """Two windows that wrote at once would each miss the other's work."""
    while not lock.tryLock(20) and lock.error() == _TAKEN:
        yield None
    try:
        yield from write
    finally:
        lock.unlock()


def _failing(error: OSError) -> Task[None]:
    yield None
    raise error


def _is_worth_keeping(progress: LessonProgress, hand_in: HandIn) -> bool:
    """A built-in lesson starts fresh for the next class, unless it has words or a name."""
    if progress.opened.built_in:
        return bool(hand_in.name) or any(work.words.strip() for work in hand_in.work.values())
    return bool(hand_in.name or hand_in.work)
