from pysim.models.arena_strategies import STRATEGIES
from pysim.widgets.arena_run import enter, standings


def test_entrant_and_builtin_strategies_use_same_conversations():
    results = enter(STRATEGIES["stream"])
    assert results["yours"] == results["stream"] != results["paging"]
    assert results["yours"]["all"] == 240
    html = standings(results).markup
    assert html.count('class="cb-bar cb-marked"') == 2
    assert "Most recalled: Memory stream = Your strategy" in html
