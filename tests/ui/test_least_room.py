"""The smallest window, with the table, the key and a lesson all taking room from the plot."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from playground.core.scene import pictures_for
from playground.session import edits
from playground.ui.base import theme
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.plot_layout import PlotLayout
from tests.ui.states import enter
from tests.ui.test_presenting import present

STATES = ["iris", "side by side", "regression", "words", "digits", "lesson, words", "exercise"]


def pictures(user):
    for picture in pictures_for(user.session.experiment):
        user.session.look(picture=picture)
        yield user.settle().canvas.plot_layout


@pytest.mark.parametrize("state", STATES)
def test_the_key_leaves_room_for_every_picture(user, state, tmp_path):
    window = enter(user, state, tmp_path).window
    window.resize(window.minimumSize())
    window.points.show_table()
    user.session.look(key=True)
    for presenting in (False, True):
        if presenting:
            present(user, (1024, 560))
        for plot_layout in pictures(user):
            user.canvas.grab()
            assert plot_layout.headings or plot_layout.main.plot.height() >= 50


@pytest.mark.parametrize("name", ["iris", "loans", "houses", "reviews", "digits"])
def test_pictures_are_painted_however_little_room_is_left(user, name):
    edits.show_built_in(user.session, name)
    user.session.commit_model(user.session.model.switched_to("least-squares"))
    for _ in range(3):
        edits.add_model(user.session)
    image, colors = QImage(240, 170, QImage.Format.Format_RGB32), theme.current()
    for layout in ("overlay", "side-by-side"):
        user.session.look(layout=layout)
        for shown in pictures(user):
            for height in (170, 90):
                area, highlights = QRectF(0, 0, 240, height), user.window.tools.highlights
                squeezed = PlotLayout(shown.frame, area, colors, highlights)
                assert all(picture.plot.isValid() for picture in squeezed.pictures)
                with QPainter(image) as painter:
                    squeezed.paint(Renderer(painter, colors))
