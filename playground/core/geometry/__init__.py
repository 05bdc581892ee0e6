"""Regions, hulls, margins and contours, as shapes to draw."""
