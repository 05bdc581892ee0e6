"""The dialog in which a teacher writes a lesson's pages."""

from playground.ui.lessons.editor.dialog import LessonEditor

__all__ = ["LessonEditor"]
