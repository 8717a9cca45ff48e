"""One memory of the lossless export, as JSON and back. Nothing read is trusted."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from .. import checks
from ..errors import InvalidInput
from ..language.importance import WEIGHTS
from ..mind import fading
from ..records import WHOLE, Entry, moment
from ..store import carrying, deriving, grudges
from ..store.carrying import LINKS, Carried, History

Item = dict[str, Any]
Check = Callable[[str, Any], Any]
SHOWN = ("kind", "importance", "valence", "arousal", "due")  # for other readers; derived again here
_SAID = ("speaker", "session", "ref", "project")
_TIMES = ("said_at", "used_at", "slept_at", "resolved_at", "deleted_at")
_MOST_USES = 1_000_000  # days


def item_of(entry: Entry, history: History, now: float) -> Item:
    """What is empty, or the same as `at`, is left out."""

    def when(seconds: float) -> str:
        return moment(seconds, entry.offset).isoformat()

    def claim(number: int) -> list[Any] | None:
        return None if number == WHOLE else carrying.claim_name(entry.claims[number])

    fields = vars(entry)
    unsaid = {"said_at": entry.at, "used_at": entry.at}
    occasional = {
        **{name: when(fields[name]) for name in _TIMES if fields[name] != unsaid.get(name)},
        "uses": entry.uses,
        "follows": bool(entry.follows),
        "origin": entry.origin,
        "set_by_hand": {name: value for name, value in entry.given.items() if name in _BY_HAND},
        "annotation": entry.annotation,
        "endings": [{"claim": claim(n), "by": by, "at": when(at)} for n, by, at in entry.endings],
        "history": [{"at": when(at), "action": did, "detail": how} for at, did, how in history],
        "diary": entry.document,
    }
    return {
        "id": entry.id,
        "content": entry.content,
        "at": when(entry.at),
        **{name: fields[name] for name in (*_SAID, "tags", *SHOWN)},
        "pinned": bool(entry.pinned),
        "status": fading.status(entry, now),
        **{name: value for name, value in occasional.items() if value},
    }


def carried_from(value: object, origin: str) -> Carried:
    """Refuses an item with anything in it that the store could not hold. Its entry is underived."""
    item = _object("a memory", value)
    for name in ("id", "content", "at"):
        if name not in item:
            raise InvalidInput(f"a memory needs its {name}")
    said = checks.instant("at", item["at"])
    if item.get("status") == "deleted":  # marked so by hand, perhaps
        item.setdefault("deleted_at", item["at"])
    times = {name: _time(name, item[name]) if name in item else None for name in _TIMES}
    given = _checked("set_by_hand", item.get("set_by_hand", {}), _BY_HAND)
    links = {name: ids for name in LINKS if (ids := given.pop(name, None))}
    entry = Entry.__new__(Entry)
    vars(entry).update(
        times | {name: said.timestamp() for name in ("said_at", "used_at") if name not in item},
        **checks.fields({name: item.get(name) for name in ("content", *_SAID)}),
        id=whole("id", item["id"]),
        at=said.timestamp(),
        offset=int(said.utcoffset().total_seconds()),  # type: ignore[union-attr]
        tags=checks.labels("tags", item.get("tags", [])),
        given=given,
        annotation=_annotation(item.get("annotation", {})),
        document=None,
        origin=origin,
        follows=checks.flag("follows", item.get("follows", False)),
        pinned=checks.flag("pinned", item.get("pinned", False)),
        uses=whole("uses", item.get("uses", 0), 0, _MOST_USES),
        endings=[],
        ended_at=None,
        dormant_at=None,
    )
    text = item.get("diary_text")
    return Carried(
        entry=entry,
        links=links,
        endings=[_ending(each) for each in _list("endings", item.get("endings", []))],
        history=[_happening(each) for each in _list("history", item.get("history", []))],
        diary=whole("diary", item["diary"]) if "diary" in item else None,
        diary_text=None if text is None else checks.text("diary_text", text, checks.MAX_DIARY),
    )


def whole(name: str, value: object, low: int = 1, high: int = checks.MAX_INTEGER) -> int:
    """Other programs save 12 again as 12.0 or "12"."""
    if isinstance(value, (str, float)) and _is_id(digits := str(value).removesuffix(".0")):
        value = int(digits)
    return checks.whole(name, value, low, high)


def _object(name: str, value: object) -> Item:
    """Null counts as absent."""
    if not isinstance(value, dict):
        raise InvalidInput(f"{name} must be an object, not {type(value).__name__}")
    return {key: each for key, each in value.items() if each is not None}


def _list(name: str, value: object) -> list[Any]:
    if not isinstance(value, list):
        raise InvalidInput(f"{name} must be a list, not {type(value).__name__}")
    return value


def _time(name: str, value: object) -> float:
    return checks.instant(name, value).timestamp()


def _words(name: str, value: object) -> str:
    return checks.text(name, value, 2 * checks.MAX_MEMORY, blank=True)


def _checked(name: str, value: object, allowed: Mapping[str, Check]) -> Item:
    fields = _object(name, value)
    if fields.keys() - allowed.keys():
        raise InvalidInput(f"{name} may hold only: {', '.join(allowed)}")
    return {key: allowed[key](key, each) for key, each in fields.items()}


def _ending(value: object) -> tuple[list[Any] | None, int, float]:
    ending = _object("an ending", value)
    claim = _list("an ending's claim", ending["claim"]) if "claim" in ending else None
    by = whole("an ending's by", ending.get("by"))
    return claim, by, _time("an ending's at", ending.get("at"))


def _happening(value: object) -> tuple[float, str, str]:
    happening = _object("a line of history", value)
    action = checks.label("history's action", happening.get("action"))
    detail = _words("history's detail", happening.get("detail", ""))
    if action == grudges.LETTING_GO and not (detail[:1] == "#" and _is_id(detail[1:])):
        raise InvalidInput(f"the detail of {action!r} must be an id, such as #12")
    return _time("history's at", happening.get("at")), action, detail


def _is_id(written: str) -> bool:
    return written.isascii() and written.isdigit() and len(written) <= len(str(checks.MAX_INTEGER))


def _claims(name: str, value: object) -> list[list[str]]:
    """A model's: each a plain sentence, and the words it rests on."""
    pairs = [_list("a model's claim", each) for each in _list(name, value)]
    if any(len(pair) != 2 for pair in pairs):
        raise InvalidInput("a model's claim must be a pair of texts")
    return [[checks.text("a model's claim", words) for words in pair] for pair in pairs]


def _factors(name: str, value: object) -> Item:
    return _checked(name, value, dict.fromkeys(WEIGHTS, checks.number))


def _annotation(value: object) -> Item:
    """Beyond what the rules read, a model's notes may be any text, such as its name."""
    notes = _object("annotation", value)
    named = {checks.label("an annotation's name", name): note for name, note in notes.items()}
    return {name: _ANNOTATED.get(name, _words)(name, note) for name, note in named.items()}


_SET: dict[str, Check] = {
    name: checks.FIELDS[name] for name in (*deriving.OVERRIDABLE, "trigger_terms")
}
_BY_HAND = _SET | dict.fromkeys(LINKS, checks.ids) | {"cut": _words}
_ANNOTATED = _SET | {"factors": _factors, "claims": _claims}
