"""What the editor's tabs have in common."""

from dataclasses import replace
from typing import Any, Protocol

from PySide6.QtWidgets import QFormLayout, QWidget

from playground.files.lessons.lesson import Page


class PageEditor(Protocol):
    @property
    def page(self) -> Page: ...
    def change(self, page: Page) -> None: ...
    def say(self, text: str, refused: bool = False) -> None: ...


class Tab(QWidget):
    """Edits some of the fields of the editor's page."""

    def __init__(self, editor: PageEditor) -> None:
        super().__init__()
        self._editor = editor
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    @property
    def page(self) -> Page:
        return self._editor.page

    def fill(self) -> None:
        """Show what is typed into, which happens only when another page is chosen."""

    def refresh(self) -> None:
        """Show everything else, after any change."""

    def _set(self, **changes: Any) -> None:
        self._editor.change(replace(self.page, **changes))
