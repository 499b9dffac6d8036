"""A note, shortened by deleting its most predictable words."""

from pysim.kit import (
    N_,
    Child,
    DataFile,
    _,
    card,
    choice,
    el,
    format_number,
    section,
    slider,
    steady,
    toggle,
    verdict,
    widget,
    word_bar,
    word_bars,
)
from pysim.models.telegraph import keep_words

MEASURED = DataFile(__file__, "../data/self_information.{language}.json")
NOTES = {"flight": N_("Trip"), "calls": N_("Calls"), "meat": N_("Diet"), "allergy": N_("Allergies")}


def _find_boundary_words(bits: list[float], retained: list[int]) -> list[int]:
    """Return the positions of the highest-ranked deleted word and the next word up, if any."""
    ranked = sorted(range(len(bits)), key=bits.__getitem__)
    deleted = [rank for rank, position in enumerate(ranked) if position not in retained]
    return ranked[deleted[-1] : deleted[-1] + 2] if deleted else []


def _render_boundary_words(words: list[str], bits: list[float], boundary: list[int]) -> Child:
    """Render the bits of the `boundary` words, whose bars may differ by less than a pixel."""
    templates = (
        _("Just below the line: “{word}”, {bits}"),
        _("Just above the line: “{word}”, {bits}"),
    )
    labels = [
        el(
            "span",
            template.format(word=words[position], bits=format_number(bits[position], 2)),
            " ",
        )
        for template, position in zip(templates, boundary, strict=False)
    ]
    return el("p", labels[::-1] or _("No word is deleted."), class_="cb-note telegraph-calls")


@widget(
    "Delete what a model could have guessed",
    basis="measured",
    source="Bits measured with GPT-2 (124M), from the words to the left. The notes are made up.",
)
def telegraph(
    note: str = choice("Note about the user", NOTES),
    keep: int = slider("Words to keep", 10, 100, start=50, step=10, show="{value}%"),
    protect: bool = toggle("Whitelist negations"),
) -> Child:
    data = MEASURED.json()
    words, bits = data["notes"][note]["words"], data["notes"][note]["bits"]
    negations = data["negations"]
    retained = keep_words(words, bits, keep, negations if protect else ())
    negation = next(position for position, word in enumerate(words) if word in negations)
    result = (
        _("With {kept} of {total} words kept, “{word}” stays.")
        if negation in retained
        else _("With {kept} of {total} words kept, “{word}” is gone: it carries only {bits} bits.")
    )
    bars = [
        word_bar(
            word,
            bits[position] / max(bits),
            hue="orange" if position == negation else None,
            struck=position not in retained,
            shown=format_number(bits[position], 1),
        )
        for position, word in enumerate(words)
    ]
    sent = data["space"].join(words[position] for position in retained)
    boundary = _find_boundary_words(bits, retained)
    threshold = (bits[boundary[0]] + bits[boundary[-1]]) / 2 if boundary else 0
    return (
        el(
            "div",
            word_bars(bars),
            class_="telegraph-bars" + " telegraph-cut" * bool(threshold),
            style=f"--cut:{threshold / max(bits):.3f}",
        ),
        _render_boundary_words(words, bits, boundary),
        section(
            _("What the next model reads"),
            card(steady("sent", sent), hue="blue"),
        ),
        verdict(
            result.format(
                kept=len(retained),
                total=len(words),
                word=words[negation],
                bits=format_number(bits[negation], 1),
            ),
            tone="plain" if negation in retained else "warning",
        ),
    )
