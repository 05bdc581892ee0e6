"""Whether a flat boundary can separate the points, with an exact proof."""
