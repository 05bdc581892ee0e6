"""The macOS application, in a disk image. It is signed by nobody."""

import os
import platform
import subprocess
import tempfile
from pathlib import Path

from package import smoke
from package.freezing import freeze
from package.project import COMMAND, DIST, NAME, VERSION


def build() -> Path:
    application = freeze("macos").with_name(f"{NAME}.app")
    image = DIST / f"{COMMAND}-{VERSION}-macos-{platform.machine()}.dmg"
    with tempfile.TemporaryDirectory() as name:
        subprocess.run(["ditto", application, Path(name, application.name)], check=True)
        Path(name, "Applications").symlink_to("/Applications")
        contents = "-volname", NAME, "-srcfolder", name
        subprocess.run(
            ["hdiutil", "create", "-ov", "-format", "ULMO", *contents, image], check=True
        )
    return image


def try_out(image: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        volume, environment = home / "volume", os.environ | {"HOME": name}
        subprocess.run(["hdiutil", "attach", "-nobrowse", "-mountpoint", volume, image], check=True)
        try:
            programs = volume / f"{NAME}.app/Contents/MacOS"
            smoke.try_commands(smoke.Program([programs / COMMAND], environment, home))
            smoke.try_start(smoke.Program([programs / NAME], environment, home))
        finally:
            subprocess.run(["hdiutil", "detach", "-force", volume], check=True)
