"""Daily housekeeping. Nothing depends on it to be right, and running it twice changes nothing."""

from __future__ import annotations

from datetime import datetime

from ..mind import plans
from ..mind.grudges import evidence
from ..records import DAY, Entry, Value
from ..settings import CONSOLIDATED
from ..store import editing, entries, facets, grudges, picking, rebuilding
from ..store.index import Index
from ..store.postings import ids_of
from . import agenda, resurfacing
from .boundaries import Boundaries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..store.profile import Store

_SLICE = 500  # plans closed in one write, so that other writers wait only a moment


class Consolidation(Value):
    dry_run: bool
    lapsed: list[int]  # plans closed because their time is long past
    eased: list[int]  # grudges closed on their evidence
    resurfaced: int | None
    rebuilt: int  # memories derived again with a newer lexicon; in a dry run, those waiting
    backup: str | None  # the file written; None when today's exists


def _has_lapsed(store: Store, entry: Entry, now: float) -> bool:
    """One that was woken or used a short while ago is still wanted."""
    unused = now - entry.used_at > store.settings["days.overdue"] * DAY
    is_open = entry.resolved_at is None and entry.deleted_at is None and not entry.pinned
    can_close = is_open and unused and entry.due is not None and plans.can_lapse(entry)
    return (
        can_close
        and "milestone" not in entry.marks
        and now > plans.lapses_at(entry, store.settings)
    )


def _close_lapsed(store: Store, now: float, dry_run: bool) -> list[int]:
    with store.reading():
        index = store.kept(Index)
        bits = agenda.promises(store) & index[facets.DUE].bits & ~index[facets.RESOLVED].bits
        ids = [e.id for e in entries.many(store, ids_of(bits)) if _has_lapsed(store, e, now)]
    for start in range(0, 0 if dry_run else len(ids), _SLICE):
        with store.writing():
            for entry in entries.many(store, ids[start : start + _SLICE]):
                if _has_lapsed(store, entry, now):  # still, now that the lock is held
                    editing.resolve(store, entry, now, agenda.LAPSED)
    return sorted(ids)


def consolidate(
    store: Store, now: datetime, dry_run: bool, *, backup_at: datetime
) -> Consolidation:
    from ..store import backups

    seconds = now.timestamp()
    backup = None if dry_run else backups.rotate(store, backup_at)  # first, to undo the rest
    rebuilt = 0 if dry_run else rebuilding.finish(store, seconds)
    lapsed = _close_lapsed(store, seconds, dry_run)
    with store.reading() if dry_run else store.writing():
        if dry_run and rebuilding.is_pending(store):
            rebuilt = store.kept(Index)[facets.LIVE].count
        held = [grudge for grudge in grudges.unresolved(store) if not grudge.pinned]
        eased = [each for each in grudges.standings(store, held, seconds) if each.state == "eased"]
        unbounded = picking.current(store) & ~store.kept(Boundaries).covered(None)
        chosen = resurfacing.pick(store, unbounded, now)
        if not dry_run:
            for each in eased:
                grudge = entries.get(store, each.id)
                editing.resolve(store, grudge, seconds, evidence(each, store.settings))
            _record(store, now, chosen)
    return Consolidation(
        dry_run=dry_run,
        lapsed=lapsed,
        eased=[each.id for each in eased],
        resurfaced=chosen.id if chosen else None,
        rebuilt=rebuilt,
        backup=backup,
    )


def _record(store: Store, now: datetime, chosen: Entry | None) -> None:
    state = {
        CONSOLIDATED: str(now.date()),
        resurfacing.CHOSEN: f"{now.date()} {chosen.id}" if chosen else None,
    }
    stored: dict[str, object] = dict(store.settings)
    if store.last_id and any(stored.get(name) != value for name, value in state.items()):
        store.save_settings(state)
