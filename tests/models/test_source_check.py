import pytest

from pysim.models.source_check import Order, find_source, read_order

SOURCES = ["Mina approved poster-v3.pdf and asked for 40 copies.", "The shop opens at 9."]


@pytest.mark.parametrize(
    ("line", "source"),
    [
        ("The shop opens at 9", 1),
        ("MINA asked for ４０ copies!", 0),
        ("Mina approved poster-v2.pdf and asked for 40 copies.", None),
        ("Mina approved and asked for 9 copies.", None),
        ("Mina prefers glossy paper.", None),
        ("🙂", None),
    ],
)
def test_find_source_requires_one_source_for_all_details(line, source):
    assert find_source(line, SOURCES) == source


def test_read_order_finds_details_adjacent_to_chinese():
    assert read_order(["把a.pdf寄到b@c.example。"]) == Order("a.pdf", "b@c.example")
