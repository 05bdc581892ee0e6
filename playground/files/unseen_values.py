"""Why a row with a category's value that training never saw gets no prediction."""

from playground.core.data.encodings import CategoryEncoding, Encoding
from playground.core.limits import MAX_CLASSES
from playground.files.names import quoted, quoted_list


def unseen_message(row: str, encoding: Encoding, value: str) -> str:
    """`row` says which one, as in "Row 3"."""
    assert isinstance(encoding, CategoryEncoding)
    known = quoted_list([encoding.levels[k] for k in encoding.seen], MAX_CLASSES)
    return (
        f"{row} has {quoted(value)} in the column {quoted(encoding.column)}, a value that "
        f"training never saw. The known values are {known}."
    )
