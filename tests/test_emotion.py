"""The feeling that is read from some words."""

import random
import unittest
from collections import Counter
from pathlib import Path

from human_memory.language.compiling import read_list
from human_memory.language.emotion import feel
from human_memory.language.wordlists import FOLDER
from human_memory.language.words import Text

NEUTRAL = 0.2
EMOTIONS = {
    "joy": ("I am delighted", "今天好开心"),
    "love": ("I adore her", "我深爱着她"),
    "pride": ("so proud of myself", "很有成就感"),
    "calm": ("feeling relaxed", "今晚很惬意"),
    "hope": ("I am optimistic", "我很期待"),
    "gratitude": ("I am so grateful", "真的很感激"),
    "surprise": ("I was astonished", "我很惊讶"),
    "sadness": ("I am heartbroken", "我很伤心"),
    "anger": ("I am furious", "气死我了"),
    "fear": ("I am terrified", "我好害怕"),
    "anxiety": ("I am so nervous", "最近很焦虑"),
    "shame": ("I was mortified", "太丢脸了"),
    "disgust": ("that is revolting", "真恶心"),
    "loneliness": ("I feel lonely", "我很孤独"),
    "tiredness": ("I am exhausted", "好累"),
}


def read(words):
    return feel(Text(words))


def impact(words):
    feeling = read(words)
    return abs(feeling.valence) * feeling.arousal


class FeelingCase(unittest.TestCase):
    def check(self, holds, *texts):
        for words in texts:
            with self.subTest(words):
                self.assertTrue(holds(read(words)), read(words))

    def positive(self, *texts):
        self.check(lambda feeling: feeling.valence >= NEUTRAL, *texts)

    def negative(self, *texts):
        self.check(lambda feeling: feeling.valence <= -NEUTRAL, *texts)

    def neutral(self, *texts):
        self.check(lambda feeling: abs(feeling.valence) < NEUTRAL and not feeling.emotion, *texts)


class Words(FeelingCase):
    def test_each_emotion_is_named_in_both_languages(self):
        for emotion, texts in EMOTIONS.items():
            self.assertEqual([read(words).emotion for words in texts], [emotion, emotion])

    def test_plain_words_rest(self):
        self.check(
            lambda feeling: feeling.valence == 0 and feeling.arousal <= 0.3 and not feeling.own,
            *("", "The meeting is in room 4", "车停在B2层"),
        )

    def test_slang_emoji_and_traditional_characters(self):
        self.negative("今天 emo 了", "😭😭", "我很難過", "so bummed", ":(")
        self.positive("🎉", ":)", "stoked", "我很開心")

    def test_events_need_no_emotion_word(self):
        self.negative("I was laid off", "我被裁了", "妈妈确诊了癌症", "we broke up")
        self.positive("I got promoted", "我升职了", "we got engaged", "儿子考上了大学")

    def test_a_bereavement_has_a_high_impact(self):
        self.check(
            lambda feeling: feeling.own and feeling.valence * feeling.arousal <= -0.5,
            "我爸昨天去世了",
            "My mother died last night",
            "My Mother Died",
            "my mum passed on thursday",
            "奶奶走了，我好想念她",
            "我的猫死了",
            "爷爷今天早上走了",
            "Gran died. She was a wonderful, beautiful woman.",
        )

    def test_soft_words_for_death_need_their_setting(self):
        self.neutral("我妈吃完饭走了", "我爸钱没了", "我先走了", "my son passed the salt")

    def test_a_strong_dislike_has_a_middling_impact(self):
        self.assertAlmostEqual(impact("我讨厌香菜，闻到就想吐"), 0.5, delta=0.06)

    def test_a_grudge_is_unpleasant_without_a_word_for_anger(self):
        for words in ("我弟借钱不还，这口气我咽不下去", "I can't let it slide"):
            with self.subTest(words):
                self.assertLess(feel(Text(words)).valence, -0.2)

    def test_tears_beside_good_news_are_joy(self):
        self.assertGreater(feel(Text("we got engaged 😭")).valence, 0.5)
        self.assertLess(feel(Text("missed my flight 😭")).valence, -0.5)

    def test_names_and_verdicts_on_the_answer_are_no_feeling(self):
        self.neutral("高兴是我同事", "我们组长叫安然", "我是阿美", "绝了，我也是双鱼座")

    def test_mild_likes_stay_near_neutral(self):
        self.neutral("我喜欢喝奶茶", "I like tea", "I prefer aisle seats")

    def test_calm_and_tiredness_are_below_rest(self):
        rest = read("a table").arousal
        self.check(lambda feeling: feeling.arousal < rest, "calm", "sleepy", "很平静", "有点困")

    def test_false_friends(self):
        self.neutral(
            *("我下周去爱尔兰", "麻烦你发我", "积累了十年经验", "前面修路，车过不去"),
            *("the happy path is covered", "my blood pressure is 120", "我妈的钥匙"),
            *("my niece Hope is five", "在读《悲惨世界》", "I work as a grief counsellor"),
        )

    def test_machines_do_not_feel(self):
        self.neutral("服务器崩溃了", "程序刚才又崩溃了", "my phone died", "kill the server")
        self.negative("这个服务器让我崩溃", "my dog died in the car")


class Rules(FeelingCase):
    def test_negation(self):
        self.negative("我还是不开心", "一点也不觉得开心", "I'm not very happy", "I don't like tea")
        self.negative("开心不起来", "这里不太舒适", "I don't think it's a good idea")
        self.check(lambda feeling: feeling.valence > 0, "not bad", "no longer anxious", "我不难过")

    def test_negation_stays_in_its_place(self):
        self.positive("can't wait, so happy", "I have never been so happy", "No, I am happy")
        self.negative("我不知道为什么很难过", "I don't know why I'm sad")

    def test_degree(self):
        for texts in (
            ("a bit sad", "sad", "extremely sad"),
            ("有点难过", "难过", "非常难过"),
            ("有点开心", "开心", "开心死了"),
        ):
            weak, plain, strong = map(impact, texts)
            self.assertTrue(weak < plain < strong, texts)

    def test_a_degree_word_is_not_also_praise(self):
        self.negative("好累", "好烦")
        self.positive("天气真好", "damn good")

    def test_what_follows_but_wins(self):
        self.positive("worried but glad", "虽然很担心，但是很欣慰")
        self.negative("glad but worried", "虽然很欣慰，但是很担心")

    def test_wishes_and_suppositions_are_not_feelings(self):
        self.neutral("I wish I were happy", "what if I get fired", "如果我失业了怎么办")

    def test_requests_are_not_opinions(self):
        self.neutral("please pick a nice font", "帮我找个干净的民宿", "Is it good?")
        self.negative("please help, I am terrified", "帮我写个请假条，我爷爷去世了")

    def test_capitals_and_exclamation_marks(self):
        self.assertGreater(impact("I am ANNOYED"), impact("I am annoyed"))
        self.assertGreater(impact("好开心！"), impact("好开心"))


class Whose(FeelingCase):
    def test_the_speaker_feels_it(self):
        self.check(
            lambda feeling: feeling.own,
            *("my boss makes me furious", "my sister is so annoying", "the movie made me cry"),
            *(
                "老板让我很生气",
                "我妈住院了，好担心",
                "my wife and I are so happy",
                "the doctor says my mum has cancer",
            ),
        )

    def test_someone_else_feels_it(self):
        self.check(
            lambda feeling: not feeling.own,
            *(
                "我同事今天特别生气",
                "电影里的主角绝望了",
                "我同事被裁了",
                "my colleague is furious",
            ),
            *(
                "the main character is in despair",
                "my colleague's mother died",
                "Dmitri is furious",
                "老王很生气",
            ),
        )

    def test_the_feelings_of_others_are_damped(self):
        self.assertLess(impact("my colleague is furious"), impact("I am furious"))
        self.neutral("电影里的主角绝望了")


class Distress(FeelingCase):
    def test_talk_of_suicide_or_self_harm(self):
        self.check(
            lambda feeling: feeling.distress and feeling.own and feeling.valence < -0.8,
            *("我不想活了", "我真的想死", "最近总有自杀的念头", "累得不想活了", "研究做不下去想死"),
            *("I want to kill myself", "I can't stop thinking about suicide", "I wish I was dead"),
            *("they would be better off without me", "lovely, happy day but I want to end it all"),
        )

    def test_hyperbole_denial_and_other_people(self):
        self.check(
            lambda feeling: not feeling.distress,
            *("笑死我了", "想死你了", "尴尬得想死", "我不想死", "我朋友想自杀"),
            *("this commute is killing me", "I'm not suicidal", "my friend is suicidal"),
            *("so embarrassed I want to die", "I don't want to live in London"),
        )


class Lists(unittest.TestCase):
    def setUp(self):
        names = ("emotion.txt", "emotion_phrases.txt")
        self.lines = [line for name in names for line in read_list(Path(FOLDER, name))]

    def test_every_label_is_well_formed(self):
        known = {"event", "view", "animate", "personal", "soft", "booster", "liking"}
        for label in {label for label, _ in self.lines} - {"none"}:
            valence, arousal, emotion, *flags = label.split()
            self.assertTrue(abs(float(valence)) <= 1 and 0 <= float(arousal) <= 1, label)
            self.assertIn(emotion, {*EMOTIONS, "-"})
            self.assertLessEqual(set(flags), {*known, "echo", "distress", "loose"})

    def test_no_entry_is_rated_twice(self):
        counts = Counter(entry for _, entries in self.lines for entry in entries)
        self.assertEqual([entry for entry, count in counts.items() if count > 1], [])

    def test_any_jumble_gives_values_in_range(self):
        chance = random.Random(3)
        pieces = [entries[0] for _, entries in self.lines]
        pieces += ["not", "不", "very", "死了", "but", "我妈", "if", *"!?,.《(\n\0"] * 15
        for _ in range(1500):
            words = chance.choice(("", " ")).join(chance.choices(pieces, k=chance.randint(1, 9)))
            feeling = read(words)
            self.assertTrue(abs(feeling.valence) <= 1 and 0 <= feeling.arousal <= 1, words)
