"""A table that needs a choice opens the window, which asks for it."""

import sys
from types import SimpleNamespace

import pytest

from playground.cli import main

IN_DOUBT = "age,smoker,cost\n" + "".join(f"{k * 3},{'ny'[k % 2]},{k * k}.5\n" for k in range(9))
TYPO = "u,v,class\n1.5,2,a\n2.S,3,b\n3.5,4,a\n4.5,7,b\n"


@pytest.fixture
def start(tmp_path, monkeypatch):
    def started(text, *options):
        asked = []
        app = SimpleNamespace(run=lambda unread: asked.append(unread) or 0)
        monkeypatch.setitem(sys.modules, "playground.ui.app", app)
        (tmp_path / "t.csv").write_text(text)
        return main([str(tmp_path / "t.csv"), *options]), asked

    return started


@pytest.mark.parametrize("text", [IN_DOUBT, TYPO, "x,class\n1.5,M\n2.5,m\n3.5,F\n"])
def test_the_preview_gets_the_file_and_the_options_for_reading_it(start, text):
    status, [unread] = start(text, "--missing", "-999")
    assert (status, unread.path.name, unread.choices.missing) == (0, "t.csv", ("-999",))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("u,class\n1.5,a\n2.S,b\n3.5,a\n4.5,b\n", []),
        ("name,class\nAnn,a\nBo,b\nCy,a\n", []),
        ("u,class\n1.5,a\n2.5,b,7\n3.5,a\n4.5,b\n", []),
        (IN_DOUBT, ["--label", "height"]),
        (IN_DOUBT, ["--algorithm", "svm"]),
    ],
)
def test_what_the_preview_cannot_settle_is_refused(start, text, options):
    assert start(text, *options) == (2, [])
