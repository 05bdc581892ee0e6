"""Marching squares, for boundaries that lifting has bent."""

import numpy as np

from playground.core.arrays import Floats


def outlines(grid: Floats) -> list[Floats]:
    """Closed loops of (column, row) positions around the places where `grid` is positive.

    A loop that meets the edge of the grid runs along that edge.
    """
    # The rim is so low that a crossing toward it falls on the edge itself.
    values = np.pad(grid, 1, constant_values=-1e300)
    inside = values > 0
    width = values.shape[1]
    corners = np.stack([inside[:-1, :-1], inside[:-1, 1:], inside[1:, 1:], inside[1:, :-1]])
    row, column = np.nonzero(corners.any(axis=0) & ~corners.all(axis=0))
    corners = corners[:, row, column]
    # Side k of a cell runs from corner k to corner k+1. It is numbered twice its upper left
    # node, plus one if it is vertical.
    node = row * width + column
    sides = np.stack([2 * node, 2 * node + 3, 2 * (node + width), 2 * node + 1])
    leaves = corners & ~np.roll(corners, -1, axis=0)
    enters = ~corners & np.roll(corners, -1, axis=0)

    side, cell = np.nonzero(leaves)
    following = (side + np.arange(1, 4)[:, None]) % 4
    entry = following[enters[following, cell].argmax(axis=0), np.arange(len(side))]
    links = dict(zip(sides[side, cell].tolist(), sides[entry, cell].tolist(), strict=True))

    loops = []
    while links:
        loop = [next(iter(links))]
        while loop[-1] in links:
            loop.append(links.pop(loop[-1]))
        first, vertical = np.divmod(loop, 2)
        here, there = values.flat[first], values.flat[first + np.where(vertical, width, 1)]
        share = here / (here - there)
        x, y = first % width + share * (1 - vertical), first // width + share * vertical
        loops.append(np.column_stack([x, y]) - 1)
    return loops
