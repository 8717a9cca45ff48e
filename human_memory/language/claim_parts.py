"""Take a stored claim apart, file it under keys, and compare its terms with another's."""

from __future__ import annotations

from functools import lru_cache

from .claim_terms import DETAIL, MEASURES, NUMBER, ONE, ROLE, SORTS, STATE, TOOL, TOPIC, VERB
from .clauses import SELF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

NAMED = "named"  # the note on a claim that says who has a role
NEWSWORTHY = "news"  # on one that says in a few words that something has changed
SEQUEL = "sequel"  # on the first claim of a remark that is worth weighing as one
DEEP = "deep"  # on one from a long text
PLACE = "/"  # opens the note of where a home is: "/usa/new-york/brooklyn/"
LEFT, KIND = "<", "["  # open the notes of what was switched from, and of a concept
ONLY = "^"  # opens the note of what narrows it: the younger sister, the work phone
PURPOSE = ONLY + "purpose"  # a tool is "for" something
WHEN = ("%day", "%month", "%soon", "%number")  # any of them may give a date
THINGS = ("%city", "%country", "%job", "%language")  # details that are also subjects in themselves
MOST_WORDS = 5  # a longer statement is too involved to be told apart by its words
_MOST_WORD_KEYS = 3
_THING_ENDINGS = "店机馆厂鞋群"  # 咖啡店 is not 咖啡, nor 跑步机 跑步
_SIGNALS = frozenset(("become", "change", "now"))


def keys_of(subject: str, terms: Sequence[str], notes: Sequence[str]) -> tuple[str, ...]:
    """What a rival claim would have to mention: an attribute, or one of the outermost words."""
    parts = parts_of(" ".join(terms), tuple(notes))
    whose = "" if subject == SELF else subject + " "
    # Where Tom lives is found by "Tom", and must not hide where the speaker does.
    is_others = any(term in parts.words for term in parts.owner) and not parts.noted("single")
    listed: list[str] = []
    words: list[str] = []
    for term in (*terms, *(note.removeprefix(LEFT) for note in notes if note[0] in (LEFT, KIND))):
        sort = term[0]
        if sort in (TOPIC, STATE, TOOL) or (sort == ONE and (term in parts.head or not is_others)):
            listed.append(whose + term[1:].partition(":")[0])
        elif sort == ROLE or (sort == KIND and not parts.owner):
            listed.append(term)
        elif sort not in (ONE, KIND, DETAIL, VERB):
            words += (term,) if term.isascii() or len(term) < 3 else (term[:2], term[-2:])
        elif term.startswith(THINGS):
            words.append(term.partition(":")[2])
        elif sort == DETAIL and "sole" in notes:  # 最喜欢绿色 has nothing else to go by
            listed.append(term.partition(":")[0])
    del words[_MOST_WORD_KEYS - 1 : -1]
    keys = listed + words if len(parts.words) <= MOST_WORDS else listed
    if subject != SELF and (parts.ends_at_death or parts.noted("dead") or not keys):
        keys.append(ROLE + subject)
    return tuple(dict.fromkeys(keys))


class Parts:
    """A claim's terms, sorted by what they are."""

    def __init__(self, value: str, notes: tuple[str, ...]) -> None:
        head, _, body = value.rpartition(VERB)
        self.head, self.body = head.split(), body.split()
        self.terms = self.head + self.body
        self.notes = frozenset(notes) - {SEQUEL}
        self.narrowing = {note for note in notes if note[0] == ONLY} - {PURPOSE}
        self.signals_change = not _SIGNALS.isdisjoint(notes)
        self.words = [term for term in self.terms if term[0] not in SORTS]
        self.topic = [term for term in self.terms if term[0] not in (STATE, TOOL, DETAIL)]
        self.value = [term for term in self.body if term[0] not in (ONE, STATE)]
        self.slots = {term[1:] for term in self.terms if term[0] == ONE}
        self.members: dict[str, set[str]] = {}  # by class, with its sort: "$bank"
        for term in self.terms:
            if term[0] in (STATE, TOOL, DETAIL):
                self.members.setdefault(term.partition(":")[0], set()).add(term)
        self.attributes = self.slots | {name[1:] for name in self.members}
        self.dates = {term for term in self.terms if term.startswith(WHEN)}
        # The words before the verb say whose attribute it is, unless the speaker takes part.
        others = self.head if self.notes.isdisjoint(("me", "with")) else []
        self.owner = [term for term in others if term[0] == ROLE or term[0] not in SORTS]
        self.numbers = {term for term in self.dates if term.startswith(NUMBER)}
        self.labels = {note for note in notes if note.startswith(NUMBER)}  # from a heading
        if self.numbers:
            self.labels |= self._labels(has_verb=VERB in value)

    def _labels(self, has_verb: bool) -> set[str]:
        """The numbers that say which one is meant, as in "room 12", rather than how much."""
        if has_verb:
            return set() if self.noted("me") else self.numbers.intersection(self.head)
        for place, term in enumerate(self.terms):
            if term in MEASURES:  # "patient 4 weighs 70"
                return self.numbers.intersection(self.terms[1:place])
        is_amount = self.noted("measured", "me", "has")
        return set() if is_amount or self.signals_change else self.numbers

    @property
    def ends_at_death(self) -> bool:
        """Where someone lives and what they do ends. What they were like stays true of them."""
        return bool(self.attributes) or self.noted("at", "has", "now")

    def noted(self, *notes: str) -> bool:
        return not self.notes.isdisjoint(notes)

    def has_name(self) -> bool:
        """Whether its value may be a name rather than a description."""
        listed = any(name.startswith((TOOL, *THINGS)) for name in self.members)
        return listed or self.noted("proper", "unlisted")


parts_of = lru_cache(4096)(Parts)


def _same(one: str, another: str) -> bool:
    """Chinese is cut differently in different sentences, so part of a word is enough."""
    if one == another:
        return True
    if one[0] in SORTS or another[0] in SORTS:
        if one[0] == ROLE or another[0] == ROLE:
            return one.replace(ROLE, "%job:") == another.replace(ROLE, "%job:")
        return one[1:] == another[1:] and {one[0], another[0]} == {ONE, TOPIC}
    if one.isascii() or (one[-1] in _THING_ENDINGS) != (another[-1] in _THING_ENDINGS):
        return False
    return any(one[at : at + 2] in another for at in range(len(one) - 1))


def shared(terms: Sequence[str], among: Sequence[str]) -> list[str]:
    return [term for term in terms if any(_same(term, other) for other in among)]


def covered(terms: Sequence[str], among: Sequence[str]) -> bool:
    return all(any(_same(term, other) for other in among) for term in terms)


def alike(these: Sequence[str], those: Sequence[str]) -> bool:
    return covered(these, those) and covered(those, these)


def conflict(these: Sequence[str], those: Sequence[str]) -> bool:
    """Whether each has a word that the other lacks, as "chess club" and "book club" do."""
    return not covered(these, those) and not covered(those, these)


def specific(terms: Sequence[str]) -> list[str]:
    """Without the terms that say when, how much or how far along, and not what."""
    return [term for term in terms if not term.startswith((*WHEN, "%quest"))]


def refers(terms: Sequence[str], was: Parts) -> bool:
    """Whether these terms pick out what the old claim was about: most of them are in it."""
    twice_shared = 2 * len(shared(terms, was.terms))
    if twice_shared != len(terms):
        return twice_shared > len(terms)
    return bool(terms) and any(covered(part, terms) for part in (was.words, was.head) if part)


def same_owner(now: Parts, was: Parts) -> bool:
    if now.owner:
        return covered(now.owner[-1:], was.terms)
    return not was.owner or (now.noted("single") and was.noted("single"))  # "my wife Priya"
