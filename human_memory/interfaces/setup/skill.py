"""Write the skill with the engine inside it, so that the copy needs only Python."""

from __future__ import annotations

import io
import json
import zipfile
from contextlib import suppress
from pathlib import Path

from ...errors import HumanMemoryError
from .files import ADD, BY_HAND, KEEP, REMOVE, UPDATE, Change, replace
from .formats import Unsafe
from .launching import PACKAGE

FOLDER = "memory"  # a skill's folder must bear its name
_OWN_FILES = ("SKILL.md", "scripts/memory.py")
_ENGINE = f"scripts/{PACKAGE.name}"
_OPTIONS = "scripts/options.json"
_MANIFEST = "scripts/files.txt"  # an upgrade or removal deletes these and nothing else
_SIGN = b"package: human-memory"  # in SKILL.md, which tells ours from another skill named memory
_SHIPPED = {".py", ".txt", ".html", ".css", ".js", ".typed"}


def _source() -> Path:
    """In a wheel, in a checkout, or around this engine when it is itself a skill's."""
    for folder in (PACKAGE / "skill", PACKAGE.parent / "skills" / FOLDER, PACKAGE.parent.parent):
        if (folder / _OWN_FILES[0]).exists():
            return folder
    raise HumanMemoryError("this installation has no skill folder. Install human-memory again")


def _contents(options: list[str]) -> dict[str, bytes]:
    files = {name: (_source() / name).read_bytes() for name in _OWN_FILES}
    for path in sorted(PACKAGE.rglob("*")):
        inside = path.relative_to(PACKAGE)
        if (path.suffix in _SHIPPED or path.name == "VERSION") and inside.parts[0] != "skill":
            files[f"{_ENGINE}/{inside.as_posix()}"] = path.read_bytes()
    files[_OPTIONS] = json.dumps(options).encode()
    return files | {_MANIFEST: "\n".join([*files, _MANIFEST]).encode()}


def is_ours(folder: Path) -> bool:
    described = folder / _OWN_FILES[0]
    return described.is_file() and _SIGN in described.read_bytes()


def place(target: Path, options: list[str], *, remove: bool, dry_run: bool) -> Change:
    """`target` is a zip file, a folder of skills, or this skill's own folder."""
    is_zip = target.suffix.lower() == ".zip"
    if not is_zip and target.name != FOLDER:
        target /= FOLDER
    change = Change(what="skill", path=str(target), action=KEEP)
    try:
        files = {} if remove else _contents(options)
        action = (_write_zip if is_zip else _write_folder)(target, files, dry_run)
    except (Unsafe, OSError) as error:
        return change.but(action=BY_HAND, reason=getattr(error, "strerror", None) or str(error))
    return change.but(action=action)


def _action(old: dict[str, bytes], new: dict[str, bytes]) -> str:
    return KEEP if old == new else REMOVE if not new else UPDATE if old else ADD


def _zipped(path: Path) -> dict[str, bytes]:
    with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(path) as archive:
        if _SIGN in archive.read(f"{FOLDER}/{_OWN_FILES[0]}"):
            return {n.removeprefix(f"{FOLDER}/"): archive.read(n) for n in archive.namelist()}
    raise Unsafe("it is some other file. Choose another name")


def _write_zip(path: Path, files: dict[str, bytes], dry_run: bool) -> str:
    action = _action(_zipped(path) if path.exists() else {}, files)
    if dry_run or action == KEEP:
        return action
    if action == REMOVE:
        path.unlink()
        return action
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(f"{FOLDER}/{name}", data)
    replace(path, packed.getvalue())
    return action


def _installed(folder: Path) -> dict[str, bytes]:
    """The files that we wrote, or that were copied by hand."""
    if not is_ours(folder):
        return {}
    manifest = folder / _MANIFEST
    names = manifest.read_text("utf-8").splitlines() if manifest.exists() else _OWN_FILES
    inside = (name for name in names if (folder / name).resolve().is_relative_to(folder.resolve()))
    return {name: (folder / name).read_bytes() for name in inside if (folder / name).is_file()}


def _write_folder(folder: Path, files: dict[str, bytes], dry_run: bool) -> str:
    if folder.resolve() == (PACKAGE.parent / "skills" / FOLDER).resolve():
        raise Unsafe("it is the checkout's own skill, which already finds the engine")
    old = _installed(folder)
    if files and not old and any((folder / name).exists() for name in _OWN_FILES):
        raise Unsafe("it holds another skill of that name. Choose another place with --to")
    if dry_run:
        return _action(old, files)
    for name, data in files.items():
        if old.get(name) != data:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    for name in old.keys() - files.keys():
        (folder / name).unlink()
    if old and old != files:
        _tidy(folder)
    return _action(old, files)


def _tidy(folder: Path) -> None:
    """Drop the engine's caches and the folders left empty."""
    for cached in list((folder / _ENGINE).glob("**/__pycache__/*")):
        cached.unlink()
    for each in sorted(folder.glob("**"), reverse=True):
        with suppress(OSError):  # it still holds something
            each.rmdir()
