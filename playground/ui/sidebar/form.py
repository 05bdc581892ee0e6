"""A labeled control in the sidebar."""

from PySide6.QtWidgets import QWidget

from playground.ui.base.controls import holder, label, row


def labeled(text: str, *controls: QWidget) -> QWidget:
    """The first control takes the spare width."""
    name = label(text)
    name.setFixedWidth(78)
    name.setBuddy(controls[0])
    layout = row(name, *controls)
    layout.setStretchFactor(controls[0], 1)
    return holder(layout)
