"""Chapter 12: the book's mechanisms, from those that fetch words to those that rebuild them."""

import re
from typing import NamedTuple

from pysim.kit import N_, Child, Html, _, card, choice, columns, el, pick, steady, verdict, widget


class Mechanism(NamedTuple):
    name: str
    example: str  # with the rebuilt words in square brackets
    returns: str
    like: str
    unlike: str


MECHANISMS = {
    "window": Mechanism(
        N_("The context window"),
        N_("Oh! The 9:40 to York is not running."),
        N_("Every word comes back, in order, for as long as it fits."),
        N_("It is limited, and holds what is in use now, as working memory does."),
        N_("It holds whole books, and uses them unevenly. We hold about four chunks."),
    ),
    "retrieval": Mechanism(
        N_("Search (RAG)"),
        N_("to York is not running."),
        N_("Exact passages come back, cut off from their surroundings."),
        N_("It needs the right cue: what is stored can still be out of reach."),
        N_("A passage is the same on its thousandth retrieval, and no gist ever forms."),
    ),
    "stream": Mechanism(
        N_("Memory stream"),
        N_("The 9:40 to York is not running."),
        N_("Exact records come back, and past recalls help to decide which."),
        N_("The recent and the important come first, and recalling strengthens a memory."),
        N_("Only a record’s rank fades. Its details stay sharp."),
    ),
    "pruning": Mechanism(
        N_("Dropping tokens"),
        N_("[The] 9:40 [to] York [is] running."),
        N_("Some of the original tokens come back, and the reader fills the gaps."),
        N_("We also leave out what a listener can predict."),
        N_("It goes by a score, and can drop a “not” that any speaker would keep."),
    ),
    "paging": Mechanism(
        N_("MemGPT paging"),
        N_("[Note: avoid the] 9:40 to York."),
        N_("Notes and a summary come first, and the exact words only after a search."),
        N_("It chooses what to write down, and can decide to look something up."),
        N_("A complete transcript lies behind the notes. We have none to check against."),
    ),
    "optical": Mechanism(
        N_("Text as pictures"),
        N_("The [8:48] to [Cork] is not running."),
        N_("The words are read back from a picture, with more guessing as it shrinks."),
        N_("In the proposal, old memories lose their detail gradually."),
        N_("Blur falls on the vital and the trivial alike."),
    ),
    "summary": Mechanism(
        N_("Summaries"),
        N_("[The morning train was cancelled.]"),
        N_("A retelling comes back, and the original is gone."),
        N_("The gist outlasts the wording, and familiar patterns fill the gaps."),
        N_("It changes when the window fills, and not each time that it is recalled."),
    ),
    "weights": Mechanism(
        N_("The weights"),
        N_("[Trains usually run on time.]"),
        N_("No text is looked up. Every answer is composed afresh."),
        N_("It knows without knowing where it learnt, as semantic memory does."),
        N_("It learns nothing from the conversation that it is having."),
    ),
}


def _render_example(example: str) -> Html:
    segments = re.split(r"[][]", example)
    return el(
        "span",
        (el("ins", segment) if index % 2 else segment for index, segment in enumerate(segments)),
    )


@widget(
    "From retrieval to reconstruction",
    basis="illustrative",
    source=N_("The examples are made up, and the order is this book’s judgement."),
)
def spectrum(
    mechanism: str = choice(
        "Memory mechanism",
        {name: option.name for name, option in MECHANISMS.items()},
        start="retrieval",
        inline=True,
    ),
) -> Child:
    rows = [
        pick(
            "mechanism",
            name,
            el("b", _(option.name)),
            " ",
            _render_example(_(option.example)),
            aria_pressed="true" if name == mechanism else "false",
        )
        for name, option in MECHANISMS.items()
    ]
    selected = MECHANISMS[mechanism]
    return (
        el(
            "div",
            el("p", _("Fetched: the words that were said")),
            rows,
            el("p", el("ins", _("Rebuilt: words supplied afterwards"))),
            class_="spectrum-rows",
            role="group",
            aria_label=_("Memory mechanism"),
        ),
        verdict(_(selected.returns)),
        columns(
            card(steady("like", _(selected.like)), title=_("Like our memory")),
            card(steady("unlike", _(selected.unlike)), title=_("Unlike our memory")),
        ),
    )
