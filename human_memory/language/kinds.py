"""Tell which kind of memory some words make, and what else is to be marked about them."""

from __future__ import annotations

from bisect import bisect_left

from ..records import Dates, Feeling
from .clauses import SELF, YOU
from .persons import DISTANT, name_at, people
from .signs import Signs, is_past_tense
from .tact import CONVENTION, INSTRUCTION, boundary_in, rule_in
from .words import Text

REAL_FEELING = 0.2  # a fainter valence is no feeling
_STRONG_IMPACT = 0.4  # from here a feeling outweighs the event that caused it
_GRIEF = -0.5  # "gone" means dead only when it is said at least this sadly
_LIFE_EVENTS = ("milestone", "grave", "death", "gone")
_VITAL = frozenset(("allergy", "condition", "medicine"))
_PAST_AUXILIARIES = frozenset(("was", "were", "had", "did"))
_VERB_REACH = 4  # the main verb stands among a clause's first few words


class Reading:
    """What the telling clauses say, taken together."""

    __slots__ = ("dates", "feeling", "labels", "marks", "own", "roles", "text", "told")

    def __init__(self, text: Text, told: list[Signs], feeling: Feeling, dates: Dates) -> None:
        self.text, self.told, self.feeling, self.dates = text, told, feeling, dates
        self.roles = people(text)
        self.labels: set[str] = set()  # of every telling clause
        self.own: set[str] = set()  # of those about the speaker
        self.marks: set[str] = set()
        for each in told:
            self._add(each)
        if self.felt:
            self.marks.add("own-feeling")
        if feeling.distress:
            self.marks.add("distress")
        if dates.yearly:
            self.marks.add("yearly")
        if not _VITAL.isdisjoint(self.labels):
            self.marks.update(("protective", "health"))
        if "health" in self.labels:
            self.marks.add("health")

    @property
    def felt(self) -> bool:
        return self.feeling.own and abs(self.feeling.valence) >= REAL_FEELING

    @property
    def impact(self) -> float:
        return abs(self.feeling.valence) * self.feeling.arousal

    def _add(self, each: Signs) -> None:
        found, clause = each.found, each.clause
        labels = found.keys() - _LIFE_EVENTS
        if "code" in found:
            labels -= _VITAL
        if boundary_in(self.text, each):
            labels.add("boundary")
        elif rule := rule_in(self.text, each):
            labels.add("ruling")
            self.marks.add(rule)
        if not found.keys().isdisjoint(_LIFE_EVENTS) and (event := self._life_event(each)):
            labels.add(event)
        if "like" in found and _is_comparison(self.text, each):
            labels.remove("like")
        if "forgiven" in found and not each.affirms("forgiven"):
            labels ^= {"forgiven"}
            labels.add("grudge")
        if clause.wished and "not" not in clause.labels:
            labels.add("wish")
        if _has_past_verb(self.text, each):
            labels.add("did")
        self.labels |= labels
        if clause.subject == SELF or (clause.subject == YOU and not clause.named):
            self.own |= labels

    def _life_event(self, each: Signs) -> str:
        """ "milestone" or "grave", when it really befalls the speaker or someone close."""
        found, clause = each.found, each.clause
        if clause.subject in DISTANT and "own" not in clause.labels and SELF not in clause.labels:
            return ""
        if clause.wished or "code" in found:
            return ""
        close = any(role not in DISTANT for _, _, role in self.roles)
        grieved = "gone" in found and self.feeling.valence <= _GRIEF
        if (close and (each.affirms("death") or grieved)) or each.affirms("milestone"):
            return "milestone"
        return "grave" if each.affirms("grave") else ""


def _is_comparison(text: Text, each: Signs) -> bool:
    """ "Like" is a liking only after its subject or an adverb, not in "tastes like soap"."""
    start, end, _ = each.found["like"]
    if text.folded[start:end] != "like" or start == each.clause.opening:
        return False
    before = text.words[bisect_left(text.starts, start) - 1].text
    return not before.endswith("ly") and before not in ("i", "we", "not", "do", "also", "quite")


def _has_past_verb(text: Text, each: Signs) -> bool:
    first = bisect_left(text.starts, each.clause.opening)
    if text.shape[each.clause.end - 1] == "H":
        return False
    before = ""
    for word in text.words[first : first + _VERB_REACH]:
        if word.text in _PAST_AUXILIARIES:
            return True
        if word.text in ("is", "am", "are", "been", "feel", "feeling") or not word.text.isalnum():
            return False
        if is_past_tense(word) and before not in ("a", "the", "my", "so"):
            return True
        before = word.text
    return False


def kind_of(reading: Reading) -> str:
    """The first rule that fits decides, so they run from the most to the least specific."""
    for rule in (_asked_of_assistant, _hurt, _turning_point, _ahead, _standing, _passing):
        if kind := rule(reading):
            return kind
    return "fact"


def marks_of(reading: Reading, kind: str) -> frozenset[str]:
    marks, labels = reading.marks, reading.labels
    if kind == "goal" and (reading.dates.due or "plan" in labels or "note" in labels):
        marks.add("promise")
    if "milestone" in labels and kind not in ("boundary", "grudge"):
        marks.add("milestone")
    if kind == "fact" and "code" in labels and INSTRUCTION not in marks and _is_ours(reading):
        marks.add(CONVENTION)
    return frozenset(marks)


def _is_ours(reading: Reading) -> bool:
    """A fact about code is the project's, unless it is about the speaker: "my editor is Vim"."""
    return not any(word.text in ("i", "my", "我") for word in reading.text.words)


def _asked_of_assistant(reading: Reading) -> str:
    if reading.feeling.distress:
        return "emotion"
    if "boundary" in reading.labels:
        return "boundary"
    return "preference" if "ruling" in reading.labels and "identity" not in reading.labels else ""


def _hurt(reading: Reading) -> str:
    labels = reading.labels
    if "forgiven" in labels and "grudge" not in labels:
        return "relationship"
    lingers = "wronged" in labels and "still" in labels and reading.feeling.valence < 0
    return "grudge" if "grudge" in labels or (lingers and _involves_someone(reading)) else ""


def _involves_someone(reading: Reading) -> bool:
    return (
        bool(reading.roles) or "other" in reading.text.labels("grammar") or bool(name_in(reading))
    )


def _turning_point(reading: Reading) -> str:
    labels = reading.labels
    if "milestone" not in labels and "grave" not in labels:
        return ""
    if reading.dates.due or "aim" in labels:
        return ""
    happened = "done" in labels or "did" in labels
    if not happened and not _VITAL.isdisjoint(labels):
        return ""
    if reading.felt and reading.impact >= _STRONG_IMPACT / 2:
        return "emotion"
    return "event" if happened or "milestone" in labels else ""


def _ahead(reading: Reading) -> str:
    labels, dates = reading.labels, reading.dates
    if dates.yearly or ("habit" in labels and "aim" not in labels and "note" not in labels):
        return ""
    if dates.due:
        return "goal"
    if not _VITAL.isdisjoint(labels) or "like" in labels or "spell" in labels and reading.felt:
        return ""
    if "did" in labels and "aim" not in labels and "ahead" not in labels:
        return "goal" if "plan" in labels and not reading.felt else ""
    intended = not reading.own.isdisjoint(("aim", "plan", "wish"))
    return "goal" if intended or "ahead" in labels else ""


def _standing(reading: Reading) -> str:
    """What holds from day to day: who people are, what they like and what they do."""
    labels, own = reading.labels, reading.own
    happened = "did" in labels or "done" in labels
    if "allergy" in labels or "condition" in labels:
        return "relationship" if reading.roles and _VITAL.isdisjoint(own) else "identity"
    if "identity" in own:
        return "identity"
    if "like" in labels and not ("did" in labels and reading.dates.happened):
        return "preference"
    moody = reading.felt and ("spell" in labels or "feel" in labels)
    if "habit" in labels and not moody and not reading.dates.happened:
        return "habit"
    if not moody and _says_who_speaker_is(reading, happened):
        return "identity"
    if reading.roles and "tie" in labels and not reading.dates.happened and not reading.felt:
        return "relationship"
    return "habit" if "medicine" in own and not happened else ""


def _says_who_speaker_is(reading: Reading, happened: bool) -> bool:
    own = reading.own
    if "am" in own:
        return not reading.felt and not reading.roles or "trait" in own
    if "self-is" in own:
        return not reading.felt and not (reading.dates.happened and "new" not in own)
    if "trait" in own:
        return not (happened and reading.dates.happened) and not reading.roles
    return _gives_name_or_age(reading)


def _gives_name_or_age(reading: Reading) -> bool:
    """ "I'm Priya", "I am 74", "Diego here"."""
    text = reading.text
    words = [word.text for word in text.words[:5]]
    for index in range(1, len(words)):
        if words[index - 1] == "am" or words[index - 2 : index] == ["this", "is"]:
            return bool(name_at(text, index)) or (words[index].isdigit() and len(words[index]) == 2)
    return words[1:2] == ["here"] and bool(name_at(text, 0))


def _passing(reading: Reading) -> str:
    labels = reading.labels
    happened = "did" in labels or "done" in labels or bool(reading.dates.happened)
    if reading.felt:
        if "spell" in labels or "feel" in labels or not _has_cause(reading):
            return "mood"
        return "emotion" if reading.impact >= _STRONG_IMPACT else "event" if happened else "mood"
    if "spell" in reading.own and "did" not in labels and "code" not in labels:
        return "mood"
    if happened and ("did" in labels or "lies" not in labels):
        return "event"
    return (
        "relationship"
        if any(each.clause.subject != SELF for each in reading.told) and reading.roles
        else ""
    )


def _has_cause(reading: Reading) -> bool:
    """Whether something happened, beyond the feeling itself."""
    text = reading.text
    feelings = {at for start, end, _ in text.found("emotion") for at in range(start, end)}
    others = sum(
        not word.is_stop and word.text.isalnum() and start not in feelings
        for word, start in zip(text.words, text.starts, strict=True)
    )
    return others > 2


def name_in(reading: Reading) -> str | None:
    """The first personal name in the telling clauses."""
    text = reading.text
    for each in reading.told:
        for start, end, label in each.clause.marks:
            if label == "name":
                return text.folded[start:end]
        first = bisect_left(text.starts, each.clause.start)
        for index in range(first, bisect_left(text.starts, each.clause.end)):
            if name := name_at(text, index):
                return name
    return None
