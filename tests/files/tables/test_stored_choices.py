"""The choices that a version 1 autosave holds still give the points that it had."""

import pytest

from playground.core.data.dataset import Dataset
from playground.core.task import finish
from playground.files.source_table import SourceTable
from playground.files.tables import Choices
from tests.datasets import values_of

ARFF = "@relation r\n@attribute month {01,02}\n@attribute price real\n@data\n"


@pytest.mark.parametrize(
    ("text", "label", "feature"),
    [
        (ARFF + "01,10.5\n02,20.5\n01,30.5\n", 1, 0),
        ("who,,month,price\nAnn,,1,10.5\nBo,,2,20.5\nCy,,1,30.5\n", 3, 2),
    ],
)
def test_its_label_has_classes_and_its_features_are_numbers(tmp_path, text, label, feature):
    (tmp_path / "t").write_text(text)
    choices = Choices(label=label, features=(feature,), task="classification")
    source = SourceTable(tmp_path / "t", None, choices)
    empty = Dataset.of("t", ["month"], ["10.5", "20.5", "30.5"], [], [])
    dataset = finish(source.fill(empty, unnamed_label=True))
    assert (values_of(dataset).tolist(), dataset.target.y.tolist()) == ([[1], [2], [1]], [0, 1, 2])
