"""One file for each method. A solver is a generator of iterates."""
