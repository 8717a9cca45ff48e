"""Calls that find and show memories."""

from __future__ import annotations

import os
from contextlib import closing, suppress
from datetime import time
from itertools import islice

from .. import checks
from ..errors import InvalidInput, StoreError
from ..language import cues
from ..language.words import Text
from ..mind import showing
from ..records import KINDS, STATUSES, Explanation, Hit, Record, Stats
from ..store import entries, finding, rebuilding, side_files, using
from .handle import Time, clock
from .models import Models

TYPE_CHECKING = False
if TYPE_CHECKING:
    import builtins
    from collections.abc import Sequence

_REDERIVED_BY_RECALL = 10  # a few milliseconds towards a pending rebuild


class Reading(Models):
    def recall(
        self,
        query: str,
        *,
        top_k: int = 5,
        at: Time | None = None,
        touch: bool = True,
        kind: str | None = None,
        tags: Sequence[str] | None = None,
        topic: str | None = None,
        since: Time | None = None,
        until: Time | None = None,
        project: str | None = None,
        speaker: str | None = None,
        valence: float | None = None,
        arousal: float | None = None,
    ) -> builtins.list[Hit]:
        """The memories that the query brings to mind, best first; none when nothing is relevant."""
        from ..recall.search import search

        query = checks.text("query", query, checks.MAX_QUERY)
        top_k = checks.whole("top_k", top_k)
        wanted = checked_filter(kind, tags, topic, since, until, project, speaker)
        feeling = checks.fields({"valence": valence, "arousal": arousal})
        now = clock(at)
        similar = self._similar(query)
        with self.store.reading():
            hits, used = search(
                self.store,
                query,
                now,
                top_k=top_k,
                wanted=wanted,
                feeling=(feeling["valence"], feeling["arousal"]),
                similar=similar,
            )
        if checks.flag("touch", touch):
            self._touch(hits, used, now.timestamp())
        return hits

    def _touch(self, hits: Sequence[Hit], used: Sequence[int], now: float) -> None:
        """Best effort: a recall neither waits for another writer nor fails on a full disk."""
        if not used and not rebuilding.is_pending(self.store):
            return
        with suppress(StoreError):
            with self.store.writing(best_effort=True):
                strengthened = {entry.id: entry for entry in using.use(self.store, used, now)}
                rebuilding.rederive_slice(self.store, now, _REDERIVED_BY_RECALL)
            for hit in hits:
                if hit.id in strengthened:
                    fresh = showing.record(strengthened[hit.id], now, self.store.settings)
                    if hit.status != fresh.status:
                        hit.why.append("woken by this cue")
                    hit.status, hit.strength, hit.depth = fresh.status, fresh.strength, fresh.depth

    def get(self, id: int, *, at: Time | None = None) -> Record:
        with self.store.reading():
            entry = entries.get(self.store, checks.whole("id", id))
            return showing.record(entry, clock(at).timestamp(), self.store.settings)

    def list(
        self,
        *,
        status: str | None = None,
        kind: str | None = None,
        tags: Sequence[str] | None = None,
        topic: str | None = None,
        since: Time | None = None,
        until: Time | None = None,
        project: str | None = None,
        speaker: str | None = None,
        limit: int | None = None,
        offset: int = 0,
        at: Time | None = None,
    ) -> builtins.list[Record]:
        """Newest first. Deleted memories are left out unless that status is asked for."""
        status = None if status is None else checks.choice("status", status, STATUSES)
        wanted = checked_filter(kind, tags, topic, since, until, project, speaker)
        offset = checks.whole("offset", offset, 0)
        limit = None if limit is None else checks.whole("limit", limit, 0)
        now = clock(at).timestamp()
        with self.store.reading():
            with closing(finding.listed(self.store, wanted, status, now)) as ids:
                page = [*islice(islice(ids, offset, None), limit)]
            rows = entries.many(self.store, page)
            return [showing.record(entry, now, self.store.settings) for entry in rows]

    def explain(self, id: int, *, at: Time | None = None) -> Explanation:
        from ..recall.explaining import explain

        with self.store.reading():
            entry = entries.get(self.store, checks.whole("id", id))
            return explain(self.store, entry, clock(at).timestamp())

    def stats(self, *, at: Time | None = None) -> Stats:
        with self.store.reading():
            statuses, kinds, pinned = finding.counts(self.store, clock(at).timestamp())
            files = (self.path, self.path + side_files.LOG)
            return Stats(
                path=self.path,
                profile=self.profile,
                total=sum(kinds.values()),
                statuses=statuses,
                kinds=kinds,
                pinned=pinned,
                bytes=sum(os.path.getsize(file) for file in files if os.path.exists(file)),
            )


def checked_filter(
    kind: str | None = None,
    tags: Sequence[str] | None = None,
    topic: str | None = None,
    since: Time | None = None,
    until: Time | None = None,
    project: str | None = None,
    speaker: str | None = None,
) -> finding.Filter:
    return finding.Filter(
        kind=None if kind is None else checks.choice("kind", kind, KINDS),
        tags=() if tags is None else tuple(checks.labels("tags", tags)),
        topics=() if topic is None else _concepts(checks.label("topic", topic)),
        since=None if since is None else checks.instant("since", since).timestamp(),
        until=None if until is None else checks.instant("until", until, time.max).timestamp(),
        project=None if project is None else checks.label("project", project),
        speaker=None if speaker is None else checks.speaker("speaker", speaker),
    )


def _concepts(topic: str) -> tuple[str, ...]:
    """A concept's own name, or a word for it in either language."""
    name = "-".join(topic.lower().split())
    if cues.is_concept(name):
        return (name,)
    text = Text(topic)
    meant = [cues.meaning(label) for _, _, label in (*text.found("concepts"), *text.found("asks"))]
    if not meant:
        raise InvalidInput(
            f"topic {topic!r} is not a known concept, such as health, food, work, family or travel"
        )
    named = [concept for role, concept, _ in meant if role == "names"]
    return tuple(named or (concept for _, concept, _ in meant))
