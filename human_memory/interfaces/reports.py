"""Mood, plans, housekeeping and settings as text, for a terminal or a model."""

from __future__ import annotations

from ..mind.wording import say
from . import showing
from .showing import Style, paint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..mind.mood import MoodReport
    from ..recall.agenda import Agenda
    from ..recall.configuration import Setting
    from ..recall.consolidating import Consolidation
    from ..recall.reflecting import Reflection

_BAR = 8  # cells on each side of the chart's axis
_MOST_CHARTED_DAYS = 31
_MOST_EMOTIONS, _MOST_IDS = 5, 20
_QUOTE = 60
_STATE_COLOURS = {"due": "yellow", "overdue": "red", "done": "green"}


def _bar(valence: float, style: Style) -> str:
    cells = "█" * round(abs(valence) * _BAR)
    if valence < 0:
        return paint(cells.rjust(_BAR), "red", style) + "│" + " " * _BAR
    return " " * _BAR + "│" + paint(cells.ljust(_BAR), "green", style)


def mood(report: MoodReport, style: Style) -> str:
    from ..recall.moods import summary

    language = report.language
    words = {memory.id: memory.content for memory in report.memories}
    said = {memory.id: memory.at.date() for memory in report.memories}

    def quoted(id: int, note: str = "") -> str:
        return f"  #{id} {said[id]}  {showing.one_line(words[id], _QUOTE)}" + (
            note and f"  ({note})"
        )

    chart = [
        f"  {day.date:%m-%d} {_bar(day.valence, style)} {day.valence:+.2f}  "
        + paint(f"#{day.ids[0]} {showing.one_line(words[day.ids[0]], _QUOTE)}", "dim", style)
        for day in report.days[-_MOST_CHARTED_DAYS:]
    ]
    mix = say(language, "comma").join(
        f"{say(language, emotion.name)} {emotion.share:.0%}"
        for emotion in report.emotions[:_MOST_EMOTIONS]
    )
    sections = {
        "distress": [quoted(id) for id in report.distress],
        "": chart,
        "emotions": ["  " + mix] if mix else [],
        "afterglows": [
            quoted(glow.id, say(language, "days left", glow.days_left))
            for glow in report.afterglows
        ],
        "grudges": [quoted(grudge.id, say(language, grudge.state)) for grudge in report.grudges],
    }
    lines = [paint(summary(report), "bold", style)]
    for heading, rows in sections.items():
        lines += [say(language, heading), *rows] if heading and rows else rows
    return "\n".join(lines)


def agenda(found: Agenda, style: Style) -> str:
    rows = [
        (
            f"#{plan.id}",
            paint(say(found.language, plan.state), _STATE_COLOURS.get(plan.state, "dim"), style),
            f"{plan.date or ''} {plan.due.isoformat()[11:16] if plan.due else ''}".strip(),
            showing.one_line(plan.content, 2 * _QUOTE),
        )
        for plan in found.plans
    ]
    if not rows:
        return say(found.language, "no plans")
    more = "\n" + say(found.language, "more plans", found.next_offset) if found.next_offset else ""
    return showing.columns(rows) + more


def reflection(found: Reflection, style: Style) -> str:
    return showing.receipt(found.stored, style) if found.stored else found.text


def _some(ids: Sequence[int]) -> str:
    more = f" and {len(ids) - _MOST_IDS:,} more" if len(ids) > _MOST_IDS else ""
    return showing.ids(ids[:_MOST_IDS]) + more


def consolidation(done: Consolidation, style: Style) -> str:
    rows = [
        ("lapsed plans", _some(done.lapsed)),
        ("eased grudges", _some(done.eased)),
        ("resurfaced", f"#{done.resurfaced}" if done.resurfaced else ""),
        ("derived again", showing.counted(done.rebuilt) if done.rebuilt else ""),
        ("backup", done.backup or ""),
    ]
    heading = "Dry run: nothing was changed." if done.dry_run else "Consolidated."
    found = [row for row in rows if row[1]]
    return f"{heading}\n{showing.columns(found, '  ')}" if found else f"{heading} Nothing was due."


def _value(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:.10g}"


def settings(found: Sequence[Setting], style: Style) -> str:
    """Among all the settings, the many weights are shown only where they were changed."""
    is_mixed = not all(each.name.startswith("weight.") for each in found)
    rows = [
        (
            each.name,
            _value(each.value),
            "" if each.value == each.default else f"(default {_value(each.default)})",
        )
        for each in found
        if not (is_mixed and each.name.startswith("weight.") and each.value == each.default)
    ]
    more = "\n`config weight` shows the ranking weights." if len(rows) < len(found) else ""
    return showing.columns(rows) + paint(more, "dim", style) if more else showing.columns(rows)
