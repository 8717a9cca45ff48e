"""The ways in which a written conversation shows who begins to speak, and when."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta
from functools import partial
from itertools import pairwise, takewhile
from typing import NamedTuple

from ...records import ASSISTANT, OWNER
from .. import written_dates
from ..items import Source, words
from . import notes, outline, rows

_LONGEST_NAME = 3  # words
_LONGEST_CHINESE_NAME = 5  # characters
_SHORTEST_SENTENCE = 12  # bytes; "Age: 30" is a form, not talk
_REPLY_TIME = timedelta(minutes=10)  # the entries of a diary are further apart
_SHARE_OF_REPLIES = 1 / 3
_CLOCK = re.compile(r"\[?(\d\d?:\d\d(?::\d\d)?)\]? ")
_COLON = r"(?::(?![/\d\\])|：)"
_SPEAKS = re.compile(rf"(?:\*\*)?([^\W\d][\w .'’-]{{0,30}}?)(?: said)?(?:\*\*)?{_COLON}(?:\*\*)?")
# A messenger writes whatever the contact is saved as: a phone number, "mum work", emoji.
_CONTACT = r"[^:：,，。!！?？]{1,40}"
_CONTACT_SPEAKS = re.compile(rf"({_CONTACT}){_COLON}")
# How WhatsApp marks a picture, a call or a deleted message, in any language: Android, then iOS.
_IN_PLACE_OF_WORDS = re.compile(r": (?:<[^<>]+>$|\u200e)")
_ACCOUNT = re.compile(r"\(\d{5,}\)$|<[^<>]+@[^<>]+>$")  # after a name in QQ
_BEFORE_A_STAMP = re.compile(r"[,，]?(?: [-–—])? +[\[(（]?(?=\d)")
_LONGEST_HEADER = 100  # characters
_ONE_WORD_TITLE = re.compile(r"(?:#{1,6} |\*\*)\W*(\w+)\W*")
_UNSEEN = str.maketrans("\xa0\u202f\u3000", "   ", "\u200e\u200f\u202a\u202c\u2068\u2069")


class Opening(NamedTuple):
    at: date | None
    name: str | None  # None when nobody begins to speak on this line
    rest: str


class Layout(NamedTuple):
    opening: Callable[[str, date | None], Opening]  # of a line, given the date so far
    has_notices: bool = False  # a stamped line with no speaker is the messenger's own


def layout_of(lines: Sequence[str], source: Source) -> Layout | None:
    """From the first lines that are not blank. None if they are no conversation."""
    for recognised in (_roles_in_line, _roles_as_titles, _messages, _headers, _names_in_line):
        if layout := recognised(lines, source):
            return layout
    return None


def _plain(text: str) -> str:
    """Without the odd spaces and direction marks that phones put around times and names."""
    return text.translate(_UNSEEN).strip()


def _is_label(name: str) -> bool:
    return name.lower() in words("label") or rows.column(name) is not None


def _unstamped(line: str, day: date | None, source: Source) -> tuple[date | None, str]:
    line = _plain(line)
    if clock := _CLOCK.match(line):
        midnight = day and date(day.year, day.month, day.day)
        return midnight and written_dates.clock_on(midnight, clock[1]), line[clock.end() :]
    return notes.dated(line.lstrip("# "), source)


def _named(line: str, day: date | None, source: Source) -> Opening:
    """`Name: text`, with or without a date before it."""
    at, rest = _unstamped(line, day, source)
    if speaks := _SPEAKS.match(rest):
        name = speaks[1].strip()
        parts = name.split()
        is_phrase = len(parts) > _LONGEST_NAME or any(part.islower() for part in parts[1:])
        is_long = name[0] > "\u2e7f" and len(name) > _LONGEST_CHINESE_NAME
        if not (is_phrase or is_long or name.lower() in words("label")):
            return Opening(at, name, rest[speaks.end() :].strip())
    return Opening(at, None, rest)


def _names_in_line(lines: Sequence[str], source: Source) -> Layout | None:
    spoken = [each for line in lines if (each := _named(line, None, source)).name or each.rest]
    turns = [each for each in spoken if each.name]
    counts = Counter(turn.name for turn in turns)
    is_talk = len(counts) < len(turns) or all(
        len(turn.rest.encode("utf-8", "replace")) >= _SHORTEST_SENTENCE for turn in turns
    )
    is_most = 2 * len(turns) > len(spoken) if len(counts) > 1 else len(turns) == len(spoken) > 1
    return Layout(partial(_named, source=source), True) if is_talk and is_most else None


def _roles_in_line(lines: Sequence[str], source: Source) -> Layout | None:
    """Between a person and an assistant nobody else speaks, so `Tip:` is part of an answer."""
    roles = {*words("owner"), *words("assistant"), *words("machine")}

    def opening(line: str, day: date | None) -> Opening:
        found = _named(line, day, source)
        is_role = found.name is None or found.name.lower() in roles
        return found if is_role else Opening(None, None, line)

    speakers = {rows.speaker(opening(line, None).name) for line in lines}
    return Layout(opening) if speakers >= {OWNER, ASSISTANT} else None


def _roles_as_titles(lines: Sequence[str], source: Source) -> Layout | None:
    """`## User` and `## Assistant`. Only the first spelling of each: answers have titles too."""
    first: dict[str | None, int] = {}
    for number, line in enumerate(lines[:-1]):
        if title := _ONE_WORD_TITLE.fullmatch(line):
            first.setdefault(rows.speaker(title[1]), number)
    if not first.keys() >= {OWNER, ASSISTANT} or outline.is_bullet(lines[first[OWNER] + 1]):
        return None  # a list under `## User` is a memory file
    titles = {lines[first[role]]: role for role in (OWNER, ASSISTANT)}

    def opening(line: str, day: date | None) -> Opening:
        return Opening(None, titles[line], "") if line in titles else Opening(None, None, line)

    return Layout(opening)


def _message(line: str, day: date | None, source: Source) -> Opening:
    """`14/03/2026, 09:30 - Name: text`, or with the time in brackets."""
    at, rest = notes.dated(_plain(line), source)
    if not isinstance(at, datetime):
        return Opening(None, None, line)
    speaks = _CONTACT_SPEAKS.match(rest)
    if not speaks or _is_label(speaks[1]):
        return Opening(at, None, rest)
    said = "" if _IN_PLACE_OF_WORDS.search(line) else rest[speaks.end() :].lstrip("* ")
    return Opening(at, speaks[1].strip("~* "), said)


def _messages(lines: Sequence[str], source: Source) -> Layout | None:
    """However many lines each message runs to."""
    found = [_message(line, None, source) for line in lines]
    turns = [each for each in found if each.name]
    notices = [each for each in found if each.at and not each.name]
    is_talk = len(turns) > len(notices) and _are_replies(turns) and not _opens_with_prose(found)
    return Layout(partial(_message, source=source), True) if is_talk else None


def _header(line: str, day: date | None, order: written_dates.Order) -> Opening:
    """A name and a time, either way round, on a line above the words."""
    if len(line) <= _LONGEST_HEADER and ":" in line:
        at, name = _stamp_and_name(_plain(line), order)
        name = _ACCOUNT.sub("", name).strip(":：* ")
        if isinstance(at, datetime) and re.fullmatch(_CONTACT, name) and not _is_label(name):
            return Opening(at, name, "")
    return Opening(None, None, line)


def _stamp_and_name(line: str, order: written_dates.Order) -> tuple[date | None, str]:
    at, rest = written_dates.leading(line.lstrip("[【"), order)
    if at:
        return at, rest.lstrip("]】 ")
    for gap in _BEFORE_A_STAMP.finditer(line):
        at, rest = written_dates.leading(line[gap.end() :], order)
        if at and not rest.strip("])）:： "):
            return at, line[: gap.start()]
    return None, ""


def _headers(lines: Sequence[str], source: Source) -> Layout | None:
    # Any order will do here, and prose with an unclear date in it is not refused.
    found = [_header(line, None, lambda: written_dates.DAY_FIRST) for line in lines]
    turns = [each for each, below in pairwise(found) if each.name and not below.name]
    bare = [each for each, below in pairwise(found) if each.name and below.name]
    is_talk = len(turns) > len(bare) and _are_replies(turns) and not _opens_with_prose(found)
    return Layout(partial(_header, order=lambda: source.date_order)) if is_talk else None


def _opens_with_prose(found: Sequence[Opening]) -> bool:
    """As a diary that quotes a chat does. An export opens with a title at most."""
    above = takewhile(lambda each: not each.at, found)
    return any(outline.ends_sentence(each.rest) for each in above)


def _are_replies(turns: Sequence[Opening]) -> bool:
    """Whether these are people answering each other, and not a log with a title to each entry."""
    gaps = [abs(b.at - a.at) for a, b in pairwise(turns) if a.at and b.at]
    replies = sum(gap <= _REPLY_TIME for gap in gaps)
    return len({turn.name for turn in turns}) > 1 and replies >= _SHARE_OF_REPLIES * len(gaps)
