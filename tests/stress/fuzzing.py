"""Seeded nonsense for the parsers and for every argument. Only a HumanMemoryError may come out."""

import json
import random
import traceback
from collections import Counter
from contextlib import contextmanager, suppress
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from functools import cache, reduce
from pathlib import Path

from human_memory import HumanMemoryError
from human_memory.language import wordlists

_FRAGMENTS = (
    *"\0\t\n\r \"'`\\/:;,.!?-+*#%&@$^~|<>=_()[]{}",
    *"，。！？、“”「」（）…\u200b\u202e\ufeff\ud83d\u0301",
    *(
        "İ",
        "ß",
        "ﬃ",
        "㍿",
        "ﷺ",
        "²",
        "½",
        "٣",
        "１２",
        "Ⅻ",
        "👩‍👩‍👧",
        "𠮷",
        "\x85",
        "\u2028",
        "\x1b[2J",
    ),
    *("0", "00", "1", "12", "13", "24", "29", "31", "60", "99", "999", "0000", "9999", "9" * 30),
    *("2026-02-30", "9999-12-31", "0001-01-01", "2/29", "25:61", "1e999", "3.5", "12:00", "31st"),
    *("I", "my", "not", "in", "ago", "years", "days", "weeks", "months", "next", "last", "every"),
    *(
        "我",
        "不",
        "的",
        "了",
        "是",
        "年",
        "月",
        "日",
        "号",
        "点",
        "前",
        "后",
        "万",
        "亿",
        "十",
        "零",
        "半",
    ),
    *("I live in", "my name is", "我叫", "我住在", "password:", "密码是", "sk-", "http://", "```"),
    *("---\n", "\n\n", "\n# ", "\n- ", "User: ", "Assistant: ", "[[", "]]", "<b>", "%s", "{0}"),
)
TIMES = (
    *("2026-11-02T10:00", "2024-02-29T23:59:59.999999-12:00", "2026-12-31T00:00+14:00"),
    *("1000-01-01T00:00+23:59", "8999-12-31T23:59-23:59", "1969-12-31", "2101-02-01"),
)
_DEEP = reduce(lambda inner, _: [inner], range(5_000), [])
ODD_VALUES = (
    *(None, True, False, 0, 1, 2, -1, 2**31, 2**63 - 1, 2**63, 10**5000, 0.5, -0.0, 1e308),
    *(float("nan"), float("inf"), 1j, Decimal("0.5"), Decimal("sNaN"), b"bytes", bytearray(b"x")),
    *(
        "",
        " ",
        "\0",
        "a\0b",
        "\ud83d",
        "a\nb",
        "a\tb",
        "1",
        "%",
        "'; --",
        "香菜",
        "x" * 300,
        "x" * 5_000,
    ),
    *("1e999", "nan", "9" * 5_000, "²", "half_life", "half_life.event", "goal", "health", "hex"),
    *([], [None], [[]], [1], [1, 1, 2], [""], ["a", 1], [2**63], ("a",), {1, "a"}, range(3), _DEEP),
    *({}, {"content": None}, [{"content": 1}], [{1: 2}], [{"content": "a", "self": 1}], [10**5000]),
    *(object(), id, type, Path(), Path("odd"), date.min, date.max, datetime.min, datetime.max),
    *(datetime(2026, 1, 1, tzinfo=timezone(timedelta(microseconds=1))), timedelta(1), *TIMES),
)
_ODD_JSON = (
    *(None, True, 0, -1, 1, 2**63, 10**400, 1e308, 0.5, "", " ", "\0", "\ud83d", "x" * 5_000, "1"),
    *([], [None], [[]], [{}], [1, "a"], {}, {"a": None}, {"content": []}, *TIMES, "0000-00-00"),
)


class Escapes:
    """Whatever came out that was not a refusal: the first input for each place that raised."""

    def __init__(self):
        self.found, self.outcomes = {}, Counter()

    @contextmanager
    def watching(self, description):
        try:
            yield
        except HumanMemoryError as refusal:
            self.outcomes["refused"] += 1
            if not 0 < len(str(refusal)) < 1_000:
                self.found.setdefault(f"an unreadable refusal: {str(refusal)[:60]}", description)
        except Exception as error:  # noqa: BLE001 - these are what is being looked for
            places = traceback.extract_tb(error.__traceback__)
            last = [place for place in places if "human_memory" in place.filename][-1:] or places
            place = f"{Path(last[-1].filename).name}:{last[-1].lineno}"
            self.found.setdefault(f"{type(error).__name__} at {place}", description)
        else:
            self.outcomes["accepted"] += 1


@cache
def _vocabularies():
    """The words of each of the project's own lists, since those are what set its rules going."""
    paths = [Path(p) for p in sorted(wordlists.list_paths()) if Path(p).parent.name != "concepts"]
    lists = []
    for path in paths:
        lines = (ln for ln in path.read_text("utf-8").splitlines() if not ln.startswith("#"))
        words = [word.replace("_", " ") for line in lines for word in line.split()]
        lists.append(words or ["empty"])
    return lists


def text(chance, longest=14):
    sources = [_FRAGMENTS, *chance.sample(_vocabularies(), 2)]
    parts = [chance.choice(chance.choice(sources)) for _ in range(chance.randint(1, longest))]
    return chance.choice(("", " ", " ")).join(parts)


def mutated_bytes(chance, data):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice((0, 1, 1, 8, 200))
        noise = text(chance, 3).encode("utf-8", "surrogatepass")
        data[start:end] = chance.choice((b"", chance.randbytes(1), noise, data[start:end] * 3))
    return bytes(data[: chance.randrange(len(data) + 1)] if chance.random() < 0.1 else data)


def mutated_json(chance, value):
    """A copy in which a few parts, at any depth, are missing or of another type."""
    value = json.loads(json.dumps([value]))
    slots, pending = [], [value]
    while pending:
        holder = pending.pop()
        for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
            slots.append((holder, key))
            if isinstance(holder[key], (dict, list)):
                pending.append(holder[key])
    for holder, key in chance.sample(slots, min(len(slots), chance.randint(1, 3))):
        if isinstance(holder, dict) and chance.random() < 0.2:
            del holder[key]
        else:
            holder[key] = chance.choice((*_ODD_JSON, text(chance)))
    return value[0]


def mutated_file(chance, name, data):
    if name.endswith(".json") and chance.random() < 0.8:
        return json.dumps(mutated_json(chance, json.loads(data))).encode()
    if name.endswith(".jsonl") and chance.random() < 0.8:
        lines = data.splitlines()
        place = chance.randrange(len(lines))
        with suppress(ValueError):  # some samples have a broken line already
            lines[place] = json.dumps(mutated_json(chance, json.loads(lines[place]))).encode()
        return b"\n".join(lines)
    return mutated_bytes(chance, data)


def seeded(seed, count):
    """A generator for each case, so that any one can be run again alone."""
    return (random.Random(f"{seed} {number}") for number in range(count))
