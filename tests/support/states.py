"""Generates seeded random states and boundary states for any figure, from its controls."""

import random
import re
from html import unescape

from pysim.kit.controls.actions import Actions, Entry
from pysim.kit.controls.choices import Choice, Toggle
from pysim.kit.controls.numeric import Number, Slider
from pysim.kit.controls.rows import Rows
from pysim.kit.controls.texts import Text

MARKUP = "<img src=x onerror=alert(1)>"
TEXTS = [
    "",
    " \n\t",
    "👩‍👩‍👧🙂",
    "KV 快取 cache，ＡＩ２０２６ 𨋢 Привет مرحبا İß",
    "a\ud800b",
    MARKUP,
    "{name} %s \\1 (",
    "52, 48.5 and 1e999, -3 nan",
    "The memory of the model. It was not kept.",
    "模型的記憶。它沒有留下。",
]


def list_fields(figure):
    """Yield (state key, action or None, field) for every value that a reader can set."""
    for name, control in figure.widget.controls.items():
        if isinstance(control, Actions):
            yield from ((name, action, field) for action, field in control.fields.items())
        elif isinstance(control, Rows):
            for key in control.get_initial_values(name):
                yield key, None, control.columns[key.rpartition(".")[2]]
        else:
            yield name, None, control


def make_state(key, action, value):
    return {key: [[action, value]] if action else value}


def generate_random_value(field, rng):
    if isinstance(field, Slider):
        return rng.choice(
            [field.list_stops()[0], field.list_stops()[-1], *rng.choices(field.list_stops(), k=3)]
        )
    if isinstance(field, Number):
        between = rng.uniform(field.low, field.high)
        return rng.choice([field.low, field.high, round(between) if field.is_integer else between])
    if isinstance(field, Text | Entry):
        presets = list(field.list_next_values(None))
        return rng.choice(
            presets if presets and rng.random() < 0.6 else [rng.choice(TEXTS)[: field.limit]]
        )
    return rng.choice(list_extreme_values(field))


def generate_random_states(placed_figure, count):
    """Return `count` states for a CourseFigure, seeded by its chapter and id."""
    rng = random.Random(f"{placed_figure.chapter} {placed_figure.figure.id}")
    with placed_figure.use_language():
        fields = list(list_fields(placed_figure.figure))
        actions = [entry for entry in fields if entry[1]]
        states = []
        for _ in range(count):
            fraction = rng.random()
            state = {
                key: generate_random_value(field, rng)
                for key, action, field in fields
                if not action and rng.random() < fraction
            }
            steps = rng.choices(actions, k=rng.choice([1, 3, 10, 30])) if actions else []
            for key, action, field in steps:
                state.setdefault(key, []).append([action, generate_random_value(field, rng)])
            states.append(state)
    return states


def list_extreme_values(field):
    if isinstance(field, Slider):
        return [
            field.list_stops()[0],
            field.list_stops()[len(field.list_stops()) // 2],
            field.list_stops()[-1],
        ]
    if isinstance(field, Number):
        return [field.low, field.high]
    if isinstance(field, Toggle):
        return [False, True]
    if isinstance(field, Choice | Text) or not field.is_setting:
        return list(field.list_next_values(None))  # all its options, in their order
    return [field.get_initial_value(), *field.list_next_values(field.get_initial_value())]


def generate_extreme_states(placed_figure):
    """Return (name, control, state) for the initial state and for the controls' extreme values.

    Each control is varied separately, and then all together. `control` names the single control
    that produces the state from the initial one, or is None.
    """
    states, lowest, highest = [("at the start", None, {})], {}, {}
    with placed_figure.use_language():
        for key, action, field in list_fields(placed_figure.figure):
            control, values = action or key, list_extreme_values(field)
            if control not in placed_figure.figure.visible_controls or not values:
                continue
            states += [
                (f"{control}={value}", control, make_state(key, action, value)) for value in values
            ]
            for combined_state, value in ((lowest, values[0]), (highest, values[-1])):
                combined_state[key] = (
                    [*combined_state.get(key, []), [action, value]] if action else value
                )
    return [*states, ("all lowest", None, lowest), ("all highest", None, highest)]


def _generate_interactions(placed_figure, fields):
    """Yield (selector, key, action, value) for each extreme value, typed text and `pick`."""
    for key, action, field in fields:
        selector = f'[name="{action or key}"]'
        values = [
            *list_extreme_values(field),
            *["The memory 記憶"] * isinstance(field, Text | Entry),
        ]
        for value in values:
            yield selector, key, action, value
    pick_pattern = r'<button type="button" name="([^"]+)" value="([^"]*)"(?: data-log="([^"]+)")?'
    for name, escaped, log in re.findall(pick_pattern, placed_figure.render_html()):
        value = unescape(escaped)
        stored_value = (
            int(value) if isinstance(placed_figure.figure.initial_values.get(name), int) else value
        )
        # A pressed button may have the value that deselects it instead.
        selector = f'button[name="{name}"]:is([value="{value}"], [aria-pressed=true])'
        yield selector, log or name, log and name, stored_value


def render_transitions(placed_figure):
    """Return [(initial HTML, [(control selector, resulting HTML)])].

    The initial states are the default state and the state after each toggle, because a toggle can
    reveal output that the other controls then change.
    """
    with placed_figure.use_language():
        fields = list(list_fields(placed_figure.figure))
        interactions = list(_generate_interactions(placed_figure, fields))
    toggled_states = [
        {key: not placed_figure.figure.initial_values[key]}
        for key, action, field in fields
        if isinstance(field, Toggle) and not action and key in placed_figure.figure.visible_controls
    ]
    results = []
    for start in ({}, *toggled_states):
        initial_html = placed_figure.render_html(start)
        transitions = [
            (selector, placed_figure.render_html(start | make_state(key, action, value)))
            for selector, key, action, value in interactions
            if f'name="{action or key}"' in initial_html
        ]
        results.append(
            (
                initial_html,
                [transition for transition in transitions if transition[1] != initial_html],
            )
        )
    return results
