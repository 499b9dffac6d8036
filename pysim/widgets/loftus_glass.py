"""Loftus & Palmer's second experiment: who remembered glass, and could it be chance?"""

from pysim.kit import (
    N_,
    Child,
    DataFile,
    Html,
    _,
    el,
    format_number,
    format_percent,
    place,
    readout,
    readouts,
    slider,
    verdict,
    widget,
)
from pysim.models import loftus as model

PUBLISHED = DataFile(__file__, "../data/loftus.json")


def _render_witnesses(group: str, yes_count: int, size: int) -> Html:
    dots = el(
        "div",
        [el("b")] * yes_count,
        [el("i")] * (size - yes_count),
        class_="glass-dots",
        role="img",
        aria_label=_("{yes} of {size} said yes", yes=yes_count, size=size),
    )
    return el("div", place(group), dots, class_="glass-group")


def _create_count_slider(label: str, group: str) -> int:
    published = PUBLISHED.json()
    size = published["group_size"]

    def format_count(yes_count: int) -> str:
        return _("{yes} said yes ({share})", yes=yes_count, share=format_percent(yes_count / size))

    return slider(
        label, 0, size, start=int(published["saw_glass"][group]), show=format_count, inline=True
    )


@widget(
    "“Did you see any broken glass?”",
    basis="published",
    source="Loftus & Palmer (1974), experiment 2: 150 students. The test is computed here.",
)
def loftus_glass(
    smashed: int = _create_count_slider(N_("smashed"), "smashed"),
    hit: int = _create_count_slider(N_("hit"), "hit"),
    control: int = _create_count_slider(N_("not asked about speed"), "control"),
) -> Child:
    published = PUBLISHED.json()
    counts, size = {"smashed": smashed, "hit": hit, "control": control}, published["group_size"]
    statistic = model.chi_square(list(counts.values()), size)
    p_value = model.p_value_for_three_groups(statistic)
    frequency_text = _("less than 0.1%") if p_value < 0.001 else format_percent(p_value, 1)
    if counts == published["saw_glass"]:
        result = _("As published: chance alone gives gaps this large {often} of the time.")
    elif smashed == hit == control:
        result = _("The three groups answer alike, so there is no gap to explain.")
    else:
        result = _("With your counts, chance alone gives gaps this large {often} of the time.")
    return (
        [_render_witnesses(group, yes_count, size) for group, yes_count in counts.items()],
        readouts(
            readout(_("Chi-square"), format_number(statistic, 2), _("2 degrees of freedom")),
            readout(
                _("p-value"),
                "< 0.001" if p_value < 0.001 else format_number(p_value, 3),
                _("below the usual 0.05") if p_value < 0.05 else _("above the usual 0.05"),
            ),
        ),
        verdict(result.format(often=frequency_text)),
    )
