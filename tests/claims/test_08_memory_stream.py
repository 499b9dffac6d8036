import re

from pysim.models.forgetting import exponential, typical_miss
from pysim.widgets.forgetting_curve import SAVINGS, STABILITIES
from pysim.widgets.memory_stream import SIMILARITY

CHAPTER = "08-memory-stream"
DINNER = ["question", {"preset": "dinner"}]
POINTS = list(zip(SAVINGS.json()["minutes"], SAVINGS.json()["savings_percent"], strict=True))


def get_retrieved_ids(placed, *log):
    """Return the ids of the retrieved memories, in rank order."""
    ranks = re.findall(r'class="cb-rank">(\d?)<', placed.render_html({"log": list(log)}))
    ranked = sorted(zip(ranks, placed.parse_arguments()["memories"], strict=True))
    return [name for rank, name in ranked if rank]


def get_total_scores(placed, *log):
    return re.findall(r'class="cb-bar-value">(.*?)<', placed.render_html({"log": list(log)}))


def test_recency_only_ranking_ignores_question(figure):
    latest = figure(CHAPTER, "latest")
    for name in ("talk", "dinner", "family"):
        assert get_retrieved_ids(latest, ["question", {"preset": name}]) == [
            "bus",
            "laundry",
            "slides",
        ]


def test_oldest_memory_is_retrieved_because_of_relevance(figure):
    reasons = figure(CHAPTER, "three-reasons")
    assert get_retrieved_ids(reasons) == ["slides", "advice", "stage-fright"]
    assert "stage-fright" not in get_retrieved_ids(reasons, ["relevance", 0])
    assert get_retrieved_ids(reasons, ["recency", 0])[0] == "stage-fright"


def test_scores_match_worked_example(figure):
    reasons = figure(CHAPTER, "three-reasons")
    with reasons.use_language():
        relevance = SIMILARITY.json()["relevance"]["talk"]
    low, high, value = min(relevance), max(relevance), relevance[4]
    recency = (0.995**30 - 0.995**240) / (0.995 - 0.995**240)
    row = rf"{value:.3f} \| {low:.3f} \S+ {high:.3f} \| {(value - low) / (high - low):.3f} \|"
    assert re.search(row.replace("-", "−"), reasons.prose)
    assert f"| {recency:.3f} |" in reasons.prose
    assert f" {get_total_scores(reasons)[4]}" in reasons.prose
    assert "138" in figure(CHAPTER, "sandbox").render_html()


def test_allergy_is_retrieved_only_with_higher_relevance_weight(figure):
    dinner = figure(CHAPTER, "dinner")
    assert sorted(get_retrieved_ids(dinner)) == ["advice", "meal", "slides"]
    assert get_retrieved_ids(dinner, ["relevance", 3])[1] == "allergy"
    released = [["recency", 0.5], ["importance", 2], ["relevance", 3]]
    assert "allergy" in get_retrieved_ids(figure(CHAPTER, "sandbox"), DINNER, *released)


def test_retrieval_changes_scores_but_waiting_does_not(figure):
    rehearsal = figure(CHAPTER, "rehearsal")
    assert "stage-fright" not in get_retrieved_ids(rehearsal, DINNER)
    for days in (0, 1, 3, 7):
        waits = ["wait"] * days
        assert get_total_scores(rehearsal, *waits) == get_total_scores(rehearsal)
        assert get_retrieved_ids(rehearsal, *waits, "retrieve")[0] == "stage-fright"
        assert "stage-fright" in get_retrieved_ids(rehearsal, *waits, "retrieve", DINNER)


def test_bm25_cue_matches_only_stored_wording(figure):
    sandbox = figure(CHAPTER, "sandbox")
    cues = {"en": ("Grandma", "Granny"), "zh-Hant": ("奶奶", "阿嬤"), "zh-Hans": ("奶奶", "祖母")}
    stored, other = cues[sandbox.language]
    assert other in sandbox.prose
    assert get_retrieved_ids(sandbox, ["question", stored])[0] == "hospital"
    assert "hospital" not in get_retrieved_ids(sandbox, ["question", other])[:2]
    assert "BM25" in sandbox.render_text({"log": [["question", stored]]})
    assert "BM25" not in sandbox.render_text()


def test_no_exponential_curve_fits_data(figure):
    def compute_error(start, stability):
        return typical_miss(lambda minutes: exponential(minutes, start, stability), POINTS)

    assert min(STABILITIES, key=lambda stability: compute_error(100, stability)) == 60
    assert " 25.5 " in figure(CHAPTER, "exponential").render_text({"stability": 60})
    assert (
        round(
            min(
                compute_error(start, stability)
                for start in range(20, 101)
                for stability in STABILITIES
            )
        )
        == 9
    )


def test_power_law_fits_almost_as_well_as_ebbinghaus_formula(figure):
    curves = figure(CHAPTER, "power-law")
    assert " 1.9 " in curves.render_text({"start": 82, "exponent": 0.13})
    assert " 1.7 " in curves.render_text({"curve": "ebbinghaus"})
    assert 100 - POINTS[0][1] > POINTS[0][1] - POINTS[-1][1]
