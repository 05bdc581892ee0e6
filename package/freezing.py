"""Runs PyInstaller, which turns the program and its libraries into one folder."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from package.project import BUILD, COMMAND, NOTICES, ROOT


def _this_python(*arguments: str) -> None:
    subprocess.run([sys.executable, *arguments], cwd=ROOT, check=True)


def freeze(system: str, python: Callable[..., None] = _this_python) -> Path:
    # Relative paths mean the same to a Python under Wine.
    work = (BUILD / system).relative_to(ROOT)
    places = "--workpath", f"{work}/work", "--distpath", str(work)
    spec = f"package/{COMMAND}.spec"
    python("-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN", *places, spec)
    folder = ROOT / work / COMMAND
    shutil.move(folder / "_internal" / NOTICES, folder)  # In sight, beside the program.
    return folder
