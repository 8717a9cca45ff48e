"""Which memories a boundary keeps from coming up, and when the person has raised it themselves."""

from __future__ import annotations

from functools import lru_cache, reduce
from operator import or_

from ..language import cues
from ..language.persons import people
from ..language.words import Text
from ..records import Entry
from ..store import aliases, entries, facets, picking
from ..store.index import Bitmap, Index
from .ranking import Candidate
from .routes import word_cues

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..store.profile import Store

    Names = list[tuple[str, str]]
    Naming = frozenset[str]  # cues that, all together, name a subject

MANNERS = {"never": "never volunteer", "light": "touch lightly", "wait": "wait to be asked"}
_EX = "ex"  # every word for one, in either language, touches the same sore spot
_MOST = 100  # far more than anyone sets


@lru_cache(1024)
def _namings(subject: str) -> tuple[frozenset[Naming], frozenset[str], frozenset[str]]:
    """The ways to name it, the concepts that it lies in, and the roles that it has."""
    text = Text(subject)
    roles = frozenset(role for _, _, role in people(text))
    namings, near = {frozenset(word_cues(text))}, set()
    for start, end, label in (*text.found("concepts"), *text.found("synonyms")):
        role, concept, sense = cues.meaning(label)
        near.update([cues.CONCEPT + concept] if concept else [])
        if end - start == len(text.folded):
            namings.add(frozenset([cues.SENSE + sense] if sense else []))
            namings.add(
                frozenset([cues.CONCEPT + concept] if role == "names" or _EX in roles else [])
            )
    return frozenset(namings - {frozenset()}), frozenset(near), roles


class Boundary:
    __slots__ = ("covered", "entry", "level", "namings", "near")

    def __init__(self, index: Index, among: int, entry: Entry, names: Names) -> None:
        """`among`: the memories that it may cover."""
        self.entry, self.level = entry, entry.level or "never"
        subjects = [entry.entity or "", *entry.given.get("trigger_terms", ())]
        _, self.near, roles = _namings(subjects[0])
        subjects += [b for a, b in names if a in roles or a == subjects[0]]
        subjects += [a for a, b in names if b == subjects[0]]
        self.namings = {naming for subject in subjects for naming in _namings(subject)[0]}
        self.covered = 0
        for naming in self.namings:
            bits = among
            for cue in naming:
                bits = bits and bits & index[cue].bits
            self.covered |= bits

    def is_raised_by(self, said: set[str]) -> bool:
        """`never` gives way only to its own subject; `wait` also to a subject beside it."""
        named = any(naming <= said for naming in self.namings)
        return named or (self.level == "wait" and not self.near.isdisjoint(said))


def _union(boundaries: Iterable[Boundary]) -> int:
    return reduce(or_, (boundary.covered for boundary in boundaries), 0)


class _InForce:
    """Those that apply in one project, with what an ordinary recall needs worked out once."""

    def __init__(self, index: Index, boundaries: list[Boundary], exempt: int) -> None:
        self.all = [boundary for boundary in boundaries if boundary.covered]
        self.strict = [boundary for boundary in self.all if boundary.level != "light"]
        self.covered = index.bitmap(_union(self.all))
        self.hidden = _union(self.strict) & ~exempt
        self.cues = {cue for b in self.strict for way in (*b.namings, b.near) for cue in way}


class Boundaries:
    """The owner's standing boundaries. Get it with `store.kept(Boundaries)`."""

    def __init__(self, store: Store) -> None:
        self._index = index = store.kept(Index)
        own = index[facets.kind("boundary")].bits
        by_subject: dict[object, Entry] = {}  # the latest word on a subject sets its level
        for entry in picking.latest(store, own and own & picking.current(store), _MOST):
            by_subject.setdefault((entry.entity or entry.id, entry.project), entry)
        names = aliases.by_hand(store) + aliases.learned(store) if by_subject else []
        others = index[facets.LIVE].bits & ~own if by_subject else 0
        self.all = [Boundary(index, others, entry, names) for entry in by_subject.values()]
        # What protects someone is never withheld from advice: it comes with its boundary instead.
        self._exempt = picking.marked(store, "protective", "distress") if by_subject else 0
        self._in_force: dict[str | None, _InForce] = {}

    def in_force(self, project: str | None) -> _InForce:
        if project not in self._in_force:
            applying = [
                b for b in self.all if project is None or b.entry.project in (None, project)
            ]
            self._in_force = {project: _InForce(self._index, applying, self._exempt)}
        return self._in_force[project]

    def covered(self, project: str | None) -> int:
        """All that is not to be brought up unprompted, at any level."""
        return self.in_force(project).covered.bits

    def hidden(self, text: Text, project: str | None) -> int:
        """What these words must not bring to mind."""
        force = self.in_force(project)
        if not force.hidden:
            return 0
        characters = text.folded if text.is_chinese else ""
        said = force.cues.intersection((*word_cues(text), *cues.meaning_cues(text), *characters))
        unraised = [
            boundary for boundary in force.strict if not (said and boundary.is_raised_by(said))
        ]
        return (
            force.hidden if len(unraised) == len(force.strict) else force.hidden & _union(unraised)
        )

    def accompany(
        self, store: Store, found: list[Candidate], allowed: Bitmap, count: int, project: str | None
    ) -> list[Candidate]:
        """Note its boundary on each memory that has one, and put the boundary among them."""
        force = self.in_force(project)
        covered = [(1 << c.entry.id, c) for c in found if force.covered.has(c.entry.id)]
        if not covered:
            return found
        bits = sum(bit for bit, _ in covered)
        shown, ids = found[: count - 1], {each.entry.id for each in found}
        missing: list[tuple[int, int]] = []  # a boundary's id, and that of a memory behind it
        for boundary in (each for each in force.all if bits & each.covered):
            id = boundary.entry.id
            behind = [candidate for bit, candidate in covered if bit & boundary.covered]
            for candidate in behind:
                candidate.notes.append(f"boundary #{id}: {MANNERS[boundary.level]}")
            if behind[0] in shown and id not in ids and allowed.has(id):
                missing.append((id, behind[0].entry.id))
        for id, around in missing[: count - len(shown)]:
            shown.append(Candidate(entries.get(store, id), None, found[-1].score))
            shown[-1].notes.append(f"the boundary around #{around}")
        return shown if missing else found
