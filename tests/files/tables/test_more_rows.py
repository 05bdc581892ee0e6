"""Another table as rows to test on or to predict, and one typed cell."""

import math

import pytest

from playground.core.limits import BadInput
from playground.core.task import finish
from playground.files.tables import (
    Choices,
    parse_cell,
    read_more_rows,
    read_table,
    split_by_file,
    without_test_file,
)
from tests.datasets import dataset_of

FIRST = """name,age,port,sold
Ann,30.5,North,yes
Bo,41,South,no
Cy,25,North,no
Di,52,South,yes
Ed,47,North,yes
Flo,33,South,no
"""
FEATURES = (1, 2)


def first(text=FIRST, **choices):
    return finish(read_table(text, Choices(**choices))).require()


def more(text, use="test", dataset=None, features=FEATURES, **choices):
    return finish(read_more_rows(text, dataset or first(), features, use, Choices(**choices)))


def new_rows(added, width=4):
    columns = added.dataset.table.columns[:width]
    return [",".join(column.text(row) for column in columns) for row in added.rows]


@pytest.mark.parametrize(
    "text",
    [
        "name,age,port,sold\nGil,20.5,South,no\nHal,60,North,yes\n",
        "Sold;Port;extra;AGE;name\nNO;south ;7;20,5;Gil\nYes.; NORTH;8;60;Hal\n",
        "Gil,20.5,South,no\nHal,60,North,yes\n",
        "Gil,20.5,South,no,\nHal,60,North,yes,\n",
    ],
)
def test_test_rows_match_by_name_or_by_place(text):
    added = more(text)
    assert new_rows(added) == ["Gil,20.5,South,no", "Hal,60,North,yes"]
    assert added.dataset.table[2].levels == ("North", "South")
    held = added.held_out.rows(added.dataset, added.dataset.target.known)
    assert held.tolist() == [False] * 6 + [True] * 2
    assert added.held_out == split_by_file(added.dataset)
    assert added.dataset.usual_features == FEATURES


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("port,age\nSouth,20\n", ",20,South,"),
        ("port,age,sold\nSouth,20,maybe\n", ",20,South,"),
        ("Gil,20,South,no\n", "Gil,20,South,"),
        ("Gil,20,South\n", "Gil,20,South,"),
        ("20,South\n", ",20,South,"),
    ],
)
def test_rows_to_predict_get_no_label(text, row):
    added = more(text, "predict")
    assert (new_rows(added), added.rows, added.held_out) == ([row], range(6, 7), None)
    assert added.dataset.target.names == ["no", "yes"]


@pytest.mark.parametrize("text", ["age\n20\n21.5\n", "20\n21.5\n"])
def test_one_column_is_enough_for_one_feature(text):
    assert new_rows(more(text, "predict", features=(1,))) == [",20,,", ",21.5,,"]


@pytest.mark.parametrize("header", ["", "sky,wind\n"])
@pytest.mark.parametrize("rows", [["sun,calm"], ["sun,calm", "rain,gale"]])
def test_a_first_row_of_known_levels_is_no_header(header, rows):
    weather = dataset_of("play", sky=["sun", "rain"], wind=["calm", "gale"], play=["y", "n"])
    assert new_rows(more(header + "\n".join(rows), "predict", weather, (0, 1)), 2) == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,years,port,sold\nGil,20,South,no\n", 'no column "age"'),
        ("name,age,port\nGil,20,South\n", 'no column "sold"'),
        ("Gil,20,South\nHal,60,North\n", "3 columns and no names"),
        ("age,port,sold\n20,South,no\n6O,North,no\n7,North,no\n", '"age" has "6O"'),
        ("age,port,sold\nold,South,no\nold,North,no\n", '"age" has "old"'),
        ("age,port,sold\n20,South,no\n7 kg,North,no\n", '"age" has "7 kg"'),
    ],
)
def test_a_needed_column_is_refused_by_name(text, cause):
    with pytest.raises(BadInput, match=cause):
        more(text)


def test_a_fault_in_a_column_that_is_not_needed_is_only_noted():
    added = more("age,port,sold\nold,South,no\n", features=(2,))
    assert new_rows(added) == [",,South,no"] and '"age" has "old"' in " ".join(added.notes)


def test_a_category_keeps_its_digits_and_its_level_that_looks_missing():
    dataset = dataset_of("y", doors=["2", "4", "5more"], zone=["EU", "NA", "EU"], y=[1, 2.5, 4])
    added = more("doors,zone,y\n4.0,NA,7\n2,?,7\n", dataset=dataset, features=(0, 1))
    assert new_rows(added, 3) == ["4,NA,7", "2,,7"]


def test_levels_that_differ_in_case_stay_apart():
    dataset = dataset_of("y", gene=["AA", "Aa", "AA"], y=[1, 2.5, 4])
    added = more("gene,y\naa,1\nAa,2\n", dataset=dataset, features=(0,))
    assert new_rows(added, 1) == ["aa", "Aa"]


def test_the_first_tables_decimal_mark_and_missing_values_carry_over():
    text = "age\tport\tsold\n1.020\tNorth\tno\n-999\tx\tno\n"
    assert new_rows(more(text, decimal="comma", missing=("-999", "x"))) == [
        ",1020,North,no",
        ",,,no",
    ]


def test_a_second_test_file_replaces_the_first_and_can_be_taken_out():
    once = more("age,port,sold\n20,West,maybe\n21,North,no\n")
    assert once.dataset.target.names == ["no", "yes", "maybe"]
    asked = more("22,South\n", "predict", once.dataset)
    twice = more("age,port,sold\n23,South,yes\n", dataset=asked.dataset)
    assert (twice.rows, twice.held_out) == (range(7, 8), once.held_out)
    rest = without_test_file(twice.dataset)
    assert rest.table.names == ("name", "age", "port", "sold") and split_by_file(rest) is None
    assert rest.table[1].cells.tolist() == [30.5, 41, 25, 52, 47, 33, 22]
    assert (rest.table[2].levels, rest.target.names) == (("North", "South"), ["no", "yes"])


@pytest.mark.parametrize(
    ("column", "text", "value"),
    [(1, " 4,5", 4.5), (1, "−3", -3), (1, "$1,020.5", 1020.5), (2, "south ", 1), (2, "North", 0)],
)
def test_a_typed_cell_is_read_leniently(column, text, value):
    assert parse_cell(first().table[column], text) == value


@pytest.mark.parametrize("column", [1, 2])
@pytest.mark.parametrize("text", ["", "?"])
def test_a_typed_cell_can_be_missing(column, text):
    assert math.isnan(parse_cell(first().table[column], text))


@pytest.mark.parametrize(
    ("column", "text", "cause"),
    [
        (2, "West", 'no value "West": choose from "North", "South"'),
        (1, "40k", "needs a number"),
        (1, "1,500", "type 1500 or 1.5"),
        (1, "inf", "too large"),
        (0, "Zed", "holds text"),
    ],
)
def test_a_typed_cell_that_does_not_fit_is_refused(column, text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_cell(first().table[column], text)
