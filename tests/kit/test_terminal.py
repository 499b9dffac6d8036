"""Captured output applies control characters and ANSI sequences as a terminal does."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysim.kit import verbatim
from pysim.kit.execution import terminal_style
from pysim.kit.execution.output import BufferedOutput


def record_writes(*texts):
    output = BufferedOutput()
    for text in texts:
        output.write("out", text)
    output.flush()
    return output


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("\r0% done\r50% done\r100% done", "100% done"),
        ("abc\rX\r\nd", "Xbc\nd"),
        ("ab\b\bc", "cb"),
        ("long\r\x1b[Kok", "ok"),
        ("a 1\nb 1\n\x1b[2Aa 2\n\x1b[2Kb 2\n", "a 2\nb 2\n"),
        ("Loading\r完成", "完成ing"),
        ("a\tb\rx", "x\tb"),
        ("e\u0301b\rx", "xb"),
        ("old\n\x1b[2J\x1b[Hnew", "new"),
        ("\x1b[?25l\x1b]8;;url\x1b\\link\x1b]8;;\x1b\\\a", "link"),
    ],
)
def test_control_sequences_apply_however_writes_are_split(written, expected):
    assert record_writes(written).items == record_writes(*written).items == [("out", expected)]


def test_redrawn_line_does_not_reach_output_limit():
    output = record_writes(*(f"\r{count} of 5000" for count in range(5001)))
    assert output.items == [("out", "5000 of 5000")]


def test_every_palette_color_is_readable_in_both_themes():
    for index in range(256):
        [(_kind, runs)] = record_writes(f"\x1b[38;5;{index}ma\x1b[0mb").styled_items
        assert runs[1] == ("b", "")
        colors = [tuple(bytes.fromhex(text)) for text in re.findall(r"#(\w+)", runs[0][1])]
        pages = terminal_style.LIGHT_PAGE, terminal_style.DARK_PAGE
        assert min(map(terminal_style.compute_contrast, colors, pages, strict=True)) >= 4.5


SEQUENCES = [f"\x1b[{command}" for command in "A B 2C D H K 1K J 1J 31m m s u".split()]  # noqa: SIM905


@given(st.lists(st.sampled_from([*"ab記\u0301\t\r\n\b\x1b", *SEQUENCES]), min_size=1))
def test_incremental_updates_match_single_write(texts):
    assert record_writes(*texts).items == record_writes("".join(texts)).items


def test_verbatim_text_is_preformatted_for_minifiers():
    assert "<pre><samp>\n  *\n ***</samp></pre>" in verbatim("\n  *\n ***").markup
