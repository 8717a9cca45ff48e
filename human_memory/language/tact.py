"""Read what the speaker asks of the assistant for good: topics to leave alone, and rules."""

from __future__ import annotations

from bisect import bisect_left

from .clauses import SELF, YOU
from .signs import Signs
from .words import Text

INSTRUCTION, CONVENTION = "instruction", "convention"
_STOP_REACH = 24  # characters from "don't" to "mention", as in "don't want you to ever mention"
_CHINESE_STOP_REACH = 10
_LONGEST_TOPIC = 40
_NOT_TOPIC = frozenset(
    (
        *("stop", "mention", "say", "taboo", "subject", "light", "wait", "standing", "still"),
        *("lead", "filler", "plea", "request", "takes", "not", "ask", "suppose"),
    )
)


def boundary_in(text: Text, each: Signs) -> bool:
    """Whether the clause asks that something not be raised."""
    found, clause = each.found, each.clause
    if "taboo" in found or "light" in found:
        return _is_more_than_idiom(text, each)
    if "stop" not in found or "grudge" in found or not _is_between_us(each):
        return False
    verb = found.get("mention") or found.get("say")
    if not verb or "code" in found or text.folded.startswith(("forget", "忘"), found["stop"][1]):
        return False
    gap = verb[0] - found["stop"][1]
    if not 0 <= gap <= (_CHINESE_STOP_REACH if text.is_chinese else _STOP_REACH):
        return False
    if text.folded[verb[0] : verb[1]] == "bring" and " up" not in text.folded[verb[1] : clause.end]:
        return False
    return ("mention" in found or "manner" not in found) and _is_more_than_idiom(text, each)


def _is_between_us(each: Signs) -> bool:
    """Whether the one who must stop is the assistant, or the two of them."""
    clause = each.clause
    if clause.subject in (SELF, YOU) or not clause.named:
        return True
    return each.opens_with("stop") or "subject" in each.found or "standing" in each.found


def _is_more_than_idiom(text: Text, each: Signs) -> bool:
    """别提了 and "don't mention it" name no topic."""
    clause = each.clause
    said = text.folded[clause.opening : clause.end]
    if said.startswith("别提多"):
        return False
    return said not in (
        "别提了",
        "别说了",
        "别说",
        "don't mention it",
        "dont mention it",
        "don't ask",
    )


def level_of(labels: set[str]) -> str:
    return "wait" if "wait" in labels else "light" if "light" in labels else "never"


def topic_of(text: Text, told: list[Signs]) -> str | None:
    """The longest run of words that are not part of the asking: "debts", 体重."""
    asking = {
        at
        for name in ("kinds", "talk", "grammar")
        for start, end, label in text.found(name)
        if label in _NOT_TOPIC
        for at in range(start, end)
    }
    runs: list[tuple[int, int]] = []
    for each in told:
        first = bisect_left(text.starts, each.clause.start)
        last = -2
        for index in range(first, bisect_left(text.starts, each.clause.end)):
            word, start = text.words[index], text.starts[index]
            if not (word.is_stop or start in asking) and word.text.isalnum():
                runs.append((runs.pop()[0] if last == index - 1 else start, text.ends[index]))
                last = index
        if runs:
            start, end = max(runs, key=lambda run: run[1] - run[0])
            return text.folded[start : min(end, start + _LONGEST_TOPIC)]
    return None


def rule_in(text: Text, each: Signs) -> str:
    """INSTRUCTION or CONVENTION when the clause lays down a lasting rule, else nothing."""
    found, clause = each.found, each.clause
    if not ("standing" in found or "rule" in found or "stop" in found or "manner" in found):
        return ""
    if clause.named and clause.subject not in (SELF, YOU):
        return ""
    if clause.asked and not (clause.subject == YOU and "standing" in found):
        return ""
    speaks_of_self = clause.named and clause.subject == SELF and not _opens_rule(each)
    lasting = "standing" in found or _follows_standing_words(text, each)
    if "manner" in found and not ("code" in found and lasting):
        liked = "like" in found and _names_replies(text, each)
        if liked or (not speaks_of_self and (lasting or each.opens_with("stop"))):
            return INSTRUCTION
        if not speaks_of_self and "order" in found and _names_replies(text, each, plural=True):
            return INSTRUCTION
    if "code" in found and "done" not in found:
        ruled = "rule" in found or (lasting and (not speaks_of_self or _is_team(text, each)))
        return CONVENTION if ruled else ""
    commands = "order" in found or "request" in found or clause.subject == YOU
    return INSTRUCTION if lasting and commands and _opens_rule(each) and "done" not in found else ""


def _opens_rule(each: Signs) -> bool:
    return each.opens_with("standing") or each.opens_with("stop")


def _follows_standing_words(text: Text, each: Signs) -> bool:
    """ "From now on, answer in French"."""
    kinds, start = text.found("kinds"), each.clause.start
    index = bisect_left(kinds, (start,))
    return any(
        label == "standing" and start - end <= len(", ")
        for _, end, label in kinds[max(index - 2, 0) : index]
    )


def _names_replies(text: Text, each: Signs, plural: bool = False) -> bool:
    said = text.folded[each.clause.start : each.clause.end]
    nouns = ("answers", "replies", "responses", "explanations")
    return any(
        noun in said for noun in (nouns if plural else (*nouns, "you", "回答", "回复", "你"))
    )


def _is_team(text: Text, each: Signs) -> bool:
    return any(
        label == SELF and text.folded[start:end] in ("we", "我们", "咱们")
        for start, end, label in each.clause.marks
    )
