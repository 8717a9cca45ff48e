"""Tell which kind of memory some words make, and what else is to be marked about them."""

from __future__ import annotations

from .clauses import OTHER, SELF, YOU
from .evidence import speaks_of_self
from .leanings import OUTCOMES, leanings
from .persons import DISTANT, name_at
from .reading import Reading
from .signs import VITAL, Signs, has_past_verb, word_range
from .tact import BOUNDARY, CONVENTION, INSTRUCTION
from .turns import turn_in

_STRONG = 0.75  # from this valence on, a feeling outweighs the event that caused it
_OVERWHELMING = 0.85  # and from this one, even when it is told calmly and of no one
_BARE_FEELING = 2  # words beside the feeling itself that still give it no cause
_BARE_TRAIT = 6  # words in a clause that does no more than name a trait: "retired nurse here"
_STATES = ("lies", "span", "jotting")  # how things stand, whatever the tense
# By how many tenths of a logit a leaning must beat the rules. It needs more for a kind that
# hardly fades, and for one that fades in days.
_LEAD = 10
_LEADS = {"identity": 15, "grudge": 15, "boundary": 20, "event": 20}
_PLAINLY_SAID = {  # the signs that no leaning outweighs
    "identity": VITAL | {"identity"},
    "preference": frozenset(("like",)),
    "mood": frozenset(("spell",)),
}
_MARKING_LABELS = frozenset(("milestone", INSTRUCTION, CONVENTION))
_SPEAKER = frozenset(("i", "my", "我"))


def kind_of(reading: Reading) -> str:
    """The first rule that fits decides, so they run from the most to the least specific."""
    if reading.feeling.distress:
        return "emotion"
    if not reading.told:
        return _feeling(reading) or "fact"
    if kind := _demand(reading) or _hurt(reading) or _lasting_turn(reading):
        return kind
    kind = _turning_point(reading) or _ahead(reading)
    if kind and (kind != "goal" or reading.dates.due or "chore" in reading.labels):
        return kind
    return _reconsidered(
        reading, kind or _standing(reading) or _feeling(reading) or _plain(reading)
    )


def _reconsidered(reading: Reading, kind: str) -> str:
    """The looser rules give way where the words plainly lean to another kind."""
    if kind in _PLAINLY_SAID and not _PLAINLY_SAID[kind].isdisjoint(reading.own):
        return kind
    totals = leanings(reading.text, reading.feeling, reading.dates)
    if not totals:
        return kind
    most = max(totals[1:])
    rival = OUTCOMES[totals.index(most, 1)]
    lead = most - totals[OUTCOMES.index(kind)]
    return rival if lead > _LEADS.get(rival, _LEAD) and _could_be(reading, rival) else kind


def _could_be(reading: Reading, kind: str) -> bool:
    """Kinds that are acted on later need more than a leaning."""
    labels = reading.labels
    if kind == "grudge":
        return "forgiven" not in labels and reading.feeling.valence <= 0
    if kind == "boundary":
        about = {each.clause.subject for each in reading.told if each.clause.named}
        refuses = "stop" in labels or any("not" in each.clause.labels for each in reading.told)
        return refuses and labels.isdisjoint(("did", "code", "allow")) and about <= {SELF, YOU}
    if kind == "goal":
        return "did" not in labels and "arranged" not in labels and not reading.dates.yearly
    if kind == "preference":  # and not a mere comparison, as "tastes like soap" is
        return "like" in labels or not any("like" in each.found for each in reading.told)
    if kind == "habit":
        return "rule" not in labels  # what one should do is not yet what one does
    if kind == "identity":
        named = any(speaks_of_self(each.clause) for each in reading.told)
        return bool(reading.own) and (named or not labels.isdisjoint(("trait", "works", "am")))
    return True


def marks_of(reading: Reading, kind: str) -> frozenset[str]:
    labels = reading.labels
    marks = labels & _MARKING_LABELS
    if reading.has_own_feeling:
        marks.add("own-feeling")
    if reading.feeling.distress:
        marks.add("distress")
    if reading.dates.yearly:
        marks.add("yearly")
    if kind in ("boundary", "grudge"):
        marks.discard("milestone")
    if not VITAL.isdisjoint(labels):
        marks.update(("protective", "health"))
    elif "health" in labels and not _is_only_disgust(reading):
        marks.add("health")
    if _is_promise(reading, kind):
        marks.add("promise")
    if "code" in labels and kind in ("fact", "habit") and not _says_i(reading):
        marks.add(CONVENTION)
    return frozenset(marks)


def _is_only_disgust(reading: Reading) -> bool:
    """The retching of 我讨厌香菜，闻到就想吐 is no symptom."""
    ill = (each.found for each in reading.told if "health" in each.found)
    return "like" in reading.labels and all("disgust" in found for found in ill)


def _is_promise(reading: Reading, kind: str) -> bool:
    """A debt stays a fact, and is still to be paid."""
    labels = reading.labels
    if kind == "goal":
        return bool(reading.dates.due) or "aim" not in labels
    return kind == "fact" and "plan" in labels and turn_in(reading)[0] == "owes"


def _says_i(reading: Reading) -> bool:
    """ "My editor is Vim" follows the speaker from project to project."""
    return any(word.text in _SPEAKER for word in reading.text.words)


def _demand(reading: Reading) -> str:
    labels = reading.labels
    if BOUNDARY in labels:
        return "boundary"
    ruled = INSTRUCTION in labels or CONVENTION in labels
    return "preference" if ruled and "identity" not in labels else ""


def _hurt(reading: Reading) -> str:
    labels = reading.labels
    if "grudge" in labels:
        return "grudge"
    if "forgiven" in labels:
        return "event" if _involves_someone(reading) else ""  # it says who nobody is
    lingers = "wronged" in labels and "still" in labels and reading.feeling.valence < 0
    return "grudge" if lingers and _involves_someone(reading) else ""


def _involves_someone(reading: Reading) -> bool:
    text = reading.text
    by_pronoun = OTHER in text.labels("grammar") or "them" in text.labels("settling")
    return bool(reading.roles or by_pronoun or reading.first_name())


def _lasting_turn(reading: Reading) -> str:
    """A move, a new job, a new habit, a break-up or a debt is still so when the news is old."""
    if not reading.text.found("turns"):
        return ""
    turn, kind = turn_in(reading)
    return "" if turn == "switched" and not VITAL.isdisjoint(reading.labels) else kind


def _turning_point(reading: Reading) -> str:
    labels = reading.labels
    if ("milestone" not in labels and "grave" not in labels) or reading.dates.due:
        return ""
    if "aim" in labels or "ahead" in labels or ("self-is" in labels and not reading.felt):
        return ""
    ill = not VITAL.isdisjoint(labels)
    if reading.felt and (reading.happened or not ill or "!" in reading.text.folded):
        return "emotion"
    if ill and not reading.dates.happened:
        return ""
    return "event" if reading.happened or "milestone" in labels else ""


def _ahead(reading: Reading) -> str:
    labels, dates = reading.labels, reading.dates
    if dates.yearly or ("habit" in labels and "aim" not in labels and "note" not in labels):
        return ""
    if "unwilling" in labels and "plan" not in labels and "ahead" not in labels:
        return ""
    if dates.due:
        return "" if reading.felt and not _has_cause(reading) else "goal"
    if "arranged" in labels and labels.isdisjoint(("aim", "ahead")) and _is_all_arranged(reading):
        return ""
    if not ("aim" in labels or "plan" in labels or "wish" in labels or "ahead" in labels):
        return ""
    if not VITAL.isdisjoint(labels) or "like" in labels or "identity" in labels:
        return ""
    if (
        reading.felt
        and "plan" not in labels
        and "aim" not in labels
        and ("did" in labels or "spell" in labels)
    ):
        return ""
    intended = not reading.own.isdisjoint(("aim", "plan", "wish"))
    return "goal" if intended or "ahead" in labels else ""


def _is_all_arranged(reading: Reading) -> bool:
    """牙医终于约好了 keeps a promise, and makes none."""

    def is_done(each: Signs) -> bool:
        found, clause = each.found, each.clause
        if found["plan"][:2] != found.get("arranged", ())[:2]:
            return False
        ends_done = reading.text.folded[clause.end - 1] in "了啦"
        return ends_done or has_past_verb(reading.text, clause)

    return all(is_done(each) for each in reading.told if "plan" in each.found)


def _standing(reading: Reading) -> str:
    """What holds from day to day: who people are, what they like and what they do."""
    labels, own, dated = reading.labels, reading.own, bool(reading.dates.happened)
    if "allergy" in labels or "condition" in labels:
        return "relationship" if reading.roles and VITAL.isdisjoint(own) else "identity"
    if "identity" in own or ("identity" in labels and _calls_speaker(reading)):
        return "identity"
    if "like" in labels and not ("did" in labels and dated):
        is_anothers = "like" not in own and not _says_i_likes(reading)
        return "relationship" if is_anothers and _is_about_someone(reading) else "preference"
    low = reading.felt and reading.feeling.valence < 0
    if reading.felt and ("spell" in labels or "feel" in labels or (low and "habit" in labels)):
        return ""
    if "habit" in labels and not ("done" in labels and dated):
        return "habit"
    if "avoid" in labels:
        return "preference"
    if "forgiven" not in labels and _says_who_speaker_is(reading):
        return "identity"
    if _says_who_another_is(reading):
        return "relationship"
    return "identity" if "medicine" in own and not reading.happened else ""


def _says_i_likes(reading: Reading) -> bool:
    """The cat of 比起猫我更喜欢狗 only looks like the subject."""
    return any(
        label == SELF and start > each.clause.opening
        for each in reading.told
        for start, _, label in each.clause.marks
        if "like" in each.found
    )


def _is_about_someone(reading: Reading) -> bool:
    """Whether someone close is a subject, or someone is known by both role and name."""
    about = {each.clause.subject for each in reading.told}
    close = any(role in about and role not in DISTANT for _, _, role in reading.roles)
    return close or (bool(reading.roles) and bool(reading.first_name()))


def _calls_speaker(reading: Reading) -> bool:
    """Someone else is the subject of "everyone calls me Tom", but the name is the speaker's."""
    for each in reading.told:
        start, end, _ = each.found.get("identity", (0, 0, ""))
        if any(pronoun in reading.text.folded[start:end] for pronoun in ("我", " me", "my ")):
            return True
    return False


def _says_who_speaker_is(reading: Reading) -> bool:
    own = reading.own
    if "am" in own or ("as" in own and "trait" in own):
        return "trait" in own or "naming" in reading.labels or not (reading.felt or reading.roles)
    if "self-is" in own:
        return not reading.felt or "trait" in own
    if "span" in own and not reading.felt and ("trait" in own or "works" in own):
        return not reading.dates.happened
    if "trait" in own or "works" in own:
        return not (reading.felt or "day" in own or "did" in own) and _is_bare_statement(reading)
    return _gives_name_or_age(reading)


def _is_bare_statement(reading: Reading) -> bool:
    for each in reading.told:
        found, clause = each.found, each.clause
        if "trait" in found and "done" not in found:
            words = word_range(reading.text, clause.opening, clause.end)
            if clause.named or len(words) <= _BARE_TRAIT:
                return True
        elif "trait" in found or "works" in found:
            return (
                "lasting" in found
                or "milestone" in found
                or ("is" in found and "done" not in found)
            )
    return False


def _gives_name_or_age(reading: Reading) -> bool:
    """As in "I'm Priya", "I am 74", "this is Margaret" and "Diego here"."""
    text = reading.text
    if text.shape[0] == "H":
        return False
    words = [word.text for word in text.words[:5]]
    for index in range(2, len(words)):
        if words[index - 2 : index] in (["i", "am"], ["this", "is"]):
            is_age = words[index].isdigit() and len(words[index]) == 2
            return is_age or text.cased[text.starts[index] : text.ends[index]].istitle()
    return words[1:2] == ["here"] and bool(name_at(text, 0))


def _says_who_another_is(reading: Reading) -> bool:
    labels = reading.labels
    if "naming" in labels and "did" not in labels and "code" not in labels:
        return True
    if reading.dates.happened or "day" in labels:
        return False
    if not reading.roles:
        return "tie" in labels and ("person" in labels or _is_with_someone(reading))
    return "tie" in labels and not (reading.felt and reading.happened)


def _is_with_someone(reading: Reading) -> bool:
    """As in "me and Yuki grew up together"."""
    folded = reading.text.folded
    return (folded.startswith("me and ") or " and i " in folded) and bool(reading.first_name())


def _feeling(reading: Reading) -> str:
    labels = reading.labels
    if not reading.felt:
        return "mood" if "spell" in reading.own and "feel" in reading.own else ""
    if "spell" in labels or "habit" in labels or not _has_cause(reading):
        return "mood"
    if abs(reading.feeling.valence) >= _STRONG and (reading.roles or _is_excited(reading)):
        return "emotion"
    return "event" if reading.happened and "feel" not in labels else "mood"


def _is_excited(reading: Reading) -> bool:
    return (
        "!" in reading.text.folded
        or "new" in reading.labels
        or abs(reading.feeling.valence) >= _OVERWHELMING
    )


def _has_cause(reading: Reading) -> bool:
    """Whether something happened, beyond the feeling itself."""
    if "did" in reading.labels:
        return True
    text = reading.text
    feelings = {at for start, end, _ in text.found("emotion") for at in range(start, end)}
    others = sum(
        not word.is_stop and word.text.isalnum() and start not in feelings
        for word, start in zip(text.words, text.starts, strict=True)
    )
    return others > _BARE_FEELING


def _plain(reading: Reading) -> str:
    labels = reading.labels
    if "spell" in reading.own and labels.isdisjoint(("did", "code")) and reading.feeling.valence:
        return "mood"
    if "unwilling" in reading.own and "manner" in labels:
        return "mood"
    if reading.dates.happened and "did" in labels:
        return "event"
    if labels.isdisjoint(_STATES) and (reading.happened or "day" in labels):
        return "event"
    return "relationship" if _is_about_someone(reading) and not reading.felt else "fact"
