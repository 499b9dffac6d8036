import math
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysim.kit import el, fill, format_number, format_plain, readout


class ParsedHtml(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(str(markup))
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


special_texts = st.lists(
    st.sampled_from([*"<>&\"' /=;", "script", "&amp;", "<!--", "字", "😀"])
).map("".join)


@given(special_texts, special_texts)
def test_el_round_trips_text_and_attributes(text, title):
    parsed = ParsedHtml(el("p", text, title=title))
    assert parsed.tags == [("p", {"title": title})]
    assert parsed.text == text


@given(special_texts)
def test_fill_escapes_placeholder_text(text):
    assert ParsedHtml(fill("<{what}>", what=text)).text == f"<{text}>"


@pytest.mark.parametrize(
    ("tag", "attributes"),
    [
        ("script", {}),
        ("SCRIPT", {}),
        ("p onclick=x", {}),
        ("p", {"onclick": "x"}),
        ("p", {"a b": "x"}),
        ("a", {"href": " java\tscript:alert(1)"}),
    ],
)
def test_el_rejects_executable_markup(tag, attributes):
    with pytest.raises(ValueError, match="cannot"):
        el(tag, **attributes)


@pytest.mark.parametrize("child", [{1, 2}, {"a": 1}, object()])
def test_el_rejects_unsupported_child_and_names_its_type(child):
    with pytest.raises(TypeError, match=type(child).__name__):
        el("p", child)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (math.nan, "NaN"),
        (-math.inf, "−∞"),
        (None, "None"),
        (0.1 + 0.2, "0.3"),
        (10**6, "1,000,000"),
    ],
)
def test_readout_formats_numbers_and_special_values(value, expected):
    assert ParsedHtml(readout("", value)).text.strip() == expected


@given(st.integers(0, 10**6))
def test_format_number_rounds_half_up(integer):
    assert format_number(integer + 0.5) == format_plain(integer + 1)
