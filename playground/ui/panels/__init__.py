"""The tabs of the right column."""
