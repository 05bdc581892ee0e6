"""The built-in lessons in the window: their tasks, by the gestures named, and their answers."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from playground.ui.lessons.status_box import DONE_MARK
from playground.ui.pictures import probe
from tests.ui.driver import RIGHT


def start(user, lesson_id, page=1):
    user.window.lessons.start(lesson_id)
    user.settle().window.lessons.player.go_to(page - 1)
    return user.settle()


def status(user):
    text = user.settle().window.lessons.pane.status.text()
    return text.removeprefix(f"{DONE_MARK} ").partition(":")[0]


def drag_handles(*places):
    """Each handle to a place, the upper or the left one first."""

    def gesture(user):
        targets = [user.pixel(*place) for place in places]
        for target in targets:
            handles = user.settle().canvas.pointer.handles.places(user.canvas.plot_layout.main)
            x, y = min(handles, key=lambda at: np.hypot(at[0] - target.x(), at[1] - target.y()))
            user.drag(user.canvas, QPoint(round(x), round(y)), target)

    return gesture


def flip(*rows):
    return lambda user: [user.click(user.canvas, user.pixel_of_row(row)) for row in rows]


def slide_to(value):
    def gesture(user):
        slider = user.window.sidebar.settings.strength.slider
        x = 8 + (slider.width() - 16) * (np.log10(value) + 4) / 8
        user.drag(slider, slider.rect().center(), QPoint(round(x), slider.height() // 2))

    return gesture


def lift(user):
    sentence = user.window.sidebar.sentence
    user.click(sentence.columns)
    user.choose(sentence.features.lift, "radius")


GESTURES = {
    ("number-or-class", 1): drag_handles((70, 200), (180, 458)),
    ("coin-sorter", 1): drag_handles((21.75, 0)),
    ("draw-a-line", 1): drag_handles((-1.2, 2.4), (0.8, -1.6)),
    ("break-it", 1): lambda user: user.click(user.canvas, user.pixel(-2, 0), RIGHT),
    ("lift-it", 3): lift,
    ("four-algorithms", 2): drag_handles((1.5, 2.5), (-1, -2.5)),
    ("what-c-does", 4): slide_to(0.02),
    ("too-close-a-fit", 3): slide_to(1),
    ("shatter", 2): flip(2),
    ("shatter", 3): flip(2, 3),
    ("shatter", 5): flip(2),
    ("shatter", 7): flip(1, 4),
    ("digit-templates", 5): slide_to(0.01),
}


@pytest.mark.parametrize(("lesson_id", "page"), GESTURES)
def test_a_task_is_done_by_the_gesture_that_its_page_names(user, lesson_id, page):
    assert status(start(user, lesson_id, page)) == "Not yet"
    GESTURES[lesson_id, page](user)
    assert status(user) == "Done" and not user.failures


@pytest.mark.parametrize("lesson_id", ["pass-or-fail", "shatter"])
def test_page_down_alone_shows_every_answer_in_a_presentation(user, lesson_id):
    player = start(user, lesson_id).window.lessons.player
    user.window.present(True)
    lesson, answered = player.opened.lesson, []
    user.window.showNormal()
    for _ in range(4 * len(lesson.pages)):
        if len(answered) == len(lesson.pages):
            break
        user.settle().key("PgDown")
        if player.page_player.revealed:
            answered.append(player.index)
            page = lesson.pages[player.index]
            assert user.frame.experiment == (page.solution or page.scene.experiment)
    assert answered == list(range(len(lesson.pages))) and not user.failures


def test_labels_that_are_all_alike_ask_for_a_flip_and_not_for_a_point(user):
    flip(2)(start(user, "shatter"))
    assert user.sentence == "There is only one class, A. Flip a label, and training starts."
    user.click(user.canvas, user.pixel(0, 2))
    assert user.headline == "0 of 3 wrong"


def columns_of(table, rows):
    model = table.model
    return {
        model.headerData(j, Qt.Orientation.Horizontal): [model.index(i, j).data() for i in rows]
        for j in range(model.columnCount())
    }


@pytest.mark.parametrize("presenting", [False, True])
def test_the_exams_table_takes_the_plots_place_with_each_students_total(user, presenting):
    window = user.window
    window.present(presenting)
    window.showNormal()
    window.resize(1280, 680)
    table = start(user, "pass-or-fail").window.points.table
    assert table.isVisible() and not user.canvas.isVisible()
    assert not table.cells.horizontalScrollBar().maximum()
    columns = columns_of(table, range(4))
    assert list(columns)[4:] == ["Q5", "total", "score", "prediction", "result"]
    assert columns["total"] == ["100", "60", "40", "20"]
    assert columns["score"] == ["40", "0", "−20", "−40"]
    user.key("PgDown")
    assert user.canvas.isVisible() and not table.isVisible()
    start(user, "pass-or-fail", 4).key("PgDown")
    assert columns_of(user.settle().window.points.table, range(5))["total"][3:] == ["60", "40"]


def test_the_tables_headings_stay_whole_when_a_presentation_starts(user):
    cells = start(user, "pass-or-fail").window.points.table.cells
    user.window.present(True)
    for j, heading in enumerate(columns_of(user.settle().window.points.table, ())):
        assert cells.columnWidth(j) > cells.fontMetrics().horizontalAdvance(heading) + 8


def test_a_pages_table_closes_and_then_opens_beside_the_plot_as_ever(user):
    table = start(user, "pass-or-fail").window.points.table
    user.click(table.close_button)
    assert user.canvas.isVisible() and not user.session.view.table
    user.settle().key("Ctrl+T")
    assert user.canvas.isVisible() and table.add_button.isVisible()
    assert "total" not in columns_of(table, ())
    user.window.lessons.reset_page()
    assert table.isVisible() and not user.settle().canvas.isVisible()
    user.session.look(enlarged=True)
    assert user.settle().window.panels.shown.isVisible() and not table.isVisible()
    user.session.look(enlarged=False)
    assert table.isVisible() and not user.settle().canvas.isVisible()
    user.window.lessons.close_lesson()
    assert user.settle().canvas.isVisible() and not table.isVisible()


def test_the_answer_marks_the_unclaimed_flowers(user):
    def marked():
        state = user.settle().canvas.plot_layout.main.state
        return np.count_nonzero(state.unclaimed(state.problem.train))

    start(user, "one-against-the-rest", 2)
    assert not marked()
    user.key("PgDown")
    assert marked() == 49


def test_an_answer_that_probes_a_point_tells_its_slack_and_its_push(user, monkeypatch):
    said = set()
    monkeypatch.setattr(probe, "_paint_box", lambda *parts: said.update(parts[5]))
    start(user, "slack-and-hinge", 3).key("PgDown")
    user.settle().canvas.grab()
    assert any(text.endswith("dual coefficient 1") for text in said)
