"""The position of each of our processors in Python-Markdown's registries.

The names and priorities of upstream processors are undocumented. Each `Registration` lists the
processors that it must follow, precede or replace, and a test checks those against the libraries.
"""

from typing import Any, Literal, NamedTuple

from markdown import Markdown
from markdown.inlinepatterns import BacktickInlineProcessor
from markdown.util import Registry

type Stage = Literal["pre", "block", "tree", "inline", "post"]


def get_registry(md: Markdown, stage: Stage) -> Registry[Any]:
    registries: dict[Stage, Registry[Any]] = {
        "pre": md.preprocessors,
        "block": md.parser.blockprocessors,
        "tree": md.treeprocessors,
        "inline": md.inlinePatterns,
        "post": md.postprocessors,
    }
    return registries[stage]


class Registration(NamedTuple):
    stage: Stage
    name: str  # a name without the prefix "cb-" replaces the upstream processor of that name
    priority: float  # higher runs first; equal priorities run in order of registration
    after: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    removes: tuple[str, ...] = ()  # further upstream processors that this one makes redundant

    def register(self, md: Markdown, processor: object) -> None:
        registry = get_registry(md, self.stage)
        for name in self.removes:
            registry.deregister(name, strict=False)
        registry.register(processor, self.name, self.priority)


# These three need the text that pymdownx.snippets has included, with its fences still in place.
EXPANSION_RECORDER = Registration(
    "pre", "cb-expansion", 31.99, after=("snippet",), before=("cb-layout",)
)
STUDENT_SOURCE_FILTER = Registration(
    "pre", "cb-student-copy", 31.99, after=("snippet",), before=("cb-layout",)
)
GFM_LAYOUT = Registration(
    "pre", "cb-layout", 31.5, after=("snippet",), before=("fenced_raw_block", "fenced_code_block")
)
# Needs the page without its fences, but with its HTML blocks.
PROSE_RECORDER = Registration(
    "pre", "cb-prose", 21, after=("fenced_code_block",), before=("html_block",)
)
LATEX_DETECTOR = Registration("pre", "cb-latex", 5, after=("fenced_code_block", "html_block"))

# Upstream needs no space after "#".
ATX_HEADING = Registration("block", "hashheader", 70, after=("code",), before=("setextheader",))
# Upstream's labels, destinations and titles differ from CommonMark's.
LINK_DEFINITION = Registration("block", "reference", 15, after=("footnote",), before=("paragraph",))

STUDENT_BLOCK_REMOVER = Registration("tree", "cb-student-copy", 100, before=("footnote", "toc"))
# "footnote" parses the footnotes' blocks, which may contain markers.
BLOCK_MARKERS = Registration(
    "tree", "cb-block-markers", 45, after=("footnote",), before=("task-list", "inline")
)
EMPTY_TABLE_BODY = Registration("tree", "cb-empty-table-body", 22, before=("inline",))
TABLE_CELL_PIPES = Registration("tree", "cb-table-cell-pipes", 21, before=("inline",))
# A <strong> that attr_list has given attributes is retained.
NESTED_STRONG = Registration("tree", "cb-nested-strong", 7.5, after=("attr_list",))
# MkDocs later registers its URL resolver at priority 0 too, so this runs just before it.
INVALID_URLS = Registration("tree", "cb-invalid-urls", 0, after=("unescape",))

# Upstream strips all whitespace from a code span.
CODE_SPAN = Registration("inline", "backtick", 190, before=("escape",))
# Backslash escapes do not apply inside a formula or an autolink.
DOLLAR_MATH = Registration("inline", "cb-dollar-math", 185, after=("backtick",), before=("escape",))
LATEX_MATH = Registration("inline", "cb-latex-math", 184, after=("backtick",), before=("escape",))
# Upstream accepts only the schemes http(s) and ftp(s).
BRACKETED_URL = Registration(
    "inline", "autolink", 182, after=("cb-latex-math",), before=("escape",)
)
ESCAPED_AMPERSAND = Registration("inline", "cb-escaped-ampersand", 181, before=("escape",))
# Upstream has one processor for each link syntax, so it lacks CommonMark's precedence.
LINK = Registration(
    "inline",
    "reference",
    170,
    after=("escape", "footnote"),
    removes=("link", "image_reference", "short_reference", "short_image_ref"),
)
# A link's text is passed only to later processors, and it may contain an image.
IMAGE_IN_LINK = Registration("inline", "image_link", 150, after=("reference",))
# Upstream accepts any text with an "@" as an email address.
BRACKETED_EMAIL = Registration("inline", "automail", 110, before=("html",))
# Upstream takes any text in angle brackets for a tag. Line breaks do not apply inside a tag.
INLINE_HTML = Registration("inline", "html", 102, before=("cb-backslash-break", "linebreak"))
BACKSLASH_BREAK = Registration("inline", "cb-backslash-break", 101, after=("escape",))
BARE_URL = Registration("inline", "cb-bare-url", 85, after=("html",), before=("em_strong",))
BARE_EMAIL = Registration("inline", "cb-bare-email", 84, after=("html",), before=("em_strong",))
UNPAIRED_ASTERISK = Registration("inline", "cb-unpaired-asterisk", 72, before=("em_strong",))

# "raw_html" restores the stash, which holds fenced code, raw HTML, task list checkboxes and the
# punctuation from the smarty extension. Processors before it do not see any of those.
CJK_LINE_BREAKS = Registration("post", "cb-cjk-line-breaks", 40, before=("raw_html",))
SINGLE_TAG = Registration("post", "cb-single-tag", 35, before=("raw_html",))
UNUSED_BLOCK_MARKERS = Registration("post", "cb-block-markers", 15, after=("raw_html",))
LATIN_PUNCTUATION = Registration("post", "cb-latin-punctuation", 10, after=("raw_html",))
TASK_LABELS = Registration("post", "cb-task-labels", 5, after=("raw_html",))


def is_page_converter(md: Markdown) -> bool:
    """Return whether `md` converts a page, rather than some text of another plugin."""
    # MkDocs's Page.render registers this processor.
    return "mkdocs_extract_title" in md.treeprocessors


def has_magiclink(md: Markdown) -> bool:
    # pymdownx.magiclink registers its processor for bare URLs under this name.
    return "magic-link" in md.inlinePatterns


def has_default_code_spans(md: Markdown) -> bool:
    # pymdownx.inlinehilite replaces this processor.
    return type(md.inlinePatterns[CODE_SPAN.name]) is BacktickInlineProcessor
