"""The optional chat model: what it may change, and every way that calling it can fail."""

import json
import os
import socket
from itertools import count

from human_memory import HumanMemoryError, Memory, appraise

from .model_server import KEY, LABELS, ModelTest, chat, error
from .support import NOW

GOOD = json.dumps(LABELS)
_numbers = count(1)


class ChatTest(ModelTest):
    prefix = "MEMORY_LLM_"

    def told(self, *script, words=None, **fields):
        """The receipt of a new memory. Another model name ends any pause."""
        number = next(_numbers)
        self.configure(MODEL=f"model-{number}")
        self.server.requests.clear()
        self.server.script[:] = script
        return self.memory.remember(words or f"Saw heron number {number}", at=NOW, **fields)

    def assert_refined(self, *script):
        receipt = self.told(*script)
        self.assertEqual((receipt.kind, receipt.notes), ("habit", []))

    def assert_fails(self, said, *script, calls=1):
        receipt = self.told(*script)
        stored = self.memory.get(receipt.id)
        self.assertEqual(stored.kind, appraise(stored.content, NOW).kind)
        self.assertRegex(receipt.notes[0], f"rules' result stands: .*{said}")
        self.assertNotIn(KEY, receipt.notes[0])
        self.assertEqual(len(self.server.requests), calls)


class Refining(ChatTest):
    def test_labels_cues_and_gist_are_applied(self):
        more = {"factors": {"novelty": 1}, "cues": ["zorblat", "蒹葭", 7], "gist": "A long\nwalk"}
        receipt = self.told(chat(LABELS | more), words="We walked along the river. " * 9)
        shown = self.memory.explain(receipt.id)
        self.assertEqual((shown.kind, shown.valence, shown.gist), ("habit", 0.5, "A long walk"))
        self.assertEqual((shown.factors["novelty"], shown.factors["impact"]), (1, 0.25))
        self.assertEqual(receipt.importance, shown.importance)
        self.assertEqual((self.found("zorblat"), self.found("蒹葭")), ([shown.content],) * 2)

    def test_an_annotation_survives_an_export_and_is_not_asked_for_again(self):
        more = {"cues": ["zorblat"], "claims": [{"says": "I now live in York", "quote": "York"}]}
        self.told(chat(LABELS | more), words="Keys in hand, hello York")
        self.memory.export(self.folder / "out.json")
        self.memory = self.open(self.folder / "new.db")
        self.memory.import_from(self.folder / "out.json")
        (hit,) = self.memory.recall("zorblat")
        self.assertIn("residence", [c.attribute for c in self.memory.explain(hit.id).claims])
        self.assertEqual((self.memory.annotate().done, len(self.server.requests)), (0, 1))

    def test_the_request_is_plain(self):
        self.configure(EXTRA='{"reasoning_effort": "none"}', API_KEY=KEY + "\n")
        self.told()
        (request,) = self.server.requests
        self.assertEqual(request.path, "/v1/chat/completions")
        self.assertEqual(
            set(request.body), {"model", "messages", "response_format", "reasoning_effort"}
        )
        self.assertEqual(request.headers["Authorization"], f"Bearer {KEY}")
        self.assertEqual(request.headers["Content-Type"], "application/json")
        self.assertRegex(request.headers["User-Agent"], "^human-memory/")
        self.configure(BASE_URL=self.server.url + "/v1beta/openai/", API_KEY="")
        self.told()
        self.assertEqual(self.server.requests[0].path, "/v1beta/openai/chat/completions")
        self.assertNotIn("Authorization", self.server.requests[0].headers)

    def test_hand_set_fields_boundaries_and_distress_outrank_it(self):
        self.assertEqual(self.told(kind="fact").kind, "fact")
        self.assertEqual(self.told(words="Never bring up my divorce").kind, "boundary")
        self.assertNotEqual(self.told(chat(LABELS | {"kind": "boundary"})).kind, "boundary")
        self.assertLess(self.memory.get(self.told(words="我不想活了").id).valence, 0)

    def test_a_restated_claim_replaces_unless_it_is_made_up(self):
        for home, words, says, quote, replaces in (
            ("I live in Leeds", "Keys in hand, hello York", "I now live in York", "hello York", 1),
            ("I live in Leeds", "Keys in hand, hello York", "I now live in Rome", "hello York", 0),
            ("I live in Leeds", "Keys in hand, hello York", "I now live in Rome", "Rome", 0),
            ("我住在上海", "钥匙到手，你好杭州", "我现在住在杭州", "你好杭州", 1),
            ("我住在上海", "钥匙到手，你好杭州", "我现在住在北京", "你好杭州", 0),
        ):
            with self.subTest(says=says, quote=quote):
                self.memory = self.open(profile=says + quote)
                (old,) = self.memory.remember_many([{"content": home, "at": "2025-01-01"}])
                answer = LABELS | {"claims": [{"says": says, "quote": quote}]}
                self.assertEqual(self.told(chat(answer), words=words).replaced, [old.id] * replaces)

    def test_the_same_words_are_asked_about_once(self):
        for day in ("2026-11-01", "2026-11-01", "2026-11-09"):
            self.assertEqual(self.memory.remember("Went for a swim", at=day).kind, "habit")
        self.assertEqual(len(self.server.requests), 1)

    def test_it_is_stored_first_and_a_late_answer_does_not_label_other_words(self):
        def reword(_):
            with Memory(self.path, models=False) as other:
                other.update(other.list()[0].id, content="My name is Ann")
            return chat(LABELS)

        self.assertEqual(self.memory.get(self.told(reword).id).kind, "identity")

    def test_secrets_are_masked_even_when_kept(self):
        receipt = self.told(words="my password is hunter2!xQ", keep_secrets=True)
        self.assertIn("hunter2", self.memory.get(receipt.id).content)
        self.assertIn("my password is [masked", self.sent())
        self.assertNotIn("hunter2", self.sent())

    def test_bulk_loads_and_models_false_call_nothing(self):
        self.memory.remember_many([{"content": "I like figs"}])
        with Memory(self.path, models=False) as memory:
            memory.listen("I like plums")
            self.assertRaises(HumanMemoryError, memory.annotate)
        self.assertEqual(self.server.requests, [])


class Answers(ChatTest):
    def test_json_is_found_in_what_models_wrap_it_in(self):
        wrong = json.dumps(LABELS | {"kind": "mood"})
        for content in (
            f"<think>maybe {wrong}</think>{GOOD}",
            f"maybe {wrong}</think>\n{GOOD}",
            f'Sure {{ok}} {{"a": 1}}:\n```json\n{GOOD}\n```',
            json.dumps(LABELS | {"gist": "``` </think> <think>"}),
        ):
            with self.subTest(content):
                self.assert_refined(chat(content))
        self.assert_refined(b"\n\n\n" + json.dumps(chat(GOOD)).encode())

    def test_an_unusable_answer_leaves_the_rules(self):
        for said, reply in (
            ("cut short", chat(GOOD, "length")),
            ("cut short", chat(GOOD, "content_filter")),
            ("cut short", chat("<think>" + GOOD)),
            ("empty", chat(None, reasoning_content=GOOD)),
            ("empty", chat("   ")),
            ("empty", {"choices": []}),
            ("empty", {"choices": [{"message": 3}]}),
            ("no JSON", chat('{"a":' * 5000)),
            ("kind must be", chat(LABELS | {"kind": [KEY]})),
            ("valence must be", chat(LABELS | {"valence": float("nan")})),
            ("arousal must be", chat(LABELS | {"arousal": KEY})),
            ("novelty must be", chat(LABELS | {"factors": {"novelty": 9}})),
            ("repeats the example", lambda r: chat(r.body["messages"][0]["content"])),
            ("other than an answer: busy", {"error": {"message": "busy"}}),
            ("other than an answer", b"<html>Sign in</html>"),
            ("over 16 MB", b" " * (17 << 20)),
        ):
            with self.subTest(said):
                self.assert_fails(said, reply)

    def test_json_mode_is_dropped_once_refused_and_other_processes_know(self):
        self.assert_refined(error(400, "response_format is not supported"))
        self.command("add", "I like figs")
        asked = ["response_format" in request.body for request in self.server.requests]
        self.assertEqual(asked, [True, False, False])


class Failures(ChatTest):
    def test_what_may_pass_is_retried_twice(self):
        for reply in (*map(error, (408, 409, 429, 500, 503)), chat("", "aborted")):
            self.assert_refined(reply)
        self.assert_refined(error(429, Retry_After="0.01"))
        self.assert_refined(error(429, Retry_After="Thu, 01 Jan 2015 00:00:00 GMT"))
        self.assert_fails("HTTP 503", *[error(503)] * 3, calls=3)

    def test_what_will_not_pass_is_not_retried(self):
        for said, reply in (
            ("check MEMORY_LLM_API_KEY", error(401, f"Incorrect API key: {KEY}")),
            ("no balance", error(402)),
            ("check MEMORY_LLM_BASE_URL", error(404)),
            ("HTTP 400: too long", error(400, "too long")),
            ("HTTP 400: bad field", (400, [{"error": {"message": "bad field"}}], {})),
            ("HTTP 429", error(429, "insufficient_quota")),
            ("HTTP 429", error(429, Retry_After="600")),
            ("HTTP 429", error(429, Retry_After="Fri, 01 Jan 2100 00:00:00 GMT")),
        ):
            with self.subTest(said):
                self.assert_fails(said, reply)

    def test_a_broken_connection(self):
        self.configure(TIMEOUT="0.49")  # too short for a retry
        self.assert_fails("closed the connection", None)
        self.assert_fails("closed the connection", (200, b"{", {"Content-Length": 99}))
        with socket.socket() as unanswered:
            unanswered.bind(("127.0.0.1", 0))
            self.configure(BASE_URL=f"http://127.0.0.1:{unanswered.getsockname()[1]}")
            self.assert_fails("(cannot use|no answer)", calls=0)

    def test_the_deadline_covers_silence_and_dripping(self):
        def dripping(opening, drop):
            def reply(request):
                request.wfile.write(opening)
                while not self.server.closing.wait(0.01):
                    request.wfile.write(drop)

            return reply

        self.configure(TIMEOUT="0.2")
        status = b"HTTP/1.0 200 OK\r\n"
        for opening, drop in ((b"", b""), (status + b"X-Slow: ", b"a"), (status + b"\r\n", b"\n")):
            self.assertIn("no answer within 0.2 s", self.told(dripping(opening, drop)).notes[0])

    def test_the_key_follows_no_redirect_and_loopback_takes_no_proxy(self):
        other = self.serve()
        other.verify_request = lambda *_: other.requests.append("connected")
        for status in (301, 302, 307, 308):
            self.assert_fails(f"redirected: {other.url}", error(status, Location=other.url))
        os.environ["http_proxy"] = other.url
        self.configure(BASE_URL=self.server.url + "/fresh")
        self.assert_refined()
        self.assertEqual(other.requests, [])

    def test_a_bad_setting_is_named_and_not_quoted(self):
        for name, value in (
            ("API_KEY", f"{KEY}\nx"),
            ("API_KEY", f"{KEY}密"),
            ("BASE_URL", KEY),
            ("BASE_URL", ""),
            ("BASE_URL", self.server.url.replace("//", f"//me:{KEY}@")),
            ("BASE_URL", f"{self.server.url}/v1?key={KEY}"),
            ("BASE_URL", self.folder.as_uri()),
            ("TIMEOUT", "nan"),
            ("EXTRA", "[1]"),
        ):
            with self.subTest(value):
                self.configure(BASE_URL=self.server.url, API_KEY=KEY, TIMEOUT="", EXTRA="")
                self.configure(**{name: value})
                self.assert_fails(self.prefix + name, calls=0)

    def test_a_failed_endpoint_is_paused_in_every_process_until_a_command_succeeds(self):
        self.told(error(401, "you said: heron"))
        self.assertIn("paused", self.command("add", "I like figs").stdout)
        self.assertEqual(len(self.server.requests), 1)
        state = (self.folder / "memory.db-annotate-state").read_text()
        self.assertFalse("heron" in state or KEY in state)
        self.assertEqual(self.memory.annotate().done, 2)
        self.assertEqual(self.memory.remember("I like plums").notes, [])

    def test_a_pause_runs_out_and_a_damaged_note_of_it_is_ignored(self):
        state = self.folder / "memory.db-annotate-state"
        for until in (1.0, 1e12, "soon"):
            self.told(error(401))
            state.write_text(json.dumps(json.loads(state.read_text()) | {"until": until}))
            self.assertEqual(self.memory.remember(f"I counted {until} figs").notes, [])

    def test_one_bad_answer_does_not_stop_the_rest_of_a_talk(self):
        self.server.script[:] = [chat("no")]
        diary = "I am allergic to peanuts. " * 9 + "\n\n" + "My sister lives in Oslo. " * 9
        kept = self.memory.listen(diary).kept
        self.assertEqual([bool(receipt.notes) for receipt in (kept[0], kept[-1])], [True, False])


class CatchingUp(ChatTest):
    def load(self, number):
        self.memory.remember_many({"content": f"Saw heron {n}"} for n in range(number))

    def test_it_resumes_and_never_asks_twice(self):
        self.load(6)
        steps = []
        self.memory.annotate(limit=2, progress=lambda *step: steps.append(step))
        self.assertEqual(steps, [(1, 2), (2, 2)])
        self.server.script[:] = [chat(LABELS), error(402)]
        self.assertRegex(self.command("annotate", code=1).stdout, "(?s)Annotated 1 .*402.*3 left")
        self.assertIn("Annotated 3", self.command("annotate").stdout)
        self.assertEqual(len(self.server.requests), 7)
        self.configure(MODEL="larger")
        done = [self.memory.annotate(again=again).done for again in (False, True, True)]
        self.assertEqual(done, [0, 6, 0])

    def test_memories_that_always_fail_hold_up_no_others(self):
        self.load(7)
        self.server.script[:] = [chat("no")] * 5
        self.assertIn("5 failures in a row", self.memory.annotate().failure)
        self.memory.annotate(limit=1)
        self.assertEqual(self.server.requests[-1].body["messages"][1]["content"], "Saw heron 5")

    def test_without_a_model_it_says_what_to_set(self):
        self.assertIn("MEMORY_LLM_BASE_URL", self.cli("annotate", code=1).stderr)
