"""What each command does."""

import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from playground.cli.arguments import TABLE_OPTIONS, WINDOW, flag, given
from playground.cli.settings import open_data
from playground.cli.sources import NeedsChoice, Opened
from playground.core.limits import BadInput
from playground.core.models.algorithms import AUTOMATIC
from playground.core.run import Ending
from playground.core.task import finish
from playground.files.launch import has_console
from playground.files.suffixes import LESSON, is_named_hand_in

_PREVIEW_OPTIONS = ("label", "task", *TABLE_OPTIONS)


def window(options: Namespace) -> int:
    chosen = given(options, *vars(options))
    if options.lesson is not None or (options.data or "").lower().endswith(LESSON):
        if len(chosen) > 1:
            what = "--lesson" if options.lesson is not None else options.data
            raise BadInput(f"A lesson brings its own data and settings: give {what} alone.")
        return _open_lesson(*chosen.values())
    if is_named_hand_in(Path(options.data or "")):
        raise BadInput(
            f"{options.data} is a student's hand-in, which needs its lesson: use "
            "grade LESSON HAND-IN, or Lessons > Grade Hand-Ins in the window."
        )
    opened = unread = None
    if chosen:
        if options.data is None:
            options.data = "two-clouds"
        try:
            opened = open_data(options, to_look_at=True)
        except NeedsChoice as question:
            # The preview would lose other options, and an option that is wrong is bad input.
            if question.choice in chosen or chosen.keys() - {"data", *_PREVIEW_OPTIONS}:
                raise
            print(question)
            unread = question.table
        else:
            _print_notes(opened)

    from playground.ui.app import run

    if not opened:
        return run(unread=unread)
    path = opened.path if opened.is_saved else None
    notes = () if has_console() else opened.notes
    return run(opened.scene, path, table=opened.table, waiting=opened.saved[1:], notes=notes)


def _open_lesson(name: str) -> int:
    """`name` is a lesson's file, or the id of a built-in one."""
    from playground.files.lessons import built_in_lessons
    from playground.files.lessons.lesson_file import read_lesson

    path = Path(name) if name.lower().endswith(LESSON) else None
    ids = [known.id for known in built_in_lessons()]
    if not path and name not in ids:
        raise BadInput(f"There is no lesson {name}: choose from {', '.join(ids)}.")
    lesson = finish(read_lesson(path)) if path else name

    from playground.ui.app import run

    return run(path=path, lesson=lesson)


def lessons(options: Namespace) -> int:
    """A program that reads the list gets a line for each lesson, and no headings."""
    from playground.files.lessons import built_in_lessons, built_in_units

    width = max(len(lesson.id) for lesson in built_in_lessons())
    indent = "  " if sys.stdout.isatty() else ""
    for number, (unit, found) in enumerate(built_in_units().items(), 1):
        if indent:
            print(f"{number}. {unit}")
        for lesson in found:
            print(f"{indent}{lesson.id:{width}}  {lesson.title}")
    return 0


def fit(options: Namespace) -> int:
    from playground.cli import printing, results

    opened = open_data(options, to_look_at=False)
    result = results.fit(results.train(opened, results.problem_of(opened)), options.prove)
    print(printing.as_json(result) if options.json else printing.fit_text(result))
    return 0


def sweep(options: Namespace) -> int:
    from playground.cli import printing, results

    for name in given(options, "C", "alpha"):
        raise BadInput(f"A sweep tries many values: give --values instead of {flag(name)}.")
    for name, value in given(options, "solver", "rate", "max_steps").items():
        if value != AUTOMATIC:
            raise BadInput(f"{flag(name)} does not apply to a sweep, which finds each optimum.")
    opened = open_data(options, to_look_at=False)
    model = opened.model
    if not (opened.scene.experiment.dataset.target.classes or options.penalty or model.strength):
        model = replace(model, penalty="l2")  # As with --alpha alone.
    result = results.sweep(opened, model, options.values)
    print(printing.as_json(result) if options.json else printing.sweep_text(result))
    return 0


def predict(options: Namespace) -> int:
    from playground.cli import predictions, printing, results

    opened = open_data(options, to_look_at=False)
    problem = results.problem_of(opened)
    asked = predictions.asked_rows(opened, problem.features, options)
    trained = results.train(opened, problem)
    if trained.ending is Ending.NOT_SEPARABLE:
        raise BadInput("The classes are not separable, so there is no boundary to predict by.")
    if options.json:
        result = results.fit(trained)
        result["notes"] += asked.notes
        result["predictions"] = predictions.as_values(asked, trained.predictor)
        print(printing.as_json(result))
        return 0
    lines = predictions.as_csv(asked, trained.predictor)
    for note in printing.prediction_notes(results.summary(trained), asked.notes):
        print(note, file=sys.stderr)
    for line in lines:
        print(line)
    return 0


def export(options: Namespace) -> int:
    from playground.cli import exports

    _print_notes(exports.export(options))
    return 0


def grade(options: Namespace) -> int:
    from playground.cli.grade import grade

    grade(options)
    return 0


def _print_notes(opened: Opened) -> None:
    for note in opened.notes:
        print(note)


COMMANDS: dict[str, Callable[[Namespace], int]] = {
    WINDOW: window,
    "fit": fit,
    "sweep": sweep,
    "predict": predict,
    "export": export,
    "grade": grade,
    "lessons": lessons,
}
