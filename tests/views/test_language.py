import ast
import shutil
import string

import pytest

from inuit.views import messages
from inuit.views.messages.problems import PROBLEMS
from tests.stories import ROOT, copy_the_package, in_the_copy
from tools import generated

REFUSALS = {
    "Refusal",
    "Unreadable",
    "Illegal",
    "Impossible",
    "Conflict",
    "WrongCall",
    "Missing",
    "Forbidden",
    "Unavailable",
    "hint",
    "warning",
    "fault",
    "notice",
}


def gaps(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


def refusals_in_the_source():
    for path in (ROOT / "inuit").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            name = getattr(getattr(call, "func", None), "id", None) or getattr(
                getattr(call, "func", None), "attr", None
            )
            if (
                name in REFUSALS
                and call.args
                and isinstance(call.args[0], ast.Constant)
                and " " not in call.args[0].value
            ):
                yield call.args[0].value, {keyword.arg for keyword in call.keywords}


def test_no_code_is_worded_twice():
    parts = [it.MESSAGES for it in messages.modules()]
    assert sum(map(len, [*parts, PROBLEMS])) == len(messages.wordings() | PROBLEMS)


def test_every_refusal_has_words_and_gives_the_values_that_they_need():
    found = [(code, given) for code, given in refusals_in_the_source() if code != "%s"]
    assert len(found) > 150
    filled_in_later = {"player", "round", "table", "reason", "by"}
    for code, given in found:
        assert (
            None in given or gaps((messages.wordings() | PROBLEMS)[code]) <= given | filled_in_later
        ), code


@pytest.mark.parametrize("language", generated.TRANSLATED)
def test_every_message_has_a_translation_with_the_same_gaps(language):
    translated, english = generated.catalogue(language), generated.messages()
    assert [it.id for it in english if it.id and it.id not in translated] == []
    assert [it.id for it in translated if it.id and it.id not in english] == []
    for message in filter(lambda it: it.id, translated):
        pairs = (
            zip(message.id, message.string, strict=True)
            if message.pluralizable
            else [(message.id, message.string)]
        )
        for source, translation in pairs:
            assert translation, source
            assert gaps(source) == gaps(translation), source


@pytest.mark.parametrize("how", ["flag", "locale"])
def test_german_changes_the_words_and_never_json_or_sheets(inuit, sample, monkeypatch, how):
    same = (
        "replay game.jsonl --json",
        "export game.jsonl --format sheet",
        "export game.jsonl --format csv",
    )
    english = [inuit(line).stdout for line in same]
    flag = " --lang de" * (how == "flag")
    if how == "locale":
        monkeypatch.delenv("LANGUAGE")
        monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    assert "Ada würfelt die Axt und 4 Augen" in inuit("replay game.jsonl" + flag).stdout
    assert "keinen Zug 99" in inuit("replay game.jsonl --turn 99" + flag, status=2).stderr
    assert [inuit(line + flag).stdout for line in same] == english


def test_a_new_catalogue_is_a_new_language():
    copy_the_package()
    shutil.copy("inuit/base/locale/de.mo", "inuit/base/locale/nl.mo")
    assert "Weißer Würfel" in in_the_copy("rules --lang nl")
