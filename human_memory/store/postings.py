"""For each cue, the ids of the memories that have it, read back as a bitmap.

Ids are kept in blocks. A block holds either a bitmap, or a list of 16-bit offsets when that is far
smaller; a bitmap has an odd length, which is how the two are told apart.
"""

from __future__ import annotations

from struct import pack, unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from sqlite3 import Connection

BLOCK_BITS = 15
_BLOCK_BYTES = 1 << BLOCK_BITS - 3
_OFFSET_MASK = (1 << BLOCK_BITS) - 1
# A list is set bit by bit when read, so a bitmap is worth up to eight times the space.
_IDS_PER_SET_BIT = 128
_SHORTEST_BITMAP_IDS = 16
_BITS_OF_BYTE = [tuple(bit for bit in range(8) if byte >> bit & 1) for byte in range(256)]
_NONZERO = bytes([0] + [1] * 255)


def set_bits(bitmap: bytearray, ids: Iterable[int], first_byte: int = 0) -> bytearray:
    for id in ids:
        bitmap[first_byte + (id >> 3)] |= 1 << (id & 7)
    return bitmap


def bits_of(ids: Sequence[int]) -> int:
    return int.from_bytes(set_bits(bytearray(max(ids, default=0) // 8 + 1), ids), "little")


def ids_of(bits: int, limit: int | None = None) -> list[int]:
    """The ids in a bitmap, highest first."""
    bitmap = bits.to_bytes((bits.bit_length() + 7) // 8, "little")
    occupied = bitmap.translate(_NONZERO)
    found: list[int] = []
    index = occupied.rfind(1)
    while index >= 0 and (limit is None or len(found) < limit):
        for bit in reversed(_BITS_OF_BYTE[bitmap[index]]):
            found.append(index * 8 + bit)
        index = occupied.rfind(1, 0, index)
    return found[:limit]


def _offsets(blob: bytes) -> tuple[int, ...]:
    return unpack(f"<{len(blob) >> 1}H", blob)


def _as_bitmap(bits: int) -> bytes:
    return bits.to_bytes((bits.bit_length() + 7) // 8 | 1, "little")


def _encode(offsets: Sequence[int]) -> bytes:
    count = len(offsets)
    if count >= _SHORTEST_BITMAP_IDS and count * _IDS_PER_SET_BIT > max(offsets):
        return _as_bitmap(bits_of(offsets))
    return pack(f"<{count}H", *offsets)


def _decode(blob: bytes) -> int:
    return int.from_bytes(blob, "little") if len(blob) & 1 else bits_of(_offsets(blob))


def _union(old: bytes, new: bytes) -> bytes:
    if (len(old) | len(new)) & 1:
        return _as_bitmap(_decode(old) | _decode(new))
    both = old + new
    return both if len(both) < 2 * _SHORTEST_BITMAP_IDS else _encode(_offsets(both))


def prepare(sql: Connection) -> None:
    sql.create_function("union_of", 2, _union)


def add(sql: Connection, profile: str, cues_by_id: Mapping[int, Iterable[str]]) -> None:
    blocks: dict[int, dict[str, list[int]]] = {}
    for id, cues in cues_by_id.items():
        block, offset = blocks.setdefault(id >> BLOCK_BITS, {}), id & _OFFSET_MASK
        for cue in cues:
            if cue in block:
                block[cue].append(offset)
            else:
                block[cue] = [offset]
    for number, block in blocks.items():
        sql.executemany(
            "INSERT INTO postings VALUES (?, ?, ?, ?) ON CONFLICT (profile, block, cue) "
            "DO UPDATE SET ids = union_of(ids, excluded.ids)",
            [(profile, number, cue, _encode(block[cue])) for cue in sorted(block)],
        )


def remove(sql: Connection, profile: str, id: int, cues: Iterable[str]) -> None:
    where = "WHERE profile = ? AND block = ? AND cue = ?"
    offset = id & _OFFSET_MASK
    for cue in cues:
        key = (profile, id >> BLOCK_BITS, cue)
        for (blob,) in sql.execute(f"SELECT ids FROM postings {where}", key).fetchall():
            if len(blob) & 1:
                rest = _decode(blob) & ~(1 << offset)
                blob = _as_bitmap(rest) if rest else b""
            else:
                blob = _encode([other for other in _offsets(blob) if other != offset])
            if blob:
                sql.execute(f"UPDATE postings SET ids = ? {where}", (blob, *key))
            else:  # the cue itself is a word of the memory, so it must go too
                sql.execute(f"DELETE FROM postings {where}", key)


class Reader:
    """Reads whole bitmaps, for ids up to `last_id`."""

    def __init__(self, sql: Connection, profile: str, last_id: int) -> None:
        self._sql, self._profile = sql, profile
        blocks = ",".join(map(str, range((last_id >> BLOCK_BITS) + 1)))
        self._rows = f"FROM postings WHERE profile = ? AND block IN ({blocks})"
        self._query = f"SELECT block, ids {self._rows} AND cue = ?"

    def cues_between(self, low: str, high: str) -> list[str]:
        query = f"SELECT DISTINCT cue {self._rows} AND cue >= ? AND cue < ?"
        return [cue for (cue,) in self._sql.execute(query, (self._profile, low, high))]

    def read(self, cue: str, size: int) -> bytearray | None:
        """A bitmap of `size` bytes, or None when no memory has the cue."""
        rows = self._sql.execute(self._query, (self._profile, cue)).fetchall()
        if not rows:
            return None
        bitmap = bytearray(size)
        for block, blob in rows:
            start = block * _BLOCK_BYTES
            if len(blob) & 1:
                bitmap[start : start + len(blob)] = blob  # its padding is overwritten or spare
            else:
                set_bits(bitmap, _offsets(blob), start)
        return bitmap
