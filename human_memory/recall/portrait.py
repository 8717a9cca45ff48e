"""Who the person is, what keeps them safe and what they have asked of the assistant."""

from __future__ import annotations

import re
from bisect import bisect_left
from datetime import date

from ..language import cues
from ..language.clauses import SELF, clauses
from ..language.persons import DISTANT, people
from ..language.settling import LIST
from ..language.words import Text, Word
from ..mind import prompting, showing
from ..mind.wording import say
from ..records import ASSISTANT, Entry, Value
from ..store import facets, picking
from ..store.index import Index
from ..store.postings import bits_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..store.profile import Store

_FIRST_WORDS = 5  # people introduce themselves within their first few remarks
_MOST_READ = 6  # of each sort of candidate, since reading the words again is the main cost
_MOST_OTHERS = 3  # further facts about who they are, and people in their life
_MOST_PINS, _MOST_RULES, _MOST_HEALTH = 20, 12, 8
_STANDING = ("identity", "relationship", "habit", "preference", "fact")
_VITAL = ("allergy", "condition", "medicine")  # labels of life.txt, the most urgent first
# By their label in settling.txt: the concepts that such news has, and the claims that it outdates.
_CHANGES = {
    "new-work": (
        ("job-change", "job-loss", "promotion", "retirement", "business", "freelance"),
        {"employer", "occupation"},
    ),
    "new-home": (("moving-house",), {"residence"}),
}
_MOVING = [word.stem for word in Text("move relocate 搬").words]
_LEAVING = [word.stem for word in Text("leave quit resign").words]
_BASICS = frozenset(("name", "age", "pronouns", "occupation", "employer", "school", "residence"))
LONGEST_QUOTE = 85
_EXTRA = {"who": 50, "health": 60}  # characters: a name or an allergen may stand anywhere
_NAME_AND_AGE = re.compile(r"[^\W\d][,，] ?\d\d[,，]")  # as in "Walter, 74, retired"
_SHORT_BYTES = 60  # a longer remark that holds a basic fact is mostly about something else
_NAME_REACH = 16  # characters before an age that an excerpt keeps
_FEWEST_LETTERS = 4  # left of a memory once its ended claims are taken out


class Portrait(Value):
    sections: dict[str, list[Entry]]  # the most telling first
    since: dict[int, dict[str, int]]  # by the introduction's id: what has changed, and who says so


def _attributes(entry: Entry) -> set[str]:
    """Of its claims about the speaker that still hold."""
    ended = {number for number, _, _ in entry.endings}
    held = (showing.claim_of(entry, n) for n in range(len(entry.claims)) if n not in ended)
    return {claim.attribute for claim in held if claim.subject == SELF}


def _introduction(store: Store, own: int, selves: list[Entry]) -> list[Entry]:
    """The one memory that best says who they are."""
    first = picking.earliest(store, own & ~picking.kinds(store, "boundary"), _FIRST_WORDS)
    firsts = [entry.id for entry in first]

    def signs(entry: Entry) -> int:
        words, basics = entry.content, _attributes(entry) & _BASICS
        introduces = picking.has_mark(store, entry, "introduction") or _NAME_AND_AGE.search(words)
        said = 2 * bool(introduces) + len(basics) + ("name" in basics)
        is_early = (entry.id in firsts) + (entry.id in firsts[:1])
        is_self = entry.kind == "identity" and "protective" not in entry.marks
        return said + is_self + is_early

    named = [entry for entry in selves if "name" in _attributes(entry)][:_MOST_OTHERS]
    rated = [(signs(entry), entry) for entry in (*first, *named) if entry.slept_at is None]
    best = max(rated, key=lambda pair: pair[0], default=None)
    return [best[1]] if best and best[0] > 2 else []


def _may_be_name(word: Word) -> bool:
    """Any English word but the small ones may be. A Chinese name is cut into stray characters."""
    if word.text.isascii():
        return not word.is_stop and all(name != "grammar" for name, _ in word.tags)
    return len(word.text) == 1 and not (word.is_stop or word.tags)


def _is_own_news(text: Text, label: str) -> bool:
    """With no subject it is the speaker's, unless what may be a name stands first."""
    for start in (start for start, _, found in text.found(LIST) if found == label):
        clause = next(clause for clause in clauses(text) if start < clause.end)
        before = text.words[
            bisect_left(text.starts, clause.start) : bisect_left(text.starts, start)
        ]
        is_own = clause.named or not any(map(_may_be_name, before))
        is_meant = not (clause.asked or clause.wished or clause.supposed or clause.negated(start))
        if clause.subject == SELF and is_own and is_meant:
            return True
    return False


def _departure(store: Store, own: int, introduction: Entry) -> Entry | None:
    """News of leaving a place that the introduction names and the lexicon does not know."""
    index = store.kept(Index)
    names = {w.stem for w in Text(introduction.content).words if not (w.tags or w.is_stop)}
    bits = own & index.any_of(name for name in names if name.isalpha()) & index.any_of(_LEAVING)
    for entry in picking.latest(store, bits, _MOST_OTHERS):
        text = Text(entry.content)
        ends = (end for _, end, label in text.found(LIST) if label == "leaves")
        after = (word for end in ends for word in text.words[bisect_left(text.starts, end) :][:1])
        if entry.at > introduction.at and any(word.stem in names for word in after):
            return entry if _is_own_news(text, "leaves") else None
    return None


def _changes(store: Store, own: int, introduction: list[Entry]) -> dict[str, Entry]:
    index = store.kept(Index)
    replacing = bits_of([by for entry in introduction for _, by, _ in entry.endings])
    found = {}
    for label, (concepts, _) in _CHANGES.items():
        exact = index.any_of(cues.CONCEPT + concept for concept in concepts)
        if label == "new-home":  # the bare verb too, unless a meeting or a program has moved
            exact |= index.any_of(_MOVING) & ~index.any_of((facets.DUE, cues.CONCEPT + "software"))
        broader = index.any_of(cues.CONCEPT + name for name in cues.lineage(concepts[0]))
        broader &= picking.marked(store, "change") & ~picking.marked(store, "other") & ~exact
        pools = (own & bits for bits in (exact, broader, replacing))
        told = [e for bits in pools for e in picking.latest(store, bits, _MOST_READ)]
        told = sorted((e for e in told if e.slept_at is None), key=lambda entry: -entry.said_at)
        told = [entry for entry in told if picking.has_mark(store, entry, label)]
        if news := next((e for e in told if _is_own_news(Text(e.content), label)), None):
            found[label] = news
    for entry in () if "new-work" in found else introduction:
        if news := _departure(store, own, entry):
            found["new-work"] = news
    return found


def _is_outdated(entry: Entry, changes: dict[str, Entry]) -> bool:
    return any(
        entry.said_at < news.at and not _attributes(entry).isdisjoint(_CHANGES[label][1])
        for label, news in changes.items()
    )


def _who(store: Store, own: int, now: float) -> Portrait:
    """The basics, and what else there may be room for."""
    about_self = own & ~picking.marked(store, "other", "protective", "instruction")
    selves = picking.weightiest(store, about_self & picking.kinds(store, "identity"), 20, now)
    introduction = _introduction(store, own, selves)
    changes = _changes(store, own, introduction)
    selves = [entry for entry in selves if not _is_outdated(entry, changes)]
    known = {attribute for entry in introduction for attribute in _attributes(entry)}
    basics = []
    for entry in sorted(selves, key=lambda entry: -entry.said_at):
        is_plain = not introduction or len(entry.content.encode()) <= _SHORT_BYTES
        if is_plain and (new := _attributes(entry) & _BASICS - known):
            basics.append(entry)
            known |= new
    me = picking.marked(store, "me")
    ties = own & picking.kinds(store, "relationship") & ~picking.marked(store, "health")
    close = [e for e in picking.weightiest(store, ties, _MOST_READ, now) if not _is_distant(e)]
    more = [
        *[entry for entry in selves if me >> entry.id & 1][:_MOST_OTHERS],
        *sorted(close, key=lambda entry: not entry.names)[:_MOST_OTHERS],
    ]
    sections = {
        "who": [*introduction, *changes.values(), *basics],
        "more": [entry for entry in more if not entry.endings],
    }
    since = {
        entry.id: {label: news.id for label, news in changes.items() if news.at > entry.said_at}
        for entry in introduction
    }
    return Portrait(sections=sections, since=since)


def _is_distant(entry: Entry) -> bool:
    roles = people(Text(entry.entity)) if entry.entity else []
    return any(role in DISTANT for _, _, role in roles)


def _vital_words(text: Text) -> list[tuple[int, str]]:
    """(how urgent, from 0 for the most; the word), in that order."""
    found = ((label, text.folded[start:end]) for start, end, label in text.found("life"))
    return sorted((_VITAL.index(label), word) for label, word in found if label in _VITAL)


def _has_ended(entry: Entry) -> bool:
    """Whether only the rest still holds, as of "Dad has high blood pressure, I'm worried"."""
    return bool(entry.endings) and not _vital_words(Text(_still_true(entry).content))


def _health(store: Store, own: int, now: float) -> list[Entry]:
    """Their own before their family's, allergies first, and never a colleague's."""
    bits = own & picking.marked(store, "protective")
    others = picking.marked(store, "other")
    allergies = bits & store.kept(Index)[cues.CONCEPT + "allergy"].bits
    found: list[Entry] = []
    for among in (allergies & ~others, bits & ~allergies & ~others, bits & others):
        room = max(_MOST_OTHERS, _MOST_HEALTH + 2 - len(found))
        found += picking.weightiest(store, among, room, now)
    ranked = []
    stopped: set[tuple[str | None, str]] = set()  # whose medicine, and which
    for entry in sorted(found, key=lambda entry: -entry.said_at):
        stops = picking.has_mark(store, entry, "stopped")
        ranks = (n for n, label in enumerate(_VITAL) if picking.has_mark(store, entry, label))
        urgency = next(ranks, len(_VITAL))
        may_be_over = entry.endings or (stopped and urgency == _VITAL.index("medicine"))
        vital = _vital_words(Text(entry.content)) if stops or may_be_over else []
        word = vital[0][1] if vital else ""
        is_over = (entry.entity, word) in stopped or (bool(word) and _has_ended(entry))
        if not (is_over or _is_distant(entry)):
            ranked.append(((bool(entry.entity), urgency), entry))
        if stops:
            stopped.update(
                (entry.entity, w) for rank, w in vital if rank == _VITAL.index("medicine")
            )
    return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])][:_MOST_HEALTH]


def _assistant(store: Store, allowed: int, own: int, now: float) -> list[Entry]:
    """What they have said that it is to them, and what it was set to hold about itself."""
    addressed = own & picking.marked(store, "you") & picking.kinds(store, *_STANDING)
    told = picking.latest(store, addressed, _MOST_READ, now)
    its_own = allowed & picking.current(store, ASSISTANT) & store.kept(Index)[facets.PINNED].bits
    roles = [entry for entry in told if picking.has_mark(store, entry, "role")]
    return roles + picking.latest(store, its_own, _MOST_OTHERS)


def portrait(store: Store, allowed: int, now: float, project: str | None) -> Portrait:
    index = store.kept(Index)
    own = allowed & picking.current(store)
    rules = picking.marked(store, "instruction") & ~picking.marked(store, "protective")
    if project:
        rules |= picking.marked(store, "convention") & index[facets.project(project)].bits
    others_pins = allowed & ~index[facets.speaker(ASSISTANT)].bits & ~index[facets.SUPERSEDED].bits
    person = _who(store, own, now)
    person.sections |= {
        "pins": picking.latest(store, others_pins & index[facets.PINNED].bits, _MOST_PINS),
        "health": _health(store, own, now),
        "assistant": _assistant(store, allowed, own, now),
        "rules": picking.latest(store, own & rules, _MOST_RULES, now),
    }
    return person


def _still_true(entry: Entry) -> Entry:
    """With the words of each ended claim taken out, where they can be found."""
    words, endings = entry.content, []
    for ending in entry.endings:
        quote = showing.claim_of(entry, ending[0]).quote
        at = entry.content.lower().find(quote.lower()) if quote else -1
        if at < 0 or len(entry.content.lower()) != len(entry.content):
            endings.append(ending)
        else:
            words = words.replace(entry.content[at : at + len(quote)], "…")
    return entry.but(content=words, endings=endings)


def line_of(
    entry: Entry, today: date, language: str, section: str, since: dict[str, int]
) -> prompting.Line | None:
    """A memory as a digest shows it; None when nothing of it still holds."""
    if entry.endings:
        entry = _still_true(entry)
        if sum(map(str.isalpha, entry.content)) < _FEWEST_LETTERS:
            return None
    if section == "who" and entry.due and entry.due < str(today) and not entry.pinned:
        entry = entry.but(due=None)  # the new job has begun; it is no missed plan
    line = prompting.line_of(entry, today, language, section).but(extra=_EXTRA.get(section, 0))
    if section == "health" and len(entry.content) > LONGEST_QUOTE + line.extra:
        return line.but(focus=next((word for _, word in _vital_words(Text(entry.content))), ""))
    if section != "who" or entry.pinned:
        return line
    age = _NAME_AND_AGE.search(entry.content)
    name = entry.content[max(0, age.start() - _NAME_REACH) : age.end()].strip() if age else ""
    later = [say(language, label, id) for label, id in since.items()]
    return line.but(focus=name, notes=(*line.notes, *later))
