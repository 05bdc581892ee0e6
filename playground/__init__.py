"""Linear Playground: watch linear classifiers train.

playground.fit(X, y, algorithm="svm", C=10)   train, and get the result
playground.show(X, y)                         open the window on these points
playground.show(solver=mine)                  watch your own generator of (w, b)
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playground.api.functions import fit, show

__all__ = ["fit", "show"]


def __getattr__(name: str) -> Any:
    # On first use, so that the command line can limit NumPy's threads before NumPy loads.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from playground.api import functions

    return getattr(functions, name)


def __dir__() -> list[str]:
    return __all__
