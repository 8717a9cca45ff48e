"""What speaks for each memory, as features over bitmaps. The same code serves two views.

`Whole` sees every memory, and gives only what is cheap enough to shortlist by. `Lanes` sees the
shortlist and the turns around each, and gives everything.
"""

from __future__ import annotations

from ..language.cues import CONCEPT
from ..store import facets
from .question import Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .views import Lanes, Whole

    # A feature, its value for those memories, the memories in the view's form, and a detail.
    Evidence = tuple[str, float, int, str]

_WINDOWS = (
    ("turn_after", "after"),
    ("two_after", "two_after"),
    ("two_before", "two_before"),
    ("nearby", "nearby"),
    ("session", "session"),
)
_AGREEING = {route: "also_" + route for route in ("member", "sibling", "cousin")}
_MOST_SURROUNDED, _SURROUNDING_BYTES = 5, 130_000  # one word at a million memories
_LENGTHS = [(f"length_{step}", facets.mark(f"len{step}"), True) for step in range(6)]
_MOST_SPANS = 4
_LATE_DAYS = 7  # people tell of something within about a week


def own_words(question: Question, view: Whole | Lanes, scale: float) -> Iterator[Evidence]:
    """Each term's matches in the memory itself, each memory by its closest route."""
    requested = "request" in question.wants
    on_topic = 0
    for term in question.terms:
        seen, weight = 0, scale * term.emphasis
        if term.is_name and not question.in_talk:
            named = 0
            for _, _, bitmap, _ in term.same_routes():
                named |= view.own(bitmap)
            yield "subject" if term.is_person else "subject_name", scale, named, ""
        for feature, amount, bitmap, said in term.routes:
            if requested and feature == "evoked_stressed":
                feature = "evoked_by_request"
            if view.wants(feature, amount * weight):
                widened = seen | view.own(bitmap)
                if widened != seen:
                    yield feature, amount * weight, widened ^ seen, said
                    seen = widened
        on_topic |= seen if requested and term.has_concept else 0
    if on_topic:
        standing = question.index[facets.kind("preference"), facets.mark("protective")]
        yield "preference_for_request", 1.0, on_topic & view.own(standing), ""


def agreement(question: Question, lanes: Lanes, scale: float) -> Iterator[Evidence]:
    """A match counts for more when the memory is on the term's topic too: the same word is then
    meant in the same sense, and a restaurant calls to mind a nut allergy before one to cats."""
    for term in question.terms:
        seen = 0
        for feature, amount, bitmap, _ in term.routes if term.has_concept else ():
            bits = lanes.own(bitmap)
            if feature in _AGREEING and seen & bits:
                yield _AGREEING[feature], amount * scale * term.emphasis, seen & bits, ""
            seen |= bits


def surroundings(question: Question, whole: Whole, scale: float) -> Iterator[Evidence]:
    """A cheap stand-in for `context`: the rarest words, in any turn close by."""
    follows = question.index[facets.FOLLOWS]
    firsts = [route for term in question.terms for route in term.same_routes()[:1]]
    affordable = min(_MOST_SURROUNDED, _SURROUNDING_BYTES // question.index.size)
    for _, amount, bitmap, _ in sorted(firsts, key=lambda r: -r[1])[
        : affordable if follows.count else 0
    ]:
        close = whole.spread(bitmap.bits, follows)
        yield "nearby", amount * scale, close, ""
        yield "session", amount * scale, close, ""


def context(question: Question, lanes: Lanes, scale: float) -> Iterator[Evidence]:
    """Each term's matches in the turns around the memory."""
    if not lanes.has_neighbours:
        return
    asked = lanes.in_window(lanes.gather(question.index[facets.mark("asks")]), "before")
    for term in question.terms:
        routes = term.same_routes()
        if not routes:
            continue
        same = 0
        for _, _, bitmap, _ in routes:
            same |= lanes.gather(bitmap)
        amount = routes[0][1] * scale * term.emphasis
        lacking = lanes.everyone ^ lanes.in_window(same, "own")
        before = lanes.in_window(same, "before")
        yield "answers", amount, before & asked, term.text
        yield "turn_before", amount, before & lacking, term.text
        for feature, window in _WINDOWS:
            yield feature, amount, lanes.in_window(same, window) & lacking, term.text


def circumstances(question: Question, view: Whole | Lanes) -> Iterator[Evidence]:
    """When it was said, what days it speaks of, and who spoke."""
    index, requested = question.index, "request" in question.wants
    for first, last in question.days[:_MOST_SPANS]:
        said = index[tuple(facets.days(facets.SAID, (first, last)))]
        about = index[tuple(facets.days(facets.ABOUT, (first, last)))]
        late = range(last.toordinal() + 1, last.toordinal() + 1 + _LATE_DAYS)
        soon_after = index[tuple(facets.day(facets.SAID, day) for day in late)]
        shown = str(first) if first == last else f"{first} to {last}"
        # What was said today has no bearing on what to eat tonight.
        looks_ahead = "due" in question.wants or (requested and last >= question.today)
        said_then, about_then = view.own(said) * (not looks_ahead), view.own(about)
        yield "said_then_for_request" if requested else "said_then", 1.0, said_then, shown
        yield "about_then", 1.0, about_then ^ about_then & said_then, shown
        yield "about_just_then", question.rarity(about), about_then, ""
        yield "said_soon_after", 1.0, view.own(soon_after) & ~about_then, ""
    for position, name in enumerate(question.speakers):  # the first named is usually the subject
        spoke = view.own(index[facets.speaker(name)])
        yield "other_speaker" if position else "speaker", 1.0, spoke, name
    if "due" in question.wants:
        yield "due", 1.0, view.own(index[facets.DUE]), ""


def manner(question: Question, view: Whole | Lanes) -> Iterator[Evidence]:
    """What sort of memory it is, and whether the question wants that sort."""
    wants, mark, kind = question.wants, facets.mark, facets.kind
    in_talk = question.in_talk
    requested, past = "request" in wants, "past" in wants
    for feature, cue, applies in (
        *(_LENGTHS if in_talk else ()),
        ("first_person", mark("me"), in_talk),
        ("second_person", mark("you"), in_talk),
        ("is_question", mark("asks"), True),
        ("broad", mark("broad"), not in_talk),
        ("sprawling", mark("sprawling"), not in_talk),
        ("small_talk", mark("chat"), True),
        ("continues", facets.FOLLOWS, in_talk),
        ("dated", mark("dated"), in_talk),
        ("dated_for_when", mark("dated"), "when" in wants),
        ("place_for_where", CONCEPT + "place", "where" in wants),
        ("number_for_count", mark("number"), "count" in wants),
        ("someone_else", mark("other"), question.about_self),
        ("change_for_current", mark("change"), question.is_current),
        ("change_for_now", mark("change"), "now" in wants),
        ("superseded_for_past", facets.SUPERSEDED, past),
        ("protective_for_request", mark("protective"), requested),
        ("event_for_request", kind("event"), requested),
        ("event_dated", kind("event"), bool(question.days)),
        ("pinned", facets.PINNED, True),
    ):
        if applies and view.wants(feature, 1.0):
            yield feature, 1.0, view.own(question.index[cue]), ""
