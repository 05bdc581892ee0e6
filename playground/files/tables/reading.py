"""What goes into reading a table, and what comes out."""

from dataclasses import dataclass, field
from enum import StrEnum

from playground.core.data.dataset import Dataset
from playground.core.limits import MAX_CLASSES, BadInput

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
    case: str | None = None  # "keep" or "merge" the values that differ only in case.
    label: int | str | None = None
    features: tuple[int | str, ...] | None = None
    task: str | None = None  # A TargetKind, for a label of numbers.
    first_index: int | None = None  # Of a libsvm file, 0 or 1. It lines a second file up.


NO_CHOICES = Choices()


class TableError(BadInput):
    """Bad input that another value for one field of Choices may cure."""

    def __init__(self, message: str, choice: str | None = None) -> None:
        super().__init__(message)
        self.choice = choice


class NoTable(TableError):
    """There is nothing here to choose from, though another sheet may have something."""


class Kind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    TEXT = "text"
    SPARSE = "sparse"
    EMPTY = "empty"


class LeftOutAs(StrEnum):
    """Why a column is no feature unless it is chosen."""

    IDS = "row ids"
    SPLIT = "marks of test rows"
    IGNORED = "marked in the header"
    DATES = "dates or times"
    TEXT = "text"
    MANY = f"text with more than {MAX_CLASSES} values"
    SPARSE = "mostly empty"
    CONSTANT = "the same in every row"
    EMPTY = "empty"


@dataclass(frozen=True)
class ColumnSummary:
    name: str
    kind: Kind
    left_out_as: LeftOutAs | None
    missing: int
    error: str | None  # Why its numbers cannot be used, such as a typo.
    class_count: int  # 0 where its values are too many to be classes.
    has_sentences: bool


@dataclass(frozen=True, eq=False)
class Reading:
    """As much as could be read. It has either a data set, of the whole table, or an error."""

    dataset: Dataset | None = None
    error: TableError | None = None
    columns: tuple[ColumnSummary, ...] = ()  # The data set lacks those that are blank and unnamed.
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
