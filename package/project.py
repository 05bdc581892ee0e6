"""The names and places that every step of a build shares."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
NAME, COMMAND = "Linear Playground", "linear-playground"
VERSION: str = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
NOTICES = "NOTICES.txt"


class BuildError(Exception):
    """The package is not fit to hand out."""
