"""The tabs of the sidebar, and the place of the open panel."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QRect, QTimer
from PySide6.QtWidgets import QSizePolicy, QWidget

from playground.session.session import Session
from playground.ui.base.controls import Button, column, described, holder, row, tooltip
from playground.ui.canvas.plot_area import PlotArea
from playground.ui.canvas.tools import Tools
from playground.ui.panels.choose import ChoosePanel
from playground.ui.panels.decisions import DecisionsPanel
from playground.ui.panels.errors import ErrorsPanel
from playground.ui.panels.landscape import LandscapePanel
from playground.ui.panels.loss import LossPanel
from playground.ui.panels.number_errors import NumberErrorsPanel
from playground.ui.panels.panel import Panel
from playground.ui.panels.residual_loss import ResidualLossPanel
from playground.ui.panels.strongest import StrongestPanel
from playground.ui.panels.templates import TemplatesPanel
from playground.ui.panels.weights import WeightsPanel

# Each tab opens the first of its panels that serves the problem. Without one it is absent.
_PANELS: dict[str, tuple[type[Panel], ...]] = {
    "weights": (TemplatesPanel, WeightsPanel, StrongestPanel),
    "loss": (LossPanel, ResidualLossPanel),
    "choose": (ChoosePanel,),
    "landscape": (LandscapePanel,),
    "errors": (DecisionsPanel, ErrorsPanel, NumberErrorsPanel),
}
_LEAST_HEIGHT = 140
# Long enough that most frames are without the panel even on a slow machine.
_REST_MS = 60
# A layout request follows when the tabs change their size, as after a presentation.
_RESHAPING = (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide, QEvent.Type.LayoutRequest)


class PanelDock(QWidget):
    def __init__(self, session: Session, tools: Tools, plot: PlotArea) -> None:
        super().__init__()
        self._session, self._tools, self._plot = session, tools, plot
        self._panels: dict[type[Panel], Panel] = {}
        self.shown: Panel | None = None
        self.tabs = {
            name: Button(kind.title, kind.tip, partial(self._choose, name), "tab")
            for name, (kind, *_) in _PANELS.items()
        }
        for tab in self.tabs.values():
            tab.setCheckable(True)
        spread = [part for tab in self.tabs.values() for part in (tab, None)]
        self._tabs = row(*spread[:-1], spacing=0)
        self._tab_row = holder(self._tabs)
        self.setLayout(column(self._tab_row, None, spacing=0))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self._behind = False
        self._serving: dict[str, type[Panel]] = {}
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._catch_up)
        session.changed.connect(self._arrange)
        session.changed.connect(self._catch_up)
        session.framed.connect(self._follow)

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in _RESHAPING:
            self._arrange()
        return handled

    @property
    def _room(self) -> QRect:
        return self.rect().adjusted(0, self._tab_row.sizeHint().height() + 2, 0, 0)

    @property
    def _cramped(self) -> bool:
        return self._room.height() < _LEAST_HEIGHT

    def _choose(self, name: str) -> None:
        if self.shown and type(self.shown) in _PANELS[name]:
            self._session.look(panel="none", enlarged=False)
        else:
            stays_large = self.shown is not None and self.shown.enlarged
            self._session.look(panel=name, enlarged=stays_large or self._cramped)

    def _follow(self) -> None:
        """Quick playback leaves most frames to the plot; the panel then catches up."""
        if self._serving != self._served_by():
            self._arrange()
        self._behind = self._session.playback.playing and self._rest.isActive()
        frame = self._session.frame
        if self.shown and frame and not (self._behind or frame.steps_to_come):
            self.shown.follow(frame)
            self._rest.start()

    def _catch_up(self) -> None:
        if self._behind:
            self._follow()

    def _served_by(self) -> dict[str, type[Panel]]:
        frame = self._session.frame
        serving = {
            name: [kind for kind in kinds if not frame or kind.serves(frame.problem)]
            for name, kinds in _PANELS.items()
        }
        return {name: kinds[0] for name, kinds in serving.items() if kinds}

    def _arrange(self) -> None:
        view, self._serving = self._session.view, self._served_by()
        in_sight = view.enlarged or (self.isVisible() and not self._cramped)
        name = view.panel if in_sight else "none"
        for key, tab in self.tabs.items():
            tab.setVisible(key in self._serving)
            self._tabs.setStretch(self._tabs.indexOf(tab) + 1, key in self._serving)
            if key not in self._serving:
                continue
            title = self._serving[key].title_for(self._session.model)
            tip = self._serving[key].tip_under(self._session.locks)
            if tooltip(tip) != tab.toolTip() or title != tab.text():
                described(tab, title, tip).setText(title)
            tab.setChecked(key == name)
        kind = self._serving.get(name)
        if kind and kind not in self._panels:
            self._panels[kind] = kind(self._session, self._tools)
        old, new = self.shown, self._panels[kind] if kind else None
        moves = new is not old or (new is not None and new.enlarged != view.enlarged)
        focus = self.window().focusWidget()
        self.shown = new
        if old and moves:
            self._put_away(old, stays=old is new)
        if new and not (view.enlarged or moves):
            new.setGeometry(self._room)
        if new and moves:
            self._bring_out(new, view.enlarged)
            if focus and new.isAncestorOf(focus):
                focus.setFocus()

    def _put_away(self, panel: Panel, stays: bool) -> None:
        if panel.isAncestorOf(self.window().focusWidget() or self):
            self.window().setFocus()
        if not stays:
            panel.rest()
        panel.setParent(self)
        panel.hide()
        if panel.enlarged:
            self._plot.show_enlarged(None)

    def _bring_out(self, panel: Panel, enlarged: bool) -> None:
        panel.set_enlarged(enlarged)
        if enlarged:
            self._plot.show_enlarged(panel)
        else:
            panel.setParent(self)
            panel.setGeometry(self._room)
            panel.show()
        chain = [self.tabs["errors"], panel, *panel.controls]
        for first, second in pairwise(chain):
            QWidget.setTabOrder(first, second)
        if self._session.frame:
            panel.follow(self._session.frame)
