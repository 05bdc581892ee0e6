"""Pictures of a Frame. They draw with QPainter alone, so the screen and exports share them."""
