"""Exercises: checking a student’s work, in the window and for grades alike."""
