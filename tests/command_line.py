"""Runs the command line in this process."""

import contextlib
import io
import json
import shlex
import sys
from types import SimpleNamespace

import pytest

from playground.cli import main


def call(line):
    """The exit status, standard output and standard error."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main(shlex.split(line))
    return status, out.getvalue(), err.getvalue()


def text_of(line):
    status, out, err = call(line)
    assert (status, err) == (0, "")
    return out


def json_of(line):
    return json.loads(text_of(f"{line} --json"), parse_constant=pytest.fail)


def refusal_of(line):
    status, out, err = call(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    return err


def window_scene(line, monkeypatch):
    """What the window would open on."""
    scenes = []
    app = SimpleNamespace(run=lambda scene, *rest, **named: scenes.append(scene) or 0)
    monkeypatch.setitem(sys.modules, "playground.ui.app", app)
    text_of(line)
    return scenes[0]
