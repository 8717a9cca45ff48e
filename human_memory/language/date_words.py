"""Find the runs of date words and numbers in a text, and say what each could be.

Chinese is read by longest entry and not by its cut, which would part 下周五 or 十二月 anywhere.
"""

from __future__ import annotations

from bisect import bisect_left
from functools import cache, lru_cache

from .literal import literal_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .words import Text, Word

    Kinds = dict[str, Any]  # each thing a word could be, with its value as that
    Token = tuple[str, int, int]  # an entry or a number, its start and its end

_CACHED_WORDS = 1 << 14
_LONGEST_RUN = 24  # words; a longer run is read in parts, so a table of numbers stays cheap
_LONGEST_LEAD = 6  # words before the first that names a time: "in about a couple of weeks"
_LONGEST_NUMBER = 10  # characters, as in 2026-11-25
_YEARS = range(1900, 2100)
_FEWEST_UNLIVED_YEARS = 80  # 91年 is 1991, but 20年 is more often twenty years
_LARGEST_USUAL_DIVISOR = 10  # 3/4 and 7/10 are more often a fraction or a score than 11/20 is
_DIGITS = "0123456789"
_NUMERALS = dict(zip("零〇一二两三四五六七八九", "001223456789", strict=True))
_CHINESE_NUMBER = "".join(_NUMERALS) + "十廿"
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_CODE_MARKS = frozenset("$£€¥#/_=\\")  # before a price, or a number inside a path or a name
_RANGES = (
    ("day", 1, 31),
    ("last_day", 1, 31),
    ("month.number", 1, 12),
    ("last_month", 1, 12),
    ("hour", 0, 24),
    ("minute", 0, 59),
)


class _Lexicon:
    def __init__(self) -> None:
        self.labels: dict[str, list[str]] = {}
        self.sizes: dict[str, set[int]] = {}  # of the entries, by first word or character
        self._add("dates")
        self.naming = {  # how the entries that name a time begin
            entry.partition(" ")[0].partition("'")[0].partition(".")[0]
            if entry.isascii()
            else entry[0]
            for entry in self.labels
        } - {"a"}
        self._add("date_parts")

    def _add(self, name: str) -> None:
        labels, sizes = self.labels, self.sizes
        for label, entries in literal_list(name).items():
            for entry in entries:
                labels.setdefault(entry, []).append(label)
                sizes.setdefault(_opener(entry), set()).add(len(entry))


_lexicon = cache(_Lexicon)


def _opener(words: str) -> str:
    """The first three letters or first character: enough to look up the few sizes worth trying."""
    return words[:3].partition(" ")[0] if "a" <= words[0] <= "z" else words[0]


@lru_cache(_CACHED_WORDS)
def _may_name_time(word: Word) -> bool:
    lexicon, written = _lexicon(), word.text
    if written.isascii():
        if written[0] in _DIGITS or (
            written in lexicon.labels and "day.ordinal" in kinds_of(written)
        ):
            return True
        return written in lexicon.naming
    return not lexicon.naming.isdisjoint(written)


def runs(text: Text) -> Iterator[list[Token]]:
    """Each unbroken run of date words and numbers around a word that may name a time."""
    naming = list(map(_may_name_time, text.words))
    if True not in naming:
        return
    starts, done = text.starts, 0
    for index in [index for index, names in enumerate(naming) if names]:
        first = index
        while (
            first
            and index - first < _LONGEST_LEAD
            and starts[first - 1] >= done
            and _may_lead(text.words[first - 1])
        ):
            first -= 1
        for start in starts[first : index + 1]:
            if start >= done and (run := _run(text, start)):
                done = run[-1][2]
                yield run


@lru_cache(_CACHED_WORDS)
def _may_lead(word: Word) -> bool:
    first = word.text[0]
    return _opener(word.text) in _lexicon().sizes or first in _CHINESE_NUMBER


def _run(text: Text, at: int) -> list[Token]:
    folded = text.folded
    if folded[at] in _DIGITS and _is_inside_code(folded, at):
        return []
    run: list[Token] = []
    while at < len(folded) and len(run) < _LONGEST_RUN and (word := _word_at(text, at)):
        kinds = kinds_of(word)
        end = at + len(word)
        if "modal" in kinds and _is_verb(text, at, run):
            break
        if (
            word != "-"
            or not folded[end : end + 1].isalpha()
            or not run
            or "part" not in kinds_of(run[-1][0])
        ):
            run.append((word, at, end))
        at = end + ("short" in kinds and folded.startswith(".", end))
        at += folded.startswith(" ", at)
        if "none" in kinds:
            break
    return run


def _is_inside_code(folded: str, at: int) -> bool:
    before = folded[max(at - 2, 0) : at]
    glued = before[-1:] in (".", "-", ":") and before[0].isascii() and before[0].isalnum()
    return glued or before[-1:] in _CODE_MARKS


def _is_verb(text: Text, at: int, run: list[Token]) -> bool:
    following = next_word(text, at + 1)
    led = bool(run) and "lead" in kinds_of(run[-1][0])
    return not led and text.cased[at].islower() and is_content(following)


def next_word(text: Text, position: int) -> Word | None:
    index = bisect_left(text.starts, position)
    return text.words[index] if index < len(text.words) else None


def is_content(word: Word | None) -> bool:
    return word is not None and word.text.isalpha() and not word.is_stop


def _word_at(text: Text, at: int) -> str:
    """The longest entry or number that starts here."""
    folded, shape, lexicon = text.folded, text.shape, _lexicon()
    first = folded[at]
    number = ""
    if first in _DIGITS or first in _CHINESE_NUMBER:
        number = _number_at(folded, at)
    spaced = "a" <= first <= "z"
    for size in _sizes(folded[at : at + 3]):
        if size < len(number):
            break
        entry = folded[at : at + size]
        if spaced:
            entry = entry.replace("-", " ")
        if entry in lexicon.labels and not (
            spaced and "a" <= shape[at + size : at + size + 1] <= "z"
        ):
            return entry
    return number


@lru_cache(_CACHED_WORDS)
def _sizes(opening: str) -> list[int]:
    sizes = _lexicon().sizes
    found = {size for length in (1, 2, 3) for size in sizes.get(opening[:length], ())}
    return sorted(found, reverse=True)


def _number_at(folded: str, at: int) -> str:
    ahead = folded[at : at + 2 * _LONGEST_NUMBER]
    if ahead[0] not in _DIGITS:
        return ahead[: len(ahead) - len(ahead.lstrip(_CHINESE_NUMBER))]
    number = ahead[: len(ahead) - len(ahead.lstrip(_DIGITS + "-/.:"))].rstrip("-/.:")
    first, dash, second = number.partition("-")
    if (
        dash
        and "-" not in second
        and not (len(first) == 4 and len(second) == 2)
        and len(first) != 3
    ):
        return first  # a range, as in 3-5
    ending = ahead[len(number) : len(number) + 2]
    return number + ending if ending in _ORDINAL_ENDINGS else number


@lru_cache(_CACHED_WORDS)
def kinds_of(word: str) -> Kinds:
    """What an entry or number could be, in the terms of `date_patterns.txt`."""
    kinds: Kinds = {}
    for label in _lexicon().labels.get(word, ()):
        kind, *fields = label.split()
        values = [int(field) if field[-1] in _DIGITS else field for field in fields]
        kinds[kind] = values[0] if len(values) == 1 else values
    if "number" in kinds:
        number = kinds["number"]
        return {"count": number, "tens" if number >= 20 else "hour": number}
    if "ordinal" in kinds:
        return _ordinal_kinds(kinds["ordinal"], "lead_of_day")
    return kinds or _number_kinds(word)


def _ordinal_kinds(number: int, needs: str) -> Kinds:
    kinds = {"day.ordinal": number, "last_day": number, "needs": needs} if 1 <= number <= 31 else {}
    return kinds | {"nth": number} if 1 <= number <= 5 else kinds


def _number_kinds(word: str) -> Kinds:
    if len(word) > _LONGEST_NUMBER:
        return {}
    if word.endswith(_ORDINAL_ENDINGS):
        return _ordinal_kinds(int(word[:-2]), "the") if word[:-2].isdigit() else {}
    digits = word if word.isascii() else _chinese_digits(word)
    if not digits.isdigit():
        return _written_kinds(digits)
    number = int(digits)
    kinds: Kinds = {"count": number} if len(digits) <= 3 else {}
    if number in _YEARS:
        kinds |= {"year": number, "needs": "lead_of_year"}
    if len(digits) <= 2:
        for kind, least, most in _RANGES:
            if least <= number <= most:
                kinds[kind] = number
        if "day" in kinds and (word.isascii() or number >= 10):  # 5月一个人 has no day in it
            kinds["day.bare"] = number
        if len(word) == 2 and word.isascii():
            is_year = number >= _FEWEST_UNLIVED_YEARS or word[0] == "0"
            kinds["year.short" if is_year else "year.doubtful"] = _full_year(number)
    return kinds


def _full_year(short: int) -> int:
    return short + (1900 if short >= 50 else 2000)


def _chinese_digits(word: str) -> str:
    """二十三 is 23 and 二〇二四 is 2024. Guesses such as 三四 give nothing."""
    digits = "".join(_NUMERALS.get(character, "十") for character in word.replace("廿", "二十"))
    tens, ten, ones = digits.partition("十")
    if not ten:
        return digits if len(digits) in (1, 4) or digits[0] == "0" else ""
    return (tens or "1") + (ones or "0") if len(tens) < 2 and len(ones) < 2 else ""


def _written_kinds(word: str) -> Kinds:
    """Numbers with separators."""
    separator = word.strip(_DIGITS)[:1]
    fields = word.split(separator or " ")
    if len(fields) not in (2, 3) or not all(field.isdigit() for field in fields):
        return {}
    first, second = map(int, fields[:2])
    is_clock = first <= 24 and second < 60 and len(fields[1]) == 2
    if separator == ":":
        return {"clock": (first, second), "needs": "at"} if is_clock else {}
    dotted = {"clock.dotted": (first, second)} if is_clock and separator == "." else {}
    return dotted | _date_kinds(fields, separator)


def _date_kinds(fields: list[str], separator: str) -> Kinds:
    """Slashes put the month first if they can; dots, the day."""
    first, second, *rest = map(int, fields)
    if first in _YEARS and (rest or len(fields[1]) == 2) and 1 <= second <= 12:
        return {
            "written": dict(zip(("year", "month", "day"), (first, second, *rest), strict=False))
        }
    day_first = first > 12 or (separator == "." and bool(rest))
    month, day = (second, first) if day_first else (first, second)
    if not (1 <= month <= 12 and 1 <= day <= 31):
        return {}
    slots = {"month": month, "day": day}
    if not rest:
        kind = "written.short" if separator == "/" else "written.dotted"
        if second > _LARGEST_USUAL_DIVISOR or fields[1][0] == "0":
            return {kind: slots}
        return {kind: slots, "needs": "lead_of_day"}
    year = _full_year(rest[0]) if separator == "/" and len(fields[2]) == 2 else rest[0]
    return {"written": slots | {"year": year}} if year in _YEARS else {}
