import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from playground.core.limits import BadInput
from playground.core.task import finish
from playground.files.atomic import replacing, write_failure
from playground.files.disk import read_bytes

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")
ROOT = Path(__file__).parents[2]


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "work.playground"
    path.write_bytes(b"old")
    return path


def assert_untouched(path):
    assert path.read_bytes() == b"old"
    assert list(path.parent.iterdir()) == [path]


def test_the_file_changes_only_when_the_block_ends(old):
    with replacing(old) as file:
        file.write(b"new")
        file.flush()
        assert old.read_bytes() == b"old"
    assert old.read_bytes() == b"new"
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize("error", [ValueError, KeyboardInterrupt, GeneratorExit])
def test_a_failure_leaves_the_old_file_and_no_litter(old, error):
    with pytest.raises(error), replacing(old) as file:
        file.write(b"new")
        raise error
    assert_untouched(old)


def test_a_full_disk_is_reported_under_the_files_own_name(old, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError) as caught, replacing(old) as file:
        file.write(b"new")
    assert (caught.value.errno, caught.value.filename) == (errno.ENOSPC, str(old))
    assert_untouched(old)


def test_a_folder_or_a_place_that_does_not_exist_is_refused(old):
    for path in (old.parent, old.parent / "absent" / "file", old / "file"):
        with pytest.raises(OSError), replacing(path):
            pass
    assert_untouched(old)


@posix_only
def test_permissions_and_symbolic_links_are_kept(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old)
    with replacing(link) as file:
        file.write(b"new")
    assert link.is_symlink()
    assert (old.read_bytes(), old.stat().st_mode & 0o777) == (b"new", 0o640)


def test_a_process_killed_in_mid_save_leaves_the_old_file_whole(old):
    program = """
import sys, pathlib
from playground.core.experiment import Experiment
from playground.core.scene import Scene
from playground.files.samples import generate
from playground.files.saved import save_scene
for share in save_scene(Scene(Experiment(generate(50_000))), pathlib.Path(sys.argv[1])):
    if share > 0.5:
        print("halfway", flush=True)
        input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program, old], cwd=ROOT, **pipes) as process:
        assert process.stdout.readline().strip() == b"halfway"
        process.kill()
    assert old.read_bytes() == b"old"


def held_open(monkeypatch, times):
    """Windows' answer to renaming onto a file that is open, for so many tries."""
    rename, refusals = Path.replace, iter(range(times))

    def replace(source, target):
        if next(refusals, None) is None:
            return rename(source, target)
        error = PermissionError(errno.EACCES, "Access is denied", str(source))
        error.winerror = 5
        raise error

    monkeypatch.setattr(Path, "replace", replace)


def test_a_file_that_is_held_for_a_moment_is_replaced(old, monkeypatch):
    held_open(monkeypatch, 2)
    with replacing(old) as file:
        file.write(b"new")
    assert old.read_bytes() == b"new"


def test_a_file_that_another_program_holds_is_kept_and_the_message_says_why(old, monkeypatch):
    if os.name != "nt":
        held_open(monkeypatch, 100)
    with old.open("rb"), pytest.raises(OSError, match="Excel") as raised, replacing(old) as file:
        file.write(b"new")
    assert raised.value.filename == str(old)
    assert "close it there" in str(write_failure(old, raised.value))
    assert_untouched(old)


@pytest.mark.skipif(os.name != "nt", reason="only Windows keeps readers out")
def test_reading_a_file_that_another_program_holds_says_so(old):
    import _winapi

    handle = _winapi.CreateFile(str(old), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        with pytest.raises(BadInput, match="Excel"):
            finish(read_bytes(old))
    finally:
        _winapi.CloseHandle(handle)
