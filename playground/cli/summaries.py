"""The commands' names, which are known even if NumPy fails to load."""

SUMMARIES = {
    "fit": "train, and print the result",
    "sweep": "train and cross-validate over values of C or alpha",
    "predict": "train, and print predictions for new rows",
    "export": "write a picture, an animation, a script, the points or a saved file",
    "grade": "check students' hand-ins against a lesson, and print the table",
    "lessons": "list the built-in lessons",
}
