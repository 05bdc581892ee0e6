from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QTextBrowser,
    QWidget,
)

from playground.core.models.algorithms import ALGORITHMS
from playground.session import edits
from playground.ui.base import theme
from playground.ui.base.popover import open_popover

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "protan": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deutan": [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
    "tritan": [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
}
TO_XYZ = np.array([(0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505)])


def linear(color):
    rgb = np.array(QColor(color).getRgbF()[:3])
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def contrast(*colors):
    dark, light = sorted(TO_XYZ[1] @ linear(color) for color in colors)
    return (light + 0.05) / (dark + 0.05)


def lab(rgb):
    x, y, z = np.cbrt(TO_XYZ @ np.clip(rgb, 0, 1) / TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def controls(window):
    kinds = QAbstractButton | QAbstractSlider | QComboBox | QLineEdit | QAbstractItemView
    found = [w for w in window.centralWidget().findChildren(QWidget) if isinstance(w, kinds)]
    return [w for w in found if w.isVisible() and w.isEnabled() and not w.inherits("QScrollBar")]


@pytest.mark.parametrize("colors", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_text_and_markers_stand_out_and_class_colors_stay_apart(colors):
    for background in (colors.paper, colors.panel, colors.track):
        for text in (colors.ink, colors.muted, colors.good, colors.bad):
            assert contrast(text, background) >= 4.5
    for marker in colors.classes[:5]:
        assert contrast(marker, colors.paper) >= 3
    for vision in VISIONS.values():
        seen = [lab(np.array(vision) @ linear(color)) for color in colors.classes[:5]]
        assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 12


def opening_buttons(window):
    sidebar = window.sidebar
    return {
        "label": sidebar.sentence.label,
        "columns": sidebar.sentence.columns,
        "optimizer": sidebar.settings.optimizer_button,
    }


@pytest.mark.parametrize("opened", ["", "label", "columns", "optimizer"])
@pytest.mark.parametrize("data", ["penguins", "loans", "diabetes"])
def test_every_control_has_a_name_and_a_tooltip_and_is_reached_by_tab(user, data, opened):
    edits.show_built_in(user.session, data)
    edits.toggle_compare(user.session)
    user.key("End")
    expected = [*controls(user.settle().window), user.canvas]
    if opened:
        opening_buttons(user.window)[opened].setFocus()
        user.key("Space")
        expected = [w for w in controls(user.window) if open_popover(user.window).isAncestorOf(w)]
    assert [w for w in expected if not (w.accessibleName() and w.toolTip())] in ([], [user.canvas])
    reached = set()
    for _ in range(2 * len(expected)):
        user.key("Tab")
        reached.add(QApplication.focusWidget())
    assert expected and {*expected} - reached == set()
    if opened:
        assert reached == {*expected}
        user.key("Esc")
        assert not open_popover(user.window) and opening_buttons(user.window)[opened].hasFocus()


@pytest.mark.parametrize("size", [(1280, 680), (960, 600)])
@pytest.mark.parametrize("data", ["iris", "loans"])
def test_nothing_is_cut_off_even_in_a_comparison_with_test_points(user, data, size):
    sidebar, settings = user.window.sidebar, user.window.sidebar.settings
    user.window.resize(*size)
    edits.show_built_in(user.session, data)
    user.session.commit(replace(user.session.experiment, test_share=0.3))
    user.session.commit_model(replace(user.session.model, max_steps=50, class_weight="balanced"))
    for _ in range(3):
        edits.add_model(user.session)
    for algorithm, button in product(ALGORITHMS, opening_buttons(user.window).values()):
        user.choose(settings.algorithm, algorithm)
        user.session.seek(None)
        if button.isVisible():
            button.click()
        assert user.settle().window.size().toTuple() == size
        assert sidebar.body.height() == sidebar.height()
        formula = settings.formula
        assert formula.isHidden() or formula.sizeHint().width() <= formula.width()
        name = settings.algorithm.fontMetrics().horizontalAdvance(settings.algorithm.currentText())
        assert name < settings.algorithm.width() - 40
        for control in controls(user.window):
            area = QRect(control.mapTo(user.window, QPoint()), control.size())
            assert user.window.rect().contains(area)
            if control.property("look") == "segment":
                assert control.width() >= control.sizeHint().width() - 4, control.text()


def test_the_plot_describes_its_state(user):
    user.key("I", "End")
    described = user.settle().canvas.accessibleDescription()
    for fact in ("150 points", "petal length", "setosa separates", "5 of 150 wrong"):
        assert fact in described


def test_a_presentation_puts_the_controls_away_and_enlarges_the_text(user):
    window = user.window
    user.key("F11")
    assert user.settle().window.isFullScreen()
    assert not (window.sidebar.isVisible() or window.toolbar.isVisible())
    labels = [label for label in window.findChildren(QLabel) if label.isVisible()]
    assert min(label.font().pixelSize() for label in labels) >= 20
    assert window.strip.isVisible()
    user.key("Home")
    assert user.frame.playhead == 0
    user.key("Esc")
    assert window.sidebar.isVisible()
    assert not window.isFullScreen()


def test_the_theme_and_the_size_are_remembered(launch):
    first = launch()
    first.window.appearance.choose("dark")
    assert launch().window.appearance.scheme == "dark"  # At once, so that a crash cannot lose it.
    first.window.resize(970, 640)
    first.window.close()
    second = launch()
    second.window.place_on_screen()
    assert second.window.height() == 640
    assert second.canvas.grab().toImage().pixelColor(0, 0) == QColor(theme.DARK.paper)


def test_help_lists_every_shortcut_and_no_two_commands_share_one(user):
    native = QKeySequence.SequenceFormat.NativeText  # A Mac writes Ctrl as ⌘.
    keys = [
        k.toString(native) for action in user.window.menu_bar.commands for k in action.shortcuts()
    ]
    assert len(keys) == len(set(keys))
    user.key("F1")
    page = user.window.findChild(QTextBrowser)
    assert [key for key in keys if key not in page.toPlainText()] == []
    page.window().close()


def test_about_credits_the_data(user):
    user.window.show_about()
    page = user.window.findChild(QTextBrowser)
    assert all(name in page.toPlainText() for name in ("Fisher", "Gorman", "Forina", "Wolberg"))
    page.window().close()


def test_names_with_markup_stay_text(user):
    edits.change_points(user.session, user.dataset.rename_class(0, "<b>x</b>").add_class())
    user.window.tools.choose_class(2)
    user.click(user.canvas, user.pixel(5, -2))
    pill = user.settle().window.plot.pill.verdict
    assert "<b>x" not in pill.text()
    others = [label for label in user.window.findChildren(QLabel) if "<b>x" in label.text()]
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in others)
