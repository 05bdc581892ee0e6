"""With the verdict hidden, no text says whether a line can separate the points, or how well."""

import re
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QWidget

from playground.core.data.target import TargetKind
from playground.core.locks import UNLOCKED
from playground.core.models.algorithms import ALGORITHMS
from playground.core.models.model import Model
from playground.core.scene import PANELS
from playground.ui.drawing.renderer import Renderer
from tests.ui.locked_pages import LABELS, VERDICT, begin, page, six_points

TELLING = re.compile(
    r"separab|separates|overlap|does better|fewest errors per|best \w+ for|never settles|"
    r"would settle|no optimum|wrong side, so|widest band|best possible",
    re.IGNORECASE,
)
_SERVING = [name for name, row in ALGORITHMS.items() if TargetKind.CLASSES in row.targets]
MODELS = {name: replace(Model().switched_to(name), max_steps=200) for name in _SERVING} | {
    "no penalty": replace(Model().switched_to("logistic"), penalty="none"),
    "hasty perceptron": replace(Model().switched_to("perceptron"), max_steps=1),
}
SHOWN = {"proof": True, "best_line": True, "pairs": True, "key": True}


@pytest.fixture
def telling(monkeypatch):
    """Gives the texts, written, painted or spoken, that tell the verdict."""
    painted, paint = [], Renderer.text

    def text(renderer, words, *args, **kwargs):
        painted.append(words)
        return paint(renderer, words, *args, **kwargs)

    def read(window):
        painted.clear()
        window.grab()
        found = set(painted)
        for each in window.findChildren(QWidget):
            if each.isVisible():
                found |= {each.accessibleName(), each.accessibleDescription(), each.toolTip()}
                found.add(each.property("text") or "")
        # What an algorithm is for is the same on any points.
        general = [row.description for row in ALGORITHMS.values()]
        found = {" ".join(words.split()) for words in found}
        return {w for w in found if TELLING.search(w) and not any(g in w for g in general)}

    monkeypatch.setattr(Renderer, "text", text)
    return read


@pytest.mark.parametrize("labels", LABELS)
def test_no_algorithm_gives_it_away_anywhere(user, telling, labels, tmp_path):
    window, session, script = user.window, user.session, tmp_path / "fit.py"
    assert telling(begin(user, page(UNLOCKED, six_points(labels))).window)
    for name, model in MODELS.items():
        begin(user, page(VERDICT, six_points(labels, models=(model,)), **SHOWN))
        views = [{"panel": panel} for panel in PANELS if panel != "choose" or name == "svm"]
        for view in [*views, {"picture": "3d"}, {"picture": "score"}]:
            session.look(**view)
            assert not telling(user.settle().window), (name, view)
        for step in (0, 1):
            session.seek(step)
            assert not telling(user.settle().window), (name, step)
        window.exports.write(script)
        user.settle()
        assert not TELLING.search(script.read_text("utf-8").split('"""')[1]), name


def test_nor_does_a_presentation(user, telling):
    begin(user, page(VERDICT, six_points("mixed"), **SHOWN)).key("F11", "W", "M")
    assert not telling(user.settle().window)


def test_what_training_shows_stays(user):
    begin(user, page(VERDICT, six_points(models=(MODELS["no penalty"],))))
    assert user.headline == "0 of 6 wrong"
    assert user.sentence.endswith("Without a penalty the weights keep growing.")
    (widest,) = (m for m in MODELS.values() if m.spec.has_objective and m.spec.if_not_separable)
    begin(user, page(VERDICT, six_points("mixed", models=(widest,))))
    assert user.sentence == "Training ended without weights."
    assert not user.window.captions.remedy.isVisible()


def test_it_is_gone_before_anything_is_painted_however_the_page_arrives(user, telling):
    """The pages show the same points, so the last one's frame would tell as much as a new one."""
    session, lessons, mixed = user.session, user.window.lessons, six_points("mixed")
    other = replace(mixed, seed=1)
    begin(user, page(UNLOCKED, other, **SHOWN), page(VERDICT, mixed), page(UNLOCKED, other))
    shown = []
    session.framed.connect(lambda frame: shown.append((session.locks.verdict, frame)))
    for arrive, leave in (
        (lessons.advance, lessons.advance),
        (session.undo, session.undo),
        (session.redo, lessons.close_lesson),
    ):
        assert telling(user.settle().window)
        arrive()
        assert session.frame.verdict_hidden and session.frame_with_steps.verdict_hidden
        assert not telling(user.window) and not telling(user.settle().window)
        leave()
    assert all(frame.verdict_hidden for hidden, frame in shown if hidden)


def test_the_answer_brings_it_back_and_going_back_hides_it_at_once(user, telling):
    begin(user, page(VERDICT, six_points("mixed"), answer="No.")).key("PgDown")
    assert telling(user.settle().window)
    user.window.lessons.go_back()
    assert not telling(user.window)


@pytest.mark.parametrize(("labels", "name"), [("apart", "no penalty"), ("mixed", "perceptron")])
def test_the_same_endings_do_tell_it_on_an_open_page(user, labels, name):
    begin(user, page(UNLOCKED, six_points(labels, models=(MODELS[name],))))
    assert TELLING.search(user.sentence)
