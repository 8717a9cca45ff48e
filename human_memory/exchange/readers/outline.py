"""Cut Markdown or plain text into headings, bullets and paragraphs."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...records import Value
from .. import front_matter

HEADING, BULLET, PARAGRAPH, CODE = "heading", "bullet", "paragraph", "code"
_LOWEST = 7  # the level of a heading that is only a bold line

_HEADING = re.compile(r" {0,3}(#{1,6})(?:\s+|(?=\d{4}))(.*)")
_BOLD_LINE = re.compile(r"\*\*([^*]{1,60})\*\*[:：]?")
_RULE = re.compile(r"\s*([-*_=])(?:\s*\1){2,}")
_BULLET = re.compile(
    r"(\s*)(?:[-*+]\s+|[•·●▪◦]\s*|\d{1,3}(?:[.)]\s+|[、）]\s*))(?:\[([ xX])\]\s*)?"
)
_TABLE_RULE = re.compile(r"[\s|:-]+")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_LONGEST_LABEL = 24  # bytes: two or three words over a nested list


class Block(Value):
    kind: str
    text: str
    line: int
    level: int = 0  # of a heading, or how far a bullet is indented
    done: bool = False  # a ticked box


def unlinked(text: str) -> str:
    return _LINK.sub(r"\1", text)


def is_bullet(line: str) -> bool:
    return bool(_BULLET.match(line))


def ends_sentence(text: str) -> bool:
    return text.endswith(tuple(".!?。！？"))


def body_of(note: str) -> str:
    return front_matter.split(note)[1]


def blocks(text: str, first_line: int = 1) -> Iterator[Block]:
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), unlinked(text))
    return _with_labels(_blocks(text.split("\n"), first_line))


def _blocks(lines: list[str], first_line: int) -> list[Block]:
    found: list[tuple[Block, list[str]]] = []
    fence, columns, follows = "", None, False
    for number, line in enumerate(map(str.rstrip, lines), first_line):
        bare = line.strip()
        last = found[-1][0] if found and follows else None
        columns = columns if bare.startswith("|") else None
        if fence:
            fence = "" if bare.startswith(fence) else fence
            found[-1][1].append(line)
        elif bare.startswith(("```", "~~~")) and bare.count(bare[:3]) == 1:
            fence = bare[:3]
            found.append((Block(kind=CODE, text="", line=number), [line]))
        elif not bare or _RULE.fullmatch(line):
            if bare and last and last.kind == PARAGRAPH and _is_title(found[-1][1]):
                last.kind, last.level = HEADING, 1 if bare[0] == "=" else 2
            follows = False
        elif bare.startswith("|") and bare.endswith("|"):
            cells = [cell.strip() for cell in bare[1:-1].split("|")]
            if columns and not _TABLE_RULE.fullmatch(bare):
                pairs = (f"{a}: {b}" for a, b in zip(columns, cells, strict=False) if b)
                found.append((Block(kind=BULLET, text="", line=number), ["; ".join(pairs)]))
            columns, follows = columns or cells, False
        else:
            block = _opened_by(line, number)
            if block.kind == PARAGRAPH and last and _runs_on(last, line):
                found[-1][1].append(bare)
            else:
                found.append((block, [block.text]))
            follows = True
    return [block.but(text="\n".join(texts)) for block, texts in found]


def _is_title(lines: list[str]) -> bool:
    """Whether a rule under these lines underlines them, rather than closing an entry."""
    return len(lines) == 1 and _is_label(lines[0])


def _is_label(text: str) -> bool:
    is_short = len(text.encode("utf-8", "replace")) <= _LONGEST_LABEL
    return text.endswith((":", "：")) or (is_short and not ends_sentence(text))


def _runs_on(last: Block, line: str) -> bool:
    return last.kind == PARAGRAPH or (last.kind == BULLET and line[0].isspace())


def _opened_by(line: str, number: int) -> Block:
    if heading := _HEADING.match(line):
        return Block(kind=HEADING, text=heading[2].strip("# "), line=number, level=len(heading[1]))
    if bold := _BOLD_LINE.fullmatch(line.strip()):
        if _is_label(bold[1]) or any(map(str.isdigit, bold[1])):
            return Block(kind=HEADING, text=bold[1], line=number, level=_LOWEST)
    elif bullet := _BULLET.match(line):
        level, done = len(bullet[1].expandtabs(4)), bullet[2] in ("x", "X")
        return Block(kind=BULLET, text=line[bullet.end() :], line=number, level=level, done=done)
    return Block(kind=PARAGRAPH, text=line.strip(), line=number)


def _with_labels(found: list[Block]) -> Iterator[Block]:
    """A bullet that only names the list under it goes in front of each bullet of that list."""
    labels: list[Block] = []
    for block, following in zip(found, [*found[1:], None], strict=False):
        labels = [label for label in labels if block.kind == BULLET and label.level < block.level]
        has_list = following and following.kind == BULLET and following.level > block.level
        if block.kind == BULLET and has_list and _is_label(block.text):
            labels.append(block)
        else:
            texts = [*(label.text.rstrip(":：") for label in labels), block.text]
            yield block.but(text=": ".join(texts))
