"""Linear Playground: watch linear classifiers train."""
