"""A later memory ends an earlier one when, and only when, it says that things have changed."""

import json
import random
import unittest
from datetime import datetime, timezone
from pathlib import Path

from human_memory.language.changes import ends, overturns
from human_memory.language.claims import claims
from human_memory.language.gists import gist
from human_memory.language.sequel_hints import hints_at_change
from human_memory.language.sequels import Earlier, weigh
from human_memory.language.words import Text

SAID = datetime(2026, 10, 1, tzinfo=timezone.utc)


def claimed(words):
    return claims(Text(words), SAID)


def ended(first, then):
    """The words of each claim in `first` that `then` ends, as in a store of these two alone."""
    earlier, later = claimed(first), claimed(then)
    ruled = [old.quote for old in earlier if any(overturns(new, old) for new in later)]
    if ruled or not hints_at_change(Text(then)):
        return ruled
    rivals = (Earlier(claim=old, words=first, sole=gist(then).cues) for old in earlier[:1])
    return [old.claim.quote for old in rivals if weigh(then, later, old) > 0]


class PairTest(unittest.TestCase):
    def replaced(self, *pairs):
        for first, then in pairs:
            with self.subTest(first=first, then=then):
                self.assertTrue(ended(first, then))

    def standing(self, first, *later):
        self.assertTrue(claimed(first), first)
        for then in later:
            with self.subTest(first=first, then=then):
                self.assertEqual(ended(first, then), [])

    def test_a_move(self):
        self.replaced(
            ("I live in Leeds", "We moved from Leeds to York"),
            ("I live in Seattle", "I don't live in Seattle anymore"),
            ("my sister lives in Boston", "my sister moved to Denver"),
            ("我哥住在厦门", "我哥搬去福州了"),
        )

    def test_what_is_no_move(self):
        self.standing(
            "I live in Seattle",
            "I used to live in Austin",
            "We lived in Austin when I was a girl",
            "I moved to Austin in 2009",
            "I want to move to Austin",
            "Should we move to Austin?",
            "If I move to Austin, I live in a van",
            "I'm in Austin for a conference",
            "I live in a small apartment",
            "I moved the couch to the bedroom",
            "Tom moved to Austin",
            "we moved to the living room",
            "left Seattle at 6am",
            "translate: I have moved to Madrid",
            "I moved to Seattle",
        )
        self.standing(
            "我住在北京",
            "我住在朝阳区",
            "我住六楼",
            "今晚住朋友家",
            "小王搬到上海了",
            "我姨迁到常州了",
            "阿杰辞职了，搬去清迈",
            "我想搬到上海",
            "我以前住在上海",
            "我把桌子搬到阳台了",
        )

    def test_a_wider_or_narrower_place_is_no_move(self):
        self.standing("I live in Brooklyn", "I live in New York", "I live in the US now")
        self.standing("I live in Texas", "I live in Austin now", "we moved to Houston")
        self.standing("I live in Peckham", "I live in London now")
        self.standing("我住在海淀", "我现在住在北京")
        self.standing("我住在广东", "我搬到深圳了")
        self.replaced(
            ("I live in Brooklyn", "I moved to Queens"),
            ("I live in Brooklyn", "We moved from Brooklyn to Boston"),
            ("I live in Texas", "I moved to Denver"),
            ("我住在北京朝阳", "我搬到海淀了"),
        )

    def test_one_noun_qualified_in_two_ways_is_two_things(self):
        self.standing("Team review on Monday", "salary review pushed to Friday")
        self.standing("Budget meeting is on Monday", "The design meeting moved to Friday")
        self.standing("产品评审在周一", "技术评审改到周五了")
        self.replaced(("Team review on Monday", "review pushed to Friday"))

    def test_a_job(self):
        self.replaced(
            ("I work at Acme", "I quit my job"),
            ("I'm a teacher", "I'm a software engineer now"),
            ("My wife Priya works at Acme", "My wife now works at Birch"),
            ("currently unemployed", "got the job!"),
            ("我在华为上班", "我跳槽到腾讯了"),
        )
        self.standing(
            "I work at Acme",
            "I work in London",
            "I didn't quit my job",
            "I left work early",
            "I also work at Birch",
            "had an interview at Figma",
        )
        self.standing("我在华为上班", "我在深圳上班", "好想辞职", "我不会辞职的", "退休金涨了")

    def test_a_reversed_attitude(self):
        self.replaced(
            ("I love running", "I hate running now"),
            ("cant stand olives", "turns out I love olives"),
            ("我喜欢香菜", "我现在讨厌香菜"),
            ("我不会游泳", "我学会游泳了"),
        )

    def test_one_item_of_a_list_ends_alone(self):
        self.assertEqual(ended("I like tea and coffee", "I don't like coffee anymore"), ["coffee"])

    def test_a_number_or_a_correction(self):
        self.replaced(
            ("rent is 1200 a month", "landlord raised the rent to 1350"),
            ("our anniversary is june 2", "sorry, anniversary is june 12 not june 2"),
            ("I'm 29", "I turned 30 today"),
            ("我身高175", "更正一下，我身高177"),
            ("我有两只猫", "现在有三只猫了"),
        )
        self.standing("my budget for the trip is 800", "my budget for gifts is 200")
        self.standing("Alice owes Bob 50", "Bob owes Alice 50")
        self.standing("我今年六十八岁", "我68岁了", "孙子叫豆豆，五岁")

    def test_a_date(self):
        self.replaced(
            ("The wedding is on June 5", "We pushed the wedding to September"),
            ("Flight is at 6am Tuesday", "my flight got cancelled"),
            ("明天下午三点开会", "开会改到四点"),
            ("周六有聚会", "周六的聚会黄了"),
        )
        self.standing("meeting with Bob on Monday", "meeting with Ann on Friday")
        self.standing("钢琴课在周一", "吉他课在周五")

    def test_a_tool_or_a_possession(self):
        self.replaced(
            ("we use npm", "use pnpm from now on"),
            ("I drive a Civic", "sold the car"),
            ("I play tennis on Sundays", "switched to badminton"),
            ("my spare key is under the pot", "spare key's in the lockbox now"),
            ("状态管理用的Vuex", "Vuex已经被我们换成Pinia了"),
            ("回答简短一点", "以后回答详细一点"),
        )
        self.standing("I use Python", "I'm learning Rust now", "Tom switched to Rust")
        self.standing("I drive a Civic", "I washed the car", "my car is filthy")

    def test_a_habit_given_up(self):
        self.replaced(
            ("I smoke a pack a day", "haven't smoked in three months"),
            ("I go to the gym three times a week", "stopped going to the gym"),
            ("我每天跑步", "膝盖坏了，不跑步了"),
            ("我在学吉他", "吉他不学了"),
        )
        self.standing("I smoke", "I need to quit smoking", "my dad quit smoking")
        self.standing("I go to the gym", "didn't go to the gym yesterday", "I didn't go to the gym")
        self.standing("I read every night", "stopped reading that awful book")
        self.standing("I drink coffee", "the coffee is gone", "I'm out of coffee")
        self.standing("我每天喝牛奶", "牛奶过期了", "把牛奶扔了", "今天不喝牛奶了")
        self.standing("我每天晨跑", "晨跑结束了", "今天没晨跑")

    def test_people(self):
        self.replaced(
            ("I'm dating Alex", "Alex and I broke up"),
            ("My boss is Karen", "My new boss is Tom"),
            ("I have a dog named Max", "Max died last night"),
            ("my grandma lives with us", "grandma passed away last week"),
            ("男朋友许航在上海读博", "和许航分手了"),
        )
        self.standing("My wife is Priya", "my parents got divorced", "we got engaged in Kyoto")
        self.standing("I have a dog named Max", "my neighbour's dog died", "Max stopped barking")
        self.standing("My friend Ann lives in Boston", "my friend died", "my friend moved to Ohio")
        self.standing("not speaking to my brother", "made up with my cousin")

    def test_a_state_that_describes_something_else(self):
        self.standing("I'm vegan", "found a great vegetarian place")
        self.standing("I'm Catholic", "went to a Buddhist temple")
        self.standing("我结婚了", "离婚率越来越高", "最近在看一部讲离婚的剧")

    def test_a_recovery_or_a_repair(self):
        self.replaced(
            ("I have a cold", "my cold is gone"),
            ("our boiler is broken", "boiler's fixed"),
            ("我感冒了", "感冒好了"),
            ("我家热水器坏了", "热水器修好了"),
        )
        self.standing("our boiler is broken", "the toaster's fixed")

    def test_records_notices_quotations_and_other_people_end_nothing(self):
        lines = (Path(__file__).parent / "data" / "changes-standing.txt").read_text("utf-8")
        for line in lines.splitlines()[1:]:
            with self.subTest(line):
                self.assertEqual(ended(*line.split(" => ")), [])

    def test_a_role_gets_a_new_holder_or_loses_its_old(self):
        self.replaced(
            ("我leader叫老郑", "现在的直属上级是方姐"),
            ("我主管是Vivian", "Vivian離職了"),
            ("我主管是老郑", "老郑离职了"),
            ("后厨掌勺的是老崔", "老崔不干了"),
            ("My boss is Karen", "Karen has left the company"),
        )

    def test_a_change_told_by_what_goes_with_it(self):
        self.replaced(
            ("I live in Footscray", "got the keys to our new flat in Thornbury"),
            ("I live in Leeds", "signed a lease on a flat in York"),
            ("I work at Acme", "handed my notice in!"),
            ("I drive a Malibu", "Turned in the Malibu"),
            ("我开的是思域", "思域置换了一辆比亚迪"),
            ("我单身", "和棠音在一起了"),
            ("The product launch is on 3 March", "launch has slipped until April"),
        )

    def test_true_endings_that_resemble_false_ones(self):
        self.replaced(
            ("我在美团上班", "等了半年终于辞职了"),
            ("老王有一辆车", "老王把车卖了"),
            ("佳宁爱吃肉", "佳宁从夏天起不吃肉了"),
            ("账我都记在一个红本子上", "红本子不用了"),
            ("I go to the gym", "cancelled the gym"),
            ("football is on Saturday", "football cancelled"),
            ("I don't drink coffee", "drink coffee again now"),
            ("my left knee hurts", "left knee has healed"),
        )

    def test_two_long_texts_that_share_a_word(self):
        day = "起得很早，泡了茶，喂了猫，又下雨，没出门，看了会书。"
        self.standing(day + "我习惯把模糊的想法变成清晰的计划", day + "我需要把想法变成方案")

    def test_a_numbered_thing_still_changes(self):
        self.replaced(
            ("Box 3 is in the attic", "Box 3 is in the garage now"),
            ("Flight 220 is at 6am", "Flight 220 got cancelled"),
            ("3号柜子在卧室", "3号柜子现在在阳台"),
            ("【重要】我住在北京", "【重要】我搬到上海了"),
        )

    def test_a_long_text_changes_only_what_it_plainly_says(self):
        day = "Woke early, made tea, fed the cat. Rain again, all morning, so no walk. "
        self.replaced(("I live in Leeds", day + "We moved to York."))
        self.standing("the plan is in the drawer", day + "The plan is in tatters now.")

    def test_what_is_narrower_leaves_the_rest(self):
        self.standing("我姐住在北京", "我妹搬到上海了", "我二姐搬到上海了")
        self.standing("我奶奶住在乡下", "外婆去世了")
        self.standing("My sister lives in Paris", "my other sister lives in Rome")
        self.standing("I drink beer", "I gave up wine")
        self.standing("I wake up at 6", "I wake up at 9 on weekends", "woke up at 9")
        self.standing("我每天喝咖啡", "下午不喝咖啡了")
        self.standing("I go to yoga on Mondays", "cancelled yoga tonight")
        self.standing("I use Postgres for billing", "we switched to Mongo for logs")
        self.standing("I can't swim", "started swimming lessons")
        self.standing("My rent is 900", "rent is due on the 5th")
        self.replaced(("我姐住在北京", "我姐搬到上海了"), ("I drink wine", "I gave up alcohol"))

    def test_what_is_done_for_another_or_dreamt(self):
        self.standing("I live in Leeds", "helped Tom move to York", "my team is based in York")
        self.standing("I have an iPhone", "bought my mum a new phone")
        self.standing("我住在北京", "帮朋友搬家了")
        self.standing("dating Theo", "dreamt that Theo and I split up", "I broke up the fight")

    def test_a_role_or_a_post_ends_only_by_leaving_it(self):
        self.standing("My best friend is called Priya", "Said goodbye to Priya at the station")
        self.standing("My sister is called Ann", "Ann quit")
        self.standing("I have a dog named Max", "Max has recovered")
        self.standing("I have a cat", "the cat stopped eating")
        self.standing("我有一只猫", "猫治好了")
        self.standing("I work at Google", "stopped using Google Maps", "first day at the gym")
        self.standing("我在腾讯上班", "腾讯会员退了")
        self.replaced(
            ("My boss is Karen", "Karen resigned"),
            ("My boss is Karen", "Tom replaced Karen as my boss"),
            ("My roommate is Jake", "Jake moved out"),
            ("我的老板是张总", "换老板了"),
        )

    def test_a_break_up_leaves_the_other_persons_tastes(self):
        self.standing("Anna loves sushi", "Anna and I broke up", "I'm done with Anna")
        self.standing("小雨喜欢吃草莓", "我和小雨分手了", "跟小雨吹了")

    def test_one_thing_takes_the_place_of_another(self):
        self.replaced(
            ("our docs are in Confluence", "Notion replaced Confluence"),
            ("Ava plays violin", "Ava traded the violin for drums"),
            ("My favourite band is Muse", "Radiohead is my favourite band now"),
            ("We're on Python 3.9", "upgraded to Python 3.12"),
            ("I can't swim", "I can swim!"),
            ("我每天喝咖啡", "改喝茶了"),
        )
        self.standing("Ava plays violin", "Ben traded the violin for drums")

    def test_an_allergy_is_to_what_it_names(self):
        self.replaced(("我对虾过敏", "我对虾不过敏"), ("我对虾过敏", "我对虾不过敏了"))
        self.standing("我对虾过敏", "我对蟹不过敏了")

    def test_a_boundary_gives_way_only_to_leave_to_talk(self):
        self.standing(
            "Please don't bring up my dad",
            "It's fine to talk about my mum now",
            "It's not ok to talk about my dad",
            "I talked about my dad today",
            "My dad is fine now",
        )
        self.standing("别跟我提我爸", "现在可以聊我妈了", "我爸去世了")
        self.standing("I play guitar", "stop asking about my guitar")

    def test_a_new_flat_in_passing_is_no_residence(self):
        for words in ("Unpacked the last box in the new flat", "新家的窗帘到了"):
            self.assertNotIn("residence", [claim.attribute for claim in claimed(words)])
        self.replaced(("I live in Leeds", "our new flat is in York"))

    def test_the_tuning_sets(self):
        self.assert_scores("changes-tuning.jsonl", replaced=0.88, standing=0.99)
        self.assert_scores("changes-tuning-2.jsonl", replaced=0.3, standing=0.98)
        self.assert_scores("changes-tuning-3.jsonl", replaced=0.38, standing=0.96)

    def assert_scores(self, name, replaced, standing):
        lines = (Path(__file__).parent / "data" / name).read_text("utf-8")
        rows = [json.loads(line) for line in lines.splitlines()]
        for replaces, least in ((True, replaced), (False, standing)):
            right = [
                bool(ended(row["old"], row["new"])) == replaces
                for row in rows
                if row["replaces"] == replaces
            ]
            self.assertGreaterEqual(sum(right) / len(right), least)


class ClaimTest(unittest.TestCase):
    def test_each_fact_has_its_own_claim(self):
        attributes = [claim.attribute for claim in claimed("I'm Sam, 34, at Acme")]
        self.assertEqual(attributes, ["name", "age", "employer"])

    def test_questions_suppositions_and_occasions_claim_nothing(self):
        for words in (
            "Do I live in Leeds?",
            "If I lived in Oslo",
            "Had noodles",
            "我住在哪里？",
            "",
        ):
            with self.subTest(words):
                self.assertEqual(claimed(words), [])

    def test_a_quote_is_the_words_as_written(self):
        for words in (
            "唉……我住在３号楼（东区）",
            "Well… I work at Ａｃｍｅ",
            "我的邮箱是：bo＠example.org",
        ):
            with self.subTest(words):
                (claim, *_) = claimed(words)
                self.assertTrue(claim.quote)
                self.assertIn(claim.quote, words)

    def test_a_long_text_keeps_a_claim_that_nothing_ends(self):
        found = claimed(" ".join(f"I like thing{number}." for number in range(5000)))
        self.assertLess(len(found), 10)
        self.assertEqual(found[-1].keys, ())

    def test_no_words_raise_and_a_repeat_ends_nothing(self):
        english = "I my not 's is quit moved to from and now Leeds wife died 3 2015 in , . : |"
        others = "我 不 了 换成 搬到 从 和 十 万 猫叫 退休金 @ # ~ < [ 😀 ² ٣"
        pieces = english.split() + others.split()
        chance = random.Random(5)
        previous = []
        for _ in range(1500):
            found = claimed(chance.choice(("", " ")).join(chance.choices(pieces, k=8)))
            for claim in found:
                for other in previous:
                    self.assertIsInstance(ends(claim, other), bool)
            previous = found or previous
        moves = ("We moved from Leeds to York", "The warehouse at the new place is Snowflake")
        for words in ("I live in Leeds", *moves, "房租涨到3500了"):
            self.assertEqual(ended(words, words), [])
