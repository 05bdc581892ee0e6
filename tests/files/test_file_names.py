from pathlib import Path

import pytest

from playground.files.file_names import file_named


@pytest.mark.parametrize(
    ("name", "proposed"),
    [
        ("con", "con_.csv"),
        ("NUL .data", "NUL_.data.csv"),
        ("com¹", "com¹_.csv"),
        ("aux?", "aux_.csv"),
        ("control", "control.csv"),
        ("a: b/c. ", "a b c.csv"),
        ("..", "untitled.csv"),
        ("a\udc80", "a.csv"),
    ],
)
def test_a_proposed_name_is_valid_on_windows(name, proposed, tmp_path):
    path = file_named(name, ".csv", tmp_path)
    assert path.name == proposed
    path.touch()
    assert not file_named(name, ".csv", tmp_path).exists()


def test_a_proposed_name_is_short_enough():
    assert len(file_named("😀" * 99, " (teacher).lesson", Path()).name.encode()) <= 255
    assert len(str(file_named("n" * 99, ".playground", Path("/", "f" * 220).absolute()))) <= 259
