"""Make someone's words safe to show as one line, in a terminal or a prompt."""

from __future__ import annotations

# Control characters and direction overrides could redraw a terminal or reorder what follows.
_UNSAFE = dict.fromkeys(
    [*range(32), *range(127, 160), *range(0x202A, 0x202F), *range(0x2066, 0x206A)], " "
)


def one_line(text: str, limit: int | None = None) -> str:
    """Cut to `limit` characters, with an ellipsis."""
    line = " ".join((text if text.isprintable() else text.translate(_UNSAFE)).split())
    return line if limit is None or len(line) <= limit else line[: max(0, limit - 1)] + "…"
