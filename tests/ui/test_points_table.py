import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import Scene
from playground.files.samples import generate
from playground.ui.dialogs.points_model import PointsModel
from tests.datasets import values_of
from tests.ui.file_work import ODD_NAMES, odd_scene


class Sheet:
    """The table of points under the keyboard and the mouse."""

    def __init__(self, user):
        user.key("Ctrl+T")
        self.user, self.table = user, user.window.documents.points_table
        user.until(self.table.isActiveWindow)

    def click(self, row, column):
        cells = self.table.cells
        self.user.click(cells.viewport(), cells.visualRect(self.cell(row, column)).center())

    def cell(self, row, column):
        return self.table.model.index(row, column)

    def key(self, *keys):
        for key in keys:
            QTest.keySequence(self.table.windowHandle(), QKeySequence(key))
            QApplication.processEvents()

    def type(self, text, *then):
        for letter in text:
            QTest.keyClicks(QApplication.focusWidget(), letter)
        self.key(*then)


@pytest.fixture
def sheet(launch):
    values = [[-1, 0], [1, 0], [3, 0.1 + 0.2]]
    dataset = Dataset.of("Three", ("u", "v"), ("A", "B"), values, [0, 1, 1])
    return Sheet(launch(Scene(Experiment(dataset, models=(Model().switched_to("max-margin"),)))))


def test_the_fit_follows_a_typed_value_and_undo_takes_it_back(sheet):
    assert not sheet.table.isModal()
    sheet.click(0, 1)
    sheet.type("-3", "Return")
    # The widest band now runs from −3 to 1.
    assert sheet.user.frame.selected.weights[0] == pytest.approx([0.5, 0, 0.5], abs=1e-6)
    sheet.key("Ctrl+Z")
    assert sheet.cell(0, 1).data() == "-1" and not sheet.user.session.history.can_undo


def test_values_show_in_full_and_confirming_one_is_no_edit(sheet):
    assert sheet.cell(2, 2).data() == "0.30000000000000004"
    sheet.click(2, 2)
    sheet.key("Return", "Return")
    sheet.click(1, 1)
    sheet.type("1.0", "Return")
    assert not sheet.user.session.history.can_undo


@pytest.mark.parametrize("text", ["abc", "inf", "1e60", "1,234"])
def test_a_bad_value_is_refused_with_its_row(sheet, text):
    sheet.click(1, 2)
    sheet.type(text, "Return")
    assert sheet.table.refusal.isVisible() and sheet.table.refusal.text().startswith("Row 2 ")
    assert not sheet.user.session.history.can_undo


def test_an_emptied_cell_is_a_missing_value(sheet):
    sheet.click(2, 1)
    sheet.key("Return", "Backspace", "Return")
    assert len(sheet.user.dataset) == 3 and sheet.user.frame.problem.dropped == 1


def test_a_class_is_chosen_from_a_list(sheet):
    sheet.click(2, 0)
    sheet.key("Return", "Up", "Return")
    assert sheet.user.dataset.target.y.tolist() == [0, 1, 0]
    sheet.key("Ctrl+Z")
    assert sheet.cell(2, 0).data() == "B" and not sheet.user.session.history.can_undo


def test_a_new_row_takes_the_class_of_the_current_one_and_its_values_by_tab(sheet):
    sheet.click(0, 2)
    sheet.user.click(sheet.table.add_button)
    sheet.type("0.25", "Tab")
    sheet.type("7,5", "Return")
    dataset = sheet.user.dataset
    assert values_of(dataset)[3].tolist() == [0.25, 7.5] and dataset.target.y[3] == 0


def test_selected_rows_are_deleted_in_one_step(sheet):
    sheet.click(1, 1)
    sheet.key("Shift+Down", "Del")
    assert values_of(sheet.user.dataset).tolist() == [[-1, 0]]
    sheet.key("Ctrl+Z")
    assert sheet.table.model.rowCount() == 3 and sheet.table.count.text() == "3 rows"


def test_a_table_can_be_started_from_nothing(launch):
    sheet = Sheet(launch(Scene(Experiment(Dataset.of("None", ("u",), (), [], []), Features((0,))))))
    sheet.key("Del", "Insert")
    sheet.type("2", "Return")
    assert values_of(sheet.user.dataset).tolist() == [[2]] and sheet.cell(0, 0).data() == "A"


def test_a_half_typed_value_is_kept_when_the_window_closes(sheet):
    sheet.click(0, 1)
    sheet.type("-8")
    sheet.user.window.close()
    assert values_of(sheet.user.dataset)[0, 0] == -8 and not sheet.table.isVisible()


def test_a_half_typed_value_never_lands_in_other_data(sheet):
    sheet.click(0, 1)
    sheet.type("-8")
    other = Dataset.of("Other", ("u", "v"), ("A", "B"), [[0, 0], [1, 1], [2, 2]], [0, 1, 1])
    sheet.user.session.load(Scene(Experiment(other)))
    sheet.table.close()
    assert sheet.user.dataset is other


def test_it_follows_the_window_and_numbers_rows_from_one(sheet):
    sheet.user.session.load(odd_scene())
    model = sheet.table.model
    assert [sheet.cell(3 * k, 0).data() for k in range(4)] == list(ODD_NAMES)
    assert model.headerData(0, Qt.Orientation.Vertical) == "1"
    assert model.headerData(1, Qt.Orientation.Horizontal) == "u<v"


def test_only_the_rows_in_sight_are_ever_asked_for(launch, monkeypatch):
    asked, flags = set(), PointsModel.flags
    monkeypatch.setattr(
        PointsModel, "flags", lambda model, index: asked.add(index.row()) or flags(model, index)
    )
    lda = Model().switched_to("lda")
    sheet = Sheet(launch(Scene(Experiment(generate(50_000, 2, 1, 0, 0), models=(lda,)))))
    sheet.click(0, 1)
    sheet.key("Ctrl+End", "Ctrl+A")
    sheet.table.grab()
    sheet.key("Del")
    assert np.size(values_of(sheet.user.dataset)) == 0 and 0 < len(asked) < 500


def test_repainting_makes_no_new_marker_since_each_would_leak(user):
    cell = Sheet(user).cell(0, 0)
    first, again = (cell.data(Qt.ItemDataRole.DecorationRole) for _ in range(2))
    assert not first.isNull() and first.cacheKey() == again.cacheKey()
