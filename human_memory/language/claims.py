"""Derive what a memory says is so, in a form that a later memory can end."""

from __future__ import annotations

from datetime import datetime

from ..records import Claim
from .changes import KIND, LEFT, NAMED, ends, keys_of
from .clauses import SELF, YOU
from .cues import meaning, parents
from .names import introductions
from .statements import (
    DETAIL,
    NUMBER,
    ONE,
    OTHER,
    ROLE,
    SORTS,
    STATE,
    TOOL,
    TOPIC,
    Statement,
    statements,
)
from .words import Text

__all__ = ["claims", "ends"]

_MOST_CLAIMS = 6  # each is stored, and looked up on every write
_MOST_TERMS = 8
_LONGEST_QUOTE = 120
_LONGEST_VALUE = 3  # in terms
_OLDEST = 110
_NEWS = frozenset(("stop", "dead", "become", "change", "start", "now", "fix"))
_LASTING = _NEWS | {"close", "like", "dislike", "has", "sole", "not"}
_NOTED = frozenset(
    "become change now start also like sole is at has plan dead close proper unlisted me with".split()
)
_ADDICTIONS = frozenset(("#smoking", "#alcohol"))
_PETS = (ROLE + "dog", ROLE + "cat")
_PARTNERS = {"wife": "married", "husband": "married", "girlfriend": "dating", "boyfriend": "dating"}


def claims(text: Text, said: datetime) -> list[Claim]:
    """What the words say is so now. Questions, suppositions and single occasions claim nothing."""
    current = _current(text, statements(text))
    introduced = introductions(text)
    found = [claim for pair in introduced for claim in _introduced(text, *pair, current)]
    for place, statement in enumerate(current):
        _complete(text, statement, current[place - 1] if place else None)
        if _lasts(statement, not place) and not _only_introduces(statement, introduced):
            found.append(_claim(text, statement))
    if len(found) > _MOST_CLAIMS:  # the rest still stands, whatever becomes of these
        found[_MOST_CLAIMS:] = [Claim(subject=SELF, attribute="more", value="", holds=True)]
    return found


def _current(text: Text, found: list[Statement]) -> list[Statement]:
    """The statements about how things are, each with what it takes over from those before it."""
    current: list[Statement] = []
    sentence, subject, carried, set_aside = -1, SELF, False, False
    for statement in found:
        clause, signs = statement.clause, statement.signs
        if "quoted" in signs:
            break
        if clause.sentence != sentence:
            sentence, set_aside = clause.sentence, False
            subject = subject if statement.subject == OTHER else SELF
        subject = statement.subject = _subject(statement, subject)
        set_aside = set_aside and not ("now" in signs or "but" in clause.labels)
        set_aside = set_aside or clause.supposed or (clause.past and "now" not in signs)
        if carried or "fix" in signs:
            signs.add("now")
        carried = "fix" in signs or (not statement.terms and not _NEWS.isdisjoint(signs))
        if clause.wished:
            signs.add("plan")
        if "lapse" in signs:
            signs.add("unreal" if _ADDICTIONS.isdisjoint(statement.terms) else "stop")
        if set_aside or clause.asked or "unreal" in signs:
            continue
        if current and _continues(text, current[-1], statement):
            _join(current[-1], statement)
        elif statement.terms or "dead" in signs:
            current.append(statement)
    return current


def _subject(statement: Statement, previous: str) -> str:
    clause, signs = statement.clause, statement.signs
    if statement.subject == SELF and "mine" not in signs:
        signs.add("me")
    elif "#reply" in statement.terms or ("#rent" in statement.terms and "change" in signs):
        return SELF
    elif "become" in signs and any(m[2] == "own" and m[0] > clause.start for m in clause.marks):
        return SELF if "change" in signs else statement.subject or previous  # "they moved my desk"
    elif statement.subject == OTHER and previous != SELF:
        return previous
    return statement.subject or previous


def _continues(text: Text, before: Statement, statement: Statement) -> bool:
    """Whether the two are halves of one: "new number: 555-0199", "Sam and I split up"."""
    if not before.terms or before.clause.sentence != statement.clause.sentence:
        return False
    if not statement.terms:  # 书法，不学了
        return before.head < 0 and not statement.signs.isdisjoint(("stop", "not"))
    if statement.head > 0 or before.terms[-1][0] == DETAIL:
        return False
    if text.folded[before.end : before.end + 1] == ":":
        return before.terms[-1][0] in (ONE, TOPIC)
    if before.head < 0 and "and" in statement.signs and "me" in statement.signs:
        return len(before.terms) == 1
    changed = "change" in before.signs and "become" not in before.signs
    return changed and all(term[0] == DETAIL for term in statement.terms)


def _join(before: Statement, statement: Statement) -> None:
    together = "me" in statement.signs and "and" in statement.signs
    before.head = 0 if together or before.terms[0][0] == ONE else len(before.terms)
    before.terms += statement.terms
    before.signs |= statement.signs | {"with" if together else "is"}
    if "change" in before.signs:
        before.signs.add("become")
    before.end = statement.end


def _complete(text: Text, statement: Statement, before: Statement | None) -> None:
    """Add the attribute that goes without saying, and drop one that the rest rules out."""
    terms, signs = statement.terms, statement.signs
    if not terms:
        return
    if "new" in signs and "not" not in signs:
        listed = statement.subject != SELF or any(term[0] in (ONE, TOPIC) for term in terms)
        signs.update(("now",) * (listed or statement.head > 0))
    if "turned" in signs and any(term[0] in (ONE, TOPIC, ROLE) for term in terms):
        signs.add("now")
    for noun in statement.nouns:
        if noun in terms and _is_given_value(statement, terms.index(noun)):
            terms[terms.index(noun)] = ONE + noun[1:]
    terms += (term for term in _implied(text, statement, before) if term not in terms)
    if "@residence" in terms and "become" in signs:
        rivals = (ONE, TOOL, TOPIC, "%day", "%month", "%soon")
        if any(term.startswith(rivals) for term in terms if term != "@residence"):
            terms.remove("@residence")
    if before and "#age" in terms and not statement.head > 0 and statement.subject == SELF:
        if "me" not in signs | before.signs and "@name" not in before.terms:
            statement.subject = OTHER  # 孙子叫豆豆，五岁
    personal = "@employer" in terms or "@residence" in terms
    if personal and before and before.head > 0 and not statement.head and "me" not in signs:
        if before.terms[0][0] not in SORTS and "me" not in before.signs:
            statement.subject = OTHER  # 阿杰辞职了，搬去清迈


def _is_given_value(statement: Statement, place: int) -> bool:
    """ "My editor is Zed", "on the search team" and 在美团上班 do; "my team won" does not."""
    signs = statement.signs
    if place == statement.head - 1:
        return not signs.isdisjoint(("is", "become")) or {"now", "at"} <= signs
    if "change" in signs:
        return len(statement.terms) == 1
    if {"now", "has"} <= signs and "new" not in signs:
        return place > statement.head and len(statement.terms) <= _LONGEST_VALUE
    is_last = place == len(statement.terms) - 1 and 0 < place - statement.head <= _LONGEST_VALUE
    return is_last and not signs.isdisjoint(("at", "become"))


def _implied(text: Text, statement: Statement, before: Statement | None) -> tuple[str, ...]:
    """The attributes that "I'm Sam, 34, at Acme" gives values to without naming them."""
    terms, signs = statement.terms, statement.signs
    listing = before is not None and not {"@name", "#age"}.isdisjoint(before.terms)
    describes = "is" in signs and statement.head == 0 and "at" not in signs
    describes = describes or (statement.head < 0 and "me" in signs)  # 我今年29
    first = terms[0]
    if first.startswith(NUMBER):
        years = first[len(NUMBER) :]
        bare = len(terms) == 1 and "measured" not in signs and years.isdecimal()
        is_age = bare and (describes or listing) and len(years) < 4 and int(years) <= _OLDEST
        return ("#age",) * is_age
    is_job = first.startswith("%job") or (len(terms) == 2 and terms[1].startswith("%job"))
    if is_job and (describes or listing or "@employer" in terms):
        return ("@occupation", "@employer") if "proper" in signs else ("@occupation",)
    if first[0] == ROLE and first[1:] in _PARTNERS and len(terms) == 1 and "has" in signs:
        return (f"{STATE}love:{_PARTNERS[first[1:]]}",) * ("not" not in signs)
    if first in _PETS and "start" in signs:
        return ("#pet",)
    if "proper" not in signs or first[0] in SORTS:
        return ()
    if "at" in signs:
        return ("@employer",) * listing
    said = text.cased[statement.start : statement.end].split()
    only_names = all(word[0].isupper() or word == "am" for word in said)
    is_name = describes and "me" in signs and only_names and len(terms) <= 2
    return ("@name",) * (is_name and "never" not in text.labels("naming"))


def _lasts(statement: Statement, opens: bool) -> bool:
    """Whether it tells of a state, or of a change to one, rather than of one occasion."""
    signs, terms = statement.signs, statement.terms
    if statement.subject in (YOU, OTHER) and "#reply" not in terms and "@name" not in terms:
        return False
    if "idle" in signs and signs.isdisjoint(("now", "become")):
        return False
    if any(term[0] == STATE or term.startswith(("%fault", "%quest")) for term in terms):
        return True
    if "once" in signs and "#age" not in terms:
        return not signs.isdisjoint(_NEWS - {"now", "start"}) or {"now", "has"} <= signs
    if "did" in signs and signs.isdisjoint(_NEWS) and "close" not in signs:
        return False
    if not signs.isdisjoint(_LASTING) or any(term[0] in (ONE, TOPIC, TOOL) for term in terms):
        return True
    return opens or ("is" in signs and (statement.head > 0 or "me" in signs))


def _only_introduces(statement: Statement, introduced: list[tuple[str, str]]) -> bool:
    if not introduced or not statement.signs.isdisjoint(("stop", "dead", "close", "not")):
        return False
    names = "".join(name for _, name in introduced)
    said = [term for term in statement.terms if term[0] != ROLE and term != "@name"]
    return bool(said) and all(term.rstrip("ei") in names for term in said)


def _introduced(text: Text, role: str, name: str, current: list[Statement]) -> list[Claim]:
    """The claim that this person has this role, unless the words are about that ending."""
    at = text.folded.find(name)
    statement = next((one for one in current if one.start <= at < one.end), None)
    if statement is None or not statement.signs.isdisjoint(("dead", "not")):
        return []
    if "!love:over" in statement.terms or " " in statement.subject:
        return []
    terms = [ROLE + role, name if text.is_chinese else Text(name).words[-1].stem]
    start = statement.start
    near = (m for m in text.found("attributes") if start - 20 <= m[0] < statement.end)
    if any(label == "person" for _, _, label in near) and "also" not in statement.signs:
        terms.append(ONE + role)
    if role in _PARTNERS:
        terms.append(f"{STATE}love:{_PARTNERS[role]}")
    quote = text.cased[start : statement.end][:_LONGEST_QUOTE]
    return [_keyed(SELF, terms, True, quote, [NAMED])]


def _claim(text: Text, statement: Statement) -> Claim:
    signs, terms = statement.signs, statement.terms[:_MOST_TERMS]
    denied = "not" in signs
    over = not signs.isdisjoint(("stop", "close", "dead"))
    said = text.folded[statement.start : statement.end]
    if denied and (over or "still" in signs or "did" in signs or "become" in signs):
        signs = (signs - _NEWS) | {"also"}  # "didn't quit", "还没卖": nothing has changed
        denied, over = not over, False
    elif denied or "dislike" in signs:
        over = over or "now" in signs or (said[-1] in "了啦" and denied)
    if "still" in signs:
        signs = signs - _NEWS
    if "dislike" in signs:
        signs.add("like")
        denied, over = not denied, over and not denied
    notes = sorted(signs & _NOTED) + ["stop"] * over + [LEFT + term for term in statement.left[:2]]
    if ("has" in signs or "become" in signs) and not (over or denied):
        notes += _kind(text, statement)
    head = len(terms) if "change" in signs and "become" not in signs else statement.head
    if head > 0:
        terms.insert(head, "|")
    subject = SELF if statement.subject == YOU else statement.subject
    quote = text.cased[statement.start : statement.end].strip()[:_LONGEST_QUOTE]
    return _keyed(subject, terms, not (denied or over), quote, notes)


def _kind(text: Text, statement: Statement) -> list[str]:
    """The concept of which it names one kind, as tennis is a sport and tea is a drink."""
    openings = {term[:2] for term in statement.terms}
    for start, _, label in text.found("concepts"):
        if statement.start <= start < statement.end and text.folded[start : start + 2] in openings:
            role, concept, _ = meaning(label)
            if role != "hints":
                broader = parents(concept)[:1] if role == "names" else (concept,)
                return [KIND + name for name in broader]
    return []


def _keyed(subject: str, terms: list[str], holds: bool, quote: str, notes: list[str]) -> Claim:
    named = (term[1:].partition(":")[0] for term in terms if term[0] in (ONE, TOPIC, STATE, TOOL))
    return Claim(
        subject=subject,
        attribute=next(named, "attitude" if "like" in notes else "fact"),
        value=" ".join(terms),
        holds=holds,
        quote=quote,
        keys=keys_of(subject, terms, notes),
        notes=tuple(notes),
    )
