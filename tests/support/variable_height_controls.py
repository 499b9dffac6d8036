"""The controls that may change a figure's height, because they add to what it lists or quotes.

No other control may move the figure's footer or the content below it.
"""

FIGURE_HEIGHT_CONTROLS = {
    "stateless": ["turn"],  # the chat so far
    "compaction": ["report", "add", "turns", "compact", "clear", "trigger"],  # what was lost
    "bm25": ["query", "chunk", "k"],  # the passages fetched
    "dense-retrieval": ["question", "chunk"],
    "memgpt": ["step"],  # the notes in each store
    "memgpt-play": ["later"],  # the answers
    "loftus": ["reveal"],  # the study's results
    "summary-drift": ["summariser", "rounds"],  # the summary
    "memory-transfer": ["file"],  # the faults found
}
# A paragraph replaces a short prompt. Reserving its height would leave a large gap.
VERDICT_HEIGHT_CONTROLS = {"loftus": ["reveal"]}


def get_variable_height_controls(widget):
    return {
        "figure": FIGURE_HEIGHT_CONTROLS.get(widget, []),
        "verdict": VERDICT_HEIGHT_CONTROLS.get(widget, []),
    }
