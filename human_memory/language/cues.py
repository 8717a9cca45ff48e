"""The cues in some words: what a memory is indexed under, and a question is matched by."""

from __future__ import annotations

from functools import cache, lru_cache

from .wordlists import entry
from .words import Text

SENSE, CONCEPT = "=", "["  # open the cue of a group of synonyms, and of a concept
STRESSED = "{"  # opens the cue of a concept that is named outright or comes up twice
STATED = ":"  # and of one that a claim gives a value, as "moved to" gives one to residence
_CONCEPT_OF_ATTRIBUTE = {"occupation": "job", "salary": "income", "telephone": "contact"}
_MOST_EVOKERS = 4
NAMING = ("names", "asks")  # the roles of words that stand for their whole concept


@cache
def lineage(concept: str) -> tuple[str, ...]:
    """The concept and all broader ones, nearest first."""
    links = entry(f"[{concept}]")
    return (concept, *links[1]) if links else (concept,)


def parents(concept: str) -> tuple[str, ...]:
    links = entry(f"[{concept}]")
    return tuple(links[0]) if links else ()


@cache
def evoked(concept: str) -> tuple[str, ...]:
    """What a request about the concept calls to mind."""
    lists = (entry(f"[{name}]") for name in lineage(concept))
    return tuple(dict.fromkeys(other for links in lists if links for other in links[2]))


def evokers(concept: str) -> tuple[str, ...]:
    """The concepts that call this one to mind, unless so many do that it says little."""
    links = entry(f"[{concept}]")
    return tuple(links[3]) if links and len(links[3]) <= _MOST_EVOKERS else ()


def is_concept(name: str) -> bool:
    return entry(f"[{name}]") is not None


@cache
def meaning(label: str) -> tuple[str, str, str]:
    """A match's role, concept and sense. Plain synonyms have no concept, lone words no sense."""
    role, *concept, sense = label.split(" ")
    return role, "".join(concept), "" if sense == "-" else sense


@cache
def _meaning_cues(label: str) -> tuple[str, ...]:
    _, concept, sense = meaning(label)
    concepts = [CONCEPT + name for name in lineage(concept)] if concept else []
    return (*concepts, SENSE + sense) if sense else tuple(concepts)


def meaning_cues(text: Text) -> dict[str, None]:
    return {
        cue: None
        for name in ("concepts", "synonyms")
        for _, _, label in text.found(name)
        for cue in _meaning_cues(label)
    }


@cache
def stated_cues(attribute: str) -> tuple[str, ...]:
    """For a claim about this attribute: "I'm Sam, 34" holds no word for name or age."""
    concept = _CONCEPT_OF_ATTRIBUTE.get(attribute, attribute)
    return (
        (STATED + concept, *(CONCEPT + c for c in lineage(concept))) if is_concept(concept) else ()
    )


def stressed_cues(text: Text) -> list[str]:
    """What the words are about, rather than what they only touch on."""
    mentions: dict[str, int] = {}
    for _, _, label in text.found("concepts"):
        role, concept, _ = meaning(label)
        mentions[concept] = mentions.get(concept, 0) + (1 if role == "hints" else 2)
    return [STRESSED + concept for concept, count in mentions.items() if count > 1]


def is_searchable(first: str) -> bool:
    """Whether a word that starts so is worth an index entry: letters, digits and emoji are."""
    return first.isalnum() or first >= "\U0001f000" or "\u2600" <= first <= "\u27bf"


def words_and_runs(text: Text) -> tuple[list[str], list[str]]:
    """The stems of its spaced words less stop words, in order, and its runs of unspaced script."""
    stems: list[str] = []
    runs: list[str] = []
    run_end = -1
    shape = text.shape
    for word, start, end in zip(text.words, text.starts, text.ends, strict=True):
        if shape[start] in "HU":
            if start == run_end:
                runs[-1] += word.text
            else:
                runs.append(word.text)
            run_end = end
        elif not word.is_stop and is_searchable(word.text[0]):
            stems.append(word.stem)
    return stems, runs


@lru_cache(4096)
def covering(words: str) -> frozenset[str]:
    """The senses and concepts that a word belongs to, when the lexicon knows all of it."""
    text = Text(words)
    return frozenset(
        cue
        for start, end, label in text.found("concepts")
        if end - start == len(text.folded)
        for cue in _meaning_cues(label)
    )
