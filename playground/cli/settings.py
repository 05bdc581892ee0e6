"""From DATA and the options to a Scene."""

from argparse import Namespace
from dataclasses import replace

from playground.cli.arguments import HELD_OUT_OPTIONS, flag, given
from playground.cli.held_out import more_rows
from playground.cli.sources import Opened, open_source
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.options import MODEL_OPTIONS, with_options
from playground.core.scene import Scene, View, natural_picture, pictures_for
from playground.core.threshold_option import with_threshold
from playground.files.names import with_class_names


def open_data(options: Namespace, to_look_at: bool) -> Opened:
    """Data `to_look_at` starts as the window would show it: on the features that a plot holds."""
    if len(ways := [*map(flag, given(options, *HELD_OUT_OPTIONS))]) > 1:
        raise BadInput(f"{ways[0]} and {ways[1]} both choose the held-out rows: give only one.")
    opened = open_source(options, to_look_at)
    before = opened.scene.experiment
    if options.test:
        choices = opened.table.choices if opened.table else None
        more = more_rows(options.test, before, "test", options, choices)
        tested = replace(before, dataset=more.dataset, test_where=more.held_out)
        opened = replace(opened.with_experiment(tested), notes=opened.notes + more.notes)
    after = _with_settings(opened.scene.experiment, opened.selected, options)
    if options.threshold is not None:
        # A class that only the test file has is not trained on, and does not count.
        moved = with_threshold(
            before, after.models[opened.selected], options.threshold, "--threshold"
        )
        after = after.with_thresholds(moved.thresholds)
    view = opened.scene.view if opened.is_saved else View(natural_picture(after))
    if picture := getattr(options, "view", None):
        if picture not in (offered := pictures_for(after)):
            raise BadInput(
                f"--view {picture} cannot show this label with these features: "
                f"choose from {', '.join(offered)}."
            )
        view = replace(view, picture=picture)
    step = opened.scene.step if after.trained == before.trained else None
    return replace(opened, scene=Scene(after, view, step))


def _with_settings(experiment: Experiment, selected: int, options: Namespace) -> Experiment:
    target, settings = experiment.dataset.target, given(options, *MODEL_OPTIONS)
    settings = with_class_names(settings, target.names) if target.classes else settings
    model = with_options(experiment.models[selected], settings, flag, target.kind)
    return replace(experiment.with_model(selected, model), **given(options, "seed", "test_share"))
