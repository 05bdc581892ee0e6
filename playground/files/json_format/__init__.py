"""The JSON of saved files and lessons."""
