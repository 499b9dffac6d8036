"""The public API for writing widgets: controls, components, charts, markup and i18n."""

from pysim.kit.charts.bars import Bar, Segment, bar_chart
from pysim.kit.charts.lines import line_chart
from pysim.kit.charts.plot import Band, Marker, Rule
from pysim.kit.charts.scale import Axis
from pysim.kit.charts.series import Series
from pysim.kit.charts.strip import Block, strip
from pysim.kit.charts.word_bars import word_bar, word_bars
from pysim.kit.components import (
    HUES,
    Hue,
    badge,
    bullets,
    card,
    columns,
    fold,
    highlight,
    key,
    legend,
    note,
    paint,
    rank,
    readout,
    readouts,
    section,
    steady,
    swatch,
    table,
    verbatim,
    verdict,
)
from pysim.kit.controls.actions import Action, Log, actions, button, buttons, entry
from pysim.kit.controls.choices import choice, toggle
from pysim.kit.controls.numeric import number, slider, stepped_slider
from pysim.kit.controls.rows import Table, rows
from pysim.kit.controls.texts import text
from pysim.kit.data import DataFile
from pysim.kit.definition import Widget, widget
from pysim.kit.figure import Figure, is_shown, pick, place, unique_id
from pysim.kit.formats import format_bytes, format_number, format_percent, format_plain
from pysim.kit.i18n import N_, _, language, ngettext, sentence_gap
from pysim.kit.markup import Child, Html, el, fill, join
from pysim.kit.replay import Replay

__all__ = [
    "HUES",
    "N_",
    "Action",
    "Axis",
    "Band",
    "Bar",
    "Block",
    "Child",
    "DataFile",
    "Figure",
    "Html",
    "Hue",
    "Log",
    "Marker",
    "Replay",
    "Rule",
    "Segment",
    "Series",
    "Table",
    "Widget",
    "_",
    "actions",
    "badge",
    "bar_chart",
    "bullets",
    "button",
    "buttons",
    "card",
    "choice",
    "columns",
    "el",
    "entry",
    "fill",
    "fold",
    "format_bytes",
    "format_number",
    "format_percent",
    "format_plain",
    "highlight",
    "is_shown",
    "join",
    "key",
    "language",
    "legend",
    "line_chart",
    "ngettext",
    "note",
    "number",
    "paint",
    "pick",
    "place",
    "rank",
    "readout",
    "readouts",
    "rows",
    "section",
    "sentence_gap",
    "slider",
    "steady",
    "stepped_slider",
    "strip",
    "swatch",
    "table",
    "text",
    "toggle",
    "unique_id",
    "verbatim",
    "verdict",
    "widget",
    "word_bar",
    "word_bars",
]
