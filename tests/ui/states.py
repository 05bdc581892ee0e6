"""The states of the window that are the shortest of room. Each function brings one about."""

from dataclasses import replace
from functools import partial

from playground.session import edits
from tests.ui.homework import open_homework


def data(user, name, **view):
    edits.show_built_in(user.session, name)
    user.session.look(**view)


def crowded(user, name, **view):
    data(user, name, **view)
    user.session.commit(replace(user.session.experiment, test_share=0.3))
    user.session.commit_model(replace(user.session.model, max_steps=50, class_weight="balanced"))


def compared(user, name, **view):
    crowded(user, name)
    for _ in range(3):
        edits.add_model(user.session)
    user.session.look(**view)


def own_line(user):
    data(user, "loans")
    edits.take_line(user.settle().session)


def lesson(user, name, **view):
    user.window.lessons.start(name)
    user.settle().session.look(**view)


def exercise(user, table=False):
    open_homework(user, user.folder)
    if table:
        user.window.points.show_table()


def table(user):
    data(user, "iris")
    user.window.points.show_table()


def form(user):
    data(user, "diabetes")
    user.window.points.predict_point()


STATES = {
    "iris": partial(data, name="iris"),
    "cube and key": partial(data, name="iris", picture="3d", key=True),
    "class weights": partial(crowded, name="loans", panel="errors"),
    "errors": partial(crowded, name="loans", panel="errors", enlarged=True),
    "four models": partial(compared, name="penguins"),
    "side by side": partial(compared, name="loans", layout="side-by-side"),
    "own line": own_line,
    "regression": partial(data, name="houses", panel="landscape"),
    "words": partial(data, name="reviews", sentence="call now to win a free prize"),
    "digits": partial(data, name="digits"),
    "many classes": partial(data, name="digits", picture="score", panel="errors", enlarged=True),
    "table": table,
    "form": form,
    "exercise": exercise,
    "exercise and table": partial(exercise, table=True),
    "lesson, S-curve": partial(lesson, name="rare-class", enlarged=False),
    "lesson, score": partial(lesson, name="score-to-probability", picture="score"),
    "lesson, errors": partial(lesson, name="rare-class", panel="errors", enlarged=True),
    "lesson, words": partial(lesson, name="words-as-features", table=False),
    "lesson, digits": partial(lesson, name="digit-templates"),
    "lesson, iris": partial(lesson, name="one-against-the-rest"),
    "lesson, key": partial(lesson, name="slack-and-hinge", key=True),
    "lesson, choose": partial(lesson, name="what-c-does", panel="choose", enlarged=True),
    "lesson, loss": partial(lesson, name="slack-and-hinge", panel="loss", enlarged=True),
}


def enter(user, state, folder):
    user.folder = folder
    STATES[state](user)
    user.settle().session.seek(None)
    return user.settle()
