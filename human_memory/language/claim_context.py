"""Read each statement with those around it: whose it is, whether it is so now, what it implies."""

from __future__ import annotations

from .claim_parts import WHEN
from .claim_statements import Statement, statements
from .claim_terms import (
    DETAIL,
    NUMBER,
    ONE,
    OTHER,
    PETS,
    PROFESSIONS,
    ROLE,
    SINGLE_ROLES,
    SORTS,
    STATE,
    TOOL,
    TOPIC,
)
from .clauses import SELF, YOU, Clause
from .names import is_personal_name
from .words import Text

NEWS = frozenset(("stop", "dead", "become", "change", "start", "now", "fix"))
COMPLETED = frozenset("了啦掉")
COUPLES = {
    "wife": "!love:married",
    "husband": "!love:married",
    "girlfriend": "!love:dating",
    "boyfriend": "!love:dating",
}
_ADDICTIONS = frozenset(("#smoking", "#alcohol"))
_BELONGINGS = frozenset(("@phone", "@car", "@computer", "@residence", "@employer", "@school"))
_NOT_A_HOME = (ONE, TOOL, TOPIC, "%day", "%month", "%soon")  # what else something is "moved to"
_THEREUPON = tuple("要得就再才会能前时的")  # after a deed, they make it a condition
_LONGEST_VALUE = 3  # in terms
_FEWEST_DIGITS = 4  # of a telephone number, or the end of one
_OLDEST = 110  # a larger bare number is no age


def current_statements(text: Text) -> list[Statement]:
    """The statements about how things are: not asked, supposed, quoted or long past."""
    current: list[Statement] = []
    sentence, subject, carried, set_aside = -1, SELF, False, False
    is_notice = "notice" in text.labels("changes")
    for statement in statements(text):
        clause, signs = statement.clause, statement.signs
        if "quoted" in signs:
            break
        if clause.sentence != sentence:
            sentence, set_aside = clause.sentence, False
            subject = subject if statement.subject == OTHER else SELF
        subject = statement.subject = _subject(statement, subject)
        set_aside = set_aside and not ("now" in signs or "but" in clause.labels)
        corrects = "fix" in signs
        is_past = clause.past and "now" not in signs and not corrects
        set_aside = set_aside or clause.supposed or is_past or "imagined" in signs
        if (carried or corrects) and "now" not in signs:
            signs.update(("now", "fix"))
        carried = corrects or (not statement.terms and not NEWS.isdisjoint(signs))
        is_own = not clause.quoted and (not is_notice or "me" in signs)
        if set_aside or clause.asked or not is_own or not _is_real(text, statement):
            continue
        if "talk" in signs:
            _settle_talk(statement)
        if current and _continues(text, current[-1], statement):
            _join(current[-1], statement)
        elif statement.terms or "dead" in signs:
            current.append(statement)
    before = None
    for statement in current:
        if statement.terms and "talk" not in statement.signs:
            _complete(text, statement, before)
            before = statement
    return current


def _subject(statement: Statement, previous: str) -> str:
    clause, signs = statement.clause, statement.signs
    if statement.subject == SELF and "mine" not in signs:
        signs.add("me")
    elif "#reply" in statement.terms:
        return SELF
    elif "become" in signs and "change" in signs and _has_own_object(clause):
        return SELF  # "they moved my desk to the fifth floor"
    if statement.subject == OTHER and previous != SELF:
        return previous
    return statement.subject or previous


def _settle_talk(statement: Statement) -> None:
    """Reduce "don't bring up my dad" and "my dad is fine to talk about" to their topic."""
    signs = statement.signs
    forbids = not signs.isdisjoint(("not", "stop"))
    if "did" in signs or statement.subject == OTHER or not (forbids or "allowed" in signs):
        signs.discard("talk")
        return
    if statement.subject not in (SELF, YOU):
        statement.terms[:0] = [ROLE + role for role in statement.subject.split()]
    statement.subject, statement.head = SELF, 0
    statement.signs = {"talk", "not"} if forbids else {"talk"}


def _has_own_object(clause: Clause) -> bool:
    return any(label == "own" and start > clause.start for start, _, label in clause.marks)


def _is_real(text: Text, statement: Statement) -> bool:
    signs = statement.signs
    if statement.clause.wished:
        signs.add("plan")
    if "join" in signs and statement.terms and _is_job(statement):
        signs.add("now")
    if "errand" in signs:  # worth a claim only for a date that may move
        dated = any(term.startswith(WHEN) for term in statement.terms)
        signs.add("plan" if dated and signs.isdisjoint(NEWS) else "unreal")
    if "finish" in signs:
        signs.add("close")
    if (
        {"stop", "parted"} <= signs
        and "has" not in signs
        and not statement.terms
        and ROLE + statement.subject in PETS
    ):
        signs.add("dead")  # 猫送人了 ends what its death would
    if "lapse" in signs:
        signs.add("unreal" if _ADDICTIONS.isdisjoint(statement.terms) else "stop")
    if "close" in signs and any(t[0] == STATE and t.endswith(":over") for t in statement.terms):
        signs -= {"close", "finish"}  # 产假结束返岗 says it twice
    if text.is_chinese and "stop" in signs and _is_yet_to_leave(text, statement):
        return False
    if "close" in signs and text.is_chinese and signs.isdisjoint(("now", "already", "stop")):
        said = text.folded[statement.start : statement.end]
        return "unreal" not in signs and not COMPLETED.isdisjoint(said)  # not 恢复训练
    return "unreal" not in signs


def _is_yet_to_leave(text: Text, statement: Statement) -> bool:
    """Whether leaving a job is only spoken of: 离职要带走, 还有三年退休."""
    terms, said = statement.terms, text.folded[statement.start : statement.end]
    if "@employer" not in terms or "already" in statement.signs:
        return False
    if any(term.startswith("%soon") for term in terms):
        return True
    is_counted_down = (
        statement.head > 0 and terms[0].startswith(NUMBER) and "also" in statement.signs
    )
    is_condition = any(
        label == "one employer stop" and text.folded.startswith(_THEREUPON, end, statement.end)
        for start, end, label in text.found("attributes")
        if start >= statement.start
    )
    return is_condition or (is_counted_down and COMPLETED.isdisjoint(said))


def _continues(text: Text, before: Statement, statement: Statement) -> bool:
    """Whether the two are halves of one: "new number: 555-0199", "Sam and I split up"."""
    if not before.terms or before.clause.sentence != statement.clause.sentence:
        return False
    if not statement.terms:  # 书法，不学了
        return before.head < 0 and not statement.signs.isdisjoint(("stop", "not"))
    if statement.head > 0 or before.terms[-1][0] == DETAIL:
        return False
    if text.folded.startswith(":", before.end):
        return before.terms[-1][0] in (ONE, TOPIC) or "sole" in before.signs
    if before.head < 0 and _is_together(statement):
        return len(before.terms) == 1
    changed = "change" in before.signs and "become" not in before.signs
    return changed and all(term[0] == DETAIL for term in statement.terms)


def _is_together(statement: Statement) -> bool:
    return "and" in statement.signs and "me" in statement.signs


def _join(before: Statement, statement: Statement) -> None:
    together = _is_together(statement)
    before.head = 0 if together or before.terms[0][0] == ONE else len(before.terms)
    before.terms += statement.terms
    before.signs |= statement.signs | {"with" if together else "is"}
    if "change" in before.signs:
        before.signs.add("become")
    before.end = statement.end


def _complete(text: Text, statement: Statement, before: Statement | None) -> None:
    """Add the attribute that goes without saying, and drop one that the rest rules out."""
    terms = statement.terms
    if "#telephone" in terms[1:-1] and _numbers_a_thing(statement, terms.index("#telephone")):
        terms.remove("#telephone")
    if "#telephone" in terms and 0 < _count_digits(terms) < _FEWEST_DIGITS:
        terms[terms.index("#telephone")] = "number"
    if "#age" in terms and "has" in statement.signs and "is" not in statement.signs:
        terms.remove("#age")  # "I have a six year old"
    if _hints_at_change(statement):
        statement.signs.add("now")
    for noun in statement.nouns:
        if noun in terms and _is_given_value(statement, terms.index(noun)):
            terms[terms.index(noun)] = ONE + noun[1:]
    for term in _implied(text, statement, before):
        if term not in terms:
            terms.append(term)
    moved = "@residence" in terms and "become" in statement.signs
    if moved and sum(term.startswith(_NOT_A_HOME) for term in terms) > 1:
        terms.remove("@residence")
    if before and statement.subject == SELF and _is_still_about(before, statement):
        statement.subject = OTHER
    if (
        statement.subject == SELF
        and not _BELONGINGS.isdisjoint(terms)
        and _is_for_another(statement)
    ):
        statement.subject = OTHER


def _is_for_another(statement: Statement) -> bool:
    """Whether the new thing is someone else's: "bought my mum a new phone", 帮朋友搬家了."""
    terms, signs = statement.terms, statement.signs
    if terms[0] in _BELONGINGS:
        return False
    if "behalf" in signs:
        return True
    place = next(place for place, term in enumerate(terms) if term in _BELONGINGS)
    return "start" in signs and "with" not in signs and terms[place - 1][0] == ROLE


def _numbers_a_thing(statement: Statement, place: int) -> bool:
    """Whether the "number" at this place is that of "item number 5"."""
    before, after = statement.terms[place - 1], statement.terms[place + 1]
    is_between = place and before[0] not in SORTS and after.startswith(NUMBER)
    return bool(is_between) and before.isascii() and statement.head != place + 1


def _count_digits(terms: list[str]) -> int:
    return sum(len(term) - len(NUMBER) for term in terms if term.startswith(NUMBER))


def _hints_at_change(statement: Statement) -> bool:
    """Whether "new", 已经 or a closing 了 says that it was otherwise before."""
    signs = statement.signs
    if signs.isdisjoint(("new", "turned", "already")):
        return False
    sorts = {term[0] for term in statement.terms}
    named = ONE in sorts or TOPIC in sorts
    if "new" in signs and "not" not in signs:
        return named or statement.subject != SELF or (statement.head > 0 and "is" in signs)
    if "already" in signs and not signs.isdisjoint(("not", "like", "turned")):
        return True
    return not signs.isdisjoint(("turned", "already")) and (named or bool(sorts & {ROLE, TOOL}))


def _is_still_about(before: Statement, statement: Statement) -> bool:
    """Whether a subject left out is the one just named: 阿杰辞职了，搬去清迈."""
    if statement.head > 0 or "me" in statement.signs or "me" in before.signs:
        return False
    if "#age" in statement.terms:
        return "@name" not in before.terms
    personal = "@employer" in statement.terms or "@residence" in statement.terms
    personal = personal or {"not", "at"} <= statement.signs  # 佩珊考上海关，不在航空公司了
    return personal and before.head > 0 and before.terms[0][0] not in SORTS


def _is_given_value(statement: Statement, place: int) -> bool:
    """The noun has one in "my editor is Zed" and 在美团上班, but not in "my team won"."""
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
    listing = before is not None and ("@name" in before.terms or "#age" in before.terms)
    describes = "is" in signs and statement.head == 0 and "at" not in signs
    is_bare = statement.head < 0 and "me" in signs and "with" not in signs  # 我今年29
    describes = describes or listing or is_bare
    first = terms[0]
    if first.startswith(NUMBER):
        return ("#age",) if describes and _is_age(statement) else ()
    if first.startswith("%job") and len(terms) == 1 and "stop" in signs and not statement.head:
        return ("@occupation",)  # 不当老师了
    is_placed = "proper" in signs and not signs.isdisjoint(("at", "join"))
    if _is_job(statement) and (describes or "@employer" in terms or is_placed):
        return ("@occupation", "@employer") if "proper" in signs else ("@occupation",)
    if {"is", "now"} <= signs and terms[-1][1:] in COUPLES and "not" not in signs:
        return (COUPLES[terms[-1][1:]],) if len(terms) == 2 and statement.subject == SELF else ()
    if first[0] == ROLE:
        if len(terms) == 1 and "change" in signs and first[1:] in SINGLE_ROLES:
            return (ONE + first[1:],)
        if first[1:] in COUPLES and len(terms) == 1 and "has" in signs and "not" not in signs:
            return (COUPLES[first[1:]],)
        return ("#pet",) if first in PETS and "start" in signs else ()
    if "proper" not in signs or first[0] in SORTS:
        return ()
    if "at" in signs:
        return ("@employer",) if listing else ()
    return ("@name",) if describes and "me" in signs and _gives_name(text, statement) else ()


def _is_age(statement: Statement) -> bool:
    years = statement.terms[0].removeprefix(NUMBER)
    bare = len(statement.terms) == 1 and "measured" not in statement.signs
    return bare and years.isdecimal() and len(years) <= len(str(_OLDEST)) and int(years) <= _OLDEST


def _is_job(statement: Statement) -> bool:
    terms = statement.terms
    if terms[0] in PROFESSIONS:
        return "me" in statement.signs and len(terms) == 1
    return terms[0].startswith("%job") or (len(terms) == 2 and terms[1].startswith("%job"))


def _gives_name(text: Text, statement: Statement) -> bool:
    """Whether nothing but a name follows "I am"."""
    said = text.cased[statement.start : statement.end].split()
    names = [word for word in said[1:] if word != "am"]
    return 0 < len(names) <= 2 and all(map(is_personal_name, names))
