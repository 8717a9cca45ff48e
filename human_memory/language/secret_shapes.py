"""Find the secrets that their shape gives away: keys, tokens and personal numbers."""

from __future__ import annotations

import re
from functools import cache

from .literal import literal_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .secrets import Span

_ARMOUR = r"[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
_KEY_FROM_ITS_START = (
    rf"-----BEGIN {_ARMOUR}"
    rf"(?:(?:[^-]|-(?!----))*-----END {_ARMOUR}"
    r"|(?:(?:\s|\\[nr])*(?:[\w+/=]{16,}|[\w-]{4,12}: \S+))+(?:\n[\w+/=]+$)?)"  # cut off
)
_KEY_FROM_ITS_MIDDLE = (
    r"(?<![\w+/=])[\w+/=]{40,}(?:\s+[\w+/=]{40,})*"
    rf"(\s{{0,4}}[\w+/=]{{0,40}}\s{{0,4}}-----END {_ARMOUR})?"
)
_TOKENS = (
    r"(?<![\w-])(eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*(?:\.[\w-]+)*)",  # JSON web token
    r"(?<!\d)(\d{8,10}:AA[\w-]{30,})",  # Telegram bot
    r"(?i:\bbearer|authorization: ?(?:basic|token)) ([\w.~+/-]{11,}[\w+/-]=*)",
)
_AFTER_PREFIX = r"([\w./+-]{15,}[\w-]=*)"
_URL_PASSWORD = r"://[^\s/:@]*:([^\s/]+)@[\w\[]"
_DIGIT_GROUPS = r"(?<![A-Za-z\d_+])(?<!\d\.)\d+(?:[ -]\d+)*[Xx]?"
_SOCIAL_SECURITY = r"(?!000|666|9)\d{3}([ -])(?!00)\d\d\1(?!0000)\d{4}"
_STAND_INS = (
    r"[$%][{(]?[A-Z_]+[})%]?|\$?[<{].*",  # $TOKEN, <your key>, {{ secret }}
    r"[*xX._-]+|(?i:your)[A-Za-z_-]*",
    r"[A-Za-z_.]+[(\[](?:[\"'].*)?|(?:os|self|process|env|config|settings)\..*",  # code
    r"[~.]?/\w+/.*|\w+://.*",  # where it is kept
)
_CASE_CHANGES = 3  # more than a camelCase word of ordinary length has
_NAME_REACH = 24  # characters before a number in which its name may stand
_MOST_GROUPS = 5  # in a card number
_ID_LENGTH = 18


@cache
def any_of(label: str) -> str:
    """A pattern for the entries under a label in `lexicon/literal/secrets.txt`."""
    entries = sorted(literal_list("secrets")[label], key=len, reverse=True)
    return "|".join(re.escape(entry).replace(r"\ ", "[ _-]?") for entry in entries)


def looks_random(value: str) -> bool:
    """Whether some stretch mixes letters with digits, or changes case more than names do."""
    return any(
        not (part.isalpha() or part.isdigit())
        or len(re.findall("[a-z][A-Z]", part)) >= _CASE_CHANGES
        for part in re.findall(r"[A-Za-z0-9]{6,}", value)
    )


def is_stand_in(value: str) -> bool:
    return re.fullmatch("|".join(_STAND_INS), value) is not None


def keys(raw: str) -> Iterator[Span]:
    if "PRIVATE KEY" in raw:
        for found in re.finditer(_KEY_FROM_ITS_START, raw, re.ASCII):
            yield *found.span(), "private key"
        for found in re.finditer(_KEY_FROM_ITS_MIDDLE, raw, re.ASCII):
            if found[1]:
                yield *found.span(), "private key"
    vendors = rf"(?<![A-Za-z0-9])(?:{any_of('prefix')}){_AFTER_PREFIX}"
    for found in re.finditer(vendors, raw, re.ASCII):
        if looks_random(found[1]) or found[1].isalnum():
            yield *found.span(), "api key"
    for pattern in _TOKENS:
        for found in re.finditer(pattern, raw, re.ASCII):
            if looks_random(found[1]) or not re.fullmatch(r"[A-Za-z_./-]+", found[1]):
                yield *found.span(1), "token"


def url_passwords(raw: str) -> Iterator[Span]:
    for found in re.finditer(_URL_PASSWORD, raw):
        if not is_stand_in(found[1]):
            yield *found.span(1), "password"


def personal_numbers(raw: str) -> Iterator[Span]:
    serial = rf"(?i)(?<![a-z])(?:{any_of('serial')})(?:[ :：#]|{any_of('serial link')}){{0,6}}$"
    for found in re.finditer(_DIGIT_GROUPS, raw):
        start, end = found.span()
        numbers = list(_numbers_in(found[0], start))
        in_a_name = re.match(r"-?[A-Za-z_]", raw[end : end + 2])
        if numbers and not re.search(serial, raw[max(start - _NAME_REACH, 0) : start]):
            yield from (span for span in numbers if not (in_a_name and span[1] == end))


def _numbers_in(run: str, offset: int) -> Iterator[Span]:
    """A run of digit groups may hold more than the number, such as a card's expiry date."""
    groups = [group.span() for group in re.finditer(r"[^ -]+", run)]
    done = 0
    for index, (start, _) in enumerate(groups):
        if start < done or run[start - 1 : start] == "-":
            continue
        for _, end in groups[index : index + _MOST_GROUPS]:
            if run[end : end + 1] != "-" and (kind := _kind_of_number(run[start:end])):
                done = end
                yield offset + start, offset + end, kind


def _kind_of_number(written: str) -> str | None:
    if re.fullmatch(_SOCIAL_SECURITY, written):
        return "social security number"
    groups = written.replace("-", " ").split()
    digits = "".join(groups)
    if len(groups) > 1 and not (len(groups[0]) in (4, 6) and len(groups[1]) >= 4):
        return None
    if len(digits) == _ID_LENGTH and _holds_birth_date(digits):
        return "id number"
    return "card number" if _is_card(digits) else None


def _holds_birth_date(digits: str) -> bool:
    """A Chinese ID's check digit is not tested: a mistyped number is just as private."""
    year, month, day = int(digits[6:10]), int(digits[10:12]), int(digits[12:14])
    return 1900 <= year < 2100 and 1 <= month <= 12 and 1 <= day <= 31


def _is_card(digits: str) -> bool:
    """Payment networks' numbers begin with 22 to 69, which leaves out timestamps and dates."""
    if not (13 <= len(digits) <= 19 and digits.isdecimal() and 22 <= int(digits[:2]) < 70):
        return False
    doubled = (sum(divmod(2 * int(digit), 10)) for digit in digits[-2::-2])
    return (sum(map(int, digits[::-2])) + sum(doubled)) % 10 == 0  # Luhn
