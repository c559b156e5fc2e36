import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inuit.base.mentions import NameMatcher
from inuit.base.spelling import is_alike


def found(name, text, *strangers, label=False):
    matcher = NameMatcher({name: [name]}, strangers)
    mentions = matcher.in_label(text) if label else matcher.in_text(text)
    return [f"{text[it.start : it.end]} {it.certainty.value}" for it in mentions]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Chloé", "Chloe and CHLOÉ", ["Chloe sure", "CHLOÉ sure"]),
        ("Chloe", unicodedata.normalize("NFD", "Chloé!"), ["Chloe\u0301 sure"]),
        ("Jürgen", "Juergen, Jurgen", ["Juergen sure", "Jurgen sure"]),
        ("Juergen", "Jürgen", ["Jürgen sure"]),
        ("Søren Weiß", "Soeren Weiss or Soren", ["Soeren Weiss sure", "Soren sure"]),
        ("Łukasz", "lukasz", ["lukasz sure"]),
        ("Anna-Lena", "Anna, Lena, Anna Lena, Annalena", ["Anna sure", "Lena sure", "Anna Lena sure", "Annalena sure"]),
        ("Ada (1a)", "Ada in 1a", ["Ada sure"]),
        ("Sean O'Brien", "O’Brien's turn", ["O’Brien sure"]),
        ("Zoltan", "Zol\u00adtan", ["Zol\u00adtan sure"]),
        ("Ada", "Canada, Adam, adapt", []),
        ("Ada", "Ada's idea, Adas Idee", ["Ada sure", "Ada sure"]),
        ("Jona", "Jonas sneezed", ["Jona unclear"]),
        ("Jonas", "Jona sneezed", []),
        ("Anna", "Anna-Lena and Marie-Anna", ["Anna unclear", "Anna unclear"]),
        ("Will", "What will happen", ["will unlikely"]),
        ("Will", "Will it freeze? Will thinks so. Is Will right?", ["Will unclear", "Will sure", "Will sure"]),
        ("Ute von Berg", "von hier", []),
        ("美玲", "今天美玲赢了", ["美玲 sure"]),
        ("Иван", "Иван и Иванов", ["Иван sure", "Иван unclear"]),
        ("7", "turn 7", []),
    ],
)  # fmt: skip
def test_a_name_is_found_as_people_type_it_and_not_in_other_words(name, text, expected):
    assert found(name, text) == expected


def test_a_name_within_someone_elses_is_theirs():
    assert found("Jona", "Jonas Idee", "Jonas") == ["Jona unclear"]
    assert found("Anna", "Anna-Lena beat Anna", "Anna-Lena") == ["Anna sure"]
    assert found("Ada", "Ada Schmidt", "Ada Schmidt") == []


@pytest.mark.parametrize(
    ("name", "label", "expected"),
    [
        ("Zoltán", "ZoltanVsBen", ["Zoltan sure"]),
        ("Zoltán", "finalzoltanben", ["finalzoltanben sure"]),
        ("Chloé", "chloe-ben_2", ["chloe sure"]),
        ("Ada", "canada-cup", ["canada unclear"]),
        ("Ada", "round1/ada2.jsonl", ["ada sure"]),
    ],
)
def test_a_label_may_run_words_together(name, label, expected):
    assert found(name, label, label=True) == expected


def test_a_whole_name_fits_better_than_a_word_of_one():
    matcher = NameMatcher({1: ["Ada"], 2: ["Ada Schmidt"], 3: ["Ben Schmidt"]})
    fits = [(set(it.best), set(it.possible)) for it in matcher.in_text("Ada; Ada Schmidt; Schmidt")]
    assert fits == [({1}, {1, 2}), ({2}, {2}), ({2, 3}, {2, 3})]


@given(st.text(min_size=1, max_size=12), st.text(max_size=40))
def test_mentions_of_any_name_lie_in_order_within_any_text(name, text):
    whole = f"{text} {name} {text}"
    ends = [0, *(at for it in NameMatcher({1: [name]}).in_text(whole) for at in it[:2]), len(whole)]
    assert ends == sorted(ends)


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Adda", "Ada", True),
        ("Max", "Maximilian", True),
        ("Meyer Ada", "Ada Meyer", True),
        ("Ada (1a)", "Ada Meyer", True),
        ("Eva", "Gus", False),
        ("Ben", "Bea", False),
        ("Ada Meyer", "Ada Schulz", False),
    ],
)
def test_a_name_that_was_put_right_is_like_the_old_one(one, other, alike):
    assert is_alike(one, other) == is_alike(other, one) == alike
