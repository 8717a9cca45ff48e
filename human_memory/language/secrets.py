"""Mask keys, passwords and personal numbers before the words are stored or sent anywhere.

This works on the raw text, not on `Text`, because all that is not masked must stay as written.
"""

from __future__ import annotations

import os
import re
from functools import cache

from . import wordlists

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Span = tuple[int, int, str]  # start, end and kind

_MARKER = r"\[masked: [a-z ]{3,30}\]"
_SHORTEST_KEY = 16  # after its vendor's prefix
_SHORTEST_NAMED_KEY = 8
_SHORTEST_PASSWORD = 4
_CONTEXT = 24  # how far before a number its name may stand
_ID_WEIGHTS = (7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2)  # GB 11643
_KINDS_BY_NAME = (
    "password",
    "pin",
    "api key",
    "token",
    "secret",
    "recovery phrase",
    "social security number",
)

# Each pattern starts at a boundary or a literal and cannot run past the next one, so all are linear.
_PRIVATE_KEY = (
    r"-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
    r"(?:(?:[^-]|-(?!----))*-----END [A-Z0-9 ]{0,40}-----"  # whole
    r"|(?:(?:\s|\\[nr])*(?:[\w+/=]{16,}|[\w-]{4,12}: \S+))+(?:\n[\w+/=]+$)?)"  # without its end
)
_KEY_LINES = r"(?<![\w+/=])[\w+/=]{40,}(?:\s+[\w+/=]{40,})*(?:\s+[\w+/=]+)?(\s*-----END [A-Z ]{0,20}PRIVATE KEY-----)?"
_TOKENS = (
    ("token", r"(?<![\w-])(eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*)"),  # JSON web token
    ("token", r"(?<!\d)(\d{8,10}:AA[\w-]{30,})"),  # Telegram bot
    ("token", r"(?i:\bbearer|authorization: ?(?:basic|token)) +([\w.~+/-]{12,}=*)"),
)
_URL_PASSWORD = r"://[^\s/:@]*:([^\s/]+)@[\w\[]"
_NUMBER = r"(?<![A-Za-z\d_.+])\d+(?:[ -]\d+)*[Xx]?"
_VALUE = r"""["“「『‘'`]([^\n"”」』’'`]{1,200})["”」』’'`]|([!-~]+|[零〇一二三四五六七八九幺]{4,}|[０-９]+)"""
_PLACEHOLDER = r"[$%][{(]?[A-Z_]+[})%]?|\$?[<{].*|[*x.X_-]+|(?i:your)[\w-]*|[A-Za-z_.]+[(\[].*|(?:os|self|process|env|config|settings)\..*|[~.]?/\w+/.*|\w+://.*"

# Letters and the marks inside keys become "a" and digits "0", so that long runs are cheap to spot.
_RUNS = bytes(97 if chr(code).isalnum() or code in b"_-./+" else 32 for code in range(128)) * 2
_NOT_DIGITS = bytes(code for code in range(256) if code not in b"0123456789")
_FEWEST_DIGITS = 9


def mask(raw: str) -> tuple[str, list[str]]:
    """The text with a marker in place of each secret, and the kinds found."""
    kinds: dict[str, None] = {}
    # A marker can give its neighbour the boundary it lacked, so look again until nothing is left.
    while spans := _find(raw):
        pieces, done = [], 0
        for start, end, kind in sorted(spans, key=lambda span: span[0]):
            if start >= done:
                pieces += raw[done:start], f"[masked: {kind}]"
                kinds[kind] = None
            done = max(done, end)
        raw = "".join(pieces) + raw[done:]
    return raw, list(kinds)


def _find(raw: str) -> list[Span]:
    """Each search runs only if a cheap look at the text leaves it a chance."""
    spans: list[Span] = []
    plain = raw.encode("ascii", "replace")
    if b"a" * _SHORTEST_NAMED_KEY * 2 in plain.translate(_RUNS) or "earer " in raw:
        spans += _keys(raw)
    if "@" in raw:
        spans += _url_passwords(raw)
    if len(plain.translate(None, _NOT_DIGITS)) >= _FEWEST_DIGITS or "０" in raw or "１" in raw:
        spans += _numbers(raw)
    lower = raw.lower()
    for hint in _lists()["hint"]:
        if hint in lower:
            spans += _named(raw)
            break
    if spans and "[masked: " in raw:
        masked = {at for found in re.finditer(_MARKER, raw) for at in range(*found.span())}
        return [span for span in spans if span[0] not in masked and span[1] - 1 not in masked]
    return spans


@cache
def _lists() -> dict[str, list[str]]:
    with open(os.path.join(wordlists.FOLDER, "secrets.txt"), encoding="utf-8") as file:
        lines = [line.strip().split(" | ") for line in file if " | " in line and line[0] != "#"]
    return {label: entries.split(", ") for label, entries in lines}


@cache
def _any_of(*labels: str) -> str:
    entries = sorted((entry for label in labels for entry in _lists()[label]), key=len)
    return "|".join(re.escape(entry).replace(r"\ ", "[ _-]?") for entry in reversed(entries))


def _looks_random(value: str) -> bool:
    """Whether some stretch mixes letters with digits, or changes case more than names do."""
    return any(
        not (part.isalpha() or part.isdigit()) or 3 * len(re.findall("[a-z][A-Z]", part)) > 8
        for part in re.findall(r"[A-Za-z0-9]{6,}", value)
    )


def _keys(raw: str) -> Iterator[Span]:
    if "PRIVATE KEY" in raw:
        for found in re.finditer(_PRIVATE_KEY, raw, re.ASCII):
            yield *found.span(), "private key"
        for found in re.finditer(_KEY_LINES, raw, re.ASCII):
            if found[1]:
                yield *found.span(), "private key"
    vendors = rf"(?<![A-Za-z0-9])(?:{_any_of('prefix')})([\w./+-]{{{_SHORTEST_KEY - 1},}}[\w-]=*)"
    for found in re.finditer(vendors, raw, re.ASCII):
        if _looks_random(found[1]) or found[1].isalnum():
            yield *found.span(), "api key"
    for kind, pattern in _TOKENS:
        for found in re.finditer(pattern, raw, re.ASCII):
            if _looks_random(found[1]) or found[1].startswith("eyJ"):
                yield found.start(1), found.start(1) + len(found[1].rstrip(".")), kind


def _url_passwords(raw: str) -> Iterator[Span]:
    for found in re.finditer(_URL_PASSWORD, raw):
        if not re.fullmatch(_PLACEHOLDER, found[1]):
            yield *found.span(1), "password"


def _numbers(raw: str) -> Iterator[Span]:
    for found in re.finditer(_NUMBER, raw):
        before = raw[max(found.start() - _CONTEXT, 0) : found.start()]
        if len(found[0]) < _FEWEST_DIGITS or re.search(
            rf"(?i)(?<![a-z])(?:{_any_of('serial')})(?:\W|number|no|id|is|[号號码是为]){{0,6}}$",
            before,
        ):
            continue
        if not re.match(r"[A-Za-z_]|-[A-Za-z]", raw[found.end() : found.end() + 2]):
            yield from _personal_numbers(found[0], found.start())


def _personal_numbers(run: str, offset: int) -> Iterator[Span]:
    """A run of digit groups may hold more than the number, such as a card's expiry date."""
    groups = [found.span() for found in re.finditer(r"[^ -]+", run)]
    for index, (start, _) in enumerate(groups):
        if run[start - 1 : start] == "-":
            continue
        for _, end in reversed(groups[index : index + 5]):  # a long card has five groups
            if run[end : end + 1] != "-" and (kind := _kind_of_number(run[start:end])):
                yield offset + start, offset + end, kind
                break


def _kind_of_number(written: str) -> str | None:
    if re.fullmatch(r"(?!000|666|9)\d{3}([ -])(?!00)\d\d\1(?!0000)\d{4}", written):
        return "social security number"
    groups = written.replace("-", " ").split()
    digits = "".join(groups)
    if len(digits) == len(_ID_WEIGHTS) + 1 and _is_chinese_id(digits):
        return "id number"
    grouped_as_card = len(groups) == 1 or (len(groups[0]) in (4, 6) and len(groups[1]) >= 4)
    return "card number" if grouped_as_card and _is_card(digits) else None


def _is_chinese_id(digits: str) -> bool:
    """A birth date in the middle is enough: a mistyped check digit leaves the rest as private."""
    return (
        1900 <= int(digits[6:10]) < 2100
        and 0 < int(digits[10:12]) <= 12
        and 0 < int(digits[12:14]) <= 31
    )


def _is_card(digits: str) -> bool:
    if not (13 <= len(digits) <= 19 and digits.isdecimal() and 22 <= int(digits[:2]) < 70):
        return False
    doubled = (sum(divmod(2 * int(digit), 10)) for digit in digits[-2::-2])
    return (sum(map(int, digits[::-2])) + sum(doubled)) % 10 == 0  # Luhn


@cache
def _naming() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A secret's name, and what joins it to the value."""
    names = "|".join(f"({_any_of(kind)})" for kind in _KINDS_BY_NAME)
    link = rf"[ \t]{{0,3}}(?:{_any_of('link')})(?:(?<![a-z])|(?![a-z\d]))"
    sign = r"""["'\]*]{0,2}[ \t]{0,40}(?:=>|:=|[:=：])\*{0,2}"""
    aside = rf"(?: (?:{_any_of('aside')})(?: [\w.@'-]{{1,40}}){{1,4}}?(?= is| was|:)| ?\([^)]{{1,30}}\))"
    joint = rf"(?P<aside>{aside})?(?P<link>(?:{link}){{0,5}})(?P<sign>{sign})?\s{{0,4}}"
    return re.compile(rf"(?i)(?:{names})(?![a-z])"), re.compile(joint, re.IGNORECASE)


def _named(raw: str) -> Iterator[Span]:
    names, joints = _naming()
    done = 0
    for name in names.finditer(raw):
        before = raw[name.start() - 1 : name.start()]
        inside_word = before.isascii() and before.isalpha() and name[0].islower()
        if name.start() < done or (inside_word and len(name[0]) <= len("token")):
            continue
        kind = _KINDS_BY_NAME[(name.lastindex or 1) - 1]
        joint = joints.match(raw, name.end())
        if joint and (span := _value(raw, kind, name, joint)):
            done = span[1]
            yield *span, kind


def _value(
    raw: str, kind: str, name: re.Match[str], joint: re.Match[str]
) -> tuple[int, int] | None:
    """Where the secret stands after its name, if what follows is one."""
    start = joint.end()
    rest = raw[start : start + 4096]
    if kind in ("pin", "social security number", "recovery phrase"):
        shape = {
            "pin": r"""["'“]?(\d(?:[ -]?\d){2,11}|[零〇一二三四五六七八九幺]{4,})(?!\d|[a-z])""",
            "social security number": r"#? ?(\d{3}[ -]?\d\d[ -]?\d{4})(?!\d)",
            "recovery phrase": r"""["'“]?([a-z]{3,8}(?:,? [a-z]{3,8}){11,23})\b""",
        }[kind]
        found = re.match(shape, rest)
        return (start + found.start(1), start + found.end(1)) if found else None
    found = re.match(_VALUE, rest)
    if not found:
        return None
    quoted = found[1] is not None
    value = found[1] if quoted else re.split(r"&\w+=|[,;]\w+=", found[2])[0].rstrip(".,;:?)]}\"'")
    start += quoted
    if len(value) < _SHORTEST_PASSWORD or re.fullmatch(_PLACEHOLDER, value):
        return None
    setting = raw[name.start() - 1 : name.start()] == "_" or name[0].isupper() or "_" in name[0]
    assigned = bool(joint["sign"]) and (setting or quoted)
    plain = value.lower() in _lists()["plain"]
    if kind != "password":
        if name[0].lower() == "key":
            secret = (
                len(value) >= 20
                and _looks_random(value)
                and not re.search("(?i)public.$", raw[max(name.start() - 7, 0) : name.start()])
            )
        else:
            secret = (assigned and not plain and not value.isdigit() and " " not in value) or (
                len(value) >= _SHORTEST_NAMED_KEY and _looks_random(value)
            )
    elif not re.fullmatch(r"[A-Za-z][a-z'-]*!*", value):
        secret = bool(joint["link"] or joint["sign"] or re.search(r"\d", value))
    else:
        word = value.lower().rstrip("!")
        plain = (
            word in _lists()["plain"]
            or word in wordlists.entry(" stop")
            or word.endswith(("ed", "ing", "ly"))
        )
        secret = bool(joint["link"] or joint["sign"]) and (quoted or not plain)
    return (start, start + len(value)) if secret else None
