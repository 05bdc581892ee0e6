"""What the table and the form have in common."""

from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QSizePolicy, QWidget

from playground.ui.base.controls import Button, Line, column, row


class Pane(QFrame):
    """A card with a title and a button that closes it. It never widens the window."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumWidth(290)
        self.title = Line()
        self.title.setText(title)
        self.close_button = Button("Close", "Give the room to the plot", self.hide, picture="close")

    def fill(self, *parts: QWidget | QLayout | None) -> QBoxLayout:
        top = row(self.title, self.close_button, spacing=0)
        top.setStretchFactor(self.title, 1)
        layout = column(top, *parts)
        layout.setContentsMargins(10, 4, 10, 10)
        self.setLayout(layout)
        return layout

    def hide(self) -> None:
        """The keys go back to playback, and not to the next control."""
        window = self.window()
        if (focused := window.focusWidget()) and self.isAncestorOf(focused):
            window.setFocus()
        super().hide()
