"""Builds the downloads, and tries them. None of this is part of the program."""
