"""Commands, menus, controls and panels, in the window and in a presentation."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from playground.core.decision import Thresholds
from playground.ui.base.popover import open_popover
from playground.ui.menus.data_menus import pop_up_axis
from tests.ui.fingers import tap
from tests.ui.random_user.gesture import (
    NAMES,
    TYPED,
    controls_in,
    gesture,
    need,
    offered,
    operate,
    pick_from,
    run,
    spot,
    trigger,
)

SIZES = [(1280, 680), (960, 600), (960, 500), (1500, 900), (1024, 560), (1024, 530)]
CLICKER = ["PgDown", "PgUp", "Right", "Left", "Down", "Up", "Shift+Right", "F5", "Shift+F5"]


@gesture(6)
def undo(walker):
    walker.user.key(*walker.random.choices(["Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"], k=3))


@gesture(16)
def command(walker):
    if walker.window.appearance.presenting and walker.chance(0.3):
        walker.window.present(False)
    else:
        actions = [action for text, action in offered(walker).items() if text != "Quit"]
        trigger(walker, walker.random.choice(actions))


@gesture(26)
def control(walker):
    window = walker.window
    favorites = [*[window.sidebar.settings.algorithm] * 3, window.playback_bar.timeline]
    favorites = [each for each in favorites if each.isEnabled()]
    need(operate(walker, [*controls_in(window.centralWidget()), *favorites]))


@gesture(7)
def popover(walker):
    """Choose the label, the columns or the optimizer. It is sometimes left open."""
    sidebar = walker.window.sidebar
    buttons = sidebar.sentence.label, sidebar.sentence.columns, sidebar.settings.optimizer_button
    button = walker.random.choice(buttons)
    need(button.isVisible() and button.isEnabled())
    walker.user.click(button)
    for _ in range(walker.random.randrange(1, 4)):
        QApplication.processEvents()
        if opened := open_popover(walker.window):
            operate(walker, controls_in(opened))
    if walker.chance(0.8):
        walker.user.key("Esc")


@gesture(2)
def test_on(walker):
    written = walker.files(".csv")
    if written and walker.chance(0.3):
        walker.window.documents.held_out_file.read(walker.random.choice(written))
    else:
        need(pick_from(walker, walker.window.sidebar.result.test_menu))


@gesture(3)
def data_menu(walker):
    need(pick_from(walker, walker.window.toolbar.data.menu()))


@gesture(1.5)
def menu_bar(walker):
    """These have submenus that are filled as they open."""
    title = walker.random.choice(["Data", "Training", "View"])
    need(pick_from(walker, walker.window.menu_bar.menus[title]))


@gesture(1.5)
def class_menu(walker):
    chips = need([chip for chip in walker.window.toolbar.chips.chips if chip.isVisible()])
    need(pick_from(walker, walker.random.choice(chips).actions_menu))


@gesture(1.5)
def axis_menu(walker):
    axis = walker.random.randrange(len(need(walker.session.experiment.axes)))
    pop_up_axis(walker.window, walker.session, axis, walker.window.mapToGlobal(QPoint()))


@gesture(2)
def threshold(walker):
    chosen = walker.random.choice([(0.5, 0), (0.2, -1), (0.9, 0.5), (1e-9, 1e9)])
    walker.session.commit(walker.session.experiment.with_thresholds(Thresholds(*chosen)))


@gesture(1)
def key_to_the_marks(walker):
    run(walker, "Key to the Marks")


@gesture(3)
def table(walker):
    """Sort the table of points, type in a cell, and add or delete a row."""
    walker.window.points.show_table()
    QApplication.processEvents()
    table, random = walker.window.points.table, walker.random
    cells, model = table.cells, table.model
    need(cells.isVisible())
    if walker.chance(0.3):
        table.sort_by(random.randrange(model.columnCount()))
    if model.rowCount():
        at = map(random.randrange, (model.rowCount(), model.columnCount()))
        cells.setCurrentIndex(cell := model.index(*at))
        if model.flags(cell) & Qt.ItemFlag.ItemIsEditable:
            model.setData(cell, random.choice(TYPED + NAMES), Qt.ItemDataRole.EditRole)
    random.choice([table.add, table.delete, table.hide, table.hide])()


@gesture(4)
def panel(walker):
    shown = need(walker.window.panels.shown)
    need(shown.isVisible())
    walker.user.click(shown, spot(walker, shown))


@gesture(1)
def resize(walker):
    need(not walker.window.isFullScreen())
    walker.window.resize(*walker.random.choice(SIZES))


@gesture(0.6)
def present(walker):
    walker.user.key(walker.random.choice(["F5", "Shift+F5"]))
    need(walker.window.appearance.presenting)


def _strip(walker):
    need(walker.window.appearance.presenting)
    return walker.window.strip


@gesture(16)
def strip(walker):
    need(operate(walker, controls_in(_strip(walker))))


@gesture(10)
def strip_menu(walker):
    more = _strip(walker).more
    (tap if walker.chance(0.5) else walker.user.click)(more)
    need(more.entries.isVisible())


@gesture(10)
def clicker(walker):
    _strip(walker)
    walker.user.key(*walker.random.choices(CLICKER, k=2))


@gesture(4)
def blank(walker):
    _strip(walker)
    walker.user.key(walker.random.choice(["B", "."]))
    need(walker.window.blank_screen.isVisible())
