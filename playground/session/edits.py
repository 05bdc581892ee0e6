"""The edits that take more than one line, and that several controls share."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.problem import Problem, prepare
from playground.core.data.ranking import starting_features
from playground.core.data.target import TargetKind
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.locks import Lockable
from playground.core.models.algorithms import ALGORITHMS, FIRST_TO_COMPARE
from playground.core.models.model import Model
from playground.core.scene import OWN_LINE, Scene, View, natural_picture
from playground.files.builtin import BUILT_IN
from playground.files.source_table import SourceTable
from playground.session.class_edits import flipped
from playground.session.document import Document, OpenScene
from playground.session.other_label import models_for, predicting
from playground.session.session import Session


def first_scene() -> Scene:
    blank, clouds = Dataset.blank(), BUILT_IN["two-clouds"].load(seed=1)
    return Scene(Experiment(replace(clouds, name=blank.name)), step=0)


def show_dataset(
    session: Session,
    dataset: Dataset,
    features: tuple[int, ...] | None = None,
    table: SourceTable | None = None,
    suited: Callable[[Model], Model] = lambda model: replace(model, standardize=False),
) -> None:
    """Play the present models on other data. Standardizing belongs to the data, and starts anew."""
    before = session.experiment
    models = tuple(map(suited, models_for(before, dataset)))
    chosen = Features(features or starting_features(dataset))
    experiment = Experiment(dataset, chosen, models, before.seed, before.test_share)
    old = session.view
    view = View(natural_picture(experiment), selected=old.selected, layout=old.layout)
    scene = Scene(experiment, replace(view, panel=old.panel, shading=old.shading))
    document = Document(table=table).unchanged_at(None if dataset.edited else experiment)
    session.load(scene, play=True, document=document)


def show_waiting(session: Session, chosen: OpenScene) -> None:
    """Bring a scene back from the data menu, as it was left."""
    if chosen.document is not session.document:
        session.load(chosen.scene, document=chosen.document)


def show_built_in(session: Session, name: str) -> None:
    entry = BUILT_IN[name]
    show_dataset(session, entry.load(session.experiment.seed), entry.features, suited=entry.suited)


def change_points(session: Session, dataset: Dataset) -> None:
    session.commit(replace(session.experiment, dataset=dataset))


def clear_points(session: Session) -> None:
    experiment = session.experiment
    session.commit(replace(experiment, dataset=experiment.dataset.cleared(), line=None))


def choose_label(session: Session, column: int, kind: TargetKind | None = None) -> None:
    """Predict another column, or the same one as another kind. It is one undo step."""
    old = session.experiment
    dataset = old.dataset.with_label(column, kind)
    if dataset is not old.dataset:
        new = predicting(old, _as_it_was(session, dataset))
        box = session.view.box[: len(new.axes)] if new.axes == old.axes else ()
        session.commit(new, box=box, probe=(), picture=natural_picture(new), compare_line=False)


def _as_it_was(session: Session, dataset: Dataset) -> Dataset:
    """Classes that were predicted before get their markers back."""
    for earlier in session.history.datasets():
        if (earlier.label, earlier.target.names) == (dataset.label, dataset.target.names):
            return replace(dataset, styles=earlier.styles, hidden=earlier.hidden)
    return dataset


def choose_features(session: Session, features: tuple[int, ...]) -> None:
    commit_columns(session, session.experiment, features)


def commit_columns(session: Session, old: Experiment, features: tuple[int, ...]) -> None:
    if features == old.features.columns:
        session.commit(old)
        return
    same_count = len(features) == len(old.features.columns)
    keeps_lift = same_count and not Features(features).outline(old.dataset.table).is_sparse
    new = old.with_features(
        replace(old.features, columns=features, lift=old.features.lift if keeps_lift else "none")
    )
    picture = session.view.picture if same_count else natural_picture(new)
    _commit_features(session, new, box=(), probe=(), picture=picture)


def put_on_axis(session: Session, axis: int, column: int) -> None:
    """Trade places with a column that is trained already, or else replace the one on the axis."""
    features = list(session.experiment.features.columns)
    if column in features and axis < len(features):
        features[features.index(column)] = features[axis]
    if axis < len(features) or column not in features:
        features[axis : axis + 1] = [column]
    choose_features(session, tuple(features))


def choose_lift(session: Session, lift: str) -> None:
    old = session.experiment
    if lift != old.features.lift:
        _commit_features(
            session,
            old.with_features(replace(old.features, lift=lift)),
            box=session.view.box[: len(old.features.columns)],
        )


def choose_fill(session: Session, fill: bool) -> None:
    old = session.experiment
    _commit_features(session, old.with_features(replace(old.features, fill=fill)))


def _commit_features(session: Session, new: Experiment, **view: Any) -> None:
    had_line = session.experiment.line is not None
    session.commit(new, **view)
    if had_line and new.line is None:
        session.offer_undo("Your own line is gone: it used a feature that is no longer trained.")


def take_line(session: Session) -> None:
    """Select the user's own line. A new one is a plain guess, for the user to improve."""
    experiment, frame = session.experiment, session.frame
    if not frame or frame.experiment.selection != experiment.selection:
        problem = prepare(experiment.selection)
    else:
        problem = frame.problem
    guess = _FIRST_LINES[problem.kind](problem, session.view)
    if experiment.line is None or len(experiment.line) != len(guess):
        experiment = replace(experiment, line=guess)
    session.commit(experiment, selected=OWN_LINE, compare_line=session.comparing)


def _through_the_middle(problem: Problem, view: View) -> tuple[float, ...]:
    if len(problem.classes) != 2 or not problem.ready:
        raise BadInput("Your own line needs points of exactly two classes. Add or hide a class.")
    low, high = (0.0, 1.0) if problem.features.encodings[0].levels else view.box[0]
    middle = round((low + high) / 2, 1 - int(np.floor(np.log10(high - low))))
    return (1.0, *[0.0] * (problem.dimension - 1), -middle)


def _flat_at_the_mean(problem: Problem, view: View) -> tuple[float, ...]:
    if not problem.ready:
        raise BadInput("Your own line needs points to fit. Place some first.")
    return (*[0.0] * problem.dimension, float(problem.train.y.mean()))


_FIRST_LINES = {TargetKind.CLASSES: _through_the_middle, TargetKind.NUMBER: _flat_at_the_mean}


def copy_model_line(session: Session) -> None:
    """Make the user's line the first model's, as it is at the playhead and the threshold."""
    frame = session.frame
    current = frame and frame.experiment.selection == session.experiment.selection
    fit = frame.fits[0] if frame and current else None
    if not fit or fit.weights is None or len(fit.weights) > 1:
        raise BadInput("The model has no line to copy at this step.")
    *w, b = fit.weights[0].tolist()
    session.commit(replace(session.experiment, line=(*w, b - fit.decision.threshold)))


def flip_line(session: Session) -> None:
    if line := session.experiment.line:
        session.commit(replace(session.experiment, line=flipped(line)))


def train_from_line(session: Session) -> None:
    model = session.model
    if "start" not in model.active_settings:
        raise BadInput(f"{model.spec.name} has no starting line. Choose another algorithm.")
    experiment = session.experiment.with_model(0, replace(model, start=session.experiment.line))
    session.commit(experiment, play=True, selected=0)


def add_model(session: Session) -> None:
    """Compare with an algorithm that is not there yet or, if all are, with other settings."""
    models, model = session.experiment.models, session.model
    kind = session.experiment.dataset.target.kind
    taken = {each.algorithm for each in models if not each.custom}
    serving = (n for n in (*FIRST_TO_COMPARE, *ALGORITHMS) if kind in ALGORITHMS[n].targets)
    candidates = [
        *(model.switched_to(name) for name in serving if name not in taken),
        *(replace(model, penalty=penalty) for penalty in model.spec.penalties),
        *(replace(model, solver=solver, rate=None) for solver in model.spec.solvers),
    ]
    added = next((each for each in candidates if each not in models), model)
    session.commit(
        replace(session.experiment, models=(*models, added)), play=True, selected=len(models)
    )


def remove_fit(session: Session, index: int) -> None:
    experiment = session.experiment
    if index == OWN_LINE:
        session.commit(replace(experiment, line=None), compare_line=False)
    elif len(experiment.models) > 1:
        models = experiment.models[:index] + experiment.models[index + 1 :]
        session.commit(replace(experiment, models=models), compare_line=True)


def lock_on_comparing(session: Session) -> str:
    """Comparing a lone model with the user's line is only a look, and so is never locked."""
    only_looks = session.experiment.line is not None and len(session.experiment.models) == 1
    return "" if only_looks else session.locks.reason(Lockable.MODEL)


def toggle_compare(session: Session) -> None:
    if session.comparing:
        session.commit(replace(session.experiment, models=(session.model,)), compare_line=False)
    elif session.experiment.line is not None:
        session.look(compare_line=True)
    else:
        add_model(session)
