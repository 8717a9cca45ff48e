"""The written map in a real browser."""

import tempfile
import unittest
from itertools import combinations
from pathlib import Path

from human_memory.interfaces import demo

from .browser import CHROMIUM, Browser
from .support import NOW
from .test_page import HOSTILE, MapTest

PHONE = (390, 800)
SPILLS = """[...document.querySelectorAll("html, header, .sheet")]
  .some((node) => node.scrollWidth > node.clientWidth)"""


@unittest.skipUnless(CHROMIUM, "needs Chromium on PATH")
class PageTest(MapTest):
    """Gives each test the `browser`, and fails it if the console is not clean at its end."""

    @classmethod
    def setUpClass(cls):
        cls.browser = Browser().__enter__()
        cls.addClassCleanup(cls.browser.__exit__)

    def tearDown(self):
        self.browser.drawn()
        self.assertEqual(self.browser.problems, [])

    def view(self, name):
        self.browser.click(f"#tabs [name={name}]")

    def assert_hostile_words_are_text(self):
        self.view("list")
        for id, words in enumerate(HOSTILE, 1):
            self.browser.click(f"#list [name=memory-{id}]")
            self.browser.shows("#detail .quote", words.strip())
            self.browser.shows("#list", words[:30])
        for name in ("river", "mood", "digest", "sky"):
            self.view(name)
        self.assertEqual(self.browser.run("[window.ran, document.images.length]"), [None, 0])


class Views(PageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.tours = {
            language: demo.run(f"{scratch.name}/{language}.html", language, at=NOW)
            for language in ("en", "zh")
        }

    def visit(self, query="", language="en", size=(1280, 800)):
        self.browser.open(Path(self.tours[language].map.path).as_uri() + query, *size)
        self.browser.drawn()

    def visit_own(self, *options):
        self.snapshot(*options)
        self.browser.open((self.folder / "map.html").as_uri())

    def place(self, words, stage="sky"):
        return self.browser.run(
            f"{{ const star = model.stars.find((each) => each.content.includes({words!r}));"
            f"const box = {stage}.canvas.getBoundingClientRect();"
            "[box.x + star.px, box.y + star.py] }"
        )

    def shown(self, stage="sky"):
        return self.browser.run(f"{stage}.shown.map((star) => star.content)")

    def test_every_view_fits_and_no_labels_overlap_in_both_languages_and_sizes(self):
        for language, size in (
            (each, size) for each in self.tours for size in ((1280, 800), PHONE)
        ):
            self.visit(language=language, size=size)
            self.assertTrue(self.browser.run("document.documentElement.lang").startswith(language))
            for name in ("river", "mood", "list", "digest", "sky"):
                self.view(name)
                self.assertFalse(self.browser.run(SPILLS), (language, size, name))
                if name in ("sky", "river"):
                    self.assertEqual(len(self.shown(name)), self.tours[language].map.total)
                    self.assert_apart(self.browser.run(f"{name}.labels"))
            self.assertEqual(
                [url[:5] for url in self.browser.requests if url[:5] != "data:"], ["file:"]
            )
            self.assertEqual(self.browser.problems, [])

    def assert_apart(self, labels):
        self.assertGreater(len(labels), 10)
        for a, b in combinations(labels, 2):
            apart = (
                one[at] + one[size] <= other[at]
                for one, other in ((a, b), (b, a))
                for at, size in (("x", "width"), ("y", "height"))
            )
            self.assertTrue(any(apart), (a, b))

    def test_drag_zoom_and_toggles(self):
        self.visit()
        x, y = self.place("Bristol")
        self.browser.drag((600, 400), (650, 430))
        self.assertEqual([round(n) for n in self.place("Bristol")], [round(x + 50), round(y + 30)])
        self.browser.mouse("Wheel", 600, 400, deltaX=0, deltaY=-120)
        self.browser.until("sky.zoom > 1")
        self.browser.click("#zoom-fit")
        self.assertEqual(self.place("Bristol"), [x, y])
        for toggle, drawn in (("#labels", "sky.labels"), ("#lines", "sky.strokes")):
            self.assertTrue(self.browser.run(f"{drawn}.length"))
            self.browser.click(toggle)
            self.assertFalse(self.browser.run(f"{drawn}.length"))

    def test_pinch_and_tap_on_a_phone(self):
        self.visit(size=PHONE)

        def touch(action, *places):
            points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(places)]
            self.browser.send("Input.dispatchTouchEvent", type=f"touch{action}", touchPoints=points)

        touch("Start", self.place("Bristol"))
        touch("End")
        self.browser.shows("#detail", "I moved to Bristol")
        touch("Start", (150, 250), (200, 250))
        touch("Move", (100, 250), (250, 250))
        touch("End")
        self.browser.until("sky.zoom > 2 && state.chosen !== null")

    def test_a_click_shows_a_stars_neighbours_and_detail(self):
        self.visit()
        before = self.place("Bristol")
        self.browser.drag(before, before)
        self.assertEqual(self.browser.text("#detail .quote"), "I moved to Bristol")
        self.assertEqual(self.browser.run("document.querySelectorAll('#detail .bar').length"), 7)
        for words in ("Half-life", "Replaces", "History"):
            self.browser.shows("#detail", words)
        second = self.shown()
        self.browser.enter("#degree", "1")
        self.assertLess(set(self.shown()), set(second))
        self.assertIn("I live in Leeds", self.shown())
        self.browser.click("#detail .close")
        self.assertEqual(self.place("Bristol"), before)

    def test_a_line_explains_itself(self):
        self.visit()
        ends = self.place("Leeds"), self.place("Bristol")
        self.browser.mouse("Moved", *ends[0])
        self.browser.shows("#tip", "I live in Leeds")
        self.browser.drag(ends[0], ends[0])
        ends = self.place("Leeds"), self.place("Bristol")
        self.browser.mouse("Moved", *((a + b) / 2 for a, b in zip(*ends, strict=True)))
        self.browser.shows("#tip", "Replaced by")

    def test_motion_only_where_it_is_welcome(self):
        self.addCleanup(self.browser.prefer_motion, "reduce")
        begun = "choose(model.stars[0]); "
        begun += "[gathered(performance.now()), document.getAnimations().length > 0]"
        self.visit()
        self.assertEqual(self.browser.run(begun), [1, False])
        self.browser.prefer_motion("no-preference")
        self.visit()
        part, animated = self.browser.run(begun)
        self.assertTrue(part < 1 and animated)
        self.browser.until("sky.labels.length")

    def test_search_and_filters(self):
        self.visit()
        self.browser.enter("#search", "CELLO 爱好")
        self.browser.shows("#summary", "Matching")
        self.assertTrue(self.shown() and all("ello" in words for words in self.shown()))
        self.view("list")
        self.assertEqual(self.browser.text("#list .why"), "words: cello; topic: Hobby")
        self.browser.enter("#search", "")
        self.browser.enter("#status", "pinned")
        self.browser.shows("#summary", "Matching: 3 of")
        self.browser.enter("#kind", "grudge")
        self.browser.shows("#list", "Nothing comes to mind")

    def test_the_slider_shows_what_dims_first(self):
        ids = self.tell("Had noodles for lunch", "My name is Ann", days_ago=0)
        self.visit_own()
        self.browser.enter("#ahead", "90")
        self.assertEqual(self.browser.text("#forecast"), "Falling dormant: 1 of 2")
        engine = [self.memory.get(id, at="2027-01-31T10:00").strength for id in ids]
        for drawn, real in zip(
            self.browser.run("model.stars.map(strengthOf)"), engine, strict=True
        ):
            self.assertAlmostEqual(drawn, real, delta=0.001)
        self.view("list")
        self.assertRegex(self.browser.text("#list li"), r"(?s)noodles.*dormant on day \d+")

    def test_the_river_joins_changed_facts(self):
        self.visit("?river=1")
        joined = self.browser.run(
            "river.strokes.map(({link}) => [link.from.content, link.to.content])"
        )
        self.assertIn(["I live in Leeds", "I moved to Bristol"], joined)
        self.assertLess(self.place("Leeds", "river")[0], self.place("Bristol", "river")[0])
        self.browser.enter("#lanes", "kind")
        self.browser.until("river.labels.some(({words}) => words === 'Preference')")
        self.browser.drag(*[self.place("Bristol", "river")] * 2)
        self.browser.shows("#detail", "I moved to Bristol")

    def test_mood_and_digest(self):
        self.visit("?mood=1")
        figure = self.browser.run("document.querySelector('svg .figure').textContent")
        self.assertEqual(figure, f"{self.tours['en'].mood.present:+.2f}")
        for card, words in (
            ("afterglows", "venue"),
            ("grudges", "landlord"),
            ("behind", "hopeful"),
        ):
            self.browser.shows(f"[data-card={card}]", words)
        points = "document.querySelectorAll('[data-card=daily] circle').length"
        fewer = self.browser.run(points)
        self.browser.click("[name=span-365]")
        self.assertGreater(self.browser.run(points), fewer)
        self.view("digest")
        self.browser.shows("#digest", "allergic to peanuts")
        self.browser.click("#language")
        self.browser.shows("#tabs", "星图")

    def test_by_keyboard_alone(self):
        self.visit()
        self.browser.run("sky.canvas.focus()")
        for key in ("ArrowLeft", "+", "n"):
            self.browser.press(key)
        self.browser.shows("#detail", "calm and hopeful")
        self.browser.press("Escape")
        self.assertTrue(self.browser.run("sky.zoom > 1 && sky.panX > 0"))
        self.browser.press("/")
        self.browser.send("Input.insertText", text="peanuts")
        self.browser.shows("#summary", "Matching: 1 of")
        self.browser.press("Enter")
        self.browser.run("document.querySelector('#list button').focus()")
        self.browser.press("Enter")
        self.browser.shows("#detail", "peanuts")
        self.browser.press("Escape")
        self.assertIn("peanuts", self.browser.run("document.activeElement.innerText"))

    def test_hostile_words_are_text(self):
        self.tell(*HOSTILE, "x", tags=[HOSTILE[1][:40]], speaker="<img src=x>")
        self.visit_own()
        self.assert_hostile_words_are_text()

    def test_an_empty_store_says_what_to_do(self):
        self.visit_own()
        for name in ("river", "mood", "list", "digest", "sky"):
            self.view(name)
            self.browser.shows("#empty", "human-memory add")

    def test_a_selection_says_so_and_a_large_constellation_is_drawn(self):
        self.memory.remember_many({"content": f"Ate pizza number {n}"} for n in range(130))
        self.visit_own("--stars", "100")
        self.browser.shows("#summary", "Drawing 100 of 130")
        self.assertEqual(len(self.shown()), 100)
        self.view("list")
        self.browser.click("[name=more]")
        self.assertEqual(self.browser.run("document.querySelectorAll('#list li').length"), 100)
