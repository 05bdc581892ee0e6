"""The command line. Each command imports what it needs, so that none waits for another's."""

import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from playground.cli.streams import standard_streams
from playground.cli.summaries import SUMMARIES
from playground.cli.threads import limit_threads
from playground.core.limits import BadInput
from playground.files.launch import has_console

PROGRAM = "linear-playground"
CRASHED = 1
BAD_INPUT = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    limit_threads()
    words = sys.argv[1:] if argv is None else argv
    with standard_streams():
        try:
            return _run_or_refuse(words)
        except KeyboardInterrupt:
            return INTERRUPTED
        except Exception as error:
            if not _only_a_window_is_seen(words):
                raise
            traceback.print_exception(error)
            from playground.ui.dialogs.crash import show_crash

            show_crash(error)
            return CRASHED


def _run_or_refuse(words: Sequence[str]) -> int:
    try:
        return _run(words)
    except BrokenPipeError:
        return 0  # The reader has all it wants.
    except (BadInput, OSError, MemoryError) as error:
        reason = _reason(error)
    return _refuse(reason, words)


def _run(words: Sequence[str]) -> int:
    from playground.cli.arguments import parse
    from playground.cli.commands import COMMANDS

    try:
        command, options = parse(PROGRAM, words)
        return COMMANDS[command](options)
    finally:
        sys.stdout.flush()


def _reason(error: Exception) -> str:
    if isinstance(error, OSError):
        place = f"{error.filename}: " if error.filename else ""
        return f"{place}{error.strerror or error}."
    return (
        str(error) if isinstance(error, BadInput) else "There is not enough memory for this data."
    )


def _refuse(message: str, words: Sequence[str]) -> int:
    line = "".join(c if c.isprintable() else " " for c in message)
    with suppress(BrokenPipeError):
        print(f"{PROGRAM}: {line}", file=sys.stderr)
    if _only_a_window_is_seen(words):
        from playground.ui.app import run

        name = Path(words[0]).name if len(words) == 1 else ""
        with suppress(BadInput):  # There is no display either.
            run(notes=[line if name in line else f"{name}: {line}"])
    return BAD_INPUT


def _only_a_window_is_seen(words: Sequence[str]) -> bool:
    """A command such as fit never opens one: a script may be waiting for it."""
    return not has_console() and not (words and words[0] in SUMMARIES)
