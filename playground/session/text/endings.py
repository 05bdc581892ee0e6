"""One sentence about how a run ended."""

from collections.abc import Callable
from dataclasses import replace

from playground.core.data.target import TargetKind
from playground.core.run import Ending, Outcome, Step
from playground.core.words import counted
from playground.session.frame import Fit, Frame
from playground.session.text import number_fits, threshold
from playground.session.text.formatting import (
    boundary_noun,
    listed,
    short_class,
)
from playground.session.text.remedies import Sentence, diagnosis
from playground.session.text.step_narrators import narrator_for


def ending_sentence(frame: Frame, fit: Fit, step: Step, outcome: Outcome) -> Sentence:
    model = fit.model
    if frame.verdict_hidden and outcome.ending in _WITHOUT_VERDICT:
        return _WITHOUT_VERDICT[outcome.ending](fit)
    if outcome.ending is not Ending.CONVERGED:
        sentence = diagnosis(frame.problem, model, fit.run, frame.analyses.verdicts)
        # This would otherwise be read as a claim about the boundary on screen.
        if outcome.ending is Ending.NO_OPTIMUM and threshold.is_moved(fit):
            return replace(sentence, text=f"{sentence.text} The threshold has moved it.")
        return sentence
    # Beside a textbook method, the count of steps would make the faster one look the slower.
    if model.slowed and fit.beside_descent:
        text = f"Converged. These steps of {fit.method.name} were shortened for watching."
        return Sentence(text, "Take full steps", replace(model, full_steps=True))
    return _CONVERGED[frame.problem.kind](frame, fit, step)


def _classified(frame: Frame, fit: Fit, step: Step) -> str:
    model, problem = fit.model, frame.problem
    if not step.weights[:, :-1].any():
        winner = fit.decision.classes(step.weights[:, -1:])[0]
        reason = "The penalty outweighs every feature" if model.penalty == "l1" else "No tilt helps"
        return (
            f"Converged at w = 0. {reason}, so there is no {boundary_noun(frame.problem)} "
            f"and every point is called {short_class(problem, int(winner))}."
        )
    if threshold.is_moved(fit):
        return f"The model now says {threshold.rule(fit)}. Its weights stay as they were trained."
    if len(step.weights) == 1:
        return narrator_for(frame, fit, step).converged()
    if model.fits_together(len(problem.classes)):
        return narrator_for(frame, fit, step).converged_together()
    return _against_the_rest(frame, step)


def _against_the_rest(frame: Frame, step: Step) -> str:
    problem = frame.problem
    rows = zip(problem.classes, step.weights, strict=True)
    if lineless := [point_class.name for point_class, row in rows if not row[:-1].any()]:
        return (
            f"Converged. For {listed(lineless)} against the rest w = 0, which gives no "
            f"{boundary_noun(problem)}; the highest score wins."
        )
    overlaid = frame.comparing and frame.view.layout == "overlay"
    flat = problem.dimension == 2 == problem.features.base_dimension and frame.view.picture == "2d"
    if flat and not (overlaid or frame.view.best_line):
        return (
            "Converged. A dashed line sets one class against the rest; "
            "the highest score wins the region."
        )
    return "Converged. Each class was fitted against the rest; the highest score wins."


def _still_growing(fit: Fit) -> Sentence:
    text = f"Stopped after {counted(fit.at, 'step')}. Without a penalty the weights keep growing."
    return Sentence(text, "Add an L2 penalty", replace(fit.model, penalty="l2"))


# The diagnosis of these endings is the verdict. What training did can be said without it.
_WITHOUT_VERDICT: dict[Ending, Callable[[Fit], Sentence]] = {
    Ending.NO_OPTIMUM: _still_growing,
    Ending.NOT_SEPARABLE: lambda fit: Sentence("Training ended without weights."),
}
_CONVERGED: dict[TargetKind, Callable[[Frame, Fit, Step], Sentence]] = {
    TargetKind.CLASSES: lambda frame, fit, step: Sentence(_classified(frame, fit, step)),
    TargetKind.NUMBER: number_fits.converged,
}
