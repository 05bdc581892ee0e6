"""Formatted page text: <b>, <sub> and <sup>, with &lt; for < and &amp; for &.

Everything else is text, so no page can load or link to anything.
"""

import html
import re

TAG = re.compile(r"(</?(?:b|sub|sup)>)")


def to_html(text: str, marked: bool = True) -> str:
    """Text that is not `marked` has no tags at all."""
    parts = TAG.split(text) if marked else [escaped(text)]
    body = "".join(part if k % 2 else html.escape(_unescaped(part)) for k, part in enumerate(parts))
    return f'<span style="white-space: pre-wrap">{body}</span>'


def to_plain(text: str, marked: bool = True) -> str:
    return _unescaped(TAG.sub("", text)) if marked else text


def escaped(plain: str) -> str:
    return plain.replace("&", "&amp;").replace("<", "&lt;")


def _unescaped(text: str) -> str:
    return text.replace("&lt;", "<").replace("&amp;", "&")
