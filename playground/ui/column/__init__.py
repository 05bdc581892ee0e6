"""The right column: the model, its settings and its result."""
