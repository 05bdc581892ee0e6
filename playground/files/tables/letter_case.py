"""Whether class names that differ only in case are one class, as Yes and yes, or several."""

import re
from collections.abc import Iterable, Mapping

_LETTERS = re.compile(r"[^\W\d_]+")
_REPEATED_LETTERS = re.compile(r"(?:([^\W\d_])\1++)+")
_SHORT_WORDS = frozenset({"no", "ok", "on", "up", "ja", "si", "sí", "sì", "da", "ne", "да"})


def case_variants(names: Iterable[str]) -> list[list[str]]:
    """The groups of names that differ only in case."""
    groups: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        groups.setdefault(name.casefold(), []).append(name)
    return [group for group in groups.values() if len(group) > 1]


def evident_case(counts: Mapping[str, int]) -> str | None:
    """From the rows that each name has: "keep", "merge", or None where the user must say."""
    groups = case_variants(counts)
    if all(_are_genotypes(group, counts) for group in groups):
        return "keep"
    leaves_several = len({name.casefold() for name in counts}) > 1
    return "merge" if leaves_several and all(map(_differ_in_words, groups)) else None


def _are_genotypes(group: list[str], counts: Mapping[str, int]) -> bool:
    """AA, Aa and aa, or RrYy and rryy. A lone Aa beside AA may be a slip."""
    return (
        bool(_REPEATED_LETTERS.fullmatch(group[0].casefold()))
        and any(not name.isupper() and not name.islower() for name in group)
        and (len(group) > 2 or all(counts[name] > 1 for name in group))
    )


def _differ_in_words(group: list[str]) -> bool:
    """Case means nothing in a word. It may in a symbol: "type A", Co and CO, mRNA."""
    places = zip(*map(_LETTERS.findall, group), strict=False)
    words = [spellings for spellings in places if all(map(_is_word, spellings))]
    return len(set(zip(*words, strict=True))) == len(group)


def _is_word(letters: str) -> bool:
    folded = letters.casefold()
    if len(letters) < 3 or _REPEATED_LETTERS.fullmatch(folded):
        return folded in _SHORT_WORDS
    return len(letters) > 4 or letters.islower() or letters.isupper() or letters.istitle()
