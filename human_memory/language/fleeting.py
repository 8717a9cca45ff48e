"""Tell the statements that are over when the conversation is, by `lexicon/fleeting.txt`.

Each has the form of a fact: "the build is red again", "I draw my sword", "love is blind". One that
is tied to a day, a person or anything else of the speaker's life is left to be kept.
"""

from __future__ import annotations

from ..records import Dates, Feeling
from .evidence import speaks_of_self
from .persons import people
from .signs import VITAL, Signs, is_over, lineage, signs
from .words import Text

_WEIGHTY = VITAL | {"milestone", "grave", "grudge", "identity", "self-is", "trait", "lasting"}
_MOST_CLAUSES = 2  # more make a story, which is worth keeping even about a bug
_TIMELY = frozenset(("day", "spell", "ahead", "note"))
_STANDING = frozenset(("like", "avoid", "habit"))
# The broadest concepts that talk about a program seldom strays into.
_PRIVATE_LIFE = frozenset(
    ("food", "health", "home", "person", "pet", "travel", "transport", "exercise", "education")
) | {"celebration", "hobby", "clothing", "income", "employer", "meeting", "job-search"}


def is_work_in_hand(text: Text, told: list[Signs], feeling: Feeling, dates: Dates) -> bool:
    """A fault in a program, a change wanted of it, or a step just taken."""
    if len(told) > _MOST_CLAUSES:
        return False
    labels = text.labels("fleeting")
    if "part" not in labels:
        fails = "glitch" in labels
        if not (fails or "errand" in labels):
            return False
        if not ((fails and "piece" in labels) or any("code" in each.found for each in told)):
            return False
    is_felt = feeling.own and feeling.emotion and _is_felt_by_speaker(told)
    return not (is_felt or dates.due or dates.happened or outlasts_work(text, told))


def outlasts_work(text: Text, told: list[Signs]) -> bool:
    """Whether it says how a project is set up, or anything of the speaker's life."""
    if "setup" in text.labels("fleeting") or any("milestone" in each.found for each in told):
        return True
    return _is_anchored(told) or bool(people(text)) or _strays_into_life(text)


def is_about_code(text: Text) -> bool:
    return "part" in text.labels("fleeting") or any("code" in each.found for each in signs(text))


def tells_setup(text: Text, told: list[Signs]) -> bool:
    """As in "this repo uses conventional commits", which needs no "I" to be worth keeping."""
    for start, _, label in text.found("fleeting"):
        for each in told if label == "setup" else ():
            if each.clause.start <= start < each.clause.end and _is_technical(text, each):
                return True
    return False


def is_game(text: Text, told: list[Signs], dates: Dates) -> bool:
    """Words of a fantasy or a plot, or an action between asterisks."""
    folded = text.folded
    is_acted = folded.startswith("*") and folded.endswith("*") and folded.count("*") == 2
    if not (is_acted or "game" in text.labels("fleeting")):
        return False
    is_lived = any(is_over(text, each) or "habit" in each.found for each in told)
    return not (is_lived or dates.due or dates.happened or _is_anchored(told))


def is_impersonal(text: Text, told: list[Signs], dates: Dates) -> bool:
    """A search or a truism, with no speaker anywhere in it."""
    searched = known = False
    for _, end, label in text.found("fleeting"):
        known = known or label == "truism"
        searched = searched or (label == "lookup" and end == told[0].clause.end)
    if not (searched or known) or any(speaks_of_self(each.clause) for each in told):
        return False
    if any(each.demand or (each.opens_with("like") and "is" not in each.found) for each in told):
        return False
    if searched and len(told) == 1:
        return not (is_over(text, told[0]) or "plan" in told[0].found)
    is_placed = any(not _TIMELY.isdisjoint(each.found) or "done" in each.found for each in told)
    is_habit = text.is_chinese and told[0].opens_with("habit")  # 一般十点睡
    return known and len(told) == 1 and not (is_placed or is_habit or dates.mentioned)


def _is_technical(text: Text, each: Signs) -> bool:
    if "code" in each.found:
        return True
    concepts = (lineage(label) for _, _, label in text.found("concepts"))
    return any("computer" in names or "time-zone" in names for names in concepts)


def _is_felt_by_speaker(told: list[Signs]) -> bool:
    return any(speaks_of_self(each.clause) and "pointing" not in each.found for each in told)


def _is_anchored(told: list[Signs]) -> bool:
    """Whether it has a day, a rule, a taste or a habit, or says who someone is."""
    for each in told:
        found = each.found
        if each.demand or not _TIMELY.isdisjoint(found):
            return True
        if speaks_of_self(each.clause) and not _WEIGHTY.isdisjoint(found):
            return True
        is_own = speaks_of_self(each.clause) or any(map(each.opens_with, _STANDING))
        if is_own and "pointing" not in found and not _STANDING.isdisjoint(found):
            return True
    return False


def _strays_into_life(text: Text) -> bool:
    """The "table" of a database is no furniture, so the words of this list do not count."""
    taken = {at for start, end, _ in text.found("fleeting") for at in range(start, end)}
    return any(
        start not in taken
        and not label.startswith("hints")
        and not _PRIVATE_LIFE.isdisjoint(lineage(label))
        for start, _, label in text.found("concepts")
    )
