"""Naming the files that are no tables to this reader, so that the advice fits."""

import re

from playground.core.limits import BadInput

ADVICE = "save the data as CSV or xlsx"
_SIGNATURES = {
    rb"MATLAB \d\.\d MAT-file": "a MATLAB file",
    rb"\x93NUMPY": "a NumPy file",
    rb"\x80[\x04\x05]\x95": "a Python pickle",
    rb"\x89HDF\r\n": "an HDF5 file",
    rb"PAR1\x15": "a Parquet file",
    rb"ARROW1\0": "an Arrow file",
    rb"\$FL[23]@": "an SPSS file",
    rb"<stata_dta>": "a Stata file",
    rb"RD[ABX][23]\n": "an R file",
    rb"SQLite format 3\0": "an SQLite database",
    rb"%PDF-\d": "a PDF",
    rb"\x1f\x8b\x08|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "a compressed file",
}
_OPENINGS = {
    ("{", "[{", "[[", "[\n"): "JSON or rich text",
    ("<!doctype", "<html", "<?xml", "<table"): "a web page or XML",
    ("version https://git-lfs",): "a Git LFS pointer",
}


def refuse_binary_formats(data: bytes) -> None:
    for signature, kind in _SIGNATURES.items():
        if re.match(signature, data):
            raise BadInput(f"This is {kind}, which cannot be read: {ADVICE}.")


def refuse_text_formats(head: list[str]) -> None:
    opening = "".join(head[:2]).lstrip().lower()
    for starts, kind in _OPENINGS.items():
        if opening.startswith(starts):
            raise BadInput(f"This is {kind}, not a table: {ADVICE}.")
