"""The methods as a textbook has them: each takes X and y = ±1, and yields (w, b) at every step.

The program runs the versions in exact/, which the tests hold to these.
"""
