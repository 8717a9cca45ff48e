"""Read a question into terms, each with the routes by which a memory may match it."""

from __future__ import annotations

from datetime import datetime
from functools import cached_property, reduce
from math import log
from operator import and_

from ..language import cues
from ..language.dates import asked_days
from ..language.wordlists import entry
from ..language.words import Text, Word
from ..records import ASSISTANT, OWNER
from ..store import facets
from ..store.index import Bitmap, Index
from .names import Names
from .routes import FARTHEST, RUNG, SAME, meaning_routes, name_cues, pairs
from .typos import respellings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..store.profile import Store

    # The feature it counts towards, how telling it is, who matches, and what to say of them.
    Route = tuple[str, float, Bitmap, str]

SOFTWARE = "software"
_MOST_READ = 160  # distinct words looked up, from the two ends of a long message
_MOST_TERMS = 40  # of those, the rarest that are ranked on
_SHORT_QUESTION = 10  # words; a longer message may tell of a habit and then ask for help
_COMMON_SHARE = 0.25  # of a subject that a word such as "get" or 去 counts for
_EMPHASIS = 0.5  # a word said three times counts half as much again
_PLENTY = 30  # memories on a topic; what it only calls to mind would rank below them all
_LAST_SENTENCE = 1.5
_SENTENCE_ENDS = (". ", "。", "?", "!", "\n")


class Term:
    """One thing that the question mentions."""

    __slots__ = (
        "emphasis",
        "end",
        "has_concept",
        "is_name",
        "is_person",
        "rarity",
        "routes",
        "start",
        "text",
        "word",
    )

    def __init__(self, text: str, start: int, end: int) -> None:
        self.text, self.start, self.end = text, start, end
        self.word: Word | None = None
        self.rarity = 0.0  # 1 for a word that no memory has; 0 for one that is no subject
        self.emphasis = 1.0  # more when the question says it several times
        self.is_person = self.is_name = self.has_concept = False
        self.routes: list[Route] = []

    def same_routes(self) -> list[Route]:
        return [route for route in self.routes if route[0] in SAME]


class Question:
    """Must be made and used inside one transaction."""

    def __init__(self, store: Store, query: str, now: datetime) -> None:
        self.index = store.kept(Index)
        self.names = store.kept(Names)
        self.total = self.index[facets.LIVE].count
        self._log_total = log(2 * self.total + 2)
        self.text = text = Text(query)
        self.wants = text.labels("asking")
        if "habit" in self.wants and len(text.words) <= _SHORT_QUESTION:
            self.wants.discard("request")
        grammar = text.labels("grammar")
        self.today = now.date()
        self._dates = asked_days(text, now)
        self.days = [span for _, _, span in self._dates]
        self.is_current = not (self.days or self.wants & {"past", "request"})
        self.in_talk = self.index[facets.FOLLOWS].count * 2 > self.total
        self._speakers = self.names.speakers_in(text)
        self.speakers = list(dict.fromkeys(name for _, _, name in self._speakers))
        self._people = self.names.people_in(text)
        self.about_self = not (self._people or self.speakers) and bool(grammar & {"self", "own"})
        if not self.speakers and self.names.has_several_speakers:
            asks_you = "you" in grammar and "request" not in self.wants
            self.speakers = [ASSISTANT] if asks_you else [OWNER] if self.about_self else []
        self._topical = {p for start, end, _ in text.found("concepts") for p in range(start, end)}
        self._asking = {p for start, end, _ in text.found("asks") for p in range(start, end)}
        people = {start for start, end, _ in text.found("people") if end == start + 1}
        self._strays = {
            s for s, e in zip(text.starts, text.ends, strict=True) if e == s + 1
        } - people
        self._words = self._read_words(self._fillers())
        if not (self._words or self.days or "due" in self.wants or self._speakers):
            self._words = self._read_words(set())
        self.subject_cues = {t.word.stem for t in self._words if t.word and t.rarity}
        self.terms = self._with_meanings()
        self._stress_last_sentence()
        # Someone who types a word or two wants those, not whatever they bring to mind.
        self.is_keywords = (
            sum(term.rarity > 0 for term in self.terms) <= 2
            and "request" not in self.wants
            and not any(word.is_stop or word.text == "?" for word in text.words)
        )

    @cached_property
    def on_software(self) -> set[int]:
        """The positions of its words for software, which borrows many, such as cookie and child."""
        return {
            position
            for start, end, label in self.text.found("concepts")
            if SOFTWARE in cues.lineage(cues.meaning(label)[1])
            for position in range(start, end)
        }

    @property
    def is_software_request(self) -> bool:
        if "request" not in self.wants:
            return False
        topics = {start for start, _, _ in self.text.found("concepts")}
        return 2 * len(topics & self.on_software) > len(topics)

    def sentence_of(self, term: Term) -> int:
        """Where the sentence before it ends, which is -1 in the first."""
        return max(self.text.folded.rfind(end, 0, term.start) for end in _SENTENCE_ENDS)

    def _stress_last_sentence(self) -> None:
        """A message gives its background first, and what it wants last."""
        subjects = [term for term in self.terms if term.rarity]
        last = self.sentence_of(max(subjects, key=lambda term: term.start)) if subjects else -1
        if last >= 0:
            for term in subjects:
                term.emphasis *= _LAST_SENTENCE if term.start > last else 1

    def rarity(self, bitmap: Bitmap) -> float:
        """Inverse document frequency, scaled to at most 1 so that one weight suits any store."""
        return 1 - log(2 * bitmap.count + 1) / self._log_total

    def _route(self, term: Term, feature: str, bitmap: Bitmap, said: str) -> None:
        if bitmap.count:
            term.routes.append((feature, self.rarity(bitmap), bitmap, said))

    def _holding(self, pieces: Sequence[str]) -> Bitmap:
        """The memories with all of these cues."""
        if len(pieces) == 1:
            return self.index[pieces[0]]
        return self.index.bitmap(reduce(and_, (self.index[piece].bits for piece in pieces)))

    def _fillers(self) -> set[int]:
        """Where words only ask: "thinking of", but not "advice" or the 吃 of 吃什么."""
        skipped = ("filler", "due") if self.days else ("filler",)
        meant = self._topical | self._asking
        lone = set(zip(self.text.starts, self.text.ends, strict=True))
        return {
            position
            for start, end, label in self.text.found("asking")
            for position in range(start, end)
            if label in skipped
            or (label == "request" and position not in meant and (start, end) not in lone)
        }

    def _read_words(self, fillers: set[int]) -> list[Term]:
        text = self.text
        dated = {position for start, end, _ in self._dates for position in range(start, end)}
        named = {position for start, end, _ in self._speakers for position in range(start, end)}
        people = {position for start, end in self._people for position in range(start, end)}
        terms: dict[str, Term] = {}
        times: dict[Term, int] = {}
        previous_end = -1
        for word, start, end in zip(text.words, text.starts, text.ends, strict=True):
            is_filler = start in fillers and end - 1 in fillers
            if word.is_stop or is_filler or not cues.is_searchable(word.text[0]):
                continue
            if start == previous_end and text.shape[start - 1 : start + 1] == "HH":
                pair = text.folded[start - 1 : start + 1]
                terms.setdefault(pair, Term(pair, start - 1, start + 1))
            previous_end = end
            term = terms.setdefault(word.stem, Term(word.text, start, end))
            term.word = word
            times[term] = times.get(term, 0) + 1
        found = list(terms.values())
        if len(found) > _MOST_READ:
            found = found[: _MOST_READ // 2] + found[-_MOST_READ // 2 :]
        for term in found:
            aside = "date_word" if term.end - 1 in dated else "named" if term.start in named else ""
            term.is_person = term.word is not None and term.start in people
            term.emphasis += _EMPHASIS * log(times.get(term, 1))
            self._route_spelling(term, aside)
            term.is_name = not aside and self._is_name(term)
        return found

    def _is_name(self, term: Term) -> bool:
        """A person, or a word of this store that the lexicon does not know."""
        if not term.same_routes():
            return term.is_person
        if term.word is None:  # a Chinese name is cut into lone characters
            return term.start in self._strays and term.start + 1 in self._strays
        if not term.text.isascii():
            return term.is_person and term.start not in self._strays
        is_capitalised = term.start > 0 and self.text.cased[term.start].isupper()
        is_unknown = all(name == "naming" for name, _ in term.word.tags)
        return term.is_person or ((is_capitalised or is_unknown) and not term.word.is_common)

    def _route_spelling(self, term: Term, aside: str) -> None:
        said = term.text
        if term.word is None:
            self._route(term, aside or "pair", self.index[said], said)
            return
        unspaced = self.text.shape[term.start] in "HU"
        pieces = pairs(said) if unspaced else [term.word.stem]
        exact = self._holding(pieces)
        if term.start in self._topical:
            feature = "topic_word"
        elif term.start in self._asking:
            feature = "asking_word"
        else:
            feature = "character" if unspaced and len(said) == 1 else "word"
        if term.word.is_common:
            feature = "common_word"
        self._route(term, aside or feature, exact, said)
        if aside:
            return
        term.rarity = self.rarity(exact) * (_COMMON_SHARE if term.word.is_common else 1)
        if term.word.is_common:
            return
        if unspaced and len(said) > 1:
            for part in pieces if len(pieces) > 1 else said:
                if part not in entry(" common") and part not in entry(" stop"):
                    self._route(term, "part", self.index[part], part)
        elif not exact.count and not term.word.tags:
            for stem in respellings(self.index, term.word.stem):
                self._route(term, "respelt", self.index[stem], said)

    def _with_meanings(self) -> list[Term]:
        terms = list(self._words)
        at = {p: term for term in terms if term.word for p in range(term.start, term.end)}

        def terms_at(start: int, end: int) -> list[Term]:
            return list(dict.fromkeys(at[p] for p in range(start, end) if p in at))

        for start, end, other in self.names.others_for(self.text):
            pieces, senses = name_cues(other)
            for term in terms_at(start, end) if pieces else ():
                self._route(term, "alias", self._holding(pieces), f"{term.text} = {other}")
                self._route(term, "alias", self.index[senses], f"{term.text} = {other}")
        times_used: dict[object, int] = {}
        for name in ("concepts", "asks", "synonyms"):
            for start, end, label in self.text.found(name)[:_MOST_READ]:
                touched = terms_at(start, end)
                if not touched and name == "asks":  # all stop words, as in "what do I do"
                    terms += self._only_asked(start, end, label)
                touched = [term for term in touched if term.rarity]
                is_light = len(touched) == 1 and _is_light(touched[0], end - start)
                if touched and (name == "asks" or not is_light):
                    self._route_meaning(touched, self.text.folded[start:end], label, times_used)
        for term in terms:
            term.routes.sort(key=lambda route: (RUNG[route[0]], -route[1]))
        if len(terms) > _MOST_TERMS:
            terms.sort(key=lambda term: -max((route[1] for route in term.routes), default=0))
        return terms[:_MOST_TERMS]

    def _only_asked(self, start: int, end: int, label: str) -> list[Term]:
        """Such words hint at the sort of answer, and are the subject when nothing else is."""
        term = Term(self.text.folded[start:end], start, end)
        concept = cues.meaning(label)[1]
        has_subject = bool(self.days) or any(word.rarity for word in self._words)
        term.rarity = 0.0 if has_subject else 1.0
        self._route(
            term, "asked" if has_subject else "member", self.index[cues.CONCEPT + concept], concept
        )
        return [term] if len(self._words) > 1 or not self.days else []

    def _route_meaning(
        self, terms: list[Term], said: str, label: str, times_used: dict[object, int]
    ) -> None:
        concept = cues.meaning(label)[1]
        for term in terms if concept else ():
            term.has_concept = True
        has_plenty = bool(concept) and self.index[cues.CONCEPT + concept].count >= _PLENTY
        unneeded = FARTHEST if has_plenty and "request" not in self.wants else ()
        for feature, cue, shown in meaning_routes(label):
            if feature in unneeded:
                continue
            bitmap = self.index[cue]
            if feature in ("synonym", "member") and isinstance(cue, str):
                self.subject_cues.add(cue)
            if bitmap.count:
                # A topic that a long message keeps coming back to counts more, but not in full.
                times = times_used[feature, cue] = times_used.get((feature, cue), 0) + 1
                amount = self.rarity(bitmap) / times / len(terms)
                for term in terms:
                    term.routes.append((feature, amount, bitmap, shown or said))


def _is_light(term: Term, match_length: int) -> bool:
    """Alone, a word such as "stay" or "find" is seldom meant in the sense it is listed under."""
    return bool(term.word and term.word.is_common) and match_length <= term.end - term.start
