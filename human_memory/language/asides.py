"""Read what the speaker says about the talk itself: what is pasted, played or to be forgotten."""

from __future__ import annotations

import re

from .clauses import SELF, YOU
from .signs import Signs, signs
from .words import Text

_CODE_MARKS = ("{", "}", " = ", "==", "=>", "::", ");", "</", "/>", "&&", " --", "$(", '="')
_CODE_OPENERS = ("```", "$ ", ">>> ", "#include", "#!/", "//", "/*", "http://", "https://")
_CODE_SHARE = 40  # prose that only cites code has more characters than this to each such mark
_OWN_CODE_SHARE = 10  # the same, where the speaker says "I" or "my"
_SYMBOL = re.compile(r"[{=:;<&$/(*-]")
_LOG_LINE = re.compile(
    r"\W?[\d/-]{6,10}[T ]\d\d:\d\d:\d\d"
    r"|.{0,40}\b(?:INFO|WARN|WARNING|ERROR|DEBUG|FATAL)[]: ]"
    r"|[\w.]{0,60}(?:Error|Exception):"
    r"|\s*(?:File \"|at [\w.$<>]{1,200} ?\(\S)"
)


def is_code(text: Text) -> bool:
    """Whether it reads as source code, a shell command or a program's output."""
    folded = text.folded
    if not _SYMBOL.search(folded):
        return text.cased[:3].isupper() and _opens_like_machine(text)
    if folded.startswith(_CODE_OPENERS) or _LOG_LINE.match(text.cased):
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


def is_private(each: Signs) -> bool:
    return "private" in each.found or "private-back" in each.found


def opens_paste(text: Text, each: Signs, ends_line: bool = False) -> bool:
    """Whether what follows this clause was written by someone else, or is only to be worked on."""
    found, end = each.found, each.clause.end
    if "source" in found or each.opens_with("page"):
        return True
    if "note" in found or "done" in found or not ("edit" in found or each.opens_with("order")):
        return False
    after = text.folded[end : end + 2]
    if "edit" not in found:
        return after[:1] == ":" and "standing" not in found
    return after[:1] in (":", "\n") or (ends_line and len(after) < 2)


def opens_play(each: Signs) -> bool:
    """Whether what follows is make-believe. "I pretend to be fine" is not."""
    if "play" not in each.found:
        return False
    clause = each.clause
    tells = clause.named and YOU not in clause.labels and not clause.asked
    return each.opens_with("play") or not (tells or "done" in each.found)


def opens_letter(line: Text) -> bool:
    """Whether a line is an email's header or greeting."""
    for each in signs(line)[:1]:
        if each.opens_with("header"):
            return line.folded.startswith(":", each.found["header"][1])
        return each.opens_with("salutation") and line.folded.endswith((",", ":"))
    return False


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
