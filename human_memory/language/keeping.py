"""Decide which clauses tell something worth remembering, and why the others do not."""

from __future__ import annotations

from bisect import bisect_left

from .clauses import SELF, YOU
from .persons import name_at, people
from .signs import Signs, is_past_tense, signs
from .tact import boundary_in, rule_in
from .words import Text, Word

FILLER = "filler"
QUESTION = "a question"
COMMAND = "a command"
MAKE_BELIEVE = "role-play or supposition"
GENERAL = "not about the speaker's life"
PASTED = "pasted or quoted text"
CODE = "code or a log"
PRIVATE = "off the record"
FORGET = "a request to forget"

_TELLING_REASONS = (MAKE_BELIEVE, PASTED, COMMAND, QUESTION, GENERAL, FILLER)  # most telling first
_CODE_MARKS = ("{", "}", " = ", "==", "=>", "::", "();", ");", "</", "/>", "&&", " --", "$(", '="')
_CODE_SHARE = 40  # prose that only cites code has more characters than this to each such mark
_VITAL = frozenset(("allergy", "condition", "medicine"))
# Signs that only someone's own life gives, even with the "I" left out.
_PERSONAL = _VITAL | {
    *("like", "habit", "aim", "plan", "ahead", "identity", "self-is", "trait", "grudge"),
    *("spell", "feel", "done", "lies", "mine", "milestone", "grave", "health", "rule"),
}
_PAST_AUXILIARIES = frozenset(("was", "were", "had", "did", "been"))


def sift(text: Text, felt: bool = False, dated: bool = False) -> tuple[list[Signs], str]:
    """The clauses that tell something, and the reason to skip the text when there are none.

    A feeling of the speaker's (`felt`) or a date (`dated`) makes a bare remark personal.
    """
    if is_code(text):
        return [], CODE
    if text.found("asides") and to_forget(text):
        return [], FORGET
    told: list[Signs] = []
    remarks: list[Signs] = []
    reasons = set()
    for each in signs(text):
        found = each.found
        if "private" in found or "private-back" in found:
            return [], PRIVATE
        if reason := _reason_to_skip(text, each):
            reasons.add(reason)
        else:
            told.append(each)
        if reason == GENERAL:
            remarks.append(each)
        if reason == MAKE_BELIEVE and opens_play(each):
            break
        if opens_paste(text, each):
            reasons.add(PASTED)
            break
    if told or ((felt or dated) and _are_own_remarks(remarks, reasons)):
        return sorted(told + remarks, key=lambda each: each.clause.start), ""
    return [], next((reason for reason in _TELLING_REASONS if reason in reasons), FILLER)


def _are_own_remarks(remarks: list[Signs], reasons: set[str]) -> bool:
    return MAKE_BELIEVE not in reasons and any(
        "general" not in each.found and not each.opens_with("pointing") for each in remarks
    )


def is_code(text: Text) -> bool:
    """Whether it reads as source code, a shell command or a program's output."""
    folded = text.folded
    if not text.words:
        return False
    marks = sum(map(folded.count, _CODE_MARKS)) if any(map(folded.__contains__, "{=:;<&-$")) else 0
    prose = any(label in (SELF, "own") for _, _, label in text.found("grammar"))
    if marks and marks * _CODE_SHARE > len(folded) * (4 if prose else 1):
        return True
    if prose:
        return folded.startswith(("```", "$ ", ">>> "))
    first = text.words[0].text
    if first.endswith(("error", "exception")) and folded[text.ends[0] : text.ends[0] + 1] == ":":
        return True
    talk = text.found("talk")
    machine = any(start == text.starts[0] and label == "machine" for start, _, label in talk[:3])
    if machine and "rule" not in text.labels("kinds"):
        return bool(marks) or text.cased[:3].isupper() or any(mark in folded for mark in ":(;*/-")
    return folded.startswith(("```", "$ ", ">>> ", "#include", "#!/", "http://", "https://"))


def opens_paste(text: Text, each: Signs, ends_line: bool = False) -> bool:
    """Whether what follows this clause was written by someone else."""
    found, end = each.found, each.clause.end
    if "source" in found or each.opens_with("page"):
        return True
    if "edit" not in found or "note" in found:
        return False
    after = text.folded[end:][:2]
    return after[:1] in (":", "\n") or (ends_line and len(after) < 2 and "done" not in found)


def opens_play(each: Signs) -> bool:
    """Whether what follows is make-believe. "I pretend to be fine" is not."""
    return "play" in each.found and (
        each.opens_with("play") or not ("done" in each.found or _is_own_statement(each))
    )


def _is_own_statement(each: Signs) -> bool:
    clause = each.clause
    return clause.named and clause.subject != YOU and YOU not in clause.labels and not clause.asked


def opens_letter(line: Text, has_more: bool) -> bool:
    """Whether a line with more below it is an email's header or greeting."""
    for start, end, label in line.found("talk")[:3]:
        if start == 0 and label == "header" and line.folded[end : end + 1] == ":":
            return has_more
        if start == 0 and label == "salutation" and line.folded.endswith((",", ":")):
            return has_more and "diary" not in line.folded
    return False


def to_forget(text: Text) -> str | None:
    """The X of "forget what I said about X", as it was written."""
    span = _forget_request(text) if "forget" in text.labels("asides") else None
    if span is None:
        return None
    start, end = span
    wrappings = [match for match in text.found("asides") if match[2] == "wrapping"]
    for first, last, _ in wrappings:
        start = last if first <= start < last else start
    for first, last, _ in reversed(wrappings):
        end = first if start < first < end <= last else end
    return text.cased[start:end].strip() or None


def _forget_request(text: Text) -> tuple[int, int] | None:
    for each in signs(text):
        if "forget" not in each.found:
            continue
        clause, (start, end, _) = each.clause, each.found["forget"]
        if text.folded.startswith("把", clause.opening) and "wrapping" in each.found:
            if text.folded[end : clause.end] in ("", "吧", "了"):
                return clause.opening + 1, start
        elif _is_addressed(text, each, start) and end < clause.end:
            mild = text.folded[start:end] in ("忘记", "忘了", "删掉", "删除", "清除")
            if not mild or text.folded.startswith(("我", "关于"), end) and "wrapping" in each.found:
                return None if text.folded.startswith("forgot", start) else (end, clause.end)
    return None


def _is_addressed(text: Text, each: Signs, start: int) -> bool:
    clause = each.clause
    return not clause.quoted and (
        start <= clause.opening
        or (clause.subject == YOU and not clause.negated(start) and clause.named)
        or text.folded[clause.opening : start] in ("帮我", "i want you to ", "i need you to ")
    )


def _reason_to_skip(text: Text, each: Signs) -> str:
    found, clause = each.found, each.clause
    labels = clause.labels
    if "quoted" in labels or "source" in found or each.opens_with("page"):
        return PASTED
    if opens_play(each):
        return MAKE_BELIEVE
    if "note" in found and "ask" not in labels:
        return ""
    if boundary_in(text, each) or rule_in(text, each):
        return ""
    if "suppose" in labels:
        return "" if _asks_about_own_health(each) else MAKE_BELIEVE
    if "filler" in found and _is_only_filler(text, each):
        return FILLER
    if "ask" in labels:
        return "" if _holds_fact(text, each) else QUESTION
    if _is_command(text, each):
        return "" if _holds_fact(text, each) else COMMAND
    if "passing" in found or (clause.subject == YOU and clause.named):
        return FILLER
    return "" if _is_personal(text, each) else GENERAL


def _asks_about_own_health(each: Signs) -> bool:
    """In "can I fly if I have a pacemaker?" the "if" is only politeness."""
    return "self" in each.clause.labels and each.clause.asked and not _VITAL.isdisjoint(each.found)


def _words_of(text: Text, start: int, end: int) -> range:
    return range(bisect_left(text.starts, start), bisect_left(text.starts, end))


def _is_only_filler(text: Text, each: Signs) -> bool:
    talk, clause = text.found("talk"), each.clause
    fillers = talk[bisect_left(talk, (clause.start,)) : bisect_left(talk, (clause.end,))]
    covered = {at for start, end, label in fillers if label == FILLER for at in range(start, end)}
    for index in _words_of(text, clause.start, clause.end):
        word = text.words[index]
        if not (word.is_stop or text.starts[index] in covered or _is_noise(word)):
            return False
    return True


def _is_noise(word: Word) -> bool:
    """Punctuation, emoji and laughter of any length."""
    return not word.text.isalnum() or not word.text.strip("ha哈呵嘿嘻")


def _is_command(text: Text, each: Signs) -> bool:
    found, clause = each.found, each.clause
    if "request" in found and (clause.subject in (SELF, YOU) or not clause.named):
        return "done" not in found or each.opens_with("request")
    if "plea" in found and found["plea"][1] == clause.end and "done" not in found:
        return "plan" not in found and "ahead" not in found
    label = "order" if each.opens_with("order") else "edit"
    if not each.opens_with(label):
        return label in found and text.is_chinese and "done" not in found
    if text.is_chinese:
        return not ("done" in found or "habit" in found or "ahead" in found or "lies" in found)
    word = text.words[bisect_left(text.starts, found[label][0])]
    return len(word.forms) == 1 and "habit" not in found


def _holds_fact(text: Text, each: Signs) -> bool:
    """Whether a question or command says something of the speaker in passing."""
    found, clause = each.found, each.clause
    if SELF not in clause.labels and "own" not in clause.labels:
        return False
    if '"' in text.folded[clause.start : clause.end] or "edit" in found:
        return False
    if not _VITAL.isdisjoint(found) or "am" in found:
        return not text.folded.startswith(
            ("am i", "do i", "what", "我是不是"), clause.opening
        ) and (clause.subject != SELF or not text.is_chinese or "wh" not in clause.labels)
    return _introduces_someone(text, each)


def _introduces_someone(text: Text, each: Signs) -> bool:
    """ "a gift for my sister Ana", 给我导师张立群写封邮件."""
    clause, persons = each.clause, text.found("people")
    for _, end, _ in persons[bisect_left(persons, (clause.start,)) :][:3]:
        after = _words_of(text, end, clause.end)
        if after and (name_at(text, after[0]) or _is_unknown_name(text, after)):
            return True
    return False


def _is_unknown_name(text: Text, indexes: range) -> bool:
    """Chinese names are in no list, so they are cut into characters that mean nothing alone."""
    first = [text.words[index] for index in indexes[:2]]
    return len(first) == 2 and all(
        len(word.text) == 1 and not (word.text.isascii() or word.is_stop or word.tags)
        for word in first
    )


def _is_personal(text: Text, each: Signs) -> bool:
    found, clause = each.found, each.clause
    if SELF in clause.labels or "own" in clause.labels:
        return True
    if "general" in found or each.opens_with("pointing"):
        return "done" in found and "general" not in found and not text.is_chinese
    if not _PERSONAL.isdisjoint(found) or "wish" in clause.labels:
        return True
    if clause.named and (clause.subject != "other" or "other" not in clause.labels):
        return True
    indexes = _words_of(text, clause.opening, clause.end)
    words = text.words[indexes.start : indexes.stop]
    if text.is_chinese or not words:
        return bool(people(text)) or ("code" in found and any(map(str.isdigit, text.shape)))
    return (
        words[0].text == "the"
        or words[0].text.endswith("ing")
        or text.shape[clause.opening] in "xU"  # a language that the lists do not cover
        or any(is_past_tense(word) or word.text in _PAST_AUXILIARIES for word in words[:3])
        or any(name_at(text, index) for index in indexes[1:])
    )
