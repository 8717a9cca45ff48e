"""Turn texts into unit vectors with an embedding model."""

from __future__ import annotations

from math import hypot, isfinite

from ..language.secrets import mask
from .endpoint import BadAnswer, Deadline, Endpoint, Rejected
from .transport import post

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

Vector = tuple[float, ...]
_LONGEST_TEXT = 1000  # in characters; one vector for more says little about any of it
_SHORTEST_CUT = 125  # a text this short was not refused for its length


def embed(endpoint: Endpoint, texts: Sequence[str], deadline: Deadline) -> list[Vector]:
    """A vector for each text, in order, made with their secrets masked."""
    return _halving(endpoint, [mask(text)[0][:_LONGEST_TEXT] for text in texts], deadline)


def _halving(endpoint: Endpoint, texts: list[str], deadline: Deadline) -> list[Vector]:
    """Hosts limit the inputs to a request and the tokens to an input, and do not say to what."""
    try:
        answer = post(endpoint, "/embeddings", {"input": texts}, deadline)
    except Rejected:
        if len(texts) > 1:
            halves = texts[: len(texts) // 2], texts[len(texts) // 2 :]
            return [vector for half in halves for vector in _halving(endpoint, half, deadline)]
        if len(texts[0]) <= _SHORTEST_CUT:
            raise
        return _halving(endpoint, [texts[0][: len(texts[0]) // 2]], deadline)
    return _vectors(answer.get("data"), len(texts))


def _vectors(items: object, count: int) -> list[Vector]:
    try:
        by_index = {
            item.get("index", position): item["embedding"]  # Gemini leaves out an index of 0
            for position, item in enumerate(items if isinstance(items, list) else ())
        }
        vectors = [_unit(by_index.pop(index)) for index in range(count)]
    except (AttributeError, KeyError, TypeError, OverflowError):
        raise BadAnswer("the answer is not one list of numbers for each text") from None
    if by_index or len(set(map(len, vectors))) > 1:
        raise BadAnswer("the answer has too many vectors, or vectors of different lengths")
    return vectors


def _unit(numbers: list[float]) -> Vector:
    length = hypot(*numbers)
    if not length or not isfinite(length):
        raise BadAnswer("the answer has a vector that is empty, zero or not finite")
    return tuple([number / length for number in numbers])
