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
_MOST_WORD_KEYS = 3
_SIGNALS = frozenset(("become", "change", "now"))
_WHEN = frozenset(("day", "month", "soon", "number"))  # any of them may give a new date
_THINGS = (
    "%city",
    "%country",
    "%job",
    "%language",
)  # details that are also spoken of in themselves


def keys_of(subject: str, terms: Sequence[str], notes: Sequence[str]) -> tuple[str, ...]:
    """What a rival claim would have to mention: an attribute, or one of the outermost words."""
    listed, words = [], []
    for term in (*terms, *(note[1:] for note in notes if note[0] == "<")):
        sort = term[0]
        if sort in (ONE, TOPIC, STATE, TOOL):
            listed.append(term[1:].partition(":")[0])
        elif sort == ROLE:
            listed.append(term)
        elif term.startswith(_THINGS):
            words.append(term.partition(":")[2])
        elif sort not in "%|":
            words += (term,) if term.isascii() or len(term) < 3 else (term[:2], term[-2:])
    if len(words) > _MOST_WORD_KEYS:
        words[_MOST_WORD_KEYS - 1 : -1] = ()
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
    if new.holds != old.holds:
        return _affirms(now, was) if new.holds else _denies(now, was)
    if not new.holds or "also" in now.notes:
        return "stop" in now.notes and _moves_on(now, was) and "stop" not in was.notes
    return any(rule(now, was) for rule in _REPLACEMENTS)


def _same(one: str, another: str) -> bool:
    """Chinese is cut differently in different sentences, so part of a word is enough."""
    if one == another:
        return True
    if one.isascii() or one[0] in SORTS or another[0] in SORTS:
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
    shared = _found(terms, was.terms)
    return bool(shared) and (
        2 * len(shared) > len(terms) or _covered(was.words or was.terms, terms)
    )


def _names(now: _Parts, was: _Parts) -> bool:
    """Whether the new claim calls the old one's subject by name."""
    return bool(now.owner) and _covered(now.owner, was.owner)


def _same_owner(now: _Parts, was: _Parts) -> bool:
    return bool(_found(now.owner[-1:], was.terms)) if now.owner else not was.owner


def _has_died(who: str, now: _Parts, subject: str, was: _Parts) -> bool:
    if now.owner and not _found(now.owner, was.terms):
        return False
    if subject == who:
        return bool(was.slots or was.notes & {"at", "now"} or was.members)
    return subject == SELF and ROLE + who in was.terms and len(was.words) <= (NAMED in was.notes)


def _denies(now: _Parts, was: _Parts) -> bool:
    """It is not so, or no longer."""
    if "stop" not in now.notes:
        return _says_the_same(now, was)
    if "like" in now.notes and "like" not in was.notes:
        return False
    if _moves_on(now, was):
        return True
    if slots := now.slots & was.slots & {"employer", "occupation", "residence"}:
        rest = [term for term in now.body if term[1:] not in slots]
        return _same_owner(now, was) and (not rest or bool(_found(rest, was.terms)))
    head, body = _specific(now.head), _specific(now.body)
    if head and not _found(head[-1:], was.terms):
        return False
    if any(len(term) > 1 for term in body) and not _found(body, was.terms):
        return False
    return _refers(head + [term for term in body if len(term) > 1 or not head], was)


def _specific(terms: list[str]) -> list[str]:
    """Without the dates and amounts, which say when or how much and not what."""
    return [term for term in terms if term[0] != DETAIL or term[1:].partition(":")[0] not in _WHEN]


def _affirms(now: _Parts, was: _Parts) -> bool:
    """It is so after all, or again."""
    news = now.signals_change or "start" in now.notes
    if "stop" in was.notes and not news:
        return False
    if _says_the_same(now, was):
        return True
    if not news or ("like" in was.notes and "like" not in now.notes):
        return False
    return bool(was.terms) and _covered(was.terms, now.terms) and _refers(now.terms, was)


def _says_the_same(now: _Parts, was: _Parts) -> bool:
    if ("like" in now.notes) != ("like" in was.notes) or not now.terms:
        return False
    return _covered(now.terms, was.terms) and _covered(was.terms, now.terms)


def _moves_on(now: _Parts, was: _Parts) -> bool:
    """Single, engaged, married: another state of the same kind."""
    for name, members in now.members.items():
        if name[0] == STATE and members.isdisjoint(was.members.get(name, members)):
            if "!love:dating" in members and NAMED in now.notes and NAMED in was.notes:
                continue
            if now.owner and not _found(now.owner, was.terms):
                continue
            if name not in ("!love", "!feud") or not now.words or not was.words:
                return not was.owner or _same_owner(now, was) or name == "!love"
            return bool(_found(now.words, was.words))
    return False


def _fills_slot(now: _Parts, was: _Parts) -> bool:
    """Another value for what there is one of: an address, an employer, a landlord."""
    tools = {name[1:] for name in (*now.members, *was.members) if name[0] == TOOL}
    slots = (now.slots & was.slots) | (tools & (now.slots ^ was.slots) & _classes(now, was))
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
    if not value or not slots <= now.slots & was.slots and not now.signals_change:
        return False
    if now.members or was.members:
        alike = now.members.keys() == was.members.keys()
        return alike or (now.signals_change and _is_name(now))
    return _is_name(now) and (now.signals_change or _is_name(was))


def _classes(now: _Parts, was: _Parts) -> set[str]:
    """The attributes that both speak of, by name or by one of their values."""
    both = [{name[1:] for name in one.members} | one.slots for one in (now, was)]
    return both[0] & both[1]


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
    return not (now.words and was.words) or bool(_found(now.words, was.words))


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


def _is_redated(now: _Parts, was: _Parts) -> bool:
    if "become" not in now.notes:
        return False
    new, old = (set(one.terms) - set(_specific(one.terms)) for one in (now, was))
    return bool(old) and not new <= old


def _leaves(now: _Parts, was: _Parts) -> bool:
    """It says what it switched from."""
    left = _specific([note[1:] for note in now.notes if note[0] == "<"])
    switched = "become" in now.notes and "like" not in was.notes and not was.notes & {NAMED}
    return switched and bool(left) and _covered(left, was.terms) and "@hometown" not in was.terms


def _gives_new_value(now: _Parts, was: _Parts) -> bool:
    """The X is something else: "the spare key is in the lockbox now"."""
    head = _specific(now.head)
    if not head or ("like" in was.notes and "sole" not in was.notes) or NAMED in was.notes:
        return False
    value = _value(now)
    if value and _found(value, was.terms) == value:
        return False
    if "become" in now.notes or "change" in now.notes:
        details = {name for name in now.members if name[1:] in _WHEN}
        if details and not any(name[1:] in _WHEN for name in was.members):
            return False
        if "residence" in now.slots and "at" not in was.notes and "residence" not in was.slots:
            return False
        return bool(_found(head[-1:], was.terms) or _covered(was.head or ["|"], head)) and (
            _refers(head, was) or _covered(was.head or ["|"], head)
        )
    if not value or not _covered(head, was.head) or not _covered(was.head, head):
        return False
    shape = now.notes & was.notes
    if "sole" in shape:
        return True
    if now.members.keys() != was.members.keys() or _found(value, was.body):
        return False
    if "at" in shape:
        return now.signals_change or ("proper" in now.notes) == ("proper" in was.notes)
    return "is" in shape and (
        "proper" in shape or (now.signals_change and _is_name(was) and _is_name(now))
    )


_REPLACEMENTS = (_moves_on, _fills_slot, _switches_tool, _changes_detail, _leaves, _gives_new_value)
