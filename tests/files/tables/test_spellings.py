"""One small table, written the many ways that people and programs write it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground.core.task import finish
from playground.files.tables import Choices, read_table
from playground.files.tables.cells import read_cell
from tests.datasets import names_of, usual_of, values_of

POINTS = [
    (1.5, 1020.5, "apple"),
    (2.25, 980.0, "apple"),
    (-1.75, 1210.25, "apple"),
    (0.5, 1100.0, "apple"),
    (4.5, 1500.75, "pear"),
    (4.25, 2040.0, "pear"),
    (5.0, 870.5, "pear"),
    (3.75, 1320.0, "pear"),
]
NAMES = ("width", "mass")


def body(row="{w},{m},{k}", number=str, end="\n"):
    return "".join(
        row.format(w=number(w), m=number(m), k=k, i=i, n=i + 1, K=k.upper()) + end
        for i, (w, m, k) in enumerate(POINTS)
    )


def german(value):
    return str(value).replace(".", ",")


def grouped(group, mark):
    return lambda value: f"{value:,}".translate({ord(","): group, ord("."): mark})


HEAD = "width,mass,kind\n"
PLAIN = HEAD + body()
SEMI = "width;mass;kind\n"
NAMED = {
    "plain": PLAIN,
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "doubled line ends": PLAIN.replace("\n", "\r\r\n"),
    "no last line end": PLAIN.strip(),
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", "|"),
    "spaces": PLAIN.replace(",", " "),
    "comma and space": PLAIN.replace(",", ", "),
    "space around commas": PLAIN.replace(",", " , "),
    "comma and tab": PLAIN.replace(",", ",\t"),
    "aligned": "  width     mass  kind\n" + body("{w:>7} {m:>8}  {k}"),
    "tabs that line up": "width\tmass\t\tkind\n" + body("{w}\t\t{m}\t{k}"),
    "tabs and spaces": PLAIN.replace(",", "\t", 5).replace(",", " "),
    "markdown": "| width | mass | kind |\n|---|--:|:--|\n" + body("| {w} | {m} | {k} |"),
    "code fence": f"```csv\n{PLAIN}```\n",
    "all quoted": '"width","mass","kind"\n' + body('"{w}","{m}","{k}"'),
    "single quotes": "'width','mass','kind'\n" + body("{w},{m},'{k}'"),
    "decimal commas": SEMI + body("{w};{m};{k}", german),
    "decimal commas and tabs": "width\tmass\tkind\n" + body("{w}\t{m}\t{k}", german),
    "decimal commas and spaces": "width mass kind\n" + body("{w} {m} {k}", german),
    "quoted decimal commas": HEAD + body('"{w}","{m}",{k}', german),
    "thousands commas": HEAD + body('{w},"{m}",{k}', grouped(",", ".")),
    "thousands points": SEMI + body("{w};{m};{k}", grouped(".", ",")),
    "thousands spaces": SEMI + body("{w};{m};{k}", grouped(" ", ",")),
    "thousands narrow spaces": SEMI + body("{w};{m};{k}", grouped("\u202f", ",")),
    "thousands apostrophes": SEMI + body("{w};{m};{k}", grouped("'", ".")),
    "thousands without decimals": SEMI
    + body("{w};{m};{k}", lambda v: grouped(".", ",")(v).removesuffix(",0")),
    "three decimals": HEAD + body(number="{:.3f}".format),
    "three decimal commas": SEMI + body("{w};{m};{k}", lambda v: german(f"{v:.3f}")),
    "exponents": HEAD + body(number="{:.6E}".format),
    "plus signs": HEAD + body(number="{:+}".format),
    "true minus": PLAIN.replace("-", "−"),
    "accountant's minus": PLAIN.replace("-1.75", "(1.75)"),
    "no leading zero": PLAIN.replace("\n0.5", "\n.5"),
    "units in cells": HEAD + body("{w} cm,{m}g,{k}"),
    "currency and percent": HEAD + body("{w}%,${m},{k}"),
    "declared separator": "sep=;\n" + PLAIN.replace(",", ";"),
    "title": "Fruit\n" + PLAIN,
    "title with commas": "Fruit, spring, by Ann\n" + PLAIN,
    "title with a year": "Fruit survey, 2024\n\n" + PLAIN,
    "title that is a year": "2024,,\n" + PLAIN,
    "long title": "Fruit, measured by Ann, Bo, Cy, and Di\n" + PLAIN,
    "padded title": "Fruit survey,,\n,,\n" + PLAIN,
    "title over spaces": "Experiment 1 results\n" + PLAIN.replace(",", " "),
    "title over semicolons": "Fruit, spring, 2024\n" + SEMI + body("{w};{m};{k}", german),
    "details": "Date:,2024-05-01\nSamples,8\nScale,1.5,kg\n\n" + PLAIN,
    "comments": "# made in 2024, by hand\n" * 300 + PLAIN + "# end\n",
    "comment between rows": PLAIN.replace("4.5,", "# the pears\n4.5,"),
    "header as a comment": "# width mass kind\n" + body("{w} {m} {k}"),
    "header as a tight comment": "#" + PLAIN,
    "units": HEAD + "cm,g,\n" + body(),
    "units in brackets": HEAD + "(cm),[g],(name)\n" + body(),
    "units for all": HEAD + "mm,kg,text\n" + body(),
    "units with digits": HEAD + "1/s,10^3 g,-\n" + body(),
    "groups above names": "Size,,Result\n" + PLAIN,
    "full groups above names": "Size,Size,Other\n" + PLAIN,
    "blank rows": PLAIN.replace("\n", "\n\n , ,\n"),
    "trailing commas": PLAIN.replace("\n", ",,\n"),
    "trailing commas below": HEAD + body(end=",\n"),
    "offset": ",,,,\n" + ",," + HEAD + body(",,{w},{m},{k}"),
    "empty column": "width,,mass,notes,kind\n" + body("{w},,{m},,{k}"),
    "header again": PLAIN.replace("4.5,", HEAD + "4.5,"),
    "footnote": PLAIN + "\nSource: our own scales, 2024, spring, indoors\n",
    "totals": "name," + HEAD + body("f{n},{w},{m},{k}") + "Total,20,10042,\nMean,2.5,1255,\n",
    "totals under the label": "kind,width,mass\n" + body("{k},{w},{m}") + "Total,20,10042\n",
    "label first": "kind,width,mass\n" + body("{k},{w},{m}"),
    "label between": "width,kind,mass\n" + body("{w},{k},{m}"),
    "label named as a class": "width,mass,pear\n" + body(),
    "label before other text": "width,mass,Class,shop\n" + body("{w},{m},{k},north"),
    "label before remarks": "width,mass,fruit,remark\n" + body("{w},{m},{k},seen {n} times"),
    "remarks left off": "width,mass,fruit,remark\n" + body().replace("apple\n", "apple,ok\n", 1),
    "remark on two lines": "width,mass,kind,note\n" + body('{w},{m},{k},"a, b\nc"'),
    "labels typed loosely": PLAIN.replace("apple", " Apple ", 1).replace("pear", "pear.", 1),
    "id": "Id," + HEAD + body("{n},{w},{m},{k}"),
    "id last": "width,mass,kind,sample_id\n" + body("{w},{m},{k},10{n}"),
    "numbered": "No.," + HEAD + body("{n},{w},{m},{k}"),
    "hash": "#," + HEAD + body("{n},{w},{m},{k}"),
    "pandas index": "," + HEAD + body("{i},{w},{m},{k}"),
    "pandas index twice": ",Unnamed: 0," + HEAD + body("{i},{i}7,{w},{m},{k}"),
    "pandas printed": "   width  mass  kind\n" + body("{i}  {w}  {m}  {k}"),
    "R row names": '"width" "mass" "kind"\n' + body('"{n}" {w} {m} "{k}"'),
    "names and dates": "who,day," + HEAD + body("p{n},2024-05-0{n},{w},{m},{k}"),
    "times": "at," + HEAD + body("12:0{n},{w},{m},{k}"),
    "orange": "width\tmass\tn\tfruit\nc\tc\tc\td\n\t\tmeta\tclass\n" + body("{w}\t{m}\t7\t{k}"),
    "orange flags": "C#width,C#mass,mC#n,cD#fruit\n" + body("{w},{m},7,{k}"),
    "orange flags on some": "width,mass,i#n,c#fruit\n" + body("{w},{m},7,{k}"),
    "arff with weights of 1": "  % c\n\t% d\n@relation f\n@attribute width real\n"
    "@attribute mass real\n@attribute fruit {apple,pear}\n@data\n" + body("{w},{m},{k},{{1}}"),
    "arff": "% c\n@RELATION f\n@attribute 'width' REAL\n@attribute mass numeric\n"
    "@attribute fruit {apple, pear}\n\n@DATA\n" + body("{w}, {m}, '{k}' % seen"),
    "sparse arff": "@relation f\n@attribute width real\n@attribute mass real\n"
    "@attribute fruit {apple,pear}\n@data\n"
    + body("{{0 {w}, 1 {m}, 2 {k}}}").replace(", 2 apple", ""),
}
UNNAMED = {
    "no header": body(),
    "no header, label first": body("{k},{w},{m}"),
    "no header, spaces": body("{w} {m} {k}"),
    "no header, decimal commas": body("{w};{m};{k}", german),
    "no header, title": "Fruit survey\n" + body(),
    "no header, title apart": "Fruit survey, spring\n\n" + body(),
    "no header, counted rows": body("{n},{w},{m},{k}"),
    "numbers for names": "0,1,2\n" + body(),
    "years for names": "2019,2020,fruit\n" + body(),
    "numbers and target": "0,1,target\n" + body(),
    "names with spaces": "fruit width  fruit mass  kind\n" + body("{w}  {m}  {k}"),
    "scikit-learn": "8,2,apple,pear\n" + body().replace("apple", "0").replace("pear", "1"),
    "libsvm": body("{k} 1:{w} 2:{m}"),
    "libsvm from zero": body("{k} qid:3 0:{w} 1:{m} # note"),
}


ERRORS = ["#NULL!", "#DIV/0!", "#NAME?", "#WERT!", "#¡VALOR!", "#ЗНАЧ!", "Err:502"]


def assert_fruit(table):
    dataset = table.require()
    assert usual_of(dataset)[1].tolist() == [[w, m] for w, m, _ in POINTS]
    assert [dataset.target.classes[k].name for k in dataset.target.y] == [k for *_, k in POINTS]


@pytest.mark.parametrize("name", NAMED)
def test_a_table_with_names_reads_the_same_in_every_spelling(name):
    table = finish(read_table(NAMED[name]))
    assert_fruit(table)
    assert usual_of(table.dataset)[0] == NAMES


@pytest.mark.parametrize("name", UNNAMED)
def test_a_table_without_usable_names_keeps_every_row(name):
    assert_fruit(finish(read_table(UNNAMED[name])))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_usual_encodings_are_recognized(tmp_path, encoding):
    path = tmp_path / "Obst.csv"
    path.write_bytes(("Länge;Größe;Sorte\n" + body("{w};{m};{k}", german)).encode(encoding))
    table = finish(read_table(path))
    assert_fruit(table)
    assert (table.dataset.name, names_of(table.dataset)) == ("Obst", ("Länge", "Größe"))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ("Höhe", "Maß")),
        ("cp1252", ("durée", "poids")),
        ("cp1252", ("año", "tamaño")),
        ("cp1252", ("Temp °C", "x")),
        ("cp1252", ("µm", "°C")),
        ("cp1252", ("°C", "°F")),
        ("cp1252", ("£", "m²")),
        ("cp1252", ("±µm", "N·m")),
        ("cp1252", ("Größe µm", "°C")),
        ("utf-8", ("µm", "°C")),
        ("cp1250", ("Ładunek", "wiek")),
        ("cp1250", ("šířka µm", "°C")),
        ("big5", ("高度", "等級")),
        ("cp1250", ("délka", "šířka")),
        ("cp1251", ("длина", "ширина")),
        ("cp1253", ("μήκος", "πλάτος")),
        ("cp1254", ("yaş", "ağırlık")),
        ("cp932", ("身長", "体重")),
    ],
)
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_short_header_is_not_drowned_by_the_numbers(tmp_path, encoding, names, end):
    path = tmp_path / "t.csv"
    path.write_bytes((",".join([*names, "y"]) + end + body(end=end) * 20).encode(encoding))
    assert names_of(finish(read_table(path)).dataset) == names


@pytest.mark.parametrize(
    ("encoding", "classes"),
    [("cp1252", ["niña", "niño"]), ("cp932", ["女性", "男性"]), ("cp949", ["남자", "여자"])],
)
def test_short_class_names_are_not_drowned_by_the_numbers(tmp_path, encoding, classes):
    text = HEAD + body().replace("apple", classes[0]).replace("pear", classes[1]) * 20
    (tmp_path / "t.csv").write_bytes(text.encode(encoding))
    assert [
        c.name for c in finish(read_table(tmp_path / "t.csv")).dataset.target.classes
    ] == classes


@pytest.mark.parametrize(
    "names",
    [
        ("C#4", "m#2", "kind"),
        ("C#4", "D#4", "c#5"),
        ("c#hours", "# rooms", "kind"),
        ("C#major", "D#minor", "kind"),
        ("Cm#5", "i#_x", "kind"),
    ],
)
def test_a_sharp_in_an_ordinary_header_is_no_flag(names):
    table = finish(read_table(",".join(names) + "\n" + body()))
    assert_fruit(table)
    assert tuple(column.name for column in table.columns) == names


@pytest.mark.parametrize("row", ["2,y,{0.5}", "2, y {0.5} % few", "{0 2, 1 y}, {0.5}"])
def test_the_weight_of_an_arff_row_is_named(row):
    text = "@relation r\n@attribute a real\n@attribute b {x,y}\n@data\n1,x % {3}\n" + row
    assert 'Row 6 has the weight "{0.5}"' in str(finish(read_table(text)).error)


def test_the_encoding_can_be_chosen(tmp_path):
    path = tmp_path / "t.csv"
    path.write_bytes(("ширина,масса,вид\n" + body()).encode("koi8-r"))
    assert names_of(finish(read_table(path, Choices(encoding="koi8-r"))).dataset)[0] == "ширина"
    for wrong in ("utf-8", "klingon", "hex"):
        assert finish(read_table(path, Choices(encoding=wrong))).error.choice == "encoding"


@pytest.mark.parametrize(
    "typo", ["4.2S", "abc", "inf", "-Infinity", "1e999", "1..5", "1_0", "2 kg"]
)
@pytest.mark.parametrize("row", [2, 3, 9])
@pytest.mark.parametrize("features", [1, 2])
def test_a_typo_is_named_with_its_row_wherever_it_stands(typo, row, features):
    lines = [line.split(",") for line in PLAIN.splitlines()]
    lines[row - 1][0] = typo
    table = finish(read_table("\n".join(",".join([*c[:features], c[2]]) for c in lines)))
    assert f'row {row}, the column "width" has "{typo}"' in str(table.error)


@pytest.mark.parametrize("gap", ["", "NA", "?", "n/a", "NaN", " ", "-", "#N/A", *ERRORS])
@pytest.mark.parametrize("header", [HEAD, ""])
@pytest.mark.parametrize("row", [0, 7])
def test_a_missing_value_keeps_its_row(gap, header, row):
    lines = [line.split(",") for line in body().splitlines()]
    lines[row][0] = gap
    table = finish(read_table(header + "\n".join(map(",".join, lines))))
    assert np.argwhere(np.isnan(values_of(table.dataset))).tolist() == [[row, 0]]
    assert (
        table.rows,
        np.isnan(values_of(table.require())).any(axis=1).sum(),
        table.columns[0].missing,
    ) == (8, 1, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + body(number=german), "3 names, but the rows below it have 5 cells"),
        (HEAD + body(number=grouped(",", ".")), "cells"),
        (PLAIN.replace("2.25", "2,25"), "Row 3 has 4 cells"),
        (PLAIN.replace("2.25", '"2,25"'), '"2,25", but its decimal mark is a point'),
        (PLAIN.replace("2.25", '"2,250"'), '"2,250", which is ambiguous'),
        (PLAIN.replace("980.0,apple", '980.0,"apple'), "Row 3 has a quotation mark"),
        (PLAIN.replace(",", " ").replace("980.0 ", ""), "Row 3 has 2 cells"),
        ("8 2\n" + body("{w} {m} {k}"), "Row 1 has 2 cells"),
        ("x,label\n" + "1.5,a\n2.5-,b\n" * 5, 'row 3, the column "x" has "2.5-"'),
        (HEAD, "no rows"),
        ("\n \n", "empty"),
        ("1\n2\n3\n", "one column"),
        ("a,b\nc,d\ne,f\n", "names rather than sentences"),
        ("width,fruit,mass\n" + body("{w},{k},{m}"), '"mass", a number, or "fruit"'),
        ("x,label\n" + "".join(f"{k / 7},c{k}\n" for k in range(40)), "40 classes"),
        ("x,label\n" + "1.5,0\n2.5,1\n" * 4 + "3.5,O\n", '"O" among numbers'),
        ("1 1:2 2:3\n0 1:4 2:5\n1 1:2 2;3\n", 'Row 3 has "2;3"'),
        ("@relation r\n@attribute a real\n@attribute b {x}\n@data\n1,x\n2\n", "Row 6 has 1 cell"),
    ],
)
def test_an_unreadable_table_names_the_cause(text, cause):
    table = finish(read_table(text))
    assert table.dataset is None
    assert cause in str(table.error)


@pytest.mark.parametrize(
    ("rows", "point", "comma"),
    [
        ("1.020;a\n2.500;b\n", 1.02, 1020),
        ("1,020;a\n2,500;b\n", 1020, 1.02),
        ("1.020\ta\n980\tb\n", 1.02, 1020),
        ('"1,020",a\n"2,500",b\n', 1020, 1.02),
    ],
)
def test_a_mark_that_could_be_either_is_not_guessed(rows, point, comma):
    assert finish(read_table(rows * 2)).error.choice == "decimal"
    for mark, value in (("point", point), ("comma", comma)):
        assert values_of(finish(read_table(rows * 2, Choices(decimal=mark))).dataset)[0, 0] == value


@given(st.from_regex(r"-?[0-9]{1,5}(\.[0-9]{1,4})?", fullmatch=True))
def test_the_short_cut_for_plain_numbers_agrees_with_the_general_way(cell):
    assert read_cell(cell) == read_cell(f" {cell}")
    assert read_cell(cell).value == float(cell)


def test_a_decimal_mark_that_shows_late_applies_to_the_rows_before():
    text = "x\tkind\n" + "1.020\ta\n7\tb\n" * 3000 + "2,5\ta\n" + "3,25\tb\n1.100\ta\n" * 3000
    values = values_of(finish(read_table(text)).dataset)[:, 0]
    assert values.tolist() == [1020, 7] * 3000 + [2.5] + [3.25, 1100] * 3000


@pytest.mark.parametrize("typo", ["1_0", "inf", "x", '"1,5"'])
def test_a_typo_far_down_a_long_table_is_found(typo):
    text = "x,kind\n" + "1.5,a\n,b\n" * 4000 + f"{typo},a\n" + "2.5,b\n" * 100
    assert "row 8,002" in str(finish(read_table(text)).error)


@pytest.mark.parametrize("row", ["£{0}.5,£{0},{1}", "{0}.5£,{0}£,{1}", "{0}.5°,{0}°C,{1}"])
def test_signs_beside_the_numbers_are_the_only_clue_to_the_encoding(tmp_path, row):
    rows = [row.format(k, "ab"[k % 2]) for k in (3, 8, 4, 6)]
    (path := tmp_path / "t.csv").write_bytes("\n".join(["u,v,class", *rows]).encode("cp1252"))
    assert values_of(finish(read_table(path)).dataset)[:2].tolist() == [[3.5, 3], [8.5, 8]]
