"""`.lesson` files: pages of text, each with a scene, as versioned JSON."""

from playground.files.lessons.catalog import BuiltInLesson, built_in_lessons, built_in_units

__all__ = ["BuiltInLesson", "built_in_lessons", "built_in_units"]
