"""Numbers, names and equations as text."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from unicodedata import normalize

import numpy as np

from playground.core.arrays import Floats
from playground.core.data.lifts import term_name
from playground.core.data.problem import Problem
from playground.core.models.model import Model
from playground.core.words import exact
from playground.session.text.names import shortened

_UNIT = re.compile(r"\s*[(\[][^()\[\]]*[)\]]$")
_GENERIC = re.compile(r"(x[\d₀-₉]+|column \d+)$")


def number(value: float, digits: int = 2) -> str:
    """`digits` decimals, or as many significant digits where that shows more."""
    size = abs(value)
    if size == 0:
        return "0"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if size >= 1e9 or size < 1e-4:
        mantissa, exponent = f"{value:.{digits - (size < 1)}e}".split("e")
        return minus(f"{_trim(mantissa)}e{int(exponent)}")
    decimals = max(digits, digits - 1 - math.floor(math.log10(size)))
    return minus(_trim(f"{value:.{decimals}f}"))


def amount(value: float, digits: int = 3) -> str:
    """About `digits` significant digits, but a whole number is never cut short."""
    if 1 <= abs(value) < 1e9:
        decimals = max(0, digits - 1 - math.floor(math.log10(abs(value))))
        return minus(_trim(f"{value:,.{decimals}f}"))
    return number(value, digits)


def in_full(value: float) -> str:
    """With every digit, as someone typed it."""
    return minus(exact(value))


def apart(old: float, new: float) -> tuple[str, str]:
    """Two amounts, with enough digits to differ where up to eight will do."""
    digits = next((n for n in range(3, 9) if amount(old, n) != amount(new, n)), 3)
    return amount(old, digits), amount(new, digits)


def listed(names: Sequence[str], most: int = 3) -> str:
    names = [short(name) for name in names]
    if len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def short(name: str, length: int = 24) -> str:
    name = " ".join(name.split())
    return name if len(name) <= length else name[: length - 1] + "…"


def are_tags(names: Sequence[str]) -> bool:
    """Whether names are so short, as those of digits are, that they fit wherever a marker does."""
    return bool(names) and all(len(name) <= 2 for name in names)


def short_class(problem: Problem, label: int, length: int = 24) -> str:
    """Its name, cut so that it still differs from those of the other classes."""
    names = tuple(point_class.name for point_class in problem.classes)
    return shortened(names[label], names, length)


def short_classes(problem: Problem, length: int = 24) -> list[str]:
    return [short_class(problem, label, length) for label in range(len(problem.classes))]


def short_column(problem: Problem, name: str, length: int = 24) -> str:
    """Cut so that it still differs from the other columns in use."""
    return shortened(name, tuple(each.column for each in problem.features.encodings), length)


def without_unit(name: str) -> str:
    return _UNIT.sub("", name) or name


def vector(values: Iterable[float]) -> str:
    parts = [number(value) for value in values]
    return f"({', '.join(parts if len(parts) <= 4 else [*parts[:3], '…'])})"


def chance_of(name: str) -> str:
    return f"P({short(name, 18)})"


def probability(value: float) -> str:
    """Three decimals, and never rounded to a certainty."""
    return "< 0.001" if value < 0.0005 else "> 0.999" if value >= 0.9995 else f"{value:.3f}"


def chance(name: str, value: float) -> str:
    """A probability that names its class."""
    text = probability(value)
    return f"{chance_of(name)} {text if text[0] in '<>' else f'= {_trim(text)}'}"


def thresholded(problem: Problem, has_probability: bool, score: str = "the score") -> str:
    """What the threshold of two classes is set on."""
    return chance_of(short_class(problem, 1, 18)) if has_probability else score


def factor_names(problem: Problem) -> list[str]:
    """What equations call each feature: its name where the names fit, and otherwise its symbol."""
    features = problem.features
    pairs = ((name, bool(e.levels)) for e in features.encodings for name in e.names)
    names = [f"[{name}]" if is_level else without_unit(name) for name, is_level in pairs]
    longest = max(map(len, names), default=0)
    if len(problem.positives) > 1:
        fit = sum(map(len, names)) * len(problem.positives) <= 36
    else:
        fit = longest <= 24
    # Without a letter in front, a name would read as part of the sum.
    plain = all(name[:1].isalpha() or name[0] == "[" for name in names)
    if (
        not (fit and plain)
        or len(set(names)) < len(names)
        or _GENERIC.match(names[0] if names else "")
    ):
        return features.symbols
    if not features.terms:
        return [short(name) for name in names]
    if len(names) == 1 and names[0].isalpha():
        return [*names, *(term_name(term, names) for term in features.terms)]
    return features.symbols


def weight_names(problem: Problem) -> tuple[str, ...]:
    """The features' names, with each lifted term written as in the equation."""
    features, base = problem.features, problem.features.base_dimension
    return (*features.names[:base], *(factor_names(problem)[base:] if features.terms else ()))


def symbol_key(problem: Problem, shown: int) -> str:
    """What the first symbols of an equation stand for, apart from those on the `shown` axes."""
    features = problem.features
    if features.is_sparse or factor_names(problem) != features.symbols:
        return ""
    owners = [(k, e.is_direct) for k, e in enumerate(features.encodings) for _ in e.names]
    unnamed = [j for j, (axis, direct) in enumerate(owners) if axis >= shown or not direct]
    titles = [title for j in unnamed[:4] if "  " in (title := feature_title(problem, j))]
    return ", ".join(t.replace("  ", ": ") for t in titles) + ", …" * (
        len(titles) == 4 < len(unnamed)
    )


def axis_title(problem: Problem, axis: int) -> str:
    """The column's name, after its symbol where the equation uses that."""
    features = problem.features
    encoding = features.encodings[axis]
    name = short_column(problem, encoding.column, 40)
    if not encoding.is_direct or factor_names(problem) != features.symbols:
        return name
    return feature_title(problem, sum(len(e.names) for e in features.encodings[:axis]))


def feature_title(problem: Problem, feature: int) -> str:
    """The symbol that the equation uses, and the column's name where that says more."""
    name, symbol = problem.features.names[feature], problem.features.symbols[feature]
    plain = normalize("NFKC", name) == normalize("NFKC", symbol.strip("()"))
    among = () if problem.features.is_sparse else tuple(problem.features.names)
    return symbol.strip("()") if plain else f"{symbol}  {shortened(name, among, 40)}"


def weight_digits(problem: Problem, weights: Floats) -> int:
    """Enough for the printed weights to give nearly the same scores as the true ones.

    Large values magnify the rounding, and far from the origin w·x and b nearly cancel.
    """
    X = problem.train.sample.X
    if problem.features.is_sparse or not len(X):
        return 2
    low, high = X.min(axis=0), X.max(axis=0)
    size = np.maximum(-low, high)
    farness = (size[high > low] / (high - low)[high > low]).max(initial=1) / 4
    leverage = (size * np.minimum(1, 10 * np.abs(weights[:, :-1]))).max() / 10
    return 2 + math.ceil(
        max(min(math.log10(max(farness, 1)), 14), min(math.log10(max(leverage, 1)), 4))
    )


def significant_digits(problem: Problem, weights: Floats) -> int:
    """For an equation that predicts a number: three, and more where its terms nearly cancel."""
    X, y = problem.train.sample.X, problem.train.sample.y
    if problem.features.is_sparse or not len(y):
        return 3
    if not (spread := float(np.ptp(y)) or abs(float(y[0]))):
        return 3
    largest = max(
        float((np.abs(X).max(axis=0) * np.abs(weights[0, :-1])).max()), abs(weights[0, -1])
    )
    return 3 + math.ceil(min(math.log10(max(largest / spread / 3, 1)), 13))


def weighted_sum(
    weights: Floats,
    factors: Sequence[str],
    digits: int = 2,
    most: int = 6,
    written: Callable[[float, int], str] = number,
) -> str:
    """Such as 0.14 x₁ − 0.76 x₂ + 0.01. A long sum drops its zeros, then its middle."""
    terms = [(w, factor) for w, factor in zip(weights[:-1].tolist(), factors, strict=True)]
    if len(terms) > most:
        terms = [(w, factor) for w, factor in terms if w]
    parts = [(w, written(abs(w), digits) + factor) for w, factor in terms[:most]]
    if len(terms) > most:
        parts.append((0, "…"))
    parts.append((weights[-1], written(abs(weights[-1]), digits)))
    text = " ".join(f"{'−' if w < 0 else '+'} {part}" for w, part in parts)
    return text[2:] if text[0] == "+" else "−" + text[2:]


def model_title(model: Model, brief: bool = False, with_pace: bool = False) -> str:
    """The algorithm, and the settings that set it apart in a comparison."""
    parts = [model.algorithm if brief else model.spec.name]
    if model.multiclass == "softmax":
        parts.append("softmax")
    if "penalty" in model.active_settings and model.penalty != "l2":
        parts.append("L1" if model.penalty == "l1" else "no penalty")
    if model.strength is not None:
        parts.append(f"{model.spec.strength_symbol} = {model.strength:g}")
    if model.descent:
        parts.append(model.descent.short_label if brief else model.descent.method.name)
    elif with_pace and model.slowed:
        parts.append("slowed" if brief else "slowed for watching")
    if "full_steps" in model.active_settings and model.full_steps:
        parts.append("full steps")
    if model.standardize:
        parts.append("standardized")
    return " ".join(parts).replace(" = ", "=") if brief else ", ".join(parts)


def _trim(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


def minus(text: str) -> str:
    """A number's text, with a true minus sign."""
    return text.replace("-", "−")


def boundary_noun(problem: Problem) -> str:
    """What a flat boundary is called among this many features. A threshold is the setting."""
    return {1: "cut point", 2: "line", 3: "plane"}.get(problem.dimension, "hyperplane")
