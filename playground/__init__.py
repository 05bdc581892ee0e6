"""Linear Playground: watch linear classifiers train."""

import os

# NumPy's own threads would spin on the core that the window paints with, and their number changes
# the last digits of a run. This must be set before NumPy is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
