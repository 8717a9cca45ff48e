"""Kinds, importance, marks and clauses, read from words alone."""

import random
import unittest
from datetime import date, datetime, timezone
from pathlib import Path

from benchmarks import sets
from human_memory.language import importance, leanings
from human_memory.language.appraisal import appraise_text
from human_memory.language.clauses import clauses
from human_memory.language.words import Text
from human_memory.records import KINDS

SAID = datetime(2026, 11, 2, 10, tzinfo=timezone.utc)
EXAMPLES = {
    "boundary": ("别跟我提前女友", "please never bring up my divorce"),
    "emotion": ("我爸昨天去世了", "My mother died last night"),
    "event": ("中午吃了碗面", "Had noodles for lunch", "went to the gym"),
    "fact": ("车停在B2层17号", "The spare key is under the mat", "Alice owes Bob 50"),
    "goal": ("明天要交周报", "I want to run a marathon someday", "remind me to call the bank"),
    "grudge": ("我永远不会原谅他", "I will never forgive Dave for lying to me"),
    "habit": ("我每天早上跑步", "I swim every Tuesday"),
    "identity": ("我姓王", "我住在北京", "I'm a nurse", "My name is Sam", "I work at Acme"),
    "mood": ("最近一直很焦虑", "been feeling lonely lately"),
    "preference": ("我讨厌香菜，闻到就想吐", "我怕狗", "I love jazz", "always use pnpm"),
    "relationship": ("我女儿叫朵朵", "My dog is called Bo"),
}


def appraise(words):
    return appraise_text(Text(words), SAID)


class Kinds(unittest.TestCase):
    def test_every_kind_in_both_languages(self):
        self.assertEqual(set(EXAMPLES), set(KINDS))
        for kind, examples in EXAMPLES.items():
            for words in examples:
                with self.subTest(words):
                    found = appraise(words)
                    self.assertEqual((found.kind, found.keep), (kind, True))

    def test_look_alikes_are_no_grudge_liking_or_boundary(self):
        for words in (
            "我下周去爱尔兰",
            "前面修路，车过不去",
            "积累了十年经验",
            "吃了碗面疙瘩",
            "I have not spoken French in years",
            "I do not hold a grudge against him",
            "我把行李放下了",
            "the soup tastes like soap",
            "I didn't ask for a receipt",
            "我从来不问价钱",
            "My sister never talks about work",
        ):
            with self.subTest(words):
                self.assertNotIn(appraise(words).kind, ("grudge", "preference", "boundary"))

    def test_a_note_to_self_is_a_goal(self):
        for words in ("Buy milk", "Call mom tomorrow", "Pick up the kids at 5"):
            with self.subTest(words):
                self.assertEqual((appraise(words).kind, appraise(words).keep), ("goal", True))

    def test_a_time_that_is_only_asked_about_is_not_due(self):
        found = appraise("what should I cook tomorrow? I'm vegetarian")
        self.assertEqual((found.kind, found.due), ("identity", None))

    def test_a_turn_in_life_has_a_kind_that_lasts(self):
        for kind, examples in {
            "identity": (
                "我又搬回北京了",
                "I moved back home yesterday, so happy",
                "我换工作了",
                "I got the job! I start as a midwife next Monday",
            ),
            "habit": ("I've switched from coffee to green tea", "我把咖啡戒了，改喝绿茶"),
            "relationship": (
                "Sam proposed to me",
                "Tom and I broke up yesterday",
                "我离婚了，好难过",
                "my brother has moved to Bergen",
            ),
            "fact": ("I owe Dave 500", "I took out a loan yesterday", "我欠了银行二十万"),
        }.items():
            for words in examples:
                with self.subTest(words):
                    self.assertEqual(appraise(words).kind, kind)

    def test_look_alikes_are_no_turn_in_life(self):
        for words in (
            "The meeting moved to the third floor",
            "我把沙发搬到阳台了",
            "刘敏搬到重庆去了",
            "I switched to the other branch",
            "The Buick gave up",
            "I should quit vaping",
            "I hope to move to Leeds",
        ):
            with self.subTest(words):
                self.assertNotIn(appraise(words).kind, ("identity", "habit"))
        self.assertEqual(appraise("I owe Ann an email").kind, "goal")

    def test_a_kind_that_no_word_list_gives(self):
        for words, kind in (
            ("我在药店做收银", "identity"),
            ("I take the ferry to work", "habit"),
            ("tea over coffee for me", "preference"),
        ):
            with self.subTest(words):
                self.assertEqual(appraise(words).kind, kind)

    def test_what_only_looks_like_a_taste_or_an_event(self):
        for words, kind in (
            ("my boyfriend doesn't like sweets", "relationship"),
            ("比起猫我更喜欢狗", "preference"),
            ("I'm on warfarin", "identity"),
            ("kinda bored this morning", "mood"),
            ("太贵了，我的预算就两千", "fact"),
            ("don't add comments unless I ask", "preference"),
        ):
            with self.subTest(words):
                self.assertEqual(appraise(words).kind, kind)

    def test_leave_to_talk_is_no_boundary(self):
        for words in ("It's fine to talk about my dad now", "I don't mind questions about my ex"):
            with self.subTest(words):
                self.assertNotEqual(appraise(words).kind, "boundary")

    def test_an_arrangement_made_is_no_new_goal(self):
        for words in ("牙医终于约好了", "finally made the dentist appointment"):
            with self.subTest(words):
                self.assertEqual(appraise(words).kind, "event")
        self.assertEqual(appraise("和小王约好了去爬山").kind, "goal")

    def test_a_stop_character_does_not_take_the_end_of_a_word(self):
        self.assertEqual([word.text for word in Text("被开除了").words], ["被", "开除", "了"])

    def test_forgiving_is_a_passing_event(self):
        for words in (
            "I have forgiven my brother",
            "我已经原谅他了",
            "I don't resent her any more",
            "我原谅老王了，毕竟一起长大",
        ):
            with self.subTest(words):
                self.assertEqual(appraise(words).kind, "event")

    def test_distress_is_kept_and_never_a_goal(self):
        for words in ("我不想活了", "I want to kill myself tomorrow"):
            with self.subTest(words):
                found = appraise(words)
                self.assertEqual((found.kind, found.keep), ("emotion", True))
                self.assertIn("distress", found.marks)
                self.assertNotIn("promise", found.marks)

    def test_boundaries_have_a_topic_and_a_level(self):
        for words, entity, level in (
            ("别跟我提前女友", "前女友", "never"),
            ("don't mention my ex again", "ex", "never"),
            ("以后别问我的体重", "体重", "never"),
            ("go easy on my debts", "debts", "light"),
            ("don't bring up my dad unless I do", "dad", "wait"),
            ("别提我爸，除非我先说", "爸", "wait"),
        ):
            with self.subTest(words):
                found = appraise(words)
                self.assertEqual(
                    (found.kind, found.entity, found.level), ("boundary", entity, level)
                )

    def test_entity_is_who_it_is_about_or_against(self):
        for words, entity in (
            ("老王抢我功劳，我记他一辈子", "老王"),
            ("I will never forgive Dave", "dave"),
            ("I still resent my brother", "brother"),
            ("I will never forgive my boss Dave", "dave"),
            ("我老婆讨厌香菜", "老婆"),
            ("I love jazz", None),
            ("ate a hot dog", None),
        ):
            with self.subTest(words):
                self.assertEqual(appraise(words).entity, entity)


class Marks(unittest.TestCase):
    def check(self, mark, marked, unmarked):
        for words in (*marked, *unmarked):
            with self.subTest(words):
                self.assertEqual(mark in appraise(words).marks, words in marked)

    def test_milestone(self):
        self.check(
            "milestone",
            (
                "We got engaged in Kyoto",
                "我爸昨天去世了",
                "I graduated today",
                "Sam proposed to me",
                "my boss fired me",
            ),
            ("my phone died", "my coworker got engaged", "我同事离婚了", "I hope to get promoted"),
        )

    def test_protective(self):
        self.check(
            "protective",
            ("I have a nut allergy", "我对青霉素过敏", "I take warfarin", "我儿子有哮喘"),
            ("is a peanut allergy hereditary?", "I have a cold", "what am I allergic to?"),
        )

    def test_health(self):
        self.check(
            "health",
            ("我女儿还在发烧呢", "sprained my ankle", "一早就想吐"),
            ("I love jazz", "我讨厌香菜，闻到就想吐"),
        )

    def test_instructions_follow_the_person(self):
        self.check(
            "instruction",
            (
                "From now on, answer in French",
                "以后回答简短一点",
                "I prefer short answers",
                "never use emoji",
            ),
            (
                "always use pnpm",
                "answer in French",
                "I always answer my phone",
                "never been to Rome",
                "不想说话",
                "don't want to explain",
            ),
        )

    def test_conventions_belong_to_the_project(self):
        self.check(
            "convention",
            (
                "always use pnpm",
                "以后代码注释统一用英文写",
                "never commit to main",
                "our prod db is postgres",
            ),
            ("never use emoji", "my editor is Vim", "run the tests again"),
        )

    def test_promise(self):
        self.check(
            "promise",
            (
                "明天要交周报",
                "I promised Ann a lift",
                "I owe Dave 500",
                "need to renew my passport",
            ),
            ("wanna run a marathon someday", "went to the gym"),
        )

    def test_own_feeling(self):
        self.check(
            "own-feeling",
            ("我还是不开心", "I am so happy"),
            ("我同事今天特别生气", "电影里的主角绝望了", "my coworker is furious"),
        )


class Importance(unittest.TestCase):
    def test_it_is_the_weighted_sum_of_seven_factors(self):
        found = appraise("我讨厌香菜，闻到就想吐")
        self.assertEqual(set(found.factors), set(importance.WEIGHTS))
        self.assertEqual(found.importance, importance.combine(found.factors))
        self.assertEqual(importance.combine({}), importance.BASE)
        self.assertEqual(importance.combine({"self_reference": 1, "impact": 0.5}), 0.68)
        self.assertEqual(importance.combine(dict.fromkeys(importance.WEIGHTS, 1)), 1)

    def test_a_strong_dislike_and_a_chore(self):
        self.assertAlmostEqual(appraise("我讨厌香菜，闻到就想吐").importance, 0.8, delta=0.07)
        self.assertAlmostEqual(appraise("明天要交周报").importance, 0.35, delta=0.05)

    def test_a_blow_outweighs_a_taste(self):
        taste = appraise("我喜欢喝奶茶").importance
        for words in ("我爸昨天去世了", "My mother died last night", "妈妈确诊了癌症"):
            with self.subTest(words):
                self.assertGreater(appraise(words).importance, taste)
        self.assertEqual(appraise("我爸昨天去世了").happened[0], date(2026, 11, 1))


class Clauses(unittest.TestCase):
    def test_who_each_clause_is_about(self):
        for words, subjects in (
            ("moved to Leeds", ["self"]),
            ("took my son to the dentist", ["self"]),
            ("给女儿买了书", ["self"]),
            ("Yesterday my little brother fell", ["brother"]),
            ("My sister's husband snores", ["husband"]),
            ("my wife and I moved", ["self"]),
            ("我妈病了，她很难受", ["mother", "mother"]),
            ("My boss shouted. So tired.", ["boss", "self"]),
            ("Priyanka is furious", ["other"]),
            ("老婆饼很好吃", ["self"]),
            ('He wrote: "I moved to Oslo"', ["other", "other"]),
        ):
            with self.subTest(words):
                self.assertEqual([clause.subject for clause in clauses(Text(words))], subjects)

    def test_how_a_clause_is_meant(self):
        for meant, so, not_so in (
            (
                "asked",
                ("what is my name", "ok so can i eat eggs", "邮局周末开门不", "今晚吃什么"),
                ("did the laundry", "what a day", "我什么都不想吃", "不知道怎么跟爸妈说"),
            ),
            ("wished", ("I hope it rains", "想去冰岛"), ("想起了小时候", "我很想念她")),
            ("supposed", ("if I won, I would quit", "要是下雨，我就不去"), ("even if it rains",)),
            ("past", ("I used to smoke", "我以前住北京"), ("I am used to it", "周五之前交稿")),
        ):
            for words in (*so, *not_so):
                with self.subTest(words):
                    self.assertEqual(getattr(clauses(Text(words))[-1], meant), words in so)

    def test_a_reason_inside_a_question_is_told(self):
        found = clauses(Text("is ibuprofen safe given I have asthma?"))
        self.assertEqual([clause.asked for clause in found], [True, False])


class AnyWords(unittest.TestCase):
    def test_the_tuning_set_keeps_its_scores(self):
        self.check_scores(sets.read(sets.OWN_SETS / "utterances-tuning.jsonl"))

    def test_so_do_the_messages_that_nothing_was_fitted_to(self):
        self.check_scores(sets.read(sets.OWN_SETS / "utterances-tuning-3.jsonl")[1::2])

    def test_the_leanings_are_sorted_and_well_formed(self):
        rows = Path(leanings.PATH).read_bytes().splitlines()[2:]
        self.assertEqual(rows, sorted(rows))
        for row in rows:
            for weight in row.decode().rpartition(" | ")[2].split(", "):
                outcome, tenths = weight.split()
                self.assertIn(outcome, leanings.OUTCOMES)
                self.assertLess(abs(int(tenths)), 100)

    def check_scores(self, rows):
        found = [(row, appraise(row["text"])) for row in rows]
        for name, least, right in (
            ("kept", 0.92, [got.keep for row, got in found if row["keep"]]),
            ("skipped", 0.88, [not got.keep for row, got in found if not row["keep"]]),
            ("kind", 0.80, [got.kind in row["kinds"] for row, got in found if row["keep"]]),
        ):
            with self.subTest(name):
                self.assertGreater(sum(right) / len(right), least)

    def test_random_words_give_values_in_range(self):
        chance = random.Random(3)
        parts = [part for words in sum(EXAMPLES.values(), ()) for part in (words, *words.split())]
        parts += [
            *'.,?!:"「」()\n把老小别½İ\ud800😭',
            "ok so",
            "forget my",
            "忘掉",
            "please",
            "but",
        ]
        for _ in range(2000):
            words = chance.choice(("", " ")).join(chance.choices(parts, k=chance.randrange(7)))
            found = appraise(words)
            self.assertIn(found.kind, KINDS)
            self.assertEqual(found.keep, not found.reason)
            self.assertTrue(all(0 <= factor <= 1 for factor in found.factors.values()), words)
