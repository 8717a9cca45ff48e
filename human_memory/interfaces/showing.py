"""Results as text, for a terminal or a model."""

from __future__ import annotations

from ..mind.quoting import one_line
from ..records import Explanation, Hit, Listened, Receipt, Record, Stats, Value, is_owner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

_COLOURS = {"dim": "2", "bold": "1", "cyan": "36", "green": "32", "yellow": "33", "red": "31"}
_LISTED_CHARACTERS = 400  # of each memory in a list; `explain` shows all of one
_SHOWN_HISTORY = 30
_SHOWN_PIECES = 50

__all__ = ["Style", "one_line"]


class Style(Value):
    colour: bool = False


def paint(text: str, colour: str, style: Style) -> str:
    return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m" if style.colour else text


def width(text: str) -> int:
    """In terminal columns: a Chinese character takes two."""
    from unicodedata import combining, east_asian_width

    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def columns(rows: Sequence[Sequence[str]], indent: str = "") -> str:
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    padded = (
        "  ".join(cell + " " * (size - width(cell)) for cell, size in zip(row, widths, strict=True))
        for row in rows
    )
    return "\n".join(indent + line.rstrip() for line in padded)


def counted(number: int) -> str:
    return f"{number:,} {'memory' if number == 1 else 'memories'}"


def ids(numbers: Iterable[int]) -> str:
    return ", ".join(f"#{number}" for number in numbers)


def _states(memory: Record) -> list[str]:
    states = ["pinned"] if memory.pinned else []
    if memory.status == "superseded":
        states.append(f"replaced by {ids(memory.replaced_by)} on {memory.ended_at:%Y-%m-%d}")
    elif memory.ended:
        ended = "; ".join(one_line(words, 80) for words in memory.ended)
        states.append(f"no longer true: {ended}; see {ids(memory.replaced_by)}")
    if memory.status in ("dormant", "deleted"):
        states.append(memory.status)
    if memory.due:
        states.append(f"due {memory.due.isoformat()[:16].replace('T', ' ')}")
    if memory.resolved:
        states.append("resolved")
    return states + [f"#{one_line(tag)}" for tag in memory.tags[:10]]


def record(
    memory: Record, style: Style, *, id_width: int = 0, limit: int = _LISTED_CHARACTERS
) -> str:
    """One line. `listen` knows its opening, and so never stores our own output."""
    opening = paint(f"#{memory.id:<{id_width}}", "cyan", style)
    kind = f"{memory.kind:<{12 if id_width else 0}}"
    facts = paint(f"{memory.at.date()} {kind}", "dim", style)
    speaker = "" if is_owner(memory.speaker) else one_line(f"{memory.speaker}:") + " "
    states = paint(f"  ({', '.join(found)})", "yellow", style) if (found := _states(memory)) else ""
    return f"{opening} {facts}  {speaker}{one_line(memory.content, limit)}{states}"


def whole_record(memory: Record, style: Style) -> str:
    return record(memory, style, limit=len(memory.content))


def _id_width(memories: Sequence[Record]) -> int:
    return max(len(str(memory.id)) for memory in memories)


def records(memories: Sequence[Record], style: Style) -> str:
    if not memories:
        return "No memories."
    size = _id_width(memories)
    return "\n".join(record(memory, style, id_width=size) for memory in memories)


def hits(found: Sequence[Hit], style: Style) -> str:
    if not found:
        return "Nothing comes to mind."
    size = _id_width(found)
    return "\n".join(
        f"{record(hit, style, id_width=size)}  "
        + paint(f"[{one_line('; '.join(hit.why))}]", "dim", style)
        for hit in found
    )


def receipt(written: Receipt, style: Style) -> str:
    verb = "Remembered" if written.action == "created" else written.action.capitalize()
    parts = [
        f"{paint(verb, 'green', style)} #{written.id} "
        f"({written.kind}, importance {written.importance:.2f})."
    ]
    if written.replaced:
        parts.append(f"Replaces {ids(written.replaced)}.")
    if written.masked:
        parts.append(f"Masked: {', '.join(written.masked)}.")
    return " ".join([*parts, *map(one_line, written.notes)])


def listened(heard: Listened, style: Style) -> str:
    lines = [receipt(written, style) for written in heard.kept]
    lines += [
        paint(f"Skipped ({piece.reason}): {one_line(piece.text, 60)}", "dim", style)
        for piece in heard.skipped
    ]
    if len(lines) > _SHOWN_PIECES:
        lines[_SHOWN_PIECES:] = [f"... {len(heard.kept):,} kept, {len(heard.skipped):,} skipped."]
    if heard.forget:
        lines.append(f"Asked to forget {ids(heard.forget)}. They stay until you delete them.")
    return "\n".join(lines) or "Nothing to keep."


def explanation(memory: Explanation, style: Style) -> str:
    factors = [
        (
            name.replace("_", " "),
            f"{value:.2f} x {memory.weights[name]:.2f}",
            "█" * round(value * 10),
        )
        for name, value in memory.factors.items()
    ]
    stretched = "".join(f", {c} x{times:g}" for c, times in memory.stretches.items() if times != 1)
    fades = f"dormant from {memory.dormant_at.date()}" if memory.dormant_at else "never dormant"
    facts = [
        ("strength", f"{memory.strength:.2f} today ({memory.depth}), {fades}"),
        ("half-life", f"{memory.half_life:,.0f} days ({memory.kind}{stretched})"),
        (
            "feeling",
            f"valence {memory.valence:+.2f}, arousal {memory.arousal:.2f} {memory.emotion}",
        ),
        ("happened", " to ".join(dict.fromkeys(map(str, memory.happened or ())))),
        ("about", memory.entity or ""),
        ("topics", ", ".join(memory.topics)),
        ("claims", "; ".join(claim.quote or claim.value for claim in memory.claims)),
        ("gist", memory.gist or ""),
        ("drawn from", ids(memory.sources)),
        ("project", memory.project or ""),
        ("set by hand", ", ".join(memory.set_by_hand)),
        ("importance", f"{memory.importance:.2f}"),
    ]
    history = [
        (f"{step.at:%Y-%m-%d %H:%M}", step.action, one_line(step.detail, _LISTED_CHARACTERS))
        for step in memory.history[-_SHOWN_HISTORY:]
    ]
    return "\n".join(
        [
            whole_record(memory, style),
            columns([(name, one_line(fact, _LISTED_CHARACTERS)) for name, fact in facts if fact]),
            columns(factors, "  "),
            "history",
            columns(history, "  "),
        ]
    )


def stats(found: Stats, style: Style) -> str:
    def tally(counts: dict[str, int]) -> str:
        return ", ".join(f"{name} {count:,}" for name, count in counts.items())

    rows = [
        ("status", tally(found.statuses | {"pinned": found.pinned})),
        ("kinds", tally(found.kinds) or "none yet"),
        ("file", f"{found.path} ({found.bytes / 1e6:.1f} MB)"),
    ]
    heading = f"{counted(found.total)} in profile {found.profile}"
    return f"{paint(heading, 'bold', style)}\n{columns(rows)}"
