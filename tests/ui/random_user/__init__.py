"""A seeded random user that drives the real window, and checks what it shows.

python -m tests.ui.random_user [--actions N] [--restarts N] [--seed N ...] [--processes N]

Several seeds share the actions, each in a process of its own. The tally at the end says what
was really done: a gesture that the window does not offer at that moment is no action.
With --locked it never stays long away from a lesson whose pages have random locks.
"""

import os

# Ahead of NumPy, as in the program. Without it, fits on a busy machine run into time-outs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
