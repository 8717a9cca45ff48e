"""A note's front matter, in the part of YAML that Obsidian and Ombre Brain write."""

from __future__ import annotations

import re

_FENCED = re.compile(r"\ufeff?---[ \t]*\r?\n(|.*?\n)(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z)", re.DOTALL)
_KEY = re.compile(r"""("[^"]*"|'[^']*'|[^\s#-][^:]*):(?:[ \t]+|$)""")
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^']|'')*'""", re.DOTALL)
_FLOW_ITEM = re.compile(rf"{_QUOTED.pattern}|[^,\s][^,]*")
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|.)")
_ESCAPED = dict(zip("0abtnvfreN_LP", "\0\a\b\t\n\v\f\r\x1b\x85\xa0\u2028\u2029", strict=True))
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_WHOLE = re.compile(r"-?(?:0|[1-9][0-9]{0,17})")
_FRACTION = re.compile(r"-?[0-9]+\.[0-9]+(?:[eE][-+]?[0-9]+)?")


def split(text: str) -> tuple[dict[str, object], str]:
    """The properties and the text after them. Dates stay text, and nested maps are left out."""
    fenced = _FENCED.match(text)
    if not fenced:
        return {}, text
    blocks: dict[str, list[str]] = {}
    block: list[str] | None = None
    for line in fenced[1].replace("\r\n", "\n").split("\n"):
        if key := _KEY.match(line):
            block = blocks[key[1].strip().strip("\"'")] = [line[key.end() :]]
        elif line.startswith("#") or (block is None and not line.strip()):
            continue
        elif block is not None and line[:1] in " \t-":
            block.append(line)
        else:
            return {}, text  # prose between two rules
    return {name: _value(lines) for name, lines in blocks.items()}, text[fenced.end() :]


def _value(lines: list[str]) -> object:
    first, *rest = (line.strip() for line in lines)
    if first[:1] in ("|", ">"):
        return ("\n" if first[0] == "|" else " ").join(rest).strip()
    rest = [line for line in rest if line]
    if not first and rest and rest[0].startswith("-"):
        return [_scalar(line[1:]) for line in rest if line.startswith("-")]
    if not first and rest and _KEY.match(rest[0]):
        return None
    joined = " ".join([first, *rest]).strip()
    if joined.startswith("[") and joined.endswith("]") and not joined.startswith("[["):
        return [_scalar(item) for item in _FLOW_ITEM.findall(joined[1:-1])]
    return _scalar(joined)


def _scalar(written: str) -> object:
    written = written.strip()
    if quoted := _QUOTED.match(written):
        inner = quoted[0][1:-1]
        return inner.replace("''", "'") if written[0] == "'" else _unescaped(inner)
    written = written.partition(" #")[0].strip()
    if written.lower() in _WORDS:
        return _WORDS[written.lower()]
    if _WHOLE.fullmatch(written):
        return int(written)
    return float(written) if _FRACTION.fullmatch(written) else written


def _unescaped(inner: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPED.get(code, code)

    # JSON, which is also YAML, writes an emoji as two escapes.
    return (
        _ESCAPE.sub(character, inner).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )
