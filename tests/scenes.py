"""Reads back what a test has saved."""

from playground.files.saved import load_file


def load_scene(path):
    return (yield from load_file(path)).require_whole().scenes[0].scene
