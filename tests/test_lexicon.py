"""The word lists are well formed."""

import re
import unittest
from collections import Counter, defaultdict
from pathlib import Path

from human_memory.language import compiling, cues, wordlists
from human_memory.language.words import Text, fold

FOLDER = Path(wordlists.FOLDER)
CONCEPT_FILES = sorted((FOLDER / "concepts").glob("*.txt"))
GROUPS = list(compiling.read_concepts(CONCEPT_FILES))
LINKS = ("broader", "evokes")


class Lexicon(unittest.TestCase):
    def test_every_list_says_what_it_is_for(self):
        for path in FOLDER.rglob("*.txt"):
            self.assertTrue(path.read_text("utf-8").startswith("# "), path)

    def test_each_concept_is_defined_once_and_every_link_leads_to_one(self):
        defined = Counter(concept for concept, role, _ in GROUPS if role == "broader")
        self.assertEqual([name for name, count in defined.items() if count > 1], [])
        self.assertEqual([name for name in defined if not re.fullmatch("[a-z0-9-]+", name)], [])
        linked = {name for _, role, names in GROUPS if role in LINKS for name in names}
        self.assertEqual(linked - defined.keys(), set())
        self.assertEqual(
            {role for _, role, _ in GROUPS}, {*LINKS, "names", "asks", "kinds", "hints"}
        )

    def test_no_concept_is_broader_than_itself(self):
        for concept, role, broader in GROUPS:
            for other in broader if role == "broader" else ():
                self.assertNotIn(concept, cues.lineage(other))

    def test_each_concept_has_words_in_both_languages(self):
        languages = defaultdict(set)
        for concept, role, words in GROUPS:
            languages[concept].update(word.isascii() for word in words if role not in LINKS)
        self.assertEqual(
            [
                concept
                for concept, seen in languages.items()
                if len(seen) < 2 and "software" not in cues.lineage(concept)
            ],
            [],
        )

    def test_no_word_tags_many_concepts(self):
        concepts = defaultdict(set)
        for concept, role, words in GROUPS:
            for word in words if role not in (*LINKS, "asks") else ():
                concepts[fold(word)].add(concept)
        self.assertEqual({word: of for word, of in concepts.items() if len(of) > 4}, {})

    def test_chinese_is_cut_at_words(self):
        for sentence, whole in (("我下周去爱尔兰", "爱尔兰"), ("積累了十年經驗", "积累")):
            self.assertIn(whole, [word.text for word in Text(sentence).words])

    def test_inflections_share_a_stem_and_other_words_do_not(self):
        def stems(words):
            return {word.stem for word in Text(words).words}

        for same in (
            "promise promised promises promising",
            "move moved moving moves",
            "study studies studied studying",
            "run ran running runs",
            "paint painted painting paintings",
            "organise organized organising organization",
            "agree agreed agrees",
            "use used uses using",
            "box boxes",
            "movie movies",
        ):
            self.assertEqual(len(stems(same)), 1, same)
        for different in ("car care", "plan plane", "hop hope", "new news", "even evening"):
            self.assertEqual(len(stems(different)), 2, different)
