"""The edits that take more than one line, and that several controls share."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.held_out import HeldOutWhere
from playground.core.data.ranking import ON_A_PLOT, starting_features
from playground.core.data.target import TargetKind
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.algorithms import ALGORITHMS, FIRST_TO_COMPARE
from playground.core.models.model import Model
from playground.core.scene import OWN_LINE, Scene, View, natural_picture
from playground.files.builtin import BUILT_IN
from playground.files.source_table import SourceTable
from playground.session.document import Document, OpenScene
from playground.session.session import Session
from playground.session.text.formatting import model_title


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
    before = session.experiment
    models = tuple(replace(m, standardize=standardize) for m in _models_for(before, dataset))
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
    show_dataset(session, entry.load(session.experiment.seed), entry.features, entry.standardize)


def change_points(session: Session, dataset: Dataset) -> None:
    session.commit(replace(session.experiment, dataset=dataset))


def choose_label(session: Session, column: int, kind: TargetKind | None = None) -> None:
    """Predict another column, or the same one as another kind. It is one undo step."""
    old = session.experiment
    dataset = old.dataset.with_label(column, kind)
    if dataset is old.dataset:
        return
    test_where = old.test_where if old.test_where and old.test_where.column != column else None
    columns = _columns_for(old, dataset, test_where)
    lift = old.features.lift if len(columns) == len(old.features.columns) else "none"
    new = Experiment(
        dataset,
        replace(old.features, columns=columns, lift=lift),
        _models_for(old, dataset),
        old.seed,
        old.test_share,
        test_where=test_where,
    )
    box = session.view.box[: len(_axes(new))] if _axes(new) == _axes(old) else ()
    session.commit(new, box=box, probe=(), picture=natural_picture(new), compare_line=False)


def _axes(experiment: Experiment) -> tuple[int, ...]:
    """The columns that place a point. A number to predict is one of them."""
    dataset = experiment.dataset
    is_axis = dataset.target.kind is TargetKind.NUMBER
    return (*experiment.features.columns, *[dataset.label] * is_axis)


def _columns_for(
    old: Experiment, dataset: Dataset, test_where: HeldOutWhere | None
) -> tuple[int, ...]:
    """The features for a new label: the same plot if possible, or else much the same columns."""
    split = test_where and test_where.column
    usual = tuple(j for j in dataset.usual_features if j != split)
    kept = tuple(j for j in old.features.columns if j != dataset.label)
    if dataset.label == old.dataset.label:
        return kept
    if len(old.features.columns) > 2:
        return usual if set(old.usual_features) <= set(old.features.columns) else kept
    if dataset.target.kind is not old.dataset.target.kind:
        kept = tuple(j for j in _axes(old) if j != dataset.label)
    elif len(kept) == len(old.features.columns):
        return kept
    if len(kept) == ON_A_PLOT[dataset.target.kind]:
        return kept
    rows = ~dataset.table[test_where.column].rows_with(test_where.value) if test_where else None
    return tuple(j for j in starting_features(dataset, rows) if j != split) or usual[:1]


def _models_for(old: Experiment, dataset: Dataset) -> tuple[Model, ...]:
    """The present models, without what spoke of the old label. They must serve the new one."""
    models = tuple(
        replace(m, class_weight=None, start=None if isinstance(m.start, tuple) else m.start)
        for m in old.models
    )
    kind = dataset.target.kind
    if kind is old.dataset.target.kind:
        return models
    served = (_for_target(model, kind) for model in models)
    return tuple({model_title(model): model for model in served}.values())


def _for_target(model: Model, kind: TargetKind) -> Model:
    if kind is TargetKind.NUMBER:
        return replace(model.switched_to("least-squares"), penalty="none")
    return replace(model.switched_to("logistic"), penalty="l2")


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
