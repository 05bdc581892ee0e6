"""Running solvers on a problem, once or over a sweep of C."""
