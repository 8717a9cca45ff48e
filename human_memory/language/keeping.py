"""Decide which clauses tell something worth remembering, and why the others do not."""

from __future__ import annotations

from bisect import bisect_left

from ..records import Dates, Feeling
from . import asides, fleeting
from .clauses import SELF, YOU
from .evidence import (
    FIRM,
    NONE,
    SLIGHT,
    evidence_in,
    is_about_talk,
    speaks_of_self,
    words_beside_filler,
)
from .leanings import EVEN, LONGEST, leanings
from .persons import is_unlisted, name_at
from .signs import VITAL, Signs, is_chore, is_over, signs, word_range
from .tact import demand_in
from .words import Text

FILLER = "filler"
QUESTION = "a question"
COMMAND = "a command"
MAKE_BELIEVE = "role-play or supposition"
GENERAL = "not about the speaker's life"
WORK_IN_HAND = "the work in hand"
PASTED = "pasted or quoted text"
CODE = "code or a log"
OFF_THE_RECORD = "off the record"
FORGET = "a request to forget"
# The most telling first.
BY_WEIGHT = (PASTED, MAKE_BELIEVE, COMMAND, QUESTION, WORK_IN_HAND, GENERAL, FILLER)

_NOT_ORDERED = frozenset(("done", "habit", "ahead", "lies", "day", "like"))
_LIFE_EVENTS = frozenset(("milestone", "grave"))
_PRESUPPOSED = (*_LIFE_EVENTS, "habit", "like", "avoid", "self-is", "spell", "lasting")
_ASIDES = frozenset(("source", "page", "frame", "edit", "order", "play"))
_COMMANDING = frozenset(("request", "plea", "order", "edit"))
_ASKING = ("ask", "wh")
_WEIGHTY = VITAL | _LIFE_EVENTS | {"death", "grudge", "unwell"}
_TELLING = frozenset(("feel", "like", "avoid", "identity", "self-is", "forgiven"))
# In tenths of a logit. Losing a fact is worse than keeping filler.
_LEANING_TO_KEEP, _LEANING_TO_SKIP = 10, 13
_PERSONS_TRIED = 3  # in one clause


def sift(text: Text, feeling: Feeling, dates: Dates) -> tuple[list[Signs], str]:
    """The clauses that tell something, and why to skip the text if they tell too little."""
    if asides.is_code(text):
        return [], CODE
    if text.found("asides"):
        if any(asides.is_private(text, each) for each in signs(text)):
            return [], OFF_THE_RECORD
        if asides.to_forget(text):
            return [], FORGET
    told, reasons = _statements(text)
    best = FIRM if "" in reasons else _best_evidence(text, told, feeling, dates)
    if best == FIRM or (best == SLIGHT and not _is_talk(text, reasons)):
        return told, "" if feeling.distress else _why_not_after_all(text, told, feeling, dates)
    if feeling.distress and PASTED not in reasons:
        return signs(text), ""
    is_own = told and PASTED not in reasons and MAKE_BELIEVE not in reasons
    if is_own and (fleeting.tells_setup(text, told) or _leans_to_life(text, told, feeling, dates)):
        return told, _why_fleeting(text, told, feeling, dates)
    return told if best else [], next(filter(reasons.__contains__, BY_WEIGHT), FILLER)


def _why_not_after_all(text: Text, told: list[Signs], feeling: Feeling, dates: Dates) -> str:
    if reason := _why_fleeting(text, told, feeling, dates):
        return reason
    if dates.due or len(text.words) > LONGEST or any(map(_is_beyond_doubt, told)):
        return ""
    totals = leanings(text, feeling, dates)
    if not totals or totals[0] >= EVEN - _LEANING_TO_SKIP:
        return ""
    return "" if fleeting.tells_setup(text, told) else GENERAL


def _is_beyond_doubt(each: Signs) -> bool:
    """A rule, a note, or the speaker's own health, feeling or taste is never outweighed."""
    found = each.found
    if each.demand or "note" in found:
        return True
    if not _WEIGHTY.isdisjoint(found):
        return speaks_of_self(each.clause)
    return (
        not _TELLING.isdisjoint(found) and speaks_of_self(each.clause) and not is_about_talk(each)
    )


def _leans_to_life(text: Text, told: list[Signs], feeling: Feeling, dates: Dates) -> bool:
    for each in told:
        is_of_others = each.clause.named and not speaks_of_self(each.clause)
        if "general" in each.found or "hearsay" in each.found or (is_of_others and not told[1:]):
            return False
    totals = leanings(text, feeling, dates)
    return bool(totals) and totals[0] > EVEN + _LEANING_TO_KEEP


def _why_fleeting(text: Text, told: list[Signs], feeling: Feeling, dates: Dates) -> str:
    if not text.found("fleeting") and not text.folded.startswith("*"):
        return ""
    if fleeting.is_work_in_hand(text, told, feeling, dates):
        return WORK_IN_HAND
    if fleeting.is_game(text, told, dates):
        return MAKE_BELIEVE
    return GENERAL if fleeting.is_impersonal(text, told, dates) else ""


def _statements(text: Text) -> tuple[list[Signs], set[str]]:
    """The clauses that state something, and every clause's reason to be skipped on its own."""
    told: list[Signs] = []
    reasons = set()
    for each in signs(text):
        is_aside = not _ASIDES.isdisjoint(each.found)
        pastes = is_aside and asides.opens_paste(text, each)
        reason = PASTED if pastes else _reason_to_skip(text, each)
        reasons.add(reason)
        if reason in ("", GENERAL):  # a remark counts too, once anything beside it is personal
            told.append(each)
        elif pastes or (is_aside and asides.opens_play(each)):
            break
    return told, reasons


def _best_evidence(text: Text, told: list[Signs], feeling: Feeling, dates: Dates) -> int:
    best = NONE
    for each in told:
        best = max(best, evidence_in(text, each))
        if best == FIRM or _is_own_remark(text, each, feeling, dates):
            return FIRM
        if "jotting" in each.found and not is_about_talk(each):
            best = SLIGHT
    return best


def _is_talk(text: Text, reasons: set[str]) -> bool:
    """Whether the rest is an order, a game, or about the answer at hand."""
    if COMMAND in reasons or MAKE_BELIEVE in reasons:
        return True
    return any("chat" in each.found or "passing" in each.found for each in signs(text))


def _reason_to_skip(text: Text, each: Signs) -> str:
    found, clause = each.found, each.clause
    labels = clause.labels
    if "quoted" in labels:
        return PASTED
    if "play" in found and asides.opens_play(each):
        return MAKE_BELIEVE
    if "note" in found and ("ask" not in labels or each.opens_with("note") or "plan" in found):
        return ""
    if ("filler" in found or text.shape[clause.start] == "~") and _is_only_filler(text, each):
        return FILLER
    each.demand = demand_in(text, each)
    if each.demand:
        return ""
    if "suppose" in labels:
        return "" if _asks_about_own_health(each) or _is_so_anyway(each) else MAKE_BELIEVE
    if "ask" in labels:
        return "" if _holds_fact(text, each) else QUESTION
    if not _COMMANDING.isdisjoint(found) and _is_command(text, each):
        return "" if _holds_fact(text, each) else COMMAND
    to_assistant = clause.subject == YOU and clause.named and "own" not in labels
    if not to_assistant and "passing" not in found:
        return GENERAL
    is_weighty = not (_LIFE_EVENTS.isdisjoint(found) and VITAL.isdisjoint(found))
    if to_assistant and not ("milestone" in found and is_over(text, each)):
        return GENERAL if is_weighty and SELF in labels else FILLER
    return FILLER if "passing" in found and not is_weighty else GENERAL


def _is_own_remark(text: Text, each: Signs, feeling: Feeling, dates: Dates) -> bool:
    """A feeling with a name, or a date, makes a bare remark personal: "so tired", 周五交稿."""
    if "general" in each.found or (each.opens_with("pointing") and not dates.due):
        return False
    if "hearsay" in each.found or is_about_talk(each) or "chat" in text.labels("talk"):
        return bool(dates.due) and YOU not in each.clause.labels
    return bool((feeling.own and feeling.emotion) or dates.due or dates.happened)


def _asks_about_own_health(each: Signs) -> bool:
    """In "can I fly if I have a pacemaker?" the "if" is only politeness."""
    clause = each.clause
    return (
        each.clause.asked
        and not VITAL.isdisjoint(each.found)
        and (SELF in clause.labels and not any(mark[2] == "suppose" for mark in clause.marks[:1]))
    )


def _is_so_anyway(each: Signs) -> bool:
    """What follows an "if" may be plain fact: "if it has nuts, I am allergic"."""
    found, clause = each.found, each.clause
    if "grudge" in found and "still" in found:
        return True
    if "would" in found or any(label == "suppose" for _, _, label in clause.marks):
        return False
    if "grudge" in found:
        return True
    bereaved = "done" in found and ("death" in found or "gone" in found)
    return clause.named and not clause.asked and (bereaved or not VITAL.isdisjoint(found))


def _is_only_filler(text: Text, each: Signs) -> bool:
    clause = each.clause
    if (
        "milestone" in each.found
        or "grudge" in each.found
        or any(words_beside_filler(text, clause))
    ):
        return False
    return not (clause.named and clause.subject == SELF and "unwell" in each.found)


def _is_command(text: Text, each: Signs) -> bool:
    found, clause = each.found, each.clause
    if "identity" in found or is_chore(text, each):
        return "request" in found
    is_asker = clause.subject == SELF and (text.is_chinese or each.opens_with("request"))
    if "request" in found and (is_asker or clause.subject == YOU or not clause.named):
        return each.opens_with("request") or not is_over(text, each)
    if "plea" in found and found["plea"][1] == clause.end:
        return _NOT_ORDERED.isdisjoint(found) and "plan" not in found
    label = "order" if each.opens_with("order") else "edit"
    if label not in found:
        return False
    if text.shape[found[label][0]] == "H":
        return _NOT_ORDERED.isdisjoint(found) and (label == "order" or not clause.named)
    verb = text.words[bisect_left(text.starts, found[label][0])]
    if not each.opens_with(label) or len(verb.forms) > 1 or "habit" in found:
        return False
    return not _heads_subject(text, each, label)


def _heads_subject(text: Text, each: Signs, label: str) -> bool:
    """The first word of "review meeting is on Friday" is no verb."""
    after = bisect_left(text.starts, each.found[label][1])
    for word in text.words[after : after + 2]:
        if word.is_stop:
            return word.text in ("is", "are", "was", "were")
    return False


def _holds_fact(text: Text, each: Signs) -> bool:
    """Whether a question or command says something of the speaker's life in passing."""
    found, clause = each.found, each.clause
    if '"' in text.folded[clause.start : clause.end] or "edit" in found:
        return False
    if "death" in found and "done" in found and text.found("people"):
        return True
    if not speaks_of_self(clause):
        return False
    says_who = "am" in found or ("as" in found and "trait" in found)
    befell = "death" in found or ("done" in found and not _LIFE_EVENTS.isdisjoint(found))
    if says_who or befell or not VITAL.isdisjoint(found):
        return not _asks_about_self(text, each)
    return _presupposes(text, each) or _introduces_someone(text, each)


def _presupposes(text: Text, each: Signs) -> bool:
    """As in "why does it hurt after my surgery?" and 我每天走两万步会不会伤膝盖."""
    found, clause = each.found, each.clause
    if not clause.asked or "quiz" in found:
        return False
    if text.is_chinese:
        asking = next((start for start, _, label in clause.marks if label in _ASKING), 0)
        return any(found[label][1] < asking for label in _PRESUPPOSED if label in found)
    if "given" not in found:
        return False
    return any(found[label][0] >= found["given"][0] for label in _PRESUPPOSED if label in found)


def _asks_about_self(text: Text, each: Signs) -> bool:
    """ "Am I allergic to anything?" and 我对什么过敏 ask for the fact, and do not give it."""
    clause = each.clause
    if not clause.asked:
        return False
    if "quiz" in each.found:
        return True
    if not text.is_chinese:
        return False
    facts = (*VITAL, "trait") if "as" in each.found else VITAL
    fact_ends = max((each.found[label][1] for label in facts if label in each.found), default=0)
    asking = [start for start, _, label in clause.marks if label in _ASKING]
    return not fact_ends or not asking or asking[0] <= fact_ends


def _introduces_someone(text: Text, each: Signs) -> bool:
    """As in "a gift for my sister Ana" and 给我导师张立群写封邮件."""
    clause, persons = each.clause, text.found("people")
    first = bisect_left(persons, (clause.start,))
    for _, end, _ in persons[first : first + _PERSONS_TRIED]:
        after = word_range(text, end, clause.end)
        given = [is_unlisted(text.words[index]) for index in after[:2]]
        if after and (name_at(text, after[0]) or given == [True, True]):
            return True
    return False
