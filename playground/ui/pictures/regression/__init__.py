"""The pictures of a number target."""
