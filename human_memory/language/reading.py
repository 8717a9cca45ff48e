"""Sum up what the telling clauses of a text say, for the rules of kind and importance."""

from __future__ import annotations

from ..records import Dates, Feeling
from .clauses import SELF, YOU
from .persons import DISTANT, name_at, people
from .signs import Signs, has_past_verb, is_chore, word_before, word_range
from .words import Text

_REAL_FEELING = 0.2  # a fainter valence is no feeling
_PLAIN_FEELING = 0.55  # a feeling with no name must be this strong to decide the kind
_GRIEF = -0.5  # "gone" means dead only when it is said at least this sadly
_MOST_ROLES = 8  # the first few people are enough to tell whether anyone close is meant
_DEGREE_WORDS = 2  # "a bit", before a feeling
# The emotions, with no flag after them, whose past participles are states.
_STATES = [[name] for name in ("tiredness", "anxiety", "sadness", "anger", "fear", "calm")]
_LIFE_EVENTS = frozenset(("milestone", "grave", "death", "gone"))
_DEPENDENT = _LIFE_EVENTS | {"like", "forgiven", "trait", "self-is", "per"}
_DETERMINERS = ("my ", "our ", "the ", "a ", "an ")
_BEFORE_LIKE = frozenset(("i", "we", "not", "do", "also", "quite", "still", "just", "both"))


class Reading:
    """The labels of `lexicon/kinds.txt` and `life.txt` that really apply, with feeling and dates.

    Beside those, "did" stands for a verb in the past tense and "wish" for a wish.
    """

    __slots__ = ("dates", "feeling", "felt", "labels", "own", "roles", "text", "told")

    def __init__(self, text: Text, told: list[Signs], feeling: Feeling, dates: Dates) -> None:
        self.text, self.told, self.feeling, self.dates = text, told, feeling, dates
        self.roles = people(text)
        self.felt = self.has_own_feeling and (
            bool(feeling.emotion) or abs(feeling.valence) >= _PLAIN_FEELING
        )
        self.labels: set[str] = set()  # of every telling clause
        self.own: set[str] = set()  # of those about the speaker
        for each in told:
            labels = self._labels_of(each)
            self.labels |= labels
            if each.clause.subject == SELF or (
                each.clause.subject == YOU and not each.clause.named
            ):
                self.own |= labels

    @property
    def has_own_feeling(self) -> bool:
        return self.feeling.own and abs(self.feeling.valence) >= _REAL_FEELING

    @property
    def happened(self) -> bool:
        return "did" in self.labels or "done" in self.labels

    def first_name(self) -> str | None:
        """The first personal name in the telling clauses, folded."""
        for each in self.told:
            for start, end, label in each.clause.marks:
                if label == "name":
                    return self.text.folded[start:end]
            for index in word_range(self.text, each.clause.start, each.clause.end):
                if name := name_at(self.text, index):
                    return name
        return None

    def _labels_of(self, each: Signs) -> set[str]:
        clause = each.clause
        labels = set(each.found)
        if each.demand:
            labels.add(each.demand)
        if "wish" in clause.labels and "not" not in clause.labels:
            labels.add("wish")
        if "done" in labels and _is_no_deed(self.text, each):
            labels.remove("done")
        if has_past_verb(self.text, clause) and not _opens_with_feeling(self.text, each):
            labels.add("did")
            labels.discard("habit")  # "hit every green light", "never saw it"
        if "chore" in labels and is_chore(self.text, each):
            labels.add("plan")
        if not _DEPENDENT.isdisjoint(labels):
            self._settle(each, labels)
        return labels

    def _settle(self, each: Signs, labels: set[str]) -> None:
        """Keep only those labels that hold where their words stand."""
        text, found = self.text, each.found
        if not _LIFE_EVENTS.isdisjoint(labels):
            labels -= _LIFE_EVENTS
            labels.add(self._life_event(each))
        if "per" in labels and "times" in labels and "did" not in labels and "done" not in labels:
            labels.add("habit")
        if "like" in labels and not _is_liking(text, each):
            labels.remove("like")
        if "forgiven" in labels and not each.affirms("forgiven"):
            labels.remove("forgiven")
            labels.add("grudge")
        if "trait" in labels and word_before(text, found["trait"][0]) in ("my", "the", "our"):
            labels.remove("trait")
        if not each.clause.named and text.folded.startswith(_DETERMINERS, each.clause.opening):
            labels.discard("self-is")  # "my passport lives in the drawer"

    def _life_event(self, each: Signs) -> str:
        """A "milestone" or something "grave", when it befalls the speaker or someone close."""
        found, clause = each.found, each.clause
        if clause.subject in DISTANT and not _has_speaker_as_object(each):
            return "grave" if each.affirms("death") else ""
        if clause.wished and not clause.asked:
            return ""
        close = any(role not in DISTANT for _, _, role in self.roles[:_MOST_ROLES])
        grieved = "gone" in found and self.feeling.valence <= _GRIEF
        if (close and (each.affirms("death") or grieved)) or each.affirms("milestone"):
            return "milestone"
        return "grave" if each.affirms("grave") and "code" not in found else ""


def _is_no_deed(text: Text, each: Signs) -> bool:
    """The 了 of 太贵了, 别说了 and 地址错了 tells of nothing that happened to anyone."""
    start, end, _ = each.found["done"]
    clause = each.clause
    if text.folded[start:end] != "了" or end != clause.end or clause.named:
        return False
    before = text.folded[clause.opening : start]
    return "太" in before or before.startswith("别") or before.endswith(("错", "对"))


def _opens_with_feeling(text: Text, each: Signs) -> bool:
    """ "Drained today" and "kinda bored" only look like the past tense."""
    clause = each.clause
    if clause.named:
        return False
    for start, end, label in text.found("emotion"):
        if clause.opening <= start < clause.end:
            is_felt = label.split()[2:] in _STATES and text.folded[start:end].endswith("ed")
            return is_felt and len(word_range(text, clause.opening, start)) <= _DEGREE_WORDS
    return False


def _has_speaker_as_object(each: Signs) -> bool:
    """As in "my boss fired me" and 老板把我开除了, where the first "my" only says whose boss."""
    clause = each.clause
    return any(
        label in (SELF, "own") and start > clause.opening for start, _, label in clause.marks
    )


def _is_liking(text: Text, each: Signs) -> bool:
    """Not so in "tastes like soap" or "a love song"."""
    start, end, _ = each.found["like"]
    written, before = text.folded[start:end], word_before(text, start)
    if written == "like" and start != each.clause.opening:
        return before.endswith("ly") or before in _BEFORE_LIKE
    return written not in ("love", "hate", "fancy") or before not in ("a", "the")
