"""Results as text. The program's own words are ASCII, but for R², so that consoles show them."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, zip_longest

import numpy as np

from playground.cli.results import Result
from playground.core.arrays import Floats
from playground.core.data.target import TargetKind
from playground.core.decision import MIDWAY
from playground.core.models.algorithms import ALGORITHMS
from playground.core.run import Ending
from playground.core.words import counted

_COLUMNS_NAMED = 8
_STRONGEST = 10


@dataclass(frozen=True)
class _SweepColumn:
    head: str
    key: str
    form: str

    def cell(self, entry: Result) -> str:
        return "-" if entry[self.key] is None else format(entry[self.key], self.form)


# How well each value fits the training rows, and the folds.
_SWEPT = {
    TargetKind.CLASSES: (
        _SweepColumn("wrong", "errors", ","),
        _SweepColumn("cv accuracy", "cv_accuracy", ".1%"),
    ),
    TargetKind.NUMBER: (_SweepColumn("mse", "mse", ".6g"), _SweepColumn("cv mse", "cv_mse", ".6g")),
}


def as_json(result: Result) -> str:
    return json.dumps(result, allow_nan=False)


def fit_text(result: Result) -> str:
    lines = [*_heading(result), "", *_ending(result), f"Training took {result['seconds']:.3f} s."]
    if result["coef"] is not None:
        if result["objective"] is not None:
            lines.append(f"Objective: {result['objective']:.8g}")
        weights = _strongest if result["sparse"] else _weights
        lines += ["", *weights(result), "", *_MEASURES[result["task"]](result)]
    if verdicts := list(_verdicts(result)):
        lines += ["", *verdicts]
    return "\n".join(lines)


def sweep_text(result: Result) -> str:
    fitted, validated = _SWEPT[result["task"]]
    rows = [[result["parameter"], "objective", fitted.head, "nonzero", validated.head, "ending"]]
    for entry in result["sweep"]:
        rows.append(
            [
                f"{entry['value']:g}",
                "-" if entry["objective"] is None else f"{entry['objective']:.6g}",
                fitted.cell(entry),
                str(sum(w != 0 for row in entry["coef"] for w in row)),
                validated.cell(entry),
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


def prediction_notes(summary: Result, on_rows: Sequence[str]) -> Iterator[str]:
    """What must be known of the model behind some predictions, and of their rows."""
    yield _title(summary)
    yield from summary["notes"]
    yield from _on_missing(summary)
    if summary["ending"] != Ending.CONVERGED:
        yield from _ending(summary)
    yield from _on_threshold(summary)
    yield from on_rows


def _title(result: Result) -> str:
    what = f"{len(result['classes'])} classes" if result["classes"] else "a number"
    return (
        f"{ALGORITHMS[result['algorithm']].name} on {result['data']}: "
        f"predicts {result['label']} ({what}) from {counted(len(result['features']), 'feature')}, "
        f"trained on {counted(result['rows'], 'row')}."
    )


def _heading(result: Result) -> Iterator[str]:
    yield _title(result)
    yield from result["notes"]
    yield from _on_missing(result)
    left_out = result["left_out"]
    if count := left_out["unlabeled"]:
        yield f"Left out {counted(count, 'row')} without a label in {result['label']}."
    if count := left_out["unseen"]:
        yield (
            f"Left out {counted(count, 'row')} from testing and predicting, for a value that "
            f"training never saw, such as {left_out['unseen_value']}."
        )


def _on_missing(result: Result) -> Iterator[str]:
    columns = [f"{name} ({count:,})" for name, count in result["missing"].items()]
    named = ", ".join(columns[:_COLUMNS_NAMED])
    if len(columns) > _COLUMNS_NAMED:
        named += f" and {counted(len(columns) - _COLUMNS_NAMED, 'more column')}"
    if count := result["left_out"]["incomplete"]:
        rows = counted(count, "row")
        yield f"Left out {rows} for a missing value in {named}. --fill keeps such rows."
    elif columns:
        yield f"Filled in the missing values of {named}."


def _ending(result: Result) -> Iterator[str]:
    yield result["explanation"]
    if remedy := result["remedy"]:
        yield f"{remedy['text']}: {remedy['options']}"


def _on_threshold(result: Result) -> Iterator[str]:
    has_probability = ALGORITHMS[result["algorithm"]].has_probability
    if (threshold := result["threshold"]) not in (None, MIDWAY.of(has_probability)):
        noun = "probability" if has_probability else "score"
        yield f"Threshold: {result['classes'][1]} above a {noun} of {threshold:g}."


def _class_measures(result: Result) -> Iterator[str]:
    yield from _on_threshold(result)
    yield from _counts("", result, result["classes"])
    if test := result["test"]:
        yield ""
        yield from _counts("Held out: ", test, result["classes"])


def _counts(lead: str, measures: Result, classes: Sequence[str]) -> Iterator[str]:
    auc = "" if measures["auc"] is None else f" AUC {measures['auc']:.4f}."
    yield f"{lead}{measures['errors']:,} of {measures['rows']:,} wrong.{auc}"
    pairs = zip(classes, measures["confusion"], strict=True)
    rows = [[name, *(f"{count:,}" for count in counts)] for name, counts in pairs]
    yield from _aligned([["true \\ predicted", *classes], *rows])


def _equation(result: Result) -> str:
    equation = f"{result['label']} = {result['intercept'][0]:.6g}"
    for name, w in zip(result["features"], result["coef"][0], strict=True):
        if w:
            term = name if name.isidentifier() or name.isalnum() else f"({name})"
            equation += f" {'-' if w < 0 else '+'} {abs(w):.6g} {term}"
    return equation


def _number_measures(result: Result) -> Iterator[str]:
    if not result["sparse"]:
        yield _equation(result)
    yield f"{_misses(result)}."
    if test := result["test"]:
        yield f"Held out: {_misses(test)}, on {counted(test['rows'], 'row')}."


def _misses(measures: Result) -> str:
    r2 = "undefined" if measures["r2"] is None else f"{measures['r2']:.6g}"
    return f"RMS error {math.sqrt(measures['mse']):.6g}, R² {r2}"


def _heads(result: Result) -> list[str]:
    """One for each row of weights."""
    classes = result["classes"]
    heads = [f"{classes[1]} (+) against {classes[0]} (-)"] if len(classes) == 2 else classes
    return heads or ["weight"]


def _weights(result: Result) -> list[str]:
    values = [*zip(*result["coef"], strict=True), result["intercept"]]
    symbols = {name: f"{name} ({symbol})" for symbol, name in result["symbols"].items()}
    names = [*(symbols.get(name, name) for name in result["features"]), "intercept"]
    rows = [[name, *(f"{w:.6g}" for w in row)] for name, row in zip(names, values, strict=True)]
    return _aligned([["", *_heads(result)], *rows])


def _strongest(result: Result) -> Iterator[str]:
    """Of words and vectors, the weights at both ends. Any other feature is always listed."""
    coef, names = np.array(result["coef"]), result["features"]
    yield f"{np.count_nonzero(coef):,} of {counted(coef.size, 'weight')} are not zero."
    is_listed = np.ones(len(names), dtype=bool)
    for part in result["sparse"]:
        start, stop = part["start"], part["stop"]
        is_listed[start:stop] = False
        what = f"words of {part['column']}" if part["words"] else "features"
        for head, weights in zip(_heads(result), coef[:, start:stop], strict=True):
            if weights.any():
                yield ""
                yield f"The strongest {what}{f', for {head}' * bool(result['classes'])}:"
                yield from _both_ends(names[start:stop], weights)
    others = {"features": [*compress(names, is_listed)], "coef": coef[:, is_listed].tolist()}
    yield ""
    yield from _weights(result | others)


def _both_ends(names: Sequence[str], weights: Floats) -> Iterator[str]:
    sides = []
    for signed in (weights, -weights):
        order = [j for j in np.argsort(-signed, kind="stable")[:_STRONGEST] if signed[j] > 0]
        rows = [[names[j], f"{weights[j]:+#.4g}"] for j in order]
        sides.append(_aligned(rows) if rows else [])
    width = max(map(len, sides[0]), default=0)
    for left, right in zip_longest(*sides, fillvalue=""):
        yield f"  {left:{width}}      {right}".rstrip()


_TO_PROVE = {
    None: "goes on",
    True: "looks for the widest gap",
    False: "counts the errors of the best line",
}


def _verdicts(result: Result) -> Iterator[str]:
    for entry in result["separability"]:
        other = result["classes"][0] if len(result["classes"]) == 2 else "the rest"
        verdict = {True: "separable", False: "not separable", None: "undecided"}[entry["separable"]]
        verdict += result["separability_scope"]
        if entry["width"] is not None:
            verdict += f"; the widest gap is {entry['width']:.6g}"
        elif entry["fewest_errors"]:
            verdict += f"; the best line gets {entry['fewest_errors']:,} wrong"
        elif entry["cut_short"]:
            verdict += f"; --prove {_TO_PROVE[entry['separable']]}"
        elif entry["separable"] is None:
            verdict += "; no proof was found either way"
        elif entry["separable"]:
            verdict += "; the widest gap was not found"
        caveat = "" if entry["exact"] else " (judged in floating point)"
        yield f"{entry['class']} against {other}: {verdict}{caveat}."


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([row[0].ljust(first), *map(str.rjust, row[1:], rest)]) for row in rows]


_MEASURES = {TargetKind.CLASSES: _class_measures, TargetKind.NUMBER: _number_measures}
