"""The sidebar: the model, its settings and its result."""
