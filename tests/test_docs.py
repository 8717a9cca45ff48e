"""The manual's examples run, its links lead somewhere, and its reference is current."""

import doctest
import inspect
import os
import re
import shlex
import unittest
from functools import cache

import human_memory
from human_memory.interfaces import reference
from human_memory.interfaces.cli.arguments import parse

from .support import ROOT, StoreTest

READMES = [ROOT / "README.md", ROOT / "README.zh-CN.md"]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@cache
def text_of(page):
    return (ROOT / page).read_text("utf-8")


def blocks(page, language):
    return [body for kind, body in FENCED.findall(text_of(page)) if kind == language]


def links(page):
    """(file, anchor) for each link within the project."""
    prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", text_of(page)))
    for target in re.findall(r"\]\(([^)\s:]+)\)", prose):
        name, _, anchor = target.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.+)", FENCED.sub("", text_of(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Examples(StoreTest):
    def follow(self, page):
        steps = re.split(r"^\$ human-memory ", "".join(blocks(page, "console")), flags=re.MULTILINE)
        self.assertGreater(len(steps), 1)
        for step in steps[1:]:
            command, _, shown = step.partition("\n")
            printed = self.cli(*shlex.split(command)).stdout
            matches = doctest.OutputChecker().check_output(shown, printed, LOOSELY)
            self.assertTrue(matches, f"{command} printed\n{printed}and {page} shows\n{shown}")

    def test_the_readme(self):
        self.follow("README.md")

    def test_the_chinese_readme(self):
        self.follow("README.zh-CN.md")

    def test_the_tutorial(self):
        self.follow("docs/tutorial.md")

    def test_each_readme_opens_with_the_demo_and_connects_an_assistant(self):
        for page in READMES:
            demo, _, setup, *_ = (
                shlex.split(line, comments=True) for line in blocks(page, "sh")[0].splitlines()
            )
            self.assertEqual(demo[:3], ["python", "memcli.py", "demo"])
            self.cli(*demo[2:])
            self.assertTrue((self.folder / "demo-map.html").exists())
            self.assertEqual(parse(setup[1:])[0].name, "setup")

    def test_the_python_page(self):
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        source = "".join(blocks("docs/python.md", "pycon"))
        examples = doctest.DocTestParser().get_doctest(source, {}, "python.md", None, 0)
        report = []
        runner = doctest.DocTestRunner(verbose=False, optionflags=LOOSELY)
        result = runner.run(examples, out=report.append)
        self.assertGreater(result.attempted, 0)
        self.assertEqual(result.failed, 0, "".join(report))


class Pages(unittest.TestCase):
    def test_every_link_leads_somewhere(self):
        broken = [
            f"{page.name}: {target.name}#{anchor}"
            for page in PAGES
            for target, anchor in links(page)
            if not target.exists() or (anchor and anchor not in anchors(target))
        ]
        self.assertEqual(broken, [])

    def test_each_readme_links_to_every_page(self):
        for readme in READMES:
            linked = {readme, *(target for target, _ in links(readme))}
            self.assertEqual([page.name for page in PAGES if page not in linked], [], readme.name)

    def test_the_reference_is_current(self):
        advice = "run: python -m human_memory.interfaces.reference > docs/reference.md"
        self.assertEqual(text_of("docs/reference.md"), reference.page(), advice)

    def test_the_python_page_names_every_call_and_field(self):
        members = inspect.getmembers(human_memory.Memory, inspect.isfunction)
        methods = [name for name, _ in members if not name.startswith("_")]
        values = (human_memory.Hit, human_memory.Receipt, human_memory.Appraisal)
        fields = [name for value in values for name in value.FIELDS]
        named = set(re.findall(r"`(\w+)[`(]", text_of("docs/python.md")))
        self.assertEqual({*methods, *fields, *human_memory.__all__} - named, set())

    def test_the_architecture_names_only_files_that_exist(self):
        paths = re.findall(r"`(\w+(?:/[\w./]*|\.py))`", text_of("ARCHITECTURE.md"))
        self.assertTrue(paths)
        for path in paths:
            self.assertTrue((ROOT / path).exists() or (ROOT / "human_memory" / path).exists(), path)
