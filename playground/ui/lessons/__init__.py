"""The lesson beside the plot, and a teacher's tools for making one."""

from playground.ui.lessons.lessons import Lessons

__all__ = ["Lessons"]
