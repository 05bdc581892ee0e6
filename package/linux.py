"""The portable Linux bundle: a folder in an archive, which needs no Python."""

import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from package import smoke
from package.freezing import freeze
from package.project import COMMAND, DIST, VERSION


def build() -> Path:
    folder = freeze("linux")
    # Wheels come stripped, and stripping their libraries again is known to damage them.
    python = [*folder.glob("_internal/libpython*"), *folder.glob("_internal/*/lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-unneeded", *python], check=True)
    name = DIST / f"{COMMAND}-{VERSION}-{sys.platform}-{platform.machine()}"
    return Path(shutil.make_archive(str(name), "xztar", folder.parent, folder.name))


def try_out(archive: Path) -> None:
    with tempfile.TemporaryDirectory() as name, smoke.virtual_screen() as screen:
        home = Path(name)
        subprocess.run(["tar", "-xf", archive], cwd=home, check=True)
        (empty := home / "no programs").mkdir()
        environment = {"HOME": name, "PATH": str(empty), "DISPLAY": screen.display}
        program = smoke.Program([home / COMMAND / COMMAND], environment | {"LANG": "C.UTF-8"}, home)
        smoke.try_commands(program)
        smoke.try_window(program, screen, home)
