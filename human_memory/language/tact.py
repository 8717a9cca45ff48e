"""Read what the speaker asks of the assistant for good: topics to leave alone, and rules."""

from __future__ import annotations

from bisect import bisect_left

from .clauses import SELF, YOU
from .signs import Signs, has_past_verb, word_range
from .words import Text

BOUNDARY, INSTRUCTION, CONVENTION = "boundary", "instruction", "convention"
_DEMANDING = frozenset(("taboo", "light", "stop", "standing", "rule", "replies"))
_STOP_REACH = 24  # characters from "don't" to "mention", as in "don't want you to ever mention"
_CHINESE_STOP_REACH = 10
_LONGEST_TOPIC = 40
_TEAM = ("we", "我们", "咱们")
_NOT_TOPIC = frozenset(
    (
        *("stop", "mention", "say", "taboo", "subject", "light", "wait", "standing", "still"),
        *("lead", "filler", "plea", "request", "takes", "not", "ask", "suppose"),
    )
)


def demand_in(text: Text, each: Signs) -> str:
    """BOUNDARY, INSTRUCTION, CONVENTION, or nothing when the clause asks nothing lasting."""
    if _DEMANDING.isdisjoint(each.found):
        if "order" not in each.found or not _follows_standing_words(text, each):
            return ""
    elif _is_boundary(text, each):
        return BOUNDARY
    return _rule_in(text, each)


def _is_boundary(text: Text, each: Signs) -> bool:
    found, clause = each.found, each.clause
    if "taboo" in found or "light" in found:
        return "code" not in found and (clause.subject in (SELF, YOU) or "done" not in found)
    if "stop" not in found or "grudge" in found or "code" in found or "note" in found:
        return False
    verb = found.get("mention") or ("manner" not in found and found.get("say"))
    if not verb or not _is_between_us(text, each):
        return False
    gap = verb[0] - found["stop"][1]
    if text.folded[verb[0] : verb[1]] == "bring" and " up" not in text.folded[verb[1] : clause.end]:
        return False
    return verb[1] > found["stop"][1] and gap <= (
        _CHINESE_STOP_REACH if text.is_chinese else _STOP_REACH
    )


def _is_between_us(text: Text, each: Signs) -> bool:
    """Whether the one who must stop is the assistant, or the two of them."""
    clause = each.clause
    if has_past_verb(text, clause):
        return False
    if clause.subject in (SELF, YOU) or not clause.named:
        return True
    return each.opens_with("stop") or "subject" in each.found or _stands_before_stop(each)


def _stands_before_stop(each: Signs) -> bool:
    """As in 我前夫以后别提, where the person is the topic and not the one who talks."""
    return "standing" in each.found and each.found["standing"][0] < each.found["stop"][0]


def level_of(text: Text) -> str:
    labels = text.labels("kinds")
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
    for each in sorted(told, key=lambda each: not each.demand):
        runs: list[tuple[int, int]] = []
        last = -2
        for index in word_range(text, each.clause.start, each.clause.end):
            word, start = text.words[index], text.starts[index]
            if not (word.is_stop or start in asking) and word.text.isalnum():
                runs.append((runs.pop()[0] if last == index - 1 else start, text.ends[index]))
                last = index
        if runs:
            start, end = max(runs, key=lambda run: run[1] - run[0])
            return text.folded[start : min(end, start + _LONGEST_TOPIC)]
    return None


def _rule_in(text: Text, each: Signs) -> str:
    found, clause = each.found, each.clause
    if clause.named and clause.subject not in (SELF, YOU):
        return ""
    if clause.asked and not (clause.subject == YOU and "standing" in found):
        return ""
    if has_past_verb(text, clause):
        return ""
    opens_rule = each.opens_with("standing") or each.opens_with("stop")
    ordered = opens_rule or "request" in found or not clause.named or clause.subject == YOU
    lasting = "standing" in found or _follows_standing_words(text, each)
    if "code" in found and "replies" not in found:
        ruled = "rule" in found or (lasting and (ordered or _is_team(text, each)))
        return CONVENTION if ruled and "done" not in found else ""
    if "replies" in found and ("like" in found or "aim" in found or _names_all_replies(text, each)):
        return INSTRUCTION
    if "unwilling" in found and YOU not in clause.labels:
        return ""
    if "manner" in found:
        return INSTRUCTION if ordered and (lasting or each.opens_with("stop")) else ""
    commands = "order" in found or "request" in found or clause.subject == YOU
    addressed = YOU in clause.labels or "own" in clause.labels or "habit" not in found
    is_rule = lasting and commands and addressed and (opens_rule or each.opens_with("order"))
    return INSTRUCTION if is_rule and "done" not in found else ""


def _follows_standing_words(text: Text, each: Signs) -> bool:
    """As in "from now on, answer in French"."""
    kinds, start = text.found("kinds"), each.clause.start
    index = bisect_left(kinds, (start,))
    return any(
        label == "standing" and text.folded[end:start].strip() == ","
        for _, end, label in kinds[max(index - 2, 0) : index]
        if start - end <= len(", ")
    )


def _names_all_replies(text: Text, each: Signs) -> bool:
    """ "Keep your answers short" is about every answer, and "shorten your answer" about one."""
    return "order" in each.found and text.folded[each.found["replies"][1] - 1] == "s"


def _is_team(text: Text, each: Signs) -> bool:
    return any(text.folded[start:end] in _TEAM for start, end, _ in each.clause.marks)
