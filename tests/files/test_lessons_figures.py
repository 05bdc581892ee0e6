"""Every figure that a built-in lesson states, recomputed from the page's own scene.

Each lesson has a function below that builds its phrases from computed values. A phrase must stand
on the page, and is then struck out; any figure that is left over fails the test.
"""

import re
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression, Perceptron, Ridge, RidgeClassifier
from sklearn.metrics import roc_auc_score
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
FIGURE = re.compile(rf"(?<!\bL)[0-9]|\b({'|'.join(WORDS)})s?\b", re.IGNORECASE)
LESSONS = {lesson.id: lesson for lesson in built_in_lessons()}
CHECKS = {}


def checks(function):
    CHECKS[function.__name__.replace("_", "-")] = function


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
        self.unchecked = " | ".join((page.title, page.text, page.question, page.answer))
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


@checks
def number_or_class(flat, squares, formula, classes):
    start = np.sqrt(np.mean((flat.scores(flat.line) - flat.y) ** 2))
    flat.says(f"starts at {start:.3g}", f"below {rms(flat)}")
    residuals = squares.y - squares.scores(squares.fit())
    worst = np.abs(residuals).argmax()
    squares.says(f"The one of {n(squares.X[worst, 0])} m²", f"by {abs(residuals[worst]):.0f}")
    (area,) = formula.problem.unlabeled.X[0]
    formula.says(
        f"{formula.fit()[0]:.3g} thousand", f"{n(area)} m²", f"at {formula.fit() @ (area, 1):.0f}"
    )
    assert np.array_equal(classes.y, flat.y > 330)
    classes.says("limit at 330", f"{n(area)} m²", f"of {sigmoid(classes, area)[0]:.2f}")
    classes.says(f"{classes.end().errors} houses")


@checks
def too_close_a_fit(line, bent, ridge, flat):
    line.says(f"Only {len(line.y)} houses", f"other {len(line.problem.test)}")
    line.says(f"{rms(line)} in training", f"{rms(line, line.problem.test)} held out")
    bent.says(
        f"degree {bent.X.shape[1]}", f"falls to {rms(bent)}", f"to {rms(bent, bent.problem.test)}"
    )
    ridge.says(f"α = {n(ridge.model.alpha)}", f"rises to {rms(ridge)}")
    ridge.says(f"drops to {rms(ridge, ridge.problem.test)}")
    flat.says(f"α is {n(flat.model.alpha)}", f"up at {rms(flat, flat.problem.test)}")


@checks
def score_to_probability(curve, hours, ramp, species):
    w, b = curve.fit()
    curve.says("at 0", "at 1", "the two", f"At {-b / w:.2f} hours", "is zero", "at 0.5")
    middle, top = hours.problem.unlabeled.X[:, 0]
    gains = [np.diff(sigmoid(hours, [x, x + 1]))[0] for x in (middle, top)]
    hours.says(f"at {n(middle)} hours", f"at {n(top)}", f"adds {w:.2f}")
    hours.says(f"by {gains[0]:.2f}", f"only {gains[1]:.2f}")
    assert species.model.multiclass == "softmax"
    species.says("Always 1")


def found_and_false_alarms(page, threshold):
    said = sigmoid(page, page.X) > threshold
    return np.count_nonzero(said & (page.y == 1)), np.count_nonzero(said & (page.y == 0))


@checks
def rare_class(plain, lowered, roc, weighted):
    rare, (found, false) = plain.y.sum(), found_and_false_alarms(plain, 0.5)
    plain.says(
        f"Of {len(plain.y)} loans, {rare}", f"only {rare} times", f"Only {found} of the {rare}"
    )
    plain.says(f"wrong {rare - found + false} times")
    more, more_false = found_and_false_alarms(lowered, lowered.experiment.thresholds.probability)
    lowered.says("of 0.5", "to 0.2", f"finds {more}", f"from {false} to {more_false}")
    roc.says(f"threshold {roc.experiment.thresholds.probability}")
    roc.says(f"is {roc_auc_score(roc.y, sigmoid(roc, roc.X)):.2f}")
    found, false = found_and_false_alarms(weighted, 0.5)
    weighted.says(f"{n(len(plain.y) / rare - 1)} times", f"finds {found}", f"with {false} false")
    assert -weighted.fit()[1] / weighted.fit()[0] < -plain.fit()[1] / plain.fit()[0]


@checks
def slack_and_hinge(slack, hinge, duals, losses):
    short_of = np.maximum(1 - slack.signs * slack.scores(slack.fit()), 0).round(6)
    cross, circle = np.flatnonzero(short_of)
    slack.says(
        f"at {pair(slack.X[cross])}",
        f"of {n(short_of[cross])}",
        "above 1",
        f"with {n(short_of[circle])}",
    )
    pushes = np.abs(fitted_by_scikit_learn(duals, duals.model)[-1].dual_coef_[0])
    full = np.count_nonzero(np.isclose(pushes, duals.model.C))
    duals.says(f"here {n(duals.model.C)}", f"The {full} points", f"the {len(pushes) - full} on")
    assert [model.algorithm for model in losses.models] == ["svm", "logistic", "least-squares"]


@checks
def coin_sorter(drag, score, train):
    low, high = drag.X[drag.y == 0].max(), drag.X[drag.y == 1].min()
    drag.says(f"at {n(-drag.line[1] / drag.line[0])} mm", f"{len(drag.wrong(drag.line))} coins")
    drag.says(f"between {n(low)} and {n(high)} mm")
    (coin,), value = score.probed
    assert score.line[0] == 1 and coin in score.X[score.y == 0]
    score.says(f"minus {n(-score.line[1])}", f"{n(coin)} mm", f"scores {n(value)}", "crosses zero")
    assert -train.fit()[1] / train.fit()[0] == pytest.approx((low + high) / 2)
    train.says(f"{n((low + high) / 2)} mm")


@checks
def pass_or_fail(rule, learned, uneven):
    worth, mark = rule.line[0], -rule.line[-1]
    points = rule.X @ rule.line[:-1]
    assert np.array_equal(points >= mark, rule.y) and set(rule.line[:-1]) == {worth}
    assert np.count_nonzero(points == mark) == len(rule.wrong(rule.line))
    rule.says(f"{rule.X.shape[1]} questions worth {n(worth)} points", f"{n(mark)} points pass")
    rule.says(f"all {len(np.unique(rule.X, axis=0))} patterns", f"minus {n(mark)}")
    rule.says(f"{len(rule.wrong(rule.line))} students", f"exactly {n(mark)} points")
    *w, b = learned.fit()
    assert w == pytest.approx([w[0]] * 5)
    learned.says(f"mark of {n(-b * worth / w[0])}", f"weights of {n(w[0])} and b = {n(b)}")
    learned.says(f"between {n(points[rule.y == 0].max())} and {n(points[rule.y == 1].min())}")
    learned.says(f"multiply by {n(worth / w[0])}")
    first, other, *_, b = uneven.line
    assert np.array_equal(uneven.scores(uneven.line) > 0, uneven.X[:, 0])
    uneven.says(f"{n(first)} points for the first question and {n(other)} for", f"mark at {n(-b)}")
    uneven.says(f"{len(uneven.wrong(uneven.line))} students")


@checks
def draw_a_line(drag, slope, slide, vertical):
    assert drag.separable
    drag.says(f"{word(drag.X.shape[1])} features", f"{len(drag.wrong(drag.line))} points wrong")
    w1, w2, b = slope.line
    slope.says("w₂x₂ + b = 0", f"w = {pair((w1, w2))} and b = {n(b)}", f"is {n(-w1 / w2)}")
    w1, w2, b = slide.line
    sums = slide.X @ (w1, w2)
    circle = np.where(slide.y == 1, sums, np.inf).argmin()
    cross = np.where(slide.y == 0, sums, -np.inf).argmax()
    slide.says(f"With b = {n(b)}", f"−b/w₂ = {n(-b / w2)}", "make no error")
    slide.says(f"Between {n(-sums[circle])} and {n(-sums[cross])}")
    assert sums[(slide.X == (-1, 0)).all(axis=1)] == sums[cross]
    slide.says(f"○ at {pair(slide.X[circle])}", "× at (−1, 0)")
    w1, w2, b = vertical.line
    vertical.says(f"w = {pair((w1, w2))} and b = {n(b)}", f"w₂ = {n(w2)}")
    vertical.says(f"all {len(vertical.wrong(-vertical.line))} points")


@checks
def score_then_sign(sign, confidence, plane, odds):
    shown = sign.page.scene.view.probe
    place, value = sign.probed
    sign.says(f"At {pair(shown)} the score is {n(sign.line @ (*shown, 1))}")
    sign.says(f"score at {pair(place)}", f"score is {n(value)}")
    place, value = confidence.probed
    assert value == confidence.scores(confidence.line)[confidence.y == 1].min()
    confidence.says(f"○ at {pair(place)}", f"only {n(value)}", "away from zero")
    plane.says("height zero")
    odds.says(f"Exactly {n(1 / (1 + np.exp(-0.0)))}: a score of zero")


@checks
def perceptron(steps, standardized, raw):
    start, first, last = (step.weights[0] for step in steps.run().steps)
    assert (
        steps.run().steps[1].detail.points == (0,) and steps.y[0] == 0
    )  # Right, but at a score of 0.
    assert not start.any() and not len(steps.wrong(last))
    one, other = steps.wrong(first)
    steps.says("starts at w = 0", "scores 0", f"The ○ at {pair(one)} and the ○ at {pair(other)}")
    steps.says(
        f"{len(steps.run().steps) - 1} updates end at w = {pair(last[:2])}, b = {n(last[2])}"
    )
    assert standardized.model.standardize and not standardized.end().errors
    standardized.says(f"{word(len(standardized.problem.classes))} species")
    standardized.says(f"After {len(standardized.run().steps) - 1} updates")
    biases = [step.weights[0, -1] for step in raw.run().steps]
    (move,) = set(np.abs(np.diff(biases)))
    assert len(biases) - 1 > 1500 and raw.run().outcome.ending == "converged"
    raw.says(f"by only {n(move)}", "more than 1,500 updates")


@checks
def break_it(whole, broken, restless, settled):
    assert whole.separable and not whole.end().errors and not broken.separable
    assert np.array_equal(broken.X[:-1], whole.X) and broken.y[-1] == 1
    broken.says(f"○ at {pair(broken.X[-1])}")
    assert restless.run().outcome.ending == "step-limit"
    restless.says(f"after {n(len(restless.run().steps) - 1)} updates")
    assert np.array_equal(settled.wrong(settled.fit()), broken.X[-1:])
    settled.says(f"than {settled.fewest} error")


@checks
def regression(coins, plane, descent, overshoot, diverged):
    slope, intercept = np.polyfit(coins.X[:, 0], coins.signs, 1)
    assert coins.fit() == pytest.approx([slope, intercept], rel=1e-4) and not coins.end().errors
    coins.says("target −1", "target +1", f"crosses zero at {n(-intercept / slope, 2)} mm")
    plane.says(f"{word(plane.X.shape[1])} features", "near −1", "near +1", "crosses zero")
    shown = descent.run().steps[: descent.page.until + 1]
    assert all(new.objective < old.objective for old, new in pairwise(shown))
    descent.says(f"w = {pair(descent.model.start[:2])}", f"rate of {n(descent.model.rate)}")
    descent.says(f"go {', '.join(str(step.errors) for step in shown)}, but")
    steps = overshoot.run().steps
    assert overshoot.model.start == descent.model.start
    assert overshoot.page.scene.step == 1 and not steps[1].errors
    overshoot.says(f"rate is {n(overshoot.model.rate)}", f"all {steps[2].errors} wrong")
    assert diverged.run() is overshoot.run() and diverged.run().outcome.ending == "diverged"
    assert all(new.objective > old.objective for old, new in pairwise(steps[2:]))
    diverged.says(f"rate of {n(descent.model.rate)}", f"{no(descent.end().errors)} errors")


@checks
def too_right(turn, charge, lda, svm):
    twelve = Page(deck_of("regression").pages[1])
    assert turn.model.start == pytest.approx(twelve.fit(), abs=1e-3)
    assert turn.separable and not turn.run().steps[0].errors
    turn.says(f"added {len(turn.X) - len(twelve.X)} ○", f"makes {turn.end().errors} errors")
    place, value = charge.probed
    assert not len(charge.wrong(charge.line))
    charge.says("score +1", f"○ at {pair(place)}", f"scores {n(value)}")
    charge.says(f"{n(value - 1)}² = {n((value - 1) ** 2)}")
    lda.says(f"LDA, with {lda.end(0).errors} errors", f"makes {none(lda.end(1).errors)}")
    assert svm.model.start == pytest.approx(turn.fit(), abs=1e-3)
    without = run_of(replace(twelve.experiment, models=svm.models))
    assert same_line(svm.fit(), without.steps[-1].weights[0])
    svm.says(f"with {no(svm.end().errors)} errors")


@checks
def four_algorithms(lda, margin, together, twins):
    middle = (lda.X[lda.y == 0].mean(axis=0) + lda.X[lda.y == 1].mean(axis=0)) / 2
    assert lda.fit() @ (*middle, 1) == pytest.approx(0, abs=1e-9)
    supports = np.count_nonzero(np.isclose(margin.signs * margin.scores(margin.fit()), 1))
    margin.says(f"the {supports} circled", f"band {n(margin.width(), 2)} wide")
    margin.says(f"w = {pair(margin.fit()[:2])}, b = {n(margin.fit()[2])}")
    together.says(f"{none(sum(together.end(k).errors for k in range(4)))} makes an error")
    assert same_line(together.fit(0), together.fit(3))
    assert not any(same_line(together.fit(k), together.fit(k + 1), 0.01) for k in range(3))
    assert same_line(twins.fit(0), twins.fit(1))
    twins.says(f"{word(len(twins.problem.classes))} classes")


@checks
def what_c_does(cheap, middling, dear, both, alpha):
    cheap.says(f"○ at {pair(cheap.X[-1])}", f"C = {n(cheap.model.C)}")
    cheap.says(f"{n(cheap.width(), 2)} wide", f"accepts {cheap.end().errors} error")
    assert np.array_equal(middling.wrong(middling.fit()), cheap.X[-1:])
    inside = [np.sum(p.signs * p.scores(p.fit()) < 0.999) for p in (cheap, middling)]
    assert inside[1] < inside[0]
    middling.says(f"C to {n(middling.model.C)}", f"{n(middling.model.C / cheap.model.C)} times")
    middling.says(f"from {n(cheap.width(), 2)} to {n(middling.width(), 2)}")
    dear.says(f"to {n(dear.model.C)}", f"{n(dear.width(), 2)} wide")
    dear.says(f"{no(dear.end().errors)} errors")
    both.says(f"C = {n(both.models[1].C)} the margin is {n(both.width(1), 2)} wide")
    both.says(f"{no(both.end(1).errors)} errors", f"C = {n(both.model.C)}, on the left")
    assert alpha.width(1) > alpha.width(0)
    alpha.says(f"α = {n(alpha.model.alpha)} or α = {n(alpha.models[1].alpha)}")


@checks
def l1_picks_features(nothing, one, two, four, ridge):
    def kept(page):
        return [
            page.problem.features.names[j].removesuffix(" (cm)")
            for j in page.fit()[:-1].nonzero()[0]
        ]

    for page in (nothing, one, two, four, ridge):
        page.says(f"C = {n(page.model.C)}")
    flowers, features = nothing.X.shape
    nothing.says(f"{word(len(nothing.problem.classes))} species", f"{features} standardized")
    nothing.says(f"{none(len(kept(nothing)))}. Every weight is exactly zero")
    nothing.says(f"{nothing.end().errors} of {flowers} wrong")
    assert kept(one) == ["petal width"] and kept(two) == ["petal length", "petal width"]
    one.says("Petal width", f"{one.end().errors} of {flowers} flowers")
    two.says(f"Petal length, which makes {len(kept(two))} weights", "still exactly zero")
    four.says(f"All {len(kept(four))}, and {four.end().errors} flowers")
    assert ridge.model == replace(one.model, penalty="l2")
    ridge.says(f"be zero? | {none(features - len(kept(ridge)))}", f"all {len(kept(ridge))}")


@checks
def one_against_the_rest(rest, claims, softmax, squares):
    def scores(page):
        return np.column_stack([page.scores(row) for row in page.end().weights])

    alone = ((scores(rest) > 0) != (rest.y[:, None] == range(3))).sum(axis=0)
    rest.says(f"{len(rest.problem.classes)} species", f"{len(rest.end().weights)} models")
    assert rest.problem.classes[alone.argmax()].name == "versicolor"
    assert not finish(against_rest(rest.problem))[1].separable
    rest.says(f"{rest.end().errors} of {len(rest.X)}")
    unclaimed, _, twice = np.bincount((scores(claims) > 0).sum(axis=1))
    claims.says("exactly one model", f"{unclaimed} flowers are claimed by no model")
    claims.says(f"{twice} by two")
    softmax.says(f"all {len(softmax.end().weights)} scores", "add up to 1", "two scores tie")
    assert softmax.end().errors == rest.end().errors
    softmax.says(f"also gets {softmax.end().errors} wrong")
    lost = np.bincount(squares.y[scores(squares).argmax(axis=1) != squares.y])
    assert lost.argmax() == 1
    squares.says("+1 and −1", f"{squares.end().errors} flowers")


@checks
def line_plane_hyperplane(line, plane, hyperplane):
    assert not (line.separable or plane.separable or hyperplane.separable)
    line.says(f"{line.X.shape[1]} features", f"{len(line.X)} flowers", f"{line.end().errors} wrong")
    assert plane.model.start == pytest.approx(np.insert(line.fit(), 2, 0), abs=0.01)
    plane.says(f"from {line.end().errors} to {plane.end().errors}")
    features = hyperplane.X.shape[1]
    hyperplane.says(f"all {features} features", f"in {features} features")
    hyperplane.says(f"{hyperplane.end().errors} errors remain")


@checks
def lift_it(xor, product, rings, bowl, moons):
    assert xor.end().errors == xor.run().steps[0].errors
    xor.says(f"guess gets {xor.run().steps[0].errors} of {len(xor.X)}")
    xor.says(f"still gets {xor.end().errors}", f"gray, gets {xor.fewest}")
    assert np.array_equal(product.X[:, 2] > 0, product.y)
    radii = np.square(rings.X).sum(axis=1)
    assert not rings.separable and radii[rings.y == 0].max() < radii[rings.y == 1].min()
    for page in (product, bowl, moons):
        page.says(f"{no(page.end().errors)} errors")
    moons.says(f"degree {max(len(term[0]) for term in moons.problem.features.terms)}")
    moons.says(f"{moons.X.shape[1]} features", f"line makes {moons.fewest}")


@checks
def separable_is_not_learned(few, more, many):
    held, trained = len(few.problem.test), len(few.X)
    assert not few.separable and more.separable and many.separable
    for page in (few, more, many):
        # Within two standard deviations of tossing a coin.
        assert abs(page.end().test_errors - held / 2) <= np.sqrt(held)
        page.says(f"{page.X.shape[1]} features")
    few.says(f"train on {trained} points", f"{held} more", f"{few.end().errors} of {trained}")
    few.says(f"{few.end().test_errors} of {held}")
    more.says(f"{trained} training points", f"fall to {more.end().errors}")
    more.says(f"{more.end().test_errors} of the {held}")
    # Linearly independent points can be given any scores at all.
    assert np.linalg.matrix_rank(many.X) == trained and not many.end().errors
    many.says(f"{trained} points", f"{many.end().test_errors} of the {held}")


@checks
def words_as_features(first, mixed, order, held, few):
    words, weights = first.problem.features.names, first.fit()
    weight = dict(zip(words, weights, strict=False))

    def score(text):
        return sum(weight[word] for word in re.findall(r"\w+", text.lower())) + weights[-1]

    first.says(f"{len(words):,} features for {len(first.y)} sentences")
    first.says(f"“{max(weight, key=weight.get)}” and “{min(weight, key=weight.get)}.”")
    assert mixed.model == order.model == first.model
    assert score(mixed.page.scene.view.sentence) > 0 > score(order.page.scene.view.sentence)
    mixed.says(f"adds {n(weight['great'], 2)}", f"only {n(-weight['terrible'], 2)}")
    order.says(f"The same, {n(score(order.page.reveal['sentence']), 2)}")
    held.says(f"{held.experiment.test_share:.0%}", f"{held.end().errors} of {len(held.y)} wrong")
    held.says(f"{held.end().test_errors} of {len(held.problem.test)} held out")
    assert held.problem.dimension > len(held.y) and "splendid" not in held.problem.features.names
    kept = np.count_nonzero(few.fit()[:-1])
    assert kept == np.count_nonzero(fitted_by_scikit_learn(few, few.model)[-1].coef_)
    few.says(f"C = {n(few.model.C)}", f"{len(words):,} words", f"Only {kept}")
    few.says(f"{few.end().errors} mistakes")


@checks
def digit_templates(first, closed, moved, held, few):
    fitted = fitted_by_scikit_learn(first, first.model)
    templates, side = fitted[-1].coef_.reshape(10, 8, 8), first.problem.pixels.side

    def read(drawing):
        chances = fitted.predict_proba([drawing])[0]
        return chances.argmax(), n(chances.max(), 3)

    def drawings(page):
        assert page.model == first.model
        return np.array(page.page.scene.view.drawing), np.array(page.page.reveal["drawing"])

    first.says(f"{side} × {side} pixels", f"{first.problem.dimension} features")
    first.says(f"the class {templates[:, 3:5, 3:5].sum(axis=(1, 2)).argmin()}")
    before, after = drawings(closed)
    closed.says("P({}) = {}".format(*read(before)), "P({}) = {}".format(*read(after)))
    closed.says(f"this {read(before)[0]}", f"gray for {read(before)[0]}")
    assert (after >= before).all() and templates[3].ravel() @ (after - before) < 0
    before, after = drawings(moved)
    shift = after.argmax() - before.argmax()
    assert (np.roll(before, shift) == after).all()
    moved.says(f"as a {read(before)[0]}", f"{word(shift)} pixels", f"becomes a {read(after)[0]}")
    held.says(f"{held.experiment.test_share:.0%}", f"C = {n(held.model.C)}")
    held.says(f"{held.end().test_errors} of {len(held.problem.test)} are wrong")
    smoother = replace(held.model, C=0.01)
    errors = run_of(held.experiment.with_model(0, smoother)).steps[-1].test_errors
    held.says(f"C = {n(smoother.C)}", f"only {errors}")
    assert not held.end().errors
    against, toward = (point_class.name for point_class in few.problem.classes)
    few.says(f"{against} from {toward}", f"speaks for {toward}", f"gray for {against}")
    few.says(f"an {toward} is closed and a {against} is open")
    w = few.fit()[:-1]
    assert all(w[j] > 0 and j % side < side / 2 for j in np.argsort(-np.abs(w))[:4])
    few.says(f"Only {np.count_nonzero(w)} of {len(w)}", f"{few.end().errors} of {len(few.y)}")


@checks
def million_points(descent, sgd, sag, newton, race):
    points = len(descent.X)
    descent.says(f"{word(len(descent.problem.classes))} clouds", f"{points:,} points")
    for page in (descent, sgd):
        page.says(f"about {page.end().errors / points:.0%}")
    assert descent.end().passes == len(descent.run().steps) - 1
    sag.says(f"{n(sag.end().passes)} passes")
    assert any(
        new.objective > 1.001 * old.objective for old, new in pairwise(sag.run().steps[::20])
    )
    assert same_line(newton.fit(), descent.fit(), 0.001)
    assert same_line(newton.fit(), sgd.fit(), 0.02) and same_line(newton.fit(), sag.fit(), 0.1)
    assert newton.end().passes < descent.end().passes / 3
    assert race.run(1) is sgd.run() and race.end(0).passes == race.end(1).passes == 1
    assert race.end(0).errors > 2 * race.end(1).errors


@pytest.mark.parametrize("lesson_id", LESSONS)
def test_every_figure_of_a_lesson_comes_out_of_its_scenes(lesson_id):
    pages = [Page(page) for page in deck_of(lesson_id).pages]
    CHECKS[lesson_id](*pages)
    assert [page.unchecked for page in pages if FIGURE.search(page.unchecked)] == []


@pytest.mark.parametrize(
    "text", ["It makes 3.", "Seven remain", "no errors", "all fifty", "x = .5"]
)
def test_a_figure_in_digits_or_words_cannot_go_unchecked(text):
    assert FIGURE.search(text)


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


@pytest.mark.parametrize("lesson_id", LESSONS)
def test_scikit_learn_makes_the_same_errors_on_every_page(lesson_id):
    compared = 0
    for page in map(Page, deck_of(lesson_id).pages):
        for k, model in enumerate(page.models):
            if page.run(k).outcome.ending != "converged" or model.solver != "auto":
                continue
            fitted, step = fitted_by_scikit_learn(page, model), page.end(k)
            ours = (
                (step.errors, step.test_errors)
                if page.problem.classes
                else (step.mse, step.test_mse)
            )
            for points, errors in zip(page.problem.parts, ours, strict=False):
                if len(points):
                    misses = fitted.predict(points.X) - points.y
                    theirs = (
                        np.count_nonzero(misses) if page.problem.classes else np.mean(misses**2)
                    )
                    assert theirs == pytest.approx(errors, rel=1e-4)
            compared += 1
    assert compared
