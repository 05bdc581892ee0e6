"""What goes into reading a table, and what comes out."""

from dataclasses import dataclass, field

from playground.core.data.dataset import Dataset
from playground.core.limits import BadInput

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
DECIMALS = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class Choices:
    """None leaves a choice to the reader. A column is an index, a name, or "1" for the first."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None  # A key of SEPARATORS.
    decimal: str | None = None  # A key of DECIMALS.
    header: bool | None = None
    missing: tuple[str, ...] | None = None  # In place of the usual spellings of a missing value.
    case: str | None = None  # "keep" or "merge" the classes that differ only in case.
    label: int | str | None = None
    features: tuple[int | str, ...] | None = None
    keep_unchosen: bool = False  # The data set also takes the other columns that could be features.


class TableError(BadInput):
    """Bad input that another value for one field of Choices may cure."""

    def __init__(self, message: str, choice: str | None = None) -> None:
        super().__init__(message)
        self.choice = choice


class NoTable(TableError):
    """There is nothing here to choose from, though another sheet may have something."""


@dataclass(frozen=True)
class Column:
    name: str
    kind: str  # "number", "id", "text" or "empty"
    missing: int = 0
    error: str | None = None  # Why its numbers cannot be used, such as a typo.
    can_label: bool = False  # It has few enough distinct values.


@dataclass(frozen=True, eq=False)
class Table:
    """As much as could be read. It has either a data set or an error."""

    dataset: Dataset | None = None
    error: TableError | None = None
    columns: tuple[Column, ...] = ()
    preview: tuple[tuple[str, ...], ...] = ()  # The first rows, a cell for each column.
    preview_numbers: tuple[int, ...] = ()  # Their rows in the file, as messages count them.
    rows: int = 0
    label: int | None = None  # An index into `columns`…
    features: tuple[int, ...] = ()  # …as are these.
    trained: tuple[int, ...] = ()  # The same features, as indices into the data set's columns.
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    # How it was read, where a choice applies. `missing` has the spellings that were met.
    used: Choices = field(default_factory=Choices)

    def require(self) -> Dataset:
        if self.dataset is None:
            raise self.error or TableError("The table is empty.")
        return self.dataset
