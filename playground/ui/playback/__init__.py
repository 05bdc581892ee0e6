"""The rows under the plot: the equation, the sentence and the timeline."""
