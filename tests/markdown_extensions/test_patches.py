"""Each test fails when an upgrade changes a private upstream API that a patch depends on."""

from xml.etree.ElementTree import Element

import pytest
from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor

from coursebook.markdown_extensions.expansion import ExpansionExtension
from coursebook.markdown_extensions.fences import BlockCollector, NestedBlockError
from coursebook.markdown_extensions.patches import (
    fragments,
    markdown_it_py,
    pymdown,
    python_markdown,
    registry,
)
from coursebook.markdown_extensions.student_copy import StudentCopyExtension
from tests.support.build_helpers import build_strictly
from tests.support.markdown_rendering import create_converter, render_markdown

REGISTRATIONS = {
    name: value
    for name, value in vars(registry).items()
    if isinstance(value, registry.Registration)
}


@pytest.fixture(scope="module")
def full_converter():
    extensions = ExpansionExtension(BlockCollector()), StudentCopyExtension(str)
    return create_converter("pymdownx.snippets", *extensions, language="zh")


@pytest.mark.parametrize("registration", REGISTRATIONS.values(), ids=REGISTRATIONS)
def test_registration_runs_between_its_declared_neighbors(full_converter, registration):
    get_index = registry.get_registry(full_converter, registration.stage).get_index_for_name
    index = get_index(registration.name)  # raises ValueError for an unknown name
    assert all(get_index(name) < index for name in registration.after)
    assert all(index < get_index(name) for name in registration.before)


@pytest.mark.parametrize("registration", REGISTRATIONS.values(), ids=REGISTRATIONS)
def test_registration_replaces_only_processors_that_exist_upstream(registration):
    upstream_registry = registry.get_registry(Markdown(), registration.stage)
    assert (registration.name in upstream_registry) != registration.name.startswith("cb-")
    assert all(name in upstream_registry for name in registration.removes)


def test_registry_detects_magiclink_and_inlinehilite():
    assert registry.has_magiclink(Markdown(extensions=["pymdownx.magiclink"]))
    assert not registry.has_magiclink(Markdown())
    assert not registry.has_default_code_spans(Markdown(extensions=["pymdownx.inlinehilite"]))
    assert registry.has_default_code_spans(Markdown())


def test_page_converter_is_detected_and_resolves_urls_after_validation(tmp_path, monkeypatch):
    converters = []
    monkeypatch.setattr(ExpansionExtension, "extendMarkdown", lambda _, md: converters.append(md))
    build_strictly(tmp_path, {"docs/index.md": "# A"})
    (converter,) = filter(registry.is_page_converter, converters)
    get_index = converter.treeprocessors.get_index_for_name
    assert get_index(registry.INVALID_URLS.name) < get_index("relpath")
    assert not registry.is_page_converter(create_converter())


def test_inline_placeholders_resolve_to_source_text_and_nodes():
    calls = []

    class RecordingProcessor(InlineProcessor):
        def handleMatch(self, m, data):
            key = python_markdown.INLINE_PLACEHOLDER.search(data)[1]
            assert data.startswith(python_markdown.PLACEHOLDER_START)
            assert python_markdown.mask_placeholders(data).isprintable()
            assert python_markdown.get_stashed_node(self.md, key).tag == "code"
            assert python_markdown.expand_placeholders(self, data).startswith("a ")
            calls.append(python_markdown.restore_markdown(self.md, data))
            return python_markdown.NO_MATCH

    converter = Markdown()
    converter.inlinePatterns.register(RecordingProcessor("@", converter), "recorder", 1)
    converter.convert(r"`a` \* @")
    assert calls == [r"`a` \* @"]


def test_html_placeholder_resolves_to_stashed_html():
    converter = Markdown()
    key = python_markdown.HTML_PLACEHOLDER.fullmatch(converter.htmlStash.store("<b>"))[1]
    assert python_markdown.get_stashed_html(converter, key) == "<b>"


def test_encoded_escape_renders_as_literal_character():
    root = Element("div")
    root.text = python_markdown.encode_escape("*")
    Markdown().treeprocessors["unescape"].run(root)
    assert root.text == "*"


def test_added_character_becomes_escapable():
    converter = Markdown()
    python_markdown.add_escapable_characters(converter, "$")
    assert converter.convert(r"\$ \%") == r"<p>$ \%</p>"


def test_link_definitions_are_shared_with_upstream_processors():
    converter = Markdown()
    python_markdown.get_link_definitions(converter)["a"] = "/b", None
    assert converter.convert("[a]") == '<p><a href="/b">a</a></p>'


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        pytest.param("#a\n## C# ##", '<p>#a</p>\n<h2 id="c">C#</h2>', id="heading"),
        pytest.param("` <&amp;`", "<p><code> &lt;&amp;amp;</code></p>", id="code element"),
        pytest.param("a\\\nb", "<p>a<br />\nb</p>", id="line break"),
        pytest.param("a <eos> <b>c</b>", "<p>a &lt;eos&gt; <b>c</b></p>", id="inline html"),
        pytest.param("<del>\n\n<wbr>\n\n</del>", "<del>\n<p><wbr></p>\n</del>", id="void element"),
        pytest.param(
            "# a {1}\n# b {#c}", '<h1 id="a-1">a {1}</h1>\n<h1 id="c">b</h1>', id="HEADER_RE"
        ),
        pytest.param("a\n{1}\n\nb\n{.c}", '<p>a\n{1}</p>\n<p class="c">b</p>', id="BLOCK_RE"),
        pytest.param("*a*{1} *b*{.c}", '<p><em>a</em>{1} <em class="c">b</em></p>', id="INLINE_RE"),
    ],
)
def test_patched_upstream_processor_renders_expected_html(source, expected):
    assert render_markdown(source) == expected


def test_email_processor_links_bracketed_address():
    assert render_markdown("<a@b.org>").startswith('<p><a href="&#109;')  # an obfuscated "mailto:"


def test_fragment_uses_page_definitions_and_escapes_html():
    converter = create_converter("meta")
    converter.convert("a[^x]\n\n[^x]: X\n[^y]: Y\n\n[link]: /url")
    html = fragments.convert_fragment(converter, "Note: [link][^y] <b>c</b>\n\n<div>d</div>")
    assert html.startswith('<p>Note: <a href="/url">link</a>')
    assert 'href="#fn:y">2</a>' in html
    assert "&lt;b&gt;c" in html
    assert "&lt;div&gt;d" in html
    assert 'class="footnote"' not in html


def test_fragment_lists_its_own_footnotes_and_restores_converter():
    converter = create_converter()
    converter.convert("a[^x]\n\n[^x]: X")
    processors = list(converter.treeprocessors)
    assert 'id="fn:y"' in fragments.convert_fragment(converter, "b[^y]\n\n[^y]: Y")
    assert 'href="#fn:x">1</a>' in fragments.convert_fragment(converter, "c[^x]")
    assert list(converter.treeprocessors) == processors


def test_render_fragment_unwraps_paragraph_and_rejects_nested_block():
    collector, quiz = BlockCollector(), "```quiz\nquestion: a\n```"
    settings = {"pymdownx.superfences": {"custom_fences": collector.get_custom_fences(["quiz"])}}
    Markdown(extensions=["footnotes", *settings], extension_configs=settings).convert(quiz)
    (block,) = collector.blocks
    assert block.render_fragment("*a*") == "<em>a</em>"
    assert block.render_fragment("a\n\nb") == "<p>a</p>\n<p>b</p>"
    with pytest.raises(NestedBlockError):
        block.render_fragment(quiz)


def test_expand_include_returns_lines_of_snippet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("b\nc")
    converter = create_converter("pymdownx.snippets")
    converter.convert("a")
    assert pymdown.expand_include(converter, '--8<-- "a.txt"') == ["b", "c"]
    assert pymdown.expand_include(converter, '--8<-- "missing.txt"') == []
    assert pymdown.expand_include(converter, "a") == ["a"]


def test_task_checkbox_has_accessible_name():
    assert f'{pymdown.TASK_CHECKBOX_START} aria-label="Task done"' in render_markdown("- [x] a")


def test_parse_link_definitions_returns_duplicates_and_verbatim_urls():
    source = '[a]: <é b.md> "c"\n[a]: file:d\ntext'
    expected = [("A", "é b.md", "c"), ("A", "file:d", None)]
    assert markdown_it_py.parse_link_definitions(source) == (expected, ["text"])


def test_markdown_it_helpers_parse_link_parts():
    assert markdown_it_py.find_destination_end("(a(b) c)", 1) == 5
    assert markdown_it_py.parse_link_title('"a" b', 0) == ("a", 3)
    assert markdown_it_py.decode_escapes(r"\_&amp;") == "_&"
    assert markdown_it_py.render_alt_text("*a* [b](c)") == "a b"


def test_markdown_it_html_patterns_match_inside_paragraph():
    source = 'a <abbr title="[b](c)">d</abbr> <summary>e</summary>'
    assert "summary" in markdown_it_py.BLOCK_ELEMENTS
    assert render_markdown(source) == f"<p>{source}</p>"
