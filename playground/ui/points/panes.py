"""The plot, and at most one pane beside it. A pane takes room from the plot and covers nothing."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QSplitter

from playground.core.data.dataset import Dataset
from playground.core.limits import BadInput
from playground.core.words import counted
from playground.session import edits
from playground.session.session import Session
from playground.ui.base import theme
from playground.ui.base.recent_files import RecentFiles
from playground.ui.canvas.plot_area import PlotArea
from playground.ui.dialogs.opening import Opening
from playground.ui.documents.opener import TABLE_FILTERS
from playground.ui.export import Exports

if TYPE_CHECKING:
    from playground.files.tables import MoreRows
    from playground.ui.points.form import PointForm
    from playground.ui.points.pane import Pane
    from playground.ui.points.table import PointsTable

_TABLE_SHARE, _FORM_WIDTH = 0.58, 372
_PAGE_TABLE_WIDTH = 560  # With less, the sidebar gives way to a table in the plot's place.


class PointPanes(QSplitter):
    def __init__(
        self,
        session: Session,
        plot: PlotArea,
        exports: Exports,
        opening: Opening,
        recent: RecentFiles,
    ) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=10)
        self._session, self._plot, self._exports = session, plot, exports
        self._opening, self._recent = opening, recent
        self._pane: Pane | None = None
        self._table_replaces_plot = False
        self.addWidget(plot)
        session.changed.connect(self._follow_view)
        self._follow_view()

    @cached_property
    def table(self) -> PointsTable:
        from playground.ui.points.table import PointsTable

        table = PointsTable(self._session, self._export)
        table.close_button.clicked.connect(lambda: self._session.look(table=False))
        return table

    @cached_property
    def form(self) -> PointForm:
        from playground.ui.points.form import PointForm

        return PointForm(self._session, self._kept)

    @property
    def table_is_open(self) -> bool:
        beside = self._pane is not None and not self._pane.isHidden() and self._pane is self.table
        return beside or self._table_replaces_plot

    def toggle_table(self) -> None:
        if self.table_is_open:
            self.table.hide()
            self._session.look(table=False)
        else:
            self.show_table()

    def show_table(self) -> None:
        if not self._table_replaces_plot:
            self._open(self.table, round(_TABLE_SHARE * self.width()))
        self.table.setFocus()

    def predict_point(self, values: Mapping[int, float] | None = None) -> None:
        """Open the form, with these values by column. The other fields stay as they are."""
        self._open(self.form, theme.current().px(_FORM_WIDTH))
        self.form.show_values(values or {})

    def predict_file(self) -> None:
        from playground.ui.dialogs.file_dialogs import ask_to_open

        title, folder = "Predict a File’s Rows", self._recent.folder()
        ask_to_open(self.window(), title, TABLE_FILTERS, folder, self.read_rows)

    def read_rows(self, path: Path) -> None:
        """Append them as “?” points, and show them in the table."""
        from playground.files.tables import NO_CHOICES, read_more_rows

        experiment, source = self._session.experiment, self._session.document.table
        dataset, choices = experiment.dataset, source.choices if source else NO_CHOICES
        task = read_more_rows(path, dataset, experiment.features.columns, "predict", choices)
        done = self._session.guarded(partial(self._take_rows, path, dataset))
        self._opening.replace(task, done, partial(self._refuse, path), f"Reading {path.name}…")

    def finish_typing(self) -> None:
        if self.table_is_open:
            self.table.cells.finish_typing()

    def _follow_view(self) -> None:
        """A lesson's page can put the table in the plot's place. The keys stay with the lesson."""
        view = self._session.view
        wanted = view.table and not view.enlarged
        if wanted == self._table_replaces_plot:
            return
        self._table_replaces_plot = wanted
        self.table.hide()
        if wanted:
            self._pane = None if self._pane is self.table else self._pane
            self._plot.show_enlarged(self.table, _PAGE_TABLE_WIDTH)
        elif self._plot.enlarged is self.table:
            self._plot.show_enlarged(None)

    def _open(self, pane: Pane, width: int) -> None:
        if pane is self._pane and not pane.isHidden():
            return
        if self._pane:
            self._pane.hide()
        self._pane = pane
        self.addWidget(pane)
        pane.show()
        rest = self.width() - width - self.handleWidth()
        self.setSizes([max(rest, 1), *[0] * (self.count() - 2), width])

    def _take_rows(self, path: Path, before: Dataset, more: MoreRows) -> None:
        if self._session.experiment.dataset is not before:
            raise BadInput(f"The points changed while {path.name} was read. Choose it again.")
        edits.change_points(self._session, more.dataset)
        self.show_table()
        self.table.show_rows_from(more.rows.start)
        added = f"Added {counted(len(more.rows), '“?” point')} from {path.name}."
        self._session.offer_undo(" ".join([added, *more.notes]))

    def _refuse(self, path: Path, error: Exception) -> None:
        if isinstance(error, BadInput) and path.name not in str(error):
            error = BadInput(f"{path.name}: {error}")
        self._session.report(error)

    def _export(self) -> None:
        self.finish_typing()
        self._exports.predictions(self.table.sorter.key, self.table.sorter.descending)

    def _kept(self) -> None:
        self._session.offer_undo(
            f"Row {len(self._session.experiment.dataset):,} is your “?” point."
        )
