"""The `listing` block: a definition read from the source file, so that it cannot go stale."""

from functools import lru_cache

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from coursebook.blocks.context import BlockContext, RenderedBlock
from coursebook.blocks.errors import convert_error_report
from coursebook.blocks.options import BlockOptions, validate_attributes
from coursebook.executor.protocol import ListingRequest
from coursebook.markdown_extensions.fences import FencedBlock
from pysim.kit import Html, el

_FORMATTER = HtmlFormatter(nowrap=True)


@lru_cache(maxsize=512)  # every edition shows the same code
def highlight_python(code: str) -> Html:
    """Return `code` in a <pre>, with the Pygments classes that Material styles."""
    spans = highlight(code, PythonLexer(), _FORMATTER)
    return el("pre", el("code", Html(dangerously_trusted=spans), tabindex=0), translate="no")


def render_listing(context: BlockContext, block: FencedBlock) -> RenderedBlock:
    validate_attributes(context.chapter, block, [])
    options = BlockOptions(context.chapter, block)
    options.validate_keys(["use"], required_keys=["use"])
    name = options.get_text("use")
    if "/" in name or name.endswith(".py"):
        name = name.removesuffix(".py").replace("/", ".")
    request = ListingRequest(operation="listing", name=name)
    response = context.services.executor.execute_request(request)
    if response["status"] == "error":
        raise convert_error_report(context.chapter, options.get_line("use"), response["error"])
    filename = el("span", response["path"], class_="filename", translate="no")
    code = highlight_python(response["code"])
    return RenderedBlock(el("div", filename, code, class_="highlight cb-listing").markup)
