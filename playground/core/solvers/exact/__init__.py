"""The solvers that run: the textbook methods, made exact on any data, fast and cancelable."""
