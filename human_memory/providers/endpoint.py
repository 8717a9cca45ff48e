"""Where a model is served, as the environment says, and the ways that calling it can fail."""

from __future__ import annotations

import json
import os
import time
from urllib.parse import urlsplit

from ..errors import HumanMemoryError
from ..records import Value

_LONGEST_WAIT = 3600.0  # seconds


class ModelError(HumanMemoryError):
    """A model gave nothing usable. `detail` is what the server said, which may quote the input."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(f"{reason}: {detail}" if detail else reason)
        self.reason, self.detail = reason, detail


class Unavailable(ModelError):
    """The endpoint would fail for any input."""


class Rejected(ModelError):
    """The endpoint would not take this input."""


class BadAnswer(ModelError):
    """It answered this input, but not in a way that can be used."""


class Endpoint(Value):
    prefix: str  # of its environment variables
    url: str
    model: str
    key: str
    seconds: float  # how long one remember or recall may wait for it in all
    extra: dict[str, object]  # more fields for each request's body

    def __repr__(self) -> str:
        return f"Endpoint({self.url}, {self.model})"  # without the key

    def __hash__(self) -> int:
        return hash((self.url, self.model))


class Deadline:
    def __init__(self, seconds: float) -> None:
        self.seconds, self._end = seconds, time.monotonic() + seconds

    def left(self) -> float:
        return max(0.0, self._end - time.monotonic())


class TimedOut(Unavailable):
    def __init__(self, endpoint: Endpoint, deadline: Deadline) -> None:
        super().__init__(f"no answer within {deadline.seconds:g} s ({endpoint.prefix}TIMEOUT)")


def from_environment(prefix: str, default_seconds: float) -> Endpoint:
    """No refusal quotes a value, since a key may have been put in the wrong variable."""
    url, model, key, seconds, extra = (
        os.environ.get(prefix + name, "").strip()
        for name in ("BASE_URL", "MODEL", "API_KEY", "TIMEOUT", "EXTRA")
    )
    if not url or not model:
        raise Unavailable(f"set both {prefix}BASE_URL and {prefix}MODEL to use a model")
    if not _is_one_ascii_word(key):
        raise Unavailable(f"{prefix}API_KEY may hold only ASCII letters, digits and punctuation")
    return Endpoint(
        prefix=prefix,
        url=_base(prefix, url),
        model=model,
        key=key,
        seconds=_seconds(prefix, seconds) if seconds else default_seconds,
        extra=_extra(prefix, extra) if extra else {},
    )


def _is_one_ascii_word(text: str) -> bool:
    return all("!" <= character <= "~" for character in text)


def _base(prefix: str, url: str) -> str:
    try:
        parts = urlsplit(url)
        is_plain = not (parts.query or parts.fragment or "@" in parts.netloc or parts.port == 0)
        is_web = parts.scheme in ("http", "https") and (parts.hostname or "").encode("idna")
    except ValueError:
        is_plain = is_web = False
    if not (is_plain and is_web and _is_one_ascii_word(url)):
        raise Unavailable(
            f"{prefix}BASE_URL must be an http or https address with no user or query, "
            "such as http://127.0.0.1:11434/v1"
        )
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/') or '/v1'}"


def _seconds(prefix: str, written: str) -> float:
    if written.replace(".", "", 1).isdecimal() and 0 < float(written) <= _LONGEST_WAIT:
        return float(written)
    raise Unavailable(f"{prefix}TIMEOUT must be seconds, above 0 and up to {_LONGEST_WAIT:.0f}")


def _extra(prefix: str, written: str) -> dict[str, object]:
    fields = parsed(written)
    if not isinstance(fields, dict):
        raise Unavailable(f'{prefix}EXTRA must be a JSON object, such as {{"temperature": 0}}')
    return fields


def parsed(text: str | bytes) -> object:
    """None when it is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
