"""Work that is counted, so that where it stops depends on the data and never on the clock.

The unit is one multiplication of floats inside a matrix product. Other steps are priced by how
many of those take as long.
"""

from collections.abc import Generator
from typing import TypeVar

from playground.core.matrix import Matrix, is_sparse, stored

T = TypeVar("T")

# Like a Task, but at each pause it yields the work of the step that ends or begins there.
Work = Generator[int, None, T]

ROUND = 200_000  # Python's own part in a round of a search, however small the data.
ELEMENT = 3  # An element of an array that is written, and not only read.
DECIMAL = 300  # A product of decimals of 50 digits.
TYPED = 2_500  # From a float to the decimal that was typed.


def one_pass(X: Matrix) -> int:
    """The work of multiplying X by a vector."""
    return stored(X) * (4 if is_sparse(X) else 1) + ELEMENT * int(sum(X.shape))


def within(allowance: int, work: Work[T]) -> Work[T | None]:
    """The result, or None if it takes more than the allowance."""
    while True:
        try:
            cost = next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result
        allowance -= cost
        if allowance < 0:
            work.close()
            return None
        yield cost
