import pytest

from tests.ui.scenes import scene


@pytest.fixture
def user(launch):
    user = launch(scene(algorithm="perceptron"))
    user.click(user.window.column.settings.compare)
    user.key("End")
    return user.settle()


def test_each_compared_model_is_selected_and_edited_under_one_timeline(user):
    table = user.window.column.comparison
    user.choose(user.window.column.settings.algorithm, "max-margin")
    user.key("End")
    user.settle()
    assert table.rows[0].cells == ("0", "0.89", "2")
    assert table.rows[1].cells[:2] == ("0", "0.89")
    user.click(table.add)
    user.key("Home", "Right")
    assert [contender.at for contender in user.frame.contenders] == [1, 1, 1]
    user.click(table.rows[0])
    assert user.window.column.settings.algorithm.currentData() == "perceptron"


def test_four_is_the_most_and_your_own_line_counts(user):
    table = user.window.column.comparison
    user.key("L")
    user.settle().click(table.add)
    assert [c.by_hand for c in user.frame.contenders] == [False, False, False, True]
    assert not table.add.isVisible()


def test_side_by_side_gives_each_model_a_plot_and_a_click_in_any_edits_the_points(user):
    user.click(user.window.column.comparison.layouts.buttons["side-by-side"])
    left, right = user.settle().canvas.stage.pictures
    assert not left.plot.intersects(right.plot)
    user.click(user.canvas, left.plot.center().toPoint())
    assert len(user.dataset) == 13


def test_leaving_compare_keeps_the_selected_model_and_undo_brings_back_the_rest(user):
    user.click(user.window.column.settings.compare)
    assert [model.algorithm for model in user.session.experiment.models] == ["logistic"]
    user.key("Ctrl+Z")
    assert user.frame.comparing
