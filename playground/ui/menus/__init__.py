"""The menu bar, its shortcuts, and the menus that are filled from the data."""
