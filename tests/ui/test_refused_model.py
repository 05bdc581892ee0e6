"""A comparison in which one model cannot be trained."""

from dataclasses import replace

import pytest

from playground.core import limits
from playground.core.models.model import Model
from playground.session import edits
from playground.session.background import training_job
from tests.ui.witness import Witness

LDA = Model("lda", "none")


def compare(user, *models):
    user.session.commit(replace(user.session.experiment, models=models))
    user.session.seek(None)
    return user.settle().window.sidebar.comparison.rows


@pytest.mark.parametrize("refused", [0, 1])
def test_the_other_model_trains_to_its_end_and_the_refused_one_says_why(user, refused):
    edits.show_built_in(user.session, "reviews")
    models = [Model(C=0.01)]  # scikit-learn gets 186 reviews wrong.
    models.insert(refused, LDA)
    rows = compare(user, *models)
    assert (rows[refused].cells["wrong"], rows[1 - refused].cells["wrong"]) == ("–", "186")
    user.click(rows[refused])
    user.settle()
    assert user.headline == "Not trained" and "too many for that" in user.sentence
    user.click(rows[1 - refused])
    user.settle()
    assert user.headline.startswith("186 ") and "too many" not in user.sentence
    assert Witness(user).check()


def test_a_comparison_that_grows_too_large_keeps_no_earlier_run(user, monkeypatch):
    def check(rows, dimension, classes, models):
        if models > 1:
            raise limits.BadInput("Too many.")

    monkeypatch.setattr(training_job, "check_comparison", check)
    edits.show_built_in(user.session, "overlapping-clouds")
    assert user.settle().frame.last
    compare(user, user.session.model, LDA)
    assert (user.frame.last, user.headline, user.sentence) == (0, "Not trained", "Too many.")
