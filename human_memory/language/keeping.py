"""Decide which clauses tell something worth remembering, and why the others do not."""

from __future__ import annotations

from bisect import bisect_left

from ..records import Dates, Feeling
from . import asides
from .clauses import SELF, YOU
from .persons import PETS, is_unlisted, name_at
from .signs import VITAL, Signs, has_past_verb, is_chore, signs, word_range
from .tact import demand_in
from .words import Text, Word

FILLER = "filler"
QUESTION = "a question"
COMMAND = "a command"
MAKE_BELIEVE = "role-play or supposition"
GENERAL = "not about the speaker's life"
PASTED = "pasted or quoted text"
CODE = "code or a log"
OFF_THE_RECORD = "off the record"
FORGET = "a request to forget"
BY_WEIGHT = (PASTED, MAKE_BELIEVE, COMMAND, QUESTION, GENERAL, FILLER)  # the most telling first

# Signs that only someone's own life gives, even with the "I" left out.
_PERSONAL = VITAL | {
    *("like", "avoid", "habit", "times", "aim", "ahead", "identity", "self-is", "grudge"),
    *("spell", "feel", "day", "milestone", "grave", "rule", "naming"),
}
_LIKELY_PERSONAL = frozenset(("done", "lies", "mine", "plan", "trait", "works", "health"))
_NOT_ORDERED = frozenset(("done", "habit", "ahead", "lies", "day", "like"))
_LAUGHTER = "ha哈呵嘿嘻"
_PERSONS_TRIED = 3  # in one clause


def sift(text: Text, feeling: Feeling, dates: Dates) -> tuple[list[Signs], str]:
    """The clauses that tell something, and the reason to skip the text when there are none."""
    if asides.is_code(text):
        return [], CODE
    if text.found("asides"):
        if any(asides.is_private(text, each) for each in signs(text)):
            return [], OFF_THE_RECORD
        if asides.to_forget(text):
            return [], FORGET
    told: list[Signs] = []
    personal = False
    reasons = set()
    for each in signs(text):
        pastes = asides.opens_paste(text, each)
        reason = PASTED if pastes else _reason_to_skip(text, each)
        reasons.add(reason)
        if reason in ("", GENERAL):  # a remark counts too, once anything beside it is personal
            told.append(each)
            personal = personal or not reason or _is_own_remark(text, each, feeling, dates)
        elif pastes or asides.opens_play(each):
            break
    if personal:
        return told, ""
    if feeling.distress and PASTED not in reasons:
        return signs(text), ""
    return [], next((reason for reason in BY_WEIGHT if reason in reasons), FILLER)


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
        return "" if _asks_about_own_health(each) else MAKE_BELIEVE
    if "ask" in labels:
        return "" if _holds_fact(text, each) else QUESTION
    if _is_command(text, each):
        return "" if _holds_fact(text, each) else COMMAND
    if "passing" in found or (clause.subject == YOU and clause.named and "own" not in labels):
        return FILLER
    return "" if _is_personal(text, each) else GENERAL


def _is_own_remark(text: Text, each: Signs, feeling: Feeling, dates: Dates) -> bool:
    """A feeling with a name, or a date, makes a bare remark personal: "so tired", 周五交稿."""
    if "general" in each.found or each.opens_with("pointing"):
        return False
    return bool((feeling.own and feeling.emotion) or dates.due or dates.happened)


def _asks_about_own_health(each: Signs) -> bool:
    """In "can I fly if I have a pacemaker?" the "if" is only politeness."""
    clause = each.clause
    return (
        each.clause.asked
        and not VITAL.isdisjoint(each.found)
        and (SELF in clause.labels and not any(mark[2] == "suppose" for mark in clause.marks[:1]))
    )


def _is_only_filler(text: Text, each: Signs) -> bool:
    talk, clause = text.found("talk"), each.clause
    at = bisect_left(talk, (clause.start,))
    covered = 0
    for index in word_range(text, clause.start, clause.end):
        start = text.starts[index]
        while at < len(talk) and talk[at][0] <= start:
            covered = talk[at][1] if talk[at][2] == FILLER else covered
            at += 1
        if start >= covered and not _is_noise(text.words[index]):
            return False
    return not (clause.named and clause.subject == SELF and "unwell" in each.found)


def _is_noise(word: Word) -> bool:
    """Stop words, punctuation, emoji, lone digits and laughter of any length."""
    written = word.text
    if word.is_stop or not written.isalnum():
        return True
    return not written.strip(_LAUGHTER) or (len(written) == 1 and written.isdigit())


def _is_command(text: Text, each: Signs) -> bool:
    found, clause = each.found, each.clause
    if "identity" in found or is_chore(text, each):
        return "request" in found
    is_asker = clause.subject == SELF and (text.is_chinese or each.opens_with("request"))
    if "request" in found and (is_asker or clause.subject == YOU or not clause.named):
        return each.opens_with("request") or not ("done" in found or has_past_verb(text, clause))
    if "plea" in found and found["plea"][1] == clause.end:
        return _NOT_ORDERED.isdisjoint(found) and "plan" not in found
    label = "order" if each.opens_with("order") else "edit"
    if label not in found:
        return False
    if text.shape[found[label][0]] == "H":
        return _NOT_ORDERED.isdisjoint(found) and (label == "order" or not clause.named)
    verb = text.words[bisect_left(text.starts, found[label][0])]
    return each.opens_with(label) and len(verb.forms) == 1 and "habit" not in found


def _holds_fact(text: Text, each: Signs) -> bool:
    """Whether a question or command says something of the speaker's life in passing."""
    found, clause = each.found, each.clause
    if '"' in text.folded[clause.start : clause.end] or "edit" in found:
        return False
    if "death" in found and "done" in found and text.found("people"):
        return True
    if SELF not in clause.labels and "own" not in clause.labels:
        return False
    says_who = "am" in found or ("as" in found and "trait" in found)
    if says_who or "death" in found or not VITAL.isdisjoint(found):
        return not _asks_about_self(text, each)
    return _introduces_someone(text, each)


def _asks_about_self(text: Text, each: Signs) -> bool:
    """ "Am I allergic to anything?" and 我对什么过敏 ask for the fact, and do not give it."""
    clause = each.clause
    if not clause.asked:
        return False
    if "quiz" in each.found:
        return True
    if not text.is_chinese:
        return False
    fact_ends = max((each.found[label][1] for label in VITAL if label in each.found), default=0)
    asking = [start for start, _, label in clause.marks if label in ("ask", "wh")]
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


def _is_personal(text: Text, each: Signs) -> bool:
    found, clause = each.found, each.clause
    if SELF in clause.labels or "own" in clause.labels:
        return True
    if "general" in found:
        return False
    if each.opens_with("pointing"):
        introduces = text.folded.startswith("this is ", clause.opening) and _is_particular(
            text, each
        )
        return introduces or (not _PERSONAL.isdisjoint(found) and "like" not in found)
    if not _PERSONAL.isdisjoint(found) or not _LIKELY_PERSONAL.isdisjoint(found) or clause.wished:
        return True
    if clause.named and clause.subject not in PETS and clause.subject != "child":
        return True  # unlike dogs and children, mothers and bosses are seldom spoken of in general
    return has_past_verb(text, clause) or is_chore(text, each) or _is_particular(text, each)


def _is_particular(text: Text, each: Signs) -> bool:
    """Whether it speaks of one thing, person or number, as general truths seldom do."""
    clause = each.clause
    indexes = word_range(text, clause.opening, clause.end)
    if not indexes:
        return False
    if text.shape[clause.opening] in "xU":  # a language that the lists do not cover
        return True
    first = text.words[indexes[0]].text
    if first == "the" or first.endswith("ing"):
        return True
    return len(indexes) > 2 and any(
        text.words[index].text[-1].isdigit() or name_at(text, index) for index in indexes[1:]
    )
