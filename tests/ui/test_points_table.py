import csv
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from playground.core.data.columns import TextColumn
from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.held_out import HeldOutWhere
from playground.core.data.target import TargetKind
from playground.core.decision import Thresholds
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import Scene
from playground.files.samples import generate
from playground.session import edits
from playground.ui.base import theme
from playground.ui.points.table_model import PointsModel
from tests.datasets import dataset_of, values_of
from tests.ui.file_work import ODD_NAMES, name_file, odd_scene


class Sheet:
    """The table of points under the keyboard and the mouse."""

    def __init__(self, user):
        user.key("Ctrl+T")
        self.user, self.table = user, user.settle().window.points.table

    def click(self, row, column):
        cells = self.table.cells
        cells.scrollTo(self.cell(row, column))
        self.user.click(cells.viewport(), cells.visualRect(self.cell(row, column)).center())

    def cell(self, row, column):
        return self.table.model.index(row, self.section(column))

    def section(self, name):
        model = self.table.model
        names = model.dataset.table.names
        return model.keys.index(names.index(name) if name in names else name)

    def column(self, name):
        self.user.settle()
        return [self.cell(line, name).data() for line in range(self.table.model.rowCount())]

    def numbers(self):
        model = self.user.settle().window.points.table.model
        return [model.headerData(k, Qt.Orientation.Vertical) for k in range(model.rowCount())]

    def sort(self, name):
        self.table.cells.scrollTo(self.cell(0, name))
        header = self.table.cells.horizontalHeader()
        x = header.sectionViewportPosition(self.section(name)) + 20
        self.user.click(header.viewport(), QPoint(x, 10))

    def key(self, *keys):
        for key in keys:
            self.user.key(key)
            QApplication.processEvents()

    def type(self, text, *then):
        for letter in text:
            QTest.keyClick(self.user.window.windowHandle(), letter)
        self.key(*then)


@pytest.fixture
def sheet(launch):
    values = [[-1, 0], [1, 0], [3, 0.1 + 0.2]]
    dataset = Dataset.of("Three", ("u", "v"), ("A", "B"), values, [0, 1, 1])
    return Sheet(launch(Scene(Experiment(dataset, models=(Model().switched_to("max-margin"),)))))


def test_the_fit_follows_a_typed_value_and_undo_takes_it_back(sheet):
    sheet.click(0, "u")
    sheet.type("-3", "Return")
    # The widest band now runs from −3 to 1.
    assert sheet.user.frame.selected.weights[0] == pytest.approx([0.5, 0, 0.5], abs=1e-6)
    sheet.key("Ctrl+Z")
    assert sheet.cell(0, "u").data() == "-1" and not sheet.user.session.history.can_undo


def test_values_show_in_full_and_confirming_one_is_no_edit(sheet):
    assert sheet.cell(2, "v").data() == "0.30000000000000004"
    sheet.click(2, "v")
    sheet.key("Return", "Return")
    sheet.click(1, "u")
    sheet.type("1.0", "Return")
    assert not sheet.user.session.history.can_undo


@pytest.mark.parametrize("text", ["abc", "inf", "1e60", "1,234"])
def test_a_bad_value_is_refused_with_its_row(sheet, text):
    sheet.click(1, "v")
    sheet.type(text, "Return")
    assert sheet.table.refusal.isVisible() and sheet.table.refusal.text().startswith("Row 2 ")
    assert not sheet.user.session.history.can_undo


def test_an_emptied_cell_is_a_missing_value(sheet):
    sheet.click(2, "u")
    sheet.key("Return", "Backspace", "Return")
    assert len(sheet.user.dataset) == 3 and sheet.user.frame.problem.dropped == 1


def test_a_class_is_chosen_from_a_list(sheet):
    sheet.click(2, "class")
    sheet.key("Return", "Up", "Return")
    assert sheet.user.dataset.target.y.tolist() == [0, 1, 0]
    sheet.key("Ctrl+Z")
    assert sheet.cell(2, "class").data() == "B" and not sheet.user.session.history.can_undo


def test_a_new_row_takes_the_class_of_the_current_one_and_its_values_by_tab(sheet):
    sheet.click(0, "v")
    sheet.user.click(sheet.table.add_button)
    sheet.type("0.25", "Tab")
    sheet.type("7,5", "Return")
    dataset = sheet.user.dataset
    assert values_of(dataset)[3].tolist() == [0.25, 7.5] and dataset.target.y[3] == 0


def test_selected_rows_are_deleted_in_one_step(sheet):
    sheet.click(1, "u")
    sheet.key("Shift+Down", "Del")
    assert values_of(sheet.user.dataset).tolist() == [[-1, 0]]
    sheet.key("Ctrl+Z")
    assert sheet.table.model.rowCount() == 3 and sheet.table.title.text() == "3 rows"


def test_a_table_can_be_started_from_nothing(launch):
    sheet = Sheet(launch(Scene(Experiment(Dataset.of("None", ("u",), (), [], []), Features((0,))))))
    sheet.key("Del", "Insert")
    sheet.type("2", "Return")
    assert values_of(sheet.user.dataset).tolist() == [[2]] and sheet.cell(0, "class").data() == "A"


def test_a_half_typed_value_is_kept_when_the_window_closes(sheet):
    sheet.click(0, "u")
    sheet.type("-8")
    sheet.user.window.close()
    assert values_of(sheet.user.dataset)[0, 0] == -8 and not sheet.table.isVisible()


def test_a_half_typed_value_never_lands_in_other_data(sheet):
    sheet.click(0, "u")
    sheet.type("-8")
    other = Dataset.of("Other", ("u", "v"), ("A", "B"), [[0, 0], [1, 1], [2, 2]], [0, 1, 1])
    sheet.user.session.load(Scene(Experiment(other)))
    sheet.table.close()
    assert sheet.user.dataset is other


def test_it_follows_the_window_and_numbers_rows_from_one(sheet):
    sheet.user.session.load(odd_scene())
    model = sheet.table.model
    assert [sheet.cell(3 * k, "class").data() for k in range(4)] == list(ODD_NAMES)
    assert model.headerData(0, Qt.Orientation.Vertical) == "1"
    assert model.headerData(sheet.section("u<v"), Qt.Orientation.Horizontal) == "u<v"


def test_only_the_rows_in_sight_are_ever_asked_for(launch, monkeypatch):
    asked, flags = set(), PointsModel.flags
    monkeypatch.setattr(
        PointsModel, "flags", lambda model, index: asked.add(index.row()) or flags(model, index)
    )
    lda = Model().switched_to("lda")
    sheet = Sheet(launch(Scene(Experiment(generate(50_000, 2, 1, 0, 0), models=(lda,)))))
    sheet.click(0, "class")
    sheet.key("Ctrl+End", "Ctrl+A")
    sheet.table.grab()
    sheet.key("Del")
    assert np.size(values_of(sheet.user.dataset)) == 0 and 0 < len(asked) < 500


def test_repainting_makes_no_new_marker_since_each_would_leak(user):
    cell = Sheet(user).cell(0, "class")
    first, again = (cell.data(Qt.ItemDataRole.DecorationRole) for _ in range(2))
    assert not first.isNull() and first.cacheKey() == again.cacheKey()


@pytest.fixture
def voyage(launch):
    """Training is symmetric about age 0, and the ports tell nothing: No below, and Yes above."""
    dataset = dataset_of(
        "lived",
        name="voyage",
        lived=["No", "No", "Yes", "Yes", "Yes", "No", "No", None],
        age=[-2, -2, 2, 2, -1, 1, None, 3],
        port=["C", "S", "C", "S", "C", "Q", "C", "S"],
        part=["a", "a", "a", "a", "b", "b", "a", "a"],
    )
    names = TextColumn.of("who", ["bo", "Al", "=1+1", "", "Cy", "al", "Di", "Ed"])
    dataset = replace(dataset, table=dataset.table.with_column(4, names))
    models = (Model().switched_to("max-margin"),)
    experiment = Experiment(dataset, Features((1, 2)), models, test_where=HeldOutWhere(3, "b"))
    return Sheet(launch(Scene(experiment)))


def test_each_row_has_its_score_its_prediction_and_its_part(voyage):
    assert voyage.column("score") == ["−1", "−1", "1", "1", "−0.5", "", "", "1.5"]
    assert voyage.column("prediction")[3:] == ["Yes", "No", "left out", "left out", "Yes"]
    assert voyage.column("note")[3:] == [
        "",
        "held out, wrong",
        "left out: training never saw port = Q",
        "left out: age is missing",
        "no label",
    ]
    assert voyage.numbers()[3:6] == ["4", "test  5", "6"] and voyage.column("lived")[-1] == "?"
    shades = [voyage.cell(k, "prediction").data(Qt.ItemDataRole.BackgroundRole) for k in range(8)]
    assert [k for k, shade in enumerate(shades) if shade.name() == theme.current().mistake] == [4]
    voyage.click(5, "age")
    assert voyage.table.note.text() == "Row 6 · left out: training never saw port = Q"


def test_predictions_follow_the_threshold_and_the_playhead(voyage):
    session = voyage.user.session
    session.commit(session.experiment.with_thresholds(Thresholds(score=-0.75)))
    assert voyage.column("prediction")[4] == "Yes" and voyage.column("note")[4] == "held out"
    session.commit_model(replace(Model().switched_to("logistic"), start=(0.0, 0.0, 0.0)))
    voyage.user.settle().session.seek(0)
    assert voyage.column("P(Yes)")[:2] == ["0.500", "0.500"]


def test_newer_rows_never_show_the_predictions_of_older_ones(voyage):
    edits.change_points(voyage.user.session, voyage.user.dataset.remove([0, 1]))
    assert voyage.table.model.rowCount() == 6
    assert {voyage.cell(k, name).data() for k in range(6) for name in ("score", "note")} == {""}


@pytest.mark.parametrize(
    ("name", "typed", "shown"),
    [
        ("port", "s", "S"),
        ("port", "Rio", "Rio"),
        ("who", "Ida Lee", "Ida Lee"),
        ("lived", "1", "1"),
    ],
)
def test_every_kind_of_cell_can_be_typed_and_no_letter_is_a_shortcut(voyage, name, typed, shown):
    before = voyage.column(name)
    voyage.click(0, name)
    voyage.type(typed, "Return")
    assert (
        voyage.column(name) == [shown, *before[1:]] and voyage.user.window.tools.tool == "pointer"
    )
    voyage.key("Ctrl+Z")
    assert voyage.column(name) == before and not voyage.user.session.history.can_undo


def test_an_emptied_label_makes_a_point_to_predict(voyage):
    voyage.click(4, "lived")
    voyage.key("Return", "Backspace", "Return")
    assert voyage.user.frame.problem.unlabeled.rows.tolist() == [4, 7]


def test_a_heading_sorts_up_then_down_and_then_not_at_all(voyage):
    for expected in ("32615784", "87512634", "12345678"):
        voyage.sort("who")
        order = "".join(number[-1] for number in voyage.numbers())
        assert order == expected


def test_edits_of_a_sorted_table_reach_the_row_that_was_meant(voyage):
    voyage.sort("score")
    voyage.sort("score")
    assert voyage.column("who")[0] == "Ed"
    voyage.click(0, "age")
    voyage.type("-9", "Return")
    assert voyage.column("who")[5] == "Ed" and voyage.user.dataset.table[1].cells[7] == -9
    voyage.key("Del")
    assert "Ed" not in voyage.column("who") and len(voyage.user.dataset) == 7


def test_many_rows_are_sorted_on_a_worker(launch):
    lda = Model().switched_to("lda")
    sheet = Sheet(launch(Scene(Experiment(generate(30_000, 2, 1, 0, 0), models=(lda,)))))
    sheet.sort("score")
    frame = sheet.user.frame
    scores = frame.problem.train.X @ frame.selected.weights[0, :-1]
    assert np.all(np.diff(scores[sheet.table.model.order]) >= -1e-12)


def test_the_export_has_the_rows_as_sorted_with_their_predictions(voyage, tmp_path):
    voyage.sort("age")
    voyage.user.click(voyage.table.export_button)
    name_file(voyage.user, tmp_path / "out.csv")
    header, *rows = csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert header == ["lived", "age", "port", "part", "who", "score", "prediction", "note"]
    assert [row[4] for row in rows] == ["bo", "Al", "Cy", "al", "'=1+1", "", "Ed", "Di"]
    assert float(rows[2][5]) == pytest.approx(-0.5) and rows[2][6:] == ["No", "held out, wrong"]
    assert rows[3][5:] == ["", "", "left out: training never saw port = Q"]


def test_it_covers_neither_the_plot_nor_the_sidebar(voyage):
    window = voyage.user.window
    table, plot, sidebar = (
        QRect(part.mapTo(window, QPoint()), part.size())
        for part in (voyage.table, window.plot, window.sidebar)
    )
    assert window.size().toTuple() == (1280, 680) and plot.width() > 350
    assert plot.right() < table.left() < table.right() < sidebar.left()
    voyage.key("Ctrl+T", "S")
    assert not voyage.table.isVisible() and window.tools.tool == "spray"


def test_a_files_rows_become_points_to_predict(voyage, tmp_path):
    (path := tmp_path / "new.csv").write_text("port,age\nS,-4\nRio,1\nc,5\n")
    voyage.table.hide()
    voyage.user.window.points.predict_file()
    name_file(voyage.user, path)
    assert voyage.column("prediction")[8:] == ["No", "left out", "Yes"]
    assert voyage.column("note")[9] == "left out: training never saw port = Rio"
    assert voyage.table.cells.currentIndex().row() == 8
    assert voyage.user.message.startswith("Added 3 “?” points from new.csv.")


def test_a_file_that_lacks_a_feature_changes_nothing(voyage, tmp_path):
    (path := tmp_path / "new.csv").write_text("who,age\nJo,-4\nMo,1\n")
    voyage.user.window.points.read_rows(path)
    assert "new.csv" in voyage.user.message and "port" in voyage.user.message
    assert not voyage.user.session.history.can_undo


def test_a_number_has_its_prediction_and_its_residual(launch):
    dataset = dataset_of("y", TargetKind.NUMBER, x=[0, 1, 2], y=[0, 3, 3])
    model = Model().switched_to("least-squares")
    sheet = Sheet(
        launch(Scene(Experiment(dataset, Features((0,)), (replace(model, penalty="none"),))))
    )
    assert sheet.column("prediction") == ["0.5", "2", "3.5"]
    assert sheet.column("residual") == ["−0.5", "1", "−0.5"]
    sheet.key("Insert")
    sheet.type("4", "Return")
    assert sheet.column("prediction")[3] == "6.5" and sheet.column("y")[3] == "?"
