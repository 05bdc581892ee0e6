"""The sizes that the program accepts, and the error that refuses bad input."""

MAX_ROWS = 2_000_000
MAX_FEATURES = 1_000
MAX_VALUES = 50_000_000
MAX_SPARSE_FEATURES = 200_000
MAX_SPARSE_VALUES = 20_000_000
MAX_CLASSES = 32
# A column is read as a category with up to MAX_CLASSES values, and other files may add more.
MAX_LEVELS = 100
MAX_FILE_BYTES = 512 * 2**20
MAX_MODELS = 4
MAX_SENTENCE = 10_000  # Characters, of one that is typed.
MAX_STEPS = 100_000
MAX_SEED = 2**31 - 1
# Fourth powers of a value must still fit in a float.
MAX_MAGNITUDE = 1e50


class BadInput(ValueError):
    """Input that cannot be used. The message is one plain sentence that names the cause."""


class UnknownName(BadInput):
    """A setting or a choice that this version lacks. In a file, it points to a newer version."""


class CannotWrite(BadInput):
    """The disk refused. Work may be at stake, so the window keeps this message up."""


def check_size(rows: int = 0, features: int = 0, classes: int = 0) -> None:
    """Refuse a table that is past a limit."""
    for count, limit, noun in (
        (rows, MAX_ROWS, "rows"),
        (features, MAX_FEATURES, "features"),
        (rows * features, MAX_VALUES, "values"),
        (classes, MAX_CLASSES, "classes"),
    ):
        if count > limit:
            raise BadInput(f"{count:,} {noun} are too many: the limit is {limit:,} {noun}.")


def check_sparse_size(features: int = 0, values: int = 0) -> None:
    """The same for words and sparse files, where only the values that are not zero count."""
    for count, limit, noun in (
        (features, MAX_SPARSE_FEATURES, "features"),
        (values, MAX_SPARSE_VALUES, "stored values"),
    ):
        if count > limit:
            raise BadInput(f"{count:,} {noun} are too many: the limit is {limit:,} {noun}.")


def check_comparison(rows: int, features: int, classes: int, models: int) -> None:
    """Each model trains on a copy of the values, and keeps a few numbers a row for each class."""
    if rows * features * models > MAX_VALUES:
        raise BadInput(
            f"{models} models on {rows * features:,} values each are too many: the limit is "
            f"{MAX_VALUES:,} values in all. Remove a model, some features or the lift."
        )
    if rows * classes * models > MAX_ROWS * MAX_CLASSES:
        raise BadInput(
            f"{models} models of {classes} classes on {rows:,} rows are too many: the three may "
            f"multiply to {MAX_ROWS * MAX_CLASSES:,}. Remove a model, or hide some classes."
        )


def check_seed(seed: int) -> None:
    if not 0 <= seed <= MAX_SEED:
        raise BadInput(f"The seed must be between 0 and {MAX_SEED:,}.")
