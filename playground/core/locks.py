"""What a lesson page keeps a student from changing, or from seeing."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from playground.core.data.differences import same_columns, same_points
from playground.core.experiment import Experiment
from playground.core.limits import BadInput


class Locked(BadInput):
    """An edit that the page does not allow."""


class Lockable(Enum):
    """What a control changes or shows, and a lock may keep it from."""

    POINTS = auto()  # Which there are, where they lie, and which are held out.
    LABELS = auto()
    MODEL = auto()
    VERDICT = auto()


# Other data, or another column to predict, brings other points and other features.
DATA = (Lockable.POINTS, Lockable.MODEL)


@dataclass(frozen=True)
class Locks:
    points: bool = False  # The points, their labels, and which of them are held out.
    positions: bool = False  # The same, but labels may change.
    model: bool = False  # The models, their features and the seed; not a threshold or own line.
    verdict: bool = False  # It is hidden, along with its proof and the best line.

    @property
    def holds_points(self) -> bool:
        return self.points or self.positions

    def reason(self, *needs: Lockable) -> str:
        """Why the first of these that is locked cannot be used. Empty if none is."""
        points = "The points are locked on this page." * self.points
        labels_only = "On this page you can change only the points’ labels." * self.positions
        reasons = {
            Lockable.POINTS: points or labels_only,
            Lockable.LABELS: points,
            Lockable.MODEL: "The model and its features are locked on this page." * self.model,
            Lockable.VERDICT: "The verdict is hidden on this page." * self.verdict,
        }
        return next(filter(None, (reasons[each] for each in needs)), "")

    def require(self, *needs: Lockable) -> None:
        """For an edit that must be refused before it begins."""
        if reason := self.reason(*needs):
            raise Locked(reason)

    def allow(self, old: Experiment, new: Experiment) -> bool:
        return not self._broken(old, new)

    def check(self, old: Experiment, new: Experiment) -> None:
        self.require(*self._broken(old, new))

    def enforced(self, given: Experiment, found: Experiment) -> Experiment:
        """`found`, with whatever is locked put back as it is in `given`."""
        if not same_columns(given.dataset, found.dataset):
            return given if self.holds_points or self.model else found
        if self.holds_points and not self._has_points(given, found):
            found = replace(
                found,
                dataset=given.dataset,
                seed=given.seed if given.test_share else found.seed,
                test_share=given.test_share,
                test_where=given.test_where,
            )
        if self.model and not same_model(given, found):
            line = found.line if found.features == given.features else given.line
            found = replace(
                found, features=given.features, models=given.models, seed=given.seed, line=line
            )
        return found

    def _broken(self, old: Experiment, new: Experiment) -> tuple[Lockable, ...]:
        if self.holds_points and not self._has_points(old, new):
            return (Lockable.POINTS,)
        return (Lockable.MODEL,) if self.model and not same_model(old, new) else ()

    def _has_points(self, old: Experiment, new: Experiment) -> bool:
        return same_held_out(old, new) and same_points(old.dataset, new.dataset, self.points)


UNLOCKED = Locks()


def same_held_out(one: Experiment, other: Experiment) -> bool:
    return one.selection.held_out == other.selection.held_out


def same_model(one: Experiment, other: Experiment) -> bool:
    same_settings = (one.models, one.seed) == (other.models, other.seed)
    return (
        same_settings
        and one.features == other.features
        and same_columns(one.dataset, other.dataset)
    )
