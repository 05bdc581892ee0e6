"""Results as text. The program's own words are ASCII, which every console can show."""

import json
from collections.abc import Iterator, Sequence

from playground.cli.results import Result
from playground.core.models.algorithms import ALGORITHMS
from playground.core.words import counted


def as_json(result: Result) -> str:
    return json.dumps(result, allow_nan=False)


def fit_text(result: Result) -> str:
    lines = [*_heading(result), "", result["explanation"]]
    if remedy := result["remedy"]:
        lines.append(f"{remedy['text']}: {remedy['options']}")
    lines.append(f"Training took {result['seconds']:.3f} s.")
    if result["coef"] is not None:
        lines.append(f"{result['errors']:,} of {result['rows']:,} wrong.")
        if test := result["test"]:
            lines.append(f"Held out: {test['errors']:,} of {test['rows']:,} wrong.")
        if result["objective"] is not None:
            lines.append(f"Objective: {result['objective']:.8g}")
        lines += ["", *_weights(result)]
    return "\n".join([*lines, "", *_verdicts(result)])


def sweep_text(result: Result) -> str:
    rows = [[result["parameter"], "objective", "wrong", "nonzero", "cv accuracy", "ending"]]
    for entry in result["sweep"]:
        accuracy = entry["cv_accuracy"]
        rows.append(
            [
                f"{entry['value']:g}",
                "-" if entry["objective"] is None else f"{entry['objective']:.6g}",
                f"{entry['errors']:,}",
                str(sum(w != 0 for row in entry["coef"] for w in row)),
                "-" if accuracy is None else f"{accuracy:.1%}",
                entry["ending"],
            ]
        )
    lines = [*_heading(result), "", *_aligned(rows), ""]
    if result["folds_note"]:
        lines.append(result["folds_note"])
    if result["best"] is not None:
        best = f"{result['parameter']} = {result['best']:g}"
        lines.append(f"Best by {result['folds']}-fold cross-validation: {best}")
    return "\n".join(lines)


def _heading(result: Result) -> Iterator[str]:
    yield (
        f"{ALGORITHMS[result['algorithm']].name} on {result['data']}: "
        f"{counted(result['rows'], 'row')}, {counted(len(result['features']), 'feature')}, "
        f"{len(result['classes'])} classes"
    )
    yield from result["notes"]
    if result["dropped_rows"]:
        yield f"Left out {counted(result['dropped_rows'], 'row')} for a missing value."


def _weights(result: Result) -> list[str]:
    classes = result["classes"]
    heads = [f"{classes[1]} (+) against {classes[0]} (-)"] if len(classes) == 2 else classes
    values = [*zip(*result["coef"], strict=True), result["intercept"]]
    names = [*result["features"], "intercept"]
    rows = [[name, *(f"{w:.6g}" for w in row)] for name, row in zip(names, values, strict=True)]
    return _aligned([["", *heads], *rows])


def _verdicts(result: Result) -> Iterator[str]:
    for entry in result["separability"]:
        other = result["classes"][0] if len(result["classes"]) == 2 else "the rest"
        verdict = "separable" if entry["separable"] else "not separable"
        verdict += result["separability_scope"]
        if entry["width"] is not None:
            verdict += f"; the widest gap is {entry['width']:.6g}"
        elif entry["fewest_errors"]:
            verdict += f"; the best line gets {entry['fewest_errors']:,} wrong"
        caveat = "" if entry["exact"] else " (judged in floating point)"
        yield f"{entry['class']} against {other}: {verdict}{caveat}."


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([row[0].ljust(first), *map(str.rjust, row[1:], rest)]) for row in rows]
