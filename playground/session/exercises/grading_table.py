"""A gradebook as CSV and as JSON."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from playground.core.task import Task
from playground.files.csv_export import text_line, write_lines
from playground.files.lessons.lesson import Page
from playground.session.exercises.grading import Gradebook, Row
from playground.session.exercises.grading_work import Cell

_FIELDS: dict[str, Callable[[Cell], str]] = {
    "status": lambda cell: cell.status,
    "finding": lambda cell: cell.finding,
    "number": lambda cell: cell.work.number,
    "words": lambda cell: cell.work.words,
}


def csv_lines(book: Gradebook) -> Iterator[str]:
    """The header and then each row, without line ends."""
    columns = [
        (k, f"page {number} {name}", _FIELDS[name])
        for k, (number, page) in enumerate(book.exercises)
        for name in _fields_of(page)
    ]
    yield text_line(["student", "file", "tasks done", *(name for _, name, _ in columns), "problem"])
    for row in book.rows:
        cells = [text(row.cells[k]) if row.hand_in else "" for k, _, text in columns]
        done = str(row.done) if row.hand_in else ""
        yield text_line([row.student, row.file, done, *cells, row.problem])


def write_csv(book: Gradebook, path: Path) -> Task[None]:
    yield from write_lines(path, csv_lines(book))


def as_values(book: Gradebook) -> dict[str, Any]:
    return {
        "lesson": book.lesson.title,
        "tasks": book.task_count,
        "exercises": [
            {"page": number, "title": page.title, "check": page.check and page.check.kind}
            for number, page in book.exercises
        ],
        "hand_ins": [_row_values(book, row) for row in book.rows],
        "notes": [book.note] if book.note else [],
    }


def _row_values(book: Gradebook, row: Row) -> dict[str, Any]:
    return {
        "student": row.student,
        "file": row.file,
        "tasks_done": row.done if row.hand_in else None,
        "pages": [
            {"page": number} | {name: text(cell) for name, text in _FIELDS.items()}
            for (number, _), cell in zip(book.exercises, row.cells, strict=False)
        ],
        "problem": row.problem,
    }


def _fields_of(page: Page) -> list[str]:
    assert page.exercise
    asked = {"number": page.exercise.asks_number, "words": bool(page.exercise.written)}
    return [name for name in _FIELDS if asked.get(name, True)]
