"""What each command does."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path

from playground.cli.arguments import WINDOW
from playground.cli.settings import Opened, flag, given, open_data
from playground.core.limits import BadInput
from playground.core.model import Model
from playground.core.task import finish
from playground.files.suffixes import EXPORTS, PICTURES, SAVED


def window(options: Namespace) -> int:
    chosen = given(options, *vars(options))
    scene = path = None
    if options.lesson is not None:
        _check_lesson(options.lesson, [name for name in chosen if name != "lesson"])
    elif chosen:
        if options.data is None:
            options.data = "two-clouds"
        opened = open_data(options, to_look_at=True)
        scene, path = opened.scene, opened.path if opened.is_saved else None
        _print_notes(opened)

    from playground.ui.app import run

    return run(scene, path, options.lesson)


def _check_lesson(lesson: str, other_options: list[str]) -> None:
    from playground.files.lessons import built_in_lessons

    if other_options:
        raise BadInput("A lesson brings its own data and settings: give --lesson alone.")
    ids = [known.id for known in built_in_lessons()]
    if lesson not in ids:
        raise BadInput(f"There is no lesson {lesson}: choose from {', '.join(ids)}.")


def lessons(options: Namespace) -> int:
    from playground.files.lessons import built_in_lessons

    found = built_in_lessons()
    width = max(len(lesson.id) for lesson in found)
    for lesson in found:
        print(f"{lesson.id:{width}}  {lesson.title}")
    return 0


def fit(options: Namespace) -> int:
    from playground.cli import printing, results

    result = results.fit(open_data(options, to_look_at=False))
    print(printing.as_json(result) if options.json else printing.fit_text(result))
    return 0


def sweep(options: Namespace) -> int:
    from playground.cli import printing, results

    for name in given(options, "C", "alpha"):
        raise BadInput(f"A sweep tries many values: give --values instead of {flag(name)}.")
    for name, value in given(options, "solver", "rate", "max_steps").items():
        if value != "auto":
            raise BadInput(f"{flag(name)} does not apply to a sweep, which finds each optimum.")
    result = results.sweep(open_data(options, to_look_at=False), options.values)
    print(printing.as_json(result) if options.json else printing.sweep_text(result))
    return 0


def export(options: Namespace) -> int:
    target: Path = options.output
    kind = target.suffix.lower()
    if kind not in (*EXPORTS, SAVED):
        raise BadInput(f"Cannot export to {target.name}: end it in {', '.join(EXPORTS)}, {SAVED}.")
    if not target.parent.is_dir():
        raise BadInput(f"The folder {target.parent} does not exist.")
    if options.view and kind not in (*PICTURES, SAVED):
        raise BadInput(f"--view does not apply to a {kind} file.")
    opened = open_data(options, to_look_at=kind in PICTURES)
    updates_saved = opened.is_saved and kind == SAVED
    if opened.path and not updates_saved and target.exists() and target.samefile(opened.path):
        raise BadInput(f"{target} is the input: export to another file.")

    if kind in PICTURES:
        from playground.ui.export import export_picture

        export_picture(opened.scene, target)
    elif kind == ".py":
        from playground.files.script import write_script

        finish(write_script(opened.scene, target))
    elif kind == ".csv":
        _export_points(opened, target, options)
    else:
        from playground.files.saved import save_scene

        finish(save_scene(opened.scene, target))
    _print_notes(opened)
    return 0


def _export_points(opened: Opened, target: Path, options: Namespace) -> None:
    from playground.files.csv_export import write_csv

    dataset = opened.scene.experiment.dataset
    if options.classes is not None:
        for label in reversed(range(len(dataset.classes))):
            if dataset.classes[label].hidden:
                dataset = dataset.remove_class(label)
    finish(write_csv(dataset, target))
    settings = [field.name for field in fields(Model) if field.name in options]
    if unused := given(options, "features", "lift", "test_share", "seed", *settings):
        names = ", ".join(map(flag, unused))
        print(f"A CSV file holds the points with every column, and nothing of {names}.")


def _print_notes(opened: Opened) -> None:
    for note in opened.notes:
        print(note)


COMMANDS: dict[str, Callable[[Namespace], int]] = {
    WINDOW: window,
    "fit": fit,
    "sweep": sweep,
    "export": export,
    "lessons": lessons,
}
