"""Checks the manual's reference pages against the code."""

import re

import pytest

import pysim.kit
from coursebook.assets import load_asset_manifest
from coursebook.executor import cache, client, prerender
from pysim.kit.controls import actions, numeric, texts
from pysim.kit.execution import output
from tests.support.course import DOCS, ROOT


def read_manual_page(name):
    return (DOCS / "manual" / f"{name}.md").read_text("utf-8")


def remove_fences(markdown):
    return re.sub(r"(?ms)^(`{3,}).*?^\1$", "", markdown)


def test_manual_documents_every_kit_export():
    """Each name must appear in the prose as `name` or `name(…)`, not only in an example."""
    prose = "".join(
        remove_fences(read_manual_page(name)) for name in ("widgets", "charts", "editions")
    )
    described = set(re.findall(r"`@?(\w+)[`(]", prose))
    assert set(pysim.kit.__all__) - described == set()


@pytest.mark.parametrize("name", ["index", "blocks", "widgets"])
def test_live_example_matches_its_listing(name):
    examples = re.findall(r"(?ms)^````markdown\n(.*?)^````\n\n", read_manual_page(name))
    assert examples
    assert not [
        example
        for example in examples
        if f"{example}````\n\n{example}" not in read_manual_page(name)
    ]


def test_documented_core_modules_match_manifest():
    _, inside, outside = read_manual_page("widgets").partition("start-up core:")[2].split("\n\n")
    inside, outside = (set(re.findall(r"`(\w+)`", text)) for text in (inside, outside))
    assert inside and inside <= load_asset_manifest().core_modules
    assert (
        outside
        and outside <= load_asset_manifest().all_modules - load_asset_manifest().core_modules
    )


def test_format_functions_return_documented_values():
    rows = re.findall(r"(?m)^\| `(format_.*?)` \| `(.*?)` \|", read_manual_page("charts"))
    assert rows
    assert [(call, eval(call, dict(vars(pysim.kit)))) for call, _ in rows] == rows


def read_script_constant(path, name):
    source = (ROOT / "overrides/scripts" / path).read_text("utf-8")
    return int(re.search(rf"const {name} = ([\d_]+);", source)[1])


def format_timeout(path, name):
    return f"{read_script_constant(path, name) / 1000:g} seconds"


@pytest.mark.parametrize(
    ("row", "names"),
    [
        ("Python, with", ["engine.bin", "core.bin"]),
        ("The rest of", ["rest.bin", "cold.bin"]),
        ("The engine for", ["engine-stock.bin"]),
    ],
)
def test_download_sizes_match_manual(row, names):
    stated = re.search(rf"\| {row}.*\| ([\d.]+) MB \|", read_manual_page("limits"))[1]
    size = sum(
        (load_asset_manifest().assets / load_asset_manifest().names[name]).stat().st_size
        for name in names
    )
    assert size / 1e6 == pytest.approx(float(stated), abs=0.1)


def test_documented_limits_match_constants():
    limits = {
        "One render, cell": f"{client.STEP_TIMEOUT_SECONDS:g} seconds",
        "One render in": format_timeout("figures/renderer.js", "RENDER_TIMEOUT_MS"),
        "A text box": f"{texts.DEFAULT_LIMIT:,} characters",
        "A history": f"{actions.MAX_ACTIONS:,} actions",
        "Undo": f"{read_script_constant('figures/state.js', 'MAX_UNDO_STEPS')} steps",
        "Slider steps": f"{numeric.MAX_PRERENDERED_STEPS} a slider, "
        f"until they take {prerender.SLIDER_BUDGET_BYTES:,}",
        "Printed output": f"{output.MAX_LINES:,} lines or {output.MAX_CHARACTERS:,} characters",
        "A rendered result": f"{output.MAX_MARKUP_CHARACTERS:,} characters",
        "The next byte": format_timeout("shared/fetch.js", "STALL_TIMEOUT_MS"),
        "Unpacking": format_timeout("runtime/python-client.js", "START_TIMEOUT_MS"),
        "The browser's cached": format_timeout("runtime/asset-db.js", "READ_TIMEOUT_MS"),
        "The network": format_timeout("entries/workers/service-worker.js", "NETWORK_TIMEOUT_MS"),
        "A search": f"build and {cache.MAX_UNUSED_RESPONSES} more",
    }
    for start, value in limits.items():
        assert re.search(rf"(?m)^(\| )?{start}.* {re.escape(value)}", read_manual_page("limits")), (
            start
        )
