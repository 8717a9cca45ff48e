"""Random operations through several handles on one file, beside a simple model of the store."""

import random
from contextlib import ExitStack
from datetime import datetime, timedelta
from types import SimpleNamespace

from human_memory import HumanMemoryError, Memory
from human_memory.store import checking, rebuilding

_PROFILES = ("default", "work")
_REMARKS = (
    *("I live in Oslo", "I live in Lima", "I moved to Perth", "I no longer live in Lima"),
    *("I love coffee", "I hate coffee", "I work at Acme", "I quit my job at Acme"),
    *("My dog is called Bo", "My wife Ann is a nurse", "I must pay the rent tomorrow"),
    *("I paid the rent", "我住在北京", "我搬到上海了", "我喜欢吃香菜", "我现在不喜欢吃香菜了"),
    *("我的猫叫咪咪", "我恨老王，他骗了我", "我原谅老王了", "Never mention my ex"),
)
_ABSENT = 10**9
_START = datetime(2026, 3, 1, 9).astimezone()


def _as_written(pairs):
    """A batch is written one session after another, but a ref given twice keeps its order."""
    groups, session_of = {}, {}
    for item, receipt in pairs:
        session, ref = item.get("session"), item.get("ref")
        group = session_of.setdefault(ref, session) if ref else session
        groups.setdefault(group, []).append((item, receipt))
    return [pair for group in groups.values() for pair in group]


class Walk:
    """The model is {profile: {id: row}}. Every wording has a token of its own, such as zq17x."""

    def __init__(self, path, seed):
        self.path, self.chance = path, random.Random(seed)
        self.model = {profile: {} for profile in _PROFILES}
        self.highest_id = self.tokens = 0
        self.now = _START
        self.backed_up = None

    def run(self, steps):
        """Raises AssertionError at the first disagreement."""
        operations = {
            self.remember: 8,
            self.batch: 5,
            self.failed_batch: 2,
            self.long_batch: 0.5,
            self.reword: 3,
            self.correct: 4,
            self.delete: 3,
            self.wake: 2,
            self.erase: 1,
            self.recall: 4,
            self.housekeep: 0.7,
            self.erase_profile: 0.1,
            self.back_up: 0.2,
            self.restore: 0.2,
        }
        with ExitStack() as stack:
            handles = [
                stack.enter_context(Memory(self.path, p, models=False)) for p in _PROFILES * 2
            ]
            for _ in range(steps):
                self.now += timedelta(hours=self.chance.choice((0, 1, 30)))
                self.memory = self.chance.choice(handles)
                self.rows = self.model[self.memory.profile]
                self.chance.choices(list(operations), list(operations.values()))[0]()
                self.compare(self.chance.choice(handles))
            for handle in handles:
                self.compare(handle)

    def compare(self, memory):
        rows = self.model[memory.profile]
        for status in (None, "deleted"):
            listed = {
                r.id: (r.content, r.ref, r.pinned, r.tags) for r in memory.list(status=status)
            }
            assert listed == {
                id: (row.content, row.ref, row.pinned, row.tags)
                for id, row in rows.items()
                if row.deleted == bool(status)
            }
        live = {id: row for id, row in rows.items() if not row.deleted}
        assert {r.id for r in memory.list(tags=["red"])} == {
            i for i in live if "red" in live[i].tags
        }
        stats = memory.stats(at=self.now)
        assert (stats.total, stats.pinned) == (len(live), sum(r.pinned for r in live.values()))
        for status, count in stats.statuses.items():
            assert [r.status for r in memory.list(status=status, at=self.now)] == [status] * count
        assert checking.index_agrees(memory.store)
        with memory.store.reading():
            enders = "SELECT other FROM links WHERE profile = ? AND relation = 'ended by'"
            assert {id for (id,) in memory.store.sql.execute(enders, [memory.profile])} <= set(live)

    def words(self):
        self.tokens += 1
        return f"{self.chance.choice(_REMARKS)}. zq{self.tokens}x"

    def some(self, deleted=False):
        ids = [id for id, row in self.rows.items() if row.deleted == deleted]
        return self.chance.sample(ids, min(1, len(ids)))

    def item(self, earlier=()):
        pick = self.chance.choice
        said = [item["content"] for item in earlier] + [self.rows[i].content for i in self.some()]
        return {
            "content": pick(said) if said and self.chance.random() < 0.3 else self.words(),
            "at": self.now - timedelta(days=pick((0, 0, 0, 40))),
            "ref": pick((None, None, f"r{self.chance.randrange(6)}")),
            "session": pick((None, "a", "b")),
            "tags": pick((None, ["red"], ["blue"])),
            "replaces": pick((None, None, None, self.some())),
            "sources": pick((None, None, None, self.some())),
        }

    def accept(self, item, receipt):
        """Without a ref, the store chooses whether the same words are the same memory."""
        ref, content = item.get("ref"), item["content"]
        owners = [id for id, row in self.rows.items() if ref and row.ref == ref]
        if receipt.action == "created":
            assert not owners and receipt.id > self.highest_id and receipt.id not in self.rows
            self.rows[receipt.id] = SimpleNamespace(
                content=content, ref=ref, pinned=False, tags=item.get("tags") or [], deleted=False
            )
            return
        row = self.rows[receipt.id]
        assert owners == [receipt.id] if ref else row.content == content and not row.deleted
        assert receipt.action == ("strengthened" if row.content == content else "updated")
        tags = item.get("tags") or []
        is_same = row.content == content
        row.tags = list(dict.fromkeys(row.tags + tags)) if is_same else tags or row.tags
        row.content, row.deleted = content, False

    def store(self, items):
        receipts = self.memory.remember_many(items)
        for item, receipt in _as_written(zip(items, receipts, strict=True)):
            self.accept(item, receipt)
        self.highest_id = max(self.highest_id, *(receipt.id for receipt in receipts))

    def remember(self):
        self.store([self.item()])

    def items(self):
        """Later ones may repeat, update, replace or draw on earlier ones."""
        items = [{"content": self.words(), "at": self.now}]
        for _ in range(self.chance.randint(1, 6)):
            own = {self.chance.choice(("replaces", "sources")): [self.highest_id + 1]}
            items.append(self.item(items) | (own if self.chance.random() < 0.2 else {}))
        return items

    def batch(self):
        self.store(self.items())

    def long_batch(self):
        """Enough to be posted to the index at once."""
        self.store(self.items() + [{"content": self.words(), "at": self.now} for _ in range(50)])

    def failed_batch(self):
        try:
            self.memory.remember_many([*self.items(), {"content": "late", "replaces": _ABSENT}])
        except HumanMemoryError:
            self.compare(self.memory)
        else:
            raise AssertionError("a batch that replaces an absent memory was stored")

    def reword(self):
        for id in self.some():
            self.rows[id].content = self.words()
            self.memory.update(id, content=self.rows[id].content, at=self.now)

    def correct(self):
        for id in self.some():
            call = self.chance.choice(("pin", "sleep", "resolve", "wake", "update", "update"))
            fields = self.chance.choice(
                (
                    *({"project": "p"}, {"project": None}, {"speaker": "Ann"}, {"kind": "goal"}),
                    *({"said": self.now - timedelta(days=90)}, {"replaces": self.some()}),
                )
            )
            getattr(self.memory, call)(id, at=self.now, **fields if call == "update" else {})
            self.rows[id].pinned = call == "pin" or (self.rows[id].pinned and call != "sleep")

    def delete(self):
        for id in self.some():
            self.memory.delete(id, at=self.now)
            self.rows[id].deleted = True

    def wake(self):
        for id in self.some(deleted=True):
            self.memory.wake(id, at=self.now)
            self.rows[id].deleted = False

    def erase(self):
        for id in self.some(deleted=self.chance.random() < 0.5):
            self.memory.delete(id, hard=True, at=self.now)
            del self.rows[id]
            self.backed_up = None

    def erase_profile(self):
        self.memory.erase_profile()
        self.rows.clear()
        self.backed_up = None

    def recall(self):
        for id in self.some():
            token = self.rows[id].content.split()[-1]
            hits = self.memory.recall(token, top_k=1_000, at=self.now)
            assert id in [hit.id for hit in hits], token
            assert all(self.rows[h.id].content == h.content for h in hits)
            assert not any(self.rows[hit.id].deleted for hit in hits)
            self.memory.explain(id, at=self.now)
        self.memory.context(self.chance.choice(_REMARKS), at=self.now)
        self.memory.digest(at=self.now)

    def housekeep(self):
        self.memory.consolidate(at=self.now)
        if self.chance.random() < 0.5:
            rebuilding.reindex(self.memory.store)

    def back_up(self):
        copy = {
            profile: {id: SimpleNamespace(**vars(row)) for id, row in rows.items()}
            for profile, rows in self.model.items()
        }
        self.backed_up = self.memory.backup(at=self.now), copy

    def restore(self):
        if self.backed_up:
            (path, self.model), self.backed_up = self.backed_up, None
            self.memory.restore(path, at=self.now)
