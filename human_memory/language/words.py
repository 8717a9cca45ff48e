"""Cut text into words, and find every word list's entries in it, in one pass."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from functools import cache, lru_cache
from itertools import accumulate

from . import spelling
from .wordlists import entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Tags = tuple[tuple[str, tuple[str, ...]], ...]  # (list, its labels for one entry), ...
    ChineseEntry = tuple[str, bool, Tags]  # its text, whether it is one word, its tags
    Placed = tuple[int, int, Tags]  # where an entry starts and ends

Match = tuple[int, int, str]  # start and end in `Text.folded`, and the entry's label

_UNLISTED: Any = ({}, {})
_CACHED_WORDS = 1 << 16
_CACHED_PHRASES, _LONGEST_PHRASE = 1 << 12, 24  # short runs of Chinese recur, as words do
_LONGEST_TAIL = 16  # characters by which an entry may go on past a run of Chinese
# What a piece costs when Chinese is cut. A lone character is cheap if it is a word by itself.
# A stop character is a little cheaper still, which settles the tie in 被|开除|了 and 被|开|除了.
_WORD_COST, _LONE_STOP_COST, _LONE_WORD_COST, _STRAY_COST = 100, 79, 80, 120


class Word:
    """One word or punctuation mark. Equal words are the same object."""

    __slots__ = ("forms", "glued", "is_common", "is_stop", "phrases", "stem", "tags", "text")

    def __init__(self, text: str) -> None:
        irregular = entry(" irregular")
        self.text = text
        self.stem = spelling.stem(text, irregular)
        self.forms = (text, *spelling.base_forms(text, irregular))
        singles: dict[str, Tags]
        self.phrases: dict[str, list[tuple[tuple[str, ...], Tags]]]  # by their second stem
        singles, self.phrases = entry(self.stem) or _UNLISTED
        by_list: dict[str, tuple[str, ...]] = {}
        for form in reversed(self.forms):  # so "glasses" is not also "glass"
            by_list.update(singles.get(form, ()))
        self.tags: Tags = tuple(by_list.items())
        self.is_stop = text in entry(" stop")
        self.is_common = not entry(" common").isdisjoint(self.forms)
        self.glued: list[ChineseEntry] = []  # entries such as T恤, which go on in Chinese
        if text.isascii():
            self.glued = [found for rivals in _chinese(text).values() for found in rivals]

    def __repr__(self) -> str:
        return f"Word({self.text!r})"


_word = lru_cache(_CACHED_WORDS)(Word)


@lru_cache(_CACHED_WORDS)
def _written_word(text: str) -> tuple[Word, ...]:
    return tuple(map(_word, spelling.split_word(text, entry(" contractions"))))


@lru_cache(_CACHED_WORDS)
def _chinese(opener: str) -> dict[str, list[ChineseEntry]]:
    """The entries that begin so, by their second character, longest first."""
    return entry("… " + opener) or {}


@cache
def _lightest() -> frozenset[str]:
    """With negations, to keep 不|觉得, and without the endings of 一个 and 我们."""
    return frozenset((*entry(" stop"), "不", "没")) - {"个", "们"}


def _fold_character(character: str) -> str:
    traditional, simplified = entry(" traditional")
    index = traditional.find(character)
    return simplified[index] if index >= 0 else spelling.fold_character(character)


_FOLDING = spelling.CharacterMap(_fold_character)


def _fold_normalised(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_FOLDING)


def fold(raw: str) -> str:
    """Lower case, half width, simplified and without accents."""
    return _fold_normalised(spelling.normalise(raw))


class Text:
    """Some words, read against the lexicon. Every position is an index into `folded`.

    `cased` has the same positions and keeps capitals. Punctuation and line breaks are words too.
    """

    __slots__ = ("_found", "cased", "ends", "folded", "memo", "raw", "shape", "starts", "words")

    def __init__(self, raw: str) -> None:
        self.raw = raw
        self.cased = spelling.normalise(raw)
        self.folded = _fold_normalised(self.cased)
        self.shape = spelling.shape(self.folded)
        self.words: list[Word] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.memo: dict[str, object] = {}  # readings that several rules share, such as clauses
        self._found: dict[str, list[Match]] = {}
        self._match(self._cut())

    def found(self, list_name: str) -> Sequence[Match]:
        """The entries of `lexicon/LIST_NAME.txt` that occur, in order.

        Within a list the leftmost, longest entry hides those it overlaps. An entry with several
        labels gives one match for each.
        """
        return self._found.get(list_name, ())

    def labels(self, list_name: str) -> set[str]:
        return {label for _, _, label in self._found.get(list_name, ())}

    def written(self, start: int, end: int) -> str:
        """These positions as the raw text has them, such as in full width."""
        cased = self.cased[start:end]
        if cased in self.raw:
            return cased
        ends = list(accumulate(map(len, map(spelling.normalise, self.raw[: 2 * end + 1]))))
        raw = self.raw[bisect_right(ends, start) : bisect_left(ends, end) + 1]
        return raw if spelling.normalise(raw) == cased else cased

    @property
    def is_chinese(self) -> bool:
        return "H" in self.shape

    def _cut(self) -> dict[int, list[Placed]]:
        """Fill in the words. Returns the entries in each run of Chinese, by its first word."""
        folded, shape = self.folded, self.shape
        words, starts, ends = self.words, self.starts, self.ends
        chinese: dict[int, list[Placed]] = {}
        for token in spelling.TOKEN.finditer(shape):
            start, end = token.span()
            if shape[start] == "H":
                self._add_chinese(start, end, chinese)
                continue
            parts = _written_word(folded[start:end])
            if len(parts) > 1:
                for part in parts[:-1]:
                    words.append(part)
                    starts.append(start)
                    start = min(start + len(part.text), end - 1)
                    ends.append(start)
            words.append(parts[-1])
            starts.append(start)
            ends.append(end)
        return chinese

    def _add_chinese(self, first: int, last: int, chinese: dict[int, list[Placed]]) -> None:
        goes_on = self.shape[last : last + 1].isalnum()  # as the entry 维生素D does
        stretch = self.folded[first : last + _LONGEST_TAIL * goes_on]
        cut = _cut_phrase if last - first <= _LONGEST_PHRASE else _cut_chinese
        words, cuts, entries = cut(stretch, last - first)
        chinese[len(self.words)] = [(first + at, first + end, tags) for at, end, tags in entries]
        ends = [first + end for end in cuts]
        self.words += words
        self.starts += (first, *ends[:-1])
        self.ends += ends

    def _match(self, chinese: dict[int, list[Placed]]) -> None:
        words, starts, ends, shape = self.words, self.starts, self.ends, self.shape
        matches: list[Placed] = []
        last = len(words) - 1
        for index, word in enumerate(words):
            start = starts[index]
            if chinese:
                if shape[start] == "H":
                    matches += chinese.get(index, ())
                    continue
                if word.glued:
                    matches += [
                        (start, start + len(text), tags)
                        for text, _, tags in word.glued
                        if self.folded.startswith(text, start)
                    ]
            if index < last and words[index + 1].stem in word.phrases:
                for phrase, tags in word.phrases[words[index + 1].stem]:
                    if index + len(phrase) <= last + 1:
                        for offset, part in enumerate(phrase, index):
                            if part not in words[offset].forms:
                                break
                        else:
                            matches.append((start, ends[offset], tags))
            if word.tags:
                matches.append((start, ends[index], word.tags))
        found = self._found
        for start, end, tags in matches:
            for name, labels in tags:
                listed = found.get(name)
                if listed is None:
                    listed = found[name] = []
                elif listed[-1][1] > start:
                    continue
                for label in labels:
                    listed.append((start, end, label))


def _cut_chinese(stretch: str, size: int) -> tuple[list[Word], list[int], list[Placed]]:
    """The words of the run that opens the stretch, where they end, and the entries in them."""
    lattice, cuts = _segment(stretch, size)
    boundaries = set(cuts)
    words, entries, start = [], [], 0
    for end in cuts:
        for at in range(start, end):
            for text, _, tags in lattice[at]:
                stop = at + len(text)
                whole_words = at == start and (stop in boundaries or stop > size)
                if tags and (whole_words or at + 1 < stop <= end):
                    entries.append((at, stop, tags))
        words.append(_word(stretch[start:end]))
        start = end
    return words, cuts, entries


_cut_phrase = lru_cache(_CACHED_PHRASES)(_cut_chinese)


def _segment(folded: str, size: int) -> tuple[list[list[ChineseEntry]], list[int]]:
    """The entries at each position of a run of Chinese, and where its cheapest cut ends words."""
    lattice: list[list[ChineseEntry]] = [[]] * size
    costs = [0] * (size + 1)
    steps = [1] * size
    lightest = _lightest()
    for index in range(size - 1, -1, -1):
        openers = _chinese(folded[index])
        alone = openers.get("")
        cost = _LONE_WORD_COST if alone else _STRAY_COST
        best = costs[index + 1] + (_LONE_STOP_COST if folded[index] in lightest else cost)
        rivals = openers.get(folded[index + 1 : index + 2] or " ")
        if rivals:
            present = []
            for rival in rivals:
                text = rival[0]
                if folded.startswith(text, index):
                    present.append(rival)
                    if rival[1] and costs[index + len(text)] + _WORD_COST < best:
                        best = costs[index + len(text)] + _WORD_COST
                        steps[index] = len(text)
            lattice[index] = present + alone if alone else present
        elif alone:
            lattice[index] = alone
        costs[index] = best
    cuts, index = [], 0
    while index < size:
        index += steps[index]
        cuts.append(index)
    return lattice, cuts
