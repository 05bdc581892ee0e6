import gc

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from playground.ui.window import Window
from tests.ui.driver import Driver
from tests.ui.scenes import centered_clouds


@pytest.fixture
def settings(tmp_path):
    """Settings in a folder of the test's own. Autosaves go beside the settings file."""
    return QSettings(str(tmp_path / "settings" / "settings.ini"), QSettings.Format.IniFormat)


@pytest.fixture
def launch(qtbot, settings):
    """Opens windows. An error other than bad input, or a widget left behind, fails the test."""
    drivers = []
    gc.disable()
    QApplication.setStyle("Fusion")

    def open_one(scene=None):
        window = Window(scene or centered_clouds(), settings)
        drivers.append(Driver(window))
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        drivers[-1].settle()
        return drivers[-1]

    yield open_one
    for driver in drivers:
        driver.window.shut_down()
        driver.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.enable()
    gc.collect()
    assert not [crash for driver in drivers for crash in driver.crashes]
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]


@pytest.fixture
def user(launch):
    """A window on two clouds of the user's own, at the end of its run."""
    driver = launch()
    driver.session.seek(None)
    driver.settle()
    return driver
