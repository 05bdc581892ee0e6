"""Where each of the View menu's marks means something."""

from playground.core.experiment import Experiment
from playground.core.scene import View
from playground.core.step_details import Gaussians


def has_axes(experiment: Experiment, view: View) -> bool:
    return bool(experiment.axes)


def has_normal(experiment: Experiment, view: View) -> bool:
    return _is_flat_plane(experiment, view)


def has_slack(experiment: Experiment, view: View) -> bool:
    soft = any(model.spec.has_margins and model.spec.loss for model in experiment.models)
    return soft and experiment.dataset.target.has_one_score and _is_flat_plane(experiment, view)


def has_projection(experiment: Experiment, view: View) -> bool:
    is_lda = any(model.method.detail is Gaussians for model in experiment.models)
    return is_lda and experiment.dataset.target.has_one_score and _is_flat_plane(experiment, view)


def has_probability_surface(experiment: Experiment, view: View) -> bool:
    has_probability = any(model.spec.has_probability for model in experiment.models)
    has_height = len(experiment.features.columns) == 2 and len(experiment.outline.terms) != 1
    return has_probability and has_height and view.picture == "3d"


def has_unclaimed(experiment: Experiment, view: View) -> bool:
    classes = sum(not each.hidden for each in experiment.dataset.target.classes)
    one_vs_rest = classes > 2 and not all(m.fits_together(classes) for m in experiment.models)
    return one_vs_rest and view.picture != "images"


def has_squares(experiment: Experiment, view: View) -> bool:
    return view.picture == "2d"


def _is_flat_plane(experiment: Experiment, view: View) -> bool:
    """Whether the plot shows the whole of a straight boundary between two features."""
    return view.picture == "2d" and len(experiment.features.columns) == 2 == experiment.dimension
