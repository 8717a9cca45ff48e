"""The map as a file, and the links and figures in it."""

import json
import os
import re
import unittest
from datetime import datetime, timedelta

from .support import NOW, StoreTest

HOSTILE = (
    "</script><script>window.ran = 1</script><!--",
    '<img src=x onerror="window.ran = 1"> $data ${script} {} $& \u2028',
)


def data_of(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page, re.S)[1])


class MapTest(StoreTest):
    def tell(self, *contents, days_ago=1, **fields):
        at = datetime.fromisoformat(NOW) - timedelta(days=days_ago)
        return [self.memory.remember(words, at=at, **fields).id for words in contents]

    def snapshot(self, *options):
        self.cli("map", "map.html", "--at", NOW, *options)
        return data_of((self.folder / "map.html").read_text("utf-8"))["snapshot"]


class Writing(MapTest):
    def test_by_default_it_lies_beside_the_store_one_for_each_profile(self):
        self.tell("I live in Oslo")
        own, other = self.cli_json("map"), self.cli_json("map", "--profile", "../a b")
        self.assertEqual(
            own, {"path": str(self.folder / "memory-map.html"), "drawn": 1, "total": 1}
        )
        self.assertEqual(os.path.dirname(other["path"]), str(self.folder))
        self.assertEqual(other["total"], 0)
        self.assertNotEqual(own["path"], other["path"])

    @unittest.skipUnless(os.name == "posix", "needs modes and links")
    def test_it_is_private_and_is_not_written_through_a_link(self):
        self.cli("map", "map.html")
        self.assertEqual((self.folder / "map.html").stat().st_mode & 0o777, 0o600)
        (self.folder / "link.html").symlink_to(self.folder / "map.html")
        self.assertIn("already exists", self.cli("map", "link.html", code=2).stderr)

    def test_it_replaces_an_earlier_map_and_nothing_else(self):
        self.snapshot()
        self.tell("I live in Oslo")
        self.assertEqual(self.snapshot()["sky"]["total"], 1)
        (self.folder / "mine.html").write_text("<!doctype html>\n<html>mine")
        for taken in ("mine.html", "memory.db", "."):
            self.cli("map", taken, code=2)
        self.assertEqual((self.folder / "mine.html").read_text(), "<!doctype html>\n<html>mine")
        self.assertEqual(self.found("Oslo"), ["I live in Oslo"])

    def test_a_bad_number_of_stars_is_named(self):
        self.assertIn("stars", self.cli("map", "--stars", "0", code=2).stderr)

    def test_words_cannot_leave_the_data(self):
        self.tell(*HOSTILE)
        stars = self.snapshot()["sky"]["stars"]
        self.assertEqual(
            [star["content"] for star in stars], [m.content for m in self.memory.list()][::-1]
        )
        self.assertNotIn("<img", (self.folder / "map.html").read_text("utf-8"))

    def test_deleted_memories_other_profiles_and_skipped_talk_stay_out(self):
        self.memory.delete(*self.tell("I keep a zebra"))
        self.open(profile="guest").remember("I keep a walrus")
        self.memory.listen("I was promoted today and I am so proud.\n\nOff the record: a narwhal.")
        self.snapshot()
        self.assertNotRegex((self.folder / "map.html").read_text("utf-8"), "zebra|walrus|narwhal")

    def test_looking_changes_nothing(self):
        (id,) = self.tell("Had noodles for lunch", days_ago=90)
        before = self.memory.explain(id, at=NOW)
        self.snapshot()
        self.assertEqual(self.memory.explain(id, at=NOW), before)


class Sky(MapTest):
    def reasons(self):
        sky = self.snapshot()["sky"]
        self.homes = {star["id"]: sky["subjects"].get(star["home"]) for star in sky["stars"]}
        return {(k["source"], k["target"]): (k["reason"], k["subject"]) for k in sky["links"]}

    def test_strengths_are_the_engines_own(self):
        self.tell("Had noodles for lunch", "I hate coriander", "I must file the report tomorrow")
        self.memory.config("half_life.event", 33)
        sky = self.snapshot()["sky"]
        for star in sky["stars"]:
            for days, strength in zip(sky["horizons"], star["strengths"], strict=True):
                then = datetime.fromisoformat(NOW).astimezone() + timedelta(days=days)
                record = self.memory.get(star["id"], at=then)
                self.assertAlmostEqual(strength, record.strength, delta=0.001)
                self.assertEqual(star["dormant_in"] < days, record.status == "dormant")

    def test_colours_follow_the_feeling(self):
        self.tell("I am so happy", "我很难过", "I am furious", "The key is in the drawer")
        tones = [star["tone"] for star in self.snapshot()["sky"]["stars"]]
        self.assertEqual(tones, ["glad", "low", "tense", "plain"])

    def test_each_line_has_its_reason(self):
        moved = (*self.tell("I live in Oslo", days_ago=9), *self.tell("I moved to Bergen"))
        talk = tuple(self.tell("Zibble wobbled", "Quux frobbed", session="s"))
        tagged = tuple(self.tell("Blorp", "Snarf", tags=["odd"]))
        cello = tuple(self.tell("I practise the cello", "我买了一把大提琴"))
        thought = self.memory.reflect("They like change", sources=[moved[1]], at=NOW)
        reasons = self.reasons()
        self.assertEqual(reasons[moved], ("replaced", None))
        self.assertEqual(reasons[talk], ("moment", None))
        self.assertEqual(reasons[tagged], ("tag", "#odd"))
        self.assertEqual(reasons[cello][0], "topic")
        self.assertIn(("source", None), reasons.values(), thought)

    def test_a_person_gathers_memories_by_name_role_and_alias(self):
        self.memory.alias("Priya", "Pri")
        wife = self.tell(
            "My wife is called Priya", "Pri whistled", "My wife sneezed", "Priya waved"
        )
        cat = self.tell("我的猫叫年糕", "年糕跑了一圈", "年糕在打盹")
        (alone,) = self.tell("The price went up")
        reasons = self.reasons()
        self.assertEqual({self.homes[id]["en"] for id in wife}, {"Priya"})
        self.assertEqual({self.homes[id]["zh"] for id in cat}, {"年糕"})
        self.assertIsNone(self.homes[alone])
        self.assertIn(("person", "@priya"), reasons.values())

    def test_a_topic_gathers_both_languages_and_lines_stay_few(self):
        dishes = ["pizza", "soup", "rice", "noodles", "饺子", "火锅", "面包", "米饭"]
        ids = self.tell(*(f"{one} {other}" for one in dishes for other in dishes))
        self.assertLess(len(self.reasons()), len(ids))
        self.assertEqual(
            {(home["en"], home["zh"]) for home in self.homes.values()}, {("Food", "食物")}
        )

    def test_a_selection_keeps_pins_and_what_defines_a_life(self):
        kept = self.tell("Gate code 17", pinned=True, days_ago=99) + self.tell(
            "My name is Ann", days_ago=98
        )
        newest = self.tell(*(f"Parcel {n} came" for n in range(20)))[-4:]
        sky = self.snapshot("--stars", "6")["sky"]
        self.assertEqual(([star["id"] for star in sky["stars"]], sky["total"]), (kept + newest, 22))
        self.assertIn("6 of 22", self.cli("map", "--stars", "6").stdout)
