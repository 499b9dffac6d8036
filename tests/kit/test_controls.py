import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysim.kit import (
    Action,
    Figure,
    actions,
    button,
    buttons,
    choice,
    el,
    entry,
    number,
    place,
    readout,
    rows,
    slider,
    stepped_slider,
    text,
    toggle,
    widget,
)
from pysim.kit.controls.base import ControlValueError


@widget("Everything")
def all_controls_widget(
    side=slider("Side", 1, 20, start=3),
    part=slider("Share", 0, 1, step=0.1),
    size=stepped_slider("Size", [1, 10, 100]),
    price=number("Price", 0, 9.5),
    kind=choice("Kind", {"a": "First", "32000": "Second"}),
    on=toggle("On"),
    query=text("Query", presets={"short": "Why?"}, limit=20),
    people=rows("People", {"age": number("Age", 0, 99)}, start={"ann": {"age": 5}}),
    log=actions(
        go=button("Go"),
        add=buttons("Add", ["x", "y"]),
        say=entry("Say", "Send"),
        loud=toggle("Loud"),
        start=["go"],
    ),
):
    return readout("Area", side * side)


FIGURE = Figure(all_controls_widget)


def test_arguments_default_to_initial_values():
    assert FIGURE.parse_arguments({}) == {
        "side": 3,
        "part": 0.0,
        "size": 1,
        "price": 0.0,
        "kind": "a",
        "on": False,
        "query": "",
        "people": {"ann": {"age": 5}},
        "log": (Action("loud", False), Action("go")),
    }


@pytest.mark.parametrize(
    ("state", "name", "expected"),
    [
        ({"side": 4.0}, "side", 4),
        ({"part": 0.3}, "part", 0.3),
        ({"kind": 32000}, "kind", "32000"),
        ({"query": {"preset": "short"}}, "query", "Why?"),
        ({"people.ann.age": 7}, "people", {"ann": {"age": 7}}),
        ({"log": [["add", "y"]]}, "log", (("loud", False), ("go", ""), ("add", "y"))),
    ],
)
def test_arguments_are_parsed_from_state(state, name, expected):
    argument = FIGURE.parse_arguments(state)[name]
    assert argument == expected
    assert type(argument) is type(expected)


@pytest.mark.parametrize(
    ("key", "stored_value", "message"),
    [
        ("side", 21, "whole number from 1 to 20"),
        ("side", 2.5, "whole number"),
        ("side", True, "whole number"),
        ("part", 0.25, "steps of 0.1"),
        ("size", 5, "stops only at: 1; 10; 100"),
        ("price", float("nan"), "number from 0 to 9.5"),
        ("kind", "First", "has no option"),
        ("on", "yes", "true or false"),
        ("query", "x" * 21, "up to 20 characters, and this text has 21"),
        ("log", [["jump", ""]], "no action “jump”"),
        ("log", ["go"] * 10_001, "up to 10,000 actions"),
        ("colour", 1, "no control “colour”"),
    ],
)
def test_render_rejects_invalid_value_with_key_and_message(key, stored_value, message):
    with pytest.raises(ControlValueError, match=message) as raised:
        FIGURE.render({key: stored_value})
    assert raised.value.key == key


state_strings = st.sampled_from(["go", "add", "x", "say", "loud", "preset", "short", "a", "<b>"])
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | state_strings,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(state_strings, inner, max_size=2),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(FIGURE.state_keys), json_values, min_size=1, max_size=2))
def test_render_escapes_or_rejects_malformed_state(state):
    try:
        assert "<b>" not in FIGURE.render(state).markup
    except ControlValueError as error:
        assert error.key in state


def test_initial_transitions_are_valid_and_cover_discrete_controls():
    transitions = list(FIGURE.iterate_transitions())
    for transition in transitions:
        FIGURE.render(transition.state)
    assert [transition.state for transition in transitions if not transition.is_continuous] == [
        {"kind": "32000"},
        {"on": True},
        {"query": {"preset": "short"}},
        *({"log": [action]} for action in (["go", ""], ["add", "x"], ["add", "y"], ["loud", True])),
    ]


def test_figure_applies_initial_values_and_visible_controls():
    markup = Figure(all_controls_widget, "f", {"side": 5}, ["on"]).render({}).markup
    assert ">25<" in markup
    assert markup.count(" name=") == 1


def test_place_renders_control_once_at_call_site():
    @widget("Placed")
    def placed_widget(on=toggle("On")):
        return el("section", place("on"))

    before, inside = Figure(placed_widget).render({}).markup.split("<section>")
    assert (before.count('name="on"'), inside.count('name="on"')) == (0, 1)


@pytest.mark.parametrize(
    ("view", "message"),
    [
        (lambda n=3: n, "needs a control as its default"),
        (lambda reset=toggle("On"): reset, "figure's own buttons"),
        (lambda go=button("Go"): go, "is an action"),
        (lambda a=toggle("A"), log=actions(a=button("A")): a, "two controls"),
    ],
)
def test_widget_rejects_invalid_declaration(view, message):
    with pytest.raises((TypeError, ValueError), match=message):
        widget("Title")(view)


def test_setting_ignores_button_entry_that_starts_with_its_name():
    @widget("Top")
    def top_k_widget(
        log=actions(k=slider("k", 1, 9, start=3), keep=button("Keep"), start=["keep"]),
    ):
        return len(log)

    assert 'value="3"' in Figure(top_k_widget).render({"log": ["keep"]}).markup


def test_control_panel_orders_folds_by_first_occurrence():
    @widget("Folded")
    def folded_widget(a=toggle("A", fold="More"), b=toggle("B"), c=toggle("C", fold="More")):
        return readout("Sum", a + b + c)

    def get_element_order(shown):
        markup = Figure(folded_widget, shown=shown).render({}).markup
        return re.findall(r'</?details|(?<=name=")[abc]', markup)

    assert get_element_order(None) == ["<details", "a", "c", "</details", "b"]
    assert get_element_order(["b", "a", "c"]) == ["b", "<details", "a", "c", "</details"]
