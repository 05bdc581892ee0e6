"""The plot as a widget, and what the mouse and the keyboard cursor do in it."""
