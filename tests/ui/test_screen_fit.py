"""The window and its dialogs lie on the screen, whatever its size."""

import pytest
from PySide6.QtCore import QRect

from playground.ui.base import screen_fit

LAPTOP = QRect(0, 0, 1024, 560)


@pytest.fixture
def screen(monkeypatch):
    return lambda area: monkeypatch.setattr(screen_fit, "available", lambda window: area)


@pytest.mark.parametrize(
    ("area", "expected"),
    [
        (LAPTOP, QRect(0, 30, 1024, 530)),
        (QRect(0, 0, 1366, 728), QRect(43, 39, 1280, 680)),
        (QRect(1920, 0, 1920, 1040), QRect(2112, 131, 1536, 808)),
    ],
)
def test_the_first_window_suits_its_screen(user, screen, area, expected):
    screen(area)
    user.window.place_on_screen()
    assert user.window.geometry() == expected


@pytest.mark.parametrize("place", [QRect(3000, 900, 1800, 1000), QRect(-500, -40, 1000, 510)])
def test_a_place_on_another_monitor_comes_back_onto_this_one(user, screen, settings, place):
    screen(LAPTOP)
    user.window.setGeometry(place)
    settings.setValue("geometry", user.window.saveGeometry())
    user.window.place_on_screen()
    assert LAPTOP.adjusted(0, 30, 0, 0).contains(user.window.geometry())


def test_a_place_that_fits_is_kept(user, screen):
    screen(QRect(0, 0, 1920, 1040))
    user.window.setGeometry(place := QRect(70, 90, 1100, 640))
    screen_fit.bring_onto_screen(user.window)
    assert user.window.geometry() == place
