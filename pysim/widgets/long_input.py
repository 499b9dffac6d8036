"""What a long input costs before the window is full: time, and money."""

from pysim.kit import (
    Axis,
    Bar,
    Child,
    Marker,
    Segment,
    Series,
    _,
    bar_chart,
    format_number,
    line_chart,
    slider,
    verdict,
    widget,
)
from pysim.models.long_input import TIMINGS, first_token_seconds
from pysim.models.overflow import QUESTIONS, request
from pysim.models.whiteboard import total

MIN_TOKENS, MAX_TOKENS = 1_000, 33_000
REQUEST_TOKENS = [total(request(turn)) for turn in range(1, len(QUESTIONS) + 1)]


@widget(
    "The wait for the first token",
    basis="measured",
    source="Three timings of Qwen3 1.7B on one Mac, reported from one classroom experiment. "
    "The curve is fitted to them.",
)
def long_input(
    tokens: int = slider("Input tokens", MIN_TOKENS, MAX_TOKENS, start=32_000, step=1_000),
) -> Child:
    seconds, shortest_wait = first_token_seconds(tokens), first_token_seconds(MIN_TOKENS)
    curve = [(n, first_token_seconds(n)) for n in range(0, MAX_TOKENS + 1, 1_000)]
    linear_curve = [(0, 0.0), (MAX_TOKENS, shortest_wait * MAX_TOKENS / MIN_TOKENS)]
    if tokens == MIN_TOKENS:
        result = _("With 1,000 tokens, the wait is under a second.")
    else:
        result = _(
            "Compared with 1,000 tokens, {input}× the input means {wait}× the wait.",
            input=tokens // MIN_TOKENS,
            wait=format_number(seconds / shortest_wait, 1),
        )
    wait = _("{seconds} s wait", seconds=format_number(seconds, 1))
    return [
        line_chart(
            [
                Series(_("If time grew in proportion"), linear_curve, "grey", dashed=True),
                Series(_("Fitted curve"), curve, "blue"),
                Series(_("Reported timings"), TIMINGS, "blue", line=False, dots=True),
            ],
            Axis(_("Input tokens"), 0, MAX_TOKENS, ticks=[0, 10_000, 20_000, 30_000]),
            Axis(_("Seconds to the first token"), 0, 80, ticks=[0, 20, 40, 60, 80]),
            description=_(
                "A curve that grows ever steeper, to a minute at 33,000 tokens. "
                "At {tokens} tokens it gives {seconds} seconds.",
                tokens=format_number(tokens),
                seconds=format_number(seconds, 1),
            ),
            markers=[Marker(wait, tokens, seconds)],
        ),
        verdict(result),
    ]


@widget(
    "Paying for the same words again",
    source="The sizes of requests 1, 10 and 12 and the sum of all twelve are reported from one "
    "classroom experiment. The others are fitted.",
)
def resend_bill(
    turns: int = slider("Requests made", 1, len(REQUEST_TOKENS), start=len(REQUEST_TOKENS)),
) -> Child:
    sizes = REQUEST_TOKENS[:turns]
    resent, new = _("Sent before"), _("New in this request")
    bars = [
        Bar(turn, [Segment(old, "grey", True, name=resent), Segment(size - old, "blue", name=new)])
        for turn, (old, size) in enumerate(zip([0, *sizes], sizes, strict=False), 1)
    ]
    bars += [Bar(turn, 0, "–") for turn in range(turns + 1, len(REQUEST_TOKENS) + 1)]
    if turns == 1:
        result = _("All {size} tokens of the first request are new.", size=sizes[0])
    else:
        result = _(
            "A conversation of {size} tokens is billed as {billed}, or {times} times its length.",
            size=format_number(sizes[-1]),
            billed=format_number(sum(sizes)),
            times=format_number(sum(sizes) / sizes[-1], 1),
        )
    return [bar_chart(bars, maximum=REQUEST_TOKENS[-1]), verdict(result)]
