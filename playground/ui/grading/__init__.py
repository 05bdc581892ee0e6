"""The teacher's view of what a class handed in."""

from playground.ui.grading.grading import Grading

__all__ = ["Grading"]
