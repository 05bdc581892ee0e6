"""Which rows are not trained or tested on, and why."""

from playground.core.data.encodings import MISSING_LEVEL
from playground.core.data.problem import Problem
from playground.core.words import counted
from playground.session.text.formatting import amount, short_column
from playground.session.text.names import shortened

_MOST_NAMED = 3


def missing(problem: Problem, fills: bool) -> str:
    lacking, rows = problem.left_out.lacking, problem.left_out.incomplete
    if not lacking:
        return ""
    name, count = lacking[0]
    if len(lacking) > 1:
        named = [
            f"{short_column(problem, name)} ({count:,})" for name, count in lacking[:_MOST_NAMED]
        ]
        columns = ", ".join(named) + f" and {len(lacking) - _MOST_NAMED} more" * (
            len(lacking) > _MOST_NAMED
        )
        if fills:
            return f"Missing values filled in: {columns}"
        return f"{counted(rows, 'row')} left out for a missing value: {columns}"
    if not fills:
        return f"{counted(rows, 'row')} left out: no {short_column(problem, name)}"
    encoding = next(each for each in problem.features.encodings if each.column == name)
    values = f"{counted(count, 'missing value')} of {short_column(problem, name)}"
    if encoding.levels:
        return f"{values} filled in as {MISSING_LEVEL}"
    return f"{values} filled in with the training mean, {amount(encoding.fill or 0.0)}"


def missing_in_brief(problem: Problem, fills: bool) -> str:
    """For a narrow plot, which may have to cut the names."""
    columns = ", ".join(
        short_column(problem, name) for name, _ in problem.left_out.lacking[: _MOST_NAMED + 1]
    )
    columns += ", …" * (len(problem.left_out.lacking) > _MOST_NAMED + 1)
    return (
        f"Filled in: {columns}" if fills else f"{problem.left_out.incomplete:,} left out: {columns}"
    )


def unseen(problem: Problem) -> str:
    rows, first = problem.left_out.unseen, shortened(problem.left_out.unseen_value, (), 48)
    if not rows:
        return ""
    if rows == 1:
        return f"1 row has no prediction: training never saw {first}"
    return f"{rows:,} rows have no prediction: training never saw values such as {first}"
