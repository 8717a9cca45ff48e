"""Put the page's files and its data together as one HTML document, and write it."""

from __future__ import annotations

import json
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from string import Template

from ...records import Value, plain
from ...store.files import private_text
from ...store.maps import is_map
from .snapshot import Snapshot

DOWNLOADS = ("json", "csv")  # the formats of export that are one file
_FOLDER = Path(__file__).with_name("page")
_STYLES = ("frame", "charts", "panels")
# One script, in this order: each may use those before it as it loads, and any of them later.
_SCRIPTS = (
    *(
        "words",
        "elements",
        "model",
        "server",
        "layout",
        "stage",
        "painting",
        "orbit",
        "sky",
        "river",
    ),
    *("charts", "mood", "list", "detail", "editing", "settings", "transfer", "controls", "start"),
)


@cache
def _joined(names: tuple[str, ...], suffix: str) -> str:
    return "\n".join((_FOLDER / (name + suffix)).read_text("utf-8") for name in names)


def _allowing(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def policy(live: bool) -> str:
    """Only the page's own script and style may run, and only a live page may make a request."""
    return (
        f"default-src 'none'; script-src {_allowing(_joined(_SCRIPTS, '.js'))}; "
        f"style-src {_allowing(_joined(_STYLES, '.css'))}; img-src data:; base-uri 'none'; "
        "form-action 'none'; require-trusted-types-for 'script'" + "; connect-src 'self'" * live
    )


def _encodable(value: object) -> object:
    """One level of `plain`, which leaves the walk through a large sky to the faster encoder."""
    if isinstance(value, Value):
        return {name: getattr(value, name) for name in getattr(value, "FIELDS", ())}
    return plain(value)


def to_json(value: object) -> str:
    return json.dumps(value, default=_encodable, ensure_ascii=False, separators=(",", ":"))


def render(snapshot: Snapshot, *, live: bool) -> str:
    # With no "<" in it, nothing in the data can close its element or open a comment.
    data = to_json({"live": live, "formats": DOWNLOADS, "snapshot": snapshot}).replace(
        "<", "\\u003c"
    )
    return Template(_joined(("page",), ".html")).substitute(
        policy=policy(live),
        style=_joined(_STYLES, ".css"),
        script=_joined(_SCRIPTS, ".js"),
        data=data,
    )


def write(page: str, path: str) -> None:
    """All at once, for its owner's eyes only, and over nothing but an earlier map."""
    with private_text(path, is_map) as file:
        file.write(page)
