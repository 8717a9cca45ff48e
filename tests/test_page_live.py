"""The live page, served by a real `serve` on loopback."""

import json
from contextlib import closing
from http.client import HTTPConnection

from .test_http import ServerTest
from .test_page import HOSTILE
from .test_page_views import PageTest

TABLE = "content,at\nI am allergic to shellfish,2026-03-01\n我讨厌香菜,2026-03-02\n"


class Routes(ServerTest):
    def send(self, path, body=b"", method="POST"):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body, {"Authorization": f"Bearer {self.token}"})
            response = connection.getresponse()
            self.headers, self.body = response.headers, response.read().decode()
            return response.status

    def test_only_operations_offered_to_the_page_and_only_by_post(self):
        self.serve()
        for name in ("map", "demo", "import_from", "restore", "backup", "serve", "nothing"):
            self.assertEqual(self.send(f"/api/{name}", b'{"path": "x"}'), 404)
        self.assertEqual(self.send("/api/delete?id=1", method="GET"), 405)
        self.assertEqual(self.send("/"), 405)
        self.assertEqual(self.send("/elsewhere"), 404)

    def test_bad_input_is_named(self):
        self.serve()
        for body in (b"{bad", b"[]", b"null", b"\xff", b"[" * 100_000):
            self.assertEqual(self.send("/api/remember", body), 400)
            self.assertIn("JSON object", self.body)
        self.assertEqual(self.send("/api/stars", b'{"ids": ["x"]}'), 400)
        self.assertEqual(self.send("/api/pin", b'{"id": 7}'), 404)
        self.assertEqual(self.send("/download?format=../x"), 400)

    def test_the_page_runs_only_its_own_script_and_never_holds_the_token(self):
        self.serve()
        self.assertEqual(self.send("/", method="GET"), 200)
        self.assertRegex(
            self.headers["Content-Security-Policy"], "^default-src 'none'; script-src 'sha"
        )
        self.assertNotIn("unsafe", self.headers["Content-Security-Policy"])
        self.assertNotIn(self.token, self.body)

    def test_an_upload_names_no_path_leaves_no_file_and_adds_nothing_twice(self):
        (self.folder / "mine.csv").write_text("content\nI keep a zebra\n")
        self.serve()
        for name in ("table.csv", "table.csv", "../mine.csv", self.folder.as_posix() + "/mine.csv"):
            self.assertEqual(self.send(f"/upload?name={name}&path=mine.csv", TABLE.encode()), 200)
            self.assertNotIn("-transfers", self.body)
        self.assertEqual(self.memory.stats().total, 2)
        self.assertEqual((self.folder / "mine.csv").read_text(), "content\nI keep a zebra\n")
        self.assertEqual(self.send("/download"), 200)
        self.assertEqual([*self.folder.glob("*-transfers/*"), *self.folder.glob("exports")], [])

    def test_a_new_server_clears_what_a_killed_one_left(self):
        left = self.folder / "memory.db-transfers" / "0123"
        left.mkdir(parents=True)
        (left / "diary.md").write_text("I keep a zebra")
        self.serve()
        self.assertEqual(list(left.parent.iterdir()), [])


class Live(PageTest, ServerTest):
    def visit(self, *contents):
        for words in contents:
            self.memory.remember(words)
        self.serve()
        self.browser.open(f"http://127.0.0.1:{self.port}/?token={self.token}&lang=en")

    def choose(self, id):
        self.view("list")
        self.browser.click(f"#list [name=memory-{id}]")

    def act(self, selector, message):
        self.browser.run("fill(byId('toast'))")
        self.browser.click(selector)
        self.browser.shows("#toast", message)

    def undo(self):
        self.browser.click("#toast [name=undo]")
        self.browser.shows("#toast", "Undone")

    def expect_refusal(self):
        """The browser itself logs each refused request."""
        self.browser.drawn()
        self.assertIn("400", self.browser.problems.pop())

    def test_add_from_the_empty_page_and_undo(self):
        self.visit()
        self.browser.click("#empty [name=add]")
        self.browser.enter("[name=content]", "   ")
        self.browser.click("[name=save]")
        self.browser.shows("[role=alert]", "content")
        self.expect_refusal()
        self.browser.enter("[name=content]", "我讨厌香菜")
        self.browser.enter("[name=tags]", "吃，food")
        self.act("[name=save]", "Remembered")
        self.browser.shows("#detail", "我讨厌香菜")
        self.assertEqual(self.memory.get(1).tags, ["吃", "food"])
        self.undo()
        self.assertEqual(self.memory.list(), [])

    def test_edit_sends_only_what_changed_and_undoes(self):
        self.visit("Dentist on\nMonday")
        self.choose(1)
        self.browser.click("[name=edit]")
        self.browser.enter("[name=content]", "Optician on Friday")
        self.act("[name=save]", "Updated")
        self.assertEqual(self.found("optician"), ["Optician on Friday"])
        self.assertEqual(self.memory.explain(1).set_by_hand, [])
        self.undo()
        self.assertEqual(self.memory.get(1).content, "Dentist on\nMonday")

    def test_pin_sleep_resolve_and_delete_each_undo(self):
        self.visit("I can never forgive Tom for lying to me")
        self.choose(1)

        def standing():
            (record,) = self.memory.list() or self.memory.list(status="deleted")
            return record.pinned, record.status, record.resolved

        for name, message, expected in (
            ("pin", "Pinned", (True, "active", False)),
            ("sleep", "Put to sleep", (False, "dormant", False)),
            ("resolve", "Resolved", (False, "active", True)),
            ("delete", "Deleted", (False, "deleted", False)),
        ):
            self.act(f"#detail [name={name}]", message)
            self.assertEqual(standing(), expected)
            self.undo()
            self.assertEqual(standing(), (False, "active", False))

    def test_wake_and_restore(self):
        self.memory.sleep(self.memory.remember("I like tea").id)
        self.memory.delete(self.memory.remember("I keep a zebra").id)
        self.visit()
        self.choose(1)
        self.act("#detail [name=wake]", "Woken")
        self.view("manage")
        self.act("[name=restore]", "Restored")
        self.assertEqual([record.status for record in self.memory.list()], ["active"] * 2)

    def test_search_is_recall_reaches_the_undrawn_and_strengthens_nothing(self):
        self.memory.remember("I hate coriander", at="2020-01-01")
        self.visit("Parcel came")
        self.browser.run("ask('snapshot', {stars: 1}).then(load).then(() => sky.forget())")
        self.browser.enter("#search", "香菜")
        self.browser.shows("#summary", "Found but not drawn: 1")
        self.choose(1)
        self.assertTrue(self.browser.text("#list .why"))
        self.browser.shows("#detail", "History")
        self.assertEqual(self.memory.get(1).status, "dormant")

    def test_a_setting_takes_effect_at_once_and_a_bad_one_is_put_back(self):
        self.visit("Had noodles for lunch")
        before = self.browser.run("model.stars[0].strengths[4]")
        self.view("manage")
        self.browser.enter("[name='half_life.event']", "300")
        self.browser.until(f"model.stars[0].strengths[4] > {before}")
        self.browser.until("document.querySelector('.altered')")
        self.browser.enter("[name='half_life.event']", "-1")
        self.browser.shows("#toast", "half_life.event")
        self.expect_refusal()
        self.assertEqual(self.browser.run("document.querySelector('.altered input').value"), "300")
        self.act("[data-card$=half_life] [name=reset]", "Saved")
        self.assertEqual(self.memory.config("half_life.event")[0].value, 10)

    def test_import_then_download(self):
        (self.folder / "table.csv").write_text(TABLE, "gb18030")
        self.visit()
        self.view("manage")
        self.browser.enter("[name=encoding]", "gb18030")
        self.browser.upload("[name=file]", self.folder / "table.csv")
        self.browser.shows("#import-report", "Kept 2 memories")
        self.browser.until("model.total === 2 && byId('manage').ariaBusy === 'false'")
        saved = self.browser.download("[name=download]", self.folder / "downloads")
        self.assertEqual(saved.name, "memories.json")
        self.assertIn("我讨厌香菜", json.dumps(json.loads(saved.read_bytes()), ensure_ascii=False))

    def test_an_import_can_be_told_the_order_of_dates_and_who_i_am(self):
        chat = self.folder / "chat.txt"
        chat.write_text("1/2/26, 9:30 - Ann: I live in Oslo\n1/2/26, 9:31 - Bo: ok\n")
        self.visit()
        self.view("manage")
        self.browser.enter("[name=dates]", "day-first")
        self.browser.enter("[name=me]", "Ann")
        self.browser.upload("[name=file]", chat)
        self.browser.shows("#import-report", "Kept 1 memory")
        self.assertEqual([(m.speaker, m.at.month) for m in self.memory.list()], [("user", 2)])
        self.assertEqual(self.browser.run("document.querySelector('[name=me]').value"), "Ann")

    def test_hostile_words_are_text(self):
        self.visit(*HOSTILE)
        self.assert_hostile_words_are_text()

    def test_a_stopped_server_is_reported_and_the_typing_kept(self):
        self.visit()
        self.stop(self.process)
        self.browser.click("#add")
        self.browser.enter("[name=content]", "I like tea")
        self.browser.click("[name=save]")
        self.browser.shows("[role=alert]", "does not answer")
        self.assertEqual(self.browser.run("document.forms[0].content.value"), "I like tea")
        self.assertIn("ERR_CONNECTION", self.browser.problems.pop())
