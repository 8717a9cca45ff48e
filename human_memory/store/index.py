"""Which memories have a cue, as a bitmap in which bit N stands for id N."""

from __future__ import annotations

from bisect import bisect_left
from functools import cached_property

from . import entries, facets, postings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .profile import Store

_KEPT_CUES, _KEPT_BYTES = 4_096, 256 << 20  # the second leaves a thousand at a million memories
MARGIN = 8  # spare bytes after the last id, so that a slice of a few never comes up short


class Bitmap:
    """The same bits as an integer, for set algebra, and as bytes, for picking out a few."""

    __slots__ = ("bits", "bytes", "count")

    def __init__(self, bitmap: bytes, bits: int | None = None) -> None:
        self.bytes = bitmap
        self.bits = int.from_bytes(bitmap, "little") if bits is None else bits
        self.count = self.bits.bit_count()

    def has(self, id: int) -> bool:
        return bool(self.bytes[id >> 3] >> (id & 7) & 1)


class Index:
    """One edition of a profile's index. Get it with `store.kept(Index)`, inside a transaction."""

    def __init__(self, store: Store) -> None:
        self.size = (store.last_id >> 3) + 1 + MARGIN
        self._reader = postings.Reader(store.sql, store.profile, store.indexed_id)
        self._newest = [(e.id, facets.cues_of(e)) for e in entries.after(store, store.indexed_id)]
        self._newest_cues = set().union(*(cues for _, cues in self._newest))
        self._nothing = self._permitted = Bitmap(bytes(self.size))
        self._bitmaps: dict[str | tuple[str, ...], Bitmap] = {}

    def __getitem__(self, cue: str | tuple[str, ...]) -> Bitmap:
        """The memories with this cue, or with any of these."""
        known = self._bitmaps.pop(cue, None)
        if known is None:
            known = self._read(cue) if isinstance(cue, str) else self._union(cue)
            if len(self._bitmaps) >= min(_KEPT_CUES, _KEPT_BYTES // (2 * self.size)):
                del self._bitmaps[next(iter(self._bitmaps))]
        self._bitmaps[cue] = known  # last, so that the one longest unused is the first to go
        return known

    def any_of(self, cues: Iterable[str]) -> int:
        bits = 0
        for cue in cues:
            bits = bits | self[cue].bits if bits else self[cue].bits
        return bits

    def bitmap(self, bits: int) -> Bitmap:
        return Bitmap(bits.to_bytes(self.size, "little"), bits) if bits else self._nothing

    def permitting(self, bits: int) -> Bitmap:
        """The same, for what a recall may see, which is mostly what the last one could."""
        if bits != self._permitted.bits:
            self._permitted = self.bitmap(bits)
        return self._permitted

    def starting_with(self, opening: str) -> list[str]:
        """Every cue in use that starts so, such as each speaker's."""
        beyond = opening[:-1] + chr(ord(opening[-1]) + 1)
        newest = self._newest_in_order
        among_newest = newest[bisect_left(newest, opening) : bisect_left(newest, beyond)]
        return sorted({*self._reader.cues_between(opening, beyond), *among_newest})

    @cached_property
    def _newest_in_order(self) -> list[str]:
        return sorted(self._newest_cues)

    def _union(self, cues: tuple[str, ...]) -> Bitmap:
        return self[cues[0]] if len(cues) == 1 else self.bitmap(self.any_of(cues))

    def _read(self, cue: str) -> Bitmap:
        bitmap = self._reader.read(cue, self.size)
        if cue in self._newest_cues:
            ids = (id for id, cues in self._newest if cue in cues)
            bitmap = postings.set_bits(bitmap or bytearray(self.size), ids)
        return self._nothing if bitmap is None else Bitmap(bytes(bitmap))
