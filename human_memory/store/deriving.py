"""Work out a memory's derived fields from its words. Needs no lock and no other memory."""

from __future__ import annotations

from binascii import crc32
from datetime import date, datetime

from ..language import cues
from ..language.appraisal import appraise_text
from ..language.claims import claims
from ..language.names import introductions
from ..language.signs import VITAL
from ..language.wordlists import version as lexicon_version
from ..language.words import Text, fold
from ..records import Appraisal, Claim, Days, Entry, moment
from . import facets, model_claims

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Derived fields that a caller or a model may set instead.
OVERRIDABLE = ("kind", "importance", "valence", "arousal", "due", "entity", "level")
# Labels of settling.txt that are indexed, so that a prompt need not read the words again.
_PROMPTING = frozenset(("introduction", "new-home", "new-work", "role", "owed", "moved", "stopped"))
_LENGTH_STEPS = (3, 6, 12, 24, 48)  # in searchable words
_BREADTHS = {"broad": 9, "sprawling": 16}  # in concepts, the broader ones included
_LONGEST_SPAN_DAYS = 62  # "last year" says too little of when to be indexed
_FELT = 0.2  # a valence nearer zero than this is neutral


def plain_words(content: str) -> str:
    """What two sayings of the same words have in common: not case, spacing or a last full stop."""
    return _plain(fold(content)) or content


def _plain(folded: str) -> str:
    return " ".join(folded.split()).rstrip(".。!~ ")


def derive(entry: Entry) -> dict[str, Any]:
    """The derived fields of this entry, with what was set by hand or by a model on top."""
    return derive_from(entry, Text(entry.content))


def derive_from(entry: Entry, text: Text) -> dict[str, Any]:
    """The same, for a caller that has read its content already."""
    said = moment(entry.at, entry.offset)
    appraisal = appraise_text(text, said)
    set_fields = entry.annotation | entry.given
    fields: dict[str, Any] = {
        name: set_fields.get(name, getattr(appraisal, name)) for name in OVERRIDABLE
    }
    if isinstance(fields["due"], date):
        fields["due"] = fields["due"].isoformat()
    said_so = _claims(entry, text, said)
    found = _cues(entry, text, appraisal, fields["due"])
    found += {
        c: None for claim in said_so for c in cues.stated_cues(claim.attribute) if c not in found
    }
    return fields | {
        "emotion": appraisal.emotion if fields["valence"] * appraisal.valence > 0 else "",
        "marks": _marks(appraisal, set_fields),
        "claims": [_stored(claim) for claim in said_so],
        "names": [list(pair) for pair in introductions(text)],
        "cues": " ".join(found),
        "fingerprint": crc32((_plain(text.folded) or entry.content).encode()) - (1 << 31),
        "lexicon": lexicon_version(),
    }


def _claims(entry: Entry, text: Text, said: datetime) -> list[Claim]:
    return model_claims.joined(claims(text, said), entry.annotation.get("claims", []), said)


def _stored(claim: Claim) -> list[Any]:
    said = [claim.subject, claim.attribute, claim.value, claim.holds, claim.quote]
    return [*said, list(claim.keys), list(claim.notes)]


def _marks(appraisal: Appraisal, set_fields: dict[str, Any]) -> list[str]:
    if "valence" not in set_fields:
        return sorted(appraisal.marks)
    marks = appraisal.marks - {"own-feeling"}
    return sorted(marks | {"own-feeling"} if abs(set_fields["valence"]) >= _FELT else marks)


def _word_cues(text: Text) -> list[str]:
    stems, runs = cues.words_and_runs(text)
    return [*stems, *(facets.RUN + run for run in runs), *cues.meaning_cues(text)]


def _cues(entry: Entry, text: Text, appraisal: Appraisal, due: str | None) -> list[str]:
    found = _word_cues(text) + cues.stressed_cues(text)
    extra = [
        *entry.tags,
        *entry.given.get("trigger_terms", ()),
        *entry.annotation.get("trigger_terms", ()),
        entry.given.get("entity", ""),
    ]
    if any(extra):
        found += _word_cues(Text("\n".join(extra)))
    spans = list(appraisal.mentioned)
    if due:
        spans.append((date.fromisoformat(due[:10]),) * 2)
    found += dict.fromkeys(cue for span in spans for cue in _day_cues(span))
    phrases = text.labels("settling") & _PROMPTING | text.labels("life") & VITAL
    marks = [*_manner(text, appraisal, bool(spans)), *_breadth(found), *sorted(phrases)]
    return found + [facets.mark(name) for name in marks]


def _day_cues(span: Days) -> list[str]:
    if (span[1] - span[0]).days > _LONGEST_SPAN_DAYS:
        return []
    return [*facets.days(facets.ABOUT, span), *(facets.month(facets.ABOUT, end) for end in span)]


def _breadth(found: list[str]) -> list[str]:
    """A memory that touches many topics matches many questions by chance."""
    count = sum(cue[0] == cues.CONCEPT for cue in found)
    return [name for name, least in _BREADTHS.items() if count >= least]


def _manner(text: Text, appraisal: Appraisal, dated: bool) -> list[str]:
    """How it is said, which tells an answer from small talk."""
    length = sum(not word.is_stop and word.text[0].isalnum() for word in text.words)
    grammar = text.labels("grammar")
    signs = {
        f"len{sum(length >= step for step in _LENGTH_STEPS)}": True,
        "me": "self" in grammar or "own" in grammar,
        "you": "you" in grammar,
        "other": bool(appraisal.entity),
        "chat": not appraisal.keep,
        "asks": "?" in text.folded,
        "dated": dated,
        "change": "change" in text.labels("asking"),
        "number": any(map(str.isdigit, text.folded)),
    }
    return [name for name, applies in signs.items() if applies]
