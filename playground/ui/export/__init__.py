"""Pictures, animations, points and scripts for use outside the program."""

from playground.ui.export.exports import Exports
from playground.ui.export.headless import export_picture

__all__ = ["Exports", "export_picture"]
