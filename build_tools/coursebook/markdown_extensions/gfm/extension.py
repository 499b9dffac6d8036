"""The extension that registers all GFM processors."""

from typing import Any

from markdown import Extension, Markdown

from coursebook.markdown_extensions.gfm.autolinks import register_autolinks
from coursebook.markdown_extensions.gfm.block_markers import register_block_markers
from coursebook.markdown_extensions.gfm.cleanup import register_cleanup
from coursebook.markdown_extensions.gfm.layout import register_layout
from coursebook.markdown_extensions.gfm.links import register_links
from coursebook.markdown_extensions.gfm.literals import register_literals
from coursebook.markdown_extensions.gfm.raw_html import register_raw_html
from pysim.kit import N_

# For each GitHub alert: the type of Material's admonition with the same colour, and the title.
ALERTS = {
    "NOTE": ("note", N_("Note")),
    "TIP": ("tip", N_("Tip")),
    "IMPORTANT": ("example", N_("Important")),
    "WARNING": ("warning", N_("Warning")),
    "CAUTION": ("danger", N_("Caution")),
}


class GfmExtension(Extension):
    def __init__(self, **settings: Any) -> None:
        self.config = {"titles": [{}, "The translated title of each alert to convert, by name."]}
        super().__init__(**settings)

    def extendMarkdown(self, md: Markdown) -> None:
        titles = self.getConfig("titles")
        register_layout(md, {name: f'!!! {ALERTS[name][0]} "{titles[name]}"' for name in titles})
        register_block_markers(md)
        register_links(md)
        register_autolinks(md)
        register_literals(md)
        register_cleanup(md)
        register_raw_html(md)
