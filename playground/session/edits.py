"""The edits that take more than one line, and that several controls share."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.ranking import starting_features
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.algorithms import ALGORITHMS, FIRST_TO_COMPARE
from playground.core.scene import OWN_LINE, Scene, View, natural_picture
from playground.files.builtin import BUILT_IN
from playground.files.source_table import SourceTable
from playground.session.document import Document, OpenScene
from playground.session.session import Session


def first_scene() -> Scene:
    blank, clouds = Dataset.blank(), BUILT_IN["two-clouds"].load(seed=1)
    return Scene(Experiment(replace(clouds, name=blank.name)), step=0)


def show_dataset(
    session: Session,
    dataset: Dataset,
    features: tuple[int, ...] | None = None,
    standardize: bool = False,
    table: SourceTable | None = None,
) -> None:
    """Play the present models on other data. Standardizing belongs to the data, and starts anew."""
    experiment = session.experiment.with_features(
        Features(features or starting_features(dataset)), dataset
    )
    models = tuple(replace(model, standardize=standardize) for model in experiment.models)
    experiment = replace(experiment, models=models)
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
    show_dataset(session, entry.load(session.experiment.seed), entry.features, entry.standardize)


def change_points(session: Session, dataset: Dataset) -> None:
    session.commit(replace(session.experiment, dataset=dataset))


def choose_features(session: Session, features: tuple[int, ...]) -> None:
    old = session.experiment
    if features == old.features.columns:
        return
    same_count = len(features) == len(old.features.columns)
    new = old.with_features(
        replace(old.features, columns=features, lift=old.features.lift if same_count else "none")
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


def _commit_features(session: Session, new: Experiment, **view: Any) -> None:
    had_line = session.experiment.line is not None
    session.commit(new, **view)
    if had_line and new.line is None:
        session.offer_undo("Your own line is gone: it used a feature that is no longer trained.")


def take_line(session: Session) -> None:
    """Select the user's own line. A new one cuts the view in half, for the user to improve."""
    experiment, frame = session.experiment, session.frame
    if not frame or len(frame.problem.classes) != 2:
        raise BadInput("Your own line needs points of exactly two classes. Add or hide a class.")
    if experiment.line is None:
        low, high = session.view.box[0]
        middle = round((low + high) / 2, 1 - int(np.floor(np.log10(high - low))))
        experiment = replace(experiment, line=(1.0, *[0.0] * (experiment.dimension - 1), -middle))
    session.commit(experiment, selected=OWN_LINE, compare_line=frame.comparing)


def flip_line(session: Session) -> None:
    if line := session.experiment.line:
        session.commit(replace(session.experiment, line=tuple(0.0 - w for w in line)))


def train_from_line(session: Session) -> None:
    model = session.model
    if "start" not in model.active_settings:
        raise BadInput(f"{model.spec.name} has no starting line. Choose another algorithm.")
    experiment = session.experiment.with_model(0, replace(model, start=session.experiment.line))
    session.commit(experiment, play=True, selected=0)


def add_model(session: Session) -> None:
    """Compare with an algorithm that is not there yet."""
    models = session.experiment.models
    taken = {model.algorithm for model in models if not model.custom}
    algorithm = next(name for name in (*FIRST_TO_COMPARE, *ALGORITHMS) if name not in taken)
    added = session.model.switched_to(algorithm)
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


def toggle_compare(session: Session) -> None:
    if session.comparing:
        session.commit(replace(session.experiment, models=(session.model,)), compare_line=False)
    elif session.experiment.line is not None:
        session.look(compare_line=True)
    else:
        add_model(session)
