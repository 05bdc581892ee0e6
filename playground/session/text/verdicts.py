"""The verdict on separability and its proof, in words."""

from dataclasses import dataclass

import numpy as np

from playground.core.data.columns import NumberColumn
from playground.core.data.problem import Problem
from playground.core.data.target import TargetKind
from playground.core.experiment import Experiment
from playground.core.separability.hull_search import Verdict
from playground.session.frame import Frame
from playground.session.text.formatting import (
    amount,
    are_tags,
    boundary_noun,
    listed,
    short,
    short_classes,
)


@dataclass(frozen=True)
class Phrase:
    text: str
    tone: str = "plain"  # or "good", "bad", "muted"


def verdict(frame: Frame) -> list[Phrase]:
    problem, verdicts = frame.problem, frame.analyses.verdicts
    if problem.kind is not TargetKind.CLASSES or frame.verdict_hidden:
        return []
    if frame.refusal and not problem.ready:
        return [Phrase("Separable? Not checked", "muted")]
    if not problem.ready:
        return [Phrase("Separable? That takes two classes", "muted")]
    in_pairs = shown_analysis(frame) == "pairs"
    pairs = frame.analyses.pairs
    if not verdicts or (in_pairs and pairs is None):
        return [Phrase("Checking separability…", "muted")]
    names = short_classes(problem)
    if in_pairs and pairs:
        verdicts = tuple(pairs.values())
        names = short_classes(problem, 11)  # Two must fit where one name does.
        names = [f"{names[i]}–{names[j]}" for i, j in pairs]
    if all(v.separable is None for v in verdicts):
        phrases = [Phrase("Separable? Undecided")]
    elif any(v.separable is None for v in verdicts):
        phrases = _partly_decided("Pairs" if in_pairs else "Classes against the rest", verdicts)
    elif in_pairs:
        phrases = _in_pairs(names, verdicts)
    elif len(verdicts) == 1:
        phrases = _two_classes(verdicts[0])
    else:
        phrases = _against_rest(names, verdicts)
    if scope := features_in_use(problem, frame.experiment):
        phrases.append(Phrase("," * phrases[-1].text.endswith(" not") + scope))
    elif problem.dimension > (3 if frame.view.picture == "3d" else 2):
        phrases.append(Phrase(_all_features(problem)))
    if not all(v.exact for v in verdicts):
        phrases.append(Phrase(" (by floating point)", "muted"))
    return phrases


def longest_verdict(frame: Frame) -> str:
    """About as long as the verdict gets on these classes and features, whatever the answer."""
    problem = frame.problem
    if problem.kind is not TargetKind.CLASSES or frame.verdict_hidden:
        return ""
    words, names = "Separable  widest gap 0.88", short_classes(problem)
    if len(names) > 2:
        listed = ", ".join(names[:-2])[:24]
        words = f"{listed} separates from the rest; the other two do not,"
    elif problem.features.is_sparse:
        words = "Not separable"
    scope = features_in_use(problem, frame.experiment)
    return words + (scope or _all_features(problem) * (problem.dimension > 2))


def shown_analysis(frame: Frame) -> str:
    return "pairs" if frame.view.pairs and len(frame.problem.classes) > 2 else "verdicts"


@dataclass(frozen=True)
class Unfinished:
    """What the window adds to a verdict that leaves something open. A slide leaves it out."""

    remark: str = ""
    button: str = ""


def unfinished(frame: Frame) -> Unfinished:
    name = shown_analysis(frame)
    verdicts = frame.analyses.verdicts_of(name)
    undecided = [v for v in verdicts if v.separable is None]
    if frame.analyses.going_on == name:
        return Unfinished("Going on…" if undecided else "Finding the widest gap…", "Stop")
    if undecided:
        hopeful = any(v.cut_short for v in undecided)
        return (
            Unfinished(button="Go on") if hopeful else Unfinished("No proof was found either way")
        )
    # Of several classes, only the proof shows a gap.
    gapless = [v for v in verdicts if v.separable and v.width is None]
    if gapless and (len(verdicts) == 1 or frame.view.proof):
        hopeful = any(v.cut_short for v in gapless)
        return Unfinished(button="Find the gap") if hopeful else Unfinished("The gap was not found")
    return Unfinished()


def _all_features(problem: Problem) -> str:
    """A category is one column in the sidebar, however many features it makes."""
    features, used = problem.features, len(problem.features.columns)
    if features.is_sparse or not any(e.levels for e in features.encodings):
        return f" in {problem.dimension:,} features"
    return {1: " in this column", 2: " in both columns"}.get(used, f" in all {used:,} columns")


def features_in_use(problem: Problem, experiment: Experiment) -> str:
    """What a verdict must add where it is not about the table's features as they are."""
    used, columns = len(problem.features.columns), experiment.column_count
    if used == columns:
        return " with the lifted features" if problem.features.terms else ""
    table, offered = (
        experiment.dataset.table,
        (*experiment.usual_features, *problem.features.columns),
    )
    noun = "features" if all(isinstance(table[j], NumberColumn) for j in offered) else "columns"
    scope = f" in {'this' if used == 1 else 'these'} {used:,} of {columns:,} {noun}"
    return scope + ", lifted" * bool(problem.features.terms)


def _two_classes(verdict: Verdict) -> list[Phrase]:
    if not verdict.separable:
        return [Phrase("Not separable", "bad")]
    gap = [] if verdict.width is None else [Phrase(f"  widest gap {amount(verdict.width)}")]
    return [Phrase("Separable", "good"), *gap]


def _partly_decided(what: str, verdicts: tuple[Verdict, ...]) -> list[Phrase]:
    answers, phrases = [v.separable for v in verdicts], [Phrase(f"{what}: ")]
    for answer, words, tone in ((True, "separable", "good"), (False, "not", "bad")):
        if count := answers.count(answer):
            words += " separable" * (len(phrases) == 1 and not answer)
            phrases += [Phrase(f"{count} {words}", tone), Phrase(", ")]
    return [*phrases, Phrase(f"{answers.count(None)} undecided")]


def _in_pairs(names: list[str], verdicts: tuple[Verdict, ...]) -> list[Phrase]:
    tangled = [name for name, v in zip(names, verdicts, strict=True) if not v.separable]
    if len(tangled) == len(names):
        return [Phrase("No pair", "bad"), Phrase(" of classes is separable")]
    if tangled:
        return [Phrase("Every pair is separable except "), Phrase(listed(tangled, 1), "bad")]
    return [Phrase("Every pair", "good"), Phrase(" of classes is separable")]


def _against_rest(names: list[str], verdicts: tuple[Verdict, ...]) -> list[Phrase]:
    free = [name for name, v in zip(names, verdicts, strict=True) if v.separable]
    tangled = [name for name, v in zip(names, verdicts, strict=True) if not v.separable]
    if not tangled:
        return [Phrase("Each class", "good"), Phrase(" separates from the rest")]
    if not free:
        return [Phrase("No class", "bad"), Phrase(" separates from the rest")]
    count = {2: "two", 3: "three", 4: "four"}.get(len(tangled), len(tangled))
    others = short(tangled[0]) if len(tangled) == 1 else f"the other {count}"
    return [
        Phrase(listed(free, 9 if are_tags(free) and len(names) > 5 else 2), "good"),
        Phrase(f" separate{'s' * (len(free) == 1)} from the rest; "),
        Phrase(others, "bad"),
        Phrase(" does not" if len(tangled) == 1 else " do not"),
    ]


@dataclass(frozen=True)
class Proof:
    verdict: Verdict
    positive: int
    negative: tuple[int, ...]  # Classes of the problem, like `positive`.


def proof(frame: Frame, about: int | None = None) -> Proof | None:
    """The certificate to draw: about the given class, or else the first that shows an overlap."""
    problem, analyses = frame.problem, frame.analyses
    if not frame.view.proof:
        return None
    classes = range(len(problem.classes))
    if shown_analysis(frame) == "pairs":
        proofs = [Proof(v, j, (i,)) for (i, j), v in (analyses.pairs or {}).items()]
        proofs = [p for p in proofs if about in (None, p.positive, *p.negative)]
    else:
        proofs = [
            Proof(v, k, tuple(other for other in classes if other != k))
            for k, v in zip(problem.positives, analyses.verdicts or (), strict=False)
            if len(classes) == 2 or about in (None, k)
        ]
    proofs = [p for p in proofs if p.verdict.separable is not None]
    return min(
        proofs, key=lambda p: (p.verdict.separable, not p.verdict.names_points), default=None
    )


def explanation(frame: Frame, shown: Proof) -> str:
    problem, certificate = frame.problem, shown.verdict
    rows = sorted(problem.train.rows[np.concatenate(certificate.rows)].tolist())
    named = f"row{'s' * (len(rows) > 1)} {listed([f'{row + 1}' for row in rows], 8)}"
    lead = ""
    if len(problem.classes) > 2:
        names = short_classes(problem)
        other = names[shown.negative[0]] if len(shown.negative) == 1 else "the rest"
        lead = f"{names[shown.positive]} against {other}. "
    if not certificate.names_points:
        return f"{lead}The hulls are proved to stay apart. Where they come nearest is not known."
    flat = problem.features.is_direct and frame.view.picture == "2d"
    drawn = flat and problem.dimension == problem.features.base_dimension <= 2
    if not certificate.separable:
        if len(rows) == 2:
            return f"{lead}Two points of different classes coincide ({named})."
        if drawn:
            return f"{lead}The diamond lies in both hulls, between the boxed points."
        return f"{lead}One point lies in both hulls, trapped by the boxed points ({named})."
    if drawn:
        return (
            f"{lead}Every {boundary_noun(frame.problem)} that separates the hulls runs in the gray."
        )
    return f"{lead}The hulls stay apart. They come nearest between the boxed points ({named})."
