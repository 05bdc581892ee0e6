"""The data sets that a lesson's pages share: written out, built in, or generated."""

from dataclasses import asdict, dataclass
from typing import Any

from playground.core.data.dataset import Dataset
from playground.core.data.target import TargetKind
from playground.core.limits import (
    MAX_ROWS,
    MAX_VALUES,
    BadInput,
    UnknownName,
    check_seed,
    check_size,
)
from playground.core.task import Task
from playground.files.builtin import BUILT_IN
from playground.files.json_format.dataset_json import (
    class_index,
    column_index,
    dataset_from_json,
    with_hidden,
)
from playground.files.json_format.typed_json import decode
from playground.files.lessons.lesson import MAX_PAGES, as_lesson_data
from playground.files.names import quoted
from playground.files.samples import generate


@dataclass(frozen=True)
class _BuiltIn:
    built_in: str
    seed: int = 0
    label: int | str | None = None
    task: TargetKind | None = None
    order: tuple[int | str, ...] = ()  # Of the classes. Of two, the later is the positive one.
    hide: tuple[int | str, ...] = ()

    def __post_init__(self) -> None:
        if self.built_in not in BUILT_IN:
            name, known = quoted(self.built_in), ", ".join(BUILT_IN)
            raise UnknownName(f"There is no built-in data set {name}: choose from {known}.")
        check_seed(self.seed)

    def build(self) -> Dataset:
        dataset = BUILT_IN[self.built_in].load(self.seed)
        label = dataset.label if self.label is None else column_index(self.label, dataset.table)
        dataset = dataset.with_label(label, self.task)
        if self.order:
            labels = [class_index(wanted, dataset) for wanted in self.order]
            if sorted(labels) != list(range(len(dataset.styles))):
                raise BadInput("The setting order must name each class once.")
            dataset = dataset.with_classes(dataset.class_target.with_only(labels))
        return with_hidden(dataset, self.hide)


@dataclass(frozen=True)
class _Clouds:
    points: int
    classes: int = 2
    noise: float = 1.0
    extra_features: int = 0
    seed: int = 0
    ratio: float = 1.0

    def __post_init__(self) -> None:
        if self.points < 0 or self.extra_features < 0:
            raise BadInput("The numbers of points and of extra features cannot be negative.")
        check_size(self.points, 2 + self.extra_features, self.classes)


@dataclass(frozen=True)
class _Generated:
    generate: _Clouds

    def build(self) -> Dataset:
        return generate(**asdict(self.generate))


def build_data(sources: Any) -> Task[dict[str, Dataset]]:
    if not isinstance(sources, dict) or len(sources) > MAX_PAGES:
        raise BadInput(f"The setting data must be an object of at most {MAX_PAGES} data sets.")
    recipes = {name: _recipe(source, f"data.{quoted(name)}") for name, source in sources.items()}
    _check_generated([r.generate for r in recipes.values() if isinstance(r, _Generated)])
    datasets = {}
    for name, recipe in recipes.items():
        yield None
        dataset = recipe.build() if recipe else (yield from dataset_from_json(sources[name]))
        datasets[name] = as_lesson_data(dataset)
    return datasets


def _recipe(source: Any, where: str) -> _BuiltIn | _Generated | None:
    """None where the entry holds its points itself."""
    for key, kind in (("built_in", _BuiltIn), ("generate", _Generated)):
        if isinstance(source, dict) and key in source:
            recipe: _BuiltIn | _Generated = decode(source, kind, where)
            return recipe
    return None


def _check_generated(clouds: list[_Clouds]) -> None:
    """A few bytes can ask for any amount, so the limits of one table hold for all together."""
    for count, limit, noun in (
        (sum(c.points for c in clouds), MAX_ROWS, "points"),
        (sum(c.points * (2 + c.extra_features) for c in clouds), MAX_VALUES, "values"),
    ):
        if count > limit:
            raise BadInput(f"It generates {count:,} {noun} in all: the limit is {limit:,} {noun}.")
