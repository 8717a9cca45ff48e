"""The `doctor` command: what is fine, what is merely optional, and the next step."""

from __future__ import annotations

import os
import platform
import shlex
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from .. import __version__
from ..errors import HumanMemoryError
from ..memory import Memory
from ..providers.endpoint import from_environment
from ..records import Value
from ..store import backups, capturing, checking, rebuilding
from ..store.database import Damaged, signs_of_loss, store_path
from ..store.profile import GARBLED
from .hooks import failures
from .setup import files, launching, skill
from .setup.clients import clients, skill_folders
from .setup.formats import Format, Unsafe
from .showing import Style, counted, one_line, paint

FINE, MENDED, OPTIONAL, WARNING, PROBLEM = "ok", "repaired", "optional", "warning", "problem"
_COLOURS = {FINE: "green", MENDED: "green", OPTIONAL: "dim", WARNING: "yellow", PROBLEM: "red"}
_OLDEST_SQLITE = (3, 27)  # for VACUUM INTO, with which backups are made
_LEAST_FREE_BYTES = 1 << 18  # about what opening a store and one write need
_AGAIN = "Put that right and run `doctor` again"
_ELSEWHERE = "Name another file with --db or MEMORY_DB"
# What is wrong with the file, and what to do. With no advice, the way out is a backup.
_FAULTS = {
    checking.FOLDER: ("is a folder", "Name a file in it, such as memory.db"),
    checking.UNREADABLE: ("cannot be read", "Check its path, owner and permissions"),
    checking.FOREIGN: ("is not a human-memory store, and was left untouched", _ELSEWHERE),
    checking.NEWER: ("is from a newer release, and was left untouched", "Upgrade human-memory"),
    checking.TRUNCATED: ("is truncated", ""),
    checking.DAMAGED: ("is damaged", ""),
}
_MODELS = (
    ("chat model", "MEMORY_LLM_", "the built-in rules read what is said"),
    ("embedding model", "MEMORY_EMBED_", "recall works by words and concepts"),
)


class Finding(Value):
    subject: str
    state: str
    detail: str
    next_step: str | None = None


class Checkup(Value):
    ok: bool
    findings: list[Finding]


def _found(subject: str, state: str, detail: str, next_step: str | None = None) -> Finding:
    return Finding(subject=subject, state=state, detail=detail, next_step=next_step)


def check_up(db: str | None, profile: str) -> Checkup:
    """Creates no store and calls no model. The only thing it changes in one is a damaged index."""
    patient = _Patient(db, profile)
    findings = [
        *_platform(),
        *patient.store(),
        *_models(),
        *patient.connections(),
        *patient.hook_failure(),
    ]
    return Checkup(ok=all(finding.state != PROBLEM for finding in findings), findings=findings)


def _platform() -> Iterator[Finding]:
    python = f"{platform.python_version()} at {sys.executable}"
    yield _found("Python", FINE, f"{python}, running human-memory {__version__}")
    version = ".".join(map(str, checking.SQLITE_VERSION))
    if checking.SQLITE_VERSION >= _OLDEST_SQLITE:
        yield _found("SQLite", FINE, version)
    else:
        needed = "Use a Python with SQLite {}.{} or later".format(*_OLDEST_SQLITE)
        yield _found("SQLite", PROBLEM, f"{version} is too old", needed)


def _models() -> Iterator[Finding]:
    for subject, prefix, without in _MODELS:
        if not (os.environ.get(prefix + "BASE_URL") or os.environ.get(prefix + "MODEL")):
            yield _found(subject, OPTIONAL, f"none ({prefix}BASE_URL is not set); {without}")
            continue
        try:
            endpoint = from_environment(prefix, 0)
            yield _found(subject, FINE, f"{endpoint.model} at {endpoint.url} (not called)")
        except HumanMemoryError as error:
            yield _found(subject, WARNING, f"not usable, so {without}", str(error))


class _Patient:
    """One store and profile, and the clients that could reach it."""

    def __init__(self, db: str | None, profile: str) -> None:
        self.path, self.profile = store_path(db), profile
        self._options = launching.store_options(db, profile)

    def _command(self, *words: str) -> str:
        return f"`{shlex.join(['human-memory', *words, *self._options])}`"

    def store(self) -> Iterator[Finding]:
        condition = checking.examine(self.path)
        if shutil.disk_usage(self._folder()).free < _LEAST_FREE_BYTES:
            full = f"the disk that holds {self.path} is full"
            yield _found("store", PROBLEM, full, "Free some space and run `doctor` again")
        elif condition.state in (checking.MISSING, checking.EMPTY):
            yield self._absent(condition.state)
        elif condition.state in _FAULTS:
            yield self._faulty(condition)
        elif locked := checking.read_only_parts(self.path):
            detail = f"read-only, so nothing can be remembered: {', '.join(locked)}"
            undo = "attrib -r" if os.name == "nt" else "chmod u+w"
            yield _found("store", PROBLEM, detail, f"Run `{undo} {shlex.join(locked)}`")
        else:
            try:
                yield from list(self._contents(condition.state == checking.MENDABLE))
            except (Damaged, *GARBLED):
                garbled = checking.Condition(state=checking.DAMAGED, detail="a memory is garbled")
                yield self._faulty(garbled)
            except HumanMemoryError as error:
                yield _found("store", PROBLEM, str(error), self._restoring() or _AGAIN)

    def _folder(self) -> Path:
        """The nearest one that exists."""
        return next(each for each in Path(self.path).parents if os.path.exists(each))

    def _restoring(self) -> str | None:
        backup = backups.latest_good(self.path)
        return backup and f"Restore the latest good backup: {self._command('restore', backup)}"

    def _absent(self, state: str) -> Finding:
        what = f"{self.path} {'is empty' if state == checking.EMPTY else 'does not exist'}"
        folder = self._folder()
        if not checking.is_writable(str(folder)):
            detail = f"{what}, and {folder} is read-only"
            return _found("store", PROBLEM, detail, f"{_ELSEWHERE}, or make that writable")
        if restoring := self._restoring():
            return _found("store", PROBLEM, f"{what}, though it has backups", restoring)
        if left := signs_of_loss(self.path):
            back = f"Put the file back; or, to start afresh, move away {' and '.join(left)}"
            return _found("store", PROBLEM, f"{what}, though it held a store", back)
        first = f"Store a first memory: {self._command('add', 'I live in Oslo')}"
        return _found("store", OPTIONAL, f"{what}; the first memory makes the store", first)

    def _faulty(self, condition: checking.Condition) -> Finding:
        fault, advice = _FAULTS[condition.state]
        if not advice or condition.state == checking.FOREIGN:  # its header may be what is damaged
            advice = self._restoring() or advice
        detail = f"{self.path} {fault}" + (f": {condition.detail}" if condition.detail else "")
        salvage = (
            "There is no good backup. Keep a copy of the file; the sqlite3 program's `.recover` "
            "may save part of it. To start afresh, move it away and `import` an export"
        )
        return _found("store", PROBLEM, detail, advice or salvage)

    def _contents(self, is_mendable: bool) -> Iterator[Finding]:
        with Memory(self.path, self.profile, models=False) as memory:
            if is_mendable:
                checking.mend_schema(memory.store)
            counts, choices = checking.profiles(memory.store), capturing.choices(memory.store)
            is_outdated = rebuilding.is_pending(memory.store)
        rebuilt = [name for name in counts if self._mended_index(name)]
        held = ", ".join(f"{counted(n)} in profile {name}" for name, n in counts.items())
        yield _found("store", FINE, f"{self.path} is sound, with {held or 'no memories yet'}")
        if rebuilt or is_mendable:
            yield _found("index", MENDED, "it was damaged, and is rebuilt from the memories")
        else:
            yield _found("index", FINE, "it agrees with the memories")
        if is_outdated:
            detail = "some memories were read with an older one, and are read again as you go"
            yield _found("lexicon", OPTIONAL, detail, f"{self._command('consolidate')} finishes")
        yield self._privacy()
        yield self._backups()
        if choices.paused:
            yield _found("capture", OPTIONAL, "paused", f"Run {self._command('capture', 'resume')}")

    def _mended_index(self, profile: str) -> bool:
        with Memory(self.path, profile, models=False) as memory:
            agrees = checking.index_agrees(memory.store)
            if not agrees:
                checking.rebuild_index(memory.store)
            return not agrees

    def _privacy(self) -> Finding:
        if os.name != "nt" and os.stat(self.path).st_mode & 0o077:
            mend = f"Run `chmod 600 {shlex.quote(self.path)}`"
            return _found("permissions", WARNING, "other users may be able to read it", mend)
        return _found("permissions", FINE, "writable" + ", and private" * (os.name != "nt"))

    def _backups(self) -> Finding:
        if lost := backups.of_lost_store(self.path):
            detail = "some hold memories that this store never had: it took another's place"
            choice = (
                f"To have those back, run {self._command('restore', lost[0])}; "
                f"if you meant to start afresh, remove {backups.folder_of(self.path)}"
            )
            return _found("backups", WARNING, detail, choice)
        if backup := backups.latest_good(self.path):
            return _found("backups", FINE, f"the latest good one is {backup}")
        return _found("backups", OPTIONAL, "none yet", f"{self._command('backup')} makes one")

    def connections(self) -> list[Finding]:
        findings = [
            finding
            for name, client in clients().items()
            for path, format in client.files.items()
            for finding in self._connection(name, client.title, path, format)
        ]
        folders = (folder / skill.FOLDER for folder in skill_folders())
        findings += [_found("skill", FINE, str(f)) for f in folders if skill.is_ours(f)]
        offer = f"Connect one of {', '.join(clients())}: {self._command('setup', 'CLIENT')}"
        return findings or [_found("clients", OPTIONAL, "none is set up", offer)]

    def _connection(self, name: str, title: str, path: Path, format: Format) -> Iterator[Finding]:
        try:
            command = files.configured(path, format)
        except (Unsafe, OSError) as error:
            yield _found(title, OPTIONAL, f"{path} was not checked: {error}")
            return
        if command is None:
            return
        what, again = f"{format.holds} in {path}", f"Run {self._command('setup', name)} again"
        if gone := launching.missing_part(command):
            yield _found(title, PROBLEM, f"{what}: {gone} is no longer there", again)
        else:
            chosen = [word for word in command if word.startswith(("--db=", "--profile="))]
            yield _found(title, FINE, " ".join([what, *chosen]))

    def hook_failure(self) -> Iterator[Finding]:
        if failure := failures.last(self.path):
            failures.mark_told(self.path)
            yield _found("hooks", WARNING, f"the last failure: {failure}")


def shown(checkup: Checkup, style: Style) -> str:
    lines = []
    for finding in checkup.findings:
        state = paint(f"{finding.state:<9}", _COLOURS[finding.state], style)
        lines.append(f"{state}{finding.subject:<17}{one_line(finding.detail)}")
        if finding.next_step:
            lines.append(f"{'':<26}{finding.next_step}")
    states = (PROBLEM, WARNING, OPTIONAL)
    steps = [f.next_step for s in states for f in checkup.findings if f.state == s and f.next_step]
    verdict = "Nothing is broken." if checkup.ok else "Something needs mending."
    return "\n".join([*lines, "", verdict + (f" Next step: {steps[0]}" if steps else "")])
