"""What teachers use today: scikit-learn's fit and boundary display, drawn by matplotlib's Agg."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import LogisticRegression


def new_axes():
    """Of the size of the window's plot at 1280×680."""
    figure = Figure(figsize=(8.9, 4.6), dpi=100)
    FigureCanvasAgg(figure)
    return figure.add_subplot()


def fit_and_draw(axes, X, y):
    axes.clear()
    DecisionBoundaryDisplay.from_estimator(LogisticRegression().fit(X, y), X, ax=axes, alpha=0.3)
    axes.scatter(*X.T, c=y, edgecolor="k")  # As in the example of DecisionBoundaryDisplay's docs.
    axes.figure.canvas.draw()


if __name__ == "__main__":
    labels = np.arange(28) % 2
    fit_and_draw(
        new_axes(), np.random.default_rng(0).normal(size=(28, 2)) + labels[:, None], labels
    )
    print("painted", flush=True)
