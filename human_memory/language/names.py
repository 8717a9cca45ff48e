"""Find the people and pets that some words introduce by name. A doubtful name is left out."""

from __future__ import annotations

from bisect import bisect_left
from functools import lru_cache

from .words import Match, Text, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_INFLECTIONS = ("ed", "ing", "ly")
_SHORTEST_LOWER_CASE = 3
_LONGEST_CHINESE = 3  # characters, or one more straight after 叫
_NAMED_WITHIN = 4  # words from a role to the "a" before it, or to the "named" after it
_MOST_MENTIONS = 200  # a longer cast belongs to a document
_MOST = 12  # names kept, since each is stored


def introductions(text: Text) -> list[tuple[str, str]]:
    """(role, folded name) for each person or pet introduced, worked out once for each text."""
    people = mentions(text)
    if not people:
        return []
    known = text.memo.get("introductions")
    if not isinstance(known, list):
        pairs = (_introduction(text, *person) for person in people[:_MOST_MENTIONS])
        known = text.memo["introductions"] = list(dict.fromkeys(filter(None, pairs)))[:_MOST]
    return known


def mentions(text: Text) -> Sequence[Match]:
    """Each word for a person or pet, labelled with the narrowest role that a list gives it."""
    people, narrower = text.found("people"), text.found("roles")
    if not people and not narrower:
        return ()
    by_end = {match[1]: match for match in (*people, *narrower) if match[2] != "none"}
    for start, end, label in text.found("grammar"):
        if label == "thing":  # a hot dog
            for inside in range(start + 1, end + 1):
                by_end.pop(inside, None)
    found: list[Match] = []
    for match in sorted(by_end.values(), key=lambda match: (match[0], -match[1])):
        if not found or match[0] >= found[-1][1]:
            found.append(match)
    return found


def is_given_name(word: Word) -> bool:
    return "given" in _signs_of(word.text)


def is_personal_name(written: str) -> bool:
    """Whether one capitalised word could be a person's name: Sam, but not Canadian."""
    words = Text(written).words
    return written.istitle() and len(words) == 1 and not _ordinary(words[0])


def _introduction(text: Text, start: int, end: int, label: str) -> tuple[str, str] | None:
    first, after = bisect_left(text.starts, start), bisect_left(text.starts, end)
    first += after - first > 1 and "own" in _signs(text, first)  # the entry "my mate"
    if first == after or text.ends[after - 1] != end or _is_someone_elses(text, first):
        return None
    if text.shape[start] == "H":
        fused = "called" in _signs_of(text.folded[end - 1])
        name = _chinese_after(text, *(("called", after) if fused else _link(text, after)))
        name = name or _chinese_before(text, first)
        name = name * (len(name) > 1 and "never" not in _signs_of(name))
    else:
        name = _english_after(text, first, after) or _english_before(text, first)
    if not name and _is_new(text, first):
        name = (_chinese_later if text.shape[start] == "H" else _english_later)(text, after)
    return (label, name) if name else None


@lru_cache(1 << 12)
def _signs_of(words: str) -> frozenset[str]:
    found = Text(words).found("naming")
    return frozenset(label for start, end, label in found if end - start == len(words))


def _word(text: Text, index: int) -> str:
    return text.words[index].text if 0 <= index < len(text.words) else ""


def _signs(text: Text, index: int) -> frozenset[str]:
    return _signs_of(_word(text, index))


def _is_someone_elses(text: Text, first: int) -> bool:
    """Tom's wife, her boss, 他老婆, 同事的猫."""
    first -= "adjective" in _signs(text, first - 1)
    before = _word(text, first - 1)
    if before == "的":
        return "theirs" in _signs(text, first - 2) or "people" in dict(text.words[first - 2].tags)
    return before == "'s" or "theirs" in _signs_of(before)


def _link(text: Text, index: int) -> tuple[str, int]:
    """The words at this place that may lead to a name, and the index after them."""
    if index < len(text.words):
        found = text.found("naming")
        place = bisect_left(found, (text.starts[index],))
        for start, end, label in found[place : place + 2]:
            if start == text.starts[index] and label in ("called", "is"):
                return label, bisect_left(text.starts, end)
    return "", index


@lru_cache(1 << 14)
def _ordinary(word: Word) -> int:
    """2 for a word that is never a name, 1 for one that may be, 0 for one in no list."""
    lists = dict(word.tags)
    if word.is_stop or not word.text.isalpha() or "never" in lists.get("naming", ()):
        return 2
    if "given" in lists.get("naming", ()):
        return 0
    if "people" in lists or "roles" in lists or "grammar" in lists or "vague" in lists:
        return 2
    return int(bool(lists) or (word.text.endswith(_INFLECTIONS) and len(word.text) > 5))


def _capitalised(text: Text, index: int) -> bool:
    if not 0 <= index < len(text.words) or _ordinary(text.words[index]) == 2:
        return False
    written = text.cased[text.starts[index] : text.ends[index]]
    return written[0].isupper() and (not written.isupper() or len(written) == 2)


def _unlisted(text: Text, index: int) -> bool:
    """A lower-case word that no list knows, and that is not an inflection."""
    if not 0 <= index < len(text.words):
        return False
    word = text.words[index]
    if is_given_name(word):
        return True
    return not _ordinary(word) and len(word.forms) == 1 and len(word.text) >= _SHORTEST_LOWER_CASE


def _is_owned(text: Text, first: int) -> int:
    """The index of the "my" before the role, or -1."""
    index = first - 1 - ("adjective" in _signs(text, first - 1))
    return index if "own" in _signs(text, index) else -1


def _english_after(text: Text, first: int, after: int) -> str:
    possessive = _word(text, after) == "'s"
    link, index = _link(text, after + possessive)
    if possessive and not link:  # "my dog's Rex" is too like "my wife's Honda"
        return ""
    owned = _is_owned(text, first) >= 0
    opens = not _word(text, first - 1).isalpha() or "adjective" in _signs(text, first - 1)
    apart = not link and _word(text, index) in (",", "(", ":")
    index += apart
    if titled := "title" in _signs(text, index):
        index += 1 + (_word(text, index + 1) == ".")
    following = _word(text, index + 1)
    if link == "called":  # "a cat called Miso", but not "my wife called Tom"
        plain = _word(text, after) == "called" and (owned or opens)
        fits = index < len(text.words) and _ordinary(text.words[index]) < 2 and not plain
    elif apart:
        fits = owned and _capitalised(text, index) and following in (",", ")", ".", "")
    elif _capitalised(text, index):
        unusual = opens and not _ordinary(text.words[index])
        fits = (owned or unusual) and not (link and following == "'s")
    elif link:
        fits = owned and ("given" in _signs(text, index) or (titled and _unlisted(text, index)))
    else:
        fits = (owned or opens) and _is_lower_case_name(text, after, index, owned)
    return _word(text, index) if fits else ""


def _is_lower_case_name(text: Text, after: int, index: int, owned: bool) -> bool:
    """A common name, or an unknown word that a verb follows: "my wife ngozi works nights"."""
    if "given" in _signs(text, index):
        return True
    is_plural = len(text.words[after - 1].forms) > 1  # then a verb has no ending to tell it by
    if is_plural or not (owned and _unlisted(text, index) and text.cased.islower()):
        return False
    following = text.words[index + 1 : index + 2]
    return any(word.text in ("'s", "and") or len(word.forms) > 1 for word in following)


def _english_before(text: Text, first: int) -> str:
    """The name in "Priya is my wife", "Priya, my wife," and "biscuit (our beagle)"."""
    own = _is_owned(text, first)
    link, index = _word(text, own - 1), own - 2
    if index < 0 or _ordinary(text.words[index]) == 2 or _word(text, first + 1) == "'s":
        return ""
    opens = not _word(text, index - 1).isalpha()
    if link == "(":
        fits = _capitalised(text, index) or _unlisted(text, index) or opens
    elif link == ",":
        closed = _word(text, first + 1) in (",", ".", "")
        fits = closed and (_capitalised(text, index) or opens) and not _ordinary(text.words[index])
    else:
        named = _capitalised(text, index) and not (opens and _ordinary(text.words[index]))
        fits = link in ("is", "'s") and (named or (opens and _unlisted(text, index)))
    return _word(text, index) if fits else ""


def _is_new(text: Text, first: int) -> bool:
    """A cat or 一只猫, unlike "my cat", may have its name in the next clause."""
    opening = text.starts[max(0, first - _NAMED_WITHIN - 1)]
    return any(
        label == "one" and opening <= start < text.starts[first]
        for start, _, label in text.found("naming")
    )


def _english_later(text: Text, after: int) -> str:
    """The name in "we got a puppy, her name is Luna" and "adopted a cat! Named him Captain"."""
    for at in range(after, min(after + _NAMED_WITHIN, len(text.words))):
        link, index = _link(text, at)
        if link == "called":
            index += "named-one" in _signs(text, index)
            rang = _word(text, at) == "called"  # "my boss, I called him Monday"
            is_own = "own" in _signs(text, at - 1)  # "my name is"
            return _word(text, index) if _capitalised(text, index) and not (rang or is_own) else ""
        if not {"people", "roles"}.isdisjoint(dict(text.words[at].tags)):
            break
    return ""


def _chinese_later(text: Text, after: int) -> str:
    """The name in 养了一只猫，叫团子."""
    link, index = _link(text, after + 1)
    follows = _word(text, after) == "," and link == "called"
    return _chinese_after(text, link, index) if follows else ""


def _chinese_after(text: Text, link: str, index: int) -> str:
    if index >= len(text.words):
        return ""
    start = text.starts[index]
    if text.shape[start] != "H":
        return _word(text, index) if _capitalised(text, index) and link != "is" else ""
    reach = text.shape[start : start + _LONGEST_CHINESE + 2]
    rest = text.folded[start : start + len(reach) - len(reach.lstrip("H"))]
    if link and len(rest) <= _LONGEST_CHINESE + (link == "called"):  # the name ends the clause
        words = text.words[index : bisect_left(text.starts, start + len(rest))]
        if link == "called" and all(_may_name(word) for word in words):
            return rest
        if _has_name_shape(rest) or (len(rest) > 1 and all(map(_is_stray, words))):
            return rest
    for size in (1, 2, 3):
        words = text.words[index : index + size]
        name = "".join(word.text for word in words)
        if 1 < len(name) <= _LONGEST_CHINESE and _is_name(words, name):
            longer = text.words[index : index + size + 1]
            whole = "".join(word.text for word in longer)
            grows = len(whole) == _LONGEST_CHINESE and "surname" in _signs_of(name[0])
            return whole if grows and _is_stray(longer[-1]) else name
    return ""


def _chinese_before(text: Text, first: int) -> str:
    """The name in 志强是我老公."""
    own = _is_owned(text, first - (_word(text, first - 1) == "的"))
    if own < 2 or "is" not in _signs(text, own - 1):
        return ""
    start = own - 1
    while start and own - start <= _LONGEST_CHINESE and text.shape[text.starts[start - 1]] == "H":
        start -= 1
    words = text.words[start : own - 1]
    name = "".join(word.text for word in words)
    fits = _is_name(words, name) or all(map(_is_stray, words))
    return name if 1 < len(name) <= _LONGEST_CHINESE and fits else ""


def _may_name(word: Word) -> bool:
    """Not the 我去 of 妈妈叫我去, nor the 外卖 of 老公叫外卖."""
    lists = dict(word.tags)
    return not word.is_stop and "grammar" not in lists and "never" not in lists.get("naming", ())


def _is_stray(word: Word) -> bool:
    """A lone character that means nothing to any list, as the parts of a name mostly do."""
    lists = {name for name, _ in word.tags} - {"naming"}
    return len(word.text) == 1 and word.text.isalpha() and not word.is_stop and not lists


def _has_name_shape(name: str) -> bool:
    """罗姐, 林教授."""
    return "surname" in _signs_of(name[0]) and "suffix" in _signs_of(name[1:])


def _is_name(words: list[Word], name: str) -> bool:
    """朵朵, 小凯, 陈刚, 罗姐: the shapes that are names even with nothing to announce them."""
    if not name or _has_name_shape(name):
        return bool(name)
    if len(name) == 2 and name[0] == name[1]:
        return all(_ordinary(word) < 2 for word in words) and "never" not in _signs_of(name)
    opener = _signs_of(name[0])
    if len(words) == 1:
        return not words[0].tags and "prefix" in opener and "surname" in _signs_of(name[1:])
    lone = len(words[0].text) == 1 and not opener.isdisjoint(("surname", "prefix"))
    return lone and all(_is_stray(word) or "surname" in _signs_of(word.text) for word in words[1:])
