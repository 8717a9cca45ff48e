"""Calls that store memories."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import islice

from .. import checks
from ..errors import InvalidInput
from ..records import Listened, Receipt
from ..store import rebuilding
from .handle import Time, clock
from .reading import Reading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from datetime import datetime

    from ..store.writing import Draft

_BATCH = 4_000  # other writers wait for one batch: about a second, and longer in a huge store
_MOST_FORGOTTEN = 20
_FORGET_MARGIN = 1.5  # log odds below the best; a worse match is probably about something else


class Storing(Reading):
    def remember(
        self,
        content: str,
        *,
        at: Time | None = None,
        speaker: str | None = None,
        session: str | None = None,
        ref: str | None = None,
        project: str | None = None,
        kind: str | None = None,
        importance: float | None = None,
        valence: float | None = None,
        arousal: float | None = None,
        tags: Sequence[str] | None = None,
        trigger_terms: Sequence[str] | None = None,
        entity: str | None = None,
        pinned: bool | None = None,
        due: Time | None = None,
        level: str | None = None,
        sources: Sequence[int] | None = None,
        replaces: int | Sequence[int] | None = None,
        keep_secrets: bool = False,
    ) -> Receipt:
        """Store the words as one memory, or strengthen the one that already says them."""
        fields = checks.fields({name: v for name, v in locals().items() if name != "self"})
        from ..store.writing import Draft

        now = fields["at"] or clock(None)
        return self._refine(self._write([Draft(fields, now)], now), now)[0]

    def remember_many(
        self,
        items: Iterable[Mapping[str, object]],
        *,
        progress: Callable[[int], None] | None = None,
    ) -> list[Receipt]:
        """`remember` for each dict. After a bad item, the batches before its own stay stored."""
        from contextlib import closing

        from ..store.drafting import drafted
        from ..store.writing import without_collecting

        if isinstance(items, (str, Mapping)) or not isinstance(items, Iterable):
            raise InvalidInput('items must be an iterable of dicts such as {"content": "..."}')
        checks.callback("progress", progress)
        now = clock(None)
        receipts: list[Receipt] = []
        with closing(drafted(_checked_batches(items), now)) as batches:
            for drafts in batches:
                with without_collecting():
                    receipts += self._write(drafts, now)
                if progress:
                    progress(len(receipts))
        return receipts

    def listen(
        self, content: str, *, at: Time | None = None, origin: str | None = None, **fields: object
    ) -> Listened:
        """Keep what is worth keeping of raw talk or a diary. Takes the fields of `remember`.

        `origin` names what captured it, so that its captures can be listed and undone.
        """
        from ..recall.repeats import restated
        from ..store.hearing import drafts_from

        now = clock(at)
        content = checks.text("content", content, checks.MAX_DIARY)
        origin = None if origin is None else checks.label("origin", origin)
        hearing = drafts_from(checks.fields(fields) | {"content": content}, now, origin)
        with self.store.reading():
            for draft in hearing.drafts:
                draft.restates = restated(self.store, draft)
        kept = self._refine(self._write(hearing.drafts, now), now) if hearing.drafts else []
        forget = self._to_forget(hearing.forget, now, fields) if hearing.forget else []
        return Listened(kept=kept, skipped=hearing.skipped, forget=forget)

    def _to_forget(self, subject: str, now: datetime, fields: Mapping[str, object]) -> list[int]:
        project = None if fields.get("project") is None else str(fields["project"])
        hits = self.recall(subject, top_k=_MOST_FORGOTTEN, at=now, touch=False, project=project)
        return [hit.id for hit in hits if hit.score >= hits[0].score - _FORGET_MARGIN]

    def _write(self, drafts: list[Draft], now: datetime) -> list[Receipt]:
        from ..store.writing import write

        with self.store.writing():
            receipts = write(self.store, drafts)
            rebuilding.rederive_slice(self.store, now.timestamp())
        return receipts


def _checked_batches(items: Iterable[object]) -> Iterator[list[dict[str, object]]]:
    numbered = enumerate(items)
    while batch := list(islice(numbered, _BATCH)):
        yield [_checked_item(number, item, stored=batch[0][0]) for number, item in batch]


def _checked_item(number: int, item: object, stored: int) -> dict[str, object]:
    try:
        if not isinstance(item, Mapping) or "content" not in item:
            raise InvalidInput('each item must be a dict with a "content"')
        return checks.fields(item)
    except InvalidInput as error:
        before = f"the first {stored:,} were stored" if stored else "nothing was stored"
        raise InvalidInput(f"item {number}: {error} ({before})") from None
