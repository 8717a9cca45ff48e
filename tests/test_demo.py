"""The first command that anyone runs."""

from .support import NOW, StoreTest
from .test_page import data_of

# For each question, what any memory that answers it holds. Which of those comes first is open.
ANSWERS = {
    "en": ["proposed|engage", "blood pressure", "cello"],
    "zh": ["花生过敏", "血压", "大提琴"],
}
HOMES = {"en": ("Bristol", "Leeds"), "zh": ("杭州", "北京")}


class Demo(StoreTest):
    def test_each_question_gets_its_answer_and_the_map_is_written(self):
        for language, answers in ANSWERS.items():
            tour = self.cli_json("demo", "--language", language, "--at", NOW)
            for answer, asked in zip(answers, tour["recalls"], strict=True):
                self.assertRegex(asked["hits"][0]["content"], answer)
            present, former = tour["change"]["hits"]
            for home, hit in zip(HOMES[language], (present, former), strict=True):
                self.assertIn(home, hit["content"])
            self.assertEqual(former["status"], "superseded")
            self.assertTrue(tour["mood"]["afterglows"] and tour["mood"]["grudges"])
            page = data_of((self.folder / "demo-map.html").read_text("utf-8"))["snapshot"]
            self.assertEqual(page["language"], language)
            self.assertGreater(len({star["home"] for star in page["sky"]["stars"]}), 10)

    def test_it_speaks_the_terminals_language(self):
        self.assertIn("我搬到杭州了", self.cli("demo", env={"LC_ALL": "zh_CN.UTF-8"}).stdout)
        self.assertIn("I moved to Bristol", self.cli("demo", env={"LC_ALL": "C"}).stdout)

    def test_it_never_touches_a_real_store(self):
        self.cli("demo", "--db", self.path, env={"MEMORY_DB": str(self.folder / "other.db")})
        self.assertIn("exists", self.cli("demo", "--keep", self.path, code=2).stderr)
        self.assertEqual(self.memory.stats().total, 0)
        made = {path.name for path in self.folder.iterdir() if "memory.db" not in path.name}
        self.assertEqual(made, {"demo-map.html"})

    def test_its_store_can_be_kept(self):
        self.assertIn("serve --db", self.cli("demo", "--keep", "demo.db").stdout)
        self.assertGreater(self.open(self.folder / "demo.db").stats().total, 100)
