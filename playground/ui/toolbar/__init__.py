"""The row above the plot: the data menu, the classes and the tools."""
