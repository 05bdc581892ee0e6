"""Exported Python scripts."""
