"""Promises, plans and the dates that come round."""

from __future__ import annotations

from datetime import date, datetime, timedelta
from itertools import product

from ..language import settling
from ..language.claim_terms import PARTED
from ..language.clauses import SELF, clauses
from ..language.cues import CONCEPT
from ..language.persons import people
from ..language.words import Text
from ..mind import plans, showing
from ..records import ASSISTANT, OWNER, Entry, Record, Value, moment
from ..store import entries, facets, picking
from ..store.index import Index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..store.profile import Store

LAPSED = "lapsed"  # in the history of a plan that was closed because its time had passed
_LATE_DAYS, _AHEAD_DAYS, _MOST_PRESSING = 14, 60, 8  # how far a prompt looks, and at how many
_PARTNERS = {"partner", "wife", "husband", "girlfriend", "boyfriend"}
_MOST_LISTED = 20_000  # of each sort; the same for every page, so that paging meets each plan once


class Plan(Record):
    state: str  # one of `mind.plans.STATES`
    date: date | None  # when it is next due
    days_left: int | None  # negative once that has passed


class Agenda(Value):
    language: str
    plans: list[Plan]
    next_offset: int | None  # None on the last page


def promises(store: Store) -> int:
    """What the owner or the assistant has planned, open or not."""
    index = store.kept(Index)
    theirs = index.any_of(map(facets.speaker, (OWNER, ASSISTANT)))
    planned = index[facets.DUE].bits | picking.marked(store, "promise")
    return planned & theirs & ~index[facets.SUPERSEDED].bits


def _months(opener: str, first: date, last: date) -> list[str]:
    numbers = range(first.year * 12 + first.month - 1, last.year * 12 + last.month)
    return [facets.month(opener, date(number // 12, number % 12 + 1, 1)) for number in numbers]


def within(store: Store, bits: int, first: date, today: date, last: date, most: int) -> list[Entry]:
    """Those due in these days, and those with no date that were said in them."""
    index = store.kept(Index)
    yearly, dated = picking.marked(store, "yearly"), index[facets.DUE].bits
    then = bits & dated & ~yearly & index.any_of(_months(facets.ABOUT, first, last))
    undated = bits & ~dated & index.any_of(_months(facets.SAID, first - timedelta(30), today))
    rounds = picking.next_in_the_year(store, bits & yearly, f"{today:%m-%d}", most)
    rounds = [entry for entry in rounds if (plans.due_day(entry, today) or last) <= last]
    found = [
        *picking.due_between(store, then, str(first), str(today - timedelta(1)), most),
        *picking.due_between(store, then, str(today), str(last), most),
        *_without_parted(store, rounds),
        *picking.latest(store, undated, most),
    ]
    return _without_moved(store, found)


def _without_parted(store: Store, rounds: list[Entry]) -> list[Entry]:
    """A couple's anniversary stops coming round once they have parted."""
    index = store.kept(Index)
    marked = [entry for entry in rounds if index[CONCEPT + "anniversary"].has(entry.id)]
    told = index[CONCEPT + "breakup"].bits & picking.current(store) if marked else 0
    partings = list(filter(_tells_of_parting, picking.latest(store, told, _MOST_PRESSING)))
    over = {
        entry.id
        for entry, parting in product(marked, partings)
        if entry.said_at < parting.said_at and _is_of_the_couple(entry, parting)
    }
    return [entry for entry in rounds if entry.id not in over]


def _tells_of_parting(entry: Entry) -> bool:
    said = (showing.claim_of(entry, number) for number in range(len(entry.claims)))
    return any(c.subject == SELF and c.holds and PARTED in c.value.split() for c in said)


def _is_of_the_couple(entry: Entry, parting: Entry) -> bool:
    """Not "two years sober", nor "my parents' anniversary"."""
    if entry.entity and entry.entity == parting.entity:
        return True
    text = Text(entry.content)
    others = {role for _, _, role in people(text)} - _PARTNERS
    return "couple" in text.labels(settling.LIST) and not others


def by_urgency(store: Store, found: list[Entry], now: datetime) -> list[tuple[str, Entry]]:
    """(state, entry), the most urgent state first, and within one the nearest to today."""
    today = now.date()

    def urgency(pair: tuple[str, Entry]) -> tuple[int, int, str, float]:
        state, entry = pair
        distance = abs(((plans.due_day(entry, today) or today) - today).days)
        return plans.STATES.index(state), distance, (entry.due or "")[10:], -entry.said_at

    return sorted(((_state(store, entry, now), entry) for entry in found), key=urgency)


def _state(store: Store, entry: Entry, now: datetime) -> str:
    state = plans.state(entry, now, store.settings)
    if state != "done":
        return state
    closings = [
        detail for _, action, detail in entries.history(store, entry.id) if action == "resolved"
    ]
    return LAPSED if closings[-1:] == [LAPSED] else state


def pressing(store: Store, allowed: int, now: datetime) -> list[tuple[str, Entry]]:
    """The few open ones that are nearest, for a prompt."""
    today = now.date()
    bits = promises(store) & allowed & ~store.kept(Index)[facets.RESOLVED].bits
    first = today - timedelta(min(store.settings["days.overdue"], _LATE_DAYS))
    found = within(store, bits, first, today, today + timedelta(_AHEAD_DAYS), _MOST_PRESSING)
    awake = [entry for entry in found if entry.slept_at is None]
    return [
        (state, entry)
        for state, entry in by_urgency(store, awake, now)
        if state in ("due", "upcoming") or (state != LAPSED and _is_owed(store, entry))
    ]


def _is_owed(store: Store, entry: Entry) -> bool:
    """A report stays to be sent once its day has passed; a lunch is simply over."""
    is_set_by_hand = "due" in entry.given or "kind" in entry.given
    return is_set_by_hand or picking.has_mark(store, entry, "owed")


def _without_moved(store: Store, found: list[Entry]) -> list[Entry]:
    """Less each plan that a later one gives a new date, where no claim has said so already."""
    dated = [entry for entry in found if entry.due and entry.resolved_at is None]
    moved = set()
    for new in sorted(dated, key=lambda entry: -entry.at)[:_MOST_PRESSING]:
        if picking.has_mark(store, new, "moved") and not entries.linked(store, new.id, "ended by"):
            moved.update(_redated(new, dated))
    return [entry for entry in found if entry.id not in moved]


def _redated(new: Entry, dated: list[Entry]) -> list[int]:
    """The one plan that it means, if any. Hiding a wrong one costs more than showing two, so one
    shared word is enough only when nothing else is said to move, as in "dentist pushed to May"."""
    text, said = Text(new.content), moment(new.at, new.offset)
    earlier = [
        old
        for old in dated
        if old.at < new.at and old.due != new.due
        if None in (old.project, new.project) or old.project == new.project
    ]
    things = settling.promised(text, said).things
    shared = {old.id: settling.overlap(things, old.cues) for old in earlier}
    most = max(shared.values(), default=0)
    best = [old for old in earlier if shared[old.id] == most]
    if most < 1 or len(best) > 1:
        return []
    at = next(start for start, _, label in text.found(settling.LIST) if label == "moved")
    opening = next(clause.start for clause in clauses(text) if at < clause.end)
    named = settling.promised(Text(text.cased[opening:at]), said).things
    is_all = all(settling.overlap(frozenset([thing]), best[0].cues) for thing in named)
    return [best[0].id] if most >= 2 or is_all else []


def listed(
    store: Store, allowed: int, now: datetime, *, days: int, closed_too: bool, most: int
) -> list[Plan]:
    """The first `most`, of those due within `days`. With `closed_too`, of as many days back."""
    today, bits = now.date(), promises(store) & allowed
    resolved = store.kept(Index)[facets.RESOLVED].bits
    first = today - timedelta(max(days * closed_too, store.settings["days.overdue"]))
    last = today + timedelta(days)
    found = within(
        store, bits if closed_too else bits & ~resolved, first, today, last, _MOST_LISTED
    )
    ranked = [
        (state, entry)
        for state, entry in by_urgency(store, found, now)
        if closed_too or state != LAPSED
    ]
    return [_plan(store, state, entry, now) for state, entry in ranked[:most]]


def _plan(store: Store, state: str, entry: Entry, now: datetime) -> Plan:
    day = plans.due_day(entry, now.date())
    return Plan(
        **showing.record_fields(entry, now.timestamp(), store.settings),
        state=state,
        date=day,
        days_left=None if day is None else (day - now.date()).days,
    )
