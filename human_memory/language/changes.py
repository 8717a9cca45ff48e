"""Decide whether one claim ends another. In doubt it does not: a true fact must not be retired."""

from __future__ import annotations

from ..records import Claim
from .claim_parts import (
    DEEP,
    KIND,
    MOST_WORDS,
    NAMED,
    THINGS,
    Parts,
    alike,
    conflict,
    covered,
    parts_of,
    refers,
    same_owner,
    shared,
    specific,
)
from .claim_terms import (
    MEASURES,
    OCCASIONS,
    ONE,
    PARTED,
    PETS,
    PLURAL_ROLES,
    POSTS,
    PROFESSIONS,
    ROLE,
    STATE,
    TOOL,
    TOPIC,
)
from .claim_values import changes_detail, differs, is_another_kind, moves_on, replaces
from .clauses import SELF

_SEEKING = "!work:seeking"
_NEVER_GIVEN_UP = (MEASURES - {"#debt"}) | {"@name"}
_HOUSEMATES = frozenset(("~roommate", "~tenant", "~neighbour"))
_NOT_AT_WORK = _HOUSEMATES | PETS | {"~landlord", "~client"}  # roles that outlast a job
_OF_SOMETHING = ("#fear", "#allergy")  # and of each thing apart
_PLACES_LEFT = frozenset(("employer", "occupation", "residence"))  # ended without being named


def targets(new: Claim) -> list[tuple[bool, str]]:
    """(whether it holds, key) for the claims that this one may end. Most end little or nothing."""
    now = parts_of(new.value, new.notes)
    if len(now.words) > MOST_WORDS or now.noted("ago") or not new.keys:
        return []
    keys = new.keys
    if keys[-1] == ROLE + new.subject and len(keys) > 1 and not now.noted("dead"):
        keys = keys[:-1]  # not all that was ever said of this person
    if not now.noted("become"):  # only a switch reaches other things of its kind
        keys = tuple(key for key in keys if key[0] != KIND)
    if not new.holds or now.noted("talk"):
        return [(not new.holds, key) for key in keys]
    is_news = now.signals_change or now.noted("start") or "%quest:over" in now.terms
    if not is_news:  # it must then match all but word for word
        keys = keys[: len(now.attributes) + 1 + len(now.topic) - len(now.words)]
    denials = [(False, key) for key in (keys if is_news or now.attributes else keys[:1])]
    describes = now.head and now.noted("is", "sole")
    replacing = now.signals_change or now.attributes or describes
    return denials + [(True, key) for key in keys if replacing and not now.noted("also")]


def overturns(new: Claim, old: Claim) -> bool:
    """Whether the old claim is among the new one's targets, and is ended by it."""
    return ends(new, old) and any((old.holds, key) in targets(new) for key in old.keys)


def ends(new: Claim, old: Claim) -> bool:
    """Whether saying `new` means that `old` no longer holds."""
    if (new.subject, new.value, new.holds) == (old.subject, old.value, old.holds):
        return False
    now, was = parts_of(new.value, new.notes), parts_of(old.value, old.notes)
    if now.noted("talk") or was.noted("talk"):  # a boundary gives way only to leave to talk
        both = now.noted("talk") and was.noted("talk")
        return both and new.holds != old.holds and alike(now.terms, was.terms)
    if PARTED in now.terms and was.noted("like"):
        return False
    if (now.noted("plan") and not was.noted("plan")) or not now.narrowing <= was.narrowing:
        return False
    if now.noted("skip") and was.noted("often"):  # one lesson, not the habit
        return False
    if new.subject in PLURAL_ROLES and not shared(now.owner, was.terms):
        return False
    if now.noted("dead") and new.subject != SELF:
        return old.holds and _has_died(new.subject, now, old.subject, was)
    by_name = new.subject == SELF and bool(now.owner) and covered(now.owner, was.owner)
    if new.subject != old.subject and not by_name:
        return False
    if _is_another(now, was):
        return False
    if new.holds != old.holds:
        is_over = _affirms(now, was) if new.holds else _denies(now, was)
    else:
        is_over = new.holds and not now.noted("also") and replaces(now, was)
    return is_over and not _meet_by_chance(now, was)


def spares(new: Claim, old: Claim) -> bool:
    """Whether the rules know the new claim to leave the old, rather than only failing to tell."""
    now, was = parts_of(new.value, new.notes), parts_of(old.value, old.notes)
    if new.holds and "residence" in now.slots & was.slots:
        return True
    if was.noted("like") and was.owner and (PARTED in now.terms or now.noted("parted")):
        return True
    if shared(_OF_SOMETHING, now.terms) and conflict(now.words, was.words):
        return True
    if now.noted("stop") and (differs(now, was, THINGS) or _skips(now, was)):
        return True
    if not now.body and _shares_only_a_name(now, was):
        return True
    return now.noted("ago") or _is_another(now, was) or is_another_kind(now, was)


def is_bare_feud(claim: Claim, words: str) -> bool:
    """Whether the words say that two people are not speaking, and nothing of any wrong done."""
    parts = parts_of(claim.value, claim.notes)
    is_all = len(claim.quote) >= len(words.rstrip(".!。！ "))
    return is_all and "!feud:open" in parts.terms and len(parts.words) <= 1


def _is_another(now: Parts, was: Parts) -> bool:
    """Whether they speak of two things: parcels 17 and 18, or the help desk's phone and mine."""
    labels = now.labels | now.numbers if now.noted("stop") else now.labels
    if labels and was.labels and not (labels <= was.labels or was.labels <= labels):
        return True
    if {"person", "agent"} <= now.notes and not covered(now.owner[:1], was.terms):
        return True  # 阿芬把店盘掉了 is of her shop
    jobs = [term for term in now.head[:-1] if term.startswith("%job")]
    return not now.noted("me") and not covered(jobs, was.terms)


def _meet_by_chance(now: Parts, was: Parts) -> bool:
    """Any two long texts have a word in common."""
    if not (now.noted(DEEP) and was.noted(DEEP)) or now.slots & was.slots:
        return False
    if any(name[0] in (STATE, TOOL) for name in now.members.keys() & was.members.keys()):
        return False
    common = shared(now.topic, was.topic)
    is_slight = conflict(now.topic, was.topic) or (len(common) < 2 and not now.noted("stop"))
    return is_slight and MEASURES.isdisjoint(common)


def _has_died(who: str, now: Parts, subject: str, was: Parts) -> bool:
    if now.words and not shared(now.words, was.terms):
        return False
    if any(term[0] == ROLE for term in now.terms):  # she went to a friend's funeral
        return False
    if subject == who:
        return was.ends_at_death
    return subject == SELF and ROLE + who in was.terms and len(was.words) <= was.noted(NAMED)


def _says_the_same(now: Parts, was: Parts) -> bool:
    if now.noted("like") != was.noted("like") or not now.terms:
        return False
    both_states = not (now.notes & was.notes).isdisjoint(("like", "is", "has"))
    if both_states or now.signals_change or len(now.terms) > 1:
        return alike(now.terms, was.terms)
    is_chinese_word = len(now.terms[0]) > 1 and not now.terms[0].isascii()
    return now.terms == was.terms and is_chinese_word  # which needs no "is"


def _affirms(now: Parts, was: Parts) -> bool:
    """It is so after all, or again."""
    if _SEEKING in was.terms and was.noted("stop"):
        return moves_on(now, was) or ("employer" in now.slots and same_owner(now, was))
    news = now.signals_change or now.noted("start") or "%quest:over" in now.terms
    if not was.terms or (was.noted("stop") and not news):
        return False
    is_order = not (news or now.head or now.noted("me", "like", "is")) and now.noted("has")
    if is_order and was.noted("me") and was.terms[0].isascii():  # "drink lots of water"
        return False
    if _says_the_same(now, was):
        return True
    if was.noted("close") and not (was.noted("finish") or now.signals_change):
        return False  # a deal that was closed is no ending to undo
    is_idiom = not was.notes and was.terms[0].isascii()  # "no problem"
    if was.noted("often") and not now.noted("has", "start", "like") and len(now.terms) > 1:
        return False  # to make coffee for someone is not to drink it
    if not news or is_idiom or (was.noted("like") and not now.noted("like")):
        return False
    about = refers(specific(now.terms), was) or was.terms[0][0] == TOPIC
    return about and covered(was.terms, now.terms)


def _denies(now: Parts, was: Parts) -> bool:
    """It is not so, or no longer."""
    if not now.noted("stop"):
        return bool(now.body) and _says_the_same(now, was)
    if now.noted("like") and not was.noted("like"):
        return False
    if any(term == _SEEKING or term.endswith(":over") for term in now.terms) and moves_on(now, was):
        return True
    if "%fault" in now.members and changes_detail(now, was):
        return True
    if "residence" in now.slots and was.noted(NAMED) and was.terms[0] in _HOUSEMATES:
        return bool(now.owner) and covered(now.owner, was.terms)
    if now.slots & was.slots & _PLACES_LEFT:
        named = [term for term in (now.body if now.owner else specific(now.body)) if term[0] != ONE]
        return same_owner(now, was) and (not named or bool(shared(named, was.terms)))
    if _NEVER_GIVEN_UP.issuperset(now.terms):
        return False
    if len(now.terms) == 1 and now.terms[0][0] == TOPIC and now.terms[0][1:] in was.attributes:
        return same_owner(now, was)  # "sold the car"
    return not _is_beside(now, was) and _picks_out(now, was)


def _is_beside(now: Parts, was: Parts) -> bool:
    """Whether the ending is of something else, someone else's, or one day's."""
    if differs(now, was, (TOOL, *THINGS)):  # French, not Spanish
        return True
    if _skips(now, was):
        return True
    roles = {term for term in now.body if term[0] == ROLE}
    if roles and not now.noted("with") and roles.isdisjoint(was.terms) and now.owner:
        return True
    is_counted = now.numbers and now.head and not specific(now.head)
    if is_counted and now.body and now.noted("parted") and not now.noted("me", "measured"):
        return True  # "two people left the choir"
    if _outlasts(now, was) or _shares_only_a_name(now, was):
        return True
    if was.labels and not was.noted("me") and not covered(was.words, now.terms):
        return True  # one of many records, which only a full match picks out
    if not now.noted("me"):  # 周六不回家吃饭了
        return not was.dates and any(term.startswith(("%day", "%soon")) for term in now.head)
    by_name = bool(was.owner) and was.owner[0].isascii() and {"has", "unlisted"} <= was.notes
    return by_name and not shared(was.owner, now.terms)  # "Ava does ballet"


def _shares_only_a_name(now: Parts, was: Parts) -> bool:
    """That Priya has quit says nothing of her violin, though it does of her post."""
    if not now.noted("person") or was.noted(NAMED, "me", "with") or now.noted("dead"):
        return False
    is_post = was.slots or any(term.startswith((ROLE, "%job")) for term in was.terms)
    is_about_them = len(was.terms) > 1 and covered(now.terms[:1], was.terms[:1])
    return is_about_them and not is_post and not shared(now.terms[1:], was.terms)


def _skips(now: Parts, was: Parts) -> bool:
    """Whether one occasion is off, and the old claim was not of one occasion."""
    if not now.noted("skip"):
        return False
    is_occasion = was.dates or was.noted("is", "plan") or not OCCASIONS.isdisjoint(was.terms)
    return was.noted("has", "like", "often") or not is_occasion


def _outlasts(now: Parts, was: Parts) -> bool:
    """Whether the old claim is a role, a taste or a post that this sort of ending leaves."""
    if was.noted(NAMED) or (len(was.terms) > 1 and was.terms[0] in PETS and now.owner):
        return not _ends_role(now, was)
    if was.noted("like"):
        if was.owner and was.body and not shared(now.terms, was.body):
            return True  # done with Anna, who still likes jazz
        return now.noted("parted") and not now.noted("like", "has", "me")  # sold the tickets
    is_post = not was.slots.isdisjoint(("employer", "residence")) and not now.slots
    return is_post and not now.noted("parted", "at", "is")  # "stopped using Google Maps"


def _ends_role(now: Parts, was: Parts) -> bool:
    """That Priya gave something up, or got well, leaves her a friend."""
    role = was.terms[0]
    if now.noted("dead"):
        return True
    if role in now.terms or not covered(now.words, was.terms):
        return role in now.terms
    leaves = now.noted("parted") or ("employer" in now.slots and role not in _NOT_AT_WORK)
    return not now.owner or now.noted("with") or (role in POSTS and leaves)


def _picks_out(now: Parts, was: Parts) -> bool:
    """Whether what has ended, before the verb and after it, is what the old claim was about."""
    head, body = specific(now.head), specific(now.body)
    leaves_own = now.owner and body and all(t[0] == ONE and t[1:] not in was.slots for t in body)
    if leaves_own and was.noted("me") and not was.head:
        return False  # Marco quit his job, and I am still seeing him
    if len(head) < len(now.head) and now.numbers and not (body or was.dates):
        return alike(head, was.topic)  # 胖虎把三万还清了 ends the debt, not all that he does
    if now.words:  # "retired from the surgery" is about the surgery
        body = [term for term in body if term[0] != ONE and term not in PROFESSIONS]
    if now.noted("close") and not (covered(head + body, was.terms) and _can_close(now, was)):
        return False
    if len(was.terms) == 1 and not covered([t for t in body if t.isascii()], was.terms):
        return False  # "stopped reading that book" is narrower than "I read"
    telling = [term for term in body if len(term) > 1]  # a lone character is mostly a verb
    if not covered(head[-1:], was.terms) or (telling and not shared(body, was.terms)):
        return False
    return refers(head + telling if head else body, was)


def _can_close(now: Parts, was: Parts) -> bool:
    """A word as weak as "left" or "finished" ends only a short claim that is no opinion."""
    if was.noted("errand"):  # one that is done is kept as a promise fulfilled
        return False
    if was.noted("like") or (was.noted("is") and was.head and not was.members):
        return False
    if now.dates and "residence" in was.slots:  # "left Leeds at six"
        return False
    if now.numbers and "employer" in was.slots and not now.noted("measured"):
        return False
    if now.noted("finish") and (was.noted("often") or now.noted("also")):
        return False
    return len(was.words) - len(now.words) <= (1 if now.noted("finish") else 2)
