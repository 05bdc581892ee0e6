"""The table of algorithms, and the settings of one model."""
