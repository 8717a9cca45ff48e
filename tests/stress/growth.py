"""Long, repetitive input of the sorts that make a careless parser quadratic."""

from itertools import cycle


def _repeating(unit, opening=""):
    return lambda size: (opening + unit * (size // len(unit) + 1))[: size - 1] + "x"


def _numbered(*units):
    def make(size):
        numbered = zip(range(size), cycle(units))
        parts = (unit.format(n=n, han=chr(0x4E00 + n * 7919 % 20_000)) for n, unit in numbered)
        return "".join(parts)[:size]

    return make


_UNITS = (
    *("a", "A", "1", " ", "\n", ".", "!", "-", "*", "#", '"', "'", "(", "[", "{", "<", "`", "\\"),
    *(
        "我",
        "不",
        "十",
        "哈",
        "“",
        "（",
        "😀",
        "\u0301",
        "ﷺ",
        "a ",
        "1 ",
        "1.",
        "1-",
        "1/",
        "1:",
        "1,",
    ),
    *(
        "a.",
        "a_",
        "a=",
        "a@",
        "a:",
        "a\n",
        "a,",
        "a/",
        "Aa ",
        "- a\n",
        "# a\n",
        "> a\n",
        "```\n",
        "[[",
    ),
    *("not ", "very ", "I ", "and ", "but ", "my wife ", "my wife's ", "tomorrow ", "next "),
    *("I love ", "I am sad, ", "if ", "he said ", "forget ", "never mention ", "password ", "sk-"),
    *("明天", "非常", "我喜欢", "我妈的", "我很难过，", "但是", "如果", "他说", "别提", "密码是"),
    *("I live in Oslo. ", "我住在北京。", "User: hi\n", "2026-03-01\n", "http://a", "eyJa."),
    *("-----BEGIN PRIVATE KEY-----", "password: a1b2c3d4 ", "4111 ", "<b>", "<!--", "{{"),
)
SHAPES = {repr(unit): _repeating(unit, "I said ") for unit in _UNITS} | {
    "many words": _numbered("w{n}q "),
    "many characters": _numbered("{han}"),
    "many names": _numbered("My friend Ann{han} is called Bo{n}. "),
    "many rivals": _numbered("I live in Town{n}. ", "我住在{han}州。"),
    "many tastes": _numbered("I love dish{n}.\n\n", "我讨厌{han}菜。\n\n"),
    "many plans": _numbered("I must pay bill{n} tomorrow.\n\n", "I paid bill{n}.\n\n"),
    "many grudges": _numbered("I will never forgive Bo{n} for lying.\n\n", "I forgive Bo{n}.\n\n"),
    "many rules": _numbered("Never mention topic{n}.\n\n"),
    "many secrets": _numbered("My password is hunter{n}! "),
    "open front matter": _repeating("a: b\n", "---\n"),
    "a long key": lambda size: "---\na" + " " * size + "\n---\n",
    "a long list": lambda size: "---\na: [" + "', \"" * (size // 4) + "]\n---\n",
    "open JSON": _repeating('{"a":', "["),
    "broken JSON lines": _repeating('{"content": "a\n'),
    "a wide table": _repeating('"a",', "content,"),
}
