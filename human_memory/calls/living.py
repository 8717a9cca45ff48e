"""Calls about the life of memories: mood, plans, and what an assistant should have in mind."""

from __future__ import annotations

from contextlib import suppress

from .. import checks
from ..errors import InvalidInput
from ..settings import CONSOLIDATED
from ..store import finding, side_files
from .exchanging import backup_time
from .handle import Time, clock
from .reading import Reading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from ..mind.mood import MoodReport
    from ..recall.agenda import Agenda
    from ..recall.configuration import Setting
    from ..recall.consolidating import Consolidation
    from ..recall.reflecting import Reflection

FORMS = ("thought", "feeling", "summary")
_LONGEST_PROMPT = 1_000_000
_LONGEST_REPORT_DAYS, _LONGEST_AGENDA_DAYS = 366, 3_660
_LONGEST_FAILURE = 1_000  # characters read of a hook's last failure


def _project(project: str | None) -> str | None:
    return None if project is None else checks.label("project", project)


class Living(Reading):
    def context(
        self,
        query: str,
        *,
        max_chars: int = 1000,
        project: str | None = None,
        at: Time | None = None,
        touch: bool = True,
        exclude: Iterable[int] = (),
        private: bool = True,
    ) -> str:
        """The memories that one message calls for, as text for a prompt; "" when there are none.

        `exclude` names ids to leave out; `private=False` leaves out health, mood and grudges.
        """
        from ..recall.context import context

        query = checks.text("query", query, checks.MAX_QUERY)
        budget = checks.whole("max_chars", max_chars, 0, _LONGEST_PROMPT)
        excluded = set(checks.any_ids("exclude", exclude))
        touch, private, now = (
            checks.flag("touch", touch),
            checks.flag("private", private),
            clock(at),
        )
        similar = self._similar(query)
        with self.store.reading():
            text, used = context(
                self.store,
                query,
                now,
                budget=budget,
                project=_project(project),
                exclude=excluded,
                private=private,
                similar=similar,
            )
        if touch:
            self._touch([], used, now.timestamp())
        return text

    def digest(
        self,
        *,
        max_chars: int = 1500,
        project: str | None = None,
        at: Time | None = None,
        private: bool = True,
    ) -> str:
        """What to know as a conversation opens, as text for a prompt. It changes nothing."""
        from ..recall.digest import digest

        budget = checks.whole("max_chars", max_chars, 0, _LONGEST_PROMPT)
        failure = ""
        path = self.path + side_files.HOOK_FAILURE
        with suppress(OSError), open(path, encoding="utf-8", errors="replace") as file:
            failure = file.read(_LONGEST_FAILURE).strip()
        with self.store.reading():
            return digest(
                self.store,
                clock(at),
                budget=budget,
                project=_project(project),
                private=checks.flag("private", private),
                failure=failure,
            )

    def mood(self, days: int = 14, at: Time | None = None) -> MoodReport:
        """How the profile's owner has felt over this many of their own days."""
        from ..recall.moods import report

        days = checks.whole("days", days, 1, _LONGEST_REPORT_DAYS)
        with self.store.reading():
            return report(self.store, days, clock(at))

    def plans(
        self,
        *,
        days: int = 366,
        all: bool = False,
        project: str | None = None,
        limit: int = 30,
        offset: int = 0,
        at: Time | None = None,
    ) -> Agenda:
        """What is due within `days`, the most urgent first. `all` adds what is done or lapsed."""
        from ..recall import agenda, moods

        days = checks.whole("days", days, 0, _LONGEST_AGENDA_DAYS)
        end = checks.whole("offset", offset, 0) + checks.whole("limit", limit)
        with self.store.reading():
            allowed = finding.allowed(self.store, finding.Filter(project=_project(project)))
            closed_too = checks.flag("all", all)
            found = agenda.listed(
                self.store, allowed, clock(at), days=days, closed_too=closed_too, most=end + 1
            )
            return agenda.Agenda(
                language=moods.language(self.store),
                plans=found[offset:end],
                next_offset=end if len(found) > end else None,
            )

    def reflect(
        self,
        thought: str | None = None,
        *,
        sources: Sequence[int] | None = None,
        form: str = "thought",
        days: int = 7,
        project: str | None = None,
        at: Time | None = None,
    ) -> Reflection:
        """Recent and unresolved memories to think over. With `thought`, stores that instead, as
        the assistant's own; it never fades, and the passing memories among its `sources` sink."""
        from ..recall import reflecting

        form = checks.choice("form", form, FORMS)
        days = checks.whole("days", days, 1, _LONGEST_REPORT_DAYS)
        if thought is None and not sources:
            with self.store.reading():
                return reflecting.material(self.store, days, _project(project), clock(at))
        if thought is None or not sources:
            raise InvalidInput("reflect stores a thought with the ids of its sources; give both")
        fields = {
            "content": checks.text("thought", thought),
            "project": project,
            "sources": sources,
        }
        return reflecting.keep(self.store, checks.fields(fields), form, clock(at))

    def consolidate(self, dry_run: bool = False, at: Time | None = None) -> Consolidation:
        """Back up, finish any rebuild, close what has lapsed or eased, and pick an old memory."""
        from ..recall.consolidating import consolidate

        dry_run = checks.flag("dry_run", dry_run)
        return consolidate(self.store, clock(at), dry_run, backup_at=backup_time(at))

    def is_consolidation_due(self, at: Time | None = None) -> bool:
        """False once `consolidate` has run today, and while the profile is empty."""
        today = str(clock(at).date())
        with self.store.reading():
            return bool(self.store.last_id) and str(self.store.settings.get(CONSOLIDATED)) != today

    def consolidate_daily(self, at: Time | None = None) -> Consolidation | None:
        """`consolidate`, if it is due."""
        now = clock(at)
        return self.consolidate(at=now) if self.is_consolidation_due(now) else None

    def config(
        self, name: str | None = None, value: float | str | None = None, reset: bool = False
    ) -> Sequence[Setting]:
        """The settings: all, one, or a group such as half_life. With `value`, sets one first;
        with `reset`, puts those named back to their defaults."""
        from ..recall import configuration

        name = None if name is None else checks.label("name", name).strip().lower()
        if not checks.flag("reset", reset) and value is None:
            with self.store.reading():
                return configuration.shown(self.store, name)
        if reset and value is not None:
            raise InvalidInput("config takes a value or reset, not both")
        with self.store.writing():
            configuration.change(self.store, name, value)
            return configuration.shown(self.store, name)
