"""The command line. Each command imports what it needs, so that none waits for another's."""

import io
import os
import sys
from collections.abc import Sequence

from playground.core.limits import BadInput

PROGRAM = "linear-playground"
BAD_INPUT = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    # NumPy's own threads would spin on the core that the window paints with, and their number
    # changes the last digits of a run. This must be set before NumPy is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from playground.cli.arguments import parse
    from playground.cli.commands import COMMANDS

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            command, options = parse(PROGRAM, sys.argv[1:] if argv is None else argv)
            return COMMANDS[command](options)
        finally:
            print(end="", flush=True)
    except BrokenPipeError:
        # The reader has all it wants. Python flushes once more on exit, which must not fail.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except BadInput as error:
        return _refuse(str(error))
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _refuse(f"{place}{error.strerror or error}.")
    except MemoryError:
        return _refuse("There is not enough memory for this data.")
    except KeyboardInterrupt:
        return INTERRUPTED


def _refuse(message: str) -> int:
    line = "".join(c if c.isprintable() else " " for c in message)
    print(f"{PROGRAM}: {line}", file=sys.stderr)
    return BAD_INPUT
