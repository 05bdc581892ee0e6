"""Choosing what a picture leaves out, with a preview."""
