"""Secrets are masked, and what only resembles one is left as written."""

import random
import unittest

from human_memory.language.secrets import mask

# Built from parts, so that no scanner takes them for real keys.
BODY = "aB3dE6gH9jK2" * 3
JWT = "eyJ" + "hbGciOiJIUzI1NiJ9." + "eyJ" + "zdWIiOiIxMjMifQ." + BODY
BEGIN, END = ("-----" + edge + " RSA PRIVATE" + " KEY-----" for edge in ("BEGIN", "END"))
LINES = "\n".join(["MIIEow" + "Ab1+" * 14] * 3)
CARD = "4111 " + "1111 1111 1111"

# The text with {} for the secret, the secret, and its kind.
SECRETS = [
    *(
        (frame, prefix + BODY, "api key")
        for prefix in ("sk-", "sk-ant-api03-", "ghp_", "github_pat_", "xoxb-", "AIza", "hf_")
        for frame in ("use {} for now.", "我的是{}，别外传", "it is {}.")
    ),
    ("aws id {}", "AKIA" + "QWERTYUIOPASDFGH", "api key"),
    ("cookie: {}", JWT, "token"),
    ("curl -H 'Authorization: Bearer {}' x", BODY, "token"),
    ("bot {}", "123456789:" + "AA" + BODY, "token"),
    ("here:\n{}\nthanks", f"{BEGIN}\n{LINES}\nAb==\n{END}", "private key"),
    ("cut off: {}", f"{BEGIN}\n{LINES}\nAb1", "private key"),
    ("{}\nand the rest was lost", f"{BEGIN}\n{LINES}", "private key"),
    ("the tail: {}", f"{LINES}\nAb==\n{END}", "private key"),
    ("postgres://ann:{}@db.example.com/app", "s3cr@t", "password"),
    ("redis://:{}@localhost", "opensesame", "password"),
    ("export STRIPE_SECRET={}", "wombat", "secret"),
    ("AWS_SECRET_ACCESS_KEY = {}", "wJal/" + BODY, "api key"),
    ("PGPASSWORD={} psql", "tiger", "password"),
    ('{{"user": "ann", "password": "{}"}}', "two words", "password"),
    ('{{"password":"{}"}}', "it's\\\"odd", "password"),
    ('{{"accessToken": "{}"}}', BODY, "token"),
    ("https://example.com/?api_key={}&page=2", BODY, "api key"),
    ("my password is {}", "hunter2", "password"),
    ("My password is {}.", "sunshine", "password"),
    ("my password is {}", "correct horse battery staple", "password"),
    ("the password for the guest wifi is {}, ok?", "Blue#Sky", "password"),
    ("I changed my password to {} today", "Tr0ub4dor&3", "password"),
    ("Password: {}", "letmein!", "password"),
    ("我的密码是{}，别告诉别人", "abc123", "password"),
    ("wifi密码{}", "88886666", "password"),
    ("密碼改成了：{}", "Qwe!2345", "password"),
    ("银行卡密码是{}", "六六八八九九", "password"),
    ("密码是{}", "１２３４５６", "password"),
    ("my PIN is {}", "4821", "pin"),
    ("pin码是{}", "0042", "pin"),
    ("seed phrase: {}", " ".join(["apple", "river", "stone"] * 4), "recovery phrase"),
    ("card {} 12 28", CARD, "card number"),
    ("卡号{}。", CARD.replace(" ", ""), "card number"),
    ("paid with {}", CARD.replace(" ", "-"), "card number"),
    ("amex {}", "3782 " + "822463 10005", "card number"),
    ("身份证号{}", "110105" + "19491231002X", "id number"),
    ("mine is {}", "219-" + "09-9999", "social security number"),
    ("SSN {}", "219" + "099999", "social security number"),
]
HARMLESS = [
    "fixed in 9fceb02d0ae598e95dc970b74767f19372d61af8",
    "request 550e8400-e29b-41d4-a716-446655440000",
    "order number " + CARD.replace(" ", ""),
    "订单号：" + CARD.replace(" ", ""),
    "not a card: 4111 1111 1111 1112",
    "call +1 415-555-0132 or 13800138000 or +86 138 0013 8000",
    "logged at 1762048800004",
    "I forgot my password again",
    "my password is too weak",
    "My password is expiring next week",
    "the password is in the drawer",
    "my password was stolen",
    "the password manager is 1Password",
    "我又忘了密码",
    "密码是我的生日",
    "密码太简单了",
    "the secret is butter",
    "Secret: practise daily",
    "the key is consistency",
    "max_token=4096",
    "API_KEY=$OPENAI_API_KEY",
    "password = input('Password: ')",
    "token = os.environ['TOKEN']",
    "api_key: <your key>",
    "we use sk-learn-compatible-estimators and a task-0123456789abcdefgh queue",
    "the bearer of bad news went for a spin 2024 style",
    "https://example.com:8080/ann@example.com",
    f"a key file starts with {BEGIN} as a rule",
]


class MaskTest(unittest.TestCase):
    def test_only_the_secret_is_replaced(self):
        for frame, secret, kind in SECRETS:
            with self.subTest(frame=frame, secret=secret):
                expected = frame.format(f"[masked: {kind}]")
                self.assertEqual(mask(frame.format(secret)), (expected, [kind]))
                self.assertEqual(mask(expected), (expected, []))

    def test_lookalikes_stay(self):
        for text in HARMLESS:
            with self.subTest(text):
                self.assertEqual(mask(text), (text, []))

    def test_each_kind_is_named_once_in_order(self):
        _, kinds = mask(f"PIN 1234, then {CARD}, PIN 9876")
        self.assertEqual(kinds, ["pin", "card number"])

    def test_masking_twice_changes_nothing(self):
        chance = random.Random(1)
        parts = [part for frame, secret, _ in SECRETS for part in (*frame.split(), secret)]
        parts += ["[masked: token]", '"', "\n", "\ud800", "²", "İ"]
        for _ in range(2000):
            text = chance.choice(["", " "]).join(chance.choices(parts, k=6))
            masked, _ = mask(text)
            self.assertEqual(mask(masked), (masked, []), text)
