"""The table of gestures, and what they do alike."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QListWidget,
    QMenu,
    QSlider,
    QTableView,
    QWidget,
)

from tests.ui.driver import LEFT, RIGHT

TYPED = ["1", "0.01", "30", "200", "0", "-1", "1e-12", "1e12", "abc", "", "2", "0,5"]
TYPED += ["1, 2, 0", "0 0 0", "1 -3", "0,5; 2; 1"]
NAMES = ["<b>x</b>", "=1+1", '"""', "a&b", "name " * 100]
SENTENCES = ["Great sound, bad battery", "", "zzz", "<b>good</b> & 1", "not good " * 60, "?!"]
WEIGHTS = {}
_CONTROLS = QAbstractButton | QComboBox | QLineEdit | QSlider | QListWidget


class Unavailable(Exception):
    """The window does not offer the gesture now, so it does not count as an action."""


def gesture(weight):
    """A gesture is a function of the `RandomUser`, and is chosen in proportion to its weight."""

    def listed(function):
        WEIGHTS[function] = weight
        return function

    return listed


def need(found):
    if not found:
        raise Unavailable
    return found


def spot(walker, widget=None, overshoot=0):
    """In mid-layout a widget can reach past the window, where no mouse does."""
    widget = widget or walker.user.canvas
    room = widget.window().rect().bottomRight() - widget.mapTo(widget.window(), QPoint())
    ends = zip(widget.size().toTuple(), room.toTuple(), strict=True)
    return QPoint(
        *(
            walker.random.randrange(1 - overshoot, max(2, min(n + overshoot, most)))
            for n, most in ends
        )
    )


def button(walker):
    return RIGHT if walker.chance(0.3) else LEFT


def in_sight(widget):
    """It is not when it is scrolled away."""
    return widget.isVisible() and widget.visibleRegion().contains(widget.rect().center())


def controls_in(area):
    """A button that holds a menu would wait in a loop of its own."""
    found = [w for w in area.findChildren(QWidget) if isinstance(w, _CONTROLS) and w.isVisible()]
    return [w for w in found if w.isEnabled() and not (hasattr(w, "menu") and w.menu())]


def operate(walker, controls):
    """One of them. Says whether any was in sight."""
    if not (controls := [each for each in controls if in_sight(each)]):
        return False
    user, control = walker.user, walker.random.choice(controls)
    if isinstance(control, QComboBox):
        user.choose(control, control.itemData(walker.random.randrange(control.count())))
    elif isinstance(control, QLineEdit) and isinstance(control.parent().parent(), QTableView):
        # No click: new data closes a cell's editor, which may be between press and release.
        QTest.keyClicks(control, walker.random.choice(TYPED))
        QTest.keyClick(control, Qt.Key.Key_Return)
    elif isinstance(control, QLineEdit):
        user.type(control, walker.random.choice(TYPED))
    elif isinstance(control, QAbstractButton):
        user.click(control, QPoint(min(7, control.width() // 2), control.height() // 2))
    else:
        user.drag(control, spot(walker, control), spot(walker, control))
    return True


def pick_from(walker, menu):
    """Says whether it came to an entry that can be chosen."""
    menu.aboutToShow.emit()
    actions = [a for a in menu.actions() if a.text() and a.isVisible() and a.isEnabled()]
    if not actions:
        return False
    action = walker.random.choice(actions)
    # QAction.menu would tie the submenu's wrapper to the life of the action's.
    submenus = walker.window.findChildren(QMenu)
    if submenu := next((each for each in submenus if each.menuAction() is action), None):
        return pick_from(walker, submenu)
    trigger(walker, action)
    return True


def offered(walker):
    """The commands that can be chosen now, by their text."""
    bar = walker.window.menu_bar
    bar.refresh()
    usable = (action for action in bar.commands if action.isVisible() and action.isEnabled())
    return {plain(bar.commands[action].text): action for action in usable}


def run(walker, text):
    trigger(walker, need(offered(walker).get(text)))
    QApplication.processEvents()


def trigger(walker, action):
    if command := walker.window.menu_bar.commands.get(action):
        walker.commands[plain(command.text)] += 1
    action.trigger()


def plain(text):
    return text.replace("&", "").removesuffix("…")
