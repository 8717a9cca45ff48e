"""Read the feelings that the profile's owner told of."""

from __future__ import annotations

from ..mind import mood
from ..mind.mood import Felt
from ..records import DAY, OWNER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .profile import Store

# A taste or a trait ("I hate coriander") is not how someone feels today.
_FELT = f"""SELECT id, at, offset, valence, arousal, emotion FROM (
    SELECT id, at, offset, valence, arousal, emotion, speaker, kind, marks, deleted_at
    FROM memories INDEXED BY by_time WHERE profile = ? AND at > ? AND at <= ?
    ORDER BY at DESC LIMIT ?
) WHERE instr(marks, 'own-feeling') AND coalesce(speaker, '{OWNER}') = '{OWNER}'
AND deleted_at IS NULL AND kind NOT IN ('preference', 'identity', 'habit', 'boundary') LIMIT ?"""
# Of one day: how many memories are looked through, and how many feelings are taken.
_DAILY_ROWS, _DAILY_FEELINGS = 1_000, 60
_PRESENT_ROWS, _PRESENT_FEELINGS = 400, 16  # the same for the present mood, which recall reads


def _latest(store: Store, since: float, until: float, rows: int, count: int) -> list[Felt]:
    found = store.sql.execute(_FELT, (store.profile, since, until, rows, count))
    return [
        Felt(id=id, at=at, offset=offset, valence=valence, arousal=arousal, emotion=emotion)
        for id, at, offset, valence, arousal, emotion in found
    ]


def of_days(store: Store, days: int, now: float) -> list[Felt]:
    """Those of this many days up to now."""
    ends = (now - back * DAY for back in range(days))
    return [
        felt
        for end in ends
        for felt in _latest(store, end - DAY, end, _DAILY_ROWS, _DAILY_FEELINGS)
    ]


def recent(store: Store, now: float) -> list[Felt]:
    """The latest of those that can still colour the mood."""
    since = now - mood.LONGEST_AFTERGLOW * DAY
    return _latest(store, since, now, _PRESENT_ROWS, _PRESENT_FEELINGS)


class _Present:
    """The last answer, which holds for a minute unless a feeling was told in that minute."""

    def __init__(self, store: Store) -> None:
        self.since = self.until = self.mood = 0.0


def present(store: Store, now: float) -> float:
    """The mood at this moment, from -1 to 1."""
    known = store.kept(_Present)
    if not known.since <= now < known.until:
        told = recent(store, now + 60)
        known.mood = mood.present(told, now)
        known.since = now
        known.until = min((felt.at for felt in told if felt.at > now), default=now + 60)
    return known.mood
