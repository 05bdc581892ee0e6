"""Choosing a label or columns is only looking at a table. Anything more is kept as work."""

from dataclasses import replace

import pytest

from playground.core.data.target import TargetKind
from playground.core.decision import Thresholds
from playground.core.task import finish
from playground.files.tables.more_rows import read_more_rows
from playground.session import edits
from tests.files.test_saved import assert_same
from tests.scenes import load_scene

TOWNS = ("Ash", "Elm", "Oak")
ROWS = [
    f"Pupil {k},{'+1' if k % 2 else '-1'},{TOWNS[k % 3]},{k * 1.37:.2f},{k % 4},{k * k % 7}.5"
    for k in range(24)
]
TABLE = "\n".join(["name,label,town,math,siblings,reading", *ROWS])
LABEL, TOWN, MATH, SIBLINGS = 1, 2, 3, 4


@pytest.fixture
def pupils(user, tmp_path):
    (tmp_path / "pupils.csv").write_text(TABLE)
    opener = user.window.documents.opener
    opener.open_file(tmp_path / "pupils.csv")
    user.until(lambda: opener.preview)
    opener.preview.accept()
    return user.until(lambda: user.session.document.table).settle()


def predict(column, kind=None):
    return lambda session: edits.choose_label(session, column, kind)


def points(change):
    return lambda session: edits.change_points(session, change(session.experiment.dataset))


def reverse(dataset):
    return dataset.with_classes(dataset.class_target.with_only(range(len(dataset.styles))[::-1]))


def reseed(session):
    session.commit(replace(session.experiment, seed=5))


def move_threshold(session):
    session.commit(session.experiment.with_thresholds(Thresholds(0.2)))


def add_test_file(session):
    old = session.experiment
    more = finish(read_more_rows(TABLE, old.dataset, old.features.columns, "test"))
    session.commit(replace(old, dataset=more.dataset, test_where=more.held_out))


def test_another_label_of_an_import_needs_no_saving(pupils):
    for step in (predict(TOWN), predict(MATH), predict(SIBLINGS), predict(TOWN)):
        step(pupils.session)
        assert not pupils.settle().window.isWindowModified()


def test_nor_of_built_in_data_there_and_back(user):
    session = user.session
    session.commit(session.experiment.with_model(0, session.model.switched_to("svm")))
    edits.show_built_in(session, "iris")
    for column in (3, 0, 4):
        edits.choose_label(session, column)
        assert not user.settle().window.isWindowModified()
    edits.show_built_in(session, "wine")
    assert "Iris" not in [each.scene.experiment.dataset.name for each in session.waiting]


def test_in_a_saved_file_another_label_is_a_change(pupils, tmp_path):
    pupils.window.documents.save_to(tmp_path / "a.playground")
    pupils.until(lambda: pupils.session.document.path)
    edits.choose_label(pupils.session, TOWN)
    assert pupils.settle().window.isWindowModified()


@pytest.mark.parametrize(
    ("steps", "copied"),
    [
        ([predict(MATH), reseed], False),
        ([predict(SIBLINGS, TargetKind.CLASSES), points(reverse)], False),
        ([predict(TOWN), points(lambda d: d.hide_class(1))], False),
        ([predict(TOWN), points(lambda d: d.add_class())], False),
        ([predict(TOWN), points(reverse), predict(MATH), reseed], False),
        ([predict(LABEL, TargetKind.NUMBER), reseed], False),
        ([predict(MATH), predict(LABEL), move_threshold], False),
        ([predict(TOWN), points(lambda d: d.add([2.5], (MATH,)))], True),
        ([points(lambda d: d.remove([0])), predict(MATH)], True),
        ([add_test_file], True),
    ],
)
def test_work_is_autosaved_and_comes_back_the_same(pupils, steps, copied):
    autosaver = pupils.window.documents.autosaver
    for step in steps:
        step(pupils.session)
    pupils.session.seek(None)
    assert pupils.settle().window.isWindowModified() and autosaver.flush()
    assert ("Pupil 7" in autosaver.file.path.read_text(encoding="utf-8")) == copied
    assert_same(pupils.session.scene, finish(load_scene(autosaver.file.path)))
