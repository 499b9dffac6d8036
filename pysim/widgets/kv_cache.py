"""What a long conversation costs in memory and in arithmetic."""

import math
from typing import Any

from pysim.kit import (
    N_,
    Bar,
    Block,
    Child,
    DataFile,
    Html,
    _,
    bar_chart,
    choice,
    el,
    format_bytes,
    format_number,
    format_percent,
    key,
    legend,
    ngettext,
    note,
    readout,
    readouts,
    slider,
    stepped_slider,
    strip,
    toggle,
    verdict,
    widget,
)
from pysim.kit.charts.scale import percent
from pysim.models.kv_cache import cache_bytes, comparisons, latent_cache_bytes

SHAPES = DataFile(__file__, "../data/model_shapes.json")
LENGTHS = [1, *(1000 * 2**doublings for doublings in range(10)), 1_000_000]
PRECISIONS = {"32": N_("32-bit"), "16": N_("16-bit"), "8": N_("8-bit"), "4": N_("4-bit")}
BYTES_PER_WEIGHT = 2
SENTENCE = N_("The|ferry|left|late|because|the|fog|had|still|not|lifted|today")
QUERY_HEADS, LAYERS, HEAD_DIM = 32, 32, 128


def get_model_names() -> dict[str, str]:
    return {name: shape["name"] for name, shape in SHAPES.json()["models"].items()}


def compute_cache_bytes(shape: dict[str, Any], tokens: int, bits: int) -> int:
    if "latent_dim" in shape:
        dims = shape["latent_dim"], shape["position_dim"]
        number_count = latent_cache_bytes(tokens, shape["layers"], *dims, 1)
    else:
        number_count = cache_bytes(tokens, shape["layers"], shape["kv_heads"], shape["head_dim"], 1)
    return number_count * bits // 8


def _render_gpu(name: str, gib: int, weights: int, cache: int) -> Html:
    capacity = gib * 2**30
    fraction = (weights + cache) / capacity
    card_count = math.ceil(fraction)
    label = f"{name} · {gib}\u00a0GiB"
    result = (
        _("fits, {share} full", share=format_percent(fraction) if fraction >= 0.01 else "< 1%")
        if card_count == 1
        else _("needs {count} cards", count=card_count)
    )
    blocks = [Block(weights, hue="purple", striped=True), Block(cache, hue="blue")]
    # All cards use one scale, so that their outlines do not move between renders.
    axis_bytes = max(SHAPES.json()["gpus_gib"].values()) * 2**30 * 1.1
    clipped_blocks = [
        block._replace(size=min(block.size, max_size))
        for block, max_size in zip(blocks, (axis_bytes, max(0, axis_bytes - weights)), strict=True)
    ]
    visible_blocks = [block for block in clipped_blocks if block.size]
    span = max(capacity, math.fsum(block.size for block in clipped_blocks))
    return el(
        "div",
        el("p", el("span", label), " ", el("strong", result)),
        el(
            "div",
            strip(visible_blocks, capacity, description=f"{label}: {result}", thin=True),
            style=f"width:{percent(span / axis_bytes)}",
        ),
        class_="kv-gpu kv-beyond" if weights + cache > axis_bytes else "kv-gpu",
    )


@widget(
    "The cache beside real GPUs",
    source="Shapes from each model’s published configuration. One conversation; 16-bit weights.",
)
def kv_cache(
    model: str = choice("Language model", get_model_names, start="llama-8b", menu=True),
    bits: str = choice("Cache precision", PRECISIONS, start="16", menu=True),
    tokens: int = stepped_slider("Tokens in the window", LENGTHS, start=128_000),
    with_weights: bool = toggle("Put the weights on the cards too", start=True),
) -> Child:
    shape = SHAPES.json()["models"][model]
    cache = compute_cache_bytes(shape, tokens, int(bits))
    weights = round(shape["billion_weights"] * 10**9) * BYTES_PER_WEIGHT
    loaded = weights if with_weights else 0
    gpus = [
        _render_gpu(name, gib, loaded, cache) for name, gib in SHAPES.json()["gpus_gib"].items()
    ]
    limit = (
        _("Beyond the model’s {window}-token window.")
        if tokens > shape["window"]
        else _("Within the model’s {window}-token window.")
    )
    return [
        readouts(
            readout(key(_("Model weights"), "purple", True), format_bytes(weights), hue="purple"),
            readout(key(_("KV cache"), "blue"), format_bytes(cache), hue="blue"),
        ),
        el("div", gpus, class_="kv-gpus"),
        verdict(
            ngettext(
                "{n} token makes a cache of {size}.",
                "{n} tokens at {each} each make a cache of {size}.",
                tokens,
                each=format_bytes(compute_cache_bytes(shape, 1, int(bits))),
                size=format_bytes(cache),
            )
        ),
        note(limit.format(window=format_number(shape["window"]))),
    ]


def _render_token_row(word: str, position: int, tokens: int) -> Html:
    is_read = position <= tokens
    class_name = "kv-newest" if position == tokens else None if is_read else "kv-unread"
    return el(
        "div",
        el("span", word),
        el("i", class_="kv-kept" if is_read else "kv-empty"),
        [el("b")] * position,
        class_=class_name,
    )


@widget("One column to keep, one triangle to compute")
def kv_growth(tokens: int = slider("Tokens so far", 1, 12, start=6)) -> Child:
    words = _(SENTENCE).split("|")
    summary = ngettext(
        "{n} token leaves {n} entry in the cache, and takes {total} comparison.",
        "{n} tokens leave {n} entries in the cache, and take {total} comparisons.",
        tokens,
        total=comparisons(tokens),
    )
    rows = [_render_token_row(word, position, tokens) for position, word in enumerate(words, 1)]
    return [
        legend(
            key(_("a key and value, kept"), "blue"),
            el("span", el("i", class_="kv-look"), _("a comparison, made"), class_="cb-key"),
        ),
        el("div", rows, class_="kv-growth", role="img", aria_label=summary),
        verdict(summary),
    ]


def _render_head_diagram(kv_heads: int, description: str) -> Html:
    """Render the query heads in a row, each connected to the key-value head that it reads."""
    group_size = QUERY_HEADS // kv_heads
    query_xs = [(head + 0.5) / QUERY_HEADS for head in range(QUERY_HEADS)]
    kv_xs = [(kv_head + 0.5) / kv_heads for kv_head in range(kv_heads)]
    path = "".join(
        f"M{query_x * 640:.0f} 5L{kv_xs[head // group_size] * 640:.0f} 50"
        for head, query_x in enumerate(query_xs)
    )
    return el(
        "svg",
        el("svg", el("path", d=path), viewBox="0 0 640 66", preserveAspectRatio="none"),
        (el("circle", cx=percent(query_x), cy=5, r=3.5) for query_x in query_xs),
        (el("rect", x=percent(kv_x - 0.0125), y=50, width="2.5%", height=16) for kv_x in kv_xs),
        class_="kv-wiring",
        role="img",
        aria_label=description,
    )


@widget(
    "Three ways to keep keys and values",
    source="All with 32 layers and 16-bit numbers. The latent has DeepSeek-V3’s size.",
)
def attention_kinds(
    kv_heads: int = stepped_slider("Key-value heads", [1, 2, 4, 8, 16, 32], start=8),
) -> Child:
    separate = cache_bytes(1, LAYERS, QUERY_HEADS, HEAD_DIM)
    grouped = cache_bytes(1, LAYERS, kv_heads, HEAD_DIM)
    latent = latent_cache_bytes(1, LAYERS)
    summary = ngettext(
        "With {n} query head to a group, a token takes {size}.",
        "With {n} query heads to a group, a token takes {size}.",
        QUERY_HEADS // kv_heads,
        size=format_bytes(grouped),
    )
    bars = [
        Bar(_("Multi-head"), separate, format_bytes(separate), "grey"),
        Bar(_("Grouped-query"), grouped, format_bytes(grouped), "blue", marked=True),
        Bar(_("Latent"), latent, format_bytes(latent), "grey"),
    ]
    return [
        el(
            "div",
            note(_("32 query heads, never stored")),
            _render_head_diagram(kv_heads, summary),
            note(_("Keys and values, stored for every token")),
        ),
        bar_chart(bars, maximum=separate, wordy=True),
        verdict(summary),
    ]
