"""The solvers that form no Hessian: they only multiply by the design matrix and its transpose."""
