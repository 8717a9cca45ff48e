"""A process that works on a store until it is killed: python -m tests.stress.victim PATH JOB NAME

It prints "ready", then a line for each write that returned: + or -, and the word it concerns.
"""

import json
import sys
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

from human_memory import Memory
from human_memory.store import checking, rebuilding

IMPORTED = 120  # rows in each file


def tell(sign, *words):
    print("".join(f"{sign}{word}\n" for word in words), end="", flush=True)


def words_for(word):
    return f"I live in {word} and 我喜欢吃香菜"


def writes(memory, word, _):
    memory.remember(words_for(word))
    tell("+", word)
    batch = [f"{word}b{number}x" for number in range(30)]
    memory.remember_many({"content": words_for(each)} for each in batch)
    tell("+", *batch)
    memory.recall("where do I live")


def imports(memory, word, _):
    rows = [f"{word}i{number}x" for number in range(IMPORTED)]
    source = Path(memory.path).with_name("source.jsonl")
    draft = source.with_suffix(".draft")
    draft.write_text("".join(json.dumps({"content": words_for(row)}) + "\n" for row in rows))
    draft.replace(source)
    memory.import_from(source, all=True)
    tell("+", *rows)


def consolidation(memory, word, day):
    """Each time on a new day, so that there is a backup to make and a plan to close."""
    memory.remember(f"I must post {word} tomorrow", at=day - timedelta(days=90))
    tell("+", word)
    memory.consolidate(at=day)


def rebuilds(memory, *_):
    """As after an upgrade with a newer lexicon, and then as `doctor` does."""
    with memory.store.writing():
        memory.store.sql.execute("UPDATE memories SET lexicon = 0 WHERE id % 50 = 0")
        memory.store.sql.execute("UPDATE profiles SET lexicon = 0, rebuild_lexicon = 0")
    rebuilding.finish(memory.store, datetime.now().timestamp())
    checking.rebuild_index(memory.store)


def erasures(memory, word, _):
    id = memory.remember(f"My secret is {word}").id
    memory.backup()
    memory.delete(id, hard=True)
    tell("-", word)


JOBS = {job.__name__: job for job in (writes, imports, consolidation, rebuilds, erasures)}


def main(path, job, name):
    with Memory(path, models=False) as memory:
        memory.recall("warm up 香菜", touch=False)
        first_day = datetime(2030, 1, 1) + timedelta(days=100 * int(name))
        print("ready", flush=True)
        for number in count():
            JOBS[job](memory, f"zk{name}n{number}x", first_day + timedelta(days=number))


if __name__ == "__main__":
    main(*sys.argv[1:])
