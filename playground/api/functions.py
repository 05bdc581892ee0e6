"""`playground.fit` and `playground.show`."""

from typing import Any

from numpy.typing import ArrayLike

from playground.api.inputs import experiment_of, kind_of
from playground.api.result import Result
from playground.api.tables import column_names, dataset_of
from playground.core.data.problem import prepare
from playground.core.data.target import TargetKind
from playground.core.limits import BadInput
from playground.core.measures import Measures, final_decision, measure
from playground.core.run import Ending
from playground.core.scene import Scene, View, natural_picture
from playground.core.training import driver
from playground.files.builtin import BUILT_IN
from playground.files.predicted_columns import Predictor


def fit(X: ArrayLike, y: ArrayLike, **options: Any) -> Result:
    """Train on the rows of X to predict y: labels of any kind, or a number.

    X is an array, a list of rows, a data frame, a list of sentences or a SciPy sparse matrix.
    The options have the command line's names, as in `fit(X, y, algorithm="svm", C=10)`: algorithm,
    penalty, C, alpha, multiclass, solver, rate, max_steps, start, shuffle, full_steps, standardize,
    class_weight, threshold, task, lift, fill, seed and test_share. Bad input raises a ValueError
    that names the cause.
    """
    dataset, labels = dataset_of(X, y, kind_of(options))
    experiment = experiment_of(dataset, options)
    problem, model = prepare(experiment.selection), experiment.models[0]
    run = driver.fit(problem, model, experiment.seed)
    assert run.outcome
    last, ending = run.steps[-1], run.outcome.ending
    if ending is Ending.FAILED:
        raise BadInput(run.outcome.failure)
    solved, weights = ending is not Ending.NOT_SEPARABLE, last.weights + 0.0  # No −0.0.
    decision = final_decision(problem, model, experiment.thresholds)
    train, test = (measure(problem, weights, decision, p) for p in (problem.train, problem.test))
    if not solved:
        train, test = Measures(train.errors), Measures(test.errors)
    return Result(
        task=problem.kind.value,
        features=list(problem.features.names),
        rows=len(problem.train),
        classes=labels[[point_class.style for point_class in problem.classes]],
        coef=weights[:, :-1] if solved else None,
        intercept=weights[:, -1] if solved else None,
        ending=ending.value,
        steps=len(run.steps) - 1,
        objective=last.objective if solved else None,
        errors=train.errors,
        confusion=train.confusion,
        auc=train.auc,
        mse=train.mse,
        r2=train.r2,
        test_errors=test.errors,
        test_confusion=test.confusion,
        test_auc=test.auc,
        test_mse=test.mse,
        test_r2=test.r2,
        _predictor=Predictor(problem, model, weights, decision),
        _columns=column_names(X),
    )


def show(X: ArrayLike | None = None, y: ArrayLike | None = None, **options: Any) -> None:
    """Open the window, on these points if there are any, and return when it is closed.

    The options are those of `fit`. With `solver=mine`, where `mine(X, y)` is a generator of (w, b)
    and y is ±1, your own algorithm joins the menu and is trained.
    """
    from playground.session.edits import first_scene
    from playground.ui.app import run

    if (X is None) != (y is None):
        raise BadInput("Give both X and y, or neither.")
    if X is None and not options:
        run()
        return
    kind = kind_of(options)
    if X is not None and y is not None:
        dataset = dataset_of(X, y, kind)[0]
    elif kind is TargetKind.NUMBER:
        dataset = BUILT_IN["houses"].load()
    else:
        dataset = first_scene().experiment.dataset
    experiment = experiment_of(dataset, options)
    run(Scene(experiment, View(natural_picture(experiment))))
