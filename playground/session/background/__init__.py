"""Training, analyses and file work, off the GUI thread."""
