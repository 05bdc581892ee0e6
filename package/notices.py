"""One file with the licenses of everything that a package carries."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from package.project import COMMAND, NAME, ROOT, VERSION, BuildError

_LICENSE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_QT_PACKAGES = ("pyside6_essentials", "shiboken6")
_QT = """\
Qt, PySide6 and Shiboken6 are copyright The Qt Company Ltd. and other contributors. They are used
unchanged, under the GNU Lesser General Public License, version 3, which follows along with the
General Public License that it refers to. They are separate library files in this package, and you
may replace them with your own builds.

Source of Qt:      https://download.qt.io/archive/qt/{series}/{version}/
Source of PySide6: https://download.qt.io/official_releases/QtForPython/pyside6/
The code of others within Qt, such as FreeType, HarfBuzz, ICU, PCRE2, libpng and libjpeg-turbo, is
listed with its licenses at https://doc.qt.io/qt-{series}/licenses-used-in-qt.html
"""


def notices(sources: Iterable[str]) -> str:
    """`sources` are the files that went into the package, where the build found them."""
    paths = {Path(source) for source in sources}
    version = metadata.version(_QT_PACKAGES[0])
    qt = _QT.format(version=version, series=version.rpartition(".")[0])
    sections = {
        f"{NAME} {VERSION}": _text(ROOT / "LICENSE"),
        "The data sets": _text(ROOT / "resources/datasets/README.md"),
        "The typeface Inter": _text(ROOT / "resources/fonts/LICENSE.txt"),
        f"Qt and PySide6 {version}": qt
        + _text(*sorted(ROOT.glob("package/licenses/*GPL*"), reverse=True)),
        f"Python {sys.version.split()[0]}": _python(),
        **dict(_python_packages(paths)),
        **dict(_conda_packages(paths)),
        **dict(_debian_packages(paths)),
    }
    if lacking := [title for title, text in sections.items() if not text.strip()]:
        raise BuildError(f"No license was found for {', '.join(lacking)}.")
    return "\n\n".join(f"{title}\n{'=' * 78}\n\n{text}" for title, text in sections.items())


def _text(*paths: Path) -> str:
    return "".join(f"\n{path.read_text('utf-8', errors='replace')}" for path in paths)


def _python() -> str:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    return _text(*[path for folder in folders for path in folder.glob("LICENSE*.txt")][:1])


def _python_packages(paths: set[Path]) -> Iterator[tuple[str, str]]:
    for package in sorted(metadata.distributions(), key=lambda each: each.name.lower()):
        files = {file: Path(str(file.locate())) for file in package.files or ()}
        told_above = package.name.lower().replace("-", "_") in _QT_PACKAGES
        if not (told_above or package.name == COMMAND or paths.isdisjoint(files.values())):
            licenses = [
                path
                for file, path in files.items()
                if file.parts[0].endswith(".dist-info") and _LICENSE_FILE.search(str(file))
            ]
            yield f"{package.name} {package.version}", _text(*licenses)


def _conda_packages(paths: set[Path]) -> Iterator[tuple[str, str]]:
    """The libraries of a Python from conda-forge, whose own license does not include theirs."""
    for path in sorted(Path(sys.base_prefix).glob("conda-meta/*.json")):
        record = json.loads(path.read_bytes())
        files = (Path(sys.base_prefix, name) for name in record["files"])
        if record["name"] != "python" and not paths.isdisjoint(files):
            found = Path(record["extracted_package_dir"], "info/licenses").rglob("*")
            licenses = [file for file in sorted(found) if file.suffix != ".rtf" and file.is_file()]
            yield f"{record['name']} {record['version']}", _text(*licenses)


def _debian_packages(paths: set[Path]) -> Iterator[tuple[str, str]]:
    for path in sorted(paths):
        if sys.platform == "linux" and path.parent.name.endswith("-linux-gnu"):
            if not shutil.which("dpkg"):
                raise BuildError("Build on Debian or Ubuntu, which list each library's license.")
            owner = subprocess.check_output(["dpkg", "-S", f"*/{path.name}"], text=True)
            name = owner.partition(":")[0]
            yield name, _text(Path("/usr/share/doc", name, "copyright"))
