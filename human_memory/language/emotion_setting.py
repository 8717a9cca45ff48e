"""Weigh rated words by their setting: whose they are, and whether they are meant as true."""

from __future__ import annotations

from bisect import bisect_left

from .clauses import OTHER, SELF, YOU, Clause, clauses
from .emotion_terms import WEIGHTY, Term, words_between
from .persons import DISTANT, PETS, people
from .words import Match, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# What is left of a word that is...
_UNREAL = 0.2  # only wished, supposed, asked about, studied or acted
_OTHERS = 0.75  # someone else's feeling or fortune
_BYGONE = 0.7  # a feeling that used to be
_CONCEDED = 0.5  # followed by "but" and another rated word
_OVERSHADOWED = 0.12  # pleasant or mild, beside a bereavement

# Roles from people.txt. What befalls the distant does not befall the speaker.
_DISTANT = DISTANT | {YOU}
_MOURNED = PETS | {"grandmother", "grandfather", "mother", "father"}
_POSSESSIVE = ("", "的", "'s ")
_BEREAVEMENT = -0.85  # only deaths are rated this low among events
_STIRRED = 0.55  # a word less arousing than this would thin out the shock of one
_STRONG = 0.4  # a word this unpleasant makes a setting sad
_NEAR = 24  # characters: about four English words, or a Chinese clause
_REACTION_WORDS, _REACTION_REACH = 2, 8  # words in its clause, and characters before it
_REACTIONS = ("", "surprise", "gratitude")
_NOWHERE = 1 << 60


class _Setting:
    """Where the things that colour a clause first stand in it."""

    __slots__ = (
        *("clause", "cues", "folded", "is_coloured", "named"),
        *("person", "role", "speakers", "unreal_from"),
    )

    def __init__(self, text: Text, clause: Clause, persons: list[Match]) -> None:
        self.clause = clause
        self.folded = text.folded
        self.cues: dict[str, int] = {}  # where each label of emotion_settings.txt first stands
        if cues := text.found("emotion_settings"):
            self.cues = {label: start for start, _, label in reversed(_within(cues, clause))}
        self.person: Match | None = None  # who the clause names, other than the speaker
        self.role = clause.subject
        self.speakers: list[int] = []
        self.unreal_from = _NOWHERE
        self.named = named = _within(persons, clause) if persons else ()
        if named:
            self.person = named[0]
        for mark in clause.marks:
            start, end, label = mark
            if label in (SELF, "own"):
                if not (named and _owns_person(named, end)):
                    self.speakers.append(start)
            elif label in ("wish", "suppose"):
                self.unreal_from = min(self.unreal_from, end)
            elif label in (OTHER, YOU) and not (self.person and self.person[0] < start):
                self.person = mark
        self.is_coloured = bool(self.cues or named or clause.asked) or self.unreal_from < _NOWHERE

    def speaker_between(self, start: int, end: int) -> bool:
        return bisect_left(self.speakers, start) < bisect_left(self.speakers, end)

    def is_of_machine(self, term: Term) -> bool:
        machine = self.cues.get("machine", _NOWHERE)
        if term.end <= machine <= term.end + len(" the "):
            return not term.emotion  # "kill the server"
        after_person = not self.person or self.person[0] < machine or self.person[0] > term.start
        return machine < term.start and after_person and not self.speaker_between(machine, term.end)

    def is_unreal(self, term: Term) -> bool:
        if "distress" not in term.flags and self.unreal_from <= term.start:
            return True
        if not term.emotion and "event" not in term.flags:
            return self.clause.asked or "request" in self.cues
        if self.clause.asked and self.role == YOU and not self.speakers:
            return True
        studied = "study" in self.cues and "distress" not in term.flags
        if not (studied or "story" in self.cues) or "view" in term.flags:
            return False
        is_felt = self.speaker_between(term.start - _NEAR, term.end + 2)
        return self._heads("study", term) or not is_felt

    def names_a_kind(self, term: Term) -> bool:
        """As "grief" does in "grief counsellor". "A terrible hotel" is still an opinion."""
        if self.named and self._is_name(term):
            return True
        return (
            bool(term.emotion or "event" in term.flags)
            and "view" not in term.flags
            and self._heads("label", term)
        )

    def _is_name(self, term: Term) -> bool:
        """As in "Joy is my neighbour" and 我们组长叫安然."""
        if term.start == self.clause.opening:
            return self.folded.startswith((" is my ", "'s my ", "是我"), term.end)
        return term.end == self.clause.end and self.folded[term.start - 1] == "叫"

    def _heads(self, label: str, term: Term) -> bool:
        return 0 <= self.cues.get(label, _NOWHERE) - term.end <= 1

    def is_own(self, term: Term) -> bool:
        if self.role == SELF or "view" in term.flags or not (term.emotion or term.flags):
            return True
        if "event" in term.flags:
            return bool(self.speakers) or self._befallen(term) not in _DISTANT
        subject_at = self.person[0] if self.person else self.clause.start
        if not self.clause.named or subject_at >= term.start:
            return True  # a feeling with no subject is the speaker's: 我妈住院了，好担心
        return self.speaker_between(subject_at, term.end + 2)  # "she makes me sad", "annoys me"

    def _befallen(self, term: Term) -> str:
        """The role of whoever is named last before the event, or of the person they belong to."""
        before = bisect_left(self.named, (term.start,))
        if not before:
            return self.role
        start, _, role = self.named[before - 1]
        _, owner_end, owner = self.named[max(0, before - 2)]
        return (
            owner
            if before > 1 and self.folded[owner_end : min(start, owner_end + 4)] in _POSSESSIVE
            else role
        )


def _within(matches: Sequence[Match], clause: Clause) -> Sequence[Match]:
    return matches[bisect_left(matches, (clause.start,)) : bisect_left(matches, (clause.end,))]


def _owns_person(named: Sequence[Match], pronoun_end: int) -> bool:
    """In "my mother", 我妈 and 我的同事 the pronoun only says whose the person is."""
    index = bisect_left(named, (pronoun_end,))
    return index < len(named) and named[index][0] <= pronoun_end + 1


def weigh(text: Text, terms: list[Term]) -> list[Term]:
    """The terms that are feelings here, each marked as the speaker's or not, and scaled."""
    if not terms:
        return terms
    kept: list[Term] = []
    persons = people(text)
    setting = _Setting(text, terms[0].clause, persons)
    for term in terms:
        if term.clause is not setting.clause:
            setting = _Setting(text, term.clause, persons)
        if term.flags and not _applies(text, terms, term, setting):
            continue
        is_set_aside = setting.is_coloured and (
            setting.is_unreal(term) or setting.names_a_kind(term)
        )
        if is_set_aside or (term.start < _REACTION_REACH and _is_reaction(text, term)):
            term.own = False
            term.scale(_UNREAL)
        elif not setting.is_own(term):
            term.own = False
            term.scale(_OTHERS)
        elif term.clause.past and not term.flags & WEIGHTY:
            term.scale(_BYGONE)
        kept.append(term)
    if len(kept) > 1:
        _concede(kept)
        if any(term.flags for term in kept):
            _overshadow(kept)
            _echo(kept)
    return kept


def _applies(text: Text, terms: list[Term], term: Term, setting: _Setting) -> bool:
    """Whether a word with several senses has its rated one here."""
    if "animate" in term.flags and setting.is_of_machine(term):
        return False
    if "loose" in term.flags and "exaggeration" in _text_cues(text, terms):
        term.flags -= {"distress"}
        term.scale(_UNREAL)
    if "personal" not in term.flags:
        return True
    person = setting.person
    if not person or person[1] > term.start or setting.is_of_machine(term):
        return False
    if "soft" not in term.flags:
        return True
    cues = text.found("emotion_settings")
    before = bisect_left(cues, (term.start,))
    _, cue_end, cue = cues[before - 1] if before else person
    lead_end = max(person[1], cue_end if cue in ("lately", "mourning") else 0)
    follows_directly = words_between(text, lead_end, term.start) <= 0
    signs = (follows_directly, setting.role in _MOURNED, "mourning" in _text_cues(text, terms))
    return sum(signs) > 1


def _is_reaction(text: Text, term: Term) -> bool:
    """The first words of "good answer, but I'm vegan" and 绝了，我也是 judge the answer."""
    clause = term.clause
    if term.emotion not in _REACTIONS or clause.start or clause.named:
        return False
    if words_between(text, 0, clause.end) > _REACTION_WORDS or len(clauses(text)) == 1:
        return False
    talk = _within(text.found("talk"), clause)
    return any(label == "filler" and start <= term.start < end for start, end, label in talk)


def _text_cues(text: Text, terms: list[Term]) -> set[str]:
    """The settings named anywhere in the text, with "mourning" if it is plainly sad."""
    cues = text.memo.get("emotion settings")
    if not isinstance(cues, set):
        cues = text.memo["emotion settings"] = text.labels("emotion_settings")
        sad = (t for t in terms if t.emotion in ("sadness", "loneliness") and "soft" not in t.flags)
        if any(term.valence <= -_STRONG for term in sad):
            cues.add("mourning")
    return cues


def _concede(terms: list[Term]) -> None:
    """In "tired but happy" the last word counts for most. Events stand, whatever follows."""
    turned = -1  # the sentence in which a later clause opens with "but"
    for term in reversed(terms):
        if "but" in term.clause.labels:
            turned = term.clause.sentence
        elif term.clause.sentence == turned and not term.flags & WEIGHTY:
            term.scale(_CONCEDED)


def _overshadow(terms: list[Term]) -> None:
    """Kind words about the dead do not make a death a mixed feeling, nor a wedding a grudge."""
    for loss in terms:
        if "grudge" in loss.flags and loss.valence <= -_STRONG:
            for term in terms:
                if term.valence > 0 and (not term.emotion or "event" in term.flags):
                    term.scale(_OVERSHADOWED)
            return
        if loss.valence <= _BEREAVEMENT and "event" in loss.flags and not loss.clause.past:
            for term in terms:
                if term.valence > 0 or term.arousal < _STIRRED:
                    term.scale(_OVERSHADOWED)
            return


def _echo(terms: list[Term]) -> None:
    """Tears and screams beside good news are those of joy."""
    echoes = [term for term in terms if "echo" in term.flags and term.valence < 0]
    if echoes and sum(term.valence for term in terms if "echo" not in term.flags) >= _STRONG:
        for term in echoes:
            term.valence, term.emotion = -term.valence * _OTHERS, "joy"
