"""Mask keys, passwords and personal numbers before the words are stored or sent anywhere.

This works on the raw text, not on `Text`, because all that is not masked must stay as written.
Every pattern starts at a boundary or a literal, or has a bounded length, so the time is linear.
"""

from __future__ import annotations

import re
from functools import cache

from .literal import literal_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    Span = tuple[int, int, str]  # start, end and kind

_MARKER = r"\[masked: [a-z ]{3,30}\]"
_LONG_RUN = b"a" * 12  # no key or token is shorter
_FEWEST_DIGITS = b"0" * 9  # a social security number's
# For a cheap first look. One table turns each character of a key into "a"; the other turns digits
# into "0", once the spaces and dashes between them are dropped.
_KEY_SHAPE = bytes(97 if chr(code).isalnum() or code in b"_-./+" else 32 for code in range(128)) * 2
_DIGIT_SHAPE = bytes.maketrans(b"123456789", b"000000000")
_WIDE_DIGITS = "０１２３４５６７８９"


def mask(raw: str) -> tuple[str, list[str]]:
    """The text with a marker in place of each secret, and the kinds found."""
    kinds: dict[str, None] = {}
    # A marker can give its neighbour the boundary it lacked, so look again until nothing is left.
    while spans := _find(raw):
        pieces: list[str] = []
        done = 0
        for start, end, kind in sorted(spans, key=lambda span: span[0]):
            if start >= done:
                pieces += raw[done:start], f"[masked: {kind}]"
                kinds[kind] = None
            done = max(done, end)
        raw = "".join(pieces) + raw[done:]
    return raw, list(kinds)


def _find(raw: str) -> list[Span]:
    """Each search is imported and run only if a cheap look at the text leaves it a chance."""
    spans: list[Span] = []
    plain = raw.encode("ascii", "replace")
    is_ascii = raw.isascii()
    if _may_hold_key(plain):
        from .secret_shapes import keys

        spans += keys(raw)
    if "@" in raw and "://" in raw:
        from .secret_shapes import url_passwords

        spans += url_passwords(raw)
    if _FEWEST_DIGITS in plain.translate(_DIGIT_SHAPE, b" -") or (
        not is_ascii and any(map(raw.__contains__, _WIDE_DIGITS))
    ):
        from .secret_shapes import personal_numbers

        spans += personal_numbers(raw)
    lower = raw.lower()
    for hint in _hints(is_ascii):
        if hint in lower:
            from .secret_names import named_secrets

            spans += named_secrets(raw)
            break
    return _outside_markers(raw, spans) if spans else spans


@cache
def _hints(ascii_only: bool) -> list[str]:
    return [hint for hint in literal_list("secrets")["hint"] if hint.isascii() or not ascii_only]


def _may_hold_key(plain: bytes) -> bool:
    """A long word is not enough: a key has a digit, or a capital after its first letter."""
    runs = plain.translate(_KEY_SHAPE)
    at = runs.find(_LONG_RUN)
    while at >= 0:
        end = runs.find(b" ", at) % (len(runs) + 1)
        run = plain[at + 1 : end]
        if not run.islower() or b"0" in run.translate(_DIGIT_SHAPE):
            return True
        at = runs.find(_LONG_RUN, end)
    return False


def _outside_markers(raw: str, spans: list[Span]) -> list[Span]:
    masked = {at for marker in re.finditer(_MARKER, raw) for at in range(*marker.span())}
    return [span for span in spans if span[0] not in masked and span[1] - 1 not in masked]
