"""Choosing the label, the columns, the test rows and the classes' weights, in the window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from playground.core.data.columns import Role
from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.decision import Thresholds
from playground.core.experiment import Experiment
from playground.core.scene import Scene
from playground.session import edits
from playground.ui.base.popover import open_popover
from playground.ui.drawing.renderer import Renderer
from playground.ui.points.table import PointsTable
from playground.ui.points.table_model import column_keys
from tests.datasets import dataset_of
from tests.ui.driver import name_of, opened_by

TRIPS = dataset_of(
    "late",
    text=("driver",),
    late=["no"] * 8 + ["yes"] * 4,
    driver=[f"driver {k}" for k in range(12)],
    miles=[1.5, 2, 3, 4, 2.5, 3.5, 1, 9.5, 8, 9, 7, 8.5],
    stops=[1.5, None, 2, 1, None, 3, 2, 1, 4, 3, 5, 4],
    year=[2004, 2004, 2004, 2004, 2004, 2004, 2005, 2005, 2004, 2004, 2004, 2005],
)


@pytest.fixture
def trips(launch):
    return launch(Scene(Experiment(TRIPS, Features((2,)))))


def sentence(user):
    parts = user.settle().window.sidebar.sentence
    return f"Predict {parts.label.words} from {parts.columns.words}"


def click_entry(user, columns, name, which=0):
    row = [k for k, entry in enumerate(columns.entries) if entry.name == name][which]
    area = columns.list.visualItemRect(columns.list.item(row))
    user.click(columns.list.viewport(), area.center())


def predict(user, name, which=0):
    parts = user.window.sidebar.sentence
    user.click(parts.label)
    click_entry(user, parts.labels, name, which)


def open_test_menu(user):
    result = user.window.sidebar.result
    user.click(result.test_on)
    return result.test_menu


def submenu(menu, text):
    found = opened_by(next(a for a in menu.actions() if a.iconText().startswith(text)))
    found.aboutToShow.emit()
    return found


def chip_counts(user):
    return [chip.count for chip in user.settle().window.toolbar.chips.chips if chip.isVisible()]


def commands(user):
    return {name_of(a) for a in user.settle().window.menu_bar.commands if a.isVisible()}


def test_one_choice_predicts_a_number_on_the_same_plot_and_one_goes_back(user):
    before, box, with_classes = user.dataset, user.session.view.box, commands(user)
    assert sentence(user) == "Predict class from x₁ and x₂"
    predict(user, "x₂")
    assert sentence(user) == "Predict x₂ from x₁" and not open_popover(user.window)
    x, y = before.table.values([0, 1]).T
    rms = np.std(y - np.polyval(np.polyfit(x, y, 1), x))
    assert user.headline == f"RMS error {rms:.3g}" and user.session.view.box == box
    toolbar, algorithm = user.window.toolbar, user.window.sidebar.settings.algorithm
    assert chip_counts(user) == [] and toolbar.chips.add.isHidden()
    assert [algorithm.itemText(k) for k in range(algorithm.count())] == ["Least squares"]
    shown = [b.text() for b in toolbar.pictures.buttons.values() if b.isVisible()]
    assert shown == ["2D", "Fit", "Residuals"]
    gone = {"Add a Class", "Class 1", "Show Why", "Best Possible Line", "Confidence Shading"}
    assert gone <= with_classes - commands(user)
    user.key("A", "W", "M", "C", "2")
    assert not (user.failures or user.session.view.proof or user.session.view.shading)
    predict(user, "class")
    assert sentence(user) == "Predict class from x₁ and x₂" and chip_counts(user) == ["14", "14"]
    assert user.session.view.box == box and commands(user) == with_classes


def test_an_empty_plot_switches_to_a_number_in_one_choice(user):
    user.click(user.window.toolbar.clear)
    assert (user.message, len(user.dataset)) == ("Cleared 28 points.", 0)
    predict(user, "x₂")
    assert (sentence(user), user.headline) == ("Predict x₂ from x₁", "No points")


def test_a_column_of_few_numbers_can_be_classes_or_a_number(trips):
    predict(trips, "year", which=0)
    assert trips.dataset.target.names == ["2004", "2005"]
    predict(trips, "year", which=1)
    assert trips.headline.startswith("RMS error")


def test_all_columns_and_filling_in_keep_the_chips_counts_true(trips):
    parts = trips.window.sidebar.sentence
    assert (sentence(trips), chip_counts(trips)) == ("Predict late from miles", ["8", "4"])
    top = trips.window.sidebar.result.y()
    trips.click(parts.columns)
    assert trips.window.sidebar.result.y() == top
    click_entry(trips, parts.features.columns, "driver")
    assert sentence(trips) == "Predict late from 2 of 4 columns" and not trips.failures
    click_entry(trips, parts.features.columns, "driver")
    trips.click(parts.features.all)
    assert (sentence(trips), chip_counts(trips)) == ("Predict late from all 3 columns", ["6", "4"])
    chip = trips.window.toolbar.chips.chips[0]
    assert chip.accessibleName() == "Class no, 6 of 8 points in training"
    trips.click(parts.features.fill)
    assert chip_counts(trips) == ["8", "4"]


def test_a_click_beside_a_popover_closes_it_and_places_no_point(user):
    user.click(user.window.sidebar.settings.optimizer_button)
    user.key("Home")
    assert user.frame.playhead == 0 and open_popover(user.window)
    user.click(user.canvas, QPoint(300, 200))
    assert not open_popover(user.window) and len(user.settle().dataset) == 28


def test_one_of_a_thousand_columns_is_found_by_typing(launch):
    names = [f"expression of the gene {j} in the second sample" for j in range(1000)]
    values = np.random.default_rng(0).normal(size=(6, 1000))
    user = launch(Scene(Experiment(Dataset.of("genes", names, "ab", values, [0, 1] * 3))))
    parts = user.window.sidebar.sentence
    user.click(parts.label)
    QTest.keyClicks(parts.labels.search, "gene 742")
    QTest.keyClick(parts.labels.search, Qt.Key.Key_Return)
    assert user.dataset.label == 742 and "7" in sentence(user).partition(" from ")[0]


def test_the_rows_with_a_value_are_tested_on_and_their_error_is_as_large(trips):
    result = trips.window.sidebar.result
    menu = open_test_menu(trips)
    years = submenu(submenu(menu, "The Rows Where"), "year")
    assert [a.text() for a in years.actions()] == ["= 2004 (9 rows)", "= 2005 (3 rows)"]
    menu.close()
    years.actions()[1].trigger()
    # Only the long trip that was on time is wrong.
    assert (trips.headline, result.held_out.text()) == ("0 of 9 wrong", "1 of 3 wrong")
    assert result.test_on.words == "test: year = 2005" and chip_counts(trips) == ["6", "3"]
    assert result.held_out.font().pixelSize() == result.headline.font().pixelSize() >= 22
    trips.pick(open_test_menu(trips), "Nothing")
    assert trips.headline == "1 of 12 wrong" and result.held_out.isHidden()


def test_a_test_files_rows_never_pass_into_training(trips, tmp_path):
    result, path = trips.window.sidebar.result, tmp_path / "more.csv"
    path.write_text("miles,late\n1,no\n20,yes\n30,no\n")
    trips.window.documents.held_out_file.read(path)
    trips.until(lambda: len(trips.dataset) == 15)
    assert (trips.headline, result.held_out.text()) == ("1 of 12 wrong", "1 of 3 wrong")
    assert trips.message.startswith("Added 3 test rows from more.csv.")
    assert result.test_on.words == "test: another file"
    trips.pick(open_test_menu(trips), "Nothing")
    assert (trips.headline, trips.dataset.table.names) == ("1 of 12 wrong", TRIPS.table.names)


def test_a_test_file_that_lacks_a_column_is_refused_by_name(trips, tmp_path):
    (path := tmp_path / "more.csv").write_text("stops,late\n1,no\n2,yes\n3,no\n")
    trips.window.documents.held_out_file.read(path)
    trips.until(lambda: trips.failures)
    assert "more.csv" in trips.message and "miles" in trips.message and trips.dataset is TRIPS


def test_class_weights_show_only_for_uneven_classes_and_models_that_have_them(user):
    settings = user.window.sidebar.settings
    weights = settings.class_weights
    assert weights.isHidden()
    edits.show_dataset(user.session, TRIPS, (2,))
    user.settle().click(weights.rule.buttons["balanced"])
    assert (user.session.model.class_weight, weights.field.placeholderText()) == ("balanced", "2")
    user.type(weights.field, "5")
    assert user.session.model.class_weight == (("yes", 5),)
    assert not any(button.isChecked() for button in weights.rule.buttons.values())
    user.type(weights.field, "-1")
    assert "must be a positive number" in user.message and weights.field.text() == "5"
    user.choose(settings.algorithm, "max-margin")
    assert user.settle() and weights.isHidden()


def test_a_chips_menu_makes_its_class_the_positive_one(trips):
    before = trips.frame.selected.weights
    trips.pick(trips.window.toolbar.chips.chips[0].actions_menu, "Positive Class")
    assert [own.name for own in trips.frame.problem.classes] == ["yes", "no"]
    assert trips.frame.selected.weights == pytest.approx(-before, rel=1e-4)


def test_your_line_can_copy_the_models_at_its_threshold(user):
    user.session.commit(user.session.experiment.with_thresholds(Thresholds(0.99)))
    model = user.headline, user.window.sidebar.result.boundary.text()
    assert model[0] != "0 of 28 wrong"
    user.key("L")
    user.settle().click(user.window.sidebar.settings.own_line.copy)
    assert user.frame.selected.is_own_line
    assert (user.headline, user.window.sidebar.result.boundary.text()) == model


@pytest.mark.parametrize(
    ("algorithm", "marks"),
    [
        ("logistic", {"The Arrow w"}),
        ("svm", {"The Arrow w", "Slack"}),
        ("lda", {"The Arrow w", "Projection onto w"}),
    ],
)
def test_the_view_menu_has_the_marks_that_mean_something(user, algorithm, marks):
    every = {"The Arrow w", "Slack", "Projection onto w", "Squares of the Residuals"}
    user.choose(user.window.sidebar.settings.algorithm, algorithm)
    assert commands(user) & every == marks
    predict(user, "x₂")
    assert commands(user) & every == {"Squares of the Residuals"}


def test_a_typed_start_with_no_feature_to_weigh_is_shown(launch):
    constant = dataset_of("y", y=["a", "b"], port=["S", "S"])
    user = launch(Scene(Experiment(constant, Features((1,)))))
    settings = user.window.sidebar.settings
    user.click(settings.optimizer_button)
    user.choose(settings.optimizer.start, "given")
    assert settings.optimizer.weights.text() == "0"


def test_long_names_lose_their_units_first(user):
    user.key("I")
    edits.choose_label(user.settle().session, 3)
    assert sentence(user) == "Predict petal width from petal length"


def test_a_message_leaves_the_link_to_fill_in_uncovered(trips):
    edits.choose_features(trips.session, (2, 3))
    plot = trips.settle().window.plot
    plot.notice.say("A message that is as wide as the plot. " * 5)
    trips.canvas.grab()
    assert plot.notice.geometry().bottom() <= trips.canvas.plot_layout.fill_link.top() + 4


def test_a_presentation_names_the_label(trips, monkeypatch):
    drawn, text = [], Renderer.text
    monkeypatch.setattr(Renderer, "text", lambda *a, **k: drawn.append(a[1]) or text(*a, **k))
    trips.key("F11")
    trips.settle().window.strip.grab()
    assert "Predict late:" in drawn


def test_in_the_smallest_window_the_buttons_of_the_table_keep_their_words(trips):
    trips.window.resize(trips.window.minimumSize())
    trips.settle().key("Ctrl+T")
    table = trips.settle().window.findChild(PointsTable)
    for button in (table.add_button, table.delete_button, table.export_button):
        assert button.width() >= button.sizeHint().width()


def test_in_the_table_row_ids_come_after_the_features():
    table = TRIPS.table.with_column(1, replace(TRIPS.table[1], role=Role.ID))
    keys = column_keys(replace(TRIPS, table=table), [])
    assert [key for key in keys if isinstance(key, int)] == [0, 2, 3, 4, 1]
