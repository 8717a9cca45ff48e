"""Letting the optional models catch up with memories that they have not seen."""

from __future__ import annotations

from functools import partial

from .. import showing
from .table import LOCAL, Call, Operation, Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...calls.models import CatchUp

_LIMIT = Parameter(name="limit", help="the most memories to send in this run", type="integer")


def _catch_up(name: str, call: Call, **options: object) -> object:
    def progress(tried: int, total: int) -> None:
        if call.progress:
            call.progress(f"{tried:,} of {total:,}")

    return getattr(call.open(), name)(progress=progress, **options)


def _show(verb: str, result: CatchUp, style: showing.Style) -> str:
    lines = [f"{verb} {showing.counted(result.done)}."]
    if result.failure:
        lines.append(showing.paint(f"The model failed: {result.failure}", "red", style))
    if result.left:
        lines.append(f"{result.left:,} left: run it again to go on.")
    return "\n".join(lines)


OPERATIONS = (
    Operation(
        name="annotate",
        summary="Have the MEMORY_LLM_* model read the memories it has not seen.",
        parameters=(
            _LIMIT,
            Parameter(name="again", help="also those that another model read", type="flag"),
        ),
        run=partial(_catch_up, "annotate"),
        show=partial(_show, "Annotated"),
        effect="changes",
        offered=LOCAL,
        examples=("--limit 100",),
    ),
    Operation(
        name="embed",
        summary="Get a vector from the MEMORY_EMBED_* model for each memory without one.",
        parameters=(
            _LIMIT,
            Parameter(name="again", help="drop every vector first", type="flag"),
        ),
        run=partial(_catch_up, "embed"),
        show=partial(_show, "Embedded"),
        effect="changes",
        offered=LOCAL,
        examples=("--limit 1000",),
    ),
)
