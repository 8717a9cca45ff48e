"""Weigh how surely a statement is about the speaker's life. An "I" alone does not show it."""

from __future__ import annotations

from bisect import bisect_left

from .clauses import SELF, YOU, Clause
from .persons import PETS, name_at
from .signs import TOPIC, VITAL, Signs, has_past_verb, is_chore, word_range
from .words import Text, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# FAINT is never enough to keep. SLIGHT is, unless the rest is talk with the assistant.
NONE, FAINT, SLIGHT, FIRM = range(4)

# Signs that count whatever else the clause holds.
_WEIGHTY = VITAL | {"milestone", "grave", "death", "grudge", "identity", "self-is", "unwell"}
# Signs that only someone's own life gives, even with the "I" left out.
_PERSONAL = VITAL | {
    *("like", "avoid", "habit", "times", "aim", "ahead", "identity", "self-is", "grudge"),
    *("spell", "feel", "day", "milestone", "grave", "rule", "naming", "forgiven"),
}
_LIKELY_PERSONAL = frozenset(("done", "lies", "mine", "plan", "trait", "works", "health", "new"))
# What ties a clause to one time or place, as general truths are not.
_SITUATED = frozenset(("done", "day", "ahead", "spell", "plan", "lies", "mine", "health", "code"))
_LAUGHTER = "ha哈呵嘿嘻"
_SAYS_ENOUGH = 2  # uncommon words, in a clause that has no other sign
_SHORTEST_TRUTH = 3  # words: a subject, a verb and one more
_SIMPLE_PLURAL = ("s", "men", "ren")


def evidence_in(text: Text, each: Signs) -> int:
    if speaks_of_self(each.clause):
        return _with_speaker(text, each)
    return NONE if _is_general(text, each) else _without_speaker(text, each)


def speaks_of_self(clause: Clause) -> bool:
    return SELF in clause.labels or "own" in clause.labels


def is_about_talk(each: Signs) -> bool:
    """Whether it speaks to the assistant, or of the answer or the work at hand."""
    found = each.found
    if "chat" in found or YOU in each.clause.labels:
        return True
    return "like" in found and "pointing" in found and TOPIC not in found


def words_beside_filler(text: Text, clause: Clause) -> Iterator[Word]:
    talk = text.found("talk")
    at = bisect_left(talk, (clause.start,))
    covered = 0
    for index in word_range(text, clause.start, clause.end):
        start = text.starts[index]
        while at < len(talk) and talk[at][0] <= start:
            covered = talk[at][1] if talk[at][2] == "filler" else covered
            at += 1
        if start >= covered and not _is_noise(text.words[index]):
            yield text.words[index]


def _is_noise(word: Word) -> bool:
    """Stop words, punctuation, emoji, lone digits and laughter of any length."""
    written = word.text
    if word.is_stop or not written.isalnum():
        return True
    return not written.strip(_LAUGHTER) or (len(written) == 1 and written.isdigit())


def _with_speaker(text: Text, each: Signs) -> int:
    found, clause = each.found, each.clause
    if not _WEIGHTY.isdisjoint(found):
        return FIRM
    is_personal = not _PERSONAL.isdisjoint(found) or "trait" in found
    if "hearsay" in found and not (is_personal or "own" in clause.labels):
        return FIRM if _names_someone(text, clause) else FAINT
    if is_about_talk(each):  # "I have to reply to the bank" is theirs, but not "to this email"
        is_own = TOPIC in found and (
            is_personal or ("pointing" not in found and _is_placed(text, each))
        )
        return FIRM if is_own or _names_someone(text, clause) else FAINT
    if TOPIC in found or is_personal or _names_someone(text, clause):
        return FIRM
    has_sign = _is_placed(text, each) or clause.wished or _is_particular(text, clause)
    return SLIGHT if _substance(text, clause) + has_sign >= _SAYS_ENOUGH else FAINT


def _is_placed(text: Text, each: Signs) -> bool:
    """Whether it tells of what the speaker has, is, did or must do."""
    found, clause = each.found, each.clause
    if "own" in clause.labels or "am" in found or not _LIKELY_PERSONAL.isdisjoint(found):
        return True
    return has_past_verb(text, clause)


def _without_speaker(text: Text, each: Signs) -> int:
    found, clause = each.found, each.clause
    if each.opens_with("pointing"):
        introduces = text.folded.startswith("this is ", clause.opening)
        is_personal = not _PERSONAL.isdisjoint(found) and "like" not in found
        if not (is_personal or (introduces and _is_particular(text, clause))):
            return NONE
    if not _WEIGHTY.isdisjoint(found) and not _PERSONAL.isdisjoint(found):
        return FIRM
    if clause.named and clause.subject not in PETS and clause.subject not in ("child", YOU):
        return FIRM  # unlike dogs and children, mothers and bosses are seldom spoken of in general
    if not _PERSONAL.isdisjoint(found):
        return FIRM if TOPIC in found else FAINT if is_about_talk(each) else SLIGHT
    if not _may_be_own(text, each):
        return NONE
    if is_about_talk(each) and not (TOPIC in found and _names_someone(text, clause)):
        return FAINT
    if TOPIC in found:
        return FIRM
    return SLIGHT if _substance(text, clause) >= 1 else FAINT


def _may_be_own(text: Text, each: Signs) -> bool:
    clause = each.clause
    if clause.wished or not _LIKELY_PERSONAL.isdisjoint(each.found):
        return True
    return has_past_verb(text, clause) or is_chore(text, each) or _is_particular(text, clause)


def _is_general(text: Text, each: Signs) -> bool:
    """As in "cats usually hate baths" and "the Nile is long"."""
    found, clause = each.found, each.clause
    if "general" in found:
        return True
    indexes = word_range(text, clause.opening, clause.end)
    if text.is_chinese or len(indexes) < _SHORTEST_TRUTH or not _SITUATED.isdisjoint(found):
        return False
    first, second = text.words[indexes[0]], text.words[indexes[1]]
    if first.text == "the":
        is_so = any(text.words[index].text in ("is", "are") for index in indexes)
        return is_so and text.cased[text.starts[indexes[1]] : text.ends[indexes[1]]].istitle()
    is_plural = len(first.forms) > 1 and first.text.endswith(_SIMPLE_PLURAL) and not first.is_stop
    if not is_plural or (clause.named and clause.subject not in (*PETS, "child")):
        return False
    is_verb = any(each.opens_with(label) for label in _PERSONAL)  # "loves jazz", "lives in York"
    is_counted = second.text[0].isdigit()
    return not (is_verb or is_counted or has_past_verb(text, clause))


def _substance(text: Text, clause: Clause) -> float:
    """How many uncommon words it has. A lone Chinese character is half of one."""
    words = (word.text for word in words_beside_filler(text, clause) if not word.is_common)
    return sum(1 if len(word) > 1 else 0.5 for word in words)


def _names_someone(text: Text, clause: Clause) -> bool:
    persons = text.found("people")
    if bisect_left(persons, (clause.start,)) < bisect_left(persons, (clause.end,)):
        return True
    return any(name_at(text, index) for index in word_range(text, clause.opening, clause.end)[1:])


def _is_particular(text: Text, clause: Clause) -> bool:
    """Whether it speaks of one thing, person or number, as general truths seldom do."""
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
