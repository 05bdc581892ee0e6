"""`playground.fit` and `playground.show`."""

from typing import Any

from numpy.typing import ArrayLike

from playground.api.inputs import column_names, dataset_of, experiment_of
from playground.api.result import Result
from playground.core.data.problem import prepare
from playground.core.limits import BadInput
from playground.core.run import Ending
from playground.core.scene import Scene, View, natural_picture
from playground.core.training import driver


def fit(X: ArrayLike, y: ArrayLike, **options: Any) -> Result:
    """Train on the rows of X and their labels y, which may be of any kind.

    The options have the command line's names, as in `fit(X, y, algorithm="svm", C=10)`: algorithm,
    penalty, C, alpha, multiclass, solver, rate, max_steps, start, shuffle, full_steps, standardize,
    lift, seed and test_share. Bad input raises a ValueError that names the cause.
    """
    dataset, labels = dataset_of(X, y)
    experiment = experiment_of(dataset, options)
    problem = prepare(experiment.selection)
    run = driver.fit(problem, experiment.models[0], experiment.seed)
    assert run.outcome
    last, ending = run.steps[-1], run.outcome.ending
    if ending is Ending.FAILED:
        raise BadInput(run.outcome.failure)
    solved, weights = ending is not Ending.NOT_SEPARABLE, last.weights + 0.0  # No −0.0.
    return Result(
        classes=labels[[point_class.style for point_class in problem.classes]],
        coef=weights[:, :-1] if solved else None,
        intercept=weights[:, -1] if solved else None,
        errors=last.errors,
        ending=ending.value,
        steps=len(run.steps) - 1,
        objective=last.objective if solved else None,
        test_errors=last.test_errors if len(problem.test) else None,
        _features=problem.features,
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
    dataset = first_scene().experiment.dataset if X is None or y is None else dataset_of(X, y)[0]
    experiment = experiment_of(dataset, options)
    run(Scene(experiment, View(natural_picture(experiment))))
