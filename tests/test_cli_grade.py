import csv
import io
import subprocess
import sys
from dataclasses import replace

import pytest

from playground.core.task import finish
from playground.files.lessons import built_in_lessons
from playground.files.lessons.hand_in import Work
from playground.files.lessons.lesson_file import write_student_copy
from tests.command_line import call, json_of, refusal_of, text_of
from tests.homework import hand_in, homework, right_work, saved


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lesson = saved(homework(), tmp_path / "h.lesson")
    hand_in(lesson, tmp_path / "in" / "ada.handin", "Ada", right_work(lesson))
    return lesson


def table_of(line):
    return list(csv.DictReader(io.StringIO(text_of(line))))


def test_the_table_has_a_row_for_each_file(lesson, tmp_path):
    (tmp_path / "in" / "notes.pdf").write_text("%PDF")
    ada, stray = table_of("grade h.lesson in")
    assert ada == {
        "student": "Ada",
        "file": "ada.handin",
        "tasks done": "4",
        "page 1 status": "done",
        "page 1 finding": "the margin is 10 wide",
        "page 2 status": "done",
        "page 2 finding": "0 of 4 held-out points are wrong",
        "page 3 status": "done",
        "page 3 finding": "the points are separable after 1 edit",
        "page 4 status": "done",
        "page 4 finding": "4 is right",
        "page 4 number": "4",
        "page 4 words": "From −2 to 2.",
        "problem": "",
    }
    assert [text for text in stray.values() if text] == ["notes.pdf", "notes.pdf is not a hand-in."]


def test_json_has_the_same_and_the_text_as_typed(lesson, tmp_path):
    hand_in(lesson, tmp_path / "in" / "b.handin", "=B", {4: Work(number="-3", words="=1")})
    result = json_of("grade h.lesson in")
    assert (result["lesson"], result["tasks"], result["notes"]) == ("Homework", 4, [])
    assert result["exercises"][2] == {"page": 3, "title": "XOR", "check": "separable"}
    assert [(h["student"], h["tasks_done"]) for h in result["hand_ins"]] == [("=B", 0), ("Ada", 4)]
    assert result["hand_ins"][0]["pages"][3] == {
        "page": 4,
        "status": "not done",
        "finding": "it is not −3; the answer is 4",
        "number": "-3",
        "words": "=1",
    }


@pytest.mark.parametrize(
    ("typed", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("\t@SUM(A1)", "'@SUM(A1)"),
        ("\u200b+1", "'\u200b+1"),
        ("＝1", "'＝1"),
        ("-1,000", "'-1,000"),
        ("007", "'007"),
        ("1/2", "'1/2"),
        ("1e5", "'1e5"),
        ('It is "so", x₁.\r\nAnd\x1b so.', 'It is "so", x₁.\nAnd  so.'),
    ],
)
def test_students_text_stays_text(lesson, tmp_path, typed, cell):
    hand_in(lesson, tmp_path / "=x.handin", "=Eve", {4: Work(number=typed, words=typed)})
    (row,) = table_of("grade h.lesson *.handin")
    assert (row["student"], row["file"]) == ("'=Eve", "'=x.handin")
    assert row["page 4 number"] == row["page 4 words"] == cell
    assert not any(text.startswith(tuple("=+-@")) for text in row.values())


def test_the_students_copy_is_refused_or_named(lesson, tmp_path):
    finish(write_student_copy(lesson, tmp_path / "s.lesson"))
    assert "students’ copy, which lacks the right numbers" in refusal_of("grade s.lesson in")
    finish(write_student_copy(lesson.without(3), tmp_path / "s.lesson"))
    status, out, err = call("grade s.lesson in")
    assert (status, err) == (0, "s.lesson is the students’ copy, not the teacher’s.\n")
    assert 'Ada,"ada.handin",3,' in out


def test_bad_input_names_its_cause(lesson, tmp_path):
    saved(replace(lesson, pages=(replace(lesson.pages[0], exercise=None),)), tmp_path / "p.lesson")
    (tmp_path / "none").mkdir()
    for line, cause in {
        "grade p.lesson in": "has no exercises",
        "grade h.lesson": "HAND-IN",
        "grade h.lesson nowhere": "There is no file or folder",
        "grade h.lesson none": "There are no hand-ins",
        "grade in h.lesson": "give the lesson first",
        "grade typo in": "There is no lesson typo",
        "in/ada.handin": "Lessons > Grade Hand-Ins",
    }.items():
        assert cause in refusal_of(line)


def test_a_built_in_lesson_is_found_by_its_id(lesson, tmp_path, monkeypatch):
    built_in = replace(built_in_lessons()[0], id="week-1", path=tmp_path / "h.lesson")
    monkeypatch.setattr("playground.cli.grade.built_in_lessons", lambda: [built_in])
    assert table_of("grade week-1 in")[0]["tasks done"] == "4"


def test_grading_loads_no_qt(lesson, tmp_path, request):
    code = (
        "import sys; from playground.cli import main; sys.exit(main() or 'PySide6' in sys.modules)"
    )
    command = [sys.executable, "-c", code, "grade", tmp_path / "h.lesson", tmp_path / "in"]
    subprocess.run(command, check=True, capture_output=True, cwd=request.config.rootpath)
