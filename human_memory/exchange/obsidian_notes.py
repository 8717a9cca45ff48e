"""A memory's note in a vault: how it is written and read, and which side has changed.

A note carries a digest of the words and tags that it was written with. So it can be moved or
renamed, and an edit on either side shows without any list kept elsewhere.
"""

from __future__ import annotations

import json
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256

from .. import checks
from ..records import Entry, Value
from ..store import entries, erasures, files
from ..store.profile import Store
from . import front_matter

MARK = "human_memory"  # the property that makes a file ours
PAGE = "page"  # in place of a memory's key: a page for a person or a topic
BROUGHT_BACK = "edited in Obsidian"  # in history, with the digests: written, edited, stored
_MARKED = re.compile(rf"""(?m)^["']?{MARK}["']?[ \t]*:""")
_LONGEST_BYTES = 8 * checks.MAX_MEMORY
# What would make a link, an embed, HTML, a comment or a block that a plug-in runs.
_LIVE = re.compile(r"[\\\[<`]|~(?=~)|%(?=%)")
_ESCAPED = re.compile(r"\\([\\\[<`~%])")
_UNPRINTABLE_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


class Note(Value):
    path: str
    text: str
    properties: dict[str, object]
    id: int  # 0 for a page
    key: str  # its memory's `erasures.key`, or PAGE
    written: str  # the digest it was written with
    present: str  # the digest of what it holds now
    words: str
    tags: list[str]
    fault: str  # why it cannot be used, if so


def comparable(words: str) -> str:
    """Less what editors change unasked."""
    lines = unicodedata.normalize("NFC", words).splitlines()
    return "\n".join(line.rstrip() for line in lines).strip()


def comparable_tags(tags: Sequence[str]) -> list[str]:
    return sorted({comparable(tag).lstrip("#") for tag in tags})


def digest(words: str, tags: Sequence[str] = ()) -> str:
    return sha256(repr((comparable(words), comparable_tags(tags))).encode()).hexdigest()[:12]


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def escaped(words: str) -> str:
    return _LIVE.sub(r"\\\g<0>", _with_newlines(words))


def rendered(properties: Mapping[str, object], body: str, others: str = "") -> str:
    """JSON values are YAML too. `others` are lines of the person's own properties."""
    lines = "".join(
        f"{name}: {json.dumps(value, ensure_ascii=False)}\n"
        for name, value in properties.items()
        if value not in (None, [])
    )
    lines = _UNPRINTABLE_IN_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", lines)
    return f"---\n{lines}{others}---\n{body}\n"


def other_properties(note: Note, ours: Mapping[str, object]) -> str:
    """The lines of front matter that the person added, as they wrote them."""
    head = note.text.removesuffix(front_matter.split(note.text)[1])
    kept, is_theirs = [], True
    for line in head.rstrip().split("\n")[1:-1]:
        if line[:1] not in " \t-":
            is_theirs = line.partition(":")[0].strip("\"' ") not in ours
        kept += [line + "\n"] * is_theirs
    return "".join(kept)


def markdown_in(path: str) -> Iterator[str]:
    """In a steady order, and not those in hidden folders such as Obsidian's trash."""
    if os.path.isfile(path) and path.lower().endswith(".md"):
        yield path
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (os.path.join(folder, name) for name in sorted(names))
        yield from (p for p in paths if p.lower().endswith(".md") and os.path.isfile(p))


def read(path: str) -> Note | None:
    """None for any file that is not ours."""
    if not os.access(path, os.R_OK):
        return None
    with files.explained(path), open(path, "rb") as file:
        data = file.read(_LONGEST_BYTES + 1)
    text = _with_newlines(data.decode("utf-8-sig", "replace")).lstrip()
    if not text.startswith("---") or not _MARKED.search(text):
        return None
    properties, body = front_matter.split(text)
    if properties and MARK not in properties:
        return None
    key, _, written = str(properties.get(MARK)).partition(" ")
    id = str(properties.get("id"))
    words = body.strip() if key == PAGE else _ESCAPED.sub(r"\1", body.strip())
    tags = _tags(properties.get("tags"))
    return Note(
        path=path,
        text=text,
        properties=properties,
        id=int(id) if id.isdecimal() and len(id) < len(str(checks.MAX_INTEGER)) else 0,
        key=key,
        written=written,
        present=digest(words, tags),
        words=words,
        tags=tags,
        fault=_fault(data) or ("" if written else f"its {MARK} property cannot be read"),
    )


def _fault(data: bytes) -> str:
    if len(data) > _LONGEST_BYTES:
        return f"it is over the limit of {_LONGEST_BYTES:,} bytes"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "it is no longer UTF-8; save it as UTF-8 again"
    return ""


def _tags(value: object) -> list[str]:
    several = re.split("[,，]", value) if isinstance(value, str) else value
    tags = several if isinstance(several, list) else [several]
    return [str(tag).strip() for tag in tags if tag is not None and str(tag).strip()]


def key_of(store: Store, entry: Entry) -> str:
    """By its first words, so that it lasts through every edit."""
    earlier = erasures.earlier_wordings(entries.history(store, entry.id))
    return erasures.key(entry.id, next(iter(earlier), entry.content))


def memory_of(store: Store, note: Note) -> Entry | None:
    """None if it is gone, or the note is another store's or profile's."""
    return next((e for e in entries.many(store, [note.id]) if key_of(store, e) == note.key), None)


def changes(store: Store, note: Note, entry: Entry) -> tuple[bool, bool]:
    """Whether the note, and whether the memory, has changed since the two last agreed."""
    stored = digest(entry.content, entry.tags)
    agreed = [note.written, note.written]
    for _, action, detail in entries.history(store, entry.id):
        if action == BROUGHT_BACK and detail.startswith(note.written + " "):
            agreed = detail.split(" ")[1:]
    if note.present == stored:
        return False, False
    return note.present not in (note.written, agreed[0]), stored != agreed[-1]
