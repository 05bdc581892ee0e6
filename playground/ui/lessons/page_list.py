"""How far each page's exercise has come, and the list of pages that shows it."""

from functools import partial

from PySide6.QtWidgets import QMenu

from playground.session.exercises.checking import Status, instruction
from playground.session.text.formatting import short
from playground.ui.base.menu_entries import add_entry
from playground.ui.lessons.lesson_player import LessonPlayer
from playground.ui.lessons.open_lesson import ShownPage
from playground.ui.lessons.page_results import PageResults
from playground.ui.lessons.status_box import DONE_MARK


def missing_on(shown: ShownPage, results: PageResults) -> list[str]:
    """What its exercise still lacks."""
    exercise, missing = shown.page.exercise, []
    if exercise and exercise.check:
        status = results.of(shown).status
        if status is Status.UNANSWERED:
            missing.append("no number")
        elif status is Status.NOT_DONE:
            missing.append("not done")
        elif status is Status.PENDING:
            missing.append("still checking" if shown.scene else "not started")
    if exercise and exercise.written and not shown.words.strip():
        missing.append("no written answer")
    return missing


def fill_pages(menu: QMenu, player: LessonPlayer, results: PageResults) -> None:
    if not (here := player.shown):
        return
    for index, shown in enumerate(here.progress.pages()):
        page = shown.page
        written = page.exercise.written if page.exercise else ""
        task = instruction(page) if page.check else ""
        words = page.title or page.plain(page.question or task or written or page.text)
        text = f"{index + 1}. {short(' '.join(words.split()), 36)}"
        jump = partial(player.jump_to, index)
        entry = add_entry(menu, here.progress.session, text, jump, shown is here)
        if page.exercise:
            entry.setText(f"{entry.text()}\t{_standing(shown, results)}")


def _standing(shown: ShownPage, results: PageResults) -> str:
    """Only what the program has checked is called done."""
    if missing := missing_on(shown, results):
        return ", ".join(missing).capitalize()
    checked = shown.page.check and results.of(shown).status is Status.DONE
    return f"{DONE_MARK} {'Done' if checked else 'Answered'}"
