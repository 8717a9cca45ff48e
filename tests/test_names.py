"""Who some words introduce by name."""

import random
import unittest

from human_memory.language.names import introductions
from human_memory.language.words import Text


def introduced(words):
    return introductions(Text(words))


class IntroductionTest(unittest.TestCase):
    def check(self, cases):
        for words, expected in cases.items():
            with self.subTest(words):
                self.assertEqual(introduced(words), [expected])

    def test_english_forms(self):
        wife = ("wife", "priya")
        self.check(
            {
                "My wife Priya is a vet": wife,
                "Priya is my wife": wife,
                "Priya, my wife, is a vet": wife,
                "My wife's name is Priya": wife,
                "We adopted a cat called Miso": ("cat", "miso"),
                "My dog is called Bo": ("dog", "bo"),
                "My GP is Dr Patel.": ("doctor", "patel"),
                "My brother José cooks": ("brother", "jose"),
            }
        )

    def test_lower_case_chat(self):
        self.check(
            {
                "my wife priya works nights": ("wife", "priya"),
                "my wife ngozi works nights": ("wife", "ngozi"),
                "biscuit (our beagle) ate a sock": ("dog", "biscuit"),
            }
        )

    def test_someone_new_may_be_named_in_the_next_clause(self):
        self.check(
            {
                "We got a puppy, her name is Luna": ("dog", "luna"),
                "Adopted a one-eyed gray cat! Eli named him Captain": ("cat", "captain"),
                "我养了一只猫，叫团子": ("cat", "团子"),
                "领养了只橘猫，取名叫年糕": ("cat", "年糕"),
                "我有个妹妹，叫小雨": ("sister", "小雨"),
            }
        )
        for words in (
            "I have a dog. My name is Sam",
            "my wife and I named him Rex",
            "found a plumber, called him Monday",
            "接女儿，叫滴滴",
        ):
            self.assertEqual(introduced(words), [], words)

    def test_chinese_forms(self):
        self.check(
            {
                "我女儿朵朵": ("daughter", "朵朵"),
                "猫叫汤圆": ("cat", "汤圆"),
                "我家貓叫湯圓，三歲": ("cat", "汤圆"),
                "老公陈刚在中铁": ("husband", "陈刚"),
                "志强是我老公": ("husband", "志强"),
            }
        )

    def test_the_narrowest_role_is_given(self):
        self.check(
            {
                "表弟小凯来了": ("cousin", "小凯"),
                "My landlord is Mr Papadakis": ("landlord", "papadakis"),
                "My dentist is Dr Moss": ("dentist", "moss"),
                "我导师是林教授": ("advisor", "林教授"),
            }
        )

    def test_several_people(self):
        self.assertEqual(
            introduced("My son Theo and my daughter Isla are twins"),
            [("son", "theo"), ("daughter", "isla")],
        )

    def test_what_is_no_introduction(self):
        for words in (
            "My wife called Tom",
            "My wife is Italian",
            "my boss is awful",
            "my dog bit me",
            "my parents visit often",
            "Tom's wife Ann is a vet",
            "my husband's new manager is Luis",
            "Thanks, my friend",
            "妈妈叫我吃饭",
            "我妈天天唠叨",
            "我老婆是护士",
            "狗叫得很凶",
            "他老婆叫小丽",
            "It rained all day",
            "",
        ):
            with self.subTest(words):
                self.assertEqual(introduced(words), [])

    def test_a_name_is_always_part_of_the_text(self):
        pieces = [
            "my",
            "wife",
            "is",
            "called",
            "Dr",
            "'s",
            "Ann",
            "(",
            ",",
            ".",
            "我",
            "的",
            "猫叫",
        ]
        pieces += ["老公", "是", "叫", "小", "王", "朵朵", "😀", "\n"]
        chance = random.Random(3)
        for _ in range(1500):
            text = Text(
                chance.choice(("", " ")).join(chance.choices(pieces, k=chance.randint(1, 7)))
            )
            for _, name in introductions(text):
                self.assertIn(name, text.folded)
