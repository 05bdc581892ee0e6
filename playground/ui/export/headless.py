"""A picture of a scene without a window, for the command line."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QApplication

from playground.core.scene import Scene
from playground.core.task import Task, finish
from playground.session.picture_parts import WHOLE, Without


def export_picture(
    scene: Scene, path: Path, run: Callable[[Task[None]], None] = finish, without: Without = WHOLE
) -> None:
    """Write a .png, .svg, .pdf or .gif. Raises BadInput or OSError."""
    from playground.ui.export import writing

    if QApplication.instance() is None:
        # Fonts need an application. A desktop's theme or input plugin would look for a display.
        for name in ("QT_QPA_PLATFORMTHEME", "QT_STYLE_OVERRIDE", "QT_IM_MODULE"):
            os.environ.pop(name, None)
        QApplication(["linear-playground", "-platform", "offscreen"])
    run(writing.write(path, scene, without=without))
