"""Renders formulas with KaTeX at build time.

`MathExtension` only wraps each formula's TeX in `<cb-math>`, so that page titles and the table of
contents get plain text. `render_math` then renders those elements in the finished HTML.
"""

import html
import re
from functools import cache, lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.preprocessors import Preprocessor
from markdown.util import AtomicString

from coursebook.assets import load_asset_manifest
from coursebook.core.chapter import Chapter
from coursebook.markdown_extensions.math_syntax import (
    DOLLAR_MATH,
    HAN_CHARACTER,
    LATEX_MATH,
    is_prose,
)
from coursebook.markdown_extensions.patches import registry
from coursebook.markdown_extensions.patches.python_markdown import (
    INLINE_PLACEHOLDER,
    NO_MATCH,
    PLACEHOLDER_START,
    InlineResult,
    add_escapable_characters,
    get_stashed_node,
)
from coursebook.markdown_extensions.source_index import SourceIndex

# A command, a superscript or a subscript.
_TEX = re.compile(r"(?<!\\)\\[A-Za-z]{2}|[\w)}](?:\^[\w{(+-]|_\{)|(?<![A-Za-z]{2})(?<=\w)_[^\W_]\b")
_WORD = re.compile(r"[^\W\d_]{3}")
_CODE_SPAN = re.compile(r"(?s)(`+).+?\1")
_UNRENDERED_FORMULA = re.compile(r'<cb-math data-kind="(inline|display)">([^<]*)</cb-math>')
_ERROR_PREFIX = "!"
# Without `trust`, KaTeX would print an untrusted command in red, and report no error.
_RENDER_SCRIPT = """
function trust({command}) { throw new Error(`${command} is not supported`); }
function render(tex, displayMode) {
  try { return katex.renderToString(tex, {displayMode, strict: false, trust}); }
  catch (error) { return "!" + (error.rawMessage ?? error.message); }
}"""


def _create_formula(kind: str, tex: str, match: re.Match[str]) -> InlineResult:
    """Return a `<cb-math>` element of `kind` "inline" or "display" that replaces `match`."""
    element = Element("cb-math", {"data-kind": kind})
    # The serializer would take a formula's "&x;" for an entity, and not escape it.
    element.text = AtomicString(tex.replace("&", "&amp;"))
    return element, match.start(), match.end()


class _DollarMathProcessor(InlineProcessor):
    md: Markdown

    def handleMatch(self, m: re.Match[str], data: str) -> InlineResult:  # type: ignore[override]
        if placeholder := INLINE_PLACEHOLDER.match(m["code"] or ""):
            node = get_stashed_node(self.md, placeholder[1])
            if isinstance(node, str) or node.tag != "code":
                return NO_MATCH
            return _create_formula("inline", html.unescape(node.text or ""), m)
        if m["display"]:
            return _create_formula("display", m["display"], m)
        return NO_MATCH if is_prose(m["inline"]) else _create_formula("inline", m["inline"], m)


class _LatexDetector(Preprocessor):
    r"""Detects whether a page uses LaTeX's delimiters.

    `\(a\)` is also Markdown for literal parentheses. It is a formula only if some pair of
    delimiters on the page contains unmistakable TeX.
    """

    has_latex = False

    def run(self, lines: list[str]) -> list[str]:
        # This receives the page without its fences, and later each caption, question and option.
        for paragraph in "\n".join(lines).split("\n\n"):
            matches = re.finditer(LATEX_MATH, _CODE_SPAN.sub(PLACEHOLDER_START, paragraph))
            self.has_latex |= any(_TEX.search(match[0]) for match in matches)
        return lines


class _LatexMathProcessor(InlineProcessor):
    r"""Matches LaTeX's delimiters, except around prose such as `\[1\]` and `\(see below\)`."""

    def __init__(self, md: Markdown, detector: _LatexDetector) -> None:
        super().__init__(LATEX_MATH, md)
        self._detector = detector

    def handleMatch(self, m: re.Match[str], data: str) -> InlineResult:  # type: ignore[override]
        tex = m["inline"] or m["display"] or m["environment"]
        is_on_separate_lines = f"\n{m[0]}\n" in f"\n{data}\n"
        is_plausible = m["inline"] or (is_on_separate_lines and not tex.isdigit())
        has_words = (_WORD.search(tex) or HAN_CHARACTER.search(tex)) and "=" not in tex
        if _TEX.search(tex) or (self._detector.has_latex and is_plausible and not has_words):
            return _create_formula("inline" if m["inline"] else "display", tex, m)
        return NO_MATCH


def _format_math_fence(tex: str, *_: Any, **__: Any) -> str:
    return f'<p><cb-math data-kind="display">{html.escape(tex)}</cb-math></p>'


MATH_FENCE = {"name": "math", "class": "", "format": _format_math_fence}


class MathExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        add_escapable_characters(md, "$")
        detector = _LatexDetector(md)
        registry.LATEX_DETECTOR.register(md, detector)
        registry.DOLLAR_MATH.register(md, _DollarMathProcessor(DOLLAR_MATH, md))
        registry.LATEX_MATH.register(md, _LatexMathProcessor(md, detector))


@cache
def _load_katex() -> Any:
    import quickjs

    katex_script = (load_asset_manifest().directory / "katex.js").read_text("utf-8")
    return quickjs.Function("render", f"var self = globalThis;{katex_script};{_RENDER_SCRIPT}")


@lru_cache(maxsize=4096)  # editions and incremental rebuilds repeat the same formulas
def _render_tex(tex: str, is_display: bool) -> str:
    """Return KaTeX's HTML for `tex`, or `_ERROR_PREFIX` followed by its error message."""
    return str(_load_katex()(tex, is_display))


def render_math(chapter: Chapter, page_html: str) -> str:
    """Return `page_html` with its formulas rendered, and add a diagnostic for each invalid one."""
    index = SourceIndex(chapter.source)

    def render_formula(formula: re.Match[str]) -> str:
        kind, tex = formula[1], html.unescape(formula[2]).strip()
        is_display = kind == "display"
        output = _render_tex(tex, is_display)
        if output.startswith(_ERROR_PREFIX):
            message = f"this formula cannot be read: {output.removeprefix(_ERROR_PREFIX)}"
            hint = (
                "remove the command, and write any link or image in Markdown beside the formula"
                if output.endswith(" is not supported")
                else r"correct it, or write \$ for a dollar sign"
            )
            chapter.book.diagnostics.extend(
                chapter.make_diagnostic(line, message, hint)
                for line in index.get_formula_lines(tex, is_display=is_display)
            )
        # A wide formula scrolls, so it must be focusable for keyboard users.
        tabindex = ' tabindex="0"' if is_display else ""
        return f'<cb-math class="cb-{kind}"{tabindex} data-search-exclude>{output}</cb-math>'

    return _UNRENDERED_FORMULA.sub(render_formula, page_html)
