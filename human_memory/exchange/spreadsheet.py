"""CSV that a spreadsheet opens as it is: Chinese intact, and no cell run as a formula."""

from __future__ import annotations

import csv
import unicodedata
from typing import TextIO

from ..mind import fading
from ..records import moment
from ..store import walking
from ..store.profile import Store

ENCODING = "utf-8-sig"  # without the mark, Excel reads the file in the system's code page
COLUMNS = (
    *("id", "content", "at", "speaker", "session", "ref", "project", "kind", "status"),
    *("importance", "valence", "arousal", "tags", "pinned", "due"),
)
_FORMULA_OPENERS = ("=", "+", "-", "@")


def would_run(cell: str) -> bool:
    """Spreadsheets pass over leading space, and East Asian ones run full-width signs too."""
    first = unicodedata.normalize("NFKC", cell.lstrip()[:1])
    return first in _FORMULA_OPENERS or cell[:1] in ("\t", "\r", "\n")


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = value.replace("\0", "\ufffd")  # no spreadsheet reads past one
    # Text that already looks guarded is guarded again, so that a reader can always take one off.
    return "'" + text if would_run(text.lstrip("'")) else text


def write(store: Store, file: TextIO, now: float) -> int:
    """Inside a read. Returns how many memories it wrote."""
    file.write(",".join(COLUMNS) + "\r\n")
    # Unquoted, a spreadsheet set to split on semicolons would start a new cell inside the text.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    count = 0
    for entry in walking.everything(store):
        if entry.deleted_at is None:
            fields = vars(entry) | {
                "at": moment(entry.at, entry.offset).isoformat(),
                "status": fading.status(entry, now),
                "tags": "; ".join(entry.tags),
                "pinned": "true" if entry.pinned else "false",
            }
            writer.writerow([_cell(fields[name]) for name in COLUMNS])
            count += 1
    return count
