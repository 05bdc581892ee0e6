"""Beside the plot: the table of points, and the form that predicts a typed point."""

from playground.ui.points.panes import PointPanes

__all__ = ["PointPanes"]
