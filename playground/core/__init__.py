"""Data, models and geometry in plain NumPy."""
