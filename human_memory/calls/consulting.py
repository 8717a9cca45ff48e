"""Bring a model and the store together. No transaction is ever open while a model is called."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache

from ..errors import HumanMemoryError
from ..providers.endpoint import (
    Deadline,
    Endpoint,
    ModelError,
    TimedOut,
    Unavailable,
    from_environment,
)
from ..providers.standing import Standing
from ..records import Entry, Receipt
from ..store import annotating, entries, vectors
from ..store.side_files import MODEL_STATE
from .handle import clock
from .models import CatchUp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from ..store.profile import Store

_COMMAND_SECONDS = 120.0  # for each request of a command, which can wait for a model to load
_MOST_FAILURES = 5  # in a row; then the fault is probably not in the memories
_KEPT_QUERIES = 32


class Consultant(ABC):
    """What both kinds of model share: a deadline, a pause after failure, and catching up."""

    command: str  # that catches up
    outcome: str  # of a failure, for the receipt
    seconds: float  # the default deadline
    batch: int

    def __init__(self, store: Store, prefix: str) -> None:
        self.store, self._prefix = store, prefix

    @abstractmethod
    def _lacking(self, endpoint: Endpoint, ids: Sequence[int]) -> list[Entry]:
        """Those of these just written that the model has yet to see."""

    @abstractmethod
    def _missing(self, endpoint: Endpoint, again: bool) -> list[int]:
        """The ids for a command to go through, in order."""

    @abstractmethod
    def _consult(
        self, endpoint: Endpoint, batch: list[Entry], deadline: Deadline, now: datetime
    ) -> None:
        """Ask the model, and save what it says."""

    def refine(self, receipts: list[Receipt], now: datetime) -> None:
        """Never fails: the memories are stored, and each receipt says what was left undone."""
        waiting = list(dict.fromkeys(receipt.id for receipt in receipts))
        failures: dict[int, HumanMemoryError] = {}
        try:
            endpoint = self._endpoint()
            with self.store.reading():
                lacking = self._lacking(endpoint, waiting)
            waiting = [entry.id for entry in lacking]
            deadline = Deadline(endpoint.seconds)
            for start in range(0, len(lacking), self.batch):
                with self._unless_paused(endpoint, has_answered=start > 0):
                    batch = lacking[start : start + self.batch]
                    if failure := self._try(endpoint, batch, deadline, now):
                        failures |= dict.fromkeys(waiting[: self.batch], failure)
                del waiting[: self.batch]
        except HumanMemoryError as error:
            failures |= dict.fromkeys(waiting, error)
        for receipt in receipts:
            if receipt.id in failures:
                why = str(failures[receipt.id]).rstrip(".")
                receipt.notes.append(f"{self.outcome}: {why}. `{self.command}` tries again.")

    def catch_up(
        self,
        limit: int | None,
        again: bool,
        now: datetime,
        progress: Callable[[int, int], None] | None,
    ) -> CatchUp:
        """It tries a paused endpoint too. The next run starts behind the memories that failed."""
        endpoint = self._endpoint()
        missing = self._missing(endpoint, again)
        bookmark = f"state.{self.command}_failed"
        first = bisect_right(missing, self.store.settings.get(bookmark, 0))
        ids = (missing[first:] + missing[:first])[:limit]
        done = in_a_row = 0
        last_failure: ModelError | None = None
        try:
            for start in range(0, len(ids), self.batch):
                for batch, failure in self._outcomes(
                    endpoint, ids[start : start + self.batch], now
                ):
                    done += 0 if failure else len(batch)
                    in_a_row = in_a_row + 1 if failure else 0
                    if failure:
                        last_failure = failure
                        with self.store.writing():
                            self.store.save_settings({bookmark: batch[-1].id})
                    if in_a_row == _MOST_FAILURES:
                        raise Unavailable(f"{in_a_row} failures in a row", str(failure))
                self._standing(endpoint).answered()
                if progress:
                    progress(min(start + self.batch, len(ids)), len(ids))
        except Unavailable as error:
            last_failure = error
        said = str(last_failure) if last_failure else None
        return CatchUp(ok=not said, done=done, left=len(missing) - done, failure=said)

    def _outcomes(
        self, endpoint: Endpoint, ids: list[int], now: datetime
    ) -> Iterator[tuple[list[Entry], ModelError | None]]:
        """A batch that fails is tried one by one, so that one memory cannot hold up the others."""
        with self.store.reading():
            batch = [entry for entry in entries.many(self.store, ids) if entry.deleted_at is None]
        failure = self._try(endpoint, batch, _patience(endpoint), now) if batch else None
        if failure and len(batch) > 1:
            for entry in batch:
                yield from self._outcomes(endpoint, [entry.id], now)
        else:
            yield batch, failure

    def _try(
        self, endpoint: Endpoint, batch: list[Entry], deadline: Deadline, now: datetime
    ) -> ModelError | None:
        """Returns a failure that is this batch's alone, and raises one that is the endpoint's."""
        try:
            self._consult(endpoint, batch, deadline, now)
        except Unavailable:
            raise
        except ModelError as error:
            return error
        return None

    @contextmanager
    def _unless_paused(self, endpoint: Endpoint, *, has_answered: bool = False) -> Iterator[None]:
        """Running out of time part of the way through a diary is no fault of the endpoint's."""
        standing = self._standing(endpoint)
        standing.check(clock(None).timestamp())
        try:
            yield
        except Unavailable as error:
            if not (has_answered and isinstance(error, TimedOut)):
                self._standing(endpoint).failed(error, clock(None).timestamp())
            raise
        self._standing(endpoint).answered()

    def _endpoint(self) -> Endpoint:
        return from_environment(self._prefix, self.seconds)

    def _standing(self, endpoint: Endpoint) -> Standing:
        return Standing(self.store.path + MODEL_STATE.format(command=self.command), endpoint)


def _patience(endpoint: Endpoint) -> Deadline:
    return Deadline(max(_COMMAND_SECONDS, endpoint.seconds))


class Annotator(Consultant):
    command = "annotate"
    outcome = "The model failed, so the rules' result stands"
    seconds = 20.0  # well inside the minute after which MCP clients give up on a tool
    batch = 1

    def refine(self, receipts: list[Receipt], now: datetime) -> None:
        super().refine(receipts, now)
        with self.store.reading():
            current = {e.id: e for e in entries.many(self.store, [r.id for r in receipts])}
            for receipt in receipts:
                if (entry := current.get(receipt.id)) and entry.annotation:
                    receipt.kind, receipt.importance = entry.kind, entry.importance
                    if receipt.action != "strengthened":
                        ended = entries.linked(self.store, entry.id, "ended by")
                        receipt.replaced = [old.id for old in ended]

    def _lacking(self, endpoint: Endpoint, ids: Sequence[int]) -> list[Entry]:
        return [entry for entry in entries.many(self.store, ids) if not entry.annotation]

    def _missing(self, endpoint: Endpoint, again: bool) -> list[int]:
        with self.store.reading():
            return annotating.missing(self.store, endpoint.model if again else None)

    def _consult(
        self, endpoint: Endpoint, batch: list[Entry], deadline: Deadline, now: datetime
    ) -> None:
        from ..providers.annotating import annotate

        (entry,) = batch
        with self.store.reading():
            known = annotating.of_same_words(self.store, entry, endpoint.model)
        annotation = known or annotate(endpoint, self._standing(endpoint), entry, deadline)
        with self.store.writing():
            annotating.apply(self.store, entry, annotation, now.timestamp())


class Embedder(Consultant):
    command = "embed"
    outcome = "It has no vector yet"
    seconds = 3.0  # a recall runs on every turn
    batch = 32  # every known host takes this many in one request

    def __init__(self, store: Store, prefix: str) -> None:
        super().__init__(store, prefix)
        self._signs = vectors.Signs()
        self._query_vector = lru_cache(_KEPT_QUERIES)(self._embed_query)

    def similar(self, query: str) -> dict[int, float]:
        """Nothing when the model fails, so that recall goes on without it."""
        with self.store.reading():
            if not vectors.has_any(self.store):
                return {}
        try:
            endpoint = self._endpoint()
            vector = self._query_vector(endpoint, query)
        except ModelError:
            return {}
        with self.store.reading():
            return self._signs.likeness(self.store, endpoint.model, vector)

    def _embed_query(self, endpoint: Endpoint, query: str) -> Sequence[float]:
        with self._unless_paused(endpoint):
            return _any_vector(endpoint, query, Deadline(endpoint.seconds))

    def _lacking(self, endpoint: Endpoint, ids: Sequence[int]) -> list[Entry]:
        return vectors.lacking(self.store, endpoint.model, ids)

    def _missing(self, endpoint: Endpoint, again: bool) -> list[int]:
        """One word shows that the model works, and how long its vectors are."""
        probe = _any_vector(endpoint, "hello", _patience(endpoint))
        self._standing(endpoint).answered()
        if again:
            with self.store.writing():
                vectors.drop_all(self.store)
        with self.store.reading():
            return vectors.missing(self.store, vectors.space(endpoint.model, probe))

    def _consult(
        self, endpoint: Endpoint, batch: list[Entry], deadline: Deadline, now: datetime
    ) -> None:
        from ..providers.embeddings import embed

        made = embed(endpoint, [entry.content for entry in batch], deadline)
        with self.store.writing():
            vectors.save(self.store, endpoint.model, list(zip(batch, made, strict=True)))


def _any_vector(endpoint: Endpoint, text: str, deadline: Deadline) -> Sequence[float]:
    """A model that cannot embed one text, however short it is cut, cannot embed any."""
    from ..providers.embeddings import embed

    try:
        return embed(endpoint, [text], deadline)[0]
    except Unavailable:
        raise
    except ModelError as error:
        raise Unavailable(error.reason, error.detail) from None
