"""Derive what a memory says is so, in a form that a later memory can end."""

from __future__ import annotations

from bisect import bisect_left
from datetime import datetime

from ..records import Claim
from .claim_context import COMPLETED, COUPLES, NEWS, current_statements
from .claim_parts import DEEP, KIND, LEFT, NAMED, NEWSWORTHY, ONLY, PLACE, SEQUEL, keys_of
from .claim_statements import DEEDS, ENDINGS, Statement
from .claim_terms import (
    MEASURES,
    NUMBER,
    ONE,
    OTHER,
    PARTED,
    PROGRESS,
    ROLE,
    SINGLE_ROLES,
    SORTS,
    STATE,
    TOOL,
    TOPIC,
    VERB,
)
from .clauses import SELF, YOU, clauses
from .cues import lineage, meaning, parents
from .names import introductions, is_given_name, is_personal_name
from .persons import name_at
from .sequel_hints import hints_at_change
from .words import Text

_MOST_CLAIMS = 6  # each is stored, and looked up on every write
_MOST_CLAUSES_OF_A_REMARK = 6
_MOST_TERMS = 8
_MOST_TERMS_OF_NEWS = 3
_MOST_LEFT = 2
_LONGEST_TERM = 24  # in characters
_LONGEST_QUOTE = 120
_EARLIEST_YEAR = 1900
_ATTRIBUTES = (ONE, TOPIC, STATE, TOOL)
_CONDITIONS = (STATE, *PROGRESS)
_LASTING = NEWS | {"close", "like", "dislike", "has", "sole", "not", "talk"}
_PASTIMES = frozenset(("exercise", "hobby"))  # concepts
_PAID_FOR = frozenset(("gym",))
_READINGS = frozenset(("#age", "#weight"))  # today's holds until the next
_NOTED = frozenset(  # the signs that `ends` reads
    {"become", "change", "now", "start", "also", "plan", "ago", "dead", "close", "finish"}
    | {"like", "sole", "is", "at", "has", "often", "proper", "unlisted", "me", "with"}
    | {"measured", "talk", "parted", "errand", "agent", DEEP}
)
# Stands for what a memory says beyond its claims, which holds whatever becomes of them.
_THE_REST = Claim(subject=SELF, attribute="more", value="", holds=True, quote="", keys=(), notes=())
_ONLY_A_SEQUEL = _THE_REST.but(notes=(SEQUEL,))  # of a remark that claims nothing itself


def claims(text: Text, said: datetime) -> list[Claim]:
    """What the words say is so now. Questions, suppositions and single occasions claim nothing."""
    current = current_statements(text)
    introduced = introductions(text) or _named_in_latin(text, current)
    found = [claim for pair in introduced if (claim := _introduction(text, *pair, current))]
    lasting = [
        statement
        for place, statement in enumerate(current)
        if _lasts(statement, opens=not place) and not _only_introduces(statement, introduced)
    ]
    resents = bool(lasting or found) and "grudge" in text.labels("changes")
    if resents:  # a grudge eases over time, and no one sentence starts or ends that
        lasting = [statement for statement in lasting if not _is_about_grudge(statement)]
    is_long = len(clauses(text)) > _MOST_CLAUSES_OF_A_REMARK
    told = list(filter(_stands_alone, lasting)) if is_long else lasting
    has_more = len(told) < len(lasting) or len(found) + len(told) > _MOST_CLAIMS
    heading = _heading(text, current[0]) if current else []
    for statement in told[: _MOST_CLAIMS - len(found)]:
        if _names_earlier_year(text, statement, said):
            statement.signs.add("ago")
        if is_long:
            statement.signs.add(DEEP)
        found.append(_claim(text, statement, heading))
    if has_more or (resents and found):
        found.append(_THE_REST)
    if hints_at_change(text):
        found[:1] = [found[0].but(notes=(*found[0].notes, SEQUEL)) if found else _ONLY_A_SEQUEL]
    return found


def _named_in_latin(text: Text, current: list[Statement]) -> list[tuple[str, str]]:
    """(role, name) for 我主管是Vivian."""
    if not text.is_chinese:
        return []
    ends = (
        (one.subject, text.cased[one.start : one.end].rpartition("是")[2].strip())
        for one in current
        if one.subject in SINGLE_ROLES and len(one.terms) == 1
    )
    return [(role, name.lower()) for role, name in ends if is_personal_name(name)]


def _is_about_grudge(statement: Statement) -> bool:
    feuds = any(term.startswith("!feud") for term in statement.terms)
    return feuds or not statement.signs.isdisjoint(("grudge", "like", "dislike"))


def _heading(text: Text, first: Statement) -> list[str]:
    """The number in "Record 7: ...", which tells all that follows from other records."""
    is_heading = first.head < 0 and len(first.terms) == 2 and text.folded.startswith(":", first.end)
    return first.terms[1:] if is_heading and first.terms[1].startswith(NUMBER) else []


def _stands_alone(statement: Statement) -> bool:
    """Deep in a long text a clause leans on the others, unless it says whom or what it is about."""
    if "me" in statement.signs or "mine" in statement.signs or statement.subject != SELF:
        return True
    named = (term for term in statement.terms if term != "@occupation")  # any job word implies it
    return any(term[0] in (ONE, STATE) or term in MEASURES for term in named)


def _lasts(statement: Statement, opens: bool) -> bool:
    """Whether it tells of a state, or of a change to one, rather than of one occasion."""
    signs, terms = statement.signs, statement.terms
    if statement.subject in (YOU, OTHER):
        return statement.subject == YOU and "@name" in terms  # "you can call me Nora"
    if not terms:  # someone has died
        return statement.subject != SELF
    if "idle" in signs and signs.isdisjoint(("now", "become")):
        return False
    listed = [term for term in terms if term[0] in SORTS]
    if listed and any(term.startswith(_CONDITIONS) for term in listed):
        return True
    if "once" in signs and _READINGS.isdisjoint(terms):
        closed = "close" in signs and not terms[0].isascii()  # Chinese marks that it has happened
        changed = not signs.isdisjoint(("stop", "dead", "become", "change", "fix"))
        return closed or changed or {"now", "has"} <= signs
    if "did" in signs:
        return "close" in signs or not signs.isdisjoint(NEWS)
    if not signs.isdisjoint(_LASTING) or (listed and any(t[0] in _ATTRIBUTES for t in listed)):
        return True
    return opens or ("is" in signs and (statement.head > 0 or "me" in signs))


def _names_earlier_year(text: Text, statement: Statement, said: datetime) -> bool:
    """A move "in 2015" may still hold, but it is too old to end anything."""
    for term in statement.terms:
        year = term.removeprefix(NUMBER)
        if len(year) == 4 and year.isdecimal() and _EARLIEST_YEAR < int(year) < said.year - 1:
            words = text.folded[statement.start : statement.end]
            return f"in {year}" in words or f"{year}年" in words
    return False


def _only_introduces(statement: Statement, introduced: list[tuple[str, str]]) -> bool:
    if not introduced or "not" in statement.signs or not statement.signs.isdisjoint(ENDINGS):
        return False
    names = "".join(_name_term(name) for _, name in introduced)
    said = [term for term in statement.terms if term[0] not in (ROLE, ONE, "%")]
    return bool(said) and all(term in names for term in said)


def _name_term(name: str) -> str:
    return Text(name).words[-1].stem if name.isascii() else name


def _introduction(text: Text, role: str, name: str, current: list[Statement]) -> Claim | None:
    """The claim that this person has this role, unless the words are about that ending."""
    at = text.folded.find(name)
    statement = next((one for one in current if one.start <= at < one.end), None)
    if statement is None or not statement.signs.isdisjoint(("dead", "not")):
        return None
    if PARTED in statement.terms or " " in statement.subject:
        return None
    terms = [ROLE + role, _name_term(name)[:_LONGEST_TERM]]
    if role in SINGLE_ROLES:
        terms.append(ONE + role)
    if role in COUPLES:
        terms.append(COUPLES[role])
    elif role == "ex" and "now" in statement.signs:
        terms.append(PARTED)
    signs = statement.signs if _only_introduces(statement, [(role, name)]) else set()
    notes = [NAMED, *sorted(signs & {"is", "now", "also", "plan"}), *["now"] * ("new" in signs)]
    return _keyed(SELF, terms, True, _quote(text, statement), list(dict.fromkeys(notes)))


def _claim(text: Text, statement: Statement, heading: list[str]) -> Claim:
    denied, over = _polarity(text, statement)
    signs = statement.signs
    notes = sorted(signs & _NOTED) + heading
    notes += _narrowing(text, statement)
    if "@residence" in statement.terms:
        notes += _place(text, statement)
    if ("once" in signs and "become" in signs) or _skips_one(text, statement):
        notes.append("skip")
    if over:
        notes.append("stop")
        notes += ["person"] * _opens_with_person(text, statement)
    elif not denied and ("has" in signs or "become" in signs):
        notes += _kind(text, statement)
    if statement.subject in SINGLE_ROLES:
        notes.append("single")
    notes += (LEFT + term[:_LONGEST_TERM] for term in statement.left[:_MOST_LEFT])
    terms = [term[:_LONGEST_TERM] for term in statement.terms[:_MOST_TERMS]]
    if (over or "become" in signs) and len(terms) <= _MOST_TERMS_OF_NEWS:
        notes.append(NEWSWORTHY)
    head = len(terms) if "change" in signs and "become" not in signs else statement.head
    if head > 0:
        terms.insert(head, VERB)
    subject = SELF if statement.subject == YOU else statement.subject
    return _keyed(subject, terms, not (denied or over), _quote(text, statement), notes)


def _opens_with_person(text: Text, statement: Statement) -> bool:
    if statement.head < 1 or "me" in statement.signs:
        return False
    at = statement.start
    first = bisect_left(text.starts, at)
    if not text.is_chinese:
        return is_given_name(text.words[first])
    is_spelt = "spelt" in statement.signs and statement.terms[0] == text.folded[at : at + 2]
    return is_spelt or bool(name_at(text, first))


def _skips_one(text: Text, statement: Statement) -> bool:
    """Whether one occasion is off. A pastime is given up, and only its sessions are cancelled."""
    signs = statement.signs
    if "skip" not in signs or "once" in signs:
        return "skip" in signs
    is_bare = len(statement.terms) == 1 and "now" not in signs
    return is_bare and any(_is_pastime(note[1:]) for note in _kind(text, statement))


def _is_pastime(concept: str) -> bool:
    concepts = lineage(concept)
    return not _PASTIMES.isdisjoint(concepts) and _PAID_FOR.isdisjoint(concepts)


def _narrowing(text: Text, statement: Statement) -> list[str]:
    """Notes of the words that make it one of several: "my work phone", "not after lunch"."""
    found = text.found("narrowing")
    names = {name for start, _, name in found if statement.start <= start < statement.end}
    if not names:
        return []
    signs = statement.signs
    if "has" not in signs and not signs.isdisjoint(DEEDS):  # it only says when that happened
        names.discard("daypart")
    if "start" not in signs or "now" in signs:  # to start lessons is not yet to be able
        names.discard("study")
    if statement.subject == SELF:  # 罗姐 is nobody's elder sister
        names = {name for name in names if not name.startswith("kin")}
    if not any(term[0] == TOOL for term in statement.terms):
        names.discard("purpose")
    return [ONLY + name for name in sorted(names)]


def _place(text: Text, statement: Statement) -> list[str]:
    """The narrowest listed place that it names, with those that it lies in."""
    left = " ".join(statement.left).replace("_", " ")
    paths = [
        PLACE + label.replace("*", name.replace(" ", "-")) + PLACE
        for start, end, label in text.found("within")
        if statement.start <= start < statement.end and (name := text.folded[start:end]) not in left
    ]
    return [max(paths, key=lambda path: path.count(PLACE))] if paths else []


def _polarity(text: Text, statement: Statement) -> tuple[bool, bool]:
    """Whether it is denied, and whether it is over. Drops the signs that this cancels."""
    signs = statement.signs
    denied, over = "not" in signs, not signs.isdisjoint(ENDINGS)
    if denied and (over or not signs.isdisjoint(("still", "did", "become"))):
        signs -= NEWS  # "didn't quit", 还没搬: nothing has changed
        signs.add("also")
        denied, over = not over, False
    elif denied or "dislike" in signs:
        no_longer = "now" in signs and "fix" not in signs
        over = over or no_longer or (denied and text.folded[statement.end - 1] in COMPLETED)
    if "still" in signs:
        signs -= NEWS
    if "dislike" in signs:
        signs.add("like")
        return not denied, over and not denied
    return denied, over


def _kind(text: Text, statement: Statement) -> list[str]:
    """The concept of which it names one kind, as tennis is a sport and tea is a drink."""
    openings = {term[:2] for term in statement.terms}
    for start, end, label in text.found("concepts"):
        if start >= statement.end:
            break
        if start < statement.start:
            continue
        if text.folded[start : start + 2] in openings or text.folded[end - 1] in openings:
            role, concept, _ = meaning(label)
            if role != "hints":
                broader = parents(concept)[:1] if role == "names" else (concept,)
                return [KIND + name for name in broader]
    return []


def _quote(text: Text, statement: Statement) -> str:
    return text.written(statement.start, statement.end).strip()[:_LONGEST_QUOTE]


def _keyed(subject: str, terms: list[str], holds: bool, quote: str, notes: list[str]) -> Claim:
    named = (term[1:].partition(":")[0] for term in terms if term[0] in _ATTRIBUTES)
    return Claim(
        subject=subject,
        attribute=next(named, "attitude" if "like" in notes else "fact"),
        value=" ".join(terms),
        holds=holds,
        quote=quote,
        keys=keys_of(subject, terms, notes),
        notes=tuple(notes),
    )
