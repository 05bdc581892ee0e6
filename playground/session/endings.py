"""One sentence about how a run ended."""

from dataclasses import replace

from playground.core.run import Ending, Outcome, Step
from playground.core.words import counted
from playground.session.frame import Contender, Frame
from playground.session.remedies import Sentence, diagnosis
from playground.session.wording import boundary_noun, listed, short


def ending_sentence(frame: Frame, contender: Contender, step: Step, outcome: Outcome) -> Sentence:
    model = contender.model
    if outcome.ending is not Ending.CONVERGED:
        return diagnosis(frame.problem, model, contender.run, frame.findings.verdicts)
    # Beside a textbook method, the count of steps would make the faster one look the slower.
    if model.slowed and any(other.solver != "auto" for other in frame.experiment.models):
        text = f"Converged. These steps of {model.spec.method} were shortened for watching."
        return Sentence(text, "Take full steps", replace(model, full_steps=True))
    return Sentence(_converged(frame, contender, step))


def _converged(frame: Frame, contender: Contender, step: Step) -> str:
    model, problem = contender.model, frame.problem
    if not step.weights[:, :-1].any():
        winner = step.weights[:, -1].argmax() if len(step.weights) > 1 else step.weights[0, -1] > 0
        reason = "The penalty outweighs every feature" if model.penalty == "l1" else "No tilt helps"
        return (
            f"Converged at w = 0. {reason}, so there is no {boundary_noun(frame.problem)} "
            f"and every point is called {short(problem.classes[int(winner)].name)}."
        )
    if len(step.weights) > 1:
        if step.gaussians:
            return "Done. The classes share one covariance; the highest score wins the region."
        if model.fits_together(len(problem.classes)):
            return "Converged. The classes were fitted together; the highest score wins the region."
        return _against_the_rest(frame, step)
    if model.algorithm == "perceptron":
        return f"Converged after {counted(contender.at, 'update')}: a whole pass had no mistake."
    if step.gaussians:
        return "Done. The threshold lies where the two classes are equally probable."
    if step.hull_points is not None:
        return "Converged. These are the hulls’ nearest points, and the boundary bisects them."
    if model.spec.has_margins:
        return "Converged. Only the support vectors, on or inside the margins, hold it in place."
    return f"Converged. No other {boundary_noun(frame.problem)} has a lower objective."


def _against_the_rest(frame: Frame, step: Step) -> str:
    problem = frame.problem
    rows = zip(problem.classes, step.weights, strict=True)
    if lineless := [point_class.name for point_class, row in rows if not row[:-1].any()]:
        return (
            f"Converged. For {listed(lineless)} against the rest w = 0, which gives no "
            f"{boundary_noun(problem)}; the highest score wins."
        )
    overlaid = frame.comparing and frame.view.layout == "overlay"
    flat = problem.dimension == 2 == problem.base_dimension and frame.view.picture == "2d"
    if flat and not (overlaid or frame.view.best_line):
        return (
            "Converged. A dashed line sets one class against the rest; "
            "the highest score wins the region."
        )
    return "Converged. Each class was fitted against the rest; the highest score wins."
