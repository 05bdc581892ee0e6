"""What a menu can hold, and the kinds of command that come in families."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from playground.core.data.target import TargetKind
from playground.core.experiment import Experiment
from playground.core.locks import Lockable
from playground.core.scene import OF_THE_VERDICT, View, pictures_for
from playground.session.picture_parts import PICTURES_OF_POINTS
from playground.ui.base.appearance import SCHEMES
from playground.ui.canvas.tools import offers
from playground.ui.menus import marks
from playground.ui.menus.parts import Parts

BOTH = tuple(TargetKind)
CLASSES, NUMBER = (TargetKind.CLASSES,), (TargetKind.NUMBER,)
_Question = Callable[[Parts], bool]


@dataclass(frozen=True)
class Command:
    """It is absent, keys and all, with another kind of target or where it is not `shown`."""

    text: str
    run: Callable[[Parts], object]
    keys: tuple[str, ...] = ()
    enabled: _Question | None = None
    checked: _Question | None = None
    kinds: tuple[TargetKind, ...] = BOTH
    shown: _Question | None = None
    while_authoring: str = ""  # Its text once the open lesson has been changed or saved.
    locked: Callable[[Parts], str] | None = None  # Why the lesson page forbids it, if it does.
    in_strip: bool = False  # The ⋯ menu of a presentation has it at its top level.
    # A Mac moves these to the program's own menu. By default, Qt would guess from the text.
    role: QAction.MenuRole = QAction.MenuRole.NoRole


@dataclass(frozen=True)
class Submenu:
    """Holds commands, or is filled each time it opens."""

    text: str
    entries: tuple[Command, ...] | Callable[[Parts, QMenu], None]
    kinds: tuple[TargetKind, ...] = BOTH
    shown: _Question | None = None
    in_strip: bool = False


MenuEntry = Command | Submenu | None  # None is a separator.


def has_axes(parts: Parts) -> bool:
    return marks.has_axes(parts.session.experiment, parts.session.view)


def lock_on(*needs: Lockable) -> Callable[[Parts], str]:
    return lambda parts: parts.session.locks.reason(*needs)


def view_flag(
    text: str,
    field: str,
    *keys: str,
    kinds: tuple[TargetKind, ...] = CLASSES,
    shown: Callable[[Experiment, View], bool] | None = None,
) -> Command:
    locked = lock_on(*[Lockable.VERDICT] * (field in OF_THE_VERDICT))

    def is_on(parts: Parts) -> bool:
        return bool(getattr(parts.session.view, field)) and not locked(parts)

    def is_shown(parts: Parts) -> bool:
        return not shown or shown(parts.session.experiment, parts.session.view)

    def toggle(parts: Parts) -> None:
        parts.session.look(**{field: not is_on(parts)})

    return Command(text, toggle, keys, checked=is_on, kinds=kinds, shown=is_shown, locked=locked)


def tool_choice(text: str, tool: str, *keys: str) -> Command:
    return Command(
        text,
        lambda parts: parts.tools.choose_tool(tool),
        keys,
        checked=lambda parts: parts.tools.tool == tool,
        shown=lambda parts: offers(parts.session.experiment, tool),
        locked=lambda parts: parts.tools.lock_on(tool),
        in_strip=tool != "pointer",
    )


def picture_choice(
    text: str, picture: str, key: str, kinds: tuple[TargetKind, ...] = BOTH
) -> Command:
    return Command(
        text,
        lambda parts: parts.session.look(picture=picture, enlarged=False),
        (key,),
        lambda parts: picture in pictures_for(parts.session.experiment),
        lambda parts: parts.session.view.picture == picture,
        kinds,
        has_axes if picture in PICTURES_OF_POINTS else None,
    )


def class_choice(label: int) -> Command:
    return Command(
        f"Class {label + 1}",
        lambda parts: parts.tools.choose_class(label),
        (str(label + 1),),
        lambda parts: label < len(parts.session.experiment.dataset.target.classes),
        lambda parts: parts.tools.label == label,
        CLASSES,
    )


def pan(direction: str, x: int, y: int) -> Command:
    return Command(
        f"Pan or Turn {direction}", lambda parts: parts.canvas.pan(x, y), (f"Ctrl+{direction}",)
    )


def theme_choice(scheme: str) -> Command:
    return Command(
        SCHEMES[scheme],
        lambda parts: parts.appearance.choose(scheme),
        checked=lambda parts: parts.appearance.scheme == scheme,
    )
