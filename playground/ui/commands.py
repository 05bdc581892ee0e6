"""The table of menus and shortcuts. Help lists its keys."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from playground.core.scene import pictures_for
from playground.session import edits
from playground.session.playback import SPEEDS
from playground.ui import menus
from playground.ui.appearance import SCHEMES

if TYPE_CHECKING:
    from playground.ui.window import Window


@dataclass(frozen=True)
class Command:
    text: str
    run: Callable[[Window], object]
    keys: tuple[str, ...] = ()
    enabled: Callable[[Window], bool] | None = None
    checked: Callable[[Window], bool] | None = None


@dataclass(frozen=True)
class Submenu:
    """Holds commands, or is filled each time it opens."""

    text: str
    entries: tuple[Command, ...] | Callable[[Window, QMenu], None]


Entry = Command | Submenu | None  # None is a separator.


def _flag(text: str, field: str, *keys: str) -> Command:
    def is_on(window: Window) -> bool:
        return bool(getattr(window.session.view, field))

    return Command(text, lambda w: w.session.look(**{field: not is_on(w)}), keys, checked=is_on)


def _tool(text: str, tool: str, key: str) -> Command:
    return Command(
        text, lambda w: w.tools.choose_tool(tool), (key,), None, lambda w: w.tools.tool == tool
    )


def _picture(text: str, picture: str, key: str) -> Command:
    return Command(
        text,
        lambda w: w.session.look(picture=picture, enlarged=False),
        (key,),
        lambda w: picture in pictures_for(w.session.experiment),
        lambda w: w.session.view.picture == picture,
    )


def _class(label: int) -> Command:
    return Command(
        f"Class {label + 1}",
        lambda w: w.tools.choose_class(label),
        (str(label + 1),),
        lambda w: label < len(w.session.experiment.dataset.classes),
        lambda w: w.tools.label == label,
    )


def _pan(direction: str, x: int, y: int) -> Command:
    return Command(f"Pan or Turn {direction}", lambda w: w.canvas.pan(x, y), (f"Ctrl+{direction}",))


def _scheme(scheme: str) -> Command:
    return Command(
        SCHEMES[scheme],
        lambda w: w.appearance.choose(scheme),
        checked=lambda w: w.appearance.scheme == scheme,
    )


def _change_speed(by: int, window: Window) -> None:
    index = SPEEDS.index(window.session.playback.speed) + by
    window.session.set_speed(SPEEDS[min(max(index, 0), len(SPEEDS) - 1)])


def _clear(window: Window) -> None:
    experiment = window.session.experiment
    window.session.commit(replace(experiment, dataset=experiment.dataset.cleared(), line=None))


def _save(window: Window) -> None:
    window.finish_typing()
    window.documents.save()


def _in_3d(window: Window) -> bool:
    return window.session.view.picture == "3d"


def _in_lesson(window: Window) -> bool:
    return window.lessons.is_open


MENUS: dict[str, tuple[Entry, ...]] = {
    "&File": (
        Command("&Open…", lambda w: w.documents.opener.choose(), ("Ctrl+O",)),
        Submenu("Open &Recent", lambda w, menu: w.documents.opener.fill_recent(menu)),
        Submenu("Recover &Unsaved Work", lambda w, menu: w.documents.recovery.fill(menu)),
        None,
        Command("&Save", _save, ("Ctrl+S",)),
        Command("Save &As…", lambda w: w.documents.save_as(), ("Ctrl+Shift+S",)),
        None,
        Command("Export &Picture…", lambda w: w.exports.picture(), ("Ctrl+E",)),
        Command("Export A&nimation…", lambda w: w.exports.animation()),
        Command("Export Points as &CSV…", lambda w: w.exports.points()),
        Command("Export scikit-&learn Script…", lambda w: w.exports.script()),
        None,
        Command("&Quit", lambda w: w.close(), ("Ctrl+Q",)),
    ),
    "&Edit": (
        Command(
            "&Undo",
            lambda w: w.session.undo(),
            ("Ctrl+Z",),
            lambda w: w.session.history.can_undo or w.session.previewing,
        ),
        Command(
            "&Redo",
            lambda w: w.session.redo(),
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            lambda w: w.session.history.can_redo,
        ),
        None,
        Command("&Copy Image", lambda w: w.exports.copy_image(), ("Ctrl+C",)),
        Command("&Paste Table", lambda w: w.documents.opener.paste(), ("Ctrl+V",)),
        None,
        _tool("Place and &Move", "pointer", "P"),
        _tool("&Spray", "spray", "S"),
        _tool("&Erase", "eraser", "E"),
        _tool("Your Own &Line", "line", "L"),
        Command(
            "&Keyboard Cursor",
            lambda w: w.canvas.toggle_cursor(),
            ("K",),
            checked=lambda w: w.canvas.by_keyboard,
        ),
        None,
        Command(
            "&Delete Point Under Pointer", lambda w: w.canvas.delete_point(), ("Del", "Backspace")
        ),
        Command(
            "Clear &All Points",
            _clear,
            ("Ctrl+Del",),
            lambda w: bool(len(w.session.experiment.dataset)),
        ),
    ),
    "&Data": (
        Submenu("&Data Set", lambda w, menu: menus.fill_data(menu, w.session)),
        Command("Load &Iris", lambda w: edits.show_built_in(w.session, "iris"), ("I",)),
        Command("&Generate…", lambda w: w.generator.open(), ("Ctrl+G",)),
        Command("&Edit Points…", lambda w: w.documents.edit_points(), ("Ctrl+T",)),
        None,
        Submenu("A&xes", lambda w, menu: menus.fill_axes(menu, w.session)),
        None,
        Command("&Add a Class", lambda w: w.tools.add_class(), ("A",)),
        Submenu("&Current Class", tuple(map(_class, range(9)))),
        Submenu(
            "C&hange Current Class",
            lambda w, menu: menus.fill_class(menu, w.session, w.tools.label, w),
        ),
    ),
    "&Training": (
        Command("&Play or Pause", lambda w: w.session.toggle_play(), ("Space",)),
        Command("Step &Forward", lambda w: w.session.step_by(1), ("Right",)),
        Command("Step &Back", lambda w: w.session.step_by(-1), ("Left",)),
        Command("F&irst Step", lambda w: w.session.seek(0), ("Home",)),
        Command("&Last Step", lambda w: w.session.seek(None), ("End",)),
        None,
        Command("F&aster", partial(_change_speed, 1), ("]",)),
        Command("&Slower", partial(_change_speed, -1), ("[",)),
        None,
        Command(
            "&Compare Models",
            lambda w: edits.toggle_compare(w.session),
            checked=lambda w: w.session.comparing,
        ),
    ),
    "&View": (
        _picture("&2D", "2d", "Ctrl+1"),
        _picture("&3D", "3d", "Ctrl+2"),
        _picture("&Score", "score", "Ctrl+3"),
        None,
        Command("&Fit to the Data", lambda w: w.session.look(box=()), ("F",)),
        Submenu(
            "&Move",
            (
                Command("Zoom In", lambda w: w.canvas.zoom(0.8), ("+", "=")),
                Command("Zoom Out", lambda w: w.canvas.zoom(1.25), ("-",)),
                _pan("Left", 30, 0),
                _pan("Right", -30, 0),
                _pan("Up", 0, 30),
                _pan("Down", 0, -30),
                Command("Reset the Cube", lambda w: w.plot.cube_buttons.turn_back(), (), _in_3d),
                Command(
                    "Look Edge-On", lambda w: w.plot.cube_buttons.turn_edge_on(), ("O",), _in_3d
                ),
            ),
        ),
        None,
        _flag("Show &Why", "proof", "W"),
        _flag("Verdict in Pa&irs", "pairs"),
        _flag("&Best Possible Line", "best_line", "B"),
        _flag("&Confidence Shading", "shading", "C"),
        _flag("&Enlarge the Panel", "enlarged", "Ctrl+4"),
        None,
        Submenu("&Theme", tuple(map(_scheme, SCHEMES))),
        Command(
            "&Presentation",
            lambda w: w.present(not w.appearance.presenting),
            ("F11",),
            checked=lambda w: w.appearance.presenting,
        ),
    ),
    "&Lessons": (
        Submenu("&Start a Lesson", lambda w, menu: w.lessons.fill_menu(menu)),
        Command("&Open a Lesson File…", lambda w: w.lessons.choose_file()),
        None,
        Command("&Next: Play, Answer, Turn the Page", lambda w: w.lessons.advance(), ("PgDown",)),
        Command("&Back", lambda w: w.lessons.go_back(), ("PgUp",)),
        Command("&Reset This Page", lambda w: w.lessons.reset_page(), ("R",), _in_lesson),
        Command("&Close the Lesson", lambda w: w.lessons.close_lesson(), (), _in_lesson),
        None,
        Command("&Add This as a Page…", lambda w: w.lessons.author.add_page()),
        Command("&Edit This Page…", lambda w: w.lessons.author.edit_page(), (), _in_lesson),
        Command("Sa&ve the Lesson…", lambda w: w.lessons.author.save(), (), _in_lesson),
    ),
    "&Help": (
        Command("&Shortcuts", lambda w: w.show_shortcuts(), ("F1",)),
        Command("&About", lambda w: w.show_about()),
    ),
}
