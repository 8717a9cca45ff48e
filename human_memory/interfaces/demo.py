"""An invented year in a scratch store, and a short tour of what is remembered of it."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from shlex import quote

from .. import checks
from ..calls.handle import clock
from ..errors import InvalidInput
from ..memory import Memory
from ..mind.mood import MoodReport
from ..records import Hit, Value
from . import reports, showing
from .operations.page import Map, write_map

_SCRIPT = Path(__file__).with_name("demo.txt")
_LANGUAGES = ("en", "zh")  # in the order of the script's columns
_DIGEST_CHARACTERS = {"en": 900, "zh": 520}  # a dozen lines of either
_MOOD_DAYS = 7


class Asked(Value):
    question: str
    hits: list[Hit]


class Tour(Value):
    language: str
    recalls: list[Asked]
    change: Asked
    mood: MoodReport
    digest: str
    map: Map
    store: str | None  # None unless it was kept


def _script(language: str) -> Iterator[tuple[str, str]]:
    """(label, words) for each line."""
    for line in _SCRIPT.read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            label, *columns = (part.strip() for part in line.split("|"))
            yield label, columns[_LANGUAGES.index(language)]


def _year(language: str, now: datetime) -> list[dict[str, object]]:
    told = [(label.split(), words) for label, words in _script(language) if label[0].isdigit()]
    return [
        {
            "content": words,
            "at": now - timedelta(days=int(days)),
            "session": f"day-{days}",
            "pinned": "pin" in flags,
        }
        for (days, *flags), words in sorted(told, key=lambda line: -int(line[0][0]))
    ]


def _terminal_language() -> str:
    import locale

    named = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.getlocale()[0] or ""
    return "zh" if named.lower().startswith(("zh", "chinese")) else "en"


def run(
    path: str,
    language: str | None = None,
    keep: str | None = None,
    open: bool = False,
    at: str | None = None,
) -> Tour:
    tongue = checks.choice("language", language or _terminal_language(), _LANGUAGES)
    if keep is not None and os.path.lexists(os.path.expanduser(checks.label("keep", keep))):
        raise InvalidInput(f"{keep} exists; --keep needs the name of a new file")
    now, script = clock(at), list(_script(tongue))
    with (
        tempfile.TemporaryDirectory() as scratch,
        Memory(keep or Path(scratch, "demo.db"), models=False) as memory,
    ):
        memory.remember_many(_year(tongue, now))

        def ask(question: str, top_k: int) -> Asked:
            hits = memory.recall(question, top_k=top_k, at=now, touch=False)
            return Asked(question=question, hits=hits)

        return Tour(
            language=tongue,
            recalls=[ask(words, 1) for label, words in script if label == "ask"],
            change=ask(dict(script)["ask changed"], 2),
            mood=memory.mood(_MOOD_DAYS, at=now),
            digest=memory.digest(max_chars=_DIGEST_CHARACTERS[tongue], at=now),
            map=write_map(memory, path, open, at=now),
            store=memory.path if keep else None,
        )


def show(tour: Tour, style: showing.Style) -> str:
    words = dict(_script(tour.language))

    def heading(label: str) -> str:
        return "\n" + showing.paint(words[label], "bold", style)

    def answered(asked: Asked) -> str:
        return f"> {asked.question}\n{showing.hits(asked.hits, style)}"

    live = f"human-memory serve --db {quote(tour.store)}" if tour.store else ""
    return "\n".join(
        [
            words["opening"].format(tour.map.total),
            *(heading("recall"), *map(answered, tour.recalls)),
            *(heading("change"), answered(tour.change)),
            *(heading("mood"), reports.mood(tour.mood, style)),
            *(heading("digest"), tour.digest),
            *(heading("map"), tour.map.path),
            *([words["kept"].format(live)] if live else []),
        ]
    )
