"""Reduce the many ways of writing a word to one: case, width, accents and endings."""

from __future__ import annotations

import re
import unicodedata

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

# Matched against a text's shape, in which every character outside ASCII is one class letter.
# Unicode ranges in the pattern itself would take milliseconds to compile in every process.
TOKEN = re.compile(r"H+|U+|\d+(?:[.:]\d+)+|[a-z\d]+(?:'[a-z]+)?(?:\+\+|#(?!\w))?|\n|[^\s_-]")
_UNSPACED_SCRIPTS = ("HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")
_LOOKALIKES = {"’": "'", "‘": "'", "“": '"', "”": '"', "ø": "o", "đ": "d", "ł": "l", "ё": "е"}
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u00ad\ufeff"))
_VOWELS = frozenset("aeiouy")
_CYRILLIC_ENDINGS = "аеиоуыэюяйь"
_DERIVATIONS = (
    ("ization", "ize"),
    ("isation", "ize"),
    ("ation", "ate"),
    ("ction", "ct"),
    ("ption", "pt"),
    ("ssion", "ss"),
    ("ness", ""),
    ("ful", ""),
)


class CharacterMap(dict[int, str]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __init__(self, rule: Callable[[str], str]) -> None:
        self._rule = rule

    def __missing__(self, code: int) -> str:
        self[code] = self._rule(chr(code))
        return self[code]


def is_han(character: str) -> bool:
    return (
        "\u3400" <= character <= "\u9fff"
        or "\U00020000" <= character <= "\U000323af"
        or character == "〇"
    )


def _shape_of(character: str) -> str:
    if character.isascii():
        return character
    if is_han(character):
        return "H"
    if character.isspace():
        return " "
    if unicodedata.category(character)[0] not in "LMN":
        return "~"
    return "U" if unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS) else "x"


_SHAPES = CharacterMap(_shape_of)


def shape(folded: str) -> str:
    """The text with H for Chinese, U for other unspaced scripts and x for other letters."""
    return folded if folded.isascii() else folded.translate(_SHAPES)


def normalise(raw: str) -> str:
    if raw.isascii():
        return raw
    text = unicodedata.normalize("NFKC", raw)
    return text if text.isprintable() and "\ufe0f" not in text else text.translate(_INVISIBLE)


def fold_character(character: str) -> str:
    """Lower case without accents, and always one character, so that positions still hold."""
    lower = character.lower()[0]
    bare = unicodedata.normalize("NFD", lower)[0]
    return _LOOKALIKES.get(lower) or (bare if bare < "\u0400" else lower)


def split_word(word: str, contractions: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
    """The words that one written word stands for: "don't" is do and not, "Bo's" is bo and 's."""
    if word in contractions:
        return contractions[word]
    return (word[:-2], "'s") if word.endswith("'s") else (word,)


def _ends_short(word: str) -> bool:
    """One syllable closed by one consonant, as in "hop": there a final e makes another word."""
    pattern = "".join("v" if letter in "aeiou" else "c" for letter in word)
    return pattern.lstrip("c") == "vc" and word[-1] not in "wxy"


def base_forms(word: str, irregular: Mapping[str, str]) -> tuple[str, ...]:
    """What the word may be an inflection of, likeliest first."""
    if word in irregular:
        return () if irregular[word] == word else (irregular[word],)
    if len(word) > 3 and word[-1] == "s" and not word.endswith(("ss", "us", "is")):
        if word.endswith("ies") and len(word) > 4:
            return word[:-3] + "y", word[:-1]
        return (word[:-1], word[:-2]) if word[-2] == "e" else (word[:-1],)
    if word.endswith("ied") and len(word) > 4:
        return (word[:-3] + "y",)
    root = word[:-3] if word.endswith("ing") else word[:-2] if word.endswith("ed") else ""
    if len(root) < 2 or _VOWELS.isdisjoint(root) or word.endswith("eed"):
        return (word[:-1],) if word.endswith("reed") and len(word) > 5 else ()
    if root[-1] == root[-2] and len(root) > 3:
        single_is_usual = root[-1] not in "lszfeo" or (root.endswith("ell") and len(root) > 6)
        return (root[:-1], root) if single_is_usual else (root, root[:-1])
    return (root + "e",) if _ends_short(root) else (root, root + "e")


def stem(word: str, irregular: Mapping[str, str]) -> str:
    """One spelling for a word, its inflections and its plainest derivations."""
    if not word.isascii():
        bare = word.casefold().rstrip(_CYRILLIC_ENDINGS)
        return bare if len(bare) > 2 else word
    if not word.isalpha():
        return word
    is_plural = word[-1] == "s"
    word = next(iter(base_forms(word, irregular)), word)
    if is_plural and word[-1] != "s":  # "paintings" has two endings
        word = next(iter(base_forms(word, irregular)), word)
    for ending, replacement in _DERIVATIONS:
        if word.endswith(ending) and len(word) > len(ending) + 3 and word not in irregular:
            word = word[: -len(ending)] + replacement
            break
    if len(word) > 5 and word.endswith(("ize", "iz")):
        word = word[: word.rindex("iz")] + "is"
    if len(word) > 3 and word[-1] == "e" and not _ends_short(word[:-1]):
        word = word[:-1]
    return word[:-1] + "i" if len(word) > 3 and word[-1] == "y" else word
