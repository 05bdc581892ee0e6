"""A sparse vector as text, the way libsvm writes it: 3:0.5 17:1."""

from playground.core.data.columns import NO_CODE, SparseColumn
from playground.core.limits import MAX_MAGNITUDE, BadInput
from playground.core.matrix import row_entries
from playground.core.words import exact
from playground.files.names import quoted


def pairs_text(column: SparseColumn, row: int) -> str:
    """With indices from 0. A missing vector has no pairs."""
    if (place := int(column.cells[row])) == NO_CODE:
        return ""
    indices, values = row_entries(column.vectors, place)
    return " ".join(map("{}:{}".format, indices.tolist(), map(exact, values.tolist())))


def split_pairs(text: str, where: str) -> dict[int, str]:
    """The text of the value at each index. `where` names the row in a message."""
    pairs: dict[int, str] = {}
    for word in text.split():
        index, _, value = word.partition(":")
        if index == "qid":
            continue
        if not (index.isdecimal() and len(index) < 19 and value) or int(index) in pairs:
            raise BadInput(f"{where} has {quoted(word)}, where a new index:value belongs.")
        pairs[int(index)] = value
    return pairs


def pair_value(index: int, text: str, where: str) -> float:
    try:
        value = float(text.replace("−", "-").replace("_", " "))
    except ValueError:
        value = float("nan")
    if not abs(value) <= MAX_MAGNITUDE:
        fault = "not a number" if value != value else f"past the limit of ±{MAX_MAGNITUDE:g}"
        raise BadInput(f"{where} has {quoted(f'{index}:{text}')}, whose value is {fault}.")
    return value
