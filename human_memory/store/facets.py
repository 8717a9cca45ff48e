"""The cues under which an entry is indexed: those of its words, and these of its fields.

They are worked out from the stored row alone, never from the lexicon, so any release can take out
exactly what another put in. Changing them changes the file's format.
"""

from __future__ import annotations

from datetime import date

from ..records import OWNER, Days, Entry, local_day

LIVE, PINNED, FOLLOWS, RESOLVED, DUE = "*live", "*pinned", "*follows", "*resolved", "*due"
SUPERSEDED, PARTLY_ENDED = "*superseded", "*ended"
RUN = "+"  # opens a stored cue that stands for each of its characters and pairs of them
SAID, ABOUT = "$", "&"  # open the cues of days and months
_MOST_MONTHS = 240


def kind(name: str) -> str:
    return "%" + name


def mark(name: str) -> str:
    return "!" + name


def tag(name: str) -> str:
    return "#" + name.casefold()


def project(name: str | None) -> str:
    return "^" + (name or "")


def speaker(name: str | None) -> str:
    return "@" + (name or OWNER)


def day(opener: str, ordinal: int) -> str:
    return f"{opener}{ordinal:x}"


def month(opener: str, of: date) -> str:
    return f"{opener}{of.year}-{of.month}"


def days(opener: str, span: Days) -> list[str]:
    """The fewest cues that cover these days: whole months, and single days at the edges."""
    cues: list[str] = []
    ordinal, last = span[0].toordinal(), span[1].toordinal()
    ordinal = max(ordinal, last - 31 * _MOST_MONTHS)
    while ordinal <= last:
        first = date.fromordinal(ordinal)
        next_month = date(first.year + first.month // 12, first.month % 12 + 1, 1).toordinal()
        whole = first.day == 1 and next_month <= last + 1
        cues.append(month(opener, first) if whole else day(opener, ordinal))
        ordinal = next_month if whole else ordinal + 1
    return cues


def cues_of(entry: Entry) -> set[str]:
    if entry.deleted_at is not None:
        return set()
    said = local_day(entry.at, entry.offset)
    cues = word_cues(entry)
    cues |= {
        LIVE,
        kind(entry.kind),
        project(entry.project),
        speaker(entry.speaker),
        day(SAID, said),
        month(SAID, date.fromordinal(said)),
        *map(tag, entry.tags),
        *map(mark, entry.marks),
    }
    for cue, applies in (
        (PINNED, entry.pinned),
        (FOLLOWS, entry.follows),
        (DUE, entry.due),
        (RESOLVED, entry.resolved_at is not None),
        (SUPERSEDED, entry.ended_at is not None),
        (PARTLY_ENDED, entry.endings and entry.ended_at is None),
    ):
        if applies:
            cues.add(cue)
    return cues


def word_cues(entry: Entry) -> set[str]:
    """Those of its words and their meanings, with each run as its characters and pairs."""
    cues: set[str] = set()
    for cue in entry.cues.split():
        if cue[0] == RUN:
            cues.update(cue[1:], map(str.__add__, cue[1:], cue[2:]))
        else:
            cues.add(cue)
    return cues
