"""What is made to hand out holds only what is shown or trained on."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from playground.cli import main
from playground.core.data.features import Features
from playground.core.data.held_out import HeldOutWhere
from playground.core.data.problem import prepare
from playground.core.data.target import NO_LABEL
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import Scene, View
from playground.core.task import finish
from playground.core.training import driver
from playground.files.builtin import BUILT_IN
from playground.files.handout import handed_out
from playground.files.lessons.lesson import Lesson, Page
from playground.files.lessons.lesson_file import read_draft, read_lesson, write_draft, write_lesson
from playground.files.saved import load_file
from tests.datasets import dataset_of, names_of, values_of
from tests.scenes import load_scene

AUTOSAVE = Path(__file__).with_name("version-1-autosave.playground")
DRAFT = Path(__file__).with_name("version-1-draft.lesson")
PUPILS = (
    "math,income,reading,result\n1,91001,2,fail\n2,91007,1,fail\n5,91003,6,pass\n6,91002,5,pass\n"
    "7.25,91005,8.25,exempt\n"
)
CHOICE = "--features reading,math --classes fail,pass"
COLUMN, CLASS = ("income", "91003"), ("exempt", "7.25", "8.25")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pupils.csv").write_text(PUPILS)


def export(line):
    assert main(["export", *line.split()]) == 0


def found_in(name):
    text = Path(name).read_text(encoding="utf-8")
    return tuple(secret for secret in (*COLUMN, *CLASS) if secret in text)


def scenes_in(path):
    return [saved.scene for saved in finish(load_file(Path(path))).scenes]


@pytest.mark.parametrize("name", ["a.playground", "a.csv", "a.py"])
def test_an_export_holds_only_the_chosen_columns_and_classes(name):
    export(f"pupils.csv {CHOICE} -o {name}")
    assert found_in(name) == ()
    assert "pupils.csv" not in Path(name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["a.playground", "a.csv"])
@pytest.mark.parametrize(
    ("keep", "kept"), [("Income", COLUMN), ("exempt", CLASS), ("exempt,income", COLUMN + CLASS)]
)
def test_keep_adds_more_by_name(name, keep, kept):
    export(f"pupils.csv {CHOICE} --keep {keep} -o {name}")
    assert found_in(name) == kept


def test_a_kept_column_is_not_trained_on_and_a_kept_class_stays_hidden(capsys):
    export(f"pupils.csv {CHOICE} --keep exempt -o a.playground")
    assert 'Left out "income"' in capsys.readouterr().out
    export(f"pupils.csv {CHOICE} --keep exempt,income -o a.playground")
    problem = prepare(finish(load_scene(Path("a.playground"))).experiment.selection)
    assert problem.features.names == ("reading", "math")
    assert problem.train.X.tolist() == [[2, 1], [1, 2], [6, 5], [5, 6]]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--keep wealth -o a.csv", "wealth"),
        ("--keep 2 -o a.csv", '"2"'),
        ("--keep math -o a.py", ".py"),
    ],
)
def test_keep_is_refused_where_it_names_nothing_or_does_nothing(line, words, capsys):
    assert main(["export", "pupils.csv", *line.split()]) == 2
    assert words in capsys.readouterr().err and not list(Path().glob("a.*"))


def test_a_csv_file_is_narrowed_only_by_the_options_that_were_given():
    export("pupils.csv --features math,reading -o a.csv")
    export("pupils.csv --classes fail,pass -o b.csv")
    export(f"{shutil.copy(AUTOSAVE, 'x.playground')} -o c.csv")
    assert [found_in(f"{name}.csv") for name in "abc"] == [CLASS, COLUMN, COLUMN + CLASS]


def test_a_saved_file_is_handed_out_without_what_it_hides_or_has_waiting():
    export(f"{shutil.copy(AUTOSAVE, 'x.playground')} -o a.playground")
    (scene,) = scenes_in("a.playground")
    assert found_in("a.playground") == () and scene.experiment.line == (1, 1, -7)


def test_a_version_1_autosave_opens_whole():
    shown, mine, pupils = (scene.experiment for scene in scenes_in(AUTOSAVE))
    assert (shown.features.columns, shown.line, len(shown.dataset)) == ((0, 2), (1, 1, -7), 5)
    assert (
        values_of(mine.dataset).tolist() == [[1, 2], [3, 4], [0.125, 0.75]] and mine.dataset.edited
    )
    assert values_of(pupils.dataset)[:, 1].tolist() == [91002, 91003, 91004, 91005]


def test_a_saved_file_exported_onto_itself_loses_nothing():
    shutil.copy(AUTOSAVE, "x.playground")
    export("x.playground --algorithm svm --classes fail,pass -o ./x.playground")
    after = scenes_in("x.playground")
    assert after[0].experiment.models[0].algorithm == "svm"
    for old, new in zip(scenes_in(AUTOSAVE), after, strict=True):
        assert np.array_equal(values_of(old.experiment.dataset), values_of(new.experiment.dataset))
        assert old.experiment.line == new.experiment.line


def test_a_line_that_other_features_cannot_show_stays_in_a_file_exported_onto_itself():
    shutil.copy(AUTOSAVE, "x.playground")
    export("x.playground --features math -o x.playground")
    shown, earlier, _, _ = (scene.experiment for scene in scenes_in("x.playground"))
    assert (shown.features.columns, len(names_of(shown.dataset)), earlier.line) == (
        (0,),
        3,
        (1, 1, -7),
    )


def test_the_same_rows_are_trained_on_and_held_out():
    iris = BUILT_IN["iris"].load().hide_class(0)
    experiment = Experiment(iris, Features((3, 1), "poly2"), seed=4, test_share=0.3)
    whole, part = prepare(experiment.selection), prepare(handed_out(experiment).selection)
    assert (whole.features.names, whole.classes) == (part.features.names, part.classes)
    for old, new in ((whole.train, part.train), (whole.test, part.test)):
        assert np.array_equal(old.X, new.X) and np.array_equal(old.y, new.y)


def test_when_a_class_goes_a_row_without_a_label_stays_only_as_a_point_on_the_plot():
    dataset = dataset_of("y", x=[0, 1, 2, 3, None], y=["a", None, "b", "c", None])
    assert len(handed_out(Experiment(dataset, Features((0,)))).dataset) == 5
    fewer = handed_out(Experiment(dataset.hide_class(1), Features((0,)))).dataset
    assert values_of(fewer).tolist() == [[0], [1], [3]]
    assert fewer.target.y.tolist() == [0, NO_LABEL, 1]


def school():
    """Zed was removed and Eve is hidden. Each was the only one from a town."""
    dataset = dataset_of(
        "result",
        text=("who",),
        who=["Ann", "Bob", "Cy", "Di", "Eve", "Zed", "Flo", "Gus"],
        result=["fail", "pass", "fail", "pass", "exempt", "pass", "pass", "fail"],
        town=["Elm", "Oak", "Oak", None, "Ash", "Birch", "Elm", "Elm"],
        income=[91001, 91002, 91003, 91004, 91005, 91006, 91007, 91008],
        math=[1, 5, 2, 6, 7.25, 3, 2, 4],
        year=[1, 1, 1, 1, 1, 1, 2, 2],
    )
    model = Model(class_weight=(("exempt", 5.0), ("pass", 2.0)))
    features, where = Features((2, 4), fill=True), HeldOutWhere(5, 2.0)
    return Experiment(dataset.remove([5]).hide_class(0), features, (model,), test_where=where)


@pytest.mark.parametrize(
    ("keep", "found"),
    [((), []), (("who",), ["Ann"]), (("who", "exempt"), ["Ann", "Eve", "Ash", "exempt"])],
)
def test_no_name_or_level_is_left_over_from_a_hidden_or_removed_row(keep, found):
    whole = school()
    finish(write_lesson(Lesson("W", (Page(Scene(whole), keep=keep),)), Path("a.lesson")))
    text = Path("a.lesson").read_text(encoding="utf-8")
    secrets = ["Ann", "Eve", "Zed", "Ash", "Birch", "exempt", "9100"]
    assert [secret for secret in secrets if secret in text] == found
    part = finish(read_lesson(Path("a.lesson"))).pages[0].scene.experiment
    before, after = prepare(whole.selection), prepare(part.selection)
    assert after.features.names == ("town = Oak", "town = (missing)", "math")
    assert after.test.X.tolist() == before.test.X.tolist() == [[0, 0, 2], [0, 0, 4]]
    runs = driver.fit(before, whole.models[0], 0), driver.fit(after, part.models[0], 0)
    assert np.array_equal(*(run.steps[-1].weights for run in runs))


def test_a_view_is_fitted_anew_only_where_an_axis_loses_a_level():
    box = ((-0.5, 4.5), (0.0, 9.0))
    numbers = replace(school(), features=Features((4, 3)))
    pages = (Page(Scene(e, View(box=box)), reveal={"box": box}) for e in (school(), numbers))
    finish(write_lesson(Lesson("W", tuple(pages)), Path("a.lesson")))
    towns, plain = finish(read_lesson(Path("a.lesson"))).pages
    assert (towns.scene.view.box, towns.reveal) == ((), {"box": ()})
    assert (plain.scene.view.box, plain.reveal) == (box, {"box": box})


def test_pages_whose_points_differ_only_in_a_level_or_a_text_do_not_share_them():
    tables = [(["a", "b"], ["p", "q"]), (["a", "c"], ["p", "q"]), (["a", "b"], ["p", "r"])]
    datasets = [dataset_of("y", text=("t",), c=c, t=t, y=[1.5, 2.5]) for c, t in tables]
    model = Model("least-squares")
    pages = tuple(Page(Scene(Experiment(d, Features((0,)), (model,)))) for d in datasets)
    finish(write_draft(Lesson("W", pages), Path("a.lesson")))
    read = [page.scene.experiment.dataset for page in finish(read_draft(Path("a.lesson"))).pages]
    assert [d.table[0].text(1) + d.table[1].text(1) for d in read] == ["bq", "cq", "br"]


def test_a_version_1_draft_opens_whole_and_is_handed_out_without_what_it_hides():
    lesson = finish(read_draft(DRAFT))
    assert values_of(lesson.pages[0].scene.experiment.dataset).shape == (5, 3)
    finish(write_lesson(lesson, Path("a.lesson")))
    assert found_in("a.lesson") == ()


def test_what_a_teacher_adds_by_name_outlasts_a_draft_and_a_second_save():
    (page,) = finish(read_draft(DRAFT)).pages
    finish(write_draft(Lesson("W", (replace(page, keep=("income",)),)), Path("draft.lesson")))
    assert found_in("draft.lesson") == COLUMN + CLASS
    finish(write_lesson(finish(read_draft(Path("draft.lesson"))), Path("a.lesson")))
    finish(write_lesson(finish(read_lesson(Path("a.lesson"))), Path("a.lesson")))
    assert found_in("a.lesson") == COLUMN
    assert "keep" not in json.loads(Path("a.lesson").read_text("utf-8"))["pages"][0]


def test_each_page_holds_its_own_part_and_equal_parts_are_shared():
    (first,) = finish(read_draft(DRAFT)).pages
    everyone = first.scene.experiment.dataset.hide_class(2, False)
    pages = first, Page(Scene(Experiment(everyone, Features((0,))))), first
    finish(write_lesson(Lesson("W", pages), Path("a.lesson")))
    assert found_in("a.lesson") == ("exempt", "7.25")
    assert len(json.loads(Path("a.lesson").read_text("utf-8"))["data"]) == 2
