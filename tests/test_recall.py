"""Recall by words, meaning, people, time and context, and when it keeps quiet."""

import random
from datetime import datetime, timedelta

from benchmarks import sets
from human_memory import HumanMemoryError

from .support import NOW, ROOT, StoreTest

BACKGROUND = [
    "Had noodles for lunch",
    "The printer jammed again",
    "今天下雨没带伞",
    "修好了阳台的灯",
]


class RecallTest(StoreTest):
    def store(self, *texts):
        """One a day, ending a month before NOW, after some unrelated remarks."""
        said = [*BACKGROUND, *texts]
        start = datetime.fromisoformat(NOW) - timedelta(30 + len(said))
        self.memory.remember_many(
            {"content": t, "at": start + timedelta(n)} for n, t in enumerate(said)
        )

    def assert_first(self, cases):
        for query, text in cases.items():
            with self.subTest(query):
                self.assertEqual(self.found(query, at=NOW)[:1], [text])


class Words(RecallTest):
    def test_every_script_and_spelling(self):
        cases = {
            "杭州": "我去年搬到杭州了",
            "猫": "我的小猫很黏人",
            "D盘": "照片都放在D盘里",
            "redis": "缓存用的是Redis集群",
            "討厭": "我讨厌排队",
            "Jose": "José owes me a favour",
            "커피": "아침마다 커피를 마셔요",
            "ラーメン": "昨日ラーメンを食べた",
            "кофе": "Я люблю кофе",
            "don't": "I don't swim",
            "build-42": "build-42 is red",
            "src/app.py": "the bug is in src/app.py",
            "ＡＢＣ": "works at abc",
            "🎉": "passed 🎉",
        }
        self.store(*cases.values())
        self.assert_first(cases)

    def test_a_keyword_finds_itself_and_not_its_siblings(self):
        self.store("I write C++ at work", "I write C# at home")
        self.assertEqual(self.found("C++"), ["I write C++ at work"])

    def test_punctuation_and_operators_are_only_text(self):
        self.store()
        for query in ('"', "(", "*", "AND", "a:b", "'", "%", "\\", "\ud800", "\x00", "的"):
            self.assertEqual(self.found(query), [], query)

    def test_a_typo_is_forgiven(self):
        self.store("Booked the restaurant for Thessaloniki")
        self.assert_first({"thesaloniki": "Booked the restaurant for Thessaloniki"})

    def test_the_oldest_memory_is_found_by_one_rare_word(self):
        self.memory.remember("the quokka was at the office", at="2001-01-01")
        self.memory.remember_many({"content": f"at the office, n{n}"} for n in range(1500))
        self.assert_first({"quokka at the office": "the quokka was at the office"})
        self.assertEqual(len(self.memory.recall("office", top_k=400)), 400)


class Meaning(RecallTest):
    def test_with_no_shared_word(self):
        self.store(
            "我讨厌香菜",
            "我爸喜欢钓鱼",
            "I'm a nurse",
            "we moved!! renting a little house in Madison",
        )
        self.assert_first(
            {
                "cilantro": "我讨厌香菜",
                "父亲": "我爸喜欢钓鱼",
                "What do I do for work?": "I'm a nurse",
                "where do I live?": "we moved!! renting a little house in Madison",
            }
        )

    def test_a_request_calls_a_dislike_to_mind(self):
        self.store("我讨厌香菜")
        self.assertIn("我讨厌香菜", self.found("今晚吃什么", top_k=2))

    def test_a_statement_beats_a_shared_word(self):
        self.store("I moved to Bristol", "Painted the living room", "New lamp for the living room")
        self.assert_first({"Where do I live?": "I moved to Bristol"})

    def test_nothing_answers(self):
        self.store("I live in Oslo", "我喜欢喝奶茶", "My sister is a dentist")
        for query in (
            "What is the capital of France?",
            "法国的首都是哪里",
            "thanks, go on",
            "好的继续",
        ):
            self.assertEqual(self.found(query), [], query)

    def test_a_memory_on_the_topic_is_no_answer_without_the_detail_asked_for(self):
        self.store(
            "Started boxing at a gym near the station",
            "My brother Toby welds boats",
            "周末陪女儿去练钢琴",
        )
        for query in (
            "what's my gym locker code?",
            "what is Toby's girlfriend's name?",
            "女儿的学号是多少",
        ):
            self.assertEqual(self.found(query, at=NOW), [], query)

    def test_a_request_about_software_does_not_take_its_words_in_their_everyday_sense(self):
        rule = "Always use pnpm in this repo"
        self.store("I am allergic to sesame", "My child loves the pool", "我住在幸福路8号", rule)
        for query in (
            "can you refactor the worker pool to use a child process?",
            "should I put the session cookie in the auth middleware?",
            "帮我写个正则匹配IP地址",
        ):
            self.assertLessEqual(set(self.found(query, at=NOW)), {rule}, query)
        self.assert_first({"can you install the npm packages?": rule})

    def test_an_exact_detail_is_found_however_it_was_put(self):
        cases = {
            "what's my gym locker code?": "gym locker is 4417",
            "what's my sister's name?": "My sister Anna lives in Oslo",
            "what version of python do we use?": "we're on python 3.12",
            "when did I see Hamlet?": "Saw Hamlet, what a night",
            "我的猫叫什么名字": "我养了一只猫，叫团子",
            "我穿多大码的鞋": "我的鞋是42码",
        }
        self.store(*cases.values())
        self.assert_first(cases)

    def test_a_request_about_today_does_not_list_what_was_said_today(self):
        self.memory.remember_many(
            {"content": t, "at": NOW} for t in ("我讨厌香菜", "I moved to Bristol")
        )
        self.assertEqual(self.found("今晚吃什么", at=NOW), ["我讨厌香菜"])

    def test_it_does_not_keep_quiet_about_safety_or_someone_named(self):
        cases = {
            "Mia has an ear infection, which antibiotic is ok": "Mia is allergic to penicillin",
            "am I still angry with Priya": "Priya took credit for my work",
        }
        self.store(*cases.values(), "I am allergic to peanuts")
        self.assert_first(cases | {"book a restaurant": "I am allergic to peanuts"})

    def test_a_claim_answers_without_naming_its_attribute(self):
        self.store(
            "I'm Sam, 34, at Acme",
            "We moved to York yesterday",
            "The passport appointment moved to January 6",
        )
        self.assert_first(
            dict.fromkeys(("how old am I", "what's my name", "我是谁"), "I'm Sam, 34, at Acme")
        )
        self.assert_first({"where do I live": "We moved to York yesterday"})

    def test_one_sentence_of_a_message_is_enough(self):
        self.store("I live in Oslo")
        self.assert_first({"I like jazz. Where do I live?": "I live in Oslo"})

    def test_a_name_and_a_role_find_each_other(self):
        self.store(
            "My wife Priya is a vet",
            "Priya is allergic to kiwi",
            "Our dog Biscuit is six",
            "biscuit cant have chicken",
        )
        self.assert_first({"what is my wife allergic to": "Priya is allergic to kiwi"})
        self.assertIn("biscuit cant have chicken", self.found("order treats for the dog"))

    def test_a_name_does_not_stand_for_the_topics_of_its_role(self):
        self.store("My cleaner Denise comes on Tuesdays", "Denise broke a vase")
        self.store("I got a job as a pharmacist")
        self.assert_first({"what is my job?": "I got a job as a pharmacist"})
        reasons = [why for hit in self.memory.recall("what is my job?") for why in hit.why]
        self.assertEqual([why for why in reasons if "denise" in why and "name" in why], [])

    def test_an_alias_works_both_ways_and_adds_a_word_to_a_concept(self):
        self.store("Bobby lent me a ladder", "Robert plays the oboe", "the blorp needs feeding")
        self.memory.alias("Robert", "Bobby")
        self.memory.alias("pet", "blorp")
        self.assertEqual((len(self.found("Robert")), len(self.found("bobby"))), (2, 2))
        self.assert_first({"宠物": "the blorp needs feeding"})
        self.memory.alias("Robert", "Bobby", remove=True)
        self.assertEqual(len(self.found("Robert")), 1)

    def test_association_reaches_what_shares_a_name_with_the_answer(self):
        self.memory.remember_many({"content": f"filler n{n} about a teacher"} for n in range(300))
        self.store("Zofia teaches me the cello", "Zofia has a studio by the harbour")
        self.assertIn(
            "Zofia has a studio by the harbour", self.found("who teaches the cello?", top_k=10)
        )

    def test_a_given_feeling_only_reorders(self):
        self.store("The trip was wonderful, I loved it", "The trip was awful, I hated it")
        for valence, word in ((1, "wonderful"), (-1, "awful")):
            found = self.found("trip", valence=valence)
            self.assertEqual((len(found), word in found[0]), (2, True))


class Circumstances(RecallTest):
    def test_pins_lift_only_what_is_relevant(self):
        for text in ("我对花生过敏", "我叫王芳", "妈妈的生日是三月五号"):
            self.memory.remember(text, pinned=True)
        self.store("车停在B2层17号")
        self.assertEqual(self.found("我的车停在哪"), ["车停在B2层17号"])

    def test_a_date_alone_lists_that_time(self):
        self.store()
        self.memory.remember("买了一束花", at="2026-11-01T15:00")
        self.memory.remember("11月3日要去复查", at="2026-10-20T15:00")
        self.memory.remember("Tax return", at="2026-09-01", due="2026-11-28")
        self.assertEqual(self.found("昨天我说了什么", at=NOW), ["买了一束花"])
        self.assertEqual(self.found("what did I say yesterday?", at=NOW), ["买了一束花"])
        self.assertEqual(self.found("明天有什么安排", at=NOW), ["11月3日要去复查"])
        self.assertEqual(
            set(self.found("What's due this month?", at=NOW)[:2]), {"11月3日要去复查", "Tax return"}
        )

    def test_a_relative_date_is_fixed_when_it_is_said(self):
        self.memory.remember("Saw the doctor yesterday", at="2023-05-24")
        self.assertEqual(self.found("May 2023", at=NOW), ["Saw the doctor yesterday"])
        self.assertEqual(self.found("this week", at=NOW), [])

    def test_the_answer_is_found_through_its_question_in_the_same_session_only(self):
        turns = [("a", "What did you name the canoe?"), ("b", "Unrelated"), ("a", "Serendipity.")]
        self.memory.remember_many({"content": text, "session": session} for session, text in turns)
        hits = self.memory.recall("what is the canoe's name?")
        self.assertEqual({hit.content for hit in hits}, {turns[0][1], "Serendipity."})
        self.assertIn("answers a question about", str([hit.why for hit in hits]))

    def test_another_speakers_i_is_not_the_owner(self):
        self.memory.remember("I live in Oslo")
        self.memory.remember("I live in Lima", speaker="Ann")
        self.assertEqual(self.found("where do I live?"), ["I live in Oslo"])
        self.assert_first({"where does Ann live?": "I live in Lima"})

    def test_filters_apply_before_the_limit(self):
        self.memory.remember_many({"content": f"tea tasting n{n}", "at": NOW} for n in range(300))
        self.memory.remember(
            "the doctor banned tea, of all things", at="2026-01-05T23:30", tags=["x"], kind="fact"
        )
        for wanted in (
            {"tags": ["x"]},
            {"until": "2026-01-05"},
            {"topic": "health"},
            {"topic": "医生"},
        ):
            self.assertEqual(
                [text[:10] for text in self.found("tea tasting", top_k=1, **wanted)], ["the doctor"]
            )
        self.assertRaisesRegex(HumanMemoryError, "known concept", self.found, "tea", topic="zzz")

    def test_recall_strengthens_once_a_day_and_only_when_touching(self):
        id = self.memory.remember("Had noodles for lunch", at="2026-01-01").id
        self.assertEqual(self.memory.recall("noodles", at=NOW, touch=False)[0].status, "dormant")
        for at in (NOW, "2026-11-02T18:00", "2026-11-03T09:00"):
            self.assertEqual(self.memory.recall("noodles", at=at)[0].status, "active")
        actions = [step.action for step in self.memory.explain(id).history]
        self.assertEqual(actions, ["said", "woken by a cue", "recalled"])


class Properties(StoreTest):
    def test_hits_are_ordered_explained_and_the_same_in_another_process(self):
        bank = sets.read(ROOT / "tests/data/everyday-first.jsonl")[2]
        self.memory.remember_many({"content": m["text"], "at": m["at"]} for m in bank["memories"])
        for number, question in enumerate(random.Random(1).sample(bank["questions"], 30)):
            hits = self.memory.recall(question["q"], at=NOW, touch=False)
            self.assertEqual([h.score for h in hits], sorted((h.score for h in hits), reverse=True))
            self.assertTrue(all(hit.why for hit in hits), question["q"])
            if number < 4:
                words = ("recall", question["q"], "--at", NOW, "--no-touch")
                again = self.cli_json(*words, env={"PYTHONHASHSEED": str(number)})
                self.assertEqual(
                    [(h["id"], h["score"], h["why"]) for h in again],
                    [(h.id, h.score, h.why) for h in hits],
                )

    def test_the_shipped_weights_and_lexicon_beat_keyword_search_by_far(self):
        scores = sets.score(sets.read(ROOT / "tests/data/everyday-first.jsonl"))
        self.assertGreater(scores["right"], 0.66)
