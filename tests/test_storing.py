"""Writing: repeats, refs, bad input, corrections and deletion."""

import math
from datetime import date, datetime, timedelta, timezone

from human_memory import HumanMemoryError

from .support import NOW, StoreTest


class Repeats(StoreTest):
    def test_the_same_words_strengthen_one_memory(self):
        for words in ("My dog is called Bo", "我的狗叫波波"):
            receipts = [self.memory.remember(said) for said in (words, words + " ", words)]
            self.assertEqual([r.action for r in receipts], ["created"] + ["strengthened"] * 2)
            self.assertEqual(len({r.id for r in receipts}), 1)

    def test_an_occasion_on_another_day_is_another_memory(self):
        for words in ("went to the gym", "今天去了健身房"):
            first = self.memory.remember(words, at="2026-03-01T09:00")
            self.assertEqual(self.memory.remember(words, at="2026-03-01T20:00").id, first.id)
            self.assertNotEqual(self.memory.remember(words, at="2026-03-02T08:00").id, first.id)

    def test_word_order_speaker_and_project_keep_memories_apart(self):
        self.memory.remember("Alice owes Bob 50")
        self.memory.remember("Bob owes Alice 50")
        self.memory.remember("Bob owes Alice 50", speaker="Ann")
        self.memory.remember("Bob owes Alice 50", project="ledger")
        self.assertEqual(self.memory.stats().total, 4)

    def test_a_repeat_slows_fading_without_raising_importance(self):
        first = self.memory.remember("I like green tea", at="2026-01-01")
        before = self.memory.explain(first.id).half_life
        again = self.memory.remember("I like green tea", at="2026-02-01", tags=["drinks"])
        after = self.memory.explain(first.id)
        self.assertEqual((again.importance, after.tags), (first.importance, ["drinks"]))
        self.assertGreater(after.half_life, before)
        self.assertEqual(after.at.date(), date(2026, 1, 1))

    def test_a_ref_is_one_memory_and_different_refs_never_merge(self):
        first = self.memory.remember("Dentist at nine", ref="a")
        self.assertNotEqual(self.memory.remember("Dentist at nine", ref="b").id, first.id)
        same = self.memory.remember("Dentist at nine", ref="a")
        changed = self.memory.remember("Optician at ten", ref="a")
        self.assertEqual((same.id, same.action), (first.id, "strengthened"))
        self.assertEqual((changed.id, changed.action), (first.id, "updated"))
        self.assertEqual(self.found("optician"), ["Optician at ten"])

    def test_saying_a_deleted_memory_again_gives_one_live_memory(self):
        for ref in (None, "key"):
            self.memory.delete(self.memory.remember("I keep bees", ref=ref, project=ref).id)
            self.memory.remember("I keep bees", ref=ref, project=ref)
            self.assertEqual([m.ref for m in self.memory.list() if m.project == ref], [ref])


class Input(StoreTest):
    def test_bad_input_names_the_field_and_stores_nothing(self):
        for field, arguments in [
            ("content", {"content": ""}),
            ("content", {"content": " \n"}),
            ("content", {"content": 12345}),
            ("content", {"content": None}),
            ("limit is", {"content": "a" * 200_001}),
            ("boundary, emotion", {"content": "x", "kind": "banana"}),
            ("importance", {"content": "x", "importance": math.nan}),
            ("valence", {"content": "x", "valence": 2}),
            ("at", {"content": "x", "at": "last week"}),
            ("due", {"content": "x", "due": "2026-13-01"}),
            ("tags", {"content": "x", "tags": [None]}),
            ("no memory 9", {"content": "x", "replaces": 9}),
        ]:
            with self.subTest(field), self.assertRaisesRegex(HumanMemoryError, field):
                self.memory.remember(**arguments)
        self.assertEqual(self.memory.list(), [])

    def test_a_bad_item_is_named_by_its_position(self):
        with self.assertRaisesRegex(HumanMemoryError, "item 1: field 'text'.*nothing was stored"):
            self.memory.remember_many([{"content": "fine"}, {"content": "x", "text": "y"}])

    def test_words_and_times_come_back_as_given(self):
        words = "  第一行\nsecond\x00line 🎉 "
        record = self.memory.get(self.memory.remember(words, at="2026-03-01T09:30:00.5+08:00").id)
        self.assertEqual(record.content, words)
        self.assertEqual(record.at.isoformat(), "2026-03-01T09:30:00.500000+08:00")
        zulu = self.memory.get(self.memory.remember("x", at="2026-03-01T09:30:00.123456789Z").id)
        self.assertEqual(zulu.at, datetime(2026, 3, 1, 9, 30, 0, 123456, timezone.utc))

    def test_what_was_set_by_hand_survives_new_words_until_it_is_unset(self):
        id = self.memory.remember("had soup", kind="fact", importance=0.9, due="2027-01-05").id
        record = self.memory.update(id, content="I love soup")
        self.assertEqual(
            (record.kind, record.importance, record.due), ("fact", 0.9, date(2027, 1, 5))
        )
        self.assertEqual(self.memory.update(id, kind=None).kind, "preference")


class Listing(StoreTest):
    def test_filters_and_paging_reach_each_memory_once(self):
        start = datetime(2026, 1, 1, 23, 30)
        self.memory.remember_many(
            {"content": f"note {n}", "at": start + timedelta(n), "tags": [f"t{n % 3}"]}
            for n in range(90)
        )
        pages = [self.memory.list(tags=["T1"], limit=7, offset=at) for at in range(0, 35, 7)]
        self.assertEqual(
            [m.content for page in pages for m in page], [f"note {n}" for n in range(88, 0, -3)]
        )
        days = self.memory.list(since="2026-01-02", until="2026-01-03")
        self.assertEqual([m.content for m in days], ["note 2", "note 1"])

    def test_a_project_sees_its_own_and_those_of_none(self):
        for project in ("a", "b", None):
            self.memory.remember(f"the build of {project} is slow", project=project)
        self.assertEqual({m.project for m in self.memory.list(project="a")}, {"a", None})
        self.assertEqual({h.project for h in self.memory.recall("build", project="a")}, {"a", None})
        self.assertEqual(len(self.memory.recall("build")), 3)

    def test_statuses_are_counted_and_listed(self):
        ids = [self.memory.remember(f"I own boat {name}", at=NOW).id for name in "wxyz"]
        self.memory.sleep(ids[0], at=NOW)
        self.memory.delete(ids[1], at=NOW)
        self.memory.update(ids[3], replaces=ids[2], at=NOW)
        for status, id in zip(("dormant", "deleted", "superseded", "active"), ids, strict=True):
            self.assertEqual([m.id for m in self.memory.list(status=status, at=NOW)], [id])
            self.assertEqual(self.memory.stats(at=NOW).statuses[status], 1)
        self.assertEqual(self.memory.wake(ids[2], at=NOW).status, "active")


class Deleting(StoreTest):
    def test_a_soft_delete_hides_until_woken(self):
        id = self.memory.remember("The spare key is under the gnome").id
        self.memory.delete(id)
        self.assertEqual((self.found("gnome"), self.memory.list()), ([], []))
        self.assertRaisesRegex(HumanMemoryError, "wake", self.memory.get, id)
        self.memory.wake(id)
        self.assertEqual(len(self.found("gnome")), 1)
        actions = [step.action for step in self.memory.explain(id).history]
        self.assertEqual(actions, ["said", "deleted", "undeleted"])

    def test_a_hard_delete_leaves_no_byte_and_no_id_to_reuse(self):
        filler = [{"content": f"ordinary note {n}"} for n in range(200)]
        self.memory.remember_many(filler[:100])
        id = self.memory.remember("My wife Zyxwvut lives in Qqqville 魑魅魍魉", tags=["xyzzy"]).id
        self.memory.remember_many(filler[100:])
        self.memory.update(id, content="My wife Zyxwvut hates Plughplugh")
        thought = self.memory.remember("a thought", speaker="assistant", sources=[id]).id
        self.cli("map")
        self.assertEqual(self.memory.delete(id, hard=True).derived, [thought])
        left = b"".join(path.read_bytes() for path in self.folder.rglob("*") if path.is_file())
        for word in ("zyxwvut", "qqqvil", "魑魅", "xyzzy", "plughplugh"):
            self.assertNotIn(word.encode(), left.lower())
        self.memory = self.open()  # reading the file here dropped the first connection's locks
        self.memory.delete(thought, hard=True)
        self.assertGreater(self.memory.remember("next").id, thought)

    def test_profiles_are_sealed(self):
        other = self.open(profile="other")
        mine, theirs = self.memory.remember("I like figs").id, other.remember("I like figs").id
        for call in (other.get, other.pin, other.delete, other.wake, other.explain):
            self.assertRaisesRegex(HumanMemoryError, "no memory", call, mine)
        self.assertEqual([hit.id for hit in other.recall("figs")], [theirs])
        other.erase_profile()
        self.assertEqual((other.list(), other.recall("figs")), ([], []))
        self.assertEqual(self.found("figs"), ["I like figs"])
