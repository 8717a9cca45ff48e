"""The values that the layers hand to each other and to callers."""

from __future__ import annotations

from datetime import date, datetime, timedelta, timezone
from types import SimpleNamespace

TYPE_CHECKING = False  # importing `typing` would cost every hook and command 4 ms
if TYPE_CHECKING:
    from typing import Any

    from typing_extensions import Self, dataclass_transform

    @dataclass_transform(kw_only_default=True)
    class Value:
        def but(self, **changes: Any) -> Self: ...

else:

    class Value(SimpleNamespace):
        """A keyword-only dataclass to the type checker, without the 10 ms import of one."""

        def __init_subclass__(cls):
            inherited = getattr(cls, "FIELDS", ())
            cls.FIELDS = tuple(dict.fromkeys((*inherited, *cls.__annotations__)))

        def but(self, **changes):
            """A copy with these fields changed."""
            return type(self)(**(vars(self) | changes))


DAY = 86_400.0
OWNER = "user"
ASSISTANT = "assistant"
KINDS = (
    "boundary",
    "emotion",
    "event",
    "fact",
    "goal",
    "grudge",
    "habit",
    "identity",
    "mood",
    "preference",
    "relationship",
)
OCCASIONS = ("event", "emotion", "mood")  # the kinds that tell of one time, not of how things are
STATUSES = ("active", "dormant", "superseded", "deleted")
LEVELS = ("never", "light", "wait")  # never volunteer, touch lightly, wait to be asked

Days = tuple[date, date]  # first and last, both included


def plain(value: object) -> object:
    """The same value in the types that JSON has."""
    if isinstance(value, Value):
        return {name: plain(getattr(value, name)) for name in getattr(value, "FIELDS", ())}
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    if isinstance(value, (set, frozenset)):
        return sorted(value)
    return value.isoformat() if isinstance(value, date) else value


class Feeling(Value):
    """The emotion in some words."""

    valence: float  # -1..1
    arousal: float  # 0..1
    emotion: str  # its name, such as "joy"; empty when there is none
    own: bool  # the speaker feels it, so it counts towards their mood
    distress: bool = False  # the speaker talks of ending their life or harming themselves


class Dates(Value):
    """The times that some words speak of, resolved against when they were said."""

    mentioned: tuple[Days, ...] = ()
    happened: Days | None = None
    due: date | datetime | None = None
    yearly: bool = False  # `due` comes round, as a birthday does


class Claim(Value):
    """One thing that a memory says is so, and that a later memory may end."""

    subject: str  # "self" for the speaker, else a role ("wife") or a name
    attribute: str
    value: str
    holds: bool = True  # false when the words say that it is not so, or no longer
    quote: str = ""  # the words that say it, to mark once it has ended
    keys: tuple[str, ...] = ()  # only claims that share a key are ever compared
    notes: tuple[str, ...] = ()  # whatever else the rules need to compare two claims


class Appraisal(Value):
    """All that is derived from some words, without looking at any other memory."""

    keep: bool
    reason: str  # why `listen` would skip the words; empty when it keeps them
    kind: str
    importance: float
    factors: dict[str, float]
    valence: float
    arousal: float
    emotion: str
    due: date | datetime | None
    happened: Days | None
    mentioned: tuple[Days, ...]
    entity: str | None  # who it is about, when not the speaker
    level: str | None  # of a boundary
    marks: frozenset[str]  # own-feeling, distress, yearly, milestone, protective, instruction, ...


class Entry(Value):
    """A memory as it is stored. Times are seconds since 1970."""

    id: int
    # What was said, and what the caller set. None of it is ever derived again.
    content: str
    at: float
    offset: int  # seconds east of UTC where it was said
    speaker: str | None
    session: str | None
    ref: str | None
    project: str | None
    tags: list[str]
    given: dict[str, Any]  # fields set by hand, which outrank the rules and the model
    annotation: dict[str, Any]  # fields set by a model, which outrank the rules
    document: int | None  # the diary it was cut from
    origin: str | None  # what stored it, such as one import or the hook, so that can be undone
    follows: bool  # the id before it is the previous turn of its session
    # What has happened to it since.
    pinned: bool
    said_at: float  # when it was last said
    used_at: float  # when it was last said, woken or used
    uses: int  # on how many later days that happened
    slept_at: float | None
    resolved_at: float | None
    deleted_at: float | None
    endings: list[list[Any]]  # [claim number or WHOLE, id of the memory that ended it, when]
    # Derived, and rebuilt when the lexicon is newer than `lexicon`.
    kind: str
    importance: float
    valence: float
    arousal: float
    emotion: str
    due: str | None  # an ISO date or time
    entity: str | None
    level: str | None
    marks: list[str]
    claims: list[list[Any]]  # each claim's fields, in order
    names: list[list[str]]  # [role, name] for each person or pet it introduces
    cues: str
    fingerprint: int
    lexicon: int
    ended_at: float | None  # when its last claim ended
    dormant_at: float | None  # None when it never fades


WHOLE = -1  # in `Entry.endings`: the memory was replaced by hand
_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)


def moment(seconds: float, offset: int) -> datetime:
    return (_EPOCH + timedelta(0, seconds)).astimezone(timezone(timedelta(0, offset)))


def local_day(seconds: float, offset: int) -> int:
    """The ordinal of the day, as `date.toordinal` counts, on a clock with this offset."""
    return int((seconds + offset) // DAY) + _EPOCH.toordinal()


def is_owner(speaker: str | None) -> bool:
    return speaker is None or speaker == OWNER


class Record(Value):
    """A memory as it stands at one moment."""

    id: int
    content: str
    at: datetime
    speaker: str | None
    session: str | None
    ref: str | None
    project: str | None
    kind: str
    status: str
    importance: float
    valence: float
    arousal: float
    strength: float
    depth: str
    tags: list[str]
    pinned: bool
    due: date | datetime | None
    entity: str | None
    level: str | None
    resolved: bool
    sources: list[int]
    replaced_by: list[int]
    ended: list[str]  # the words of each claim that no longer holds
    ended_at: datetime | None  # when the last of its claims ended


class Hit(Record):
    """A recalled memory, with its reasons."""

    score: float
    why: list[str]


class Receipt(Value):
    """What a write did."""

    id: int
    action: str  # created, strengthened or updated
    kind: str
    importance: float
    replaced: list[int]
    masked: list[str]
    notes: list[str]  # anything else the caller should know, such as a model's failure


class Skipped(Value):
    text: str
    reason: str


class Listened(Value):
    """What `listen` made of some talk."""

    kept: list[Receipt]
    skipped: list[Skipped]
    forget: list[int]  # memories that the talk asks to forget; deleting them is the caller's move


class Deletion(Value):
    ids: list[int]
    hard: bool
    derived: list[int]  # memories drawn from these, which remain and may repeat their words


class Happening(Value):
    at: datetime
    action: str
    detail: str


class Explanation(Record):
    """Why a memory is as important and as strong as it is."""

    factors: dict[str, float]
    weights: dict[str, float]  # of each factor in the importance
    set_by_hand: list[str]
    half_life: float  # in days
    stretches: dict[str, float]  # how many times each cause lengthens it
    dormant_at: datetime | None
    emotion: str
    happened: Days | None
    marks: list[str]
    topics: list[str]
    claims: list[Claim]
    gist: str | None
    diary: str | None
    history: list[Happening]


class Stats(Value):
    path: str
    profile: str
    total: int  # less the deleted
    statuses: dict[str, int]
    kinds: dict[str, int]
    pinned: int
    bytes: int
