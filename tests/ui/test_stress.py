import pytest
from PySide6.QtWidgets import QApplication, QScrollBar

from tests.ui.driver import RIGHT
from tests.ui.random_user.walker import RandomUser, restart_rapidly
from tests.ui.witness import Witness


@pytest.mark.timeout(600)
@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_user_always_sees_what_a_fresh_run_gives(user, tmp_path, seed):
    walker = RandomUser(user, seed, tmp_path)
    for _ in range(100):
        walker.turn()
    assert walker.witness.unfinished < 50


def test_rapid_restarts_then_closing_in_mid_run_leave_nothing_behind(user):
    restart_rapidly(user, 200)
    assert user.window.close()


@pytest.mark.timeout(600)
def test_a_random_user_never_changes_what_a_page_locks(user, tmp_path):
    walker = RandomUser(user, 3, tmp_path, locked=True)
    for _ in range(50):
        walker.turn()
    assert walker.locked_actions > 25


def test_a_random_user_gets_out_of_a_menu_that_waits(user, tmp_path):
    RandomUser(user, 0, tmp_path)
    bar = QScrollBar(user.canvas)
    bar.show()
    user.click(bar, button=RIGHT)
    assert not QApplication.activePopupWidget()


def test_the_witness_accepts_an_enlarged_panel_in_the_least_room(user):
    user.window.resize(960, 500)
    user.session.look(panel="errors", enlarged=True)
    assert Witness(user.settle()).check()
    assert user.window.panels.shown.content.charts
