"""No sentence takes an undecided verdict for a decided one."""

from dataclasses import replace

import pytest

from playground.core.data.dataset import Dataset
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import Scene, View
from playground.core.separability.hull_search import UNDECIDED
from playground.core.task import finish
from playground.session.background.analyses import Analyses
from playground.session.frame import fresh_frame
from playground.session.text import verdicts
from playground.session.text.remedies import diagnosis

IN_A_ROW = [(0, 0), (1, 0), (2, 0)]


def frame_of(labels, **view):
    dataset = Dataset.of("Row", "xy", "abc"[: max(labels) + 1], IN_A_ROW, labels)
    experiment = Experiment(dataset, models=(Model("perceptron", penalty="none", max_steps=5),))
    return finish(fresh_frame(Scene(experiment, View(**view))))


def forgetting(frame, *places):
    known = [UNDECIDED if k in places else v for k, v in enumerate(frame.analyses.verdicts)]
    return replace(frame, analyses=replace(frame.analyses, verdicts=tuple(known)))


def said(frame):
    return "".join(phrase.text for phrase in verdicts.verdict(frame))


@pytest.mark.parametrize(
    ("places", "sentence"),
    [
        ((0, 1, 2), "Separable? Undecided"),
        ((1,), "Classes against the rest: 2 separable, 1 undecided"),
        ((0,), "Classes against the rest: 1 separable, 1 not, 1 undecided"),
        ((0, 2), "Classes against the rest: 1 not separable, 2 undecided"),
    ],
)
def test_the_verdict_counts_the_undecided_classes(places, sentence):
    assert said(forgetting(frame_of([0, 1, 2]), *places)) == sentence


def test_an_undecided_pair_is_not_named_as_an_exception():
    frame = frame_of([0, 1, 2], pairs=True)
    pairs = {**frame.analyses.pairs, (0, 2): UNDECIDED}
    frame = replace(frame, analyses=replace(frame.analyses, pairs=pairs))
    assert said(frame) == "Pairs: 2 separable, 1 undecided"


def test_an_undecided_verdict_has_no_proof_and_explains_no_ending():
    frame = forgetting(frame_of([0, 1, 0], proof=True), 0)
    assert (said(frame), verdicts.proof(frame)) == ("Separable? Undecided", None)
    fit = frame.selected
    sentence = diagnosis(frame.problem, fit.model, fit.run, frame.analyses.verdicts)
    assert sentence.text.startswith("Stopped at the limit of 5 steps.")
    assert "separa" not in sentence.text


@pytest.mark.parametrize(
    ("separable", "cut_short", "going_on", "expected"),
    [
        (None, True, "", ("", "Go on")),
        (None, True, "verdicts", ("Going on…", "Stop")),
        (None, False, "", ("No proof was found either way", "")),
        (True, True, "", ("", "Find the gap")),
        (True, True, "verdicts", ("Finding the widest gap…", "Stop")),
        (True, False, "", ("The gap was not found", "")),
        (False, False, "", ("", "")),
    ],
)
def test_going_on_is_offered_only_where_it_can_help(separable, cut_short, going_on, expected):
    known = (replace(UNDECIDED, separable=separable, cut_short=cut_short),)
    frame = replace(frame_of([0, 0, 1]), analyses=Analyses(known, going_on=going_on))
    assert verdicts.unfinished(frame) == verdicts.Unfinished(*expected)


def test_a_boundary_alone_gives_no_width_and_names_no_points():
    frame = frame_of([0, 0, 1], proof=True)
    alone = (replace(UNDECIDED, separable=True),)
    frame = replace(frame, analyses=replace(frame.analyses, verdicts=alone))
    assert said(frame) == "Separable"
    assert verdicts.explanation(frame, verdicts.proof(frame)).endswith("nearest is not known.")
