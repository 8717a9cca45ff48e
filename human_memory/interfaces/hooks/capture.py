"""Keep what is worth keeping of a prompt, each part with the person or with the project."""

from __future__ import annotations

from ... import checks
from ...calls.handle import clock
from ...language.keeping import FORGET
from ...language.listening import Heard, hear
from ...language.secrets import mask
from ...store import capturing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...memory import Memory


def capture(
    memory: Memory, prompt: str, project: str, session: str | None
) -> tuple[list[int], list[int]]:
    """The ids of the memories kept, and of those that it asks to forget."""
    now = clock(None)
    words = mask(checks.text("prompt", prompt))[0]  # first, since a cut could fall inside a secret
    heard = hear(words, now)
    pieces = [piece.text for piece in heard.pieces if piece.keep]
    forget = _to_forget(memory, heard, project)
    if not pieces:  # as most prompts are, which then load nothing more and take no lock
        return [], forget
    from .scope import scoped

    parts = [part for piece in pieces for part in scoped(piece, now)]
    kept = []
    with capturing.writing(memory.store):
        for text, is_local in parts:
            where = project if is_local else None
            listened = memory.listen(text, origin=capturing.ORIGIN, project=where, session=session)
            kept += [receipt.id for receipt in listened.kept]
    return kept, forget


def _to_forget(memory: Memory, heard: Heard, project: str) -> list[int]:
    """`listen` stores nothing of such a request, and only says which memories it means."""
    requests = (piece.text for piece in heard.pieces if piece.reason == FORGET)
    return [id for words in requests for id in memory.listen(words, project=project).forget]
