"""Reading a file that someone named."""

from pathlib import Path

from playground.core.limits import MAX_FILE_BYTES, BadInput
from playground.core.task import Task


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> Task[bytes]:
    yield 0.0
    try:
        too_large = path.stat().st_size > limit
        if not too_large:
            with path.open("rb") as file:
                # A pipe does not know its size.
                data = file.read(limit + 1 if not path.is_file() else -1)
    except FileNotFoundError:
        raise BadInput(f"The file {path} does not exist.") from None
    except OSError as error:
        cause = "it is a folder" if path.is_dir() else (error.strerror or str(error)).lower()
        raise BadInput(f"Cannot read {path}: {cause}.") from None
    if too_large or len(data) > limit:
        raise BadInput(f"The file is too large: the limit is {limit >> 20:,} MB.")
    return data
