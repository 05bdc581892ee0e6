"""Tables of sentences, as people save them."""

import csv
import io

import pytest

from playground.core.task import finish
from playground.files.tables import Choices, read_more_rows, read_table
from tests.sparse_samples import opinions

TEXTS, LABELS = opinions(30)
AWKWARD = [
    '"Great value, they said',
    'It is 5" wide, and "thin".',
    '"So-called" sound, at best',
    'I would say it ends here"',
    "# 1 in my book, by far",
    "'Twas a 'fine' phone for 2, or 3",
    "Warning: it broke; twice",
]


def read(text, **choices):
    return finish(read_table(text, Choices(**choices)))


def rows_of(dataset):
    (column,) = dataset.usual_features
    cells = dataset.table[column], dataset.table[dataset.label]
    return [tuple(each.text(row) for each in cells) for row in range(len(dataset))]


def written(rows, separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue()


def joined(rows):
    return "".join("\t".join(row) + "\n" for row in rows)


@pytest.mark.parametrize("header", [[], [("words", "mood")]])
@pytest.mark.parametrize("label_first", [False, True])
@pytest.mark.parametrize("labels", [LABELS, ["0", "1"] * 15], ids=["words", "digits"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|", "unquoted"])
def test_every_sentence_is_read_whole(separator, labels, label_first, header):
    lines = ["One line, and\nanother with 2, 3 or\n\n4 more", "Nice, small\nand so light"]
    extra = AWKWARD + lines * (separator != "unquoted")
    for texts in ([*TEXTS[:8], TEXTS[0], *extra], [*extra[::-1], *TEXTS[:9]]):
        rows = list(zip(texts, labels, strict=False))
        cells = [row[:: -1 if label_first else 1] for row in header + rows]
        text = joined(cells) if separator == "unquoted" else written(cells, separator)
        assert rows_of(read(text).require()) == rows


def test_a_stray_quotation_mark_far_down_swallows_nothing():
    rows = [*zip(*opinions(700), strict=True), ('"Oh, no', "bad"), ('a 6" one"', "good")]
    assert rows_of(read(joined(rows)).require()) == rows


def test_between_commas_a_stray_quotation_mark_is_refused_by_row():
    rows = written(zip(TEXTS, LABELS, strict=True))
    for stray in ('"it is bad,bad\nit is fine,good\n', '"it is bad,bad\nit is fine",good\n'):
        assert "Row 31 has a quotation mark" in str(read(rows + stray).error)


def test_a_last_sentence_without_a_label_is_one_to_predict():
    rows = [*zip(TEXTS, LABELS, strict=True), ("Note: is this one good?", "")]
    assert rows_of(read(written(rows)).require()) == rows


@pytest.mark.parametrize("count", [2, 4])
def test_a_few_typed_sentences_are_no_category(count):
    rows = list(zip(TEXTS[:count], LABELS, strict=False))
    for order in (1, -1):
        text = written(row[::order] for row in [("text", "mood"), *rows])
        assert rows_of(read(text).require()) == rows


@pytest.mark.parametrize("name", ["Ann Lee {}", "user{}", "blue case {}"])
def test_names_are_not_taken_for_the_text_unless_they_are_chosen(name):
    texts, labels = opinions(40)
    names = map(name.format, range(40))
    text = written([("who", "what", "mood"), *zip(names, texts, labels, strict=True)])
    reading = read(text)
    assert reading.trained == reading.dataset.usual_features == (1,)
    assert 'Left out as text: "who".' in reading.notes
    assert read(text, features=("who", "what")).trained == (0, 1)


def test_a_mostly_empty_column_of_sentences_costs_no_rows():
    extra = ["and it went on a bit", "so it was a long one", *[""] * 28]
    rows = zip(LABELS, TEXTS, extra, [""] * 30, strict=True)
    reading = read(written([("v1", "v2", "", ""), *rows]))
    assert reading.trained == reading.dataset.usual_features == (1,)


def test_names_alone_are_refused_with_the_cause():
    text = "who,team\n" + "".join(f"Ann Lee-{k},{'ab'[k % 2]}\n" for k in range(40))
    assert '"who" has names rather than sentences' in str(read(text).error)


def test_sentences_are_a_feature_by_default_only_where_there_is_no_other():
    text = written([("text", "price", "mood"), *zip(TEXTS, [1.5, 2.5] * 15, LABELS, strict=True)])
    assert read(text).trained == (1,)
    assert read(text, features=("text",)).dataset.table[0].text(0) == TEXTS[0]


def test_wekas_string_attribute_is_trained_on():
    head = "@relation r\n@attribute t string\n@attribute c {bad,good}\n@data\n"
    rows = list(zip(TEXTS, LABELS, strict=True))
    assert rows_of(read(head + "".join(f'"{t}",{c}\n' for t, c in rows)).require()) == rows


NEW = ["Good, so good", '"Not for me', "fine"]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(NEW),
        "\n".join(["Words", *NEW]),
        written([text] for text in ["words", *NEW]),
        written([("n", "words"), *enumerate(NEW)]),
        written((text, "bad") for text in NEW),
        joined((text, "good") for text in NEW),
    ],
)
def test_sentences_to_predict_may_stand_one_on_each_line(text):
    first = read(written([("words", "mood"), *zip(TEXTS, LABELS, strict=True)])).require()
    more = finish(read_more_rows(text, first, (0,), "predict"))
    assert rows_of(more.dataset)[30:] == [(text, "") for text in NEW]


def test_a_short_test_file_without_a_header_keeps_its_first_row():
    first = read(joined(zip(LABELS, TEXTS, strict=True))).require()
    rows = [("It is so good", "good"), ("It is not for me", "bad")]
    more = finish(read_more_rows(joined(row[::-1] for row in rows), first, (1,), "test"))
    assert rows_of(more.dataset)[30:] == rows
