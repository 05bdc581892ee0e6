"""The pages of the built-in lessons, with what is needed to recompute their figures."""

import re
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
from scipy.optimize import linprog
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression, Perceptron, Ridge, RidgeClassifier
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from playground.core.data.problem import prepare
from playground.core.separability.fewest_errors import fewest_errors
from playground.core.separability.questions import against_rest
from playground.core.task import finish
from playground.files.lessons import built_in_lessons
from playground.files.lessons.lesson_file import read_lesson
from playground.session.background.training_job import TrainingJob
from tests.oracle import logistic_regression

WORDS = [
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", r"\w+teen", "twenty", "thirty", r"(for|fif|six|seven|eigh|nine)ty"),
    *("hundred", "thousand", "million", "dozen", "half", "twice", "none", "no errors?"),
]
LESSONS = {lesson.id: lesson for lesson in built_in_lessons()}


def n(value, digits=None):
    text = f"{round(float(value), 4) + 0:,.10g}" if digits is None else f"{value:.{digits}f}"
    return text.replace("-", "−")


def pair(values):
    return f"({', '.join(map(n, values))})"


def word(count):
    return WORDS[count]


def no(count):
    return count or "no"


def none(count):
    return count or "none"


@cache
def deck_of(lesson_id):
    return finish(read_lesson(LESSONS[lesson_id].path))


@cache
def run_of(experiment):
    training = TrainingJob(experiment)
    finish(training.work())
    return training.runs()[0]


class Page:
    def __init__(self, page):
        self.page, self.experiment = page, page.scene.experiment
        written = page.exercise.written if page.exercise else ""
        texts = page.title, page.text, page.question, page.answer, written
        self.unchecked = " | ".join(page.plain(text.replace("<sup>", "^")) for text in texts)
        self.limit = page.check and page.check.value
        self.problem = prepare(self.experiment.selection)
        self.X, self.y = self.problem.train.X, self.problem.train.y
        self.signs = 2 * self.y - 1
        self.models, self.model = self.experiment.models, self.experiment.models[0]
        self.line = np.array(self.experiment.line or ())

    def says(self, *phrases):
        for phrase in phrases:
            whole = rf"(?<![\w−])(?<!\d[.,]){re.escape(phrase)}(?!\w|[.,]\d)"
            self.unchecked, found = re.subn(whole, "…", self.unchecked, count=1, flags=re.I)
            assert found, f"{phrase!r} is not in {self.unchecked!r}"

    @property
    def solved(self):
        """The page with its solution on the plot."""
        return Page(
            replace(self.page, scene=replace(self.page.scene, experiment=self.page.solution))
        )

    def zooms_to(self, *place):
        box = self.page.reveal["box"]
        return all(low < value < high for value, (low, high) in zip(place, box, strict=True))

    def margin(self, weights):
        return (self.signs * self.scores(direction(weights))).min()

    def run(self, k=0):
        return run_of(replace(self.experiment, models=(self.models[k],), line=None))

    def end(self, k=0):
        return self.run(k).steps[-1]

    def fit(self, k=0):
        return self.end(k).weights[0]

    def width(self, k=0):
        return 2 / np.linalg.norm(self.fit(k)[:-1])

    def scores(self, weights):
        return self.X @ weights[:-1] + weights[-1]

    def wrong(self, weights):
        return self.X[(self.scores(weights) > 0) != self.y]

    @property
    def separable(self):
        return finish(against_rest(self.problem))[0].separable

    @property
    def fewest(self):
        return finish(fewest_errors(self.X[:, :2], self.y == 1, ())).errors

    @property
    def probed(self):
        place = self.page.reveal["probe"]
        return place, self.line @ (*place, 1)


def separable_labelings(X):
    """Of all labelings, by a linear program. Those with a single class are among them."""
    rows = np.column_stack([X, np.ones(len(X))])

    def separable(signs):
        limits = -np.array(signs)[:, None] * rows, -np.ones(len(X))
        return linprog(np.zeros(rows.shape[1]), *limits, bounds=(None, None)).success

    return [
        tuple((s + 1) // 2 for s in signs)
        for signs in product((-1, 1), repeat=len(X))
        if separable(signs)
    ]


def direction(weights):
    return weights / np.linalg.norm(weights[:-1])


def same_line(one, other, within=1e-4):
    return np.allclose(direction(one), direction(other), atol=within)


def rms(page, points=None):
    points = points or page.problem.train
    predicted = fitted_by_scikit_learn(page, page.model).predict(points.X)
    return f"{np.sqrt(np.mean((predicted - points.y) ** 2)):.3g}"


def sigmoid(page, x):
    return fitted_by_scikit_learn(page, page.model).predict_proba(np.reshape(x, (-1, 1)))[:, 1]


def reference(model):
    if model.algorithm == "logistic":
        if model.penalty == "l1":
            settings = {"solver": "saga", "l1_ratio": 1, "max_iter": 100_000, "random_state": 0}
            return logistic_regression(C=model.C, tol=1e-8, **settings)
        C, weights = model.strength or 1e12, model.class_weight
        plain = logistic_regression(C=C, solver="newton-cholesky", tol=1e-10, class_weight=weights)
        return plain if model.multiclass == "softmax" else OneVsRestClassifier(plain)
    return {
        "perceptron": Perceptron(shuffle=False, tol=None),
        "least-squares": RidgeClassifier(model.strength or 1e-12),
        "svm": SVC(kernel="linear", C=model.C, tol=1e-8),
        "max-margin": SVC(kernel="linear", C=1e6, tol=1e-8),
        "lda": LinearDiscriminantAnalysis(),
    }[model.algorithm]


def fitted_by_scikit_learn(page, model):
    estimator, scaled = reference(model), model.standardize
    if not page.problem.classes:
        estimator = Ridge(model.alpha) if model.strength else LinearRegression(tol=1e-15)
        scaled = scaled or not model.strength  # Without a penalty, scaling changes no prediction.
    scaler = StandardScaler(with_mean=scaled, with_std=scaled)
    return make_pipeline(scaler, estimator).fit(page.X, page.y)
