"""What can be known of the downloads without building one."""

import subprocess
import sys
import tomllib

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

from package.contents import UNUSED_MODULES, is_needed
from package.project import ROOT

LOCKED = tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
GLIBCS = ["2014", *(f"_2_{minor}" for minor in range(17, 29))]  # The first is 2.17 too.
OLD_SYSTEMS = {
    "macOS 12 on Intel": ("darwin", list(tags.mac_platforms((12, 0), "x86_64"))),
    "macOS 12 on Apple silicon": ("darwin", list(tags.mac_platforms((12, 0), "arm64"))),
    "glibc 2.28": ("linux", [f"manylinux{glibc}_x86_64" for glibc in GLIBCS]),
    "Windows": ("win32", ["win_amd64"]),
}


@pytest.mark.parametrize("minor", [11, 12, 13])
@pytest.mark.parametrize("system", OLD_SYSTEMS)
def test_every_locked_package_has_a_wheel_for_an_old_system(system, minor):
    name, platforms = OLD_SYSTEMS[system]
    machine = {"sys_platform": name, "python_full_version": f"3.{minor}.0"}
    usable = {
        *tags.cpython_tags((3, minor), [f"cp3{minor}"], platforms),
        *tags.compatible_tags((3, minor), None, platforms),
    }
    lacking = []
    for package in LOCKED:
        markers = package.get("resolution-markers")
        if "wheels" in package and (
            not markers or any(Marker(m).evaluate(machine) for m in markers)
        ):
            names = (wheel["url"].rpartition("/")[2] for wheel in package["wheels"])
            if all(usable.isdisjoint(parse_wheel_filename(each)[3]) for each in names):
                lacking.append(f"{package['name']} {package['version']}")
    assert not lacking


def test_no_module_of_the_program_needs_one_that_the_packages_leave_out():
    script = f"""
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys({UNUSED_MODULES!r}))
import playground, pyqtgraph, scipy.sparse
names = [m.name for m in pkgutil.walk_packages(playground.__path__, "playground.")]
print(len([importlib.import_module(name) for name in names if "__main__" not in name]))
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert not done.returncode, done.stderr
    assert int(done.stdout) == len([*ROOT.glob("playground/**/*.py")]) - 2


def test_every_resource_goes_into_a_package():
    for path in ROOT.glob("resources/*/*"):
        assert is_needed(f"playground/{path.relative_to(ROOT).as_posix()}", str(path)), path
