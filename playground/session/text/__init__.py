"""The sentences and figures about a Frame."""
