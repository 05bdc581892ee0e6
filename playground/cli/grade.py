"""What `grade` prints."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from playground.cli.progress import watched
from playground.core.limits import BadInput
from playground.files.lessons import built_in_lessons
from playground.files.suffixes import HAND_IN, LESSON
from playground.session.exercises import grading_table
from playground.session.exercises.grading import read_gradebook


def grade(options: Namespace) -> None:
    book = watched("Reading", read_gradebook(_lesson_path(options.lesson), options.hand_ins))
    watched("Grading", book.grade())
    if options.json:
        print(json.dumps(grading_table.as_values(book)))
        return
    if book.note:
        print(book.note, file=sys.stderr)
    for line in grading_table.csv_lines(book):
        print(line)


def _lesson_path(name: str) -> Path:
    built_in = {lesson.id: lesson.path for lesson in built_in_lessons()}
    if name in built_in:
        return built_in[name]
    path = Path(name)
    if path.is_dir() or path.suffix.lower() == HAND_IN:
        raise BadInput(f"{name} is no lesson: give the lesson first, and then the hand-ins.")
    if not path.exists() and path.suffix.lower() != LESSON:
        raise BadInput(f"There is no lesson {name}: give a file, or one of {', '.join(built_in)}.")
    return path
