"""`--prove`, and the line of progress on a terminal."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest

from playground.cli import progress, separability
from playground.core.separability import questions
from tests.command_line import call, json_of, text_of

posix = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def test_prove_decides_what_the_fixed_work_leaves_undecided(monkeypatch):
    whole = json_of("fit iris")["separability"]
    monkeypatch.setattr(questions, "WORK", 1)
    entry = json_of("fit iris")["separability"][0]
    assert (entry["separable"], entry["fewest_errors"], entry["cut_short"]) == (None, None, True)
    assert "setosa against the rest: undecided; --prove goes on." in text_of("fit iris")
    assert json_of("fit iris --prove")["separability"] == whole


def test_a_long_count_of_the_best_line_waits_for_prove(monkeypatch):
    monkeypatch.setattr(separability, "_MOST_PAIRS", 1)
    assert "not separable; --prove counts the errors of the best line." in text_of("fit moons")
    assert json_of("fit moons --prove")["separability"][0]["fewest_errors"] > 0


def test_a_pipe_gets_no_progress(monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", 0)
    assert call("fit iris")[2] == ""


def on_a_terminal(line, patience=0, interrupt_at=None):
    """The exit status, and all that a terminal of 30 columns is sent as standard error."""
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 30))
    program = (
        "import sys; from playground.cli import main, progress; "
        f"progress.PATIENCE_SECONDS = {patience}; sys.exit(main())"
    )
    command, sent = [sys.executable, "-c", program, *line.split()], ""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=theirs) as process:
        os.close(theirs)
        with suppress(OSError):  # Linux's way to say that the other end has closed.
            while more := os.read(ours, 1024):
                sent += more.decode()
                if interrupt_at and interrupt_at in sent:
                    process.send_signal(signal.SIGINT)
                    interrupt_at = None
    os.close(ours)
    return process.returncode, sent


def left_on_screen(sent):
    line = ""
    for text in sent.split("\r"):
        assert len(text) < 30 and "\n" not in text
        line = text + line[len(text) :]
    assert sent.endswith("\r")
    return line.strip()


@pytest.fixture
def table(tmp_path):
    rows = np.column_stack([np.random.default_rng(0).normal(size=(40, 2)), np.arange(40) % 2])
    np.savetxt(tmp_path / "t.csv", rows, "%g", ",", header="a,b,class", comments="")
    return tmp_path / "t.csv"


@posix
@pytest.mark.parametrize(
    ("line", "activities"),
    [
        ("fit {}", ["Reading", "Training", "Checking separability", "Finding the best line"]),
        ("sweep {} --values 1", ["Reading", "Sweeping"]),
        ("predict {} --at 1,2 --json", ["Reading", "Training"]),
        ("export {0} -o {0}.png", ["Reading", "Drawing"]),
    ],
)
def test_a_terminal_shows_each_activity_on_one_line_that_is_erased(table, line, activities):
    status, sent = on_a_terminal(line.format(table))
    assert (status, left_on_screen(sent)) == (0, "")
    assert all(f"\r{activity}" in sent for activity in activities)


@posix
def test_a_quick_command_shows_nothing():
    assert on_a_terminal("fit iris", patience=1_000) == (0, "")


@posix
def test_an_interrupt_leaves_a_clean_line(table):
    line = f"fit {table} --algorithm perceptron --max-steps 100000"
    status, sent = on_a_terminal(line, interrupt_at="Training: step")
    assert (status, left_on_screen(sent)) == (130, "")
