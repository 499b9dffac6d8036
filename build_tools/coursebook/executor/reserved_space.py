"""Finds the longest variants of each `verdict` and `steady` text, to prevent layout shift."""

import contextlib
import random
import re
import time
import unicodedata
from collections.abc import Iterable, Iterator

from pysim.kit import Figure
from pysim.kit.components import MAX_TEXT_VARIANTS
from pysim.kit.controls.base import State
from pysim.kit.controls.numeric import Number
from pysim.kit.figure import RenderResult

RANDOM_WALK_STEPS = 40
NUMBER_INPUT_STEPS = 6  # sampled on each side of the current value
MAX_SAMPLES_PER_CONTROL = 16
MAX_SAMPLING_SECONDS = 2  # of CPU time, for each figure
# Under two lines on a phone. Space for a variant that exceeds the initial text by more than this
# would look like a gap in the figure.
MAX_EXTRA_WIDTH_EMS = 32
# A shorter text may wrap worse, so reserved-space.css lays out several and uses the tallest.
MIN_FRACTION_OF_LONGEST = 0.75
_CHARACTER_EMS = dict.fromkeys(" fijlrtI.,:;!'’()", 0.3) | dict.fromkeys("mwMW%", 0.85)
_DEFAULT_CHARACTER_EMS = 0.56


def _list_changes(figures: list[Figure], state: State) -> list[list[State]]:
    """Return, for each visible control, the changes that one gesture makes, the largest last."""
    changes: dict[str, list[State]] = {}
    for figure in figures:
        figure_state = {key: value for key, value in state.items() if key in figure.initial_values}
        values = _apply_change(figure.initial_values, figure_state, {figure.widget.log})
        for transition in Figure(
            figure.widget, figure.id, values, figure.visible_controls
        ).iterate_transitions():
            changes.setdefault(transition.view_name, []).append(transition.state)
        for name, control in figure.widget.controls.items():
            if type(control) is Number and name in figure.visible_controls:  # it has no transitions
                offsets = range(-NUMBER_INPUT_STEPS, NUMBER_INPUT_STEPS + 1)
                neighbors = (values[name] + offset * (control.step or 1) for offset in offsets)
                changes[name] = [
                    {name: min(max(value, control.low), control.high)} for value in neighbors
                ]
    return list(changes.values())


def _apply_change(state: State, change: State, log_keys: set[str | None]) -> State:
    """Return `state` with the values of `change`. Those under `log_keys` are appended."""
    logs = {key: [*state.get(key, []), *change[key]] for key in change if key in log_keys}
    return {**state, **change, **logs}


def sample_distant_states(figures: list[Figure]) -> Iterator[State]:
    """Yield states across each control's whole range, then those of a seeded random walk."""
    for changes in _list_changes(figures, {}):
        yield from reversed(changes[:: -(len(changes) // MAX_SAMPLES_PER_CONTROL + 1)])
    log_keys = {figure.widget.log for figure in figures}
    rng = random.Random(0)
    state: State = {}
    for _step in range(RANDOM_WALK_STEPS):
        if changes_by_control := _list_changes(figures, state):
            state = _apply_change(state, rng.choice(rng.choice(changes_by_control)), log_keys)
            yield state


def _normalize_text(text: str) -> str:
    """Collapse whitespace, and replace each digit with 0, which is among the widest."""
    return re.sub("[1-9]", "0", re.sub(r"[\0- ]+", " ", text))


def _estimate_width_ems(text: str) -> float:
    """Return a rough width, since only the browser knows the font."""
    return sum(
        1
        if unicodedata.east_asian_width(character) in "WF"
        else _CHARACTER_EMS.get(character, _DEFAULT_CHARACTER_EMS)
        for character in text
    )


def _select_longest_variants(variants: list[str]) -> list[str]:
    """Return at most MAX_TEXT_VARIANTS that differ in more than numbers. Index 0 is the initial."""
    max_width = _estimate_width_ems(variants[0]) + MAX_EXTRA_WIDTH_EMS
    ranked = sorted(((_estimate_width_ems(text), text) for text in set(variants)), reverse=True)
    candidates = [(width, text) for width, text in ranked if width <= max_width]
    variants_by_template: dict[str, str] = {}
    for width, text in candidates:
        if width >= candidates[0][0] * MIN_FRACTION_OF_LONGEST:
            variants_by_template.setdefault(re.sub("[0,.]", "", text), text)
    return list(variants_by_template.values())[:MAX_TEXT_VARIANTS]


def _quote_css_string(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def build_reserved_space_style(
    figure: Figure, results: list[RenderResult], extra_states: Iterable[State]
) -> str:
    """Return CSS custom properties with the longest variants of each `steady` or `verdict` text.

    The stylesheet uses them to reserve height. As a style, they survive every render, and search,
    copying and screen readers ignore them.

    Args:
        figure: The figure to render for `extra_states`.
        results: The renders that already exist. Index 0 is the initial state.
        extra_states: States to sample for at most MAX_SAMPLING_SECONDS of CPU time. A state that
            raises an exception is skipped, because the author did not request it.
    """
    steady_texts = [text for result in results for text in result.steady_texts]
    deadline = time.process_time() + MAX_SAMPLING_SECONDS
    for state in extra_states if steady_texts else ():
        if time.process_time() > deadline:
            break
        with contextlib.suppress(Exception):
            steady_texts += figure.render_result(state).steady_texts
    variants_by_name: dict[str, list[str]] = {}
    for name, text in dict.fromkeys(steady_texts):
        variants_by_name.setdefault(name, []).append(_normalize_text(text))
    return ";".join(
        f"--cb-{name}-{number}:{_quote_css_string(text)}"
        for name, variants in variants_by_name.items()
        if len(variants) > 1
        for number, text in enumerate(_select_longest_variants(variants), 1)
    )
