"""The table of menus and shortcuts. Help lists its keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QAction

from playground.core.locks import DATA, Lockable
from playground.session import edits
from playground.session.playback import SPEEDS
from playground.ui.base.appearance import SCHEMES
from playground.ui.canvas.tools import offers
from playground.ui.lessons.authoring import Authoring
from playground.ui.menus import data_menus, marks
from playground.ui.menus.class_menu import fill_class
from playground.ui.menus.entries import (
    BOTH,
    CLASSES,
    NUMBER,
    Command,
    MenuEntry,
    Submenu,
    class_choice,
    has_axes,
    lock_on,
    pan,
    picture_choice,
    theme_choice,
    tool_choice,
    view_flag,
)
from playground.ui.menus.held_out_menu import fill_held_out
from playground.ui.menus.panel_menu import fill_panels
from playground.ui.menus.parts import Parts
from playground.ui.menus.penalty_menu import fill_penalties


def _change_speed(by: int, parts: Parts) -> None:
    index = SPEEDS.index(parts.session.playback.speed) + by
    parts.session.set_speed(SPEEDS[min(max(index, 0), len(SPEEDS) - 1)])


def _standardize(parts: Parts) -> None:
    model = parts.session.model
    parts.session.commit_model(replace(model, standardize=not model.standardize))


def _save(parts: Parts) -> None:
    parts.finish_typing()
    authoring = parts.lessons.authoring
    (authoring if authoring.is_under_way else parts.documents).save()


def _in_3d(parts: Parts) -> bool:
    return parts.session.view.picture == "3d"


def _presenting(parts: Parts) -> bool:
    return parts.appearance.presenting


def _in_coursework(parts: Parts) -> bool:
    return parts.lessons.coursework.is_open


def _in_lesson(parts: Parts) -> bool:
    return parts.lessons.is_open


def _may_author(parts: Parts) -> bool:
    return parts.lessons.authoring.may_add_page


def _has_teacher_copy(parts: Parts) -> bool:
    opened = parts.lessons.authoring.opened
    return bool(opened and opened.lesson.has_exercises)


def _authoring(text: str, run: Callable[[Authoring], None]) -> Command:
    return Command(
        text, lambda parts: run(parts.lessons.authoring), (), _in_lesson, shown=_may_author
    )


MENUS: dict[str, tuple[MenuEntry, ...]] = {
    "&File": (
        Command("&Open…", lambda parts: parts.documents.opener.choose(), ("Ctrl+O",)),
        Submenu("Open &Recent", lambda parts, menu: parts.documents.opener.fill_recent(menu)),
        Submenu("Recover &Unsaved Work", lambda parts, menu: parts.documents.recovery.fill(menu)),
        None,
        Command("&Save", _save, ("Ctrl+S",), while_authoring="&Save the Lesson"),
        Command(
            "Save &As…",
            lambda parts: parts.documents.save_as(),
            ("Ctrl+Shift+S",),
            while_authoring="Save the Plot &As…",
        ),
        None,
        Command("Export &Picture…", lambda parts: parts.exports.picture(), ("Ctrl+E",)),
        Command("Export for an E&xam…", lambda parts: parts.exports.for_exam(), ("Ctrl+Shift+E",)),
        Command("Export A&nimation…", lambda parts: parts.exports.animation()),
        Command("Export Points as &CSV…", lambda parts: parts.exports.points()),
        Command("Export scikit-&learn Script…", lambda parts: parts.exports.script()),
        None,
        Command("&Quit", lambda parts: parts.close(), ("Ctrl+Q",), role=QAction.MenuRole.QuitRole),
    ),
    "&Edit": (
        Command(
            "&Undo",
            lambda parts: parts.session.undo(),
            ("Ctrl+Z",),
            lambda parts: parts.session.history.can_undo or parts.session.previewing,
            in_strip=True,
        ),
        Command(
            "&Redo",
            lambda parts: parts.session.redo(),
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            lambda parts: parts.session.history.can_redo,
            in_strip=True,
        ),
        None,
        Command("&Copy Image", lambda parts: parts.exports.copy_image(), ("Ctrl+C",)),
        Command(
            "&Paste Table",
            lambda parts: parts.documents.opener.paste(),
            ("Ctrl+V",),
            locked=lock_on(*DATA),
        ),
        None,
        tool_choice("Place and &Move", "pointer", "P"),
        tool_choice("&Spray", "spray", "S"),
        tool_choice("&Erase", "eraser", "E"),
        tool_choice("&Flip a Label", "relabel", "X"),
        tool_choice("Place Points to Pre&dict", "ask", "?", "Q"),
        tool_choice("Your Own &Line", "line", "L"),
        Command(
            "&Keyboard Cursor",
            lambda parts: parts.canvas.toggle_cursor(),
            ("K",),
            checked=lambda parts: parts.canvas.by_keyboard,
        ),
        None,
        Command(
            "Dele&te Point Under Pointer",
            lambda parts: parts.canvas.delete_point(),
            ("Del", "Backspace"),
        ),
        Command(
            "Clear &All Points",
            lambda parts: edits.clear_points(parts.session),
            ("Ctrl+Del",),
            lambda parts: bool(len(parts.session.experiment.dataset)),
            locked=lock_on(Lockable.POINTS),
        ),
    ),
    "&Data": (
        Submenu(
            "&Data Set",
            lambda parts, menu: data_menus.fill_data(
                menu, parts.session, parts.documents.opener.choose
            ),
        ),
        Command(
            "Load &Iris",
            lambda parts: edits.show_built_in(parts.session, "iris"),
            ("I",),
            locked=lock_on(*DATA),
        ),
        Command(
            "&Generate…", lambda parts: parts.show_generator(), ("Ctrl+G",), locked=lock_on(*DATA)
        ),
        Command(
            "&Table of Points",
            lambda parts: parts.points.toggle_table(),
            ("Ctrl+T",),
            checked=lambda parts: parts.points.table_is_open,
        ),
        Command(
            "&Predict a Point…",
            lambda parts: parts.points.predict_point(),
            ("Ctrl+P",),
            shown=lambda parts: offers(parts.session.experiment, "ask"),
        ),
        Command("Predict a File’s &Rows…", lambda parts: parts.points.predict_file()),
        None,
        Submenu(
            "A&xes", lambda parts, menu: data_menus.fill_axes(menu, parts.session), shown=has_axes
        ),
        Submenu(
            "Add Curved &Features (Lift)",
            lambda parts, menu: data_menus.fill_lifts(menu, parts.session),
            shown=lambda parts: not parts.session.experiment.outline.is_sparse,
        ),
        Submenu(
            "&Test On",
            lambda parts, menu: fill_held_out(menu, parts.session, parts.choose_test_file),
        ),
        None,
        Command(
            "&Add a Class",
            lambda parts: parts.tools.add_class(),
            ("A",),
            kinds=CLASSES,
            locked=lock_on(Lockable.POINTS),
        ),
        Submenu("&Current Class", tuple(map(class_choice, range(9))), CLASSES),
        Submenu(
            "C&hange Current Class",
            lambda parts, menu: fill_class(menu, parts.session, parts.tools.label, parts.plot),
            CLASSES,
        ),
    ),
    "&Training": (
        Command("&Play or Pause", lambda parts: parts.session.toggle_play(), ("Space",)),
        Command("Step &Forward", lambda parts: parts.session.step_by(1), ("Right", "Shift+Right")),
        Command("Step &Back", lambda parts: parts.session.step_by(-1), ("Left", "Shift+Left")),
        Command("F&irst Step", lambda parts: parts.session.seek(0), ("Home",)),
        Command("&Last Step", lambda parts: parts.session.seek(None), ("End",)),
        None,
        Command("F&aster", partial(_change_speed, 1), (">", "]")),
        Command("&Slower", partial(_change_speed, -1), ("<", "[")),
        None,
        Command(
            "&Compare Models",
            lambda parts: edits.toggle_compare(parts.session),
            checked=lambda parts: parts.session.comparing,
            locked=lambda parts: edits.lock_on_comparing(parts.session),
        ),
        Command(
            "Standardi&ze",
            _standardize,
            checked=lambda parts: parts.session.model.standardize,
            locked=lock_on(Lockable.MODEL),
        ),
        Submenu(
            "Pe&nalty",
            lambda parts, menu: fill_penalties(menu, parts.session),
            shown=lambda parts: (
                _presenting(parts) and "penalty" in parts.session.model.active_settings
            ),
        ),
        Command("Show the C&ode", lambda parts: parts.show_code()),
    ),
    "&View": (
        picture_choice("&2D", "2d", "Ctrl+1"),
        picture_choice("&3D", "3d", "Ctrl+2"),
        picture_choice("&Score", "score", "Ctrl+3", CLASSES),
        picture_choice("Predicte&d Against True", "fit", "Ctrl+5", NUMBER),
        picture_choice("&Residuals", "residuals", "Ctrl+6", NUMBER),
        picture_choice("&Images", "images", "Ctrl+7"),
        None,
        Command(
            "&Fit to the Data", lambda parts: parts.session.look(box=()), ("F",), shown=has_axes
        ),
        Submenu(
            "&Move",
            (
                Command("Zoom In", lambda parts: parts.canvas.zoom(0.8), ("+", "=")),
                Command("Zoom Out", lambda parts: parts.canvas.zoom(1.25), ("-",)),
                pan("Left", 30, 0),
                pan("Right", -30, 0),
                pan("Up", 0, 30),
                pan("Down", 0, -30),
                Command(
                    "Reset the Cube", lambda parts: parts.plot.cube_buttons.turn_back(), (), _in_3d
                ),
                Command(
                    "Look Edge-On",
                    lambda parts: parts.plot.cube_buttons.turn_edge_on(),
                    ("O",),
                    _in_3d,
                ),
            ),
            shown=has_axes,
        ),
        None,
        view_flag("&Key to the Marks", "key", "Ctrl+K", kinds=BOTH),
        view_flag("Show &Why", "proof", "W"),
        view_flag("Verdict in Pa&irs", "pairs"),
        view_flag("&Best Possible Line", "best_line", "M", shown=marks.has_axes),
        view_flag("&Confidence Shading", "shading", "C", shown=marks.has_axes),
        view_flag("The &Arrow w", "normal", shown=marks.has_normal),
        view_flag("S&lack", "slack", shown=marks.has_slack),
        view_flag("Pro&jection onto w", "projection", shown=marks.has_projection),
        view_flag("&Unclaimed Points", "unclaimed", shown=marks.has_unclaimed),
        view_flag("Pr&obability Surface", "probability", shown=marks.has_probability_surface),
        view_flag("S&quares of the Residuals", "squares", kinds=NUMBER, shown=marks.has_squares),
        view_flag("&Enlarge the Panel", "enlarged", "Ctrl+4", kinds=BOTH),
        Submenu(
            "Pa&nel",
            lambda parts, menu: fill_panels(menu, parts.session, parts.panels),
            shown=_presenting,
            in_strip=True,
        ),
        None,
        Submenu("&Theme", tuple(map(theme_choice, SCHEMES))),
        Command(
            "&Presentation",
            lambda parts: parts.present(not parts.appearance.presenting),
            ("F11",),
            checked=_presenting,
        ),
        Command(
            "Blank the Screen",
            lambda parts: parts.blank(),
            ("B", "."),
            shown=_presenting,
            in_strip=True,
        ),
    ),
    "&Lessons": (
        Submenu("&Start a Lesson", lambda parts, menu: parts.lessons.fill_menu(menu)),
        Command("&Open a Lesson File…", lambda parts: parts.lessons.choose_file()),
        None,
        Command(
            "&Next: Play, Answer, Turn the Page", lambda parts: parts.lessons.advance(), ("PgDown",)
        ),
        Command("&Back", lambda parts: parts.lessons.go_back(), ("PgUp",)),
        Command(
            "Next Page, &Without the Answer",
            lambda parts: parts.lessons.next_page(),
            ("Ctrl+PgDown",),
            _in_lesson,
        ),
        Command("&Reset This Page", lambda parts: parts.lessons.reset_page(), ("R",), _in_lesson),
        Command(
            "&Unlock the Pages",
            lambda parts: parts.lessons.unlock(not parts.lessons.is_wholly_unlocked),
            checked=lambda parts: parts.lessons.is_wholly_unlocked,
            shown=lambda parts: parts.lessons.can_unlock,
        ),
        Command("&Close the Lesson", lambda parts: parts.lessons.close_lesson(), (), _in_lesson),
        None,
        Command(
            "&Hand In…",
            lambda parts: parts.lessons.hand_in(),
            shown=lambda parts: parts.lessons.coursework.has_exercises,
        ),
        Command(
            "Continue &from a Hand-In…",
            lambda parts: parts.lessons.coursework.continue_from_file(),
            shown=_in_coursework,
        ),
        Command("S&tart Over…", lambda parts: parts.lessons.start_over(), shown=_in_coursework),
        None,
        Command(
            "&Add This as a Page…",
            lambda parts: parts.lessons.authoring.add_page(),
            shown=_may_author,
        ),
        _authoring("&Edit This Page…", Authoring.edit_page),
        _authoring("Sa&ve the Lesson", Authoring.save),
        _authoring("Save the &Lesson As…", Authoring.save_as),
        Command(
            "Save the Students’ Cop&y…",
            lambda parts: parts.lessons.authoring.save_for_students(),
            shown=_has_teacher_copy,
        ),
        None,
        Command("&Grade Hand-Ins…", lambda parts: parts.grading.choose()),
    ),
    "&Help": (
        Command("&Shortcuts", lambda parts: parts.show_shortcuts(), ("F1",)),
        Command("&About", lambda parts: parts.show_about(), role=QAction.MenuRole.AboutRole),
    ),
}
