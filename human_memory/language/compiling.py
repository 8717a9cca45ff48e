"""Turn the plain word lists into the entries that `wordlists` serves.

A list is `lexicon/NAME.txt`, with lines of `label | entry, entry, ...`. Chinese entries may be
separated by spaces instead. Concepts have their own format, given in `lexicon/concepts/README.md`.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from . import spelling

# Lists of real words, which decide where Chinese is cut. The other lists hold phrases.
_SEGMENTING = frozenset({"vocabulary", "concepts", "synonyms", "emotion", "people"})
_LONGEST_WORD = 4
_PHRASE_OPENERS = "我你他她不没别很太想要"
_TABLES = ("irregular", "traditional", "contractions", "stop", "common")
_HEADER = re.compile(r"\[([^\]]+)\]\s*(?:<([^>]*))?(?:>(.*))?")
_SEPARATOR = re.compile(r",|(?<=[^\x00-\u2e7f])\s+|\s+(?=[^\x00-\u2e7f])")

Labels = defaultdict[str, dict[str, None]]  # list -> its labels for one entry, in order


def _lines(path: Path) -> Iterator[str]:
    for line in path.read_text("utf-8").split("\n"):
        if line.strip() and not line.startswith("#"):
            yield line.strip()


def _entries(text: str) -> list[str]:
    return [entry.strip() for entry in _SEPARATOR.split(text) if entry.strip()]


def read_list(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Each line's label and entries."""
    for line in _lines(path):
        label, _, entries = line.partition("|")
        yield " ".join(label.split()), _entries(entries)


def read_concepts(paths: Iterable[Path]) -> Iterator[tuple[str, str, list[str]]]:
    """(concept, role, words) for each group of synonyms, and for the roles broader and evokes."""
    concept = ""
    for line in (line for path in paths for line in _lines(path)):
        if header := _HEADER.match(line):
            concept = header[1]
            yield concept, "broader", (header[2] or "").split()
            yield concept, "evokes", (header[3] or "").split()
        else:
            role, _, groups = line.partition(":")
            yield from ((concept, role, _entries(group)) for group in groups.split(";"))


class _Compiler:
    def __init__(self, tables: dict[str, list[tuple[str, list[str]]]]) -> None:
        self.irregular = {form: base for base, forms in tables["irregular"] for form in forms}
        self.simplified = {p[0]: p[1] for _, pairs in tables["traditional"] for p in pairs}
        self.contractions = {
            short: tuple(full.split())
            for full, shorts in tables["contractions"]
            for short in shorts
        }
        self.stop = frozenset(word for _, words in tables["stop"] for word in words)
        self.common = frozenset(word for _, words in tables["common"] for word in words)
        self.folding = spelling.CharacterMap(
            lambda character: self.simplified.get(character) or spelling.fold_character(character)
        )
        self.labels: defaultdict[str, Labels] = defaultdict(lambda: defaultdict(dict))
        self.links: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)

    def fold(self, entry: str) -> str:
        return spelling.normalise(entry).translate(self.folding)

    def add(self, name: str, label: str, entries: list[str]) -> None:
        for entry in entries:
            self.labels[self.fold(entry)][name][label] = None

    def add_group(self, name: str, label: str, entries: list[str]) -> None:
        """Synonyms share a sense, named after the first of them."""
        if entries:
            sense = self.fold(entries[0]).replace(" ", "_") if len(entries) > 1 else "-"
            self.add(name, f"{label} {sense}", entries)

    def words_of(self, entry: str) -> tuple[str, ...]:
        words: list[str] = []
        for token in spelling.TOKEN.finditer(spelling.shape(entry)):
            words += spelling.split_word(entry[token.start() : token.end()], self.contractions)
        return tuple(words)

    def broader(self, concept: str) -> tuple[str, ...]:
        found = [concept]
        for narrower in found:
            found += [c for c in self.links.get(narrower, {}).get("broader", ()) if c not in found]
        return tuple(found[1:])

    def entries(self) -> dict[str, Any]:
        spaced: defaultdict[str, tuple[dict[str, Any], dict[str, Any]]]
        spaced = defaultdict(lambda: ({}, {}))
        chinese: defaultdict[str, dict[str, list[Any]]] = defaultdict(dict)
        light = self.stop | self.common
        for entry in sorted(self.labels, key=lambda entry: (-len(entry), entry)):
            labels = self.labels[entry]
            tags = tuple((name, tuple(labels[name])) for name in labels if name != "vocabulary")
            if any(map(spelling.is_han, entry)):
                opener = entry[0] if spelling.is_han(entry[0]) else self.words_of(entry)[0]
                found = (entry, _is_word(entry, labels, light), tags)
                chinese["… " + opener].setdefault(entry[1:2], []).append(found)
            elif words := self.words_of(entry):
                singles, phrases = spaced[spelling.stem(words[0], self.irregular)]
                if len(words) == 1:
                    singles[words[0]] = singles.get(words[0], ()) + tags
                else:
                    second = spelling.stem(words[1], self.irregular)
                    phrases.setdefault(second, []).append((words, tags))
        for _, phrases in spaced.values():
            for rivals in phrases.values():
                rivals.sort(key=lambda phrase: -len(phrase[0]))
        evokers: defaultdict[str, list[str]] = defaultdict(list)
        for name, links in self.links.items():
            for other in links["evokes"]:
                evokers[other].append(name)
        concepts = {
            f"[{name}]": (links["broader"], self.broader(name), links["evokes"], evokers[name])
            for name, links in self.links.items()
        }
        return {
            **spaced,
            **chinese,
            **concepts,
            " irregular": self.irregular,
            " stop": self.stop,
            " common": self.common,
            " contractions": self.contractions,
            " traditional": ("".join(self.simplified), "".join(self.simplified.values())),
        }


def _is_word(entry: str, labels: Labels, light: frozenset[str]) -> bool:
    """Phrases such as 今晚吃 are matched, but must not hide the light words in them."""
    if not all(map(spelling.is_han, entry)):
        return False
    return "vocabulary" in labels or (
        len(entry) <= _LONGEST_WORD
        and entry[0] not in _PHRASE_OPENERS
        and (len(entry) < 3 or light.isdisjoint((entry[:2], entry[-2:])))
        and not _SEGMENTING.isdisjoint(labels)
        and not _is_loose_phrase(entry, labels)
    )


def _is_loose_phrase(entry: str, labels: Labels) -> bool:
    """一包烟 and 电话是 hint at a concept, but as words would hide a number or a verb."""
    roles = {label.partition(" ")[0] for label in labels.get("concepts", ())}
    hides = entry[0] in "一两二三四五六七八九十" or entry[-1] == "是"
    return len(entry) > 2 and hides and bool(roles) and roles <= {"hints", "asks"}


def compile_lists(paths: list[str]) -> dict[str, Any]:
    """Everything in these files, by the key it is looked up with."""
    files = [Path(path) for path in paths]
    lists = {path.stem: list(read_list(path)) for path in files if path.parent.name != "concepts"}
    compiler = _Compiler({name: lists.pop(name, []) for name in _TABLES})
    compiler.add(
        "vocabulary", "word", [w for w in compiler.stop | compiler.common if not w.isascii()]
    )
    for label, entries in lists.pop("synonyms", []):
        compiler.add_group("synonyms", label, entries)
    for name, lines in lists.items():
        for label, entries in lines:
            compiler.add(name, label, entries)
    for concept, role, words in read_concepts(p for p in files if p.parent.name == "concepts"):
        if role in ("broader", "evokes"):
            compiler.links[concept][role] = words
        else:
            compiler.add_group("asks" if role == "asks" else "concepts", f"{role} {concept}", words)
    return compiler.entries()
