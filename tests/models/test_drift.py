from hypothesis import given
from hypothesis import strategies as st

from pysim.models.drift import compare, words

NOTE = "Mei has not recorded 12 sparrows."


def test_compare_reports_detail_lost_if_any_word_is_missing():
    assert compare(NOTE, ["Mei", "12 sparrows"], "Mei recorded sparrows").lost == ["12 sparrows"]


def test_compare_ignores_inflections_and_stop_words():
    assert compare(NOTE, [], "A sparrow records in Cambridge", ["a", "in"]).added == ["Cambridge"]


def test_compare_splits_chinese_at_separators():
    drift = compare("小梅|錄|了|麻雀", ["小梅", "麻雀"], "學生|錄|了|麻雀")
    assert drift == (["小梅"], ["學生"])


@given(st.text())
def test_compare_reports_no_drift_for_identical_text(text):
    assert compare(text, words(text), text) == ([], [])
