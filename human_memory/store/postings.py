"""For each cue, the ids of the memories that have it, read back as a bitmap.

Ids are kept in blocks. A block of an even length is a list of 16-bit offsets. One of an odd length
is a bitmap, and its last byte says whether that is compressed.
"""

from __future__ import annotations

import zlib
from collections import defaultdict
from struct import pack, unpack

from ..errors import StoreError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from sqlite3 import Connection

BLOCK_BITS = 15
_BLOCK_BYTES = 1 << BLOCK_BITS - 3
_OFFSET_MASK = (1 << BLOCK_BITS) - 1
_MOST_LISTED = 96  # setting this many bits takes as long as inflating a bitmap
_MOST_COMPRESSED = 800  # ids; any more would spill onto a page of their own, as a plain bitmap does
_LONGEST_FEW = 16  # bytes; a longer block holds more than a few ids
_PLAIN, _COMPRESSED = b"\0", b"\1"
_RAW_STREAM = -9  # zlib's smallest window, without a header: only runs of zeros are looked for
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


def _tagged(bitmap: bytes, tag: bytes) -> bytes:
    return bitmap + tag * (1 + len(bitmap) % 2)


def _as_bitmap(bits: int) -> bytes:
    bitmap = bits.to_bytes((bits.bit_length() + 7) // 8, "little")
    count = bits.bit_count()
    if count <= _MOST_COMPRESSED and len(bitmap) > count:
        packer = zlib.compressobj(wbits=_RAW_STREAM, memLevel=5, strategy=zlib.Z_RLE)
        return _tagged(packer.compress(bitmap) + packer.flush(), _COMPRESSED)
    return _tagged(bitmap, _PLAIN)


def _bitmap(blob: bytes) -> bytes:
    try:
        return zlib.decompress(blob, _RAW_STREAM, _BLOCK_BYTES) if blob[-1] else blob
    except zlib.error:
        raise StoreError("the search index is damaged; `doctor` rebuilds it") from None


def _encode(offsets: Sequence[int]) -> bytes:
    if len(offsets) > _MOST_LISTED:
        return _as_bitmap(bits_of(offsets))
    return pack(f"<{len(offsets)}H", *offsets)


def decode(blob: bytes) -> int:
    return int.from_bytes(_bitmap(blob), "little") if len(blob) & 1 else bits_of(_offsets(blob))


def _union(old: bytes, new: bytes) -> bytes:
    if (len(old) | len(new)) & 1 or len(old) + len(new) > 2 * _MOST_LISTED:
        return _as_bitmap(decode(old) | decode(new))
    return old + new


def prepare(sql: Connection) -> None:
    sql.create_function("union_of", 2, _union)


def add(sql: Connection, profile: str, cues_by_id: Mapping[int, Iterable[str]]) -> None:
    blocks: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for id, cues in cues_by_id.items():
        block, offset = blocks[id >> BLOCK_BITS], id & _OFFSET_MASK
        for cue in cues:
            block[cue].append(offset)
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
                rest = decode(blob) & ~(1 << offset)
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

    def few(self, cue: str, most: int) -> list[int] | None:
        """The ids with this cue, without building a bitmap. None if there are over `most`."""
        ids: list[int] = []
        rows = self._sql.execute(f"{self._query} LIMIT {most + 1}", (self._profile, cue))
        for block, blob in rows.fetchall():
            if len(blob) > _LONGEST_FEW:
                return None
            ids += ((block << BLOCK_BITS) + offset for offset in ids_of(decode(blob)))
        return ids if len(ids) <= most else None

    def read(self, cue: str, size: int) -> bytearray | None:
        """A bitmap of `size` bytes, or None when no memory has the cue."""
        rows = self._sql.execute(self._query, (self._profile, cue)).fetchall()
        if not rows:
            return None
        bitmap = bytearray(size)
        for block, blob in rows:
            start = block * _BLOCK_BYTES
            if len(blob) & 1:
                part = _bitmap(blob)
                bitmap[start : start + len(part)] = part  # its padding is overwritten or spare
            else:
                set_bits(bitmap, _offsets(blob), start)
        return bitmap
