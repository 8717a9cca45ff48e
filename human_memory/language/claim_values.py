"""The ways in which one claim that holds replaces another, by giving a new value."""

from __future__ import annotations

from .claim_parts import (
    KIND,
    LEFT,
    NAMED,
    PLACE,
    PURPOSE,
    THINGS,
    Parts,
    alike,
    conflict,
    covered,
    refers,
    same_owner,
    shared,
    specific,
)
from .claim_terms import (
    DETAIL,
    MEASURES,
    NUMBER,
    OCCASIONS,
    ONE,
    PROFESSIONS,
    PROGRESS,
    ROLE,
    STATE,
    TOOL,
    TOPIC,
)
from .cues import lineage

_LONGEST_NAME = 3  # in terms; a longer value is a remark about the thing
_HOMES = frozenset(("place", "residence", "dwelling"))  # concepts
_PAYMENTS = frozenset(("#rent", "#salary", "#debt"))
_COURTING = frozenset(("!love:dating", "!love:engaged"))
_COMMITTED = frozenset(("!love:engaged", "!love:married"))
_EXACT_SLOTS = frozenset(("email", "handle", "pronouns"))  # two of them may differ in one word
_LOOSE_SLOTS = frozenset(("occupation", "name"))  # people have a second one without saying so


def replaces(now: Parts, was: Parts) -> bool:
    if moves_on(now, was):
        return True
    return not _is_same_place(now, was) and (
        _fills_slot(now, was)
        or _switches_tool(now, was)
        or changes_detail(now, was)
        or _leaves(now, was)
        or _switches_kind(now, was)
        or _gives_new_value(now, was)
        or _takes_title(now, was)
    )


def differs(now: Parts, was: Parts, sorts: str | tuple[str, ...]) -> bool:
    """Whether, in a class that both give, neither's members are all among the other's."""
    for name, new in now.members.items():
        old = was.members.get(name)
        if old and name.startswith(sorts) and not (new <= old or old <= new):
            return True
    return False


def moves_on(now: Parts, was: Parts) -> bool:
    """Single, engaged, married: another state of the same kind."""
    for name, members in now.members.items():
        previous = was.members.get(name, members)
        if name[0] != STATE or not members.isdisjoint(previous):
            continue
        if members <= _COMMITTED and now.dates and (now.noted("become") or "%soon" in now.members):
            continue  # only the day of a wedding is set
        if members <= _COURTING and previous & _COMMITTED:  # likelier a memory of how it began
            continue
        if (now.owner and not shared(now.owner, was.terms)) or (
            name == "!feud" and conflict(now.topic, was.topic)
        ):
            continue
        is_of_two = len(specific(now.head)) > 1 and (now.head[1][0] == ROLE or now.noted("with"))
        if is_of_two and not now.noted("me") and not covered(now.head[:2], was.terms):
            continue  # 小美和男朋友分手了
        if now.noted("with") and now.words and was.words:
            return bool(shared(now.words, was.words))
        return not was.owner or same_owner(now, was) or name == "!love"
    return False


def _fills_slot(now: Parts, was: Parts) -> bool:
    """Another value for what there is one of: an address, an employer, a landlord."""
    tools = {name[1:] for name in (*now.members, *was.members) if name[0] == TOOL}
    slots = (now.slots & was.slots) | ((now.slots | was.slots) & tools)
    slots &= now.attributes & was.attributes
    if not slots or not same_owner(now, was) or now.noted("like") or was.noted("like"):
        return False
    if now.noted(NAMED) or was.noted(NAMED):
        is_named = now.noted("is") and now.noted(NAMED, "proper")
        return not shared(now.words, was.words) and (now.signals_change or is_named)
    if not now.noted("me") and any(
        term[0] == ONE and term[1:] not in slots for term in now.head[:1]
    ):
        return False  # "my team is based in Austin"
    if not was.value or not _gives_value(was, now) or shared(now.head, was.value):
        return False
    if slots & _EXACT_SLOTS:
        return not covered(now.value, was.value) and (now.signals_change or now.noted("is"))
    telling = [term for term in now.value if term.startswith((TOOL, "%city"))] or now.value
    if shared(telling, was.value):
        return "residence" not in slots and differs(now, was, (TOOL, DETAIL))
    if "residence" in slots and not _may_be_home(now):
        return False
    if "employer" in slots and not _may_be_employer(now):
        return False
    if now.noted("become", "change"):
        return len(now.value) <= _LONGEST_NAME + 1 or bool(now.members) or now.noted("proper")
    return _is_rival_value(now, was, slots)


def _gives_value(was: Parts, now: Parts) -> bool:
    """Whether the old claim gave the attribute a value, rather than only mentioning it."""
    if was.noted("plan"):
        return now.noted("become", "change") and len(was.words) < _LONGEST_NAME
    return was.noted("me", "is", "proper") or len(was.words) < _LONGEST_NAME


def _may_be_home(now: Parts) -> bool:
    """Not "moved to the living room", nor "moved to tears"."""
    kinds = [lineage(note[1:]) for note in now.notes if note[0] == KIND]
    named = now.noted("proper") or bool(now.members)
    return named or all(not _HOMES.isdisjoint(concepts) for concepts in kinds)


def _is_same_place(now: Parts, was: Parts) -> bool:
    """Whether one lies within the other, as Brooklyn does in New York."""
    paths = sorted(note for note in (*now.notes, *was.notes) if note[0] == PLACE)
    if len(paths) < 2 or not paths[1].startswith(paths[0]):
        return False
    wider = now if paths[0] in now.notes else was  # 杭州滨江 is narrower than the listed 杭州
    return not (wider.words and any(name.startswith(THINGS) for name in wider.members))


def _may_be_employer(now: Parts) -> bool:
    """Not "started at 9", nor "first day at the gym"."""
    if now.words or "!work:working" in now.terms:
        return now.slots <= {"employer", "occupation", "team"} or bool(now.words)
    return not now.numbers


def _is_rival_value(now: Parts, was: Parts, slots: set[str]) -> bool:
    """Leeds replaces York, but "a small flat" replaces neither."""
    if not 0 < len(now.value) <= _LONGEST_NAME:
        return False
    same_classes = now.members.keys() == was.members.keys()
    if now.signals_change:
        is_nickname = slots == {"name"} and now.value == now.words and len(now.words) == 1
        return is_nickname or now.has_name() or (same_classes and bool(now.members))
    if slots <= _LOOSE_SLOTS or len(was.value) > _LONGEST_NAME or slots - (now.slots & was.slots):
        return False
    return same_classes and (bool(now.members) or (now.has_name() and was.has_name()))


def _switches_tool(now: Parts, was: Parts) -> bool:
    """Another editor, bank or tone of reply."""
    if not differs(now, was, TOOL):  # but it may be another version of the same
        tools = [term for term in now.terms if term[0] == TOOL]
        renumbered = now.noted("become") and not now.topic and differs(now, was, NUMBER[:-1])
        return renumbered and bool(tools) and covered(tools, was.terms)
    if not now.signals_change:
        stated = "#reply" in now.topic or (now.noted("is") and was.noted("is"))
        return stated and bool(now.topic) and alike(now.topic, was.topic)
    if was.noted("like") and not now.noted("like"):
        return False
    if now.noted(PURPOSE) and now.words and not shared(now.words, was.words):
        return now.noted("become") and not was.words  # one database for logs, one for billing
    if now.noted("become"):
        return not (now.owner and (was.words or was.noted("me"))) or same_owner(now, was)
    if not now.words or shared(now.words, was.words):
        return True
    return now.noted("has") and not was.words


def changes_detail(now: Parts, was: Parts) -> bool:
    """Another number, date or colour for the same thing, or its repair."""
    redated = now.noted("become") and was.dates and not now.dates <= was.dates
    if not (redated or differs(now, was, DETAIL)) or "%quest:open" in now.terms:
        return False
    if _misses_the_subject(now, was):
        return False
    common = shared(now.topic, was.topic)
    if "employer" in was.slots - now.slots and MEASURES.isdisjoint(common):
        return False  # a team's new hours leave the job
    if len(common) == 1 and len(common[0]) == 1 and not now.noted("has", "become"):
        return False  # a lone character is mostly a verb or an adverb
    if not common or now.noted("like") or was.noted("like"):
        return now.noted("sole") and was.noted("sole") and not conflict(now.topic, was.topic)
    if (now.owner and not shared(now.head, was.terms)) or is_another_kind(now, was):
        return False
    progress = any(name in now.members for name in PROGRESS)
    if now.signals_change or progress:
        head = specific(now.head)
        if redated and was.noted("plan") and now.words:  # an errand is an appointment
            return covered(now.words, was.terms)
        if len(head) > 1 and head[-2] in MEASURES and not covered(head[-1:], was.terms):
            return False  # a birthday party is not a birthday
        about = refers(now.topic, was) or (bool(head) and covered(head, was.terms))
        return about and len(now.words) - len(shared(now.words, was.words)) <= 1 + progress
    if not _PAYMENTS.isdisjoint(common) and now.noted("at") != was.noted("at"):
        return False  # the day it is paid on is not the amount
    attributes = {term for term in common if term[0] in (ONE, TOPIC)} - OCCASIONS
    stated = now.noted("is", "at", "start") or bool(attributes)
    return stated and covered(now.topic, was.topic) and covered(was.words, now.topic)


def _misses_the_subject(now: Parts, was: Parts) -> bool:
    """Whether the old claim says what something is, and the new one does not name that thing."""
    is_scheduled = was.noted("at", "measured") or bool(was.dates - was.numbers)
    if is_scheduled or not was.noted("is") or not was.owner:
        return False
    return len(was.body) > 1 and not shared(was.owner[-1:], now.terms)


def is_another_kind(now: Parts, was: Parts) -> bool:
    """Whether one noun is qualified in two ways: a team review is not a salary review."""
    new, old = (
        [term for term in parts.head if term[0] not in (DETAIL, ONE)] for parts in (now, was)
    )
    if min(len(new), len(old)) < 2 or not covered(new[-1:], old[-1:]):
        return False
    return not shared(new[:-1], was.terms) and not shared(old[:-1], now.terms)


def _leaves(now: Parts, was: Parts) -> bool:
    """It says what it switched from."""
    if not now.noted("become") or was.noted("like") or "hometown" in was.slots:
        return False
    if was.noted(NAMED):  # "Tom replaced Karen as my boss"
        return all(LEFT + term in now.notes for term in was.terms[:2])
    if was.noted("me") and now.owner and not same_owner(now, was):
        return False
    left = specific([note[1:] for note in now.notes if note[0] == LEFT])
    named = [term for term in left if term[0] != ONE]  # 从入职到现在 leaves nothing
    return bool(named) and covered(left, was.terms) and len(was.words) <= _LONGEST_NAME


def _switches_kind(now: Parts, was: Parts) -> bool:
    """From "I play tennis" to "switched to badminton"."""
    by_another = not PROFESSIONS.issuperset(now.head)  # a doctor switches the speaker's pills
    if not now.noted("become") or by_another or len(now.body) != 1 or was.owner:
        return False
    same_concept = any(note[0] == KIND for note in now.notes & was.notes)
    return same_concept and was.noted("has") and not shared(now.terms, was.terms)


def _gives_new_value(now: Parts, was: Parts) -> bool:
    """The X is something else: "the spare key is in the lockbox now"."""
    head = specific(now.head)
    if not head or was.noted(NAMED) or (was.noted("like") and not was.noted("sole")):
        return False
    if now.value and covered(now.value, was.terms):
        return False
    if now.noted("become") and now.value:
        return _becomes(head, now, was)
    was_head = specific(was.head)
    if not (alike(head, was_head) if now.signals_change else head == was_head):
        return False
    if now.noted("change"):
        return was.noted("is") and (bool(was.members) or was.noted("proper"))
    return bool(now.value) and _is_in_same_respect(now, was)


def _takes_title(now: Parts, was: Parts) -> bool:
    """From "my favourite band is Muse" to "Radiohead is my favourite band now"."""
    if not (now.head and was.head and now.noted("is") and was.noted("is", "sole")):
        return False
    if now.noted("sole") != was.noted("sole") or not (now.noted("sole") or now.signals_change):
        return False
    named = was.has_name() or was.noted("sole")
    return named and alike(now.body, was.head) and not shared(now.head, was.terms)


def _is_in_same_respect(now: Parts, was: Parts) -> bool:
    """Two places or two names exclude each other; "yellow" and "clean" do not."""
    both = now.notes & was.notes
    if "sole" in both:
        return True
    if now.members.keys() != was.members.keys() or shared(now.value, was.body):
        return False
    longest = _LONGEST_NAME if now.value[0].isascii() else _LONGEST_NAME - 1
    if max(len(now.value), len(was.body)) > longest:
        return False
    if "at" in both:
        return now.signals_change or ("is" in both and now.noted("proper") == was.noted("proper"))
    named = "proper" in both or (now.signals_change and now.has_name() and was.has_name())
    return "is" in both and named


def _becomes(head: list[str], now: Parts, was: Parts) -> bool:
    """Whether "HEAD changed to ..." is about what the old claim said, and in the same respect."""
    if (now.dates and not was.dates) or is_another_kind(now, was):
        return False
    is_appraisal = was.noted("is") and was.body and all(term[0] == TOPIC for term in was.body)
    if is_appraisal or _misses_the_subject(now, was):  # "drawing is my job" outlasts a new tool
        return False
    if was.noted("me") and was.noted("with") and now.owner and not now.dates:
        return False  # what Priya switches to leaves "I share an office with Priya"
    is_place = now.slots == {"residence"} and was.noted("at")
    if now.slots - was.slots - {"name"} and not is_place:
        return False
    head = [term for term in head if term != "@name"]  # "master was renamed to main"
    if was.head and covered(was.head, head):
        if was.head[-1] in MEASURES and head[-1] != was.head[-1]:
            return False
        swapped = was.noted("has") and alike(head, was.terms)  # Ava traded the violin for drums
        return swapped or was.noted("is", "at") or bool(was.members)
    return covered(head[-1:], was.terms) and refers(head, was)
