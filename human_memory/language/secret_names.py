"""Find the secrets that a name gives away: "my password is ...", `API_KEY=...`, 密码是...."""

from __future__ import annotations

import re
from functools import cache

from .literal import literal_list
from .secret_shapes import any_of, is_stand_in, looks_random
from .wordlists import entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .secrets import Span

_SPOKEN_DIGITS = "[零〇一二三四五六七八九幺]{4,}"
_QUOTES = "\"'`“”‘’「」『』"
# The kinds whose values have one shape.
_SHAPES = {
    "pin": rf"(\d(?:[ -]?\d){{2,11}}|{_SPOKEN_DIGITS})(?![\da-z])",
    "social security number": r"#? ?(\d{3}[ -]?\d\d[ -]?\d{4})(?!\d)",
    "recovery phrase": r"([a-z]{3,8}(?:,? [a-z]{3,8}){11,23})\b",
}
_KINDS = ("password", "api key", "token", "secret", *_SHAPES)
_QUOTED = r'"((?:[^\n"\\]|\\.)+)"|' + rf"[{_QUOTES}]([^\n{_QUOTES}]+)[{_QUOTES}]"
_BARE = rf"((?:(?![&,;]\w+=)[!-~])+|{_SPOKEN_DIGITS}|[０-９Ａ-Ｚａ-ｚ]+)"
_PASSPHRASE = r"[a-z]+(?: [a-z]+){0,7}(?= ?(?:[^\w ]|$))"
_CLOSING_MARKS = ".,;:?)]}\"'"
_LONGEST_VALUE = 4096
_SHORTEST_PASSWORD = 4
_PASSPHRASE_WORDS = 4  # so many rare words in a row are one, however they begin
_SHORTEST_KEY = 8
_SHORTEST_BARE_KEY = 20  # "key" alone also names a dictionary's or a door's
_LONGEST_HIDDEN_NAME = (
    5  # "pin" is inside "spin" by chance; "password" is in "dbpassword" by design
)


@cache
def _names() -> re.Pattern[str]:
    names = "|".join(f"({any_of(kind)})" for kind in _KINDS)
    return re.compile(rf"(?:{names})(?![a-z])", re.IGNORECASE)


@cache
def _joint() -> re.Pattern[str]:
    """What may stand between a name and its value. It can be empty, so it always matches."""
    aside = rf" (?:{any_of('aside')})(?: [\w.@'-]{{1,40}}){{1,4}}?(?= is| was|:)| ?\([^)]{{1,30}}\)"
    link = rf" {{0,3}}(?:{any_of('link')})(?:(?<![a-z])|(?![a-z\d]))"
    sign = r"""["'\]*]{0,2}[ \t]{0,40}(?:=>|:=|[:=：])\*{0,2}"""
    signed = rf"(?:(?P<sign>{sign})(?:(?<=[:：])\n)?)?[ \t]{{0,4}}"
    return re.compile(rf"(?:{aside})?(?P<link>(?:{link}){{0,5}}){signed}", re.IGNORECASE)


def named_secrets(raw: str) -> Iterator[Span]:
    done = 0
    for name in _names().finditer(raw):
        if name.start() < done or _is_inside_word(name):
            continue
        kind = _KINDS[(name.lastindex or 1) - 1]
        joint = _joint().match(raw, name.end())
        if joint and (value := _value(kind, name, joint)):
            done = value[1]
            yield *value, kind


def _before(name: re.Match[str], size: int) -> str:
    return name.string[max(name.start() - size, 0) : name.start()]


def _is_inside_word(name: re.Match[str]) -> bool:
    letter = _before(name, 1)
    glued = letter.isascii() and letter.isalpha() and letter.isupper() == name[0][0].isupper()
    return glued and name[0].isascii() and len(name[0]) <= _LONGEST_HIDDEN_NAME


def _value(kind: str, name: re.Match[str], joint: re.Match[str]) -> tuple[int, int] | None:
    """Where the secret stands, if what follows its name is one."""
    raw, start = joint.string, joint.end()
    if kind in _SHAPES:
        found = re.compile(f"[{_QUOTES}]?{_SHAPES[kind]}").match(raw, start)
        return found.span(1) if found else None
    found = re.compile(f"{_QUOTED}|{_BARE}").match(raw, start, start + _LONGEST_VALUE)
    if not found:
        return None
    group = found.lastindex or 0
    quoted = found.start(group) > start
    value = found[group] if quoted else found[group].rstrip(_CLOSING_MARKS)
    if len(value) < _SHORTEST_PASSWORD or is_stand_in(value):
        return None
    if kind != "password":
        size = len(value) * _is_key(value, name, assigned=bool(joint["sign"]))
    elif not (joint["link"] or joint["sign"]):
        size = len(value) * (quoted or re.search(rf"\d|{_SPOKEN_DIGITS}", value) is not None)
    elif re.fullmatch(r"[A-Za-z][a-z'-]*!*", value) and not (quoted or "=" in joint[0]):
        size = _spoken_password(value, raw[start : start + _LONGEST_VALUE])
    else:
        size = len(value) * (value.lower() not in literal_list("secrets")["empty"])
    return (found.start(group), found.start(group) + size) if size else None


def _is_key(value: str, name: re.Match[str], *, assigned: bool) -> bool:
    if name[0].lower() == "key":
        public = _before(name, len("public_")).lower().startswith("public")
        return len(value) >= _SHORTEST_BARE_KEY and looks_random(value) and not public
    is_setting = "_" in _before(name, 1) + name[0] or name[0].isupper() or _before(name, 1) == '"'
    if assigned and is_setting:
        return (
            " " not in value
            and not _is_plain(value)
            and (len(value) >= _SHORTEST_KEY or not value.isdigit())
        )
    return len(value) >= _SHORTEST_KEY and looks_random(value)


def _is_plain(word: str) -> bool:
    lists, word = literal_list("secrets"), word.lower().rstrip("!")
    return word in lists["plain"] or word in lists["empty"] or word in entry(" stop")


def _spoken_password(word: str, rest: str) -> int:
    """The length of a password made of ordinary words; 0 if they only describe it."""
    phrase = re.match(_PASSPHRASE, rest)
    words = phrase[0].split() if phrase else []
    is_verb = word.endswith(("ed", "ing", "ly")) and len(words) != 1  # "lapsing next week"
    describes = is_verb or _is_plain(word)
    if len(words) >= (_PASSPHRASE_WORDS if describes else 2) and not any(map(_is_plain, words[1:])):
        return len(" ".join(words))
    return 0 if describes else len(word)
