"""What the message after saving says of a lesson's columns and classes."""

from playground.core.data.dataset import Dataset
from playground.files.handout import unused_names
from playground.files.lessons.lesson import Lesson
from playground.files.names import quoted_list
from playground.session.text import code


def contents(lesson: Lesson) -> str:
    """What the file holds beyond what its pages use, and what none of its pages holds."""
    used: set[str] = set()
    added: list[str] = []
    unused: list[str] = []
    for page in lesson.pages:
        experiment = page.scene.experiment
        dataset, names = experiment.dataset, unused_names(experiment)
        used |= {*dataset.table.names, *dataset.target.names}.difference(names)
        added += [name for name in names if name in page.keep]
        unused += names
        if page.solution:  # The page gets whatever its answer needs.
            used |= set(names).difference(unused_names(page.solution))
        # A page that predicts another column has the rows of the classes that this one hides.
        others = (other.scene.experiment.dataset for other in lesson.pages)
        if any(_is_relabeled(dataset, other) for other in others):
            used |= set(dataset.target.names)
    also = [name for name in dict.fromkeys(added) if name not in used]
    left_out = [name for name in dict.fromkeys(unused) if name not in used and name not in also]
    parts = (("It also holds", also), ("It leaves out", left_out))
    text = "".join(f" {lead} {quoted_list(names, 4)}." for lead, names in parts if names)
    return text + code.left_out(page.scene.experiment for page in lesson.pages)


def _is_relabeled(one: Dataset, other: Dataset) -> bool:
    same_table = (one.name, one.table.names) == (other.name, other.table.names)
    return same_table and (one.label, one.target.kind) != (other.label, other.target.kind)
