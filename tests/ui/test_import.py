import threading

import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from playground.ui.dialogs import preview_content
from tests.datasets import names_of, values_of
from tests.ui.file_work import ODD_NAMES, add_point, drop, refocus

TABLE = """Id,noise,height,weight,sex,species
1,5,1.5,10,f,cat
2,1,1.6,11,m,cat
3,4,1.4,,f,cat
4,2,3.5,30,m,dog
5,5,3.6,32,f,dog
6,3,3.4,31,m,dog
"""


@pytest.fixture
def preview_of(user, tmp_path):
    def opened(content, name="pets.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        user.window.documents.opener.open_file(path)
        return user.settle().window.documents.opener.preview

    return opened


@pytest.fixture
def held_reading(monkeypatch):
    """Once set, reading reports a quarter done and gets no further."""
    held, read_table = threading.Event(), preview_content.read_table

    def reading(source, choices):
        while held.is_set():
            threading.Event().wait(0.002)
            yield 0.25
        return (yield from read_table(source, choices))

    monkeypatch.setattr(preview_content, "read_table", reading)
    return held


def waiting(user):
    return [each.scene.experiment.dataset for each in user.session.waiting]


def take(user, preview):
    user.settle().click(preview.import_button)
    return refocus(user).dataset


def toggle(user, preview, column):
    features = preview.choices.features
    area = features.visualItemRect(features.item(column))
    user.click(features.viewport(), QPoint(area.left() + 10, area.center().y()))
    user.settle()


def names(dataset):
    return dataset.target.names


def test_an_ordinary_table_takes_one_enter_and_one_undo(user, preview_of):
    add_point(user)
    mine, preview = user.dataset, preview_of(TABLE)
    assert preview.summary.text() == (
        "6 rows. Predict species as 2 classes: cat (3), dog (3). "
        "Training leaves out 1 row for a missing value."
    )
    assert user.dataset is mine
    QTest.keyClick(preview.windowHandle(), Qt.Key.Key_Return)
    assert names_of(refocus(user).dataset) == ("Id", "noise", "height", "weight", "sex")
    assert user.frame.problem.features.names == ("height", "weight")
    assert waiting(user) == [mine] and not user.window.isWindowModified()
    user.key("Ctrl+Z")
    assert user.dataset is mine


def test_the_label_and_the_features_can_be_changed(user, preview_of):
    preview = preview_of(TABLE)
    user.choose(preview.choices.boxes["label"], "4")
    user.settle()
    wanted = {0, 2, 5}
    for column in wanted ^ set(preview.content.checked):
        toggle(user, preview, column)
    assert "leaves out" not in preview.summary.text()
    assert names(take(user, preview)) == ["f", "m"]
    assert user.frame.problem.features.names == ("Id", "height", "species = dog")


def test_checking_a_feature_does_not_read_the_file_again(user, preview_of, tmp_path):
    preview = preview_of(TABLE)
    (tmp_path / "pets.csv").unlink()
    for column in (2, 3):
        toggle(user, preview, column)
    assert not preview.import_button.isEnabled()
    toggle(user, preview, 4)
    assert len(take(user, preview).table.columns) == 6
    assert user.frame.problem.features.names == ("sex = m",)


def test_an_ambiguous_number_waits_for_the_decimal_mark(user, preview_of):
    preview = preview_of("a\tclass\n1,234\tx\n3,100\ty\n5,100\tx\n7,100\ty\n")
    assert "ambiguous" in preview.summary.text() and not preview.import_button.isEnabled()
    assert preview.choices.boxes["decimal"].currentIndex() == -1
    preview.accept()
    user.choose(preview.choices.boxes["decimal"], "comma")
    assert values_of(take(user, preview))[:, 0].tolist() == [1.234, 3.1, 5.1, 7.1]


@pytest.mark.parametrize(("answer", "classes"), [("keep", ["F", "M", "m"]), ("merge", ["F", "M"])])
def test_unclear_case_waits_for_an_answer(user, preview_of, answer, classes):
    preview = preview_of("x,class\n1.5,M\n2.5,F\n3.5,m\n4.5,M\n")
    box = preview.choices.boxes["case"]
    assert '"M" and "m"' in preview.summary.text() and not preview.import_button.isEnabled()
    assert box.isVisible() and box.currentIndex() == -1
    user.choose(box, answer)
    assert names(take(user, preview)) == classes


def test_case_is_offered_only_where_it_matters(preview_of):
    assert not preview_of(TABLE).choices.boxes["case"].isVisible()


@pytest.mark.parametrize("by_enter", [True, False])
def test_a_spelling_can_be_taken_off_the_missing_values(user, preview_of, by_enter):
    preview = preview_of("x,class\n1.5,NA\n2.5,EU\n?,AS\n4.5,NA\n")
    field = preview.choices.missing
    assert field.text() == "?, NA" and 'Took "NA"' in preview.notes.toPlainText()
    field.selectAll()
    QTest.keyClicks(field, "?")
    if by_enter:
        QTest.keyClick(field, Qt.Key.Key_Return)
    else:
        user.click(preview.import_button)
    user.settle()
    assert "3 classes: AS (1), EU (1), NA (2)" in preview.summary.text() and field.text() == "?"
    assert names(take(user, preview)) == ["AS", "EU", "NA"]


def test_a_typo_is_named_and_its_column_can_be_left_out(user, preview_of):
    rows = [f"{k * 0.7:.1f},{'1.2.3' if k == 7 else k * 1.5},{'ab'[k % 2]}" for k in range(30)]
    preview = preview_of("\n".join(["u,v,class", *rows]))
    assert "row 9" in preview.summary.text() and "1.2.3" in preview.summary.text()
    cells = preview.cells.model()
    assert cells.headerData(7, Qt.Orientation.Vertical) == "9"
    marked = [i for i in range(10) if cells.index(i, 1).data(Qt.ItemDataRole.BackgroundRole)]
    assert marked == [7]
    toggle(user, preview, 1)
    assert take(user, preview).usual_features == (0,)


def test_the_encoding_can_be_changed(user, preview_of):
    preview = preview_of(TABLE.replace("cat", "кот").encode("koi8-r"))
    user.choose(preview.choices.boxes["encoding"], "utf-8")
    user.settle()
    assert "choose its encoding" in preview.summary.text()
    user.choose(preview.choices.boxes["encoding"], "koi8-r")
    assert set(names(take(user, preview))) == {"кот", "dog"}


def test_what_excel_calls_utf_8_is_shown_as_that(preview_of):
    preview = preview_of(TABLE.replace("cat", "кот").encode("utf-8-sig"))
    assert preview.choices.boxes["encoding"].currentText() == "Unicode (UTF-8)"


def test_the_first_row_can_be_declared_to_be_names(user, preview_of):
    preview = preview_of("2019,2020,3\n1.5,2.5,0\n2.5,1,1\n3.5,7,0\n4.5,2,1\n")
    user.choose(preview.choices.boxes["header"], "True")
    dataset = take(user, preview)
    assert names_of(dataset) == ("2019", "2020") and len(dataset) == 4


def test_the_sheet_can_be_changed(user, preview_of, tmp_path):
    book = openpyxl.Workbook()
    for sheet, scale in ((book.active, 1.5), (book.create_sheet("<b>a&b"), 2.5)):
        for cells in (["x", "class"], *([scale * k, "ab"[k % 2]] for k in range(6))):
            sheet.append(cells)
    book.save(tmp_path / "book.xlsx")
    preview = preview_of((tmp_path / "book.xlsx").read_bytes(), "book.xlsx")
    assert not preview.choices.boxes["encoding"].isVisible()
    user.choose(preview.choices.boxes["sheet"], "<b>a&b")
    assert values_of(take(user, preview))[1, 0] == 2.5


def test_names_stay_plain_text(user, preview_of):
    quoted = ['"' + name.replace('"', '""') + '"' for name in ODD_NAMES]
    rows = [f"{k * 0.7:.1f},{quoted[k % 4]}" for k in range(12)]
    preview = preview_of("\n".join(["<i>u</i>,class", *rows]))
    model = preview.cells.model()
    assert [model.index(k, 1).data() for k in range(4)] == list(ODD_NAMES)
    assert all(name in preview.summary.text() for name in ODD_NAMES)
    assert preview.summary.textFormat() == Qt.TextFormat.PlainText
    assert "<i>" not in preview.choices.features.item(0).toolTip()
    assert set(names(take(user, preview))) == set(ODD_NAMES)


def test_pasted_points_are_unsaved_work_and_wait_in_the_data_menu(user):
    QGuiApplication.clipboard().setText(TABLE.replace(",", "\t"))
    user.key("Ctrl+V")
    QGuiApplication.clipboard().clear()
    pasted = take(user, user.settle().window.documents.opener.preview)
    assert len(pasted) == 6 and user.window.isWindowModified()
    user.key("I")
    assert pasted in waiting(user)
    user.window.close()
    assert user.window.documents.autosaver.file.path.exists()


def test_dropped_text_is_previewed(user):
    drop(user, TABLE)
    assert np.isnan(values_of(take(user, user.window.documents.opener.preview))[2, 3])


def test_an_empty_clipboard_says_so(user):
    QGuiApplication.clipboard().clear()
    user.key("Ctrl+V")
    assert "no table to paste" in user.message


@pytest.mark.parametrize("content", [b"", b'{"a": 1}', b"PK\x03\x04broken"])
def test_what_is_no_table_is_refused_by_name(user, preview_of, content):
    assert preview_of(content) is None
    assert "pets.csv" in user.message and not user.session.history.can_undo


def test_escape_leaves_the_work_as_it_was(user, preview_of):
    QTest.keyClick(preview_of(TABLE).windowHandle(), Qt.Key.Key_Escape)
    assert (
        refocus(user).window.documents.opener.preview is None and not user.session.history.can_undo
    )


def test_a_slow_read_shows_progress_and_can_be_canceled(user, held_reading):
    held_reading.set()
    documents = user.window.documents
    documents.opener.open_text(TABLE)
    dialog = user.until(lambda: user.window.opening.dialog) and user.window.opening.dialog
    user.until(lambda: dialog.bar.value() * 4 == dialog.bar.maximum() > 0)
    user.click(dialog.cancel)
    assert (
        refocus(user).window.documents.opener.preview is None and not user.session.history.can_undo
    )


def test_stale_choices_cannot_be_imported_while_the_file_is_read_again(
    user, preview_of, held_reading
):
    preview = preview_of(TABLE)
    held_reading.set()
    user.choose(preview.choices.boxes["label"], "4")
    preview.accept()
    user.until(preview.progress.isVisible).click(preview.cancel_button)
    assert not refocus(user).session.history.can_undo


def test_a_label_in_doubt_is_asked_for_among_all_the_columns(user, preview_of):
    rows = "".join(f"{k * 3},{'ny'[k % 2]},{k * k}.5\n" for k in range(9))
    preview = preview_of("age,smoker,cost\n" + rows)
    box, cells = preview.choices.boxes["label"], preview.cells.model()
    assert (box.count(), box.currentIndex()) == (3, -1) and not preview.import_button.isEnabled()
    assert cells.headerData(1, Qt.Orientation.Horizontal) == "smoker\n(category)"
    user.choose(box, "2")
    user.settle()
    assert preview.summary.text() == "9 rows. Predict cost as a number."
    assert take(user, preview).target.kind == "regression"
    assert user.frame.problem.features.names == ("age",)


def test_numbers_can_be_predicted_as_classes_or_as_a_number(user, preview_of):
    assert not preview_of(TABLE).choices.boxes["task"].isVisible()
    preview = preview_of("x,stars\n" + "".join(f"{k}.5,{k % 3}\n" for k in range(9)))
    assert "as 3 classes" in preview.summary.text()
    user.choose(preview.choices.boxes["task"], "regression")
    assert take(user, preview).target.y.tolist() == [0, 1, 2] * 3 and not names(user.dataset)


def test_long_names_and_values_can_be_told_apart(preview_of):
    question = "How satisfied were you during your last stay with the hotel's {} all in all"
    rows = [
        f"{k}.5,{k * k}.5,Double room with a wide view of the {('sea', 'park')[k % 2]}"
        for k in range(6)
    ]
    preview = preview_of(
        "\n".join([f"{question.format('food')},{question.format('pool')},room", *rows])
    )
    model, features = preview.cells.model(), preview.choices.features
    for j, word in enumerate(("food", "pool")):
        assert word in model.headerData(j, Qt.Orientation.Horizontal)
        assert word in features.item(j).text() and word in preview.choices.boxes["label"].itemText(
            j
        )
    assert [model.data(model.index(i, 2)).split("…")[-1] for i in (0, 1)] == ["sea", "park"]
