"""Put memories into a prompt: each as one quoted line of data, all within a budget."""

from __future__ import annotations

from datetime import date, datetime

from ..records import OCCASIONS, WHOLE, Entry, Value, is_owner, moment
from . import fading, plans, showing
from .quoting import one_line
from .wording import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Mapping, Sequence

OPENING, CLOSING = "<human-memory>", "</human-memory>"
_MOST_LEFT_OUT = 6  # ids named
_SHORTEST_EXCERPT = 40  # anything shorter says too little to be worth its line
_LEAD_IN = 30  # characters before the part that matters, at most
_CLAUSE_ENDS = ",.;:!?，。；：！？"
# Quoted words can neither end their quotation, open or close a tag, nor pass for another line.
_HARMLESS = str.maketrans({"<": "‹", ">": "›", '"': "'"})


def as_data(words: str, limit: int | None = None) -> str:
    return one_line(words, limit).translate(_HARMLESS).replace("[#", "[ #")


def excerpt(words: str, limit: int, focus: str = "") -> str:
    """At most `limit` characters, and among them the clause that holds `focus`."""
    line = as_data(words)
    at = line.lower().find(focus.lower()) if focus and len(line) > limit else -1
    if at + len(focus) + _LEAD_IN // 2 > limit and at > 0:
        earliest = max(0, min(at - min(_LEAD_IN, limit // 2), len(line) - limit + 1))
        breaks = (n + 1 for n in range(earliest, at) if line[n] in _CLAUSE_ENDS)
        start = next(breaks, None) or line.find(" ", earliest, at) + 1 or earliest
        line = "…" + line[start:].lstrip() if earliest else line
    if len(line) <= limit:
        return line
    cut = line[: limit - 1]
    return (cut.rpartition(" ")[0] if " " in cut[-12:] else cut) + "…"


class Line(Value):
    """One memory in a prompt, or with no entry a plain statement."""

    entry: Entry | None
    words: str
    section: str = ""
    notes: tuple[str, ...] = ()
    focus: str = ""  # what an excerpt must keep
    extra: int = 0  # characters that it may have beyond the others, since a cut would lose much

    def written(self, limit: int) -> str:
        if self.entry is None:
            return self.words
        day = moment(self.entry.said_at, self.entry.offset).date()
        if self.entry.due or self.entry.kind in OCCASIONS:
            day = moment(self.entry.at, self.entry.offset).date()  # what "tomorrow" counts from
        label = "; ".join([f"#{self.entry.id} {day}", *self.notes])
        return f'[{label}] "{excerpt(self.words, limit, self.focus)}"'


def due_note(entry: Entry, today: date, language: str) -> str:
    """Its real date, since the words may say only "tomorrow"."""
    day = plans.due_day(entry, today)
    if day is None:
        return ""
    is_timed = isinstance(due := showing.due_of(entry), datetime)
    when = f"{day} {due:%H:%M}" if is_timed else str(day)
    left = (day - today).days
    if left < 0:
        return say(language, "was due", when)
    near = say(language, "today" if left == 0 else "tomorrow" if left == 1 else "in days", left)
    return say(language, "round on" if plans.comes_round(entry) else "due on", when, near)


def line_of(entry: Entry, today: date, language: str, section: str = "", focus: str = "") -> Line:
    """With all that a reader needs to take the words rightly."""
    notes = [due_note(entry, today, language)]
    if fading.is_thought(entry):
        notes.append(say(language, "thought"))
    elif not is_owner(entry.speaker):
        notes.append(say(language, "said by", as_data(str(entry.speaker), 30).replace("]", ")")))
    if entry.kind == "boundary":
        notes.append(say(language, entry.level or "never"))
    if entry.resolved_at is not None:
        notes.append(say(language, "settled"))
    if entry.ended_at is not None:
        notes.append(say(language, "replaced", " ".join({f"#{e[1]}": 0 for e in entry.endings})))
    elif entry.endings:
        ended = (showing.claim_of(entry, n) for n, _, _ in entry.endings if n != WHOLE)
        quotes = ", ".join(dict.fromkeys(claim.quote or claim.value for claim in ended))
        notes.append(say(language, "partly replaced", as_data(quotes, 60).replace("]", ")")))
    notes = [note for note in notes if note]
    return Line(entry=entry, words=entry.content, section=section, notes=tuple(notes), focus=focus)


def fitted(
    lines: Sequence[Line],
    title: str,
    headings: Mapping[str, str],
    *,
    budget: int,
    longest: int,
    language: str,
    most: int | None = None,
    total: int | None = None,
) -> tuple[str, list[Entry]]:
    """The prompt and the memories in it. `lines` come most needed first, and are shown in the
    order of `headings`. Each is cut to `longest`, and then gets a share of what room is left.

    It ends with the ids left out, or with how many of a `total` were."""

    def left_out(shown: Collection[int]) -> str:
        if total is not None:
            count = total - sum(lines[n].entry is not None for n in shown)
            return say(language, "more", count) if count > 0 else ""
        ids = [f"#{line.entry.id}" for n, line in enumerate(lines) if line.entry and n not in shown]
        listed = " ".join(ids[:_MOST_LEFT_OUT]) + ("…" if len(ids) > _MOST_LEFT_OUT else "")
        return say(language, "left out", listed) if ids else ""

    room = budget - len(OPENING + title + CLOSING) - 2
    limits = _limits(lines[:most], headings, room, longest)
    reserved = 0
    while len(left_out(limits)) > reserved:  # its own line can push a further memory out
        reserved = len(left_out(limits))
        limits = _limits(lines[:most], headings, room - reserved - 1, longest)
    if not limits:
        return "", []
    body: list[str] = []
    for section, heading in headings.items():
        shown = [
            lines[n].written(size) for n, size in limits.items() if lines[n].section == section
        ]
        body += [heading, *shown] if shown else ()
    text = "\n".join(filter(None, [OPENING, title, *body, left_out(limits), CLOSING]))
    return text, [entry for n in limits if (entry := lines[n].entry)]


def _limits(
    lines: Sequence[Line], headings: Mapping[str, str], room: int, longest: int
) -> dict[int, int]:
    """By position, how many characters of each line that fits are shown."""
    limits: dict[int, int] = {}
    opened = {section for section, heading in headings.items() if not heading}
    for number, line in enumerate(lines):
        heading = 0 if line.section in opened else len(headings[line.section]) + 1
        limit = longest + line.extra
        if not limits:  # the most needed is worth an excerpt, however tight the room
            label = len(line.but(words="").written(longest)) + 1
            limit = max(_SHORTEST_EXCERPT, min(limit, room - heading - label))
        size = heading + len(line.written(limit)) + 1
        if size <= room:
            limits[number], room = limit, room - size
            opened.add(line.section)
    for number, limit in limits.items():
        if len(lines[number].words) > limit and room > 0:
            shown = len(lines[number].written(limit))
            longer = limit + min(room // 2, longest)
            growth = len(lines[number].written(longer)) - shown
            if growth <= room:
                limits[number], room = longer, room - growth
    return limits
