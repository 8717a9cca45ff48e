"""The people, tags and topics that memories are about, read from the cues that recall uses."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from operator import and_
from pathlib import Path

from ..language import compiling, cues, wordlists
from ..language.persons import PETS, closeness
from ..language.words import Text, fold
from ..records import ASSISTANT, Entry, Value, is_owner
from ..store import aliases, facets, postings
from ..store.index import Index
from ..store.profile import Store

PERSON, TAG, TOPIC = "@", "#", cues.CONCEPT  # each opens the key of a subject
_MOST_PEOPLE = 200  # each costs a look in the index


class Subject(Value):
    sort: str  # person, tag or topic
    en: str
    zh: str


@cache
def _topic_titles() -> dict[str, str]:
    """Each concept's first Chinese name, of more than one character if it has any."""
    paths = [path for path in map(Path, wordlists.list_paths()) if path.parent.name == "concepts"]
    titles: dict[str, str] = {}
    for concept, role, words in compiling.read_concepts(paths):
        if role == "names" and (chinese := [word for word in words if not word.isascii()]):
            titles.setdefault(concept, min(chinese, key=lambda word: len(word) < 2))
    return titles


def described(key: str) -> Subject:
    opener, name = key[0], key[1:]
    if opener == TAG:
        return Subject(sort="tag", en=key, zh=key)
    if opener == PERSON:
        return Subject(sort="person", en=name.title(), zh=name.title())
    title = name.replace("-", " ").capitalize()
    return Subject(sort="topic", en=title, zh=_topic_titles().get(name, title))


@cache
def _broader(key: str) -> tuple[str, ...]:
    return tuple(TOPIC + name for name in cues.lineage(key[1:])[1:]) if key[0] == TOPIC else ()


def particular(keys: Sequence[str]) -> list[str]:
    """Less the topics that only follow from a narrower one, as "city" does from "Kyoto"."""
    implied = {broader for key in keys for broader in _broader(key)}
    return [key for key in dict.fromkeys(keys) if key not in implied]


def _naming(index: Index, name: str) -> int:
    """The bitmap of memories that have all the cues of this name."""
    stems, runs = cues.words_and_runs(Text(name))
    pairs = [run[at : at + 2] for run in runs for at in range(max(1, len(run) - 1))]
    return reduce(and_, (index[cue].bits for cue in stems + pairs)) if stems or pairs else 0


def _people(store: Store, drawn: Sequence[Entry]) -> Iterator[tuple[str, int]]:
    """(name, a bitmap of memories about them), by any name or role that they go by."""
    index = store.kept(Index)
    by_hand = {fold(alias): fold(canonical) for canonical, alias in aliases.by_hand(store)}
    introduced = (tuple(pair) for e in reversed(drawn) if is_owner(e.speaker) for pair in e.names)
    learned = [*dict.fromkeys([*aliases.learned(store), *introduced])][:_MOST_PEOPLE]
    entities = Counter(fold(entry.entity) for entry in drawn if entry.entity)
    names = [name for name, _ in entities.most_common(_MOST_PEOPLE) if _is_name(name)]
    for name in {*names, *(name for _, name in learned), *by_hand, *by_hand.values()}:
        yield by_hand.get(name, name), _naming(index, name)
    holders = Counter(role for role, _ in learned)
    for role, name in learned:
        if holders[role] == 1 and (closeness(role) == 1 or role in PETS):  # not any "friend"
            yield by_hand.get(name, name), index[cues.SENSE + role].bits
    for speaker in {entry.speaker for entry in drawn if not is_owner(entry.speaker)}:
        if speaker and speaker != ASSISTANT:
            yield by_hand.get(fold(speaker), fold(speaker)), index[facets.speaker(speaker)].bits


def _is_name(entity: str) -> bool:
    """As against a word such as "mum", which is a topic."""
    return not Text(entity).found("people")


def subjects_of(store: Store, drawn: Sequence[Entry]) -> dict[int, list[str]]:
    """By id, the keys of its people, its tags and its topics, a topic once for each mention."""
    among = postings.bits_of([entry.id for entry in drawn]) if drawn else 0
    about: defaultdict[str, int] = defaultdict(int)
    for name, bits in _people(store, drawn):
        about[name] |= bits & among
    found: dict[int, list[str]] = {entry.id: [] for entry in drawn}
    for name in sorted(about):
        for id in postings.ids_of(about[name]):
            found[id].append(PERSON + name)
    for entry in drawn:
        found[entry.id] += map(facets.tag, entry.tags)
        found[entry.id] += (
            TOPIC + cue[1:] for cue in entry.cues.split() if cue[0] in (TOPIC, cues.STRESSED)
        )
    return found
