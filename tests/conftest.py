import os
import shutil
import sys
import tempfile
import threading
from importlib.metadata import distribution

import pytest
from hypothesis import settings

from playground.cli.threads import limit_threads

os.environ["QT_QPA_PLATFORM"] = "offscreen"
limit_threads()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


def pytest_configure(config):
    """Offscreen Qt sees none of Windows's fonts, so it gets the one that it finds on Linux."""
    if sys.platform == "win32":
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        config.add_cleanup(folder.cleanup)
        fonts = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf")
        for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
            shutil.copy(fonts / name, folder.name)
        os.environ["QT_QPA_FONTDIR"] = folder.name


@pytest.fixture(autouse=True)
def no_leaked_threads():
    before = set(threading.enumerate())
    yield
    assert set(threading.enumerate()) <= before
