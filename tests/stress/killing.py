"""Kill a process at a random moment of its work, and see what it left."""

import random
import re
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

from human_memory import Memory
from human_memory.store import backups

from ..support import ROOT
from .checkup import faults_in, files_holding
from .victim import JOBS

_LONGEST_LIFE = 0.25  # seconds; a few rounds of any job
_WORD = re.compile(r"zk\w+x")


def kill_repeatedly(folder, kills, seed):
    """Returns how many writes were acknowledged, and every fault found."""
    path, chance = Path(folder, "memory.db"), random.Random(seed)
    with Memory(path, models=False) as memory:
        memory.remember_many({"content": f"I like plum{number} jam"} for number in range(200))
    kept, erased, faults = set(), set(), []
    for number in range(kills):
        job = list(JOBS)[number % len(JOBS)]
        told, complaint = _kill(path, job, number, chance.uniform(0, _LONGEST_LIFE))
        kept.update(line[1:] for line in told if line[0] == "+")
        erased.update(line[1:] for line in told if line[0] == "-")
        found = [complaint] if complaint else []
        found += faults_in(path) or _faults_after(path, job, kept, erased)
        faults += [f"kill {number}, during {job}: {fault}" for fault in found]
    return len(kept) + len(erased), faults


def _kill(path, job, number, seconds):
    command = [sys.executable, "-m", "tests.stress.victim", str(path), job, str(number)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, bufsize=0, **pipes) as victim:
        victim.stdout.readline()
        with suppress(subprocess.TimeoutExpired):
            victim.communicate(timeout=seconds)
        victim.kill()
        told, complaint = victim.communicate()
    return told.decode().replace("\r", "").split("\n")[:-1], complaint.decode()


def _faults_after(path, job, kept, erased):
    source = path.with_name("source.jsonl")
    with Memory(path, models=False) as memory:
        if job == "imports" and source.exists():  # run again, it must finish and repeat nothing
            memory.import_from(source, all=True)
            kept.update(_WORD.findall(source.read_text()))
        stored = Counter(word for row in memory.list() for word in _WORD.findall(row.content))
    faults = [f"{word} is stored {stored[word]} times" for word in kept if stored[word] != 1]
    if job == "erasures":
        faults += [f"{w} is in {name}" for w in erased for name in files_holding(path.parent, w)]
    copies = backups.managed(str(path))
    return faults + [f"{copy} {fault}" for copy in copies if (fault := backups.fault_in(copy))]
