"""What a page's answer changes on the plot."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from playground.core.data.differences import identical, same_columns
from playground.core.experiment import Experiment
from playground.core.locks import same_held_out
from playground.core.scene import Scene
from playground.files.lessons.lesson import Page, view_changes


@dataclass(frozen=True)
class PlotAnswer:
    reveal: Mapping[str, Any] = field(default_factory=dict)
    solution: Experiment | None = None

    def __bool__(self) -> bool:
        return bool(self.reveal or self.solution)

    @classmethod
    def of(cls, page: Page) -> PlotAnswer:
        return cls(page.reveal, page.solution)

    @classmethod
    def between(cls, start: Scene, end: Scene) -> PlotAnswer:
        """Nothing, unless both are of one table: the other's columns would go to the students."""
        old, new = start.experiment, end.experiment
        if not same_table(old, new):
            return cls()
        if identical(old.dataset, new.dataset):
            new = replace(new, dataset=old.dataset)
        return cls(view_changes(start, end), new if differences(old, new) else None)

    def changes(self, start: Experiment) -> list[str]:
        changed = differences(start, self.solution) if self.solution else []
        return changed + ["the view"] * bool(self.reveal)


def same_table(one: Experiment, other: Experiment) -> bool:
    return same_columns(one.dataset, other.dataset)


def differences(old: Experiment, new: Experiment) -> list[str]:
    """In words. The data set's name does not count, since a page may give it another."""
    renamed = replace(new.dataset, name=old.dataset.name)
    changed = {
        "the points": not identical(old.dataset, renamed),
        "the held-out points": not same_held_out(old, new),
        "the features": old.features != new.features,
        "the model": (old.models, old.seed) != (new.models, new.seed),
        "the threshold": old.thresholds != new.thresholds,
        "your own line": old.line != new.line,
    }
    return [name for name, differs in changed.items() if differs]
