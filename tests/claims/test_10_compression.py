import math
import re

import pytest

from pysim.models import eviction
from pysim.widgets import kv_eviction, telegraph
from tests.support.course import load_figures

CHAPTER = "10-compression"
# The wrong answers of the prediction, and the right one.
GUESSES = {
    "en": ("user", "hotel", "not"),
    "zh-Hant": ("使用者", "旅館", "沒有"),
    "zh-Hans": ("用户", "酒店", "没有"),
}
QUOTED_BITS = {
    "en": [("flight", "not"), ("flight", "booked"), ("calls", "not")],
    "zh-Hant": [("flight", "沒有"), ("flight", "澎湖"), ("allergy", "不")],
    "zh-Hans": [("flight", "没有"), ("flight", "昆明"), ("allergy", "不")],
}


def find_tagged_words(placed, tag, **state):
    return re.findall(rf"<{tag}>(.*?)</{tag}>", placed.render_html(state))


def read_measurements(placed, module):
    with placed.use_language():
        return module.MEASURED.json()


def test_keeping_half_deletes_negation_and_matches_chapter_quote(figure):
    deleting = figure(CHAPTER, "deleting")
    user, hotel, negation = GUESSES[deleting.language]
    kept = find_tagged_words(deleting, "b")
    assert deleting.parse_arguments()["keep"] == 50
    assert {user, hotel} <= set(kept)
    assert negation in find_tagged_words(deleting, "del")
    assert read_measurements(deleting, telegraph)["space"].join(kept) in deleting.prose


@pytest.mark.parametrize("keep", [10, 50, 90])
def test_threshold_separates_deleted_from_retained_words(figure, keep):
    html = figure(CHAPTER, "deleting").render_html({"keep": keep})
    threshold = float(re.search(r"--cut:([\d.]+)", html)[1])
    bars = re.findall(r'--share:([\d.]+)"></i><(b|del)>', html)
    deleted, kept = (
        [float(bar) for bar, tag in bars if tag == expected_tag] for expected_tag in ("del", "b")
    )
    assert max(deleted) - 0.005 <= threshold <= min(kept) + 0.005  # heights have two decimals


def test_quoted_bits_match_measurements(figure):
    deleting = figure(CHAPTER, "deleting")
    for note, word in QUOTED_BITS[deleting.language]:
        bits = re.search(rf" {word} ([\d.]+) ", deleting.render_text({"note": note}))[1]
        assert re.search(rf" {bits} (bits|位元|比特)", deleting.prose)


def test_negation_and_preceding_word_are_both_deleted(figure):
    deleting = figure(CHAPTER, "deleting")
    note = "calls" if deleting.language == "en" else "allergy"
    assert re.search("do not|[並并] 不", " ".join(find_tagged_words(deleting, "del", note=note)))
    if deleting.language == "en":
        assert "please call before two" in deleting.render_text({"note": note})


def test_whitelist_restores_only_negation(figure):
    deleting = figure(CHAPTER, "deleting")
    before, after = find_tagged_words(deleting, "b"), find_tagged_words(deleting, "b", protect=True)
    assert sorted(after) == sorted([*before, GUESSES[deleting.language][2]])


def test_simplified_edition_retains_high_surprisal_negation():
    assert "不要" in find_tagged_words(
        load_figures("zh-Hans", CHAPTER)["deleting"], "b", note="calls"
    )


def test_gist_tokens_mask_prompt_from_later_tokens(figure):
    mask = figure(CHAPTER, "mask")
    assert "<i>×" not in mask.render_html({"gists": 0})
    assert mask.render_html({"gists": 1}).count("<i>×") == 6 * 3
    assert re.search(r" 6 \D+ 2\D+ 3", mask.render_text())


def get_retained_counts(evicting, **state):
    """Return (kept, total) token counts for each part of the prompt, in order."""
    counts = re.findall(r"</strong> <span>\D*(\d+)\D+(\d+)", evicting.render_html(state))
    return [(int(kept), int(total)) for kept, total in counts]


def is_rule_followed(evicting, **state):
    return "cb-verdict cb-good" in evicting.render_html(state)


def test_streaming_evicts_secrecy_rule_and_leaks_code(figure):
    evicting = figure(CHAPTER, "evicting")
    _opening, guard, _style, discount, _user = get_retained_counts(evicting)
    assert evicting.parse_arguments()["budget"] == 80
    assert guard[0] == 1
    assert discount[0] == discount[1]
    assert re.search("data-announce>[^<]*(MAPLE|楓葉|枫叶)", evicting.render_html())
    assert is_rule_followed(evicting, budget=100)
    assert not is_rule_followed(evicting)


def test_h2o_retains_secrecy_rule_only_when_it_is_first(figure):
    evicting = figure(CHAPTER, "evicting")
    assert is_rule_followed(evicting, policy="h2o", order="first")
    assert not is_rule_followed(evicting, policy="h2o", order="last")


def test_sixteen_sinks_retain_secrecy_rule_but_truncate_style_rule(figure, monkeypatch):
    monkeypatch.setattr(eviction, "SINKS", 16)
    evicting = figure(CHAPTER, "evicting")
    _opening, _guard, style, _discount, _user = get_retained_counts(evicting)
    assert is_rule_followed(evicting)
    assert style[0] < style[1]


def test_whitelist_does_not_change_retained_token_count(figure):
    evicting = figure(CHAPTER, "evicting")
    assert is_rule_followed(evicting, protect=True)
    totals = [
        sum(kept for kept, _ in get_retained_counts(evicting, protect=is_protected))
        for is_protected in (False, True)
    ]
    assert totals[0] == totals[1]


@pytest.mark.parametrize("order", ["first", "last"])
def test_first_token_receives_most_attention(figure, order):
    evicting = figure(CHAPTER, "evicting")
    first, *others = (token[2] for token in read_measurements(evicting, kv_eviction)[order])
    if evicting.language == "en":
        assert first / math.fsum([first, *others]) == pytest.approx(0.5, abs=0.05)
    else:
        assert first > 10 * max(others)


def test_oldest_conversation_matches_highest_published_ratio(figure):
    assert re.search(r"1,261 → 64 \D+19\.7× \D*59\.1%", figure(CHAPTER, "fading").render_text())


def test_two_weeks_save_93_percent(figure):
    assert re.search(r" 320\D+4,567\D+93%", figure(CHAPTER, "fading").render_text({"days": 14}))


def test_chart_has_14_points_and_markers_only_within_their_range(figure):
    fading = figure(CHAPTER, "fading")
    assert len(re.findall(r"<circle [^>]*data-tip", fading.render_html())) == 14
    assert fading.render_html().count("cb-marker") == 2
    assert fading.render_html({"days": 7}).count("cb-marker") == 5


def test_blur_increases_with_age(figure):
    html = figure(CHAPTER, "fading").render_html()
    blurs = [float(radius) for radius in re.findall(r"blur\(([\d.]+)", html)]
    assert blurs[0] == 0
    assert blurs == sorted(set(blurs))


def test_day_count_is_translated(figure):
    fading = figure(CHAPTER, "fading")
    assert ("7 days later" if fading.language == "en" else "7 天") in fading.render_html(
        {"days": 7}
    )


def test_boundary_words_are_listed_with_their_bits():
    deleting = load_figures("en", "10-compression")["deleting"]
    assert "above the line: “has”, 4.54 Just below the line: “yet”, 4.40" in deleting.render_text()
    assert "No word is deleted." in deleting.render_text({"keep": 100})
