"""Which labels are one class, and which cells are missing."""

import numpy as np
import pytest

from playground.cli.arguments import parse
from playground.cli.settings import open_data
from playground.core.limits import BadInput
from playground.core.task import finish
from playground.files.tables import Choices, read_table
from tests.datasets import values_of


def table_of(labels, header="x,class\n"):
    return header + "".join(f"{k}.5,{label}\n" for k, label in enumerate(labels.split(",") * 2))


def read(text, **choices):
    return finish(read_table(text, Choices(**choices)))


def names(table):
    return ",".join(point_class.name for point_class in table.require().target.classes)


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        ("aa,Aa,AA", "AA,Aa,aa"),
        ("Bb,bb", "Bb,bb"),
        ("RrYy,Rryy,rrYy,rryy", "RrYy,Rryy,rrYy,rryy"),
        ("Yes,yes,YES,No,no,NO", "No,Yes"),
        ("Ja,ja,Nein", "Ja,Nein"),
        ("TRUE,True,FALSE", "FALSE,TRUE"),
        ("Iris-setosa,Iris-Setosa,other", "Iris-setosa,other"),
        ("Group A,group a,Group B", "Group A,Group B"),
        ("McIntosh,mcintosh,Gala", "Gala,McIntosh"),
        ("'t Hooft,Bohr", "'t Hooft,Bohr"),
    ],
)
def test_case_tells_genotypes_apart_and_not_words(labels, classes):
    assert names(read(table_of(labels))) == classes


@pytest.mark.parametrize(
    "labels",
    [
        "A,a,B,b",
        "Co,CO,Fe",
        "AA,aa",
        "type A,type a,other",
        "ABC,AbC,x",
        "Polish,polish",
        "II,ii,I",
    ],
)
def test_unclear_case_is_asked_about(labels):
    text = table_of(labels, "x,sort\n")
    error = read(text).error
    assert error.choice == "case" and "differ only in case" in str(error)
    assert set(names(read(text, case="keep")).split(",")) == set(labels.split(","))
    merged = names(read(text, case="merge", label="sort"))
    assert sorted(merged.lower().split(",")) == sorted(set(labels.lower().split(",")))


def test_a_choice_overrules_what_seems_evident():
    assert names(read(table_of("Yes,yes,no"), case="keep")) == "no,Yes,yes"
    assert names(read(table_of("AA,Aa,aa,b"), case="merge")) == "AA,b"


def test_case_in_another_column_is_no_question():
    assert names(read("sex,x,class\nM,1.5,p\nm,2.5,q\nF,3.5,p\n")) == "p,q"


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        ("Na,K,NA", "K,Na"),
        ("Nan,Bo,NaN,nan", "Bo,Nan"),
        ("Null,Eins,NULL,null", "Eins,Null"),
        ("a,b,#VALUE!,#N/A,N/a,#wow!", "#wow!,a,b"),
        ("0,1,Na", "0,1"),
    ],
)
def test_a_name_is_no_missing_label(labels, classes):
    assert names(read(table_of(labels))) == classes


@pytest.mark.parametrize(
    "header",
    [
        "@relation r\n@attribute x real\n@attribute region {NA, Asia, 'asia'}\n@data\n",
        "x,region\nc,NA Asia asia\n,class\n",
    ],
)
def test_declared_values_are_classes_as_they_stand(header):
    table = read(table_of("NA,Asia,asia,?", header))
    assert names(table) == "Asia,asia,NA"
    assert table.dataset.target.y.tolist() == [2, 0, 1, -1] * 2


def test_the_question_mark_of_arff_is_always_missing():
    text = "@relation r\n@attribute x real\n@attribute k {a,b,c}\n@data\n?,a\n1,b\n2,c\n3,?\n"
    dataset = read(text, missing=("c",)).dataset
    assert dataset.target.y.tolist() == [0, 1, -1, -1] and np.isnan(values_of(dataset)[0, 0])


def test_the_spellings_taken_as_missing_are_named():
    text = "x,y,class\n" + "1.5,2.5,EU\n2.5,1.5,AS\n" * 3000 + "?,1.5,NA\nnan,,NA\n" * 1000
    assert read(text).notes == (
        'Took "NA" as a missing label, in 2,000 rows.',
        'Took "?", "nan" as a missing value, in "x".',
    )


@pytest.mark.parametrize("before", [1, 3000])
def test_chosen_spellings_replace_the_usual_ones(before):
    text = "x,class\n" + "1.5,EU\n2.5,NA\n" * before + "-999,NA\n-999.0,EU\n,?\n3.5,\n"
    table = read(text, missing=("-999", "?"))
    assert names(table) == "EU,NA"
    assert table.dataset.target.y[-4:].tolist() == [1, 0, -1, -1]
    assert np.isnan(values_of(table.dataset)[-4:, 0]).tolist() == [True, True, True, False]
    assert table.columns[0].missing == 3
    assert '"nan", which is not a number' in str(read(text + "nan,EU\n", missing=("?",)).error)


def test_a_number_can_stand_for_a_missing_label():
    assert names(read(table_of("0,1,9,9.0"), missing=("9",))) == "0,1"


@pytest.mark.parametrize("header", ["", "x,y,z\n"])
def test_a_first_row_of_chosen_spellings_is_no_header(header):
    table = read(header + "unk,unk,1\n1.5,2.5,0\n2.5,0.5,1\n3.5,1.5,0\n", missing=("unk",))
    assert table.dataset.target.y.tolist() == [1, 0, 1, 0]
    assert table.preview[0] == ("unk", "unk", "1")


@pytest.mark.parametrize(
    ("typed", "spellings"),
    [
        ("?, n/a ", ("?", "n/a")),
        ("", ()),
        ("-999,-1", ("-999", "-1")),
        ("--", ("--",)),
        ('-,"9,9"', ("-", "9,9")),
    ],
)
def test_missing_values_are_typed_as_a_list(typed, spellings):
    assert parse("program", ["fit", "t.csv", "--missing", typed])[1].missing == spellings


def test_the_command_line_names_the_option_that_answers(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text(table_of("A,a,NA"))
    with pytest.raises(BadInput, match=r'"A" and "a".*\(--case\)'):
        open_data(parse("program", ["fit", str(path)])[1], False)
    options = parse("program", ["fit", str(path), "--case", "keep", "--missing", ""])[1]
    dataset = open_data(options, False).scene.experiment.dataset
    assert dataset.target.names == ["A", "a", "NA"]
