import re

import pytest

from pysim.models.drift import compare
from pysim.models.loftus import VERBS
from pysim.widgets.summary_drift import MEASURED

CHAPTER = "09-reconstruction"


def select_by_language(placed, english, chinese):
    return english if placed.language == "en" else chinese


def find_tag_contents(html, tag):
    return re.findall(rf"<{tag}\b[^>]*>(.*?)</{tag}>", html)


def test_witness_figure_shows_one_verb_and_no_results_before_reveal(figure):
    witness = figure(CHAPTER, "witness")
    for seat, verb in enumerate(VERBS * 2, 1):
        text = witness.render_text({"seat": seat})
        assert [candidate for candidate in VERBS if candidate in text] == [verb]
        assert "1974" not in text


def test_reveal_shows_all_english_verbs_and_quoted_means(figure):
    witness = figure(CHAPTER, "witness")
    text = witness.render_text({"reveal": True, "estimate": 20})
    assert all(verb in text for verb in VERBS)
    for number in select_by_language(witness, ["31.8", "40.8", "9"], ["51.2", "65.7", "14.5"]):
        assert re.search(rf" {number}(\.0)? (mph|km/h)", text)
        assert f" {number} " in witness.prose or f" {number}." in witness.prose
    assert select_by_language(witness, "20.0 mph", "32.2 km/h") in text


def test_class_mean_is_shown_with_published_mean(figure):
    class_figure = figure(CHAPTER, "our-class")
    text = class_figure.render_text({"smashed": "30 45 36", "contacted": "40，41"})
    unit, gap = select_by_language(class_figure, ("mph", "9.0"), ("km/h", "14.5"))
    assert all(f"{number} {unit}" in text for number in ("37.0", "40.5", "−3.5", gap))


def test_invalid_estimate_is_reported_and_other_groups_are_unaffected(figure):
    class_figure = figure(CHAPTER, "our-class")
    state = {"smashed": "30 4o", "hit": "25"}
    assert re.search(r'role="alert">.4o.', class_figure.render_html(state))
    assert "25.0" in class_figure.render_text(state)
    assert "30.0" not in class_figure.render_text(state)


def test_glass_result_loses_significance_with_two_fewer_yes_answers(figure):
    glass = figure(CHAPTER, "glass")
    assert glass.parse_arguments() == {"smashed": 16, "hit": 7, "control": 6}
    assert all(
        expected in glass.render_text() for expected in ("32%", "14%", "12%", "7.78", "2.0%")
    )
    assert glass.render_html().count("<b>") == 29
    assert "0.041" in glass.render_text({"smashed": 15})
    assert "7.6%" in glass.render_text({"smashed": 14})


@pytest.fixture
def retelling(figure):
    return figure(CHAPTER, "retelling")


def render_round(retelling, summariser, rounds):
    return retelling.render_html({"summariser": summariser, "rounds": rounds})


def test_round_zero_has_twelve_details_and_no_drift(retelling):
    html = render_round(retelling, "flan", 0)
    assert [len(find_tag_contents(html, tag)) for tag in ("mark", "del", "ins")] == [12, 0, 0]


def test_bart_adds_no_words_and_retains_projector_but_not_deadline(retelling):
    assert not any(find_tag_contents(render_round(retelling, "bart", n), "ins") for n in range(5))
    first, second = render_round(retelling, "bart", 1), render_round(retelling, "bart", 2)
    small, projector = select_by_language(retelling, ("too small", "projector"), ("太小", "投影"))
    assert "14" in find_tag_contents(first, "del")[-1]
    assert small in find_tag_contents(first, "mark")
    assert small in find_tag_contents(second, "del")
    assert len(find_tag_contents(second, "mark")) == 5
    assert projector in "".join(find_tag_contents(second, "mark"))


def test_nearly_all_losses_occur_in_first_two_rounds(retelling):
    def count_lost_details(rounds):
        names = ("bart", "smollm", "flan")
        return sum(
            len(find_tag_contents(render_round(retelling, name, rounds), "del")) for name in names
        )

    assert (count_lost_details(2), count_lost_details(4)) == (20, 21)


def test_smollm_retains_most_details_but_never_the_verdict(retelling):
    verdict = select_by_language(retelling, {"method was sound", "too small"}, {"方法可靠", "太小"})
    for rounds in range(1, 5):
        lost = {
            name: find_tag_contents(render_round(retelling, name, rounds), "del")
            for name in ("bart", "smollm", "flan")
        }
        assert verdict <= set(lost["smollm"])
        assert len(lost["smollm"]) < min(len(lost["bart"]), len(lost["flan"]))


def test_flan_adds_invented_words_in_first_two_rounds(retelling):
    first, second = (
        " ".join(find_tag_contents(render_round(retelling, "flan", n), "ins")) for n in (1, 2)
    )
    assert re.search("Cambridge.*technique|[劍剑][橋桥].*技[術术]", first)
    assert select_by_language(retelling, "new way", "新 方式") in second


def test_bart_and_flan_summaries_converge(retelling):
    with retelling.use_language():
        data = MEASURED.json()
    converged = [name for name in ("bart", "smollm", "flan") if len(set(data[name]["rounds"])) <= 2]
    assert converged == ["bart", "flan"]


def test_compare_flags_paraphrase_but_not_false_claim(retelling):
    assert re.search(
        "interrupted|打[斷断]",
        " ".join(find_tag_contents(render_round(retelling, "smollm", 3), "ins")),
    )
    with retelling.use_language():
        note = MEASURED.json()["note"]
    assert not compare(
        note, [], select_by_language(retelling, "the method was too small", "方法|太|小")
    ).added


def test_bars_show_remaining_details_per_round(retelling):
    for name in ("bart", "smollm", "flan"):
        remaining_counts = [
            str(len(find_tag_contents(render_round(retelling, name, n), "mark"))) for n in range(5)
        ]
        assert find_tag_contents(render_round(retelling, name, 1), "b") == remaining_counts


def test_possessive_suffix_is_not_an_added_word(retelling):
    assert not any(
        "s" in find_tag_contents(render_round(retelling, "smollm", n), "ins") for n in range(5)
    )


def test_equal_groups_have_p_value_of_one(figure):
    text = figure(CHAPTER, "glass").render_text({"smashed": 7, "control": 7})
    assert "1.000" in text
    assert "100.0%" not in text
