"""The file that a data set was imported from, and how to read the same points from it again."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from playground.core.data.columns import CategoryColumn
from playground.core.data.dataset import Dataset
from playground.core.limits import BadInput
from playground.core.task import Task
from playground.files.disk import Stamp, stamp_of
from playground.files.json_format.typed_json import as_object, decode, encode

if TYPE_CHECKING:
    from playground.files.tables import Choices, Table


@dataclass(frozen=True)
class SourceTable:
    path: Path
    stamp: Stamp | None  # As the file was when it was read.
    choices: "Choices"

    def is_unchanged(self) -> bool:
        return self.path.is_file() and stamp_of(self.path) == self.stamp

    def fill(self, empty: Dataset) -> Task[Dataset]:
        """`empty` with the rows that the file has for its columns and classes."""
        from playground.files.tables import read_table

        if not self.path.is_file():
            raise BadInput(f"The file {self.path} does not exist.")
        whole = (yield from read_table(self.path, self.choices)).require()
        names = whole.target.names
        same_classes = names == [
            point_class.name for point_class in empty.target.classes[: len(names)]
        ]
        if not (same_classes and set(empty.table.names) <= set(whole.table.names)):
            raise BadInput(f"The file {self.path} has other columns or classes now.")
        table = whole.table.only([whole.table.names.index(name) for name in empty.table.names])
        label = CategoryColumn(empty.target.name, whole.class_target.y, tuple(empty.target.names))
        return replace(empty, table=table.with_column(empty.label, label), serials=whole.serials)


def settled_choices(choices: "Choices", table: "Table") -> "Choices":
    """`choices` with what the reader worked out, which a later version may guess otherwise."""
    # Not the header: "no header" would turn a first row that was skipped into data.
    names = ("sheet", "encoding", "separator", "decimal")
    used = {name: getattr(table.used, name) for name in names}
    return replace(choices, **used, label=table.label, features=table.features)


def table_to_json(table: SourceTable) -> dict[str, Any]:
    choices = encode(table.choices, type(table.choices))
    return {
        "path": str(table.path),
        "stamp": encode(table.stamp, Stamp | None),
        "choices": {name: value for name, value in choices.items() if value is not None},
    }


def table_from_json(document: Any) -> SourceTable:
    from playground.files.tables import Choices

    document = as_object(document, "tables")
    return SourceTable(
        Path(decode(document.get("path"), str, "tables.path")),
        decode(document.get("stamp"), Stamp | None, "tables.stamp"),
        decode(document.get("choices", {}), Choices, "tables.choices"),
    )
