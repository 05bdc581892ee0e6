"""Tries a built program from outside, in a folder that has nothing of the checkout."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import openpyxl

from package.project import NAME, BuildError

_PATIENCE_SECONDS = 120
# How each export begins, or for a script something that it holds.
_EXPORTS = {
    "png": b"\x89PNG",
    "svg": b"<svg",
    "pdf": b"%PDF",
    "gif": b"GIF8",
    "csv": b"setosa",
    "py": b"LogisticRegression",
}


@dataclass(frozen=True)
class Program:
    command: Sequence[str | Path]
    environment: Mapping[str, str]
    folder: Path  # Where it runs.

    def output(self, *arguments: str) -> str:
        done = subprocess.run(
            [*self.command, *arguments],
            env=self.environment,
            cwd=self.folder,
            input=b"",
            capture_output=True,
            timeout=_PATIENCE_SECONDS,
        )
        expect(not done.returncode, f"{' '.join(arguments)} failed: {done.stderr.decode()}")
        return done.stdout.decode()

    @contextmanager
    def started(self, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
        process = subprocess.Popen(
            [*self.command, *arguments],
            env=self.environment,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        try:
            yield process
        finally:
            process.kill()
            said = process.communicate(timeout=_PATIENCE_SECONDS)[0].decode()
            expect("Traceback" not in said, f"The window met an error:\n{said}")


def expect(true: object, fault: str) -> None:
    if not true:
        raise BuildError(fault)


def wait_for(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        expect(time.monotonic() < deadline, f"Waited in vain for {what}.")
        time.sleep(0.25)
    print(f"Saw {what}.")


def try_commands(program: Program) -> None:
    """Each reaches a library that is imported late, and that a package could therefore lack."""
    iris = json.loads(program.output("fit", "iris", "--multiclass", "softmax", "--json"))
    expect(iris["errors"] == 4, "Softmax gets 4 of Iris wrong, but not here.")
    for options in ((), ("--algorithm", "svm"), ("--penalty", "l1")):
        words = json.loads(program.output("fit", "reviews", *options, "--json"))
        expect(len(words["coef"][0]) > 1000 and words["errors"] < 150, "A sparse fit went wrong.")
    expect("x₁" in program.output("fit", "xor"), "Piped output is not UTF-8.")

    rows = [("größe", "art"), (1, "Bär"), (2, "Bär"), (8, "Löwe"), (9, "Löwe")]
    text = "".join(f"{size};{kind}\n" for size, kind in rows)
    (program.folder / "old.csv").write_text(text, "utf-16")
    book = openpyxl.Workbook()
    for row in rows:
        book.worksheets[0].append(row)
    book.save(program.folder / "book.xlsx")
    for name in ("old.csv", "book.xlsx"):
        classes = json.loads(program.output("fit", name, "--json"))["classes"]
        expect(classes == ["Bär", "Löwe"], f"{name} was misread.")

    for suffix, sign in _EXPORTS.items():
        program.output("export", "iris", "--full-steps", "-o", f"iris.{suffix}")
        expect(sign in (program.folder / f"iris.{suffix}").read_bytes(), f"No {suffix} export.")
    print("The commands and every export work.")


def try_start(program: Program) -> None:
    """All that can be tried where no program may click in another's window."""
    with program.started() as process:
        time.sleep(15)
        expect(process.poll() is None, "The window did not stay open.")
    print("The window stays open.")


@dataclass(frozen=True)
class Screen:
    display: str

    def do(self, *command: str) -> str:
        variables = os.environ | {"DISPLAY": self.display}
        done = subprocess.run(["xdotool", *command], env=variables, capture_output=True, text=True)
        return done.stdout

    def windows(self, title: str = NAME) -> list[str]:
        return self.do("search", "--onlyvisible", "--name", title).split()

    def focus(self, title: str = NAME) -> str:
        wait_for(f'a window "{title}"', lambda: self.windows(title))
        window = self.windows(title)[0]
        time.sleep(3)
        self.do("windowfocus", "--sync", window)
        return window

    def click(self, window: str) -> None:
        self.do("mousemove", "--window", window, "300", "250", "sleep", "0.5", "click", "1")

    def quit(self) -> None:
        self.focus()
        self.do("key", "ctrl+q")
        wait_for("the window close", lambda: not self.windows())


@contextmanager
def virtual_screen() -> Iterator[Screen]:
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield Screen(f":{server.stdout.readline().strip()}")
        finally:
            server.terminate()


def try_window(program: Program, screen: Screen, home: Path) -> None:
    """What a click did shows in the autosave, which lies somewhere in `home`."""

    def autosaved(name: str, rows: int) -> bool:
        for path in home.rglob("autosave-*.playground"):
            dataset = json.loads(path.read_bytes())["scene"]["experiment"]["dataset"]
            cells = dataset["columns"][0]["numbers"]
            if dataset.get("name", "My points").startswith(name) and len(cells) == rows:
                return True
        return False

    with program.started():
        window = screen.focus()
        screen.click(window)
        wait_for("a click add a point", lambda: autosaved("My points", 29))
        screen.do("key", "i", "sleep", "3")
        screen.click(window)
        wait_for("Iris, with one more flower", lambda: autosaved("Iris", 151))
        # The panel's charts and the solver's source are loaded only now.
        screen.do("key", "ctrl+4", "sleep", "2", "key", "alt+t", "sleep", "1", "key", "o")
        screen.focus("Code")
        screen.do("key", "Escape", "sleep", "1")
        screen.quit()
