"""What saved files and lessons share: JSON that names its format and its version."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playground.core.limits import MAX_FILE_BYTES, BadInput, UnknownName
from playground.core.task import Task
from playground.files.disk import read_bytes
from playground.files.json_format import bulk_json

# The keys whose lists can be long. The last two are those of format 1.
_NUMBER_KEYS = ("numbers", "codes", "sizes", "indices", "entries", "serials", "values", "labels")
_TEXT_KEYS = ("texts",)


@dataclass(frozen=True)
class Format:
    name: str
    version: int
    noun: str  # What a message calls such a file.

    def read(self, path: Path, most_bytes: int = MAX_FILE_BYTES) -> Task[dict[str, Any]]:
        data = yield from read_bytes(path, most_bytes)
        if not data:
            raise BadInput(f"{path.name} is damaged: it is empty.")
        try:
            document = yield from bulk_json.read(data, _NUMBER_KEYS, _TEXT_KEYS)
        except ValueError as error:
            raise BadInput(f"{path.name} is damaged or not a {self.noun}: {error}.") from None
        if not isinstance(document, dict) or document.get("format") != self.name:
            raise BadInput(f"{path.name} is not a {self.noun}.")
        self.check_version(document.get("version"), path)
        return document

    def check_version(self, version: object, path: Path) -> None:
        if type(version) is not int or version < 1:
            raise BadInput(f"{path.name} is damaged: it has no version.")
        if version > self.version:
            raise BadInput(
                f"{path.name} was made by a newer version of Linear Playground (format "
                f"{version}; this one reads up to {self.version}): update the program to open it."
            )


def refusal(path: Path, error: BadInput, fault: str) -> BadInput:
    """Why a file does not open. A name that this version lacks is no sign of damage."""
    if isinstance(error, UnknownName):
        return BadInput(
            f"{path.name} was made by a newer version of Linear Playground, or has a typo: "
            f"{clause(error)} Update the program to open it."
        )
    return BadInput(f"{path.name} {fault}: {clause(error)}")


def clause(error: BadInput) -> str:
    """The message as the second half of a sentence."""
    cause = str(error)
    return cause[0].lower() + cause[1:] if cause.startswith(("Th", "A ", "It ", "On ")) else cause
