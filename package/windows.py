"""The Windows installer, which is built on Windows or under Wine."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from package import smoke, wine
from package.freezing import freeze
from package.icon import write_icon
from package.project import COMMAND, DIST, NAME, NOTICES, ROOT, VERSION

_NATIVE = sys.platform == "win32"
_WINE_SIGNS = (b"Wine builtin DLL", b"Wine placeholder DLL")


def build() -> Path:
    folder = freeze("windows") if _NATIVE else freeze("windows", wine.set_up().python)
    for path in folder.rglob("*.dll"):
        from_wine = any(sign in path.read_bytes()[:256] for sign in _WINE_SIGNS)
        smoke.expect(not (from_wine or path.stem in wine.STAND_INS), f"{path.name} is Wine's.")
    installer = DIST / f"{COMMAND}-{VERSION}-windows-setup.exe"
    values = {
        "VERSION": VERSION,
        "SOURCE": folder / "*",
        "ICON": write_icon(folder.with_suffix(".ico")),
        "OUTPUT": installer,
    }
    # NSIS makes 32-bit installers, for which this Wine has no libraries.
    target = () if _NATIVE else ("-XTarget amd64-unicode",)
    defined = (f"-D{name}={value}" for name, value in values.items())
    subprocess.run(
        ["makensis", "-V2", *target, *defined, ROOT / "package/installer.nsi"], check=True
    )
    return installer


def try_out(installer: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        if _NATIVE:
            _try_on_windows(installer, Path(name))
            return
        with smoke.virtual_screen() as screen, wine.new_prefix(Path(name, "prefix")) as prefix:
            _try_under_wine(installer, prefix, screen)


def _try_on_windows(installer: Path, folder: Path) -> None:
    """The installer is only unpacked, so that a copy that is installed here stays as it is."""
    subprocess.run(["7z", "x", f"-o{folder}", installer], check=True, stdout=subprocess.DEVNULL)
    smoke.try_commands(smoke.Program([folder / f"{COMMAND}.exe"], os.environ, folder))
    smoke.try_start(smoke.Program([folder / f"{NAME}.exe"], os.environ, folder))


def _try_under_wine(installer: Path, prefix: wine.Prefix, screen: smoke.Screen) -> None:
    prefix.run(installer, "/S")
    (installed,) = prefix.folder.glob(f"drive_c/users/*/AppData/Local/Programs/{NAME}")
    home = installed.parents[3]
    documents, environment = home / "Documents", prefix.environment | {"DISPLAY": screen.display}
    shortcut = home / f"AppData/Roaming/Microsoft/Windows/Start Menu/Programs/{NAME}.lnk"
    smoke.expect(shortcut.exists() and (installed / NOTICES).exists(), "The install is not whole.")
    # Windows reads the user's file types along with the machine's, and Wine only the machine's.
    prefix.run("reg", "copy", r"HKCU\Software\Classes", r"HKLM\Software\Classes", "/s", "/f")
    prefix.wait()  # Wine's desktop has started without the screen.

    def program(*command: str | Path) -> smoke.Program:
        return smoke.Program(["wine64", *command], environment, documents)

    smoke.try_commands(program(installed / f"{COMMAND}.exe"))
    smoke.try_window(program(installed / f"{COMMAND}.exe"), screen, home)

    # "start" opens a file as a double-click does: with the program that the registry names.
    data = {"d": {"built_in": "penguins"}}
    lesson = {"title": "Week 1", "pages": [{"text": "Birds", "data": "d"}], "data": data}
    head = {"format": "linear-playground-lesson", "version": 2}
    (documents / "Woche 1 ü.lesson").write_text(json.dumps(head | lesson))
    shutil.copy(ROOT / "tests/files/version-1.playground", documents / "Kept work.playground")
    for file, title in (("Woche 1 ü.lesson", "Penguins"), ("Kept work.playground", "Kept work")):
        with program("start", "/wait").started(file):
            screen.focus(title)
            screen.quit()
    prefix.wait()

    shutil.copy(documents / "Kept work.playground", stray := installed / "Saved here.playground")
    work = [stray, *documents.iterdir(), *home.glob(f"AppData/Roaming/{COMMAND}/**/*")]
    prefix.run(installed / "Uninstall.exe", "/S")
    prefix.wait()
    registry = (prefix.folder / "user.reg").read_text("utf-8")
    gone = list(installed.iterdir()) == [stray] and not shortcut.exists()
    smoke.expect(gone and "LinearPlayground" not in registry, "The uninstaller left something.")
    smoke.expect(all(path.exists() for path in work), "The uninstaller took the user's work.")
    print("The uninstaller removes the program, and leaves the work.")
