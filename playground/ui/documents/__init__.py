"""Opening, saving and never losing the user's work."""

from playground.ui.documents.documents import Documents

__all__ = ["Documents"]
