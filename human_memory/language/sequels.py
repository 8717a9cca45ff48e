"""Weigh whether a short remark is the sequel to an earlier claim, where no rule has said so.

The rules must parse both. This needs only something that both speak of, and adds up the evidence
for and against with the weights of `sequel_weights.txt`.
"""

from __future__ import annotations

import os
from functools import cache
from itertools import pairwise, product

from ..records import Claim, Value
from .changes import spares
from .claim_parts import NAMED, NEWSWORTHY
from .claim_terms import DETAIL, ONE, OTHER, PROGRESS, STATE, TOOL
from .clauses import SELF
from .cues import parents
from .gists import Gist, Thing, gist
from .sequel_hints import CHANGES

WEIGHTS_PATH = os.path.join(os.path.dirname(os.path.abspath(__file__)), "sequel_weights.txt")

_UNLINKED, _AKIN, _CONCEPT, _PIECE, _WORD = range(5)  # how closely a thing is matched
_SIGNS = CHANGES | frozenset(
    {"turned", "did", "not", "also", "still", "plan", "unreal", "once", "often", "skip", "lapse"}
    | {"passing", "same", "beside", "mooted", "bygone", "others", "part", "behalf", "parted"}
)
_OLD_SIGNS = frozenset(("like", "plan", "often", "is", "has", "did", "sole", "still", "now"))
_SORTS_OF_CHANGE = {  # the most telling first
    "ending": ("stop", "dead", "no-longer"),
    "switch": ("become", "fix", "learnt"),
    "closing": ("close", "finish", "ceased"),
    "change": ("change", "altered"),
    "state": ("now", "since"),
    "arrival": ("start", "reached", "new", "already", "turned"),
}
_FIGURES = ("%number", "%day", "%month")
_SORTS_OF_VALUE = {STATE: "state", TOOL: "tool", DETAIL: "detail"}
_FEW = 2  # things, that a plain remark may have besides the shared one

Evidence = dict[str, float]


class Earlier(Value):
    """The first claim of a memory that a remark may be the sequel to."""

    claim: Claim
    words: str  # of its whole memory
    sole: set[str]  # the remark's cues that no other memory has


@cache
def _weights() -> Evidence:
    with open(WEIGHTS_PATH, encoding="utf-8") as file:
        lines = (line.split() for line in file if not line.startswith("#"))
        return {name: float(weight) for name, weight in lines}


def weigh(words: str, said: list[Claim], earlier: Earlier) -> float:
    """Above zero when these words, which make these claims, end the earlier one."""
    found, weights = evidence(words, said, earlier), _weights()
    return sum(weights.get(name, 0) * value for name, value in found.items())


def evidence(words: str, said: list[Claim], earlier: Earlier) -> Evidence:
    """Empty when the two have nothing in common, or something rules a sequel out."""
    old = earlier.claim
    if not old.keys or any(spares(new, old) for new in said):
        return {}
    now, was = gist(words), gist(old.quote)
    if earlier.sole.isdisjoint(was.cues) or _is_ruled_out(now, was, old):
        return {}
    here = [_link(thing, was) for thing in now.things]
    there = [_link(thing, now) for thing in was.things]
    shares_matter = max(here, default=0) >= _CONCEPT or not now.concepts.isdisjoint(was.concepts)
    if not shares_matter and now.roles.isdisjoint(was.roles):
        return {}
    found = {
        "base": 1,
        "only_a_person": not shares_matter,
        "old_says_more": len(earlier.words.rstrip(".!。！ ")) > len(old.quote),
        "old_opens_otherwise": not earlier.words.startswith(old.quote),
        f"{_sort_of_change(now.signs)}:{_sort_of_claim(now, was, old)}": 1,
        **_subject_matter(now, was, here, there, earlier.sole & was.cues),
        **_changes(now, here),
        **_people(now, was, here, old),
        **_values(now, was, old),
        **dict.fromkeys(("says:" + sign for sign in now.signs & _SIGNS), 1),
        **dict.fromkeys(("said:" + sign for sign in was.signs & _OLD_SIGNS), 1),
    }
    return {name: float(value) for name, value in found.items() if value}


def _is_ruled_out(now: Gist, was: Gist, old: Claim) -> bool:
    """Whether nothing has changed, or it is of another person or another one of several."""
    if "unchanged" in now.signs or ("talk" in old.notes and "talk" not in now.signs):
        return True
    if not now.narrowing <= was.narrowing and (was.narrowing or now.narrowing & {"work", "return"}):
        return True
    is_own_attribute = "me" in old.notes and ONE in old.value and not was.roles
    if is_own_attribute and _opens_with_name(now) and _link(now.things[0], was) < _WORD:
        return True  # 阿杰辞职了，搬去清迈
    if now.subject == OTHER:
        return False
    roles = was.roles.union(old.subject.split())
    turns_away = old.subject != SELF and roles.isdisjoint(now.roles) and (now.roles or now.says_i)
    return bool(turns_away) or not roles.issuperset(now.subject.split())


def _opens_with_name(remark: Gist) -> bool:
    return any(thing.is_name and not thing.start for thing in remark.things)


def _link(thing: Thing, other: Gist) -> int:
    if any(not thing.words.isdisjoint(rival.words) for rival in other.things):
        return _AKIN if thing.is_person else _WORD
    if thing.is_person:
        return _UNLINKED
    if any(_share_a_piece(thing, rival) for rival in other.things):
        return _PIECE
    if not thing.concepts.isdisjoint(other.concepts):
        return _CONCEPT
    return _AKIN if _are_akin(thing.concepts, other.concepts) else _UNLINKED


def _share_a_piece(thing: Thing, rival: Thing) -> bool:
    """As 咳 and 咳嗽 do. That 周报 and 报税 have a character in common says nothing."""
    if rival.is_person or thing.pieces.isdisjoint(rival.pieces):
        return False
    return 1 in (len(thing.stem), len(rival.stem)) or _are_akin(thing.concepts, rival.concepts)


def _are_akin(these: set[str], those: set[str]) -> bool:
    near_these, near_those = (
        {name for cue in cues for name in (cue[1:], *parents(cue[1:]))} for cues in (these, those)
    )
    return not near_these.isdisjoint(near_those)


def _sort_of_change(signs: set[str]) -> str:
    sorts = (name for name, marks in _SORTS_OF_CHANGE.items() if not signs.isdisjoint(marks))
    return next(sorts, "")


def _sort_of_claim(now: Gist, was: Gist, old: Claim) -> str:
    """Each ends by its own sorts of change: to finish ends a wait, but no habit."""
    if not old.holds or was.signs & {"plan", "still"} or was.members.keys() & PROGRESS:
        return "wait"
    if NAMED in old.notes or (was.roles and all(t.is_person or t.is_name for t in was.things)):
        return "person"
    if was.members.keys() & _FIGURES:
        kept = (now.members.get(name, given) <= given for name, given in was.members.items())
        return "figure" if all(kept) else "other_figure"
    return "habit" if was.signs & {"like", "often"} else "fact"


def _subject_matter(
    now: Gist, was: Gist, here: list[int], there: list[int], sole: set[str]
) -> Evidence:
    """How far they speak of the same things, and of things that no other memory does."""
    plain = [thing for thing in now.things if not thing.is_person and not thing.is_name]
    stems = [(new.stem, old.stem) for new, old in product(now.things, was.things)]
    strays = here.count(_UNLINKED)
    return {
        "word": _WORD in here,
        "piece": _PIECE in here and _WORD not in here,
        "concept": not now.concepts.isdisjoint(was.concepts),
        "sole_word": any(not thing.words.isdisjoint(sole) for thing in plain),
        "sole_concept": not now.concepts.isdisjoint(sole),
        "two_words": sum(link >= _PIECE for link in there) > 1,
        "share_linked": 1 - strays / len(here) if here else 1,
        "many_strays": max(0, strays - _FEW),
        "unmet": there.count(_UNLINKED),
        "opens_with_concept": here[:1] == [_CONCEPT],
        "opens_with_stray": here[:1] == [_UNLINKED],
        # The shared word only describes something else: 跑步机, "piano teacher".
        "lengthened": any(1 < len(old) < len(new) and old in new for new, old in stems),
        "describes_another": any(
            link >= _PIECE > following and now.text.folded[one.end : two.start] in ("", " ")
            for (one, link), (two, following) in pairwise(zip(now.things, here, strict=True))
        ),
    }


def _changes(now: Gist, here: list[int]) -> Evidence:
    """For each sort of change that it tells of, whether that is of the shared thing."""
    found: Evidence = {}
    changing = [(step, sort) for step in now.steps if (sort := _sort_of_change(step.signs))]
    for step, sort in changing:
        placed = zip(now.things, here, strict=True)
        links = {t.start: link for t, link in placed if step.start <= t.start < step.end}
        found[f"{sort}:of_{_what_changes(set(links.values()))}"] = 1
        before = [link for start, link in links.items() if start < step.pivot]
        if step is now.steps[0] and before and before[-1] <= _AKIN:
            found["stray_subject"] = 1
    ends = not now.signs.isdisjoint((*_SORTS_OF_CHANGE["ending"], "not"))
    return found | {
        "changes_twice": len(changing) > 1,
        "ends_and_goes_on": ends and len(now.steps) > 1,
        "two_clauses": now.clauses == 2,  # the old state, and then the new
    }


def _what_changes(links: set[int]) -> str:
    if not links:
        return "nothing"
    if max(links) >= _PIECE:
        return "it" if min(links) >= _PIECE else "more"
    return "kindred" if _CONCEPT in links else "stray"


def _people(now: Gist, was: Gist, here: list[int], old: Claim) -> Evidence:
    roles = was.roles.union(old.subject.split()) - {SELF}
    return {
        "pronoun": now.subject == OTHER and bool(roles),
        "stray_pronoun": now.subject == OTHER and not roles,
        "same_role": not roles.isdisjoint(now.roles),
        "name_acts": here[:1] == [_WORD] and _opens_with_name(now),
    }


def _values(now: Gist, was: Gist, old: Claim) -> Evidence:
    """Whether they give two values of one sort, or the same one."""
    found: Evidence = {}
    for name in now.members.keys() & was.members.keys():
        sort = name[1:] if name in (*_FIGURES, *PROGRESS) else _SORTS_OF_VALUE[name[0]]
        found[f"{'same' if now.members[name] <= was.members[name] else 'other'}:{sort}"] = 1
    attitudes = ("like", "dislike")
    return found | {
        "same_unit": not now.units.isdisjoint(was.units),
        "was_denied": not old.holds,
        "both_denied": not old.holds and not now.signs.isdisjoint(("not", "stop")),
        "attitudes": not (now.signs.isdisjoint(attitudes) or was.signs.isdisjoint(attitudes)),
        "was_open": any(name in was.members for name in PROGRESS),
        "now_state": any(name[0] == STATE for name in now.members),
        "was_named": NAMED in old.notes,
        "was_news": NEWSWORTHY in old.notes,
    }
