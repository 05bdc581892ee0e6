"""Every figure that a built-in lesson states, recomputed from the page's own scene.

Each lesson has a function below that builds its phrases from computed values. A phrase must stand
on the page, and is then struck out; any figure that is left over fails the test.
"""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from playground.core.separability.questions import against_rest
from playground.core.task import finish
from playground.core.training.sweep import sweep
from tests.files.lesson_pages import (
    LESSONS,
    WORDS,
    Page,
    deck_of,
    fitted_by_scikit_learn,
    n,
    no,
    none,
    pair,
    rms,
    run_of,
    same_line,
    separable_labelings,
    sigmoid,
    word,
)

FIGURE = re.compile(rf"(?<!\bL)[0-9]|\b({'|'.join(WORDS)})s?\b", re.IGNORECASE)
CHECKS = {}


def checks(function):
    CHECKS[function.__name__.replace("_", "-")] = function


@checks
def number_or_class(flat, squares, formula, classes):
    start = np.sqrt(np.mean((flat.scores(flat.line) - flat.y) ** 2))
    assert flat.solved.line == pytest.approx(flat.fit(), abs=0.005)
    flat.says(f"down to {n(flat.limit)}", f"starts at {start:.3g}", f"below {rms(flat)}")
    residuals = squares.y - squares.scores(squares.fit())
    worst = np.abs(residuals).argmax()
    squares.says(f"The one of {n(squares.X[worst, 0])} m²", f"by {abs(residuals[worst]):.0f}")
    assert squares.zooms_to(squares.X[worst, 0], squares.y[worst])
    (area,) = formula.problem.unlabeled.X[0]
    formula.says(
        f"{formula.fit()[0]:.3g} thousand", f"{n(area)} m²", f"at {formula.fit() @ (area, 1):.0f}"
    )
    (larger,) = formula.solved.problem.unlabeled.X[0]
    formula.says(f"{n(larger - area)} m² more", f"to {formula.fit() @ (larger, 1):.0f}")
    assert np.array_equal(classes.y, flat.y > 330)
    classes.says("limit at 330", f"{n(area)} m²")
    assert sigmoid(classes, area)[0] > 0.5
    classes.says(f"{classes.end().errors} houses")


@checks
def too_close_a_fit(line, bent, ridge, flat):
    line.says(f"Only {len(line.y)} houses", f"other {len(line.problem.test)}")
    line.says(f"{rms(line)} in training", f"{rms(line, line.problem.test)} held out")
    bent.says(
        f"degree {bent.X.shape[1]}", f"falls to {rms(bent)}", f"to {rms(bent, bent.problem.test)}"
    )
    solved = ridge.solved
    ridge.says(f"down to {n(ridge.limit)}", f"rises to {rms(solved)}")
    ridge.says(f"to {rms(solved, solved.problem.test)} at α = {n(solved.model.alpha)}")
    best = finish(sweep(flat.problem, flat.model)).best
    assert ridge.model.alpha < best < flat.model.alpha
    flat.says(f"α is {n(flat.model.alpha)}", f"up at {rms(flat, flat.problem.test)}")


@checks
def score_to_probability(curve, hours, ramp, species):
    w, b = curve.fit()
    curve.says("at 0", "at 1", "the two", f"At {-b / w:.2f} hours", "is zero", "at 0.5")
    middle, top = hours.problem.unlabeled.X[:, 0]
    gains = [np.diff(sigmoid(hours, [x, x + 1]))[0] for x in (middle, top)]
    hours.says(f"at {n(middle)} hours", f"at {n(top)}", f"adds {w:.2f}")
    assert hours.solved.problem.unlabeled.X[:, 0].tolist() == [middle + 1, top + 1]
    hours.says(f"but {gains[0]:.2f}", f"only {gains[1]:.2f}")
    assert species.model.multiclass == "softmax"
    species.says("Always 1")


def found_and_false_alarms(page, threshold):
    said = sigmoid(page, page.X) > threshold
    return np.count_nonzero(said & (page.y == 1)), np.count_nonzero(said & (page.y == 0))


@checks
def rare_class(plain, lowered, bank, roc, weighted):
    rare, (found, false) = plain.y.sum(), found_and_false_alarms(plain, 0.5)
    plain.says(
        f"Of {len(plain.y)} loans, {rare}", f"only {rare} times", f"Only {found} of the {rare}"
    )
    plain.says(f"the trained model, {rare - found + false} times")
    usual, low = (each.experiment.thresholds.probability for each in (lowered, lowered.solved))
    more, more_false = found_and_false_alarms(lowered, low)
    lowered.says(f"of {usual}", f"of {low}", f"finds {more}", f"from {false} to {more_false}")
    lowest = bank.solved.experiment.thresholds.probability
    most, most_false = found_and_false_alarms(bank, lowest)
    bank.says(f"of {lowest}", f"finds {most}", f"with {most_false} false", "way to 0")
    assert roc.experiment.thresholds.probability == low and found < more and false < more_false
    roc.says(f"is at {low}", f"go at {roc.solved.experiment.thresholds.probability}")
    roc.says(f"curve, {roc_auc_score(roc.y, sigmoid(roc, roc.X)):.2f}")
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
    assert slack.zooms_to(*slack.X[cross]) and slack.zooms_to(*slack.X[circle])
    assert duals.page.reveal["probe"] == tuple(slack.X[circle])
    (moved,) = np.flatnonzero((hinge.X != hinge.solved.X).any(axis=1))
    assert hinge.y[moved] and hinge.solved.fit() == pytest.approx(hinge.fit(), abs=1e-6)
    hinge.says(f"○ at {pair(hinge.X[moved])} out to {pair(hinge.solved.X[moved])}")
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
def pass_or_fail(table, rule, learned, uneven):
    worth, mark = rule.line[0], -rule.line[-1]
    points = rule.X @ rule.line[:-1]
    assert np.array_equal(points >= mark, rule.y) and set(rule.line[:-1]) == {worth}
    assert np.count_nonzero(points == mark) == len(rule.wrong(rule.line))
    assert table.experiment == rule.experiment and set(table.X.ravel()) == {0, 1}
    table.says("a 1 for", f"worth {n(worth)} points", f"mark, {n(mark)}", "above zero")
    table.says(f"{table.X.shape[1]} features")
    rule.says(f"all {len(np.unique(rule.X, axis=0))} patterns", f"total of {n(mark)}")
    rule.says(f"{len(rule.wrong(rule.line))} students", "exactly 0")
    assert not len(rule.wrong(rule.solved.line))
    rule.says(f"mark at {n(-rule.solved.line[-1])}")
    *w, b = learned.fit()
    assert w == pytest.approx([w[0]] * 5)
    learned.says(f"mark of {n(-b * worth / w[0])}", f"weights of {n(w[0])} and b = {n(b)}")
    learned.says(f"between {n(points[rule.y == 0].max())} and {n(points[rule.y == 1].min())}")
    learned.says(f"multiply by {n(worth / w[0])}")
    first, other, *_, b = uneven.line
    assert np.array_equal(uneven.scores(uneven.line) > 0, uneven.X[:, 0])
    name = uneven.problem.features.names[0]
    uneven.says(f"{n(first)} points for {name} and {n(other)} for", f"mark at {n(-b)}")
    uneven.says(f"{name} alone totals {n(first)}", f"only {n(uneven.line[1:-1].sum())}")
    uneven.says(f"{len(uneven.wrong(uneven.line))} students")


@checks
def draw_a_line(drag, slope, slide, vertical):
    assert drag.separable
    drag.says(f"{word(drag.X.shape[1])} features", f"{len(drag.wrong(drag.line))} points wrong")
    w1, w2, b = slope.line
    slope.says("w₂x₂ + b = 0", f"w = {pair((w1, w2))} and b = {n(b)}", f"is {n(-w1 / w2)}")
    doubled, place = slope.solved.line, slope.page.scene.view.probe
    assert np.array_equal(doubled, 2 * slope.line)
    slope.says(f"w = {pair(doubled[:2])} the score at {pair(place)}")
    slope.says(f"from {n(slope.line @ (*place, 1))} to {n(doubled @ (*place, 1))}")
    w1, w2, b = slide.line
    sums = slide.X @ (w1, w2)
    circle = np.where(slide.y == 1, sums, np.inf).argmin()
    cross = np.where(slide.y == 0, sums, -np.inf).argmax()
    slide.says(f"With b = {n(b)}", f"−b/w₂ = {n(-b / w2)}", "make no error")
    slide.says(f"Between {n(-sums[circle])} and {n(-sums[cross])}")
    assert slide.solved.line.tolist() == [w1, w2, -sums[cross]]
    slide.says(
        f"At b = {n(-sums[cross])}", f"At {n(-sums[circle])}", f"○ at {pair(slide.X[circle])}"
    )
    w1, w2, b = vertical.line
    vertical.says(f"w = {pair((w1, w2))} and b = {n(b)}", f"w₂ = {n(w2)}")
    assert np.array_equal(vertical.solved.line, -vertical.line)
    vertical.says(f"all {len(vertical.wrong(-vertical.line))} points")


@checks
def score_then_sign(sign, confidence, plane, odds):
    shown = sign.page.scene.view.probe
    place, value = sign.probed
    assert sign.limit == value
    sign.says(f"At {pair(shown)} the score is {n(sign.line @ (*shown, 1))}")
    sign.says(f"score at {pair(place)}", f"score is {n(value)}")
    place, value = confidence.probed
    assert value == confidence.scores(confidence.line)[confidence.y == 1].min()
    confidence.says(f"○ at {pair(place)}", f"only {n(value)}", "away from zero")
    plane.says("height zero")
    odds.says(f"Exactly {n(1 / (1 + np.exp(-0.0)))}: a score of zero")


@checks
def perceptron(steps, second, standardized, raw):
    start, first, last = (step.weights[0] for step in steps.run().steps)
    assert (
        steps.run().steps[1].detail.points == (0,) and steps.y[0] == 0
    )  # Right, but at a score of 0.
    assert not start.any() and not len(steps.wrong(last))
    one, other = steps.wrong(first)
    steps.says("starts at w = 0", "scores 0", f"The ○ at {pair(one)} and the ○ at {pair(other)}")
    assert second.run() is steps.run() and steps.page.until == second.page.scene.step == 1
    assert np.array_equal(last - first, [*one, 1])
    second.says(f"w = {pair(first[:2])} and b = {n(first[2])}", f"○ at {pair(one)}", "1 to b")
    second.says(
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
    settled.says(f"makes {settled.fewest} error")


@checks
def regression(coins, plane, descent, landscape, overshoot, diverged):
    slope, intercept = np.polyfit(coins.X[:, 0], coins.signs, 1)
    assert coins.fit() == pytest.approx([slope, intercept], rel=1e-4) and not coins.end().errors
    coins.says("target −1", "target +1", f"crosses zero at {n(-intercept / slope, 2)} mm")
    plane.says(f"{word(plane.X.shape[1])} features", "near −1", "near +1", "crosses zero")
    shown = descent.run().steps[: descent.page.until + 1]
    assert all(new.objective < old.objective for old, new in pairwise(shown))
    descent.says(f"w = {pair(descent.model.start[:2])}", f"rate of {n(descent.model.rate)}")
    descent.says(f"go {', '.join(str(step.errors) for step in shown)}, but")
    strides = [np.linalg.norm(b.weights - a.weights) for a, b in pairwise(landscape.run().steps)]
    assert landscape.run() is descent.run() and strides == sorted(strides, reverse=True)
    steps = overshoot.run().steps
    assert overshoot.model.start == descent.model.start
    assert overshoot.page.scene.step == 1 and not steps[1].errors
    overshoot.says(f"rate is {n(overshoot.model.rate)}", f"all {steps[2].errors} wrong")
    assert diverged.run() is overshoot.run() and diverged.run().outcome.ending == "diverged"
    assert all(new.objective > old.objective for old, new in pairwise(steps[2:]))
    assert diverged.solved.run() is descent.run()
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
    assert charge.limit == (value - 1) ** 2
    charge.says(f"{n(value - 1)}² = {n((value - 1) ** 2)}")
    lda.says(f"LDA, with {lda.end(0).errors} errors", f"makes {none(lda.end(1).errors)}")
    assert svm.model.start == pytest.approx(turn.fit(), abs=1e-3)
    without = run_of(replace(twelve.experiment, models=svm.models))
    assert same_line(svm.fit(), without.steps[-1].weights[0])
    svm.says(f"makes {no(svm.end().errors)} errors")


@checks
def four_algorithms(lda, own, margin, together, twins):
    middle = (lda.X[lda.y == 0].mean(axis=0) + lda.X[lda.y == 1].mean(axis=0)) / 2
    assert lda.fit() @ (*middle, 1) == pytest.approx(0, abs=1e-9)
    assert same_line(own.line, lda.fit(), 0.3) and same_line(own.solved.line, margin.fit())
    own.says(f"margin of {n(own.margin(own.line), 2)}", f"margin of {n(own.limit)}")
    own.says(f"up to {n(margin.width() / 2, 2)}")
    supports = np.count_nonzero(np.isclose(margin.signs * margin.scores(margin.fit()), 1))
    margin.says(f"the {supports} circled", f"band is {n(margin.width(), 2)} wide")
    together.says(f"all {word(len(together.models))} algorithms")
    together.says(f"{none(sum(together.end(k).errors for k in range(4)))} makes an error")
    # The lines fan out, with logistic regression between LDA and maximum margin.
    angles = [np.degrees(np.arctan2(*together.fit(k)[1::-1])) for k in (0, 3, 2, 1)]
    assert np.diff(angles).min() > 15
    assert same_line(twins.fit(0), twins.fit(1))
    twins.says(f"{word(len(twins.problem.classes))} classes")


@checks
def what_c_does(cheap, middling, dear, wide, both, alpha):
    cheap.says(f"○ at {pair(cheap.X[-1])}", f"C = {n(cheap.model.C)}")
    cheap.says(f"{n(cheap.width(), 2)} wide", f"accepts {cheap.end().errors} error")
    assert np.array_equal(middling.wrong(middling.fit()), cheap.X[-1:])
    inside = [np.sum(p.signs * p.scores(p.fit()) < 0.999) for p in (cheap, middling)]
    assert inside[1] < inside[0]
    middling.says(f"C to {n(middling.model.C)}", f"{n(middling.model.C / cheap.model.C)} times")
    middling.says(f"from {n(cheap.width(), 2)} to {n(middling.width(), 2)}")
    dear.says(f"to {n(dear.model.C)}", f"{n(dear.width(), 2)} wide")
    dear.says(f"{no(dear.end().errors)} errors")
    solved = wide.solved
    wide.says(f"C = {n(wide.model.C)} again", f"at least {n(wide.limit)} wide")
    wide.says(f"C = {n(solved.model.C)} it is {n(solved.width(), 2)} wide")
    assert np.count_nonzero(solved.signs * solved.scores(solved.fit()) > 1.001) == 1
    (asked,) = both.solved.problem.unlabeled.X
    assert both.fit(0) @ (*asked, 1) < 0 < both.fit(1) @ (*asked, 1)
    both.says(f"C = {n(both.models[1].C)} the margin is {n(both.width(1), 2)} wide")
    both.says(f"{no(both.end(1).errors)} errors", f"C = {n(both.model.C)}, on the left")
    assert alpha.width(1) > alpha.width(0)
    alpha.says(f"α = {n(alpha.model.alpha)} or α = {n(alpha.models[1].alpha)}")


@checks
def l1_picks_features(nothing, one, two, four, choose, ridge):
    def kept(page):
        return [
            page.problem.features.names[j].removesuffix(" (cm)")
            for j in page.fit()[:-1].nonzero()[0]
        ]

    for page in (nothing, one, two, four, choose, ridge):
        page.says(f"C = {n(page.model.C)}")
    flowers, features = nothing.X.shape
    nothing.says(f"{word(len(nothing.problem.classes))} species", f"{features} standardized")
    nothing.says(f"{none(len(kept(nothing)))}. Every weight is exactly zero")
    nothing.says(f"{nothing.end().errors} of {flowers} wrong")
    assert kept(one) == ["petal width"] and kept(two) == ["petal length", "petal width"]
    one.says("Petal width", f"{one.end().errors} of {flowers} flowers")
    two.says(f"Petal length, which makes {len(kept(two))} weights", "still exactly zero")
    four.says(f"All {len(kept(four))}, and {four.end().errors} flowers")
    swept = finish(sweep(choose.problem, choose.model))
    accuracy = max(entry.cv_accuracy for entry in swept.entries)
    assert swept.best == choose.solved.model.C
    choose.says(f"C = {n(swept.best)}, with {accuracy:.0%} right")
    assert ridge.limit == features - len(kept(ridge))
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
    claims.says("exactly one model", f"the {unclaimed} flowers in violet diamonds")
    claims.says(f"{twice} others by two")
    assert claims.page.reveal == {"unclaimed": True}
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
    moons.says(f"{moons.X.shape[1]} features", f"gray, makes {moons.fewest}")


@checks
def shatter(triangle, row, corners, count, inside, space, hexagon):
    def share(page):
        return f"{len(separable_labelings(page.X))} of {2 ** len(page.X)}"

    assert triangle.limit == len(separable_labelings(triangle.X)) == 2 ** len(triangle.X)
    triangle.says(f"All {n(triangle.limit)}", f"{len(triangle.X)} points")
    assert np.flatnonzero(row.y != row.solved.y) == row.X[:, 0].argmax()
    row.says(f"{len(row.X)} points", share(row))
    corners.says(f"{len(corners.X)} points", f"at most {n(corners.limit)} points")
    working = separable_labelings(count.X)
    assert count.limit == len(working) == 2 ** len(count.X) - 2
    assert not {tuple(count.y), tuple(count.solved.y)} & set(working)
    assert np.array_equal(count.y, corners.solved.y) and (count.y != count.solved.y).all()
    count.says(f"{len(count.X)} points", f"2^{len(count.X)} = {2 ** len(count.X)}", n(count.limit))
    inside.says(f"place {len(inside.X)} points", "with one inside", share(inside))
    inside.says(f"No {len(inside.X)} points")
    lifted = space.solved.X
    assert len(separable_labelings(lifted)) == 2 ** len(lifted) and not space.separable
    assert space.limit == len(lifted) == lifted.shape[1] + 1 and not space.solved.end().errors
    space.says(f"shatters {len(triangle.X)} points", f"never {len(count.X)}")
    space.says(f"dimension is {len(triangle.X)}", f"It is {len(lifted)}", "d + 1")
    hexagon.says(f"{len(hexagon.X)} points", f"at most {n(hexagon.limit)} points", share(hexagon))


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
    more.says(f"{trained} training points")
    more.says(f"{more.end().test_errors} of {held}")
    # Linearly independent points can be given any scores at all.
    assert np.linalg.matrix_rank(many.X) == trained and not many.end().errors
    many.says(f"dimension is {many.X.shape[1] + 1}")
    many.says(f"{trained} points", f"{many.end().test_errors} of the {held}")


@checks
def words_as_features(first, mixed, order, held, few):
    words, weights = first.problem.features.names, first.fit()
    weight = dict(zip(words, weights, strict=False))

    def score(text):
        return sum(weight[word] for word in re.findall(r"\w+", text.lower())) + weights[-1]

    first.says(f"{len(words):,} features for {len(first.y)} sentences")
    first.says(f"“{max(weight, key=weight.get)}” and “{min(weight, key=weight.get)},”")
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
def digit_templates(first, closed, moved, held, smoother, few):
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
    assert smoother.experiment == held.experiment
    solved = smoother.solved
    smoother.says(f"C = {n(smoother.model.C)}", f"at most {n(smoother.limit)}")
    smoother.says(f"C = {n(solved.model.C)}", f"only {solved.end().test_errors}")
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


@pytest.mark.parametrize("lesson_id", LESSONS)
def test_scikit_learn_makes_the_same_errors_on_every_page(lesson_id):
    compared = 0
    pages = [Page(page) for page in deck_of(lesson_id).pages]
    for page in (*pages, *(page.solved for page in pages if page.page.solution)):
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
