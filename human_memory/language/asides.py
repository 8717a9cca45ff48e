"""Read what the speaker says about the talk itself: what is pasted, played or to be forgotten."""

from __future__ import annotations

import re

from .clauses import SELF, YOU
from .signs import Signs, signs, word_before
from .words import Text

_CODE_MARKS = ("{", "}", " = ", "==", "=>", "::", ");", "</", "/>", "&&", " --", "$(", '="')
_CODE_OPENERS = ("```", "$ ", ">>> ", "#include", "#!/", "//", "/*", "http://", "https://")
_CODE_SHARE = 40  # prose that only cites code has more characters than this to each such mark
_OWN_CODE_SHARE = 10  # the same, where the speaker says "I" or "my"
_TELLERS = frozenset(("i", "we", "he", "she", "they", "really", "honestly", "still"))
_SYMBOL = re.compile(r"[{=:;<&$/(*-]")
_MACHINE_LINE = re.compile(
    r"\W?[\d/-]{6,10}[T ]\d\d:\d\d:\d\d"
    r"|.{0,40}\b(?:INFO|WARN|WARNING|ERROR|DEBUG|FATAL)[]: ]"
    r"|</?[a-z][a-z\d]{0,9}[ >]"
    r"|[\w.]{0,60}(?:Error|Exception):"
    r"|\s*(?:File \"|at [\w.$<>]{1,200} ?\(\S)"
)


def is_code(text: Text) -> bool:
    """Whether it reads as source code, a shell command or a program's output."""
    folded = text.folded
    if not _SYMBOL.search(folded):
        return text.cased[:3].isupper() and _opens_like_machine(text)
    if folded.startswith(_CODE_OPENERS) or _MACHINE_LINE.match(text.cased):
        return True
    marks = sum(map(folded.count, _CODE_MARKS))
    if not text.labels("grammar").isdisjoint((SELF, "own")):
        return marks * _OWN_CODE_SHARE > len(folded) or folded.endswith(("}", ");", "{"))
    return marks * _CODE_SHARE > len(folded) or _opens_like_machine(text)


def _opens_like_machine(text: Text) -> bool:
    return any(
        each.opens_with("machine") and "rule" not in each.found and "standing" not in each.found
        for each in signs(text)[:1]
    )


def is_private(text: Text, each: Signs) -> bool:
    """Whether the clause asks not to be kept, as "I don't remember that" does not."""
    marker = each.found.get("private") or each.found.get("private-back")
    if not marker:
        return False
    return not (text.folded.startswith("d", marker[0]) and word_before(text, marker[0]) in _TELLERS)


def opens_paste(text: Text, each: Signs, ends_line: bool = False) -> bool:
    """Whether what follows this clause was written by someone else, or is only to be worked on."""
    found, clause = each.found, each.clause
    if "source" in found or each.opens_with("page"):
        return True
    if "frame" in found and text.folded.startswith(":", clause.end):
        return SELF not in clause.labels and "own" not in clause.labels
    if not ("edit" in found or "order" in found) or "note" in found or "done" in found:
        return False
    after = text.folded[clause.end : clause.end + 2]
    ordered = each.opens_with("order") and found["order"][1] < clause.end  # not "Update: ..."
    if "edit" not in found:
        return ordered and after[:1] == ":" and "standing" not in found
    if not (ordered or clause.asked or each.opens_with("edit") or "request" in found):
        return after[:1] == ":" and found["edit"][1] == clause.end
    return after[:1] in (":", "\n") or (ends_line and len(after) < 2)


def is_only_cited(text: Text, each: Signs, ends_line: bool) -> bool:
    """Whether the other's words end with this sentence: "the letter says that I owe 50"."""
    if "source" not in each.found:
        return False
    return not (ends_line or text.folded.find(":", each.found["source"][1]) >= 0)


def opens_play(each: Signs) -> bool:
    """Whether what follows is make-believe. "I pretend to be fine" is not."""
    if not each.affirms("play"):
        return False
    clause = each.clause
    tells = clause.named and YOU not in clause.labels and not clause.asked
    return each.opens_with("play") or not (tells or "done" in each.found)


def opens_letter(line: Text) -> bool:
    """Whether a line is an email's header or greeting."""
    for each in signs(line)[:1]:
        if each.opens_with("header"):
            return ":" in line.folded[each.found["header"][1] - 1 : each.found["header"][1] + 1]
        return each.opens_with("salutation") and line.folded.endswith((",", ":"))
    return False


def closes_letter(line: Text) -> bool:
    """Whether a line is an email's "Best wishes," above the sender's name."""
    last = len(line.folded.rstrip(",!"))
    return (0, last, "sign-off") in line.found("talk")


def to_forget(text: Text) -> str | None:
    """The X of "forget what I said about X", as it was written."""
    for each in signs(text):
        if "forget" in each.found and (span := _forgotten(text, each)):
            start, end = span
            wrappings = [match for match in text.found("asides") if match[2] == "wrapping"]
            for first, last, _ in wrappings:
                start = last if first <= start < last else start
            for first, last, _ in reversed(wrappings):
                end = first if start < first < end <= last else end
            return text.cased[start:end].strip() or None
    return None


def _forgotten(text: Text, each: Signs) -> tuple[int, int] | None:
    clause, (start, end, _) = each.clause, each.found["forget"]
    if clause.quoted or clause.negated(start) or text.folded.startswith("forgot", start):
        return None
    # 删掉 and 忘了 are everyday words: only "what I said" makes them about memory.
    if text.shape[start] == "H" and "said" not in each.found and "erase" not in each.found:
        return None
    fronted = text.folded.find("把", clause.start, start)
    if fronted >= 0:
        return (fronted + 1, start) if _is_addressed(each, fronted) else None
    return (end, clause.end) if _is_addressed(each, start) else None


def _is_addressed(each: Signs, start: int) -> bool:
    clause = each.clause
    asks = each.opens_with("request") or (clause.named and clause.subject == YOU and clause.asked)
    return start <= clause.opening or asks or each.opens_with("plea")
