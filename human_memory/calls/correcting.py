"""Calls that change or remove what is stored."""

from __future__ import annotations

from .. import checks
from ..errors import InvalidInput
from ..mind import showing
from ..records import Deletion, Entry, Record
from ..store import aliases, entries
from .handle import Handle, Time, clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from ..store.profile import Store


class Correcting(Handle):
    def update(self, id: int, *, at: Time | None = None, **fields: object) -> Record:
        """Set any field of `remember`; None hands one back to the rules. `said` moves its date."""
        from ..store import editing

        id = checks.whole("id", id)
        said = fields.pop("said", None)
        checked = checks.fields(
            fields | ({} if said is None else {"at": checks.instant("said", said)})
        )
        editing.mask_fields(checked)
        if not checked:
            raise InvalidInput("update needs a field to change, such as content, kind or tags")

        def rewrite(store: Store, entry: Entry, now: float) -> Entry:
            editing.check_references(store, checked)
            for other in entries.select(store, "ref = ? AND id != ?", checked.get("ref"), id):
                raise InvalidInput(f"ref {other.ref!r} already belongs to memory {other.id}")
            return editing.rewrite(store, entry, checked, now)[0]

        return self._edit(id, at, rewrite)

    def pin(self, id: int, pinned: bool = True, *, at: Time | None = None) -> Record:
        """A pinned memory never fades."""
        from ..store.editing import pin

        pinned = checks.flag("pinned", pinned)
        return self._edit(id, at, lambda store, entry, now: pin(store, entry, pinned, now))

    def sleep(self, id: int, *, at: Time | None = None) -> Record:
        """Make it dormant: it no longer comes up unasked, and a specific cue still finds it."""
        from ..store.editing import sleep

        return self._edit(id, at, sleep)

    def wake(self, id: int, *, at: Time | None = None) -> Record:
        """Bring it back from dormancy, resolution, replacement or a soft delete."""
        from ..store.editing import wake

        return self._edit(id, at, wake, deleted_too=True)

    def resolve(self, id: int, *, at: Time | None = None) -> Record:
        """Mark a grudge as let go, or a plan as done, so that it sinks."""
        from ..store.editing import resolve

        return self._edit(id, at, resolve)

    def alias(self, canonical: str, alias: str, *, remove: bool = False) -> list[tuple[str, str]]:
        """Let either name find both. Returns every pair that was set by hand."""
        pair = checks.label("canonical", canonical).strip(), checks.label("alias", alias).strip()
        with self.store.writing():
            (aliases.remove if checks.flag("remove", remove) else aliases.add)(self.store, *pair)
            return aliases.by_hand(self.store)

    def delete(self, id: int, hard: bool = False, *, at: Time | None = None) -> Deletion:
        """Soft: hidden until woken. Hard: gone from the file and its backups, for good."""
        return self.delete_many([id], hard, at=at)

    def delete_many(
        self, ids: Iterable[int], hard: bool = False, *, at: Time | None = None
    ) -> Deletion:
        """Delete them all, or none if one is not found."""
        from ..store import editing, erasing

        chosen = checks.any_ids("id", ids)
        hard, now = checks.flag("hard", hard), clock(at).timestamp()
        with self.store.writing():
            for id in chosen:
                editing.delete(self.store, entries.get(self.store, id, deleted_too=True), now)
            drawn = {e.id for id in chosen for e in entries.linked(self.store, id, "drawn from")}
            if hard:
                erasing.remove(self.store, chosen, now)
        if hard:
            erasing.scrub(self.store, chosen)
        return Deletion(ids=chosen, hard=hard, derived=sorted(drawn.difference(chosen)))

    def erase_profile(self) -> None:
        """Take everything in this profile out of the file and its backups, for good."""
        from ..store import erasing

        with self.store.writing():
            erasing.remove_profile(self.store)
        erasing.scrub(self.store, None)

    def _edit(
        self,
        id: int,
        at: Time | None,
        edit: Callable[[Store, Entry, float], Entry],
        *,
        deleted_too: bool = False,
    ) -> Record:
        now = clock(at).timestamp()
        with self.store.writing():
            entry = entries.get(self.store, checks.whole("id", id), deleted_too=deleted_too)
            edited = edit(self.store, entry, now)
            self.store.derived_with_this_lexicon()
            return showing.record(edited, now, self.store.settings)
