"""`.lesson` files: pages of text, each with a scene, as versioned JSON."""

from playground.files.lessons.catalog import Lesson, built_in_lessons, lesson_at

__all__ = ["Lesson", "built_in_lessons", "lesson_at"]
