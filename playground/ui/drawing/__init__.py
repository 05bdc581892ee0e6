"""Lines, markers, text and axes on a QPainter."""
