"""A benchmark's results, and the table that shows them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Result:
    """One table row.

    With a baseline, the targets `required` and `goal` are ratios. Without one, they are maximum
    values in `unit`.
    """

    label: str
    value: float
    unit: str
    baseline_name: str = ""
    baseline_value: float | None = None
    # "faster" is baseline_value ÷ value (higher is better). "its cost" is the inverse.
    ratio: Literal["faster", "its cost"] = "faster"
    required: float | None = None
    goal: float | None = None

    @property
    def score(self) -> float:
        if self.baseline_value is None:
            return self.value
        return (
            self.baseline_value / self.value
            if self.ratio == "faster"
            else self.value / self.baseline_value
        )

    def meets_target(self, target: float) -> bool:
        is_higher_better = self.baseline_value is not None and self.ratio == "faster"
        return self.score >= target if is_higher_better else self.score <= target

    def format_cells(self) -> list[str]:
        def format_amount(value: float) -> str:
            return f"{value:,.0f} {self.unit}" if value >= 100 else f"{value:.3g} {self.unit}"

        def format_target(value: float | None) -> str:
            if value is None:
                return ""
            text = format_amount(value) if self.baseline_value is None else f"{value:g}×"
            return text + (" ✓" if self.meets_target(value) else " missed")

        comparison = ["", ""]
        if self.baseline_value is not None:
            comparison = [
                f"{self.baseline_name}: {format_amount(self.baseline_value)}",
                f"{self.score:.2f}× {self.ratio}",
            ]
        return [
            self.label,
            format_amount(self.value),
            *comparison,
            format_target(self.required),
            format_target(self.goal),
        ]


def format_table(results: Iterable[Result]) -> str:
    header = ["Work", "Ours", "Beside", "Ratio", "Must reach", "Aim"]
    rows = [header, ["---"] * len(header), *(result.format_cells() for result in results)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
