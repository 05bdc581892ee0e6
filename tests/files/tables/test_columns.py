"""What kind each column is, which of them are features, and which is the label."""

import numpy as np
import pytest

from playground.core.data.columns import CategoryColumn, NumberColumn, Role, TextColumn
from playground.core.task import finish
from playground.files.tables import Choices, read_table
from tests.datasets import usual_of


def read(text, **choices):
    return finish(read_table(text, Choices(**choices)))


def with_column(cells, name="it", repeats=4):
    rows = [f"{k}.5,{cell},{'ab'[k % 2]}\n" for k, cell in enumerate(cells * repeats)]
    return f"x,{name},class\n" + "".join(rows)


def texts(column):
    return [column.text(row) for row in range(len(column.cells))]


def test_the_table_stays_whole_and_in_order():
    rows = [f"{k},p{k},,{k * k}.5,{'fm'[k % 2]},{k % 3},{'NY'[k // 4]}\n" for k in range(8)]
    reading = read("id,name,,age,sex,kids,class\n" + "".join(rows))
    dataset, table = reading.dataset, reading.dataset.table
    assert [(c.name, type(c), c.role) for c in table.columns] == [
        ("id", NumberColumn, Role.ID),
        ("name", TextColumn, Role.FEATURE),
        ("age", NumberColumn, Role.FEATURE),
        ("sex", CategoryColumn, Role.FEATURE),
        ("kids", NumberColumn, Role.FEATURE),
        ("class", CategoryColumn, Role.FEATURE),
    ]
    assert (reading.label, reading.features) == (6, (3, 4, 5))
    assert (dataset.label, reading.trained, dataset.usual_features) == (5, (2, 3, 4), (2, 3, 4))
    assert np.shares_memory(table.values([2, 4]), table[2].cells)


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        (["TRUE", "FALSE", "True", "TRUE"], ("FALSE", "TRUE")),
        (["male", " Male ", "female", "male"], ("female", "male")),
        (["None", "Low", "NA", "High"], ("High", "Low", "None")),
        (["0", "1", "2", "0", "1", "3+"], ("0", "1", "2", "3+")),
        (["2", "4", "more"], ("2", "4", "more")),
        (["1st", "2nd", *["3rd"] * 9], ("1st", "2nd", "3rd")),
        (["10-19", "5-9", "20-29"], ("5-9", "10-19", "20-29")),
    ],
)
def test_values_that_recur_are_a_category(cells, levels):
    dataset = read(with_column(cells)).dataset
    assert dataset.table[1].levels == levels and dataset.usual_features == (0, 1)


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ([f"town {k}" for k in range(33)], "text with more than 32 values"),
        ([f"town {k}" for k in range(500)], "text with more than 32 values"),
        (["2024-05-01", "2024-05-02"], "dates or times"),
        (["1.5.2024", "2.5.2024"], "dates or times"),
        (["3-Jan-24", "4-Feb-24"], "dates or times"),
        (["9:30", "10:15"], "dates or times"),
        (["", "", "", "late", "ok"], "mostly empty"),
        (["north"], "the same in every row"),
        (["train", "test"], "marks of test rows"),
        (["1.5", "2.5", "unknown"], "text"),
    ],
)
def test_a_column_that_is_no_feature_is_kept_and_the_reason_is_given(cells, reason):
    reading = read(with_column(cells))
    assert texts(reading.dataset.table[1]) == cells * 4
    assert reading.dataset.usual_features == reading.trained == (0,)
    assert f'Left out as {reason}: "it".' in reading.notes


def test_a_word_among_many_numbers_is_a_fault_even_if_it_recurs():
    assert '"unknown"' in str(read(with_column([*"123456", "unknown"])).error)


def test_names_are_a_feature_only_when_chosen():
    text = with_column([f"p{k}" for k in range(8)], repeats=1)
    assert read(text).trained == (0,)
    assert len(read(text, features=("it",)).dataset.table[1].levels) == 8


def test_a_long_column_of_text_keeps_every_cell():
    cells = [*(str(k) for k in range(3000)), *(f" n{k}" for k in range(3000)), "NA", "'=1", "None"]
    column = read(with_column(cells, repeats=1)).dataset.table[1]
    assert texts(column) == [*map(str.strip, cells[:-3]), "", "=1", "None"]


@pytest.mark.parametrize(
    "header",
    [
        "@relation r\n@attribute g {1,2,3}\n@attribute x real\n@attribute y real\n@data\n",
        "g,x,y\nd,c,c\n,,class\n",
    ],
)
def test_digits_that_the_header_declares_are_a_category(header):
    dataset = read(header + "1,0.5,1.5\n2,1.5,7.5\n3,2.5,2.5\n", label="y").dataset
    assert dataset.table[0].levels == ("1", "2", "3")


def test_case_is_asked_about_only_in_a_column_that_is_used():
    rows = [f"{sex},{k}.5,{['Yes', 'yes', 'No'][k % 3]}\n" for k, sex in enumerate("MmFMFF")]
    text = "sex,x,class\n" + "".join(rows)
    assert read(text).error.choice == "case" and '"sex"' in str(read(text).error)
    assert read(text, features=("x",)).dataset.table[0].levels == ("F", "M", "m")
    assert read(text, case="merge").dataset.table[0].levels == ("F", "M")
    assert read(text, case="keep").dataset.target.names == ["No", "Yes"]


WEATHER = "sun,hot,no\nsun,mild,no\nrain,mild,yes\nfog,hot,yes\nrain,cool,yes\nfog,cool,no\n"


@pytest.mark.parametrize("separator", ",;\t ")
@pytest.mark.parametrize(
    "top", ["", "sky,heat,play\n", "Weather\n\nsky,heat,play\n", "# made up\n"]
)
def test_a_table_of_words_is_read_with_or_without_a_header(top, separator):
    dataset = read((top + WEATHER).replace(",", separator)).require()
    assert texts(dataset.table[2]) == ["no", "no", "yes", "yes", "yes", "no"]
    assert (dataset.label, dataset.usual_features) == (2, (0, 1))
    assert (dataset.table.names[0] == "sky") == ("sky" in top)


@pytest.mark.parametrize("words", [["sun"], ["sun", "rain", "fog"]])
def test_numbers_within_words_do_not_make_spaces_the_separator(words):
    text = "sky,heat,play\n" + WEATHER * 2
    for word in words:
        text = text.replace(word, f"{word} 5 to 10")
    assert read(text).dataset.table[0].text(0) == "sun 5 to 10"


@pytest.mark.parametrize(
    "top",
    [
        "Weather, by Ann, spring\nsky,heat,play\n",
        "Inputs,Inputs,Output\nsky,heat,play\n",
        "sky,heat,play\n(type),(feel),(y/n)\n",
        "sky,heat,play\n---,---,---\n",
    ],
)
def test_a_title_or_units_beside_a_header_of_words_are_no_data(top):
    reading = read(top + WEATHER * 2)
    assert (reading.dataset.table.names, reading.rows) == (("sky", "heat", "play"), 12)


def test_a_first_row_of_known_words_is_data_though_a_column_has_digits_below():
    rows = "crew,m,old,no\n" + "1st,m,old,no\n2nd,f,young,yes\n3rd,m,old,yes\n" * 3
    assert read(rows).rows == 10


def test_a_value_of_one_row_is_pointed_out():
    notes = read(with_column(["male", "female"] * 8 + ["femal"], repeats=1)).notes
    assert 'In "it", only one row has "femal".' in notes


def test_a_few_typed_hours_are_no_classes_before_a_number():
    assert read("hours,mark\n1,50\n2,60\n2,65\n3,71\n4,70\n5,90\n").dataset.target.name == "mark"


def test_a_first_row_that_could_be_either_is_asked_about():
    text = "snow,icy,no\n" + WEATHER
    assert read(text).error.choice == "header"
    assert (read(text, header=False).rows, read(text, header=True).rows) == (7, 6)


def test_a_stray_number_among_words_costs_no_row():
    assert read("sky,heat,play\n" + WEATHER * 3 + "sun,30,no\n" + WEATHER).rows == 25


HOUSES = "rooms,area,price\n" + "".join(f"{2 + k % 3},{50 + k * k},{k**3}000\n" for k in range(20))


@pytest.mark.parametrize(
    ("choices", "label", "classes"),
    [
        ({}, "rooms", 3),
        ({"label": "price"}, "price", 0),
        ({"features": ("rooms",)}, "price", 0),
        ({"task": "regression"}, "price", 0),
        ({"label": "rooms", "task": "regression"}, "rooms", 0),
        ({"label": "price", "task": "classification"}, "price", 20),
    ],
)
def test_the_label_is_classes_or_a_number(choices, label, classes):
    target = read(HOUSES, **choices).require().target
    assert (target.name, len(target.classes)) == (label, classes)


def test_a_category_before_a_last_number_is_asked_about_unless_it_is_a_feature():
    text = "age,smoker,cost\n" + "".join(f"{k * 3},{'ny'[k % 2]},{k * k}.5\n" for k in range(9))
    assert read(text).error.choice == "label"
    assert read(text, features=("age", "smoker")).dataset.target.name == "cost"
    assert "has text" in str(read(text, label="smoker", task="regression").error)


def test_too_many_classes_at_the_end_are_not_passed_over_for_a_number():
    text = "u,v,town\n" + "".join(f"{k / 7},{k / 3},t{k % 40}\n" for k in range(120))
    assert '"town" has 40 classes' in str(read(text).error)


def test_a_typo_in_a_number_to_predict_is_named():
    assert '"price" has "12OO"' in str(read(HOUSES + "2,60,12OO\n", label="price").error)


def test_a_count_beside_nothing_but_the_label_is_the_feature():
    text = "day,sales\n" + "".join(f"{k + 1},{k * k}.5\n" for k in range(30))
    assert usual_of(read(text).dataset)[0] == ("day",)


@pytest.mark.parametrize(
    ("last", "rows"),
    [("Oak,,east,", 7), ("Oak,,East", 7), ("Counted by,Ann,,", 6), ("Draft,,,", 6)],
)
def test_a_last_row_with_gaps_is_data_if_it_has_a_known_value(last, rows):
    top = "tree,height,side,sick\n" + "Elm,3,east,yes\nAsh,4.5,west,no\n" * 3
    assert len(finish(read_table(top + last)).require()) == rows


def test_orange_can_declare_recurring_numbers_a_number_to_predict():
    rows = "1.5\t1\n2.5\t2\n" * 3
    for header in ("size\tcC#stars\n", "size\tstars\nc\tc\n\tclass\n"):
        assert not finish(read_table(header + rows)).require().target.classes
        assert (
            finish(read_table(header + rows, Choices(task="classification")))
            .require()
            .target.classes
        )
