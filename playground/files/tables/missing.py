"""The usual spellings of a missing value."""

import re

# A class may well be called "none" or "-", so fewer words mean that a label is missing.
_NO_LABEL = frozenset({"", "?", "na", "n/a", "n.a.", "<na>", "nan", "null", "\\n"})
_NO_NUMBER = _NO_LABEL | {"-", "--", "—", ".", "..", "-nan", "none", "missing", "n.a", "n.d."}
# Excel's errors, those of its other languages such as #WERT!, and LibreOffice's Err:502.
_SPREADSHEET_ERROR = re.compile(
    r"(?i:#(div/0!|value!|ref!|name\?|num!|null!|n/[abd]|nv|н/д|getting_data)|err:5\d\d)"
    r"|#[¡¿]?[A-ZÀ-ÝА-Я][A-ZÀ-ÝА-Я/.0]{2,15}[!?]"
)


def is_missing_number(text: str) -> bool:
    return text.casefold() in _NO_NUMBER or bool(_SPREADSHEET_ERROR.fullmatch(text))


def is_missing_label(text: str) -> bool:
    """Programs write NA, NaN and null. Capitalized as a name is, Na is sodium and Nan a person."""
    if text.isalpha() and text == text.capitalize():
        return False
    return text.casefold() in _NO_LABEL or bool(_SPREADSHEET_ERROR.fullmatch(text))
