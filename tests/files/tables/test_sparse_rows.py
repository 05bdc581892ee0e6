"""libsvm and ARFF files past the limits of a dense table."""

import io

import numpy as np
import pytest
from sklearn.datasets import dump_svmlight_file

from playground.core.limits import BadInput
from playground.core.task import finish
from playground.files.tables import Choices, libsvm, read_more_rows, read_table
from tests.sparse_samples import sparse_rows


def read(text, **choices):
    return finish(read_table(text, Choices(**choices)))


def dumped(X, y, **options):
    file = io.BytesIO()
    dump_svmlight_file(X.toarray(), y, file, **options)
    return file.getvalue().decode()


def vectors(dataset):
    return dataset.table[0].vectors[dataset.table[0].cells].toarray()


@pytest.mark.parametrize("zero_based", [False, True])
def test_a_wide_file_reads_as_scikit_learn_wrote_it(zero_based):
    X, y = sparse_rows(900)
    reading = read(dumped(X, y, zero_based=zero_based, comment="a: b", query_id=np.arange(900)))
    dataset = reading.require()
    assert dataset.table.names == ("features", "label") and dataset.target.names == ["0", "1"]
    np.testing.assert_allclose(vectors(dataset), X.toarray(), rtol=1e-15)
    assert dataset.target.y.tolist() == y.tolist()
    assert [str(column.kind) for column in reading.columns] == ["sparse", "number"]
    assert reading.preview[0][0].startswith("0:" if zero_based else "1:")


def test_pairs_may_be_in_any_order_or_absent_and_a_label_may_be_a_number_or_missing():
    dataset = read(
        "1.5 2000:2 1:−1 # one\n\n2.25\n? 3:0 4:1e-3\r\n7.1\t2:+4\n", task="regression"
    ).require()
    expected = np.zeros((4, 2000))
    expected[[0, 0, 2, 3], [1999, 0, 3, 1]] = 2, -1, 0.001, 4
    assert np.array_equal(vectors(dataset), expected) and dataset.table[0].vectors.nnz == 4
    assert np.array_equal(dataset.target.y, [1.5, 2.25, np.nan, 7.1], equal_nan=True)


def test_many_different_labels_are_a_number():
    dataset = read("".join(f"{k / 8} {k + 1}:1 5000:1\n" for k in range(40))).require()
    assert dataset.target.y.tolist() == [k / 8 for k in range(40)] and not dataset.target.classes


def test_a_file_within_the_dense_limits_keeps_its_columns():
    dataset = read("1 1:1 1000:2\n0 2:NA\n").require()
    assert len(dataset.table.columns) == 1_001 and not dataset.table[1].known[1]


@pytest.mark.parametrize(
    "pair",
    ["5:x", "5:nan", "5:1e60", "5:1.2.3", "5:1,5", "5:1_0", "5:", "5", "-5:1", "2:7", "5:1:2"],
)
def test_a_bad_pair_is_refused_by_row(pair):
    error = read("1 1:1 5000:1\n" * 30 + f"0 2:1 {pair}\n").error
    assert str(error).startswith(f'Row 31 has "{pair}"')


def test_the_limits_are_refused_before_any_value_is_read(monkeypatch):
    assert read("1 1:1 200000:1\n0 1:1\n").require().table[0].vectors.shape == (2, 200_000)
    monkeypatch.setattr(libsvm, "collect", None)
    with pytest.raises(BadInput, match="the limit is 200,000 features"):
        read("1 1:1 200001:1\n0 1:1\n")
    monkeypatch.setattr("playground.core.limits.MAX_SPARSE_VALUES", 2)
    with pytest.raises(BadInput, match="3 stored values are too many"):
        read("1 1:1 2000:1\n0 1:1 # at 9:30\n")


def test_the_vectors_are_no_label():
    assert read("1 1:1 2000:1\n0 1:1\n", label=0).error.choice == "label"


@pytest.mark.parametrize("width", [4, 2_000])
@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize(("use", "label"), [("test", "1"), ("predict", "0"), ("predict", "")])
@pytest.mark.parametrize("beyond", ["", "900000:5"])
def test_a_second_file_lines_up_by_index(width, first, use, label, beyond):
    reading = read(f"1 {first}:1 {first + width - 1}:1\n0 2:1\n")
    text = f"{label} 2:7 {beyond}\n"
    more = finish(read_more_rows(text, reading.dataset, reading.trained, use, reading.used))
    table = more.dataset.table
    row = vectors(more.dataset)[2] if width > 4 else table.values(range(4))[2]
    assert row.tolist() == [7 * (j == 2 - first) for j in range(width)]
    assert any("outside the first table's indices" in note for note in more.notes) == bool(beyond)


def test_a_table_of_columns_gives_no_rows_to_sparse_data():
    dataset = read("1 1:1 2000:1\n0 1:1\n").require()
    for text in ("features,label\n1,1\n2,0\n", "1,1\n2,0\n"):
        with pytest.raises(BadInput, match="must be sparse"):
            finish(read_more_rows(text, dataset, (0,), "test"))


@pytest.mark.parametrize("place", [0, 1_500])
def test_a_wide_arff_file_is_sparse_wherever_its_classes_stand(place):
    attributes = [f"@attribute w{j} numeric" for j in range(1_500)]
    attributes.insert(place, "@attribute topic {no,yes}")
    shift, head = int(place == 0), "\n".join(["@relation r", *attributes, "@data\n"])
    dense = ["0"] * 1_499 + ["3"]
    dense.insert(place, "?")
    rows = f"{{{shift} 2}}\n{{{place} yes, {7 + shift} 0.5}}\n{','.join(dense)}\n"
    dataset, expected = read(head + rows).require(), np.zeros((3, 1_500))
    expected[[0, 1, 2], [0, 7, 1_499]] = 2, 0.5, 3
    assert np.array_equal(vectors(dataset), expected)
    assert [dataset.table[1].text(row) for row in range(3)] == ["no", "yes", ""]
    more = finish(read_more_rows(head + rows, dataset, (0,), "test"))
    assert np.array_equal(vectors(more.dataset)[3:], expected)
