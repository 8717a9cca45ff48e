"""Decide whether one claim ends another. In doubt it does not: a true fact must not be retired."""

from __future__ import annotations

from functools import lru_cache

from ..records import Claim
from .clauses import SELF
from .statements import DETAIL, ONE, ROLE, SORTS, STATE, TOOL, TOPIC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

NAMED = "named"  # the note on a claim that says who has a role
LEFT, KIND = "<", "["  # open the notes of what was switched from, and of a concept
_MOST_WORD_KEYS = 3
_LONGEST_NAME = 3  # in words; a longer value is a remark about the thing
_ATTRIBUTES = ONE + TOPIC
_STATES = frozenset(("like", "is", "has"))
_SEVERAL = frozenset(("friend", "colleague", "classmate", "neighbour", "cousin", "client", "other"))
_COURTING = frozenset(("!love:dating", "!love:engaged"))
_SIGNALS = frozenset(("become", "change", "now"))
_WHEN = frozenset(("day", "month", "soon", "number"))  # any of them may give a new date
_CIRCUMSTANCES = (*(DETAIL + name for name in _WHEN), "%quest")
_THINGS = (
    "%city",
    "%country",
    "%job",
    "%language",
)  # details that are also spoken of in themselves


def keys_of(subject: str, terms: Sequence[str], notes: Sequence[str]) -> tuple[str, ...]:
    """What a rival claim would have to mention: an attribute, or one of the outermost words."""
    listed, words = [], []
    for term in (*terms, *(note[1:] for note in notes if note[0] == LEFT)):
        sort = term[0]
        if sort in (ONE, TOPIC, STATE, TOOL):
            listed.append(term[1:].partition(":")[0])
        elif sort == ROLE:
            listed.append(term)
        elif term.startswith(_THINGS):
            words.append(term.partition(":")[2])
        elif sort == DETAIL:
            listed += [term.partition(":")[0]] * ("sole" in notes)
        elif sort != "|":
            words += (term,) if term.isascii() or len(term) < 3 else (term[:2], term[-2:])
    if len(words) > _MOST_WORD_KEYS:
        words[_MOST_WORD_KEYS - 1 : -1] = ()
    listed += (note for note in notes if note[0] == KIND)
    if subject != SELF:
        listed.append(ROLE + subject)
    return tuple(dict.fromkeys(listed + words))


class _Parts:
    """A claim's terms, sorted by what they are."""

    __slots__ = ("body", "head", "members", "notes", "slots", "terms", "topic", "words")

    def __init__(self, value: str, notes: tuple[str, ...]) -> None:
        head, _, body = value.rpartition("|")
        self.head, self.body = head.split(), body.split()
        self.terms = self.head + self.body
        self.notes = frozenset(notes)
        self.words = [term for term in self.terms if term[0] not in SORTS]
        self.topic = [term for term in self.terms if term[0] not in (STATE, TOOL, DETAIL)]
        self.slots = {term[1:] for term in self.terms if term[0] == ONE}
        self.members: dict[str, set[str]] = {}  # by class, with its sort: "$bank"
        for term in self.terms:
            if term[0] in (STATE, TOOL, DETAIL):
                self.members.setdefault(term.partition(":")[0], set()).add(term)

    @property
    def signals_change(self) -> bool:
        return not self.notes.isdisjoint(_SIGNALS)

    @property
    def owner(self) -> list[str]:
        """The words before the verb, which say whose attribute it is."""
        if "me" in self.notes or "with" in self.notes:
            return []
        return [term for term in self.head if term[0] not in SORTS]


_parts = lru_cache(4096)(_Parts)


def ends(new: Claim, old: Claim) -> bool:
    """Whether saying `new` means that `old` no longer holds."""
    now, was = _parts(new.value, new.notes), _parts(old.value, old.notes)
    if "plan" in now.notes and "plan" not in was.notes:
        return False
    if "dead" in now.notes and new.subject != SELF:
        return old.holds and _has_died(new.subject, now, old.subject, was)
    if new.subject != old.subject and not (new.subject == SELF and _names(now, was)):
        return False
    if new.subject in _SEVERAL and not _found(now.owner, was.owner):
        return False
    if new.holds and "!work:seeking" in was.terms and "stop" in was.notes:
        return _moves_on(now, was) or ("employer" in now.slots and _same_owner(now, was))
    if new.holds != old.holds:
        return _affirms(now, was) if new.holds else _denies(now, was)
    if not new.holds or "also" in now.notes:
        return False
    return any(rule(now, was) for rule in _REPLACEMENTS)


def _same(one: str, another: str) -> bool:
    """Chinese is cut differently in different sentences, so part of a word is enough."""
    if one == another:
        return True
    if one[0] in SORTS or another[0] in SORTS:
        return one[1:] == another[1:] and one[0] in _ATTRIBUTES and another[0] in _ATTRIBUTES
    if one.isascii():
        return False
    if len(one) == 1 or len(another) == 1:
        return False
    return any(one[at : at + 2] in another for at in range(len(one) - 1))


def _found(terms: Iterable[str], among: Sequence[str]) -> list[str]:
    return [term for term in terms if any(_same(term, other) for other in among)]


def _covered(terms: Sequence[str], among: Sequence[str]) -> bool:
    return len(_found(terms, among)) == len(terms)


def _conflict(these: Sequence[str], those: Sequence[str]) -> bool:
    """Whether each has a word that the other lacks, as "chess club" and "book club" do."""
    return not _covered(these, those) and not _covered(those, these)


def _refers(terms: Sequence[str], was: _Parts) -> bool:
    """Whether these terms pick out what the old claim was about."""
    twice_shared = 2 * len(_found(terms, was.terms))
    if twice_shared != len(terms):
        return twice_shared > len(terms)
    return bool(terms) and any(_covered(part, terms) for part in (was.words, was.head) if part)


def _names(now: _Parts, was: _Parts) -> bool:
    """Whether the new claim calls the old one's subject by name."""
    return bool(now.owner) and _covered(now.owner, was.owner)


def _same_owner(now: _Parts, was: _Parts) -> bool:
    return bool(_found(now.owner[-1:], was.terms)) if now.owner else not was.owner


def _has_died(who: str, now: _Parts, subject: str, was: _Parts) -> bool:
    if now.words and not _found(now.words, was.terms):
        return False
    if subject == who:
        return bool(was.slots or was.notes & {"at", "has", "now"} or was.members)
    return subject == SELF and ROLE + who in was.terms and len(was.words) <= (NAMED in was.notes)


def _denies(now: _Parts, was: _Parts) -> bool:
    """It is not so, or no longer."""
    if "stop" not in now.notes:
        return _says_the_same(now, was)
    if "like" in now.notes and "like" not in was.notes:
        return False
    if _moves_on(now, was) or _changes_progress(now, was):
        return True
    if now.slots & was.slots & {"employer", "occupation", "residence"}:
        rest = [term for term in _specific(now.body) if term[0] != ONE]
        return _same_owner(now, was) and (not rest or bool(_found(rest, was.terms)))
    if len(now.terms) == 1 and now.terms[0][1:] in _classes(was) and now.terms[0][0] in SORTS:
        return _same_owner(now, was)  # "sold the car"
    if "me" in now.notes and was.owner and not _found(was.owner, now.terms):
        if "unlisted" in was.notes and "has" in was.notes and was.owner[0].isascii():
            return False  # "Ava does ballet"
    head, body = _specific(now.head), _specific(now.body)
    if now.words:  # "retired from the surgery" is about the surgery
        body = [term for term in body if term[0] != ONE]
    remark = "like" in was.notes or ("is" in was.notes and was.head and not was.members)
    if "close" in now.notes and (remark or not _covered(head + body, was.terms)):
        return False
    if head and not _found(head[-1:], was.terms):
        return False
    if any(len(term) > 1 for term in body) and not _found(body, was.terms):
        return False
    return _refers(head + [term for term in body if len(term) > 1 or not head], was)


def _specific(terms: list[str]) -> list[str]:
    """Without the dates and amounts, which say when or how much and not what."""
    return [term for term in terms if not term.startswith(_CIRCUMSTANCES)]


def _affirms(now: _Parts, was: _Parts) -> bool:
    """It is so after all, or again."""
    news = now.signals_change or "start" in now.notes or "%quest:over" in now.terms
    if "stop" in was.notes and not news:
        return False
    if _says_the_same(now, was):
        return True
    if not was.notes and was.terms and was.terms[0].isascii():  # "no problem"
        return False
    if not news or ("like" in was.notes and "like" not in now.notes):
        return False
    if not was.terms or not _covered(was.terms, now.terms):
        return False
    return _refers(_specific(now.terms), was) or was.terms[0][0] == TOPIC


def _says_the_same(now: _Parts, was: _Parts) -> bool:
    if ("like" in now.notes) != ("like" in was.notes) or not now.terms:
        return False
    if not (now.notes & was.notes & _STATES or now.signals_change or len(now.terms) > 1):
        return now.terms == was.terms and not now.terms[0].isascii()
    return _covered(now.terms, was.terms) and _covered(was.terms, now.terms)


def _moves_on(now: _Parts, was: _Parts) -> bool:
    """Single, engaged, married: another state of the same kind."""
    for name, members in now.members.items():
        if name[0] == STATE and members.isdisjoint(was.members.get(name, members)):
            if members <= _COURTING and was.members[name] & {"!love:married", "!love:engaged"}:
                continue  # more likely a memory of how it began
            if now.owner and not _found(now.owner, was.terms):
                continue
            if "with" not in now.notes or not now.words or not was.words:
                return not was.owner or _same_owner(now, was) or name == "!love"
            return bool(_found(now.words, was.words))
    return False


def _fills_slot(now: _Parts, was: _Parts) -> bool:
    """Another value for what there is one of: an address, an employer, a landlord."""
    tools = {name[1:] for name in (*now.members, *was.members) if name[0] == TOOL}
    slots = (now.slots & was.slots) | (
        tools & (now.slots ^ was.slots) & _classes(now) & _classes(was)
    )
    if not slots or not _same_owner(now, was) or "like" in now.notes or "like" in was.notes:
        return False
    value, previous = _value(now), _value(was)
    if NAMED in now.notes or NAMED in was.notes:
        return not _found(now.words, was.words) and (now.notes == was.notes or now.signals_change)
    if not previous or ("plan" in was.notes and not now.signals_change):
        return False
    if slots & {"email", "handle", "pronouns"}:
        return not _covered(value, previous) and (now.signals_change or "is" in now.notes)
    if _found(_telling(value), previous):
        return "residence" not in slots and _differs(now, was, now.members)
    if "become" in now.notes or "change" in now.notes:
        return True
    if len(value) > _LONGEST_NAME:
        return False
    if not now.signals_change and (slots == {"occupation"} or len(previous) > _LONGEST_NAME):
        return False
    if not value or not slots <= now.slots & was.slots and not now.signals_change:
        return False
    if now.members or was.members:
        alike = now.members.keys() == was.members.keys()
        return alike or (now.signals_change and _is_name(now))
    return _is_name(now) and (now.signals_change or _is_name(was))


def _classes(parts: _Parts) -> set[str]:
    """The attributes that it speaks of, by name or by one of their values."""
    return {name[1:] for name in parts.members} | parts.slots


def _value(parts: _Parts) -> list[str]:
    return [term for term in parts.body if term[0] not in (ONE, STATE)]


def _telling(value: list[str]) -> list[str]:
    """A listed value says more than the words around it."""
    return [term for term in value if term.startswith((TOOL, "%city"))] or value


def _is_name(parts: _Parts) -> bool:
    listed = any(name.startswith((TOOL, *_THINGS)) for name in parts.members)
    return listed or "proper" in parts.notes or "unlisted" in parts.notes


def _differs(now: _Parts, was: _Parts, classes: Iterable[str]) -> bool:
    """Whether, in a class that both give, neither's members are all among the other's."""
    pairs = ((now.members[name], was.members.get(name)) for name in classes)
    return any(old and not new <= old and not old <= new for new, old in pairs)


def _switches_tool(now: _Parts, was: _Parts) -> bool:
    """Another editor, bank or tone of reply."""
    if not _differs(now, was, (name for name in now.members if name[0] == TOOL)):
        return False
    if not now.signals_change:
        same = now.topic and _covered(now.topic, was.topic) and _covered(was.topic, now.topic)
        return bool(same) and ("#reply" in now.topic or "is" in now.notes & was.notes)
    if "like" in was.notes and "like" not in now.notes:
        return False
    if "become" in now.notes:
        return not (now.owner and was.words) or bool(_found(now.owner, was.words))
    if now.notes.isdisjoint(("has", "at", "like", "is", "change")) and "me" in now.notes:
        return False  # "I know some Rust now"
    return (
        bool(_found(now.words, was.words))
        or not now.words
        or ("has" in now.notes and not was.words)
    )


def _changes_detail(now: _Parts, was: _Parts) -> bool:
    """Another number, date or colour for the same thing, or its repair."""
    details = [name for name in now.members if name[0] == DETAIL]
    progress = not {"%fault", "%quest"}.isdisjoint(details)
    if not _differs(now, was, details) and not _is_redated(now, was):
        return False
    if not _found(now.topic, was.topic) or "like" in (now.notes | was.notes):
        return "sole" in now.notes & was.notes and not _conflict(now.topic, was.topic)
    if now.owner and not _found(now.owner, was.terms) and not _found(now.head, was.terms):
        return False
    if now.signals_change or progress:
        return not _conflict(now.head or now.topic, was.topic) or _refers(now.topic, was)
    named = any(term[0] in (ONE, TOPIC) for term in _found(now.topic, was.topic))
    stated = named or not now.notes.isdisjoint(("is", "at", "start"))
    return stated and _covered(now.topic, was.topic) and _covered(was.words, now.topic)


def _changes_progress(now: _Parts, was: _Parts) -> bool:
    return "%fault" in now.members and _changes_detail(now, was)


def _is_redated(now: _Parts, was: _Parts) -> bool:
    if "become" not in now.notes:
        return False
    new, old = (set(one.terms) - set(_specific(one.terms)) for one in (now, was))
    return bool(old) and not new <= old


def _leaves(now: _Parts, was: _Parts) -> bool:
    """It says what it switched from."""
    left = _specific([note[1:] for note in now.notes if note[0] == LEFT])
    switched = "become" in now.notes and "like" not in was.notes and not was.notes & {NAMED}
    return switched and bool(left) and _covered(left, was.terms) and "@hometown" not in was.terms


def _switches_kind(now: _Parts, was: _Parts) -> bool:
    """ "I play tennis", then "switched to badminton"."""
    if "become" not in now.notes or now.head or now.slots or "has" not in was.notes:
        return False
    new, old = ([note for note in one.notes if note[0] == KIND] for one in (now, was))
    return bool(new) and new == old and not _found(now.terms, was.terms) and not was.owner


def _gives_new_value(now: _Parts, was: _Parts) -> bool:
    """The X is something else: "the spare key is in the lockbox now"."""
    head, value = _specific(now.head), _value(now)
    if not head or ("like" in was.notes and "sole" not in was.notes) or NAMED in was.notes:
        return False
    if value and _covered(value, was.terms):
        return False
    if "become" in now.notes and value:
        return _is_replaced(head, now, was)
    if not _covered(head, was.head) or not _covered(was.head, head):
        return False
    if not now.signals_change and head != _specific(was.head):
        return False
    if "change" in now.notes:
        return "is" in was.notes and bool(was.members or "proper" in was.notes)
    shape = now.notes & was.notes
    if not value or "sole" in shape:
        return bool(value)
    if now.members.keys() != was.members.keys() or _found(value, was.body):
        return False
    if max(len(value), len(was.body)) > _LONGEST_NAME:
        return False
    if "at" in shape and ("is" in shape or now.signals_change or not head[0].isascii()):
        return now.signals_change or ("proper" in now.notes) == ("proper" in was.notes)
    named = "proper" in shape or (now.signals_change and _is_name(was) and _is_name(now))
    return "is" in shape and named


def _is_replaced(head: list[str], now: _Parts, was: _Parts) -> bool:
    """Whether "HEAD changed to ..." is about what the old claim said, and in the same respect."""
    if not _WHEN.isdisjoint(_classes(now)) and _WHEN.isdisjoint(_classes(was)):
        return False
    if now.slots - was.slots - {"name"} and not (now.slots == {"residence"} and "at" in was.notes):
        return False
    head = [term for term in head if term != "@name"]  # "master was renamed to main"
    if was.head and _covered(was.head, head):
        return True
    return bool(_found(head[-1:], was.terms)) and _refers(head, was)


_REPLACEMENTS = (
    _moves_on,
    _fills_slot,
    _switches_tool,
    _changes_detail,
    _leaves,
    _switches_kind,
    _gives_new_value,
)
