import pytest

from pysim.kit import _
from pysim.widgets.long_context import POSITIONS

CHAPTER = "05-long-window"


def assert_in_figure_and_prose(placed, state, *numbers):
    for number in numbers:
        assert number in placed.render_text(state)
        assert number in placed.prose


def test_cache_for_novel_exceeds_model_weights(figure):
    novel = figure(CHAPTER, "novel")
    assert_in_figure_and_prose(novel, {}, "15.6 GiB", "15 GiB", "128 KiB")
    assert "122.1 GiB" in novel.render_text({"tokens": 1_000_000})


def test_smallest_gpu_fits_64000_tokens_but_not_128000(figure):
    novel = figure(CHAPTER, "novel")
    with novel.use_language():
        assert "24 GiB " + _("needs {count} cards", count=2) in novel.render_text()
        assert "24 GiB " + _("fits, {share} full", share="95%") in novel.render_text(
            {"tokens": 64_000}
        )


def test_doubling_tokens_nearly_quadruples_comparisons(figure):
    triangle = figure(CHAPTER, "triangle")
    assert_in_figure_and_prose(triangle, {}, "21")
    assert_in_figure_and_prose(triangle, {"tokens": 12}, "78")
    assert triangle.render_html({"tokens": 12}).count("kv-kept") == 12


def test_fewer_kv_heads_reduce_bytes_per_token(figure):
    heads = figure(CHAPTER, "heads")
    assert_in_figure_and_prose(heads, {}, "512 KiB", "128 KiB", "36 KiB")
    assert_in_figure_and_prose(heads, {"kv_heads": 1}, "16 KiB")


def test_deepseek_cache_is_smaller_and_halves_at_8_bits(figure):
    sandbox = figure(CHAPTER, "cache-sandbox")
    assert_in_figure_and_prose(sandbox, {}, "62.5 GiB")
    assert_in_figure_and_prose(sandbox, {"model": "deepseek"}, "8.4 GiB")
    assert "4.2 GiB" in sandbox.render_text({"model": "deepseek", "bits": "8"})


@pytest.mark.parametrize(
    ("model", "size"),
    [("gpt-2", "4.4"), ("qwen", "13.7"), ("llama-70b", "39.1"), ("llama-405b", "61.5")],
)
def test_other_models_have_expected_cache_sizes(figure, model, size):
    assert f"{size} GiB" in figure(CHAPTER, "cache-sandbox").render_text({"model": model})


@pytest.mark.parametrize(
    ("state", "claimed", "effective"),
    [
        ({}, "128K", "32K"),
        ({"model": "glm"}, "1M", "64K"),
        ({"model": "gemini"}, "1M", "≥ 128K"),
        ({"model": "gpt-4"}, "128K", "64K"),
        ({"model": "gpt-4", "pass_mark": 80}, "128K", "≥ 128K"),
    ],
)
def test_ruler_figure_shows_claimed_and_effective_lengths(figure, state, claimed, effective):
    ruler = figure(CHAPTER, "ruler")
    with ruler.use_language():
        assert f"{claimed} {_('Effective length')} {effective}" in ruler.render_text(state)


def test_charts_have_text_alternatives_with_values(figure):
    middle = figure(CHAPTER, "middle")
    assert "1, 75.8%; 5, 57.2%; 10, 53.8%" in middle.render_text()
    with middle.use_language():
        assert (
            f"{_('that document alone')}: 88.3%; {_('no documents')}: 56.1%" in middle.render_html()
        )
    scores = figure(CHAPTER, "ruler-scores")
    with scores.use_language():
        expected = _("claims {claimed}, effective {effective}", claimed="1M", effective="64K")
    assert f"GLM4 9B {expected}" in scores.render_text()


def test_eight_models_fail_claim_by_default_and_six_at_pass_mark_80(figure):
    scores = figure(CHAPTER, "ruler-scores")
    message = "The claim fails for {short} of the {all} models."
    with scores.use_language():
        assert _(message, short=8, all=9) in scores.render_text()
        assert _(message, short=6, all=9) in scores.render_text({"pass_mark": 80})
    assert "87.4 84.7 77.0" in scores.render_text()


def test_middle_position_scores_below_closed_book(figure):
    middle = figure(CHAPTER, "middle")
    message = "{accuracy} correct: {points} points worse than with no documents."
    with middle.use_language():
        assert _(message, accuracy="53.8%", points="2.3") in middle.render_text()
    assert_in_figure_and_prose(middle, {"position": 1}, "75.8%")
    assert_in_figure_and_prose(middle, {"position": 20}, "63.2%")


def test_other_models_vary_less_and_all_score_below_oracle():
    first, *others = models = POSITIONS.json()["models"].values()

    def compute_accuracy_range(model):
        return max(model["accuracy"]) - min(model["accuracy"])

    assert all(compute_accuracy_range(model) < compute_accuracy_range(first) for model in others)
    assert all(min(model["accuracy"]) > model["closed_book"] for model in others)
    assert all(model["oracle"] - max(model["accuracy"]) > 10 for model in models)
