"""The arena's results over many conversations: too slow to compute in a page. Needs no model."""

from collections.abc import Sequence
from typing import Any

from pysim.models.arena import tournament
from pysim.models.arena_conversation import Phrases
from pysim.models.arena_stand_in import importance, rate_randomly
from pysim.models.arena_strategies import STRATEGIES
from pysim.widgets.arena import BUDGETS
from scripts.measure.common import LANGUAGES, read_data, write_data

SEEDS = range(1, 201)
RULES = {"rule": importance, "random": rate_randomly}
COLUMNS = [
    "conversations",
    "prompts",
    "upkeep",
    *(
        group + outcome
        for group in ("all", "same", "reworded", "corrected")
        for outcome in ("", " recalled", " stale")
    ),
]


def compute_results(phrases: Phrases, seeds: Sequence[int]) -> dict[str, dict[str, list[int]]]:
    """Return each strategy's totals, in the order of COLUMNS, for each rule and budget."""
    return {
        f"{name} {budget}": {
            strategy: [tally[column] for column in COLUMNS]
            for strategy, tally in tournament(STRATEGIES, phrases, budget, seeds, rule).items()
        }
        for name, rule in RULES.items()
        for budget in BUDGETS
    }


def compute_sample(phrases: Phrases) -> dict[str, list[int]]:
    """Return totals for the first three seeds. A test recomputes them to detect stale results."""
    return {
        setting: [sum(column) for column in zip(*rows.values(), strict=True)]
        for setting, rows in compute_results(phrases, SEEDS[:3]).items()
    }


def main() -> None:
    for language in LANGUAGES:
        phrases = read_data(f"arena_phrases.{language}.json")
        data: dict[str, Any] = {
            "method": f"pysim.models.arena.tournament, seeds {SEEDS[0]} to {SEEDS[-1]}",
            "sample": compute_sample(phrases),
            "columns": COLUMNS,
        }
        write_data(f"arena_results.{language}.json", data | compute_results(phrases, SEEDS))
