"""Which columns of text hold sentences, and not names."""

import re
from collections.abc import Mapping, Sequence

SAMPLE = 200  # The first texts of a column, which it is judged by.
_TELLING_NAME = re.compile(
    r"(.*[\W_])?(text|sentence|review|message|comment|tweet|sms|phrase|headline|feedback|body)s?"
)
_NAME = re.compile(r"(.*[\W_])?(name|author|product|model|brand|city|country|address)s?")
_WORDS_OF_A_NAME = 4


def is_sentence(text: str) -> bool:
    """Such as "Works well" or "Great!", and unlike "Ada Lovelace" or "A-17"."""
    words = text.split()
    return (
        any(word[0].islower() for word in words[1:])
        or len(words) > _WORDS_OF_A_NAME + 1
        or (text.rstrip().endswith(("!", "?", "。")) and any(map(str.isalpha, text)))
    )


def are_sentences(name: str, texts: Sequence[str]) -> bool:
    """`texts` are the first that are not missing."""
    if not texts or _TELLING_NAME.fullmatch(name.casefold()):
        return bool(texts)
    if _NAME.fullmatch(name.casefold()) and _mean_words(texts) <= _WORDS_OF_A_NAME + 1:
        return False
    return 5 * sum(map(is_sentence, texts)) >= 2 * len(texts)


def main_texts(columns: Mapping[int, tuple[str, Sequence[str]]]) -> tuple[int, ...]:
    """Of these columns, each with its name and its first texts, those to count the words of.

    A few words, such as "blue phone case", are a name where much longer texts stand beside them.
    """
    sizes = {j: _mean_words(c[1]) for j, c in columns.items() if are_sentences(*c)}
    most = max(sizes.values(), default=0)
    return tuple(j for j, size in sizes.items() if size > _WORDS_OF_A_NAME or 1.5 * size > most)


def _mean_words(texts: Sequence[str]) -> float:
    return sum(len(text.split()) for text in texts) / len(texts)
