"""Keeps NumPy to one thread, whichever library does its algebra."""

import os

# OpenBLAS in most wheels, Accelerate in those for macOS, and MKL or an OpenMP build under conda.
VARIABLES = ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS")


def limit_threads() -> None:
    """Call it before NumPy is imported.

    More threads would spin on the core that the window paints with, and their number changes the
    last digits of a run.
    """
    for name in VARIABLES:
        os.environ.setdefault(name, "1")
