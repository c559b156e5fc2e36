"""The manual's examples run, and what is made from the code is current."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from inuit.cli.main import main
from tests import generated
from tests.stories import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("events/*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [it for it in PAGES if "```console" in text_of(it)], ids=lambda it: it.name
)
def test_each_example_prints_what_the_page_shows(inuit, page):
    """A block with a file's name is saved as that file. Shown lines must come in their order."""
    for kind, name, block in re.findall(
        r"^```(\w+) ?(\S*)\n(.*?)^```$", text_of(page), re.S | re.M
    ):
        if name:
            Path(name).write_text(block, encoding="utf-8")
        for example in block.split("$ inuit ")[1:] if kind == "console" else ():
            command, *shown = example.splitlines()
            printed = iter(inuit(command).output.splitlines())
            for line in shown:
                pattern = re.escape(line.strip()).replace(r"\.\.\.", ".*")
                assert any(re.fullmatch(pattern, it.strip()) for it in printed), (command, line)


def test_the_python_examples():
    result = doctest.testfile(str(ROOT / "docs/programming.md"), module_relative=False)
    assert (result.failed, result.attempted > 5) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda it: it.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text_of(page)):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            assert anchor in [
                it.lower().replace(" ", "-") for it in re.findall("^#+ (.*)", text_of(path), re.M)
            ]


def test_generated_files_are_current():
    stale = [
        path.name for path, content in generated.files().items() if path.read_bytes() != content
    ]
    assert stale == [], "run: make generated"


def test_every_help_has_an_example_that_parses():
    for context in generated.commands():
        examples = re.findall(r"^  inuit (.*?)(?: [|>].*)?$", context.command.epilog, re.M)
        assert examples, context.command_path
        for example in examples:
            command, words = main, shlex.split(example)
            while hasattr(command, "get_command"):
                command = command.get_command(context, words.pop(0))
            command.make_context("inuit", words)


def test_the_shell_completes_commands_and_files(inuit, monkeypatch):
    assert "_INUIT_COMPLETE" in inuit("completion bash").stdout
    for words, expected in [("inuit rep", "plain,replay"), ("inuit replay ga", "file,ga")]:
        for key, value in {
            "_INUIT_COMPLETE": "bash_complete",
            "COMP_WORDS": words,
            "COMP_CWORD": str(words.count(" ")),
        }.items():
            monkeypatch.setenv(key, value)
        assert inuit("").stdout.strip() == expected
