"""Whether words said to a coding assistant belong to its project or follow the person."""

from __future__ import annotations

import os
import re
from functools import cache

from ...language.appraisal import appraise_text
from ...language.cues import CONCEPT, meaning_cues
from ...language.words import Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from datetime import datetime

_SENTENCE_GAP = re.compile(r"(?<=[.!?;])(?=\s)|(?<=[。！？；\n])")
_CODE_NAME = re.compile(r"`|\w[_/]\w|\w\w\.[a-z]{2}|[a-z]{2}[A-Z]")  # a path or an identifier
_PERSONAL_KINDS = ("identity", "relationship", "boundary", "grudge", "mood")
_PERSONAL_MARKS = {"health", "milestone", "yearly", "distress"}
_SOFTWARE = CONCEPT + "software"
_LIFE = {CONCEPT + name for name in ("celebration", "family", "food", "home", "pet", "travel")}


def scoped(words: str, said: datetime) -> list[tuple[str, bool]]:
    """The words in runs of whole sentences, each with whether it belongs to the project."""
    sentences = [sentence for sentence in _SENTENCE_GAP.split(words) if sentence]
    scopes = [_is_local(Text(sentence), said) for sentence in sentences]
    # A sentence that gives no sign goes with its neighbour; with no sign at all, it is about work.
    is_local = next((scope for scope in scopes if scope is not None), True)
    runs = [("", is_local)]
    for sentence, scope in zip(sentences, scopes, strict=True):
        if scope is None or scope == is_local:
            runs[-1] = (runs[-1][0] + sentence, is_local)
        else:
            is_local = scope
            runs.append((sentence, is_local))
    return [(text.strip(), is_local) for text, is_local in runs]


def _is_local(text: Text, said: datetime) -> bool | None:
    """None when the sentence gives no sign."""
    found, appraisal = _labels(text), appraise_text(text, said)
    if "everywhere" in found or "here" in found:
        return "everywhere" not in found
    if "convention" in appraisal.marks:
        return True
    kind, is_own = appraisal.kind, "me" in found
    if "instruction" in appraisal.marks or (is_own and kind in _PERSONAL_KINDS):
        return False
    is_taste = is_own and appraisal.keep and kind in ("preference", "habit")
    if "work" in found or _CODE_NAME.search(text.raw):
        return not is_taste or "pointing" in found
    about = meaning_cues(text)
    if _SOFTWARE in about:  # "my editor is Vim" outlasts it, "I set up Docker" not
        return not (is_taste or (is_own and appraisal.keep and kind == "fact"))
    is_personal = kind in (*_PERSONAL_KINDS, "preference", "emotion") or appraisal.entity
    is_life = appraisal.marks & _PERSONAL_MARKS or _LIFE.intersection(about)
    return False if is_own or is_personal or is_life else None


def _labels(text: Text) -> set[str]:
    words = f" {' '.join(word.text for word in text.words)} "
    found, rest = set(), text.folded
    for label, phrase in _phrases():
        if f" {phrase} " in words if phrase.isascii() else phrase in rest:
            found.add(label)
            rest = rest.replace(phrase, " ")  # so that 我们 is not also 我
    return found


@cache
def _phrases() -> list[tuple[str, str]]:
    """(label, phrase), the longest first."""
    with open(os.path.join(os.path.dirname(__file__), "scope.txt"), encoding="utf-8") as file:
        rows = [line.strip().split(" | ") for line in file if not line.startswith("#")]
    pairs = [(label, phrase) for label, phrases in rows for phrase in phrases.split(", ")]
    return sorted(pairs, key=lambda pair: -len(pair[1]))
