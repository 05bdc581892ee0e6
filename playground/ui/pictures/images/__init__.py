"""Rows that are images: templates of weights, a pad to draw on, and mistakes."""
