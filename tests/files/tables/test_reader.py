import io
import random
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pytest
from odf import opendocument
from odf import table as odf_table
from odf.text import P
from sklearn.datasets import dump_svmlight_file

from playground.core.limits import MAX_FILE_BYTES, BadInput
from playground.core.task import finish
from playground.files.tables import Choices, read_more_rows, read_table
from tests.datasets import names_of, usual_of, values_of

ROWS = [["width", "mass", "kind"], *([k + 0.125, 1000 + k * k, "ab"[k // 3]] for k in range(6))]
TEXT = "".join(",".join(map(str, row)) + "\n" for row in ROWS)


def read(source, **choices):
    return finish(read_table(source, Choices(**choices)))


def label_of(text):
    table = read(text)
    return table.columns[table.label].name


def xlsx(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def ods(path, rows):
    document = opendocument.OpenDocumentSpreadsheet()
    sheet = odf_table.Table(name="Data")
    for values in rows:
        row = odf_table.TableRow()
        for value in values:
            is_text = isinstance(value, str)
            kind = {"valuetype": "string"} if is_text else {"valuetype": "float", "value": value}
            cell = odf_table.TableCell(**kind)
            cell.addElement(P(text=str(value)))
            row.addElement(cell)
        sheet.addElement(row)
    document.spreadsheet.addElement(sheet)
    document.save(str(path))


def repacked(data, change):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(result, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return result.getvalue()


@pytest.mark.parametrize(
    ("header", "row", "label"),
    [
        ("target,a,sex", "{two},{x},{word}", "target"),
        ("species,a,sex", "{word},{x},{word}", "species"),
        ("x,y,color", "{x},{two},{word}", "color"),
        ("y,a,b", "{two},{x},{three}", "y"),
        ("sex,age,bought", "{word},{x},{two}", "bought"),
        ("letter,a,b", "{word},{x},{three}", "b"),
        ("letter,a,b", "{word},{three},{x}", "letter"),
        ("a,b,c", "{x},{three},{x}", "c"),
        ("a,b,train", "{x},{three},{two}", "b"),
        ("y,x", "{x},{three}", "y"),
        ("y,a,b", "{x},{x},{x}", "y"),
        ("a,b,target,c", "{two},{x},{x},{word}", "target"),
        ("a,b,c", "{three},{x},{x}", "a"),
        ("a,b,c", "{two},{x},{three}", "c"),
        ("a,b,c", "{x},{two},1", "b"),
        ("a,b,site", "{x},{two},north", "b"),
    ],
)
def test_the_label_is_found_by_name_or_else_by_its_few_values(header, row, label):
    rows = [row.format(x=k / 7, two=k % 2, three=k % 3, word="mf"[k % 2]) for k in range(30)]
    assert label_of("\n".join([header, *rows])) == label


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        (["10", "9", "-1", "2.5"], ["-1", "2.5", "9", "10"]),
        (["1", "1.0", "+1", "0.000e+00"], ["0", "1"]),
        (["b", "Ant", "ant", " ant "], ["ant", "b"]),
        (
            ["stage 10", "Stage 2", "stage 1b", "stage"],
            ["stage", "stage 1b", "Stage 2", "stage 10"],
        ),
        (["10 mg", "0.5 mg", "0.25 mg", "5 mg"], ["0.25 mg", "0.5 mg", "5 mg", "10 mg"]),
        (["-5 °C", "20 °C", "-20 °C", "4 °C"], ["-20 °C", "-5 °C", "4 °C", "20 °C"]),
        (["T-10", "T-9", "10-19", "5-9"], ["5-9", "10-19", "T-9", "T-10"]),
        (["+", "-", "none", "NA"], ["+", "-", "none"]),
        (["é", "e\u0301", "e", "?"], ["e", "é"]),
        (["0", "1", "-", ""], ["0", "1"]),
    ],
)
def test_classes_are_merged_and_sorted_with_numbers_by_value(labels, names):
    text = "x,label\n" + "".join(f"{k}.5,{label}\n" for k, label in enumerate(labels * 2))
    assert [c.name for c in read(text).dataset.target.classes] == names


def test_a_short_count_under_its_own_name_is_a_feature_and_a_long_one_is_an_id():
    def columns(count):
        rows = "".join(f"{k + 1},{k * k / 7},{k % 2}\n" for k in range(count))
        return usual_of(read("hours,x,passed\n" + rows).dataset)[0]

    assert columns(8) == ("hours", "x")
    assert columns(150) == ("x",)


@pytest.mark.parametrize(
    "text",
    [
        "0,0,0\n0,1,0\n1,0,0\n1,1,1\n",
        "1,5,0\n2,6,0\n3,4,1\n4,8,1\n",
        "1,2,cat\n2,1,dog\n3,7,dog\n4,2,fox\n5,1,fox\n",
        "1,2,a\n3,4,b\n5,7,c\n1,9,d\n",
        "1,2,a\n3,4,b\n",
    ],
)
def test_a_few_hand_made_points_keep_every_row_and_coordinate(text):
    points = [[float(cell) for cell in line.split(",")[:2]] for line in text.split()]
    assert values_of(read(text).dataset).tolist() == points


def test_an_id_can_be_chosen_as_a_feature():
    table = read("id,x,label\n1,0.5,a\n2,0.7,b\n", features=("x", "ID"))
    assert table.columns[0].left_out_as == "row ids"
    assert (table.features, table.trained, names_of(table.dataset)) == ((1, 0), (1, 0), ("id", "x"))


def test_a_troubled_table_still_shows_its_columns_and_other_choices_cure_it():
    text = TEXT.replace("2.125", "2.l25")
    table = read(text)
    assert table.dataset is None
    assert [(c.name, c.kind, bool(c.error)) for c in table.columns] == [
        ("width", "number", True),
        ("mass", "number", False),
        ("kind", "category", False),
    ]
    assert table.preview[2] == ("2.l25", "1004", "a")
    assert (table.label, table.features) == (2, (0, 1))
    width = read(text, features=(1,)).dataset.table[0]
    assert width.text(2) == "2.l25" and width.fault == str(table.error)


def test_a_column_that_is_left_out_is_named():
    rows = "".join(f"{k}.5,{'A-7' if k % 2 else k},{k % 2}\n" for k in range(20))
    assert any('"ticket" mixes' in note for note in read("x,ticket,label\n" + rows).notes)


def test_the_header_can_be_declared():
    text = "10,20,30\n1.5,2,0\n2.5,3,1\n3.5,4,0\n4.5,4,1\n"
    assert names_of(read(text, header=True).dataset) == ("10", "20")
    assert read("0,1,2\n1.5,2,0\n2.5,3,1\n3.5,1,2\n", header=False, label=2).rows == 4


def test_columns_of_one_name_stay_apart():
    assert names_of(read("x,x,label\n1,2,a\n3,4,b\n").dataset) == ("x", "x (2)")


def test_libsvm_files_read_as_scikit_learn_wrote_them(tmp_path):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(40, 6)).round(3) * (rng.random((40, 6)) < 0.4)
    X[0], X[1] = 0, 1
    y = rng.choice([-1, 1], 40)
    dump_svmlight_file(X, y, str(tmp_path / "s"), comment="made for a test")
    dataset = read(tmp_path / "s").dataset
    assert np.array_equal(values_of(dataset), X)
    assert np.array_equal(dataset.target.y, y > 0)


def test_workbooks_read_like_text(tmp_path):
    xlsx(tmp_path / "t.xlsx", Data=[[], [None, "Fruit"], *([None, *row] for row in ROWS)])
    ods(tmp_path / "t.ods", ROWS)
    for name in ("t.xlsx", "t.ods"):
        dataset = read(tmp_path / name).dataset
        assert names_of(dataset) == ("width", "mass")
        assert values_of(dataset).tolist() == [row[:2] for row in ROWS[1:]]


def test_the_sheet_with_the_data_is_found_and_another_can_be_chosen(tmp_path):
    path = tmp_path / "t.xlsx"
    xlsx(path, Empty=[], Notes=[["Made by", "Ann"], ["Year", 2024]], Data=ROWS, More=ROWS[:6])
    table = read(path)
    assert (table.used.sheet, table.rows) == ("Data", 6)
    assert read(path, sheet="more").rows == read(path, sheet="4").rows == 5
    assert read(path, sheet="Empty").sheets == ("Empty", "Notes", "Data", "More")


def test_a_workbook_names_a_typo_by_its_own_row(tmp_path):
    xlsx(tmp_path / "t.xlsx", Data=[[], [], *ROWS, ["4.2S", 1, "b"], ROWS[1]])
    assert 'row 10, the column "width" has "4.2S"' in str(read(tmp_path / "t.xlsx").error)


def test_a_workbook_has_missing_values_too(tmp_path):
    xlsx(tmp_path / "t.xlsx", Data=[*ROWS, ["#DIV/0!", -999, "b"]])
    assert np.isnan(values_of(read(tmp_path / "t.xlsx").dataset)[6]).tolist() == [True, False]
    assert np.isnan(
        values_of(read(tmp_path / "t.xlsx", missing=("#DIV/0!", "-999")).dataset)[6]
    ).all()


def test_a_locked_workbook_is_not_called_damaged(tmp_path):
    ods(tmp_path / "t.ods", ROWS)
    locked = {"META-INF/manifest.xml": b"<manifest:encryption-data/>", "content.xml": b"\x9f\x01"}
    old_format = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)
    for content in (
        repacked((tmp_path / "t.ods").read_bytes(), lambda name, part: locked.get(name, part)),
        old_format + "EncryptedPackage".encode("utf-16-le"),
        old_format + bytes.fromhex("0908100000060500") + bytes(12) + bytes.fromhex("2f003600"),
    ):
        (tmp_path / "locked").write_bytes(content)
        with pytest.raises(BadInput, match="protected by a password"):
            read(tmp_path / "locked")
    (tmp_path / "cut").write_bytes(old_format)
    with pytest.raises(BadInput, match="damaged"):
        read(tmp_path / "cut")


def test_a_zipped_table_is_not_called_damaged(tmp_path):
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as archive:
        archive.writestr("t.csv", TEXT)
    with pytest.raises(BadInput, match="unpack it"):
        read(tmp_path / "t.zip")


def test_a_label_merged_down_several_rows_belongs_to_each(tmp_path):
    book = xlsx(tmp_path / "t.xlsx", Data=[[], *([None, *row] for row in ROWS)])
    book["Data"].merge_cells("D3:D5")
    book.save(tmp_path / "t.xlsx")
    assert read(tmp_path / "t.xlsx").dataset.target.counts == (3, 3)


@pytest.mark.parametrize(
    ("limit", "value", "words"), [("MAX_ROWS", 29_999, "rows"), ("MAX_VALUES", 59_999, "values")]
)
def test_one_row_past_a_limit_is_refused_before_the_rest_is_read(monkeypatch, limit, value, words):
    monkeypatch.setattr(f"playground.files.tables.body.{limit}", value)
    rows = ["u,v,kind", *(f"{k}.5,{k % 7}.25,{'ab'[k % 2]}" for k in range(30_000))]
    shares = []
    with pytest.raises(BadInput, match=f"too many {words}"):
        shares.extend(read_table("\n".join(rows)))
    assert max(shares) < 0.5
    assert read("\n".join([*rows[:-1], "", ",,"])).rows == 29_999


def test_input_past_a_limit_is_refused(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    book = xlsx(tmp_path / "far.xlsx", Data=ROWS)
    book["Data"]["XFD1048576"] = 1
    book.save(tmp_path / "far.xlsx")
    ods(tmp_path / "far.ods", ROWS)
    row, cell = b"<table:table-row", b"<table:table-cell"
    (tmp_path / "far.ods").write_bytes(
        repacked(
            (tmp_path / "far.ods").read_bytes(),
            lambda _, part: part.replace(
                row, row + b' table:number-rows-repeated="100000"'
            ).replace(cell, cell + b' table:number-columns-repeated="5000"'),
        )
    )
    for source, limit in (
        (tmp_path / "big.csv", "512 MB"),
        (tmp_path / "far.xlsx", "50,000,000 values"),
        (tmp_path / "far.ods", "50,000,000 values"),
        ("1,a\n" * 2_100_000, "2,000,000 rows"),
        (("1.5," * 1_500 + "a\n") * 3, "1,000 features"),
        ("1 1:1 99999999999:1\n0 1:1\n", "200,000 features"),
    ):
        with pytest.raises(BadInput, match=limit):
            read(source).require()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text nor a workbook"),
        (b"PK\x03\x04 cut short", "damaged workbook"),
        (b"MATLAB 5.0 MAT-file, Platform: posix" + bytes(92), "a MATLAB file.*as CSV"),
        (b"MATLAB 7.3 MAT-file, Platform: PCWIN64" + bytes(90), "a MATLAB file"),
        (b"\x93NUMPY\x01\x00v\x00{'descr': '<f8'}", "a NumPy file"),
        (b"$FL2@(#) IBM SPSS STATISTICS", "an SPSS file"),
        (b"\x1f\x8b\x08\x00", "a compressed file"),
        (b'[{"x": 1, "y": 2}]', "JSON"),
        (b"<!DOCTYPE html>\n<p>1,2</p>", "web page"),
    ],
)
def test_other_kinds_of_file_are_refused(tmp_path, content, cause):
    (tmp_path / "t.csv").write_bytes(content)
    with pytest.raises(BadInput, match=cause):
        read(tmp_path / "t.csv")


def test_a_long_read_reports_rising_progress():
    shares = list(read_table("x,label\n" + "1.5,a\n2.5,b\n" * 20_000))
    assert shares == sorted(shares)
    assert len({share for share in shares if 0 < share < 1}) > 10


SEEDS = [
    TEXT,
    "Title\n\nid;a;b;class\n;cm;g;\n1;1,5;1.020,5;x\n2;2,5;980;y\n3;;7;x\nTotal;4;2000;\n",
    "# a b c\n1 2.5 'x y'\n3 4.5 z\n5 6.5 z\n",
    "4,2,no,yes\n1,2,0\n3,4,1\n5,6,0\n7,8,1\n",
    "a\tb\tc\nc\tc\td\n\t\tclass\n1\t2\tx\n3\t4\ty\n",
    "@relation r\n@attribute a real\n@attribute 'b c' {x,y}\n@data\n1,x\n?,'y'\n{0 2,1 y}\n",
    "Title\nsky,heat,play\n" + "sun,hot,no\nrain,Mild,yes\nfog,mild,no\n" * 4,
    "name,age,port,cost\n" + "".join(f"p{k},{k * 3},{'SQ'[k % 2]},{k}.5\n" for k in range(7)),
    "+1 1:0.5 3:1\n-1 2:1 # c\n+1 qid:1 1:2\n",
]
PIECES = [*",;\t |\n\r\"'#%{}:@.-e09\0é", "\n\n", "NA", "inf", "1e400", "9" * 30, "class", "٣", "²"]


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 5)):
        at = rng.randrange(len(data) + 1)
        match rng.randrange(5):
            case 0:
                del data[at : at + rng.choice([1, 1, 3, 20, 1000])]
            case 1:
                data[at:at] = data[rng.randrange(at + 1) : at]
            case 2:
                data[at : at + 1] = rng.randbytes(1)
            case _:
                data[at : at + rng.randrange(2)] = rng.choice(PIECES).encode()
    return bytes(data)


def fuzz(folder, seed, rounds):
    rng = random.Random(seed)
    xlsx(folder / "t.xlsx", Data=ROWS)
    ods(folder / "t.ods", ROWS)
    books = [(folder / name).read_bytes() for name in ("t.xlsx", "t.ods")]

    def damage(name, part):
        return mutated(part, rng) if "sheet1" in name or name == "content.xml" else part

    for turn in range(rounds):
        if turn % 10:
            data = mutated(rng.choice(SEEDS).encode(), rng)
        else:
            data = repacked(rng.choice(books), damage) if turn % 20 else mutated(books[0], rng)
        (folder / "fuzzed").write_bytes(data)
        choices = rng.choice([{}, {}, {"header": True}, {"header": False}, {"decimal": "comma"}])
        choices |= rng.choice([{}, {"label": 0}, {"task": "regression"}, {"features": (1,)}])
        try:
            table = read(folder / "fuzzed", **choices)
            dataset = table.require()
        except BadInput as error:
            assert str(error).endswith(".") and str(error).isprintable(), data
        else:
            assert (len(dataset), len(table.trained)) == (table.rows, len(table.features)), data
            assert not np.isinf(values_of(dataset)).any(), data
            assert all(len(row) == len(table.columns) for row in table.preview), data
            more, use = mutated(data, rng).decode(errors="replace"), rng.choice(["test", "predict"])
            with suppress(BadInput):
                assert finish(read_more_rows(more, dataset, table.trained, use)).rows, more


def test_damaged_files_are_read_or_refused_in_one_sentence(tmp_path):
    fuzz(tmp_path, seed=0, rounds=1_000)
