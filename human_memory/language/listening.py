"""Cut raw talk or a diary into pieces by topic, and say which are worth keeping."""

from __future__ import annotations

import re
from itertools import groupby, pairwise

from ..records import Value
from . import asides, fleeting, keeping, layout
from .appraisal import appraise_text
from .evidence import speaks_of_self, words_beside_filler
from .keeping import OFF_THE_RECORD
from .persons import people
from .restating import restates
from .signs import lineage, signs
from .topics import Thread, topic_starts
from .words import Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from datetime import datetime

__all__ = ["OFF_THE_RECORD", "Heard", "Piece", "hear", "restates"]

# Up to its closing marks, with any quotation whole. One that never ends is cut at 2,000.
_SENTENCE = re.compile(
    r"""(?=\S)(?:"[^"]*"(?<![.!?]")|“[^“”]*”|「[^「」]*」|"[^"]*"(?!\s+[A-Z])|[^.!?。！？]"""
    r"""|(?<=\b[DM][rs])\.|(?<=\bMrs)\.|[.!?](?=[!-~])(?![.!?"')])){0,2000}[.!?。！？"')）]*"""
)
_SHORT = 240  # bytes of UTF-8: about 45 English words or 80 Chinese characters are a short message
_CLAUSE_MARKS = " ,，;；:：—(（"
# Sentences skipped for these reasons never join a piece that is kept.
_APART = frozenset((keeping.PASTED, keeping.CODE, OFF_THE_RECORD, keeping.FORGET, layout.RECALLED))
_PLAIN = ("event", "fact", "goal")
_LONGEST_TASK = 8  # sentences: more may be a diary that happens to mention code
_FELT = ("mood", "emotion")  # a feeling belongs with what was told beside it


class Piece(Value):
    """A verbatim slice of what was said."""

    text: str
    keep: bool
    reason: str  # why it is skipped; empty when it is kept


class Heard(Value):
    """What one message comes to."""

    pieces: list[Piece]
    forget: str | None  # the X of "forget what I said about X"


class _Sentence:
    __slots__ = ("end", "is_felt", "is_passing", "is_plan", "paragraph", "reason", "start", "text")

    def __init__(self, start: int, end: int, paragraph: int, reason: str, text: Text) -> None:
        self.start, self.end, self.paragraph = start, end, paragraph
        self.reason = reason
        self.text = text
        self.is_plan = self.is_felt = self.is_passing = False


def hear(raw: str, said: datetime) -> Heard:
    """The pieces of a message in order, kept and skipped."""
    reader = _Reader(raw, said)
    reader.read()
    _set_aside_work(reader.sentences)
    pieces = []
    for apart, run in groupby(reader.sentences, lambda each: each.reason in _APART and each.reason):
        sentences = list(run)
        topics = () if apart else _by_topic(raw, sentences)
        groups = [part for topic in topics for part in _without_chatter(topic)] or [sentences]
        pieces += [_piece(raw, group) for group in groups]
    return Heard(pieces=pieces, forget=reader.forget)


def _set_aside_work(sentences: list[_Sentence]) -> None:
    """Beside an order about code, "I ran it twice" only describes the task."""
    if not 1 < len(sentences) <= _LONGEST_TASK or not any(map(_sets_task, sentences)):
        return
    for each in sentences:
        may_be_task = not each.reason and each.is_passing and _is_of_task(each.text)
        if may_be_task and not fleeting.outlasts_work(each.text, signs(each.text)):
            each.reason = keeping.WORK_IN_HAND


def _is_of_task(text: Text) -> bool:
    """Whether it points back, or names a fault, a wish or a piece of a program."""
    talk = text.labels("talk")
    return bool(text.found("fleeting")) or not talk.isdisjoint(("back", "pointing", "order"))


def _sets_task(sentence: _Sentence) -> bool:
    if sentence.reason in (keeping.COMMAND, keeping.QUESTION):
        return fleeting.is_about_code(sentence.text)
    return sentence.reason == keeping.WORK_IN_HAND or "passing" in sentence.text.labels("talk")


def _piece(raw: str, group: list[_Sentence]) -> Piece:
    reasons = {each.reason for each in group}
    reason = next((each for each in ("", *keeping.BY_WEIGHT) if each in reasons), group[0].reason)
    return Piece(text=raw[group[0].start : group[-1].end], keep=not reason, reason=reason)


def _by_topic(raw: str, sentences: list[_Sentence]) -> Iterator[list[_Sentence]]:
    words = raw[sentences[0].start : sentences[-1].end]
    if len(words.encode("utf-8", "replace")) <= _SHORT:
        yield from _by_matter(sentences)
        return
    in_paragraphs = sentences[0].paragraph != sentences[-1].paragraph
    for _, run in groupby(sentences, lambda each: each.paragraph):
        paragraph = list(run)
        starts = topic_starts([Thread(each.text) for each in paragraph], in_paragraphs)
        for start, end in pairwise([*starts, len(paragraph)]):
            yield paragraph[start:end]


def _by_matter(sentences: list[_Sentence]) -> Iterator[list[_Sentence]]:
    """Part a short message only where a sentence plainly turns to something else."""
    start = 0
    told = [index for index, each in enumerate(sentences) if not each.reason]
    for before, index in pairwise(told):
        on_a_new_line = sentences[before].paragraph != sentences[index].paragraph
        interrupted = on_a_new_line or any(map(_is_asking, sentences[before + 1 : index]))
        if _turns_away(sentences[start : before + 1], sentences[index], interrupted):
            yield sentences[start:index]
            start = index
    yield sentences[start:]


def _turns_away(earlier: list[_Sentence], sentence: _Sentence, interrupted: bool) -> bool:
    """A dated plan must be parted from other matters, which would otherwise lapse with it."""
    link = Thread(sentence.text).link
    if link == "same" or "back" in sentence.text.labels("talk"):
        return False
    if link == "shift":
        return True
    if sentence.is_felt or not (interrupted or earlier[-1].is_plan or sentence.is_plan):
        return False
    if not (sentence.is_plan or speaks_of_self(signs(sentence.text)[0].clause)):
        return False
    old, new = _subjects(each for each in earlier if not each.reason), _subjects([sentence])
    return bool(old and new) and old.isdisjoint(new)


def _subjects(sentences: Iterable[_Sentence]) -> set[str]:
    found: set[str] = set()
    for each in sentences:
        text = each.text
        found.update(Thread(text).subjects, (role for _, _, role in people(text)))
        found.update(lineage(label)[0] for _, _, label in text.found("concepts"))
    return found


def _without_chatter(group: list[_Sentence]) -> list[list[_Sentence]]:
    """The greetings, questions and orders on either side of what is kept go their own way."""
    kept = [index for index, each in enumerate(group) if not each.reason]
    if not kept:
        return [group]
    first, last = 0, kept[-1] + 1
    while first < kept[0] and _is_preamble(group[first], group[first + 1]):
        first += 1
    while last < len(group) and not _is_afterword(group[last]):
        last += 1
    return [part for part in (group[:first], group[first:last], group[last:]) if part]


def _is_preamble(sentence: _Sentence, following: _Sentence) -> bool:
    """The question in "My favourite colour? Blue, always" is half of what is told."""
    if sentence.reason == keeping.QUESTION and not following.reason:
        clauses = (each.clause for each in signs(following.text))
        return _is_asking(sentence) and any(c.named or speaks_of_self(c) for c in clauses)
    return _is_asking(sentence) or _is_only_filler(sentence)


def _is_afterword(sentence: _Sentence) -> bool:
    """Thanks or a question. Other filler may be the point, as "love it" is after "tried sushi"."""
    is_courtesy = "courtesy" in sentence.text.labels("talk") and _is_only_filler(sentence)
    return is_courtesy or _is_asking(sentence)


def _is_only_filler(sentence: _Sentence) -> bool:
    text = sentence.text
    said = (word for each in signs(text) for word in words_beside_filler(text, each.clause))
    return sentence.reason == keeping.FILLER and not any(said)


def _is_asking(sentence: _Sentence) -> bool:
    """Only beyond doubt: beside a fact, "read it four times" is the speaker's own doing."""
    text = sentence.text
    if sentence.reason == keeping.QUESTION:
        return text.folded.endswith("?") or signs(text)[0].clause.asked
    if sentence.reason == keeping.COMMAND and fleeting.is_about_code(text):
        return True
    return sentence.reason == keeping.COMMAND and any(
        each.opens_with("request") or each.opens_with("edit") or "plea" in each.found
        for each in signs(text)
    )


def _says_no_more(text: Text) -> bool:
    return all(
        "private" in each.found or each.clause.end - each.clause.start <= len("please")
        for each in signs(text)
    )


class _Reader:
    """Reads a message sentence by sentence, until the rest of it is not the sender's to keep."""

    def __init__(self, raw: str, said: datetime) -> None:
        self.raw, self.said = raw, said
        self.sentences: list[_Sentence] = []
        self.forget: str | None = None
        self._last = len(raw.rstrip())
        self._paragraph = 0
        self._unread = Text("")

    def read(self) -> None:
        for start, end, reason in layout.spans(self.raw):
            gap = self.raw[self._reached() : start]
            self._paragraph += "\n" in gap
            if reason:
                self._skip(start, end, reason)
            elif gap.count("\n") == 1 and self.sentences[-1:] and self._in_code(start):
                self._skip(start, end, keeping.CODE)
            else:
                self._read_line(start, end)
            if self._reached() >= self._last:
                return

    def _reached(self) -> int:
        return self.sentences[-1].end if self.sentences else 0

    def _in_code(self, start: int) -> bool:
        """Code or a log that has no fence goes on until a blank line."""
        before = self.sentences[-1]
        return before.reason == keeping.CODE and not self.raw.endswith(
            ("```", "~~~"), 0, before.end
        )

    def _read_line(self, start: int, end: int) -> None:
        for match in _SENTENCE.finditer(self.raw, start, end):
            text = Text(match[0].rstrip())
            if match.start() == start and asides.is_code(text):
                self._take_back_comments()
                self._skip(start, end, keeping.CODE)
            elif match.start() == start and end < self._last and asides.opens_letter(text):
                self._skip(start, self._last, keeping.PASTED)
            elif match.start() == start and end < self._last and asides.closes_letter(text):
                self._take_back_all(start)
            else:
                self._read_sentence(text, match.start())
            if self._reached() >= end:
                return

    def _read_sentence(self, text: Text, start: int) -> None:
        end = start + len(text.raw)
        ends_line = self.raw[end : end + 1] in "\r\n"
        for each in signs(text):
            if asides.is_private(text, each):
                if "private-back" in each.found or (end == self._last and _says_no_more(text)):
                    self._take_back_paragraph()
                return self._skip(start, self._last, OFF_THE_RECORD)
            if each.opens_with("page"):
                return self._take_back_all(start)
            if asides.opens_paste(text, each, ends_line):
                cut = self._read_up_to(text, start, each.clause.start)
                last = end if asides.is_only_cited(text, each, ends_line) else self._last
                return self._skip(cut, last, keeping.PASTED)
            if asides.opens_play(each):
                cut = self._read_up_to(text, start, each.clause.start)
                return self._skip(cut, self._last, keeping.MAKE_BELIEVE)
        return self._weigh(text, start)

    def _read_up_to(self, text: Text, start: int, position: int) -> int:
        """Weigh what stands before this position of `text.folded`, and return where it is."""
        before = text.raw[:position].rstrip(_CLAUSE_MARKS)
        if not before or len(text.raw) != len(text.folded):
            return start
        self._weigh(Text(before), start)
        return start + position

    def _weigh(self, text: Text, start: int) -> None:
        found = appraise_text(text, self.said)
        if found.reason == keeping.FORGET:
            self.forget = self.forget or asides.to_forget(text)
        end = start + len(text.raw)
        sentence = _Sentence(start, end, self._paragraph, found.reason, text)
        sentence.is_plan = found.kind == "goal" and found.due is not None
        sentence.is_felt = found.kind in _FELT
        sentence.is_passing = found.kind in _PLAIN and not (found.due or found.happened)
        self.sentences.append(sentence)

    def _skip(self, start: int, end: int, reason: str) -> None:
        end = min(end, self._last)
        self.sentences.append(_Sentence(start, end, self._paragraph, reason, self._unread))

    def _take_back_all(self, start: int) -> None:
        """A footer shows that the whole message was pasted."""
        for earlier in self.sentences:
            earlier.reason = keeping.PASTED
        self.forget = None
        self._skip(start, self._last, keeping.PASTED)

    def _take_back_paragraph(self) -> None:
        """A last word of "don't save this" is about what came before it."""
        for earlier in reversed(self.sentences):
            if earlier.paragraph != self.sentences[-1].paragraph:
                break
            earlier.reason = OFF_THE_RECORD

    def _take_back_comments(self) -> None:
        """A line that starts with # is a heading, unless code follows it."""
        for earlier in reversed(self.sentences):
            if self.raw[earlier.start] != "#" or earlier.reason == keeping.CODE:
                break
            earlier.reason = keeping.CODE
