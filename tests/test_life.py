"""Fading, promises, grudges, mood, reflection, housekeeping and settings, as time passes."""

from datetime import date, datetime, timedelta

from human_memory import HumanMemoryError

from .support import StoreTest

START = datetime(2026, 3, 2, 10)  # a Monday


def day(number, hour=10):
    return (START + timedelta(number)).replace(hour=hour)


class LifeTest(StoreTest):
    def say(self, words, on=0, **fields):
        return self.memory.remember(words, at=day(on), **fields).id

    def status(self, id, on):
        return self.memory.get(id, at=day(on)).status

    def is_resolved(self, id):
        return self.memory.get(id).resolved

    def start_again(self):
        self.memory.erase_profile()


class Fading(LifeTest):
    def test_lunch_sinks_and_is_woken_while_milestones_and_allergies_last(self):
        for lunch, cue, *lasting in (
            ("Had noodles for lunch", "noodles", "We got engaged in Kyoto", "I have a nut allergy"),
            ("中午吃了面条", "面条", "我们在京都订婚了", "我对坚果过敏"),
        ):
            eaten, kept = self.say(lunch), [self.say(words) for words in lasting]
            self.assertEqual(self.status(eaten, 60), "dormant")
            self.assertEqual([self.status(id, 1826) for id in kept], ["active", "active"])
            self.assertEqual(self.memory.recall(cue, at=day(1826))[0].id, eaten)
            self.assertEqual(self.status(eaten, 1827), "active")

    def test_spaced_rehearsal_slows_fading_and_cramming_does_not(self):
        spaced, crammed = self.say("Saw a heron", kind="event"), self.say("Saw a fox", kind="event")
        for on in (1, 3, 6):
            self.memory.recall("heron", at=day(on))
            self.memory.recall("fox", at=day(6))
        self.assertGreater(*(self.memory.get(id, at=day(30)).strength for id in (spaced, crammed)))

    def test_status_and_depth_agree_at_every_moment(self):
        ids = [
            self.say("Renew the lease", kind="goal", due=day(900).date()),
            self.say("Post the parcel", kind="goal", due=day(3).date()),
            self.say("Learn the cello", kind="goal"),
            self.say("I live in Oslo", pinned=True),
        ]
        self.memory.resolve(ids[2], at=day(20))
        for on in range(0, 1000, 7):
            for record in self.memory.list(at=day(on)):
                self.assertEqual(record.status == "dormant", record.depth in ("deep", "attic"))
        self.assertEqual([self.status(id, 10) for id in ids], ["active"] * 4)
        self.assertEqual(
            [self.status(id, 899) for id in ids], ["active", "dormant", "dormant", "active"]
        )


class Promises(LifeTest):
    def states(self, on, **options):
        return [(plan.id, plan.state) for plan in self.memory.plans(at=day(on), **options).plans]

    def test_a_plan_is_upcoming_then_due_then_overdue_then_lapsed(self):
        id = self.say("I need to send the report on Friday")
        for on, state in ((0, "upcoming"), (4, "due"), (6, "overdue")):
            self.assertEqual(self.states(on), [(id, state)])
        self.assertEqual(self.states(40), [])
        self.memory.consolidate(at=day(40))
        self.assertEqual(self.states(40, all=True), [(id, "lapsed")])

    def test_telling_of_the_deed_closes_the_matching_promise_only(self):
        for promise, other, deed in (
            (
                "I need to send the report by Friday",
                "I have to pay the rent on Friday",
                "sent the report",
            ),
            (
                "Must pay the gas bill tomorrow",
                "I need to pay Ann tomorrow",
                "Paid the gas bill, finally",
            ),
            ("I need to write the essay by Friday", "Dentist on Friday", "finished the essay"),
            ("Dentist appointment tomorrow", "I need to call Ann tomorrow", "went to the dentist"),
            ("明天要交周报", "明天要交房租", "周报交了"),
            ("周五之前要把合同寄给老王", "周五要去取快递", "合同已经寄出去了"),
        ):
            with self.subTest(deed):
                self.start_again()
                kept, waiting = self.say(promise), self.say(other)
                receipt = self.memory.remember(deed, at=day(1, 18))
                self.assertEqual(receipt.notes, [f"Closes #{kept}."])
                self.assertEqual((self.is_resolved(kept), self.is_resolved(waiting)), (True, False))
                self.assertIn((kept, "done"), self.states(2, all=True))
                self.assertEqual(self.status(kept, 30), "dormant")

    def test_words_that_tell_of_no_such_deed_close_nothing(self):
        ids = [self.say("I need to send the sales report by Friday"), self.say("周五要交周报")]
        for words in (
            *(
                "I haven't sent the sales report",
                "Have I sent the report?",
                "almost finished the report",
            ),
            *("sent the tax report", "read the sales report", "My boss sent the sales report"),
            *(
                "sent the parcel",
                "周报还没交",
                "周报快写完了",
                "周报忘了交了",
                "房租交了",
                "同事的周报交了",
            ),
        ):
            self.say(words, 1)
            self.assertFalse(any(map(self.is_resolved, ids)), words)
        self.say("sent the sales report", 1, speaker="Ann")
        self.say("sent the sales report", -3)
        self.assertFalse(self.is_resolved(ids[0]))

    def test_a_deed_that_fits_two_promises_closes_neither(self):
        ids = [self.say(f"I need to send the {sort} report by Friday") for sort in ("tax", "sales")]
        self.say("sent the report", 1)
        self.assertFalse(any(map(self.is_resolved, ids)))

    def test_a_bulk_load_closes_promises_whatever_its_order(self):
        receipts = self.memory.remember_many(
            [
                {"content": "sent the report", "at": day(2)},
                {"content": "I need to send the report by Friday", "at": day(0)},
            ]
        )
        self.assertTrue(self.is_resolved(receipts[1].id))

    def test_a_birthday_comes_round(self):
        id = self.say("My mum's birthday is on 10 April")
        self.memory.consolidate(at=day(800))
        (plan,) = self.memory.plans(at=day(1100)).plans
        self.assertEqual((plan.id, plan.date, plan.status), (id, date(2029, 4, 10), "active"))
        self.assertIn("2029-04-10", self.memory.digest(at=day(1100)))

    def test_a_couples_anniversary_ends_with_the_couple(self):
        ours = self.say("Our anniversary is on 10 April")
        theirs = self.say("My parents' wedding anniversary is on 12 April")
        self.say("Tom and his girlfriend broke up", 1)
        self.assertEqual([id for id, _ in self.states(2)], [ours, theirs])
        self.say("Sam and I broke up", 3)
        self.assertEqual([id for id, _ in self.states(4)], [theirs])

    def test_a_plan_with_a_new_date_hides_the_old_one(self):
        self.say("Cataract operation is to be 10 April, right eye")
        moved = self.say("Eye operation put back to 21 April", 5)
        self.assertEqual(self.states(6), [(moved, "upcoming")])

    def test_one_shared_word_hides_a_plan_only_if_it_is_what_moves(self):
        for old, new, hides in (
            ("Dentist appointment on March 12", "Dentist's party pushed to March 25", False),
            ("Dentist appointment on March 12", "The dentist is pushed to March 25", True),
            ("3月12日开部门会议", "家长会议推迟到3月25日", False),
            ("3月12日去看牙医", "牙医改到3月25日", True),
        ):
            with self.subTest(new):
                self.start_again()
                first, second = self.say(old), self.say(new, 1)
                listed = [id for id, _ in self.states(2)]
                self.assertEqual(listed, [second] if hides else [first, second])


class Grudges(LifeTest):
    def grudges(self, on):
        return {grudge.id: grudge.state for grudge in self.memory.mood(at=day(on)).grudges}

    def test_stray_words_and_recalls_neither_ease_nor_deepen(self):
        ids = [
            self.say("我不会原谅老王，他抢了我的功劳"),
            self.say("I will never forgive Dave for lying to me"),
        ]
        before = [self.memory.explain(id, at=day(0)) for id in ids]
        for on, words in enumerate(
            ("我永远不会原谅他", "我把行李放下了", "I can't forgive Dave", "我放不下老王那件事")
        ):
            self.say(words, 40 + on)
            self.memory.recall("Dave", at=day(40 + on))
        for earlier in before:
            later = self.memory.explain(earlier.id, at=day(50))
            self.assertEqual(self.grudges(50)[earlier.id], "open")
            self.assertEqual(
                (later.importance, later.half_life), (earlier.importance, earlier.half_life)
            )

    def test_it_eases_on_time_repeated_words_and_a_better_mood_together(self):
        for grudge, first, second in (
            (
                "I will never forgive Dave for lying to me",
                "I have forgiven Dave",
                "No hard feelings towards Dave now",
            ),
            ("我不会原谅老王，他抢了我的功劳", "老王那件事我放下了", "我已经不恨老王了"),
        ):
            with self.subTest(grudge):
                self.start_again()
                id, other = self.say(grudge), self.say("I will never forgive my sister")
                said = self.say(first, 40)
                self.assertEqual(self.grudges(41), {id: "easing", other: "open"})
                self.assertIn(f"#{said}", self.memory.explain(id, at=day(41)).history[-1].detail)
                self.say(second, 45)
                self.assertEqual(self.grudges(46), {other: "open"})
                self.assertIn("let go on 2 days", self.memory.explain(id).history[-1].detail)
                self.assertEqual(self.status(id, 70), "dormant")

    def test_words_alone_are_not_enough(self):
        id = self.say("I will never forgive Dave for lying to me")
        self.say("I have forgiven Dave", 2)
        self.say("I made peace with Dave", 3)
        self.assertEqual(self.grudges(4), {id: "easing"})
        for on in (33, 34, 35):
            self.say(f"I feel so miserable and hopeless, day {on}", on)
        self.assertEqual(self.memory.consolidate(at=day(36)).eased, [])
        self.assertEqual(self.memory.consolidate(at=day(60)).eased, [id])
        self.memory.wake(id, at=day(61))
        self.assertEqual(self.memory.consolidate(at=day(62)).eased, [])

    def test_after_five_quiet_years_it_is_stored_and_no_longer_raised(self):
        id = self.say("I will never forgive Dave for lying to me")
        self.assertIn("Dave", self.memory.digest(at=day(30)))
        self.assertEqual((self.status(id, 1826), self.is_resolved(id)), ("active", False))
        self.assertEqual(self.grudges(1826), {})
        self.assertNotIn(
            "Dave", self.memory.digest(at=day(1826)) + self.memory.reflect(at=day(1826)).text
        )


class Mood(LifeTest):
    LOW = ("I feel so sad today", "今天很难过", "I feel lonely and miserable")

    def test_a_streak_ends_in_silence(self):
        ids = [self.say(words, on) for on, words in enumerate(self.LOW)]
        report = self.memory.mood(at=day(2, 20))
        self.assertEqual(
            (report.low_streak, [d.ids for d in report.days]), (3, [[id] for id in ids])
        )
        self.assertEqual(report.emotions[0].name, "sadness")
        self.assertEqual(self.memory.mood(at=day(8, 20)).low_streak, 0)

    def test_only_their_own_feelings_count(self):
        source = self.say("我同事今天特别生气")
        self.say("我讨厌香菜，闻到就想吐")
        self.say("I feel so sad today", speaker="Ann")
        self.memory.reflect(
            "I feel so worried about her", sources=[source], form="feeling", at=day(0)
        )
        self.memory.delete(self.say("I am furious today"))
        self.assertEqual(self.memory.mood(at=day(1)).days, [])

    def test_days_are_the_persons_own(self):
        self.memory.remember("今天很开心", at="2026-03-02T00:30+08:00")
        self.assertEqual(self.memory.mood(at="2026-03-03T09:00Z").days[0].date, date(2026, 3, 2))

    def test_the_trend_and_an_afterglow(self):
        for on, words in enumerate((*self.LOW, "I feel happy", "今天很开心")):
            self.say(words, on)
        id = self.say("I got the job", 5, valence=0.95, arousal=0.9, kind="emotion")
        report = self.memory.mood(at=day(6))
        self.assertEqual(report.trend, "rising")
        self.assertEqual((report.afterglows[0].id, report.afterglows[0].days_left), (id, 10))
        self.assertEqual(self.memory.mood(at=day(17)).afterglows, [])

    def test_distress_is_flagged_plainly(self):
        id = self.say("我不想活了")
        self.assertEqual(self.memory.mood(at=day(1)).distress, [id])
        self.assertIn("不想活或伤害自己", self.memory.digest(at=day(1), max_chars=200))
        self.assertIn("不想活或伤害自己", self.cli("mood", "--at", day(1).isoformat()).stdout)

    def test_the_mood_tints_what_is_shown_and_never_what_is_stored(self):
        id = self.say("The picnic by the lake was lovely", -100, valence=0.6)
        for words in self.LOW:
            self.say(words)
        (hit,) = self.memory.recall("picnic", at=day(0, 20))
        self.assertTrue(0.5 <= hit.valence < 0.6, hit.valence)
        self.assertEqual(self.memory.get(id).valence, 0.6)
        self.assertEqual(self.memory.recall("picnic", at=day(40))[0].valence, 0.6)

    def test_a_question_about_feelings_leans_towards_the_mood(self):
        for mood, leaning in ((-0.8, "grim"), (0.8, "grand")):
            self.start_again()
            self.say("Watched a grim regatta", -50, valence=-0.7, arousal=0.5, importance=0.5)
            self.say("Sailed a grand regatta", -50, valence=0.7, arousal=0.5, importance=0.5)
            self.say("What a day", valence=mood, kind="mood")
            self.assertIn(leaning, self.found("regatta feelings", at=day(0, 20))[0])


class Reflection(LifeTest):
    def test_a_thought_lasts_and_what_it_thinks_through_sinks(self):
        row = self.say("Had an awful row with my boss, I feel terrible", kind="emotion")
        allergy = self.say("I am allergic to peanuts")
        turn = self.say("That was a hard day", speaker="assistant", kind="event")
        self.assertEqual(set(self.memory.reflect(at=day(1)).recent), {row, allergy})
        stored = self.memory.reflect(
            "Work is wearing on her", sources=[row, allergy], at=day(1)
        ).stored
        self.assertEqual(
            [self.status(id, 400) for id in (stored.id, allergy, turn)],
            ["active", "active", "dormant"],
        )
        self.assertEqual(self.status(row, 15), "dormant")
        (thought,) = self.memory.list(tags=["reflection"])
        self.assertEqual((thought.speaker, thought.sources), ("assistant", [row, allergy]))
        again = self.memory.reflect(at=day(2))
        self.assertEqual((again.recent, again.thoughts), ([], [stored.id]))

    def test_a_thought_needs_real_sources(self):
        for thought, sources in (("A thought", None), (None, [1]), ("A thought", [99])):
            with self.assertRaises(HumanMemoryError):
                self.memory.reflect(thought, sources=sources)
        self.assertEqual(self.memory.list(), [])


class Consolidating(LifeTest):
    def test_a_woken_memory_stays_active(self):
        ids = [self.say("Had noodles for lunch"), self.say("明天要交周报")]
        for id in ids:
            self.memory.wake(id, at=day(100))
        for _ in range(2):
            self.memory.consolidate(at=day(101))
            self.assertEqual([self.status(id, 101) for id in ids], ["active", "active"])

    def test_a_dry_run_changes_nothing_and_nor_does_a_second_run(self):
        plan = self.say("I need to send the report tomorrow")
        fond = self.say("Picnic by the lake", kind="event", valence=0.6, arousal=0.4)
        before, files = self.memory.list(at=day(90)), set(self.folder.rglob("*"))
        dry = self.memory.consolidate(dry_run=True, at=day(90))
        self.assertEqual(
            (self.memory.list(at=day(90)), set(self.folder.rglob("*"))), (before, files)
        )
        first = self.memory.consolidate(at=day(90))
        self.assertEqual(
            [(run.lapsed, run.resurfaced) for run in (dry, first)], [([plan], fond)] * 2
        )
        self.assertTrue(first.backup)
        after = self.memory.list(at=day(90)), self.memory.explain(plan, at=day(90))
        second = self.memory.consolidate(at=day(90))
        self.assertEqual((second.lapsed, second.resurfaced, second.backup), ([], fond, None))
        self.assertEqual(
            (self.memory.list(at=day(90)), self.memory.explain(plan, at=day(90))), after
        )
        self.assertIn("Picnic", self.memory.digest(at=day(90)))

    def test_the_daily_run_happens_once_a_day(self):
        self.assertIsNone(self.memory.consolidate_daily(day(0)))
        self.say("I live in Oslo")
        ran = [self.memory.consolidate_daily(at) is not None for at in (day(1), day(1, 22), day(2))]
        self.assertEqual(ran, [True, False, True])


class Settings(LifeTest):
    def test_a_change_moves_dormancy_at_once_and_a_reset_moves_it_back(self):
        id = self.say("Had noodles for lunch", kind="event")
        other = self.open()
        for name, value in (("half_life.event", "1000"), ("depth.warm", 0.051)):
            self.memory.config(name, value)
            self.assertEqual([r.id for r in other.list(status="active", at=day(35))], [id])
            self.memory.config(reset=True)
            self.assertEqual(other.stats(at=day(35)).statuses["dormant"], 1)

    def test_bad_settings_are_refused_and_change_nothing(self):
        before = self.memory.config()
        for name, value in (
            *(("half_life.event", 0), ("half_life.event", "nan"), ("half_life.event", "soon")),
            *(("half_life.banana", 3), ("half_life", 3), (None, 3), ("depth.warm", 0.9)),
            *(
                ("language", "fr"),
                ("weight.word", 1e9),
                ("state.consolidated", 1),
                ("depth.hot", True),
            ),
        ):
            with self.assertRaises(HumanMemoryError, msg=name):
                self.memory.config(name, value)
        self.assertEqual(self.memory.config(), before)

    def test_a_weight_changes_ranking(self):
        self.say("Watched a regatta by the lake", importance=1)
        self.say("Sailed a regatta down the river", importance=0)
        for weight, first in ((50, "lake"), (-50, "river")):
            self.memory.config("weight.importance", weight)
            self.assertIn(first, self.found("regatta")[0])

    def test_reports_follow_the_language_used_unless_one_is_set(self):
        self.say("我对花生过敏")
        self.assertIn("过敏与健康", self.memory.digest(at=day(1)))
        self.cli("config", "language", "en")
        self.assertIn("Allergies", self.memory.digest(at=day(1)))
        self.assertEqual(self.open(profile="other").config("language")[0].value, "auto")


class Playground(LifeTest):
    def test_it_shows_keeping_recall_and_fading_and_saves_nothing(self):
        typed = "Had noodles for lunch\n哈哈哈哈\n/skip 60\n/why x\n/nope\n"
        typed += "noodles?\n/why 1\n/mood\n/plans\n"
        shown = self.cli("chat", input=typed).stdout
        for expected in (
            "Remembered #1",
            "Skipped",
            "dormant",
            "Comes to mind",
            "not one of",
            "woken",
        ):
            self.assertIn(expected, shown)
        self.assertEqual(self.memory.list(), [])

    def test_a_moved_clock_never_writes_to_a_real_store(self):
        self.cli(
            "chat", "--db", self.path, input="I live in Oslo\n/skip 400\nI moved to Rome\n/quit\n"
        )
        self.assertEqual([record.content for record in self.memory.list()], ["I live in Oslo"])
