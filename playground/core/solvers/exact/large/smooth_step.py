"""The step to the bottom of the parabola, by conjugate gradients, where there is no L1 penalty."""

from collections.abc import Generator

from playground.core.arrays import Floats
from playground.core.solvers.exact.large.conjugate_gradients import applied, conjugate_gradients
from playground.core.solvers.exact.large.preconditioner import Preconditioner
from playground.core.solvers.exact.large.quadratic import Quadratic

MOST_PRODUCTS = 2_000
SLOWED_PRODUCTS = 30  # Enough for a step of which only a part is taken.
ROUGH = 2e-2  # The share of the squared gradient that a step may leave.


def smooth_step(
    here: Quadratic,
    needed: float = 0.0,
    most: int = MOST_PRODUCTS,
    preconditioner: Preconditioner | None = None,
) -> Generator[None, None, tuple[Floats, bool]]:
    """The step, and whether it left only the share `needed` of the squared gradient.

    It goes that far only if that is not much more than a rough step does.
    """
    preconditioner = preconditioner or Preconditioner()
    inverse, patience = (yield from preconditioner.at(here)), preconditioner.patience
    size = float(here.gradient.dot(applied(inverse, here.gradient)))
    to_last_digits = patience and most == MOST_PRODUCTS
    share = share_to_leave(needed, size / (here.value or 1.0) if to_last_digits else None)
    if not here.l2.any() and size < 1e-9 * here.value:
        share = needed = 1e-19 * here.value / (size or 1.0)
    curved = yield from here.on_curved_points()
    step, solved = yield from conjugate_gradients(
        curved.times, -here.gradient, inverse, share * size, min(most, patience or most)
    )
    if not solved and patience and patience < most:
        inverse = yield from preconditioner.renewed(here)
        size = float(here.gradient.dot(inverse @ here.gradient))
        step, solved = yield from conjugate_gradients(
            curved.times, -here.gradient, inverse, share * size, patience
        )
    return here.objective.canonical(step), solved and share <= needed


def share_to_leave(needed: float, distance: float | None) -> float:
    """Of the squared gradient. A relative distance from the optimum asks for the last digits."""
    if distance is None:
        return needed if needed > ROUGH / 30 else ROUGH
    # Each step doubles the digits, if it is solved as exactly.
    return min(max(distance / 4, needed, 1e-10), ROUGH)
