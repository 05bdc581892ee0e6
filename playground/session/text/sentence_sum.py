"""What is written of a typed sentence: a term for each word, their sum, and what it means."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from playground.core.words import counted
from playground.session.text import probe
from playground.session.text.formatting import (
    chance,
    chance_of,
    listed,
    number,
    short,
    short_class,
    short_classes,
)
from playground.session.typed_sentence import TypedSentence

_MOST_WORDS = 40  # No row has room for more.


class Term(NamedTuple):
    name: str
    value: str
    toward: int | None = None  # The class that it pulls toward.
    counts: bool = True  # A word that training never saw does not.


class SentenceSum:
    def __init__(self, sentence: TypedSentence) -> None:
        self._sentence, self._problem = sentence, sentence.fit.problem
        # The finished fit decides the layout, so that it holds still in playback.
        self._resting = sentence.fit.resting_weights
        largest = float(np.abs(self._resting[:, sentence.own]).max(initial=0)) or 1.0
        self._decimals = 0 if largest >= 100 else max(2, 1 - math.floor(math.log10(largest)))

    def choices(self) -> Iterator[list[Term]]:
        """Lists of terms that get ever shorter. Each, with b, adds up to the score.

        The weakest words merge into one term. The last word, which is being typed, goes last.
        """
        sentence, words = self._sentence, self._sentence.words
        sizes = [
            0 if word.feature is None else float(np.abs(self._resting[:, word.feature]).max())
            for word in words[:-1]
        ]
        ranked = [len(sizes), *sorted(range(len(sizes)), key=lambda k: -sizes[k])]
        terms = {k: self._term(k) for k in ranked[:_MOST_WORDS]}
        weights, others = [sentence.weight(words[k]) for k in ranked], self._other_columns()
        for count in range(len(terms), -1, -1):
            kept, rest = [terms[k] for k in sorted(ranked[:count])], weights[count:]
            if rest:
                name = counted(len(rest), "other word" if count else "word")
                kept.append(Term(name, self._signed(math.fsum(rest))))
            yield kept + others

    @property
    def total(self) -> str:
        sentence, classes = self._sentence, self._problem.classes
        if not classes:
            return f"with b: {probe.like_targets(self._problem, sentence.score)}"
        whose = f" for {short_class(self._problem, sentence.row, 14)}" * (len(classes) > 2)
        return f"with b: {number(sentence.score)}{whose}"

    @property
    def intercept(self) -> str:
        b = float(self._sentence.weights[self._sentence.row, -1])
        return f"b = {self._signed(b).removeprefix('+')}"

    @property
    def spoken(self) -> str:
        terms = ", ".join(f"{term.name} {term.value}" for term in next(self.choices()))
        return f"The typed sentence: {terms}, {self.total}"

    def _term(self, index: int) -> Term:
        sentence, word = self._sentence, self._sentence.words[index]
        if word.feature is None:
            return Term(short(word.text, 16), "never seen", counts=False)
        value = self._signed(sentence.weight(word))
        return Term(short(word.text, 16), value, sentence.pulls_toward(word))

    def _other_columns(self) -> list[Term]:
        features = self._problem.features
        own = features.word_columns[0][0]
        names = [encoding.column for encoding in features.encodings if encoding is not own]
        if not names:
            return []
        name = f"mean {short(names[0], 16)}" if len(names) == 1 else f"{len(names):,} other means"
        return [Term(name, self._signed(self._sentence.from_other_columns))]

    def _signed(self, value: float) -> str:
        if not value:
            return "0"
        plain = abs(value) < 1e9 and self._decimals <= 6
        size = f"{abs(value):,.{self._decimals}f}" if plain else number(abs(value))
        return f"{'+' if value > 0 else '−'}{size}"


def results(sentence: TypedSentence) -> list[str]:
    """What stands in place of the equations: one for each row of weights."""
    fit, found = sentence.fit, sentence.prediction
    classes, scores = fit.problem.classes, [number(s) for s in found.scores[:, 0].tolist()]
    chances = None if found.probabilities is None else found.probabilities[:, 0].tolist()
    if not classes:
        return [f"predicted {probe.caption(fit, sentence.point.X[0])}"]
    names = short_classes(fit.problem, 18)
    if len(classes) > 2:
        if not chances:
            return [f"{name}: {s}" for name, s in zip(names, scores, strict=True)]
        rows = zip(names, scores, chances, strict=True)
        return [f"{s} → {chance_of(name)} {_is(name, p)}" for name, s, p in rows]
    text, name = f"f(x) = {scores[0]}", names[1]
    if chances:
        text = f"{chance_of(name)} = σ({scores[0]}) {_is(name, chances[1])}"
    winner = int(found.predicted[0])
    if fit.decision.threshold:
        threshold = number(fit.thresholds.of(fit.has_probability))
        text += f", {'above' if winner else 'not above'} the threshold {threshold}"
    elif chances:
        return [text]
    return [f"{text}, so {names[winner]}"]


def mark_caption(sentence: TypedSentence) -> str:
    """With several classes, its mark stands at the winner's lead, which is no term of the sum."""
    scores = sentence.prediction.scores[:, 0]
    if len(scores) == 1:
        return ""
    names, (second, first) = short_classes(sentence.fit.problem), np.sort(scores)[-2:].tolist()
    if first == second:
        return f"{listed([names[k] for k in np.flatnonzero(scores == first)])} tie"
    return f"{names[sentence.row]} leads by {number(first - second)}"


def _is(name: str, probability: float) -> str:
    """Two decimals, unless they would make it a certainty."""
    if 0.005 <= probability < 0.995:
        return f"= {probability:.2f}"
    return chance(name, probability).removeprefix(f"{chance_of(name)} ")
