import csv
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playground.core.data.columns import Role
from playground.core.data.dataset import Dataset
from playground.core.data.target import TargetKind
from playground.core.task import finish
from playground.files.builtin import BUILT_IN
from playground.files.csv_export import write_csv
from playground.files.tables import read_table
from tests.datasets import dataset_of, names_of, values_of

AWKWARD = [
    *(
        "=1+1",
        "<b>x</b>",
        '"""',
        "NA",
        "007",
        "7",
        "1.0",
        "+1",
        "-1",
        "1",
        "@a",
        "-",
        "?",
        "'",
        "'a'",
    ),
    *("'=1", "a", "a.", "a,b", "a;b", "1;2", "a|b", "x₁", "x1", "#", "# a", "id", "class", "label"),
    *("Total", "y", "no", "cm", "g", "c", "inf", "nan", "2019", "5 kg", "C#x", "%", "{", "é", "类"),
    *("species", "target", "sep=;", "index", "1:2", "1,020", "none"),
    *("A", "Aa", "AA", "aa", "Na", "Nan", "No", "Yes", "yes", "'A", "#NULL!", "Err:502", "cD#x"),
]
names = st.sampled_from(AWKWARD)
numbers = st.floats(-1e50, 1e50) | st.sampled_from([np.nan, 0.0, 1.0, 1.234, 980.0, 2020.0])


def assert_reads_back(dataset, path):
    finish(write_csv(dataset, path))
    found = finish(read_table(path)).require()
    assert names_of(found) == names_of(dataset)
    assert np.array_equal(values_of(found), values_of(dataset), equal_nan=True)
    before, after = ([d.table[d.label].text(k) for k in range(len(d))] for d in (dataset, found))
    assert before == after and found.target.name == dataset.target.name


@pytest.mark.parametrize("name", BUILT_IN)
def test_built_in_data_reads_back_the_same(name, tmp_path):
    assert_reads_back(BUILT_IN[name].load(), tmp_path / "a.csv")


@st.composite
def datasets(draw):
    columns = draw(st.lists(names, min_size=1, max_size=3, unique=True))
    classes = draw(st.lists(names, min_size=1, max_size=4, unique=True))
    labels = [0, *draw(st.lists(st.integers(-1, len(classes) - 1), max_size=8))]
    values = [[draw(numbers) for _ in columns] for _ in labels]
    values[draw(st.integers(0, len(labels) - 1))][0] = 1.5
    return Dataset.of("", columns, classes, values, labels)


@settings(max_examples=400)
@given(datasets())
def test_awkward_names_and_values_read_back_the_same(tmp_path_factory, dataset):
    assert_reads_back(dataset, tmp_path_factory.getbasetemp() / "awkward.csv")


@pytest.mark.parametrize("name", ["id", "hours", "Unnamed: 0"])
def test_a_feature_that_counts_the_rows_stays_a_feature(name, tmp_path):
    values = np.column_stack([np.arange(50), np.sqrt(np.arange(50))])
    dataset = Dataset.of("", [name, "x"], "AB", values, np.arange(50) % 2)
    assert_reads_back(dataset, tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("classes", "written"),
    [
        (["Yes", "yes", "no"], ["'Yes", "'yes", "no"]),
        (["A", "a", "'t"], ["'A", "'a", "''t"]),
        (["AA", "Aa", "aa"], ["AA", "Aa", "aa"]),
        (["NA", "Na", "K"], ["'NA", "'Na", "K"]),
    ],
)
def test_classes_that_differ_only_in_case_stay_apart(classes, written, tmp_path):
    assert_reads_back(Dataset.of("", "x", classes, np.ones((3, 1)), range(3)), tmp_path / "a.csv")
    _, *rows = csv.reader((tmp_path / "a.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [row[-1] for row in rows] == written


def test_a_separator_inside_a_name_is_not_taken_for_the_files(tmp_path):
    dataset = Dataset.of("", ["=1+1"], ["1;2"], [[1.5], [np.nan], [np.nan]], [0, 0, 0])
    assert_reads_back(dataset, tmp_path / "a.csv")


def test_no_name_opens_as_a_formula(tmp_path):
    formulas = ["=1+1", "+A1", "-A1", "@SUM(1)", "\t=1", " =2"]
    dataset = Dataset.of("", formulas, formulas, np.ones((6, 6)), range(6))
    finish(write_csv(dataset, tmp_path / "a.csv"))
    header, *rows = csv.reader((tmp_path / "a.csv").read_text(encoding="utf-8-sig").splitlines())
    assert all(cell.startswith("'") for cell in [*header[:-1], *(row[-1] for row in rows)])


def cells_by_name(dataset):
    rows = range(len(dataset))
    return {c.name: (type(c), [c.text(row) for row in rows]) for c in dataset.table.columns}


def header_after_reading_back(dataset, path):
    finish(write_csv(dataset, path))
    found = finish(read_table(path)).require()
    assert cells_by_name(found) == cells_by_name(dataset)
    assert (found.target.name, found.target.kind) == (dataset.target.name, dataset.target.kind)
    used = [{d.table.names[j] for j in d.usual_features} for d in (dataset, found)]
    assert used[0] == used[1]
    return next(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))


def mixed(label, kind=None):
    return dataset_of(
        label,
        kind,
        text=["who"],
        who=["=1+1", "Al, Jr.", None, "NA", "007", 'a "b"', "two\nlines", "12"],
        port=["C", "S", None, "S", "C", "S", "C", "S"],
        fare=[7.25, 8.5, 1.125, None, 30, -4, 1e-9, 12],
        stars=[1, 2, 1, 2, 3, 3, 1, 2],
        lived=["No", "Yes", "No", None, "Yes", "No", "Yes", "No"],
    )


@pytest.mark.parametrize(
    ("label", "kind", "header"),
    [
        ("lived", None, "who port fare stars lived"),
        ("port", None, "who fare stars lived port"),
        ("stars", TargetKind.CLASSES, "who port fare lived stars"),
        ("fare", None, "i#who D#port cC#fare stars D#lived"),
    ],
)
def test_any_label_reads_back_with_every_kind_of_column(label, kind, header, tmp_path):
    assert header_after_reading_back(mixed(label, kind), tmp_path / "a.csv") == header.split()


def test_a_number_at_the_end_of_numbers_needs_no_flag(tmp_path):
    dataset = dataset_of("price", area=np.sqrt(np.arange(9)), price=np.arange(9) * 1.5)
    assert header_after_reading_back(dataset, tmp_path / "a.csv") == ["area", "price"]


def test_a_column_that_was_no_feature_does_not_become_one(tmp_path):
    dataset = mixed("lived")
    fare = replace(dataset.table[2], role=Role.IGNORED)
    dataset = replace(dataset, table=dataset.table.with_column(2, fare))
    assert "i#fare" in header_after_reading_back(dataset, tmp_path / "a.csv")


@settings(max_examples=60)
@given(names, st.sampled_from(["port", "stars"]))
def test_classes_under_any_name_read_back(tmp_path_factory, name, label):
    dataset = mixed(label)
    renamed = replace(dataset.table[dataset.label], name=name)
    dataset = replace(dataset, table=dataset.table.with_column(dataset.label, renamed))
    header_after_reading_back(dataset, tmp_path_factory.getbasetemp() / "named.csv")


@pytest.mark.parametrize("name", ["stars", "2024 rating", "% liked", "class", "'s"])
@pytest.mark.parametrize("last", [True, False])
def test_a_number_label_that_looks_like_classes_stays_a_number(name, last, tmp_path):
    label, others = (
        {name: [1, 2, 3, 4, 5] * 4},
        {"size": np.sqrt(range(20)), "open": list("ab") * 10},
    )
    dataset = dataset_of(name, **(others | label if last else label | others))
    finish(write_csv(dataset.with_label(dataset.label, TargetKind.NUMBER), tmp_path / "a.csv"))
    found = finish(read_table(tmp_path / "a.csv")).require()
    assert (found.target.name, found.target.kind) == (name, TargetKind.NUMBER)
    assert set(found.table.names) == {name, "size", "open"}
