"""Score many memories at once, with Python's big integers as the vector unit."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise
from operator import itemgetter
from struct import pack, unpack

from ..store.index import Bitmap
from ..store.postings import ids_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

    from .evidence import Evidence

_STEP = 0.25  # the shortlist's scores are whole multiples of this
_LANE_BYTES = 8
_BYTES_BEFORE = 3  # a lane starts this far before its memory's byte: 24 turns or more each way
_SESSION_TURNS = 24
_NEARBY_TURNS = 5
UNIT = 1 << 20  # scores are fixed-point numbers in a lane
_ZERO = 1 << 48  # and start from here, so that a negative one borrows from no other lane


class Whole:
    """Every memory, one bit each. Scores are rounded, and kept as one bitmap per binary digit."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights = weights

    def spread(self, bits: int, follows: Bitmap) -> int:
        """The turns within seven of these in the same session, less these themselves."""
        after = before = bits
        for distance, unbroken in _runs(follows):
            after |= after << distance & unbroken
            before |= (before & unbroken) >> distance
        return (after | before) ^ bits

    def wants(self, feature: str, amount: float) -> bool:
        return abs(self._weights[feature] * amount) > _STEP / 2

    def own(self, bitmap: Bitmap) -> int:
        return bitmap.bits

    def digits(self, evidence: Iterable[Evidence], among: int) -> list[int]:
        """The sum of the evidence for the memories in `among`, lowest digit first."""
        columns: list[list[int]] = [[] for _ in range(16)]
        for feature, amount, bits, _ in evidence:
            steps = round(self._weights[feature] * amount / _STEP)
            if steps < 0:  # the same order as crediting everyone else
                steps, bits = -steps, among & bits ^ among
            for place in range(min(steps.bit_length(), 9) if bits else 0):
                if steps >> place & 1:
                    columns[place].append(bits)
        digits = []
        for column, carries in pairwise(columns):
            while len(column) > 2:
                a, b, c = column.pop(), column.pop(), column.pop()
                either = a ^ b
                column.append(either ^ c)
                if carry := a & b | either & c:
                    carries.append(carry)
            if len(column) == 2 and (carry := column[0] & column[1]):
                carries.append(carry)
            digits.append(column[0] ^ column[1] if len(column) == 2 else sum(column[:1]))
        return digits

    def best(self, digits: list[int], among: int, count: int) -> list[int]:
        """The ids with the highest sums. Of those that tie for the last places, the newest."""
        sure, tied = 0, among
        for digit in filter(None, reversed(digits)):
            higher = tied & digit
            number = higher.bit_count()
            if number > count:
                tied = higher
            elif number:
                sure, tied, count = sure | higher, tied ^ higher, count - number
        return ids_of(sure) + ids_of(tied, count)


@lru_cache(1)
def _runs(follows: Bitmap) -> list[tuple[int, int]]:
    """For 1, 2 and 4 turns: the memories with that many before them in their session."""
    two = follows.bits & follows.bits << 1
    return [(1, follows.bits), (2, two), (4, two & two << 2)]


class Lanes:
    """Some memories, with a 64-bit lane each.

    `gather` fills each lane with the bits of the ids around its memory. `own` and `in_window`
    reduce a lane to 0 or 1, so that multiplying by a weight scores every lane in one step.
    """

    def __init__(self, ids: Sequence[int], follows: Bitmap) -> None:
        self.ids = ids
        self._own_bytes = itemgetter(*[id >> 3 for id in ids], 0, 0)  # so that it gives a tuple
        self._own_bits = _joined([1 << (id & 7) for id in ids])
        self._scratch = bytearray((len(ids) + 2) * _LANE_BYTES)
        self._gathered: dict[Bitmap, int] = {}
        self.everyone = _joined([1] * len(ids))
        self._below_top = self.everyone * ((1 << 63) - 1)
        self._own: dict[Bitmap, int] = {}
        self.has_neighbours = bool(follows.count)
        if self.has_neighbours:
            starts = [max(0, (id >> 3) - _BYTES_BEFORE) for id in ids]
            self._slices = itemgetter(*[slice(at, at + _LANE_BYTES) for at in starts], slice(0))
            centre = _joined([1 << id - 8 * at for id, at in zip(ids, starts, strict=True)])
            self._windows = _windows(centre, self.gather(follows) & ~self.everyone)

    def wants(self, feature: str, amount: float) -> bool:
        return True

    def gather(self, bitmap: Bitmap) -> int:
        known = self._gathered.get(bitmap)
        if known is None:
            known = int.from_bytes(b"".join(self._slices(bitmap.bytes)), "little")
            self._gathered[bitmap] = known
        return known

    def in_window(self, gathered: int, window: str) -> int:
        return self._any(gathered & self._windows[window])

    def _any(self, lanes: int) -> int:
        """Adding ones to all but a lane's top bit carries into it exactly when any bit was set."""
        return lanes + self._below_top >> 63 & self.everyone

    def own(self, bitmap: Bitmap) -> int:
        known = self._own.get(bitmap)
        if known is None:
            self._scratch[::_LANE_BYTES] = self._own_bytes(bitmap.bytes)
            found = int.from_bytes(self._scratch, "little") & self._own_bits
            known = self._own[bitmap] = found and self._any(found)
        return known

    def scores(self, total: int) -> list[int]:
        """Each lane's part of a sum of lanes times weights, which may be negative."""
        return [lane - _ZERO for lane in self.each(total + self.everyone * _ZERO)]

    def each(self, lanes: int) -> tuple[int, ...]:
        count = len(self.ids)
        return unpack(f"<{count}Q", lanes.to_bytes(count * _LANE_BYTES, "little"))

    def only(self, lane: int) -> int:
        return 1 << 8 * _LANE_BYTES * lane


def _joined(lanes: list[int]) -> int:
    return int.from_bytes(pack(f"<{len(lanes)}Q", *lanes), "little")


def _windows(centre: int, follows: int) -> dict[str, int]:
    """Masks of the turns around each memory, which stop where its session does."""
    windows = {"own": centre}
    before = after = centre
    around = 0
    for distance in range(1, _SESSION_TURNS + 1):
        before, after = (before & follows) >> 1, after << 1 & follows
        around |= before | after
        if distance <= 2:
            prefix = "two_" if distance == 2 else ""
            windows |= {prefix + "before": before, prefix + "after": after}
        if distance == _NEARBY_TURNS:
            windows["nearby"] = around
    return windows | {"session": around}
