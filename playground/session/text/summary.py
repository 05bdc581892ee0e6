"""What a presentation says under its controls, in place of the sidebar."""

from typing import NamedTuple

from playground.session.frame import Frame
from playground.session.text import choices, figures, headline
from playground.session.text.formatting import short


class Summary(NamedTuple):
    facts: list[str]  # None of these may be left out.
    extras: list[str]  # For as long as there is room.


def task(frame: Frame) -> str:
    """Classes such as 0 and 1 mean nothing without their column. Their key follows."""
    label = short(frame.problem.label)
    if frame.problem.classes:
        return f"Predict {label}:"
    return f"Predict {label} from {choices.features(frame.experiment, short)}"


def results(frame: Frame) -> list[str]:
    """In training, and on the held-out points if there are any."""
    result, tested = headline.headline(frame, frame.selected), headline.held_out(frame)
    return [f"training: {result}", tested] if tested else [result]


def longest_result(frame: Frame) -> str:
    """To keep room for, so that nothing moves when the figure changes."""
    rows = len(frame.problem.train)
    text = f"{rows:,} of {rows:,} wrong" if frame.problem.classes else "RMS error 0.000"
    return "training: " * bool(len(frame.problem.test)) + text


def summary(frame: Frame) -> Summary:
    fit = frame.selected
    threshold, on_test = headline.threshold(fit), headline.qualifier(frame, tested=True)
    details = [part for part in headline.details(frame) if part not in threshold]
    # The objective is the height of the timeline's curve, and can give way.
    leading = [part for part in details[:2] if not part.startswith("objective")]
    facts = [_settings(frame), *threshold, headline.qualifier(frame)]
    facts += [on_test and f"held out: {on_test}", *leading]
    facts += [headline.best_possible(frame)] * frame.view.best_line
    return Summary([fact for fact in facts if fact], [d for d in details if d not in leading])


def _settings(frame: Frame) -> str:
    """The model's title, without the algorithm and the strength that the controls show."""
    model = frame.selected.model
    if frame.selected.is_own_line:
        return ""
    parts = figures.title(frame.selected).removeprefix(model.spec.name).split(", ")[1:]
    if not model.is_softmax(len(frame.problem.classes)):
        parts = [part for part in parts if part != "softmax"]
    return ", ".join(p for p in parts if not p.startswith(f"{model.spec.strength_symbol} = "))
