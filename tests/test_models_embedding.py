"""The optional embedding model, and that without any model no connection is opened."""

import subprocess
import sys

from human_memory import HumanMemoryError

from .model_server import KEY, ModelTest, embeddings, error
from .support import ROOT, StoreTest

TARGET, QUERY = "The zorblat is in the shed", "Where is my quindle?"


class EmbeddingTest(ModelTest):
    prefix = "MEMORY_EMBED_"

    def load(self, number, *more):
        contents = [*more, *(f"Saw heron {n}" for n in range(number))]
        return self.memory.remember_many({"content": content} for content in contents)

    def best(self, query=QUERY):
        return next(iter(self.found(query)), None)


class Recalling(EmbeddingTest):
    def test_it_finds_by_meaning_alone_among_more_than_are_rescored(self):
        self.load(700, TARGET, "蒹葭在门口")
        self.assertEqual((self.best(), self.server.requests), (None, []))
        self.assertEqual(self.memory.embed().done, 702)
        self.assertEqual((self.best(), self.best("Where is my flumox?")), (TARGET, "蒹葭在门口"))
        self.assertIn("close in meaning", self.memory.recall(QUERY)[0].why)
        self.assertEqual(max(len(request.body["input"]) for request in self.server.requests), 32)
        self.assertEqual(self.sent().count(QUERY), 1)

    def test_it_follows_what_another_process_adds_rewords_and_deletes(self):
        first = self.load(300)[0]
        self.memory.embed()
        self.best()
        other = self.open()
        added = other.remember(TARGET)
        self.assertEqual(self.best(), TARGET)
        other.delete(added.id)
        self.assertNotEqual(self.best(), TARGET)
        other.update(first.id, content="A zorblat flew by")
        self.assertEqual(other.embed().done, 1)
        self.assertEqual(self.best(), "A zorblat flew by")
        other.delete(first.id, hard=True)
        self.assertNotEqual(self.best(), "A zorblat flew by")

    def test_profiles_are_sealed(self):
        self.load(20, TARGET)
        self.memory.embed()
        self.memory = self.open(profile="other")
        self.load(20)
        self.assertEqual(self.memory.embed(again=True).done, 20)
        self.assertNotEqual(self.best(), TARGET)
        self.assertEqual(self.open().recall(QUERY)[0].content, TARGET)

    def test_vectors_of_another_model_or_length_are_never_compared(self):
        self.load(20, TARGET)
        self.memory.embed()
        self.configure(MODEL="larger")
        self.assertIsNone(self.best())
        self.assertEqual((self.memory.embed().done, self.best()), (21, TARGET))
        self.server.usual = lambda request: embeddings(request.body["input"], 611)
        self.memory = self.open()
        self.assertIsNone(self.best())
        self.assertEqual((self.memory.embed().done, self.best()), (21, TARGET))

    def test_a_dead_endpoint_is_tried_once_and_recall_goes_on(self):
        self.load(20, TARGET)
        self.memory.embed()
        self.server.requests.clear()
        self.server.usual = error(401, KEY)
        self.assertEqual(self.best("shed"), TARGET)
        self.assertIn(TARGET, self.command("recall", "shed").stdout)
        self.assertRegex(self.memory.remember("I like figs").notes[0], "no vector yet: paused.*401")
        self.assertEqual(len(self.server.requests), 1)
        self.assertNotIn(KEY, self.command("embed", code=1).stderr)

    def test_secrets_are_masked_in_queries_and_in_memories_that_keep_them(self):
        self.memory.remember("my password is hunter2!xQ", keep_secrets=True)
        self.memory.embed(again=True)
        self.memory.recall("我的密码是hunter2!xQ")
        self.memory.context("the password is hunter2!xQ")
        self.assertEqual((self.sent().count("[masked"), self.sent().count("hunter2")), (4, 0))


class Embedding(EmbeddingTest):
    def test_it_resumes_and_never_asks_twice(self):
        self.load(70)
        self.server.script[:] = [self.server.usual] * 2 + [error(402)]
        self.assertRegex(self.command("embed", code=1).stdout, "(?s)Embedded 32 .*402.*38 left")
        self.assertEqual(vars(self.memory.embed(limit=8))["left"], 30)
        self.assertEqual([self.memory.embed().done for _ in range(2)], [30, 0])
        self.server.requests.clear()
        for _ in range(2):
            self.memory.remember("I like figs")
        self.assertEqual(len(self.server.requests), 1)

    def test_items_out_of_order_and_without_a_first_index(self):
        def reply(request):
            first, *rest = embeddings(request.body["input"])["data"]
            return {"data": [{"embedding": first["embedding"]}, *reversed(rest)]}

        self.server.usual = reply
        self.load(20, "First", TARGET)
        self.memory.embed()
        self.assertEqual(self.best(), TARGET)

    def test_batches_and_texts_are_halved_until_they_fit(self):
        def reply(request):
            texts = request.body["input"]
            if max(map(len, texts)) > 300:
                return error(500, "input is too large to process")
            refused = len(texts) > 5 or "Refused" in texts
            return error(400) if refused else embeddings(texts)

        self.server.usual = reply
        self.load(20, "Refused", "很长" * 900)
        result = self.memory.embed()
        self.assertEqual((result.ok, result.done, result.left), (False, 21, 1))

    def test_bad_vectors_are_not_stored(self):
        bad = ([], [0, 0], [1, float("nan")], [1, 10**400], ["1"], [[1.0]], "AAAA", None)
        replies = [{"data": [{"embedding": numbers}]} for numbers in bad]
        replies += [{"data": []}, {"data": [3]}, {}, embeddings("ab"), [{"embedding": [[1]]}]]
        for number, reply in enumerate(replies):
            self.server.script[:] = [reply]
            self.assertIn("no vector yet", self.memory.remember(f"Fig {number}").notes[0], reply)
        self.assertEqual(self.memory.embed().done, len(replies))

    def test_starting_over_drops_nothing_while_the_model_is_down(self):
        self.load(20)
        self.memory.embed()
        self.server.script[:] = [error(404)]
        self.assertRaises(HumanMemoryError, self.memory.embed, again=True)
        self.assertEqual(self.memory.embed().done, 0)


class NothingConfigured(StoreTest):
    def test_no_connection_is_opened(self):
        program = (
            "import sys\n"
            "sys.addaudithook(lambda event, _: event.startswith('socket.') and print(event))\n"
            "from human_memory import Memory\n"
            "with Memory() as m:\n"
            "    m.remember('I live in Oslo'), m.listen('我讨厌香菜'), m.context('Oslo')\n"
            "    print(len(m.recall('Oslo')), any('providers' in name for name in sys.modules))"
        )
        done = subprocess.run(
            [sys.executable, "-c", program], env=self.environment(), cwd=ROOT, capture_output=True
        )
        self.assertEqual(done.stdout.split(), [b"1", b"False"], done.stderr)
