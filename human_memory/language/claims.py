"""Derive what a memory says is so, in a form that a later memory can end."""

from __future__ import annotations

from datetime import datetime

from ..records import Claim
from .changes import NAMED, ends, keys_of
from .clauses import SELF, YOU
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
_OLDEST = 110
_NEWS = frozenset(("stop", "dead", "become", "change", "start", "now", "fix"))
_LASTING = _NEWS | {"close", "like", "dislike", "has", "sole"}
_NOTED = frozenset(
    "become change now start also like sole is at plan dead proper unlisted together".split()
)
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
        if statement.subject != OTHER or subject == SELF:
            subject = statement.subject or subject
        signs.update(("me",) if statement.subject == SELF else ())
        statement.subject = subject
        set_aside = set_aside and not ("now" in signs or "but" in clause.labels)
        set_aside = set_aside or clause.supposed or (clause.past and "now" not in signs)
        if carried or "fix" in signs:
            signs.add("now")
        carried = "fix" in signs or (not statement.terms and not _NEWS.isdisjoint(signs))
        if clause.wished:
            signs.add("plan")
        if set_aside or clause.asked or "unreal" in signs:
            continue
        if current and _continues(text, current[-1], statement):
            current[-1].head = len(current[-1].terms) * (current[-1].terms[0][0] != ONE)
            current[-1].terms += statement.terms
            current[-1].signs |= signs | {"is"}
            current[-1].end = statement.end
        elif statement.terms or "dead" in signs:
            current.append(statement)
    return current


def _continues(text: Text, before: Statement, statement: Statement) -> bool:
    """Whether it only gives the value for the statement before: "new number: 555-0199"."""
    if not before.terms or not statement.terms or statement.head > 0:
        return False
    if before.clause.sentence != statement.clause.sentence or before.terms[-1][0] == DETAIL:
        return False
    if text.folded[before.end : before.end + 1] == ":":
        return before.head < 0 or before.terms[-1][0] in (ONE, TOPIC)
    changed = "change" in before.signs and "become" not in before.signs
    return changed and all(term[0] == DETAIL for term in statement.terms)


def _complete(text: Text, statement: Statement, before: Statement | None) -> None:
    """Add the attribute that goes without saying, and drop one that the rest rules out."""
    terms, signs = statement.terms, statement.signs
    if not terms:
        return
    follows_name = before is not None and "@name" in before.terms
    introduces = "is" in signs and statement.head == 0 and "at" not in signs
    first = terms[0]
    if len(terms) == 1 and first.startswith(NUMBER) and "measured" not in signs:
        years = first[len(NUMBER) :]
        if (introduces or follows_name) and years.isdecimal() and len(years) < 4:
            terms += ["#age"] * (int(years) <= _OLDEST)
    elif first.startswith("%job") and (introduces or follows_name or "@employer" in terms):
        terms += ["@occupation", "@employer"] if "proper" in signs else ["@occupation"]
    elif "proper" in signs and first[0] not in SORTS and len(terms) <= 2:
        said = text.folded[statement.start : statement.end]
        if introduces and "me" in signs and len(said.split()) <= len(terms) + 2 - ("'" in said):
            terms += ["@name"] * text.cased[statement.end - 1].islower() * (" a " not in said)
        elif "at" in signs and before and not {"@name", "#age"}.isdisjoint(before.terms):
            terms.append("@employer")
    if "@residence" in terms and "become" in signs:
        rivals = (ONE, TOOL, "%day", "%month", "%soon")
        if any(term.startswith(rivals) for term in terms if term != "@residence"):
            terms.remove("@residence")
    if "@employer" in terms and before and before.head > 0 and "me" not in signs:
        statement.subject = OTHER if before.terms[0][0] not in SORTS else statement.subject


def _lasts(statement: Statement, opens: bool) -> bool:
    """Whether it tells of a state, or of a change to one, rather than of one occasion."""
    signs, terms = statement.signs, statement.terms
    if statement.subject in (YOU, OTHER) and "#reply" not in terms:
        return False
    if any(term[0] == STATE or term.startswith(("%fault", "%quest")) for term in terms):
        return True
    if "once" in signs:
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
    notes = sorted(signs & _NOTED) + ["stop"] * over + ["<" + term for term in statement.left[:2]]
    head = len(terms) if "change" in signs and "become" not in signs else statement.head
    if head > 0 and "together" not in signs:
        terms.insert(head, "|")
    subject = SELF if statement.subject == YOU else statement.subject
    quote = text.cased[statement.start : statement.end].strip()[:_LONGEST_QUOTE]
    return _keyed(subject, terms, not (denied or over), quote, notes)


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
