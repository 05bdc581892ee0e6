"""The user's own line outlives a change of features wherever it can."""

from playground.core.scene import OWN_LINE
from playground.session import edits
from tests.ui.scenes import scene


def drawn(launch):
    user = launch(scene())
    user.key("L")
    user.type(user.window.sidebar.settings.own_line.weights, "2, 1, -3")
    return user


def test_a_lift_or_a_swap_of_the_axes_keeps_the_same_line(launch):
    user = drawn(launch)
    edits.choose_lift(user.session, "product")
    assert user.session.experiment.line == (2, 1, 0, -3)
    edits.put_on_axis(user.session, 0, 1)
    assert user.session.experiment.line == (1, 2, 0, -3)
    edits.choose_lift(user.session, "none")
    assert (user.session.experiment.line, user.message) == ((1, 2, -3), "")


def test_dropping_a_feature_that_it_uses_says_so_and_offers_undo(launch):
    user = drawn(launch)
    edits.choose_features(user.session, (0,))
    assert user.session.experiment.line is None and user.message.startswith("Your own line is gone")
    user.click(user.window.plot.notice.action)
    assert user.session.experiment.line == (2, 1, -3)


def test_with_a_third_class_the_sidebar_goes_back_to_the_model(launch):
    user = drawn(launch)
    assert user.session.view.selected == OWN_LINE
    edits.change_points(user.session, user.dataset.add_class().add([0, 0], (0, 1), 2))
    settings = user.settle().window.sidebar.settings
    assert settings.strength.isVisible() and not settings.own_line.isVisible()
    assert user.session.experiment.line == (2, 1, -3)
