"""What a store does when a fact changes: in any order of writing, and when that is undone."""

import sqlite3
from contextlib import closing
from datetime import datetime, timedelta, timezone

from human_memory.store import checking

from .support import StoreTest

SAID = datetime(2026, 10, 1, tzinfo=timezone.utc)
SEQUELS = (
    ("I am learning the cello", "returned the rental cello, it was not for me"),
    ("家里还在装修", "装修完工，师傅都撤了"),
)


class Replacing(StoreTest):
    def setUp(self):
        super().setUp()
        self.days = 0

    def say(self, words):
        self.days += 1
        return self.memory.remember(words, at=f"2026-03-{self.days:02}T10:00")

    def first(self, question):
        return self.memory.recall(question, at="2026-04-01T10:00", touch=False)[0].id

    def status(self, receipt):
        return self.memory.get(receipt.id).status

    def test_a_move_and_moving_back(self):
        beijing, shanghai = self.say("我住在北京"), self.say("我上个月搬到上海了")
        self.assertEqual(shanghai.replaced, [beijing.id])
        self.assertEqual(self.first("我住在哪里"), shanghai.id)
        self.assertEqual(self.first("我以前住哪"), beijing.id)
        back = self.say("我又搬回北京了")
        self.assertEqual(back.replaced, [shanghai.id])
        self.assertEqual(self.first("我住在哪里"), back.id)

    def test_a_much_recalled_job_is_still_replaced(self):
        acme = self.say("I work at Acme")
        for _ in range(20):
            self.memory.recall("Where do I work?", at="2026-03-01T12:00")
        birch = self.say("I now work at Birch")
        self.assertEqual(self.first("Where do I work?"), birch.id)
        self.assertEqual(self.status(acme), "superseded")
        self.assertEqual(self.memory.get(acme.id).replaced_by, [birch.id])

    def test_the_second_is_stored_and_replaces_the_first(self):
        for first, then in (
            ("I am allergic to penicillin", "I am not allergic to penicillin"),
            ("我对芒果过敏", "我对芒果不过敏"),
            ("My phone number is 555-0142", "My phone number is 555-0199"),
            ("我妈的手机号是13800001111", "我妈的手机号是13900002222"),
            ("Dentist appointment on Monday", "Dentist appointment moved to Friday"),
            ("体检约在周一", "体检改到周五了"),
            (
                "Remind me to renew my passport on the 28th",
                "The passport appointment moved to January 6",
            ),
            ("提醒我28号去换护照", "换护照改到1月6号了"),
        ):
            with self.subTest(then):
                old, new = self.say(first), self.say(then)
                self.assertEqual((new.action, new.replaced), ("created", [old.id]))
                self.assertEqual(self.status(old), "superseded")

    def test_a_boundary_can_be_lifted(self):
        for first, then in (
            ("Please don't bring up my dad", "It's fine to talk about my dad now"),
            ("Never mention my divorce", "You can bring up the divorce again"),
            ("别跟我提我妈", "现在可以聊我妈了"),
        ):
            with self.subTest(then):
                old, new = self.say(first), self.say(then)
                self.assertEqual(self.memory.get(old.id).kind, "boundary")
                self.assertEqual(self.status(old), "superseded")
                self.assertNotEqual(self.memory.get(new.id).kind, "boundary")

    def test_one_sentence_of_forgiveness_replaces_no_grudge(self):
        for first, then in (
            ("I can't forgive my sister", "I forgive my sister now"),
            ("I hate Tom", "I don't hate Tom anymore, I forgive him"),
            ("I resent Mark", "I don't resent Mark anymore"),
            ("我不会原谅小李", "我现在原谅小李了"),
            ("我恨老王", "我不恨老王了"),
        ):
            with self.subTest(then):
                self.say(first)
                self.assertEqual(self.say(then).replaced, [])

    def test_no_one_sentence_ends_a_grudge(self):
        for first, then in (
            ("I'm still angry at Tom for lying", "I'm not angry at Tom anymore"),
            ("I'll never speak to Dan again", "I speak to Dan again now"),
            ("我跟我姐闹翻了，她骗了我的钱", "和我姐和好了"),
        ):
            with self.subTest(then):
                old = self.say(first)
                self.assertEqual(self.memory.get(old.id).kind, "grudge")
                self.assertEqual(self.say(then).replaced, [])

    def test_making_up_ends_a_bare_silence(self):
        old = self.say("not speaking to my brother")
        self.assertEqual(self.say("made up with my brother").replaced, [old.id])

    def test_a_finished_errand_is_closed_and_not_replaced(self):
        for first, then in (
            ("明天要交周报", "周报搞定了"),
            ("report due Friday", "finished the report"),
        ):
            with self.subTest(then):
                old, new = self.say(first), self.say(then)
                self.assertEqual((new.replaced, new.notes), ([], [f"Closes #{old.id}."]))

    def test_rows_left_by_a_memory_that_another_tool_removed_are_passed_over(self):
        gone = [self.say("I live in Leeds"), self.memory.remember("I work at Birch", at=SAID)]
        with closing(sqlite3.connect(self.path)) as other, other:
            other.executemany("DELETE FROM memories WHERE id = ?", [(one.id,) for one in gone])
        self.memory.remember("Had noodles", at=SAID)
        self.assertEqual(self.say("I moved to York").replaced, [])
        self.assertNotEqual(self.status(self.say("I work at Acme")), "superseded")

    def test_a_sequel_that_no_rule_reads_is_weighed_in_either_order(self):
        for first, then in SEQUELS:
            for order in (1, -1):
                with self.subTest(then=then, order=order):
                    old, new = self.load([first, then], order, f"{first}{order}")
                    self.assertEqual(self.memory.get(old.id).replaced_by, [new.id])
                    self.memory.delete(new.id, hard=True)
                    self.assertEqual(self.memory.get(old.id).replaced_by, [])
                    self.memory.delete(old.id, hard=True)

    def test_a_sequel_finds_what_was_indexed_long_before(self):
        first, then = SEQUELS[0]
        old, *_ = self.load([first, *map("note {}".format, range(200))], 1, None)
        new = self.memory.remember(then, at=SAID + timedelta(days=1))
        self.assertEqual(new.replaced, [old.id])

    def test_a_sequel_that_may_be_to_either_of_two_ends_neither(self):
        first, then = SEQUELS[0]
        self.say(first)
        self.say(first.replace("I", "Tom"))
        self.assertEqual(self.say(then).replaced, [])

    def test_another_speakers_sequel_ends_nothing(self):
        first, then = SEQUELS[0]
        self.say(first)
        self.assertEqual(self.memory.remember(then, speaker="Ann", at=SAID).replaced, [])

    def test_facts_that_go_together_all_stand(self):
        for words in (
            *("我喜欢香菜", "我喜欢爬山", "我喜欢晴天", "我不喜欢下雨", "我老婆讨厌香菜"),
            *(
                "I'm allergic to peanuts",
                "I'm allergic to shellfish",
                "我对花生过敏",
                "我对海鲜过敏",
            ),
            *("My son is allergic to eggs", "I'm not allergic to eggs", "我女儿对花生不过敏"),
        ):
            with self.subTest(words):
                self.assertEqual(self.say(words).replaced, [])

    def test_a_new_job_leaves_name_and_age(self):
        for first, then, over in (
            ("I'm Sam, 34, at Acme", "I started a new job at Birch", "at Acme"),
            ("我叫王昭，34岁，在华为上班", "我跳槽到腾讯了", "在华为上班"),
        ):
            with self.subTest(first):
                old = self.say(first)
                self.assertIn(old.id, self.say(then).replaced)
                self.assertEqual(self.memory.get(old.id).ended, [over])
                self.assertNotEqual(self.status(old), "superseded")

    def test_the_later_date_wins_whatever_the_order_of_writing(self):
        new = self.memory.remember("I moved to York", at="2026-05-01T10:00")
        old = self.memory.remember("I live in Leeds", at="2026-01-01T10:00")
        self.assertEqual(self.status(old), "superseded")
        self.assertNotEqual(self.status(new), "superseded")

    def load(self, texts, order, project):
        """The receipts for texts said a minute apart, whichever order they are written in."""
        items = [
            {"content": words, "at": SAID + timedelta(minutes=minute), "project": project}
            for minute, words in enumerate(texts)
        ]
        return self.memory.remember_many(items[::order])[::order]

    def test_an_old_fact_is_found_behind_hundreds_in_either_order(self):
        for first, crowd, then in (
            ("I live in Leeds", "Tenant{} lives in Paris", "I live in Boston"),
            ("I live in Leeds", "My sister lives in Town{}", "I live in Boston"),
            ("I drink coffee", "Coffee blend{} is bitter", "I gave up coffee"),
            ("我在学吉他", "我喜欢吉他曲op{}", "吉他不学了"),
        ):
            for order in (1, -1):
                with self.subTest(crowd=crowd, order=order):
                    texts = [first, *map(crowd.format, range(300)), then]
                    old, *_, new = self.load(texts, order, f"{crowd}{order}")
                    self.assertEqual(self.memory.get(old.id).replaced_by, [new.id])

    def test_every_saying_of_a_claim_ends(self):
        texts = [*(f"I live in Leeds. Had {n} noodles." for n in range(60)), "I live in Boston"]
        for order in (1, -1):
            *olds, new = self.load(texts, order, str(order))
            enders = {tuple(self.memory.get(old.id).replaced_by) for old in olds}
            self.assertEqual(enders, {(new.id,)})

    def test_templated_memories_never_end_each_other(self):
        templates = (
            "note {}",
            "I like X{}",
            "fact number {}",
            "Room {0} is on floor {0}",
            "会议{}",
        )
        for template in templates:
            self.load(map(template.format, range(90)), 1, template)
        self.assertEqual(self.memory.stats().statuses["superseded"], 0)

    def test_a_hard_delete_takes_out_exactly_what_was_indexed(self):
        texts = [f"I like plum{n} jam{' and figs' * (n % 20 == 0)}" for n in range(2400)]
        first, *_ = self.load(["I live in Leeds", *texts], 1, None)
        move = self.memory.remember("I moved to York", at=SAID + timedelta(days=9))
        for id in (move.id, first.id + 1, first.id + 2):
            self.memory.delete(id, hard=True)
        self.assertEqual(self.memory.get(first.id).replaced_by, [])
        self.assertEqual(len(self.memory.recall("figs", top_k=200, touch=False)), 119)
        self.assertTrue(checking.index_agrees(self.memory.store))

    def test_a_repeat_outranks_what_is_written_later_but_was_said_before_it(self):
        boston = self.memory.remember("I live in Boston", at="2026-01-01T10:00")
        self.memory.remember("I live in Boston", at="2026-05-01T10:00")
        leeds = self.memory.remember("I live in Leeds", at="2026-03-01T10:00")
        self.assertEqual(self.memory.get(leeds.id).replaced_by, [boston.id])

    def test_deleting_the_replacement_restores_the_earlier_one(self):
        old, new = self.say("I live in Leeds"), self.say("I moved to York")
        self.assertEqual(self.status(old), "superseded")
        self.memory.delete(new.id)
        self.assertNotEqual(self.status(old), "superseded")
