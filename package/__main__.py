"""`python -m package [SYSTEM]` builds a download into dist/, and tries it."""

import argparse
import subprocess
import sys

from package import linux, macos, windows, wine
from package.project import DIST, BuildError

MAX_BYTES = 90_000_000
_SYSTEMS = {"linux": linux, "windows": windows, "macos": macos}
_HERE = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    choices = [_HERE, *["windows", "wine-tests"] * (_HERE == "linux")]
    parser.add_argument("system", nargs="?", default=_HERE, choices=choices)
    parser.add_argument("pytest", nargs=argparse.REMAINDER, help="arguments for wine-tests")
    options = parser.parse_args()
    try:
        if options.system == "wine-tests":
            wine.set_up().python("-m", "pytest", *options.pytest)
        else:
            _build(options.system)
    except (BuildError, subprocess.SubprocessError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _build(system: str) -> None:
    DIST.mkdir(exist_ok=True)
    download = _SYSTEMS[system].build()
    size = download.stat().st_size
    if size > MAX_BYTES:
        raise BuildError(f"{download.name} has {size:,} bytes: the limit is {MAX_BYTES:,}.")
    _SYSTEMS[system].try_out(download)
    print(f"{download} is ready: {size / 1e6:.1f} MB.")


if __name__ == "__main__":
    sys.exit(main())
