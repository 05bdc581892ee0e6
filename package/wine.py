"""A Windows Python on Linux, with which to build the installer and to run the tests."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from package.project import BUILD, ROOT, BuildError

FOLDER = BUILD / "wine"
PYTHON = FOLDER / "python"
# What Windows has and Wine 8 lacks, with the functions that are asked for. Rust's random numbers
# need the first, and Qt's colors the others. They go in the prefix, never in a package.
STAND_INS = {
    "bcryptprimitives": ["ProcessPrng = advapi32.SystemFunction036"],
    "uisettings": ["DllGetActivationFactory"],
    "mscms": [
        f"{name} = zero"
        for name in (
            "GetColorProfileFromHandle",
            "CloseColorProfile",
            "WcsCreateIccProfile",
            "OpenColorProfileW",
        )
    ],
}


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


@dataclass(frozen=True)
class Prefix:
    """One Windows machine, as far as a program in it can tell."""

    folder: Path

    @property
    def environment(self) -> dict[str, str]:
        # Linux's settings would reach the Windows programs, which would then write outside it.
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "PYTHON"))}
        return kept | {
            "PATH": f"{os.environ['PATH']}:/usr/lib/wine",
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(self.folder),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe=;ucrtbase,mscms=n,b",
        }

    def run(self, *command: str | Path, **variables: str) -> None:
        # Python under Wine fails unless its output is a pipe.
        with subprocess.Popen(
            ["wine64", *command],
            env=self.environment | variables,
            cwd=ROOT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            assert process.stdout
            while output := os.read(process.stdout.fileno(), 4096):
                sys.stdout.buffer.write(output)
                sys.stdout.flush()
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)

    def python(self, *arguments: str | Path) -> None:
        self.run(PYTHON / "python.exe", *arguments, WINEPATH=windows_path(PYTHON / "Library/bin"))

    def wait(self) -> None:
        """Until every program in it has ended."""
        subprocess.run(["wineserver", "-w"], env=self.environment, check=True, timeout=300)

    def create(self) -> None:
        self.run("wineboot", "-i")
        self.run("winecfg", "-v", "win10")
        crash_dialog = r"HKCU\Software\Wine\WineDbg", "/v", "ShowCrashDialog"
        self.run("reg", "add", *crash_dialog, "/t", "REG_DWORD", "/d", "0", "/f")
        classes = r"HKLM\Software\Microsoft\WindowsRuntime\ActivatableClassId"
        settings = rf"{classes}\Windows.UI.ViewManagement.UISettings"
        self.run("reg", "add", settings, "/v", "DllPath", "/d", "uisettings.dll", "/f")
        self.wait()
        for link in (self.folder / "drive_c/users").glob("*/*"):
            if link.is_symlink():  # Documents and the like lead to the real home folder.
                link.unlink()
                link.mkdir()
        for library in (*FOLDER.glob("stand-ins/*.dll"), PYTHON / "ucrtbase.dll"):
            target = self.folder / "drive_c/windows/system32" / library.name
            target.unlink(missing_ok=True)
            shutil.copy(library, target)


@contextmanager
def new_prefix(folder: Path) -> Iterator[Prefix]:
    prefix = Prefix(folder)
    try:
        prefix.create()
        yield prefix
    finally:
        subprocess.run(["wineserver", "-k"], env=prefix.environment, check=False)


def set_up() -> Prefix:
    """Installs the locked packages. Python and the prefix are kept for the next time."""
    prefix, ready = Prefix(FOLDER / "prefix"), FOLDER / "ready"
    if not ready.exists():
        shutil.rmtree(FOLDER, ignore_errors=True)
        FOLDER.mkdir(parents=True)
        _install_python()
        _build_stand_ins()
        prefix.create()
        ready.touch()
    _install_packages()
    return prefix


def _install_python() -> None:
    if not shutil.which("micromamba"):
        raise BuildError("A Windows Python comes from conda-forge: install micromamba first.")
    source = "--platform", "win-64", "--override-channels", "-c", "conda-forge"
    _run("micromamba", "create", "-qy", "-p", PYTHON, *source, "python=3.12")
    # Wine would take Linux's "lib" for Windows's "Lib".
    for name in ("lib", "bin"):
        shutil.rmtree(PYTHON / name, ignore_errors=True)
    (PYTHON / "DLLs/_wmi.pyd").unlink()  # It crashes Wine 8, and Python does without it.


def _build_stand_ins() -> None:
    folder = FOLDER / "stand-ins"
    folder.mkdir()
    _run("x86_64-w64-mingw32-as", "-o", folder / "code.o", ROOT / "package/stand-ins.s")
    for name, exports in STAND_INS.items():
        definition = folder / f"{name}.def"
        definition.write_text("\n".join([f"LIBRARY {name}.dll", "EXPORTS", *exports, ""]))
        linked = "-o", folder / f"{name}.dll", folder / "code.o", definition
        _run("x86_64-w64-mingw32-ld", "--shared", "-e", "0", *linked)


def _install_packages() -> None:
    requirements = FOLDER / "requirements.txt"
    locked = "--frozen", "--all-groups", "--no-editable", "--no-hashes"
    _run("uv", "export", "-q", *locked, "-o", requirements)
    for_windows = "--python-platform", "windows", "--python-version", "3.12"
    target = "--target", PYTHON / "Lib/site-packages", "--reinstall-package", "linear-playground"
    _run("uv", "pip", "sync", "-q", *for_windows, *target, requirements)


def _run(*command: str | Path) -> None:
    subprocess.run(command, cwd=ROOT, check=True)
