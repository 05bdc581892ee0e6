"""The edits that choose the rows to test on."""

from dataclasses import replace

from playground.core.data.dataset import Dataset
from playground.core.data.held_out import HeldOutWhere
from playground.core.experiment import Experiment
from playground.session.column_choices import has_test_file
from playground.session.edits import commit_columns
from playground.session.other_label import first_columns
from playground.session.session import Session


def hold_out_share(session: Session, share: float) -> None:
    session.commit(replace(_untested(session.experiment), test_share=share))


def hold_out_where(session: Session, where: HeldOutWhere) -> None:
    """Test on the rows with a value. Their column leaves the features."""
    new = replace(_untested(session.experiment), test_where=where)
    kept = tuple(j for j in new.features.columns if j != where.column)
    commit_columns(session, new, kept or first_columns(new.dataset, where))


def _untested(experiment: Experiment) -> Experiment:
    return replace(
        experiment, dataset=own_rows(experiment.dataset), test_share=0.0, test_where=None
    )


def own_rows(dataset: Dataset) -> Dataset:
    """Without those of a test file, which must never pass into training."""
    if not has_test_file(dataset):
        return dataset
    from playground.files.tables import without_test_file

    return without_test_file(dataset)
