"""What the names of columns and classes say, and how a name is marked as nothing but text.

As in a spreadsheet, an apostrophe in front means "this is text": '=1+1, 'NA and '007.
"""

import re
import unicodedata

from playground.files.names import squeezed
from playground.files.tables.cells import Spelling, is_bare_number, read_cell
from playground.files.tables.missing import is_missing_label

TEXT_MARK = "'"
_FORMULA_STARTS = ("=", "+", "-", "@", "#", TEXT_MARK)
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\ufeff\u200b\u200e\u200f]")

_SURE_LABEL = re.compile(r"(class|label|target)(e?s|name|label|class|variable|value|id)?")
_LIKELY_LABEL = re.compile(
    "species|variety|cultivar|category|outcome|diagnosis|survived|response|result|kind|group|type"
    "|klasse|kategorie|gruppe|classe|espèce|catégorie|clase|especie|categoría|etiqueta"
    "|класс|类别|标签"
)
_SURE_ID = re.compile(
    r"id|idx|index|#|№|rownames?|unnamed:0|s/n"
    r"|(row|record|sample|serial|case|obs|observation|subject|patient|student|roll|s|sl|sr|lfd)"
    r"(id|index|number|num|no|nr|#|code|codenumber)"
    r"|(passenger|customer|user|item|person|employee)id|id(number|no|nr)"
)
_ID_SUFFIX = re.compile(r".*([\s._-](?i:id)|[a-z](Id|ID))")
_LIKELY_ID = re.compile("|no|nr|num|number|row|record|sample|serial|case|obs|observation|subject")


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def label_rank(name: str) -> int:
    """2 for a name that says "label", 1 for one that suggests it, else 0."""
    if name.startswith(TEXT_MARK):
        return 0
    if _SURE_LABEL.fullmatch(squeezed(name).replace("-", "")):
        return 2
    last_word = re.split(r"[\s._-]+", name.casefold().strip(" ._-"))[-1]
    suggests = _LIKELY_LABEL.fullmatch(squeezed(name)) or _SURE_LABEL.fullmatch(last_word)
    return 1 if suggests else 0


def id_rank(name: str) -> int:
    """2 for a name that says "row id", 1 for one that suggests it (as no name does), else 0."""
    if name.startswith(TEXT_MARK):
        return 0
    if _SURE_ID.fullmatch(squeezed(name)) or _ID_SUFFIX.fullmatch(name):
        return 2
    return 1 if _LIKELY_ID.fullmatch(squeezed(name)) else 0


def class_of(text: str) -> tuple[str, str]:
    """The key that the spellings of a class share, apart from their case, and its name."""
    value, spelling, unit = read_cell(text)
    is_decimal = spelling in (Spelling.POINT, Spelling.COMMA, Spelling.EITHER_POINT)
    if is_decimal and not unit and value.is_integer() and abs(value) < 1e15:
        text = str(int(value))
    if re.fullmatch(r"\+\d+", text):
        return text[1:], text
    key = unicodedata.normalize("NFKC", text)
    return key.removesuffix(".") or key, text


def could_be_formula(text: str) -> bool:
    """A spreadsheet may skip what is invisible, and take a wide ＝ for a plain one."""
    return unicodedata.normalize("NFKC", tidy(text)).startswith(_FORMULA_STARTS)


def needs_mark(name: str) -> bool:
    """Could this reader, or a spreadsheet, take `name` for something else?"""
    return (
        name.startswith(_FORMULA_STARTS)
        or name.endswith(".")
        or is_missing_label(name.casefold())
        or is_bare_number(name)
        or not unicodedata.is_normalized("NFKC", name)
    )
