"""Dialogs. None of them blocks training or playback."""
